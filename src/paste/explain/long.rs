//! The style of `hive.explain.user=false`, and of MapReduce and Spark: each vertex with its operators in order.

use super::{Explained, Row, Sink, Vertex, edges, figure, purpose, vertex_name};
use crate::base::Engine;
use crate::catalog::DataType;

/// The operator that the lines at hand describe.
#[derive(PartialEq)]
enum Inside {
    Scan,
    Sink,
    Other,
}

pub fn read(rows: &[Row]) -> Explained {
    let mut plan = Explained {
        line: rows[0].line,
        engine: Engine::Tez,
        vertices: Vec::new(),
        edges: Vec::new(),
        is_rounded: false,
    };
    let (mut inside, mut jobs, mut is_in_job) = (Inside::Other, 0, false);
    for line in rows.iter().map(|row| row.text.trim()) {
        let name = match line {
            _ if line.starts_with("Stage: ") => {
                is_in_job = false;
                None
            }
            "Tez" | "Spark" => {
                (plan.engine, is_in_job) = (line.parse().unwrap_or(Engine::Tez), true);
                None
            }
            "Map Reduce" => {
                (plan.engine, jobs, is_in_job) = (Engine::MapReduce, jobs + 1, true);
                Some(format!("Job {jobs} map"))
            }
            "Reduce Operator Tree:" if plan.engine == Engine::MapReduce => {
                plan.edges.push((format!("Job {jobs} map"), format!("Job {jobs} reduce"), String::new()));
                Some(format!("Job {jobs} reduce"))
            }
            _ if line.contains(" <- ") && vertex_name(line).is_some() => {
                plan.edges.extend(edges(line));
                None
            }
            _ => vertex_name(line).filter(|name| name == line),
        };
        plan.vertices.extend(name.map(|name| Vertex { name, ..Vertex::default() }));
        if let Some(vertex) = plan.vertices.last_mut().filter(|_| is_in_job) {
            describe(vertex, line, &mut inside);
        }
    }
    plan
}

fn describe(vertex: &mut Vertex, line: &str, inside: &mut Inside) {
    let (label, value) = line.split_once(": ").unwrap_or((line, ""));
    let size = figure(line, "Num rows: ").zip(figure(line, "Data size: "));
    match (
        label,
        vertex.sinks.last_mut().filter(|_| *inside == Inside::Sink),
        vertex.scans.last_mut().filter(|_| *inside == Inside::Scan),
    ) {
        ("TableScan", ..) => {
            *inside = Inside::Scan;
            vertex.scans.push(("an earlier job's output".to_owned(), None));
        }
        ("Reduce Output Operator", ..) => {
            *inside = Inside::Sink;
            vertex.sinks.push(Sink { types: Some(Default::default()), ..Sink::default() });
        }
        _ if label.ends_with(" Operator") || label == "Limit" => {
            *inside = Inside::Other;
            vertex.purpose = vertex.purpose.or(purpose(label));
            vertex.has_limit |= label == "Limit";
        }
        ("alias", _, Some(scan)) => scan.0 = value.to_owned(),
        ("Statistics", _, Some(scan)) => scan.1 = size.map(|(_, bytes)| bytes),
        ("Statistics", Some(sink), _) => {
            (sink.size, sink.has_column_stats) = (size, line.ends_with("Column stats: COMPLETE"))
        }
        ("key expressions", Some(Sink { types: Some((keys, _)), .. }), _) => *keys = types(value),
        ("value expressions", Some(Sink { types: Some((_, values)), .. }), _) => *values = types(value),
        ("Map-reduce partition columns", Some(sink), _) => sink.is_partitioned = true,
        _ => {}
    }
}

/// `_col0 (type: bigint), _col1 (type: decimal(20,2))`
fn types(list: &str) -> Vec<DataType> {
    let parse = |rest: &str| {
        DataType::parse(rest.split_once("), ").map_or(rest.strip_suffix(')').unwrap_or(rest), |(ty, _)| ty))
    };
    list.split("(type: ").skip(1).map(parse).collect()
}
