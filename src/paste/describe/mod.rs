//! The output of `desc extended`, `desc formatted` and `show tblproperties`, from Hive, Spark or Impala.
//!
//! Once the separators are gone, a row is read by its words. So tabs that became blanks make no difference.

mod command;
mod extended;
mod formatted;

use super::Problem;
use super::transcript::{Exchange, split};
use crate::base::Release;
use crate::catalog::{Column, ColumnStats, Storage};
use command::Asked;

/// What one command showed of a table or a partition. What it did not show is None or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    pub line: usize,
    pub database: Option<String>,
    pub table: Option<String>,
    /// The values of the keys, if it is of a partition.
    pub partition: Option<Vec<String>>,
    pub table_type: Option<String>,
    pub owner: Option<String>,
    pub created: Option<i64>,
    pub columns: Vec<Column>,
    pub partition_keys: Vec<Column>,
    pub storage: Storage,
    pub parameters: Vec<(String, String)>,
    pub view_text: Option<String>,
    pub column_stats: Option<(Column, Option<ColumnStats>)>,
    /// The earliest release that prints this.
    pub release: Option<Release>,
    /// Whether it is Spark's view, which hides Hive's own figures.
    pub is_from_spark: bool,
}

/// A row without its separators.
struct Line {
    number: usize,
    cells: Vec<String>,
    /// The cells that are not empty, with a tab between.
    text: String,
}

impl Line {
    fn starts_with(&self, words: &[&str]) -> bool {
        self.text.split_whitespace().take(words.len()).eq(words.iter().copied())
    }
}

/// The first word, and the rest.
fn word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(first, rest)| (first, rest.trim()))
}

pub fn read(text: &str) -> Result<Vec<Description>, Problem> {
    let (mut descriptions, mut database) = (Vec::new(), None);
    for exchange in split(text).iter().filter(|exchange| !exchange.has_failed) {
        let asked = Asked::of(&exchange.command);
        database = asked.used.clone().or(exchange.database.map(str::to_owned)).or(database);
        if asked.table.is_none() && !exchange.command.is_empty() && asked.used.is_none() {
            continue;
        }
        let lines = lines(exchange);
        refuse_vertical(&lines)?;
        for lines in blocks(&lines) {
            let Some(mut description) = read_block(lines, &asked)? else { continue };
            description.database = description.database.or(asked.database.clone()).or(database.clone());
            description.table = description.table.or(asked.table.clone());
            description.partition = description.partition.or(asked.partition.clone());
            description.release = description.release.max(release_shown(lines));
            descriptions.push(description);
        }
    }
    if descriptions.is_empty() {
        return Err(Problem::new(1, "this describes no table; paste all that `DESCRIBE FORMATTED <table>` prints"));
    }
    Ok(descriptions)
}

fn lines(exchange: &Exchange) -> Vec<Line> {
    let is_csv = exchange.is_csv();
    let line = |row: &super::transcript::Row| {
        let cells = row.cells(is_csv);
        let text = cells.iter().filter(|cell| !cell.is_empty()).map(String::as_str).collect::<Vec<_>>().join("\t");
        Line { number: row.line, text: text.trim().to_owned(), cells }
    };
    exchange.rows.iter().map(line).filter(|line| !line.text.is_empty()).collect()
}

/// In this form each cell has a line of its own, after the name of its column.
fn refuse_vertical(lines: &[Line]) -> Result<(), Problem> {
    let names = || ["col_name", "data_type", "comment"].into_iter().cycle();
    match lines.windows(6).find(|rows| rows.iter().zip(names()).all(|(row, name)| row.starts_with(&[name]))) {
        Some(rows) => Err(Problem::new(
            rows[0].number,
            "this is beeline's vertical format; run `!set outputformat table` and describe it again",
        )),
        None => Ok(()),
    }
}

/// Several outputs may follow each other with no prompt between. Each has its own heading, after the end of the last.
fn blocks(lines: &[Line]) -> Vec<&[Line]> {
    let (mut starts, mut is_complete) = (vec![0], false);
    for (at, line) in lines.iter().enumerate() {
        let is_heading = [&["#", "col_name"][..], &["col_name"], &["prpt_name"], &["column_property"]]
            .iter()
            .any(|it| line.starts_with(it));
        let follows_record = at > 0 && extended::ends_record(&lines[at - 1].text);
        if is_complete && is_heading || follows_record {
            starts.push(at);
            is_complete = false;
        }
        is_complete |=
            line.text.starts_with("# Detailed") || line.starts_with(&["prpt_name"]) || line.starts_with(&["num_nulls"]);
    }
    starts.push(lines.len());
    starts.windows(2).map(|ends| &lines[ends[0]..ends[1]]).filter(|block| !block.is_empty()).collect()
}

fn read_block(lines: &[Line], asked: &Asked) -> Result<Option<Description>, Problem> {
    let has = |test: &dyn Fn(&Line) -> bool| lines.iter().any(test);
    let is_figure =
        |line: &Line| ["numRows", "totalSize", "transient_lastDdlTime", "prpt_name"].contains(&word(&line.text).0);
    let description = if let Some(at) = lines.iter().position(|line| extended::starts_record(&line.text)) {
        extended::read(lines, at)?
    } else if has(&|line| line.text.starts_with("# Detailed")) {
        formatted::read(lines)?
    } else if has(&|line| line.text.split_whitespace().any(|it| it == "num_nulls")) {
        formatted::read_column(lines)?
    } else if asked.is_properties || has(&is_figure) && !has(&|line| line.text.ends_with(':')) {
        Description { parameters: formatted::parameters(lines), ..Description::default() }
    } else if asked.table.is_some()
        || has(&|line| line.starts_with(&["#", "col_name"]) || line.starts_with(&["col_name"]))
    {
        let message =
            "this description is cut off before its details, or has none; paste all that `DESCRIBE FORMATTED` prints";
        return Err(Problem::new(lines[lines.len() - 1].number, message));
    } else {
        return Ok(None);
    };
    Ok(Some(Description { line: lines[0].number, ..description }))
}

fn release_shown(lines: &[Line]) -> Option<Release> {
    let shows = |signs: &[&str]| lines.iter().any(|line| signs.iter().any(|sign| line.text.contains(sign)));
    [
        (
            Release::V4_0,
            &["writeId:", "numFilesErasureCoded", "TRANSLATED_TO_EXTERNAL", "column_property", "bit_vector"][..],
        ),
        (Release::V3_1, &["catName:", "OwnerType:", "bucketing_version", "bitVector"]),
        (Release::V2_3, &["rewriteEnabled:"]),
    ]
    .into_iter()
    .find_map(|(release, signs)| shows(signs).then_some(release))
}

/// Later releases escape the quotes in a parameter's value, and all that is not ASCII.
fn unescape(value: &str) -> String {
    let (mut text, mut units, mut chars) = (String::new(), Vec::new(), value.chars());
    while let Some(c) = chars.next() {
        let code = chars.as_str().strip_prefix('u').and_then(|rest| u16::from_str_radix(rest.get(..4)?, 16).ok());
        if let (Some(unit), '\\') = (code, c) {
            units.push(unit);
            chars.nth(4);
            continue;
        }
        text += &String::from_utf16_lossy(&std::mem::take(&mut units));
        let escaped = [('"', '"'), ('\\', '\\'), ('t', '\t'), ('n', '\n')]
            .into_iter()
            .find(|(it, _)| c == '\\' && chars.as_str().starts_with(*it));
        text.push(escaped.inspect(|_| _ = chars.next()).map_or(c, |(_, plain)| plain));
    }
    text + &String::from_utf16_lossy(&units)
}
