//! The output of `desc extended`, `desc formatted` and `show tblproperties`, from Hive, Spark or Impala.
//!
//! Once the separators are gone, a row is read by its words. So tabs that became blanks make no difference.

mod command;
mod description;
mod extended;
mod formatted;
mod keys;
mod line;
mod values;

pub use description::Description;

use super::Problem;
use super::transcript::split;
use crate::base::Release;
use crate::catalog::Keys;
use command::Asked;
use formatted::SPARK_REMEDY;
use line::{Line, lines, word};

#[derive(Debug, Default, PartialEq)]
pub struct Described {
    pub descriptions: Vec<Description>,
    /// Rows that look like a part of a description, and belong to none.
    pub unread: Vec<Problem>,
}

pub fn read(text: &str) -> Result<Described, Problem> {
    let (mut found, mut database) = (Described::default(), None);
    for exchange in split(text) {
        database = exchange.database.map(str::to_owned).or(database);
        let mut requests = Vec::new();
        for asked in Asked::all(&exchange.command) {
            database = asked.used.clone().or(database);
            if asked.table.is_some() {
                requests.push(Asked { database: asked.database.clone().or(database.clone()), ..asked });
            }
        }
        let unasked = Asked { database: database.clone(), ..Asked::default() };
        let lines = lines(&exchange);
        refuse_vertical(&lines)?;
        // What a command names holds for one description, and not for another that was pasted below it.
        let mut requests = requests.iter().peekable();
        for lines in blocks(lines) {
            let asked = requests.peek().copied().unwrap_or(&unasked);
            let is_other_result = asked.table.is_none() && !exchange.command.is_empty();
            match read_block(&lines, asked, is_other_result)? {
                Some(description) => {
                    found.descriptions.push(description.named(asked, &lines));
                    requests.next();
                }
                None if asked.table.is_some() && lines.iter().any(|it| formatted::column_row(it).is_some()) => {
                    return Err(lacks_details(&lines));
                }
                None => found.unread.extend(stray_part(&lines)),
            }
        }
    }
    if found.descriptions.is_empty() {
        let nothing = || Problem::new(1, "this describes no table; paste all that `DESCRIBE FORMATTED <table>` prints");
        return Err(found.unread.into_iter().next().unwrap_or_else(nothing));
    }
    Ok(found)
}

impl Description {
    /// With what only the command, or the look of the text, shows.
    fn named(self, asked: &Asked, lines: &[Line]) -> Self {
        let shows_keys = self.table_type.is_some() && self.partition.is_none() && !self.is_from_spark;
        Self {
            keys: if shows_keys { keys::read(lines) } else { Keys::default() },
            line: lines[0].number,
            database: self.database.or(asked.database.clone()),
            table: self.table.or(asked.table.clone()),
            partition: self.partition.or(asked.partition.clone()),
            release: self.release.max(release_shown(lines)),
            ..self
        }
    }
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

/// Several outputs may follow each other with no prompt between. Each begins with a heading, or else with its columns.
fn blocks(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let (mut blocks, mut block, mut is_complete) = (Vec::new(), Vec::<Line>::new(), false);
    for line in lines {
        let has_details = line.text.starts_with("# Detailed") || extended::starts_record(&line.text);
        let follows_columns = has_details || line.text.starts_with("# Partition Information");
        let last = block.iter().rfind(|it| !keys::follows_record(it));
        if is_complete && (line.is_heading() || follows_columns)
            || last.is_some_and(|last| extended::ends_record(&last.text)) && !keys::follows_record(&line)
        {
            let is_column = |it: &&Line| follows_columns && formatted::column_row(it).is_some();
            let columns = block.split_off(block.len() - block.iter().rev().take_while(is_column).count());
            blocks.push(std::mem::replace(&mut block, columns));
            is_complete = false;
        }
        is_complete |= has_details || line.starts_with(&["prpt_name"]) || line.starts_with(&["num_nulls"]);
        block.push(line);
    }
    blocks.push(block);
    blocks.into_iter().flat_map(apart_from_box).filter(|block| !block.is_empty()).collect()
}

/// A line among the rows of a box that has no border is no part of that result.
fn apart_from_box(block: Vec<Line>) -> [Vec<Line>; 2] {
    let (boxed, others): (Vec<_>, Vec<_>) = block.into_iter().partition(|line| line.is_boxed);
    let is_part = |lines: &[Line]| lines.iter().any(|line| line.is_heading() || shows_details(line));
    match (is_part(&boxed), is_part(&others)) {
        (true, true) if others[0].number < boxed[0].number => [others, boxed],
        (true, true) => [boxed, others],
        (false, true) => [others, Vec::new()],
        _ if boxed.is_empty() => [others, boxed],
        _ => [boxed, Vec::new()],
    }
}

/// Whether a line names a partition, a figure or a way of storing.
fn shows_details(line: &Line) -> bool {
    let signs = ["tableName:", "numRows=", "totalSize=", "parameters:{"];
    let starts =
        ["# Detailed", "# Storage Information", "Partition Value", "InputFormat", "distinct_count", "num_nulls"];
    is_figure(line)
        || signs.iter().any(|it| line.text.contains(it))
        || starts.iter().any(|it| line.text.starts_with(it))
}

fn is_figure(line: &Line) -> bool {
    ["numRows", "totalSize", "transient_lastDdlTime", "prpt_name"].contains(&word(&line.text).0)
}

fn stray_part(lines: &[Line]) -> Option<Problem> {
    let message = "this looks like a part of a description; paste all that `DESCRIBE FORMATTED` prints";
    lines.iter().find(|line| shows_details(line)).map(|line| Problem::new(line.number, message))
}

/// Spark's `show()` stops after 20 rows.
fn lacks_details(lines: &[Line]) -> Problem {
    let is_from_spark = lines.iter().any(|line| line.is_in_spark_box);
    let remedy = if is_from_spark { SPARK_REMEDY } else { "paste all that `DESCRIBE FORMATTED` prints" };
    let message = format!("this description is cut off before its details, or has none; {remedy}");
    Problem::new(lines[lines.len() - 1].number, message)
}

/// The result of another statement, such as a query, is a description only if it plainly is one.
fn read_block(lines: &[Line], asked: &Asked, is_other_result: bool) -> Result<Option<Description>, Problem> {
    let has = |test: &dyn Fn(&Line) -> bool| lines.iter().any(test);
    let has_labels = has(&|line| word(&line.text).0.ends_with(':') && formatted::labelled(line).is_some())
        || has(&|line| line.text.ends_with(" Parameters:") || line.text.starts_with("# Storage"));
    Ok(Some(if let Some(at) = lines.iter().position(|line| extended::starts_record(&line.text)) {
        extended::read(lines, at)?
    } else if has(&|line| line.text.starts_with("# Detailed")) {
        formatted::read(lines)?
    } else if is_other_result {
        return Ok(None);
    } else if has(&|line| line.text.split_whitespace().any(|it| it == "num_nulls")) {
        formatted::read_column(lines)?
    } else if asked.is_properties || has(&is_figure) && !has_labels {
        Description { parameters: formatted::parameters(lines), ..Description::default() }
    } else if has(&Line::is_heading) {
        return Err(lacks_details(lines));
    } else {
        return Ok(None);
    }))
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
