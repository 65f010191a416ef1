//! A text that knows where in the user's file each of its parts was written.

use std::sync::Arc;

use crate::base::Span;
use crate::hql::Placeholder;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traced {
    text: String,
    /// In order, with no gap, and none empty.
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// In the text.
    pub span: Span,
    /// In the user's file.
    pub origin: Span,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The file's own bytes.
    Copied(Quoting),
    /// Text that the file only implies, as `\$` does `$`.
    Implied,
    /// The value of the variable with this name. It may be a secret.
    Value(Arc<str>),
    /// A value that nobody gave.
    Open(Placeholder),
    /// What the file with this path holds.
    Contents(Arc<Traced>),
}

/// How more text would have to be written at a place, for Hive to get it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quoting {
    AsItIs,
    /// In the shell's double quotes, or a here-document that it expands.
    Expanding,
    /// Outside quotes, or in text that is read twice.
    Unsafe,
}

impl Traced {
    pub fn of_file(text: &str) -> Self {
        Self::new(text, Span::new(0, text.len()), Kind::Copied(Quoting::AsItIs))
    }

    pub fn new(text: &str, origin: Span, kind: Kind) -> Self {
        let mut new = Self::default();
        new.push_part(text, origin, kind);
        new
    }

    pub fn implied(text: &str, origin: Span) -> Self {
        Self::new(text, origin, Kind::Implied)
    }

    pub fn value(name: &str, text: &str, origin: Span) -> Self {
        Self::new(text, origin, Kind::Value(name.into()))
    }

    pub fn open(name: &str, days: Option<i32>, origin: Span) -> Self {
        let placeholder = placeholder(name, days);
        Self::new(&placeholder.to_string(), origin, Kind::Open(placeholder))
    }

    pub fn contents(path: Traced, origin: Span) -> Self {
        Self::new(&placeholder("file", None).to_string(), origin, Kind::Contents(Arc::new(path)))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    /// The text, unless a part of it is unknown.
    pub fn known(&self) -> Option<&str> {
        self.parts.iter().all(Part::is_known).then_some(&self.text)
    }

    /// If the text is nothing else.
    pub fn placeholder(&self) -> Option<&Placeholder> {
        match &self.parts[..] {
            [Part { kind: Kind::Open(placeholder), .. }] => Some(placeholder),
            _ => None,
        }
    }

    /// The name of the first placeholder in a span.
    pub fn first_unknown(&self, span: Span) -> Option<String> {
        self.parts_in(span).find_map(|it| if let Kind::Open(open) = it.kind { Some(open.name) } else { None })
    }

    pub fn push_part(&mut self, text: &str, origin: Span, kind: Kind) {
        if !text.is_empty() {
            self.parts.push(Part { span: Span::new(0, text.len()).shifted(self.text.len()), origin, kind });
            self.text += text;
        }
    }

    pub fn push(&mut self, other: &Traced) {
        other.parts.iter().for_each(|it| self.push_part(it.span.of(&other.text), it.origin, it.kind.clone()));
    }

    /// With `separator` between the texts.
    pub fn join<'a>(texts: impl IntoIterator<Item = &'a Traced>, separator: &str) -> Self {
        let mut joined = Self::default();
        for text in texts {
            if let Some(end) = joined.parts.last().map(|it| it.origin.end) {
                joined.push_part(separator, Span::new(end, end), Kind::Implied);
            }
            joined.push(text);
        }
        joined
    }

    /// The parts that overlap `span`, cut to it.
    pub fn parts_in(&self, span: Span) -> impl Iterator<Item = Part> {
        let first = self.parts.partition_point(|it| it.span.end <= span.start);
        self.parts[first..].iter().take_while(move |it| it.span.start < span.end).map(move |part| {
            let cut = Span::new(part.span.start.max(span.start), part.span.end.min(span.end));
            let origin = match part.kind {
                Kind::Copied(_) => {
                    Span::new(cut.start - part.span.start, cut.end - part.span.start).shifted(part.origin.start)
                }
                _ => part.origin,
            };
            Part { span: cut, origin, kind: part.kind.clone() }
        })
    }

