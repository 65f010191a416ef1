//! Shuffles that give some reducer far too much.

use super::comment::Comment;
use super::reviewed::Reviewed;
use crate::advice::{self, Fit, Outcome};
use crate::base::number::{counted, size};
use crate::lint::Rule;

pub fn comments(it: &Reviewed) -> Vec<Comment> {
    (0..it.case.forecast.stages.len()).filter_map(|at| on_stage(it, at)).collect()
}

fn on_stage(it: &Reviewed, at: usize) -> Option<Comment> {
    let forecast = it.case.forecast;
    let (reduce, likely) = (forecast.stages[at].reduce()?, forecast.likely[at].as_ref()?);
    let outcome = it.case.outcomes[at].as_ref().filter(|it| is_overloaded(it))?;
    let rule = match outcome.fit {
        _ if outcome.reducers.start == 1 || likely.keys == Some(1) => Rule::OneReducer,
        Some(Fit::Skewed) => Rule::HotKey,
        _ => Rule::StarvedShuffle,
    };
    let advised = it.advice.case(it.case.goal);
    let message = match forecast.counterparts(advised.forecast)[at] {
        Some(same) if advised.outcomes[same].as_ref().is_some_and(is_overloaded) => advice::on_stage(same, &advised)?,
        _ => format!(
            "about {} goes to {}, and the fullest gets {} where {} is the target. This mends it: {}",
            size(likely.bytes.mid),
            counted(outcome.reducers.start, "reducer"),
            size(outcome.fullest?),
            size(it.case.goal.target),
            it.set_lines(|_| true)?
        ),
    };
    let span = it.prepared.outline.clause(reduce.purpose, &it.reads_before(at), &reduce.key_names);
    Some(Comment::warning(rule, span, message))
}

fn is_overloaded(outcome: &Outcome) -> bool {
    matches!(outcome.fit, Some(Fit::TooFew | Fit::Skewed))
}
