//! Applies one proposal after another, as long as one passes the checks.
//!
//! Each is held against the settings that it would change, and what is harmless beside something harmless is harmless.
//! So the search ends just where a user who applies the advice and asks again would start, and asks for nothing more.

use super::case::{Case, outcomes};
use super::change::{Change, Proposal};
use super::checks::Trial;
use super::goal::Goal;
use super::reducers::{self, Load};
use super::{Forecast, Forecaster, Future, Outcome, obstacles, resources};
use crate::settings::{Origin, Settings, Tuning};

/// One change can call for another, as a larger container does for a larger heap. This many settle it.
const MOST_STEPS: usize = 24;
/// Sets of reducer keys that are planned in full in one step. The later ones are much like the earlier.
const MOST_PLANNED: usize = 6;

pub struct State {
    pub settings: Settings,
    pub tuning: Tuning,
    pub forecast: Forecast,
    pub outcomes: Vec<Option<Outcome>>,
    goal: Goal,
}

pub struct Search<'a> {
    forecaster: Forecaster<'a>,
    pub state: State,
    /// Those of keys other than the reducers', each with what keeps a plain SET from making it.
    pub changes: Vec<(Change, Option<&'static str>)>,
}

impl State {
    fn new(forecast: Forecast, settings: Settings, tuning: Tuning, goal: Goal) -> Self {
        Self { outcomes: outcomes(&forecast, &tuning, goal), settings, tuning, forecast, goal }
    }

    pub fn case(&self) -> Case<'_> {
        let Self { forecast, outcomes, settings, tuning, goal } = self;
        Case { forecast, outcomes, settings, tuning, goal: *goal }
    }
}

impl<'a> Search<'a> {
    pub fn new(now: &Forecast, forecaster: Forecaster<'a>, settings: &Settings, tuning: &Tuning, goal: Goal) -> Self {
        Self { forecaster, state: State::new(now.clone(), settings.clone(), *tuning, goal), changes: Vec::new() }
    }

    /// `cures` are what a failed run calls for.
    pub fn run(&mut self, cures: [Vec<Change>; 2]) {
        for cure in cures {
            self.take_first(vec![Proposal::cure(cure)]);
        }
        for _ in 0..MOST_STEPS {
            let has_stepped = self.take_first(resources::proposals(&self.state.case()))
                || self.take_reducers()
                || self.take_first(resources::last_proposals(&self.state.case()));
            if !has_stepped {
                return;
            }
        }
    }

    fn take_first(&mut self, proposals: Vec<Proposal>) -> bool {
        for Proposal { mut changes, is_cure } in proposals {
            changes.retain(|it| it.is_final || self.changes.iter().all(|(earlier, _)| earlier.key != it.key));
            let Some(next) = self.try_changes(&changes, is_cure) else { continue };
            let obstacles = obstacles::of(&changes, &self.state.settings, &next.tuning);
            self.changes.retain(|(earlier, _)| changes.iter().all(|it| it.key != earlier.key));
            self.changes.extend(changes.into_iter().zip(obstacles));
            self.state = next;
            return true;
        }
        false
    }

    fn take_reducers(&mut self) -> bool {
        let before = self.state.case();
        // The reducer keys change no size, so today's plan is enough to rule most sets out.
        let may_pass = |tuning: &Tuning| {
            let after = Case { outcomes: &outcomes(before.forecast, tuning, before.goal), tuning, ..before };
            Trial { before, after, changes: &[], forecaster: self.forecaster, is_cure: false }.passes_by_counts()
        };
        let ranked = reducers::ranked(&Load::all(before.forecast, before.goal), before.tuning, before.goal);
        let mut planned = ranked.into_iter().filter(may_pass).take(MOST_PLANNED);
        let next = planned.find_map(|tuning| self.try_changes(&reducers::changes(before.tuning, &tuning), false));
        next.map(|next| self.state = next).is_some()
    }

    /// Plans again from the values as they will be printed. None unless that passes every check.
    fn try_changes(&self, changes: &[Change], is_cure: bool) -> Option<State> {
        let State { settings, tuning: before, goal, .. } = &self.state;
        let mut each = Some(changes).filter(|it| !it.is_empty())?.iter();
        let settings =
            each.try_fold(settings.clone(), |so_far, it| so_far.with(it.key, &it.value, Origin::Advised)).ok()?;
        let tuning = Tuning::read(&settings).ok()?;
        let goal = Goal { is_cap_chosen: goal.is_cap_chosen || tuning.max_reducers != before.max_reducers, ..*goal };
        let next = State::new((self.forecaster)(&settings, &tuning, Future::TODAY), settings, tuning, goal);
        let trial =
            Trial { before: self.state.case(), after: next.case(), changes, forecaster: self.forecaster, is_cure };
        trial.passes().then_some(next)
    }
}
