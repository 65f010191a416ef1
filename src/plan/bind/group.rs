//! GROUP BY: its keys and grouping sets, and the rewriting of later expressions in terms of them.

use super::binder::Binder;
use super::block::Block;
use super::failure::{Binding, invalid};
use crate::base::Span;
use crate::base::hashed::Map;
use crate::catalog::DataType;
use crate::estimate::ByKey;
use crate::hql::ast::{self, Sets};
use crate::plan::descriptors::Aggregate;
use crate::plan::expr::{Column, ColumnSet, Expr};

/// A CUBE of 16 keys makes 65,536 sets.
const MOST_CUBE_KEYS: usize = 16;

impl Binder<'_> {
    /// The grouping with its keys and sets, but no calls yet.
    pub(super) fn grouping(
        &mut self,
        group_by: &ast::GroupBy,
        items: &[ast::Item],
        block: &mut Block,
    ) -> Binding<Aggregate> {
        let by_position = self.tuning.group_by_position || self.tuning.both_by_position;
        let mut keys: Vec<(Column, Expr)> = Vec::new();
        let mut positions: Map<Expr, usize> = Map::default();
        let mut key = |binder: &mut Self, written: &ast::Expr| {
            let item = position(written).filter(|_| by_position).and_then(|at| items.get(at));
            let expr = binder.expr(if let Some(ast::Item::Expr(expr, _)) = item { expr } else { written }, block)?;
            let at = *positions.entry(expr).or_insert_with_key(|expr| {
                keys.push(binder.columns.define(expr.clone()));
                keys.len() - 1
            });
            Ok(keys[at].0.clone())
        };
        let mut each = |binder: &mut Self, exprs: &[ast::Expr]| {
            exprs.iter().map(|it| key(binder, it)).collect::<Binding<Vec<_>>>()
        };
        let listed = each(self, &group_by.keys)?;
        let sets = match &group_by.sets {
            Sets::None => None,
            Sets::Rollup => Some((0..=listed.len()).map(|count| listed[..count].to_vec()).collect()),
            Sets::Cube if listed.len() > MOST_CUBE_KEYS => {
                return Err(invalid(group_by.keys[0].span, format!("a CUBE may have at most {MOST_CUBE_KEYS} keys")));
            }
            Sets::Cube => {
                let subset = |mask: usize| {
                    listed.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1).map(|(_, it)| it.clone()).collect()
                };
                Some((0..1 << listed.len()).map(subset).collect())
            }
            Sets::Listed(sets) => Some(sets.iter().map(|set| each(self, set)).collect::<Binding<_>>()?),
        };
        let id_type = if self.tuning.release.has_wide_grouping_id() { DataType::BigInt } else { DataType::Int };
        Ok(Aggregate {
            keys,
            calls: Vec::new(),
            sets: sets.map(|sets| (self.columns.add("grouping__id", id_type), sets)),
        })
    }
}

/// The index that `GROUP BY 2` or `ORDER BY 2` names.
pub fn position(expr: &ast::Expr) -> Option<usize> {
    if let ast::ExprKind::Number(text) = &expr.kind { text.parse::<usize>().ok()?.checked_sub(1) } else { None }
}

/// Rewrites expressions over the `input` of a grouping as ones over its output. Each has the place to blame.
pub fn after_grouping<'e>(
    exprs: impl Iterator<Item = (&'e mut Expr, Span)>,
    keys: &[(Column, Expr)],
    input: &[Column],
) -> Binding<()> {
    let computed = keys.iter().filter(|(_, key)| key.constant().is_none());
    let (keys, input): (Map<_, _>, _) = (computed.map(|(column, key)| (key, column)).collect(), ByKey::new(input));
    for (expr, span) in exprs {
        expr.replace(&|part| keys.get(part).map(|&column| column.into()));
        if let Some(column) = expr.columns().find(|column| input.has(column)) {
            return Err(invalid(span, format!("`{}` must be in the GROUP BY, or inside an aggregate", column.name)));
        }
    }
    Ok(())
}
