//! The limits that rules go by.

use crate::base::number::parse_size;
use crate::base::text::{did_you_mean, near_names};

macro_rules! thresholds {
    ($($field:ident = $default:literal, $meaning:literal;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Thresholds {
            $(pub $field: i64,)*
        }

        impl Default for Thresholds {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Thresholds {
            /// Each field's name, default and meaning.
            pub const ALL: &[(&str, i64, &str)] = &[$((stringify!($field), $default, $meaning)),*];

            fn field(&mut self, name: &str) -> Option<&mut i64> {
                match name {
                    $(stringify!($field) => Some(&mut self.$field),)*
                    _ => None,
                }
            }
        }
    };
}

thresholds! {
    info_bytes = 16_000_000, "A finding about fewer bytes is dropped";
    warning_bytes = 256_000_000, "A finding about fewer bytes is at most `info`";
    error_bytes = 1_000_000_000, "A finding about fewer bytes is at most a `warning`";
    small_file_bytes = 16_000_000, "`small-files`: the mean file is below this";
    small_file_count = 100, "`small-files`: at least this many files; ten times as many make a `warning`";
    huge_file_bytes = 1_000_000_000, "`huge-files`: the mean text file is above this";
    uneven_factor = 10, "`uneven-partitions`: a large partition is this many times the median";
    many_partitions = 10_000, "`many-partitions`: at least this many";
    tiny_partition_bytes = 32_000_000, "`many-partitions`: the mean partition is below this";
    files_per_bucket = 10, "`needs-compaction`: more files than this for each bucket";
    delete_file_count = 10, "`delete-files`: at least this many; ten times as many make a `warning`";
    snapshot_count = 100, "`old-snapshots`: at least this many; ten times as many make a `warning`";
}

impl Thresholds {
    /// Names are written with hyphens. A size may have a unit.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let names: Vec<String> = Self::ALL.iter().map(|(name, ..)| name.replace('_', "-")).collect();
        let field = self.field(&name.trim().replace('-', "_")).ok_or_else(|| {
            match near_names(name, names.iter().map(String::as_str)) {
                near if near.is_empty() => format!("there is no threshold `{name}`; they are {}", names.join(", ")),
                near => format!("there is no threshold `{name}`{}", did_you_mean(&near)),
            }
        })?;
        *field = match value.trim().replace(['_', ','], "").parse::<u32>() {
            Ok(plain) if !value.contains(',') || !name.ends_with("bytes") => plain.into(),
            _ if name.trim().ends_with("bytes") => parse_size(value)?,
            _ => return Err(format!("the threshold `{name}` must be a whole number, not `{value}`")),
        };
        Ok(())
    }
}
