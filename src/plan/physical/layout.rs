//! Whether the rows that reach a shuffle are divided or sorted by its keys already (`OpTraitsRulesProcFactory`).

use crate::catalog::Selection;
use crate::plan::expr::Expr;
use crate::plan::node::{Node, Op, Scan};
use crate::settings::Tuning;

/// The operator that last arranged the rows, and the shuffle's keys in terms of its columns.
fn arranger(shuffle: &Node) -> Option<(&Node, Vec<Expr>)> {
    let Op::Shuffle(own) = &shuffle.op else { return None };
    let mut keys = Some(own.keys.clone()).filter(|keys| !keys.is_empty())?;
    for node in shuffle.input().chain() {
        match &node.op {
            Op::Select(select) => keys.iter_mut().for_each(|key| key.inline(&select.items)),
            Op::Filter(_) | Op::Limit(_) | Op::TopN(_) | Op::Shared => {}
            _ => return Some((node, keys)),
        }
    }
    None
}

fn are_named<'a>(keys: &[Expr], names: impl Iterator<Item = &'a String>) -> bool {
    keys.iter().map(|key| key.column().map(|it| &*it.name)).eq(names.map(|name| Some(name.as_str())))
}

/// Hive believes in a table's buckets only if it finds a file for each.
fn buckets_of_scan(scan: &Scan, keys: &[Expr], selections: &[Selection]) -> Option<i64> {
    let (storage, parts) = (&scan.table.storage, &selections[scan.read].parts);
    let count = i64::from(storage.buckets?);
    let has_files = parts.iter().all(|part| part.stats.files.positive().is_none_or(|files| files == count));
    (has_files && are_named(keys, storage.bucket_columns.iter())).then_some(count)
}

pub fn buckets(shuffle: &Node, selections: &[Selection]) -> Option<i64> {
    let (Node { op: Op::Scan(scan), .. }, keys) = arranger(shuffle)? else { return None };
    buckets_of_scan(scan, &keys, selections)
}

pub fn is_sorted(shuffle: &Node, selections: &[Selection], tuning: &Tuning) -> bool {
    let Some((node, keys)) = arranger(shuffle) else { return false };
    match &node.op {
        Op::Scan(scan) => {
            let sorted = scan.table.storage.sort_columns.iter().take(keys.len()).map(|(name, _)| name);
            buckets_of_scan(scan, &keys, selections).is_some() && are_named(&keys, sorted)
        }
        Op::GroupBy(aggregate, _) => {
            let is_alone = node.same_task().filter(|it| matches!(it.op, Op::GroupBy(..))).count() == 1
                || !tuning.release.distrusts_regrouped_order();
            is_alone
                && aggregate.sets.is_none()
                && keys.iter().map(Expr::column).eq(aggregate.keys.iter().map(|(column, _)| Some(column)))
        }
        Op::Shuffle(earlier) => earlier.keys == keys,
        _ => false,
    }
}
