//! The rows that come out of a grouping.

use super::computed::{of_aggregate, of_expression};
use super::flow::{Filled, are_among};
use super::shape::Shape;
use super::{Flow, Guess};
use crate::estimate::ByKey;
use crate::plan::descriptors::Aggregate;
use crate::plan::expr::{Column, Udaf};
use crate::plan::operators::Mode;
use crate::settings::Tuning;

/// A mapper looks at this many rows before it decides whether its hash table is worth keeping.
const ROWS_CHECKED: f64 = 100_000.0;
/// Hive 4 lowers the reduction that it demands to what the statistics promise, but not below this.
const LEAST_DEMANDED_REDUCTION: f64 = 0.4;

/// The distinct values among `rows` drawn evenly from `values`.
pub fn drawn(values: f64, rows: f64) -> f64 {
    -values * (-rows / values).exp_m1()
}

pub fn group(aggregate: &Aggregate, mode: Mode, input: &Flow, tuning: &Tuning) -> Flow {
    let mut columns: Vec<_> =
        aggregate.keys.iter().map(|(column, expr)| (column.key, of_expression(expr, input))).collect();
    let all_keys: Vec<Column> = aggregate.keys.iter().map(|(column, _)| column.clone()).collect();
    let makes_sets = mode == Mode::Hash || input.groups.is_none();
    let sets = aggregate.sets.as_ref().filter(|_| makes_sets).map_or(std::slice::from_ref(&all_keys), |(_, sets)| sets);
    let shapes = |set: &Vec<Column>| -> Vec<&Shape> {
        let set = ByKey::new(set);
        columns.iter().filter(|(key, _)| set.get(*key).is_some()).map(|(_, shape)| shape).collect()
    };
    let values = |set: &Vec<Column>| combinations(&shapes(set), input);
    let groups: Guess = match input.filled {
        Some(filled) => filled.partitions,
        None => sets.iter().map(|set| groups_of(&shapes(set), input)).sum(),
    };
    let is_gathered = sets.len() == 1 && are_among(&input.spread_by, aggregate.keys.iter().map(|(_, expr)| expr));
    let rows = match (mode, input.groups) {
        (Mode::Hash, _) if is_gathered => groups,
        (Mode::Hash, _) if let Some(filled) = input.filled => filled.records(input),
        (Mode::Hash, _) => sets.iter().map(|set| from_mappers(values(set), input, tuning)).sum(),
        (Mode::Partials, _) => input.rows,
        (Mode::MergePartial, Some(known))
            if aggregate.calls.iter().all(|(_, call)| !call.distinct) && !all_keys.is_empty() =>
        {
            known
        }
        _ => groups,
    };

    let rows_each = Guess::within((input.rows.mid * sets.len() as f64 / rows.mid.max(1.0)).max(1.0), 2.0);
    if let Some((id, _)) = &aggregate.sets {
        for (key, shape) in &mut columns {
            shape.present *=
                sets.iter().filter(|set| set.iter().any(|it| it.key == *key)).count() as f64 / sets.len() as f64;
        }
        columns.push((id.key, Shape { distinct: Some(Guess::exactly(sets.len() as f64)), ..Shape::of_type(&id.ty) }));
    }
    // However many rows had a NULL key, they are now a few groups.
    columns
        .iter_mut()
        .filter(|_| rows.mid < input.rows.mid / 2.0 && sets.len() == 1)
        .for_each(|(_, shape)| shape.present = 1.0);
    // A common value now counts as much as a rare one.
    columns.iter_mut().filter(|(_, shape)| shape.repeats > 0.0).for_each(|(_, shape)| shape.loosen());
    columns.extend(aggregate.calls.iter().map(|(column, call)| {
        let shape = of_aggregate(call, &column.ty, rows_each, input);
        let is_count = call.function == Udaf::Count && mode != Mode::Hash;
        (
            column.key,
            if is_count { Shape { distinct: Some(distinct_counts(input.rows, rows)), ..shape } } else { shape },
        )
    }));
    let groups = match mode {
        Mode::Hash => Some(groups),
        Mode::Partials => input.groups,
        Mode::MergePartial | Mode::Complete => None,
    };
    let (spread_by, window_by) = (input.spread_by.clone(), input.window_by.clone());
    let mut flow = Flow { rows, columns: columns.into(), groups, spread_by, window_by, unique_by: None, ..*input };
    flow.rename(&aggregate.keys);
    let is_final = groups.is_none() && aggregate.sets.is_none();
    flow.unique_by = is_final.then(|| all_keys.iter().map(|column| column.key).collect());
    flow
}

