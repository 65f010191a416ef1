//! Keeps the settings as the files leave them, applies the rules, and places what they find.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::assignment::Assignment;
use super::conflict::Conflict;
use super::finding::{File, Finding};
use super::flaw::Flaw;
use super::place::Place;
use super::{relations, releases, variables};
use crate::base::Span;
use crate::rules::Severity;
use crate::settings::keys::canonical;
use crate::settings::{Load, Origin, Property, Settings};

#[derive(Clone)]
pub struct Linter {
    pub(super) settings: Settings,
    pub(super) is_release_named: bool,
    pub(super) load: Load,
    places: BTreeMap<String, Place>,
    assignments: usize,
    /// The messages of the conflicts that have been reported, and of those that the settings came with.
    reported: BTreeSet<String>,
    inherited: BTreeSet<String>,
    pub(super) findings: Vec<Finding>,
}

impl Linter {
    /// `settings` are those that the files will run under, and `load` reads what they source.
    pub fn new(settings: Settings, load: Load) -> Self {
        Self {
            inherited: relations::check(&settings).into_iter().map(|it| it.flaw.message).collect(),
            settings,
            is_release_named: true,
            load,
            places: BTreeMap::new(),
            assignments: 0,
            reported: BTreeSet::new(),
            findings: Vec::new(),
        }
    }

    /// Where nobody named the release of the settings, a key or value that another release takes is no error.
    pub fn with_named_release(self, is_release_named: bool) -> Self {
        Self { is_release_named, ..self }
    }

    /// Site files make one configuration, which the scripts then see.
    pub fn site_files(&mut self, properties: &[Property]) -> Vec<Finding> {
        properties.iter().for_each(|property| self.settings.add_property(property));
        let mut files: Vec<Arc<File>> = Vec::new();
        for property in properties {
            let Origin::File { name, .. } = &property.origin else { continue };
            if files.last().is_none_or(|file| file.name != *name) {
                files.push(Arc::new(File { name: name.clone(), text: property.source.clone() }));
            }
            let (file, (key, value)) = (files[files.len() - 1].clone(), property.spans);
            let filled = self.settings.fill(&property.value);
            let place = Place { is_literal: value.of(&file.text) == filled, file, key, value, order: 0 };
            let assignment = Assignment::new(&property.key, &filled, false, &self.settings);
            let is_incomplete = variables::is_incomplete(&assignment);
            if let Some(flaw) = variables::check(&assignment, &property.value) {
                self.note(flaw, &place, Some(&property.key));
            }
            if !is_incomplete
                && self.check(&property.key, &filled, false, &place)
                && self.settings.origin(&property.key) == property.origin
            {
                self.remember(&property.key, place);
            }
        }
        self.check_relations();
        std::mem::take(&mut self.findings)
    }

    /// False if the value does not take effect.
    pub(super) fn check(&mut self, key: &str, value: &str, is_set: bool, place: &Place) -> bool {
        let name = Some(place.key.of(&place.file.text)).filter(|it| is_set && it.contains("${")).unwrap_or(key);
        let assignment = Assignment { name, ..Assignment::new(key, value, is_set, &self.settings) };
        let flaws = releases::check(&assignment, self.is_release_named);
        let takes_effect = flaws.iter().all(|flaw| flaw.severity < Severity::Error);
        flaws.into_iter().for_each(|flaw| self.note(flaw, place, Some(name)));
        takes_effect
    }

    pub(super) fn remember(&mut self, key: &str, place: Place) {
        self.assignments += 1;
        self.places.insert(canonical(key).to_owned(), Place { order: self.assignments, ..place });
    }

    /// A conflict is reported where the last of its keys was set, if that is in a file being checked. A line
    /// that only puts it back, as after a tuned statement, is not reported again.
    pub(super) fn check_relations(&mut self) {
        for Conflict { keys, otherwise, flaw } in relations::check(&self.settings) {
            let placed = |key: &'static str| Some((key, self.places.get(canonical(key))?.clone()));
            let last = keys.iter().copied().filter_map(placed).max_by_key(|(_, place)| place.order);
            let Some((key, place)) = last.or_else(|| placed(otherwise?)) else { continue };
            if !place.is_literal && self.inherited.contains(&flaw.message)
                || !self.reported.insert(flaw.message.clone())
            {
                continue;
            }
            let flaw = if key == keys[0] { flaw } else { Flaw { fix: None, part: None, ..flaw } };
            // Where a key is an attribute, its place is the whole property.
            let name = Some(place.key.of(&place.file.text)).filter(|&it| canonical(it) == key).unwrap_or(key);
            self.note(flaw, &place, Some(name));
        }
    }

    /// A fix is kept only where its span holds the very text that was judged, with no variable or markup in it.
    pub(super) fn note(&mut self, flaw: Flaw, place: &Place, key: Option<&str>) {
        let Flaw { rule, severity, is_refused, is_in_key, part, message, fix } = flaw;
        let (whole, is_literal) = match is_in_key {
            true => (place.key, !place.key.of(&place.file.text).contains(['$', '<', '&'])),
            false => (place.value, place.is_literal),
        };
        let span = match part {
            Some(part) if is_literal => Span::new(whole.start + part.start, whole.start + part.end),
            _ => whole,
        };
        let fix = fix.filter(|_| is_literal);
        self.findings.push(Finding {
            rule,
            severity,
            is_refused,
            file: place.file.clone(),
            span,
            key: key.map(str::to_owned),
            message,
            fix,
            excerpt: None,
        });
    }
}
