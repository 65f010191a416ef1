//! Rewrites of comparisons with constants: merged ranges, and lists of values.

use super::MOST_TERMS_COMPARED;
use crate::base::Release;
use crate::catalog::DataType;
use crate::plan::expr::Function::{self, *};
use crate::plan::expr::eval::compare;
use crate::plan::expr::{Expr, Value};
use crate::plan::optimizer::Optimizer;

/// `subject operator constant`, whichever way round it was written.
pub struct Comparison<'a> {
    pub subject: &'a Expr,
    pub operator: Function,
    pub constant: &'a Expr,
    value: &'a Value,
}

impl<'a> Comparison<'a> {
    pub fn of(term: &'a Expr) -> Option<Self> {
        let (operator, [left, right]) = term.call() else { return None };
        let mirrored = operator.mirrored()?;
        match (left.constant(), right.constant()) {
            (None, Some(value)) => Some(Self { subject: left, operator, constant: right, value }),
            (Some(value), None) => Some(Self { subject: right, operator: mirrored, constant: left, value }),
            _ => None,
        }
    }

    fn admits(&self, value: &Value) -> bool {
        compare(self.operator, value, self.value) != Value::Boolean(false)
    }

    /// Whether the term lists constants for the same subject, and this admits none of them.
    fn misses(&self, term: &Expr) -> bool {
        let (In, [subject, values @ ..]) = term.call() else { return false };
        subject == self.subject && values.iter().all(|it| it.constant().is_some_and(|it| !self.admits(it)))
    }

    fn is_lower_bound(&self) -> bool {
        matches!(self.operator, Greater | AtLeast)
    }
}

/// Calcite's simplification of an AND, which also moves its NULL tests and then its negations to the end.
pub fn merge_conjuncts(mut terms: Vec<Expr>, release: Release) -> Vec<Expr> {
    if release.pairs_bounds() {
        terms = with_shared_ranges_split(&terms);
    }
    let mut dropped = vec![false; terms.len()];
    let comparisons: Vec<_> =
        terms.iter().enumerate().filter_map(|(at, term)| Some((at, Comparison::of(term)?))).collect();
    for (at, this) in &comparisons {
        for (other_at, other) in
            comparisons.iter().filter(|(other_at, other)| other_at != at && other.subject == this.subject)
        {
            let is_cast = this.subject.call().0 == Cast && this.subject.ty().is_time();
            let has_range = if is_cast { release.merges_ranges_of_casts() } else { release.merges_ranges() };
            let is_comparable = this.operator == Equal && other.operator == Equal || has_range;
            if dropped[*at]
                || !is_comparable
                || this.operator == NotEqual
                || other.operator == NotEqual && this.operator != Equal
            {
                continue;
            }
            let is_same_side = other.operator != Equal && this.is_lower_bound() == other.is_lower_bound();
            match other.admits(this.value) {
                false if this.operator == Equal || other.operator != Equal && !is_same_side => {
                    return vec![Expr::FALSE];
                }
                true if this.operator == Equal || is_same_side => {
                    dropped[*other_at] |= other.operator != NotEqual || release.drops_implied_inequalities()
                }
                _ => {}
            }
        }
    }
    let is_ruled_out = |(_, it): &(usize, Comparison)| it.operator == Equal && terms.iter().any(|list| it.misses(list));
    if release.normalizes_predicates() && comparisons.iter().any(is_ruled_out) {
        return vec![Expr::FALSE];
    }
    for (at, term) in terms.iter().enumerate() {
        if let (test @ (IsNotNull | IsNull), [subject]) = term.call() {
            let is_strict = |other: &Expr| match other.call() {
                (In | Between, args) => args.contains(subject),
                (Not, [Expr::Call(Between, args, _)]) => release.normalizes_predicates() && args[0] == *subject,
                (operator, args) => {
                    let is_cast = |arg: &Expr| matches!(arg.call(), (Cast, [inner]) if inner == subject);
                    operator.is_comparison() && args.iter().any(|arg| arg == subject || is_cast(arg))
                }
            };
            if test == IsNull && release.refutes_opposite_null_tests() && terms.contains(&subject.clone().not_null()) {
                return vec![Expr::FALSE];
            }
            match terms.iter().any(is_strict) {
                true if test == IsNull && release.refutes_null_tests() => return vec![Expr::FALSE],
                is_implied => dropped[at] |= is_implied && test == IsNotNull,
            }
        }
    }
    let mut dropped = dropped.into_iter();
    terms.retain(|_| dropped.next() == Some(false));
    terms.sort_by_key(|term| {
        [IsNotNull, Not].iter().position(|it| *it == term.call().0 && !is_not_between(term, release))
    });
    if release.pairs_bounds() { pair_bounds(terms, (AtLeast, AtMost), |between| between) } else { terms }
}

/// What is left of a test that the first of `facts` on its subject implies, rules out or narrows to one value (Calcite's
/// `RexSimplify.simplifyUsingPredicates`).
pub fn decided(term: &Expr, facts: &[Expr], release: Release) -> Option<Expr> {
    if term.call().0 == IsNotNull {
        let is_implied = facts.iter().any(|fact| fact == term || *fact == term.call().1[0]);
        return (release.normalizes_predicates() && is_implied).then_some(Expr::TRUE);
    }
    let subject = Comparison::of(term)?.subject;
    facts
        .iter()
        .filter(|fact| Comparison::of(fact).is_some_and(|it| it.subject == subject && it.operator != NotEqual))
        .take(1)
        .find_map(|fact| match merge_conjuncts(vec![fact.clone(), term.clone()], release).as_slice() {
            [only] if only == fact => Some(Expr::TRUE),
            [only] if *only == Expr::FALSE => Some(Expr::FALSE),
            [Expr::Call(Between, bounds, _)] if bounds[1] == bounds[2] => Some(Expr::test(Equal, bounds[..2].into())),
            _ => None,
        })
}

