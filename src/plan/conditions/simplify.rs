//! Simplifies a filter's condition. Its shape matters, since Hive guesses a share of the rows for each term.

use std::cmp::Ordering;

use super::{MOST_TERMS_COMPARED, cases, comparisons};
use crate::base::Release;
use crate::plan::expr::Function::{self, *};
use crate::plan::expr::eval::fold;
use crate::plan::expr::{Expr, Value};
use crate::plan::optimizer::Optimizer;

pub fn simplify(condition: Expr, optimizer: Optimizer) -> Expr {
    let Optimizer { tuning, is_cost_based, .. } = optimizer;
    if is_cost_based && let Some(pushed) = cases::push_test(&condition, tuning.release) {
        return simplify(pushed, optimizer);
    }
    let Expr::Call(name, mut args, ty) = condition else { return condition };
    let is_modern = is_cost_based && tuning.release.normalizes_predicates();
    match (name, args.as_slice()) {
        (And | Or, _) => connect(name, args, optimizer),
        (Between, [_, Expr::Constant(low, _), Expr::Constant(high, _)])
            if is_modern && low.compare(high).is_some_and(Ordering::is_gt) =>
        {
            Expr::FALSE
        }
        (IsNotNull, [Expr::Call(Plus | Minus | Times | Divide, operands, _)]) if is_modern => {
            connect(And, operands.iter().map(|it| fold(it.clone().not_null())).collect(), optimizer)
        }
        (IsNull, [Expr::Call(Plus | Minus | Times | Divide, operands, _)]) if is_modern => {
            connect(Or, operands.iter().map(|it| fold(Expr::test(IsNull, vec![it.clone()]))).collect(), optimizer)
        }
        (Not, [_]) => negate(args.remove(0), optimizer),
        (In, [_, _]) if is_cost_based && tuning.release.unwraps_single_values() => Expr::test(Equal, args),
        (Equal, [_, other]) if is_cost_based && *other == Expr::TRUE => simplify(args.remove(0), optimizer),
        (Equal, [_, other]) if is_modern && *other == Expr::FALSE => negate(args.remove(0), optimizer),
        _ => Expr::Call(name, args, ty),
    }
}

fn negate(condition: Expr, optimizer: Optimizer) -> Expr {
    let Optimizer { tuning, is_cost_based, .. } = optimizer;
    let not = |inner: Expr| fold(Expr::test(Not, vec![inner]));
    let Expr::Call(name, mut args, ty) = condition else { return not(condition) };
    match (name, name.opposite()) {
        (Equal, _) if is_cost_based && tuning.release.normalizes_predicates() && args[1] == Expr::TRUE => {
            negate(args.remove(0), optimizer)
        }
        (_, Some(opposite)) => Expr::test(opposite, args),
        (Not, _) => simplify(args.remove(0), optimizer),
        (And | Or, _) => connect(if name == And { Or } else { And }, args.into_iter().map(not).collect(), optimizer),
        (In, _)
            if is_cost_based
                && args.len() as i32 <= tuning.most_in_values_expanded + 1
                && args[0].call().0 != Struct =>
        {
            let subject = args.remove(0);
            Expr::joined(
                And,
                args.into_iter().map(|value| Expr::test(NotEqual, vec![subject.clone(), value])).collect(),
            )
        }
        _ => match simplify(Expr::Call(name, args, ty), optimizer) {
            equal @ Expr::Call(Equal, ..) => negate(equal, optimizer),
            other => not(other),
        },
    }
}

fn connect(operator: Function, mut terms: Vec<Expr>, optimizer: Optimizer) -> Expr {
    if operator == And && optimizer.is_cost_based {
        // Calcite moves negations to the end before it resolves them.
        terms.sort_by_key(|term| matches!(term.call(), (Not, [inner]) if inner.call().0.is_comparison()));
    }
    let deciding = Value::Boolean(operator == Or);
    let mut terms: Vec<Expr> = terms.into_iter().flat_map(|term| simplify(term, optimizer).terms(operator)).collect();
    if let Some(at) = terms.iter().position(|term| term.constant() == Some(&deciding)) {
        return terms.swap_remove(at);
    }
    terms.retain(|term| !matches!(term.constant(), Some(Value::Boolean(_))));
    if optimizer.is_cost_based && terms.len() <= MOST_TERMS_COMPARED {
        terms = without_repeats(terms);
        if operator == And {
            return Expr::joined(And, comparisons::merge_conjuncts(terms, optimizer.tuning.release));
        } else if let Some(factored) = factor(&terms) {
            return simplify(factored, optimizer);
        }
    }
    Expr::joined(operator, if operator == Or { comparisons::merge_disjuncts(terms, optimizer) } else { terms })
}

/// Works out the parts of each OR in an AND that the other terms decide (Calcite's `RexSimplify.simplifyAndTerms`).
pub fn with_alternatives_decided(condition: &Expr, release: Release) -> Expr {
    let facts = condition.clone().terms(And);
    let mut terms = facts.clone();
    if release.normalizes_predicates() && facts.len() <= MOST_TERMS_COMPARED {
        for term in terms.iter_mut().filter(|term| term.call().0 == Or) {
            term.replace(&|part| comparisons::decided(part, &facts, release));
        }
    }
    Expr::joined(And, terms)
}

pub fn without_repeats(terms: Vec<Expr>) -> Vec<Expr> {
    let mut unique = Vec::new();
    for term in terms {
        if !unique.contains(&term) || !term.is_deterministic() {
            unique.push(term);
        }
    }
    unique
}

/// `(a AND b) OR (a AND c)` as `a AND (b OR c)`.
pub fn factor(alternatives: &[Expr]) -> Option<Expr> {
    let each: Vec<Vec<Expr>> = alternatives.iter().map(|it| it.clone().terms(And)).collect();
    let (first, others) = each.split_first().filter(|(_, others)| !others.is_empty())?;
    let mut common: Vec<Expr> =
        first.iter().filter(|term| others.iter().all(|it| it.contains(term))).cloned().collect();
    if common.is_empty() {
        return None;
    }
    let rest = |terms: Vec<Expr>| Expr::joined(And, terms.into_iter().filter(|term| !common.contains(term)).collect());
    common.push(Expr::joined(Or, each.into_iter().map(rest).collect()));
    Some(Expr::joined(And, common))
}
