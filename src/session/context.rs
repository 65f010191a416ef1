//! What a report rests on: the source, the release, and each assumption that was made.

use super::Session;
use crate::base::Release;
use crate::report::Context;
use crate::settings::{Origin, key};

impl Session {
    /// What the reports rest on, with every assumption named.
    pub fn context(&self) -> Context {
        let (version, release) = (self.settings.version(), self.settings.release());
        let basis = self.catalog.about.version_basis;
        let assumptions = [
            (
                !self.is_version_given,
                format!("Hive {version} is {basis}. If queries run on another, give --hive-version."),
                format!("Hive {version} (--hive-version)"),
            ),
            (
                self.settings.origin(key::ENGINE) == Origin::Assumed,
                "Nothing chooses an engine, so Tez is assumed. If it is another, give --engine.".into(),
                "Tez (--engine)".into(),
            ),
            (
                !self.settings.has_user_values(),
                "None of your own settings were seen. Give them with --conf, -i or --hiveconf.".into(),
                "no settings of yours (--conf)".into(),
            ),
        ];
        let assumptions: Vec<(String, String)> =
            assumptions.into_iter().filter_map(|(applies, note, words)| applies.then_some((note, words))).collect();
        let notes = [
            (
                !release.is_mirrored(),
                format!(
                    "Hive {version} is planned with the settings of {release} and the rules of {}, so counts are approximate.",
                    Release::OLDEST_MIRRORED
                ),
            ),
            (
                release.is_mirrored() && !version.is_modelled(),
                format!(
                    "Hive {version} is planned as {release}, the nearest release that is modelled, so counts are approximate."
                ),
            ),
            (version.is_vendor_build(), format!("Hive {version} is a vendor's build, so counts are approximate.")),
        ];
        let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        let source = self.catalog.source();
        Context {
            source: self.catalog.about.label.clone(),
            hive_version: version.to_string(),
            release: release.to_string(),
            notes: self
                .settings
                .warnings()
                .iter()
                .cloned()
                .chain(source.notes())
                .chain(self.catalog.note_on_keys())
                .chain(notes)
                .chain(assumptions.iter().map(|(note, _)| note.clone()))
                .collect(),
            unread: self.settings.unread().iter().cloned().chain(source.unread()).collect(),
            assumptions,
        }
    }
}
