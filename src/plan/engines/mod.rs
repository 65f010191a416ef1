//! The passes that each engine runs on the operators, in Hive's order, and the cutting of stages after them.

mod buckets;
mod dynamic_pruning;
mod grouping_sets;
mod join_summary;
mod key_sources;
mod map_join;
mod origins;
mod parallel_edges;
mod parallelism;
mod semijoin;
mod shared_work;
pub mod stages;
mod traits;

pub use join_summary::{JoinInput, JoinSummary};

use super::operators::{
    Graph, constants, count_distinct, deduplication, distinct_unions, dynamic_partitions, limits, merge_selects,
    partition_terms, prune, pushdown, sorted_groups, stats, top_n, transitive,
};
use super::pass::Pass;
use crate::base::{Engine, Release};
use crate::settings::key;

/// On every engine. They need no statistics, and after them each scan knows its filter and its columns.
pub const BEFORE_LOADING: &[Pass<Graph>] = &[
    Pass::new("PredicateTransitivePropagate", transitive::propagate)
        .switch(key::PUSH_PREDICATES, |it| it.push_predicates)
        .when(|it| !it.is_cost_based),
    CONSTANTS.when(|it| !it.is_cost_based),
    Pass::new("PredicatePushDown", pushdown::all_filters)
        .switch(key::PUSH_PREDICATES, |it| it.push_predicates)
        .when(|it| !it.is_cost_based),
    Pass::new("SimplePredicatePushDown", pushdown::after_calcite)
        .switch(key::PUSH_PREDICATES, |it| it.push_predicates)
        .when(|it| it.is_cost_based),
    CONSTANTS.when(|it| !it.is_cost_based || it.is_merge && it.tuning.release.propagates_in_merges()),
    Pass::new("ColumnPruner", prune::columns),
];

const CONSTANTS: Pass<Graph> =
    Pass::new("ConstantPropagate", constants::propagate).switch(key::PROPAGATE_CONSTANTS, |it| it.propagate_constants);
const PARTITION_TERMS: Pass<Graph> = Pass::new("PartitionConditionRemover", partition_terms::remove);
const SORTED_GROUPS: Pass<Graph> = Pass::new("GroupByOptimizer", sorted_groups::finish_in_mappers)
    .switch(key::GROUP_SORTED_TABLES, |it| it.group_sorted_tables);
const SORT_PARTITIONS: Pass<Graph> = Pass::new("SortedDynPartitionOptimizer", dynamic_partitions::sort);
const MERGE_SINKS: Pass<Graph> = Pass::new("ReduceSinkDeDuplication", deduplication::merge_sinks)
    .switch(key::MERGE_SHUFFLES, |it| it.merge_shuffles);
const MERGE_SINKS_REGARDLESS: Pass<Graph> = Pass::new("ReduceSinkDeDuplication", deduplication::merge_sinks_regardless)
    .only_in(Release::always_merges_transactional_shuffles)
    .when(|it| !it.tuning.merge_shuffles);
const MERGE_SELECTS: Pass<Graph> = Pass::new("NonBlockingOpDeDupProc", merge_selects::merge);
const REMOVE_SELECTS: Pass<Graph> = Pass::new("IdentityProjectRemover", merge_selects::remove_identities);
const ANNOTATE: Pass<Graph> = Pass::new("AnnotateWithStatistics", stats::annotate);

