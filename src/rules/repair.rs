//! Statements that mend a finding. Each is one that clears it on the release at hand.

use super::Subject;
use crate::base::number::size;
use crate::base::text::quote_name;
use crate::catalog::{Column, FileFormat, Part, partition_name};

/// A finding's own `fix` names this many partitions, and the whole table beyond that.
const MOST_PARTITIONS_NAMED: usize = 20;
const STALE_COUNT_RISK: &str = "Think before you analyze an external table: if files are copied in later, Hive 2.3 and \
    3.0 answer COUNT(*) from the old figures. It is safe if every writer keeps the statistics up to date.";

#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    /// Each step's text before and after its PARTITION clause.
    steps: Vec<(String, String)>,
    keys: Vec<Column>,
    /// The names of the parts, largest first, with the bytes that the steps read in each.
    parts: Vec<(Box<str>, Option<i64>)>,
    is_whole_table: bool,
    /// Why it must not run unread.
    pub caution: Option<&'static str>,
}

impl Repair {
    fn new(subject: &Subject, parts: &[&Part], reads_data: bool, steps: &[(&str, &str)]) -> Self {
        let table = &subject.selection.table;
        let mut parts = parts.to_vec();
        parts.sort_by_key(|part| std::cmp::Reverse(part.file_bytes()));
        Self {
            steps: steps
                .iter()
                .map(|(verb, rest)| (format!("{verb} TABLE {}", table.name.quoted()), rest.to_string()))
                .collect(),
            keys: table.partition_keys.clone(),
            is_whole_table: parts.len() >= subject.selection.partition_count,
            parts: parts
                .iter()
                .map(|part| (part.name.clone(), if reads_data { part.file_bytes() } else { Some(0) }))
                .collect(),
            caution: (table.is_external() && subject.tuning.release.risks_stale_counts()).then_some(STALE_COUNT_RISK),
        }
    }

    /// Counts the rows and the raw size: from the files' footers where that works, or else by reading them.
    pub(super) fn analyze(subject: &Subject, parts: &[&Part]) -> Self {
        let from_footers = has_usable_footers(subject);
        Self::new(
            subject,
            parts,
            !from_footers,
            &[("ANALYZE", if from_footers { "COMPUTE STATISTICS NOSCAN" } else { "COMPUTE STATISTICS" })],
        )
    }

    pub(super) fn analyze_columns(subject: &Subject, parts: &[&Part]) -> Self {
        let table = &subject.selection.table;
        let names = table.measurable_columns().map(|column| quote_name(&column.name));
        let list = match table.measurable_columns().count() == table.columns.len() {
            true => String::new(),
            false => format!(" {}", names.collect::<Vec<_>>().join(", ")),
        };
        let for_columns = format!("COMPUTE STATISTICS FOR COLUMNS{list}");
        let spoils_raw_size =
            table.format() == FileFormat::Parquet && subject.tuning.release.spoils_parquet_size_with_columns();
        let steps = [("ANALYZE", for_columns.as_str()), ("ANALYZE", "COMPUTE STATISTICS NOSCAN")];
        Self::new(subject, parts, true, &steps[..1 + usize::from(spoils_raw_size)])
    }

    /// Rewrites the files, and then counts them again.
    pub(super) fn alter(subject: &Subject, parts: &[&Part], action: &str) -> Self {
        let analyze = Self::analyze(subject, parts).steps.remove(0).1;
        Self { is_whole_table: false, ..Self::new(subject, parts, true, &[("ALTER", action), ("ANALYZE", &analyze)]) }
    }

    /// The statements for each part, with the bytes that they read.
    pub fn each_part(&self) -> impl Iterator<Item = (Vec<String>, Option<i64>)> {
        self.parts.iter().map(|(name, bytes)| (self.with_clause(&self.clause(name)), *bytes))
    }

    /// The statements in short: one for the whole table where Hive has one and many partitions need it.
    pub fn statements(&self) -> Vec<String> {
        let is_analyze = self.steps.iter().all(|(start, _)| start.starts_with("ANALYZE"));
        if is_analyze && self.parts.len() > 1 && (self.is_whole_table || self.parts.len() > MOST_PARTITIONS_NAMED) {
            return self.with_clause(&self.clause(""));
        }
        self.each_part().take(MOST_PARTITIONS_NAMED).flat_map(|(statements, _)| statements).collect()
    }

    /// No name means all partitions.
    fn clause(&self, name: &str) -> String {
        let keys: Vec<String> = self.keys.iter().map(|key| quote_name(&key.name)).collect();
        if name.is_empty() && !keys.is_empty() {
            format!(" PARTITION ({})", keys.join(", "))
        } else {
            partition_name::clause(&self.keys, name)
        }
    }

    fn with_clause(&self, clause: &str) -> Vec<String> {
        self.steps.iter().map(|(start, rest)| format!("{start}{clause} {rest}")).collect()
    }

    pub fn bytes_read(&self) -> Option<i64> {
        self.parts.iter().try_fold(0, |sum: i64, (_, bytes)| Some(sum.saturating_add((*bytes)?)))
    }

    pub(super) fn describe(&self) -> String {
        let reads = match self.bytes_read() {
            Some(0) => "The repair reads only the ends of the files.".to_owned(),
            Some(bytes) => format!("The repair reads {}.", size(bytes)),
            None => "The repair reads all the files, whose size is unknown.".to_owned(),
        };
        match self.parts.len() > MOST_PARTITIONS_NAMED && !self.is_whole_table {
            true => format!("{reads} `audit --format hql` gives it for exactly these partitions."),
            false => reads,
        }
    }
}

/// For text, NOSCAN marks 0 rows as accurate.
fn has_usable_footers(subject: &Subject) -> bool {
    let table = &subject.selection.table;
    let is_parquet = table.format() == FileFormat::Parquet && subject.tuning.release.reads_parquet_footers();
    !table.is_transactional() && (table.format() == FileFormat::Orc || is_parquet)
}

/// Hive never records a raw size for Avro or JSON, nor reliably for a transactional table.
pub(super) fn can_measure_raw_size(subject: &Subject) -> bool {
    let table = &subject.selection.table;
    let is_delimited = table.storage.serde.as_deref().is_some_and(|serde| serde.ends_with("LazySimpleSerDe"));
    !table.is_transactional() && (is_delimited || matches!(table.format(), FileFormat::Orc | FileFormat::Parquet))
}
