//! INSERT, multi-insert and CREATE TABLE AS.

use std::sync::Arc;

use super::binder::{Binder, Relation};
use super::failure::{Binding, invalid};
use super::scope::Scope;
use crate::base::Span;
use crate::base::hashed::{Map, Set};
use crate::catalog::{self, Table, TableKind};
use crate::hql::Problem;
use crate::hql::ast::{self, RowChange, Target};
use crate::plan::descriptors::{Operation, Write};
use crate::plan::expr::eval::fold;
use crate::plan::expr::{Expr, Value};
use crate::plan::logical::{Node, Op};
use crate::plan::reads::placeholders::Blank;
use crate::plan::{Failure, Found, define_table};

impl Binder<'_> {
    pub fn write(&mut self, write: &ast::Write) -> Binding<Node> {
        self.features.multi_insert = write.inserts.len() > 1;
        self.with_ctes(&write.with, |binder| {
            let from = write.from.as_ref().map(|source| binder.source(source)).transpose()?;
            let (source, from) = match from {
                Some((node, scope)) if binder.features.multi_insert => {
                    let rows = Node::new(Op::From(node.outputs()), Vec::new());
                    (Some(node), Some((rows, scope)))
                }
                from => (None, from),
            };
            let mut inputs: Vec<Node> = source.into_iter().collect();
            for (position, (target, query)) in write.inserts.iter().enumerate() {
                binder.grow(Span::default())?;
                binder.shared.clone_from(&from);
                let relation = binder.query(query, false)?;
                inputs.push(binder.insert(position, target, relation)?);
            }
            Ok(if inputs.len() == 1 { inputs.remove(0) } else { Node::new(Op::MultiInsert, inputs) })
        })
    }

    fn insert(&mut self, position: usize, target: &Target, Relation { mut node, columns }: Relation) -> Binding<Node> {
        // No client applies the limit again.
        if let Op::Limit(limit) = &mut node.op {
            limit.is_inner = true;
        }
        let values: Vec<Expr> = columns.iter().map(|(_, column)| column.into()).collect();
        let mut write = Write {
            table: None,
            position,
            is_new: false,
            operation: Operation::Insert,
            values,
            dynamic_keys: 0,
            static_keys: Vec::new(),
        };
        match target {
            Target::Directory => {}
            Target::NewTable(new) => {
                let mut table = define_table(new, &self.database, self.tuning.release);
                self.outline.targets.push((table.name.clone(), new.name.span));
                let is_key = |name: &str| new.partition_keys.iter().any(|(key, _)| key == name);
                let (keys, stored): (Vec<_>, Vec<_>) = columns.iter().partition(|(name, _)| is_key(name));
                write.values = stored.iter().chain(&keys).map(|(_, column)| column.into()).collect();
                [table.columns, table.partition_keys] = [stored, keys].map(|list| {
                    list.iter().map(|(name, column)| catalog::Column::new(name, column.ty.to_string(), None)).collect()
                });
                (write.is_new, write.dynamic_keys) = (true, table.partition_keys.len());
                write.table = Some(Arc::new(table));
            }
            Target::Table { name, partition, columns: listed, .. } => {
                let table = self.written(name)?;
                for value in partition.iter().filter_map(|(_, value)| value.as_ref()) {
                    write.static_keys.push(self.plain_expr(value, &Scope::default())?);
                }
                let is_dynamic =
                    |key: &&catalog::Column| !partition.iter().any(|(it, value)| *it == key.name && value.is_some());
                let dynamic: Vec<&catalog::Column> = table.partition_keys.iter().filter(is_dynamic).collect();
                let fitted =
                    fit(&write.values, &table, &dynamic, listed).map_err(|message| self.misfit(name.span, message))?;
                node = self.converted(node, &mut write, fitted);
                write.dynamic_keys = dynamic.len();
                write.table = Some(table);
            }
            Target::Rows(name, change) => {
                let table = self.written(name)?;
                if *change == RowChange::Update {
                    let (row_id, values) = write.values.split_at(1);
                    let keys: Vec<_> = table.partition_keys.iter().collect();
                    let fitted = fit(values, &table, &keys, &[]).map_err(|message| invalid(name.span, message))?;
                    let fitted = [row_id, &fitted].concat();
                    node = self.converted(node, &mut write, fitted);
                }
                (write.operation, write.dynamic_keys) = (Operation::Change(*change), table.partition_keys.len());
                write.table = Some(table);
            }
            Target::CardinalityCheck => write.operation = Operation::CardinalityCheck,
        }
        Ok(node.then(Op::Write(write)))
    }

    pub(super) fn written(&mut self, name: &ast::TableRef) -> Binding<Arc<Table>> {
        let full = self.full_name(name);
        self.outline.targets.push((full.clone(), name.span));
        match self.find(&full, name.span)? {
            Found::Table(table) if table.kind() != TableKind::View => Ok(table),
            _ => Err(invalid(name.span, format!("{full} is a view, and cannot be written"))),
        }
    }

    /// Makes the write take these values, which a SELECT computes if they are not its own.
    fn converted(&mut self, mut node: Node, write: &mut Write, values: Vec<Expr>) -> Node {
        if values != write.values {
            node = node.select(values.into_iter().map(|value| self.columns.define(value)).collect());
            write.values = node.outputs().iter().map(Expr::from).collect();
        }
        node
    }

    /// A placeholder in the select list may stand for several columns.
    fn misfit(&self, span: Span, message: String) -> Failure {
        let bare = self.blanks.all().iter().filter(|blank| blank.is_bare && blank.place.is_none());
        match bare.flat_map(Blank::placeholders).next() {
            Some(placeholder) => Failure::Invalid(Problem::unfilled(span, &placeholder)),
            None => invalid(span, message),
        }
    }
}

/// The values in the table's order and types. `listed` are the columns that the statement names, if it does.
fn fit(values: &[Expr], table: &Table, dynamic: &[&catalog::Column], listed: &[String]) -> Result<Vec<Expr>, String> {
    let all = || table.columns.iter().chain(dynamic.iter().copied());
    let names: Vec<&String> =
        if listed.is_empty() { all().map(|column| &column.name).collect() } else { listed.iter().collect() };
    let known: Set<&String> = all().map(|column| &column.name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(*name)) {
        return Err(format!("{} has no column `{unknown}` to insert into", table.name));
    }
    if names.len() != values.len() {
        let keys = if dynamic.is_empty() || !listed.is_empty() { "" } else { ", its dynamic partition keys last" };
        return Err(format!(
            "the query gives {} columns, and {} takes {}{keys}",
            values.len(),
            table.name,
            names.len()
        ));
    }
    let positions: Map<&String, usize> = names.into_iter().enumerate().rev().map(|(at, name)| (name, at)).collect();
    let value = |(at, column): (usize, &catalog::Column)| match positions.get(&column.name).copied() {
        Some(given) if at >= table.columns.len() || column.ty.is_nested() => values[given].clone(),
        Some(given) => fold(values[given].clone().cast(column.ty.clone())),
        None => Expr::Constant(Value::Null, column.ty.clone()),
    };
    Ok(all().enumerate().map(value).collect())
}
