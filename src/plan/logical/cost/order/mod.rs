//! The order of joins (`LoptOptimizeJoinRule`).
//!
//! 1. Neighbouring joins are flattened into a *group*: a list of inputs, which are its *factors*, and a list of terms.
//! 2. Starting from each factor in turn, the search adds the best-linked factor next, at the depth where it costs
//!    least. The larger input of each join goes on the left, and the cheapest of these trees wins.
//! 3. The columns are put back in the order that the query had.
//!
//! Take `sales JOIN stores JOIN days`, where each term ties `sales` to one of the others. From `stores`, only `sales`
//! is linked, so it comes next. Then `days` can be joined to that result, or to `sales` below it. If a filter leaves
//! few days, the second sends fewer rows into the join with `stores`, and so is chosen.

mod factors;
mod group;
mod search;

use std::rc::Rc;

use super::rel::{Model, Rel};
use crate::base::hashed::Set;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Select, unchanged};
use crate::plan::expr::Expr;
use crate::plan::logical::equals::equated;
use crate::plan::logical::{Join, Op};
use group::{Group, OuterJoin};

/// The search takes time in the fourth power of the tables, so a group of more keeps the order that was written.
const MOST_FACTORS: usize = 40;
const TOO_WIDE: &str = "a join of more than 40 tables is taken in the order written";

/// Orders each group of joins at or below `rel`. `may_commute` is as in `with_columns_restored`.
pub fn all(rel: &Rc<Rel>, model: &Model, may_commute: bool) -> Rc<Rel> {
    let Some(join) = movable(rel) else { return with_inputs_ordered(rel, model) };
    let Flattened { factors, terms, outer, doubt } = Flattened::of(rel, join);
    if factors.len() > MOST_FACTORS {
        return doubted(rel, TOO_WIDE);
    }
    let factors = factors.into_iter().map(|factor| all(factor, model, true)).collect();
    let group = Group::new(factors, without_mirrored(terms), outer, model.tuning.release);
    let mut best = search::cheapest(&group, model);
    if let Some(doubt) = doubt {
        best = doubted(&best, doubt);
    }
    if group.self_joins.is_empty() {
        return with_columns_restored(best, rel, may_commute, model);
    }
    let mut items = unchanged(&rel.outputs());
    for pair in &group.self_joins {
        Expr::inline_all(items.iter_mut().map(|(_, expr)| expr), &pair.copies);
    }
    model.rel(Op::Select(Select::of(items)), vec![best])
}

fn with_inputs_ordered(rel: &Rc<Rel>, model: &Model) -> Rc<Rel> {
    if rel.inputs.is_empty() {
        return rel.clone();
    }
    let may_commute = !(model.tuning.release.merges_before_commuting() && projects(rel));
    model.rel(rel.op.clone(), rel.inputs.iter().map(|input| all(input, model, may_commute)).collect())
}

/// An inner, left or right join.
fn movable(rel: &Rel) -> Option<&Join> {
    match &rel.op {
        Op::Join(join) if !join.kind.is_test() && join.kind != JoinKind::Full => Some(join),
        _ => None,
    }
}

/// A join together with the inner joins right below it.
#[derive(Default)]
struct Flattened<'a> {
    factors: Vec<&'a Rc<Rel>>,
    terms: Vec<Expr>,
    outer: Option<OuterJoin>,
    /// The first that any of these joins has.
    doubt: Option<&'static str>,
}

impl<'a> Flattened<'a> {
    /// `join` is the operator of `top`.
    fn of(top: &'a Rel, join: &Join) -> Self {
        let mut flattened = Self { doubt: join.doubt, ..Self::default() };
        if join.kind == JoinKind::Inner {
            flattened.terms = join.terms();
        }
        for (side, input) in top.inputs.iter().enumerate() {
            if join.kind.pads(side) {
                flattened.outer = Some(OuterJoin { padded: flattened.factors.len(), join: join.clone() });
                flattened.factors.push(input);
            } else {
                flattened.add(input);
            }
        }
        flattened
    }

    fn add(&mut self, rel: &'a Rc<Rel>) {
        match &rel.op {
            Op::Join(join) if join.kind == JoinKind::Inner => {
                self.terms.extend(join.terms());
                self.doubt = self.doubt.or(join.doubt);
                rel.inputs.iter().for_each(|input| self.add(input));
            }
            _ => self.factors.push(rel),
        }
    }
}

/// Hive's plan has no key for a `b = a` that was inferred beside `a = b`.
fn without_mirrored(mut terms: Vec<Expr>) -> Vec<Expr> {
    let mut seen = Set::default();
    terms.retain(|term| {
        let Some([a, b]) = equated(term) else { return true };
        if seen.contains(&[b.key, a.key]) {
            return false;
        }
        seen.insert([a.key, b.key]);
        true
    });
    terms
}

/// With a doubt on this join and on those right below it.
fn doubted(rel: &Rc<Rel>, doubt: &'static str) -> Rc<Rel> {
    let Op::Join(join) = &rel.op else { return rel.clone() };
    let inputs = rel.inputs.iter().map(|input| doubted(input, doubt)).collect();
    rel.joined_as(Join { doubt: Some(doubt), ..join.clone() }, inputs, rel.columns.clone())
}

/// Whether Calcite has a projection here that is more than the columns of its input.
fn projects(rel: &Rel) -> bool {
    match &rel.op {
        Op::Select(select) => !select.is_identity(&rel.inputs[0].outputs()),
        op => matches!(op, Op::Aggregate(_) | Op::Window(_)),
    }
}

/// Gives `rel` the order of columns that `old` had. With `may_commute` the sides of the join are exchanged again if
/// that does it (`HiveJoinCommuteRule`). Otherwise it takes a projection.
fn with_columns_restored(rel: Rc<Rel>, old: &Rel, may_commute: bool, model: &Model) -> Rc<Rel> {
    if rel.columns == old.columns {
        return rel;
    }
    if may_commute
        && let (Op::Join(join), [left, right]) = (&rel.op, rel.inputs.as_slice())
        && right.columns.iter().chain(&left.columns).eq(&old.columns)
    {
        let swapped = Join { kind: join.kind.mirrored(), ..join.clone() };
        return rel.joined_as(swapped, vec![right.clone(), left.clone()], old.columns.clone());
    }
    model.rel(Op::Select(Select::of(unchanged(&old.outputs()))), vec![rel])
}
