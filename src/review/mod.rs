//! What a good reviewer would say of a planned statement, as it runs today. `docs/check.md` lists the rules.

mod comment;
mod joins;
mod partitions;
mod reviewed;
mod shuffles;
mod tables;

pub use comment::Comment;

use std::cell::LazyCell;

use crate::advice::{self, Advice, Case};
use crate::catalog::Selection;
use crate::lint::Rule;
use crate::plan::Prepared;
use reviewed::Reviewed;

/// `case` is the statement under its own settings, and `advise` finds better ones.
pub fn comments(
    prepared: &Prepared,
    selections: &[Selection],
    case: Case,
    advise: &dyn Fn() -> Advice,
) -> Vec<Comment> {
    let it = Reviewed { prepared, selections, case, advice: LazyCell::new(advise) };
    let on_joins = joins::comments(&it);
    let flood = |(table, message)| {
        let target = prepared.outline.targets.iter().find(|(name, _)| Some(name) == table);
        Comment::warning(Rule::ManyFiles, target.map(|(_, span)| *span), message)
    };
    let mut all = shuffles::comments(&it);
    all.extend(on_joins.into_iter().chain(partitions::comments(&it)).chain(tables::comments(&it)));
    all.extend(advice::floods(&case).into_iter().map(flood));
    all
}
