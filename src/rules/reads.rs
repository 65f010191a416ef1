//! What the rules have to say of the tables that a statement reads.

use super::subject::Subject;
use super::{Finding, RULES, Rule, Severity, Thresholds, one_per_repair};
use crate::catalog::Selection;
use crate::plan::Read;
use crate::settings::Tuning;

/// Warnings and errors, one for each repair.
pub fn on_reads<'a>(
    reads: impl IntoIterator<Item = (&'a Read, &'a Selection)>,
    tuning: &Tuning,
    thresholds: &Thresholds,
    is_wanted: &dyn Fn(&Rule) -> bool,
) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for (read, selection) in reads {
        let Some(selection) = selection.stored().filter(|it| !it.table.is_of_cte()) else { continue };
        let subject = Subject { selection, tuning, thresholds, full_scan: None, columns: Some(&read.columns) };
        let found = RULES.iter().filter(|rule| is_wanted(rule)).filter_map(|rule| rule.apply(&subject));
        let new: Vec<Finding> = found.filter(|it| it.severity > Severity::Info && !findings.contains(it)).collect();
        findings.extend(new);
    }
    one_per_repair(findings)
}

/// What makes an answer from the statistics wrong. That matters on a table of any size.
pub fn on_answer_from_stats<'a>(
    reads: impl IntoIterator<Item = (&'a Read, &'a Selection)>,
    tuning: &Tuning,
) -> Vec<Finding> {
    let any_size = Thresholds { info_bytes: 0, warning_bytes: 0, ..Thresholds::default() };
    on_reads(reads, tuning, &any_size, &|rule| ["stale-stats", "zero-rows"].contains(&rule.code))
}
