//! Filters that a join implies for its inputs (`HiveJoinAddNotNullRule`, `HiveJoinPushTransitivePredicatesRule`).

use super::equals::{Equals, equated};
use super::keys::nulls::never_null;
use super::sides::push_from_condition;
use super::{Join, Node, Op, Origin, Side, Tree, keys_of, operands};
use crate::base::Release;
use crate::catalog::DataType;
use crate::hql::ast::JoinKind;
use crate::plan::conditions::MOST_TERMS_COMPARED;
use crate::plan::conditions::comparisons::decided;
use crate::plan::conditions::simplify::simplify;
use crate::plan::descriptors::Union;
use crate::plan::expr::Function::{And, Divide, Equal, IsNull, Minus, NotEqual, Or, Plus, Times, When};
use crate::plan::expr::eval::{fold, fold_all};
use crate::plan::expr::types::common;
use crate::plan::expr::{Column, ColumnSet, Expr};
use crate::plan::optimizer::Optimizer;
use crate::plan::pass::Given;

const CYCLE: &str =
    "these joins form a cycle, and the equalities that Hive infers in it depend on the order of its rules";

const NULL_KEY: &str = "a filter wants a key of this join to be NULL, and Hive may put NULL in the place of that key";

/// What one round of inference has put below the joins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Added {
    #[default]
    Nothing,
    Filters,
    /// An equality of two columns changes what the joins below imply, so the round ends with it.
    Equality,
}

/// Calcite tells terms apart by their text, so `b = a` is new beside `a = b`.
pub fn infer(root: &mut Node, optimizer: Optimizer) -> Added {
    let mut added = Added::default();
    let has_cycle = root.walk().any(|node| matches!(&node.op, Op::Join(join) if Equals::of(join).has_three()));
    facts(root, optimizer, has_cycle, &mut added);
    added
}

/// Gives the terms that hold for every row of `node`. Those that span tables matter only `in_cycles`, where one join
/// makes three columns equal.
fn facts(node: &mut Node, optimizer: Optimizer, in_cycles: bool, added: &mut Added) -> Vec<Expr> {
    let release = optimizer.tuning.release;
    let mut each: Vec<Vec<Expr>> =
        node.inputs.iter_mut().map(|input| facts(input, optimizer, in_cycles, added)).collect();
    if *added == Added::Equality {
        return Vec::new();
    }
    match &mut node.op {
        Op::Filter(condition) => {
            each[0].extend(condition.conjuncts().filter(|term| term.is_deterministic()).cloned());
            each.remove(0)
        }
        Op::Select(select) => renamed(each.remove(0), &select.items),
        Op::Aggregate(aggregate) if aggregate.sets.is_none() => renamed(each.remove(0), &aggregate.keys),
        Op::Sort(_) | Op::Limit(_) | Op::Window(_) => each.remove(0),
        Op::Union(union) => of_union(union, each),
        Op::Join(join) => {
            let sides = Side::both(&node.inputs[1]);
            align_types(join, &sides[0]);
            if release.merges_ranges() && reduce_condition(join, &each.concat(), optimizer) {
                *added = Added::Filters;
            }
            let equals = Equals::of(join);
            for side in 0..2 {
                let (mut terms, declared) = (not_null(join, &sides[0], side, release), never_null(&node.inputs[side]));
                terms.retain(|term| !term.call().1[0].column().is_some_and(|it| declared.contains(it)));
                if !join.kind.keeps(side) {
                    let own = each[side].iter().filter(|_| in_cycles && join.kind == JoinKind::Inner);
                    let others = each[1 - side].iter().filter(|it| it.constant().is_none() || !join.kind.pads(side));
                    terms.extend(carried_over(others, &equals, &sides[side], release));
                    terms.extend(carried_over(
                        own.filter(|it| it.constant().is_none()),
                        &equals,
                        &sides[side],
                        release,
                    ));
                }
                for term in std::mem::take(&mut terms) {
                    if [&terms, &each[side], &join.inferred].iter().all(|known| !known.contains(&term)) {
                        terms.push(term);
                    }
                }
                let contradicts =
                    |fact: &Expr| matches!(fact.call(), (IsNull, [key]) if terms.contains(&key.clone().not_null()));
                match each[side].iter().any(contradicts) {
                    true if release.merges_ranges() => terms.push(Expr::FALSE),
                    true => join.doubt = Some(NULL_KEY),
                    false => {}
                }
                if terms.iter().any(|term| equated(term).is_some()) {
                    (join.doubt, *added) = (Some(CYCLE), Added::Equality);
                } else if !terms.is_empty() {
                    *added = Added::Filters.max(*added);
                }
                join.inferred.extend(terms.iter().cloned());
                each[side].extend(terms.iter().cloned());
                node.inputs[side].update(|input| input.filtered(terms));
            }
            (0..2).filter(|&side| !join.kind.preserves(side)).for_each(|side| each[side].clear());
            let mut all = each.remove(0);
            all.append(&mut each[0]);
            if in_cycles && join.kind == JoinKind::Inner && all.len() < MOST_TERMS_COMPARED {
                let pairs = all.iter().filter(|it| equated(it).is_some());
                let spanning: Vec<Expr> =
                    pairs.flat_map(|it| equals.forms(it, &|_| true)).chain(join.terms()).collect();
                for term in spanning {
                    if equated(&term).is_some_and(|[a, b]| a != b) && !all.contains(&term) {
                        all.push(term);
                    }
                }
            }
            all
        }
        _ => Vec::new(),
    }
}

