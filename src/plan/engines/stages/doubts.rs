//! Why the figures of a stage may differ from Hive's.

use super::stage::Stage;
use crate::plan::descriptors::Window;
use crate::plan::expr::{Expr, Function, Udaf};
use crate::plan::operators::{Kind, Op};

pub fn of(op: Op) -> Vec<String> {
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
        Kind::Join(join) => join.doubt.map(str::to_owned),
        Kind::Filter(condition)
            if *condition == Expr::FALSE && op.descendants().any(|it| matches!(it.kind(), Kind::Join(_))) =>
        {
            Some("a filter here passes no rows, and Hive may carry that to other tables of the join".to_owned())
        }
        _ => None,
    };
    let received = op.parents().filter_map(|it| it.sink()?.doubt).map(str::to_owned);
    in_expressions.chain(in_calls).chain(own).chain(received).collect()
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
