//! Calcite moves a test of a CASE into its branches (`ReduceExpressionsRule.pushPredicateIntoCase`).
//!
//! What is left is no comparison any more, so Hive expects it to keep half of the rows.

use crate::base::Release;
use crate::catalog::DataType;
use crate::plan::expr::Function::{And, AtLeast, AtMost, Between, Case, Coalesce, Equal, If, When};
use crate::plan::expr::eval::fold;
use crate::plan::expr::{Expr, Value};

/// The other side is copied into each branch, so two long CASEs would fill the memory.
const LARGEST_COPIED: usize = 100;

/// None unless the term compares a CASE with something, or is a CASE that only its first branch makes true. An equality
/// that may be a join key stays as it is.
pub fn push_test(term: &Expr, release: Release) -> Option<Expr> {
    let (operator, args) = term.call();
    if let When | Case = operator {
        return only_true_branch(&with_conditions(term)).cloned();
    }
    let is_case = |arg: &Expr| match arg.call() {
        (When | Case, _) => true,
        (If, _) | (Coalesce, [_, Expr::Constant(..)]) => release.takes_if_as_case(),
        _ => false,
    };
    let at = args.iter().rposition(is_case).filter(|_| operator.is_comparison() || operator == Between)?;
    let varies = args.iter().filter(|arg| arg.constant().is_none()).count() > 1;
    let may_be_copied = || operator != Equal && args[at].call().0 != Coalesce && term.walk().count() <= LARGEST_COPIED;
    if varies && !(release.pushes_any_test_into_cases() && may_be_copied()) {
        return None;
    }
    if let (Between, [subject, low, high]) = (operator, args)
        && release.pairs_bounds()
    {
        let half =
            |operator, bound: &Expr| push_test(&Expr::test(operator, vec![subject.clone(), bound.clone()]), release);
        return Some(Expr::joined(And, vec![half(AtLeast, low)?, half(AtMost, high)?]));
    }
    let tested = |result: &Expr| {
        let mut args = args.to_vec();
        args[at] = result.clone();
        let is_null = args.iter().any(|arg| arg.constant() == Some(&Value::Null)) && operator != Between;
        let test =
            if is_null { Expr::Constant(Value::Null, DataType::Boolean) } else { fold(Expr::test(operator, args)) };
        push_test(&test, release).unwrap_or(test)
    };
    let mut branches = with_conditions(&args[at]);
    branches.chunks_mut(2).filter_map(<[Expr]>::last_mut).for_each(|result| *result = tested(result));
    Some(match &branches[..] {
        _ if let Some(condition) = only_true_branch(&branches) => condition.clone(),
        [condition, result, rest] if args[at].call().0 == Coalesce => {
            is_never(rest).then(|| Expr::joined(And, vec![condition.clone(), result.clone()]))?
        }
        _ => Expr::Call(When, branches, DataType::Boolean),
    })
}

/// The first condition, if no other branch passes a filter (`RexSimplify.simplifyCase`).
fn only_true_branch(branches: &[Expr]) -> Option<&Expr> {
    let [condition, result, rest @ ..] = branches else { return None };
    (*result == Expr::TRUE && rest.chunks(2).filter_map(<[Expr]>::last).all(is_never)).then_some(condition)
}

fn is_never(result: &Expr) -> bool {
    matches!(result.constant(), Some(Value::Null | Value::Boolean(false)))
}

/// Pairs of a condition and a result, and then perhaps a default.
fn with_conditions(case: &Expr) -> Vec<Expr> {
    if let (Coalesce, [value, default]) = case.call() {
        return vec![value.clone().not_null(), value.clone(), default.clone()];
    }
    let (Case, [subject, rest @ ..]) = case.call() else { return case.call().1.to_vec() };
    let mut branches = rest.to_vec();
    for pair in branches.chunks_exact_mut(2) {
        pair[0] = Expr::test(Equal, vec![subject.clone(), pair[0].clone()]);
    }
    branches
}
