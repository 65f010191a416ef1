//! The operators of one vertex in the long style: each a line with its name, and then lines of `label: value`.

use super::line::{Line, figure};
use super::plan::{Scan, Sink, Source, Vertex};
use crate::catalog::DataType;

pub struct Operators {
    pub vertex: Vertex,
    /// The vertices whose rows its map joins hold.
    pub held: Vec<String>,
    inside: Inside,
}

/// The operator that the lines at hand describe.
#[derive(PartialEq)]
enum Inside {
    Scan,
    Sink,
    MapJoin,
    Other,
}

impl Operators {
    pub fn read<'a, 'b: 'a>(vertex: Vertex, lines: impl IntoIterator<Item = &'a Line<'b>>) -> Self {
        let mut operators = Self { vertex, held: Vec::new(), inside: Inside::Other };
        lines.into_iter().for_each(|line| operators.add(&line.text));
        operators
    }

    fn add(&mut self, line: &str) {
        let Self { vertex, held, inside } = self;
        let (label, value) = line.split_once(": ").unwrap_or((line, ""));
        let size = figure(line, "Num rows: ").zip(figure(line, "Data size: "));
        match (
            label,
            vertex.sinks.last_mut().filter(|_| *inside == Inside::Sink),
            vertex.scans.last_mut().filter(|_| *inside == Inside::Scan),
        ) {
            ("TableScan", ..) => {
                *inside = Inside::Scan;
                vertex.scans.push(Scan { source: Source::EarlierJob, bytes: None });
            }
            ("Reduce Output Operator", ..) => {
                *inside = Inside::Sink;
                vertex.sinks.push(Sink { types: Some(Default::default()), ..Sink::default() });
            }
            _ if label.ends_with(" Operator") || ["Limit", "Union", "Lateral View Forward"].contains(&label) => {
                *inside = if label == "Map Join Operator" { Inside::MapJoin } else { Inside::Other };
                let purpose = vertex.note(label);
                vertex.purpose = vertex.purpose.or(purpose);
            }
            ("alias", _, Some(scan)) => scan.source = Source::Table(value.to_owned()),
            ("Statistics", _, Some(scan)) => scan.bytes = size.map(|(_, bytes)| bytes),
            ("Statistics", Some(sink), _) => {
                (sink.size, sink.has_column_stats) = (size, line.ends_with("Column stats: COMPLETE"))
            }
            ("key expressions", Some(Sink { types: Some((keys, _)), .. }), _) => *keys = types(value),
            ("value expressions", Some(Sink { types: Some((_, values)), .. }), _) => *values = types(value),
            ("Map-reduce partition columns", Some(sink), _) => sink.is_partitioned = true,
            // `1 Map 3`, under `input vertices:`
            _ if *inside == Inside::MapJoin => {
                let input =
                    line.strip_prefix(|c: char| c.is_ascii_digit()).map(|it| it.trim_start_matches(char::is_numeric));
                held.extend(input.and_then(Vertex::named).map(|it| it.name));
            }
            _ => {}
        }
    }
}

/// `_col0 (type: bigint), _col1 (type: decimal(20,2))`
fn types(list: &str) -> Vec<DataType> {
    let parse = |rest: &str| {
        DataType::parse(rest.split_once("), ").map_or(rest.strip_suffix(')').unwrap_or(rest), |(ty, _)| ty))
    };
    list.split("(type: ").skip(1).map(parse).collect()
}
