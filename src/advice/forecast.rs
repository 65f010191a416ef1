//! Hive's plan beside our own estimate of its shuffles.

use std::sync::Arc;

use super::likely::{self, Likely};
use super::mappers::{self, Mappers};
use super::{Future, blind_spots};
use crate::base::Engine;
use crate::base::text::first_few;
use crate::catalog::{Selection, Table};
use crate::paste::explain::Explained;
use crate::paste::failure::Failure;
use crate::plan::descriptors::Aggregate;
use crate::plan::expr::Udaf;
use crate::plan::operators::Kind;
use crate::plan::{JoinInput, JoinSummary, Plan, Shortcut, Stage, Work, pasted};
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
    /// For each read.
    tables: Vec<Arc<Table>>,
    pub flows: likely::Flows,
    pub shortcut: Option<Shortcut>,
    /// Why the sizes may rest on no data, in sentences.
    pub blind_spots: Vec<String>,
    pub most_grouping_sets: usize,
    /// Whether the state of some aggregate may grow with its rows.
    pub collects_rows: bool,
    /// Where a real run died or hangs.
    pub failures: Vec<Failure>,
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
            tables: selections.iter().map(|it| it.table.clone()).collect(),
            blind_spots: blind_spots::of(&plan, selections),
            most_grouping_sets: plan.operators.all().filter_map(|op| sets(op.kind())).max().unwrap_or(0),
            collects_rows: plan.operators.all().filter_map(|op| op.kind().aggregate()).any(|(it, _)| collects_rows(it)),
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
            tables: Vec::new(),
            flows: Default::default(),
            shortcut,
            blind_spots: Vec::new(),
            most_grouping_sets: 0,
            collects_rows: true,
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

    /// Names the first `shown` of the tables that these inputs read, and counts the others.
    pub fn tables_of<'a>(&self, inputs: impl IntoIterator<Item = &'a JoinInput>, shown: usize) -> String {
        let reads = inputs.into_iter().flat_map(|input| &input.reads);
        first_few(&reads.map(|&read| self.tables[read].name.to_string()).collect::<Vec<_>>(), shown)
    }

    /// For each stage, the one in `other` that does the same work, if there is one. Alike ones pair off in order.
    pub fn counterparts(&self, other: &Forecast) -> Vec<Option<usize>> {
        let (mut counterparts, mut others) = (vec![None; self.stages.len()], other.by_work().into_iter().peekable());
        for (work, at) in self.by_work() {
            while others.next_if(|(theirs, _)| *theirs < work).is_some() {}
            counterparts[at] = others.next_if(|(theirs, _)| *theirs == work).map(|(_, at)| at);
        }
        counterparts
    }

    /// What each stage does and its position, sorted.
    fn by_work(&self) -> Vec<(Identity<'_>, usize)> {
        let mut all: Vec<_> = self.stages.iter().map(Identity::of).zip(0..).collect();
        all.sort_unstable();
        all
    }
}

fn collects_rows(aggregate: &Aggregate) -> bool {
    let is_plain = |it: &Udaf| matches!(it, Udaf::Count | Udaf::Sum | Udaf::Min | Udaf::Max | Udaf::Avg);
    !aggregate.calls.iter().all(|(_, call)| is_plain(&call.function))
}

/// What a stage has in common with its counterpart in another plan.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity<'a> {
    Read(Option<usize>),
    PurposeAndKeys(u8, &'a [String]),
}

impl<'a> Identity<'a> {
    fn of(stage: &'a Stage) -> Self {
        match &stage.work {
            Work::Map(input) => Self::Read(input.as_ref().map(|it| it.read)),
            Work::Reduce(reduce) => Self::PurposeAndKeys(reduce.purpose as u8, &reduce.key_names),
        }
    }
}
