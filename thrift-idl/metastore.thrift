// The part of the Hive Metastore's interface that hivetune reads.
//
// Names and ids are Hive's. A field that is not declared is skipped on the wire, and a call that is not declared
// cannot be sent: every call here only reads. Enums are declared as the i32 that they travel as.
// `SlimX` is a view of Hive's `X` with fewer fields, which is quicker to decode.
// tests/live/test_idl.py holds each id and type against the classes of every supported release.

// ---- Tables and partitions

struct FieldSchema {
  1: string name
  2: string type
  3: optional string comment
}

struct SerDeInfo {
  2: optional string serializationLib
  3: map<string, string> parameters
}

struct Order {
  1: string col
  2: i32 order
}

struct StorageDescriptor {
  1: list<FieldSchema> cols
  2: optional string location
  3: optional string inputFormat
  4: optional string outputFormat
  6: i32 numBuckets
  7: SerDeInfo serdeInfo
  8: list<string> bucketCols
  9: list<Order> sortCols
}

struct SlimStorageDescriptor {
  2: optional string location
}

struct Table {
  1: string tableName
  2: string dbName
  3: optional string owner
  4: i32 createTime
  7: StorageDescriptor sd
  8: list<FieldSchema> partitionKeys
  9: map<string, string> parameters
  11: optional string viewExpandedText
  12: string tableType
}

struct SlimPartition {
  1: list<string> values
  6: SlimStorageDescriptor sd
  7: map<string, string> parameters
}

struct ClientCapabilities {
  1: list<i32> values
}

struct GetTableRequest {
  1: string dbName
  2: string tblName
  3: ClientCapabilities capabilities
  4: optional string catName
}

struct GetTableResult {
  1: Table table
}

struct GetTablesRequest {
  1: string dbName
  2: list<string> tblNames
  3: ClientCapabilities capabilities
  4: optional string catName
}

struct GetTablesResult {
  1: list<Table> tables
}

struct Database {
  1: string name
}

// ---- Partitions with chosen fields only, from 4.0

struct GetProjectionsSpec {
  1: list<string> fieldList
  3: string excludeParamKeyPattern
}

struct GetPartitionsFilterSpec {
  7: i32 filterMode
  8: list<string> filters
}

struct GetPartitionsRequest {
  1: optional string catName
  2: string dbName
  3: string tblName
  7: GetProjectionsSpec projectionSpec
  8: GetPartitionsFilterSpec filterSpec
}

struct PartitionWithoutSD {
  1: list<string> values
  5: map<string, string> parameters
}

struct PartitionSpecWithSharedSD {
  1: list<PartitionWithoutSD> partitions
}

struct PartitionListComposingSpec {
  1: list<SlimPartition> partitions
}

struct PartitionSpec {
  4: PartitionSpecWithSharedSD sharedSDPartitionSpec
  5: PartitionListComposingSpec partitionList
}

struct GetPartitionsResponse {
  1: list<PartitionSpec> partitionSpec
}

// ---- Column statistics

struct Decimal {
  1: binary unscaled
  3: i16 scale
}

struct Date {
  1: i64 daysSinceEpoch
}

struct Timestamp {
  1: i64 secondsSinceEpoch
}

struct BooleanColumnStatsData {
  1: i64 numTrues
  2: i64 numFalses
  3: i64 numNulls
}

struct LongColumnStatsData {
  1: optional i64 lowValue
  2: optional i64 highValue
  3: i64 numNulls
  4: i64 numDVs
}

struct DoubleColumnStatsData {
  1: optional double lowValue
  2: optional double highValue
  3: i64 numNulls
  4: i64 numDVs
}

struct StringColumnStatsData {
  1: i64 maxColLen
  2: double avgColLen
  3: i64 numNulls
  4: i64 numDVs
}

struct BinaryColumnStatsData {
  1: i64 maxColLen
  2: double avgColLen
  3: i64 numNulls
}

struct DecimalColumnStatsData {
  1: optional Decimal lowValue
  2: optional Decimal highValue
  3: i64 numNulls
  4: i64 numDVs
}

struct DateColumnStatsData {
  1: optional Date lowValue
  2: optional Date highValue
  3: i64 numNulls
  4: i64 numDVs
}

struct TimestampColumnStatsData {
  1: optional Timestamp lowValue
  2: optional Timestamp highValue
  3: i64 numNulls
  4: i64 numDVs
}

union ColumnStatisticsData {
  1: BooleanColumnStatsData booleanStats
  2: LongColumnStatsData longStats
  3: DoubleColumnStatsData doubleStats
  4: StringColumnStatsData stringStats
  5: BinaryColumnStatsData binaryStats
  6: DecimalColumnStatsData decimalStats
  7: DateColumnStatsData dateStats
  8: TimestampColumnStatsData timestampStats
}

struct ColumnStatisticsObj {
  1: string colName
  3: ColumnStatisticsData statsData
}

struct TableStatsRequest {
  1: string dbName
  2: string tblName
  3: list<string> colNames
  4: optional string catName
  6: string engine
}

struct TableStatsResult {
  1: list<ColumnStatisticsObj> tableStats
}

