//! The client's own keys, variables and secrets.

use super::refusal::refuse;
use crate::base::Release;
use crate::session::{Result, Setup};
use crate::settings::Settings;
use crate::transport::{Protection, Secret};

pub struct Keys<'a> {
    pub settings: Settings,
    pub setup: &'a Setup,
}

impl<'a> Keys<'a> {
    pub fn of(setup: &'a Setup) -> Result<Self> {
        // The release is not known yet, and makes no difference to these keys.
        Ok(Self { settings: setup.settings(setup.version.clone().unwrap_or(Release::V3_1.into()), None)?, setup })
    }

    /// Under the standalone metastore's name, or else Hive's.
    pub fn get(&self, key: &str) -> Option<String> {
        self.first_of([format!("metastore.{key}"), format!("hive.metastore.{key}")])
    }

    /// A flag beats a file under any of the names.
    pub fn first_of<const N: usize>(&self, mut names: [String; N]) -> Option<String> {
        names.sort_by_key(|name| !self.settings.is_set_in_session(name));
        names.iter().find_map(|name| self.settings.chosen(name).filter(|value: &String| !value.is_empty()))
    }

    /// A slip here must not turn a safeguard off.
    pub fn is_on(&self, key: &str) -> Result<bool> {
        self.get(key).map_or(Ok(false), |text| {
            text.to_lowercase().parse().or_else(|_| refuse(format!("hive.metastore.{key} must be true or false")))
        })
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        self.setup
            .environment
            .iter()
            .find(|(it, value)| it == name && !value.is_empty())
            .map(|(_, value)| value.clone())
    }

    /// From the variable, or from the file that `NAME_FILE` names.
    pub fn secret(&self, name: &str) -> Result<Option<Secret>> {
        let read = |path: String| {
            self.setup.loader()(path.as_ref())
                .or_else(|error| refuse(format!("cannot read {name}_FILE, {path}: {error}")))
        };
        let stored = self.variable(&format!("{name}_FILE")).map(read).transpose()?;
        Ok(self.variable(name).or(stored).map(|text| Secret::new(text.trim_end_matches(['\r', '\n']).to_owned())))
    }

    pub fn protection(&self) -> Result<Vec<Protection>> {
        let Some(listed) = self.settings.chosen::<String>("hadoop.rpc.protection") else {
            return Ok(Protection::STRONGEST_FIRST.into());
        };
        let find =
            |word: &str| Protection::STRONGEST_FIRST.into_iter().find(|it| it.name().eq_ignore_ascii_case(word.trim()));
        let layers: Option<Vec<_>> = listed.split(',').map(find).collect();
        layers.map_or_else(
            || refuse("hadoop.rpc.protection must be authentication, integrity or privacy, or a list of them"),
            Ok,
        )
    }
}
