//! The settings that plans and advice depend on, parsed once. It is a plain value, so trying another is cheap.

use std::sync::OnceLock;

use super::value::{Backticks, SettingValue};
use super::{Error, Settings, keys};
use crate::base::{Engine, Release};

/// Each line gives a field, its constant in `key`, the key, and the value for a release that lacks the key.
macro_rules! tuning {
    ($($field:ident: $ty:ty, $constant:ident = $key:expr, $otherwise:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            pub release: Release,
            $(pub $field: $ty,)*
        }

        pub mod key {
            use super::keys;

            $(pub const $constant: &str = $key;)*
            pub const ALL: &[&str] = &[$($constant),*];
        }

        impl Tuning {
            fn read_fields(settings: &Settings) -> Result<Self, Error> {
                Ok(Self { release: settings.release(), $($field: read(settings, $key)?.unwrap_or($otherwise),)* })
            }

            /// Reads only the keys that something has set, which are few.
            pub(super) fn read_over(self, settings: &Settings) -> Result<Self, Error> {
                Ok(Self {
                    release: self.release,
                    $($field: if settings.is_given($key) { read(settings, $key)?.unwrap_or($otherwise) } else { self.$field },)*
                })
            }

            /// Checks one value, if its key is one of ours.
            pub(super) fn check(settings: &Settings, key: &str) -> Result<(), Error> {
                match key {
                    $(key::$constant => read::<$ty>(settings, key).map(drop),)*
                    _ => Ok(()),
                }
            }

            /// A field as the value of a SET.
            pub fn text(&self, key: &str) -> Option<String> {
                match keys::canonical(key) {
                    $(key::$constant => Some(self.$field.to_setting()),)*
                    _ => None,
                }
            }
        }
    };
}

