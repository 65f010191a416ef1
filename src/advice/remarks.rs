//! What settings cannot mend, and what can.

use super::resources::{self, Case};
use super::{Fit, Goal, Likely, Outcome};
use crate::base::number::{counted, grouped, size};
use crate::estimate::Reason;
use crate::plan::Reduce;
use crate::settings::Tuning;

/// `case` is the statement with the advice applied.
pub fn collect(case: &Case) -> Vec<String> {
    let Case { forecast, outcomes, tuning, goal, .. } = *case;
    let remark = |at: usize| {
        let (stage, likely) = (&forecast.stages[at], forecast.likely[at].as_ref()?);
        let reduce = stage.reduce()?;
        let misfit = || still_misfit(outcomes[at].as_ref()?, likely, reduce, tuning, goal);
        let text = hot_null(reduce, likely, goal).or_else(misfit).or_else(|| many_copies(reduce, likely, goal))?;
        Some(if goal.is_for_table { format!("For a full shuffle, {text}") } else { format!("{}: {text}", stage.name) })
    };
    (0..outcomes.len()).filter_map(remark).chain(resources::remarks(case)).collect()
}

fn many_copies(reduce: &Reduce, likely: &Likely, goal: Goal) -> Option<String> {
    (reduce.distinct_calls > 2 && likely.bytes.mid > goal.target).then(|| {
        format!("the query multiplies rows: each is sent once for each of {} DISTINCT aggregates. Count them in separate queries.", reduce.distinct_calls)
    })
}

fn hot_null(reduce: &Reduce, likely: &Likely, goal: Goal) -> Option<String> {
    let bytes = (likely.bytes.mid as f64 * likely.null_share) as i64;
    (bytes / 2 > goal.target).then(|| {
        let (key, share) = (reduce.key_names.join(", "), (likely.null_share * 100.0).round());
        format!(
            "{key} is NULL in {share}% of the rows, and one reducer gets all of those: about {}. More reducers do \
             nothing for that. Filter the NULLs out, or handle them in a query of their own.",
            size(bytes)
        )
    })
}

fn still_misfit(outcome: &Outcome, likely: &Likely, reduce: &Reduce, advised: &Tuning, goal: Goal) -> Option<String> {
    let (fit, real) = (outcome.fit.filter(|&fit| fit != Fit::Fine)?, size(likely.bytes.mid));
    let needed = (likely.bytes.mid as f64 / goal.target as f64).ceil() as i64;
    let few_keys = likely.keys.filter(|&keys| keys < needed && keys <= outcome.reducers.start.into());
    Some(match (outcome.reducers.reason, few_keys) {
        (Reason::Design, _) if fit == Fit::TooFew && outcome.reducers.start == 1 => {
            let remedy = match reduce.purpose {
                "ORDER BY" => "Add a LIMIT, or use DISTRIBUTE BY with SORT BY if order within each file is enough",
                "LIMIT" => "Lower the LIMIT, or sample with TABLESAMPLE",
                _ => "Group by the DISTINCT column in a subquery first, and keep hive.map.aggr on",
            };
            format!(
                "{} sends about {real} to one reducer by design, and no setting changes that. {remedy}.",
                reduce.purpose
            )
        }
        (Reason::Design, _) => {
            format!("the number of buckets sets the count for about {real}; only another number of buckets changes it.")
        }
        (_, Some(keys)) => format!(
            "about {real} is spread over {}, so no more reducers than that get any rows. Add a column to the key.",
            counted(keys, "key")
        ),
        _ if fit == Fit::TooFew && outcome.reducers.start >= advised.max_reducers => format!(
            "about {real} would suit {} reducers, but the cap of {} holds the count.",
            grouped(needed),
            grouped(advised.max_reducers)
        ),
        _ if goal.is_for_table => {
            "No settings that are safe before any query make this fit. Give the query itself, with -e or -f.".to_owned()
        }
        _ => format!(
            "about {real} would suit {}, but one set of settings governs every stage.",
            counted(needed, "reducer")
        ),
    })
}
