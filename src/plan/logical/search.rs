//! Calcite gathers the tests of one column into a set of ranges, and Hive writes that set out as an OR of them.
//!
//! `x <> 1 AND x <> 5` thus becomes `x < 1 OR x > 1 AND x < 5 OR x > 5`, and is estimated term by term.

use std::cmp::Ordering;

use super::{Op, Tree};
use crate::plan::conditions::comparisons::Comparison;
use crate::plan::conditions::simplify::MOST_TERMS_COMPARED;
use crate::plan::expr::{Expr, Function};
use crate::plan::pass::Given;

pub fn spell_out_gaps(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) = &mut node.op {
            *condition = spelled_out(condition.clone());
        }
    });
}

fn spelled_out(condition: Expr) -> Expr {
    match condition {
        Expr::Call(Function::Or, terms, _) => Expr::joined(
            Function::Or,
            terms.into_iter().flat_map(|term| spelled_out(term).terms(Function::Or)).collect(),
        ),
        Expr::Call(Function::And, terms, _) if terms.len() <= MOST_TERMS_COMPARED => {
            Expr::joined(Function::And, with_gaps(terms.into_iter().map(spelled_out).collect()))
        }
        other => outside(&other).unwrap_or(other),
    }
}

/// NOT BETWEEN, as the ranges on either side.
fn outside(term: &Expr) -> Option<Expr> {
    let (Function::Not, [inner]) = term.call() else { return None };
    let (Function::Between, [subject, low @ Expr::Constant(..), high @ Expr::Constant(..)]) = inner.call() else {
        return None;
    };
    subject.column()?;
    Some(Expr::joined(
        Function::Or,
        vec![compared(subject, Function::Less, low), compared(subject, Function::Greater, high)],
    ))
}

/// The ranges of a column take the place of the first of its terms.
fn with_gaps(terms: Vec<Expr>) -> Vec<Expr> {
    let each: Vec<Vec<Comparison>> = terms.iter().map(comparisons_in).collect();
    let mut merged: Vec<&Expr> = Vec::new();
    let mut kept = Vec::new();
    for (term, own) in terms.iter().zip(&each) {
        let Some(subject) = own.first().map(|it| it.subject) else {
            kept.push(term.clone());
            continue;
        };
        if !merged.contains(&subject) {
            let tests: Vec<&Comparison> = each.iter().flatten().filter(|it| it.subject == subject).collect();
            let ranges = ranges(subject, &tests);
            merged.extend(ranges.is_some().then_some(subject));
            kept.extend(ranges.unwrap_or_else(|| term.clone()).terms(Function::And));
        }
    }
    kept
}

/// The bounds that a term sets for a column, or the value that it leaves out.
fn comparisons_in(term: &Expr) -> Vec<Comparison<'_>> {
    let found = match term.call() {
        (Function::Between, [subject, low, high]) => {
            let bound = |operator, constant| Comparison::new(subject, operator, constant);
            bound(Function::AtLeast, low)
                .zip(bound(Function::AtMost, high))
                .map_or(Vec::new(), |(low, high)| vec![low, high])
        }
        _ => Comparison::of(term).into_iter().filter(|it| it.operator != Function::Equal).collect(),
    };
    found.into_iter().filter(|it| it.subject.column().is_some()).collect()
}

/// None unless a value is left out beside another test. Earlier passes have left one bound at most for each end.
fn ranges(subject: &Expr, tests: &[&Comparison]) -> Option<Expr> {
    let (mut gaps, bounds): (Vec<&Comparison>, Vec<&Comparison>) =
        tests.iter().partition(|it| it.operator == Function::NotEqual);
    if gaps.is_empty() || tests.len() == 1 {
        return None;
    }
    gaps.retain(|gap| bounds.iter().all(|bound| bound.admits(gap.value)));
    gaps.sort_by(|a, b| a.value.compare(b.value).unwrap_or(Ordering::Equal));
    let [lower, upper] = [true, false].map(|is_lower| bounds.iter().find(|it| it.is_lower_bound() == is_lower));
    let written = |bound: &&Comparison| (bound.operator, bound.constant.clone());
    let starts =
        std::iter::once(lower.map(written)).chain(gaps.iter().map(|it| Some((Function::Greater, it.constant.clone()))));
    let ends = gaps.iter().map(|it| Some((Function::Less, it.constant.clone()))).chain([upper.map(written)]);
    let range = |(start, end): (Option<(Function, Expr)>, Option<(Function, Expr)>)| {
        let is_empty = start.as_ref().zip(end.as_ref()).is_some_and(|(start, end)| start.1 == end.1);
        let tests = start.iter().chain(&end).map(|(operator, constant)| compared(subject, *operator, constant));
        (!is_empty).then(|| Expr::joined(Function::And, tests.collect()))
    };
    Some(Expr::joined(Function::Or, starts.zip(ends).filter_map(range).collect()))
}

fn compared(subject: &Expr, operator: Function, constant: &Expr) -> Expr {
    Expr::test(operator, vec![subject.clone(), constant.clone()])
}
