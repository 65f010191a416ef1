//! The operators that Hive runs, under its own names.

use crate::base::Purpose;
use crate::estimate::ColumnKey;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Aggregate, Explode, Limit, Scan, Select, Union, Window, Write, defined};
use crate::plan::expr::{Column, Expr};

/// Names an operator within its graph.
pub type Id = usize;

#[derive(Clone, Debug)]
pub enum Kind {
    TableScan(Scan),
    /// Constant rows, which Hive reads from a table of one row.
    Values(Vec<Column>),
    Filter(Expr),
    Select(Select),
    /// The operators of a lateral view, as one.
    Explode(Explode),
    Union(Union),
    /// A window over rows that are in its order already.
    Ptf(Window),
    Limit(Limit),
    GroupBy(GroupBy),
    /// Sends rows to another stage.
    ReduceSink(ReduceSink),
    Join(Join),
    /// Drops rows that cannot be among the first few. Hive expects it to drop none.
    TopNKey(Vec<Expr>),
    FileSink(Write),
    /// The file sink whose rows go to the client.
    Result(Vec<Expr>),
    /// Tells a scan which of its partitions or rows a join needs. That is a *side edge*: no rows flow along it.
    Event(Event),
}

#[derive(Clone, Debug)]
pub struct GroupBy {
    pub aggregate: Aggregate,
    pub mode: Mode,
    /// The file sink whose column statistics it gathers.
    pub gathers_for: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// In a hash table, before the shuffle.
    Hash,
    /// Between two shuffles.
    Partials,
    /// From the results of an earlier grouping.
    MergePartial,
    /// From plain rows.
    Complete,
}

#[derive(Clone, Debug)]
pub struct ReduceSink {
    /// What the rows are sorted by.
    pub keys: Vec<Expr>,
    /// The keys that are sorted downwards.
    pub descending: Vec<Expr>,
    /// What picks the reducer.
    pub partition_by: Vec<Expr>,
    pub columns: Vec<Column>,
    /// A number of reducers that the plan depends on.
    pub count: Option<i32>,
    /// How many DISTINCT aggregates it sorts for. Each sends a copy of the row.
    pub distinct_calls: usize,
    /// Whether a LIMIT has moved up to read it, which keeps it from being merged.
    pub is_followed_by_limit: bool,
    pub purpose: Purpose,
    /// Why the stage that it sends to may differ from Hive's.
    pub doubt: Option<&'static str>,
}

/// Two or more parents that are joined on the same keys. Those that are shuffled or broadcast are reduce sinks.
#[derive(Clone, Debug)]
pub struct Join {
    /// How each parent after the first joins those before it.
    pub kinds: Vec<JoinKind>,
    /// For each of those, the position of the parent whose keys it was written to match.
    pub partners: Vec<usize>,
    /// For each parent.
    pub keys: Vec<Vec<Expr>>,
    /// What is tested beside the keys.
    pub terms: Vec<Expr>,
    pub columns: Vec<Column>,
    pub method: Method,
    pub naming: Naming,
    /// Why Hive may join in another way.
    pub doubt: Option<&'static str>,
}

/// Where Hive's estimates go by the names that it has given to columns and tables.
#[derive(Clone, Debug, Default)]
pub struct Naming {
    /// The outputs that have the position, and so the name, that some key has in its input.
    pub like_keys: Vec<ColumnKey>,
    /// After Calcite, the columns of the first table of the FROM clause, which has the alias of the subquery around it.
    pub first_table: Option<Vec<ColumnKey>>,
}

