//! One stage of a plan, with the reason for each of its numbers in words.

use serde::Serialize;

use crate::advice::likely::{Evidence, Range};
use crate::advice::{Advice, Fit, Outcome};
use crate::base::Engine;
use crate::base::number::{counted, grouped};
use crate::base::text::first_few;
use crate::estimate::{Basis, Reason, Reducers, divide};
use crate::plan::{Operator, Plan, Reduce, TableInput, Work};
use crate::settings::Tuning;

#[derive(Debug, Default, Serialize)]
pub struct StageView {
    pub name: String,
    /// The stages that feed it.
    pub inputs: Vec<String>,
    /// The clause that a reducer serves, or the table that a mapper reads.
    pub work: String,
    pub table: Option<TableView>,
    /// What Hive divides; for a map stage, what it believes that the scan gives.
    pub believed_bytes: Option<i64>,
    pub likely_bytes: Option<Range>,
    /// What the likely size rests on.
    pub evidence: Option<&'static str>,
    /// None for a map stage.
    pub reducers: Option<Counts>,
    pub advised: Option<Counts>,
    /// How Hive comes to its size or count.
    pub explanation: String,
    pub approximate: bool,
    pub doubts: Vec<String>,
    pub operators: Vec<OperatorView>,
}

#[derive(Debug, Serialize)]
pub struct TableView {
    pub name: String,
    pub partitions: Option<usize>,
    pub all_partitions: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Counts {
    pub start: Option<i32>,
    pub lowest: Option<i32>,
    pub likely_to_run: Option<i32>,
    /// `estimate`, `cap`, `fixed`, `design` or `cores`.
    pub reason: Option<&'static str>,
    pub fit: Option<Fit>,
    /// The least and the greatest real size that these reducers suit.
    pub suits_bytes: Option<(i64, i64)>,
}

#[derive(Debug, Serialize)]
pub struct OperatorView {
    pub name: &'static str,
    pub rows: Option<i64>,
    pub bytes: Option<i64>,
}

impl Counts {
    pub fn new(outcome: Option<&Outcome>) -> Self {
        let Some(Outcome { reducers, likely_to_run, fit, suits }) = outcome.cloned() else { return Self::default() };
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
            reason: Some(reason),
            fit,
            suits_bytes: Some(suits),
        }
    }
}

impl StageView {
    pub(super) fn new(plan: &Plan, at: usize, advice: &Advice, tuning: &Tuning, is_table: bool) -> Self {
        let stage = &plan.stages[at];
        let operator = |it: &Operator| OperatorView {
            name: it.name,
            rows: it.size.map(|size| size.0),
            bytes: it.size.map(|size| size.1),
        };
        let mut view = Self {
            name: stage.name.clone(),
            inputs: stage.inputs.iter().map(|&input| plan.stages[input].name.clone()).collect(),
            doubts: stage.doubts.clone(),
            operators: stage.operators.iter().map(operator).collect(),
            ..Self::default()
        };
        match &stage.work {
            Work::Map(None) => view.work = "constant rows".to_owned(),
            Work::Map(Some(input)) => view.read(input, tuning),
            Work::Reduce(reduce) => {
                let shuffle = advice.shuffles.iter().find(|shuffle| shuffle.stage == at);
                let likely = shuffle.and_then(|it| it.likely.as_ref());
                view.work = if is_table {
                    "a shuffle of every column".to_owned()
                } else {
                    format!("{} {}", reduce.purpose, first_few(&reduce.key_names, 4)).trim().to_owned()
                };
                (view.believed_bytes, view.explanation) = (reduce.believed_bytes, explain_count(reduce, tuning));
                (view.likely_bytes, view.evidence) =
                    (likely.map(|it| it.bytes), likely.map(|it| describe_evidence(it.evidence)));
                view.reducers = Some(Counts::new(shuffle.and_then(|it| it.now.as_ref())));
                view.advised = Some(Counts::new(shuffle.and_then(|it| it.advised.as_ref())));
            }
        }
        view.approximate = !view.doubts.is_empty();
        view
    }

    pub(super) fn unknown(reason: String) -> Self {
        let unknown = Some(Counts::default());
        Self {
            name: "unknown".into(),
            reducers: unknown.clone(),
            advised: unknown,
            approximate: true,
            doubts: vec![reason],
            ..Self::default()
        }
    }

    fn read(&mut self, input: &TableInput, tuning: &Tuning) {
        let name = input.table.to_string();
        self.work = match input.partitions {
            Some((selected, all)) => format!("{name}, {} of {}", grouped(selected as i64), counted(all, "partition")),
            None => name.clone(),
        };
        self.table = Some(TableView {
            name,
            partitions: input.partitions.map(|it| it.0),
            all_partitions: input.partitions.map(|it| it.1),
        });
        self.believed_bytes = input.believed_bytes;
        self.explanation = match input.believed_bytes {
            Some(bytes) => format!("{} bytes: {}", grouped(bytes), describe_basis(input.basis, tuning)),
            None => "size unknown: the metastore has none, and the files cannot be listed from here".to_owned(),
        };
    }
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
        Basis::Nothing => "no partitions".into(),
    }
}

fn describe_evidence(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::ColumnStats => "row counts and column statistics",
        Evidence::RowCounts => "row counts and usual widths for the types",
        Evidence::ForeignRowCounts => "another engine's row count and usual widths for the types",
        Evidence::Siblings => "the row counts of other partitions, scaled by file size",
        Evidence::FileSize => "the file size and the usual compression of the format",
    }
}

fn explain_count(reduce: &Reduce, tuning: &Tuning) -> String {
    let (Some(reducers), believed) = (reduce.reducers, reduce.believed_bytes) else {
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
