//! A session's settings and variables. Later layers cover earlier ones: the release's defaults, the metastore's
//! values, site files, flags, and SET statements.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::origin::Origin;
use super::value::SettingValue;
use super::{Error, keys};
use crate::base::{HiveVersion, Release};
use crate::hql::{self, Substituted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub value: String,
    pub origin: Origin,
}

#[derive(Clone)]
pub struct Settings {
    version: HiveVersion,
    /// What the session starts with, and RESET returns to.
    pub(super) configured: Arc<BTreeMap<String, (Setting, Finality)>>,
    pub(super) session: BTreeMap<String, Assigned>,
    /// The names that RESET looks at, as SET spelt them.
    pub(super) resettable: BTreeSet<String>,
    /// A value that is being tried, and that no statement changes.
    pub(super) insisted: Option<(String, Setting)>,
    pub(super) variables: Arc<Variables>,
    /// Lines that Hive would refuse or ignore, where that leaves our answer right.
    pub(super) warnings: Vec<String>,
    /// Input that was passed over, and may hold settings.
    unread: Vec<String>,
}

/// What a SET has left.
#[derive(Clone)]
pub(super) struct Assigned {
    pub setting: Setting,
    /// The value before its variables were filled in.
    pub written: String,
}

/// Keyed with their namespace, as in `hivevar:day` and `env:HOME`.
#[derive(Clone, Default)]
pub(super) struct Variables {
    pub values: BTreeMap<String, String>,
    /// From `--var`, for whatever has no other value.
    pub given: Vec<(String, String)>,
    /// Those that were set to `${hiveconf:key}`, with the key and what a SET had left in it then.
    pub copies: BTreeMap<String, (String, Option<Assigned>)>,
}

/// A final value beats later site files, but not flags or SET.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finality {
    Open,
    Final,
}

impl Settings {
    pub fn new(version: HiveVersion, environment: impl IntoIterator<Item = (String, String)>) -> Self {
        let values = environment.into_iter().map(|(name, value)| (format!("env:{name}"), value)).collect();
        let mut settings = Self {
            version,
            configured: Arc::default(),
            session: BTreeMap::new(),
            resettable: BTreeSet::new(),
            insisted: None,
            variables: Arc::new(Variables { values, ..Variables::default() }),
            warnings: Vec::new(),
            unread: Vec::new(),
        };
        // Hive's own default is `mr`, but nearly every cluster runs Tez.
        settings.configure(keys::ENGINE, Setting { value: "tez".into(), origin: Origin::Assumed }, Finality::Open);
        settings
    }

    pub fn version(&self) -> &HiveVersion {
        &self.version
    }

