//! A statement under one set of settings, which is what each adviser looks at.

use super::goal::Goal;
use super::reducers::Load;
use super::{Forecast, Outcome};
use crate::settings::{Settings, Tuning};

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub forecast: &'a Forecast,
    /// For each stage.
    pub outcomes: &'a [Option<Outcome>],
    pub settings: &'a Settings,
    pub tuning: &'a Tuning,
    pub goal: Goal,
}

/// The outcome of each stage under `tuning`.
pub fn outcomes(forecast: &Forecast, tuning: &Tuning, goal: Goal) -> Vec<Option<Outcome>> {
    let mut outcomes = vec![None; forecast.stages.len()];
    Load::all(forecast, goal).iter().for_each(|load| outcomes[load.stage] = load.outcome(tuning, goal));
    outcomes
}