tuning! {
    engine: Engine, ENGINE = keys::ENGINE, Engine::Tez;

    bytes_per_reducer: i64, BYTES_PER_REDUCER = "hive.exec.reducers.bytes.per.reducer", 256_000_000;
    max_reducers: i32, MAX_REDUCERS = "hive.exec.reducers.max", 1009;
    fixed_reducers: i32, FIXED_REDUCERS = "mapreduce.job.reduces", -1;
    auto_parallelism: bool, AUTO_PARALLELISM = "hive.tez.auto.reducer.parallelism", false;
    min_factor: f32, MIN_FACTOR = "hive.tez.min.partition.factor", 0.25;
    max_factor: f32, MAX_FACTOR = "hive.tez.max.partition.factor", 2.0;
    auto_threshold: f32, AUTO_THRESHOLD = "hive.tez.auto.reducer.parallelism.min.threshold", 1.0;
    spark_uses_operator_stats: bool, SPARK_OPERATOR_STATS = "hive.spark.use.op.stats", true;
    spark_dynamic_allocation: bool, SPARK_DYNAMIC_ALLOCATION = "spark.dynamicAllocation.enabled", false;
    spark_executors: i32, SPARK_EXECUTORS = "spark.executor.instances", 0;
    spark_executor_cores: i32, SPARK_EXECUTOR_CORES = "spark.executor.cores", 1;

    fetch_column_stats: bool, FETCH_COLUMN_STATS = "hive.stats.fetch.column.stats", false;
    fetch_partition_stats: bool, FETCH_PARTITION_STATS = "hive.stats.fetch.partition.stats", true;
    estimate_stats: bool, ESTIMATE_STATS = "hive.stats.estimate", false;
    deserialization_factor: f32, DESERIALIZATION_FACTOR = "hive.stats.deserialization.factor", 1.0;
    variable_length: i32, VARIABLE_LENGTH = "hive.stats.max.variable.length", 100;
    list_entries: i32, LIST_ENTRIES = "hive.stats.list.num.entries", 10;
    map_entries: i32, MAP_ENTRIES = "hive.stats.map.num.entries", 10;
    distinct_percent: f32, DISTINCT_PERCENT = "hive.stats.ndv.estimate.percent", 20.0;
    null_percent: f32, NULL_PERCENT = "hive.stats.num.nulls.estimate.percent", 5.0;
    in_factor: f32, IN_FACTOR = "hive.stats.filter.in.factor", 1.0;
    in_min_ratio: f32, IN_MIN_RATIO = "hive.stats.filter.in.min.ratio", 0.0;
    uniform_ranges: bool, UNIFORM_RANGES = "hive.stats.filter.range.uniform", false;
    function_estimators: bool, FUNCTION_ESTIMATORS = "hive.stats.estimators.enable", false;
    udtf_factor: f32, UDTF_FACTOR = "hive.stats.udtf.factor", 1.0;

    backticks: Backticks, BACKTICKS = "hive.support.quoted.identifiers", Backticks::Names;
    cbo: bool, CBO = "hive.cbo.enable", true;
    answer_from_views: bool, ANSWER_FROM_VIEWS = "hive.materializedview.rewriting", false;
    least_cte_uses: i32, LEAST_CTE_USES = "hive.optimize.cte.materialize.threshold", -1;
    materialize_only_totals: bool, MATERIALIZE_ONLY_TOTALS = "hive.optimize.cte.materialize.full.aggregate.only", false;
    push_predicates: bool, PUSH_PREDICATES = "hive.optimize.ppd", true;
    point_lookup: bool, POINT_LOOKUP = "hive.optimize.point.lookup", false;
    point_lookup_min: i32, POINT_LOOKUP_MIN = "hive.optimize.point.lookup.min", 31;
    most_in_values_expanded: i32, MOST_IN_VALUES_EXPANDED = "hive.optimize.transform.in.maxnodes", 0;
    propagate_constants: bool, PROPAGATE_CONSTANTS = "hive.optimize.constant.propagation", true;
    top_n_key: bool, TOP_N_KEY = "hive.optimize.topnkey", false;
    top_n_key_max: i32, TOP_N_KEY_MAX = "hive.optimize.topnkey.max", 128;
    top_n_memory_share: f32, TOP_N_MEMORY_SHARE = "hive.limit.pushdown.memory.usage", 0.1;
    answer_from_stats: bool, ANSWER_FROM_STATS = "hive.compute.query.using.stats", true;
    merge_shuffles: bool, MERGE_SHUFFLES = "hive.optimize.reducededuplication", true;
    merge_shuffles_min: i32, MERGE_SHUFFLES_MIN = "hive.optimize.reducededuplication.min.reducer", 4;
    drop_inner_order: bool, DROP_INNER_ORDER = "hive.remove.orderby.in.subquery", false;
    group_by_position: bool, GROUP_BY_POSITION = "hive.groupby.position.alias", false;
    order_by_position: bool, ORDER_BY_POSITION = "hive.orderby.position.alias", false;
    both_by_position: bool, BOTH_BY_POSITION = "hive.groupby.orderby.position.alias", false;

    map_aggregation: bool, MAP_AGGREGATION = "hive.map.aggr", true;
    skewed_groups: bool, SKEWED_GROUPS = "hive.groupby.skewindata", false;
    share_groupings: bool, SHARE_GROUPINGS = "hive.multigroupby.singlereducer", true;
    group_sorted_tables: bool, GROUP_SORTED_TABLES = "hive.map.groupby.sorted", false;
    hash_memory_share: f32, HASH_MEMORY_SHARE = "hive.map.aggr.hash.percentmemory", 0.5;
    hash_flush_share: f32, HASH_FLUSH_SHARE = "hive.map.aggr.hash.force.flush.memory.threshold", 0.9;
    hash_min_reduction: f32, HASH_MIN_REDUCTION = "hive.map.aggr.hash.min.reduction", 0.5;
    most_sets_in_one_job: i32, MOST_SETS_IN_ONE_JOB = "hive.new.job.grouping.set.cardinality", 30;
    rewrite_distinct: bool, REWRITE_DISTINCT = "hive.optimize.distinct.rewrite", true;
    split_count_distinct: bool, SPLIT_COUNT_DISTINCT = "hive.optimize.countdistinct", false;
    limit_extra_step: bool, LIMIT_EXTRA_STEP = "hive.groupby.limit.extrastep", true;

    join_factor: f32, JOIN_FACTOR = "hive.stats.join.factor", 1.1;
    correlated_join_keys: bool, CORRELATED_JOIN_KEYS = "hive.stats.correlated.multi.key.joins", false;
    sort_predicates: bool, SORT_PREDICATES = "hive.optimize.filter.preds.sort", false;
    merge_distinct_unions: bool, MERGE_DISTINCT_UNIONS = "hive.optimize.merge.adjacent.union.distinct", false;
    least_grouping_set_rows: i64, LEAST_GROUPING_SET_ROWS = "hive.optimize.grouping.set.threshold", -1;
    semi_joins: bool, SEMI_JOINS = "hive.optimize.semijoin.conversion", false;
    drop_lookups: bool, DROP_LOOKUPS = "hive.optimize.constraints.join", false;
    group_before_joins: bool, GROUP_BEFORE_JOINS = "hive.transpose.aggr.join.unique", false;
    anti_joins: bool, ANTI_JOINS = "hive.auto.convert.anti.join", false;
    merge_joins: bool, MERGE_JOINS = "hive.merge.nway.joins", true;
    map_joins: bool, MAP_JOINS = "hive.auto.convert.join", true;
    sure_map_joins: bool, SURE_MAP_JOINS = "hive.auto.convert.join.noconditionaltask", true;
    map_join_bytes: i64, MAP_JOIN_BYTES = "hive.auto.convert.join.noconditionaltask.size", 10_000_000;
    small_table_bytes: i64, SMALL_TABLE_BYTES = "hive.mapjoin.smalltable.filesize", 25_000_000;
    most_hash_entries: i64, MOST_HASH_ENTRIES = "hive.auto.convert.join.hashtable.max.entries", -1;
    most_shuffled_bytes: i64, MOST_SHUFFLED_BYTES = "hive.auto.convert.join.shuffle.max.size", i64::MAX;
    hash_load: f32, HASH_LOAD = "hive.hashtable.loadfactor", 0.75;
    bucket_map_joins: bool, BUCKET_MAP_JOINS = "hive.convert.join.bucket.mapjoin.tez", false;
    sorted_joins: bool, SORTED_JOINS = "hive.auto.convert.sortmerge.join", false;
    distrust_external: bool, DISTRUST_EXTERNAL = "hive.disable.unsafe.external.table.operations", false;
    spark_joins_by_scans: bool, SPARK_JOINS_BY_SCANS = "hive.spark.use.ts.stats.for.mapjoin", false;
    spark_joins_by_files: bool, SPARK_JOINS_BY_FILES = "hive.spark.use.file.size.for.mapjoin", false;
    tie_joins: bool, TIE_JOINS = "hive.optimize.joinreducededuplication", false;
    bloom_filters: bool, BLOOM_FILTERS = "hive.tez.dynamic.semijoin.reduction", false;
    bloom_filters_for_map_joins: bool, BLOOM_FILTERS_FOR_MAP_JOINS = "hive.tez.dynamic.semijoin.reduction.for.mapjoin", false;
    merge_bloom_filters: bool, MERGE_BLOOM_FILTERS = "hive.tez.dynamic.semijoin.reduction.multicolumn", false;
    least_bloom_benefit: f32, LEAST_BLOOM_BENEFIT = "hive.tez.dynamic.semijoin.reduction.threshold", 0.5;
    most_bloom_entries: i64, MOST_BLOOM_ENTRIES = "hive.tez.max.bloom.filter.entries", 100_000_000;
    scan_filters: bool, SCAN_FILTERS = "hive.optimize.index.filter", false;
    least_rows_filtered: i64, LEAST_ROWS_FILTERED = "hive.tez.bigtable.minsize.semijoin.reduction", 100_000_000;
    share_scans: bool, SHARE_SCANS = "hive.optimize.shared.work", false;
    share_reducers: bool, SHARE_REDUCERS = "hive.optimize.shared.work.extended", false;
    share_unlike_scans: bool, SHARE_UNLIKE_SCANS = "hive.optimize.shared.work.merge.ts.schema", false;
    share_downstream: bool, SHARE_DOWNSTREAM = "hive.optimize.shared.work.downstream.merge", false;
    unite_pruned_scans: bool, UNITE_PRUNED_SCANS = "hive.optimize.shared.work.dppunion", false;
    dynamic_pruning: bool, DYNAMIC_PRUNING = "hive.tez.dynamic.partition.pruning", true;
    most_pruning_bytes: i64, MOST_PRUNING_BYTES = "hive.tez.dynamic.partition.pruning.max.data.size", 104_857_600;
    relay_broadcasts: bool, RELAY_BROADCASTS = "hive.optimize.shared.work.parallel.edge.support", false;
    gather_stats: bool, GATHER_STATS = "hive.stats.autogather", true;
    gather_column_stats: bool, GATHER_COLUMN_STATS = "hive.stats.column.autogather", false;
    sort_buckets: bool, SORT_BUCKETS = "hive.optimize.clustered.sort", false;
    sort_partitions: bool, SORT_PARTITIONS = "hive.optimize.sort.dynamic.partition", false;
    most_open_partitions: i32, MOST_OPEN_PARTITIONS = "hive.optimize.sort.dynamic.partition.threshold", -1;
    split_update: bool, SPLIT_UPDATE = "hive.split.update", false;
    delete_truncates: bool, DELETE_TRUNCATES = "hive.optimize.delete.all", false;
    checks_cardinality: bool, CHECKS_CARDINALITY = "hive.merge.cardinality.check", true;
    most_partitions: i32, MOST_PARTITIONS = "hive.exec.max.dynamic.partitions", 1000;
    most_partitions_of_task: i32, MOST_PARTITIONS_OF_TASK = "hive.exec.max.dynamic.partitions.pernode", 100;
    container_mb: i32, CONTAINER_MB = "hive.tez.container.size", -1;
    map_memory_mb: i32, MAP_MEMORY_MB = "mapreduce.map.memory.mb", -1;
    max_split_bytes: i64, MAX_SPLIT_BYTES = "mapreduce.input.fileinputformat.split.maxsize", 256_000_000;
}

