//! The output of EXPLAIN, in the short style that Tez has by default and in the long one.
//!
//! Either style names its parts twice: in a list of dependencies, and where it describes them. A plan in which the two
//! disagree is refused, since a stage that is missing would pass for one that Hive does not run.

mod check;
mod jobs;
mod line;
mod long;
mod mapreduce;
mod operators;
mod plan;
mod problems;
mod short;

pub use plan::{Carries, Edge, Explained, Role, Scan, Sink, Source, Vertex};

use std::borrow::Cow;

use super::Problem;
use super::transcript::split;
use line::Line;
use problems::{MOST_EDGES, cut_off, too_large};

pub(super) fn starts_long_plan(line: &str) -> bool {
    line == long::HEADING
}

/// A plan for each EXPLAIN in the text.
pub fn read(text: &str) -> Result<Vec<Explained>, Problem> {
    let (lines, last_line) = (lines(text), text.lines().count());
    let mut plans = Vec::new();
    for lines in chunks(&lines) {
        let first = &lines[0];
        // Hive ends a plan with an empty line, and a client with one of its own.
        let has_ending = lines[lines.len() - 1].number < last_line;
        let plan = match () {
            _ if first.text == long::HEADING => long::read(lines, has_ending)?,
            _ if short::is_heading(first) || short::is_root(first) => short::read(lines, has_ending)?,
            _ if let Some(json) = lines.iter().find(|line| line.text.contains("\"STAGE DEPENDENCIES\"")) => {
                return Err(Problem::new(
                    json.number,
                    "this is EXPLAIN FORMATTED; paste a plain `EXPLAIN <your query>`",
                ));
            }
            _ if let Some(stray) = lines.iter().find(|line| long::is_part(line) || short::is_part(line)) => {
                return Err(cut_off(stray.number, "at the top"));
            }
            _ => continue,
        };
        if plan.edges.len() > MOST_EDGES {
            return Err(too_large(plan.line));
        }
        check::whole(&plan, lines[lines.len() - 1].number)?;
        plans.push(plan);
    }
    if plans.is_empty() {
        return Err(Problem::new(1, "this is not the output of EXPLAIN; paste all that `EXPLAIN <your query>` prints"));
    }
    Ok(plans)
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let rows = split(text).into_iter().flat_map(|exchange| exchange.rows);
    let lines = rows.map(|row| {
        let cell = row.only_cell();
        let indent = cell.len() - cell.trim_start().len();
        let text = match cell {
            Cow::Borrowed(cell) => cell.trim().into(),
            Cow::Owned(cell) => cell.trim().to_owned().into(),
        };
        Line { number: row.line, indent: indent - usize::from(row.is_boxed && indent > 0), text }
    });
    lines.filter(|line| !line.text.is_empty()).collect()
}

/// Cuts before the first line of each plan.
fn chunks<'a, 'b>(lines: &'a [Line<'b>]) -> Vec<&'a [Line<'b>]> {
    #[derive(Clone, Copy, PartialEq)]
    enum Within {
        Nothing,
        Long,
        ShortHeading,
        ShortTree,
    }
    let (mut starts, mut within) = (vec![0], Within::Nothing);
    for (at, line) in lines.iter().enumerate() {
        let (next, begins) = match within {
            _ if line.text == long::HEADING => (Within::Long, true),
            _ if short::is_heading(line) => (Within::ShortHeading, within != Within::ShortHeading),
            Within::ShortHeading if short::is_stage(line) => (Within::ShortTree, false),
            Within::Nothing if short::is_root(line) => (Within::ShortTree, true),
            _ => (within, false),
        };
        starts.extend(begins.then_some(at));
        within = next;
    }
    starts.push(lines.len());
    starts.windows(2).map(|ends| &lines[ends[0]..ends[1]]).filter(|chunk| !chunk.is_empty()).map(trimmed).collect()
}

/// Without what follows a plan at its margin, as a banner does.
fn trimmed<'a, 'b>(lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    let Some(last) = lines.iter().rposition(|line| line.indent > lines[0].indent) else { return lines };
    let is_part = |line: &Line| long::is_part(line) || short::is_part(line) || line.text.contains("STAGE DEPENDENCIES");
    if lines[last + 1..].iter().any(|line| is_part(line) || short::is_stage(line)) { lines } else { &lines[..=last] }
}

#[cfg(test)]
mod tests;
