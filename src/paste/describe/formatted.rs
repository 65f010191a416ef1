//! The sections of `desc formatted`, which Spark and Impala print in much the same way.

use chrono::{NaiveDate, NaiveDateTime};

use super::Problem;
use super::description::Description;
use super::line::{Line, word};
use super::values::{column, list, orders, pairs, unescape};
use crate::catalog::{Bound, Column, ColumnStats, DataType};

pub const SPARK_REMEDY: &str = "print all of it with `.show(1000, False)`";
/// Spark's have no colon.
const LABELS: [&str; 31] = [
    "Database",
    "Table Type",
    "Table Parameters",
    "Table Properties",
    "Table",
    "OwnerType",
    "Owner",
    "CreateTime",
    "Created By",
    "Location",
    "Partition Values",
    "Partition Value",
    "Partition Parameters",
    "Partition Statistics",
    "Statistics",
    "SerDe Library",
    "Serde Library",
    "InputFormat",
    "OutputFormat",
    "Num Buckets",
    "Bucket Columns",
    "Sort Columns",
    "Storage Desc Params",
    "Type",
    "Provider",
    "Expanded Query",
    "View Expanded Text",
    "View Text",
    "Rewrite Enabled",
    "View Rewrite Enabled",
    "Outdated for Rewriting",
];

/// The table's own columns, and its partition keys.
pub fn columns(lines: &[Line]) -> (Vec<Column>, Vec<Column>) {
    let mut lists = [Vec::new(), Vec::new()];
    let mut section = 0;
    for line in lines {
        if line.text.starts_with("# Partition Information") {
            section = 1;
        } else if line.text.starts_with('#') && !line.starts_with(&["#", "col_name"]) {
            break;
        } else if let Some(column) = column_row(line) {
            lists[section].push(column);
        }
    }
    let [mut columns, keys] = lists;
    columns.retain(|column| keys.iter().all(|key: &Column| key.name != column.name));
    (columns, keys)
}

pub fn column_row(line: &Line) -> Option<Column> {
    let (name, rest) = line.text.split_once('\t').unwrap_or_else(|| word(&line.text));
    let (ty, comment) = if line.text.contains('\t') { rest.split_once('\t').unwrap_or((rest, "")) } else { word(rest) };
    let is_type = DataType::parse(ty) != DataType::Unknown || ty.contains('<');
    (is_type && !name.starts_with('#') && !line.has_empty_first_cell()).then(|| column(name, ty, comment))
}

pub fn parameters(lines: &[Line]) -> Vec<(String, String)> {
    let has_cells = lines.iter().any(|line| line.cells.len() > 1);
    lines
        .iter()
        .filter(|line| line.cells.len() > 1 || !has_cells)
        .filter(|line| !line.starts_with(&["prpt_name"]) && !line.starts_with(&["key", "value"]))
        .map(parameter)
        .collect()
}

fn parameter(line: &Line) -> (String, String) {
    let (key, value) = line.text.split_once('\t').unwrap_or_else(|| word(&line.text));
    (key.to_owned(), unescape(value.trim_end_matches("NULL").trim_end()))
}

pub fn labelled(line: &Line) -> Option<(&'static str, &str)> {
    LABELS.iter().find_map(|&label| {
        let rest = line.text.strip_prefix(label)?;
        let value = rest.strip_prefix(':').or(Some(rest).filter(|it| it.is_empty() || it.starts_with([' ', '\t'])))?;
        Some((label, value.trim().trim_end_matches("NULL").trim_end()))
    })
}

/// The rows under `# Detailed ..`, `# Storage ..` and a view's own heading. Other sections, such as the constraints and
/// the sources of a materialized view, use the same labels for other things.
fn details(lines: &[Line]) -> impl Iterator<Item = &Line> {
    let headings = ["# Detailed", "# Storage", "# View Information", "# Materialized View Information"];
    let mut is_wanted = false;
    lines.iter().filter(move |line| {
        if line.text.starts_with("# ") && !line.has_empty_first_cell() {
            is_wanted = headings.iter().any(|heading| line.text.starts_with(heading));
        }
        is_wanted
    })
}

