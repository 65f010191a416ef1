//! What is never NULL need not be tested (Calcite's `RexSimplify`).

use crate::plan::conditions::simplify::simplify;
use crate::plan::descriptors::Select;
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::equals::equated;
use crate::plan::logical::{Node, Op, Tree};
use crate::plan::optimizer::Optimizer;
use crate::plan::pass::Given;

pub fn drop_tests(root: &mut Node, optimizer: Optimizer) {
    if root.scans().any(|scan| !scan.keys.not_null.is_empty()) {
        drop_below(root, optimizer);
    }
}

/// Hive's operators do not know which values can be NULL (`ASTConverter`).
pub fn drop_casts(tree: &mut Tree, _: Given) {
    if tree.root.scans().any(|scan| !scan.keys.not_null.is_empty()) {
        tree.root.each_up(&mut |node| node.op.expressions_mut().into_iter().for_each(Expr::drop_nullability_casts));
        let joins = tree.root.walk().filter(|node| matches!(node.op, Op::Join(_)));
        let terms = joins.flat_map(|node| node.op.expressions()).flat_map(Expr::conjuncts);
        let keys: Vec<Column> = terms.filter_map(equated).flatten().cloned().collect();
        drop_copies(&mut tree.root, &keys, false);
    }
}

/// A cast leaves a copy of a join's key, which Hive reads from the key (`SemanticAnalyzer.genJoinReduceSinkChild`).
/// Gives each copy that has gone, with its original. `may_narrow` says that the operators above can do without them.
fn drop_copies(node: &mut Node, keys: &[Column], may_narrow: bool) -> Vec<(Column, Expr)> {
    let passes = matches!(node.op, Op::Join(_) | Op::Filter(_) | Op::Window(_));
    let names_outputs = matches!(node.op, Op::Select(_) | Op::Aggregate(_));
    let mut copies = Vec::new();
    for input in &mut node.inputs {
        let is_at_a_join = matches!(node.op, Op::Join(_)) || !matches!(input.op, Op::Select(_));
        copies.extend(drop_copies(input, keys, is_at_a_join && (names_outputs || passes && may_narrow)));
    }
    Expr::inline_all(node.op.expressions_mut(), &copies);
    match &mut node.op {
        Op::Select(Select { items, .. }) if may_narrow => {
            let is_original = |(column, expr): &(Column, Expr)| expr.column() == Some(column);
            let kept: Vec<Expr> = items.iter().filter(|it| is_original(it)).map(|(_, expr)| expr.clone()).collect();
            let is_key = |(column, expr): &(Column, Expr)| keys.contains(column) || expr.uses_only(keys);
            items.extract_if(.., |it| !is_original(it) && kept.contains(&it.1) && is_key(it)).collect()
        }
        _ if passes => copies,
        _ => Vec::new(),
    }
}

fn drop_below(node: &mut Node, optimizer: Optimizer) {
    node.inputs.iter_mut().for_each(|input| drop_below(input, optimizer));
    let known: Vec<Column> = node.inputs.iter().flat_map(never_null).collect();
    let is_known = |expr: &Expr| expr.column().is_some_and(|it| known.contains(it));
    let answer = |expr: &Expr| match expr.call() {
        (Function::IsNotNull, [subject]) if is_known(subject) => Some(Expr::TRUE),
        (Function::IsNull, [subject]) if is_known(subject) => Some(Expr::FALSE),
        (Function::Coalesce, [first, ..]) if is_known(first) => Some(first.clone().cast(expr.ty().clone())),
        _ => None,
    };
    let is_changed = node.op.expressions().into_iter().flat_map(Expr::walk).any(|part| answer(part).is_some());
    node.op.expressions_mut().into_iter().for_each(|expr| expr.replace(&answer));
    match &mut node.op {
        Op::Filter(condition) if is_changed => {
            *condition = simplify(condition.clone(), optimizer);
            if *condition == Expr::TRUE {
                node.bypass();
            }
        }
        _ => {}
    }
}

/// The outputs that are declared NOT NULL, and that no outer join or grouping set fills with NULL.
pub fn never_null(node: &Node) -> Vec<Column> {
    let passed = |items: &[(Column, Expr)]| {
        let known = never_null(node.input());
        let is_known = |expr: &Expr| expr.column().is_some_and(|it| known.contains(it));
        items.iter().filter(|(_, expr)| is_known(expr)).map(|(column, _)| column.clone()).collect()
    };
    match &node.op {
        Op::Scan(scan) => scan.keys.not_null.clone(),
        Op::Select(select) => passed(&select.items),
        Op::Aggregate(aggregate) if aggregate.sets.is_none() => passed(&aggregate.keys),
        Op::Join(join) => {
            let sides = (0..node.op.passed_inputs()).filter(|&side| !join.kind.pads(side));
            sides.flat_map(|side| never_null(&node.inputs[side])).collect()
        }
        Op::Union(union) => {
            let each: Vec<Vec<Column>> = node.inputs.iter().map(never_null).collect();
            let is_known = |at: usize| union.sides.iter().zip(&each).all(|(side, known)| known.contains(&side[at]));
            (0..union.outputs.len()).filter(|&at| is_known(at)).map(|at| union.outputs[at].clone()).collect()
        }
        Op::Filter(_) | Op::Sort(_) | Op::Limit(_) | Op::Window(_) => never_null(node.input()),
        _ => Vec::new(),
    }
}
