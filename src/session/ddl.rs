//! What statements do to the tables that later statements find.

use std::sync::Arc;

use super::Session;
use super::error::Result;
use super::made::Entry;
use super::own::{Action, Held, Own, Writing};
use crate::advice::likely::Written;
use crate::base::Engine;
use crate::catalog::{Column, FileFormat, Gathering, KeyKind, Keys, Table, TableKind, TableName, Tracked};
use crate::hql::Placeholder;
use crate::hql::ast::{Change, Expr, ExprKind, Modification, Modify, NewTable, PartitionSpec, Statement, Target};
use crate::plan::{Destination, define_key, define_table};
use crate::settings::{Tuning, key};

/// What one of a statement's inserts is likely to do.
pub(super) struct Outcome {
    pub destination: Destination,
    /// None if its size is unknown.
    pub written: Option<Written>,
    /// Whether the estimate rests on all that the statement reads.
    pub is_sure: bool,
}

impl Outcome {
    fn writing(&self, is_temporary: bool, overwrites: bool, tuning: &Tuning) -> Option<Writing> {
        let (Destination { table, shares, .. }, written) = (&self.destination, self.written.as_ref()?);
        Some(Writing {
            contents: written.contents(table),
            shares: shares.clone(),
            partitions: written.partitions,
            gathering: by_write(table, written.write.is_new, is_temporary, overwrites, tuning),
            overwrites,
            is_sure: self.is_sure,
        })
    }
}

impl Session {
    /// Notes the tables that a statement with a plan has made or filled. An insert with no outcome is of unknown size.
    pub(super) fn finish(&mut self, statement: &Statement, outcomes: &[Outcome], tuning: &Tuning) {
        let write = match statement {
            Statement::Write(write) => write,
            Statement::Modify(modify) if !modify.is_explained => return self.note_modified(modify, outcomes, tuning),
            _ => return,
        };
        for (position, (target, _)) in write.inserts.iter().enumerate().filter(|_| !write.is_explained) {
            let outcome = outcomes.iter().find(|it| it.destination.position == position);
            let (name, terms, overwrites) = match target {
                Target::Directory | Target::Rows(..) | Target::CardinalityCheck => continue,
                Target::Table { name, partition, overwrite, .. } => (name, equalities(partition), *overwrite),
                Target::NewTable(new) if self.is_left_alone(new).unwrap_or(false) => continue,
                Target::NewTable(new) => {
                    let own = outcome.map(|it| Own::new(it.destination.table.clone(), None));
                    let entry = own.map_or(Entry::Unknown, |own| Entry::Table(own.into()));
                    self.made.create(self.full_name(&new.name), entry, new.is_temporary);
                    (&new.name, Vec::new(), true)
                }
            };
            let name = self.full_name(name);
            let is_temporary = self.made.is_temporary(&name);
            let writing = outcome.and_then(|it| it.writing(is_temporary, overwrites, tuning));
            // If the source fails here, it has failed for the statement too, or will for one that reads the table.
            _ = self.act(&name, terms, writing.map_or(Action::Fill, Action::Write));
        }
    }

    /// Rows that are updated or deleted stay in the files until a compaction, so only a MERGE's new rows count.
    fn note_modified(&mut self, modify: &Modify, outcomes: &[Outcome], tuning: &Tuning) {
        let Ok(Some(own)) = self.own(&self.full_name(&modify.table)) else { return };
        if modify.deletes_all() && tuning.delete_truncates {
            return own.pending.push((Vec::new(), Action::Truncate));
        }
        let (changes_rows, adds_rows) = match &modify.modification {
            Modification::Edit(..) => (true, false),
            Modification::Merge(merge) => (!merge.matched.is_empty(), merge.unmatched.is_some()),
        };
        // Hive's figures do not follow a statement that changes rows. Its WHEN NOT MATCHED is its last insert.
        let tuning = Tuning { gather_stats: tuning.gather_stats && !changes_rows, ..*tuning };
        let added = outcomes.iter().rfind(|it| it.written.is_some()).filter(|_| adds_rows);
        match added.and_then(|it| it.writing(false, false, &tuning)) {
            Some(writing) => own.pending.push((Vec::new(), Action::Write(writing))),
            None if adds_rows && own.stored.is_none() => own.pending.push((Vec::new(), Action::Fill)),
            None => {}
        }
        own.doubt = Some("has rows that this script changes, and its statistics do not show that");
    }

