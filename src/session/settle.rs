//! Works out what a script's statements have done to the partitions of a table.

use std::collections::{BTreeSet, HashMap};

use chrono::Datelike;

use super::Session;
use super::own::{Action, Held, Own, Writing};
use crate::catalog::partition_name::{self, Values};
use crate::catalog::{Columns, Depth, Gathering, List, TableName, Tracked, time_in};
use crate::hql::ast::{Expr, ExprKind};
use crate::plan::{self, JOB_DAY, Read, Shares};
use crate::settings::Tuning;
use crate::source::Result;

/// Hive's own default limit for one statement.
const MOST_UNNAMED: f64 = 1000.0;

impl Session {
    pub(super) fn settle(&mut self, name: &TableName, tuning: &Tuning) -> Result<()> {
        if self.made.table(name).is_none_or(|own| own.pending.is_empty()) {
            return Ok(());
        }
        for (terms, mut action) in
            self.made.table_mut(name).map(|own| std::mem::take(&mut own.pending)).unwrap_or_default()
        {
            let read = self.read_of(name, terms, tuning)?;
            if let Action::Write(writing) = &mut action {
                self.respell(name, &mut writing.shares)?;
            }
            let stored = match (&action, &read) {
                (Action::Write(writing), Some(read)) => self.stored_before(name, read, writing)?,
                _ => HashMap::new(),
            };
            let Some(own) = self.made.table_mut(name) else { break };
            match read {
                Some(read) => own.apply(read, action, stored),
                None if matches!(action, Action::Analyze(_)) => {}
                None => own.fill(vec![None; own.table.partition_keys.len()]),
            }
        }
        Ok(())
    }

    /// The terms are bound as a filter is, so that a placeholder gets the value that a later query gives it.
    fn read_of(&mut self, name: &TableName, mut terms: Vec<Expr>, tuning: &Tuning) -> Result<Option<Read>> {
        terms.iter_mut().for_each(quote_values);
        let filter = terms.into_iter().reduce(|a, b| Expr::call("and", vec![a, b], Default::default()));
        match self.reads(&plan::whole_table_query(name, filter), tuning, None) {
            Ok(Ok(mut reads)) => Ok(reads.pop().filter(|it| it.beyond_partition_names().is_none())),
            Err(super::Error::Source(error)) => Err(error),
            _ => Ok(None),
        }
    }

    /// A placeholder in a select list is spelt in the plainest way. As a dynamic key, it is spelt as the table has it.
    fn respell(&self, name: &TableName, shares: &mut Shares) -> Result<()> {
        let made_up = |value: &Option<String>| time_in(value.as_ref()?).filter(|time| time.year() == JOB_DAY.year());
        let stored = self.made.table(name).and_then(|own| own.stored.as_ref());
        let Some(stored) = stored.filter(|_| shares.keys().flatten().any(|it| made_up(it).is_some())) else {
            return Ok(());
        };
        let Some(calendar) = self.stored_calendar(stored)? else { return Ok(()) };
        for (mut values, share) in std::mem::take(shares) {
            for (value, position) in values.iter_mut().rev().zip((0..stored.partition_keys.len()).rev()) {
                *value = made_up(value).and_then(|time| calendar.value_at(position, time)).or(value.take());
            }
            *shares.entry(values).or_default() += share;
        }
        Ok(())
    }

    /// The stored partitions that a write adds to, or whose statistics it leaves. None for one of unknown size.
    fn stored_before(
        &self,
        name: &TableName,
        read: &Read,
        writing: &Writing,
    ) -> Result<HashMap<String, Option<Tracked>>> {
        let is_needed = !writing.overwrites || !writing.gathering.counts_rows || writing.gathering.columns.is_empty();
        let Some((own, stored)) =
            self.made.table(name).and_then(|own| Some((own, own.stored.as_ref()?))).filter(|_| is_needed)
        else {
            return Ok(HashMap::new());
        };
        let is_hidden = own.hiding();
        let names: Vec<String> = destinations(read, writing).filter_map(|(values, _)| own.name_of(&values)).collect();
        let names: BTreeSet<&str> = names.iter().map(String::as_str).filter(|name| !is_hidden(name)).collect();
        if names.is_empty() {
            return Ok(HashMap::new());
        }
        let depth = Depth { parameters: false, list: List::Unsized, columns: Columns::All };
        let selection = self.catalog.select_named(stored, &names, &depth)?;
        let columns = selection.columns.map(|it| it.columns).unwrap_or_default();
        let tracked = |part| Tracked::stored(part, columns.clone(), &writing.contents);
        Ok(selection.parts.iter().map(|part| (part.name.to_string(), tracked(part))).collect())
    }
}

/// Hive takes the values in a PARTITION clause as text.
fn quote_values(term: &mut Expr) {
    let ExprKind::Call(_, args) = &mut term.kind else { return };
    for arg in args {
        if let ExprKind::Number(text) | ExprKind::Unfilled(text) = &mut arg.kind {
            arg.kind = ExprKind::Text(std::mem::take(text));
        }
    }
}

/// The values of all keys, each with its share of the rows.
fn destinations(read: &Read, writing: &Writing) -> impl Iterator<Item = (Values, f64)> {
    let fixed = read.fixed_values();
    writing.shares.iter().map(move |(dynamic, share)| {
        // The dynamic keys are the last.
        let statics = fixed.iter().take(fixed.len().saturating_sub(dynamic.len()));
        (statics.chain(dynamic).cloned().collect(), *share)
    })
}

