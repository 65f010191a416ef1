//! How much of a table to read. Every source applies these choices alike, which keeps their answers equal.

use super::{Detail, Part, PartReader, Selection, Table, TableKind, clean_parameters};

#[derive(Clone, Debug)]
pub struct Depth {
    /// Whether to keep each partition's location and parameters, beside its figures.
    pub parameters: bool,
    pub list: List,
    pub columns: Columns,
}

/// Which locations to list the files of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum List {
    None,
    /// Those for which the metastore has no size, as Hive does on Tez and Spark.
    Unsized,
    /// As Hive does on MapReduce.
    All,
    /// All, without the names that begin with `.` or `_`, as ANALYZE counts files.
    Visible,
    /// All, both with those names and without.
    BothWays,
}

/// Which column statistics to read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Columns {
    None,
    /// Those of all columns, if an accuracy mark shows that the table has any.
    IfMarked,
    /// As a query asks for them.
    Named(Vec<String>),
    NamedIfMarked(Vec<String>),
    All,
    /// All, and each partition's own as well as their summary.
    OfEachPartition,
}

impl Depth {
    pub const FIGURES: Self = Self { parameters: false, list: List::None, columns: Columns::None };
    pub const EVERYTHING: Self = Self { parameters: true, list: List::BothWays, columns: Columns::OfEachPartition };

    /// How many of the locations that were to be listed were not.
    pub fn unlisted(&self, selection: &Selection) -> usize {
        selection.parts.iter().filter(|part| self.lists(&selection.table, part) && part.listing().is_none()).count()
    }

    /// Makes a partition's part with as much as was asked for, and the location if it is to be listed.
    pub fn part(
        &self,
        reader: &mut PartReader,
        table: &Table,
        name: String,
        location: Option<String>,
        parameters: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Part {
        let mut part = reader.figures(name, parameters);
        if self.parameters || self.lists(table, &part) {
            let kept = parameters.iter().filter(|_| self.parameters);
            let parameters = clean_parameters(
                kept.map(|(key, value)| (key.as_ref().to_owned(), value.as_ref().to_owned())).collect(),
            );
            part.detail = Some(Box::new(Detail { location, parameters, ..Detail::default() }));
        }
        part
    }

    pub fn lists(&self, table: &Table, part: &Part) -> bool {
        let is_wanted = match self.list {
            List::None => false,
            List::Unsized => part.stats.raw_bytes.positive().or(part.stats.total_bytes.positive()).is_none(),
            List::All | List::Visible | List::BothWays => true,
        };
        is_wanted && table.kind() == TableKind::Files
    }

    /// Only a snapshot needs the keys of every table.
    pub fn reads_keys(&self) -> bool {
        self.columns == Columns::OfEachPartition
    }

    /// Whether the summary stands for many queries, so that one column's failure must not hide the others.
    pub fn singles_out_refused_columns(&self) -> bool {
        matches!(self.columns, Columns::All | Columns::OfEachPartition)
    }

    /// The columns to summarize, or None if none are wanted.
    pub fn column_names(&self, table: &Table, parts: &[Part]) -> Option<Vec<String>> {
        match &self.columns {
            _ if table.kind() == TableKind::View => None,
            Columns::None => None,
            Columns::IfMarked | Columns::NamedIfMarked(_)
                if parts.iter().all(|part| part.accuracy.columns.is_empty()) =>
            {
                None
            }
            Columns::Named(names) | Columns::NamedIfMarked(names) => Some(names.clone()),
            _ => Some(table.measurable_columns().map(|column| column.name.clone()).collect()),
        }
    }
}
