//! Our opinion: how large each shuffle really is, and which settings would fit it.
//!
//! Advisers (`reducers`, `resources`) propose changes, `checks` say which of them do no harm, and `search` applies
//! those one after another until none is left.

mod blind_spots;
mod case;
mod change;
mod checks;
pub mod failure;
mod forecast;
mod futures;
mod goal;
pub mod likely;
pub mod mappers;
pub mod observed;
mod obstacles;
mod reducers;
mod remarks;
mod resources;
mod search;
mod verdict;

pub use case::{Case, outcomes};
pub use change::SettingAdvice;
pub use forecast::{Forecast, Forecaster};
pub use futures::Future;
pub use goal::{DEFAULT_TARGET, Goal};
pub use likely::Likely;
pub use reducers::{Fit, Outcome};
pub use remarks::on_stage;
pub use resources::{floods, hash_tables_too_large};
pub use verdict::{Remark, Verdict};

use crate::settings::{Settings, Tuning, shown_value};
use change::Change;
use reducers::Load;
use resources::other_cures;
use search::Search;

pub struct Advice {
    /// Today's plan, and the one that the advised settings give. Each has an outcome for each stage that has a count.
    pub now: Vec<Option<Outcome>>,
    pub after: Forecast,
    pub advised: Vec<Option<Outcome>>,
    /// Every reducer key of the engine, changed or not.
    pub settings: Vec<SettingAdvice>,
    /// The changes to memory, mappers, joins and writes.
    pub others: Vec<SettingAdvice>,
    /// What no setting changes, and what would.
    pub remarks: Vec<Remark>,
    /// Whether a write will leave another number of files. The reason of a change then says so.
    pub changes_files: bool,
    /// The session with the advice applied.
    applied: (Settings, Tuning),
}

/// The reducer settings for a table. They only add reducers, so they need no planning to be safe.
pub fn best_reducers(forecast: &Forecast, tuning: &Tuning, goal: Goal) -> Tuning {
    let ranked = reducers::ranked(&Load::all(forecast, goal), tuning, goal);
    ranked.into_iter().find(|it| checks::only_adds_reducers(tuning, it, goal)).unwrap_or(*tuning)
}

/// `now` is what `forecaster` gives for `settings` and `tuning` today.
pub fn advise(now: &Forecast, forecaster: Forecaster, settings: &Settings, tuning: &Tuning, goal: Goal) -> Advice {
    let mut search = Search::new(now, forecaster, settings, tuning, goal);
    let cure = resources::cure(&now.failures, settings, tuning.engine);
    let outcomes_now = outcomes(now, tuning, goal);
    let before = Case { forecast: now, outcomes: &outcomes_now, settings, tuning, goal };
    search.run([cure.changes, other_cures::changes(&before)]);
    let after = Case { goal, ..search.state.case() };
    let describe = |(change, obstacle): &(Change, _)| {
        let (current, value) = (settings.shown(change.key).unwrap_or_default(), shown_value(change.key, &change.value));
        let (key, why, obstacle) = (change.key, change.why.clone(), *obstacle);
        (current != value).then_some(SettingAdvice { key, current, recommended: Some(value), why, obstacle })
    };
    let mut of_reducers = reducers::explain(&Load::all(after.forecast, goal), tuning, after.tuning, goal);
    let mut others: Vec<SettingAdvice> = search.changes.iter().filter_map(describe).collect();
    let on_files = resources::change_of_files(&before, &after);
    if let Some(sentence) = &on_files
        && let Some(first) = of_reducers.iter_mut().chain(&mut others).find(|it| it.recommended.is_some())
    {
        first.why = format!("{} {sentence}", first.why);
    }
    let is_changed = of_reducers.iter().chain(&others).any(|it| it.recommended.is_some());
    let mut remarks = remarks::of_failed_run(now, cure.remarks, !others.is_empty());
    remarks.extend(other_cures::remarks(&before));
    remarks.extend(remarks::collect(&after, is_changed));
    let search::State { settings, tuning, forecast, outcomes, .. } = search.state;
    Advice {
        now: outcomes_now,
        after: forecast,
        advised: outcomes,
        settings: of_reducers,
        others,
        remarks,
        changes_files: on_files.is_some(),
        applied: (settings, tuning),
    }
}

impl Advice {
    pub fn has_changes(&self) -> bool {
        self.settings.iter().chain(&self.others).any(|it| it.recommended.is_some())
    }

    /// The statement with the advice applied.
    pub fn case(&self, goal: Goal) -> Case<'_> {
        let (settings, tuning) = &self.applied;
        Case { forecast: &self.after, outcomes: &self.advised, settings, tuning, goal }
    }

    /// The same settings, with the counts that they give another reading of the table. Its fit is not judged.
    pub fn shown_for(self, now: &Forecast, forecaster: Forecaster, tuning: &Tuning, goal: Goal) -> Self {
        let (settings, tuned) = &self.applied;
        let after = forecaster(settings, tuned, Future::TODAY);
        let unjudged = |forecast, tuning| {
            let each = outcomes(forecast, tuning, goal).into_iter();
            each.map(|it| Some(Outcome { fit: None, ..it? })).collect()
        };
        Self { now: unjudged(now, tuning), advised: unjudged(&after, tuned), after: after.clone(), ..self }
    }
}
