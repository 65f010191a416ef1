//! Refuses the keys and values that would make a plan wrong, as they are set and as they are read.

use std::sync::Arc;

use super::layers::{Finality, Setting, Settings};
use super::origin::Origin;
use super::tuning::key;
use super::value::SettingValue;
use super::{Bounds, Error, Tuning, keys};
use crate::base::Release;
use crate::base::text::{did_you_mean, near_names};

impl Settings {
    /// A value from the command line. It outlasts RESET, as Hive's own `--hiveconf` does.
    pub fn set_by_flag(&mut self, key: &str, value: &str, flag: &'static str) -> Result<(), Error> {
        let (key, setting) = (keys::canonical(key), Setting { value: value.to_owned(), origin: Origin::Flag(flag) });
        self.session.remove(key);
        Arc::make_mut(&mut self.configured).insert(key.to_owned(), (setting, Finality::Open));
        self.check(key)
    }

    /// As `set_by_flag`, but the value also covers those that statements give the key.
    pub fn insist(&mut self, key: &str, value: &str, origin: Origin) -> Result<(), Error> {
        self.insisted = Some((keys::canonical(key).to_owned(), Setting { value: value.to_owned(), origin }));
        self.check(key)
    }

    /// A slip in a key or value that decides the plan is an error, since the answer would be for other settings
    /// than the user meant. Other unknown keys may belong to a vendor's build.
    pub fn check(&mut self, key: &str) -> Result<(), Error> {
        let key = keys::canonical(key.strip_prefix("hiveconf:").unwrap_or(key));
        let (origin, release) = (self.origin(key), self.release());
        let lower = key.to_lowercase();
        if key::ALL.contains(&key) && keys::declared(release, key).is_some_and(|it| it.ty == "boolean") {
            let value = self.get(key)?.map(|setting| setting.value).unwrap_or_default();
            if bool::from_setting(value.trim()).is_none() {
                let value = self.as_written(key);
                self.warnings
                    .push(format!("{origin}: Hive reads {key}={value} as the key's default; write true or false."));
            }
        } else if lower.starts_with("hive.") && keys::declared(release, key).is_none() {
            let elsewhere = Release::ALL.into_iter().find(|&other| keys::declared(other, key).is_some());
            let near = near_names(key, key::ALL.iter().copied().filter(|ours| ours.len().abs_diff(key.len()) < 4));
            if elsewhere.is_none() && !near.is_empty() && self.value("hive.conf.validation") != Some(false) {
                return Err(Error {
                    origin,
                    message: format!("Hive has no setting {key}{}", did_you_mean(&near[..1])),
                });
            }
            if key::ALL.contains(&key) {
                self.warnings.push(format!("{origin}: Hive {release} has no setting {key}, so it is left out."));
            }
        }
        Tuning::check(self, key)
    }
}

impl Tuning {
    pub fn read(settings: &Settings) -> Result<Self, Error> {
        let tuning = Self::defaults(settings.release()).read_over(settings)?;
        if !tuning.release.has_engine(tuning.engine) {
            let message = format!("Hive {} has no {} engine; choose tez or mr", tuning.release, tuning.engine);
            return Err(Error { origin: settings.origin(key::ENGINE), message });
        }
        for key in Bounds::keys().filter(|key| settings.is_given(key) && keys::declared(tuning.release, key).is_some())
        {
            let Some(value) = tuning.text(key).and_then(|text| text.parse().ok()) else { continue };
            if let Some(bounds) = Bounds::broken_by(key, value) {
                return Err(Error { origin: settings.origin(key), message: bounds.complaint(value) });
            }
        }
        Ok(tuning)
    }
}
