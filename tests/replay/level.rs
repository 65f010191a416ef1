//! How closely two plans agree. Only their structure counts, never the names or the order of their stages.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::plan::{Plan, Stage};

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// We make no plan.
    Refused,
    Planned,
    /// The reducers that the stages start with.
    Counts,
    /// The stages with their tables and reducers, the edges, and the bytes of each shuffle and hash table.
    Stages,
    /// The rows and bytes of each stage's operators, apart from those that only pass rows on.
    Operators,
    /// Those too.
    Everything,
}

impl Level {
    pub const ALL: [Level; 6] =
        [Level::Refused, Level::Planned, Level::Counts, Level::Stages, Level::Operators, Level::Everything];

    /// The strictest that can be judged. Hive sizes no operator of a MapReduce plan.
    pub fn best_on(engine: &str) -> Self {
        if engine == "mr" { Level::Counts } else { Level::Everything }
    }

    pub fn of(hive: &Plan, ours: &Plan) -> Self {
        if hive.starting_counts() != ours.starting_counts() {
            Level::Planned
        } else if shape(hive, outline) != shape(ours, outline) {
            Level::Counts
        } else if shape(&hive.essence(), contents) != shape(&ours.essence(), contents) {
            Level::Stages
        } else if shape(hive, contents) != shape(ours, contents) {
            Level::Operators
        } else {
            Level::Everything
        }
    }
}

/// A digest of each stage together with all that feeds it, sorted.
fn shape(plan: &Plan, describe: fn(&Stage, &Plan) -> u64) -> Vec<u64> {
    let mut digests = vec![0; plan.stages.len()];
    for at in plan.in_running_order() {
        let stage = &plan.stages[at];
        let inputs = sorted(stage.edges.iter().map(|edge| (edge.is_shuffle, digests[edge.from])));
        digests[at] = digest((describe(stage, plan), inputs));
    }
    sorted(digests)
}

fn outline(stage: &Stage, plan: &Plan) -> u64 {
    digest((&stage.table, stage.count, stage.sent_bytes(), divided_bytes(stage, plan)))
}

fn contents(stage: &Stage, plan: &Plan) -> u64 {
    digest((outline(stage, plan), sorted(&stage.operators)))
}

/// Where a reducer gets just one shuffle, the size that we report for the stage must be that shuffle's.
fn divided_bytes(stage: &Stage, plan: &Plan) -> Option<i64> {
    let [edge] = stage.edges[..] else { return None };
    let [bytes] = plan.stages[edge.from].sent_bytes()[..] else { return None };
    bytes.and(stage.believed_bytes).or(bytes).filter(|_| edge.is_shuffle)
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
