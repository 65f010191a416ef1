//! The size that each engine goes by for a stage, and the reducers that it makes of it.

use super::cut::Cutter;
use super::graph::Edge;
use super::{Reduce, Work};
use crate::base::Engine;
use crate::estimate::{Reason, Reducers, reducers, tied_reducers};
use crate::plan::expr::Expr;
use crate::plan::node::{Node, Op};
use crate::plan::physical::{STATISTICS, repeats_keys};

/// Of the shuffles, each counted once.
pub fn believed(shuffles: &[&Node]) -> Option<i64> {
    shuffles.iter().try_fold(0, |sum: i64, node| Some(sum.saturating_add(node.stats.as_ref()?.bytes)))
}

impl<'a> Cutter<'a> {
    /// Opens the stage that `edges` go to.
    pub(super) fn reducer(&mut self, reader: &'a Node, edges: Vec<Edge<'a>>) -> usize {
        let (tuning, mut shuffles) = (self.tuning, edges.iter().map(|edge| edge.shuffle).collect::<Vec<_>>());
        shuffles.dedup_by_key(|node| node.id);
        let Op::Shuffle(shuffle) = &shuffles[0].op else { unreachable!("an edge starts at a shuffle") };
        let by_operators =
            tuning.engine == Engine::Tez || tuning.engine == Engine::Spark && tuning.spark_uses_operator_stats;
        let is_later = !by_operators && edges.iter().any(|edge| self.is_read_from_files(edge));
        let believed_bytes =
            if by_operators { believed(&shuffles) } else { self.scanned(&edges).filter(|_| !is_later) };
        // Without operator statistics, Spark keeps the largest count so far.
        let inherited = || {
            let before =
                edges.iter().flat_map(|edge| self.graph.all().filter(|(at, _)| self.graph.feeding(edge.from)[*at]));
            before
                .filter_map(|(_, it)| it.stage.reduce()?.reducers)
                .max_by_key(|it| it.start)
                .filter(|_| is_later && tuning.engine == Engine::Spark)
        };
        let reducers = match shuffle.count.or(self.buckets.filter(|_| tuning.fixed_reducers <= 0)) {
            Some(count) => Some(Reducers::exactly(count, Reason::Design)),
            None => reducers(believed_bytes, tuning).or_else(inherited),
        };
        let keys = if shuffle.partition_by.iter().all(|key| key.columns().next().is_none()) {
            &shuffle.keys
        } else {
            &shuffle.partition_by
        };
        let mut key_names: Vec<String> =
            keys.iter().flat_map(Expr::columns).map(|column| column.name.to_string()).collect();
        key_names.dedup();
        key_names.retain(|_| shuffle.purpose != STATISTICS);
        let reduce = Reduce {
            distinct_calls: shuffle.distinct_calls,
            purpose: shuffle.purpose,
            key_names,
            believed_bytes,
            is_sorted: !shuffle.keys.is_empty(),
            is_sized_at_run_time: is_later && reducers.is_none(),
            reducers,
            ..Reduce::default()
        };
        let ties = tuning.engine == Engine::Tez && tuning.tie_joins && tuning.release.ties_repeated_shuffles();
        let tied: Vec<usize> =
            edges.iter().filter(|edge| ties && repeats_keys(edge.shuffle)).map(|edge| edge.from).collect();
        let stage = self.graph.add(Work::Reduce(reduce), reader, edges);
        if !tied.is_empty() {
            let earlier = self.ties.extract_if(.., |group| group.iter().any(|at| tied.contains(at))).flatten();
            let group = earlier.chain(tied.iter().copied()).chain([stage]).collect();
            self.ties.push(group);
        }
        stage
    }

    /// A job's mappers feed one shuffle. Any other needs a job of its own.
    fn is_read_from_files(&self, edge: &Edge) -> bool {
        let is_taken = || {
            self.graph.leaving(edge.from).any(|(_, other)| !other.is_broadcast) || self.written_out.contains(&edge.from)
        };
        self.graph[edge.from].stage.reduce().is_some() || self.tuning.engine == Engine::MapReduce && is_taken()
    }

    /// MapReduce counts a directory once, however many scans read it.
    fn scanned(&self, edges: &[Edge]) -> Option<i64> {
        let mut inputs = Vec::new();
        for edge in edges {
            if let Work::Map(Some(input)) = &self.graph[edge.from].stage.work {
                let seen = (&input.table, input.partitions, input.believed_bytes?);
                inputs.extend((self.tuning.engine != Engine::MapReduce || !inputs.contains(&seen)).then_some(seen));
            }
        }
        Some(inputs.into_iter().map(|(.., bytes)| bytes).fold(0, i64::saturating_add))
    }

    pub(super) fn settle_ties(&mut self) {
        for group in std::mem::take(&mut self.ties) {
            let mut members: Vec<&mut Reduce> = (self.graph.vertices.iter_mut().enumerate())
                .filter_map(|(at, vertex)| {
                    if let Work::Reduce(reduce) = &mut vertex.as_mut()?.stage.work {
                        Some(reduce).filter(|_| group.contains(&at))
                    } else {
                        None
                    }
                })
                .collect();
            let largest = members.iter().try_fold(0, |most, it| Some(it.believed_bytes?.max(most)));
            members
                .iter_mut()
                .for_each(|it| (it.tied_bytes, it.reducers) = (largest, tied_reducers(largest, self.tuning)));
        }
    }
}
