//! Joins. Without column statistics on every input, the result is the largest input times 1.1. With them it is the
//! product of the rows over the distinct count of the key, unless one key is unique.

use super::expression::with_decay;
use super::join_inputs::{Input, bounded, divisor, matches};
use super::{filter, unique_key};
use crate::estimate::widths::assumed_length;
use crate::estimate::{State, Stats, at_least_one, bytes_of_columns};
use crate::hql::ast::JoinKind;
use crate::plan::expr::{Expr, Function};
use crate::plan::operators::{Join, Op};
use crate::settings::Tuning;

pub fn derive(join: &Join, op: Op, tuning: &Tuning) -> Option<Stats> {
    let inputs: Vec<Input> = op.parents().map(|sink| Input::of(sink, tuning)).collect::<Option<_>>()?;
    let has_columns = inputs.iter().all(|input| input.stats.has_columns());
    let stats = if has_columns { by_keys(join, &inputs, tuning) } else { by_largest(&inputs, tuning) };
    let is_tested = !join.terms.is_empty() && !join.is_outer() && tuning.release.keeps_residual_terms();
    Some(if is_tested {
        filter::derive(&Expr::joined(Function::And, join.terms.clone()), false, &stats, tuning)
    } else {
        stats
    })
}

fn by_largest(inputs: &[Input], tuning: &Tuning) -> Stats {
    let each = || inputs.iter().map(|input| input.stats);
    let (rows, bytes) = match each().rev().max_by_key(|it| it.rows).filter(|_| !inputs[0].exprs.is_empty()) {
        Some(largest) => {
            let grown = |figure: i64| {
                (figure.saturating_mul(inputs.len() as i64 - 1) as f64 * f64::from(tuning.join_factor)) as i64
            };
            (grown(largest.rows), grown(largest.bytes))
        }
        None => each().fold((1_i64, 1_i64), |(rows, bytes), it| {
            (rows.saturating_mul(it.rows), bytes.saturating_mul(it.rows).saturating_add(it.bytes.saturating_mul(rows)))
        }),
    };
    let mut stats = Stats::new(rows, bytes);
    if !tuning.release.forgets_partial_state() {
        stats.basic_state = each().fold(State::None, |state, it| state.followed_by(it.basic_state));
    }
    stats
}

/// The rows of the result, and those among them that pad each of two inputs.
struct Count {
    rows: i64,
    padded: [i64; 2],
}

fn by_keys(join: &Join, inputs: &[Input], tuning: &Tuning) -> Stats {
    let Count { rows, padded } = count(join, inputs, tuning);
    let (rows, release) = (at_least_one(rows), tuning.release);
    let fewest = |at: usize| inputs.iter().filter_map(|input| Some(input.keys[at].as_ref()?.distinct)).min();
    let is_recounted =
        |kind: JoinKind, side: usize| release.counts_unmatched_rows() || kind == JoinKind::Full || padded[side] != 0;
    let (mut columns, mut unknown_width) = (Vec::with_capacity(join.columns.len()), 0);
    for column in &join.columns {
        let Some((side, input, known)) =
            inputs.iter().enumerate().find_map(|(side, it)| Some((side, it, it.stats.column(column.key)?)))
        else {
            unknown_width += assumed_length(&column.ty, tuning);
            continue;
        };
        let mut estimate = known.clone();
        estimate.distinct =
            input.exprs.iter().position(|key| key.column() == Some(column)).and_then(fewest).unwrap_or(known.distinct);
        let ratio = rows as f64 / input.stats.rows as f64;
        if ratio <= 1.0 {
            estimate.distinct = (ratio * estimate.distinct as f64).ceil() as i64;
        }
        estimate.nulls = match join.kinds[..] {
            _ if !release.keeps_join_nulls() => 0,
            // `JoinStatsRule.isJoinKey` compares the name of an output with those of the inputs.
            [kind] if kind.pads(side) && join.naming.like_keys.contains(&column.key) && is_recounted(kind, side) => {
                padded[side].min(rows)
            }
            [_] => known.nulls.wrapping_add(padded[side]).min(rows),
            _ => known.nulls,
        };
        columns.push(estimate);
    }
    let bytes = bytes_of_columns(rows, &columns).saturating_add(unknown_width.saturating_mul(rows));
    let column_state = inputs.iter().fold(State::None, |state, it| state.followed_by(it.stats.column_state));
    Stats {
        rows,
        bytes: if bytes < 0 { i64::MAX } else { bytes },
        basic_state: State::Complete,
        column_state,
        columns: columns.into(),
    }
}

fn count(join: &Join, inputs: &[Input], tuning: &Tuning) -> Count {
    let sizes: Vec<i64> = inputs.iter().map(|input| input.stats.rows).collect();
    let keys = inputs[0].keys.len();
    if let Some(rows) = (keys == 0)
        .then(|| sizes.iter().copied().fold(1, i64::saturating_mul))
        .or_else(|| unique_key::rows(join, inputs, tuning))
    {
        return Count { rows, padded: [0, 0] };
    }
    let counts =
        |at: usize| inputs.iter().filter_map(|input| Some(input.keys[at].as_ref()?.distinct)).collect::<Vec<_>>();
    let divisors: Vec<i64> = (0..keys).map(|at| divisor(counts(at))).collect();
    let combined =
        |counts: Vec<i64>| if tuning.correlated_join_keys { counts.into_iter().max() } else { with_decay(counts) };
    let is_multiplied = !tuning.correlated_join_keys && !tuning.release.decays_all_join_keys() && keys <= inputs.len();
    let all = if is_multiplied {
        divisors.iter().copied().fold(1, i64::saturating_mul)
    } else {
        combined(divisors.clone()).unwrap_or(1)
    };
    let matched = matches(&sizes, all);
    let ([kind], true) = (join.kinds.as_slice(), tuning.release.counts_unmatched_rows()) else {
        let rows = bounded(join, &sizes, matched);
        return Count {
            rows,
            padded: [0, 1].map(|side| if join.kinds[0].pads(side) { rows.wrapping_sub(matched) } else { 0 }),
        };
    };
    let shared: Vec<i64> = (0..keys).map(|at| counts(at).into_iter().min().unwrap_or(2)).collect();
    let widest = divisors.iter().position(|&it| it == all).filter(|_| tuning.correlated_join_keys);
    let lonely_values = all - widest.map_or_else(|| with_decay(shared.clone()).unwrap_or(0), |at| shared[at]);
    // Hive has by now renamed the keys that the join passes on, and does not find their counts.
    let found = |side: usize| {
        let exprs = inputs[side].exprs;
        let is_renamed = |at: usize| {
            exprs[at].column().is_some_and(|it| join.columns.contains(it)) && !exprs[..at].contains(&exprs[at])
        };
        (0..keys).filter(|&at| !is_renamed(at)).map(|at| shared[at]).collect()
    };
    let [left, right] = [0, 1].map(|side| match combined(found(side)).unwrap_or(2) {
        _ if !kind.pads(1 - side) => 0,
        own if lonely_values >= own => sizes[side],
        own => sizes[side].checked_div(own).unwrap_or(0).saturating_mul(lonely_values),
    });
    let lonely = left.saturating_add(right);
    Count {
        rows: bounded(join, &sizes, matched.saturating_add(lonely)),
        padded: [0, 1].map(|side| if kind.pads(side) { lonely } else { 0 }),
    }
}
