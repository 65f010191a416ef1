//! The FROM clause: tables, views, CTEs, subqueries, lateral views and joins.

use std::sync::Arc;

use super::binder::{Binder, Relation};
use super::block::Block;
use super::failure::{Binding, invalid};
use super::scope::Scope;
use crate::base::{Purpose, Span};
use crate::catalog::{Table, TableKind, TableName};
use crate::estimate::widths::hidden_columns;
use crate::hql::ast::{self, Source};
use crate::hql::{Problem, parse_query};
use crate::plan::descriptors::{Explode, Scan};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::{Node, Op};
use crate::plan::{Failure, Found, Missing, Read};

impl Binder<'_> {
    pub(super) fn source(&mut self, source: &Source) -> Binding<(Node, Scope)> {
        self.nested(Span::default(), |binder| binder.source_here(source))
    }

    fn source_here(&mut self, source: &Source) -> Binding<(Node, Scope)> {
        match source {
            Source::Table { name, alias, sample } => {
                self.grow(name.span)?;
                self.features.script_or_sample |= sample.is_some();
                let (node, scope) = self.named(name, alias.as_deref().unwrap_or(&name.name), sample.is_some())?;
                let test = sample.as_ref().map(|it| self.sample_test(it, &node, &scope, name.span)).transpose()?;
                Ok((node.filtered(test.into_iter().flatten().collect()), scope))
            }
            Source::Subquery { query, alias, columns } => {
                self.grow(Span::default())?;
                let relation = self.query(query, true)?;
                Ok(aliased(relation, alias.as_deref().unwrap_or_default(), columns))
            }
            Source::LateralView { input, call, alias, columns } => {
                self.features.lateral_view = true;
                let (node, mut scope) = self.source(input)?;
                let explode = Explode { kept: Some(node.outputs()), ..self.explode(call, columns, &scope)? };
                scope.add(alias, explode.outputs.iter().map(|column| (column.name.to_string(), column.clone())), false);
                Ok((node.then(Op::Explode(explode)), scope))
            }
            Source::Join(join) => self.join(join),
        }
    }

    pub(super) fn full_name(&self, name: &ast::TableRef) -> TableName {
        TableName::new(name.database.as_deref().unwrap_or(&self.database), &name.name)
    }

    pub(super) fn find(&mut self, name: &TableName, span: Span) -> Binding<Found> {
        self.tables.find(name).map_err(|missing| match missing {
            Missing::Absent(message) => Failure::NoSuchTable(name.clone(), Problem::new(span, message)),
            Missing::Unreadable(error) => Failure::Unreadable(error),
            Missing::Unfilled(placeholder) => Failure::Invalid(Problem::unfilled(span, &placeholder)),
            Missing::Undefined => Failure::Unplannable(format!(
                "an earlier statement that hivetune cannot follow makes or changes {name}"
            )),
        })
    }

    fn named(&mut self, name: &ast::TableRef, alias: &str, is_sampled: bool) -> Binding<(Node, Scope)> {
        let cte = self.ctes.iter().rposition(|cte| name.database.is_none() && cte.name == name.name);
        if let Some(at) = cte {
            return self.cte(at, alias, name);
        }
        let full = self.full_name(name);
        match self.find(&full, name.span)? {
            Found::Table(table) if table.kind() == TableKind::View => {
                let query = parse_query(table.view_text.as_deref().unwrap_or_default());
                let query = query.map_err(|problem| {
                    Failure::Unplannable(format!("the view {full} is not HiveQL that hivetune can read: {problem}"))
                })?;
                let columns: Vec<String> = table.columns.iter().map(|column| column.name.clone()).collect();
                Ok(aliased(self.view(&query, &full.database, &full, name.span)?, alias, &columns))
            }
            Found::Table(table) => Ok(self.scan(table, alias, name.span, is_sampled)),
            Found::ScriptView(view) => {
                Ok(aliased(self.view(&view.query, &view.database, &full, name.span)?, alias, &view.columns))
            }
        }
    }

    fn view(&mut self, query: &ast::Query, database: &str, name: &TableName, span: Span) -> Binding<Relation> {
        let outer = (std::mem::replace(&mut self.database, database.to_owned()), std::mem::take(&mut self.ctes));
        let outer_view = self.view_name.replace(self.place(span));
        let relation = self.query(query, true);
        self.view_name = outer_view;
        (self.database, self.ctes) = outer;
        relation.map_err(|failure| match failure {
            // The whole statement passes this limit, as views that name each other do, so no one view is at fault.
            Failure::Invalid(problem) if self.size.is_past_limit => invalid(span, problem.message),
            Failure::Invalid(problem) => {
                Failure::Invalid(Problem { message: format!("in the view {name}: {problem}"), span, ..problem })
            }
            other => other,
        })
    }

    pub(super) fn scan(&mut self, table: Arc<Table>, alias: &str, span: Span, is_sampled: bool) -> (Node, Scope) {
        self.outline.reads.push(self.place(span));
        let mut scope = Scope::default();
        let mut add = |name: &str, ty, is_virtual, is_hidden| {
            scope.add(alias, [(name.to_owned(), Column { is_virtual, ..self.columns.add(name, ty) })], is_hidden);
        };
        table.columns.iter().for_each(|column| add(&column.name, column.ty.clone(), false, false));
        table.partition_keys.iter().for_each(|key| add(&key.name, key.ty.clone(), true, false));
        hidden_columns().into_iter().for_each(|(name, ty)| add(name, ty, true, true));
        let columns = scope.entries().iter().map(|entry| entry.column.clone()).collect();
        let scan = Scan {
            read: self.reads.len(),
            table: table.clone(),
            columns,
            fixed_lengths: Vec::new(),
            has_cached_columns: false,
            keys: Arc::default(),
        };
        self.has_partitions |= table.is_partitioned();
        self.reads.push(Read::new(table, is_sampled, self.tuning.release));
        (Node::new(Op::Scan(scan), Vec::new()), scope)
    }

    fn join(&mut self, join: &ast::Join) -> Binding<(Node, Scope)> {
        let ((left, mut scope), (right, mut right_scope)) = (self.source(&join.left)?, self.source(&join.right)?);
        let mut terms = Vec::new();
        for name in &join.using {
            let sides = [scope.require(None, name, join.span)?, right_scope.require(None, name, join.span)?];
            terms.push(Expr::test(Function::Equal, sides.map(Expr::from).into()));
            right_scope.hide(name);
        }
        let from_left = scope.entries().len();
        scope.append(right_scope);
        if let Some(on) = &join.on {
            let condition = self.expr(on, &mut Block { is_filter: true, ..Block::plain(&scope) })?;
            self.note_condition(on, &condition, &[(&left, join.kind.keeps(0)), (&right, join.kind.keeps(1))], &scope);
            terms.push(condition);
        }
        if join.kind.is_test() {
            scope.truncate(from_left);
        }
        if terms.iter().flat_map(Expr::walk).any(|part| part.call().0 == Function::Subquery) {
            return Err(invalid(join.span, "Hive takes no subquery in an ON clause; move it to WHERE"));
        }
        self.features.joins += 1;
        let place = match (&join.on, &join.right) {
            (Some(on), _) => on.span,
            (None, Source::Table { name, .. }) => join.span.to(name.span),
            _ => join.span,
        };
        self.note_clause(Purpose::Join, place, &left, &terms);
        Ok((left.join(join.kind, right, terms), scope))
    }
}

/// `renamed` gives new names to the first columns.
pub(super) fn aliased(relation: Relation, alias: &str, renamed: &[String]) -> (Node, Scope) {
    let columns = relation
        .columns
        .into_iter()
        .enumerate()
        .map(|(at, (name, column))| (renamed.get(at).cloned().unwrap_or(name), column));
    let mut scope = Scope::default();
    scope.add(alias, columns, false);
    (relation.node, scope)
}
