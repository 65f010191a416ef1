//! Carries only a table's key through the joins, and joins the table again at the end for its other columns, where
//! that costs less (`HiveCardinalityPreservingJoinRule`).
//!
//! The rule looks at the input of Calcite's last operator. A table qualifies if that input has one of its unique keys
//! and something more of it.

use std::cell::Cell;
use std::sync::Arc;

use super::rel::Model;
use super::tez;
use crate::base::hashed::Set;
use crate::estimate::ColumnKey;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Scan, defined, unchanged};
use crate::plan::expr::{Column, Columns, Expr, Function};
use crate::plan::logical::{Node, Op, Tree};
use crate::plan::pass::Given;

const DOUBT: &str = "Hive may carry only a table's key through these joins, and join that table again at the end";

type Items = Vec<(Column, Expr)>;

pub fn fetch_columns_late(Tree { root, columns, .. }: &mut Tree, given: Given) {
    if root.scans().all(|scan| scan.keys.unique(false).next().is_none()) {
        return;
    }
    let mut changed = root.clone();
    let Some((input, is_exact)) = last_input(&mut changed, columns) else { return };
    let Some(rejoined) = rejoined(input, columns) else { return };
    let model = Model { tuning: given.tuning, is_blind: Cell::new(false) };
    let cost = |node: &Node| tez::cost(&model.of_tree(node, given.selections));
    if cost(&rejoined) >= cost(input) {
        return;
    }
    if is_exact && input.walk().all(is_modelled) {
        *input = rejoined;
        *root = changed;
    } else {
        root.each_up(&mut |node| {
            if let Op::Join(join) = &mut node.op {
                join.doubt.get_or_insert(DOUBT);
            }
        });
    }
}

/// The input of what is the last operator to Calcite, and whether Hive's is just that.
fn last_input<'a>(node: &'a mut Node, columns: &mut Columns) -> Option<(&'a mut Node, bool)> {
    let is_window = |node: &Node| matches!(node.op, Op::Window(_));
    match node.op {
        Op::Write(_) => last_input(&mut node.inputs[0], columns),
        Op::Sort(_) | Op::Limit(_) => {
            let projection = below(node, |it| matches!(it.op, Op::Sort(_) | Op::Limit(_)));
            if !projection.inputs.first().is_some_and(is_window) {
                return Some((projection, true));
            }
            // To Calcite the windows are part of the projection, so those that use a late column move too.
            let read = projection.chain().take_while(|it| is_window(it) || std::ptr::eq(*it, projection));
            let read: Set<ColumnKey> = read.flat_map(Node::used).collect();
            let input = below(&mut projection.inputs[0], is_window);
            let items = unchanged(&input.outputs()).into_iter().filter(|(it, _)| read.contains(&it.key)).collect();
            input.update(|input| input.select(items));
            Some((input, false))
        }
        Op::Select(_) if node.is_identity() && matches!(node.input().op, Op::Aggregate(_)) => {
            let Node { op, inputs } = &mut node.inputs[0];
            let mut items = Items::new();
            for expr in op.expressions_mut() {
                if items.iter().all(|(_, it)| it != expr) {
                    items
                        .push(expr.column().map_or_else(|| columns.define(expr.clone()), |it| (it.clone(), it.into())));
                }
                expr.replace(&|part| items.iter().find(|(_, it)| it == part).map(|(column, _)| column.into()));
            }
            inputs[0].update(|input| input.select(items));
            Some((&mut inputs[0], true))
        }
        Op::Select(_) => Some((below(&mut node.inputs[0], is_window), true)),
        _ => None,
    }
}

fn below(node: &mut Node, is_passed: fn(&Node) -> bool) -> &mut Node {
    if is_passed(node) { below(&mut node.inputs[0], is_passed) } else { node }
}

/// Hive leaves a projection between each scan and its filter, and so reads partitions that we have not loaded.
fn is_modelled(node: &Node) -> bool {
    match (&node.op, node.inputs.first().map(|it| &it.op)) {
        (Op::Filter(condition), Some(Op::Scan(scan))) => condition
            .conjuncts()
            .all(|term| term.call().0 == Function::IsNotNull || !term.columns().any(|it| scan.has_key(it))),
        (op, _) => matches!(op, Op::Scan(_) | Op::Filter(_) | Op::Select(_) | Op::Join(_)),
    }
}

