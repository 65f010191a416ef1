//! Hive's plan beside our own estimate of its shuffles.

use super::likely::{self, Likely};
use super::mappers::{self, Mappers};
use super::{Future, blind_spots};
use crate::base::Engine;
use crate::catalog::Selection;
use crate::paste::explain::Explained;
use crate::paste::memory_failure::MemoryFailure;
use crate::plan::operators::Kind;
use crate::plan::{JoinSummary, Plan, Shortcut, Stage, Work, pasted};
use crate::settings::memory::is_llap;
use crate::settings::{Settings, Tuning};

#[derive(Clone, Debug)]
pub struct Forecast {
    pub stages: Vec<Stage>,
    /// For each stage, what it gets from its shuffle. None for a map stage, and where nothing is known.
    pub likely: Vec<Option<Likely>>,
    /// For each stage that reads a table of known size.
    pub mappers: Vec<Option<Mappers>>,
    pub joins: Vec<JoinSummary>,
    pub flows: likely::Flows,
    pub shortcut: Option<Shortcut>,
    /// Why the sizes may rest on no data, in sentences.
    pub blind_spots: Vec<String>,
    pub most_grouping_sets: usize,
    /// Where a real run lacked memory.
    pub failures: Vec<MemoryFailure>,
}

/// Plans the statement again under other settings, and for the tables of a future.
pub type Forecaster<'a> = &'a dyn Fn(&Settings, &Tuning, Future) -> Forecast;

impl Forecast {
    pub fn of_plan(
        mut plan: Plan,
        selections: &[Selection],
        settings: &Settings,
        tuning: &Tuning,
        slots: Option<i32>,
    ) -> Self {
        if is_llap(settings) && tuning.engine == Engine::Tez {
            let doubt = "LLAP raises a count to a share of its executors, whose number is unknown";
            plan.stages.iter_mut().filter(|it| it.reduce().is_some()).for_each(|it| it.doubts.push(doubt.to_owned()));
        }
        let sets = |kind: &Kind| Some(kind.aggregate()?.0.sets.as_ref()?.1.len());
        let by_read: Vec<_> = selections.iter().map(|it| mappers::of(it, settings, tuning.engine, slots)).collect();
        let flows = likely::of_plan(&plan, selections, &by_read, tuning);
        let of_stage =
            |stage: &Stage| if let Work::Map(Some(input)) = &stage.work { by_read[input.read] } else { None };
        Self {
            likely: plan.stages.iter().map(|stage| flows.received_by(stage.reduce()?)).collect(),
            mappers: plan.stages.iter().map(of_stage).collect(),
            joins: if plan.stages.is_empty() {
                Vec::new()
            } else {
                JoinSummary::all(&plan.operators, selections, tuning)
            },
            blind_spots: blind_spots::of(&plan, selections),
            most_grouping_sets: plan.operators.all().filter_map(|op| sets(op.kind())).max().unwrap_or(0),
            stages: plan.stages,
            flows,
            shortcut: plan.shortcut,
            failures: Vec::new(),
        }
    }

    pub fn of_explained(plan: &Explained, tuning: &Tuning) -> Self {
        let (stages, likely): (Vec<_>, _) =
            pasted::stages(plan, tuning).into_iter().map(|(stage, sinks)| (stage, likely::of_sinks(&sinks))).unzip();
        let shortcut = stages.is_empty().then_some(Shortcut::AsExplained);
        Self {
            mappers: vec![None; stages.len()],
            stages,
            likely,
            joins: Vec::new(),
            flows: Default::default(),
            shortcut,
            blind_spots: Vec::new(),
            most_grouping_sets: 0,
            failures: Vec::new(),
        }
    }

    /// Whether every shuffle has a size, and no stage is marked approximate.
    pub fn is_sure(&self) -> bool {
        let is_sure = |(stage, likely): (&Stage, &Option<Likely>)| {
            stage.doubts.is_empty() && (stage.reduce().is_none() || likely.is_some())
        };
        self.blind_spots.is_empty() && self.stages.iter().zip(&self.likely).all(is_sure)
    }

    /// For each stage, the one in `other` that does the same work, if there is one.
    pub fn counterparts(&self, other: &Forecast) -> Vec<Option<usize>> {
        let mut taken = vec![false; other.stages.len()];
        let is_same = |a: &Stage, b: &Stage| match (&a.work, &b.work) {
            (Work::Map(a), Work::Map(b)) => a.as_ref().map(|it| it.read) == b.as_ref().map(|it| it.read),
            (Work::Reduce(a), Work::Reduce(b)) => (a.purpose, &a.key_names) == (b.purpose, &b.key_names),
            _ => false,
        };
        let counterpart = |stage: &Stage| {
            let at = (0..taken.len()).find(|&at| !taken[at] && is_same(stage, &other.stages[at]))?;
            taken[at] = true;
            Some(at)
        };
        self.stages.iter().map(counterpart).collect()
    }
}
