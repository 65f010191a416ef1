//! Joins as they are written and as they run, and how a condition divides between the sides.

use super::expr::{Column, Expr};
use crate::hql::ast::JoinKind;

/// The purpose of a join's shuffles.
pub const JOIN: &str = "JOIN";

#[derive(Clone, Debug)]
pub struct Join {
    pub kind: JoinKind,
    pub condition: Expr,
    pub origin: Origin,
    /// The terms that were inferred for its sides, so that none is inferred twice.
    pub inferred: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Written,
    Subquery,
    CorrelatedSubquery,
}

/// Two or more inputs that are joined on the same keys.
#[derive(Clone, Debug)]
pub struct Joined {
    /// How each input after the first joins those before it.
    pub kinds: Vec<JoinKind>,
    /// What is tested beside the keys.
    pub terms: Vec<Expr>,
    pub columns: Vec<Column>,
    pub method: Method,
}

/// The positions are those of the input that is streamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Shuffled,
    /// A map join. `bytes` is what Hive believes that the other inputs take in each task.
    Hashed {
        big: usize,
        bytes: i64,
    },
    /// A map join that MapReduce settles on only when the job starts, and runs as a job of its own.
    HashedLater {
        big: usize,
    },
    /// A sort-merge join of inputs that are in order already.
    Merged {
        big: usize,
    },
}

impl Join {
    pub fn new(kind: JoinKind, terms: Vec<Expr>) -> Self {
        Self { kind, condition: Expr::joined("and", terms), origin: Origin::Written, inferred: Vec::new() }
    }

    pub fn terms(&self) -> Vec<Expr> {
        self.condition.clone().terms("and").into_iter().filter(|term| *term != Expr::TRUE).collect()
    }

    /// The pairs of keys, each left first, and the other terms.
    pub fn split(&self, left: &[Column]) -> (Vec<[Expr; 2]>, Vec<Expr>) {
        let (mut keys, mut others) = (Vec::new(), self.terms());
        others.retain(|term| keys_of(term, left).map(|pair| keys.push(pair.map(Expr::clone))).is_none());
        (keys, others)
    }
}

/// The two operands of a term if each uses one side alone, left first.
pub fn operands<'a>(term: &'a Expr, left: &[Column]) -> Option<[&'a Expr; 2]> {
    let (_, [a, b]) = term.call() else { return None };
    let side = |expr: &Expr| {
        let mut sides = expr.columns().map(|column| left.contains(column));
        sides.next().filter(|&first| sides.all(|side| side == first))
    };
    match (side(a)?, side(b)?) {
        (true, false) => Some([a, b]),
        (false, true) => Some([b, a]),
        _ => None,
    }
}

pub fn keys_of<'a>(term: &'a Expr, left: &[Column]) -> Option<[&'a Expr; 2]> {
    operands(term, left).filter(|_| ["=", "<=>"].contains(&term.call().0))
}

impl Joined {
    /// Whether this input's columns can be NULL for want of a match.
    pub fn pads(&self, input: usize) -> bool {
        input.checked_sub(1).is_some_and(|at| self.kinds[at].pads(1))
            || self.kinds[input..].iter().any(|kind| kind.pads(0))
    }

    pub fn is_outer(&self) -> bool {
        self.kinds.iter().any(|kind| kind.pads(0) || kind.pads(1))
    }
}
