//! A LIMIT after a left join needs no more rows of the left input than that (`OrderlessLimitPushDownOptimizer`).

use super::{Graph, Id, Kind, Op};
use crate::hql::ast::JoinKind;
use crate::plan::pass::Given;

pub fn push_through_left_joins(graph: &mut Graph, _: Given) {
    let is_movable = |op: &Op| matches!(op.kind(), Kind::Limit(_)) && left_sink(source(*op)).is_some();
    for mut limit in graph.all().filter(is_movable).map(|op| op.id).collect::<Vec<_>>() {
        let kind = graph.get(limit).kind().clone();
        loop {
            let source = source(graph.get(limit));
            let (source, sink) = (source.id, left_sink(source));
            if graph.get(limit).parent().id != source {
                graph.bypass(limit);
                graph.insert_after(source, kind.clone());
            }
            let Some(sink) = sink else { break };
            limit = graph.insert_between(graph.get(sink).parent().id, sink, kind.clone());
        }
    }
}

/// The earliest operator that a LIMIT can follow by passing only SELECTs.
fn source(limit: Op) -> Op {
    let is_passed = |op: &Op| matches!(op.kind(), Kind::Select(_)) && !op.branches() && !op.parent().branches();
    limit.parent().chain().find(|op| !is_passed(op)).unwrap_or(limit.parent())
}

fn left_sink(op: Op) -> Option<Id> {
    matches!(op.kind(), Kind::Join(join) if join.kinds == [JoinKind::Left] && !op.branches())
        .then(|| op.parent_at(0).id)
}
