//! Whether a join needs its shuffle (`ConvertJoinMapJoin`, `SparkMapJoinOptimizer`, `CommonJoinTaskDispatcher`).
//!
//! The sizes are worked out before this is settled, so it changes none of them.

use super::layout::{buckets, is_sorted};
use crate::base::Engine;
use crate::catalog::{DataType, Selection};
use crate::estimate::{Stats, bytes_on_disk};
use crate::hql::ast::JoinKind;
use crate::plan::node::{Joined, Method, Node, Op};
use crate::plan::stats::of_expression;
use crate::settings::Tuning;

struct Case<'a> {
    joined: &'a Joined,
    /// Each a shuffle.
    inputs: &'a [Node],
    selections: &'a [Selection],
    tuning: &'a Tuning,
}

/// Joins nearer the tables must have their method already.
pub fn choose(node: &mut Node, selections: &[Selection], tuning: &Tuning) {
    let Op::Joined(joined) = &mut node.op else { return };
    let case = Case { joined, inputs: &node.inputs, selections, tuning };
    let hashed = || match tuning.engine {
        _ if !tuning.map_joins => None,
        Engine::Tez => case.on_tez(),
        Engine::Spark => case.on_spark(),
        Engine::MapReduce => case.on_map_reduce(),
    };
    let method =
        if tuning.engine == Engine::Tez { hashed().or_else(|| case.merged()) } else { case.merged().or_else(hashed) };
    joined.method = method.unwrap_or(Method::Shuffled);
}

/// The inputs that a map join may stream: those whose unmatched rows must come out, if any must.
fn preserved(joined: &Joined) -> Vec<usize> {
    let (mut inputs, mut is_open) = (vec![0], true);
    for (kind, right) in joined.kinds.iter().zip(1..) {
        match kind {
            JoinKind::Full => return Vec::new(),
            JoinKind::Right => (inputs, is_open) = (vec![right], true),
            JoinKind::Inner => inputs.extend(is_open.then_some(right)),
            _ => is_open = false,
        }
    }
    inputs
}

/// Of several joins in one, Tez streams none if the last is an outer join.
pub fn streamable(joined: &Joined, tuning: &Tuning) -> Vec<usize> {
    let is_barred =
        tuning.engine == Engine::Tez && matches!(joined.kinds[..], [_, .., last] if last.pads(0) || last.pads(1));
    if is_barred { Vec::new() } else { preserved(joined) }
}

/// The size that an engine holds against the map-join threshold. MapReduce goes by the files, and so knows it only of
/// an input that is read straight from them.
pub fn weight(input: &Node, selections: &[Selection], tuning: &Tuning) -> Option<i64> {
    let has = |test: fn(&Op) -> bool| input.walk().skip(1).any(|it| test(&it.op));
    let scanned = |size: &dyn Fn(&Node, usize) -> Option<i64>| {
        input.scans().try_fold(0, |sum: i64, (node, scan)| Some(sum.saturating_add(size(node, scan.read)?)))
    };
    match tuning.engine {
        Engine::Tez => Some(hashed_bytes(input.stats.as_ref()?, tuning)),
        Engine::Spark if !tuning.spark_joins_by_scans && !tuning.spark_joins_by_files => {
            Some(input.stats.as_ref()?.bytes)
        }
        Engine::Spark if has(|op| matches!(op, Op::Shuffle(_) | Op::Explode(_))) => Some(i64::MAX),
        Engine::Spark => scanned(&|node, _| Some(node.stats.as_ref()?.bytes)),
        Engine::MapReduce if has(|op| matches!(op, Op::Shuffle(_))) => None,
        Engine::MapReduce => scanned(&|_, read| bytes_on_disk(&selections[read]).0),
    }
}

