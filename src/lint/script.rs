//! Walks a script, and checks each SET in the state that the ones before it left.

use std::sync::Arc;

use super::finding::File;
use super::flaw::Flaw;
use super::linter::Linter;
use super::place::{Place, place, span_of};
use super::variables::misnamed;
use super::{Rule, statements};
use crate::hql::{self, Command, Piece, Substituted};
use crate::rules::Severity;
use crate::settings::{Origin, Sourced};

/// What a wrapper's flag sets. Hive's command line does not examine that.
pub fn flag(linter: &mut Linter, file: &Arc<File>, piece: &Piece) {
    let Command::Set { key, value } = Command::of(&piece.text) else { return };
    let Ok(filled) = linter.settings.substitute(value) else { return };
    let span = |part: &str| span_of(part, &piece.text, 0);
    let whole = Place { value: span(value), is_literal: value == filled.text, ..place(file, span(key)) };
    assign(linter, key, value, &filled, whole, false);
}

pub fn walk(linter: &mut Linter, file: &Arc<File>, sourced: &mut Sourced) {
    let (split, first) = (statements::split(linter, file), linter.findings.len());
    split.likely.pieces.iter().for_each(|piece| statement(linter, file, piece, sourced));
    if let Some(doubtful_from) = statements::check_clients(linter, file, &split) {
        // A correction for one client could damage the script for the other.
        let in_doubt = linter.findings[first..].iter_mut().filter(|it| it.span.end >= doubtful_from);
        in_doubt.filter_map(|it| it.fix.as_mut()).for_each(|fix| fix.is_certain = false);
    }
}

fn statement(linter: &mut Linter, file: &Arc<File>, piece: &Piece, sourced: &mut Sourced) {
    if let Some((span, flaw)) = statements::fault(piece, file, linter.settings.release()) {
        return linter.note(flaw, &place(file, span), None);
    }
    let span = |part: &str| span_of(part, &piece.text, piece.span.start);
    match Command::of(&piece.text) {
        Command::Set { key, value } => {
            let Some(filled) = fill(linter, file, value, span(value).start) else { return };
            let is_literal = span(value).of(&file.text) == filled.text;
            let whole = Place { key: span(key), value: span(value), is_literal, ..place(file, span(key)) };
            let before = linter.findings.len();
            let is_taken = set(linter, key, value, &filled, whole);
            if let Some((span, mut flaw)) = statements::slip(piece) {
                // As long as Hive accepts the line, a correction would change what the script does.
                let is_refused = !is_taken && linter.findings.drain(before..).any(|it| it.is_refused);
                flaw.fix.iter_mut().for_each(|fix| fix.is_certain = is_refused);
                linter.note(Flaw { is_refused, ..flaw }, &place(file, span), Some(key).filter(|it| !it.contains('\n')));
            }
        }
        Command::Reset { keys, is_to_default } => {
            linter.check_relations();
            linter.settings.reset(&keys, is_to_default, &Origin::File { name: file.name.clone(), line: 0 });
        }
        Command::Source(name) => {
            let Some(filled) = fill(linter, file, name, span(name).start) else { return };
            match sourced.enter(&filled.text) {
                Ok(text) => {
                    walk(linter, &Arc::new(File { name: name.into(), text: text.into() }), sourced);
                    sourced.leave();
                }
                Err(why) => linter.note(Flaw::new(Rule::NotRead, Severity::Error, why), &place(file, span(name)), None),
            }
        }
        Command::Sql => {
            fill(linter, file, &piece.text, piece.span.start);
            linter.check_relations();
        }
        Command::Other => {
            if let Some((span, flaw)) = statements::slip(piece) {
                linter.note(flaw, &place(file, span), None);
            }
        }
    }
}

/// `written` starts at `start` in the file. None if its variables pass a limit.
fn fill(linter: &mut Linter, file: &Arc<File>, written: &str, start: usize) -> Option<Substituted> {
    let filled = linter.settings.substitute(written).inspect_err(|problem| {
        let flaw = Flaw::new(Rule::NotRead, Severity::Error, &problem.message);
        linter.note(flaw, &place(file, problem.span.shifted(start)), None);
    });
    let filled = filled.ok()?;
    for (name, span) in &filled.unresolved {
        if let Some(flaw) = misnamed(name, &linter.settings) {
            linter.note(flaw, &place(file, span.shifted(start)), None);
        }
    }
    Some(filled)
}

/// False if the value does not take effect, or is unknown.
fn set(linter: &mut Linter, key: &str, written: &str, filled: &Substituted, place: Place) -> bool {
    if key.starts_with("env:") {
        let flaw = Flaw::refused(Rule::UnknownKey, "Hive refuses to set an environment variable");
        linter.note(flaw.in_key(), &place, Some(key));
        return false;
    }
    assign(linter, key, written, filled, place, true)
}

fn assign(linter: &mut Linter, key: &str, written: &str, filled: &Substituted, mut place: Place, is_set: bool) -> bool {
    if hql::passes_on(key, &filled.text) {
        return false;
    }
    let plain = key.strip_prefix("hiveconf:").unwrap_or(key);
    place.key.start += key.len() - plain.len();
    let is_variable = plain.contains(':');
    let before = linter.findings.len();
    let is_taken = is_variable || linter.check(plain, &filled.text, is_set, &place) && filled.unresolved.is_empty();
    if !filled.unresolved.is_empty() {
        // Only the key can be judged.
        linter.findings.extract_if(before.., |it| it.span != place.key).for_each(drop);
    }
    if is_taken {
        linter.settings.set_filled(key, written, &filled.text, Origin::File { name: place.file.name.clone(), line: 0 });
        linter.remember(plain, place);
    }
    is_taken
}
