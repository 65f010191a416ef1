//! The keys that Calcite finds in statistics (`EstimateUniqueKeys`).

use super::rel::Rel;
use crate::base::Release;
use crate::estimate::{ColumnKey, Stats};
use crate::plan::expr::Column;
use crate::plan::logical::Op;
use crate::plan::logical::keys::matches_once;

pub fn unique_columns(rel: &Rel, release: Release) -> Vec<ColumnKey> {
    let of_input = |at: usize| rel.inputs[at].unique.clone();
    match &rel.op {
        Op::Select(select) => {
            let is_unique = |column: &Column| match scan_below_filters(&rel.inputs[0]) {
                Some(stats) => stats.column(column.key).is_some_and(|it| it.is_unique && !it.is_invented),
                None => rel.inputs[0].unique.contains(&column.key),
            };
            select
                .items
                .iter()
                .filter(|(_, expr)| expr.column().is_some_and(is_unique))
                .map(|(column, _)| column.key)
                .collect()
        }
        Op::Aggregate(aggregate) if aggregate.keys.len() == 1 => vec![aggregate.keys[0].0.key],
        Op::Filter(_) | Op::Sort(_) | Op::Limit(_) | Op::Window(_) => of_input(0),
        Op::Join(join) if join.kind.is_test() => of_input(0),
        Op::Join(join) => {
            let ignores_nulls = !release.needs_keys_without_nulls();
            let sides = (0..2).filter(|&side| !join.kind.pads(side) && !rel.inputs[side].unique.is_empty());
            sides.filter(|&side| matches_once(rel, join, 1 - side, ignores_nulls)).flat_map(of_input).collect()
        }
        _ => Vec::new(),
    }
}

pub fn lacks_stats(rel: &Rel) -> bool {
    match &rel.op {
        Op::Select(select) if let Some(stats) = scan_below_filters(&rel.inputs[0]) => {
            let mut columns = select.items.iter().filter_map(|(_, expr)| expr.column());
            columns.any(|it| !it.is_virtual && stats.column(it.key).is_none())
        }
        Op::Aggregate(_) | Op::Union(_) => false,
        _ => rel.inputs.iter().any(|input| input.lacks_stats),
    }
}

fn scan_below_filters(rel: &Rel) -> Option<&Stats> {
    if let Op::Filter(_) = rel.op { scan_below_filters(&rel.inputs[0]) } else { rel.scanned.as_ref() }
}