/// What Hive believes that an input takes as a hash table.
fn hashed_bytes(stats: &Stats, tuning: &Tuning) -> i64 {
    if !tuning.release.counts_hash_slots() {
        return stats.bytes;
    }
    let slots = ((stats.rows.max(1) as f32 / tuning.hash_load).log2().ceil() as u32).min(62);
    let overhead = |ty: &DataType| match ty {
        _ if !tuning.release.discounts_hashed_objects() => 0,
        DataType::Binary => 40,
        DataType::Decimal(..) => 32,
        _ => 84 * i64::from(ty.is_text()) + 32 * i64::from(ty.is_time()),
    };
    let values = |nulls: i64| if nulls > 0 { stats.rows - nulls + 1 } else { stats.rows };
    let discount =
        stats.columns.iter().map(|it| values(it.nulls).saturating_mul(overhead(&it.ty))).fold(0, i64::saturating_add);
    // Hive lets this overflow, so an input of the largest size looks small.
    stats
        .bytes
        .wrapping_sub(discount)
        .wrapping_add(stats.rows.wrapping_mul(12))
        .wrapping_add(8_i64.wrapping_mul(1 << slots))
}

impl Case<'_> {
    fn weights(&self) -> impl Iterator<Item = Option<i64>> {
        self.inputs.iter().map(|input| weight(input, self.selections, self.tuning))
    }

    fn on_tez(&self) -> Option<Method> {
        let buckets_of = |input: &Node| {
            buckets(input, self.selections).filter(|_| self.tuning.bucket_map_joins && self.is_trusted())
        };
        let by_buckets = self.inputs.iter().filter_map(buckets_of).max().and_then(|count| self.fitting(count));
        by_buckets
            .filter(|(big, _)| buckets_of(&self.inputs[*big]).is_some())
            .or_else(|| self.fitting(1))
            .map(|(big, bytes)| Method::Hashed { big, bytes })
    }

    /// The input to stream, and the bytes of the others in each task. Where any could be streamed, it is the one
    /// that took the most rows to make.
    fn fitting(&self, buckets: i64) -> Option<(usize, i64)> {
        let (tuning, streamable) = (self.tuning, streamable(self.joined, self.tuning));
        let sizes: Vec<i64> = self.weights().collect::<Option<_>>()?;
        let fits = |bytes: i64| bytes / buckets <= tuning.map_join_bytes;
        let big = match (0..sizes.len()).find(|&at| !fits(sizes[at])) {
            Some(at) => Some(at).filter(|at| streamable.contains(at))?,
            None => streamable.into_iter().rev().max_by_key(|&at| (rows_spent(&self.inputs[at]), sizes[at]))?,
        };
        let others = || (0..sizes.len()).filter(|&at| at != big);
        let bytes = others().map(|at| sizes[at]).fold(0, i64::saturating_add);
        let is_crowded = tuning.most_hash_entries > 0
            && others().any(|at| entries(&self.inputs[at], tuning) > Some(tuning.most_hash_entries));
        (fits(bytes) && !(is_crowded && sizes[big] <= tuning.most_shuffled_bytes)).then_some((big, bytes / buckets))
    }

    fn on_spark(&self) -> Option<Method> {
        let (sizes, streamable): (Vec<i64>, _) =
            (self.weights().collect::<Option<_>>()?, streamable(self.joined, self.tuning));
        let is_union = |input: &Node| input.input().same_task().any(|it| matches!(it.op, Op::Union(..)));
        let big =
            streamable.into_iter().rev().max_by_key(|&at| sizes[at]).filter(|_| !self.inputs.iter().any(is_union))?;
        let earlier = self.inputs[big].input().same_task().find_map(|it| match it.op {
            Op::Joined(Joined { method: Method::Hashed { bytes, .. }, .. }) => Some(bytes),
            _ => None,
        });
        let bytes = (0..sizes.len())
            .filter(|&at| at != big)
            .map(|at| sizes[at])
            .fold(earlier.unwrap_or(0), i64::saturating_add);
        (bytes <= self.tuning.map_join_bytes).then_some(Method::Hashed { big, bytes })
    }

    fn on_map_reduce(&self) -> Option<Method> {
        let sizes: Vec<Option<i64>> = self.weights().collect();
        let others = |big: usize| {
            (0..sizes.len()).filter(|&at| at != big).try_fold(0, |sum: i64, at| Some(sum.saturating_add(sizes[at]?)))
        };
        let within = |limit: i64| {
            streamable(self.joined, self.tuning)
                .into_iter()
                .filter_map(|big| Some((big, others(big).filter(|&it| it <= limit)?)))
                .max_by_key(|&(big, _)| sizes[big].unwrap_or(i64::MAX))
        };
        match within(self.tuning.map_join_bytes).filter(|_| self.tuning.sure_map_joins) {
            Some((big, bytes)) => Some(Method::Hashed { big, bytes }),
            None => within(self.tuning.small_table_bytes).map(|(big, _)| Method::HashedLater { big }),
        }
    }

    fn merged(&self) -> Option<Method> {
        let is_shuffled = |input: &Node| input.chain().skip(1).any(|it| matches!(it.op, Op::Shuffle(_)));
        let is_alike = self
            .inputs
            .iter()
            .all(|input| is_shuffled(input) == (self.tuning.engine == Engine::Tez && is_shuffled(&self.inputs[0])));
        let is_sorted = |input: &Node| input.scans().count() == 1 && is_sorted(input, self.selections, self.tuning);
        let mean_part = |&at: &usize| {
            let selection = &self.selections[self.inputs[at].scans().next()?.1.read];
            bytes_on_disk(selection).0?.checked_div(selection.parts.len() as i64)
        };
        let is_possible =
            self.tuning.sorted_joins && is_alike && self.is_trusted() && self.inputs.iter().all(is_sorted);
        is_possible
            .then(|| preserved(self.joined).into_iter().rev().max_by_key(mean_part))?
            .map(|big| Method::Merged { big })
    }

    /// Anyone may have written the files of an external table, so its buckets promise nothing.
    fn is_trusted(&self) -> bool {
        let is_external =
            |input: &Node| input.scans().count() == 1 && input.scans().all(|(_, scan)| scan.table.is_external());
        !self.tuning.distrust_external || self.tuning.engine != Engine::Tez || !self.inputs.iter().any(is_external)
    }
}

