//! What Calcite does with declared keys and NOT NULL. It trusts only those with RELY, and checks none against the data.
//!
//! Take `SELECT l.note FROM line l JOIN buyer b ON l.buyer_id = b.id`, where `buyer_id` is NOT NULL and refers to
//! `buyer.id`. Neither side needs the usual test for NULL (`nulls`). Each line has exactly one buyer (`references`), and
//! nothing of that buyer is read, so the join goes (`joins`).

pub mod groupings;
pub mod joins;
pub mod nulls;
pub mod references;
pub mod transposition;
mod uniqueness;

pub use uniqueness::{are_unique, matches_once};

use super::{Node, Op};
use crate::plan::expr::Column;

/// A tree of operators. The order of joins is sought on a tree of its own.
pub trait Operator: Sized {
    fn op(&self) -> &Op;
    fn inputs(&self) -> impl Iterator<Item = &Self>;
    fn columns(&self) -> Vec<Column>;

    fn side(&self, at: usize) -> &Self {
        self.inputs().nth(at).expect("the operator has that input")
    }
}

impl Operator for Node {
    fn op(&self) -> &Op {
        &self.op
    }

    fn inputs(&self) -> impl Iterator<Item = &Self> {
        self.inputs.iter()
    }

    fn columns(&self) -> Vec<Column> {
        self.outputs()
    }
}
