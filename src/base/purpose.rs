//! What a shuffle is for.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    GroupBy,
    OrderBy,
    SortBy,
    /// CLUSTER BY too.
    #[default]
    DistributeBy,
    Limit,
    Window,
    Join,
    /// Of a write.
    Buckets,
    /// Of the rows that a statement updates or deletes.
    RowIds,
    /// It finds the rows that a MERGE would change twice.
    CardinalityCheck,
    DynamicPartitions,
    ColumnStatistics,
    /// It merges a filter of join keys, for a scan on the other side.
    BloomFilter,
    /// It passes on a broadcast between two stages that have an edge already.
    Relay,
}

/// As a report names it, before the keys.
impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Purpose::GroupBy => "GROUP BY",
            Purpose::OrderBy => "ORDER BY",
            Purpose::SortBy => "SORT BY",
            Purpose::DistributeBy => "DISTRIBUTE BY",
            Purpose::Limit => "LIMIT",
            Purpose::Window => "window by",
            Purpose::Join => "JOIN",
            Purpose::Buckets => "buckets by",
            Purpose::RowIds => "changed rows by",
            Purpose::CardinalityCheck => "cardinality check by",
            Purpose::DynamicPartitions => "partitions by",
            Purpose::ColumnStatistics => "column statistics",
            Purpose::BloomFilter => "a Bloom filter for a join",
            Purpose::Relay => "a relay of a broadcast",
        })
    }
}
