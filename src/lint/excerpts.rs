//! The line of a finding and its correction, as a report may show them.

use super::finding::{File, Finding};
use crate::base::{Excerpt, Release, Span};
use crate::hql::{self, Piece};
use crate::settings::{excerpt_of, keys, shown_value, unknown_in_value};
use crate::{paste, template};

pub struct Excerpts<'a> {
    file: &'a File,
    /// None for a site file.
    pieces: Option<Vec<Piece>>,
    /// Only a finding itself knows which part of a wrapper's line is HiveQL.
    is_shell: bool,
}

impl<'a> Excerpts<'a> {
    pub fn new(file: &'a File, release: Release) -> Self {
        let is_script = !file.text.trim_start().starts_with('<');
        let pieces = is_script.then(|| hql::split_script(&file.text, release).likely.pieces);
        Self {
            file,
            pieces,
            is_shell: template::is_shell(&file.name, &file.text) && !paste::is_output(&file.name, &file.text),
        }
    }

    /// None if nothing on the line is known to be harmless.
    pub fn line(&self, finding: &Finding) -> Option<Excerpt> {
        if finding.excerpt.is_some() || self.is_shell {
            return finding.excerpt.clone();
        }
        let (text, span) = (&self.file.text, finding.span);
        if let Some(pieces) = &self.pieces {
            let piece = pieces[..pieces.partition_point(|it| it.span.start <= span.start)].last()?;
            if piece.fault.is_none() || finding.key.is_none() {
                return excerpt_of(text, piece, span);
            }
        }
        // An element of a site file, or a line that Hive printed.
        let (key, marked) = (finding.key.as_deref()?, span.of(text));
        let hidden = if marked == key { Vec::new() } else { unknown_in_value(key, marked) };
        let tag = |name: &str| {
            let (open, close) = (format!("<{name}>"), format!("</{name}>"));
            let is_inside = text[..span.start].ends_with(&open) && text[span.end..].starts_with(&close);
            is_inside.then(|| Span::new(span.start - open.len(), span.end + close.len()))
        };
        let part = tag("name").or_else(|| tag("value")).unwrap_or(span);
        let hidden: Vec<Span> = hidden.into_iter().map(|it| it.shifted(span.start - part.start)).collect();
        Excerpt::new(text, part.of(text), part.start, &hidden, span)
    }
}

/// A correction is a key, a piece of punctuation, or a value.
pub fn shown_fix(finding: &Finding) -> Option<String> {
    let text = &finding.fix.as_ref()?.text;
    let is_key = Release::ALL.into_iter().any(|release| keys::declared(release, keys::canonical(text)).is_some());
    let is_plain = is_key || !text.contains(char::is_alphanumeric);
    Some(if is_plain { text.clone() } else { shown_value(finding.key.as_deref().unwrap_or_default(), text) })
}
