//! CTEs that Hive writes to a temporary table before it runs the rest (`SemanticAnalyzer.materializeCTE`).
//!
//! A first binding counts how often each is named. If that is often enough for some, the statement is bound again.

use std::mem::{replace, take};
use std::sync::Arc;

use super::binder::{Binder, Relation};
use super::failure::Binding;
use super::scope::Scope;
use super::source::aliased;
use crate::catalog::{self, Table, TableName};
use crate::hql::ast::{self, Body, ExprKind, Item};
use crate::plan::descriptors::{Operation, Write};
use crate::plan::expr::{Expr, Udaf};
use crate::plan::logical::{Node, Op};

impl Binder<'_> {
    /// The rows of the CTE at this position, where it is named.
    pub(super) fn cte(&mut self, at: usize, alias: &str, name: &ast::TableRef) -> Binding<(Node, Scope)> {
        let cte = self.ctes[at].clone();
        if self.view_name.is_none() && self.materializing.chosen.contains(&cte.name) {
            let known = self.materializing.written.iter().find(|(table, ..)| table.name.name == cte.name);
            let table = known.map(|(table, ..)| table.clone()).map_or_else(|| self.materialize(at), Ok)?;
            return Ok(self.scan(table, alias, name.span, false));
        }
        let is_repeat = self.count(&cte) > 1 || self.materializing.is_repeat;
        let was_repeat = replace(&mut self.materializing.is_repeat, is_repeat);
        let relation = self.query_of_cte(at);
        self.materializing.is_repeat = was_repeat;
        Ok(aliased(relation?, alias, &cte.columns))
    }

    /// It sees only the CTEs before it.
    fn query_of_cte(&mut self, at: usize) -> Binding<Relation> {
        let later = self.ctes.split_off(at);
        let relation = self.query(&later[0].query, true);
        self.ctes.extend(later);
        relation
    }

    /// Gives the times that it has been named, or 0 if this one does not count (`gatherCTEReferences`).
    fn count(&mut self, cte: &ast::Cte) -> i32 {
        let (tuning, state) = (self.tuning, &mut self.materializing);
        let is_hidden = !self.outer.is_empty() && !tuning.release.counts_ctes_in_subqueries();
        if tuning.least_cte_uses < 0 || state.is_repeat || is_hidden || self.view_name.is_some() {
            return 0;
        }
        let count = *state.counts.entry(cte.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count == tuning.least_cte_uses.max(1) && (!tuning.materialize_only_totals || has_only_aggregates(&cte.query))
        {
            state.due.push(cte.name.clone());
        }
        count
    }

    /// Hive plans it as a statement of its own, which Calcite may take even if it refuses the rest.
    fn materialize(&mut self, at: usize) -> Binding<Arc<Table>> {
        let outside = (take(&mut self.features), take(&mut self.outer), replace(&mut self.is_cost_based, true));
        let (Relation { node, columns }, cte) = (self.query_of_cte(at)?, self.ctes[at].clone());
        let route = self.features.optimizer(self.tuning, node.has_joins()).route();
        let own = self.features;
        (self.features, self.outer, self.is_cost_based) = outside;
        self.features.add_clauses(own);

        let names = columns.iter().enumerate().map(|(at, (name, _))| cte.columns.get(at).unwrap_or(name));
        let stored = names.zip(&columns).map(|(name, (_, it))| catalog::Column::new(name, it.ty.to_string(), None));
        let table = Arc::new(Table::of_cte(TableName::new(&self.database, &cte.name), stored.collect()));
        let write = Write {
            table: Some(table.clone()),
            position: 0,
            is_new: true,
            operation: Operation::Materialization,
            values: columns.iter().map(|(_, column)| Expr::from(column)).collect(),
            dynamic_keys: 0,
            static_keys: Vec::new(),
        };
        self.check_tree(&node)?;
        self.materializing.written.push((table.clone(), route, node.then(Op::Write(write))));
        Ok(table)
    }
}

/// Whether each item of the select list is a call of an aggregate (`QBParseInfo.isFullyAggregate`).
fn has_only_aggregates(query: &ast::Query) -> bool {
    let is_aggregate = |item: &Item| match item {
        Item::Expr(ast::Expr { kind: ExprKind::Call(name, _), .. }, _) => Udaf::named(name, false).is_some(),
        Item::Expr(ast::Expr { kind: ExprKind::Aggregate(call), .. }, _) => Udaf::named(&call.name, true).is_some(),
        _ => false,
    };
    matches!(&query.body, Body::Select(select) if select.items.iter().all(is_aggregate))
}
