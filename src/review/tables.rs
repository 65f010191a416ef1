//! Faults of a table that do harm in this statement. The audit reports them whether they do or not.

use std::collections::BTreeSet;

use super::comment::Comment;
use super::reviewed::Reviewed;
use crate::advice::{self, Fit};
use crate::lint::Rule;
use crate::plan::Shortcut;
use crate::rules::{self, Finding, Thresholds};
use crate::settings::key;

/// Hive's size counts as wrong when it lies this far outside our range.
const TOLERATED_ERROR: i64 = 2;
/// Fewer reducers than this waste too little to speak of, however few are needed.
const MANY_REDUCERS: i32 = 100;

pub fn comments(it: &Reviewed) -> Vec<Comment> {
    let (tuning, usual) = (it.case.tuning, Thresholds::default());
    let read = |at: usize| (&it.prepared.reads[at], &it.selections[at]);
    let all = || (0..it.selections.len()).map(read);
    let comment = |rule: Rule, finding: Finding, effect: &str| {
        let at = it.prepared.reads.iter().position(|read| read.table.name == finding.table);
        let message = format!("{}: {} {effect}{}", finding.table, finding.message, remedy(&finding));
        Comment::warning(rule, at.map(|at| it.prepared.outline.reads[at]), message)
    };
    if it.case.forecast.shortcut == Some(Shortcut::Statistics) {
        let effect =
            format!("Hive answers from them unless {} is false, so the answer is wrong. ", key::ANSWER_FROM_STATS);
        let stale = rules::on_answer_from_stats(all(), tuning).into_iter();
        return stale.map(|finding| comment(Rule::MisleadingStats, finding, &effect)).collect();
    }
    let misleading =
        rules::on_reads(misjudged_reads(it).into_iter().map(read), tuning, &usual, &|rule| rule.judges_stats);
    let misleading = misleading.into_iter().filter(|finding| finding.misleads);
    let is_run = !it.case.forecast.stages.is_empty();
    let unsplit = rules::on_reads(all(), tuning, &usual, &|rule| is_run && rule.code == "huge-files");
    misleading
        .map(|finding| comment(Rule::MisleadingStats, finding, "So this statement is sized wrongly. "))
        .chain(unsplit.into_iter().map(|finding| comment(Rule::UnsplitFiles, finding, "")))
        .collect()
}

fn remedy(finding: &Finding) -> String {
    let Some(repair) = &finding.repair else { return finding.remedy.clone() };
    match &repair.statements()[..] {
        [only] if repair.caution.is_none() => format!("Run: {only}"),
        _ => format!("`hivetune audit {} --format hql` gives the repair.", finding.table.database),
    }
}

/// The reads that lead to a choice which Hive makes badly because its size is wrong.
fn misjudged_reads(it: &Reviewed) -> BTreeSet<usize> {
    let forecast = it.case.forecast;
    let is_misjudged = |&at: &usize| {
        let believed = forecast.stages[at].reduce().and_then(|reduce| reduce.believed_bytes);
        let (Some(believed), Some(likely), Some(outcome)) = (believed, &forecast.likely[at], &it.case.outcomes[at])
        else {
            return false;
        };
        match outcome.fit {
            Some(Fit::TooFew) => believed < likely.bytes.mid / TOLERATED_ERROR,
            Some(Fit::TooMany) => {
                outcome.reducers.start >= MANY_REDUCERS && believed / TOLERATED_ERROR > likely.bytes.high
            }
            _ => false,
        }
    };
    let of_shuffles = (0..forecast.stages.len()).filter(is_misjudged).flat_map(|at| it.reads_before(at));
    let joins = advice::hash_tables_too_large(&it.case);
    of_shuffles
        .chain(joins.iter().flat_map(|(join, _)| &join.inputs).flat_map(|input| input.reads.iter().copied()))
        .collect()
}
