//! The share of rows that a filter really keeps.

use chrono::DateTime;

use super::{Flow, Guess};
use crate::catalog::DataType;
use crate::plan::expr::{Column, Expr};
use crate::plan::value::Value;

/// Arbitrary guesses, for a test that statistics say nothing about.
const UNKNOWN_TEST: Guess = Guess::new(0.03, 0.35, 1.0);
const UNKNOWN_EQUALITY: Guess = Guess::new(0.005, 0.15, 0.7);
/// Values are seldom spread evenly.
const EQUALITY_SPREAD: f64 = 2.0;
const RANGE_SPREAD: f64 = 1.3;

/// Narrows `flow` to the rows that pass.
pub fn apply(condition: &Expr, flow: &mut Flow) {
    for term in condition.clone().terms("and") {
        let share = share(&term, flow).map(|share| share.clamp(0.0, 1.0));
        flow.rows = (flow.rows * share).zip(flow.rows, f64::min);
        flow.kept = (flow.kept * share).map(|it| it.min(1.0));
        let (name, args) = term.call();
        let Some(shape) = args.iter().find_map(Expr::column).and_then(|column| flow.shape_mut(column)) else {
            continue;
        };
        if ["=", "in", "<", "<=", ">", ">=", "between", "isnotnull"].contains(&name) {
            shape.distinct =
                shape.distinct.map(|distinct| distinct.map(|it| (it * share.mid / shape.present).min(it).max(1.0)));
            shape.present = 1.0;
        }
        if let (Some((low, high)), Some((_, from, to))) = (shape.range, interval(&term)) {
            shape.range = Some((low.max(from), high.min(to)));
        }
    }
}

fn share(term: &Expr, flow: &Flow) -> Guess {
    let opposite = |it: Guess| Guess::new(1.0 - it.high, 1.0 - it.mid, 1.0 - it.low).map(|share| share.max(0.0));
    let shape_of = |args: &[Expr]| flow.shape(args.iter().find_map(Expr::column)?);
    let among = |args: &[Expr], values: usize| {
        let known = shape_of(args).filter(|_| args.iter().filter_map(Expr::constant).count() == values);
        let each = known
            .and_then(|it| Some(Guess::within(it.present / it.distinct?.mid, EQUALITY_SPREAD)))
            .unwrap_or(UNKNOWN_EQUALITY);
        each.map(|share| {
            if known.is_some_and(|it| it.distinct.is_some()) {
                share * values as f64
            } else {
                share * (values as f64).sqrt()
            }
            .min(1.0)
        })
    };
    match term.call() {
        _ if term.constant().is_some() => Guess::exactly(f64::from(*term == Expr::TRUE)),
        ("", _) => term.column().and_then(|it| flow.shape(it)?.true_share).map_or(UNKNOWN_TEST, Guess::exactly),
        ("and", terms) => {
            terms.iter().fold(Guess::exactly(1.0), |all, term| (all * share(term, flow)).map(|it| it.min(1.0)))
        }
        ("or", terms) => opposite(
            terms.iter().fold(Guess::exactly(1.0), |none, term| none.zip(opposite(share(term, flow)), |a, b| a * b)),
        ),
        ("not", [inner]) => opposite(share(inner, flow)),
        ("=" | "<=>", args) => among(args, 1),
        ("<>", args) => opposite(among(args, 1)),
        ("in", args) => among(args, args.len() - 1),
        (name @ ("isnull" | "isnotnull"), args) => {
            let present = shape_of(args)
                .filter(|it| it.distinct.is_some())
                .map_or(Guess::new(0.5, 0.9, 1.0), |it| Guess::exactly(it.present));
            if name == "isnull" { opposite(present) } else { present }
        }
        _ => within_range(term, flow).unwrap_or(UNKNOWN_TEST),
    }
}

fn within_range(term: &Expr, flow: &Flow) -> Option<Guess> {
    let (column, from, to) = interval(term)?;
    let shape = flow.shape(column)?;
    let (low, high) = shape.range?;
    let step = step(&column.ty);
    let share = ((to.min(high) - from.max(low) + step) / (high - low + step)).clamp(0.0, 1.0);
    share.is_finite().then(|| Guess::within(share, RANGE_SPREAD).map(|it| it.min(1.0) * shape.present))
}

/// The gap between neighbouring values.
fn step(ty: &DataType) -> f64 {
    f64::from(ty.is_integer() || *ty == DataType::Date)
}

/// The column that a comparison with constants tests, and the least and greatest values that pass.
fn interval(term: &Expr) -> Option<(&Column, f64, f64)> {
    let number = |expr: &Expr| match expr.constant()? {
        Value::Date(date) => Some((*date - DateTime::UNIX_EPOCH.date_naive()).num_days() as f64),
        Value::Timestamp(time) => Some(time.and_utc().timestamp() as f64),
        other => other.as_f64(),
    };
    let (column, name, bound, is_mirrored) = match term.call() {
        ("between", [Expr::Column(column), low, high]) => return Some((column, number(low)?, number(high)?)),
        (name @ ("<" | "<=" | ">" | ">="), [Expr::Column(column), bound]) => (column, name, number(bound)?, false),
        (name @ ("<" | "<=" | ">" | ">="), [bound, Expr::Column(column)]) => (column, name, number(bound)?, true),
        _ => return None,
    };
    let open = if name.ends_with('=') { 0.0 } else { step(&column.ty) };
    Some(if name.starts_with('<') != is_mirrored {
        (column, f64::MIN, bound - open)
    } else {
        (column, bound + open, f64::MAX)
    })
}