    pub fn slice(&self, span: Span) -> Self {
        let mut slice = Self::default();
        self.parts_in(span).for_each(|it| slice.push_part(it.span.of(&self.text), it.origin, it.kind));
        slice
    }

    /// `part` is a slice of the text.
    pub fn only(&self, part: &str) -> Self {
        self.slice(Span::within(part, &self.text))
    }

    /// With each of the spans, which are in order, replaced.
    pub fn replaced(&self, replacements: impl IntoIterator<Item = (Span, Traced)>) -> Self {
        let (mut result, mut copied) = (Self::default(), 0);
        for (span, text) in replacements {
            result.push(&self.slice(Span::new(copied, span.start)));
            result.push(&text);
            copied = span.end;
        }
        result.push(&self.slice(Span::new(copied, self.text.len())));
        result
    }

    pub fn quoted(mut self, quoting: Quoting) -> Self {
        for part in &mut self.parts {
            if part.kind == Kind::Copied(Quoting::AsItIs) || quoting == Quoting::Unsafe && part.is_copied() {
                part.kind = Kind::Copied(quoting);
            }
        }
        self
    }

    /// As what an escape at `origin` stands for.
    pub fn implying(&self, origin: Span) -> Self {
        Self::implied(&self.text, origin)
    }

    /// As the value of a variable, whose reference is at `origin`.
    pub fn standing_for(mut self, name: &str, origin: Span) -> Self {
        for part in &mut self.parts {
            part.origin = origin;
            if part.is_known() {
                part.kind = Kind::Value(name.into());
            }
        }
        self
    }

    /// The place in the user's file. Where the span goes on in text from further up, it ends before that.
    pub fn origin(&self, span: Span) -> Span {
        let mut parts = self.parts_in(span).map(|it| it.origin);
        let Some(first) = parts.next() else {
            let end = self.parts.last().map_or(0, |it| it.origin.end);
            let at = self.parts_in(span.first(1)).next().map_or(end, |it| it.origin.start);
            return Span::new(at, at);
        };
        Span::new(first.start, parts.map(|it| it.end).fold(first.end, usize::max))
    }

    /// The place at which the file has these very bytes, so that they can be changed there.
    pub fn literal(&self, span: Span) -> Option<(Span, Quoting)> {
        let part = &self.parts[..self.parts.partition_point(|it| it.span.start <= span.start)];
        let mut around = part.iter().rev().take(2).filter(|it| span.end <= it.span.end);
        around.find_map(|part| match part.kind {
            Kind::Copied(quoting) => {
                let within = Span::new(span.start - part.span.start, span.end - part.span.start);
                Some((within.shifted(part.origin.start), quoting))
            }
            _ => None,
        })
    }

    /// Each value in a span, with its reference.
    pub fn values(&self, span: Span) -> Vec<(String, String)> {
        let values = self.parts_in(span).filter(|it| matches!(it.kind, Kind::Value(_)));
        values.map(|it| (it.span.of(&self.text).to_owned(), self.written(it.span))).collect()
    }

    /// The text of a span, with `${name}` in place of each value.
    pub fn written(&self, span: Span) -> String {
        let written = |part: Part| match &part.kind {
            Kind::Value(name) => placeholder(name, None).to_string(),
            Kind::Open(open) => placeholder(&open.name, None).to_string(),
            _ => part.span.of(&self.text).to_owned(),
        };
        self.parts_in(span).map(written).collect()
    }
}

impl Part {
    pub fn is_known(&self) -> bool {
        !matches!(self.kind, Kind::Open(_) | Kind::Contents(_))
    }

    pub fn is_copied(&self) -> bool {
        matches!(self.kind, Kind::Copied(_))
    }
}

/// Any character that a name may not hold becomes `_`, and a name starts with a letter.
pub fn placeholder(name: &str, days: Option<i32>) -> Placeholder {
    let is_kept = |c: char| c.is_alphanumeric() || c == '.' || c == '-';
    let name: String = name.chars().take(80).map(|c| if is_kept(c) { c } else { '_' }).collect();
    Placeholder { name: if name.starts_with(char::is_alphabetic) { name } else { format!("arg{name}") }, days }
}
