//! Splits a terminal's text at its prompts, and takes the boxes and separators off the rows that were printed.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::text::pattern;

/// A command and what it printed.
#[derive(Debug, Default)]
pub struct Exchange<'a> {
    pub line: usize,
    /// Empty for text that follows no prompt.
    pub command: String,
    /// As the prompt shows it.
    pub database: Option<&'a str>,
    pub rows: Vec<Row<'a>>,
    pub has_failed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub line: usize,
    /// Without the outer borders of a box.
    pub text: &'a str,
    pub is_boxed: bool,
}

/// The database that a prompt shows, and the text after the prompt.
fn prompt(line: &str) -> Option<(Option<&str>, &str)> {
    static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^(?:(?:hive|beeline|spark-sql|scala)(?: \((\w+)\))?|\d+: jdbc:[^\s>]*(?: \(\w+\))?|\[[\w.-]+:\d+\] ?(\w+)?|>>)> ?",
        )
    });
    let head = &line[..line.floor_char_boundary(2000)];
    let found = head.contains('>').then(|| PROMPT.captures(head))??;
    Some((found.get(1).or(found.get(2)).map(|it| it.as_str()), &line[found.get(0)?.end()..]))
}

/// A command that was typed above its output with no prompt, or given to `-e` in a shell.
fn bare_command(line: &str) -> Option<&str> {
    static IN_SHELL: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"^\S*.{0,60}?\b(?:hive|beeline|impala-shell|spark-sql) .*-[eq] +["'](.*)["']"#));
    let line = line.strip_prefix("Query: ").unwrap_or(line);
    let words: Vec<String> = line.split_whitespace().take(3).map(str::to_lowercase).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["desc" | "describe", "formatted" | "extended" | "table", _] | ["show", "tblproperties", _] | ["use", _]
            if !line.contains('\t') =>
        {
            Some(line)
        }
        _ if line.len() < 2000 && (line.contains(" -e ") || line.contains(" -q ")) => {
            Some(IN_SHELL.captures(line)?.get(1)?.as_str())
        }
        _ => None,
    }
}

/// What a client prints around a result.
fn is_chatter(line: &str) -> bool {
    let after_count = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let starts = [
        "INFO  :",
        "WARN  :",
        "DEBUG :",
        "INFO : ",
        "SLF4J:",
        "Time taken:",
        "No rows ",
        "Fetched ",
        "Closing: ",
        "only showing top",
    ];
    line == "OK"
        || starts.iter().any(|start| line.starts_with(start))
        || after_count.starts_with(" row") && line.contains("selected")
}

fn is_border(line: &str) -> bool {
    line.starts_with("+-") && line.bytes().all(|byte| b"+- ".contains(&byte))
}

pub fn split(text: &str) -> Vec<Exchange<'_>> {
    let mut exchanges = vec![Exchange { line: 1, ..Exchange::default() }];
    let mut is_in_box = false;
    for (at, line) in text.lines().enumerate() {
        let (number, line) = (at + 1, line.trim_end_matches(['\r', ' ']));
        // Markdown and chat programs indent a paste, and that hides nothing but a parameter's empty first cell.
        let unindented = line.trim_start_matches(' ');
        let last = exchanges.last_mut().expect("there is a first exchange");
        let continuation =
            unindented.trim_start_matches(['.', ' ']).strip_prefix('>').filter(|_| !unindented.starts_with(">>>"));
        if let Some((database, command)) =
            prompt(unindented).or_else(|| Some((last.database, bare_command(unindented)?)))
        {
            exchanges.push(Exchange { line: number, command: command.to_owned(), database, ..Exchange::default() });
            is_in_box = false;
        } else if let (Some(more), true) = (continuation, last.rows.is_empty()) {
            last.command.push('\n');
            last.command.push_str(more);
        } else if is_border(unindented) {
            is_in_box = true;
        } else if unindented.starts_with("Error: ") || unindented.starts_with("FAILED: ") || is_refusal(unindented) {
            last.has_failed = true;
        } else if !unindented.is_empty() && !is_chatter(unindented) && !unindented.starts_with("```") {
            let inside = unindented.strip_prefix('|').filter(|_| is_in_box || unindented.ends_with('|'));
            let text = inside.map_or(line, |inside| inside.strip_suffix('|').unwrap_or(inside));
            last.rows.push(Row { line: number, text, is_boxed: inside.is_some() });
        }
    }
    exchanges
}

/// How Hive's own command line turns a SET down.
fn is_refusal(line: &str) -> bool {
    line.starts_with("Query returned non-zero code") || line.starts_with("'SET ") || line.ends_with("does not exists.")
}

impl Row<'_> {
    /// The cells, with NULL as empty. Text whose tabs became blanks comes back as one cell.
    pub fn cells(&self, is_csv: bool) -> Vec<String> {
        let cells: Vec<String> = if self.is_boxed {
            // Beeline has a blank after each border and Spark has none. A bar that is a value has no second blank.
            let is_padded = self.text.starts_with(' ') && self.text.ends_with(' ');
            self.text.split(if is_padded { " | " } else { "|" }).map(str::to_owned).collect()
        } else if is_csv {
            let quote = if self.text.starts_with('\'') { b'\'' } else { b'"' };
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .quote(quote)
                .buffer_capacity(256)
                .from_reader(self.text.as_bytes());
            reader.records().flatten().next().iter().flatten().map(str::to_owned).collect()
        } else {
            let unquoted =
                |cell: &str| cell.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(cell).to_owned();
            self.text.split('\t').map(unquoted).collect()
        };
        let clean = |cell: &String| {
            Some(cell.trim_matches([' ', '\0']))
                .filter(|it| !["NULL", "null"].contains(it))
                .unwrap_or_default()
                .to_owned()
        };
        cells.iter().map(clean).collect()
    }
}

impl Exchange<'_> {
    /// Whether commas separate the cells, as the first rows show.
    pub fn is_csv(&self) -> bool {
        let starts = [
            "col_name,",
            "# col_name,",
            "prpt_name,",
            "column_property,",
            "name,type,",
            "# col_name ",
            "Detailed Table Information,",
        ];
        self.rows.iter().any(|row| {
            let text = row.text.get(..60).unwrap_or(row.text).replace(['\'', '"'], "");
            let is_empty_row = !text.is_empty()
                && text.split(',').count() > 2
                && text.split(',').all(|cell| ["", "NULL"].contains(&cell.trim()));
            !row.is_boxed
                && !text.contains('\t')
                && text.contains(',')
                && (is_empty_row || starts.iter().any(|start| text.starts_with(start)))
        })
    }
}
