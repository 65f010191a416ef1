//! Which side of a join has a column, and which terms of its condition can go down to that side.

use super::{Join, Node};
use crate::estimate::Keyed;
use crate::plan::expr::{Column, ColumnSet, Expr, Function};

/// The columns of one side of a join, among those that the join or an operator after it uses.
///
/// Both sides go by the right input, since the left one of a long chain has the columns of all the earlier tables.
pub struct Side {
    right: Keyed<Column>,
    is_right: bool,
}

impl Side {
    pub fn left(right: &Node) -> Self {
        Self { right: right.outputs().into(), is_right: false }
    }

    pub fn both(right: &Node) -> [Self; 2] {
        let left = Self::left(right);
        let right = Self { right: left.right.clone(), is_right: true };
        [left, right]
    }
}

impl ColumnSet for Side {
    fn has(&self, column: &Column) -> bool {
        self.right.find(column.key).is_some() == self.is_right
    }
}

/// A term of an ON clause filters a side only if the join does not keep that side's unmatched rows.
pub fn push_from_condition(join: &mut Join, sides: &[Side; 2], below: &mut [Vec<Expr>]) {
    let mut terms = join.terms();
    terms.retain(|term| {
        let side =
            (0..2).find(|&side| term.uses_only(&sides[side]) && !join.kind.keeps(side) && term.is_deterministic());
        side.map(|side| below[side].push(term.clone())).is_none()
    });
    join.condition = Expr::joined(Function::And, terms);
}
