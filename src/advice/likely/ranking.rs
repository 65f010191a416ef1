//! The results of a window, and the rows that a filter on a rank keeps.

use super::computed::{of_aggregate, of_expression};
use super::grouping::groups_of;
use super::interval::Interval;
use super::shape::{Rank, Shape};
use super::{Flow, Guess, keys_of};
use crate::plan::descriptors::Window;
use crate::plan::expr::Udaf;

/// The rows of a window, by how many of them tie in its order.
#[derive(Clone, Debug)]
pub struct Peers {
    pub rows: f64,
    pub partitions: f64,
    /// Those that tie, over all partitions.
    pub groups: f64,
}

impl Peers {
    /// None for a window whose functions need no row but the present one, so that Hive holds none back.
    pub(super) fn of(window: &Window, flow: &Flow) -> Option<Self> {
        let streams = [Udaf::RowNumber, Udaf::Rank, Udaf::DenseRank, Udaf::FirstValue];
        window.calls.iter().find(|(_, call)| !streams.contains(&call.function))?;
        // A window without an order has that of its partitions.
        let order = window.order_by.iter().map(|(key, _)| key).filter(|key| !window.partition_by.contains(key));
        let shapes: Vec<Shape> = window.partition_by.iter().chain(order).map(|key| of_expression(key, flow)).collect();
        let groups = |keys: usize| groups_of(&Vec::from_iter(&shapes[..keys]), flow).mid.max(1.0);
        Some(Self { rows: flow.rows.mid, partitions: groups(window.partition_by.len()), groups: groups(shapes.len()) })
    }
}

pub fn add_results(window: &Window, flow: &mut Flow) {
    let keys: Vec<Shape> = window.partition_by.iter().map(|key| of_expression(key, flow)).collect();
    let groups = groups_of(&keys.iter().collect::<Vec<_>>(), flow);
    let share = |groups: f64, rows: f64| (groups / rows.max(1.0)).min(1.0);
    let (rows, mid) = (flow.rows, share(groups.mid, flow.rows.mid));
    let firsts = Guess::new(share(groups.low, rows.mid).min(mid), mid, share(groups.high, rows.low).max(mid));
    flow.columns.iter_mut().filter_map(|(_, shape)| shape.rank.as_mut()).for_each(|rank| rank.is_latest = false);
    flow.window_by = keys_of(&window.partition_by);
    for (column, call) in &window.calls {
        let mut shape = of_aggregate(call, &column.ty, Guess::within(100.0, 10.0), flow);
        if [Udaf::RowNumber, Udaf::Rank, Udaf::DenseRank].contains(&call.function) {
            shape.rank = Some(Rank { firsts, has_ties: call.function != Udaf::RowNumber, is_latest: true });
        }
        flow.columns.push((column.key, shape));
    }
}

impl Rank {
    pub fn share(&self, interval: &Interval) -> Guess {
        let (before, up_to) = (self.up_to(interval.from - 1.0), self.up_to(interval.to));
        if interval.from <= 1.0 {
            return up_to;
        }
        // Even where the groups are about as many as the rows, a few have several.
        let mid = (up_to.mid - before.mid).max(up_to.mid / 10.0);
        Guess::new(mid / 100.0, mid, up_to.high)
    }

    /// Most groups may have a single row, and all rows of a group may tie.
    fn up_to(&self, rank: f64) -> Guess {
        let full = self.firsts.map(|share| (share * rank.max(0.0)).min(1.0));
        match rank {
            ..1.0 | f64::MAX => full,
            _ => Guess::new(self.firsts.low, full.mid, if self.has_ties { 1.0 } else { full.high }),
        }
    }

    /// A single row number leaves one row of each group.
    pub fn narrow(&self, interval: Option<&Interval>, flow: &mut Flow) {
        if self.is_latest && !self.has_ties && interval.is_some_and(|it| it.to <= it.from.max(1.0)) {
            flow.unique_by = flow.window_by.clone();
        }
    }
}
