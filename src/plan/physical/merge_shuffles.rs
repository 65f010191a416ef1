//! Lets one shuffle do the work of two whose keys begin alike (`ReduceSinkDeDuplication`).

use std::cmp::Ordering;

use crate::estimate::{Reducers, reducers};
use crate::plan::expr::Expr;
use crate::plan::node::{Method, Node, Op, Phase, Select, Shuffle, unchanged};
use crate::settings::Tuning;

/// For a write whose rows are sorted by partition. That sort stands in the way of the shuffles after the write.
pub fn merge_aside(node: &mut Node, tuning: &Tuning) {
    if let [Node { op: Op::Shuffle(Shuffle { is_aside: true, .. }), .. }] = node.inputs.as_slice() {
        merge_into_earlier(node, tuning);
    }
}

/// Hive works from the last shuffle towards the first.
pub fn merge(node: &mut Node, tuning: &Tuning) {
    if let [Node { op: Op::Shuffle(Shuffle { is_followed_by_limit: false, .. }), .. }] = node.inputs.as_slice() {
        match node.op {
            Op::Select(_) if drop_earlier_sort(&mut node.inputs[0]) => {
                return merge(node, tuning);
            }
            Op::Select(_) | Op::GroupBy(..) => _ = merge_into_earlier(node, tuning),
            _ => {}
        }
    }
    node.inputs.iter_mut().for_each(|input| merge(input, tuning));
}

/// `node` reads a shuffle. None if that cannot be merged into the one before it.
fn merge_into_earlier(node: &mut Node, tuning: &Tuning) -> Option<()> {
    let chain: Vec<&Node> = node.chain().collect();
    let has_sets = |node: &Node| matches!(&node.op, Op::GroupBy(aggregate, _) if aggregate.sets.is_some());
    let is_grouping = matches!(node.op, Op::GroupBy(..));
    let has_hash = is_grouping && tuning.map_aggregation && matches!(chain.get(2)?.op, Op::GroupBy(..));
    let start = 2 + usize::from(has_hash);
    let passable = |node: &&&Node| matches!(node.op, Op::Select(_) | Op::Filter(_) | Op::GroupBy(..) | Op::Write(_));
    let at = start + chain[start..].iter().take_while(passable).count();
    let (Op::Shuffle(later), Op::Shuffle(earlier)) = (&chain[1].op, &chain.get(at)?.op) else { return None };
    if earlier.is_aside {
        return None;
    }
    let groupings = chain[start..at].iter().filter(|node| matches!(node.op, Op::GroupBy(..))).count();
    let follows_grouping = matches!(chain[at - 1].op, Op::GroupBy(..)) && at > start;
    if is_grouping && (has_sets(node) || groupings > 1 || !follows_grouping && (tuning.skewed_groups || at == start)) {
        return None;
    }

    let traced = |exprs: &[Expr]| exprs.iter().map(|expr| trace_back(expr, &chain[2..at])).collect::<Option<Vec<_>>>();
    let (keys, partition_by) = (traced(&later.keys)?, traced(&later.partition_by)?);
    let (by_keys, by_partition) =
        (prefix_order(&keys, &earlier.keys)?, prefix_order(&partition_by, &earlier.partition_by)?);
    let count = match (later.count, earlier.count) {
        (Some(own), None) if own < tuning.merge_shuffles_min => return None,
        (Some(own), Some(other)) if own != other => return None,
        (own, other) => own.or(other),
    };
    let repartitions =
        by_partition.is_lt() && !partition_by.is_empty() || by_partition.is_gt() && earlier.partition_by.is_empty();
    if later.distinct_calls > 1 || repartitions && leaves_too_few(chain[1], chain[at], tuning) {
        return None;
    }
    let merged = Shuffle {
        keys: if by_keys.is_gt() { keys } else { earlier.keys.clone() },
        partition_by: if repartitions { partition_by } else { earlier.partition_by.clone() },
        count,
        ..earlier.clone()
    };
    (0..at).fold(&mut *node, |node, _| &mut node.inputs[0]).op = Op::Shuffle(merged);
    remove_shuffle(node, has_hash);
    Some(())
}

