//! Finds the materialized views that Hive might read in place of a statement's tables
//! (`CalcitePlanner.applyMaterializedViewRewriting`). Whether it does depends on their cost and age, and is not modelled.

use std::collections::BTreeSet;

use super::binder::Binder;
use super::failure::Binding;
use crate::catalog::{Table, TableName};
use crate::hql::ast::Statement;
use crate::hql::parse_query;
use crate::hql::tables::Named;
use crate::plan::Failure;

impl Binder<'_> {
    /// Hive rewrites only with views of transactional tables. We look for those beside the tables themselves.
    pub(super) fn note_materialized_views(&mut self) -> Binding<()> {
        let transactional = self.reads.iter().filter(|read| read.table.is_transactional());
        let read: BTreeSet<TableName> = transactional.map(|read| read.table.name.clone()).collect();
        for database in read.iter().map(|name| &name.database).collect::<BTreeSet<_>>() {
            let views = self.tables.materialized_views(database).map_err(Failure::Unreadable)?;
            for view in views.iter().filter(|view| tables_of(view).is_some_and(|own| own.is_subset(&read))) {
                self.doubt(&format!("Hive may read the materialized view {} in place of its tables", view.name));
            }
        }
        Ok(())
    }
}

fn tables_of(view: &Table) -> Option<BTreeSet<TableName>> {
    let query = Statement::Query(parse_query(view.view_text.as_deref()?).ok()?);
    let named = Named::in_statement(&query).read.into_iter();
    Some(named.map(|it| TableName::new(it.database.as_ref().unwrap_or(&view.name.database), &it.name)).collect())
}
