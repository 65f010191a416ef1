//! Turns a syntax tree into logical operators, resolving every name and type.

mod binder;
mod block;
mod coerce;
mod column_pattern;
mod correlation;
mod ctes;
mod expr;
mod failure;
mod features;
pub mod filling;
mod group;
pub mod hidden_strings;
mod intervals;
mod keys;
mod limits;
mod materialized;
mod materializing;
mod new_table;
mod outline;
mod query;
mod rewrite;
mod sample;
mod scope;
mod select;
mod set;
mod source;
mod subquery;
mod write;

pub use new_table::{define_key, define_table};

use super::logical::{Node, Tree};
use super::optimizer::Optimizer;
use super::outline::Outline;
use super::reads::placeholders::Blanks;
use super::{Context, Failure, Read, Tables};
use crate::hql::ast;
use binder::Binder;
use failure::Binding;
use materializing::Materializing;

pub struct Bound<'a> {
    pub tree: Tree,
    pub optimizer: Optimizer<'a>,
    pub reads: Vec<Read>,
    pub outline: Outline,
    pub blanks: Blanks,
}

pub fn statement<'a>(
    statement: &ast::Statement,
    tables: &mut dyn Tables,
    context: &Context<'a>,
    blanks: Blanks,
) -> Binding<Bound<'a>> {
    let mut binder = Binder::new(tables, context, blanks);
    let mut root = binder.statement(statement)?;
    let is_barred = makes_table(statement) && !context.tuning.release.materializes_for_new_tables();
    if !binder.materializing.due.is_empty() && !is_barred {
        let (blanks, materializing) = (binder.blanks, Materializing::of(binder.materializing.due));
        binder = Binder { materializing, ..Binder::new(tables, context, blanks) };
        root = binder.statement(statement)?;
    }
    // Which way a statement takes shows only once it is bound, and the older one has its own joins for subqueries.
    if binder.features.subquery && !binder.features.optimizer(context.tuning, true).is_cost_based {
        let (blanks, materializing) = (binder.blanks, Materializing::of(binder.materializing.chosen()));
        binder = Binder { is_cost_based: false, materializing, ..Binder::new(tables, context, blanks) };
        root = binder.statement(statement)?;
    }
    let optimizer = binder.features.optimizer(context.tuning, root.has_joins());
    if optimizer.is_cost_based && context.tuning.answer_from_views && !binder.features.is_rewritten {
        binder.note_materialized_views()?;
    }
    let Binder { columns, doubts, computed_tests, reads, outline, blanks, materializing, .. } = binder;
    let mut tree =
        Tree { root: materializing.before(root), columns, doubts, computed_tests, keeps_written_order: false };
    if optimizer.is_cost_based && context.tuning.release.plans_with_keys() {
        keys::attach(&mut tree, tables, context.tuning.release)?;
    }
    Ok(Bound { tree, optimizer, reads, outline, blanks })
}

impl<'a> Binder<'a> {
    fn statement(&mut self, statement: &ast::Statement) -> Binding<Node> {
        let root = match statement {
            ast::Statement::Query(query) => self.query(query, false)?.node,
            ast::Statement::Write(write) => self.write(write)?,
            ast::Statement::Modify(modify) => self.rewrite(modify).and_then(|write| self.write(&write))?,
            _ => return Err(Failure::Unplannable(format!("{} is not modelled", statement.verb()))),
        };
        self.check_tree(&root)?;
        self.features.joined_interval = intervals::are_in_a_join(&root);
        Ok(root)
    }
}

fn makes_table(statement: &ast::Statement) -> bool {
    matches!(statement, ast::Statement::Write(write) if matches!(write.inserts[..], [(ast::Target::NewTable(_), _)]))
}
