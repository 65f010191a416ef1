//! A shuffle of the whole table asks for more reducers than `hive.exec.reducers.max`. A table that is partitioned by
//! time, and has more than 14 periods, is judged by a usual recent period instead: jobs seldom read all its history.
//!
//! The cap then sets the count, and each reducer gets more as the table grows. It is a warning if the data is likely
//! to need those reducers, and `info` if only Hive's estimate does.
//!
//! Fix: `hivetune advise TABLE` gives the settings.

use super::finding::affected;
use super::subject::{Shuffle, Subject};
use super::{Observation, Severity};
use crate::base::number::{grouped, size};
use crate::estimate::{Reason, divide};

pub fn check(subject: &Subject) -> Option<Observation> {
    let Shuffle { reduce, likely_bytes, period } = subject.full_scan?;
    let cap = reduce.reducers.filter(|it| it.reason == Reason::Cap)?.estimate;
    let believed = reduce.believed_bytes?;
    let each = likely_bytes.map(|bytes| bytes / i64::from(cap.max(1)));
    let badness = if each.is_some_and(|each| each / 2 > subject.tuning.bytes_per_reducer) {
        Severity::Warning
    } else {
        Severity::Info
    };
    let message = |_: &str| {
        let (wanted, load) = (divide(believed, subject.tuning).1.ceil() as i64, each.map(size));
        let load = load.map(|each| format!(" Each is likely to get {each}.")).unwrap_or_default();
        let scope = period.map(|name| format!("For a usual period, {name}, ")).unwrap_or_default();
        format!(
            "{scope}Hive believes {}, which asks for {} reducers, and the cap allows {}.{load}",
            size(believed),
            grouped(wanted),
            grouped(cap)
        )
    };
    let scope = if period.is_some() { "such a period" } else { "a full scan" };
    let remedy = format!("`hivetune advise {}` gives settings for {scope}.", subject.selection.table.name);
    Some(affected(subject, &subject.parts(|_| true), badness, message)?.remedy(&remedy))
}
