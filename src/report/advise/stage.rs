//! One stage of a plan, as a report shows it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::findings::Findings;
use super::reasons::{describe_basis, describe_evidence, explain_count};
use crate::advice::likely::Range;
use crate::advice::mappers::Mappers;
use crate::advice::observed::Seen;
use crate::advice::{Fit, Forecast, Outcome};
use crate::base::hashed::{Map, Set};
use crate::base::number::{counted, grouped};
use crate::base::text::first_few;
use crate::estimate::{Basis, Reason};
use crate::plan::{Operator, Stage, TableInput, Work};
use crate::settings::Tuning;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StageView {
    pub name: String,
    /// The stages that feed it.
    pub inputs: Vec<String>,
    /// The stages that tell its scan at run time which partitions to read.
    pub pruned_by: Vec<String>,
    /// The clause that a reducer serves, or the table that a mapper reads.
    pub work: String,
    pub table: Option<TableView>,
    /// What Hive divides; for a map stage, what it believes that the scan gives.
    pub believed_bytes: Option<i64>,
    pub likely_bytes: Option<Range>,
    /// What the likely size rests on.
    pub evidence: Option<&'static str>,
    pub mappers: Option<Mappers>,
    /// The stages whose rows its map joins hold in memory.
    pub map_joins: Vec<String>,
    /// None for a map stage, and for one that only the advised settings make.
    pub reducers: Option<Counts>,
    /// None for a map stage, and for one that the advised settings do away with.
    pub advised: Option<Counts>,
    pub observed: Option<Observed>,
    /// How Hive comes to its size or count.
    pub explanation: String,
    pub approximate: bool,
    pub doubts: Vec<String>,
    pub operators: Vec<OperatorView>,
    /// What each input is likely to send, by its name.
    #[serde(skip)]
    pub(super) input_bytes: BTreeMap<String, i64>,
}

