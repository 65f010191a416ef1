//! The rows of a description, whichever client has drawn them.

use crate::paste::transcript::{Exchange, Row};

/// A row without its separators.
pub struct Line {
    pub number: usize,
    pub cells: Vec<String>,
    /// The cells that are not empty, with a tab between.
    pub text: String,
    /// The blanks before it.
    pub indent: usize,
    pub is_boxed: bool,
    /// Spark's `show()` draws no blank beside one of a cell's borders.
    pub is_in_spark_box: bool,
}

impl Line {
    pub fn is_heading(&self) -> bool {
        [&["#", "col_name"][..], &["col_name"], &["prpt_name"], &["column_property"]]
            .iter()
            .any(|it| self.starts_with(it))
    }

    pub fn has_empty_first_cell(&self) -> bool {
        self.cells.len() > 1 && self.cells[0].is_empty()
    }

    pub fn starts_with(&self, words: &[&str]) -> bool {
        self.text.split_whitespace().take(words.len()).eq(words.iter().copied())
    }
}

/// The first word, and the rest.
pub fn word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(first, rest)| (first, rest.trim()))
}

pub fn lines(exchange: &Exchange) -> Vec<Line> {
    let is_csv = exchange.is_csv();
    let line = |row: &Row| {
        let cells = row.cells(is_csv);
        let text = cells.iter().filter(|cell| !cell.is_empty()).map(String::as_str).collect::<Vec<_>>().join("\t");
        let is_in_spark_box = row.is_boxed && !row.is_cut && !(row.text.starts_with(' ') && row.text.ends_with(' '));
        let indent = row.text.len() - row.text.trim_start_matches(' ').len();
        Line { number: row.line, text: text.trim().to_owned(), cells, indent, is_boxed: row.is_boxed, is_in_spark_box }
    };
    exchange.rows.iter().map(line).filter(|line| !line.text.is_empty()).collect()
}
