//! The operators whose values a join key must be among (`SyntheticJoinPredicate`).
//!
//! Those are the join's other inputs. From 4.0, so are the inputs of earlier joins on that key (`createDerivatives`).

use crate::base::Release;
use crate::hql::ast::JoinKind;
use crate::plan::expr::{Column, Expr};
use crate::plan::operators::{Id, Join, Kind, Op};

#[derive(Clone, Copy)]
pub struct Source<'g> {
    pub op: Op<'g>,
    /// One of the keys by which its rows are joined, with its position among them.
    pub key: &'g Expr,
    pub at: usize,
}

/// For the key at position `at` of the input `target`.
pub fn of(op: Op<'_>, target: usize, at: usize, release: Release) -> Vec<Source<'_>> {
    let Kind::Join(join) = op.kind() else { return Vec::new() };
    let mut search = Search { release, start: first_scan(op.parent_at(target)), found: Vec::new() };
    filtering(join, target).for_each(|side| search.add(op, join, side, at));
    search.found
}

struct Search<'g> {
    release: Release,
    /// The scan from which Hive's walk has reached the target.
    start: Id,
    found: Vec<Source<'g>>,
}

impl<'g> Search<'g> {
    fn add(&mut self, op: Op<'g>, join: &'g Join, side: usize, at: usize) {
        let key = &join.keys[side][at];
        self.found.push(Source { op: op.parent_at(side).parent(), key, at });
        if let Some(column) = key.column().filter(|_| self.release.prunes_through_joins()) {
            self.follow(op, join, side, column);
        }
    }

    /// Goes on to the join that gives this input its column. Hive loses the trail where one join reads another with
    /// nothing between them, not even the filter that its walk leaves on an input that it has passed.
    fn follow(&mut self, op: Op<'g>, join: &Join, side: usize, column: &'g Column) -> Option<()> {
        let input = op.parent_at(side).parent();
        let has_filter =
            || !join.is_cross() && filtering(join, side).next().is_some() && first_scan(input) < self.start;
        if matches!(input.kind(), Kind::Join(_)) && !has_filter() {
            return None;
        }
        let (op, join, column) = join_before(input, column)?;
        let side = op.parents().position(|sink| sink.sink().is_some_and(|it| it.columns.contains(column)))?;
        let Some(at) = join.keys[side].iter().position(|key| key.column() == Some(column)) else {
            return self.follow(op, join, side, column);
        };
        filtering(join, side).chain([side]).for_each(|it| self.add(op, join, it, at));
        Some(())
    }
}

/// With the column that it has for this one.
fn join_before<'g>(op: Op<'g>, column: &'g Column) -> Option<(Op<'g>, &'g Join, &'g Column)> {
    match op.kind() {
        Kind::Join(join) => Some((op, join, column)),
        Kind::Filter(_) | Kind::ReduceSink(_) => join_before(op.parent(), column),
        kind => {
            let (_, definition) = kind.definitions().iter().find(|(it, _)| it == column)?;
            join_before(op.parent(), definition.column()?)
        }
    }
}

fn first_scan(op: Op) -> Id {
    std::iter::successors(Some(op), |it| it.parents().next()).last().map_or(op.id, |it| it.id)
}

/// The inputs without whose keys the rows of `target` are of no use to the join.
fn filtering(join: &Join, target: usize) -> impl Iterator<Item = usize> {
    let kind_of = |parent: usize| parent.checked_sub(1).map(|at| join.kinds[at]);
    let gives = |kind: JoinKind| !kind.keeps(0);
    let takes = |kind: JoinKind| !kind.keeps(1);
    (0..join.keys.len()).filter(move |&source| {
        source != target && kind_of(source).is_none_or(gives) && kind_of(target).is_none_or(takes)
    })
}
