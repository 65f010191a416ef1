//! What the rules for a single setting look at.

use crate::base::{Engine, Release};
use crate::settings::{Origin, Settings, key};

/// One value for one key, as Hive will see it.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub key: &'a str,
    /// The key for a message, with no variable filled in.
    pub name: &'a str,
    pub value: &'a str,
    /// A SET is checked by Hive at once. A site file is not checked at all.
    pub is_set: bool,
    /// The one that judges, which need not be that of the settings.
    pub release: Release,
    pub settings: &'a Settings,
}

impl<'a> Assignment<'a> {
    pub fn new(key: &'a str, value: &'a str, is_set: bool, settings: &'a Settings) -> Self {
        Self { key, name: key, value, is_set, release: settings.release(), settings }
    }

    /// Whether Hive holds the key and its value against its declarations (`SetProcessor.setConf`).
    pub fn is_examined(&self) -> bool {
        self.is_set && self.settings.value("hive.conf.validation") != Some(false)
    }

    /// None while nothing has chosen one.
    pub fn engine(&self) -> Option<Engine> {
        self.settings.value(key::ENGINE).filter(|_| self.settings.origin(key::ENGINE) != Origin::Assumed)
    }
}
