//! UNION ALL. The rows and bytes add up, but a column has only as many distinct values as its most varied branch.

use crate::base::Release;
use crate::estimate::{ColumnEstimate, Stats};
use crate::plan::descriptors::Union;
use crate::plan::expr::Column;
use crate::plan::operators::Op;

pub fn derive(Union { outputs, sides }: &Union, op: Op, release: Release) -> Option<Stats> {
    let inputs: Vec<&Stats> = op.parents().map(Op::stats).collect::<Option<_>>()?;
    let sum = |figure: fn(&Stats) -> i64| inputs.iter().map(|it| figure(it)).fold(0, i64::wrapping_add);
    let mut stats = Stats::new(sum(|it| it.rows), sum(|it| it.bytes));
    if !release.forgets_partial_state() {
        stats.basic_state =
            inputs[1..].iter().fold(inputs[0].basic_state, |state, it| state.followed_by(it.basic_state));
    }
    stats.column_state = inputs.iter().fold(stats.column_state, |state, it| state.followed_by(it.column_state));
    let merged = |(at, output): (usize, &Column)| {
        let each = || inputs.iter().zip(sides).map(|(input, side)| input.column(side[at].key).cloned());
        let twice = each().take(release.doubles_nulls_by_default().into());
        let column = twice.chain(each()).flatten().reduce(|a, b| ColumnEstimate {
            mean_length: a.mean_length.max(b.mean_length),
            nulls: a.nulls.wrapping_add(b.nulls),
            distinct: a.distinct.max(b.distinct),
            ..a
        });
        column.map(|column| ColumnEstimate { key: output.key, ..column })
    };
    stats.columns = outputs.iter().enumerate().filter_map(merged).collect();
    Some(stats)
}
