//! The columns that tell rows apart (Calcite's `RelMdColumnUniqueness` and `RelMdUniqueKeys`).

use super::Operator;
use crate::base::Release;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::{Join, Node, Op};

/// With `ignores_nulls`, rows that have a NULL in these columns may be alike.
pub fn are_unique(node: &impl Operator, columns: &[Column], ignores_nulls: bool) -> bool {
    let has_all = |key: &[Column]| key.iter().all(|it| columns.contains(it));
    match node.op() {
        Op::Scan(scan) => scan.keys.unique(ignores_nulls).any(has_all),
        Op::Filter(_) | Op::Sort(_) | Op::Limit(_) | Op::Window(_) => are_unique(node.side(0), columns, ignores_nulls),
        Op::Select(select) => are_unique(node.side(0), &sources(&select.items, columns), ignores_nulls),
        Op::Aggregate(it) => {
            (it.sets.is_none() || ignores_nulls) && it.keys.iter().all(|(key, _)| columns.contains(key))
        }
        Op::Join(join) if join.kind.is_test() => are_unique(node.side(0), columns, ignores_nulls),
        Op::Join(join) => {
            let own = [0, 1].map(|side| among(columns, &node.side(side).columns()));
            let is_unique = |side: usize| are_unique(node.side(side), &own[side], ignores_nulls);
            let alone = |side: usize| {
                !join.kind.pads(side) && is_unique(side) && matches_once(node, join, 1 - side, ignores_nulls)
            };
            match own.each_ref().map(Vec::is_empty) {
                [false, false] => is_unique(0) && is_unique(1),
                [false, true] => alone(0),
                [true, false] => alone(1),
                [true, true] => false,
            }
        }
        _ => false,
    }
}

/// Every set of outputs that is known to be unique.
pub fn unique_keys(node: &Node, release: Release) -> Vec<Vec<Column>> {
    let ignores_nulls = !release.needs_keys_without_nulls();
    let of_input = |at: usize| unique_keys(&node.inputs[at], release);
    match &node.op {
        Op::Scan(scan) => scan.keys.unique(ignores_nulls).map(<[Column]>::to_vec).collect(),
        Op::Filter(_) | Op::Sort(_) | Op::Limit(_) | Op::Window(_) => of_input(0),
        Op::Select(select) => {
            let renamed = |column: &Column| select.items.iter().rfind(|(_, it)| it.column() == Some(column));
            let whole = |key: &Vec<Column>| key.iter().map(|it| Some(renamed(it)?.0.clone())).collect();
            of_input(0).iter().filter_map(whole).collect()
        }
        Op::Aggregate(it) if it.sets.is_none() => vec![it.keys.iter().map(|(key, _)| key.clone()).collect()],
        Op::Join(join) if join.kind.is_test() => of_input(0),
        Op::Join(join) => {
            let each = [0, 1].map(of_input);
            let is_kept = |side: &usize| !join.kind.pads(*side) && matches_once(node, join, 1 - side, ignores_nulls);
            let kept = (0..2).filter(is_kept).flat_map(|side| each[side].clone());
            let pairs = each[0].iter().flat_map(|left| each[1].iter().map(move |right| [&left[..], right].concat()));
            kept.chain(pairs).take(MOST_KEYS).collect()
        }
        _ => Vec::new(),
    }
}

/// Each join multiplies the keys of its sides.
const MOST_KEYS: usize = 1000;

/// Whether a row of the other side meets at most one row of this one.
pub fn matches_once(node: &impl Operator, join: &Join, side: usize, ignores_nulls: bool) -> bool {
    if !has_any_key(node.side(side)) {
        return false;
    }
    let pairs = join.split(&node.side(0).columns()).0;
    let plain = pairs.iter().filter(|pair| pair.iter().all(|it| it.column().is_some()));
    let columns: Vec<Column> = plain.filter_map(|pair| pair[side].column().cloned()).collect();
    are_unique(node.side(side), &columns, ignores_nulls)
}

fn has_any_key(node: &impl Operator) -> bool {
    match node.op() {
        Op::Scan(scan) => !scan.keys.unique.is_empty(),
        Op::Aggregate(_) => true,
        _ => node.inputs().any(has_any_key),
    }
}

/// The inputs that `items` pass on as these columns.
pub fn sources(items: &[(Column, Expr)], columns: &[Column]) -> Vec<Column> {
    items.iter().filter(|(it, _)| columns.contains(it)).filter_map(|(_, expr)| expr.column().cloned()).collect()
}

pub fn among(columns: &[Column], available: &[Column]) -> Vec<Column> {
    columns.iter().filter(|it| available.contains(it)).cloned().collect()
}
