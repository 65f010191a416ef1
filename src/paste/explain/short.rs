//! The style of `hive.explain.user=true`: one tree from the result down to the tables, with `<-` at each edge.

use std::collections::HashMap;

use super::{Explained, Row, Sink, Vertex, edges, figure, indent, purpose, vertex_name};
use crate::base::Engine;

const SINKS: [&str; 7] = [
    "SHUFFLE [",
    "BROADCAST [",
    "PARTITION_ONLY_SHUFFLE [",
    "MULTICAST [",
    "XPROD_EDGE [",
    "FORWARD [",
    "Reduce Output Operator [",
];

pub fn read(rows: &[Row]) -> Explained {
    let mut plan = Explained {
        line: rows[0].line,
        engine: Engine::Tez,
        vertices: Vec::new(),
        edges: Vec::new(),
        is_rounded: true,
    };
    // The vertices that enclose the line at hand, each with its indent.
    let (mut open, mut positions) = (Vec::<(usize, usize)>::new(), HashMap::new());
    // A sink has no size of its own here, so it takes that of the next operator shown.
    let mut unsized_sink: Option<(usize, usize)> = None;
    let mut sizes: HashMap<&str, (i64, i64)> = HashMap::new();
    let mut repeats: Vec<((usize, usize), &str)> = Vec::new();
    for row in rows {
        let line = row.text.trim();
        if line.contains(" <- ") && vertex_name(line).is_some() {
            plan.edges.extend(edges(line));
            continue;
        }
        if let Some(name) = vertex_name(line.trim_start_matches("<-")) {
            open.truncate(
                open.iter().take_while(|(depth, _)| *depth < indent(row) + usize::from(line.starts_with("<-"))).count(),
            );
            let at = *positions.entry(name.clone()).or_insert(plan.vertices.len());
            if at == plan.vertices.len() {
                plan.vertices.push(Vertex { name, ..Vertex::default() });
            }
            open.push((indent(row) + usize::from(line.starts_with("<-")), at));
            continue;
        }
        let Some(&(_, at)) = open.last() else { continue };
        let id = line.split_once('[').and_then(|(_, rest)| rest.split_once(']')).map(|(id, _)| id);
        // Widths are rounded down, so one of 0 stands for less than a byte.
        let size = figure(line, "rows=")
            .zip(figure(line, "width="))
            .map(|(rows, width)| (rows, rows.saturating_mul(width).max(rows / 2)));
        sizes.extend(id.zip(size));
        if SINKS.iter().any(|sink| line.starts_with(sink)) {
            let mut targets = open.iter().rev().skip(1).map(|&(_, it)| &plan.vertices[it].name);
            let target = targets.find(|name| !name.starts_with("Union")).cloned();
            unsized_sink = Some((at, plan.vertices[at].sinks.len()));
            plan.vertices[at].sinks.push(Sink { target, ..Sink::default() });
        } else if let Some((vertex, sink)) = unsized_sink {
            let sink_at = (vertex, sink);
            let sink = &mut plan.vertices[vertex].sinks[sink];
            (sink.size, sink.is_partitioned) = (size, sink.is_partitioned || line.starts_with("PartitionCols:"));
            repeats.extend(id.filter(|_| line.starts_with("Please refer")).map(|id| (sink_at, id)));
            unsized_sink = unsized_sink.filter(|_| size.is_none() && !line.starts_with("Please refer"));
        }
        describe(&mut plan.vertices[at], line, size);
    }
    repeats
        .into_iter()
        .for_each(|((vertex, sink), id)| plan.vertices[vertex].sinks[sink].size = sizes.get(id).copied());
    let has_column_stats = rows.iter().all(|row| !row.text.contains(",Col:") || row.text.contains(",Col:COMPLETE"));
    plan.vertices.iter_mut().flat_map(|it| &mut it.sinks).for_each(|sink| sink.has_column_stats = has_column_stats);
    plan
}

/// The operators come last first, so the last purpose seen is that of the first.
fn describe(vertex: &mut Vertex, line: &str, size: Option<(i64, i64)>) {
    vertex.purpose = purpose(line).filter(|_| line.contains(" [")).or(vertex.purpose);
    vertex.has_limit |= line.starts_with("Limit [");
    if line.starts_with("TableScan [") {
        vertex.scans.push((String::new(), size.map(|(_, bytes)| bytes)));
    } else if let (Some(scan), true) = (vertex.scans.last_mut(), line.contains(",Tbl:")) {
        scan.0 = line.split(',').next().unwrap_or_default().replace('@', ".");
    }
}