fn rows_spent(node: &Node) -> i64 {
    let own =
        node.stats.as_ref().filter(|_| !matches!(&node.op, Op::Select(it) if it.is_dropped)).map_or(0, |it| it.rows);
    let before = match &node.op {
        Op::Joined(joined) => {
            let is_streamed = |at: usize| matches!(joined.method, Method::Hashed { big, .. } if big == at);
            node.inputs
                .iter()
                .enumerate()
                .map(|(at, input)| rows_spent(if is_streamed(at) { input.input() } else { input }))
                .max()
        }
        _ => node.inputs.iter().map(rows_spent).reduce(i64::wrapping_add),
    };
    own.wrapping_add(before.unwrap_or(0))
}

/// The distinct keys of a hash table, if there are statistics for them.
fn entries(shuffle: &Node, tuning: &Tuning) -> Option<i64> {
    let (Op::Shuffle(own), stats) = (&shuffle.op, shuffle.input().stats.as_ref().filter(|it| it.has_columns())?) else {
        return None;
    };
    let counts: Vec<i64> =
        own.keys.iter().map(|key| Some(of_expression(0, key, stats, tuning)?.distinct)).collect::<Option<_>>()?;
    let all = counts.iter().map(|&count| count.max(1)).fold(1, i64::saturating_mul) as f64;
    let missed = (all - 1.0) / all;
    Some(match counts[..] {
        [only] => only,
        _ if missed == 1.0 => stats.rows,
        _ => ((all * (1.0 - missed.powf(stats.rows as f64))).round() as i64).min(stats.rows),
    })
}
