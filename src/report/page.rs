//! Lays out text for a terminal. Everything passes through here, so no control character gets out, and lines break
//! only at blanks: never inside a key or a number.

use prettytable::format::{Alignment, FormatBuilder};
use prettytable::{Cell, Row, Table};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use crate::base::text::printable;

const INDENT: usize = 2;
const GAP: usize = 2;
/// A wrapping column is not squeezed below this.
const NARROWEST_COLUMN: usize = 12;

#[derive(Clone, Copy)]
pub struct Style {
    pub width: usize,
    pub has_color: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Tone {
    Plain,
    Doubtful,
    Bad,
    Good,
}

impl Tone {
    fn code(self) -> &'static str {
        match self {
            Tone::Plain => "1",
            Tone::Doubtful => "1;33",
            Tone::Bad => "1;31",
            Tone::Good => "1;32",
        }
    }
}

pub struct Page {
    text: String,
    style: Style,
}

/// A table's row, with lines of prose to go under it.
pub(super) struct Line {
    pub cells: Vec<String>,
    pub notes: Vec<String>,
}

impl<const N: usize> From<[String; N]> for Line {
    fn from(cells: [String; N]) -> Self {
        Self { cells: cells.into(), notes: Vec::new() }
    }
}

/// A word that fits no line, such as a long path or type, is cut at the margin. Keys and numbers are shorter.
fn wrap(text: &str, width: usize, first: &str, rest: &str) -> Vec<String> {
    let options =
        Options::new(width).initial_indent(first).subsequent_indent(rest).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).into_iter().map(|line| line.into_owned()).collect()
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self { text: String::new(), style }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub(super) fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn push(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    fn paint(&self, code: &str, text: &str) -> String {
        if self.style.has_color { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }

    pub(super) fn title(&mut self, text: &str) {
        self.heading(text);
        self.push(&"=".repeat(display_width(&printable(text)).min(self.style.width)));
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.heading_in(Tone::Plain, text);
    }

    pub(super) fn heading_in(&mut self, tone: Tone, text: &str) {
        self.blank();
        wrap(text, self.style.width, "", "").iter().for_each(|line| self.push(&self.paint(tone.code(), line)));
    }

    /// A line to copy, which is never broken: a break within a quoted value would change it.
    pub(super) fn code(&mut self, indent: usize, line: &str) {
        self.push(&format!("{:indent$}{}", "", self.paint("36", &printable(line))));
    }

    /// Text that begins with `first`, and whose later lines begin with `rest`.
    pub fn hanging(&mut self, first: &str, rest: &str, text: &str) {
        wrap(text, self.style.width, first, rest).iter().for_each(|line| self.push(line));
    }

    pub(super) fn text(&mut self, indent: usize, text: &str) {
        self.hanging(&" ".repeat(indent), &" ".repeat(indent), text);
    }

    pub(super) fn bullet(&mut self, text: &str) {
        self.hanging("  - ", "    ", text);
    }

    pub(super) fn labelled(&mut self, tone: Tone, label: &str, text: &str) {
        let code = tone.code();
        for (at, line) in wrap(&format!("{label}  {text}"), self.style.width, "  ", "    ").iter().enumerate() {
            self.push(&if at == 0 { line.replacen(label, &self.paint(code, label), 1) } else { line.clone() });
        }
    }

    /// Names and values in two columns. A value that would be cut there goes on a line of its own.
    pub(super) fn pairs(&mut self, pairs: impl IntoIterator<Item = (impl AsRef<str>, String)>) {
        let pairs: Vec<(String, String)> =
            pairs.into_iter().map(|(name, value)| (printable(name.as_ref()).into_owned(), value)).collect();
        let widths = pairs.iter().map(|(name, _)| display_width(name));
        let column = INDENT + GAP + widths.filter(|&width| width < self.style.width / 2).max().unwrap_or(0);
        for (name, value) in pairs {
            let longest_word = printable(&value).split(' ').map(display_width).max().unwrap_or(0);
            let padding = column.checked_sub(INDENT + GAP + display_width(&name));
            match padding.filter(|_| column + longest_word <= self.style.width) {
                Some(padding) => {
                    self.hanging(&format!("  {name}{}", " ".repeat(padding + GAP)), &" ".repeat(column), &value)
                }
                None => {
                    self.text(INDENT, &name);
                    self.text(2 * INDENT, &value);
                }
            }
        }
    }

    /// A header that begins with `>` is of a right-aligned column, and one with `~` of a column that may wrap.
    /// A table that cannot fit is printed as one block of pairs for each row.
    pub(super) fn table(&mut self, headers: &[&str], lines: Vec<Line>) {
        let names: Vec<&str> = headers.iter().map(|header| header.trim_start_matches(['>', '~'])).collect();
        let Some(widths) = self.column_widths(headers, &lines) else {
            for line in lines {
                self.blank();
                self.pairs(names.iter().zip(line.cells).filter(|(_, cell)| !cell.is_empty()));
                line.notes.iter().for_each(|note| self.text(2 * INDENT, note));
            }
            return;
        };
        let header = Line { cells: names.iter().map(|name| name.to_string()).collect(), notes: Vec::new() };
        let mut table = Table::new();
        table.set_format(FormatBuilder::new().padding(0, GAP).indent(INDENT).build());
        let mut heights = Vec::new();
        for line in std::iter::once(&header).chain(&lines) {
            let texts: Vec<Vec<String>> =
                line.cells.iter().zip(&widths).map(|(text, &width)| wrap(text, width.max(1), "", "")).collect();
            heights.push((texts.iter().map(Vec::len).max().unwrap_or(1), &line.notes));
            let cell = |(text, header): (&Vec<String>, &&str)| {
                Cell::new_align(
                    &text.join("\n"),
                    if header.starts_with('>') { Alignment::RIGHT } else { Alignment::LEFT },
                )
            };
            table.add_row(Row::new(texts.iter().zip(headers).map(cell).collect()));
        }
        let rendered = table.to_string();
        let mut rendered = rendered.lines();
        for (at, (height, notes)) in heights.into_iter().enumerate() {
            for line in rendered.by_ref().take(height) {
                self.push(&if at == 0 { self.paint("2", line.trim_end()) } else { line.to_owned() });
            }
            notes.iter().for_each(|note| self.text(3 * INDENT, note));
        }
    }

    fn column_widths(&self, headers: &[&str], lines: &[Line]) -> Option<Vec<usize>> {
        let widest = |at: usize, measure: &dyn Fn(&str) -> usize| {
            lines
                .iter()
                .map(|line| measure(&printable(&line.cells[at])))
                .chain([headers[at].trim_start_matches(['>', '~']).len()])
                .max()
                .unwrap_or(0)
        };
        let mut widths: Vec<usize> = (0..headers.len()).map(|at| widest(at, &display_width)).collect();
        // A number is one word, and must stay whole; a long type or name may be cut.
        let longest_number = |text: &str| {
            text.split(' ')
                .filter(|word| word.ends_with(|c: char| c.is_ascii_digit()))
                .map(display_width)
                .max()
                .unwrap_or(0)
        };
        let least: Vec<usize> =
            (0..headers.len()).map(|at| widest(at, &longest_number).max(NARROWEST_COLUMN)).collect();
        let room = self.style.width.checked_sub(INDENT + GAP * (headers.len() - 1))?;
        while widths.iter().sum::<usize>() > room {
            let at = (0..headers.len())
                .filter(|&at| headers[at].starts_with('~') && widths[at] > least[at])
                .max_by_key(|&at| widths[at])?;
            widths[at] = (widths[at] - 1).min(room).max(least[at]);
        }
        Some(widths)
    }
}
