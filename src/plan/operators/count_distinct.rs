//! A COUNT(DISTINCT) with no GROUP BY would send every value to one reducer. On Tez, Hive first spreads the
//! values over many (`CountDistinctRewriteProc`).

use super::{Graph, Id, Kind, Mode, Op, ReduceSink};
use crate::base::Purpose;
use crate::plan::descriptors::{Aggregate, unchanged};
use crate::plan::expr::{AggregateCall, Column, Expr, Udaf};
use crate::plan::pass::Given;

/// The groupings that take the place of the two that were there.
struct Split {
    last: Id,
    input: Id,
    key: Expr,
    /// In the mappers, and then in the first reducers.
    hash: Aggregate,
    by_value: Aggregate,
    counting: Aggregate,
    /// In the one last reducer.
    total: Aggregate,
}

pub fn split(graph: &mut Graph, _: Given) {
    for Split { last, input, key, hash, by_value, counting, total } in
        graph.all().filter_map(split_of).collect::<Vec<_>>()
    {
        let mut op = graph.then(input, Kind::group_by(hash, Mode::Hash));
        op = graph.sink(op, ReduceSink::new(vec![key.clone()], vec![key], None, Purpose::GroupBy));
        op = graph.then(op, Kind::group_by(by_value, Mode::Partials));
        op = graph.then(op, Kind::group_by(counting, Mode::Partials));
        op = graph.sink(op, ReduceSink::new(Vec::new(), Vec::new(), Some(1), Purpose::GroupBy));
        op = graph.then(op, Kind::group_by(total, Mode::MergePartial));
        graph.replace(last, op);
    }
}

fn split_of(op: Op) -> Option<Split> {
    let (last, Mode::MergePartial) = op.kind().aggregate()? else { return None };
    let first = op.parent().sink().and(Some(op.parent().parent()))?;
    let (hash, Mode::Hash) = first.kind().aggregate()? else { return None };
    let distinct: Vec<_> = hash.calls.iter().filter(|(_, call)| call.distinct).collect();
    let ([(key, Expr::Column(_))], [(counted, AggregateCall { function: Udaf::Count, .. })]) =
        (hash.keys.as_slice(), distinct.as_slice())
    else {
        return None;
    };
    if !last.keys.is_empty() || hash.sets.is_some() {
        return None;
    }
    let plain: Vec<_> = hash.calls.iter().filter(|(_, call)| !call.distinct).cloned().collect();
    let again = |column: &Column, call: &AggregateCall| AggregateCall::new(call.function, vec![column.into()]);
    let carried: Vec<_> = plain.iter().map(|(column, call)| (column.clone(), again(column, call))).collect();
    let by_value = Aggregate { keys: unchanged(std::slice::from_ref(key)), calls: carried.clone(), sets: None };
    let counting = Aggregate {
        calls: [carried, vec![(counted.clone(), AggregateCall::new(Udaf::Count, vec![key.into()]))]].concat(),
        ..Aggregate::default()
    };
    let partials = last.calls.iter().filter_map(|(column, _)| {
        let (partial, call) = counting.calls.iter().find(|(it, _)| it == column)?;
        Some((column.clone(), again(partial, call)))
    });
    let total = Aggregate { calls: partials.collect(), ..Aggregate::default() };
    let hash = Aggregate { calls: plain, ..hash.clone() };
    Some(Split { last: op.id, input: first.parent().id, key: key.into(), hash, by_value, counting, total })
}
