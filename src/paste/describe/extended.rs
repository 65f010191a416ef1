//! The record that `desc extended` ends with: a Thrift struct as Java prints it, with nothing quoted.
//!
//! A comment may hold any bracket, so the record is cut at the labels of its fields, in their fixed order.

use super::description::Description;
use super::line::Line;
use super::values::{column, list, orders, pairs, unescape};
use super::{Problem, formatted};
use crate::catalog::{Column, Storage};

const OPENINGS: [&str; 2] = ["Table(tableName:", "Partition(values:["];

pub fn starts_record(line: &str) -> bool {
    line.starts_with("Detailed ") && OPENINGS.iter().any(|opening| line.contains(opening))
}

pub fn ends_record(line: &str) -> bool {
    let last = line.trim_end_matches("NULL").trim_end();
    line.contains("storedAsSubDirectories:")
        && last.ends_with(')')
        && (line.contains(", tableType:") || last.ends_with("})") || line.contains("catName:"))
}

/// The text that is still to be read.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    /// Gives what stands before `label`, and moves past it.
    fn until(&mut self, label: &str) -> Option<&'a str> {
        let (before, after) = self.0.split_once(label)?;
        self.0 = after;
        Some(before)
    }

    /// The plain value after `label`.
    fn value(&mut self, label: &str) -> Option<&'a str> {
        self.until(label)?;
        self.0.split([',', ')']).next()
    }
}

/// `lines[at]` opens the record.
pub fn read(lines: &[Line], at: usize) -> Result<Description, Problem> {
    // Hive 2 prints a delimiter as it is, so a tab or a line end in the record makes a new cell or row.
    let joined = lines[at..]
        .iter()
        .map(|line| line.cells.join("\t").trim_end_matches('\t').to_owned())
        .collect::<Vec<_>>()
        .join("\n");
    let start = OPENINGS.iter().find_map(|opening| joined.find(opening)).unwrap_or(0);
    let mut description = record(&mut Rest(&joined[start..])).ok_or_else(|| {
        let message = "this description is cut off, as old beelines cut it at a tab; paste the output of `DESCRIBE FORMATTED` in its place";
        Problem::new(lines[at].number, message)
    })?;
    if description.partition.is_some() {
        description.partition_keys = formatted::columns(&lines[..at]).1;
    }
    let keys = &description.partition_keys;
    description.columns.retain(|column| keys.iter().all(|key| key.name != column.name));
    Ok(description)
}

fn record(rest: &mut Rest) -> Option<Description> {
    let mut it = Description::default();
    let text = |value: &str| Some(value.to_owned()).filter(|value| value != "null");
    if rest.0.starts_with("Table") {
        (it.table, it.database) = (text(rest.value("tableName:")?), text(rest.value("dbName:")?));
        it.owner = text(rest.value("owner:")?);
    } else {
        rest.until("values:[")?;
        it.partition = Some(list(rest.until("], dbName:")?));
        (it.database, it.table) = (text(rest.until(", tableName:")?), text(rest.0.split(',').next()?));
    }
    it.created = rest.value("createTime:")?.parse().ok();
    rest.until("(cols:[")?;
    it.columns = fields(rest.until("], location:")?);
    it.storage = Storage {
        location: text(rest.until(", inputFormat:")?),
        input_format: text(rest.until(", outputFormat:")?),
        output_format: text(rest.until(", compressed:")?),
        buckets: rest.value("numBuckets:")?.parse().ok().filter(|&count| count > 0),
        serde: text(rest.value("serializationLib:")?),
        serde_parameters: rest
            .until("parameters:{")
            .and_then(|_| Some(pairs(rest.until("), bucketCols:[")?.rsplit_once('}')?.0)))?
            .into_iter()
            .collect(),
        bucket_columns: list(rest.until("], sortCols:[")?),
        sort_columns: orders(rest.until("], parameters:{")?),
    };
    rest.until("storedAsSubDirectories:")?;
    if it.partition.is_some() {
        rest.until("parameters:{")?;
        let end = ["}, privileges:", "}, catName:", "})"].iter().find_map(|end| rest.0.rfind(end))?;
        it.parameters = pairs(&rest.0[..end]);
        return Some(it);
    }
    rest.until("partitionKeys:[")?;
    it.partition_keys = fields(rest.until("], parameters:{")?);
    it.parameters = pairs(rest.until("}, viewOriginalText:")?);
    rest.until(", viewExpandedText:")?;
    it.view_text = text(&unescape(rest.until(", tableType:")?));
    it.table_type = text(rest.0.split([',', ')']).next()?);
    Some(it)
}

fn fields(text: &str) -> Vec<Column> {
    let field = |text: &str| {
        let (name, rest) = text.split_once(", type:")?;
        let (ty, comment) = rest.split_once(", comment:")?;
        let comment = comment.strip_suffix(", ").unwrap_or(comment).strip_suffix(')')?;
        Some(column(name, ty, &unescape(comment)))
    };
    text.split("FieldSchema(name:").filter_map(field).collect()
}
