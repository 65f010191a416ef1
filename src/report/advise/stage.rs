//! One stage of a plan, with the reason for each of its numbers in words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::findings::Findings;
use crate::advice::likely::{Evidence, Range};
use crate::advice::mappers::Mappers;
use crate::advice::observed::Seen;
use crate::advice::{Fit, Forecast, Outcome};
use crate::base::Engine;
use crate::base::hashed::{Map, Set};
use crate::base::number::{counted, grouped};
use crate::base::text::first_few;
use crate::estimate::{Basis, Reason, Reducers, divide};
use crate::plan::{Operator, Reduce, Stage, TableInput, Work};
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
                ..Self::new(now, at, tuning, is_table)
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
            ..Self::new(&advice.after, at, tuning, is_table)
        });
        current.chain(added).collect()
    }

    pub(crate) fn unadvised(now: &Forecast, outcomes: &[Option<Outcome>], tuning: &Tuning) -> Vec<Self> {
        let view = |at: usize| Self {
            reducers: now.stages[at].reduce().map(|_| Counts::new(outcomes[at].as_ref())),
            ..Self::new(now, at, tuning, false)
        };
        (0..now.stages.len()).map(view).collect()
    }

    fn new(forecast: &Forecast, at: usize, tuning: &Tuning, is_table: bool) -> Self {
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
        let senders = senders_by_sink(stage, &forecast.stages);
        for sink in shuffles.chain(stage.hash_tables.iter().map(|it| &it.shuffle)) {
            if let (Some(Some(sender)), Some(sent)) = (senders.get(sink), forecast.flows.of(*sink)) {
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

/// For the operators of a stage's inputs, the input that runs each. None for one after a union, which several run.
fn senders_by_sink<'a>(stage: &Stage, stages: &'a [Stage]) -> Map<usize, Option<&'a Stage>> {
    let mut senders = Map::default();
    for input in stage.inputs.iter().map(|&at| &stages[at]) {
        for operator in &input.operators {
            let sender = senders.entry(operator.id).or_insert(Some(input));
            *sender = sender.filter(|it| it.name == input.name);
        }
    }
    senders
}

fn describe_basis(basis: Basis, tuning: &Tuning) -> String {
    let factor = format!("x {} (hive.stats.deserialization.factor)", tuning.deserialization_factor);
    match basis {
        Basis::RawSize => "rawDataSize".into(),
        Basis::TotalSize => format!("no rawDataSize, so totalSize {factor}"),
        Basis::Listing => format!("no sizes on record, so the files {factor}"),
        Basis::Mixed => format!("rawDataSize where a partition has one, and else its file size {factor}"),
        Basis::Columns => "rows x the widths of the columns, from their statistics".into(),
        Basis::InventedColumns => "rows x widths that Hive invents, as columns lack statistics".into(),
        Basis::SizePlusColumns => {
            "the partitions' size plus rows x column widths, as Hive gets no column statistics".into()
        }
        Basis::Files => "the files on disk".into(),
        Basis::TotalSizeForFiles => "totalSize, in place of the files that Hive would list and hivetune cannot".into(),
        Basis::Materialized => "from the query of the CTE".into(),
        Basis::Explained => "as the plan shows".into(),
        Basis::Unforeseen => "what the job will read cannot be seen from here".into(),
        Basis::Nothing => "no partitions".into(),
    }
}

fn describe_evidence(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Counters => "the counters of the run",
        Evidence::Given => "--shuffle-size",
        Evidence::ShareOfCounters => "its share of the run's OUTPUT_BYTES",
        Evidence::Records => "the records of the run and an estimate of their width",
        Evidence::Tasks => "the number of reducers that Tez settled on in the run",
        Evidence::Explained => "Hive's own estimate alone; --observed would narrow it",
        Evidence::ColumnStats => "row counts and column statistics",
        Evidence::RowCounts => "row counts and usual widths for the types",
        Evidence::ForeignRowCounts => "another engine's row count and usual widths for the types",
        Evidence::Siblings => "the row counts of other partitions, scaled by file size",
        Evidence::FileSize => "the file size and the usual compression of the format",
    }
}

fn explain_count(reduce: &Reduce, tuning: &Tuning) -> String {
    let (Some(reducers), believed) = (reduce.reducers, reduce.tied_bytes.or(reduce.believed_bytes)) else {
        return match reduce.is_sized_at_run_time {
            true => "sized at run time, from the files that the job before it writes".to_owned(),
            false => "the count is unknown, as the size is".to_owned(),
        };
    };
    let Reducers { start, lowest, estimate, reason } = reducers;
    let (each, quotient) = divide(believed.unwrap_or(0), tuning);
    let sum = format!("{} / {} = {}", grouped(believed.unwrap_or(0)), grouped(each), two_places(quotient));
    let estimated = match reason {
        Reason::Design => return format!("{} by design", counted(start, "reducer")),
        Reason::Fixed => return format!("{} fixed by mapred.reduce.tasks", grouped(start)),
        _ if believed.is_none() => return format!("{}, as many as the stage before it", grouped(start)),
        Reason::Size => format!("{sum}, so {}", grouped(estimate)),
        Reason::Cap => format!("{sum}, capped at {} by hive.exec.reducers.max", grouped(estimate)),
        Reason::Cores => format!("{sum}, raised to Spark's {}", counted(estimate, "core")),
    };
    match tuning.engine {
        _ if reduce.tied_bytes.is_some() && tuning.release.fixes_counts_before_bucket_joins() => {
            format!("{estimated}, and auto parallelism is off before a bucket map join")
        }
        _ if reduce.tied_bytes.is_some() => format!(
            "the largest of the stages with these keys sets one count for all: {estimated}, and {} start",
            grouped(start)
        ),
        Engine::Spark if tuning.spark_dynamic_allocation || tuning.spark_executors > 0 => {
            format!("{estimated} (Spark halves bytes.per.reducer)")
        }
        Engine::Spark => {
            format!("{estimated} (Spark halves bytes.per.reducer), or the cluster's cores if those are more")
        }
        Engine::Tez if lowest < start => {
            format!("{estimated}; auto parallelism starts {} with a floor of {}", grouped(start), grouped(lowest))
        }
        Engine::Tez if tuning.auto_parallelism => format!(
            "{estimated}; auto parallelism starts {}, and these factors leave it no floor to shrink to",
            grouped(start)
        ),
        _ => estimated,
    }
}

/// Rounded up where two places would hide the fraction that makes one more reducer.
fn two_places(quotient: f64) -> String {
    let rounded = (quotient * 100.0).round();
    let cents = if rounded % 100.0 == 0.0 && quotient * 100.0 > rounded { rounded + 1.0 } else { rounded } as i64;
    format!("{}.{:02}", grouped(cents / 100), (cents % 100).abs())
}