/// The same rows by way of further joins. None if no table qualifies.
fn rejoined(node: &Node, columns: &mut Columns) -> Option<Node> {
    let origin = |column: Column| Some((column.clone(), lineage(node, &column)?));
    let origins: Items = node.outputs().into_iter().map(origin).collect::<Option<_>>()?;
    let stored: Vec<&Column> = origins.iter().flat_map(|(_, expr)| expr.columns()).collect();
    let mut scans: Vec<&Scan> = node.scans().collect();
    scans.sort_by_key(|scan| stored.iter().position(|it| scan.columns.contains(it)));

    let (mut shown, mut late, mut joins) = (unchanged(&node.outputs()), Set::default(), Vec::new());
    for scan in scans {
        let read: Vec<Column> = scan.columns.iter().filter(|it| stored.contains(it)).cloned().collect();
        let key = scan.keys.unique(false).find(|key| key.iter().all(|it| read.contains(it)));
        let Some(key) = key.filter(|key| key.len() < read.len()) else { continue };
        let copy = |it: &Column| Column { is_virtual: it.is_virtual, ..columns.add(&it.name, it.ty.clone()) };
        let again: Vec<Column> = read.iter().map(copy).collect();
        let copies: Items = read.iter().cloned().zip(again.iter().map(Expr::from)).collect();
        let from_copy = |mut expr: Expr| {
            expr.inline(&copies);
            expr
        };
        for ((column, expr), (_, origin)) in shown.iter_mut().zip(&origins) {
            if origin.uses_any(&read) && !origin.uses_any(key) {
                // Hive fails on an expression that needs a second table too.
                *expr = origin.uses_only(&read).then(|| from_copy(origin.clone()))?;
                late.insert(column.key);
            }
        }
        let term = |part: &Column| {
            let (carrier, _) = origins.iter().find(|(_, it)| it.columns().any(|it| it == part))?;
            Some(Expr::test(Function::Equal, vec![carrier.into(), from_copy(part.into())]))
        };
        let table = Node::new(Op::Scan(Scan { columns: again, keys: Arc::default(), ..scan.clone() }), Vec::new());
        joins.push((table.select_all(), key.iter().map(term).collect::<Option<_>>()?));
    }
    if late.is_empty() {
        return None;
    }
    let mut early = node.clone();
    trim(&mut early, &mut defined(&origins).map(|it| it.key).filter(|key| !late.contains(key)).collect());
    Some(joins.into_iter().fold(early, |left, (table, terms)| left.join(JoinKind::Inner, table, terms)).select(shown))
}

/// An output in terms of stored columns. None for one that is padded or aggregated (`RelMdExpressionLineage`).
fn lineage(node: &Node, column: &Column) -> Option<Expr> {
    match &node.op {
        Op::Scan(scan) => scan.columns.contains(column).then(|| column.into()),
        Op::Select(_) | Op::Aggregate(_) => {
            let mut expr = node.op.definition_of(column)?.clone();
            let origins = expr.columns().map(|it| Some((it.clone(), lineage(node.input(), it)?)));
            expr.inline(&origins.collect::<Option<Items>>()?);
            Some(expr)
        }
        Op::Filter(_) | Op::Sort(_) | Op::Limit(_) => lineage(node.input(), column),
        Op::Join(join) => (0..2).filter(|&side| !join.kind.pads(side)).find_map(|it| lineage(&node.inputs[it], column)),
        _ => None,
    }
}

/// Narrows each projection to what is used, and puts one between each scan and its filter (`HiveRelFieldTrimmer`).
fn trim(node: &mut Node, used: &mut Set<ColumnKey>) {
    if let Op::Select(select) = &mut node.op
        && select.items.iter().any(|(column, _)| used.contains(&column.key))
    {
        select.items.retain(|(column, _)| used.contains(&column.key));
    }
    used.extend(node.used());
    node.inputs.iter_mut().for_each(|input| trim(input, used));
    if let (Op::Filter(_), [scan @ Node { op: Op::Scan(_), .. }]) = (&node.op, node.inputs.as_mut_slice()) {
        let items = unchanged(&scan.outputs()).into_iter().filter(|(it, _)| used.contains(&it.key)).collect();
        scan.update(|scan| scan.select(items));
    }
}
