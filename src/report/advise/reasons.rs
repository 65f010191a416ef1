//! Puts in words where a size comes from, and how Hive gets from it to a count.

use crate::advice::likely::Evidence;
use crate::base::Engine;
use crate::base::number::{counted, grouped};
use crate::estimate::{Basis, Reason, Reducers, divide};
use crate::plan::Reduce;
use crate::settings::Tuning;

pub fn describe_basis(basis: Basis, tuning: &Tuning) -> String {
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

pub fn describe_evidence(evidence: Evidence) -> &'static str {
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

pub fn explain_count(reduce: &Reduce, tuning: &Tuning) -> String {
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
