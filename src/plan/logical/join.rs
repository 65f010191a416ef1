//! A join as it is written, and how its condition divides between the sides.

use crate::hql::ast::JoinKind;
use crate::plan::expr::{ColumnSet, Expr, Function};

#[derive(Clone, Debug)]
pub struct Join {
    pub kind: JoinKind,
    pub condition: Expr,
    pub origin: Origin,
    /// The terms that were inferred for its sides, so that none is inferred twice.
    pub inferred: Vec<Expr>,
    /// Why Hive may join in another way.
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Written,
    Subquery,
    CorrelatedSubquery,
}

impl Join {
    pub fn new(kind: JoinKind, terms: Vec<Expr>) -> Self {
        Self {
            kind,
            condition: Expr::joined(Function::And, terms),
            origin: Origin::Written,
            inferred: Vec::new(),
            doubt: None,
        }
    }

    pub fn terms(&self) -> Vec<Expr> {
        self.condition.conjuncts().filter(|term| **term != Expr::TRUE).cloned().collect()
    }

    /// The pairs of keys, each left first, and the other terms.
    pub fn split(&self, left: &(impl ColumnSet + ?Sized)) -> (Vec<[Expr; 2]>, Vec<Expr>) {
        let (mut keys, mut others) = (Vec::new(), Vec::new());
        for term in self.condition.conjuncts() {
            match keys_of(term, left) {
                Some(pair) => keys.push(pair.map(Expr::clone)),
                None => others.extend((*term != Expr::TRUE).then(|| term.clone())),
            }
        }
        (keys, others)
    }
}

/// The two operands of a term if each uses one side alone, left first.
pub fn operands<'a>(term: &'a Expr, left: &(impl ColumnSet + ?Sized)) -> Option<[&'a Expr; 2]> {
    let (_, [a, b]) = term.call() else { return None };
    let side = |expr: &Expr| {
        let mut sides = expr.columns().map(|column| left.has(column));
        sides.next().filter(|&first| sides.all(|side| side == first))
    };
    match (side(a)?, side(b)?) {
        (true, false) => Some([a, b]),
        (false, true) => Some([b, a]),
        _ => None,
    }
}

pub fn keys_of<'a>(term: &'a Expr, left: &(impl ColumnSet + ?Sized)) -> Option<[&'a Expr; 2]> {
    operands(term, left).filter(|_| [Function::Equal, Function::NullSafeEqual].contains(&term.call().0))
}