/// The groups that the rows form by `keys`.
pub fn groups_of(keys: &[&Shape], flow: &Flow) -> Guess {
    let values = combinations(keys, flow);
    let groups = values.zip(flow.rows, in_all);
    groups.reaching(groups.low, values.high.min(flow.rows.high))
}

/// The values that `keys` have together. At the low end one key decides the others, as a city does its country, and
/// a filter has taken values away with the rows.
fn combinations(keys: &[&Shape], flow: &Flow) -> Guess {
    let each = || keys.iter().map(|shape| distinct_of(shape, flow.rows));
    let all = each().fold(Guess::exactly(1.0), |all, count| all.zip(count, |a, b| (a * b).min(1e300)));
    let fewest = each().map(|count| count.low * flow.kept.low.min(1.0).sqrt()).fold(1.0, f64::max);
    Guess { low: fewest.min(all.low), ..all }
}

/// Without a count, a key may have anything from a handful of values to one for each row.
fn distinct_of(shape: &Shape, rows: Guess) -> Guess {
    shape.keys().unwrap_or_else(|| {
        Guess::new(rows.low.clamp(1.0, 10.0), rows.mid.max(1.0).powf(0.85), rows.high.max(1.0) * 10.0)
    })
}

/// Counts that add up to n have at most sqrt(2n) values. Where the keys are even, they lie close to their mean.
fn distinct_counts(counted: Guess, groups: Guess) -> Guess {
    let most = (2.0 * counted.high).sqrt().min(groups.high).max(1.0);
    Guess::new(1.0, (6.0 * (counted.mid / groups.mid.max(1.0)).sqrt()).min(groups.mid).min(most).max(1.0), most)
}

/// A count that is near the rows is of values that all occur, not of values to draw from.
fn in_all(values: f64, rows: f64) -> f64 {
    (drawn(values, rows) + values.min(rows)) / 2.0
}

/// Each mapper sends its own groups, unless it finds too few repeats and sends every row.
fn from_mappers(values: Guess, input: &Flow, tuning: &Tuning) -> Guess {
    let sent = |values: f64, rows: f64, tasks: f64| {
        let demanded = f64::from(tuning.hash_min_reduction);
        let demanded = if tuning.release.adapts_least_reduction() {
            (1.0 - values / rows).max(LEAST_DEMANDED_REDUCTION).min(demanded)
        } else {
            demanded
        };
        let gives_up = values >= rows * 0.9
            || rows / tasks > ROWS_CHECKED && drawn(values, ROWS_CHECKED) / ROWS_CHECKED > demanded;
        if gives_up { rows } else { tasks * drawn(values, rows / tasks) }
    };
    let (rows, tasks) = (input.rows.map(|rows| rows.max(1.0)), input.tasks);
    let mid = sent(values.mid, rows.mid, tasks.mid);
    // Where the files are in key order, each group is sent about once.
    let low = in_all(values.low, rows.low);
    Guess::new(low.min(mid), mid, sent(values.high, rows.high, tasks.high).max(mid))
}

impl Filled {
    /// Where the rows are in the order of their partitions, each of those is met by about one task.
    pub fn records(&self, flow: &Flow) -> Guess {
        let scattered = |partitions: f64, rows: f64, tasks: f64| {
            (tasks * drawn(partitions, rows / tasks).min(self.most_of_task)).max(partitions)
        };
        let (partitions, rows, tasks) = (self.partitions, flow.rows, flow.tasks);
        let mid = scattered(partitions.mid, rows.mid, tasks.mid);
        Guess::new(partitions.low, mid, scattered(partitions.high, rows.high, tasks.high).max(mid))
    }
}
