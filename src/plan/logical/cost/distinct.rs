//! Calcite's distinct counts (`HiveRelMdDistinctRowCount`).

use super::rel::{Model, Rel};
use super::selectivity::{guessed, is_on_keys};
use crate::plan::descriptors::Union;
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::Op;

impl Model<'_> {
    pub(super) fn distinct(&self, rel: &Rel, columns: &[Column]) -> f64 {
        match (&rel.op, columns) {
            // Each join asks about the whole chain of joins below it.
            (Op::Join(_), [] | [_]) => {
                let key = columns.first().map(|column| column.key);
                let known = rel.counts.borrow().iter().find(|(it, _)| *it == key).map(|(_, count)| *count);
                known.unwrap_or_else(|| {
                    let count = self.count_distinct(rel, columns).max(1.0);
                    rel.counts.borrow_mut().push((key, count));
                    count
                })
            }
            (_, []) => 1.0,
            _ => self.count_distinct(rel, columns).max(1.0),
        }
    }

    fn count_distinct(&self, rel: &Rel, columns: &[Column]) -> f64 {
        let input = || &rel.inputs[0];
        let of = |input: &Rel| {
            self.distinct(
                input,
                &columns.iter().filter(|it| input.columns.contains(&it.key)).cloned().collect::<Vec<_>>(),
            )
        };
        match &rel.op {
            Op::Scan(_) => {
                let count = |column: &Column| rel.scanned.as_ref()?.column(column.key).map(|it| it.distinct as f64);
                let product: Option<f64> = columns.iter().map(count).product();
                self.is_blind.set(self.is_blind.get() || product.is_none());
                product.unwrap_or(1.0).min(rel.rows)
            }
            Op::Filter(condition) if let Op::Aggregate(aggregate) = &input().op => {
                let on_results: Vec<Expr> =
                    condition.conjuncts().filter(|it| !is_on_keys(it, aggregate)).cloned().collect();
                of(input()) * guessed(&on_results)
            }
            Op::Select(select) => self
                .distinct_of(input(), select.items.iter().filter(|(it, _)| columns.contains(it)).map(|(_, expr)| expr)),
            Op::Aggregate(aggregate) => {
                let keys = aggregate.keys.iter().filter(|(it, _)| columns.contains(it)).map(|(_, key)| key);
                self.distinct_of(
                    input(),
                    keys.chain(
                        aggregate.calls.iter().filter(|(it, _)| columns.contains(it)).flat_map(|(_, call)| &call.args),
                    ),
                )
            }
            Op::Join(join) if !join.kind.is_test() => self.drawn(of(input()).max(of(&rel.inputs[1])), rel.rows),
            Op::Union(Union { outputs, sides }) => {
                let own = |side: &[Column]| {
                    side.iter()
                        .zip(outputs)
                        .filter(|(_, it)| columns.contains(it))
                        .map(|(own, _)| own.clone())
                        .collect::<Vec<_>>()
                };
                rel.inputs.iter().zip(sides).map(|(input, side)| self.distinct(input, &own(side))).sum()
            }
            _ => rel.inputs.first().map_or(1.0, |input| of(input)),
        }
    }

    /// The combinations of the values of expressions over `input`.
    pub(super) fn distinct_of<'e>(&self, input: &Rel, exprs: impl Iterator<Item = &'e Expr>) -> f64 {
        let (plain, computed): (Vec<&Expr>, Vec<&Expr>) = exprs.partition(|expr| expr.column().is_some());
        let base = self.distinct(input, &plain.iter().filter_map(|it| it.column().cloned()).collect::<Vec<_>>());
        match computed.is_empty() {
            true => base,
            false => self.drawn(computed.iter().fold(base, |all, expr| all * self.results(input, expr)), input.rows),
        }
    }

    fn results(&self, input: &Rel, expr: &Expr) -> f64 {
        let values = match (expr, expr.call()) {
            (Expr::Column(column), _) => self.distinct(input, std::slice::from_ref(column)),
            (Expr::Constant(..), _) => 1.0,
            (_, (Function::Plus | Function::Minus, [a, b])) => self.results(input, a).max(self.results(input, b)),
            (_, (Function::Times | Function::Divide, [a, b])) => self.results(input, a) * self.results(input, b),
            (_, (_, [only])) => self.results(input, only),
            _ => input.rows / 10.0,
        };
        self.drawn(values, input.rows)
    }

    /// How many of `values` turn up among `rows`.
    fn drawn(&self, values: f64, rows: f64) -> f64 {
        let (values, release) = (values.min(f64::MAX), self.tuning.release);
        let found = match () {
            () if values <= 0.0 => 0.0,
            () if release.draws_values_by_series() && values > 10.0 => drawn_by_series(values, rows),
            () if release.draws_values_exactly() => (1.0 - (rows * (1.0 - 1.0 / values).ln()).exp()) * values,
            () => (1.0 - (-rows / values).exp()) * values,
        };
        found.min(values).min(rows).max(0.0)
    }
}

/// Orders of equal cost differ by the last digits of this, so each step is rounded as in Calcite.
fn drawn_by_series(values: f64, rows: f64) -> f64 {
    let squares = std::iter::successors(Some(values), |power| Some(power * power));
    let doublings = squares.take(7).take_while(|power| power / rows <= 1e16).count();
    let powers = |first: f64, factor: f64| std::iter::successors(Some(first), move |power| Some(power * factor));
    match doublings {
        0 => {
            let terms = powers(rows, rows).zip([1.0, -2.0, 6.0, -24.0]).zip(powers(1.0, values));
            terms.map(|((above, factorial), below)| above / factorial / below).sum()
        }
        1..=5 => {
            let terms = powers(values, values).zip(1..=1 << doublings).map(|(power, at)| rows / power / f64::from(at));
            (1.0 - (-terms.sum::<f64>()).exp()) * values
        }
        _ => (1.0 - (rows * (1.0 - 1.0 / values).ln()).exp()) * values,
    }
}
