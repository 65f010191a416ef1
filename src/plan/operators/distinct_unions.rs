//! `a UNION b UNION c` removes repeats twice. Hive moves `c` to the first union and drops the second round
//! (`UnionDistinctMerger`). It does not work out the statistics again, so the shuffle is still sized for `a` and `b`.

use super::{Graph, Id, Kind, Op};
use crate::plan::descriptors::{Select, Union};
use crate::plan::expr::Expr;
use crate::plan::pass::Given;

pub fn merge(graph: &mut Graph, _: Given) {
    for id in graph.order() {
        if let Some(merger) = graph.has(id).then(|| Merger::ending_at(graph.get(id))).flatten() {
            merger.apply(graph);
        }
    }
}

struct Merger {
    /// The first union, and what takes its place.
    first_union: Id,
    union: Union,
    inputs: Vec<Id>,
    /// The last operators of the two rounds.
    first_end: Id,
    second_end: Id,
}

impl Merger {
    fn ending_at(second_end: Op) -> Option<Self> {
        let (second_union, second) = distinct_union(second_end)?;
        second_union.parents().enumerate().find_map(|(at, parent)| {
            let first_end = source(parent)?;
            let (first_union, first) = distinct_union(first_end).filter(|_| parent.outputs() == second.sides[at])?;
            let others = || (0..second.sides.len()).filter(|&other| other != at);
            let sides = first.sides.iter().chain(others().map(|other| &second.sides[other])).cloned().collect();
            let inputs = first_union.parents().chain(others().map(|other| second_union.parent_at(other)));
            Some(Self {
                first_union: first_union.id,
                union: Union { outputs: first.outputs.clone(), sides },
                inputs: inputs.map(|it| it.id).collect(),
                first_end: first_end.id,
                second_end: second_end.id,
            })
        })
    }

    fn apply(self, graph: &mut Graph) {
        let union = graph.add(Kind::Union(self.union), self.inputs);
        take_place(graph, union, self.first_union);
        let columns = graph.get(self.first_end).outputs();
        let items = graph.get(self.second_end).outputs().into_iter().zip(columns.iter().map(Expr::from)).collect();
        let renamed = graph.then(self.first_end, Kind::Select(Select { is_removed: true, ..Select::of(items) }));
        take_place(graph, renamed, self.second_end);
    }
}

fn take_place(graph: &mut Graph, new: Id, old: Id) {
    graph.get_mut(new).stats = graph.get(old).stats.clone();
    graph.replace(old, new);
}

/// The union whose repeats are removed by a grouping, a shuffle, and the grouping `end`.
fn distinct_union(end: Op<'_>) -> Option<(Op<'_>, &Union)> {
    end.kind().aggregate().filter(|(aggregate, _)| aggregate.calls.is_empty())?;
    let sink = source(end.parent()).filter(|it| it.sink().is_some())?;
    let hash = source(sink.parent())?;
    let (aggregate, _) = hash.kind().aggregate()?;
    let op = source(hash.parent())?;
    let Kind::Union(union) = op.kind() else { return None };
    let outputs = hash.parent().outputs();
    aggregate.keys.iter().map(|(_, key)| key.column()).eq(outputs.iter().map(Some)).then_some((op, union))
}

/// The operator that Hive has in this place, unless its rows go elsewhere too.
fn source(op: Op<'_>) -> Option<Op<'_>> {
    op.chain().take_while(|it| !it.branches()).find(|it| !it.kind().is_removed())
}
