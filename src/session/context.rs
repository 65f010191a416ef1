//! What a report rests on: the source, the release, and each assumption that was made.

use super::Session;
use crate::base::{HiveVersion, Release};
use crate::report::Context;
use crate::settings::{Origin, key};

impl Session {
    /// What the reports rest on, with every assumption named.
    pub fn context(&self) -> Context {
        let (source, assumptions) = (self.catalog.source(), self.assumptions());
        let mut notes = self.settings.warnings().to_vec();
        notes.extend(source.notes());
        notes.extend(self.catalog.note_on_keys());
        notes.extend(notes_on_version(self.settings.version()));
        notes.extend(assumptions.iter().map(|(note, _)| note.clone()));
        Context {
            source: self.catalog.about.label.clone(),
            hive_version: self.settings.version().to_string(),
            release: self.settings.release().to_string(),
            notes,
            unread: self.settings.unread().iter().cloned().chain(source.unread()).collect(),
            assumptions,
        }
    }

    /// Each as a full note, and in the few words of a short report.
    fn assumptions(&self) -> Vec<(String, String)> {
        let mut assumptions = Vec::new();
        if !self.is_version_given {
            let (version, basis) = (self.settings.version(), self.catalog.about.version_basis);
            let note = format!("Hive {version} is {basis}. If queries run on another, give --hive-version.");
            assumptions.push((note, format!("Hive {version} (--hive-version)")));
        }
        if self.settings.origin(key::ENGINE) == Origin::Assumed {
            let note = "Nothing chooses an engine, so Tez is assumed. If it is another, give --engine.";
            assumptions.push((note.into(), "Tez (--engine)".into()));
        }
        if !self.settings.has_user_values() {
            let note = "None of your own settings were seen. Give them with --conf, -i or --hiveconf.";
            assumptions.push((note.into(), "no settings of yours (--conf)".into()));
        }
        assumptions
    }
}

/// Why the counts for this version are approximate, if they are.
fn notes_on_version(version: &HiveVersion) -> Vec<String> {
    let (release, mut notes) = (version.release(), Vec::new());
    if !release.is_mirrored() {
        notes.push(format!(
            "Hive {version} is planned with the settings of {release} and the rules of {}, so counts are approximate.",
            Release::OLDEST_MIRRORED
        ));
    } else if !version.is_modelled() {
        notes.push(format!(
            "Hive {version} is planned as {release}, the nearest release that is modelled, so counts are approximate."
        ));
    }
    if version.is_vendor_build() {
        notes.push(format!("Hive {version} is a vendor's build, so counts are approximate."));
    }
    notes
}
