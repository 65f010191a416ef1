//! The inserts of a multi-insert. Those that group by the same keys share one shuffle of plain rows
//! (`SemanticAnalyzer.genGroupByPlan1ReduceMultiGBY`).

use super::{Lowering, reads_from_clause};
use crate::base::Purpose;
use crate::plan::conditions::simplify::without_repeats;
use crate::plan::descriptors::{Aggregate, Select, unchanged};
use crate::plan::expr::{Expr, Function};
use crate::plan::logical::{Node, Op};
use crate::plan::operators::{Id, Kind, ReduceSink};

/// The GROUP BY of one insert.
struct Grouping<'a> {
    aggregate: &'a Aggregate,
    condition: Option<&'a Expr>,
    keys: Vec<Expr>,
    distinct_arguments: Vec<Expr>,
}

impl<'a> Grouping<'a> {
    fn of(insert: &'a Node) -> Option<Self> {
        insert.chain().find_map(|node| match &node.op {
            Op::Aggregate(aggregate @ Aggregate { sets: None, .. }) if reads_from_clause(node) => {
                let condition = if let Op::Filter(it) = &node.input().op { Some(it) } else { None };
                let keys = aggregate.keys.iter().map(|(_, key)| key.clone()).collect();
                let distinct_calls = aggregate.calls.iter().filter(|(_, call)| call.distinct);
                let distinct_arguments = distinct_calls.flat_map(|(_, call)| call.args.clone()).collect();
                Some(Self { aggregate, condition, keys, distinct_arguments })
            }
            _ => None,
        })
    }

    /// `getCommonGroupByDestGroups`
    fn is_like(&self, other: &Self) -> bool {
        let is_same = |a: &[Expr], b: &[Expr]| a.len() == b.len() && a.iter().all(|it| b.contains(it));
        is_same(&self.keys, &other.keys) && is_same(&self.distinct_arguments, &other.distinct_arguments)
    }
}

impl Lowering<'_> {
    pub(super) fn multi_insert(&mut self, from: &Node, inserts: &[Node]) -> Id {
        let (rows, tuning) = (self.lower(from), self.optimizer.tuning);
        let may_share = tuning.share_groupings && !tuning.skewed_groups;
        let groupings: Vec<_> = inserts.iter().map(|it| Grouping::of(it).filter(|_| may_share)).collect();
        let mut shuffles: Vec<(&Grouping, Id)> = Vec::new();
        for (insert, own) in inserts.iter().zip(&groupings) {
            let is_alike = |other: &Grouping| own.as_ref().is_some_and(|own| own.is_like(other));
            if !shuffles.iter().any(|(first, _)| is_alike(first)) {
                let alike: Vec<&Grouping> = groupings.iter().flatten().filter(|it| is_alike(it)).collect();
                if alike.len() > 1 {
                    shuffles.push((alike[0], self.shared_shuffle(rows, &alike)));
                }
            }
            let shuffled = shuffles.iter().find(|(first, _)| is_alike(first)).map(|(_, id)| *id);
            (self.from, self.is_from_shuffled) = (Some(shuffled.unwrap_or(rows)), shuffled.is_some());
            self.lower(insert);
        }
        rows
    }

    fn shared_shuffle(&mut self, rows: Id, groupings: &[&Grouping]) -> Id {
        let conditions: Option<Vec<Expr>> = groupings.iter().rev().map(|it| it.condition.cloned()).collect();
        let any = conditions.map(|each| Expr::joined(Function::Or, without_repeats(each)));
        let filtered = self.graph.filtered(rows, any.into_iter().collect());
        let (first, selected) = (groupings[0], self.graph.select_all(filtered, true));
        let keys = first.keys.clone();
        let sorted = without_repeats(keys.iter().chain(&first.distinct_arguments).cloned().collect());
        let (count, distinct_calls) = (keys.is_empty().then_some(1), first.aggregate.distinct_calls());
        let sink = ReduceSink { distinct_calls, ..ReduceSink::new(sorted, keys, count, Purpose::GroupBy) };
        let sink = self.graph.sink(selected, sink);
        // Hive's FORWARD operator, which changes nothing.
        let items = unchanged(&self.graph.get(sink).outputs());
        self.graph.then(sink, Kind::Select(Select { is_removed: true, ..Select::of(items) }))
    }
}
