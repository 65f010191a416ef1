//! One step of Hive's compiler, and the trace of a list of them.

use std::fmt::Display;

use crate::base::Release;
use crate::catalog::Selection;
use crate::plan::optimizer::Optimizer;
use crate::settings::Tuning;

/// What a pass may look at, beside the plan.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub optimizer: Optimizer<'a>,
    pub tuning: &'a Tuning,
    /// One for each read. Empty in the passes that find out what is read.
    pub selections: &'a [Selection],
}

/// A key of Hive's, and whether it is on.
type Switch = (&'static str, fn(&Tuning) -> bool);

/// It changes a plan of type `P`.
pub struct Pass<P> {
    /// Hive's class, or its method.
    class: &'static str,
    releases: fn(Release) -> bool,
    switch: Option<Switch>,
    condition: fn(&Optimizer) -> bool,
    run: fn(&mut P, Given),
}

/// What each pass has done.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// The plan as it was last printed.
    printed: String,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub class: &'static str,
    pub effect: Effect,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// With the plan after it.
    Changed(String),
    Unchanged,
    /// With the key that has turned it off.
    Off(&'static str),
}

impl<P> Pass<P> {
    pub const fn new(class: &'static str, run: fn(&mut P, Given)) -> Self {
        Self { class, releases: |_| true, switch: None, condition: |_| true, run }
    }

    /// `releases` is one of `estimate::quirks`.
    pub const fn only_in(self, releases: fn(Release) -> bool) -> Self {
        Self { releases, ..self }
    }

    pub const fn switch(self, key: &'static str, is_on: fn(&Tuning) -> bool) -> Self {
        Self { switch: Some((key, is_on)), ..self }
    }

    pub const fn when(self, condition: fn(&Optimizer) -> bool) -> Self {
        Self { condition, ..self }
    }
}

/// Runs the passes in order. One that the release lacks, or that is not for this statement, leaves no step.
pub fn run<P: Display>(passes: &[Pass<P>], plan: &mut P, given: Given, trace: &mut Option<Trace>) {
    for pass in passes.iter().filter(|it| (it.releases)(given.tuning.release) && (it.condition)(&given.optimizer)) {
        match (pass.switch.filter(|(_, is_on)| !is_on(given.tuning)), trace.as_mut()) {
            (Some((key, _)), Some(trace)) => trace.steps.push(Step { class: pass.class, effect: Effect::Off(key) }),
            (Some(_), None) => {}
            (None, trace) => {
                (pass.run)(plan, given);
                trace.into_iter().for_each(|trace| trace.note(pass.class, plan));
            }
        }
    }
}

impl Trace {
    pub fn note(&mut self, class: &'static str, plan: &dyn Display) {
        let printed = plan.to_string();
        let effect = if printed == self.printed { Effect::Unchanged } else { Effect::Changed(printed.clone()) };
        self.steps.push(Step { class, effect });
        self.printed = printed;
    }
}
