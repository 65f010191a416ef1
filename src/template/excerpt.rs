//! The line of the user's file that a place in a statement came from.

use super::{Kind, Part, Traced};
use crate::base::{Excerpt, Span};
use crate::hql::Piece;
use crate::settings::unknown_in_statement;

/// How far from the mark the line is followed.
const REACH: usize = 2000;

impl Traced {
    /// Only the statement's own text is shown. The rest of a wrapper's line may be a password or a URL.
    pub fn excerpt(&self, file: &str, piece: &Piece, mark: Span) -> Option<Excerpt> {
        let parts = self.line_around(piece.span, mark.start)?;
        let origin = parts.first()?.origin.to(parts.last()?.origin);
        let unknown = unknown_in_statement(piece);
        let (mut line, mut hidden) = (String::new(), Vec::<Span>::new());
        for part in &parts {
            let own = Span::new(part.span.start - piece.span.start, part.span.end - piece.span.start);
            let after = &unknown[unknown.partition_point(|it| it.end <= own.start)..];
            let overlaps = after.iter().take_while(|it| it.start < own.end);
            let at = part.origin.start - origin.start;
            let gaps: Vec<Span> = if part.is_copied() {
                line += own.of(&piece.text);
                let cut = |it: &Span| Span::new(it.start.max(own.start) - own.start, it.end.min(own.end) - own.start);
                overlaps.map(|it| cut(it).shifted(at)).collect()
            } else if at >= line.len() {
                let written = part.origin.of(file);
                line += written;
                let is_secret = part.kind == Kind::Implied && overlaps.count() > 0 || !is_reference(written);
                is_secret.then_some(Span::new(at, line.len())).into_iter().collect()
            } else {
                Vec::new()
            };
            for gap in gaps {
                match hidden.last_mut().filter(|last| last.end == gap.start) {
                    Some(last) => last.end = gap.end,
                    None => hidden.push(gap),
                }
            }
        }
        Excerpt::new(file, &line, origin.start, &hidden, self.origin(mark))
    }

    /// The parts of a statement that stand next to the one at `at` in the file too.
    fn line_around(&self, statement: Span, at: usize) -> Option<Vec<Part>> {
        let start = self.text().ceil_char_boundary(at.saturating_sub(REACH)).max(statement.start);
        let end = self.text().floor_char_boundary(at + REACH).min(statement.end);
        let parts: Vec<Part> = self.parts_in(Span::new(start, end.max(start))).collect();
        let is_next = |a: &Part, b: &Part| {
            a.origin.end == b.origin.start || a.origin == b.origin && !a.is_copied() && !b.is_copied()
        };
        let holds_mark = |run: &&[Part]| run.last().is_some_and(|it| at < it.span.end || it.span.end == end);
        parts.chunk_by(is_next).find(holds_mark).map(<[Part]>::to_vec)
    }
}

/// Names, numbers and punctuation. A string, a default or a command may hold a secret.
fn is_reference(written: &str) -> bool {
    let inside = written.trim_matches(['{', '}', '-', ' ']);
    let is_model =
        ["ref(", "source("].iter().any(|start| inside.starts_with(start)) && inside.matches('(').count() == 1;
    let is_plain = |c: char| c.is_alphanumeric() || " _.,+*$@#%{}[]()\\".contains(c);
    let is_default = written.starts_with("${") && written.contains('-') && !written.contains("yyyy");
    is_model
        || written.len() == 2 && written.starts_with('\\')
        || written.chars().all(|c| is_plain(c) || c == '-') && !written.starts_with("$(") && !is_default
}
