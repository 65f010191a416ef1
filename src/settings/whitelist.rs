//! The keys that HiveServer2 lets a session change once authorization is on.

use regex_lite::Regex;

use super::{Settings, keys};

const KEY: &str = "hive.security.authorization.sqlstd.confwhitelist";

pub struct Whitelist {
    pattern: Option<Regex>,
}

impl Whitelist {
    pub const SWITCH: &str = "hive.security.authorization.enabled";

    /// The stock one, unless the settings show another or show it to be off.
    pub fn of(settings: &Settings) -> Self {
        let stock = keys::declared(settings.release(), KEY).and_then(|it| it.constraint.strip_prefix("stock "));
        let own = settings.chosen::<String>(KEY).or_else(|| {
            let more = settings.chosen::<String>(&format!("{KEY}.append")).map(|more| format!("|{more}"));
            Some(format!("{}{}", stock?, more.unwrap_or_default()))
        });
        let is_on = settings.chosen::<bool>(Self::SWITCH);
        // A Java pattern that we cannot read refuses nothing.
        let pattern = own.filter(|_| is_on != Some(false)).and_then(|it| Regex::new(&format!("^(?:{it})$")).ok());
        Self { pattern }
    }

    pub fn allows(&self, key: &str) -> bool {
        self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(key))
    }
}
