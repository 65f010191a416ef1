//! Whether Hive answers a query from the statistics and runs nothing (`StatsOptimizer`).

use crate::catalog::{DataType, Selection, TableKind};
use crate::plan::expr::Expr;
use crate::plan::node::{Node, Op, Phase};
use crate::settings::Tuning;

pub fn is_answered_from_stats(root: &Node, selections: &[Selection], tuning: &Tuning) -> bool {
    let is_plain =
        |node: &&Node| matches!(&node.op, Op::Select(it) if it.items.iter().all(|(_, expr)| expr.call().0.is_empty()));
    let ops: Vec<&Op> = root.chain().filter(|node| !is_plain(node)).map(|node| &node.op).collect();
    let [Op::GroupBy(..), Op::Shuffle(_), Op::GroupBy(hash, Phase::Hash), Op::Scan(scan)] = ops[..] else {
        return false;
    };
    let (table, parts) = (&scan.table, &selections[scan.read].parts);
    let is_trusted = table.kind() == TableKind::Files
        && !(table.is_external() && tuning.release.distrusts_external_tables())
        && (!table.is_transactional() || tuning.release.trusts_transactional_tables());
    let is_measured = |name: &str| parts.iter().all(|part| part.accuracy.columns.contains(name));
    let is_answerable = |name: &str, args: &[Expr]| match (name, args) {
        ("count", []) | ("count" | "sum", [Expr::Constant(..)]) => true,
        ("count", [Expr::Column(column)]) => is_measured(&column.name),
        ("min" | "max", [Expr::Column(column)]) => {
            let has_exact_range = column.ty.is_numeric() && !matches!(column.ty, DataType::Decimal(..));
            (has_exact_range || column.ty == DataType::Date) && is_measured(&column.name)
        }
        _ => false,
    };
    tuning.answer_from_stats
        && is_trusted
        && parts.iter().all(|part| part.accuracy.basic && part.stats.rows.known().is_some())
        && hash.keys.iter().all(|(_, key)| key.constant().is_some())
        && hash.calls.iter().all(|(_, call)| !call.distinct && is_answerable(call.name, &call.args))
}