    pub(super) fn create_table(&mut self, new: &NewTable) -> Result<()> {
        if self.is_left_alone(new)? {
            return Ok(());
        }
        let mut table = define_table(new, &self.database, self.settings.release());
        let name = table.name.clone();
        if let Some(like) = &new.like {
            table = match self.definition(&self.full_name(like))? {
                Some(model) if model.kind() == TableKind::View => Table { columns: model.columns.clone(), ..table },
                Some(model) => table.made_like(&model, new.format.is_some()),
                None => table,
            };
        }
        let is_known = !table.columns.is_empty();
        let mut own = Own::new(table.into(), None);
        // An external table may be laid over files that are there, such as those that a DROP has just left.
        let was_dropped = matches!(self.made.get(&name), Some(Entry::Dropped));
        let may_hold_files = new.has_location || new.is_external && was_dropped;
        if !own.table.is_partitioned() {
            let held = if may_hold_files {
                Held::Unknown
            } else {
                Held::written(Tracked::empty(self.settings.value(key::GATHER_STATS) != Some(false)), true)
            };
            own.parts.insert(String::new(), held);
        }
        self.made.create(name, if is_known { Entry::Table(own.into()) } else { Entry::Unknown }, new.is_temporary);
        Ok(())
    }

    pub(super) fn change(&mut self, name: TableName, change: Change) -> Result<()> {
        match change {
            Change::Unknown => self.made.create(name.clone(), Entry::Unknown, self.made.is_temporary(&name)),
            Change::Rename(new) => self.rename(&name, self.full_name(&new))?,
            Change::AddColumns(_) | Change::ReplaceColumns(_) | Change::Column { .. } => {
                self.own(&name)?
                    .into_iter()
                    .for_each(|own| change_columns(&mut Arc::make_mut(&mut own.table).columns, &change));
                if let Change::Column { old, new: (new, _), key, .. } = change {
                    let key = key.map(|key| define_key(&key, &self.database, self.settings.release()));
                    self.change_keys(&name, |keys| {
                        keys.rename_column(&old, &new);
                        key.into_iter().for_each(|key| keys.add(key));
                    })?;
                }
            }
            Change::AddKey(key) => {
                let key = define_key(&key, &self.database, self.settings.release());
                self.change_keys(&name, |keys| keys.add(key))?;
            }
            Change::DropKey(dropped) => {
                self.change_keys(&name, |keys| keys.retain(|key| key.name.as_ref() != Some(&dropped)))?
            }
            Change::AddPartitions(partitions) => {
                for (partition, has_location) in partitions {
                    self.act(&name, equalities(&partition), Action::Add { has_location })?;
                }
            }
            Change::DropPartitions(each) => {
                each.into_iter().try_for_each(|terms| self.act(&name, terms, Action::Drop))?
            }
            Change::MovePartition { from, old, new } => {
                self.act(&from.map_or(name.clone(), |it| self.full_name(&it)), equalities(&old), Action::Drop)?;
                self.act(&name, equalities(&new), Action::Fill)?;
            }
            Change::Truncate(partition) => self.act(&name, equalities(&partition), Action::Truncate)?,
            Change::Load(partition) => self.act(&name, equalities(&partition), Action::Fill)?,
            Change::FindPartitions => self.act(&name, Vec::new(), Action::Find)?,
            Change::Restate => {
                self.own(&name)?
                    .into_iter()
                    .for_each(|own| own.doubt = Some("is given other statistics by this script"));
            }
            Change::Analyze { partition, columns, is_noscan } => {
                let tuning = Tuning::read(&self.settings)?;
                if let Some(own) = self.own(&name)? {
                    let gathering = by_analyze(&own.table, columns, is_noscan, &tuning);
                    own.pending.push((equalities(&partition), Action::Analyze(gathering)));
                }
            }
        }
        Ok(())
    }

    /// The table then carries all its keys itself.
    fn change_keys(&mut self, name: &TableName, change: impl FnOnce(&mut Keys)) -> Result<()> {
        let catalog = self.catalog.clone();
        if let Some(own) = self.own(name)? {
            let mut keys = catalog.keys(&own.table, &KeyKind::ALL)?;
            change(&mut keys);
            Arc::make_mut(&mut own.table).keys = keys;
        }
        Ok(())
    }

    fn rename(&mut self, old: &TableName, new: TableName) -> Result<()> {
        // The source knows its keys only by the old name.
        self.change_keys(old, |_| ())?;
        let is_temporary = self.made.is_temporary(old);
        if let Some(own) = self.own(old)? {
            Arc::make_mut(&mut own.table).name = new.clone();
        }
        let entry = self.made.remove(old).filter(|it| !matches!(it, Entry::Dropped));
        self.made.create(new, entry.unwrap_or(Entry::Unknown), is_temporary);
        Ok(())
    }

    fn act(&mut self, name: &TableName, terms: Vec<Expr>, action: Action) -> Result<()> {
        self.own(name)?.into_iter().for_each(|own| own.pending.push((terms.clone(), action.clone())));
        Ok(())
    }

