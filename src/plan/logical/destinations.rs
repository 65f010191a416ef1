//! Which partitions a write fills. The value of a dynamic key is known where it is a constant, or follows from the keys
//! of the partitions that are read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Node, Op};
use crate::catalog::partition_name::{NULL_VALUE, Values};
use crate::catalog::{Selection, Table};
use crate::plan::descriptors::{Union, Write};
use crate::plan::expr::eval::{Patterns, evaluate};
use crate::plan::expr::{Expr, Value};
use crate::plan::reads::value_in_partition;

/// Definitions that use each other several times over would otherwise fill the memory.
const LARGEST_EXPRESSION: usize = 200;

/// For each set of values of the dynamic keys, its share of the rows. A value is None where the rows decide it.
pub type Shares = BTreeMap<Values, f64>;

pub struct Destination {
    /// Its place among the statement's inserts.
    pub position: usize,
    pub table: Arc<Table>,
    pub shares: Shares,
}

/// `selections` answer the statement's reads, one for one.
pub fn destinations(root: &Node, selections: &[Selection]) -> Vec<Destination> {
    let destination = |node: &Node| {
        let Op::Write(Write { table: Some(table), values, dynamic_keys, position, .. }) = &node.op else {
            return None;
        };
        let mut shares = Shares::new();
        trace(values[values.len() - dynamic_keys..].to_vec(), node.input(), root, selections, &mut shares);
        let all: f64 = shares.values().sum();
        shares.values_mut().for_each(|share| *share /= all);
        Some(Destination { position: *position, table: table.clone(), shares })
    };
    root.walk().filter_map(destination).collect()
}

/// Follows the keys down to the scans, whose rows weigh each set of values.
fn trace(mut keys: Vec<Expr>, node: &Node, root: &Node, selections: &[Selection], weights: &mut Shares) {
    let patterns = Patterns::default();
    let text = |value: Option<Value>| {
        value.map(|it| it.as_text().filter(|text| !text.is_empty()).map_or(NULL_VALUE.to_owned(), |it| it.to_string()))
    };
    let mut inline = |definitions| {
        let small = keys.iter_mut().filter(|key| key.walk().count() < LARGEST_EXPRESSION);
        small.for_each(|key| key.inline(definitions));
    };
    match &node.op {
        Op::Select(select) => inline(&select.items),
        Op::Aggregate(aggregate) => inline(&aggregate.keys),
        Op::From(_) => return trace(keys, root.input(), root, selections, weights),
        Op::Union(Union { outputs, sides }) => {
            for (side, input) in sides.iter().zip(&node.inputs) {
                let definitions: Vec<_> = outputs.iter().cloned().zip(side.iter().map(Expr::from)).collect();
                let mut keys = keys.clone();
                keys.iter_mut().for_each(|key| key.inline(&definitions));
                trace(keys, input, root, selections, weights);
            }
            return;
        }
        Op::Scan(scan) if !selections[scan.read].parts.is_empty() => {
            for part in &selections[scan.read].parts {
                let value = |key: &Expr| {
                    let value = value_in_partition(key, &scan.table, &part.name, &patterns);
                    text(value.filter(|_| key.uses_only(&scan.columns)))
                };
                let rows = part.stats.rows.positive().or(part.file_bytes()).unwrap_or(1).max(1);
                *weights.entry(keys.iter().map(value).collect()).or_default() += rows as f64;
            }
            return;
        }
        _ => {}
    }
    let gives_a_key = |input: &&Node| keys.iter().any(|key| key.uses_any(&input.outputs()));
    match node.inputs.iter().filter(|_| node.inputs.len() > 1).find(gives_a_key).or(node.inputs.first()) {
        Some(input) => trace(keys, input, root, selections, weights),
        None => {
            let values = keys.iter().map(|key| text(evaluate(key, &|_| None, &patterns)));
            *weights.entry(values.collect()).or_default() += 1.0;
        }
    }
}
