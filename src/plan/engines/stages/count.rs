//! The size that each engine goes by for a stage, and the reducers that it makes of it.

use super::cut::Cutter;
use super::stage::{Reduce, Work};
use crate::base::{Engine, Purpose};
use crate::estimate::{Reason, Reducers, reducers, tied_reducers};
use crate::plan::expr::Expr;
use crate::plan::operators::{Kind, Mode, Op, ReduceSink};

impl Cutter<'_> {
    /// The stage that begins with `reader`, and that `senders` shuffle to.
    pub(super) fn reduce(&self, reader: Op, senders: &[usize]) -> Reduce {
        let (tuning, load) = (self.given.tuning, reader.parent().load);
        let sink = reader.parent().sink().expect("a reducer begins after a sink");
        let by_operators =
            tuning.engine == Engine::Tez || tuning.engine == Engine::Spark && tuning.spark_uses_operator_stats;
        let is_later = !by_operators && senders.iter().any(|&from| self.is_read_from_files(from));
        let believed_bytes = if by_operators { load.bytes } else { self.scanned(senders).filter(|_| !is_later) };
        let reducers = match (sink.count.or_else(|| self.buckets_after(reader)), load.tied_bytes) {
            (Some(count), _) => Some(Reducers::exactly(count, Reason::Design)),
            (None, Some(_)) => tied_reducers(load.tied_bytes, tuning),
            (None, None) => {
                let inherited =
                    || (is_later && tuning.engine == Engine::Spark).then(|| self.largest_before(senders))?;
                reducers(believed_bytes, tuning).or_else(inherited)
            }
        };
        Reduce {
            distinct_calls: sink.distinct_calls,
            purpose: sink.purpose,
            key_names: key_names(sink),
            believed_bytes,
            tied_bytes: load.tied_bytes,
            is_sorted: !sink.keys.is_empty() || sink.purpose == Purpose::Relay,
            is_sized_at_run_time: is_later && reducers.is_none(),
            is_held_by_statistics: is_held_by_statistics(reader, sink),
            changes_rows: reader.ancestors().any(changes_rows),
            reducers,
            ..Reduce::default()
        }
    }

    /// A job's mappers feed one shuffle. Any other needs a job of its own.
    fn is_read_from_files(&self, sender: usize) -> bool {
        let vertex = &self.vertices[sender];
        let is_taken = !vertex.reducers.is_empty() || vertex.is_written_out;
        let reads_cte =
            matches!(&vertex.stage.work, Work::Map(Some(it)) if self.given.selections[it.read].table.is_of_cte());
        vertex.stage.reduce().is_some() || reads_cte || self.given.tuning.engine == Engine::MapReduce && is_taken
    }

    /// MapReduce counts a directory once, however many scans read it.
    fn scanned(&self, senders: &[usize]) -> Option<i64> {
        let mut inputs = Vec::new();
        for &from in senders {
            if let Work::Map(Some(input)) = &self.vertices[from].stage.work {
                inputs.push((&input.table, input.partitions, input.believed_bytes?));
            }
        }
        if self.given.tuning.engine == Engine::MapReduce {
            inputs.sort_unstable();
            inputs.dedup();
        }
        Some(inputs.into_iter().map(|(.., bytes)| bytes).fold(0, i64::saturating_add))
    }

    /// On Spark, the buckets of the table that is written set every count before it.
    fn buckets_after(&self, reader: Op) -> Option<i32> {
        let tuning = self.given.tuning;
        let buckets = |op: Op| {
            let Kind::FileSink(write) = op.kind() else { return None };
            write.table.as_ref()?.storage.buckets?.try_into().ok()
        };
        (tuning.engine == Engine::Spark && tuning.fixed_reducers <= 0)
            .then(|| reader.descendants().find_map(buckets))?
    }

    /// Without operator statistics, Spark keeps the largest count so far.
    fn largest_before(&self, senders: &[usize]) -> Option<Reducers> {
        let mut pending = senders.to_vec();
        let before = std::iter::from_fn(|| {
            let stage = &self.vertices[pending.pop()?].stage;
            pending.extend(&stage.inputs);
            Some(stage)
        });
        before.filter_map(|stage| stage.reduce()?.reducers).max_by_key(|it| it.start)
    }
}

fn is_held_by_statistics(reader: Op, sink: &ReduceSink) -> bool {
    let is_merged =
        |op: Op| matches!(op.kind(), Kind::GroupBy(it) if it.gathers_for.is_some() && it.mode == Mode::Complete);
    let is_one_anyway = sink.partition_by.is_empty() && sink.purpose != Purpose::SortBy;
    sink.count == Some(1) && !is_one_anyway && reader.descendants().any(is_merged)
}

/// Whether it is the scan that gives the ids of the rows to change.
fn changes_rows(op: Op) -> bool {
    let is_change = |op: Op| matches!(op.kind(), Kind::FileSink(write) if write.row_id().is_some());
    op.scan().is_some_and(|scan| scan.table.is_transactional()) && op.descendants().any(is_change)
}

fn key_names(sink: &ReduceSink) -> Vec<String> {
    let has_columns = sink.partition_by.iter().any(|key| key.columns().next().is_some());
    let keys = match sink.purpose {
        Purpose::ColumnStatistics | Purpose::Relay => &[][..],
        _ if has_columns => &sink.partition_by,
        _ => &sink.keys,
    };
    let mut names: Vec<String> = keys.iter().flat_map(Expr::columns).map(|column| column.name.to_string()).collect();
    names.dedup();
    names
}