/// A BETWEEN becomes its two bounds where another term compares the same subject.
fn with_shared_ranges_split(terms: &[Expr]) -> Vec<Expr> {
    fn subject(term: &Expr) -> Option<&Expr> {
        match term.call() {
            (Between, [subject, Expr::Constant(..), Expr::Constant(..)]) => Some(subject),
            _ => Comparison::of(term).filter(|it| it.operator != NotEqual).map(|it| it.subject),
        }
    }
    let is_shared =
        |term| subject(term).is_some() && terms.iter().filter(|it| subject(it) == subject(term)).count() > 1;
    let split = |term| match Expr::call(term) {
        (Between, [subject, low, high]) if is_shared(term) => [(AtLeast, low), (AtMost, high)]
            .map(|(it, bound)| Expr::test(it, vec![subject.clone(), bound.clone()]))
            .into(),
        _ => vec![term.clone()],
    };
    terms.iter().flat_map(split).collect()
}

fn is_not_between(term: &Expr, release: Release) -> bool {
    release.keeps_not_between_whole()
        && term.call().0 == Not
        && term.call().1.iter().any(|inner| inner.call().0 == Between)
}

/// Joins each pair of these operators on one subject into a BETWEEN, which `wrap` may negate.
fn pair_bounds(mut terms: Vec<Expr>, (first, second): (Function, Function), wrap: fn(Expr) -> Expr) -> Vec<Expr> {
    let mut at = 0;
    while at < terms.len() {
        let pair = Comparison::of(&terms[at]).filter(|low| low.operator == first).and_then(|low| {
            let mut others = terms.iter().enumerate().filter_map(|(at, term)| Some((at, Comparison::of(term)?)));
            let (other, high) = others.find(|(_, high)| high.operator == second && high.subject == low.subject)?;
            Some((other, [low.subject, low.constant, high.constant].map(Expr::clone)))
        });
        match pair {
            Some((other, args)) => {
                terms[at] = wrap(Expr::test(Between, args.into()));
                terms.remove(other);
                at = at.min(other);
            }
            None => at += 1,
        }
    }
    terms
}

/// Hive's point lookup: enough equalities on the same columns become one `IN`.
pub fn merge_disjuncts(mut terms: Vec<Expr>, Optimizer { tuning, is_cost_based, .. }: Optimizer) -> Vec<Expr> {
    let is_modern = is_cost_based && tuning.release.pairs_bounds();
    if is_modern && terms.len() <= MOST_TERMS_COMPARED {
        terms = pair_bounds(terms, (Less, Greater), |between| Expr::test(Not, vec![between]));
    }
    let points: Vec<_> = terms.iter().map(|term| as_points(term, is_modern)).collect();
    let mut lists: Vec<Vec<Expr>> = Vec::new();
    for (subject, values) in points.iter().flatten() {
        match lists.iter().position(|list| list[0] == *subject) {
            Some(at) => lists[at].extend(values.iter().cloned()),
            None if lists.len() < MOST_TERMS_COMPARED => lists.push([std::slice::from_ref(subject), values].concat()),
            None => {}
        }
    }
    let is_whole = lists.len() == 1 && points.iter().all(Option::is_some);
    // Hive's older rule looks up columns only.
    lists.retain(|list| is_cost_based || list[0].column().is_some() || list[0].call().0 == Struct);
    lists.retain(|list| tuning.point_lookup && list.len() as i32 > tuning.point_lookup_min && (is_modern || is_whole));
    let is_listed = |point: &Option<(Expr, _)>| {
        point.as_ref().is_some_and(|(subject, _)| lists.iter().any(|list| list[0] == *subject))
    };
    let others: Vec<Expr> =
        terms.into_iter().zip(&points).filter(|(_, point)| !is_listed(point)).map(|(term, _)| term).collect();
    others.into_iter().chain(lists.into_iter().map(|list| Expr::test(In, list))).collect()
}

/// Lists of one subject become one, however short they are.
pub fn with_lists_united(terms: Vec<Expr>) -> Vec<Expr> {
    if terms.len() > MOST_TERMS_COMPARED {
        return terms;
    }
    let mut united: Vec<Expr> = Vec::new();
    for term in terms {
        let is_alike =
            |other: &&mut Expr| matches!((other.call(), term.call()), ((In, [a, ..]), (In, [b, ..])) if a == b);
        match united.iter_mut().find(is_alike) {
            Some(Expr::Call(_, values, _)) => {
                let new: Vec<Expr> = term.call().1[1..].iter().filter(|it| !values.contains(it)).cloned().collect();
                values.extend(new);
            }
            _ => united.push(term),
        }
    }
    united
}

/// A term as a subject and the values that it may have. Equalities on several columns give structs.
fn as_points(term: &Expr, takes_lists: bool) -> Option<(Expr, Vec<Expr>)> {
    let equality = |term: &Expr| {
        Comparison::of(term).filter(|it| it.operator == Equal).map(|it| (it.subject.clone(), it.constant.clone()))
    };
    let record = |fields| Expr::Call(Struct, fields, DataType::Void);
    match term.call() {
        (In, [subject, values @ ..]) if takes_lists => Some((subject.clone(), values.to_vec())),
        (And, terms) => {
            let mut pairs: Vec<_> = terms.iter().map(equality).collect::<Option<_>>()?;
            pairs.sort_by_key(|(subject, _)| subject.columns().next().map(|column| column.key));
            let (subjects, values) = pairs.into_iter().unzip();
            Some((record(subjects), vec![record(values)]))
        }
        _ => equality(term).map(|(subject, value)| (subject, vec![value])),
    }
}
