//! Whether the rows that reach a sink are divided or sorted by its keys already (`OpTraitsRulesProcFactory`).

use crate::catalog::Selection;
use crate::plan::descriptors::{Scan, defined};
use crate::plan::expr::Expr;
use crate::plan::operators::{Kind, Op};
use crate::settings::Tuning;

/// The operator that last arranged the rows, and the sink's keys in terms of its columns.
fn arranger(sink: Op) -> Option<(Op, Vec<Expr>)> {
    let mut keys = Some(sink.sink()?.keys.clone()).filter(|keys| !keys.is_empty())?;
    for op in sink.parent().chain() {
        match op.kind() {
            Kind::Select(select) => Expr::inline_all(&mut keys, &select.items),
            Kind::Filter(_) | Kind::Limit(_) | Kind::TopNKey(_) => {}
            _ => return Some((op, keys)),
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

pub fn buckets(sink: Op, selections: &[Selection]) -> Option<i64> {
    let (op, keys) = arranger(sink)?;
    buckets_of_scan(op.scan()?, &keys, selections)
}

pub fn is_sorted(sink: Op, selections: &[Selection], tuning: &Tuning) -> bool {
    let Some((op, keys)) = arranger(sink) else { return false };
    match op.kind() {
        Kind::TableScan(scan) => {
            let sorted = scan.table.storage.sort_columns.iter().take(keys.len()).map(|(name, _)| name);
            buckets_of_scan(scan, &keys, selections).is_some() && are_named(&keys, sorted)
        }
        Kind::GroupBy(grouping) => {
            let is_alone = op.same_task().filter(|it| matches!(it.kind(), Kind::GroupBy(_))).count() == 1
                || !tuning.release.distrusts_regrouped_order();
            is_alone
                && grouping.aggregate.sets.is_none()
                && keys.iter().map(Expr::column).eq(defined(&grouping.aggregate.keys).map(Some))
        }
        Kind::ReduceSink(earlier) => earlier.keys == keys,
        _ => false,
    }
}
