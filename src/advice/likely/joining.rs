//! The rows that come out of a join or a union.

use super::computed::of_expression;
use super::flow::{are_among, reducers_for};
use super::selectivity::{self, UNMATCHED};
use super::shape::{NEVER, Shape};
use super::{Flow, Guess};
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::Union;
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::operators::Join;

/// How many fewer rows than with even keys may find a partner, since a placeholder such as -1 has none.
const DANGLING: f64 = 5.0;
/// The same where both sides repeat their keys, and the common ones make up for most of it.
const REPEATED_DANGLING: f64 = 1.3;
/// How many more pairs than with even keys we allow where both sides repeat theirs. An arbitrary bound.
const MOST_EXTRA_PAIRS: f64 = 200.0;
/// Without distinct counts, the smaller input's key is taken to be unique. An arbitrary range for that.
const UNKEYED: Guess = Guess::new(0.1, 1.0, 10.0);
/// A rough width of a row, to guess the reducers of a shuffled join.
const ROW_BYTES: f64 = 50.0;

/// One input of a join.
struct Side {
    flow: Flow,
    /// The share of rows whose keys are not NULL.
    present: f64,
    /// The values that the keys have together, before any filter.
    values: Option<f64>,
    /// The share of rows that repeat the keys of another.
    repeats: f64,
}

impl Side {
    fn new(flow: Flow, keys: &[Expr]) -> Self {
        let shapes: Vec<Shape> = keys.iter().map(|key| of_expression(key, &flow)).collect();
        // Several keys are seldom independent, so together they have no more values than the table has rows.
        let product: Option<f64> = shapes.iter().map(|key| Some(key.distinct?.mid)).product();
        let values = product.map(|count| count.min(flow.rows.mid / flow.kept.mid.max(1e-12)).max(1.0));
        let is_unique = are_among(&flow.unique_by, keys.iter());
        let repeats = shapes.iter().map(|key| key.repeats).fold(f64::from(!is_unique), f64::min);
        Self { present: shapes.iter().map(|key| key.present).product(), values, repeats, flow }
    }

    fn is_unique(&self) -> bool {
        self.repeats == 0.0
    }

    /// The most rows that can have a partner.
    fn most_keyed(&self) -> f64 {
        self.flow.rows.high * self.present
    }

    /// Its rows that have a partner in `other`.
    fn partnered(&self, other: &Self) -> Guess {
        let share = match (self.values, other.values) {
            (Some(own), Some(theirs)) => {
                let partners = other.flow.rows.map(|rows| theirs.min(rows));
                partners.map(|count| self.present * (count / own.max(theirs)).min(1.0))
            }
            _ => other.flow.kept.map(|share| share.min(1.0)),
        };
        self.flow.rows.part(Guess::new(share.low / DANGLING, share.mid, self.present.max(share.mid)))
    }
}

pub fn join(joined: &Join, inputs: Vec<Flow>) -> Flow {
    let keys = |at: usize| joined.keys[at].as_slice();
    let tasks = match joined.method.big() {
        Some(big) => inputs[big].tasks,
        None => reducers_for(inputs.iter().map(|it| it.rows.mid).sum::<f64>() * ROW_BYTES),
    };
    let mut inputs = inputs.into_iter().enumerate();
    let (_, first) = inputs.next().expect("a join has inputs");
    let mut flow = inputs.zip(&joined.kinds).fold(first, |left, ((at, right), &kind)| {
        pair(kind, [Side::new(left, keys(0)), Side::new(right, keys(at))], keys(0).is_empty())
    });
    if !joined.is_outer() {
        selectivity::apply(&Expr::joined(Function::And, joined.terms.clone()), &mut flow);
    }
    Flow { tasks, ..flow }
}

/// The pairs of rows whose keys are equal.
fn matches([left, right]: &[Side; 2]) -> Guess {
    let (larger, smaller) = if left.flow.rows.mid >= right.flow.rows.mid { (left, right) } else { (right, left) };
    let even = match (left.values, right.values) {
        (Some(a), Some(b)) => {
            let pairs = (left.flow.rows * right.flow.rows).map(|all| all * left.present * right.present / a.max(b));
            let rarity = if left.is_unique() || right.is_unique() { DANGLING } else { REPEATED_DANGLING };
            Guess { low: pairs.low / rarity, ..pairs }
        }
        _ => larger.flow.rows * smaller.flow.kept * UNKEYED,
    };
    // However few keys a filter has left on a unique side, they may be those that most rows of the other have.
    let most = match (left.is_unique(), right.is_unique(), left.values.zip(right.values)) {
        (true, true, _) => left.most_keyed().min(right.most_keyed()),
        (true, false, _) => right.most_keyed(),
        (false, true, _) => left.most_keyed(),
        (false, false, Some((a, b))) => {
            let repeated = left.most_keyed() * left.repeats * right.most_keyed() * right.repeats;
            let skewed = (even.high + repeated * collisions(a.max(b))).min(even.high * MOST_EXTRA_PAIRS);
            skewed.max(larger.most_keyed())
        }
        (false, false, None) => larger.most_keyed() * UNKEYED.high,
    };
    even.map(|pairs| pairs.min(most)).reaching(most, most)
}

