//! Slips that change where a statement begins or ends.

use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::Rule;
use super::finding::File;
use super::flaw::Flaw;
use super::linter::Linter;
use super::place::place;
use super::values::narrow;
use crate::base::text::pattern;
use crate::base::{Release, Span};
use crate::hql::{self, Difference, Fault, Piece, Split};
use crate::rules::Severity;

/// Where nobody named the release, a script that the clients of some release can run is taken as they read it.
pub fn split(linter: &Linter, file: &File) -> Split {
    let own = hql::split_script(&file.text, linter.settings.release());
    if own.likely.works() || linter.is_release_named {
        return own;
    }
    let others =
        Release::ALL.into_iter().filter(|it| it.is_mirrored()).map(|release| hql::split_script(&file.text, release));
    others.into_iter().find(|split| split.likely.works()).unwrap_or(own)
}

/// Gives the offset from which the script means one thing to one client, and another to the other.
pub fn check_clients(linter: &mut Linter, file: &Arc<File>, split: &Split) -> Option<usize> {
    let (likely, other) = (split.likely.client, split.other.client);
    let (span, flaw, doubtful_from) = match split.difference(&file.text)? {
        // The command line is the usual client of the release that has this fault.
        Difference::OtherFails(fault @ Fault::KeptLineComment, _) => {
            for (_, span) in split.other.pieces.iter().filter_map(|it| it.fault).filter(|(it, _)| *it == fault) {
                linter.note(Flaw::refused(Rule::BadValue, fault.to_string()), &place(file, span), None);
            }
            return None;
        }
        Difference::OtherFails(fault, span) => {
            let message = format!("{likely} can run this script, but {other} cannot: {fault}");
            (span, Flaw::new(Rule::ClientDependent, Severity::Info, message), None)
        }
        Difference::Meaning(cause, span) => {
            let message = format!("{likely} and {other} read this statement differently, because of {cause}");
            (span, Flaw::new(Rule::ClientDependent, Severity::Warning, message), Some(span.start))
        }
    };
    linter.note(flaw, &place(file, span), None);
    doubtful_from
}

pub fn fault(piece: &Piece, file: &File, release: Release) -> Option<(Span, Flaw)> {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\bset\s+[\w.:-]+\s*=|--hiveconf"));
    let (fault, span) = piece.fault?;
    if piece.text.starts_with("//") {
        let flaw =
            Flaw::refused(Rule::BadValue, "`//` starts no comment in HiveQL, so Hive refuses the statement after it");
        let is_alone = file.text[..piece.span.start].rsplit('\n').next().is_some_and(str::is_empty);
        let is_safe = is_alone || !release.keeps_trailing_comments();
        return Some((piece.span.first(2), if is_safe { flaw.correct("--") } else { flaw }));
    }
    let flaw = match fault {
        // This may be a shell script or a template, which Hive is not given as it is.
        Fault::UnknownWord(None) | Fault::OpenQuote | Fault::Semicolon if SETTING.is_match(&piece.text) => {
            Flaw::new(Rule::NotRead, Severity::Error, format!("{fault}; the settings that follow were not checked"))
        }
        _ => Flaw::refused(Rule::BadStatement, fault.to_string()),
    };
    Some((span, flaw))
}

/// A SET that does not end, or has no value, for want of the right character.
pub fn slip(piece: &Piece) -> Option<(Span, Flaw)> {
    let text =
        Some(&piece.text).filter(|it| it.get(..4).is_some_and(|word| word.trim_end().eq_ignore_ascii_case("set")))?;
    let flaw = |message: &str| Flaw::new(Rule::BadValue, Severity::Error, message);
    let ends_line = |offset: usize| text[offset..].lines().next().is_some_and(|rest| rest.trim() == "；");
    let first_sign = text.find(['=', '＝']);
    let is_misplaced =
        |&(offset, c): &(usize, char)| c == '；' && ends_line(offset) || c == '＝' && Some(offset) == first_sign;
    if let Some((offset, c)) = text.char_indices().find(is_misplaced) {
        let flaw = flaw("this punctuation is full-width, and Hive does not see it as such").suggest(Some(narrow(c)));
        return Some((Span::new(offset, offset + c.len_utf8()).shifted(piece.span.start), flaw));
    }
    let end = piece.swallowed()?;
    Some(match text[..end - piece.span.start].ends_with(';') {
        true => (
            Span::new(end - 1, end),
            flaw("a quote is still open at this semicolon, so the next statement becomes part of this value"),
        ),
        false => (
            Span::new(end, end),
            flaw("the semicolon is missing, so the next statement becomes part of this value").suggest(Some(';')),
        ),
    })
}
