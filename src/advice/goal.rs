//! What the advice aims at.

/// Hive's own default, taken as real bytes.
pub const DEFAULT_TARGET: i64 = 256_000_000;

/// What the advice is for.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Real bytes for a reducer.
    pub target: i64,
    /// How many tasks the user's queue runs at once.
    pub slots: Option<i32>,
    /// The query is unknown, so the settings must be safe before any query on the table.
    pub is_for_table: bool,
    /// A cap that someone chose may protect a queue.
    pub is_cap_chosen: bool,
}
