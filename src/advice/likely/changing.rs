//! The rows that an UPDATE, a DELETE or a MERGE changes.

use super::Guess;
use super::shape::Shape;
use crate::catalog::{DataType, Part, Selection};
use crate::plan::expr::{Expr, Function};
use crate::plan::operators::deduplication::trace_back;
use crate::plan::operators::{Join, Kind, Op};

pub fn row_id(ty: &DataType, rows: Guess) -> Shape {
    Shape { distinct: Some(rows), repeats: 0.0, ..Shape::of_type(ty) }
}

/// Whether it is a row id as an int, which is the number of the row's bucket.
pub fn is_bucket(key: &Expr) -> bool {
    matches!(key.call(), (Function::Cast, [row_id]) if matches!(row_id.ty(), DataType::Struct(_)))
}

/// The most buckets that the changed rows which `sink` sends can be in. A table without CLUSTERED BY has one for each
/// task that has written to it, and so no more than its fullest partition has files.
pub fn buckets(sink: Op, selections: &[Selection]) -> Option<i64> {
    let table =
        sink.descendants().find_map(|op| if let Kind::FileSink(it) = op.kind() { it.table.as_ref() } else { None })?;
    let files = |part: &Part| part.listing().map(|it| it.files).or(part.stats.files.known()).filter(|&count| count > 0);
    let parts = selections.iter().filter(|it| it.table.name == table.name).flat_map(|it| &it.parts);
    let most_files = || parts.map(files).collect::<Option<Vec<_>>>()?.into_iter().max();
    table.storage.buckets.map(i64::from).or_else(most_files)
}

/// Each WHEN of a MERGE tests its ON clause again, or that the table's columns in it are NULL. After the join, those
/// terms say just one thing: whether the row has found a partner.
pub fn after_join(condition: &Expr, filter: Op) -> Expr {
    let selects: Vec<Op> = filter.parent().chain().take_while(|it| matches!(it.kind(), Kind::Select(_))).collect();
    let source = selects.last().unwrap_or(&filter).parent();
    let Kind::Join(join) = source.kind() else { return condition.clone() };
    let origin = |expr: &Expr| trace_back(expr, &selects);
    let is_padded = |expr: &&Expr| {
        let mut padded = source.parents().enumerate().filter(|(at, _)| join.pads(*at));
        origin(expr).is_some_and(|it| it.column().is_some() && padded.any(|(_, side)| it.uses_only(&side.outputs())))
    };
    let (mut on_partner, mut others) = (None, Vec::new());
    for term in condition.clone().terms(Function::And) {
        match term.call() {
            (Function::Equal, sides @ [a, b]) if are_joined(join, [origin(a), origin(b)]) => {
                on_partner = on_partner.or(sides.iter().find(is_padded).map(|key| key.clone().not_null()));
            }
            (Function::IsNull, [key])
                if is_padded(&key) && on_partner.as_ref().is_none_or(|it| it.call().0 == Function::IsNull) =>
            {
                on_partner.get_or_insert(term);
            }
            _ => others.push(term),
        }
    }
    Expr::joined(Function::And, on_partner.into_iter().chain(others).collect())
}

/// A key may have been converted for the join, or for the test.
fn are_joined(join: &Join, sides: [Option<Expr>; 2]) -> bool {
    let plain = |expr: &Expr| if let (Function::Cast, [inner]) = expr.call() { inner.clone() } else { expr.clone() };
    let is_key = |side: &Expr, at: usize| join.keys.iter().any(|keys| plain(&keys[at]) == plain(side));
    matches!(&sides, [Some(a), Some(b)] if (0..join.keys[0].len()).any(|at| is_key(a, at) && is_key(b, at)))
}
