//! What a stored table's partitions say of those to come.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use chrono::TimeDelta;

use super::Session;
use super::histories::History;
use crate::base::lock;
use crate::catalog::{Calendar, Columns, Depth, List, Part, RowState, Table, Usual};
use crate::source::Result;

/// A week holds each weekday once, and a day each hour.
const RECENT_DAYS: usize = 7;
const RECENT_HOURS: usize = 24;
/// Empty partitions may be made a year in advance.
const MOST_PERIODS_TRIED: usize = 500;
/// Of a table that is not partitioned by time.
const MOST_PARTITIONS_WEIGHED: usize = 1000;

impl Session {
    fn history(&self, table: &Arc<Table>) -> Result<Arc<History>> {
        let names = self.catalog.partition_names(table)?;
        let mut all = lock(&self.histories.0);
        if !all.get(&table.name).is_some_and(|known| Arc::ptr_eq(&known.names, &names)) {
            all.insert(table.name.clone(), History { names, calendar: OnceLock::new(), usual: OnceLock::new() }.into());
        }
        Ok(all[&table.name].clone())
    }

    pub(super) fn stored_calendar(&self, table: &Arc<Table>) -> Result<Option<Arc<Calendar>>> {
        let History { names, calendar, .. } = &*self.history(table)?;
        Ok(calendar.get_or_init(|| Calendar::of(&table.partition_keys, names.clone(), self.now).map(Arc::new)).clone())
    }

    pub(super) fn stored_usual(&self, table: &Arc<Table>) -> Result<Arc<Usual>> {
        let history = self.history(table)?;
        if let Some(known) = history.usual.get() {
            return Ok(known.clone());
        }
        let usual = Arc::new(match self.stored_calendar(table)? {
            Some(calendar) => Usual::median(calendar.clone(), self.recent_periods(table, &calendar)?),
            None => {
                let last = history.names.iter().rev().take(MOST_PARTITIONS_WEIGHED).map(|name| &**name);
                Usual::new(None, self.parts_named(table, last.collect())?)
            }
        });
        Ok(if self.catalog.is_rehearsal() { usual } else { history.usual.get_or_init(|| usual).clone() })
    }

    /// The newest periods that hold data.
    fn recent_periods(&self, table: &Arc<Table>, calendar: &Calendar) -> Result<Vec<Vec<Part>>> {
        let wanted = if calendar.gap() < TimeDelta::days(1) { RECENT_HOURS } else { RECENT_DAYS };
        let (mut periods, mut older) = (Vec::new(), calendar.newest_first().take(MOST_PERIODS_TRIED));
        for batch in [wanted + 1, 4 * wanted, MOST_PERIODS_TRIED] {
            let mut parts = self.parts_named(table, older.by_ref().take(batch).flatten().collect())?;
            parts.sort_by_cached_key(|part| std::cmp::Reverse(calendar.period_of(&part.name)));
            let each = parts.chunk_by(|a, b| calendar.period_of(&a.name) == calendar.period_of(&b.name));
            periods
                .extend(each.filter(|own| own.iter().any(|it| it.row_state() != RowState::Empty)).map(<[_]>::to_vec));
            if periods.len() >= wanted {
                break;
            }
        }
        periods.truncate(wanted);
        Ok(periods)
    }

    fn parts_named(&self, table: &Arc<Table>, names: BTreeSet<&str>) -> Result<Vec<Part>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let depth = Depth { parameters: false, list: List::Unsized, columns: Columns::None };
        Ok(self.catalog.select_named(table, &names, &depth)?.parts)
    }
}
