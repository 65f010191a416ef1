//! Joins the two halves of the pipeline, by loading what a statement reads.

use std::sync::Arc;

use super::logical::Op;
use super::pipeline::{Prepared, Shortcut, prepare};
use super::reads::rows_where;
use super::{Catalog, Context, Failure, Tables, bind};
use crate::base::Engine;
use crate::catalog::{ColumnSummary, Columns, Depth, Detail, List, Listing, Part, Predicate, Selection, Table};
use crate::hql::ast;
use crate::settings::Tuning;

/// The most partitions whose files are listed to see whether a count is out of date.
const MOST_LISTED: usize = 100;

/// A statement that needs nothing more of the catalog. `Prepared::plan` gives its stages under any settings.
pub struct Planned {
    pub prepared: Prepared,
    /// These answer its reads, one for one.
    pub selections: Vec<Selection>,
}

/// No advice is sought here. Advice, `--what-if` and `check` all start from what this gives.
pub fn plan(statement: &ast::Statement, catalog: &mut dyn Catalog, context: &Context) -> Result<Planned, Failure> {
    let (prepared, tuning) = (prepare(statement, catalog, context)?, context.tuning);
    let list = if tuning.engine == Engine::MapReduce { List::All } else { List::Unsized };
    let mut selections = select(&prepared, catalog, list, tuning)?;
    // Only the files can show that an answer from the statistics is out of date.
    let is_cheap = matches!(&selections[..], [table] if table.parts.len() <= MOST_LISTED) && list != List::All;
    if is_cheap
        && prepared.may_be_answered_from_stats()
        && prepared.plan(&selections, tuning).shortcut == Some(Shortcut::Statistics)
    {
        selections = select(&prepared, catalog, List::All, tuning)?;
    }
    Ok(Planned { prepared, selections })
}

/// The filter of a query of one table, before Hive simplifies it.
pub fn written_filter(
    query: &ast::Statement,
    tables: &mut dyn Tables,
    context: &Context,
) -> Result<Predicate, Failure> {
    let tree = bind::statement(query, tables, context, Default::default())?.tree;
    let filter = tree.root.walk().find_map(|node| if let Op::Filter(it) = &node.op { Some(it) } else { None });
    Ok(filter.map_or(Predicate::TRUE, |filter| rows_where(filter, true)))
}

fn select(
    prepared: &Prepared,
    catalog: &mut dyn Catalog,
    list: List,
    tuning: &Tuning,
) -> Result<Vec<Selection>, Failure> {
    let wants_columns = tuning.fetches_column_stats() || prepared.orders_any_joins() || !tuning.release.marks_columns();
    // Our own estimate wants column statistics even where Hive does not fetch them.
    let columns = if wants_columns { Columns::Named } else { Columns::NamedIfMarked };
    let mut selections = Vec::new();
    for read in &prepared.reads {
        if read.table.is_of_cte() {
            selections.push(before_it_is_written(&read.table, tuning));
            continue;
        }
        let mut select = |names: Vec<String>| {
            catalog
                .select(read, &Depth { parameters: false, list, columns: columns(names) })
                .map_err(Failure::Unreadable)
        };
        let mut selection = select(read.columns.clone())?;
        let is_refused = selection.columns.as_ref().is_some_and(|it| !it.refused.is_empty());
        if is_refused && prepared.caches_column_stats() {
            let mut summary = cached_summary(&selection, &read.columns, &selections);
            let is_new = |name: &&String| !summary.columns.contains_key(*name) && !summary.refused.contains(name);
            let new: Vec<String> = read.columns.iter().filter(is_new).cloned().collect();
            if new.len() < read.columns.len() {
                select(new)?.columns.iter().for_each(|it| summary.add(it, &read.columns));
                selection.columns = Some(summary);
            }
        }
        selections.push(selection);
    }
    Ok(selections)
}

/// The table of a materialized CTE is empty while Hive plans. MapReduce measures it only once it is full.
fn before_it_is_written(table: &Arc<Table>, tuning: &Tuning) -> Selection {
    let listing = (tuning.engine != Engine::MapReduce).then(Listing::default);
    let part = Part { detail: Some(Box::new(Detail { listing, ..Detail::default() })), ..Part::blank("") };
    Selection::new(table.clone(), vec![part], 0, Some(ColumnSummary::default()))
}

/// What earlier scans of the same partitions have learnt of these columns. Calcite does not ask for that again
/// (`RelOptHiveTable.updateColStats`), so a column that the metastore refuses spoils only the first request for it.
fn cached_summary(selection: &Selection, columns: &[String], earlier: &[Selection]) -> ColumnSummary {
    let is_alike = |other: &&Selection| {
        other.table.name == selection.table.name
            && other.parts.iter().map(|it| &it.name).eq(selection.parts.iter().map(|it| &it.name))
    };
    let mut summary = ColumnSummary::default();
    earlier.iter().filter(is_alike).filter_map(|it| it.columns.as_ref()).for_each(|it| summary.add(it, columns));
    summary
}
