//! What a session starts from: the user's files and flags, already read.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use super::Script;
use crate::advice::Future;
use crate::base::{Engine, HiveVersion, Release};
use crate::paste;
use crate::settings::{self, Load, Origin, Settings, key, keys, read_site_file};

#[derive(Default)]
pub struct Setup {
    pub version: Option<HiveVersion>,
    pub engine: Option<Engine>,
    /// Beats a USE in the init scripts.
    pub database: Option<String>,
    /// None for the source's only one, if it has just one.
    pub default_database: Option<&'static str>,
    pub environment: Vec<(String, String)>,
    /// Each with its text, lowest first.
    pub site_files: Vec<(PathBuf, String)>,
    /// Reads a file that a site file includes.
    pub load: Option<Load>,
    /// The output of `set`, and transcripts of sessions.
    pub printed: Vec<Script>,
    pub hiveconf: Vec<(String, String)>,
    pub hivevar: Vec<(String, String)>,
    /// Values for the placeholders of templates and wrappers.
    pub vars: Vec<(String, String)>,
    pub init_scripts: Vec<Script>,
}

impl Setup {
    pub fn loader(&self) -> Load {
        self.load.unwrap_or(|_| Err(io::ErrorKind::Unsupported.into()))
    }

    /// The settings to ask a metastore for. A key can matter only in its release, in the one that is planned for,
    /// or in the one that advice must stay safe on after an upgrade.
    pub fn keys_to_ask_for(&self, reported: Option<&str>) -> Vec<&'static str> {
        let reported: Option<HiveVersion> = reported.and_then(|text| text.parse().ok());
        let in_use = || reported.iter().chain(&self.version).map(HiveVersion::release).chain([Future::UPGRADE]);
        let can_matter = |key: &&str| key.starts_with("hive.") && in_use().any(|it| keys::declared(it, key).is_some());
        key::ALL.iter().copied().filter(can_matter).collect()
    }

    /// The layers below the init scripts. `reported` are the metastore's values, with its own release.
    pub fn settings(
        &self,
        version: HiveVersion,
        reported: Option<(&BTreeMap<String, String>, Release)>,
    ) -> Result<Settings, settings::Error> {
        let mut settings = Settings::new(version, self.environment.iter().cloned());
        settings.give(&self.vars);
        if let Some((values, reporter)) = reported {
            settings.add_metastore_values(values, reporter);
        }
        for (path, text) in &self.site_files {
            read_site_file(path, text, &self.loader())?.iter().for_each(|property| settings.add_property(property));
        }
        for output in &self.printed {
            let listing = paste::read_settings(&output.text);
            listing.unread.iter().chain(&listing.emptiness()).for_each(|it| it.note_in(&mut settings, &output.name));
            listing.entries.iter().for_each(|entry| entry.apply(&mut settings, &output.name));
        }
        for (key, value) in &self.hiveconf {
            settings.set_by_flag(key, value, "--hiveconf")?;
        }
        for (name, value) in &self.hivevar {
            settings.set(&format!("hivevar:{name}"), value, Origin::Flag("--hivevar"))?;
        }
        Ok(settings)
    }
}
