//! A filter on the keys of one input of a join holds for other inputs too (`PredicateTransitivePropagate`).
//!
//! Only the last filter before the shuffle counts, and only if it tests nothing but the keys.

use super::{Graph, Id, Join, Kind, Op};
use crate::plan::conditions::simplify::without_repeats;
use crate::plan::expr::{Expr, Function};
use crate::plan::pass::Given;

pub fn propagate(graph: &mut Graph, _: Given) {
    for (sink, condition) in graph.all().flat_map(carried).collect::<Vec<_>>() {
        let parent = graph.get(sink).parent();
        match (parent.id, parent.kind()) {
            (filter, Kind::Filter(own)) => {
                let terms = [own.clone(), condition].map(|it| it.terms(Function::And)).concat();
                graph.set_kind(filter, Kind::Filter(Expr::joined(Function::And, without_repeats(terms))));
            }
            (parent, _) => _ = graph.insert_between(parent, sink, Kind::Filter(condition)),
        }
    }
}

/// The sinks of a join, each with a condition that another input gives it.
fn carried(op: Op) -> Vec<(Id, Expr)> {
    let Kind::Join(join) = op.kind() else { return Vec::new() };
    let mut found = Vec::new();
    for (from, sink) in op.parents().enumerate() {
        if let Kind::Filter(condition) = sink.parent().kind() {
            let each = reached(join, from).into_iter();
            found.extend(each.filter_map(|to| Some((op.parent_at(to).id, on_other_keys(condition, op, from, to)?))));
        }
    }
    found
}

/// The other inputs that may drop the rows which `from` has no match for.
fn reached(join: &Join, from: usize) -> Vec<usize> {
    let mut reached = vec![from];
    for at in 0..join.keys.len() {
        let Some(&source) = reached.get(at) else { break };
        for (right, (&left, kind)) in (1..).zip(join.partners.iter().zip(&join.kinds)) {
            let sides = [left, right];
            let target = (0..2).find(|&side| sides[1 - side] == source && !kind.keeps(side)).map(|side| sides[side]);
            reached.extend(target.filter(|it| !reached.contains(it)));
        }
    }
    reached.split_off(1)
}

/// A term on the keys of one parent of a join, as one on those of another.
pub fn on_other_keys(term: &Expr, op: Op, from: usize, to: usize) -> Option<Expr> {
    let Kind::Join(Join { keys, .. }) = op.kind() else { return None };
    let mut term = term.clone();
    term.replace(&|part| keys[to].get(keys[from].iter().position(|key| key == part)?).cloned());
    (!term.uses_any(&op.parent_at(from).outputs())).then_some(term)
}