impl Own {
    fn apply(&mut self, read: Read, action: Action, mut stored: HashMap<String, Option<Tracked>>) {
        let values = read.fixed_values();
        let name = self.name_of(&values);
        match action {
            // Iceberg overwrites just the partitions that get rows, and which those are is hidden.
            Action::Write(writing) if writing.overwrites && self.stored.as_ref().is_some_and(|it| it.is_iceberg()) => {
                self.fill(values)
            }
            Action::Write(writing) => {
                for (values, share) in destinations(&read, &writing) {
                    self.write(values, share, &writing, &mut stored);
                }
            }
            Action::Fill => self.fill(values),
            Action::Add { has_location } => match name {
                Some(name) if !matches!(self.parts.get(&name), None | Some(Held::Dropped)) => {}
                Some(name) => {
                    let was_dropped = self.hiding()(&name);
                    self.parts.insert(name, Held::Added { has_location, was_dropped });
                }
                None => self.fill(values),
            },
            Action::Truncate if !self.table.is_partitioned() => {
                self.parts.insert(String::new(), Held::written(Tracked::empty(true), true));
            }
            // To a query, an empty partition is as good as none.
            Action::Drop | Action::Truncate => self.drop(read, name),
            Action::Analyze(gathering) => {
                let names: Vec<String> = self.selected(&read).map(|(name, _)| name.clone()).collect();
                for name in &names {
                    self.parts.get_mut(name).into_iter().for_each(|held| held.analyze(&gathering));
                }
                let unnamed = self.unnamed.iter_mut().filter(|(own, _)| is_within(own, &values));
                unnamed.for_each(|(_, (held, _))| held.analyze(&gathering));
                if self.stored.is_some() && name.is_none_or(|name| !self.hiding()(&name)) {
                    self.analyzed.entry(values).or_default().and(gathering);
                }
            }
            Action::Find => self.find(),
        }
    }

    fn write(&mut self, values: Values, share: f64, writing: &Writing, stored: &mut HashMap<String, Option<Tracked>>) {
        let name = self.name_of(&values);
        let held = match &name {
            Some(name) => self.parts.remove(name),
            None => self.unnamed.remove(&values).map(|(held, _)| held),
        };
        let (before, was_sure) = match (held, name.as_ref().and_then(|name| stored.remove(name))) {
            (Some(Held::Written { tracked, is_sure, .. }), _) => (Some(*tracked), is_sure),
            (Some(Held::Unknown | Held::Added { has_location: true, .. }), _) => (None, true),
            (Some(Held::Added { was_dropped: true, .. }), _) | (_, None) => (Some(Tracked::empty(false)), true),
            (_, Some(stored)) => (stored, true),
        };
        let held = before.or(writing.overwrites.then(|| Tracked::empty(false))).map_or(Held::Unknown, |mut tracked| {
            tracked.write(&writing.contents.share(share), writing.overwrites, &writing.gathering);
            // Of the partitions under a static key, a rerun writes the same again.
            let hides_stored = writing.overwrites && values.iter().any(Option::is_some);
            let is_sure = writing.is_sure && (was_sure || writing.overwrites);
            Held::Written { tracked: tracked.into(), is_sure, hides_stored }
        });
        match name {
            Some(name) => _ = self.parts.insert(name, held),
            None => {
                let count = (writing.partitions.unwrap_or(1.0) * share).clamp(1.0, MOST_UNNAMED).round() as usize;
                self.unnamed.insert(values, (held, count));
            }
        }
    }

    fn fill(&mut self, values: Values) {
        match self.name_of(&values) {
            Some(name) => _ = self.parts.insert(name, Held::Unknown),
            None => _ = self.unnamed.insert(values, (Held::Unknown, 1)),
        }
    }

    fn drop(&mut self, read: Read, name: Option<String>) {
        if let Some(name) = name {
            self.parts.insert(name, Held::Dropped);
            return;
        }
        let names: Vec<String> = self.selected(&read).map(|(name, _)| name.clone()).collect();
        self.parts.extend(names.into_iter().map(|name| (name, Held::Dropped)));
        let keys = &self.table.partition_keys;
        self.unnamed.retain(|values, _| {
            let is_unsure = values.iter().enumerate().any(|(at, value)| value.is_none() && read.tests_key(at));
            is_unsure || !read.partition_test()(&partition_name::with_any(keys, values, |_| String::new()))
        });
        self.dropped.extend(self.stored.is_some().then_some(read));
    }

    /// The files of a dropped partition of an external table are found again.
    fn find(&mut self) {
        let found = Held::Added { has_location: true, was_dropped: true };
        let dropped = self.parts.values_mut().filter(|held| matches!(held, Held::Dropped));
        dropped.filter(|_| self.table.is_external()).for_each(|held| *held = found.clone());
        if self.table.is_partitioned() && (self.stored.is_none() || !self.dropped.is_empty()) {
            self.fill(vec![None; self.table.partition_keys.len()]);
        }
    }
}

/// Whether all partitions with `values` also have the `wider` ones.
fn is_within(values: &Values, wider: &Values) -> bool {
    values.iter().zip(wider).all(|(own, other)| other.is_none() || own == other)
}

impl Held {
    pub fn written(tracked: Tracked, is_sure: bool) -> Self {
        Held::Written { tracked: tracked.into(), is_sure, hides_stored: true }
    }

    fn analyze(&mut self, gathering: &Gathering) {
        if let Held::Written { tracked, .. } = self {
            tracked.analyze(gathering);
        }
    }
}