impl Tuning {
    /// Without the keys that only count reducers or choose map joins, which change no operator before that.
    pub fn without_counts(&self) -> Self {
        Self {
            bytes_per_reducer: Default::default(),
            auto_parallelism: Default::default(),
            min_factor: Default::default(),
            max_factor: Default::default(),
            map_joins: Default::default(),
            map_join_bytes: Default::default(),
            ..*self
        }
    }

    /// A task's container.
    pub fn task_megabytes(&self) -> i32 {
        [self.container_mb, self.map_memory_mb]
            .into_iter()
            .find(|&it| it > 0)
            .unwrap_or(super::memory::DEFAULT_CONTAINER as i32)
    }

    /// MapReduce goes by the files, whatever the setting.
    pub fn fetches_column_stats(&self) -> bool {
        self.fetch_column_stats && self.engine != Engine::MapReduce
    }

    pub(super) fn defaults(release: Release) -> Self {
        static EACH: [OnceLock<Tuning>; Release::ALL.len()] = [const { OnceLock::new() }; Release::ALL.len()];
        let read = || Self::read_fields(&Settings::new(release.into(), [])).expect("Hive's own defaults can be read");
        *EACH[release as usize].get_or_init(read)
    }
}

/// None if the release lacks the key, or nothing sets it.
fn read<T: SettingValue>(settings: &Settings, key: &str) -> Result<Option<T>, Error> {
    let declared = keys::declared(settings.release(), key);
    let Some(setting) = settings.get(key)?.filter(|_| declared.is_some() || !key.starts_with("hive.")) else {
        return Ok(None);
    };
    match T::from_setting(setting.value.trim()) {
        Some(value) => Ok(Some(value)),
        // Hive reads `yes` and the like as the key's default.
        None if T::EXPECTED == bool::EXPECTED => Ok(declared.and_then(|it| T::from_setting(it.default?))),
        None => {
            let message = format!("{key} must be {}, not `{}`", T::EXPECTED, settings.as_written(key));
            Err(Error { origin: setting.origin, message })
        }
    }
}
