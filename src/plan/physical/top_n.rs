//! Hive 4 puts a top-N filter before a sort with a small LIMIT, and pushes it through groupings on the same keys
//! (`TopNKeyProcessor`). It expects no saving from it, but the extra operator changes the NULL counts.

use crate::plan::expr::Expr;
use crate::plan::node::{Node, Op};
use crate::settings::Tuning;

pub fn add(root: &mut Node, tuning: &Tuning) {
    root.each_up(&mut |node| {
        let Op::Limit(limit) = node.op else { return };
        let mut at = &mut node.inputs[0];
        while matches!(at.op, Op::Select(_) | Op::GroupBy(..)) && !at.inputs.is_empty() {
            at = &mut at.inputs[0];
        }
        match &at.op {
            Op::Shuffle(shuffle)
                if !shuffle.keys.is_empty()
                    && shuffle.distinct_calls == 0
                    && limit.rows.saturating_add(limit.offset) <= tuning.top_n_key_max.into() =>
            {
                push(&mut at.inputs[0], shuffle.keys.clone());
            }
            _ => {}
        }
    });
}

/// Puts a filter on `keys` after `node`, or before it where it can pass.
fn push(node: &mut Node, mut keys: Vec<Expr>) {
    let shared = |own: &mut dyn Iterator<Item = Expr>| keys.iter().zip(own).take_while(|(a, b)| *a == b).count();
    let (passing, definitions) = match &node.op {
        Op::Select(select) => {
            let is_item = |key: &Expr| select.items.iter().any(|(column, _)| key.column() == Some(column));
            (if keys.iter().all(is_item) { keys.len() } else { 0 }, select.items.as_slice())
        }
        Op::GroupBy(aggregate, _) => {
            (shared(&mut aggregate.keys.iter().map(|(column, _)| column.into())), aggregate.keys.as_slice())
        }
        Op::Shuffle(shuffle) => (shared(&mut shuffle.keys.iter().cloned()), [].as_slice()),
        _ => (0, [].as_slice()),
    };
    if passing > 0 {
        let mut below = keys[..passing].to_vec();
        below.iter_mut().for_each(|key| key.inline(definitions));
        push(&mut node.inputs[0], below);
    }
    if passing < keys.len() {
        node.update(|node| node.then(Op::TopN(std::mem::take(&mut keys))));
    }
}
