//! Checks the settings that a client has printed.

use std::sync::Arc;

use super::Rule;
use super::finding::File;
use super::flaw::Flaw;
use super::linter::Linter;
use super::place::{Place, place, span_of};
use crate::paste::{self, Effect};
use crate::rules::Severity;

/// What Hive printed, it has accepted, so only the relations are left to check. A SET that was typed, at a prompt
/// or after `hive -e`, may never have run.
pub fn check_listing(linter: &mut Linter, file: &Arc<File>) {
    let listing = paste::read_settings(&paste::plain(&file.text));
    // A report shows the line of each finding, and one that was not understood may hold a secret.
    let unread: Vec<_> = listing.unread.iter().cloned().chain(listing.emptiness()).collect();
    let text = paste::without_lines(&file.text, &unread.iter().map(|it| it.line).collect::<Vec<_>>());
    let file = &Arc::new(File { name: file.name.clone(), text: text.into() });
    let lines: Vec<&str> = file.text.lines().collect();
    for problem in unread {
        let start = span_of(&lines[problem.line - 1][..0], &file.text, 0);
        linter.note(Flaw::new(Rule::NotRead, Severity::Error, problem.message), &place(file, start), None);
    }
    for entry in listing.entries {
        let line = lines[entry.line - 1];
        let span = |key: &str| span_of(line.find(key).map_or(line, |at| &line[at..at + key.len()]), &file.text, 0);
        let place_of = |key: &str| Place { is_literal: false, ..place(file, span(key)) };
        if let Effect::Set { key, value } = &entry.effect
            && !key.contains(':')
            && !value.contains('$')
            && !linter.check(key, value, true, &place_of(key))
        {
            continue;
        }
        entry.apply(&mut linter.settings, &file.name);
        if let Some(key) = entry.key() {
            linter.remember(key, place_of(key));
        }
    }
}
