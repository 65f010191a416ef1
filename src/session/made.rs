//! What a script has made and changed, for its later statements.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::{Days, NaiveDate};

use super::own::Own;
use crate::catalog::TableName;
use crate::hql::Placeholder;
use crate::plan::{JOB_DAY, ScriptView};

/// A copy is cheap.
#[derive(Clone, Default)]
pub(super) struct Made(Arc<Everything>);

#[derive(Clone, Default)]
struct Everything {
    /// These hide stored tables of the same name.
    lasting: HashMap<TableName, Entry>,
    /// And these hide both.
    temporary: HashMap<TableName, Entry>,
    dropped_databases: HashSet<String>,
    /// Also those that were dropped again.
    created: HashSet<TableName>,
    /// The day that stands for each placeholder.
    job_days: HashMap<String, NaiveDate>,
}

#[derive(Clone)]
pub(super) enum Entry {
    Table(Arc<Own>),
    View(Arc<ScriptView>),
    /// It is there, and not even its columns are known.
    Unknown,
    Dropped,
}

impl Made {
    pub fn get(&self, name: &TableName) -> Option<&Entry> {
        let Everything { lasting, temporary, dropped_databases, .. } = &*self.0;
        let is_gone = dropped_databases.contains(&name.database);
        temporary.get(name).or(lasting.get(name)).or(is_gone.then_some(&Entry::Dropped))
    }

    pub fn table(&self, name: &TableName) -> Option<&Arc<Own>> {
        if let Entry::Table(own) = self.get(name)? { Some(own) } else { None }
    }

    pub fn table_mut(&mut self, name: &TableName) -> Option<&mut Own> {
        let Everything { lasting, temporary, .. } = Arc::make_mut(&mut self.0);
        if let Entry::Table(own) = temporary.get_mut(name).or(lasting.get_mut(name))? {
            Some(Arc::make_mut(own))
        } else {
            None
        }
    }

    /// Whether the name no longer leads to the stored table.
    pub fn hides(&self, name: &TableName) -> bool {
        self.get(name).is_some()
            && self.table(name).and_then(|own| own.stored.as_ref()).is_none_or(|it| it.name != *name)
    }

    pub fn is_temporary(&self, name: &TableName) -> bool {
        self.0.temporary.contains_key(name)
    }

    pub fn create(&mut self, name: TableName, entry: Entry, is_temporary: bool) {
        let Everything { lasting, temporary, created, .. } = Arc::make_mut(&mut self.0);
        created.insert(name.clone());
        if is_temporary { temporary } else { lasting }.insert(name, entry);
    }

    /// Starts to follow a stored table.
    pub fn follow(&mut self, own: Own) {
        Arc::make_mut(&mut self.0).lasting.insert(own.table.name.clone(), Entry::Table(own.into()));
    }

    /// A temporary table goes first, and shows the one that it hid.
    pub fn remove(&mut self, name: &TableName) -> Option<Entry> {
        let Everything { lasting, temporary, .. } = Arc::make_mut(&mut self.0);
        temporary.remove(name).or_else(|| lasting.insert(name.clone(), Entry::Dropped))
    }

    pub fn drop_database(&mut self, database: String) {
        let Everything { lasting, dropped_databases, .. } = Arc::make_mut(&mut self.0);
        lasting.retain(|name, _| name.database != database);
        dropped_databases.insert(database);
    }

    /// The tables and views that the script has made, even if it has dropped them again.
    pub fn created(&self) -> impl Iterator<Item = &TableName> {
        self.0.created.iter()
    }

    /// What the next session of Hive finds: all but the temporary tables.
    pub fn lasting(mut self) -> Self {
        if !self.0.temporary.is_empty() {
            Arc::make_mut(&mut self.0).temporary.clear();
        }
        self
    }

    /// Two names may be two days, so each gets one of its own, in the same month.
    pub fn job_day(&mut self, placeholder: &Placeholder) -> NaiveDate {
        let is_relative = placeholder.days.is_some();
        if !self.0.job_days.contains_key(placeholder.variable()) {
            let earlier = if is_relative { 0 } else { self.0.job_days.len() as u64 % 28 };
            Arc::make_mut(&mut self.0).job_days.insert(placeholder.variable().to_owned(), JOB_DAY - Days::new(earlier));
        }
        if is_relative { JOB_DAY } else { self.0.job_days[placeholder.variable()] }
    }
}
