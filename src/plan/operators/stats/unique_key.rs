//! A join of a unique key with one whose range lies inside it keeps as large a share of the other input's rows as
//! is left of the unique key's table. Hive applies this to outer joins too.

use super::join_inputs::{Input, bounded, divisor, matches};
use crate::base::Release;
use crate::estimate::ColumnEstimate;
use crate::hql::ast::JoinKind;
use crate::plan::operators::{Join, Kind, Op};
use crate::settings::Tuning;

/// None unless there is one key, unique in just one input.
pub fn rows(join: &Join, inputs: &[Input], tuning: &Tuning) -> Option<i64> {
    let keys: Vec<&ColumnEstimate> =
        inputs.iter().map(|it| if let [key] = &it.keys[..] { key.as_ref() } else { None }).collect::<Option<_>>()?;
    let (unique, others): (Vec<usize>, Vec<usize>) = (0..inputs.len()).partition(|&at| keys[at].is_unique);
    let [unique] = unique[..] else { return None };
    let kept = f64::from(share_kept(inputs[unique].sink, tuning.release)?);
    let mut chosen: Option<(usize, f64, bool)> = None;
    for &at in &others {
        let scaled = f64::from(range_ratio(keys[unique], keys[at])?) * kept;
        let share = if scaled > 1.0 { kept } else { scaled };
        let is_apart = || {
            inputs[at].sink.scans().all(|(_, a)| inputs[unique].sink.scans().all(|(_, b)| a.table.name != b.table.name))
        };
        let is_independent = !tuning.release.checks_key_independence() || !keys[at].is_filtered && is_apart();
        if chosen.is_none_or(|(_, least, _)| is_independent && share < least) {
            chosen = Some((at, share, is_independent));
        }
    }
    let (chosen, share, is_independent) = chosen?;
    let size = |&at: &usize| match inputs[at].stats.rows {
        rows if at == chosen && is_independent => (rows as f64 * share).ceil() as i64,
        rows => rows,
    };
    let sizes: Vec<i64> = others.iter().map(size).collect();
    let counts =
        others.iter().map(|&at| keys[at].distinct.min(if at == chosen { keys[unique].distinct } else { i64::MAX }));
    Some(if let [only] = sizes[..] { only } else { bounded(join, &sizes, matches(&sizes, divisor(counts.collect()))) })
}

/// How many times wider the unique key's range is. None if it does not hold the other's.
pub fn range_ratio(unique: &ColumnEstimate, other: &ColumnEstimate) -> Option<f32> {
    let [(low, high), (from, to)] = [unique.range?, other.range?].map(|(low, high)| (low.as_i64(), high.as_i64()));
    let (wide, narrow) = (high.wrapping_sub(low), to.wrapping_sub(from));
    (from >= low && to <= high).then(|| if 0 < narrow && narrow < wide { wide as f32 / narrow as f32 } else { 1.0 })
}

/// Of the rows that were scanned.
fn share_kept(op: Op, release: Release) -> Option<f32> {
    let source = op.chain().last()?;
    let own = op.stats()?.rows as f32 / source.stats()?.rows as f32;
    let each: Vec<f32> = source.parents().map(|input| share_kept(input, release)).collect::<Option<_>>()?;
    let before = match source.kind() {
        Kind::Join(join) if release.takes_least_join_share() => match join.kinds[..] {
            [kind] if release.has_share_for_every_join() && (join.is_cross() || kind == JoinKind::Full) => {
                each[0].max(each[1])
            }
            [JoinKind::Left] => each[0],
            [JoinKind::Right] => each[1],
            [_] => each[0].min(each[1]),
            _ if release.has_share_for_every_join() => each.iter().product(),
            _ => 1.0,
        },
        _ => each.iter().product(),
    };
    Some(own * before)
}
