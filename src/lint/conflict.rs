//! A finding about several settings together, and what must be known before one is reported.

use super::flaw::Flaw;
use crate::base::Engine;
use crate::settings::{Origin, Settings, key};

pub struct Conflict {
    /// It is reported where the last of these was set. A suggestion is for the first.
    pub keys: Vec<&'static str>,
    /// Where to report it if none of those is in a file being checked.
    pub otherwise: Option<&'static str>,
    pub flaw: Flaw,
}

impl Conflict {
    pub fn new(keys: impl Into<Vec<&'static str>>, flaw: Flaw) -> Self {
        Self { keys: keys.into(), otherwise: None, flaw }
    }
}

/// Whether the engine is the chosen one, or none is chosen.
pub fn may_run(engine: Engine, settings: &Settings) -> bool {
    settings.origin(key::ENGINE) == Origin::Assumed || settings.value(key::ENGINE).is_none_or(|it: Engine| it == engine)
}

/// Whether we have seen the site file that would set `key`, and so may trust its default.
pub fn has_site_file_of(key: &str, settings: &Settings) -> bool {
    let starts: &[&str] = match key.split('.').next() {
        Some("tez") => &["tez."],
        Some("yarn") if key.starts_with("yarn.scheduler.") => &["yarn.scheduler."],
        _ => &["mapreduce.framework.", "mapreduce.map.", "mapreduce.reduce.", "yarn.app.mapreduce."],
    };
    let is_configured = |given: &str| !settings.is_set_in_session(given);
    settings.given_keys().any(|given| starts.iter().any(|start| given.starts_with(start)) && is_configured(given))
}
