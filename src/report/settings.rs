//! The report of `settings`.

use serde::Serialize;

use super::{Context, Page};
use crate::settings::meanings::{self, Unit};
use crate::settings::{Origin, Settings, keys};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SettingsReport {
    #[serde(flatten)]
    pub context: Context,
    pub settings: Vec<Entry>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Entry {
    pub key: String,
    /// None if the key is unset and has no default.
    pub value: Option<String>,
    pub origin: String,
    pub default: Option<&'static str>,
    pub unit: Option<&'static str>,
    pub meaning: Option<&'static str>,
}

impl SettingsReport {
    /// With no test of names, the keys that we can explain and those that someone has changed.
    pub(crate) fn new(context: Context, settings: &Settings, is_wanted: Option<&dyn Fn(&str) -> bool>) -> Self {
        let release = settings.release();
        let mut names: Vec<&str> = settings.given_keys().collect();
        keys::names(release).for_each(|name| names.push(name));
        names.sort_unstable();
        names.dedup();
        let entry = |key: &str| {
            let declared = keys::declared(release, key).filter(|it| it.owner != "retired");
            let unit = match (
                meanings::unit(key),
                declared.and_then(|it| it.constraint.strip_prefix("time ")?.split(' ').next()),
            ) {
                (Unit::Bytes, _) => Some("bytes"),
                (Unit::Megabytes, _) => Some("MB"),
                (Unit::Other, time) => time,
            };
            let (value, origin, default) =
                (settings.shown(key), settings.origin(key), declared.and_then(|it| it.default));
            let is_changed = origin != Origin::Default && value.as_deref() != default;
            let is_shown = is_wanted.map_or(is_changed || meanings::meaning(key).is_some(), |test| {
                test(key) || keys::older_name(key).is_some_and(test)
            });
            is_shown.then(|| Entry {
                key: key.to_owned(),
                value,
                origin: origin.to_string(),
                default,
                unit,
                meaning: meanings::meaning(key),
            })
        };
        Self { settings: names.into_iter().filter_map(entry).collect(), context }
    }

    pub(crate) fn render(&self, page: &mut Page) {
        page.title("Settings");
        for entry in &self.settings {
            let unit = entry.unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
            page.hanging("", "    ", &format!("{} = {}{unit}", entry.key, entry.value.as_deref().unwrap_or("unset")));
            let default =
                entry.default.map_or("it has no default".to_owned(), |default| format!("the default is {default}"));
            let origin = if entry.origin == "default" {
                "The default.".to_owned()
            } else {
                format!("From {}; {default}.", entry.origin)
            };
            page.text(4, &format!("{origin} {}", entry.meaning.unwrap_or_default()));
        }
        if self.settings.is_empty() {
            page.text(0, "No key matches.");
        }
        self.context.render(page);
    }
}