/// The chance that two rows have the same of `values` keys, where the n-th commonest has 1/n of the rows of the first.
fn collisions(values: f64) -> f64 {
    const SUM_OF_INVERSE_SQUARES: f64 = 1.645;
    const EULER: f64 = 0.577;
    (SUM_OF_INVERSE_SQUARES / (values.ln() + EULER).powi(2)).min(1.0)
}

fn pair(kind: JoinKind, sides: [Side; 2], is_cross: bool) -> Flow {
    let rows = [sides[0].flow.rows, sides[1].flow.rows];
    let matched = if is_cross { rows[0] * rows[1] } else { matches(&sides) };
    let partnered = |side: usize| sides[side].partnered(&sides[1 - side]).zip(matched, f64::min);
    let lonely = |side: usize| {
        let (all, found) = (rows[side], partnered(side));
        Guess::new(all.low - found.high, all.mid - found.mid, all.high - found.low).map(|it| it.max(0.0))
    };
    let with_lonely = |pairs: Guess, side: usize| {
        let lonely = lonely(side);
        Guess::new(pairs.low, pairs.mid + lonely.mid, pairs.high + lonely.high).zip(rows[side], f64::max)
    };
    let all = match (kind, kind.keeps(0), kind.keeps(1)) {
        (JoinKind::Semi, ..) => partnered(0),
        (JoinKind::Anti, ..) => lonely(0).zip(rows[0].part(UNMATCHED), f64::max),
        (_, true, false) if sides[1].is_unique() => rows[0],
        (_, false, true) if sides[0].is_unique() => rows[1],
        _ => (0..2).filter(|&side| kind.keeps(side)).fold(matched, with_lonely),
    };
    let is_once = [kind.is_test() || sides[1].is_unique(), !kind.is_test() && sides[0].is_unique()];
    let [mut left, mut right] = sides.map(|side| side.flow);
    let kept = match (kind.keeps(0), kind.keeps(1)) {
        (true, _) => left.kept,
        (_, true) => right.kept,
        _ => left.kept.part(right.kept).part(Guess::new(1.0 / DANGLING, 1.0, 1.0)),
    };
    for (side, flow) in [&mut left, &mut right].into_iter().enumerate() {
        if !is_once[side] {
            flow.repeat_rows();
        }
        for (_, shape) in flow.columns.iter_mut().filter(|_| kind.pads(side)) {
            shape.present *= (matched.mid / all.mid.max(1.0)).clamp(NEVER, 1.0);
            shape.is_padded = true;
        }
    }
    let evidence = left.evidence.max(right.evidence);
    let mut columns = left.columns.into_vec();
    columns.append(&mut right.columns);
    Flow { kept, unique_by: left.unique_by.or(right.unique_by), ..Flow::new(all, columns, left.tasks, evidence) }
}

pub fn union(Union { outputs, sides }: &Union, inputs: &[Flow]) -> Flow {
    let rows: Guess = inputs.iter().map(|it| it.rows).sum();
    let merged = |(at, output): (usize, &Column)| {
        let each: Vec<(f64, Shape)> = inputs
            .iter()
            .zip(sides)
            .map(|(flow, side)| (flow.rows.mid / rows.mid.max(1e-9), of_expression(&(&side[at]).into(), flow)))
            .collect();
        let counts: Option<Vec<Guess>> = each.iter().map(|(_, shape)| shape.distinct).collect();
        // The branches may have the same values, or none in common.
        let distinct = counts.map(|counts| {
            let (most, all) = (
                counts.iter().fold(Guess::exactly(1.0), |a, b| a.zip(*b, f64::max)),
                counts.iter().copied().sum::<Guess>(),
            );
            Guess::new(most.low, (most.mid * all.mid).sqrt(), all.high)
        });
        let bytes = each.iter().map(|(share, shape)| shape.bytes.map(|it| it * share)).sum();
        let present = each.iter().map(|(share, shape)| share * shape.present).sum::<f64>().clamp(NEVER, 1.0);
        (output.key, Shape { bytes, present, distinct, ..Shape::of_type(&output.ty) })
    };
    let evidence = inputs.iter().map(|it| it.evidence).max().unwrap_or(inputs[0].evidence);
    let columns = outputs.iter().enumerate().map(merged).collect();
    let least_kept = inputs.iter().map(|it| it.kept.low).fold(1.0, f64::min);
    let kept = Guess { low: least_kept, ..inputs[0].kept };
    Flow { kept, ..Flow::new(rows, columns, inputs.iter().map(|it| it.tasks).sum(), evidence) }
}
