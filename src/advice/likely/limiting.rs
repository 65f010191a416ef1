//! Sorts whose senders drop the rows that cannot be among the first few.

use super::{Flow, Guess};
use crate::plan::operators::{Id, Kind, Op};

/// More rows than this may not fit the memory that a task has for them, and then it sends all.
const MOST_HELD: f64 = 100_000.0;
/// A task may send a row before better ones displace it.
const DISPLACED: f64 = 20.0;

/// The sorted shuffle that a LIMIT reads, and the rows that it needs.
pub fn sort_before(op: Op) -> Option<(Id, f64)> {
    let Kind::Limit(limit) = op.kind() else { return None };
    let sort =
        op.parent().chain().find(|it| !matches!(it.kind(), Kind::Select(_) | Kind::GroupBy(_) | Kind::TopNKey(_)))?;
    let is_sorted = sort.sink().is_some_and(|it| !it.keys.is_empty() && it.distinct_calls == 0);
    is_sorted.then_some((sort.id, limit.rows.saturating_add(limit.offset) as f64))
}

/// The rows that are sent, of which `needed` are wanted.
pub fn sent(needed: f64, flow: &Flow) -> Guess {
    let held = flow.tasks.map(|tasks| tasks * needed);
    let most = if needed > MOST_HELD { flow.rows.high } else { held.high * DISPLACED };
    flow.rows.zip(Guess::new(needed, held.mid, most.max(held.mid)), f64::min)
}
