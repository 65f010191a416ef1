//! Lifts the terms that tie a subquery to its outer query, so that a join can test them (`HiveRelDecorrelator`).

use crate::base::Release;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::unchanged;
use crate::plan::expr::{Column, Expr, Function, Value};
use crate::plan::logical::{Node, Op};

pub struct Lifter<'a> {
    /// The columns of the outer query.
    pub outer: &'a [Column],
    pub release: Release,
    pub is_cost_based: bool,
    /// False once something was met that Hive unties in another way.
    pub is_exact: bool,
}

impl Lifter<'_> {
    /// Takes the terms out of `node`, and makes it give the columns that they use.
    pub fn lift(&mut self, node: &mut Node) -> Vec<Expr> {
        let passes = !matches!(&node.op, Op::Union(..) | Op::Explode(_))
            && !matches!(&node.op, Op::Join(it) if it.kind == JoinKind::Full);
        let mut terms: Vec<Expr> = node.inputs.iter_mut().flat_map(|input| self.lift(input)).collect();
        if !passes {
            self.is_exact &= std::mem::take(&mut terms).is_empty();
        }
        let carried = self.own_columns(&terms);
        match &mut node.op {
            Op::Filter(condition) => {
                let (tied, own): (Vec<Expr>, Vec<Expr>) =
                    factored(condition.clone()).into_iter().partition(|term| term.uses_any(self.outer));
                if !tied.is_empty() {
                    *condition = Expr::joined(
                        Function::And,
                        own.into_iter().chain(tied.iter().filter_map(|term| self.remains(term))).collect(),
                    );
                    terms.extend(tied);
                }
            }
            Op::Select(select) => add_missing(&mut select.items, &carried),
            Op::Aggregate(aggregate) => {
                self.is_exact &= terms.iter().all(|term| term.call().0 == Function::Equal);
                add_missing(&mut aggregate.keys, &carried);
            }
            Op::Limit(_) | Op::Sort(_) if !terms.is_empty() => node.bypass(),
            _ => {}
        }
        for expr in node.op.expressions_mut().into_iter().filter(|expr| expr.uses_any(self.outer)) {
            self.is_exact = false;
            expr.replace(&|part| {
                part.column().filter(|it| self.outer.contains(it)).map(|it| Expr::Constant(Value::Null, it.ty.clone()))
            });
        }
        terms
    }

    /// The subquery's own columns among those that the terms use.
    pub fn own_columns(&self, terms: &[Expr]) -> Vec<Column> {
        let mut columns: Vec<Column> =
            terms.iter().flat_map(Expr::columns).filter(|it| !self.outer.contains(it)).cloned().collect();
        columns.sort_by_key(|column| column.key);
        columns.dedup();
        columns
    }

    /// What a lifted comparison leaves in its filter.
    fn remains(&mut self, term: &Expr) -> Option<Expr> {
        let operands = crate::plan::logical::operands(term, self.outer);
        self.is_exact &=
            operands.is_some() && (term.call().0 == Function::Equal || self.release.decorrelates_cleanly());
        let own = operands.filter(|_| self.is_cost_based)?[1].clone();
        Some(if self.release.leaves_not_null_behind() {
            own.not_null()
        } else {
            Expr::test(Function::Equal, vec![own.clone(), own])
        })
    }
}

/// The terms of a condition, with those that every branch of an OR repeats taken out of it.
fn factored(condition: Expr) -> Vec<Expr> {
    let factor =
        |term: Expr| crate::plan::conditions::simplify::factor(&term.clone().terms(Function::Or)).unwrap_or(term);
    condition.terms(Function::And).into_iter().flat_map(|term| factor(term).terms(Function::And)).collect()
}

fn add_missing(items: &mut Vec<(Column, Expr)>, columns: &[Column]) {
    let missing: Vec<Column> =
        columns.iter().filter(|column| items.iter().all(|(it, _)| it != *column)).cloned().collect();
    items.extend(unchanged(&missing));
}
