//! The rules of `lint` and `check`. A published name never changes its meaning.

use std::fmt;

use crate::base::text::{did_you_mean, near_names};

macro_rules! rules {
    ($($variant:ident = $name:literal, $summary:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($variant,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Rule::$variant => $name,)*
                }
            }

            /// What it finds.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Rule::$variant => $summary,)*
                }
            }
        }
    };
}

rules! {
    BadDirective = "bad-directive", "A comment for hivetune that names no rule";
    BadJvmOption = "bad-jvm-option", "A JVM option that is malformed";
    BadStatement = "bad-statement", "A statement that reaches Hive in pieces, or that Hive cannot parse";
    BadValue = "bad-value", "A value that the key does not take";
    BufferOverHeap = "buffer-over-heap", "A buffer that does not fit its heap";
    ClientDependent = "client-dependent", "A script that the command line and beeline read differently";
    CrossJoin = "cross-join", "A large join with no equality to join on";
    FixedReducers = "fixed-reducers", "A fixed count that overrides the other reducer settings";
    HeapOverContainer = "heap-over-container", "A heap that does not fit its container";
    HotKey = "hot-key", "A key with more rows than one reducer should get";
    IgnoredSetting = "ignored-setting", "A setting that has no effect";
    InvalidStatement = "invalid-statement", "A statement that does not fit the tables that it names";
    InvertedRange = "inverted-range", "A minimum above its maximum";
    ManyFiles = "many-files", "A write that leaves a flood of files";
    MapJoinTooLarge = "map-join-too-large", "A map join whose hash table will not fit in memory";
    MisleadingStats = "misleading-stats", "Statistics that lead Hive to a bad plan or a wrong answer";
    NoPartitionFilter = "no-partition-filter", "A large table that is read with no filter on its partitions";
    NoShrink = "no-shrink", "Factors that leave auto parallelism nothing to do";
    NotRead = "not-read", "Text that may hold HiveQL or settings, and could not be read";
    NotWhitelisted = "not-whitelisted", "A key that HiveServer2 refuses to set";
    OneReducer = "one-reducer", "A large shuffle that goes through one reducer";
    OutsideYarnLimits = "outside-yarn-limits", "Memory or cores that YARN does not give";
    PruningLost = "pruning-lost", "A test of a partition key that skips no partition";
    StarvedShuffle = "starved-shuffle", "A shuffle with far too few reducers";
    UnknownKey = "unknown-key", "A key that the release lacks";
    UnknownTable = "unknown-table", "A table that is not there, and that no script makes";
    UnlikeJoinKeys = "unlike-join-keys", "Join keys whose types Hive compares as doubles";
    UnresolvedVariable = "unresolved-variable", "A variable that nothing gives a value";
    UnsplitFiles = "unsplit-files", "Large files that may each go to one mapper";
    WrongUnit = "wrong-unit", "Megabytes where bytes are meant, or the reverse";
}

impl Rule {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    /// The error says what may have been meant.
    pub fn all_named(names: &[String]) -> Result<Vec<Self>, UnknownRule> {
        names.iter().try_for_each(|name| require_rule(name, Self::names()))?;
        Ok(names.iter().filter_map(|name| Self::named(name)).collect())
    }

    /// Whether only a plan can show it.
    pub fn needs_source(self) -> bool {
        use Rule::*;
        [
            CrossJoin,
            HotKey,
            InvalidStatement,
            ManyFiles,
            MapJoinTooLarge,
            MisleadingStats,
            NoPartitionFilter,
            OneReducer,
            PruningLost,
            StarvedShuffle,
            UnknownTable,
            UnlikeJoinKeys,
            UnsplitFiles,
        ]
        .contains(&self)
    }

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        Self::ALL.iter().map(|rule| rule.name())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no rule `{name}`{hint}")]
pub struct UnknownRule {
    name: String,
    hint: String,
}

pub fn require_rule(name: &str, known: impl Iterator<Item = &'static str> + Clone) -> Result<(), UnknownRule> {
    let hint = match near_names(name, known.clone()) {
        _ if known.clone().any(|it| it == name) => return Ok(()),
        near if near.is_empty() => format!("; the rules are {}", known.collect::<Vec<_>>().join(", ")),
        near => did_you_mean(&near),
    };
    Err(UnknownRule { name: name.to_owned(), hint })
}
