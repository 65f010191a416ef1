//! What may become of a warehouse while committed SET lines go on running.

use std::borrow::Cow;

use crate::base::{Engine, Release};
use crate::catalog::Selection;
use crate::settings::{Origin, Settings, Tuning, key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Future {
    /// Ten times the data also stands for a backfill of ten days.
    pub growth: f64,
    stats: Stats,
    is_upgraded: bool,
}

/// What becomes of the statistics.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stats {
    Kept,
    /// Nobody brings them up to date.
    Stale,
    /// Hive starts to fetch those of the columns, or stops.
    ColumnsSwitched,
    ColumnsLost,
}

impl Future {
    pub const TODAY: Future = Future { growth: 1.0, stats: Stats::Kept, is_upgraded: false };

    pub const UPGRADE: Release = Release::V4_0;

    /// Every combination that can differ from the others, with the likeliest to show harm first.
    pub fn all(tuning: &Tuning) -> impl Iterator<Item = Future> {
        let states: &[Stats] = match tuning.engine {
            // MapReduce measures the files.
            Engine::MapReduce => &[Stats::Kept, Stats::ColumnsLost],
            _ => &[Stats::Stale, Stats::Kept, Stats::ColumnsSwitched, Stats::ColumnsLost],
        };
        let upgrades: &[bool] = if tuning.release < Self::UPGRADE { &[false, true] } else { &[false] };
        let of_release = move |&is_upgraded: &bool| {
            states.iter().flat_map(move |&stats| [10.0, 1.0, 0.1].map(|growth| Future { growth, stats, is_upgraded }))
        };
        upgrades.iter().flat_map(of_release).filter(|it| it.stats != Stats::Stale || it.growth > 1.0)
    }

    /// Whether Hive still goes by today's figures.
    pub fn is_stale(self) -> bool {
        self.stats == Stats::Stale
    }

    /// Without column statistics our own range widens, though the data is the same. Only its middle then counts.
    pub fn has_true_range(self) -> bool {
        self.stats != Stats::ColumnsLost
    }

    /// The session then. None if there can be none, as for Spark on Hive 4.
    pub fn session(self, settings: &Settings) -> Option<(Settings, Tuning)> {
        let mut then = if self.is_upgraded { settings.on(Self::UPGRADE) } else { settings.clone() };
        if self.stats == Stats::ColumnsSwitched {
            let is_fetched = then.value(key::FETCH_COLUMN_STATS) == Some(true);
            then = then.with(key::FETCH_COLUMN_STATS, &(!is_fetched).to_string(), Origin::Advised).ok()?;
        }
        Tuning::read(&then).ok().map(|tuning| (then, tuning))
    }

    pub fn tables(self, today: &[Selection]) -> Cow<'_, [Selection]> {
        if self.growth == 1.0 && self.stats != Stats::ColumnsLost {
            return Cow::Borrowed(today);
        }
        let then = |selection: &Selection| {
            let mut then = selection.grown(self.growth);
            then.columns.iter_mut().filter(|_| self.stats == Stats::ColumnsLost).for_each(|it| it.columns.clear());
            then
        };
        today.iter().map(then).collect()
    }
}
