//! A name for each change in Hive's behaviour between releases.

use crate::base::Release::{self, V2_3, V3_1, V4_0};

macro_rules! quirks {
    ($($(#[$doc:meta])* $name:ident: $releases:pat,)*) => {
        impl Release {
            $($(#[$doc])* pub(crate) fn $name(self) -> bool { matches!(self, $releases) })*
        }
    };
}

quirks! {
    // Scans (`StatsUtils.collectStatistics`)

    /// A partition without a raw size falls back to its own file size. Before, it counted as 0 bytes once any
    /// other partition had one.
    sizes_each_partition: V4_0,
    /// The deserialization factor applies to a partitioned table's file sizes.
    scales_partition_files: V3_1 | V4_0,
    /// A table's row count of 0 is believed, and rounded up to 1. Before, it was estimated from the size.
    believes_zero_rows: V3_1 | V4_0,
    /// Rows are estimated from the width of all columns, hidden ones included, not of those that are read.
    measures_whole_rows: V3_1 | V4_0,
    /// Those include the boolean `ROW__IS__DELETED`.
    marks_deleted_rows: V4_0,
    /// The cost-based optimizer fetches column statistics for every query, not only for joins.
    always_caches_column_stats: V4_0,
    /// Columns without statistics get invented ones.
    invents_column_stats: V3_1 | V4_0,
    /// Timestamp columns keep their NULL count and range.
    knows_timestamp_ranges: V4_0,

    // Operators (`StatsRulesProcFactory`)

    /// Any change of rows or bytes forgets that the basic statistics were partial.
    forgets_partial_state: V2_3,
    /// A filter shrinks the distinct counts only of the columns that it tests, and no count exceeds the rows.
    shrinks_tested_columns_only: V4_0,
    /// An operator without a rule of its own adds its input's column statistics to a copy of them.
    doubles_nulls_by_default: V3_1 | V4_0,
    /// Columns that were pruned from a SELECT still count towards its size.
    counts_pruned_columns: V2_3 | V3_1,
    /// `IN` leaves out values outside the column's range, and an OR cannot keep more rows than it got.
    bounds_filters_by_range: V3_1 | V4_0,
    /// Comparisons respect open and closed bounds, cover decimals, and turn a short BETWEEN into IN.
    compares_bounds_exactly: V4_0,
    /// A GROUP BY gives at least as many rows as its widest key, and aggregates get ranges.
    bounds_groups_by_keys: V4_0,
    /// A lateral view has a rule of its own. Before, its two branches were added up.
    has_lateral_view_rule: V4_0,
    /// A task's memory is counted in MiB rather than MB.
    counts_memory_in_mebibytes: V4_0,

    /// A stage with auto parallelism gets the session's `min-src-fraction` and `max-src-fraction`.
    passes_start_fractions: V4_0,

    /// An entry of `hive.conf.restricted.list` covers every key that starts with it.
    restricts_by_prefix: V3_1 | V4_0,

    /// The command line keeps a comment that follows a statement on its line.
    keeps_trailing_comments: V2_3,
    /// Vendors ship beeline as the `hive` command.
    favours_beeline: V3_1 | V4_0,
    /// The command line pairs its quotes, backticks included, and beeline knows block comments.
    splits_scripts_by_sections: V4_0,

    // Rewrites

    /// The cost-based optimizer takes lateral views, SORT BY without LIMIT, and HAVING beside COUNT(DISTINCT).
    optimizes_more_queries: V4_0,
    /// Comparisons of one column are merged, and `IN` with one value is `=`.
    merges_ranges: V3_1 | V4_0,
    /// Pairs of comparisons become BETWEEN, `x = false` becomes `NOT x`, and a query that can give no rows is not run.
    normalizes_predicates: V4_0,
    /// A `varchar` or `char` column is cast to compare it with a string.
    casts_short_text: V2_3 | V3_1,
    /// The arguments of BETWEEN and `IN` are cast to one type, as those of a comparison always are.
    casts_in_lists: V3_1 | V4_0,
    /// An `IN` becomes one list for each type among its values, and a string literal takes a numeric column's type.
    splits_lists_by_type: V4_0,
    /// An AND is false if one of its terms is a comparison with NULL.
    folds_null_conjuncts: V3_1 | V4_0,
    /// Such a comparison is false by itself, and in an OR.
    folds_null_comparisons: V4_0,
    /// Bounds on a cast of a column are merged, as those on a column are.
    merges_ranges_of_casts: V4_0,
    /// The metastore takes filters with dates and timestamps, and compares them with a string key as text.
    prunes_times_as_text: V4_0,
    /// AVG and the variances are computed from sums and counts.
    expands_averages: V3_1 | V4_0,
    /// Several COUNT(DISTINCT)s become grouping sets even beside a GROUP BY.
    expands_grouped_distincts: V4_0,
    /// `GROUP__ID` is a bigint rather than an int.
    has_wide_grouping_id: V3_1 | V4_0,
    /// `GROUP BY .. LIMIT` is sorted by its keys, and a single row is neither sorted nor limited.
    rewrites_limits: V4_0,
    /// An ORDER BY whose keys are all constant is dropped.
    drops_constant_sorts: V3_1 | V4_0,
    /// Hive's older rule moves a filter on a computed column below its computation.
    pushes_through_functions: V4_0,
    /// It stops at a key that some grouping set leaves out.
    respects_grouping_sets: V4_0,
    /// The values of an `IN` stay ints beside a narrower column, which is cast.
    widens_listed_columns: V3_1,
    /// The first LIMIT after a SORT BY moves up to the shuffle.
    lifts_limits: V4_0,
    /// On Tez, shuffles are merged after they are sized, and not if that would leave few reducers.
    merges_shuffles_by_size: V4_0,
    /// The statistics of an external table do not answer a query.
    distrusts_external_tables: V3_1 | V4_0,
    /// Those of a transactional table do.
    trusts_transactional_tables: V4_0,

    // Joins and subqueries
    /// A subquery counts as a join, so that joins are put in order even where just one is written.
    orders_subqueries: V4_0,
    /// An inner join keeps terms that are not equalities. Before, they were a filter above it.
    keeps_residual_terms: V3_1 | V4_0,
    /// Outer joins, and comparisons other than `=`, get NOT NULL filters too.
    filters_all_join_nulls: V4_0,
    /// A term with an OR is inferred for the other side of a join.
    infers_disjunctions: V2_3 | V3_1,
    /// What needs only one table is computed before the join, and projections do not keep joins apart.
    moves_join_projections: V4_0,
    /// `IN` with an uncorrelated subquery starts as a semi-join, not as a join with its distinct values.
    starts_with_semi_joins: V4_0,
    /// So does one with a correlated subquery, whose terms leave `IS NOT NULL` behind rather than `x = x`.
    decorrelates_cleanly: V3_1 | V4_0,
    /// A semi-join drops the grouping of its tested side, and a join under any aggregate may become one.
    simplifies_semi_joins: V3_1 | V4_0,
    /// A join with a grouping becomes a semi-join whichever side the grouping is on.
    turns_either_side_semi: V4_0,
    /// Calcite counts the distinct values in a sample by the exact formula, not by its exponential limit.
    draws_values_exactly: V4_0,
    /// Rows count as sorted after a grouping only if it is the one grouping of its stage.
    distrusts_regrouped_order: V4_0,
    /// A scalar subquery that is one aggregate is not run a second time to count its rows.
    trusts_single_rows: V3_1 | V4_0,
    /// A join's NULL counts follow its inputs'. Before, they were set to 0.
    keeps_join_nulls: V3_1 | V4_0,
    /// An outer join gains rows for the key values that find no match.
    counts_unmatched_rows: V4_0,
    /// A unique key shrinks only a foreign key of another table, which no filter has tested.
    checks_key_independence: V4_0,
    /// The share that a join keeps of a unique key is that of its stricter input, not the product of both.
    takes_least_join_share: V3_1 | V4_0,
    /// A hash table's size includes its slots.
    counts_hash_slots: V3_1 | V4_0,
    /// It leaves out the Java overhead of each value.
    discounts_hashed_objects: V4_0,
    /// A shuffle that repeats the keys of the one before it gets the same, fixed count.
    ties_repeated_shuffles: V3_1,
    /// Work is shared one table after another, unfiltered scans first (`SharedWorkOptimizer.transform`).
    shares_table_by_table: V4_0,
    /// An event for pruning does not count as a second edge between two stages (`SharedWorkOptimizer.validPreConditions`).
    allows_parallel_events: V4_0,
    /// No stage with a sort-merge join is shared. Before, one of the two could have one (the same method).
    shares_no_merge_joins: V4_0,

    // Writes
    /// The raw size of a Parquet table is one byte for each value.
    counts_parquet_values: V2_3 | V3_1,
    /// ANALYZE NOSCAN counts a Parquet table's rows from its footers. Before, it marked 0 rows as accurate.
    reads_parquet_footers: V3_1 | V4_0,
    /// ANALYZE FOR COLUMNS puts a Parquet table's raw size back to rows x columns.
    spoils_parquet_size_with_columns: V3_1,
    /// ANALYZE FOR COLUMNS counts the rows and the raw size too, on every engine.
    counts_rows_with_columns: V3_1 | V4_0,
    /// CONCATENATE leaves the names of files that it cannot merge, and then keeps one of those that share a task id.
    loses_unmerged_files: V2_3,
    /// CREATE TABLE AS gathers column statistics too, and all do it with plain aggregates.
    gathers_for_new_tables: V4_0,
    /// An INSERT counts the rows of a transactional table.
    counts_transactional_rows: V4_0,
    /// INSERT INTO adds to the row count of a temporary table.
    adds_to_temporary_counts: V3_1 | V4_0,
    /// An INSERT gathers the column statistics of a temporary table.
    measures_temporary_tables: V2_3 | V3_1,
}
