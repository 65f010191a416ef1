//! Whether the rows that reach a sink are sorted by its keys already (`OpTraitsRulesProcFactory`).

use super::buckets::count_of_scan;
use crate::catalog::Selection;
use crate::plan::descriptors::defined;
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

pub fn is_sorted(sink: Op, selections: &[Selection], tuning: &Tuning) -> bool {
    let Some((op, keys)) = arranger(sink) else { return false };
    match op.kind() {
        Kind::TableScan(scan) => {
            let sorted = scan.table.storage.sort_columns.iter().take(keys.len()).map(|(name, _)| name);
            count_of_scan(scan, selections, tuning).is_some()
                && are_named(&keys, scan.table.storage.bucket_columns.iter())
                && are_named(&keys, sorted)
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
