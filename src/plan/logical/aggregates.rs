//! AVG and the variances as sums and counts (`HiveAggregateReduceFunctionsRule`, `HiveAggregateReduceRule`).

use super::keys::nulls::never_null;
use super::{Node, Op, Tree};
use crate::base::Release;
use crate::base::hashed::Map;
use crate::catalog::DataType;
use crate::plan::descriptors::unchanged;
use crate::plan::expr::{AggregateCall, Column, Columns, Expr, Function, Udaf, Value};
use crate::plan::pass::Given;

pub fn reduce_all(Tree { root, columns, .. }: &mut Tree, given: Given) {
    root.each_up(&mut |node| reduce(node, columns, given.tuning.release));
}

fn reduce(node: &mut Node, columns: &mut Columns, release: Release) {
    if !matches!(node.op, Op::Aggregate(_)) {
        return;
    }
    let mut items = unchanged(&node.outputs());
    let never_null = never_null(node.input());
    let has_value = |arg: &Expr| match arg {
        Expr::Column(column) => never_null.contains(column),
        other => other.constant().is_some_and(|it| *it != Value::Null),
    };
    let Op::Aggregate(aggregate) = &mut node.op else { return };
    let (mut calls, mut definitions) = (Vec::<(Column, AggregateCall)>::new(), Vec::new());
    let mut positions: Map<AggregateCall, usize> = Map::default();
    for (column, call) in std::mem::take(&mut aggregate.calls) {
        let mut part = |mut part: AggregateCall, column: Option<&Column>| {
            if part.function == Udaf::Count && !part.distinct && part.args.iter().all(has_value) {
                part.args.clear();
            }
            let at = *positions.entry(part).or_insert_with_key(|part| {
                calls.push((
                    column.cloned().unwrap_or_else(|| columns.add(part.function.name(), part.result_type())),
                    part.clone(),
                ));
                calls.len() - 1
            });
            Expr::from(&calls[at].0)
        };
        let of = |function, arg: Expr| AggregateCall { function, args: vec![arg], distinct: call.distinct };
        let definition = match call.args.as_slice() {
            [arg] if call.function == Udaf::Avg => Expr::Call(
                Function::Divide,
                [of(Udaf::Sum, arg.clone()), of(Udaf::Count, arg.clone())].map(|it| part(it, None)).into(),
                column.ty.clone(),
            ),
            [arg] if call.function.is_variance() => {
                let real = if *arg.ty() == DataType::Double {
                    arg.clone()
                } else {
                    Expr::Call(Function::VarianceTerm, vec![arg.clone()], DataType::Double)
                };
                let square = Expr::Call(Function::VarianceTerm, vec![arg.clone(), arg.clone()], DataType::Double);
                let counted = if release.counts_cast_for_variance() && arg.constant().is_none() {
                    real.clone()
                } else {
                    arg.clone()
                };
                let parts = [of(Udaf::Sum, square), of(Udaf::Sum, real), of(Udaf::Count, counted)];
                // The name stands for the formula, which differs between the variances.
                let args = parts.map(|it| part(it, None)).into_iter().chain([Expr::text(call.function.name())]);
                Expr::Call(Function::Power, args.collect(), DataType::Double)
            }
            _ => part(call.clone(), Some(&column)),
        };
        if definition.column() != Some(&column) {
            definitions.push((column, definition));
        }
    }
    aggregate.calls = calls;
    if !definitions.is_empty() {
        Expr::inline_all(items.iter_mut().map(|(_, expr)| expr), &definitions);
        node.update(|node| node.select(items));
    }
}
