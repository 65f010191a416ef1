//! The calls that can be sent to Glue. Each only reads.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::Display)]
pub enum Action {
    GetDatabases,
    GetTables,
    GetTable,
    GetPartitions,
    BatchGetPartition,
    GetColumnStatisticsForTable,
    GetColumnStatisticsForPartition,
}

impl Action {
    /// What an IAM policy must allow for it.
    pub fn permission(self) -> &'static str {
        match self {
            Action::GetColumnStatisticsForTable => "GetTable",
            Action::GetColumnStatisticsForPartition => "GetPartition",
            other => other.into(),
        }
    }
}
