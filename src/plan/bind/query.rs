//! Whole queries: CTEs, set operations, sorting and LIMIT.

use std::sync::Arc;

use super::expr::Block;
use super::scope::Scope;
use super::{Binder, Bound, Relation, invalid};
use crate::hql::ast::{self, Body, SetKind, SetOperator};
use crate::plan::expr::{Column, Expr};
use crate::plan::functions::common;
use crate::plan::node::{Aggregate, Limit, Node, Op, Sort, unchanged};

impl Binder<'_> {
    /// `is_inner` says that the rows go on to another operator, not to the user.
    pub fn query(&mut self, query: &ast::Query, is_inner: bool) -> Bound<Relation> {
        self.with_ctes(&query.with, |binder| match &query.body {
            Body::Select(select) => binder.select(select, &query.tail, is_inner),
            Body::Nested(inner) if query.tail == ast::Tail::default() => binder.query(inner, is_inner),
            body => {
                let relation = binder.body(body)?;
                binder.tail_of(relation, &query.tail, is_inner)
            }
        })
    }

    pub fn with_ctes<T>(&mut self, ctes: &[ast::Cte], bind: impl FnOnce(&mut Self) -> Bound<T>) -> Bound<T> {
        let outer = self.ctes.len();
        self.ctes.extend(ctes.iter().cloned().map(Arc::new));
        let bound = bind(self);
        self.ctes.truncate(outer);
        bound
    }

    fn body(&mut self, body: &Body) -> Bound<Relation> {
        match body {
            Body::Select(select) => self.select(select, &ast::Tail::default(), true),
            Body::Nested(query) => self.query(query, true),
            Body::Values(rows) => {
                let first = self.exprs(&rows[0], &mut Block::plain(&Scope::default()))?;
                let name = |(at, expr): (usize, &Expr)| self.columns.add(&format!("col{}", at + 1), expr.ty().clone());
                let columns: Vec<Column> = first.iter().enumerate().map(name).collect();
                Ok(Relation { columns: named(&columns), node: Node::new(Op::Values(columns), Vec::new()) })
            }
            Body::SetOperations(first, rest) => {
                let mut left = self.body(first)?;
                for (operator, right) in rest {
                    self.grow(operator.span)?;
                    let right = self.body(right)?;
                    left = self.set_operation(left, *operator, right)?;
                }
                Ok(left)
            }
        }
    }

    fn set_operation(&mut self, left: Relation, operator: SetOperator, right: Relation) -> Bound<Relation> {
        if left.columns.len() != right.columns.len() {
            let (left, right) = (left.columns.len(), right.columns.len());
            return Err(invalid(
                operator.span,
                format!("the two sides have {left} and {right} columns; they must match"),
            ));
        }
        let pairs = left.columns.iter().zip(&right.columns);
        let outputs: Vec<Column> =
            pairs.map(|((name, a), (_, b))| self.columns.add(name, common(&a.ty, &b.ty))).collect();
        let sides = [&left, &right].map(|side| side.columns.iter().map(|(_, column)| column.clone()).collect());
        let union = Node::new(Op::Union(outputs.clone(), sides.into()), vec![left.node, right.node]);
        let node = match (operator.kind, operator.all) {
            (SetKind::Union, true) => union,
            (SetKind::Union, false) => {
                union.then(Op::Aggregate(Aggregate { keys: unchanged(&outputs), ..Aggregate::default() }))
            }
            _ => {
                let (uses, reason) =
                    (outputs.iter().map(Expr::from).collect(), "INTERSECT and EXCEPT are not modelled".into());
                union.then(Op::Unknown { outputs: outputs.clone(), uses, reason })
            }
        };
        Ok(Relation { node, columns: named(&outputs) })
    }

    /// Sorts and limits rows whose keys can name only their own columns.
    pub(super) fn tail_of(&mut self, relation: Relation, tail: &ast::Tail, is_inner: bool) -> Bound<Relation> {
        let mut scope = Scope::default();
        scope.add("", relation.columns.clone(), false);
        let aliases = relation.columns.iter().map(|(name, column)| (name.clone(), column.into())).collect();
        let keys = self.tail_keys(tail, &mut Block { aliases, ..Block::plain(&scope) })?;
        let node = self.sort_and_limit(relation.node, keys.into_iter().map(|(key, _)| key).collect(), tail, is_inner);
        Ok(Relation { node, ..relation })
    }

    /// `keys` are those of `tail_keys`.
    pub(super) fn sort_and_limit(
        &mut self,
        mut node: Node,
        mut keys: Vec<Expr>,
        tail: &ast::Tail,
        is_inner: bool,
    ) -> Node {
        self.features.distribute_by |= !tail.distribute_by.is_empty();
        self.features.sort_by |= !tail.sort_by.is_empty();
        self.features.limit |= tail.limit.is_some();
        if !keys.is_empty() {
            let distribute_by = keys.split_off(keys.len() - tail.distribute_by.len());
            let is_idle = is_inner && tail.limit.is_none() && keys != distribute_by;
            node = node.then(Op::Sort(Sort { keys, distribute_by, is_total: !tail.order_by.is_empty(), is_idle }));
        }
        match tail.limit {
            Some(ast::Limit { offset, rows }) => node.then(Op::Limit(Limit { rows, offset, is_inner })),
            None => node,
        }
    }
}

fn named(columns: &[Column]) -> Vec<(String, Column)> {
    columns.iter().map(|column| (column.name.to_string(), column.clone())).collect()
}
