//! A table together with the parts of it that a query or an audit looks at.

use std::sync::Arc;

use super::{BasicStats, ColumnSummary, Figure, Lake, Part, RowState, StandIn, Table, TableKind};

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub table: Arc<Table>,
    /// The selected partitions in the order of their names, or the one part of a table that has none.
    pub parts: Vec<Part>,
    /// How many partitions the table has, selected or not.
    pub partition_count: usize,
    /// Whether that is only a lower bound, since the source has filtered partitions out without counting them.
    pub has_uncounted: bool,
    /// None if column statistics were not asked for.
    pub columns: Option<ColumnSummary>,
    pub coverage: Coverage,
    /// What the source cannot show, and how to get it.
    pub gaps: Vec<String>,
    pub outlook: Outlook,
    /// For an Iceberg table.
    pub lake: Option<Arc<Lake>>,
}

/// What the parts stand for. Only a paste gives less than the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    SomePartitions,
    /// One part with no name holds Hive's sums over all partitions.
    Summed,
    /// That part holds figures that were stored for the partitioned table as a whole, which Hive does not read.
    TableLevel,
    /// Hive's own figures are not shown.
    Hidden,
}

/// Sums of the figures that are known. A sum is None if no part has the figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub rows: Option<i64>,
    pub raw_bytes: Option<i64>,
    pub total_bytes: Option<i64>,
    pub files: Option<i64>,
    /// Whether a part lacks a figure that another has, which makes the sums lower bounds.
    pub is_partial: bool,
}

impl Selection {
    pub fn new(table: Arc<Table>, parts: Vec<Part>, partition_count: usize, columns: Option<ColumnSummary>) -> Self {
        Self {
            table,
            parts,
            partition_count,
            has_uncounted: Default::default(),
            columns,
            coverage: Coverage::Whole,
            gaps: Default::default(),
            outlook: Default::default(),
            lake: Default::default(),
        }
    }

    /// Whether one part stands for all partitions.
    pub fn is_summed(&self) -> bool {
        self.table.is_partitioned() && self.parts.first().is_some_and(|part| part.name.is_empty())
    }

    /// How many partitions were selected, if that is known.
    pub fn partitions(&self) -> Option<usize> {
        match self.coverage {
            _ if let Some(lake) = &self.lake => lake.partitions(),
            _ if !self.table.is_partitioned() || self.table.kind() == TableKind::View => Some(0),
            Coverage::Whole | Coverage::SomePartitions => Some(self.parts.len()),
            Coverage::Summed => Some(self.partition_count),
            Coverage::TableLevel | Coverage::Hidden => None,
        }
    }

    pub fn totals(&self) -> Totals {
        let (parts, mut is_partial) = (self.parts_read(), false);
        let mut sum = |figure: fn(&BasicStats) -> Figure| {
            let known = || parts.iter().filter_map(|part| figure(&part.stats).known());
            is_partial |= (1..parts.len()).contains(&known().count());
            let no_partitions = (self.table.is_partitioned() || self.lake.is_some()) && parts.is_empty();
            known().reduce(i64::saturating_add).or(no_partitions.then_some(0))
        };
        let (rows, raw_bytes) = (sum(|it| it.rows), sum(|it| it.raw_bytes));
        let (total_bytes, files) = (sum(|it| it.total_bytes), sum(|it| it.files));
        // A lake format leaves the raw size at 0.
        let raw_bytes = raw_bytes.filter(|&bytes| bytes > 0 || self.table.kind() == TableKind::Files);
        Totals { rows, raw_bytes, total_bytes, files, is_partial }
    }

    pub fn parts_in(&self, state: RowState) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.row_state() == state)
    }
}

impl Selection {
    pub fn with_lake(mut self, lake: Arc<Lake>) -> Self {
        if let [whole] = &mut self.parts[..] {
            let believed = lake.summary.stats(lake.summary.believed_rows());
            let Part { stats, accuracy, .. } =
                Lake::part("", BasicStats { raw_bytes: whole.stats.raw_bytes, ..believed });
            (whole.stats, whole.accuracy) = (stats, accuracy);
        }
        self.gaps.extend(lake.gaps());
        Self { lake: Some(lake), ..self }
    }

    /// What a job really reads, where Hive's own idea of the parts is another.
    pub fn parts_read(&self) -> &[Part] {
        self.lake.as_ref().map_or(&self.parts, |lake| &lake.parts)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub stand_in: Option<StandIn>,
    /// Why the size of some of it cannot be known, as a sentence.
    pub unknown: Option<String>,
    pub(super) stored: Stored,
}

/// The stored parts that a selection rests on.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stored {
    #[default]
    Own,
    Others(Arc<Selection>),
    None,
}
