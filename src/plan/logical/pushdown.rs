//! Moves each term of a filter as near to its table as it can go (`HiveFilterJoinRule`, and the rules that exchange a
//! filter with a projection, a grouping, a sort or a union).

use super::inference::{Added, infer};
use super::sides::push_from_condition;
use super::{Join, Node, Op, Side, Tree, keys, keys_of};
use crate::base::Release;
use crate::hql::ast::JoinKind;
use crate::plan::conditions::inlining::through;
use crate::plan::conditions::simplify::simplify;
use crate::plan::descriptors::unchanged;
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::optimizer::Optimizer;
use crate::plan::pass::Given;

const MOST_ROUNDS_OF_FILTERS: usize = 12;
const MOST_ROUNDS_OF_EQUALITIES: usize = 30;

/// What is inferred across one join may be inferred again across the next.
pub fn move_filters(tree: &mut Tree, Given { optimizer, .. }: Given) {
    let (mut filters, mut equalities) = (0, 0);
    loop {
        tree.root.update(|root| push(root, Vec::new(), optimizer));
        keys::nulls::drop_tests(&mut tree.root, optimizer);
        if filters == MOST_ROUNDS_OF_FILTERS || equalities == MOST_ROUNDS_OF_EQUALITIES || !optimizer.has_joins {
            return;
        }
        match infer(&mut tree.root, optimizer) {
            Added::Nothing => return,
            Added::Filters => filters += 1,
            Added::Equality => equalities += 1,
        }
    }
}

/// `terms` are those that have come down to this node's output.
fn push(mut node: Node, mut terms: Vec<Expr>, optimizer: Optimizer) -> Node {
    if let Op::Filter(condition) = &node.op
        && condition.is_deterministic()
    {
        terms.splice(0..0, condition.clone().terms(Function::And));
        return push(node.inputs.remove(0), terms, optimizer);
    }
    let mut below = vec![Vec::new(); node.inputs.len()];
    let padded = padded_not_null(&node);
    match &mut node.op {
        Op::Join(join) => {
            let sides = Side::both(&node.inputs[1]);
            through_join(join, &sides, &mut terms, &mut below, optimizer);
        }
        Op::Union(union) => {
            for term in terms.drain(..) {
                below.iter_mut().zip(union.for_each_side(&term)).for_each(|(terms, term)| terms.push(term));
            }
        }
        op => terms.retain(|term| passed(term, op, optimizer).map(|term| below[0].push(term)).is_none()),
    }
    node.inputs = node.inputs.into_iter().zip(below).map(|(input, terms)| push(input, terms, optimizer)).collect();
    // Calcite casts the columns that can no longer be NULL back to their types, in a projection of every column.
    let still_padded = padded_not_null(&node);
    if still_padded.len() < padded.len() {
        let mut items = unchanged(&node.outputs());
        let is_cast = |it: &Column| padded.contains(it) && !still_padded.contains(it);
        for (column, expr) in items.iter_mut().filter(|it| is_cast(&it.0)) {
            *expr = Expr::from(&*column).with_other_nullability();
        }
        node = node.select(items);
    }
    match simplify(Expr::joined(Function::And, terms), optimizer) {
        condition if condition.constant() == Expr::TRUE.constant() => node,
        condition => node.then(Op::Filter(condition)),
    }
}

/// The NOT NULL columns that an outer join pads with NULL.
fn padded_not_null(node: &Node) -> Vec<Column> {
    let Op::Join(join) = &node.op else { return Vec::new() };
    (0..2).filter(|&side| join.kind.pads(side)).flat_map(|side| keys::nulls::never_null(&node.inputs[side])).collect()
}

/// The term over the one input of `op`. None if it must stay above.
fn passed(term: &Expr, op: &Op, optimizer: Optimizer) -> Option<Expr> {
    match op {
        Op::Sort(_) => Some(term.clone()),
        Op::Select(select) => through(term, &select.items, optimizer),
        Op::Aggregate(aggregate) if !aggregate.keys.is_empty() && aggregate.has_in_every_set(term) => {
            let is_key = |column: &Column| aggregate.keys.iter().any(|(key, _)| key == column);
            term.columns().all(is_key).then(|| through(term, &aggregate.keys, optimizer))?
        }
        Op::Window(window) => {
            term.columns().all(|column| window.partition_by.contains(&column.into())).then(|| term.clone())
        }
        Op::Explode(explode) => explode.kept.as_ref().filter(|kept| term.uses_only(kept)).map(|_| term.clone()),
        _ => None,
    }
}

/// Leaves in `terms` those that stay above the join.
fn through_join(
    join: &mut Join,
    sides: &[Side; 2],
    terms: &mut Vec<Expr>,
    below: &mut [Vec<Expr>],
    optimizer: Optimizer,
) {
    // Calcite comes to the join before the filter above it.
    push_from_condition(join, sides, below);
    join.kind = narrowed(join.kind, terms, sides, optimizer.tuning.release);
    let mut own = join.terms();
    for term in std::mem::take(terms) {
        match (0..2).find(|&side| term.uses_only(&sides[side]) && !join.kind.pads(side)) {
            Some(side) => below[side].push(term),
            None if join.kind == JoinKind::Inner => own.push(term),
            None => terms.push(term),
        }
    }
    join.condition = Expr::joined(Function::And, own);
    push_from_condition(join, sides, below);
    if join.kind == JoinKind::Inner && !optimizer.tuning.release.keeps_residual_terms() {
        let (keys, others) = join.terms().into_iter().partition(|term| keys_of(term, &sides[0]).is_some());
        join.condition = Expr::joined(Function::And, keys);
        terms.splice(0..0, others);
    }
}

/// An outer join need not keep the rows that it pads, if a term above it drops them.
fn narrowed(kind: JoinKind, terms: &[Expr], sides: &[Side; 2], release: Release) -> JoinKind {
    let is_understood = |part: &Expr| match part.call().0 {
        Function::In => release.narrows_joins_by_lists(),
        Function::Between => release.narrows_joins_by_ranges(),
        Function::Like => release.narrows_joins_by_patterns(),
        _ => true,
    };
    let terms: Vec<&Expr> = terms.iter().filter(|it| it.walk().all(is_understood)).collect();
    let pads = |side: usize| kind.pads(side) && !terms.iter().any(|term| term.rejects_null(&sides[side]));
    match (pads(0), pads(1)) {
        _ if kind.is_test() => kind,
        (true, true) => JoinKind::Full,
        (true, false) => JoinKind::Right,
        (false, true) => JoinKind::Left,
        (false, false) => JoinKind::Inner,
    }
}
