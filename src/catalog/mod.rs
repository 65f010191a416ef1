//! Tables, partitions and statistics as plain values. Nothing here knows where they came from.

mod aggregate;
mod basic_stats;
mod calendar;
mod column_stats;
mod data_type;
mod declared_keys;
mod depth;
mod growth;
mod lake;
mod outlook;
mod part;
mod partition_index;
pub mod partition_name;
mod period;
mod predicate;
mod selection;
mod table;
mod table_name;
#[cfg(test)]
pub mod testing;
mod time_keys;
mod tracked;
mod usual;

pub use aggregate::aggregate_columns;
pub use basic_stats::{Accuracy, BasicStats, Figure, ForeignStats, RowState, keys};
pub use calendar::Calendar;
pub use column_stats::{Bound, ColumnStats, ColumnSummary, StatsByColumn};
pub use data_type::DataType;
pub use declared_keys::{Key, KeyKind, Keys, Parent};
pub use depth::{Columns, Depth, List};
pub use lake::{Deletes, Lake, Summary};
pub use part::{Detail, Listing, Part, PartReader, key_values};
pub use partition_index::{KeyTest, PartitionIndex};
pub use predicate::{Literal, Predicate, Test};
pub use selection::{Coverage, Selection};
pub use table::{Column, FileFormat, LakeFormat, Parameters, Storage, Table, TableKind, clean_parameters};
pub use table_name::TableName;
pub use time_keys::time_in;
pub use tracked::{Contents, Gathering, Tracked};
pub use usual::{StandIn, Usual};
