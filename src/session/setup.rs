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

/// The settings that a metastore gave.
pub struct Reported<'a> {
    pub values: &'a BTreeMap<String, String>,
    /// Its own release, whose defaults tell which of the values someone chose.
    pub release: Release,
}

impl Setup {
    /// Without `load`, no further file can be read.
    pub fn loader(&self) -> Load {
        self.load.unwrap_or(|_| Err(io::ErrorKind::Unsupported.into()))
    }

    /// The settings to ask a metastore for, given the version that it reports.
    pub fn keys_to_ask_for(&self, reported: Option<&str>) -> Vec<&'static str> {
        let releases = self.releases_in_play(reported);
        let is_declared = |key: &str| releases.iter().any(|&release| keys::declared(release, key).is_some());
        key::ALL.iter().copied().filter(|key| key.starts_with("hive.") && is_declared(key)).collect()
    }

    /// A key can matter in the metastore's release, in the one that is planned for, and in the one that advice must
    /// stay safe on after an upgrade.
    fn releases_in_play(&self, reported: Option<&str>) -> Vec<Release> {
        let mut releases = vec![Future::UPGRADE];
        if let Some(Ok(version)) = reported.map(str::parse::<HiveVersion>) {
            releases.push(version.release());
        }
        if let Some(version) = &self.version {
            releases.push(version.release());
        }
        releases
    }

    /// The layers below the init scripts, from the lowest up.
    pub fn settings(&self, version: HiveVersion, reported: Option<Reported>) -> Result<Settings, settings::Error> {
        let mut settings = Settings::new(version, self.environment.iter().cloned());
        settings.give(&self.vars);
        if let Some(Reported { values, release }) = reported {
            settings.add_metastore_values(values, release);
        }
        self.add_site_files(&mut settings)?;
        self.add_printed(&mut settings);
        self.add_flags(&mut settings)?;
        Ok(settings)
    }

    fn add_site_files(&self, settings: &mut Settings) -> Result<(), settings::Error> {
        for (path, text) in &self.site_files {
            for property in read_site_file(path, text, &self.loader())? {
                settings.add_property(&property);
            }
        }
        Ok(())
    }

    /// A line that is not understood is noted, and so is an output without any setting.
    fn add_printed(&self, settings: &mut Settings) {
        for output in &self.printed {
            let listing = paste::read_settings(&output.text);
            for problem in &listing.unread {
                problem.note_in(settings, &output.name);
            }
            if let Some(problem) = listing.emptiness() {
                problem.note_in(settings, &output.name);
            }
            for entry in &listing.entries {
                entry.apply(settings, &output.name);
            }
        }
    }

    fn add_flags(&self, settings: &mut Settings) -> Result<(), settings::Error> {
        for (key, value) in &self.hiveconf {
            settings.set_by_flag(key, value, "--hiveconf")?;
        }
        for (name, value) in &self.hivevar {
            settings.set(&format!("hivevar:{name}"), value, Origin::Flag("--hivevar"))?;
        }
        Ok(())
    }
}
