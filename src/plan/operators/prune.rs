//! Drops the columns that no later operator uses (`ColumnPruner`).

use super::{Graph, Id, Kind, Op};
use crate::base::Purpose;
use crate::base::hashed::Set;
use crate::estimate::ColumnKey;
use crate::plan::descriptors::{Select, unchanged};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::pass::Given;

type Needed = Set<ColumnKey>;

pub fn columns(graph: &mut Graph, given: Given) {
    let is_counted = given.tuning.release.counts_pruned_columns();
    let mut needed_of: Vec<Needed> = vec![Needed::default(); graph.size()];
    for id in graph.order().into_iter().rev() {
        let mut needed = std::mem::take(&mut needed_of[id]);
        // In the place of a SELECT that changed nothing, the pruner puts its own, which is not sized afresh.
        let is_replaced = given.optimizer.is_cost_based && is_trimmed_grouping(graph.get(id), &needed);
        narrow(graph, id, &needed, is_counted);
        if is_replaced && let Kind::Select(select) = graph.kind_mut(id) {
            select.is_star = true;
        }
        let op = graph.get(id);
        match op.kind() {
            Kind::Join(join) => needed = join.columns.iter().map(|column| column.key).collect(),
            kind if !kind.passes_columns() => needed.clear(),
            _ => {}
        }
        needed.extend(op.kind().used());
        let parents = op.parents().len();
        match parents {
            0 => {}
            1 => {
                let (parent, others) = (op.parent().id, std::mem::take(&mut needed_of[op.parent().id]));
                select_after_grouping(graph, id, &needed);
                let (mut more, fewer) = if needed.len() < others.len() { (others, needed) } else { (needed, others) };
                more.extend(fewer);
                needed_of[parent] = more;
            }
            _ => {
                for parent in op.parents() {
                    needed_of[parent.id]
                        .extend(parent.outputs().iter().map(|it| it.key).filter(|key| needed.contains(key)));
                }
            }
        }
    }
}

fn is_trimmed_grouping(op: Op, needed: &Needed) -> bool {
    let Kind::Select(select) = op.kind() else { return false };
    matches!(op.parent().kind(), Kind::GroupBy(_))
        && op.only_child().is_some_and(|it| it.sink().is_some_and(|it| it.purpose == Purpose::Join))
        && select.items.iter().any(|(column, _)| !needed.contains(&column.key))
        && select.is_identity(&op.parent().outputs())
}

/// With `is_counted`, what is dropped still counts towards the size.
fn narrow(graph: &mut Graph, id: Id, needed: &Needed, is_counted: bool) {
    let is_needed = |column: &Column| needed.contains(&column.key);
    let residual = tested_on_joined_rows(graph, id);
    match graph.kind_mut(id) {
        Kind::TableScan(scan) => scan.columns.retain(is_needed),
        Kind::Select(select) => {
            let mut after = select.items.iter().skip_while(|(column, it)| is_needed(column) || it.constant().is_none());
            select.has_gap |= after.any(|(column, _)| is_needed(column));
            let unused = select.items.extract_if(.., |(column, _)| !is_needed(column));
            select.pruned.extend(unused.filter(|_| is_counted));
        }
        Kind::ReduceSink(sink) => {
            let keys: Needed = sink.keys.iter().filter_map(Expr::column).map(|column| column.key).collect();
            sink.columns.retain(|column| is_needed(column) || keys.contains(&column.key));
        }
        Kind::Explode(explode) => {
            let unused = explode.kept.iter_mut().flat_map(|kept| kept.extract_if(.., |column| !is_needed(column)));
            explode.pruned.extend(unused.filter(|_| is_counted));
        }
        Kind::Union(union) => union.retain(is_needed),
        Kind::Join(join) => join.columns.retain(|column| is_needed(column) || residual.contains(&column.key)),
        _ => {}
    }
}

/// An OR, or a term on both sides, is tested on the joined row. Any other on a single side of an outer join is not.
fn tested_on_joined_rows(graph: &Graph, id: Id) -> Needed {
    let op = graph.get(id);
    let Kind::Join(join) = op.kind() else { return Needed::default() };
    let is_residual = |term: &&Expr| {
        !join.is_outer()
            || term.call().0 == Function::Or
            || op.parents().all(|parent| !term.uses_only(&parent.outputs()))
    };
    join.terms.iter().filter(is_residual).flat_map(Expr::columns).map(|column| column.key).collect()
}

/// A grouping cannot drop a column, so a SELECT after it does.
fn select_after_grouping(graph: &mut Graph, id: Id, needed: &Needed) {
    let (op, parent) = (graph.get(id), graph.get(id).parent());
    let (Kind::Filter(_) | Kind::Limit(_), Some((aggregate, _))) = (op.kind(), parent.kind().aggregate()) else {
        return;
    };
    let is_id = |column: &Column| aggregate.sets.as_ref().is_some_and(|(id, _)| id == column);
    let (used, unused): (Vec<_>, Vec<_>) =
        parent.outputs().into_iter().partition(|column| needed.contains(&column.key));
    if !unused.iter().all(is_id) {
        graph.insert_between(parent.id, id, Kind::Select(Select::of(unchanged(&used))));
    }
}
