//! Whole queries: CTEs, sorting and LIMIT.

use std::sync::Arc;

use super::binder::{Binder, Relation};
use super::block::Block;
use super::failure::Binding;
use super::scope::Scope;
use crate::base::Span;
use crate::hql::ast::{self, Body};
use crate::plan::descriptors::Limit;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::{Node, Op, Sort};

/// An arbitrary guess.
const USUAL_LIMIT: i64 = 1000;

impl Binder<'_> {
    /// `is_inner` says that the rows go on to another operator, not to the user.
    pub fn query(&mut self, query: &ast::Query, is_inner: bool) -> Binding<Relation> {
        let bind = |binder: &mut Self| match &query.body {
            Body::Select(select) => binder.select(select, &query.tail, is_inner),
            Body::Nested(inner) if query.tail == ast::Tail::default() => binder.query(inner, is_inner),
            body => {
                let relation = binder.body(body)?;
                binder.tail_of(relation, &query.tail, is_inner)
            }
        };
        self.nested(Span::default(), |binder| binder.with_ctes(&query.with, bind))
    }

    pub fn with_ctes<T>(&mut self, ctes: &[ast::Cte], bind: impl FnOnce(&mut Self) -> Binding<T>) -> Binding<T> {
        let outer = self.ctes.len();
        self.ctes.extend(ctes.iter().cloned().map(Arc::new));
        let bound = bind(self);
        self.ctes.truncate(outer);
        bound
    }

    pub(super) fn body(&mut self, body: &Body) -> Binding<Relation> {
        match body {
            Body::Select(select) => self.select(select, &ast::Tail::default(), true),
            Body::Nested(query) => self.query(query, true),
            Body::Values(rows) => {
                let first = self.exprs(&rows[0], &mut Block::plain(&Scope::default()))?;
                let name = |(at, expr): (usize, &Expr)| self.columns.add(&format!("col{}", at + 1), expr.ty().clone());
                let columns: Vec<Column> = first.iter().enumerate().map(name).collect();
                Ok(Relation { columns: named(&columns), node: Node::new(Op::Values(columns), Vec::new()) })
            }
            Body::SetOperations(first, rest) => self.set_operations(first, rest),
        }
    }

    /// Sorts and limits rows whose keys can name only their own columns.
    pub(super) fn tail_of(&mut self, relation: Relation, tail: &ast::Tail, is_inner: bool) -> Binding<Relation> {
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
        // CLUSTER BY gives both clauses the same written keys, and does not count as SORT BY.
        let first_distributed = tail.distribute_by.first().map(|key| key.span);
        let is_sort_by = tail.sort_by.first().is_some_and(|key| Some(key.expr.span) != first_distributed);
        self.features.sort_by |= is_sort_by;
        self.features.limit |= tail.limit.is_some();
        if keys.is_empty() && tail.limit.is_some() {
            self.note_limit(&node);
        }
        if !keys.is_empty() {
            self.note_tail(tail, &node, &keys);
            let distribute_by = keys.split_off(keys.len() - tail.distribute_by.len());
            let is_in_subquery = is_inner && tail.limit.is_none() && keys != distribute_by;
            let is_total = !tail.order_by.is_empty();
            let written = tail.order_by.iter().chain(&tail.sort_by).zip(&keys);
            let descending = written.filter(|(it, _)| !it.ascending).map(|(_, key)| key.clone()).collect();
            node = node.then(Op::Sort(Sort { keys, descending, distribute_by, is_total, is_sort_by, is_in_subquery }));
        }
        match tail.limit {
            Some(ast::Limit { offset, rows }) => {
                if rows.is_none() {
                    self.doubt(&format!("a LIMIT is a placeholder, and is planned as {USUAL_LIMIT}"));
                }
                node.then(Op::Limit(Limit { rows: rows.unwrap_or(USUAL_LIMIT), offset, is_inner }))
            }
            None => node,
        }
    }
}

pub fn named(columns: &[Column]) -> Vec<(String, Column)> {
    columns.iter().map(|column| (column.name.to_string(), column.clone())).collect()
}