/// Works out the comparisons in a join's condition that the filters below it decide (`HiveReduceExpressionsRule`).
fn reduce_condition(join: &mut Join, facts: &[Expr], optimizer: Optimizer) -> bool {
    fn reduce(expr: &mut Expr, facts: &[Expr], release: Release) {
        expr.replace(&|part| match part.call() {
            // From 4.0 a projection below the join has computed the condition by then.
            (When, [condition, result, ..]) if facts.contains(condition) && !release.moves_join_projections() => {
                let mut result = result.clone();
                reduce(&mut result, facts, release);
                Some(result)
            }
            _ => decided(part, facts, release),
        });
    }
    let mut reduced = join.condition.clone();
    reduce(&mut reduced, facts, optimizer.tuning.release);
    let has_changed = reduced != join.condition;
    if has_changed {
        fold_all(&mut reduced);
        join.condition = simplify(reduced, optimizer);
    }
    has_changed
}

/// What holds for all inputs of a union, and an OR of the rest.
fn of_union(union: &Union, each: Vec<Vec<Expr>>) -> Vec<Expr> {
    let as_outputs = |(side, terms): (&Vec<Column>, _)| {
        let items: Vec<_> = union.outputs.iter().cloned().zip(side.iter().map(Expr::from)).collect();
        renamed(terms, &items)
    };
    let mut each: Vec<Vec<Expr>> = union.sides.iter().zip(each).map(as_outputs).collect();
    let mut common = each[0].clone();
    common.retain(|term| each.iter().all(|terms| terms.contains(term)));
    each.iter_mut().for_each(|terms| terms.retain(|term| !common.contains(term)));
    if each.iter().all(|terms| !terms.is_empty()) {
        common.push(Expr::joined(Or, each.into_iter().map(|terms| Expr::joined(And, terms)).collect()));
    }
    common
}

/// The terms over the columns that `items` pass on, and those that its constants make true.
fn renamed(mut terms: Vec<Expr>, items: &[(Column, Expr)]) -> Vec<Expr> {
    let new_name =
        |column: &Column| items.iter().find(|(_, expr)| expr.column() == Some(column)).map(|(it, _)| Expr::from(it));
    terms.retain(|term| term.columns().all(|column| new_name(column).is_some()));
    terms.iter_mut().for_each(|term| term.replace(&|part| new_name(part.column()?)));
    let constants = items.iter().filter(|(_, expr)| expr.constant().is_some() && *expr.ty() != DataType::Void);
    terms.extend(constants.map(|(column, value)| Expr::test(Equal, vec![column.into(), value.clone()])));
    terms
}

/// Operands of two types, one from each side, are both converted to one. Arithmetic converts text to a double.
fn align_types(join: &mut Join, left: &Side) {
    join.condition.replace(&|part| {
        let Expr::Call(function @ (Plus | Minus | Times | Divide), args, DataType::Double) = part else { return None };
        let number =
            |arg: &Expr| if arg.ty().is_text() { fold(arg.clone().cast(DataType::Double)) } else { arg.clone() };
        Some(Expr::Call(*function, args.iter().map(number).collect(), DataType::Double))
    });
    let differs = |term: &Expr| {
        let compared = operands(term, left).filter(|_| term.call().0.compares_two());
        compared.is_some_and(|[a, b]| std::mem::discriminant(a.ty()) != std::mem::discriminant(b.ty()))
    };
    join.condition.replace(&|term| {
        let (name, [a, b]) = term.call() else { return None };
        let is_mixed = a.ty().is_text() && b.ty().is_numeric() || a.ty().is_numeric() && b.ty().is_text();
        let ty = if is_mixed { DataType::Double } else { common(a.ty(), b.ty()) };
        differs(term).then(|| Expr::test(name, vec![a.clone().cast(ty.clone()), b.clone().cast(ty)]))
    });
}