pub fn read(lines: &[Line]) -> Result<Description, Problem> {
    let (columns, partition_keys) = columns(lines);
    let mut it = Description { columns, partition_keys, ..Description::default() };
    it.is_from_spark = lines.iter().any(|line| {
        line.is_in_spark_box && line.text.starts_with("# Detailed")
            || line.starts_with(&["Created", "By"])
            || line.starts_with(&["Created", "Time"])
    });
    if let Some(cut) = details(lines).find(|line| it.is_from_spark && line.cells.iter().any(|it| it.ends_with("..."))) {
        return Err(Problem::new(cut.number, format!("Spark has cut this description off; {SPARK_REMEDY}")));
    }
    // What belongs to a label is set in from it, unless the paste has lost every indent.
    let margin = details(lines).next().map_or(0, |heading| heading.indent);
    let is_set_in = |line: &Line| line.has_empty_first_cell() || !line.is_boxed && line.indent > margin;
    let has_indents = details(lines).any(|line| is_set_in(line) && word(&line.text).0 == "transient_lastDdlTime")
        || details(lines).any(Line::has_empty_first_cell);
    let mut section = "";
    for line in details(lines) {
        let belongs = is_set_in(line) || !has_indents;
        match labelled(line).filter(|_| !line.has_empty_first_cell()) {
            _ if line.text.starts_with("# ") && !line.has_empty_first_cell() => section = "",
            Some((label, value)) if it.is_from_spark || line.text[label.len()..].starts_with(':') => {
                section = label;
                fill(&mut it, label, value);
            }
            _ if !belongs || it.is_from_spark => {}
            _ if section.ends_with(" Parameters") => it.parameters.push(parameter(line)),
            _ if section == "Storage Desc Params" => it.storage.serde_parameters.extend([parameter(line)]),
            _ if section.contains("Expanded") => it.view_text.get_or_insert_default().extend(["\n", &line.text]),
            _ => {}
        }
    }
    let (is_whole, remedy) = match it.is_from_spark {
        true => (it.storage.location.is_some() || it.view_text.is_some(), SPARK_REMEDY),
        false => {
            (lines.iter().any(|it| it.text.starts_with("# Storage")), "paste all that `DESCRIBE FORMATTED` prints")
        }
    };
    if !is_whole {
        return Err(Problem::new(lines[lines.len() - 1].number, format!("this description is cut off; {remedy}")));
    }
    Ok(it)
}

fn fill(it: &mut Description, label: &str, value: &str) {
    let text = Some(value.to_owned()).filter(|text| !text.is_empty() && text != "null");
    let inside = value.get(1..value.len().saturating_sub(1)).unwrap_or_default();
    match label {
        "Database" => it.database = text,
        "Table" => it.table = text,
        "Owner" => it.owner = text,
        "CreateTime" => {
            it.created =
                NaiveDateTime::parse_from_str(value, "%a %b %d %T UTC %Y").ok().map(|time| time.and_utc().timestamp())
        }
        "Table Type" => it.table_type = text,
        "Type" => {
            it.table_type = Some(if value == "VIEW" { "VIRTUAL_VIEW".to_owned() } else { format!("{value}_TABLE") })
        }
        "Partition Value" => it.partition = Some(list(inside)),
        "Partition Values" => it.partition = Some(pairs(inside).into_iter().map(|(_, value)| value).collect()),
        "Table Properties" | "Partition Parameters" => it.parameters.extend(pairs(inside)),
        "Provider" if value != "hive" => it.parameters.push(("spark.sql.sources.provider".into(), value.into())),
        "Statistics" | "Partition Statistics" => {
            // `64000000000 bytes, 2750000000 rows`
            let figures = value.split(", ").map(|figure| word(figure).0.to_owned());
            it.parameters.extend(
                ["totalSize", "numRows"].map(|key| format!("spark.sql.statistics.{key}")).into_iter().zip(figures),
            );
        }
        "Location" => it.storage.location = it.storage.location.take().or(text),
        "SerDe Library" | "Serde Library" => it.storage.serde = text,
        "InputFormat" => it.storage.input_format = text,
        "OutputFormat" => it.storage.output_format = text,
        "Num Buckets" => it.storage.buckets = value.parse().ok().filter(|&count| count > 0),
        "Bucket Columns" => it.storage.bucket_columns = list(&inside.replace('`', "")),
        "Sort Columns" => it.storage.sort_columns = orders(inside),
        "Expanded Query" | "View Expanded Text" | "View Text" => it.view_text = text,
        _ => {}
    }
}

