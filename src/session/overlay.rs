//! A read of a table that the script has made or changed: the stored partitions that are left, and the script's own.

use std::sync::Arc;

use chrono::Days;

use super::Session;
use super::own::{Held, Own};
use super::stand_ins::unknown_span;
use crate::advice::likely;
use crate::catalog::partition_name::{self, Values};
use crate::catalog::{Calendar, Columns, Depth, Part, RowState, Selection, Table, Tracked, Usual};
use crate::plan::{JOB_DAY, Read};
use crate::settings::Tuning;
use crate::source::Result;

/// How many of a table's own partitions show how they are named, and are counted among all.
const MOST_LOOKED_AT: usize = 64;

/// The script's own share of a read.
#[derive(Default)]
struct Share {
    written: Vec<(String, Tracked)>,
    /// Partitions of which nothing is on record.
    blank: Vec<String>,
    is_unknown: bool,
}

impl Session {
    /// What a read is likely to find when its statement runs.
    pub(super) fn select_as_left(&mut self, read: &Read, depth: &Depth, tuning: &Tuning) -> Result<Selection> {
        self.settle(&read.table.name, tuning)?;
        let Some(own) = self.made.table(&read.table.name) else {
            return self.select_with_stand_ins(read, &read.table, &|_| false, depth);
        };
        let is_hidden = own.hiding();
        let nothing = Selection::new(own.table.clone(), Vec::new(), 0, None);
        let stored = match &own.stored {
            Some(stored) if stored.is_partitioned() || !is_hidden("") => {
                self.select_with_stand_ins(read, stored, &is_hidden, &within(depth, stored))?
            }
            _ if read.has_open_placeholder() => return Ok(unknown_span(read, nothing)),
            _ => nothing,
        };
        if stored.outlook.unknown.is_some() {
            return Ok(stored.redefined(own.table.clone()));
        }
        let share = own.share(read, &stored);
        let mut selection = own.analyze(stored.redefined(own.table.clone()), read);
        selection.partition_count = self.partition_count(own, &selection, &share)?;
        let name = &own.table.name;
        if !share.written.is_empty() {
            selection.gaps.push(format!("{name} is written by this script, so its size is an estimate"));
        }
        selection.gaps.extend(own.doubt.map(|doubt| format!("{name} {doubt}")));
        let blank = share.blank.iter().map(|name| Part::blank(name));
        selection.add_own(&share.written, blank, &read.columns);
        Ok(match share.is_unknown {
            true => selection.with_unknown(format!(
                "This script puts data into {name} whose size is not known. To judge the statement, advise on it once \
                 the data is there."
            )),
            false => selection,
        })
    }

    /// The partitions that show how a placeholder in a filter on a table is spelt.
    pub(super) fn usual(&mut self, table: &Arc<Table>, tuning: &Tuning) -> Result<Arc<Usual>> {
        let stored = self.made.table(&table.name).map_or(Some(table), |own| own.stored.as_ref());
        if let Some(usual) = stored.map(|it| self.stored_usual(it)).transpose()?.filter(|it| !it.parts.is_empty()) {
            return Ok(usual);
        }
        self.settle(&table.name, tuning)?;
        let own = self.made.table(&table.name).into_iter().flat_map(|own| own.parts.keys().rev().take(MOST_LOOKED_AT));
        let names: Arc<[Box<str>]> = own.map(|name| name.as_str().into()).collect();
        let parts = names.iter().rev().map(|name| Part::blank(name)).collect();
        let calendar = Calendar::of(&table.partition_keys, names, (JOB_DAY + Days::new(365)).into());
        Ok(Usual::new(calendar.map(Arc::new), parts).into())
    }

    fn partition_count(&self, own: &Own, stored: &Selection, share: &Share) -> Result<usize> {
        let names = own.stored.as_ref().map(|it| self.catalog.partition_names(it)).transpose()?.unwrap_or_default();
        let mut count = stored.partition_count;
        for (name, held) in own.parts.iter().filter(|(name, _)| !name.is_empty()).take(MOST_LOOKED_AT) {
            let is_stored = names.binary_search_by(|it| (**it).cmp(name)).is_ok();
            match held {
                Held::Dropped => count = count.saturating_sub(is_stored.into()),
                _ => count += usize::from(!is_stored && !stored.has_part(name)),
            }
        }
        let selected = stored.parts.len() + share.written.len() + share.blank.len();
        Ok(if own.table.is_partitioned() { count.max(selected) } else { 0 })
    }
}

