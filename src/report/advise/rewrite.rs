//! Puts the advice into the script that was asked about. Lines are added, and no byte of the user's is changed.

use super::hql::{Scope, Values};
use super::{Advise, Statement, Subject};
use crate::base::{Edit, Position, Release, Span};
use crate::hql::{self, Command, Piece, Reading};
use crate::report::hql::comments;

impl Advise {
    /// The lines to add: before a statement its advice, and after it the values that the keys had. The error says
    /// why no lines can be added safely.
    pub(crate) fn rewrite(&self, script: &str, release: Release) -> Result<Vec<Edit>, String> {
        let split = hql::split_script(script, release);
        let readings: Vec<&Reading> = [&split.likely, &split.other].into_iter().filter(|it| it.works()).collect();
        let pieces = &split.likely.pieces;
        let last_reset = pieces.iter().rfind(|it| may_reset(it)).map_or(0, |it| it.span.start);
        let line_end = if script.contains("\r\n") { "\r\n" } else { "\n" };
        let mut edits: Vec<Edit> = Vec::new();
        for statement in &self.statements {
            let Subject::Statement { span, ref sourced, .. } = statement.subject else { continue };
            let scope = match sourced {
                Some(_) => Scope::Elsewhere,
                None => Scope::Statement { outlasts_reset: span.start < last_reset },
            };
            let Values { before, after } = statement.values(scope);
            if before.is_empty() {
                continue;
            }
            let before = statement.heading(scope) + &before;
            let place = Place::of(span, script, &readings).ok_or_else(|| {
                let line = Position::of(span.start, script).line;
                format!(
                    "Hive's command line and beeline disagree on the statement at line {line}, so no line can be \
                     added safely; `hivetune lint` says why"
                )
            })?;
            // Advice that has been given is not given twice.
            if after.is_empty() && script[..place.before].ends_with(&before.replace('\n', line_end)) {
                continue;
            }
            let closing = if place.is_closed || after.is_empty() { "" } else { ";\n" };
            for (at, lines) in [(place.before, before), (place.after, format!("{closing}{after}"))] {
                let is_on_new_line =
                    at == 0 || script[..at].ends_with('\n') || edits.last().is_some_and(|it| it.span.end == at);
                let text = format!("{}{lines}", if is_on_new_line { "" } else { "\n" }).replace('\n', line_end);
                edits.extend((!lines.is_empty()).then_some(Edit { span: Span::new(at, at), text }));
            }
        }
        match readings.iter().all(|reading| means_the_same(reading, script, &edits, release)) {
            true => Ok(edits),
            false => {
                Err("with lines added, a client would cut this script elsewhere; `hivetune lint` may say why".into())
            }
        }
    }
}

pub(super) fn may_reset(piece: &Piece) -> bool {
    matches!(Command::of(&piece.text), Command::Reset { .. } | Command::Source(_))
}

impl Statement {
    fn heading(&self, scope: Scope) -> String {
        match scope {
            Scope::Elsewhere => comments(&format!("For the {}, in that file:", self.title)),
            _ => String::new(),
        }
    }
}

/// Where lines can go, around one statement.
struct Place {
    before: usize,
    after: usize,
    is_closed: bool,
}

impl Place {
    /// None unless the statement is a statement of its own to every client that can run the script.
    fn of(span: Span, script: &str, readings: &[&Reading]) -> Option<Self> {
        let (mut lead, mut next_lead, mut terminator) = (span.start, script.len(), None);
        readings.first()?;
        for Reading { pieces, .. } in readings {
            let at = pieces.binary_search_by_key(&span.start, |it| it.span.start).ok()?;
            let piece = Some(&pieces[at]).filter(|it| it.span == span)?;
            (lead, terminator) = (lead.min(piece.lead), piece.terminator);
            next_lead = pieces.get(at + 1).map_or(next_lead, |next| next_lead.min(next.lead));
        }
        let indented = script[..lead].trim_end_matches([' ', '\t']);
        let before = if indented.is_empty() || indented.ends_with('\n') { indented.len() } else { lead };
        // A comment after the semicolon stays on its line, unless a client takes it for the next statement's.
        let end = terminator.map_or(script.len(), |at| at + 1);
        let after = script[end..next_lead.max(end)].find('\n').map_or(next_lead.max(end), |length| end + length + 1);
        Some(Self { before, after, is_closed: terminator.is_some() })
    }
}

/// Whether a client still finds the script's own statements, in order, with nothing between them but SETs of ours.
fn means_the_same(original: &Reading, script: &str, edits: &[Edit], release: Release) -> bool {
    let added = Added::by(edits);
    let rewritten = Reading::new(&Edit::apply(edits, script), original.client, release);
    keeps_statements(original, &rewritten, |piece| added.holds(piece.span))
}

/// The places of the added lines in the new text.
pub(super) struct Added(Vec<Span>);

impl Added {
    pub fn by(edits: &[Edit]) -> Self {
        let mut added = Vec::new();
        edits.iter().fold(0, |grown, edit| {
            added.push(Span::new(0, edit.text.len()).shifted(edit.span.start + grown));
            grown + edit.text.len()
        });
        Self(added)
    }

    pub fn holds(&self, span: Span) -> bool {
        self.0[..self.0.partition_point(|it| it.start <= span.start)].last().is_some_and(|it| span.end <= it.end)
    }
}

pub(super) fn keeps_statements(original: &Reading, rewritten: &Reading, is_ours: impl Fn(&Piece) -> bool) -> bool {
    let theirs: Vec<&Piece> = rewritten.pieces.iter().filter(|piece| !is_ours(piece)).collect();
    rewritten.works()
        && theirs.len() == original.pieces.len()
        && theirs.iter().zip(&original.pieces).all(|(now, before)| now.means_the_same_as(before))
}
