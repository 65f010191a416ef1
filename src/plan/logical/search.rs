//! Calcite gathers the tests of one column into a set of ranges, and Hive writes that set out again
//! (`SearchTransformer`).
//!
//! `x <> 1 AND x <> 5` thus becomes `x < 1 OR x > 1 AND x < 5 OR x > 5`, and is estimated term by term.

use super::ranges::Ranges;
use super::{Op, Tree};
use crate::plan::conditions::MOST_TERMS_COMPARED;
use crate::plan::conditions::comparisons::Comparison;
use crate::plan::expr::Expr;
use crate::plan::expr::Function::{And, AtLeast, AtMost, Between, Cast, Equal, In, Not, Or};
use crate::plan::pass::Given;

pub fn merge_ranges(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) = &mut node.op {
            *condition = merged(condition);
        }
    });
}

/// A filter is FALSE if no value is in the ranges of one of its columns.
pub fn refute(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) = &mut node.op
            && merged(condition).conjuncts().any(|term| *term == Expr::FALSE)
        {
            *condition = Expr::FALSE;
        }
    });
}

/// The ranges of a column take the place of the first of its terms.
fn merged(condition: &Expr) -> Expr {
    let (operator, terms) = match condition.call() {
        (operator @ (And | Or), terms) if terms.len() <= MOST_TERMS_COMPARED => (operator, terms),
        (Not | In, _) if let Some((subject, ranges)) = tested(condition) => return ranges.written(subject),
        _ => return condition.clone(),
    };
    let each: Vec<_> = terms.iter().map(tested).collect();
    let mut kept = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        let subject = each[at].as_ref().map(|(subject, _)| *subject);
        let group: Vec<_> = (0..)
            .zip(&each)
            .filter_map(|(at, it)| Some((at, it.as_ref().filter(|it| Some(it.0) == subject)?)))
            .collect();
        match group[..] {
            // The ranges of a column hold no NULL.
            [] if operator == And && each.iter().flatten().any(|(it, _)| *term == (*it).clone().not_null()) => {}
            [] | [_] => kept.extend(merged(term).terms(operator)),
            [(first, (subject, _)), ..] if first == at => {
                let ranges = Ranges::combined(operator, group.iter().map(|(_, (_, ranges))| ranges.clone()));
                kept.extend(ranges.written(subject).terms(operator));
            }
            _ => {}
        }
    }
    Expr::joined(operator, kept)
}

/// The column, or the cast of one, that a term compares with constants, and the values that pass.
fn tested(term: &Expr) -> Option<(&Expr, Ranges<'_>)> {
    let (subject, ranges) = match term.call() {
        (operator @ (And | Or), terms) if terms.len() <= MOST_TERMS_COMPARED => {
            let (subjects, each): (Vec<_>, Vec<_>) = terms.iter().map(tested).collect::<Option<_>>()?;
            let subject = *subjects.first().filter(|first| subjects.iter().all(|it| it == *first))?;
            (subject, Ranges::combined(operator, each))
        }
        (Between, [subject, low, high]) => {
            (subject, Ranges::combined(And, [Ranges::of(AtLeast, low)?, Ranges::of(AtMost, high)?]))
        }
        (In, [subject, values @ ..]) if values.len() <= MOST_TERMS_COMPARED => {
            let points: Option<Vec<_>> = values.iter().map(|value| Ranges::of(Equal, value)).collect();
            (subject, Ranges::combined(Or, points?))
        }
        (Not, [inner]) if inner.call().0 == Between => tested(inner).map(|(it, ranges)| (it, ranges.complement()))?,
        _ => Comparison::of(term).and_then(|it| Some((it.subject, Ranges::of(it.operator, it.constant)?)))?,
    };
    let column = if let (Cast, [inner, ..]) = subject.call() { inner.column() } else { subject.column() };
    column.map(|_| (subject, ranges))
}