    /// None if there is no such table, or its definition is unknown.
    fn own(&mut self, name: &TableName) -> Result<Option<&mut Own>> {
        if self.made.get(name).is_none()
            && let Some(stored) = self.definition(name)?
        {
            self.made.follow(Own::new(stored.clone(), Some(stored)));
        }
        Ok(self.made.table_mut(name))
    }

    fn definition(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        match self.made.get(name) {
            Some(_) => Ok(self.made.table(name).map(|own| own.table.clone())),
            None if Placeholder::first_in(&name.database).is_some() => Ok(None),
            None => Ok(self.catalog.find(name)?),
        }
    }

    /// A table in a database that a placeholder names may be there.
    pub(super) fn may_exist(&self, name: &TableName) -> Result<bool> {
        match self.made.get(name) {
            Some(entry) => Ok(!matches!(entry, Entry::Dropped)),
            None => Ok(Placeholder::first_in(&name.database).is_some() || self.definition(name)?.is_some()),
        }
    }

    fn is_left_alone(&self, new: &NewTable) -> Result<bool> {
        let name = self.full_name(&new.name);
        Ok(new.if_not_exists && if new.is_temporary { self.made.is_temporary(&name) } else { self.may_exist(&name)? })
    }
}

fn equalities(partition: &PartitionSpec) -> Vec<Expr> {
    let equality = |(key, value): &(String, Option<Expr>)| {
        let value = value.clone()?;
        let (key, span) = (Expr { kind: ExprKind::Name(key.clone()), span: value.span }, value.span);
        Some(Expr::call("=", vec![key, value], span))
    };
    partition.iter().filter_map(equality).collect()
}

fn change_columns(columns: &mut Vec<Column>, change: &Change) {
    let column = |(name, ty): &(String, String)| Column::new(name, ty.clone(), None);
    let position = |columns: &[Column], name: &str| columns.iter().position(|it| it.name == name);
    match change {
        Change::ReplaceColumns(new) => *columns = new.iter().map(column).collect(),
        // A run that was made before may have added them.
        Change::AddColumns(new) => {
            let missing: Vec<_> =
                new.iter().filter(|(name, _)| position(columns, name).is_none()).map(column).collect();
            columns.extend(missing);
        }
        Change::Column { old, new, place, .. } if let Some(at) = position(columns, old) => {
            columns.remove(at);
            let after = |before: &String| position(columns, before).map_or(at, |it| it + 1);
            let at = place.as_ref().map_or(at, |before| before.as_ref().map_or(0, after));
            columns.insert(at, column(new));
        }
        _ => {}
    }
}

fn by_write(table: &Table, is_new: bool, is_temporary: bool, overwrites: bool, tuning: &Tuning) -> Gathering {
    let release = tuning.release;
    let counts_rows = tuning.gather_stats
        && (!table.is_transactional() || release.counts_transactional_rows())
        && (!is_temporary || overwrites || release.adds_to_temporary_counts());
    let measures = counts_rows
        && tuning.gather_column_stats
        && (!is_new || release.gathers_for_new_tables())
        && (!is_temporary || release.measures_temporary_tables());
    Gathering {
        counts_rows,
        values_in_row: values_in_row(table, release.counts_parquet_values()),
        columns: table.measurable_columns().filter(|_| measures).map(|it| it.name.clone()).collect(),
    }
}

/// An empty list of `columns` means all.
fn by_analyze(table: &Table, columns: Option<Vec<String>>, is_noscan: bool, tuning: &Tuning) -> Gathering {
    let (release, is_mapreduce) = (tuning.release, tuning.engine == Engine::MapReduce);
    let counts_rows = match table.format() {
        _ if columns.is_some() => release.counts_rows_with_columns() || !is_mapreduce,
        FileFormat::Orc => true,
        FileFormat::Parquet => !is_noscan || release.reads_parquet_footers(),
        _ => !is_noscan,
    };
    let is_spoilt = columns.is_some() && release.spoils_parquet_size_with_columns()
        || !release.reads_parquet_footers() && !is_mapreduce;
    let is_named = |column: &&Column| columns.as_ref().is_some_and(|it| it.is_empty() || it.contains(&column.name));
    let columns = table.measurable_columns().filter(is_named).map(|it| it.name.clone()).collect();
    Gathering { counts_rows, values_in_row: values_in_row(table, is_spoilt), columns }
}

fn values_in_row(table: &Table, counts_parquet_values: bool) -> Option<usize> {
    (counts_parquet_values && table.format() == FileFormat::Parquet).then_some(table.columns.len())
}
