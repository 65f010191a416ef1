//! What SET and RESET do to a session (`SetProcessor`, `ResetProcessor`), and how a script can undo a SET.

use std::sync::Arc;

use super::layers::Assigned;
use super::{Error, Origin, Setting, Settings, keys};

/// How to give a key back the value that it has now. Hive cannot unset a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Earlier {
    /// The session is sure to hold a value, which a variable can keep, whatever it is.
    InSession,
    /// The user has stated this one.
    Stated(String),
    Unknown,
}

impl Settings {
    /// A SET of a plain value. The key may begin with a namespace.
    pub fn set(&mut self, key: &str, value: &str, origin: Origin) -> Result<(), Error> {
        self.set_unchecked(key, value, origin);
        self.check(key)
    }

    pub fn set_unchecked(&mut self, key: &str, value: &str, origin: Origin) {
        self.set_filled(key, value, value, origin);
    }

    /// A SET whose value, `written`, becomes `filled` once its variables are filled in.
    pub fn set_filled(&mut self, key: &str, written: &str, filled: &str, origin: Origin) {
        let reference = written.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')).unwrap_or_default();
        if ["hivevar:", "system:", "env:"].iter().any(|namespace| key.starts_with(namespace)) {
            let copied = reference.strip_prefix("hiveconf:").map(keys::canonical);
            let copy = copied.map(|key| (key.to_owned(), self.session.get(key).cloned()));
            let variables = Arc::make_mut(&mut self.variables);
            variables.values.insert(key.to_owned(), filled.to_owned());
            variables.copies.remove(key);
            variables.copies.extend(copy.map(|copy| (key.to_owned(), copy)));
            return;
        }
        let name = key.strip_prefix("hiveconf:").unwrap_or_else(|| {
            self.resettable.insert(key.to_owned());
            key
        });
        let name = keys::canonical(name).to_owned();
        let assigned = match self.variables.copies.get(reference) {
            // To put a value back is not to choose it.
            Some((copied, assigned)) if *copied == name && self.had_value(&name, assigned) => assigned.clone(),
            _ => Some(Assigned { setting: Setting { value: filled.to_owned(), origin }, written: written.to_owned() }),
        };
        match assigned {
            Some(assigned) => self.session.insert(name, assigned),
            None => self.session.remove(&name),
        };
    }

    /// As `set_filled`, but a value that is turned down leaves the key as it was.
    pub fn set_checked(&mut self, key: &str, written: &str, filled: &str, origin: Origin) -> Result<(), Error> {
        let name = keys::canonical(key.strip_prefix("hiveconf:").unwrap_or(key));
        let earlier = self.session.get(name).cloned();
        self.set_filled(key, written, filled, origin);
        self.check(key).inspect_err(|_| {
            self.session.remove(name);
            self.session.extend(earlier.map(|it| (name.to_owned(), it)));
        })
    }

    fn had_value(&self, key: &str, assigned: &Option<Assigned>) -> bool {
        assigned.is_some() || self.is_in_every_session(key)
    }

    /// No names means all. RESET passes over a key that was set as `hiveconf:key`, or under another of its names, and
    /// leaves the value of one that a new session would lack.
    pub fn reset(&mut self, names: &[&str], is_to_default: bool, origin: &Origin) {
        if is_to_default {
            return self.reset_to_default(names, origin);
        }
        let is_named = |name: &String| names.is_empty() || names.contains(&name.as_str());
        for name in self.resettable.extract_if(.., is_named).collect::<Vec<_>>() {
            if self.is_in_every_session(keys::canonical(&name)) {
                self.session.remove(keys::canonical(&name));
            }
        }
    }

    /// `RESET -d`, which takes Hive's own keys only.
    fn reset_to_default(&mut self, names: &[&str], origin: &Origin) {
        for name in names {
            let declared = keys::declared(self.release(), name.strip_prefix("hiveconf:").unwrap_or(name));
            if let Some(default) = declared.filter(|it| it.owner == "hive").and_then(|it| it.default) {
                self.set_unchecked(name, default, origin.clone());
            }
        }
    }

    /// `script` names the file that is to be changed.
    pub fn earlier(&self, key: &str, script: &str) -> Earlier {
        let key = keys::canonical(key);
        let stated = self.written(key).filter(|written| {
            let is_plain = !written.contains(['$', ';', '\'', '"', '`', '\\', '\n']) && !written.contains("--");
            is_plain && self.shown(key).as_ref() == Some(written)
        });
        let is_held = self.fills_variables() && (self.session.contains_key(key) || self.is_in_every_session(key));
        match (self.origin(key), stated) {
            (Origin::File { name, .. }, Some(value)) if *name == *script => Earlier::Stated(value),
            _ if is_held => Earlier::InSession,
            (Origin::File { .. } | Origin::Flag(_), Some(value)) => Earlier::Stated(value),
            _ => Earlier::Unknown,
        }
    }

    /// Whether Hive's own configuration gives the key a value. Tez's keys have theirs in Tez alone, even where
    /// `set -v` prints them.
    fn is_in_every_session(&self, key: &str) -> bool {
        let declared = keys::declared(self.release(), key);
        let is_configured = match self.configured.get(key).map(|(setting, _)| &setting.origin) {
            Some(Origin::File { name, .. }) => !key.starts_with("tez.") || name.ends_with("hive-site.xml"),
            Some(Origin::Flag(_)) => declared.is_some_and(|it| it.owner == "hive"),
            _ => false,
        };
        is_configured || declared.is_some_and(|it| it.owner != "tez" && it.default.is_some())
    }
}
