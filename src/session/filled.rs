//! A statement with its variables filled in, which can still say where its parts were written.

use std::collections::HashSet;

use super::error::Result;
use super::{Cause, Error, Located, Script};
use crate::base::Span;
use crate::hql::{Piece, Placeholder, Problem, Substituted};
use crate::settings::Settings;

pub(super) struct Filled<'a> {
    script: &'a Script,
    piece: &'a Piece,
    /// Where the part that is filled in starts in the piece.
    start: usize,
    written: &'a str,
    substituted: Substituted,
}

impl<'a> Filled<'a> {
    /// `written` is the text of `piece`, or the part of it in which Hive fills in variables.
    pub fn new(script: &'a Script, piece: &'a Piece, written: &'a str, settings: &Settings) -> Result<Self> {
        let start = Span::within(written, &piece.text).start;
        let mut filled = Self { script, piece, start, written, substituted: Substituted::default() };
        filled.substituted = settings
            .substitute(written)
            .map_err(|problem| filled.error(Cause::Client, problem.span, problem.message))?;
        Ok(filled)
    }

    pub fn text(&self) -> &str {
        &self.substituted.text
    }

    pub fn written(&self) -> &str {
        self.written
    }

    /// Each variable's value, with its reference.
    pub fn values(&self) -> impl Iterator<Item = (String, String)> {
        self.substituted.values(self.written).map(|(value, reference)| (value.to_owned(), reference.to_owned()))
    }

    /// `earlier` are values that still have an effect, as that of `USE ${db}` has.
    pub fn locate(&self, cause: Cause, problem: Problem, earlier: &[(String, String)]) -> Error {
        let values: Vec<_> = self.values().chain(earlier.iter().cloned()).collect();
        let cause = if problem.is_unfilled { Cause::Unfilled } else { cause };
        let mut message = with_references(&problem.message, &values, self.written);
        if let Some(traced) = self.script.rendered.as_ref().map(|it| &it.traced) {
            message = with_references(&message, &traced.values(self.piece.span), &traced.written(self.piece.span));
        }
        self.error(cause, self.substituted.original(problem.span), message)
    }

    /// For the name of a file, which no other value can stand in for.
    pub fn require_variables(&self) -> Result<()> {
        match Placeholder::first_in(self.text()) {
            Some((span, placeholder)) => Err(self.locate(Cause::Unfilled, Problem::unfilled(span, &placeholder), &[])),
            None => Ok(()),
        }
    }

    /// `span` is a place in `text`.
    pub fn located(&self, span: Span, message: String) -> Box<Located> {
        self.in_script(self.substituted.original(span), message)
    }

    fn in_script(&self, within: Span, message: String) -> Box<Located> {
        Located::new(self.script, self.piece, within.shifted(self.piece.span.start + self.start), message)
    }

    fn error(&self, cause: Cause, within: Span, message: String) -> Error {
        let mut located = self.in_script(within, message);
        located.cause = cause;
        located.into()
    }
}

/// A message about a statement quotes the user's names in backticks. What a variable has brought into one may be a
/// secret, so its reference takes that place.
fn with_references(message: &str, values: &[(String, String)], written: &str) -> String {
    let own: HashSet<String> = words(written).collect();
    let shown = |word: &str| {
        let lower = word.to_lowercase();
        let brought = values.iter().flat_map(|(value, reference)| words(value).map(move |part| (part, reference)));
        let with_reference = |(part, reference): (String, &String)| match () {
            // A value may be a part of a name, as in `sales_${env}`.
            () if lower == part || part.len() > 3 && lower.contains(&part) => Some(lower.replace(&part, reference)),
            // A message cuts a long word short.
            () => (lower.len() > 30 && part.starts_with(&lower)).then(|| reference.clone()),
        };
        brought.filter(|_| !own.contains(&lower)).find_map(with_reference).unwrap_or(word.to_owned())
    };
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(is_between_words);
        shown(word) + &piece[word.len()..]
    };
    let part = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_owned(),
        _ => part.split_inclusive(is_between_words).map(piece).collect(),
    };
    message.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(is_between_words).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn is_between_words(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}