/// What a real run showed, beside what the statistics alone had us expect.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Observed {
    pub tasks: Option<i64>,
    pub records: Option<i64>,
    pub bytes: Option<i64>,
    pub predicted_bytes: Option<Range>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableView {
    pub name: String,
    pub partitions: Option<usize>,
    pub all_partitions: Option<usize>,
    /// Those of an Iceberg table that the filter leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<i64>,
    /// Where the partitions that the real run will read are not there yet, or depend on a placeholder.
    pub stand_in: Option<crate::catalog::StandIn>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Counts {
    pub start: Option<i32>,
    pub lowest: Option<i32>,
    pub likely_to_run: Option<i32>,
    /// The real bytes of the fullest of those.
    pub fullest_bytes: Option<i64>,
    /// `estimate`, `cap`, `fixed`, `design` or `cores`.
    pub reason: Option<&'static str>,
    pub fit: Option<Fit>,
    /// The least and the greatest real size that these reducers suit.
    pub suits_bytes: Option<(i64, i64)>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OperatorView {
    pub name: &'static str,
    pub rows: Option<i64>,
    pub bytes: Option<i64>,
}

impl Counts {
    pub(crate) fn new(outcome: Option<&Outcome>) -> Self {
        let Some(Outcome { reducers, likely_to_run, fullest, fit, suits }) = outcome.cloned() else {
            return Self::default();
        };
        let reason = match reducers.reason {
            Reason::Size => "estimate",
            Reason::Cap => "cap",
            Reason::Fixed => "fixed",
            Reason::Design => "design",
            Reason::Cores => "cores",
        };
        Self {
            start: Some(reducers.start),
            lowest: Some(reducers.lowest),
            likely_to_run,
            fullest_bytes: fullest,
            reason: Some(reason),
            fit,
            suits_bytes: Some(suits),
        }
    }
}

impl StageView {
    /// False for a stage that only the advised settings bring about.
    pub(super) fn runs_now(&self) -> bool {
        self.reducers.is_some() || self.advised.is_none()
    }

    /// Today's stages, and then any that only the advised settings make.
    pub(super) fn all(findings: &Findings, is_table: bool) -> Vec<Self> {
        let Findings { own, now, seen, advice, tuning, .. } = *findings;
        let counts = |forecast: &Forecast, outcomes: &[Option<Outcome>], at: usize| {
            forecast.stages[at].reduce().map(|_| Counts::new(outcomes[at].as_ref()))
        };
        let counterparts = now.counterparts(&advice.after);
        let (indexed, indexed_after) = (Indexed::new(now), Indexed::new(&advice.after));
        let current = (0..now.stages.len()).map(|at| {
            let Seen { tasks, records, bytes, .. } = seen[at];
            Self {
                reducers: counts(now, &advice.now, at),
                advised: counterparts[at].and_then(|at| counts(&advice.after, &advice.advised, at)),
                observed: tasks.or(records).or(bytes).map(|_| Observed {
                    tasks,
                    records,
                    bytes,
                    predicted_bytes: own.likely[at].as_ref().map(|it| it.bytes),
                }),
                ..Self::new(&indexed, at, tuning, is_table)
            }
        });
        let kept: Set<usize> = counterparts.iter().flatten().copied().collect();
        let added = (0..advice.after.stages.len())
            .filter(|&at| !kept.contains(&at) && advice.after.stages[at].reduce().is_some());
        let added = added.zip(1..).map(|(at, number)| Self {
            name: format!("New {number}"),
            inputs: Vec::new(),
            pruned_by: Vec::new(),
            explanation: "only the advised settings make this stage".to_owned(),
            advised: counts(&advice.after, &advice.advised, at),
            ..Self::new(&indexed_after, at, tuning, is_table)
        });
        current.chain(added).collect()
    }

    pub(crate) fn unadvised(now: &Forecast, outcomes: &[Option<Outcome>], tuning: &Tuning) -> Vec<Self> {
        let indexed = Indexed::new(now);
        let view = |at: usize| Self {
            reducers: now.stages[at].reduce().map(|_| Counts::new(outcomes[at].as_ref())),
            ..Self::new(&indexed, at, tuning, false)
        };
        (0..now.stages.len()).map(view).collect()
    }

    fn new(indexed: &Indexed, at: usize, tuning: &Tuning, is_table: bool) -> Self {
        let forecast = indexed.forecast;
        let (stage, likely) = (&forecast.stages[at], forecast.likely[at].as_ref());
        let operator = |it: &Operator| OperatorView {
            name: it.name,
            rows: it.size.map(|size| size.0),
            bytes: it.size.map(|size| size.1),
        };
        let mut view = Self {
            name: stage.name.clone(),
            inputs: stage.inputs.iter().map(|&input| forecast.stages[input].name.clone()).collect(),
            pruned_by: stage.pruned_by.iter().map(|&input| forecast.stages[input].name.clone()).collect(),
            likely_bytes: likely.map(|it| it.bytes),
            evidence: likely.map(|it| describe_evidence(it.evidence)),
            mappers: forecast.mappers[at],
            map_joins: stage.hash_tables.iter().map(|it| forecast.stages[it.sender].name.clone()).collect(),
            approximate: !stage.doubts.is_empty(),
            doubts: stage.doubts.clone(),
            operators: stage.operators.iter().map(operator).collect(),
            ..Self::default()
        };
        let shuffles = stage.reduce().into_iter().flat_map(|it| &it.shuffles);
        for sink in shuffles.chain(stage.hash_tables.iter().map(|it| &it.shuffle)) {
            if let (Some(sender), Some(sent)) = (indexed.sender(*sink, stage), forecast.flows.of(*sink)) {
                let sum = view.input_bytes.entry(sender.name.clone()).or_default();
                *sum = sum.saturating_add(sent.bytes.mid);
            }
        }
        match &stage.work {
            Work::Map(None) if stage.inputs.len() > stage.hash_tables.len() => {
                view.work = "an earlier job's output".to_owned()
            }
            Work::Map(None) => view.work = "constant rows".to_owned(),
            Work::Map(Some(input)) => view.read(input, tuning),
            Work::Reduce(reduce) => {
                let work = format!("{} {}", reduce.purpose, first_few(&reduce.key_names, 4));
                view.work = if is_table { "a shuffle of every column" } else { work.trim() }.to_owned();
                (view.believed_bytes, view.explanation) = (reduce.believed_bytes, explain_count(reduce, tuning));
            }
        }
        view
    }

    fn read(&mut self, input: &TableInput, tuning: &Tuning) {
        let name = input.table.to_string();
        self.work = match input.partitions {
            Some((selected, Some(all))) => {
                format!("{name}, {} of {}", grouped(selected as i64), counted(all, "partition"))
            }
            Some((selected, None)) => format!("{name}, {} of its partitions", grouped(selected as i64)),
            None if let Some((left, Some(all))) = input.files => {
                format!("{name}, {} of {}", grouped(left), counted(all, "file"))
            }
            None => name.clone(),
        };
        self.table = Some(TableView {
            name,
            partitions: input.partitions.map(|it| it.0),
            all_partitions: input.partitions.and_then(|it| it.1),
            files: input.files.map(|it| it.0),
            stand_in: input.stand_in.clone(),
        });
        self.believed_bytes = input.believed_bytes;
        self.explanation = match input.believed_bytes {
            Some(bytes) => format!("{} bytes: {}", grouped(bytes), describe_basis(input.basis, tuning)),
            None if input.basis == Basis::Explained => "size unknown: the plan shows none".to_owned(),
            None if input.basis == Basis::Unforeseen => {
                format!("size unknown: {}", describe_basis(input.basis, tuning))
            }
            None => "size unknown: the metastore has none, and the files cannot be listed from here".to_owned(),
        };
    }
}

/// A forecast, with the stages that run each of its operators.
struct Indexed<'a> {
    forecast: &'a Forecast,
    runners: Map<usize, Vec<usize>>,
}

impl<'a> Indexed<'a> {
    fn new(forecast: &'a Forecast) -> Self {
        let mut runners: Map<usize, Vec<usize>> = Map::default();
        for (at, stage) in forecast.stages.iter().enumerate() {
            stage.operators.iter().for_each(|operator| runners.entry(operator.id).or_default().push(at));
        }
        Self { forecast, runners }
    }

    /// The input of `stage` that runs `sink`. None for a sink after a union, which several run.
    fn sender(&self, sink: usize, stage: &Stage) -> Option<&'a Stage> {
        let inputs = self.runners.get(&sink)?.iter().filter(|at| stage.inputs.contains(at));
        let mut senders = inputs.map(|&at| &self.forecast.stages[at]);
        senders.next().filter(|first| senders.all(|other| other.name == first.name))
    }
}
