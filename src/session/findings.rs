//! What the audit's rules have to say of the tables that a statement reads.

use super::stand_ins;
use crate::advice::{Advice, Fit, Forecast, Outcome, Remark};
use crate::base::Engine;
use crate::catalog::Selection;
use crate::plan::{Read, Shortcut};
use crate::rules::{self, Finding, Thresholds};
use crate::settings::{Tuning, key};

/// Hive's size counts as wrong when it is off by this factor.
const TOLERATED_ERROR: i64 = 2;

#[derive(Default)]
pub struct OfTables {
    /// The findings that explain a wrong size or a wrong answer.
    pub repairs: Vec<Finding>,
    pub remarks: Vec<Remark>,
}

/// `forecast` is the plan before `advice`.
pub fn of_tables(
    reads: &[Read],
    selections: &[Selection],
    forecast: &Forecast,
    advice: &Advice,
    tuning: &Tuning,
) -> OfTables {
    let find = |thresholds: &Thresholds, is_wanted: &dyn Fn(&rules::Rule) -> bool| {
        rules::on_reads(reads.iter().zip(selections), tuning, thresholds, is_wanted)
    };
    let usual = Thresholds::default();
    if forecast.shortcut == Some(Shortcut::Statistics) {
        let repairs = rules::on_answer_from_stats(reads.iter().zip(selections), tuning);
        let remarks = stand_ins::remarks(selections).into_iter().chain([answer_from_stats(!repairs.is_empty())]);
        return OfTables { remarks: remarks.collect(), repairs };
    }
    let is_sized_wrongly = tuning.engine != Engine::MapReduce
        && (is_misled(forecast, &advice.now) || is_misled(&advice.after, &advice.advised));
    let is_in_question = is_sized_wrongly || !forecast.blind_spots.is_empty();
    // Partitions that record 0 bytes mislead our own estimate as much as Hive's.
    let mut repairs = find(&usual, &|rule| rule.judges_stats && is_in_question || rule.code == "zero-bytes");
    repairs.retain(|it| it.misleads);
    let unsplit = find(&usual, &|rule| rule.code == "huge-files" && !forecast.stages.is_empty());
    let remark = |it: Finding| Remark::trouble(format!("{}: {} {}", it.table, it.message, it.remedy));
    OfTables {
        repairs,
        remarks: stand_ins::remarks(selections).into_iter().chain(unsplit.into_iter().map(remark)).collect(),
    }
}

fn answer_from_stats(is_stale: bool) -> Remark {
    let remedy = format!("Run ANALYZE first, or SET {}=false to count the files.", key::ANSWER_FROM_STATS);
    match is_stale {
        true => Remark::trouble(format!("The statistics are out of date, so the answer will be wrong. {remedy}")),
        false => {
            Remark::note(format!("Statistics go out of date when files are copied in. If that happens here: {remedy}"))
        }
    }
}

fn is_misled(forecast: &Forecast, outcomes: &[Option<Outcome>]) -> bool {
    forecast.stages.iter().zip(&forecast.likely).zip(outcomes).any(|((stage, likely), outcome)| {
        let is_off = |(believed, likely): (i64, i64)| believed.max(likely) / TOLERATED_ERROR > believed.min(likely);
        stage.reduce().is_some_and(|reduce| {
            outcome.as_ref().is_none_or(|now| now.fit != Some(Fit::Fine))
                || reduce.believed_bytes.zip(likely.as_ref().map(|it| it.bytes.mid)).is_some_and(is_off)
        })
    })
}
