//! Stages from the output of EXPLAIN, which gives Hive's own sizes but, on Tez, no counts.

use super::{Reduce, Stage, TableInput, Work};
use crate::base::Engine;
use crate::catalog::TableName;
use crate::estimate::{Basis, Reason, Reducers, reducers};
use crate::paste::explain::{Explained, Sink, Vertex};
use crate::settings::Tuning;

/// Edges that take rows to a hash table or a filter, not to a reducer's input.
const SIDE_EDGES: [&str; 3] = ["BROADCAST_EDGE", "CUSTOM_EDGE", "CONTAINS"];

/// Each stage with the sinks that feed it, in the order of their numbers.
pub fn stages<'a>(plan: &'a Explained, tuning: &Tuning) -> Vec<(Stage, Vec<&'a Sink>)> {
    let mut vertices: Vec<&Vertex> = plan.vertices.iter().filter(|it| !it.name.starts_with("Union")).collect();
    vertices.sort_by_key(|it| it.name.split(' ').find_map(|word| word.parse::<u32>().ok()));
    let position = |name: &str| vertices.iter().position(|it| it.name == name);
    // A union stands for its members, each of which shows the size of the whole.
    let members = |name: &str| -> Vec<usize> {
        let contained = plan.edges.iter().filter(|(from, _, kind)| from == name && kind == "CONTAINS");
        contained.filter_map(|(_, member, _)| position(member)).chain(position(name)).collect()
    };
    let stage = |(at, vertex): (usize, &&'a Vertex)| {
        let incoming = || plan.edges.iter().filter(|(_, to, kind)| *to == vertex.name && kind != "CONTAINS");
        let shuffled: Vec<_> = incoming().filter(|(.., kind)| !SIDE_EDGES.contains(&kind.as_str())).collect();
        let mut doubts = Vec::new();
        let mut sinks = Vec::new();
        for (from, ..) in &shuffled {
            let Some(&sender) = members(from).first() else { continue };
            sinks.extend(sink_for(plan, vertices[sender], from, &vertex.name, &mut doubts));
        }
        let work = match vertex.name.starts_with("Reducer") || vertex.name.ends_with("reduce") {
            true => {
                let senders = shuffled.iter().flat_map(|(from, ..)| members(from)).collect();
                let is_sorted = shuffled.iter().all(|(.., kind)| kind != "CUSTOM_SIMPLE_EDGE" && kind != "XPROD_EDGE");
                let printed = shuffled.iter().find_map(|(.., kind)| kind.rsplit_once(", ")?.1.parse().ok());
                Work::Reduce(Reduce { senders, is_sorted, ..count(plan, vertex, &sinks, printed, tuning, &mut doubts) })
            }
            false => Work::Map(vertex.scans.first().map(|(name, bytes)| {
                let (database, name) = name.split_once('.').unwrap_or(("", name));
                TableInput {
                    read: at,
                    table: TableName::new(database, name),
                    partitions: None,
                    believed_bytes: *bytes,
                    basis: Basis::Explained,
                }
            })),
        };
        let inputs = incoming().flat_map(|(from, ..)| members(from)).collect();
        (Stage { inputs, doubts, ..Stage::new(vertex.name.clone(), work) }, sinks)
    };
    vertices.iter().enumerate().map(stage).collect()
}

/// The long style does not say which sink of a vertex serves which edge, so they are paired in order.
fn sink_for<'a>(
    plan: &Explained,
    sender: &'a Vertex,
    from: &str,
    to: &str,
    doubts: &mut Vec<String>,
) -> Option<&'a Sink> {
    if let Some(named) = sender.sinks.iter().find(|sink| sink.target.as_deref() == Some(to)) {
        return Some(named);
    }
    if sender.sinks.iter().any(|sink| sink.size != sender.sinks[0].size) {
        doubts.push(format!("{from} has several outputs, and this plan does not say which goes where"));
    }
    let at = plan.edges.iter().filter(|(it, ..)| it == from).position(|(_, it, _)| it == to)?;
    sender.sinks.get(at).or(sender.sinks.first())
}

fn count(
    plan: &Explained,
    vertex: &Vertex,
    sinks: &[&Sink],
    printed: Option<i32>,
    tuning: &Tuning,
    doubts: &mut Vec<String>,
) -> Reduce {
    let believed =
        sinks.iter().map(|sink| Some(sink.size?.1.max(0))).reduce(|a, b| Some(a?.saturating_add(b?))).flatten();
    let is_single = sinks.iter().all(|sink| !sink.is_partitioned) && printed.is_none_or(|count| count == 1);
    if is_single && printed.is_none() && vertex.purpose.is_none() && !vertex.has_limit {
        doubts.push("this is taken for an ORDER BY; a SORT BY looks the same, and gets more reducers".to_owned());
    }
    let believed_bytes = believed.filter(|_| plan.engine != Engine::MapReduce);
    let reducers =
        if is_single { Some(Reducers::exactly(1, Reason::Design)) } else { reducers(believed_bytes, tuning) };
    let least = believed_bytes
        .map(|bytes| bytes - sinks.iter().filter_map(|sink| Some(sink.size?.0 / 2)).fold(0, i64::saturating_add));
    let [fewest, most] = [least, believed_bytes.zip(least).map(|(mid, least)| mid.saturating_add(mid - least))]
        .map(|it| self::reducers(it, tuning));
    if plan.is_rounded && !is_single && fewest != most {
        doubts.push("this style of plan rounds its sizes; set hive.explain.user=false for exact ones".to_owned());
    }
    if plan.engine == Engine::MapReduce && reducers.is_none() {
        doubts.push(
            "MapReduce divides the size of the files, which EXPLAIN does not show; give the query with -e".to_owned(),
        );
    }
    Reduce {
        purpose: vertex.purpose.unwrap_or(if is_single { "ORDER BY" } else { "DISTRIBUTE BY" }),
        believed_bytes,
        reducers,
        ..Reduce::default()
    }
}
