//! The operators of a GROUP BY: usually a hash table in the mappers, a shuffle, and a merge in the reducers.

use super::Lowering;
use crate::base::Purpose;
use crate::catalog::DataType;
use crate::estimate::ColumnKey;
use crate::plan::descriptors::{Aggregate, defined, unchanged};
use crate::plan::expr::{AggregateCall, Column, Expr, Function};
use crate::plan::operators::{GroupBy, Id, Kind, Mode, ReduceSink};

impl Lowering<'_> {
    /// `gathers_for` is as in `GroupBy`.
    pub(super) fn group(&mut self, parent: Id, aggregate: Aggregate, gathers_for: Option<Id>) -> Id {
        let (tuning, graph) = (self.optimizer.tuning, &mut self.graph);
        let group_by = |aggregate, mode| Kind::GroupBy(GroupBy { aggregate, mode, gathers_for });
        let purpose = if gathers_for.is_some() { Purpose::ColumnStatistics } else { Purpose::GroupBy };
        let has_many_sets =
            aggregate.sets.as_ref().is_some_and(|(_, sets)| sets.len() as i32 > tuning.most_sets_in_one_job);
        let keys: Vec<Column> = defined(&aggregate.keys).cloned().collect();
        let arguments = distinct_arguments(&aggregate);
        let is_hashed = tuning.map_aggregation;
        let is_skewed = tuning.skewed_groups && (!keys.is_empty() || !arguments.is_empty() || !is_hashed);

        // The first shuffle gets partial results, or plain rows with the keys computed.
        let mut last = graph.select_all(parent, true);
        if is_hashed {
            let hash = Aggregate {
                keys: [aggregate.keys.clone(), arguments.clone()].concat(),
                calls: partial(&aggregate.calls),
                sets: aggregate.sets.clone().filter(|_| !has_many_sets),
            };
            last = graph.then(last, group_by(hash, Mode::Hash));
        }
        let key_of = |(column, expr): &(Column, Expr)| if is_hashed { column.into() } else { expr.clone() };
        let id = aggregate.sets.iter().filter(|_| !has_many_sets).map(|(id, _)| Expr::from(id));
        let by_keys: Vec<Expr> = aggregate.keys.iter().map(key_of).chain(id).collect();
        let sorted: Vec<Expr> = by_keys.iter().cloned().chain(arguments.iter().map(key_of)).collect();
        let spread = match is_skewed {
            true if arguments.is_empty() => vec![Expr::Call(Function::Rand, Vec::new(), DataType::Double)],
            true => sorted.clone(),
            false => by_keys,
        };
        let single = keys.is_empty().then_some(1);
        let distinct_calls = aggregate.distinct_calls();
        let sink = ReduceSink::new(sorted, spread, single.filter(|_| !is_skewed), purpose);
        last = graph.sink(last, ReduceSink { distinct_calls, ..sink });

        let merging =
            Aggregate { keys: unchanged(&keys), calls: merged(&aggregate.calls, &[]), sets: aggregate.sets.clone() };
        let second = if is_hashed {
            Aggregate { calls: merged(&aggregate.calls, &arguments), ..merging.clone() }
        } else {
            aggregate
        };
        if !is_skewed && !has_many_sets {
            return graph.then(last, group_by(second, if is_hashed { Mode::MergePartial } else { Mode::Complete }));
        }

        // Skewed keys, or many sets, take a second shuffle.
        let by_keys: Vec<Expr> = keys.iter().chain(merging.sets.iter().map(|(id, _)| id)).map(Expr::from).collect();
        let partials = merging.calls.iter().map(|(_, call)| call.args[0].columns().next().cloned());
        let calls =
            second.calls.iter().zip(partials).filter_map(|((_, call), column)| Some((column?, call.clone()))).collect();
        last = graph.then(last, group_by(Aggregate { calls, ..second }, Mode::Partials));
        last = graph.sink(last, ReduceSink::new(by_keys.clone(), by_keys, single, purpose));
        graph.then(last, group_by(merging, Mode::MergePartial))
    }
}

/// The arguments of DISTINCT calls that are not keys already. They travel as further keys.
fn distinct_arguments(aggregate: &Aggregate) -> Vec<(Column, Expr)> {
    let mut arguments: Vec<(Column, Expr)> = Vec::new();
    for (result, call) in aggregate.calls.iter().filter(|(_, call)| call.distinct) {
        for (at, arg) in call.args.iter().enumerate() {
            if !aggregate.keys.iter().chain(&arguments).any(|(_, key)| key == arg) {
                let name = arg.columns().next().map_or(&result.name, |column| &column.name).clone();
                arguments.push((
                    Column { key: derived_key(result, at), name, ty: arg.ty().clone(), is_virtual: false },
                    arg.clone(),
                ));
            }
        }
    }
    arguments
}

/// Keys from the binder stay far below 2^24.
fn derived_key(result: &Column, at: usize) -> ColumnKey {
    result.key | (at.min(254) as ColumnKey + 1) << 24
}

/// A partial result keeps the key of the final one, with another type.
fn partial(calls: &[(Column, AggregateCall)]) -> Vec<(Column, AggregateCall)> {
    calls.iter().map(|(column, call)| (Column { ty: call.partial_type(), ..column.clone() }, call.clone())).collect()
}

/// The calls over partial results. Where `arguments` are among the keys, DISTINCT calls read those instead.
fn merged(calls: &[(Column, AggregateCall)], arguments: &[(Column, Expr)]) -> Vec<(Column, AggregateCall)> {
    let merge = |((column, call), (partial, _)): (&(Column, AggregateCall), (Column, _))| {
        let keys = arguments.iter().filter(|(_, key)| call.distinct && call.args.contains(key));
        let args: Vec<Expr> = keys.map(|(key, _)| key.into()).collect();
        let call = AggregateCall {
            distinct: !args.is_empty(),
            args: if args.is_empty() { vec![Expr::Column(partial)] } else { args },
            ..*call
        };
        (column.clone(), call)
    };
    calls.iter().zip(partial(calls)).map(merge).collect()
}