/// The metastore knows only the columns that the table had.
fn within(depth: &Depth, stored: &Table) -> Depth {
    let mut depth = depth.clone();
    if let Columns::Named(names) | Columns::NamedIfMarked(names) = &mut depth.columns {
        names.retain(|name| stored.columns.iter().any(|column| column.name == *name));
    }
    depth
}

impl Own {
    fn share(&self, read: &Read, stored: &Selection) -> Share {
        let mut share = Share::default();
        for (name, held) in self.selected(read) {
            let is_stored = stored.stored().is_some_and(|it| it.has_part(name));
            match held {
                Held::Dropped => {}
                Held::Written { tracked, is_sure, .. } => {
                    share.written.push((name.clone(), (**tracked).clone()));
                    share.is_unknown |= !is_sure;
                }
                Held::Added { was_dropped, .. } if stored.has_part(name) => {
                    share.is_unknown |= *was_dropped && is_stored
                }
                Held::Added { .. } | Held::Unknown => {
                    share.blank.extend((!stored.has_part(name)).then(|| name.clone()));
                    share.is_unknown = true;
                }
            }
        }
        for (values, (held, count)) in &self.unnamed {
            self.add_unnamed(values, held, *count, read, stored, &mut share);
        }
        share
    }

    /// A filter on a key whose values are unknown may select any share of these partitions.
    fn add_unnamed(
        &self,
        values: &Values,
        held: &Held,
        count: usize,
        read: &Read,
        stored: &Selection,
        share: &mut Share,
    ) {
        let (keys, fixed) = (&self.table.partition_keys, read.fixed_values());
        let name = |number: usize| {
            partition_name::with_any(keys, values, |at| match &fixed[at] {
                Some(value) => value.clone(),
                None if keys[at].ty.is_numeric() => number.to_string(),
                None => (JOB_DAY - Days::new(number as u64)).to_string(),
            })
        };
        if !read.test_of_keys(|at| values[at].is_some())(&name(0)) {
            return;
        }
        let open: Vec<usize> = (0..keys.len()).filter(|&at| values[at].is_none()).collect();
        let is_tested = open.iter().any(|&at| read.tests_key(at));
        let Held::Written { tracked, is_sure, .. } = held else {
            share.is_unknown = true;
            return;
        };
        share.is_unknown |= is_tested || !is_sure;
        if !is_tested || stored.parts.is_empty() {
            let (each, test) = (tracked.one_of(count), read.partition_test());
            let selected = if open.iter().all(|&at| fixed[at].is_some()) { 1 } else { count };
            share.written.extend((0..selected).map(name).filter(|it| test(it)).map(|name| (name, each.clone())));
        }
    }

    /// Stored partitions as the script's ANALYZE leaves them. What it will count is our estimate.
    fn analyze(&self, mut selection: Selection, read: &Read) -> Selection {
        for (values, gathering) in &self.analyzed {
            let is_analyzed = |part: &Part| partition_name::has(&part.name, values);
            if !selection.parts.iter().any(is_analyzed) {
                continue;
            }
            let lacks_rows = |part: &Part| {
                gathering.counts_rows
                    && is_analyzed(part)
                    && ![RowState::Counted, RowState::Empty].contains(&part.row_state())
            };
            let has_stats = |name: &&String| {
                selection.columns.as_ref().is_some_and(|it| it.columns.contains_key(*name) || it.refused.contains(name))
            };
            let unmeasured: Vec<&String> =
                read.columns.iter().filter(|name| gathering.columns.contains(name) && !has_stats(name)).collect();
            let is_stale = |part: &Part| gathering.counts_rows && is_analyzed(part) && !part.accuracy.basic;
            let is_changed = !unmeasured.is_empty()
                || selection.parts.iter().any(is_stale)
                || selection.parts.iter().any(lacks_rows);
            selection.forget_stored();
            let Some(all) = is_changed.then(|| likely::contents_of(&selection)).flatten() else { continue };
            for part in selection.parts.iter_mut().filter(|part| lacks_rows(part)) {
                let own = all.share(part.file_bytes().unwrap_or(0) as f64 / all.file_bytes.max(1.0));
                [part.stats.rows, part.stats.raw_bytes] = gathering.count(&own).map(Into::into);
            }
            let measured =
                unmeasured.into_iter().filter_map(|name| Some((name.clone(), all.columns.get(name)?.clone())));
            selection.columns.get_or_insert_default().columns.extend(measured);
            selection
                .gaps
                .push(format!("{} is analyzed by this script, so its statistics are an estimate", self.table.name));
        }
        selection.gaps.dedup();
        selection
    }
}