struct PartitionsStatsRequest {
  1: string dbName
  2: string tblName
  3: list<string> colNames
  4: list<string> partNames
  5: optional string catName
  7: string engine
}

struct PartitionsStatsResult {
  1: map<string, list<ColumnStatisticsObj>> partStats
}

struct AggrStats {
  1: list<ColumnStatisticsObj> colStats
  2: i64 partsFound
}

// ---- Declared keys, with one row for each column of a key

struct SQLPrimaryKey {
  3: string column_name
  4: i32 key_seq
  5: string pk_name
  8: bool rely_cstr
}

struct SQLForeignKey {
  1: string pktable_db
  2: string pktable_name
  3: string pkcolumn_name
  6: string fkcolumn_name
  7: i32 key_seq
  10: string fk_name
  14: bool rely_cstr
}

struct SQLUniqueConstraint {
  4: string column_name
  5: i32 key_seq
  6: string uk_name
  9: bool rely_cstr
}

struct SQLNotNullConstraint {
  4: string column_name
  5: string nn_name
  8: bool rely_cstr
}

struct SQLAllTableConstraints {
  1: list<SQLPrimaryKey> primaryKeys
  2: list<SQLForeignKey> foreignKeys
  3: list<SQLUniqueConstraint> uniqueConstraints
  4: list<SQLNotNullConstraint> notNullConstraints
}

struct AllTableConstraintsRequest {
  1: string dbName
  2: string tblName
  3: string catName
}

struct AllTableConstraintsResponse {
  1: SQLAllTableConstraints allTableConstraints
}

struct PrimaryKeysRequest {
  1: string db_name
  2: string tbl_name
  3: string catName
}

struct PrimaryKeysResponse {
  1: list<SQLPrimaryKey> primaryKeys
}

struct ForeignKeysRequest {
  3: string foreign_db_name
  4: string foreign_tbl_name
  5: string catName
}

struct ForeignKeysResponse {
  1: list<SQLForeignKey> foreignKeys
}

struct UniqueConstraintsRequest {
  1: string catName
  2: string db_name
  3: string tbl_name
}

struct UniqueConstraintsResponse {
  1: list<SQLUniqueConstraint> uniqueConstraints
}

struct NotNullConstraintsRequest {
  1: string catName
  2: string db_name
  3: string tbl_name
}

struct NotNullConstraintsResponse {
  1: list<SQLNotNullConstraint> notNullConstraints
}

// ---- Calls
//
// Only the exceptions that mean "not there" are declared. Any other is reported by its message.

exception NoSuchObjectException {
  1: string message
}

exception UnknownTableException {
  1: string message
}

exception UnknownDBException {
  1: string message
}

service ThriftHiveMetastore {
  string getVersion()
  string get_metastore_db_uuid()
  string get_config_value(1: string name)

  list<string> get_all_databases()
  list<string> get_databases(1: string pattern)
  Database get_database(1: string name) throws (1: NoSuchObjectException o1)
  list<string> get_all_tables(1: string db_name)
  list<string> get_materialized_views_for_rewriting(1: string db_name)

  GetTableResult get_table_req(1: GetTableRequest req) throws (2: NoSuchObjectException o2)
  Table get_table(1: string dbname, 2: string tbl_name) throws (2: NoSuchObjectException o2)
  GetTablesResult get_table_objects_by_name_req(1: GetTablesRequest req) throws (3: UnknownDBException o3)
  list<Table> get_table_objects_by_name(1: string dbname, 2: list<string> tbl_names)
  list<FieldSchema> get_fields(1: string db_name, 2: string table_name)
    throws (2: UnknownTableException o2, 3: UnknownDBException o3)

  list<string> get_partition_names(1: string db_name, 2: string tbl_name, 3: i16 max_parts)
  list<SlimPartition> get_partitions_by_names(1: string db_name, 2: string tbl_name, 3: list<string> names)
    throws (2: NoSuchObjectException o2)
  GetPartitionsResponse get_partitions_with_specs(1: GetPartitionsRequest request)

  TableStatsResult get_table_statistics_req(1: TableStatsRequest request) throws (1: NoSuchObjectException o1)
  PartitionsStatsResult get_partitions_statistics_req(1: PartitionsStatsRequest request)
    throws (1: NoSuchObjectException o1)
  AggrStats get_aggr_stats_for(1: PartitionsStatsRequest request) throws (1: NoSuchObjectException o1)

  AllTableConstraintsResponse get_all_table_constraints(1: AllTableConstraintsRequest request)
    throws (2: NoSuchObjectException o2)
  PrimaryKeysResponse get_primary_keys(1: PrimaryKeysRequest request) throws (2: NoSuchObjectException o2)
  ForeignKeysResponse get_foreign_keys(1: ForeignKeysRequest request) throws (2: NoSuchObjectException o2)
  UniqueConstraintsResponse get_unique_constraints(1: UniqueConstraintsRequest request)
    throws (2: NoSuchObjectException o2)
  NotNullConstraintsResponse get_not_null_constraints(1: NotNullConstraintsRequest request)
    throws (2: NoSuchObjectException o2)
}