fn remove_shuffle(node: &mut Node, has_hash: bool) {
    let shuffle = &mut node.inputs[0];
    match &mut node.op {
        Op::GroupBy(aggregate, phase) => {
            shuffle.bypass();
            if let (Op::GroupBy(hash, _), true) = (&shuffle.op, has_hash) {
                *aggregate = hash.clone();
                shuffle.bypass();
            }
            *phase = Phase::Whole;
        }
        _ => {
            let items = unchanged(&shuffle.outputs());
            shuffle.op = Op::Select(Select { items, ..Default::default() });
        }
    }
}

/// Whether a shuffle has just the keys of the one before it, whose order still holds (`ReduceSinkJoinDeDuplication`).
pub fn repeats_keys(shuffle: &Node) -> bool {
    let keeps_order = |node: &&Node| {
        matches!(node.op, Op::Select(_) | Op::Filter(_) | Op::GroupBy(_, Phase::Merge | Phase::Whole | Phase::Partial))
    };
    let between: Vec<&Node> = shuffle.input().chain().take_while(keeps_order).collect();
    let source = between.last().unwrap_or(&shuffle).input();
    let source =
        if matches!(&source.op, Op::Joined(it) if it.method == Method::Shuffled) { &source.inputs[0] } else { source };
    let (Op::Shuffle(later), Op::Shuffle(earlier)) = (&shuffle.op, &source.op) else { return false };
    let is_same = |own: &[Expr], other: &[Expr]| {
        own.iter()
            .map(|key| trace_back(key, &between))
            .eq(other.iter().map(|key| Some(key.clone()).filter(|it| it.constant().is_none())))
    };
    let are_estimated = later.count.or(earlier.count).is_none() && !later.keys.is_empty();
    are_estimated && is_same(&later.keys, &earlier.keys) && is_same(&later.partition_by, &earlier.partition_by)
}

/// The expression in terms of the input of the last of `between`. None if it holds an aggregate.
fn trace_back(expr: &Expr, between: &[&Node]) -> Option<Expr> {
    let mut expr = expr.clone();
    for node in between {
        match &node.op {
            Op::Select(select) => expr.inline(&select.items),
            Op::GroupBy(aggregate, _)
                if expr.columns().any(|it| aggregate.calls.iter().any(|(result, _)| result == it)) =>
            {
                return None;
            }
            Op::GroupBy(aggregate, _) => expr.inline(&aggregate.keys),
            _ => {}
        }
    }
    Some(expr)
}

/// Which list is the longer, if one begins with the other. Constants never match.
fn prefix_order(later: &[Expr], earlier: &[Expr]) -> Option<Ordering> {
    let is_usable = later.iter().chain(earlier).all(|expr| expr.constant().is_none());
    (is_usable && later.iter().zip(earlier).all(|(a, b)| a == b)).then(|| later.len().cmp(&earlier.len()))
}

/// Only where shuffles are merged after they are sized.
fn leaves_too_few(later: &Node, earlier: &Node, tuning: &Tuning) -> bool {
    let estimate = |node: &Node| match node.op {
        Op::Shuffle(Shuffle { count: Some(count), .. }) => Some(count),
        _ => reducers(Some(node.stats.as_ref()?.bytes), tuning).map(|Reducers { estimate, .. }| estimate),
    };
    estimate(later).zip(estimate(earlier)).is_some_and(|(new, old)| new < old && new < tuning.merge_shuffles_min)
}

/// A sort followed by nothing but SELECTs and another sort is wasted.
fn drop_earlier_sort(later: &mut Node) -> bool {
    let chain: Vec<&Node> = later.chain().collect();
    let at = 1 + chain[1..].iter().take_while(|node| matches!(node.op, Op::Select(_))).count();
    let has_keys = |node: Option<&&Node>| matches!(node.map(|it| &it.op), Some(Op::Shuffle(it)) if !it.keys.is_empty());
    if !has_keys(chain.first()) || !has_keys(chain.get(at)) {
        return false;
    }
    // The SELECTs move into the later shuffle's expressions, so they do not change the size that it gets.
    let earlier = (0..at).fold(&mut *later, |node, _| &mut node.inputs[0]);
    earlier.bypass();
    let sized = earlier.stats.clone();
    let mut node = later;
    for _ in 0..at {
        if let Op::Select(select) = &mut node.op {
            select.is_star = true;
        }
        node.stats = node.stats.take().and(sized.clone());
        node = &mut node.inputs[0];
    }
    true
}