const TEZ: &[Pass<Graph>] = &[
    PARTITION_TERMS,
    SORTED_GROUPS,
    Pass::new("CountDistinctRewriteProc", count_distinct::split)
        .switch(key::SPLIT_COUNT_DISTINCT, |it| it.split_count_distinct),
    SORT_PARTITIONS.only_in(merges_before_sizing),
    MERGE_SINKS.only_in(merges_before_sizing),
    MERGE_SINKS_REGARDLESS,
    MERGE_SELECTS,
    REMOVE_SELECTS,
    Pass::new("OrderlessLimitPushDownOptimizer", limits::push_through_left_joins).only_in(Release::lifts_limits),
    Pass::new("TopNKeyProcessor", top_n::add).switch(key::TOP_N_KEY, |it| it.top_n_key),
    Pass::new("DynamicPartitionPruningOptimization", dynamic_pruning::add_events)
        .switch(key::DYNAMIC_PRUNING, |it| it.dynamic_pruning),
    ANNOTATE,
    SORT_PARTITIONS.only_in(Release::merges_shuffles_by_size),
    Pass::new("UnionDistinctMerger", distinct_unions::merge)
        .only_in(Release::merges_distinct_unions)
        .switch(key::MERGE_DISTINCT_UNIONS, |it| it.merge_distinct_unions),
    MERGE_SINKS.only_in(Release::merges_shuffles_by_size),
    MERGE_SELECTS.only_in(Release::merges_shuffles_by_size),
    Pass::new("SetReducerParallelism", parallelism::set_loads),
    Pass::new("ConvertJoinMapJoin", map_join::on_tez),
    Pass::new("GroupingSetOptimizer", grouping_sets::shuffle_first)
        .only_in(Release::shuffles_before_grouping_sets)
        .switch(key::LEAST_GROUPING_SET_ROWS, |it| it.least_grouping_set_rows > 0),
    Pass::new("ReduceSinkJoinDeDuplication", parallelism::tie)
        .only_in(Release::ties_repeated_shuffles)
        .switch(key::TIE_JOINS, |it| it.tie_joins),
    Pass::new("GenTezUtils.hasBucketMapJoin", parallelism::fix_before_bucket_joins)
        .only_in(Release::fixes_counts_before_bucket_joins)
        .when(|it| it.tuning.auto_parallelism),
    Pass::new("RemoveDynamicPruningBySize", dynamic_pruning::remove_large_events),
    Pass::new("TezCompiler.semijoinRemovalBasedTransformations", semijoin::settle)
        .switch(key::BLOOM_FILTERS, |it| it.bloom_filters),
    Pass::new("TezCompiler.runCycleAnalysisForPartitionPruning", dynamic_pruning::break_cycles),
    Pass::new("TezCompiler.removeRedundantSemijoinAndDpp", dynamic_pruning::remove_repeats)
        .only_in(Release::prunes_through_joins),
];

const MAP_REDUCE: &[Pass<Graph>] = &[
    PARTITION_TERMS,
    SORTED_GROUPS,
    SORT_PARTITIONS,
    MERGE_SINKS,
    MERGE_SINKS_REGARDLESS,
    MERGE_SELECTS,
    REMOVE_SELECTS,
    ANNOTATE,
    Pass::new("CommonJoinTaskDispatcher", map_join::on_map_reduce),
];

const SPARK: &[Pass<Graph>] = &[
    PARTITION_TERMS,
    SORTED_GROUPS,
    SORT_PARTITIONS,
    MERGE_SINKS,
    MERGE_SINKS_REGARDLESS,
    MERGE_SELECTS,
    REMOVE_SELECTS,
    ANNOTATE,
    Pass::new("SetSparkReducerParallelism", parallelism::set_loads),
    Pass::new("SparkMapJoinOptimizer", map_join::on_spark),
];

/// These let one operator stand for several. They change no size, and the columns after such an operator keep the keys
/// of the one that it has replaced. So whatever follows columns reads the graph as it was before them.
const SHARING_ON_TEZ: &[Pass<Graph>] = &[
    Pass::new("SharedWorkOptimizer", shared_work::share).switch(key::SHARE_SCANS, |it| it.share_scans),
    Pass::new("ParallelEdgeFixer", parallel_edges::relay).switch(key::RELAY_BROADCASTS, |it| it.relay_broadcasts),
];

pub fn passes(engine: Engine) -> &'static [Pass<Graph>] {
    match engine {
        Engine::Tez => TEZ,
        Engine::MapReduce => MAP_REDUCE,
        Engine::Spark => SPARK,
    }
}

/// Empty if nothing can be shared.
pub fn sharing_passes(engine: Engine, graph: &Graph) -> &'static [Pass<Graph>] {
    let may_share = || shared_work::reads_a_table_twice(graph) || parallel_edges::shares_a_bloom_filter(graph);
    if engine == Engine::Tez && may_share() { SHARING_ON_TEZ } else { &[] }
}

fn merges_before_sizing(release: Release) -> bool {
    !release.merges_shuffles_by_size()
}
