//! Drops the columns, aggregates and windows that nothing uses (`HiveRelFieldTrimmer`).
//!
//! Scans and lateral views keep theirs, for Hive's own pruner.

use super::projections::{has_split_projection, keeps_every_column};
use super::{Node, Op, Tree, keys};
use crate::base::Release;
use crate::base::hashed::Set;
use crate::catalog::DataType;
use crate::estimate::ColumnKey;
use crate::plan::conditions::inlining::fixed_by;
use crate::plan::descriptors::unchanged;
use crate::plan::expr::{Columns, Expr, Udaf, Value};
use crate::plan::pass::Given;
use crate::settings::Tuning;

type Used = Set<ColumnKey>;

pub fn unused_columns(tree: &mut Tree, given: Given) {
    let mut shown: Used = tree.root.outputs().iter().map(|column| column.key).collect();
    if !given.tuning.release.moves_join_projections() {
        let joins = tree.root.walk().filter(|node| matches!(node.op, Op::Join(_)));
        shown.extend(joins.flat_map(|join| &join.inputs).flat_map(bare_keys));
    }
    keep(&mut tree.root, &mut shown, given.tuning.release);
}

/// HiveQL has no grouping without keys and calls, so Hive counts a column (`PlanModifierForASTConv`).
pub fn fill_empty_groupings(Tree { root, columns, .. }: &mut Tree, _: Given) {
    root.each_up(&mut |node| {
        if let Op::Aggregate(aggregate) = &mut node.op
            && aggregate.columns().next().is_none()
        {
            let first = node.inputs[0].outputs().first().map(Expr::from);
            aggregate.calls.push(columns.call(Udaf::Count, first.into_iter().collect()));
        }
    });
}

/// Calcite has dropped a projection that changes nothing, and cannot trim the keys of the grouping below it.
fn bare_keys(input: &Node) -> Vec<ColumnKey> {
    match input.inputs.first().map(|it| &it.op) {
        Some(Op::Aggregate(aggregate)) if input.is_identity() => {
            input.outputs().iter().take(aggregate.keys.len()).map(|it| it.key).collect()
        }
        _ => Vec::new(),
    }
}

/// A key belongs to one branch of the tree, so one set serves them all.
fn keep(node: &mut Node, used: &mut Used, release: Release) {
    match &mut node.op {
        Op::Select(select) => select.items.retain(|(column, _)| used.contains(&column.key)),
        Op::Aggregate(aggregate) => {
            aggregate.calls.retain(|(column, _)| used.contains(&column.key));
            if let ([(column, key @ Expr::Constant(..))], None) = (&mut aggregate.keys[..], &aggregate.sets)
                && release.shortens_constant_keys()
                && !used.contains(&column.key)
                && key.constant() != Some(&Value::Null)
            {
                (column.ty, *key) = (DataType::Boolean, Expr::TRUE);
            }
            keys::groupings::trim(node, used, release);
            if !matches!(node.op, Op::Aggregate(_)) {
                return keep(node, used, release);
            }
        }
        Op::Union(union) => union.retain(|column| used.contains(&column.key)),
        Op::Window(window) => {
            window.calls.retain(|(column, _)| used.contains(&column.key));
            if window.calls.is_empty() {
                node.bypass();
                return keep(node, used, release);
            }
        }
        _ => {}
    }
    used.extend(node.used());
    node.inputs.iter_mut().for_each(|input| keep(input, used, release));
}

/// Gives each table below a join a SELECT of the columns that are read. It has those of the filter too, unless a
/// projection has come down through the join.
pub fn inputs_of_joins(tree: &mut Tree, given: Given) {
    let mut used = tree.root.outputs().iter().map(|column| column.key).collect();
    select_from_tables(&mut tree.root, Above::Nothing, &mut used, &mut tree.columns, given.tuning);
}

/// What stands right above an operator, once `HiveProjectJoinTransposeRule` has done its work.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Nothing,
    Sort,
    /// A projection that had every column at that time.
    EveryColumn,
    Projection,
}

impl Above {
    fn inputs_of(self, node: &Node) -> Self {
        match &node.op {
            _ if keeps_every_column(node, self == Self::Sort) => Self::EveryColumn,
            Op::Select(_) | Op::Aggregate(_) => Self::Projection,
            Op::Join(_) if self == Self::Projection || self == Self::EveryColumn && has_split_projection(node) => self,
            op if op.sorts() => Self::Sort,
            _ => Self::Nothing,
        }
    }
}

fn select_from_tables(node: &mut Node, above: Above, used: &mut Used, columns: &mut Columns, tuning: &Tuning) {
    used.extend(node.used());
    let (is_join, above) = (matches!(node.op, Op::Join(_)), above.inputs_of(node));
    for input in &mut node.inputs {
        let is_table =
            input.chain().find(|it| !matches!(it.op, Op::Filter(_))).is_some_and(|it| matches!(it.op, Op::Scan(_)));
        if !is_join || !is_table {
            select_from_tables(input, above, used, columns, tuning);
            continue;
        }
        if !tuning.release.trims_filtered_columns() || above == Above::Nothing {
            used.extend(input.used());
        }
        let mut items = unchanged(&input.outputs());
        items.retain(|(column, _)| used.contains(&column.key));
        if let Op::Filter(condition) = &input.op {
            let constants = fixed_by(condition, true);
            items.iter_mut().for_each(|(_, expr)| expr.inline(&constants));
        }
        if items.is_empty() {
            items.push(columns.define(Expr::int(0)));
        }
        input.update(|input| input.select(items));
    }
}

/// `HiveProjectJoinTransposeRule` takes a projection down through the joins right below it, as far as a filter.
pub fn above_filtered_joins(tree: &mut Tree, _: Given) {
    let mut used = tree.root.outputs().iter().map(|column| column.key).collect();
    select_from_filters(&mut tree.root, &mut used, false);
}

fn select_from_filters(node: &mut Node, used: &mut Used, is_projected: bool) {
    used.extend(node.used());
    let is_passed = is_projected && matches!(node.op, Op::Join(_));
    let projects = is_passed || matches!(node.op, Op::Select(_) | Op::Aggregate(_));
    for input in &mut node.inputs {
        if is_passed && matches!(input.op, Op::Filter(_)) {
            let mut items = unchanged(&input.outputs());
            items.retain(|(column, _)| used.contains(&column.key));
            if !items.is_empty() {
                input.update(|input| input.select(items));
            }
        }
        select_from_filters(input, used, projects);
    }
}

/// The statistics that the trimmer fetches stay at hand, and are used later whatever the settings say.
pub fn cache_column_stats(tree: &mut Tree, Given { optimizer, tuning, .. }: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Scan(scan) = &mut node.op {
            scan.has_cached_columns = tuning.release.always_caches_column_stats() || optimizer.orders_joins;
        }
    });
}