fn not_null(join: &Join, left: &Side, side: usize, release: Release) -> Vec<Expr> {
    let is_wide = release.filters_all_join_nulls();
    let is_filtered = match join.kind {
        _ if join.origin == Origin::CorrelatedSubquery && !release.filters_correlated_nulls() => false,
        JoinKind::Inner | JoinKind::Semi => true,
        kind => is_wide && !kind.keeps(side),
    };
    let is_strict =
        |term: &&Expr| term.call().0 == Equal || is_wide && term.call().0.is_comparison() && term.call().0 != NotEqual;
    let terms = if is_filtered { join.terms() } else { Vec::new() };
    let keys = terms.iter().filter(is_strict).filter_map(|term| Some(operands(term, left)?[side].clone()));
    let tested =
        |key: Expr| if release.tests_whole_keys() { vec![key] } else { key.columns().map(Expr::from).collect() };
    keys.flat_map(tested).map(Expr::not_null).collect()
}

/// The forms that `facts` take on one side of a join, through its equal keys.
fn carried_over<'a>(
    facts: impl Iterator<Item = &'a Expr>,
    equals: &Equals,
    side: &Side,
    release: Release,
) -> Vec<Expr> {
    let is_idle = |term: &Expr| matches!(term.call(), (Equal, [a, b]) if a == b);
    let is_allowed = |term: &&Expr| match term.columns().next() {
        None => **term == Expr::FALSE && release.carries_false_across_joins(),
        Some(_) => {
            term.columns().any(|it| equals.has(it))
                && (!release.withholds_disjunctions() || term.walk().all(|part| part.call().0 != Or))
        }
    };
    facts.filter(is_allowed).flat_map(|it| equals.forms(it, &|it| side.has(it))).filter(|it| !is_idle(it)).collect()
}

/// Without Calcite, Hive takes keys from the WHERE, and filters the inputs by the ON clause.
pub fn as_written(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut sort_out_terms);
}

fn sort_out_terms(node: &mut Node) {
    if let (Op::Filter(condition), [input @ Node { op: Op::Join(_), .. }]) = (&mut node.op, node.inputs.as_mut_slice())
    {
        for term in condition.clone().terms(And) {
            add_key(input, &term);
        }
    } else if let Op::Join(join) = &mut node.op {
        let (inputs, mut below) = (Side::both(&node.inputs[1]), [Vec::new(), Vec::new()]);
        // An OR is tested on the joined row, whatever it reads (`SemanticAnalyzer.parseJoinCondition`).
        let is_outer = join.kind.pads(0) || join.kind.pads(1);
        let (alternatives, others) = join.terms().into_iter().partition(|it| is_outer && it.call().0 == Or);
        join.condition = Expr::joined(And, others);
        push_from_condition(join, &inputs, &mut below);
        join.condition = Expr::joined(And, [join.terms(), alternatives].concat());
        align_types(join, &inputs[0]);
        // A filter between two joins would keep them from being merged, so lowering places it.
        if matches!(node.inputs[0].op, Op::Join(_)) {
            join.condition = Expr::joined(And, [join.terms(), std::mem::take(&mut below[0])].concat());
        }
        for (input, terms) in node.inputs.iter_mut().zip(below) {
            input.update(|input| terms.into_iter().map(Op::Filter).fold(input, Node::then));
        }
    }
}

/// Gives an equality to the inner join whose sides it spans.
fn add_key(source: &mut Node, term: &Expr) {
    let Op::Join(join @ Join { kind: JoinKind::Inner, .. }) = &mut source.op else { return };
    let left = Side::left(&source.inputs[1]);
    match keys_of(term, &left) {
        Some(_) => join.condition = Expr::joined(And, [join.terms(), vec![term.clone()]].concat()),
        None if term.uses_only(&left) => add_key(&mut source.inputs[0], term),
        None => {}
    }
}
