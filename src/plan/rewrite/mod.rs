//! Hive's rewrites of the logical plan, as far as they change a size or a stage.
//!
//! A statement takes one of two paths. Calcite, the cost-based optimizer, rewrites most of them. One that uses
//! DISTRIBUTE BY or the like gets only Hive's older, weaker rules.

mod aggregates;
mod alignment;
mod comparisons;
pub mod constants;
mod distinct;
mod limits;
mod merge;
pub mod prune;
pub mod pushdown;
mod simplify;

pub use limits::is_identity;
pub use simplify::simplify;

use super::bind::Features;
use super::expr::Columns;
use super::node::{Node, Op};
use crate::base::Engine;
use crate::settings::Tuning;

/// The settings, and the path that the statement takes.
#[derive(Clone, Copy)]
pub struct Optimizer<'a> {
    pub tuning: &'a Tuning,
    pub is_cost_based: bool,
}

impl<'a> Optimizer<'a> {
    /// `CalcitePlanner.canHandleQbForCbo`
    pub fn choose(tuning: &'a Tuning, uses: Features) -> Self {
        let is_refused = match tuning.release.optimizes_more_queries() {
            true => uses.sort_by && uses.limit,
            false => uses.sort_by || uses.lateral_view,
        };
        Self { tuning, is_cost_based: tuning.cbo && !is_refused && !uses.distribute_by && !uses.script_or_sample }
    }

    pub fn rewrite(self, root: &mut Node, columns: &mut Columns) {
        root.each_up(&mut |node| {
            if let Op::Filter(condition) = &mut node.op {
                if self.is_cost_based {
                    comparisons::add_casts(condition, self.tuning.release);
                }
                *condition = simplify(condition.clone(), self);
            }
        });
        limits::drop_idle_sorts(root, self.tuning);
        if !self.is_cost_based {
            return;
        }
        if self.tuning.engine != Engine::MapReduce && self.tuning.rewrite_distinct {
            root.each_up(&mut |node| distinct::expand(node, columns, self.tuning.release));
        }
        root.update(|root| pushdown::push_filters(root, Vec::new(), self));
        constants::propagate(root, self);
        if self.tuning.release.expands_averages() {
            root.each_up(&mut |node| aggregates::reduce(node, columns));
            root.update(|root| pushdown::push_filters(root, Vec::new(), self));
        }
        prune::prune(root, prune::Mode::Logical);
        root.each_up(&mut merge::merge_selects);
        limits::rewrite(root, self.tuning.release);
        alignment::align_keys(root);
        root.each_up(&mut |node| {
            if let Op::Scan(scan) = &mut node.op {
                scan.has_cached_columns = self.tuning.release.always_caches_column_stats();
            }
        });
    }
}
