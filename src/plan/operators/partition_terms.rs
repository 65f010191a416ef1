//! Removes the terms of a filter that every selected partition answers alike (`PartitionConditionRemover`).

use super::{Graph, Kind, Op, prune};
use crate::catalog::{DataType, Selection};
use crate::plan::conditions::simplify::simplify;
use crate::plan::descriptors::Scan;
use crate::plan::expr::eval::Patterns;
use crate::plan::expr::{Expr, Function, Value};
use crate::plan::pass::Given;
use crate::plan::reads::value_in_partition;

pub fn remove(graph: &mut Graph, given: Given) {
    graph.listed_by_filter = graph.scans().filter(is_listed_by_filter).map(|(_, scan)| scan.read).collect();
    let partitioned = graph.scans().filter(|(_, scan)| scan.table.is_partitioned());
    let changed = partitioned.flat_map(|(op, scan)| {
        op.children().filter_map(move |filter| {
            let Kind::Filter(condition) = filter.kind() else { return None };
            let settled = settled(condition, scan, &given.selections[scan.read]);
            (settled != *condition).then(|| (filter.id, simplify(settled, given.optimizer.without_calcite())))
        })
    });
    let changed: Vec<_> = changed.collect();
    if changed.is_empty() {
        return;
    }
    for (filter, condition) in changed {
        match condition == Expr::TRUE {
            true => graph.bypass(filter),
            false => *graph.kind_mut(filter) = Kind::Filter(condition),
        }
    }
    // Hive prunes the columns after this pass. We have had to do it before, to know which statistics to load.
    prune::columns(graph, given);
}

fn is_listed_by_filter((op, scan): &(Op, &Scan)) -> bool {
    let is_on_keys = |term: &Expr| term.constant().is_none() && term.columns().all(|it| scan.has_key(it));
    op.children().all(|it| matches!(it.kind(), Kind::Filter(condition) if condition.conjuncts().any(is_on_keys)))
}

fn settled(condition: &Expr, scan: &Scan, selection: &Selection) -> Expr {
    let patterns = Patterns::default();
    let agreed = |part: &Expr| {
        let mut answers = selection.parts.iter().map(|it| value_in_partition(part, &scan.table, &it.name, &patterns));
        let first = answers.next()??;
        answers.all(|answer| answer.as_ref() == Some(&first)).then_some(first)
    };
    let uses_keys = |part: &Expr| part.columns().any(|column| scan.has_key(column));
    // Hive gives up on a test of a function whose value differs between the partitions.
    let varies = |part: &Expr| {
        matches!(part, Expr::Call(name, _, ty) if *ty != DataType::Boolean && *name != Function::Struct)
            && uses_keys(part)
            && agreed(part).is_none()
    };
    // It also gives up on an AND or an OR from which it has dropped a term, if several are left.
    let is_thinned = |part: &Expr| {
        let (Function::And | Function::Or, terms) = part.call() else { return false };
        (2..terms.len()).contains(&terms.iter().filter(|it| agreed(it).is_none()).count())
    };
    let mut settled = condition.clone();
    settled.replace(&|part| {
        let is_tried =
            *part.ty() == DataType::Boolean && uses_keys(part) && !part.walk().any(|it| varies(it) || is_thinned(it));
        let answer = is_tried.then(|| agreed(part))??;
        (answer != Value::Null).then_some(Expr::Constant(answer, DataType::Boolean))
    });
    settled
}
