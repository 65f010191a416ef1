//! Reads one table to describe it.

use super::error::Result;
use super::{Error, Session};
use crate::base::text::first_few;
use crate::catalog::{Columns, Depth, KeyKind, List, Selection, TableKind};
use crate::report::describe::Table;
use crate::rules::{RULES, Subject, Thresholds, one_per_repair};
use crate::settings::Tuning;

impl Session {
    pub fn describe(&mut self, name: &str, filter: Option<&str>, lists_partitions: bool) -> Result<Table> {
        let table = self.table_named(name)?;
        let tuning = Tuning::read(&self.settings)?;
        let depth = Depth { parameters: lists_partitions, list: List::Unsized, columns: Columns::All };
        let selection = match filter {
            None => self.catalog.select(&table, &|_| true, &depth)?,
            Some(_) if table.is_iceberg() => {
                let filter =
                    self.with_scan(&table, filter, |session, query, written| session.filter(query, &tuning, written))?;
                let all = self.catalog.select(&table, &|_| true, &Depth::FIGURES)?.partitions();
                let left = self.catalog.search(&table, &|_| true, &[], &filter.map_err(Error::Request)?, &depth)?;
                Selection { partition_count: all.unwrap_or(0), ..left }
            }
            Some(_) if !table.is_partitioned() || table.kind() == TableKind::View => {
                return Err(Error::Request(format!(
                    "--where selects partitions, and {} has none; leave it out",
                    table.name
                )));
            }
            Some(_) => {
                let reads =
                    self.with_scan(&table, filter, |session, query, written| session.reads(query, &tuning, written))?;
                let read = reads.map_err(Error::Request)?.remove(0);
                if let Some(why) = read.beyond_partition_names() {
                    let keys: Vec<&str> = table.partition_keys.iter().map(|key| key.name.as_str()).collect();
                    return Err(Error::Request(format!(
                        "{why}; here --where can test only the keys ({})",
                        first_few(&keys, 8)
                    )));
                }
                self.catalog.select(&table, &read.partition_test(), &depth)?
            }
        };
        // A verdict is wanted on the smallest table too.
        let thresholds = Thresholds { info_bytes: 0, ..Thresholds::default() };
        let subject =
            Subject { selection: &selection, tuning: &tuning, thresholds: &thresholds, full_scan: None, columns: None };
        let judging = RULES.iter().filter(|rule| rule.judges_stats);
        let findings = one_per_repair(judging.filter_map(|rule| rule.apply(&subject)).collect());
        Ok(Table::new(&selection, &self.catalog.keys(&table, &KeyKind::ALL)?, &findings, &tuning, lists_partitions))
    }
}