/// `big` is the position of the parent that is streamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Shuffle,
    /// `bytes` is what Hive believes that the other parents take in each task.
    MapJoin {
        big: usize,
        bytes: i64,
        /// Whether each task holds only the share for its own buckets.
        is_by_buckets: bool,
    },
    /// A map join that MapReduce settles on only when the job starts, and runs as a job of its own.
    ConditionalMapJoin {
        big: usize,
    },
    /// Of parents that are in order already.
    SortMerge {
        big: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Event {
    pub scan: Id,
    /// What the values are of, in terms of that scan's columns.
    pub keys: Vec<Expr>,
    /// Otherwise it has one key, and that is on a partition key.
    pub is_bloom_filter: bool,
}

impl Kind {
    pub fn group_by(aggregate: Aggregate, mode: Mode) -> Self {
        Self::GroupBy(GroupBy { aggregate, mode, gathers_for: None })
    }

    pub fn aggregate(&self) -> Option<(&Aggregate, Mode)> {
        if let Kind::GroupBy(it) = self { Some((&it.aggregate, it.mode)) } else { None }
    }

    /// The columns that a SELECT computes, or that a grouping has as its keys.
    pub fn definitions(&self) -> &[(Column, Expr)] {
        match self {
            Kind::Select(select) => &select.items,
            Kind::GroupBy(grouping) => &grouping.aggregate.keys,
            _ => &[],
        }
    }

    /// Whether its outputs begin with those of its parent.
    pub fn passes_columns(&self) -> bool {
        matches!(self, Kind::Filter(_) | Kind::Limit(_) | Kind::TopNKey(_) | Kind::Ptf(_) | Kind::Event(_))
    }

    pub fn add_own_outputs(&self, columns: &mut Vec<Column>) {
        match self {
            Kind::TableScan(Scan { columns: own, .. })
            | Kind::Values(own)
            | Kind::Union(Union { outputs: own, .. })
            | Kind::ReduceSink(ReduceSink { columns: own, .. })
            | Kind::Join(Join { columns: own, .. }) => columns.extend_from_slice(own),
            Kind::Select(select) => columns.extend(defined(&select.items).cloned()),
            Kind::Explode(explode) => columns.extend(explode.columns().cloned()),
            Kind::GroupBy(grouping) => columns.extend(grouping.aggregate.columns().cloned()),
            Kind::Ptf(window) => columns.extend(defined(&window.calls).cloned()),
            Kind::Filter(_)
            | Kind::Limit(_)
            | Kind::TopNKey(_)
            | Kind::FileSink(_)
            | Kind::Result(_)
            | Kind::Event(_) => {}
        }
    }

    /// What it computes from its parents' columns. The keys of a join are computed by its sinks.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Kind::TableScan(_) | Kind::Values(_) | Kind::Union(_) | Kind::Limit(_) | Kind::Event(_) => Vec::new(),
            Kind::Filter(condition) => vec![condition],
            Kind::Select(select) => select.items.iter().map(|(_, expr)| expr).collect(),
            Kind::Explode(Explode { args: all, .. })
            | Kind::FileSink(Write { values: all, .. })
            | Kind::Join(Join { terms: all, .. })
            | Kind::TopNKey(all)
            | Kind::Result(all) => all.iter().collect(),
            Kind::Ptf(window) => window.expressions().collect(),
            Kind::GroupBy(grouping) => grouping.aggregate.expressions().collect(),
            Kind::ReduceSink(sink) => sink.keys.iter().chain(&sink.partition_by).collect(),
        }
    }

    /// The keys of the columns that it needs of its parents.
    pub fn used(&self) -> impl Iterator<Item = ColumnKey> {
        let carried: Vec<&Column> = match self {
            Kind::Union(union) => union.sides.iter().flatten().collect(),
            Kind::Explode(explode) => explode.kept.iter().flatten().collect(),
            Kind::ReduceSink(sink) => sink.columns.iter().collect(),
            _ => Vec::new(),
        };
        self.expressions().into_iter().flat_map(Expr::columns).chain(carried).map(|column| column.key)
    }

    /// As EXPLAIN abbreviates it.
    pub fn name(&self) -> &'static str {
        match self {
            Kind::TableScan(_) | Kind::Values(_) => "TS",
            Kind::Filter(_) => "FIL",
            Kind::Select(_) => "SEL",
            Kind::Explode(Explode { kept: Some(_), .. }) => "LVJ",
            Kind::Explode(_) => "UDTF",
            Kind::Union(_) => "UNION",
            Kind::Ptf(_) => "PTF",
            Kind::Limit(_) => "LIM",
            Kind::GroupBy(_) => "GBY",
            Kind::ReduceSink(_) => "RS",
            Kind::Join(Join { method: Method::MapJoin { .. } | Method::ConditionalMapJoin { .. }, .. }) => "MAPJOIN",
            Kind::Join(_) => "JOIN",
            Kind::TopNKey(_) => "TNK",
            Kind::FileSink(_) | Kind::Result(_) => "FS",
            Kind::Event(Event { is_bloom_filter: true, .. }) => "RS",
            Kind::Event(_) => "EVENT",
        }
    }

    /// Whether Hive has taken it out.
    pub fn is_removed(&self) -> bool {
        matches!(self, Kind::Select(select) if select.is_removed || select.is_in_sink)
    }
}

impl ReduceSink {
    /// `Graph::sink` fills in the columns.
    pub fn new(keys: Vec<Expr>, partition_by: Vec<Expr>, count: Option<i32>, purpose: Purpose) -> Self {
        Self {
            keys,
            descending: Vec::new(),
            partition_by,
            columns: Vec::new(),
            count,
            distinct_calls: 0,
            is_followed_by_limit: false,
            purpose,
            doubt: None,
        }
    }
}

impl Join {
    /// Whether this parent's columns can be NULL for want of a match.
    pub fn pads(&self, parent: usize) -> bool {
        parent.checked_sub(1).is_some_and(|at| self.kinds[at].pads(1))
            || self.kinds[parent..].iter().any(|kind| kind.pads(0))
    }

    pub fn is_outer(&self) -> bool {
        self.kinds.iter().any(|kind| kind.pads(0) || kind.pads(1))
    }

    pub fn is_cross(&self) -> bool {
        self.keys[0].is_empty()
    }
}

impl Method {
    pub fn big(self) -> Option<usize> {
        match self {
            Method::Shuffle => None,
            Method::MapJoin { big, .. } | Method::ConditionalMapJoin { big } | Method::SortMerge { big } => Some(big),
        }
    }
}
