//! Reads of every partition of a large table.

use super::comment::Comment;
use super::reviewed::{LARGE, Reviewed};
use crate::base::Engine;
use crate::base::number::{counted, size};
use crate::base::text::first_few;
use crate::catalog::Selection;
use crate::lint::Rule;
use crate::plan::{Pruning, Work};

const DYNAMIC_PRUNING: [(Engine, &str); 2] =
    [(Engine::Tez, "hive.tez.dynamic.partition.pruning"), (Engine::Spark, "hive.spark.dynamic.partition.pruning")];

pub fn comments(it: &Reviewed) -> Vec<Comment> {
    let read_by = |work: &Work| if let Work::Map(Some(input)) = work { Some(input.read) } else { None };
    it.case.forecast.stages.iter().filter_map(|stage| on_read(it, read_by(&stage.work)?)).collect()
}

fn on_read(it: &Reviewed, at: usize) -> Option<Comment> {
    let (read, selection, outline) = (&it.prepared.reads[at], &it.selections[at], &it.prepared.outline);
    let is_whole = selection.partition_count > 1 && selection.partitions() == Some(selection.partition_count);
    let bytes = bytes_of(selection).filter(|&bytes| is_whole && bytes / LARGE >= it.case.goal.target)?;
    let pruning = Some(read.pruning(selection)).filter(|&it| it != Pruning::Possible)?;
    let whole =
        format!("all {} of {} ({})", counted(selection.partition_count, "partition"), read.table.name, size(bytes));
    let tests = || outline.key_tests.iter().filter(|test| test.read == at);
    let lost = match pruning {
        Pruning::Unconverted => tests().next().map(|test| {
            let message = format!(
                "the values of {} do not convert to the type that this test needs, so Hive reads {whole}, and the test \
                 holds for no row. Compare the key with text in its own form.",
                test.key
            );
            (test.span, message)
        }),
        Pruning::Mixed => tests().next().map(|test| {
            let message = format!(
                "this test of {} needs more than the partition keys, so Hive reads {whole}. Add a test of the key alone.",
                test.key
            );
            (test.span, message)
        }),
        _ => tests().find(|test| test.is_on_kept_side).map(|test| {
            let message = format!(
                "an outer join keeps every row of this side whatever its ON clause says, so Hive reads {whole}. If only \
                 those partitions are wanted, test {} in WHERE, or in a subquery.",
                test.key
            );
            (test.span, message)
        }),
    };
    if let Some((span, message)) = lost {
        return Some(Comment::warning(Rule::PruningLost, Some(span), message));
    }
    let keys: Vec<&str> = read.table.partition_keys.iter().map(|key| key.name.as_str()).collect();
    let message =
        format!("no filter skips a partition, so Hive reads {whole}. Add a filter on {}.", first_few(&keys, 3));
    (!is_pruned_by_join(it, at) && !outline.limited.contains(&at))
        .then(|| Comment::warning(Rule::NoPartitionFilter, Some(outline.reads[at]), message))
}

/// On disk, or else as rows.
fn bytes_of(selection: &Selection) -> Option<i64> {
    let on_disk = selection.parts.iter().filter_map(|part| part.file_bytes()).reduce(i64::saturating_add);
    on_disk.filter(|&bytes| bytes > 0).or(selection.totals().raw_bytes)
}

/// Whether the other side of a join tells Hive at run time which partitions it needs.
fn is_pruned_by_join(it: &Reviewed, read: usize) -> bool {
    let is_on =
        |(engine, key): (Engine, &str)| engine == it.case.tuning.engine && it.case.settings.value(key) == Some(true);
    let table = &it.prepared.reads[read].table.name;
    DYNAMIC_PRUNING.into_iter().any(is_on)
        && it.case.forecast.joins.iter().any(|join| {
            let mut own = join.inputs.iter().filter(|input| input.reads.contains(&read));
            own.find(|input| input.joined_partition_key.as_ref().is_some_and(|(name, _)| name == table)).is_some_and(
                |own| {
                    let mut others = join.inputs.iter().filter(|input| input.shuffle != own.shuffle);
                    others.any(|other| other.is_filtered || other.believed_rows < own.believed_rows)
                },
            )
        })
}
