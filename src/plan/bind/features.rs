//! Whether Hive's cost-based optimizer takes a statement.

use crate::base::Engine;
use crate::plan::optimizer::Optimizer;
use crate::settings::Tuning;

/// What a statement uses that decides whether Hive's cost-based optimizer takes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    pub distribute_by: bool,
    pub sort_by: bool,
    pub limit: bool,
    pub lateral_view: bool,
    pub script_or_sample: bool,
    pub multi_insert: bool,
    /// Whether Hive has written it, in place of an UPDATE, a DELETE or a MERGE.
    pub is_rewritten: bool,
    pub is_merge: bool,
    /// A HAVING that has the name of an aggregate in the select list.
    pub having_alias: bool,
    /// A HAVING beside a select list with `COUNT(DISTINCT ..)` or the like.
    pub having_distinct: bool,
    /// A grouping whose one call is `COUNT(DISTINCT a, b)`. Calcite makes that `COUNT(a, b)`, which Hive refuses.
    pub counted_pair: bool,
    /// A term of a WHERE that has an interval, and joins two tables.
    pub joined_interval: bool,
    /// These two decide whether it orders the joins.
    pub joins: usize,
    pub subquery: bool,
}

impl Features {
    /// Those that Hive notes in its first pass over a text, which covers the CTEs that it goes on to materialize.
    pub(super) fn add_clauses(&mut self, other: Self) {
        self.distribute_by |= other.distribute_by;
        self.sort_by |= other.sort_by;
        self.limit |= other.limit;
        self.lateral_view |= other.lateral_view;
        self.script_or_sample |= other.script_or_sample;
        self.joins += other.joins;
    }

    /// `CalcitePlanner.canHandleQbForCbo`
    pub(super) fn optimizer(self, tuning: &Tuning, has_joins: bool) -> Optimizer<'_> {
        let release = tuning.release;
        let is_refused = self.sort_by && (self.limit || !release.optimizes_sort_by())
            || self.counted_pair && tuning.rewrite_distinct && tuning.engine != Engine::MapReduce
            || self.joined_interval && release.fails_on_joined_intervals()
            || self.lateral_view && !release.optimizes_lateral_views()
            || self.having_distinct && !release.optimizes_having_distinct()
            || self.distribute_by && !release.optimizes_distribution()
            || self.having_alias && !release.optimizes_having_aliases();

        let is_cost_based =
            tuning.cbo && !is_refused && !self.script_or_sample && (!self.multi_insert || self.is_rewritten);
        let has_choice = self.joins > 1 || self.subquery && release.orders_subqueries();
        Optimizer {
            tuning,
            is_cost_based,
            has_joins,
            is_merge: self.is_merge,
            orders_joins: is_cost_based && has_choice,
        }
    }
}
