//! A name for each change in Hive's behaviour, with the releases that have the behaviour and the code that shows it.
//!
//! A range that is open at its end passes the behaviour on to every new release.

use crate::base::Release::{self, V2_1, V2_3, V3_1, V4_0, V4_1, V4_2};

macro_rules! quirks {
    ($($(#[$doc:meta])* $name:ident: $releases:expr,)*) => {
        impl Release {
            $($(#[$doc])* pub(crate) fn $name(self) -> bool { ($releases).contains(&self) })*
        }
    };
}

// Stored statistics
quirks! {
    /// `COLUMN_STATS_ACCURATE` names the columns that have statistics. Hive 1 has a bare `true` or `false`.
    marks_columns: V2_1..,
    /// A table's size is that of its LOCATION. Hive 1 measures the folder that it would have had by default.
    measures_given_locations: V2_1..,
    /// ANALYZE on MapReduce gives Parquet a raw size other than rows x columns.
    can_measure_parquet: V2_3..,
}

// Scans
quirks! {
    /// A partition without a raw size falls back to its own file size. Before, it counted as 0 bytes once any
    /// other partition had one. `BasicStats.DataSizeEstimator.apply`
    sizes_each_partition: V4_0..,
    /// A partition whose rows are guessed makes the statistics partial, even if the guess is above 0.
    /// `BasicStats.RowNumEstimator.apply`
    marks_guessed_partitions: V4_0..,
    /// If no partition has rows, their sizes are added up and divided. `StatsUtils.collectStatistics`
    guesses_rows_from_sum: ..V4_0,
    /// The deserialization factor applies to a partitioned table's file sizes. `StatsUtils.collectStatistics`
    scales_partition_files: V3_1..,
    /// A table's row count of 0 is believed, and rounded up to 1. Before, it was estimated from the size.
    /// `StatsUtils.getNumRows`
    believes_zero_rows: V3_1..,
    /// Rows are estimated from the width of all columns, hidden ones included, not of those that are read.
    /// `StatsUtils.estimateRowSizeFromSchema`
    measures_whole_rows: V3_1..,
    /// Those include the boolean `ROW__IS__DELETED`. `VirtualColumn.getRegistry`
    marks_deleted_rows: V4_0..,
    /// With `hive.stats.estimate` off, the files do not stand in for a missing raw size.
    /// `StatsUtils.collectStatistics`
    can_refuse_file_sizes: V3_1..,
    /// The order of joins rests on guessed rows where none are counted. `RelOptHiveTable.getRowCount`
    orders_joins_by_guesses: V3_1..,
    /// It rests on stored column statistics even with `hive.stats.fetch.column.stats` off. `StatsUtils.collectStatistics`
    orders_joins_by_unfetched_columns: ..V4_0,
    /// The column statistics that the cost-based optimizer fetches are kept for the scans. `RelOptHiveTable.updateColStats`
    caches_column_stats: V3_1..,
    /// It fetches them for every query, not only for joins.
    /// `HiveRelFieldTrimmer.fetchColStats`
    always_caches_column_stats: V4_0..,
    /// Columns without statistics get invented ones. `StatsUtils.estimateStatsForMissingCols`
    invents_column_stats: V3_1..,
    /// Not so for a table without partitions, if `hive.stats.estimate` is off. `StatsUtils.collectStatistics`
    can_refuse_invented_stats: V4_0..,
    /// Such a table is sized by its columns only if all that are read have statistics. `StatsUtils.collectStatistics`
    needs_every_column_for_size: V4_0..,
    /// An int is given the range of a bigint, and a bigint that of an int. `StatsUtils.estimateColStats`
    swaps_invented_ranges: ..V4_1,
    /// Dates and timestamps are given a range that starts in 1999. `StatsUtils.estimateColStats`
    invents_recent_times: V4_0..,
    /// That range ends with 2030, not with 2024. `StatsUtils.estimateColStats`
    invents_times_until_2030: V4_1..,
    /// Timestamp columns keep their NULL count and range. `StatsUtils.getColStatistics`
    knows_timestamp_ranges: V4_0..,
    /// A sum of sizes stops at the largest long. Before, it wrapped around. `Statistics.addToDataSize`
    adds_sizes_safely: V4_1..,
}

// The statistics of operators. Classes that end in `StatsRule` are in `StatsRulesProcFactory`.
quirks! {
    /// Any change of rows or bytes forgets that the basic statistics were partial. `Statistics.setNumRows`
    forgets_partial_state: ..V3_1,
    /// A filter shrinks the distinct counts only of the columns that it tests. `StatsUtils.updateStats`
    shrinks_tested_columns_only: V4_0..,
    /// No count of distinct values or of NULLs exceeds the rows. `StatsUtils.updateStats`
    caps_counts_at_rows: V4_0..,
    /// An operator without a rule of its own adds its input's column statistics to a copy of them.
    /// `DefaultStatsRule.process`
    doubles_nulls_by_default: V3_1..,
    /// Columns that were pruned from a SELECT still count towards its size. `ColumnPrunerSelectProc.process`
    counts_pruned_columns: ..V4_0,
    /// Each term of an AND starts from the rows that the one before it has left. `FilterStatsRule.evaluateExpression`
    chains_conjuncts: V3_1..,
    /// An OR adds up all its terms, and cannot keep more rows than it got. `FilterStatsRule.evaluateExpression`
    bounds_disjunctions: V3_1..,
    /// `IN` leaves out values outside the column's range. `FilterStatsRule.evaluateInExpr`
    bounds_filters_by_range: V3_1..,
    /// `IN` on several columns counts its rows of values, not the values of each column.
    /// `FilterStatsRule.evaluateInExpr`
    counts_listed_rows: V4_0..,
    /// `IN` keeps half for each value, not in all, of a column without a distinct count.
    /// `FilterStatsRule.evaluateInExpr`
    halves_for_each_value: V4_0..V4_1,
    /// A short BETWEEN on integers counts as an `IN`. `FilterStatsRule.rewriteBetweenToIn`
    lists_short_ranges: V4_0..,
    /// A lower bound at the column's lowest value keeps every row. `FilterStatsRule.evaluateComparator`
    keeps_lowest_value: V3_1..,
    /// Comparisons respect open and closed bounds. `FilterStatsRule.evaluateComparator`
    compares_bounds_exactly: V4_0..,
    /// They use the range of a date. `FilterStatsRule.evaluateComparator`
    compares_dates: V3_1..,
    /// They use those of timestamps and decimals too. `FilterStatsRule.evaluateComparator`
    compares_every_range: V4_0..,
    /// The range of an int is measured in 64 bits. Before, it could overflow.
    /// `FilterStatsRule.evaluateComparator`
    measures_ints_in_longs: V4_1..,
    /// A share of the range of a bigint or a decimal is rounded up to ten places. `FilterStatsRule.evaluateComparator`
    rounds_shares_to_ten_places: V4_1..,
    /// An array of constant strings has a size. `StatsUtils.getSizeOfPrimitiveTypeArraysFromType`
    sizes_constant_texts: V3_1..,
    /// A whole constant has a range. `StatsUtils.buildColStatForConstant`
    gives_constants_ranges: V4_0..,
    /// A GROUP BY gives at least as many rows as its widest key. `GroupByStatsRule.process`
    bounds_groups_by_keys: V4_0..,
    /// It gives at most the rows of the earliest shuffle that had its keys. `GroupByStatsRule.getParentNumRows`
    bounds_groups_by_source: V4_0..,
    /// The values that prune partitions are sized as half of the whole rows, not by their own column.
    /// `DynamicPartitionPruningOptimization.generateEventOperatorPlan`
    sizes_events_by_rows: V3_1..V4_0,
    /// The filter that stood for pruning at run time is still there when the sizes are worked out. `TezCompiler`
    sizes_idle_filters: ..V3_1,
    /// Aggregates get ranges. `GroupByStatsRule.computeAggregateColumnMinMax`
    gives_aggregates_ranges: V4_0..,
    /// A task's memory is counted in MiB rather than MB. `GroupByStatsRule.checkMapSideAggregation`
    counts_memory_in_mebibytes: V4_0..,
    /// A lateral view has a rule of its own. Before, its two branches were added up. `LateralViewJoinStatsRule.process`
    has_lateral_view_rule: V4_0..,
    /// A join's NULL counts follow its inputs'. Before, they were set to 0. `JoinStatsRule.updateNumNulls`
    keeps_join_nulls: V3_1..,
    /// An outer join gains rows for the key values that find no match. `JoinStatsRule.calculateUnmatchedRowsForOuter`
    counts_unmatched_rows: V4_0..,
    /// Each further key of a join counts for less, however few they are. Before, up to one for each input were
    /// multiplied. `JoinStatsRule.process`
    decays_all_join_keys: V4_0..,
    /// A unique key shrinks only a foreign key of another table, which no filter has tested.
    /// `JoinStatsRule.getCardinality`
    checks_key_independence: V4_0..,
    /// The share that a join keeps of a unique key is that of its stricter input, not the product of both.
    /// `JoinStatsRule.getSelectivityComplexTree`
    takes_least_join_share: V3_1..,
    /// That share has rules for full joins, cross products and joins of many inputs.
    /// `JoinStatsRule.getSelectivityComplexTree`
    has_share_for_every_join: V4_0..,
}

// Sessions and their clients
quirks! {
    /// An entry of `hive.conf.restricted.list` covers every key that starts with it. `HiveConf.verifyAndSet`
    restricts_by_prefix: V3_1..,
    /// No session may change `hive.spark.rsc.conf.list`. `HiveConf.setupRestrictList`
    restricts_spark_list: V3_1..V4_0,
    /// No session may change `hive.conf.locked.list`. `HiveConf.setupRestrictList`
    restricts_locked_list: V4_0..,
    /// The command line keeps a comment that follows a statement on its line. `CliDriver.processCmd`
    keeps_trailing_comments: ..V3_1,
    /// Vendors ship beeline as the `hive` command. That is their packaging, not Hive's code.
    favours_beeline: V3_1..,
    /// The clients cut a script by its quoted and commented sections. `CliDriver.splitSemiColon`
    splits_scripts_by_sections: V4_0..,
}

// Rewrites
quirks! {
    /// The cost-based optimizer takes lateral views. `CalcitePlanner.canHandleQbForCbo`
    optimizes_lateral_views: V4_0..,
    /// It takes SORT BY, unless there is a LIMIT. `CalcitePlanner.canHandleQbForCbo`
    optimizes_sort_by: V4_0..,
    /// It takes HAVING beside COUNT(DISTINCT). `CalcitePlanner.CalcitePlannerAction.genGBHavingLogicalPlan`
    optimizes_having_distinct: V4_0..,
    /// It takes DISTRIBUTE BY and CLUSTER BY. `CalcitePlanner.canHandleQbForCbo`
    optimizes_distribution: V4_1..,
    /// It takes a HAVING that names an aggregate by its alias.
    /// `CalcitePlanner.CalcitePlannerAction.genGBHavingLogicalPlan`
    optimizes_having_aliases: V4_1..,
    /// All the tests of a column against constants become one set of ranges. `SearchTransformer.transform`
    searches_ranges: V4_1..,
    /// Comparisons of one column are merged. Calcite's `RexSimplify.simplifyAnd2ForUnknownAsFalse`
    merges_ranges: V3_1..,
    /// So are those of a cast to a date or a time. Calcite's `RexSimplify.simplifyAnd2ForUnknownAsFalse`
    merges_ranges_of_casts: V4_0..,
    /// `x <> 1` is dropped beside `x = 2`. Calcite's `RexSimplify.simplifyUsingPredicates`
    drops_implied_inequalities: V4_0..,
    /// `x IS NULL` is false beside a comparison of `x`. Calcite's `RexSimplify.simplifyAnd2ForUnknownAsFalse`
    refutes_null_tests: V3_1..,
    /// It is false beside `x IS NOT NULL`. Calcite's `RexSimplify.SargCollector`
    refutes_opposite_null_tests: V4_1..,
    /// NOT BETWEEN is one call, which keeps its place among the terms. `RexNodeConverter.convert`
    keeps_not_between_whole: V3_1..,
    /// `IN` with one value is `=`. `RexNodeConverter.convert`
    unwraps_single_values: V3_1..,
    /// Pairs of comparisons become BETWEEN. `HivePointLookupOptimizerRule.analyzeRexNode`
    pairs_bounds: V4_0..,
    /// A comparison of a year becomes a range of dates. `HiveDruidRules.FILTER_DATE_RANGE_RULE`
    turns_years_into_ranges: V4_0..,
    /// The INs of a filter come before its other terms. `HivePointLookupOptimizerRule.RexMergeInClause`
    puts_lists_first: ..V4_0,
    /// An OR implies a filter for any tests of one column. Before, only for comparisons of a bare column with a
    /// literal, IN and BETWEEN. `HivePreFilteringRule.extractCommonOperands`
    prefilters_any_test: V4_0..,
    /// Calcite gets `if` and `coalesce` as a CASE. `RexNodeConverter.visit`
    takes_if_as_case: V4_0..,
    /// A comparison moves into a CASE even if its other side is no constant. Calcite's `ReduceExpressionsRule.CaseShuttle`
    pushes_any_test_into_cases: V3_1..,
    /// A test whose form is redundant, such as `x = false`, is reduced. Calcite's `RexSimplify.simplifyComparison`
    normalizes_predicates: V4_0..,
    /// A query that can give no rows is not run. `HiveRemoveEmptySingleRules`
    skips_empty_queries: V4_0..,
    /// A union drops every branch that can give no rows, not only those that a filter rules out.
    /// `HiveRemoveEmptySingleRules`
    drops_empty_branches: V4_0..,
    /// A `varchar` or `char` column is cast to compare it with a string. `RexNodeConverter.convert`
    casts_short_text: ..V4_0,
    /// The arguments of BETWEEN and `IN` are cast to one type, as those of a comparison always are.
    /// `RexNodeConverter.convert`
    casts_in_lists: V3_1..,
    /// An `IN` becomes one list for each type among its values. `TypeCheckProcFactory.getXpathOrFuncExprNodeDesc`
    splits_lists_by_type: V4_0..,
    /// A negative number is a literal, and takes the type of a narrower column. Before, the column was cast.
    /// `TypeCheckProcFactory.getXpathOrFuncExprNodeDesc`
    narrows_negative_numbers: V4_0..,
    /// A string in an `IN` takes a numeric column's type. `TypeCheckProcFactory.interpretNodeAsConstant`
    converts_listed_strings: V4_0..,
    /// The values of an `IN` stay ints beside a narrower column, which is cast. `RexNodeConverter.convert`
    widens_listed_columns: V3_1..V4_0,
    /// An AND is false if one of its terms is a comparison with NULL.
    /// Calcite's `RexSimplify.simplifyAnd2ForUnknownAsFalse`
    folds_null_conjuncts: V3_1..,
    /// Such a comparison is false by itself, and in an OR. Calcite's `RexSimplify.simplifyComparison`
    folds_null_comparisons: V4_0..,
    /// The metastore takes filters with dates and timestamps, and compares them with a string key as text.
    /// `PartitionPruner.getPartitionsFromServer`
    prunes_times_as_text: V4_0..,
    /// AVG and the variances are computed from sums and counts. `HiveAggregateReduceFunctionsRule.onMatch`
    expands_averages: V3_1..,
    /// A variance counts its argument after the cast to a double. `HiveAggregateReduceFunctionsRule.reduceStddev`
    counts_cast_for_variance: V4_0..,
    /// Several COUNT(DISTINCT)s become grouping sets even beside a GROUP BY. `HiveExpandDistinctAggregatesRule.onMatch`
    expands_grouped_distincts: V4_0..,
    /// `GROUPING__ID` is a bigint rather than an int. `VirtualColumn.GROUPINGID`
    has_wide_grouping_id: V3_1..,
    /// `GROUP BY .. LIMIT` is sorted by its keys. `HiveAggregateSortLimitRule.onMatch`
    sorts_limited_groups: V4_0..,
    /// A single row is neither sorted nor limited. `HiveSortLimitRemoveRule.matches`
    leaves_single_rows_alone: V4_0..,
    /// A sort carries no constants, and is dropped if its keys are all constant. `HiveSortLimitPullUpConstantsRule.onMatch`
    drops_constant_sorts: V3_1..,
    /// A constant that is the only key of a grouping becomes TRUE. `HiveRelFieldTrimmer.rewriteGBConstantKeys`
    shortens_constant_keys: V4_0..,
    /// Hive's older rule moves a filter on a computed column below its computation.
    /// `ExprWalkerProcFactory.ColumnExprProcessor.process`
    pushes_through_functions: V4_0..,
    /// It stops at a key that some grouping set leaves out. `OpProcFactory.GroupByPPD.process`
    respects_grouping_sets: V4_0..,
    /// It carries a term across a join whose key an earlier join has compared with the term's column.
    /// `OpProcFactory.ReduceSinkPPD.searchForEqualities`
    carries_terms_through_equals: V4_0..,
    /// The first LIMIT after a SORT BY moves up to the shuffle, and one after a left join to its left input.
    /// `OrderlessLimitPushDownOptimizer.transform`
    lifts_limits: V4_0..,
    /// The statistics of an external table do not answer a query. `StatsOptimizer.MetaDataProcessor.process`
    distrusts_external_tables: V3_1..,
    /// Those of a transactional table do. `StatsOptimizer.MetaDataProcessor.process`
    trusts_transactional_tables: V4_0..,
    /// A CTE is materialized for CREATE TABLE AS too. `SemanticAnalyzer.getMaterializationMetadata`
    materializes_for_new_tables: ..V4_0,
    /// A CTE's name counts towards that in a subquery of WHERE or the like. `SemanticAnalyzer.gatherCTEReferences`
    counts_ctes_in_subqueries: V4_0..,
    /// Its table has the statistics of its query. Before, it looked empty. `SemanticAnalyzer.getMaterializedTableStats`
    sizes_materialized_ctes: V4_0..,
}

// Joins and subqueries
quirks! {
    /// A subquery counts as a join, so that joins are put in order even where just one is written.
    /// `CalcitePlanner.CalcitePlannerAction.apply`
    orders_subqueries: V4_0..,
    /// An inner join keeps terms that are not equalities. Before, they were a filter above it.
    /// `SemanticAnalyzer.genJoinOperator`
    keeps_residual_terms: V3_1..,
    /// Every side that a join drops for a NULL gets a NOT NULL filter, not only those of an inner join on `=`.
    /// `HiveJoinAddNotNullRule.onMatch`
    filters_all_join_nulls: V4_0..,
    /// The test for NULL is of a join key itself. Before, it was of each column in the key.
    /// `HiveJoinAddNotNullRule.onMatch`
    tests_whole_keys: V4_0..,
    /// The join of a correlated subquery gets them too. `HiveJoinAddNotNullRule.onMatch`
    filters_correlated_nulls: V3_1..,
    /// A filter that is always false is inferred for the other side of a join.
    /// `HiveJoinPushTransitivePredicatesRule.getValidPreds`
    carries_false_across_joins: V3_1..V4_0,
    /// BETWEEN on the padded side makes an outer join an inner one. Calcite's `Strong.isNull`
    narrows_joins_by_ranges: V4_0..,
    /// So does `IN`. Calcite's `Strong.isNull`
    narrows_joins_by_lists: V4_0..V4_1,
    /// So does LIKE. Calcite's `Strong.isNull`
    narrows_joins_by_patterns: V3_1..,
    /// An `IN` on several tables ties them to each other when joins are put in order. `HiveIn`
    links_tables_by_lists: ..V4_1,
    /// Two inputs from one table are joined first if that is on a unique key. `LoptOptimizeJoinRule.findRemovableSelfJoins`
    pairs_self_joins: V3_1..,
    /// An interval in the condition of a join makes the cost-based optimizer fail.
    /// `SemanticAnalyzer.parseJoinCondPopulateAlias`
    fails_on_joined_intervals: V3_1..V4_0,
    /// A term with an OR is not inferred for the other side of a join.
    /// `HiveJoinPushTransitivePredicatesRule.getValidPreds`
    withholds_disjunctions: V4_0..V4_1,
    /// What needs only one table is computed before the join. `HiveProjectJoinTransposeRule.onMatch`
    moves_join_projections: V4_0..,
    /// Projections do not keep joins apart while they are put in order. `HiveJoinProjectTransposeRule.onMatch`
    lifts_join_projections: V4_0..,
    /// The projection that restores the columns of ordered joins is merged away before it can exchange their sides.
    /// `CalcitePlanner.applyPostJoinOrderingTransform`
    merges_before_commuting: V3_1..,
    /// The SELECT below a join leaves out the columns that only its filter reads. `HiveRelFieldTrimmer.trimFields`
    trims_filtered_columns: V4_0..,
    /// `IN` with an uncorrelated subquery starts as a semi-join, not as a join with its distinct values.
    /// `HiveSubQueryRemoveRule.rewriteInExists`
    starts_with_semi_joins: V4_0..,
    /// So does one with a correlated subquery. `HiveSubQueryRemoveRule.apply`
    starts_correlated_semi_joins: V3_1..,
    /// A correlated comparison moves to the join, with no second scan of the outer table.
    /// `HiveRelDecorrelator.decorrelateRel`
    decorrelates_cleanly: V3_1..,
    /// It leaves `IS NOT NULL` behind rather than `x = x`. `HiveRelDecorrelator.decorrelateRel`
    leaves_not_null_behind: V3_1..,
    /// A semi-join drops the grouping of its tested side. `HiveRemoveGBYSemiJoinRule.onMatch`
    simplifies_semi_joins: V3_1..,
    /// A join under any aggregate may become a semi-join. `HiveSemiJoinRule.perform`
    turns_semi_under_aggregates: V3_1..,
    /// A join with a grouping becomes a semi-join whichever side the grouping is on.
    /// `HiveSemiJoinRule.HiveProjectJoinToSemiJoinRuleSwapInputs`
    turns_either_side_semi: V4_0..,
    /// The distinct values in a sample are counted by the exact formula, not by its exponential limit.
    /// Calcite's `RelMdUtil.numDistinctVals`
    draws_values_exactly: V4_0..,
    /// Its logarithm is worked out as a series where there are many values. Calcite's `RelMdUtil.numDistinctVals`
    draws_values_by_series: V4_1..,
    /// The rows of an outer join's kept side are added to its matches. Calcite's `RelMdUtil.getJoinRowCount`
    adds_unmatched_rows: V4_1..,
    /// NOT keeps the rows that its operand drops. Before, it counted as `<>`. `FilterSelectivityEstimator.visitCall`
    complements_negations: V4_1..,
    /// A scalar subquery that is one aggregate is not run a second time to count its rows.
    /// `HiveSubQueryRemoveRule.apply`
    trusts_single_rows: V3_1..,
    /// Nor is one that reads such an aggregate from a CTE or subquery, or whose keys are all constant.
    /// `HiveRemoveSqCountCheck`
    removes_needless_counts: V4_0..,
}

// Declared keys
quirks! {
    /// NOT NULL has RELY unless it is disabled. `ConstraintsUtils.generateConstraintInfos`
    relies_on_enforced_keys: V4_0..,
    /// The cost-based optimizer knows unique keys and NOT NULL. `RelOptHiveTable.generateKeys`
    plans_with_keys: V3_1..,
    /// A unique key counts only if none of its columns can be NULL. `HiveRelMdColumnUniqueness.areColumnsUnique`
    needs_keys_without_nulls: V4_0..,
    /// A GROUP BY drops the unused keys that a unique key decides. `HiveRelFieldTrimmer.generateNewGroupset`
    drops_decided_keys: V4_0..,
    /// Joins are dropped, moved and sized by foreign keys. `HiveRelOptUtil.isRewritablePKFKJoin`
    follows_foreign_keys: V4_0..,
    /// A grouping by the unique key of a join moves below it. `HiveAggregateJoinTransposeRule.isGroupingUnique`
    groups_before_joins: V4_0..,
    /// A table may be joined again at the end, to fetch its columns late. `HiveCardinalityPreservingJoinRule.trim`
    fetches_columns_late: V4_0..,
}

// The engines
quirks! {
    /// On Tez, shuffles are merged after they are sized, and not if that would leave few reducers.
    /// `TezCompiler.optimizeOperatorPlan`
    merges_shuffles_by_size: V4_0..,
    /// Rows count as sorted after a grouping only if it is the one grouping of its stage.
    /// `ConvertJoinMapJoin.checkConvertJoinSMBJoin`
    distrusts_regrouped_order: V4_0..,
    /// Tez believes in a table's buckets without a file for each. `OpTraitsRulesProcFactory.TableScanRule`
    counts_no_bucket_files: V3_1..,
    /// A sink's rows count as divided by what divided them before it. Before, by its own keys.
    /// `OpTraitsRulesProcFactory.ReduceSinkRule`
    carries_buckets_through_sinks: V3_1..,
    /// Even by columns that are not among the sink's keys. `OpTraitsRulesProcFactory.ReduceSinkRule`
    takes_any_column_as_bucketed: V3_1..V4_0,
    /// A SELECT that keeps the first of those columns keeps the belief for all that it has.
    /// `OpTraitsRulesProcFactory.SelectRule`
    keeps_some_bucket_columns: V3_1..V4_0,
    /// Rows that no table divides are taken to have a bucket for each reducer. `ConvertJoinMapJoin.estimateNumBuckets`
    counts_reducers_as_buckets: ..V4_0,
    /// Auto parallelism leaves alone the stages just before a bucket map join. `GenTezUtils.hasBucketMapJoin`
    fixes_counts_before_bucket_joins: V4_1..,
    /// A scan is pruned by the inputs of earlier joins on its key too. `SyntheticJoinPredicate.createDerivatives`
    prunes_through_joins: V4_0..,
    /// Bloom filters for one scan compete, and one covers all the keys of a join.
    /// `TezCompiler.removeSemijoinOptimizationByBenefit`
    weighs_bloom_filters: V4_0..,
    /// The best of them leaves a share of the rows for the others. Before, that share was rounded down to 0.
    /// `TezCompiler.removeSemijoinOptimizationByBenefit`
    keeps_rows_after_bloom_filter: V4_2..,
    /// An anti join needs a test of a column that has no NULL before the join. `HiveAntiSemiJoinRule`
    wants_filled_column_for_anti_join: V4_2..,
    /// One that narrows the pruning of another table stays whether it pays or not, and an event for pruning counts as a
    /// side edge beside a map join. `TezCompiler.markSemiJoinForDPP`, `TezCompiler.findParallelSemiJoinBranch`
    spares_pruning_bloom_filters: V3_1..,
    /// Without column statistics, every one is taken to narrow it. `TezCompiler.markSemiJoinForDPP`
    spares_unmeasured_bloom_filters: ..V4_0,
    /// One reducer builds the filter on a key for all its scans.
    /// `DynamicPartitionPruningOptimization.generateSemiJoinOperatorPlan`
    shares_bloom_filters: V3_1..,
    /// No filter is built from the rows of a union. `TezCompiler.removeSemiJoinEdgesForUnion`
    builds_no_bloom_filter_after_union: V4_0..,
    /// A filter has room for twice its keys. That is the default of `hive.tez.bloom.filter.factor`.
    doubles_bloom_entries: ..V3_1,
    /// It may be built from any expression of a column. `DynamicPartitionPruningOptimization.generateSemiJoinOperatorPlan`
    builds_bloom_filters_on_expressions: ..V3_1,
    /// It is sized as one value of its key. `DynamicPartitionPruningOptimization.generateSemiJoinOperatorPlan`
    sizes_bloom_filters_as_keys: ..V4_0,
    /// A hash table's size includes its slots. `ConvertJoinMapJoin.computeOnlineDataSize`
    counts_hash_slots: V3_1..,
    /// It leaves out the Java overhead of each value. `ConvertJoinMapJoin.hashTableDataSizeAdjustment`
    discounts_hashed_objects: V4_0..,
    /// A shuffle that repeats the keys of the one before it gets the same, fixed count.
    /// `ReduceSinkJoinDeDuplication.ReducerProc.process`
    ties_repeated_shuffles: V3_1..V4_0,
    /// Work is shared one table after another, unfiltered scans first. `SharedWorkOptimizer.transform`
    shares_table_by_table: V4_0..,
    /// Inputs are alike only if their scans get the same events. `SharedWorkOptimizer.compareAndGatherOps`
    compares_events_of_inputs: V4_0..,
    /// An event for pruning does not count as a second edge between two stages.
    /// `SharedWorkOptimizer.validPreConditions`
    allows_parallel_events: V4_0..,
    /// No stage with a sort-merge join is shared. Before, one of the two could have one.
    /// `SharedWorkOptimizer.validPreConditions`
    shares_no_merge_joins: V4_0..,
    /// Work may be shared even if both branches lead to reducers that feed one union. `OperatorGraph.createClusterSet`
    parts_union_members: V4_1..,
    /// The hash tables of two works must fit together even if only their scans are alike.
    /// `SharedWorkOptimizer.createSharedResultForRoot`
    always_adds_up_hash_tables: V4_1..,
    /// Neighbouring distinct unions remove their repeats once. `UnionDistinctMerger.transform`
    merges_distinct_unions: V4_1..,
    /// Very large grouping sets get a shuffle before them. `GroupingSetOptimizer.transform`
    shuffles_before_grouping_sets: V4_1..,
    /// A mapper demands no more reduction of its groups than the statistics promise.
    /// `SetHashGroupByMinReduction.process`
    adapts_least_reduction: V4_0..,
    /// A stage with auto parallelism gets the session's `min-src-fraction` and `max-src-fraction`.
    /// `DagUtils.setupAutoReducerParallelism`
    passes_start_fractions: V4_0..,
}

// Writes
quirks! {
    /// The raw size of a Parquet table is one byte for each value. `ParquetHiveSerDe.serialize`
    counts_parquet_values: ..V4_0,
    /// ANALYZE NOSCAN counts a Parquet table's rows from its footers. Before, it marked 0 rows as accurate.
    /// `ProcessAnalyzeTable.process`
    reads_parquet_footers: V3_1..,
    /// ANALYZE FOR COLUMNS counts the rows and the raw size too, on every engine. `ColumnStatsSemanticAnalyzer.analyze`
    counts_rows_with_columns: V3_1..,
    /// That puts a Parquet table's raw size back to rows x columns. `ParquetHiveSerDe.getSerDeStats`
    spoils_parquet_size_with_columns: V3_1..V4_0,
    /// CONCATENATE leaves the names of files that it cannot merge, and then keeps one of those that share a task id.
    /// `AbstractFileMergeOperator.closeOp`
    loses_unmerged_files: ..V3_1,
    /// CREATE TABLE AS gathers column statistics too. `SemanticAnalyzer.genFileSinkPlan`
    gathers_for_new_tables: V4_0..,
    /// A write to a table with a date column gathers them too. `ColumnStatsAutoGatherContext.canRunAutogatherStats`
    gathers_for_dates: V4_0..,
    /// Writes gather them with plain aggregates, not with `compute_stats`.
    /// `ColumnStatsSemanticAnalyzer.genRewrittenQuery`
    gathers_with_plain_aggregates: V4_0..,
    /// An INSERT counts the rows of a transactional table. `BasicStatsTask.BasicStatsProcessor.process`
    counts_transactional_rows: V4_0..,
    /// INSERT INTO adds to the row count of a temporary table. `BasicStatsTask.BasicStatsProcessor.process`
    adds_to_temporary_counts: V3_1..,
    /// An INSERT gathers the column statistics of a temporary table. `SemanticAnalyzer.genFileSinkPlan`
    measures_temporary_tables: ..V4_0,
}

// UPDATE, DELETE and MERGE
quirks! {
    /// A MERGE joins a subquery of its table, not the table itself. `MergeRewriter.handleSource`
    merges_into_a_subquery: V4_0..,
    /// Constants are propagated in a MERGE even after the cost-based optimizer. `Optimizer.initialize`
    propagates_in_merges: V4_0..,
    /// The shuffle that brings changed rows to their buckets sorts them too. `SemanticAnalyzer.genBucketingSortingDest`
    sorts_changed_rows: V4_0..,
    /// A statement that updates or deletes gathers no column statistics for the rows that it inserts.
    /// `RewriteSemanticAnalyzer.enableColumnStatsCollecting`
    skips_gathering_in_changes: V4_0..,
    /// Shuffles before a transactional write are merged whatever the settings, and however few reducers that leaves.
    /// `Optimizer.initialize`, `AbstractCorrelationProcCtx`
    always_merges_transactional_shuffles: ..V4_0,
}
