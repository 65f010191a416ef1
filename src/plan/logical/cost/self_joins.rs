//! Two inputs from one table that are joined on its unique key (`LoptOptimizeJoinRule.findRemovableSelfJoins`).
//!
//! Calcite joins them to each other first, and takes the columns that both have from one of them. It expects a later
//! rule to remove the join, which Hive lacks.

use std::rc::Rc;

use super::rel::Rel;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::equals::equated;
use crate::plan::logical::keys::are_unique;
use crate::plan::logical::keys::references::source;

pub struct SelfJoin {
    /// The positions of the two inputs, the wider one first.
    pub factors: [usize; 2],
    /// Columns of the second, each with its like in the first.
    pub copies: Vec<(Column, Expr)>,
}

/// Only the first two inputs from each table are tried, and never one that is `padded`.
pub fn find(factors: &[Rc<Rel>], terms: &[Expr], padded: Option<usize>) -> Vec<SelfJoin> {
    let table = |rel: &Rc<Rel>| Some(source(&**rel, rel.outputs().first()?)?.0.table.name.clone());
    let tables: Vec<_> =
        factors.iter().enumerate().map(|(at, rel)| table(rel).filter(|_| padded != Some(at))).collect();
    let pair = |first: usize| {
        let second = (first + 1..tables.len()).find(|&at| tables[at] == tables[first])?;
        let is_tried = tables[first].is_some() && !tables[..first].contains(&tables[first]);
        (is_tried && is_on_unique_key(&factors[first], &factors[second], terms)).then(|| {
            let is_wider = factors[first].columns.len() > factors[second].columns.len();
            let [kept, other] = if is_wider { [first, second] } else { [second, first] };
            SelfJoin { factors: [kept, other], copies: copies(&factors[kept], &factors[other]) }
        })
    };
    (0..factors.len()).filter_map(pair).collect()
}

fn stored_name<'a>(rel: &'a Rel, column: &Column) -> Option<&'a str> {
    Some(&source(rel, column)?.1.name)
}

fn is_on_unique_key(first: &Rel, second: &Rel, terms: &[Expr]) -> bool {
    let pairs = terms.iter().filter_map(equated).flat_map(|[a, b]| [[a, b], [b, a]]);
    let keys: Vec<_> =
        pairs.filter(|[a, b]| first.columns.contains(&a.key) && second.columns.contains(&b.key)).collect();
    let is_same = |[a, b]: &[&Column; 2]| stored_name(first, a).is_some_and(|it| Some(it) == stored_name(second, b));
    !keys.is_empty()
        && keys.iter().all(is_same)
        && are_unique(first, &Vec::from_iter(keys.iter().map(|[own, _]| (*own).clone())), true)
}

fn copies(kept: &Rel, other: &Rel) -> Vec<(Column, Expr)> {
    let originals = kept.outputs();
    let with_original = |column: Column| {
        let name = stored_name(other, &column)?;
        Some((column, originals.iter().rfind(|it| stored_name(kept, it) == Some(name))?.into()))
    };
    other.outputs().into_iter().filter_map(with_original).collect()
}