/// Hive 2 prints a column as one wide row, and later releases print it downwards.
pub fn read_column(lines: &[Line]) -> Result<Description, Problem> {
    let is_downwards = lines.iter().any(|line| line.starts_with(&["num_nulls"]));
    let is_heading = |line: &&Line| line.text.split_whitespace().skip(1).any(|it| it == "num_nulls");
    let fields: Vec<(String, String)> = match lines.iter().rposition(|line| is_heading(&line)).filter(|_| !is_downwards)
    {
        Some(at) => {
            let row = (lines[at + 1..].iter())
                .find(|line| column_row(line).is_some())
                .ok_or_else(|| Problem::new(lines[at].number, "this column's description is cut off"))?;
            let names = lines[at].text.trim_start_matches("# ").split_whitespace().map(str::to_owned);
            names.zip(if row.cells.len() > 1 { row.cells.clone() } else { spread(&row.text) }).collect()
        }
        None => lines.iter().filter(|line| !is_heading(line)).map(parameter).collect(),
    };
    let field = |name: &str| fields.iter().find(|(it, _)| it == name).map_or("", |(_, value)| value.as_str());
    let column = column(field("col_name"), field("data_type"), "");
    if column.name.is_empty() || !fields.iter().any(|(name, _)| name == "max_col_len") {
        return Err(Problem::new(
            lines[0].number,
            "this column's description is cut off; paste all that `DESCRIBE FORMATTED <table> <column>` prints",
        ));
    }
    let whole = |name: &str| field(name).parse::<i64>().ok();
    let bound = |name: &str| match column.ty {
        DataType::Date => field(name).parse::<NaiveDate>().ok().map(|day| Bound::Whole(day.to_epoch_days().into())),
        DataType::Timestamp if let Ok(time) = NaiveDateTime::parse_from_str(field(name), "%F %T%.f") => {
            Some(Bound::Whole(time.and_utc().timestamp()))
        }
        DataType::Float | DataType::Double | DataType::Decimal(..) => field(name).parse().ok().map(Bound::Real),
        _ => whole(name).map(Bound::Whole),
    };
    let stats = whole("num_nulls").map(|nulls| ColumnStats {
        nulls,
        distinct: whole("distinct_count"),
        low: bound("min"),
        high: bound("max"),
        mean_length: field("avg_col_len").parse().ok(),
        longest: whole("max_col_len"),
        trues: whole("num_trues"),
        falses: whole("num_falses"),
    });
    Ok(Description { column_stats: Some((column, stats)), ..Description::default() })
}

/// The cells of a wide row whose tabs became blanks. The type says which of them are empty.
fn spread(row: &str) -> Vec<String> {
    let mut words = row.split_whitespace();
    let mut cells: Vec<String> = words.by_ref().take(2).map(str::to_owned).collect();
    let filled = match cells.get(1).map(|ty| DataType::parse(ty)) {
        Some(DataType::Boolean) => "..x...xx",
        Some(DataType::Binary) => "..x.xx..",
        Some(ty) if ty.is_text() => "..xxxx..",
        _ => "xxxx....",
    };
    cells.extend(
        filled.chars().map(|it| if it == 'x' { words.next().unwrap_or_default().to_owned() } else { String::new() }),
    );
    cells
}
