//! Table functions and lateral views. Hive does not know how many rows a function makes, and assumes one for each.
//! A lateral view has two branches, the kept columns and the function, and Hive adds their sizes.

use super::{filter, select, unchanged};
use crate::estimate::{ColumnKey, State, Stats};
use crate::plan::descriptors::{self, Explode, Select};
use crate::plan::expr::{Column, Expr, Function};
use crate::settings::Tuning;

pub fn derive(explode: &Explode, input: &Stats, tuning: &Tuning) -> Stats {
    let release = tuning.release;
    let forwarded = if explode.kept.is_some() { unchanged::derive(input, release) } else { input.clone() };
    let as_item = |arg: &Expr| {
        (Column { key: ColumnKey::MAX, name: "".into(), ty: arg.ty().clone(), is_virtual: false }, arg.clone())
    };
    let arguments = select::derive(
        &Select { items: explode.args.iter().map(as_item).collect(), ..Select::default() },
        &forwarded,
        tuning,
    );
    let made = match release.has_lateral_view_rule() && explode.doubt.is_none() {
        true => scaled(&arguments, tuning.udtf_factor.into()),
        false => unchanged::derive(&arguments, release),
    };
    let Some(kept) = &explode.kept else { return made };
    // Hive counts the hidden `ROW__ID` twice.
    let repeated = explode.pruned.iter().filter(|column| column.is_virtual && column.ty.is_nested());
    let pruned: Vec<Column> = explode.pruned.iter().chain(repeated).cloned().collect();
    let kept =
        Select { items: descriptors::unchanged(kept), pruned: descriptors::unchanged(&pruned), ..Select::default() };
    let kept = select::derive(&kept, &forwarded, tuning);
    let made = match explode.filter.as_slice() {
        [] => made,
        terms => filter::derive(&Expr::joined(Function::And, terms.to_vec()), false, &made, tuning),
    };
    if !release.has_lateral_view_rule() {
        let mut both = kept.clone();
        both.resize(kept.rows.wrapping_add(made.rows), kept.bytes.wrapping_add(made.bytes), release);
        return both;
    }
    let repeated = scaled(&kept, made.rows as f64 / kept.rows.max(1) as f64);
    let both = Stats::new(made.rows, repeated.bytes.saturating_add(made.bytes));
    if kept.has_columns() && made.has_columns() {
        Stats { columns: repeated.columns, column_state: State::Partial, ..both }
    } else {
        both
    }
}

fn scaled(input: &Stats, factor: f64) -> Stats {
    let times = |figure: i64| (figure as f64 * factor) as i64;
    let mut stats = Stats { rows: times(input.rows).max(1), bytes: times(input.bytes), ..input.clone() };
    for column in stats.columns.iter_mut() {
        (column.nulls, column.trues, column.falses) = (times(column.nulls), times(column.trues), times(column.falses));
        column.distinct = (column.distinct as f64 * factor.min(1.0)).ceil() as i64;
    }
    stats
}
