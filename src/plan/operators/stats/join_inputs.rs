//! The inputs of a join, and the arithmetic that both ways of counting its rows share.

use super::expression::of_expression;
use crate::estimate::{ColumnEstimate, Stats};
use crate::hql::ast::JoinKind;
use crate::plan::expr::Expr;
use crate::plan::operators::{Join, Op};
use crate::settings::Tuning;

/// One input, which is a reduce sink.
pub struct Input<'a> {
    pub sink: Op<'a>,
    pub stats: &'a Stats,
    pub exprs: &'a [Expr],
    pub keys: Vec<Option<ColumnEstimate>>,
}

impl<'a> Input<'a> {
    pub(super) fn of(sink: Op<'a>, tuning: &Tuning) -> Option<Self> {
        let (exprs, before) = (&sink.sink()?.keys, sink.parent().stats()?);
        let keys = exprs.iter().map(|key| of_expression(0, key, before, tuning)).collect();
        Some(Self { sink, stats: sink.stats()?, exprs, keys })
    }
}

/// The product of one key's distinct counts, but for the least.
pub fn divisor(mut counts: Vec<i64>) -> i64 {
    counts.sort_unstable();
    counts.iter().skip(usize::from(counts.len() > 1)).copied().reduce(i64::saturating_mul).unwrap_or(2)
}

pub fn matches(sizes: &[i64], divisor: i64) -> i64 {
    let mut sizes = sizes.to_vec();
    sizes.sort_unstable();
    let largest = sizes.pop().unwrap_or(0);
    (sizes.into_iter().fold(1, i64::saturating_mul) as f64 * (largest as f64 / divisor.max(1) as f64)) as i64
}

/// What the kind of a join of two inputs says about its rows.
pub fn bounded(join: &Join, sizes: &[i64], rows: i64) -> i64 {
    match join.kinds[..] {
        [JoinKind::Left] => rows.max(sizes[0]),
        [JoinKind::Right] => rows.max(sizes[1]),
        [JoinKind::Full] => rows.max(sizes[0].saturating_add(sizes[1])),
        [JoinKind::Semi] => rows.min(sizes[0]),
        [JoinKind::Anti] if sizes[0] < rows => sizes[0],
        [JoinKind::Anti] => sizes[0] - rows,
        _ => rows,
    }
}