    pub fn release(&self) -> Release {
        self.version.release()
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn warn(&mut self, place: &Origin, what: &str) {
        self.warnings.push(format!("{place}: {what}"));
    }

    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    /// `what` says what was passed over at `place`, and what to do about it.
    pub fn note_unread(&mut self, place: &Origin, what: &str) {
        self.unread.push(format!("{place}: {what}"));
    }

    /// Takes over what another session has noted, as far as it is new.
    pub fn keep_notes_of(&mut self, other: &Settings) {
        for (own, others) in [(&mut self.warnings, &other.warnings), (&mut self.unread, &other.unread)] {
            let known: BTreeSet<String> = own.iter().cloned().collect();
            own.extend(others.iter().filter(|it| !known.contains(*it)).cloned());
        }
    }

    /// Whether any of the user's own files, flags or statements has set a key other than the engine.
    pub fn has_user_values(&self) -> bool {
        let all = self.configured.iter().map(|(key, (setting, _))| (key, setting));
        let all = all.chain(self.session.iter().map(|(key, it)| (key, &it.setting)));
        all.filter(|(key, _)| *key != keys::ENGINE)
            .any(|(_, it)| matches!(it.origin, Origin::File { .. } | Origin::Flag(_)))
    }

    /// Takes the values that someone chose for the metastore, whose own release is `reporter`.
    pub fn add_metastore_values(&mut self, values: &BTreeMap<String, String>, reporter: Release) {
        for (key, value) in values.iter().filter(|(key, _)| key.starts_with("hive.")) {
            let default = keys::declared(reporter, key).and_then(|it| it.default);
            if !default.is_some_and(|default| default.eq_ignore_ascii_case(value.trim())) {
                self.configure(key, Setting { value: value.clone(), origin: Origin::Metastore }, Finality::Open);
            }
        }
    }

    pub(super) fn configure(&mut self, key: &str, setting: Setting, finality: Finality) {
        let key = keys::canonical(key);
        if !matches!(self.configured.get(key), Some((_, Finality::Final))) {
            Arc::make_mut(&mut self.configured).insert(key.to_owned(), (setting, finality));
        }
    }

    /// A value that Hive printed is what a session starts with.
    pub fn add_printed(&mut self, key: &str, value: &str, origin: Origin) {
        match key.contains(':') {
            true => self.set_unchecked(key, value, origin),
            false => self.configure(key, Setting { value: value.to_owned(), origin }, Finality::Open),
        }
    }

    /// The keys that something other than a default has set.
    pub fn given_keys(&self) -> impl Iterator<Item = &str> {
        self.configured.keys().chain(self.session.keys()).map(String::as_str)
    }

    /// Whether something other than a default has set a key, which must be under today's name.
    pub(super) fn is_given(&self, key: &str) -> bool {
        self.session.contains_key(key)
            || self.configured.contains_key(key)
            || self.insisted.as_ref().is_some_and(|(insisted, _)| insisted == key)
    }

    /// A value with its references to other keys filled in, as far as they are known.
    pub fn fill(&self, value: &str) -> String {
        hql::substitute(value, &|name| self.hadoop_variable(name)).map_or(value.to_owned(), |filled| filled.text)
    }

    /// The value with its references to other keys filled in. None if it is unset and has no default.
    pub fn get(&self, key: &str) -> Result<Option<Setting>, Error> {
        let Some(Setting { value, origin }) = self.raw(key) else { return Ok(None) };
        match hql::substitute(&value, &|name| self.hadoop_variable(name)) {
            Ok(filled) => Ok(Some(Setting { value: filled.text, origin })),
            Err(problem) => Err(Error { origin, message: format!("{key}: {problem}") }),
        }
    }

    /// None if the key is unset, or its value cannot be read.
    pub fn value<T: SettingValue>(&self, key: &str) -> Option<T> {
        T::from_setting(self.get(key).ok()??.value.trim())
    }

    /// The value if someone chose it. A default says nothing about a cluster whose files we have not seen.
    pub fn chosen<T: SettingValue>(&self, key: &str) -> Option<T> {
        self.value(key).filter(|_| self.origin(key) != Origin::Default)
    }

    /// A copy in which a key has another value.
    pub fn with(&self, key: &str, value: &str, origin: Origin) -> Result<Self, Error> {
        let mut changed = self.clone();
        changed.insisted.take_if(|(insisted, _)| insisted == keys::canonical(key));
        changed.set(key, value, origin).map(|()| changed)
    }

    /// The same values, on another release.
    pub fn on(&self, release: Release) -> Self {
        Self { version: release.into(), ..self.clone() }
    }

    /// Whether a SET in a script gave the value.
    pub fn is_set_by_statement(&self, key: &str) -> bool {
        self.session.contains_key(key) && matches!(self.origin(key), Origin::File { .. })
    }

    pub fn origin(&self, key: &str) -> Origin {
        self.raw(key).map_or(Origin::Default, |setting| setting.origin)
    }

    /// Whether a flag or a SET statement gave the value.
    pub fn is_set_in_session(&self, key: &str) -> bool {
        self.session.contains_key(key) || matches!(self.origin(key), Origin::Flag(_))
    }

    /// The value as its author wrote it, with no variable filled in.
    pub fn written(&self, key: &str) -> Option<String> {
        let setting = self.raw(key)?;
        let assigned = self.session.get(keys::canonical(key)).filter(|it| it.setting == setting);
        Some(assigned.map_or(setting.value, |it| it.written.clone()))
    }

    pub(super) fn fills_variables(&self) -> bool {
        self.raw("hive.variable.substitute").and_then(|it| bool::from_setting(it.value.trim())) != Some(false)
    }

    /// Fills in a statement's variables.
    pub fn substitute(&self, statement: &str) -> Result<Substituted, hql::Problem> {
        let lookup = |name: &str| match name.split_once(':') {
            Some(("hiveconf", key)) => self.get(key).ok().flatten().map(|setting| setting.value),
            Some(("hivevar" | "env" | "system", _)) => self.variables.values.get(name).cloned(),
            _ => self.variables.values.get(&format!("hivevar:{name}")).cloned(),
        };
        let lookup = |name: &str| lookup(name).or_else(|| self.given_value(name));
        if self.fills_variables() { hql::substitute(statement, &lookup) } else { Ok(Substituted::unchanged(statement)) }
    }

    /// With its references to other keys as they were written.
    pub fn raw(&self, key: &str) -> Option<Setting> {
        let key = keys::canonical(key);
        let insisted = self.insisted.as_ref().filter(|(it, _)| it == key).map(|(_, setting)| setting);
        let set = insisted.or_else(|| self.session.get(key).map(|it| &it.setting));
        let set = set.or_else(|| self.configured.get(key).map(|(setting, _)| setting));
        set.cloned().or_else(|| {
            Some(Setting { value: keys::declared(self.release(), key)?.default?.into(), origin: Origin::Default })
        })
    }

    /// In a setting, `${name}` is another key, and `${env.NAME:-fallback}` comes from the environment.
    fn hadoop_variable(&self, name: &str) -> Option<String> {
        let Some(name) = name.strip_prefix("env.") else { return self.raw(name).map(|setting| setting.value) };
        let (name, fallback) =
            name.split_once('-').map_or((name, None), |(name, it)| (name.trim_end_matches(':'), Some(it)));
        self.variables.values.get(&format!("env:{name}")).cloned().or(fallback.map(str::to_owned))
    }
}
