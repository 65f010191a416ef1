//! Lists the tables that a command is about.

use std::collections::BTreeSet;

use wildmatch::WildMatch;

use super::Session;
use super::error::Result;
use crate::catalog::TableName;

/// Patterns with `*` and `?`. One without a dot matches the table's name in any database.
#[derive(Default)]
pub struct TableFilter {
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

impl TableFilter {
    fn test(&self) -> impl Fn(&TableName) -> bool {
        let compile = |patterns: &[String]| -> Vec<WildMatch> {
            let full = |pattern: &String| {
                if pattern.contains('.') { pattern.to_lowercase() } else { format!("*.{}", pattern.to_lowercase()) }
            };
            patterns.iter().map(|pattern| WildMatch::new(&full(pattern))).collect()
        };
        let (include, exclude) = (compile(&self.include), compile(&self.exclude));
        move |table| {
            let any = |patterns: &[WildMatch]| patterns.iter().any(|pattern| pattern.matches(&table.to_string()));
            (include.is_empty() || any(&include)) && !any(&exclude)
        }
    }
}

impl Session {
    pub(super) fn list(
        &mut self,
        databases: Option<&[String]>,
        filter: &TableFilter,
    ) -> Result<(BTreeSet<String>, Vec<TableName>)> {
        let databases = match databases {
            Some(names) => names.to_vec(),
            None => self.catalog.databases()?.to_vec(),
        };
        let databases: BTreeSet<String> = databases.iter().map(|name| name.trim_matches('`').to_lowercase()).collect();
        let (mut tables, is_wanted) = (Vec::new(), filter.test());
        for database in &databases {
            let names = self.catalog.require_table_names(database)?;
            tables.extend(names.iter().map(|name| TableName::new(database, name)).filter(&is_wanted));
        }
        // A metastore lists them in no set order.
        tables.sort_unstable();
        Ok((databases, tables))
    }

    pub fn all_tables(&mut self) -> Result<Vec<String>> {
        Ok(self.list(None, &TableFilter::default())?.1.iter().map(TableName::quoted).collect())
    }
}
