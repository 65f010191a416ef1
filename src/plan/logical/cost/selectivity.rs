//! The share of rows that Calcite expects a term to keep (`FilterSelectivityEstimator`).

use super::rel::{Model, Rel};
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Aggregate, defined};
use crate::plan::expr::Expr;
use crate::plan::expr::Function::*;
use crate::plan::logical::Op;

/// Where Calcite has no statistics to go by.
pub fn guessed(terms: &[Expr]) -> f64 {
    let share = |term: &Expr| match term.call().0 {
        IsNotNull => 0.9,
        Equal => 0.15,
        NotEqual | Less | AtMost | Greater | AtLeast | In => 0.5,
        _ => 0.25,
    };
    terms.iter().map(share).product()
}

pub fn is_on_keys(term: &Expr, aggregate: &Aggregate) -> bool {
    term.columns().all(|column| defined(&aggregate.keys).any(|key| key == column))
}

impl Model<'_> {
    pub(super) fn selectivity(&self, rel: &Rel, mut terms: Vec<Expr>) -> f64 {
        let estimated = |terms: &[Expr]| terms.iter().filter_map(|term| self.share(rel, term)).product::<f64>();
        match &rel.op {
            Op::Scan(_) => estimated(&terms),
            // With no term to judge, Calcite judges the operator's own condition once more.
            Op::Join(join) if terms.is_empty() => self.share_of_pairs(join, rel),
            Op::Filter(condition) if terms.is_empty() => self.selectivity(&rel.inputs[0], condition.clone().terms(And)),
            Op::Aggregate(aggregate) => {
                let others: Vec<Expr> = terms.extract_if(.., |term| !is_on_keys(term, aggregate)).collect();
                terms.iter_mut().for_each(|term| term.inline(&aggregate.keys));
                self.selectivity(&rel.inputs[0], terms) * guessed(&others)
            }
            Op::Union(union) if !terms.is_empty() => {
                let mut each = vec![Vec::new(); rel.inputs.len()];
                for term in &terms {
                    each.iter_mut().zip(union.for_each_side(term)).for_each(|(terms, term)| terms.push(term));
                }
                let kept =
                    rel.inputs.iter().zip(each).map(|(input, terms)| input.rows * self.selectivity(input, terms));
                kept.sum::<f64>() / rel.rows
            }
            Op::Join(join) => match join.kind {
                JoinKind::Full => 1.0,
                JoinKind::Left => estimated(&terms).max(1.0 / rel.inputs[1].rows),
                JoinKind::Right => estimated(&terms).max(1.0 / rel.inputs[0].rows),
                JoinKind::Anti => 1.0 - estimated(&terms),
                _ => estimated(&terms),
            },
            Op::Select(select) => {
                terms.iter_mut().for_each(|term| term.inline(&select.items));
                self.selectivity(&rel.inputs[0], terms)
            }
            Op::Filter(_) | Op::Sort(_) | Op::Limit(_) => self.selectivity(&rel.inputs[0], terms),
            _ => guessed(&terms),
        }
    }

    /// None where Calcite has no answer.
    pub(super) fn share(&self, rel: &Rel, term: &Expr) -> Option<f64> {
        let most_distinct =
            || term.columns().map(|it| self.distinct(rel, std::slice::from_ref(it))).fold(1.0, f64::max);
        let all_but_one =
            || Some(most_distinct()).filter(|&count| count > 1.0).map_or(1.0, |count| (count - 1.0) / count);
        Some(match term.call() {
            _ if term.constant().is_some() => f64::from(*term == Expr::TRUE),
            (NotACall, _) => return self.tuning.sort_predicates.then_some(0.5),
            // The partitions that it rules out are not counted in the first place.
            _ if rel.scanned.is_some() && term.columns().all(|column| column.is_virtual) => 1.0,
            (And, terms) => terms.iter().filter_map(|term| self.share(rel, term)).product(),
            (Or, terms) => {
                let missed = |term: &Expr| {
                    Some(self.share(rel, term).unwrap_or(0.99))
                        .map(|share| share * rel.rows)
                        .filter(|&kept| kept > 1.0 && kept < rel.rows)
                };
                1.0 - terms.iter().filter_map(missed).map(|kept| 1.0 - kept / rel.rows).product::<f64>()
            }
            (IsNotNull, _) if let Some(stats) = &rel.scanned => {
                let nulls = term.columns().map(|it| stats.column(it.key).map(|it| it.nulls)).max().flatten();
                self.is_blind.set(self.is_blind.get() || nulls.is_none());
                Some(rel.rows - nulls.unwrap_or(0) as f64)
                    .filter(|&left| left >= 0.0)
                    .map_or(1.0 / 3.0, |left| left / rel.rows)
            }
            (Not, [inner]) if inner.call().0 == Between => 1.0 / most_distinct(),
            (Not, [inner]) if self.tuning.release.complements_negations() => 1.0 - self.share(rel, inner)?,
            (Not | NotEqual | IsNotNull, _) => all_but_one(),
            (Less | AtMost | Greater | AtLeast, _) => 1.0 / 3.0,
            (In, args) => (1.0 / most_distinct() * (args.len() - 1) as f64).min(1.0),
            _ => 1.0 / most_distinct(),
        })
    }
}
