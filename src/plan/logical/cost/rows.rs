//! Calcite's row counts (`HiveRelMdRowCount`).

use super::rel::{Model, Rel};
use crate::hql::ast::JoinKind;
use crate::plan::expr::{Expr, Function};
use crate::plan::logical::{Join, Op, operands};

impl Model<'_> {
    pub(super) fn rows(&self, rel: &Rel) -> f64 {
        let input = || &rel.inputs[0];
        match &rel.op {
            Op::Scan(_) => rel.scanned.as_ref().map_or(1.0, |stats| stats.rows as f64),
            Op::Filter(condition) => input().rows * self.selectivity(input(), condition.clone().terms(Function::And)),
            Op::Aggregate(aggregate) => {
                let sets = aggregate.sets.as_ref().map_or(1, |(_, sets)| sets.len());
                self.distinct_of(input(), aggregate.keys.iter().map(|(_, key)| key)) * sets as f64
            }
            Op::Limit(limit) => input().rows.min(limit.rows as f64 + limit.offset as f64),
            Op::Join(Join { kind: JoinKind::Anti, .. }) => 0.0,
            Op::Join(Join { kind: JoinKind::Semi, .. }) => input().rows,
            Op::Join(join) => (self.by_foreign_key(join, rel).or_else(|| self.by_unique_key(join, rel)))
                .unwrap_or_else(|| self.by_distinct_keys(join, rel)),
            _ => rel.inputs.iter().map(|input| input.rows).sum(),
        }
    }

    /// The other side's rows, times the share of the unique key that is left.
    fn by_unique_key(&self, join: &Join, rel: &Rel) -> Option<f64> {
        let [left, right] = [&rel.inputs[0], &rel.inputs[1]];
        let mut terms = join.terms();
        terms.retain(|term| (0..2).all(|side| !term.uses_only(&rel.inputs[side].columns) || join.kind.pads(1 - side)));
        let [term @ Expr::Call(Function::Equal, ..)] = terms.as_slice() else { return None };
        let [a, b] = operands(term, &left.columns)?.map(|key| key.only_column().cloned());
        let keys = [a?, b?];
        let is_key = |side: usize| !join.kind.keeps(side) && rel.inputs[side].unique.contains(&keys[side].key);
        if (0..2).any(|side| !join.kind.keeps(side) && rel.inputs[side].lacks_stats) {
            self.is_blind.set(true);
        }
        let side = match (is_key(0), is_key(1)) {
            (true, is_right) if !(is_right && right.rows < left.rows) => 0,
            (_, true) => 1,
            _ => return None,
        };
        let (primary, foreign) = (&rel.inputs[side], &rel.inputs[1 - side]);
        let mut share = primary.only_scan().map_or(1.0, |scan| primary.rows / scan.rows);
        if matches!(primary.op, Op::Select(_)) && matches!(primary.inputs[0].op, Op::Scan(_)) {
            share *= self.distinct(primary, &keys[side..=side]) / self.distinct(foreign, &keys[1 - side..=1 - side]);
        }
        Some(foreign.rows * share.min(1.0))
    }

    fn by_distinct_keys(&self, join: &Join, rel: &Rel) -> f64 {
        let ([left, right], share) = ([0, 1].map(|side| rel.inputs[side].rows), self.share_of_pairs(join, rel));
        let kept = match join.kind {
            _ if !self.tuning.release.adds_unmatched_rows() => 0.0,
            JoinKind::Left => left,
            JoinKind::Right => right,
            _ => 0.0,
        };
        left * right * share + kept * (1.0 - share)
    }

    /// `HiveRelMdSelectivity`, which pays no heed to terms other than equalities.
    pub(super) fn share_of_pairs(&self, join: &Join, rel: &Rel) -> f64 {
        let [left, right] = [&rel.inputs[0], &rel.inputs[1]];
        let most = |pair: &[Expr; 2]| {
            let each = (0..2).flat_map(|side| {
                pair[side].columns().map(move |it| self.distinct(&rel.inputs[side], std::slice::from_ref(it)))
            });
            each.fold(1.0, f64::max)
        };
        let mut counts: Vec<f64> = join.split(&left.columns).0.iter().map(most).collect();
        counts.sort_by(|a, b| b.total_cmp(a));
        counts.truncate(if self.tuning.correlated_join_keys { 1 } else { usize::MAX });
        let product = left.rows * right.rows;
        let divisor: f64 = counts.iter().zip(0..).map(|(count, at)| count.powf(0.5_f64.powi(at))).product();
        let inner = 1.0 / divisor.min(if join.kind.is_test() { left.rows } else { product });
        match join.kind {
            JoinKind::Left => inner.max(left.rows / product),
            JoinKind::Right => inner.max(right.rows / product),
            JoinKind::Full => 1.0,
            JoinKind::Anti => 1.0 - inner,
            _ => inner,
        }
    }
}
