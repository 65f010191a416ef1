//! The share of rows that a filter really keeps.
//!
//! The middle figure takes values to be spread evenly and columns to be independent. Statistics show neither, so the
//! ends of the range do not.

use super::interval::{Interval, OPEN_ENDED, RARITY, is_far_future};
use super::shape::{NEVER, Shape};
use super::{Flow, Guess};
use crate::plan::expr::Function::*;
use crate::plan::expr::{Expr, Value};

/// The share of rows that finds no partner where nothing says that any does. An arbitrary guess.
pub const UNMATCHED: Guess = Guess::new(0.001, 0.1, 0.95);
/// Arbitrary guesses, for a test that statistics say nothing about.
const UNKNOWN_TEST: Guess = Guess::new(0.01, 0.35, 1.0);
const UNKNOWN_EQUALITY: Guess = Guess::new(0.003, 0.15, 0.99);
/// The share that a placeholder such as 0 may hold in a column that a sketch takes to be unique.
const HIDDEN_PLACEHOLDERS: f64 = 0.1;
/// How much less two tests may have in common than independent ones have.
const DISAGREEMENT: f64 = 1.5;

/// Narrows `flow` to the rows that pass.
pub fn apply(condition: &Expr, flow: &mut Flow) {
    let mut all = Guess::exactly(1.0);
    for term in condition.clone().terms(And) {
        let share = share(&term, flow).map(|share| share.clamp(0.0, 1.0));
        all = both(all, share);
        narrow(&term, share, flow);
    }
    flow.rows = flow.rows.part(all);
    flow.kept = flow.kept.part(all);
}

/// Two tests may pick the same rows, as a country and its largest city do.
fn both(a: Guess, b: Guess) -> Guess {
    let independent = a * b;
    let unavoidable = (a.low + b.low - 1.0).min(independent.mid);
    Guess::new((independent.low / DISAGREEMENT).max(unavoidable), independent.mid, a.high.min(b.high))
}

/// Tells the tested column what is left of it.
fn narrow(term: &Expr, share: Guess, flow: &mut Flow) {
    let (name, args) = term.call();
    let Some(column) = args.iter().find_map(Expr::column) else { return };
    let interval = Interval::of(term);
    if let Some(rank) = flow.shape(column).and_then(|it| it.rank.clone()) {
        rank.narrow(interval.as_ref(), flow);
    }
    let Some(shape) = flow.shape_mut(column) else { return };
    let constants = args.iter().filter_map(Expr::constant).count();
    match name {
        IsNull => (shape.present, shape.distinct) = (NEVER, Some(Guess::exactly(1.0))),
        IsNotNull => shape.present = 1.0,
        Equal | In if constants + 1 == args.len() => {
            let listed = Guess::exactly(constants as f64);
            (shape.present, shape.distinct) = (1.0, Some(shape.distinct.map_or(listed, |it| it.zip(listed, f64::min))));
        }
        Equal | Less | AtMost | Greater | AtLeast | Between => {
            let left = Guess { high: 1.0, ..share.map(|it| (it / shape.present).min(1.0)) };
            (shape.present, shape.distinct) = (1.0, shape.distinct.map(|it| it.part(left).map(|count| count.max(1.0))));
        }
        _ => {}
    }
    if [IsNull, IsNotNull].contains(&name) {
        shape.is_padded = false;
    } else {
        shape.loosen();
    }
    if let (Some((low, high)), Some(interval)) = (shape.range, interval) {
        shape.range = Some((low.max(interval.from), high.min(interval.to)));
    }
}

fn share(term: &Expr, flow: &Flow) -> Guess {
    let shape_of = |args: &[Expr]| flow.shape(args.iter().find_map(Expr::column)?);
    let interval = Interval::of(term);
    let tested = interval.as_ref().and_then(|it| Some((it, flow.shape(it.column)?)));
    match term.call() {
        _ if term.constant().is_some() => Guess::exactly(f64::from(*term == Expr::TRUE)),
        _ if let Some((interval, Shape { rank: Some(rank), .. })) = tested => rank.share(interval),
        (NotACall, _) => term.column().and_then(|it| flow.shape(it)?.true_share).map_or(UNKNOWN_TEST, Guess::exactly),
        (And, terms) => terms.iter().fold(Guess::exactly(1.0), |all, term| both(all, share(term, flow))),
        (Or, terms) => terms.iter().fold(Guess::exactly(0.0), |any, term| either(any, share(term, flow))),
        (Not, [inner]) => share(inner, flow).rest(),
        (Equal | NullSafeEqual | In, args) => among(args, shape_of(args)),
        (NotEqual, args) => {
            let present = shape_of(args).map_or(1.0, |it| it.present);
            among(args, shape_of(args)).rest().map(|share| (share + present - 1.0).max(share * present / RARITY))
        }
        (IsNotNull, args) => present(shape_of(args)),
        (IsNull, args) => present(shape_of(args)).rest(),
        _ => tested.and_then(|(interval, shape)| interval.share(shape)).unwrap_or(UNKNOWN_TEST),
    }
}

fn either(a: Guess, b: Guess) -> Guess {
    Guess::new(a.low.max(b.low), a.mid + b.mid - a.mid * b.mid, (a.high + b.high).min(1.0))
}

fn present(shape: Option<&Shape>) -> Guess {
    match shape {
        Some(shape) if shape.is_padded => {
            Guess { mid: UNMATCHED.mid.max(1.0 - shape.present), ..UNMATCHED }.ordered().rest()
        }
        Some(shape) if shape.distinct.is_some() => Guess::exactly(shape.present),
        _ => Guess::new(0.01, 0.9, 1.0),
    }
}

/// The share of rows in which one of `args` equals one of the others.
fn among(args: &[Expr], shape: Option<&Shape>) -> Guess {
    let constants: Vec<&Value> = args.iter().filter_map(Expr::constant).collect();
    let count = args.len().saturating_sub(1) as f64;
    if constants.iter().any(|value| is_far_future(value)) {
        return OPEN_ENDED;
    }
    let known = shape.filter(|_| constants.len() as f64 == count).and_then(|it| Some((it, it.distinct?.mid)));
    let Some((shape, values)) = known else {
        return UNKNOWN_EQUALITY.map(|share| (share * count.sqrt()).min(1.0));
    };
    let even = (count / values).min(1.0);
    let is_placeholder = |value: &&Value| matches!(value, Value::Whole(-1 | 0)) || **value == Value::Text("".into());
    let hidden = if constants.iter().any(is_placeholder) { HIDDEN_PLACEHOLDERS } else { 0.0 };
    // Every value has a row, and the rows that are left over may all have one value.
    let least = even * (1.0 - shape.repeats).max(1.0 / RARITY);
    let most = (2.0 * even + shape.repeats.max(hidden)).min(0.99).max(even);
    Guess::new(least, even, most).map(|share| share * shape.present)
}
