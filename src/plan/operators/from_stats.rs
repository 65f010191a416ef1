//! Whether Hive answers a query from the statistics and runs nothing (`StatsOptimizer`).

use super::{Graph, GroupBy, Kind, Mode, Op};
use crate::catalog::{DataType, Selection, TableKind};
use crate::plan::expr::{Expr, Udaf};
use crate::settings::Tuning;

pub fn is_answered_from_stats(graph: &Graph, selections: &[Selection], tuning: &Tuning) -> bool {
    let is_plain = |kind: &&Kind| matches!(kind, Kind::Select(it) if it.items.iter().all(|(_, expr)| !matches!(expr, Expr::Call(..))));
    let Some(result) = graph.all().find(|op| matches!(op.kind(), Kind::Result(_))) else { return false };
    let kinds: Vec<&Kind> = result.parent().chain().map(Op::kind).filter(|kind| !is_plain(kind)).collect();
    let [Kind::GroupBy(_), Kind::ReduceSink(_), Kind::GroupBy(grouping), Kind::TableScan(scan)] = kinds[..] else {
        return false;
    };
    let GroupBy { aggregate: hash, mode: Mode::Hash, gathers_for: None } = grouping else { return false };
    let (table, parts) = (&scan.table, &selections[scan.read].parts);
    let is_trusted = table.kind() == TableKind::Files
        && !(table.is_external() && tuning.release.distrusts_external_tables())
        && (!table.is_transactional() || tuning.release.trusts_transactional_tables());
    let is_measured = |name: &str| parts.iter().all(|part| part.accuracy.columns.contains(name));
    let is_answerable = |function: Udaf, args: &[Expr]| match (function, args) {
        (Udaf::Count, []) | (Udaf::Count | Udaf::Sum, [Expr::Constant(..)]) => true,
        (Udaf::Count, [Expr::Column(column)]) => is_measured(&column.name),
        (Udaf::Min | Udaf::Max, [Expr::Column(column)]) => {
            let has_exact_range = column.ty.is_numeric() && !matches!(column.ty, DataType::Decimal(..));
            (has_exact_range || column.ty == DataType::Date) && is_measured(&column.name)
        }
        _ => false,
    };
    tuning.answer_from_stats
        && is_trusted
        && parts.iter().all(|part| part.accuracy.basic && part.stats.rows.known().is_some())
        && hash.keys.iter().all(|(_, key)| key.constant().is_some())
        && hash.calls.iter().all(|(_, call)| !call.distinct && is_answerable(call.function, &call.args))
}
