//! Places in a text.

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// `text` without the blanks at its ends. None if that leaves nothing.
    pub fn trimmed(text: &str) -> Option<Self> {
        Some(text.trim()).filter(|it| !it.is_empty()).map(|it| Self::within(it, text))
    }

    /// The place of `part`, which is a slice of `whole`.
    pub fn within(part: &str, whole: &str) -> Self {
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    pub fn first(self, bytes: usize) -> Self {
        Self::new(self.start, self.start + bytes)
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }
}

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn of(offset: usize, text: &str) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Self { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
    }
}
