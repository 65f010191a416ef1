//! Why the figures of a stage may differ from Hive's.

use super::Stage;
use crate::base::Engine;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::Window;
use crate::plan::expr::{Expr, Function, Udaf};
use crate::plan::operators::{Join, Kind, Op};
use crate::settings::Tuning;

/// `has_bloom_target` says whether a scan that feeds the operator is one.
pub fn of(op: Op, has_bloom_target: bool, tuning: &Tuning) -> Vec<String> {
    let unknown =
        |args: &[Expr]| Some(format!("hivetune does not know the function `{}`", args.first()?.constant()?.as_text()?));
    let in_expressions =
        op.kind().expressions().into_iter().flat_map(Expr::walk).filter_map(|expr| match expr.call() {
            (Function::Unknown, args) => unknown(args),
            (Function::Subquery, _) => Some("a subquery in this place is not modelled".to_owned()),
            _ => None,
        });
    let calls = match op.kind() {
        Kind::GroupBy(grouping) => &grouping.aggregate.calls[..],
        Kind::Ptf(Window { calls, .. }) => calls,
        _ => &[],
    };
    let in_calls =
        calls.iter().filter(|(_, call)| call.function == Udaf::Unknown).filter_map(|(_, call)| unknown(&call.args));
    let own = match op.kind() {
        Kind::Explode(explode) => explode.doubt.clone(),
        Kind::Join(join) if has_bloom_target && may_get_bloom_filter(join, tuning) => {
            Some("Hive may add a stage of one reducer that builds a Bloom filter for this join".to_owned())
        }
        _ => None,
    };
    in_expressions.chain(in_calls).chain(own).collect()
}

/// Semijoin reduction (`DynamicPartitionPruningOptimization`) needs a very large table that Hive manages.
pub fn is_bloom_target(op: Op, tuning: &Tuning) -> bool {
    op.scan().is_some_and(|scan| !(tuning.distrust_external && scan.table.is_external()))
        && op.stats().is_some_and(|it| it.rows >= tuning.least_rows_filtered)
}

/// Where the plan itself has no Bloom filters.
fn may_get_bloom_filter(join: &Join, tuning: &Tuning) -> bool {
    tuning.engine == Engine::Tez
        && !tuning.release.weighs_bloom_filters()
        && tuning.bloom_filters
        && tuning.scan_filters
        && join.kinds != [JoinKind::Full]
}

/// What is in doubt before a stage is in doubt in it.
pub fn pass_on(stages: &mut [Stage]) {
    let mut is_done = vec![false; stages.len()];
    (0..stages.len()).for_each(|at| gather(stages, at, &mut is_done));
}

fn gather(stages: &mut [Stage], at: usize, is_done: &mut [bool]) {
    if std::mem::replace(&mut is_done[at], true) {
        return;
    }
    for input in stages[at].inputs.clone() {
        gather(stages, input, is_done);
        let earlier = stages[input].doubts.clone();
        stages[at].doubts.extend(earlier);
    }
    stages[at].doubts.sort();
    stages[at].doubts.dedup();
}
