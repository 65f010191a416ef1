//! Calcite's part: the logical tree, and its rewrites as far as they change a size or a stage.

mod aggregates;
mod alignment;
mod alternatives;
mod constants;
mod cost;
mod destinations;
mod display;
mod distinct;
mod distribution;
mod emptiness;
mod equals;
mod inference;
mod join;
mod keys;
mod limits;
mod materialized;
mod merge;
mod multi_insert;
mod projections;
mod pushdown;
mod ranges;
mod search;
mod semi_joins;
mod sides;
mod tree;
mod trim;
mod types;
mod years;

pub use destinations::{Destination, Shares, destinations};
pub use emptiness::{gives_no_rows, is_skipped};
pub use join::{Join, Origin, keys_of, operands};
pub use materialized::run;
pub use sides::Side;
pub use tree::{Node, Op, Sort, Tree};

use super::optimizer::Optimizer;
use super::pass::Pass;
use crate::base::{Engine, Release};
use crate::settings::key;

/// The passes that need no statistics. After them it is known what each scan reads.
pub const BEFORE_LOADING: &[Pass<Tree>] = &[
    Pass::new("TypeCheckProcFactory", types::convert_conditions),
    Pass::new("HivePreFilteringRule", alternatives::add_filters).when(with_joins),
    Pass::new("RexSimplify", types::simplify_conditions),
    Pass::new("SemanticAnalyzer.removeOBInSubQuery", limits::drop_inner_sorts)
        .switch(key::DROP_INNER_ORDER, |it| it.drop_inner_order),
    Pass::new("CalcitePlanner.genSBLogicalPlan", distribution::compute_keys)
        .only_in(Release::optimizes_distribution)
        .when(cost_based),
    Pass::new("SemanticAnalyzer.pushJoinFilters", inference::as_written).when(|it| !it.is_cost_based),
    Pass::new("HiveExpandDistinctAggregatesRule", distinct::expand_all)
        .switch(key::REWRITE_DISTINCT, |it| it.rewrite_distinct)
        .when(|it| it.is_cost_based && it.tuning.engine != Engine::MapReduce),
    Pass::new("HiveSubQueryRemoveRule", semi_joins::as_inner_joins).when(with_joins),
    Pass::new(MOVE_FILTERS, pushdown::move_filters).when(cost_based),
    Pass::new("HiveReduceExpressionsRule", constants::reduce).when(cost_based),
    Pass::new("HiveAggregateReduceFunctionsRule", aggregates::reduce_all)
        .only_in(Release::expands_averages)
        .when(cost_based),
    Pass::new("HiveProjectJoinTransposeRule", projections::push_below_joins)
        .only_in(Release::moves_join_projections)
        .when(with_joins),
    Pass::new("HiveJoinConstraintsRule", keys::joins::drop_lookups)
        .only_in(Release::follows_foreign_keys)
        .switch(key::DROP_LOOKUPS, |it| it.drop_lookups)
        .when(with_joins),
    Pass::new(MOVE_FILTERS, pushdown::move_filters)
        .when(|it| it.is_cost_based && (it.has_joins || it.tuning.release.expands_averages())),
    Pass::new("HivePointLookupOptimizerRule", types::gather_lists)
        .switch(key::POINT_LOOKUP, |it| it.point_lookup)
        .only_in(Release::puts_lists_first)
        .when(cost_based),
    Pass::new("RexSimplify.SargCollector", search::refute).only_in(Release::searches_ranges).when(cost_based),
    Pass::new("HiveFilterSetOpTransposeRule", emptiness::drop_branches).when(cost_based),
    Pass::new(TRIM, trim::unused_columns).when(cost_based),
    Pass::new(MERGE, merge::projections).when(cost_based),
    Pass::new(TRIM, trim::inputs_of_joins).when(with_joins),
    Pass::new("HiveProjectJoinTransposeRule", trim::above_filtered_joins)
        .only_in(Release::moves_join_projections)
        .when(with_joins),
    Pass::new("HiveAntiSemiJoinRule", semi_joins::find_anti_joins)
        .switch(key::ANTI_JOINS, |it| it.anti_joins)
        .when(with_joins),
    Pass::new("HiveRemoveEmptySingleRules", emptiness::remove_parts)
        .only_in(Release::skips_empty_queries)
        .when(cost_based),
    Pass::new("HiveJoinProjectTransposeRule", projections::lift_above_joins)
        .only_in(Release::lifts_join_projections)
        .when(|it| it.orders_joins && it.has_joins),
    Pass::new("HiveJoinSwapConstraintsRule", keys::joins::defer_lookups)
        .only_in(Release::follows_foreign_keys)
        .when(|it| it.orders_joins && it.has_joins),
    Pass::new(MERGE, merge::projections).when(with_joins),
    Pass::new("PlanModifierForASTConv", trim::fill_empty_groupings).when(cost_based),
    Pass::new("RelOptHiveTable.getColStat", trim::cache_column_stats)
        .only_in(Release::caches_column_stats)
        .when(cost_based),
];

/// These change neither the filter of a scan nor its columns.
pub const AFTER_LOADING: &[Pass<Tree>] = &[
    Pass::new("SearchTransformer", search::merge_ranges).only_in(Release::searches_ranges).when(cost_based),
    Pass::new("LoptOptimizeJoinRule", cost::order_joins).when(|it| it.orders_joins),
    Pass::new("HiveCardinalityPreservingJoinRule", cost::fetch_columns_late)
        .only_in(Release::fetches_columns_late)
        .when(with_joins),
    Pass::new("FilterDateRangeRule", years::as_ranges).only_in(Release::turns_years_into_ranges).when(cost_based),
    Pass::new("HiveFilterSortPredicates", cost::sort_predicates)
        .switch(key::SORT_PREDICATES, |it| it.sort_predicates)
        .when(cost_based),
    Pass::new(MERGE, merge::projections).when(cost_based),
    Pass::new("HiveAggregateJoinTransposeRule", keys::transposition::group_before_joins)
        .only_in(Release::groups_before_joins)
        .switch(key::GROUP_BEFORE_JOINS, |it| it.group_before_joins)
        .when(with_joins),
    Pass::new("ASTConverter", keys::nulls::drop_casts).only_in(Release::plans_with_keys).when(with_joins),
    Pass::new(MERGE, merge::projections).only_in(Release::plans_with_keys).when(with_joins),
    Pass::new("HiveSemiJoinRule", semi_joins::convert_all).when(cost_based),
    Pass::new("HiveSortRemoveRule", limits::drop_outer_select).when(cost_based),
    Pass::new("HiveSortLimitRemoveRule", limits::drop_over_one_row)
        .only_in(Release::leaves_single_rows_alone)
        .when(cost_based),
    Pass::new("HiveAggregateProjectMergeRule", alignment::keys_in_input_order).when(cost_based),
    Pass::new("HiveAggregateSortLimitRule", limits::sort_limited_groups)
        .only_in(Release::sorts_limited_groups)
        .when(cost_based),
    Pass::new("HiveRelColumnsAlignment", alignment::align_keys).when(cost_based),
];

/// With the rules that go with it: `HiveJoinAddNotNullRule` and `HiveJoinPushTransitivePredicatesRule`.
const MOVE_FILTERS: &str = "HiveFilterJoinRule";
const TRIM: &str = "HiveRelFieldTrimmer";
const MERGE: &str = "HiveProjectMergeRule";

fn cost_based(optimizer: &Optimizer) -> bool {
    optimizer.is_cost_based
}

fn with_joins(optimizer: &Optimizer) -> bool {
    optimizer.is_cost_based && optimizer.has_joins
}
