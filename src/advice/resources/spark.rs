//! The settings of Hive on Spark.

use super::memory::Yarn;
use crate::advice::change::{Change, Proposal};
use crate::advice::{Case, Fit};
use crate::base::{Engine, Purpose};
use crate::settings::key;
use crate::settings::memory::{LEAST_SPARK_OVERHEAD, spark_size, stated_spark_overhead};

const EXECUTOR_MEMORY: &str = "spark.executor.memory";
const UNSORTED_GROUPS: &str = "hive.spark.use.groupby.shuffle";

pub fn proposals(case: &Case) -> Vec<Proposal> {
    if case.tuning.engine != Engine::Spark {
        return Vec::new();
    }
    let (stages, likely) = (&case.forecast.stages, &case.forecast.likely);
    let inherits_badly = (stages.iter().zip(case.outcomes)).any(|(stage, outcome)| {
        stage.reduce().is_some_and(|it| it.believed_bytes.is_none())
            && outcome.as_ref().is_some_and(|it| it.fit == Some(Fit::TooMany))
    });
    let by_operators = (!case.tuning.spark_uses_operator_stats && inherits_badly).then(|| {
        Change::new(
            key::SPARK_OPERATOR_STATS,
            true,
            "Without it, a later stage gets as many reducers as the widest before it.",
        )
    });
    let has_large_group = stages.iter().zip(likely).any(|(stage, likely)| {
        let is_grouping = stage.reduce().is_some_and(|it| it.purpose == Purpose::GroupBy);
        is_grouping && likely.as_ref().is_some_and(|it| it.largest_key_bytes() / 2 > case.goal.target)
    });
    let sorted = (has_large_group && case.settings.value(UNSORTED_GROUPS) == Some(true)).then(|| {
        Change::new(
            UNSORTED_GROUPS,
            false,
            "Spark holds a whole group in memory, and one is large. Sorting is slower, but spills.",
        )
    });
    vec![Proposal::cure(executor(case)), Proposal::of(by_operators), Proposal::of(sorted)]
}

fn executor(case: &Case) -> Option<Change> {
    let (heap, most) = (spark_size(EXECUTOR_MEMORY, case.settings)?, Yarn::of(case.settings).most?);
    let stated = stated_spark_overhead(EXECUTOR_MEMORY, case.settings);
    let fitting = stated.map_or((most * 10 / 11).min(most - LEAST_SPARK_OVERHEAD), |overhead| most - overhead);
    let why = format!("With its overhead, an executor of {heap} MB is above YARN's limit of {most} MB.");
    (heap > fitting && fitting > 0).then(|| Change::new(EXECUTOR_MEMORY, format!("{fitting}m"), why))
}
