//! Statements that mend a finding. Each is one that clears it on the release at hand.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::action::{Action, SNAPSHOTS_KEPT};
use super::safety;
use super::subject::Subject;
use crate::base::number::size;
use crate::base::text::quote_name;
use crate::catalog::{Column, FileFormat, Part, Selection, partition_name};

/// A finding's own `fix` names this many partitions, and the whole table beyond that.
const MOST_PARTITIONS_NAMED: usize = 20;

/// The name of a part, or the start that several names share, with the bytes on disk.
type Target = (Box<str>, Option<i64>);

#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    pub(super) action: Action,
    /// Each step's text before and after its PARTITION clause.
    steps: Vec<(String, String)>,
    keys: Vec<Column>,
    /// Largest first.
    targets: Vec<Target>,
    partition_count: usize,
    is_whole_table: bool,
    reads_data: bool,
    /// Whether it measures the columns and does the work of a plain ANALYZE on the way.
    also_counts_rows: bool,
    /// Why it must not run unread.
    pub caution: Option<&'static str>,
}

impl Repair {
    pub(super) fn new(action: Action, subject: &Subject, parts: &[&Part]) -> Self {
        let selection = subject.selection;
        let table = &selection.table;
        let mut targets: Vec<Target> = parts.iter().map(|part| (part.name.clone(), bytes_to_read(part))).collect();
        if action == Action::AnalyzeColumns {
            widen_null_partitions(&mut targets, selection);
        }
        targets.sort_by_key(|(_, bytes)| Reverse(*bytes));
        let step = |(verb, rest)| (format!("{verb} TABLE {}", table.name.quoted()), rest);
        Self {
            action,
            steps: steps(action, subject).into_iter().map(step).collect(),
            keys: table.partition_keys.clone(),
            partition_count: selection.partition_count,
            is_whole_table: parts.len() >= selection.partition_count || targets.iter().any(|(name, _)| name.is_empty()),
            targets,
            reads_data: match action {
                Action::Analyze => !has_usable_footers(subject),
                _ => action != Action::ExpireSnapshots,
            },
            also_counts_rows: action == Action::AnalyzeColumns && subject.tuning.release.counts_rows_with_columns(),
            caution: safety::caution(action, subject),
        }
    }

    /// Whether one of the two does the work of both, or they are the same statement for the whole table.
    pub(super) fn can_join(&self, other: &Self) -> bool {
        let are_said_alike =
            self.action == other.action && self.is_said_for_whole_table() && other.is_said_for_whole_table();
        self.caution == other.caution && (are_said_alike || self.covers(other) || other.covers(self))
    }

    pub(super) fn join(mut self, other: Self) -> Self {
        if self.covers(&other) {
            return self;
        }
        if other.covers(&self) {
            return other;
        }
        self.targets.extend(other.targets);
        self.targets.sort_unstable_by(|a, b| (Reverse(a.1), &a.0).cmp(&(Reverse(b.1), &b.0)));
        self.targets.dedup();
        self.is_whole_table |= self.targets.len() >= self.partition_count;
        self
    }

    /// This ANALYZE without the parts whose rows `other` counts on the way. None if that is all of them.
    pub(super) fn leave_to(mut self, other: &Self) -> Option<Self> {
        let counts_rows = other.also_counts_rows || other.action == Action::Concatenate;
        let runs_with_it = other.caution.is_none() || other.caution == self.caution;
        if counts_rows && runs_with_it {
            let counted: HashSet<&str> = other.targets.iter().map(|(name, _)| &**name).collect();
            let before = self.targets.len();
            self.targets.retain(|(name, _)| !other.is_whole_table && !counted.contains(&**name));
            self.is_whole_table &= self.targets.len() == before;
        }
        (!self.targets.is_empty()).then_some(self)
    }

    fn covers(&self, other: &Self) -> bool {
        let does_as_much = self.action == other.action || self.also_counts_rows && other.action == Action::Analyze;
        // Both lists are in the same order, so one pass is enough.
        let mut own = self.targets.iter();
        does_as_much && (self.is_whole_table || other.targets.iter().all(|target| own.any(|it| it == target)))
    }

    /// The statements for each part, with the bytes that they read.
    pub fn each_part(&self) -> impl Iterator<Item = (Vec<String>, Option<i64>)> {
        self.targets.iter().map(|(name, bytes)| (self.statements_for(name), self.read_of(*bytes)))
    }

    /// The statements in short: one for the whole table where Hive has one and many partitions need it.
    pub fn statements(&self) -> Vec<String> {
        if self.is_said_for_whole_table() {
            return self.statements_for("");
        }
        self.each_part().take(MOST_PARTITIONS_NAMED).flat_map(|(statements, _)| statements).collect()
    }

    fn is_said_for_whole_table(&self) -> bool {
        matches!(self.action, Action::Analyze | Action::AnalyzeColumns)
            && self.targets.len() > 1
            && (self.is_whole_table || self.targets.len() > MOST_PARTITIONS_NAMED)
    }

    fn statements_for(&self, name: &str) -> Vec<String> {
        let clause = partition_name::clause(&self.keys, name);
        self.steps.iter().map(|(start, rest)| format!("{start}{clause} {rest}")).collect()
    }

    fn read_of(&self, bytes: Option<i64>) -> Option<i64> {
        if self.reads_data { bytes } else { Some(0) }
    }

    pub fn bytes_read(&self) -> Option<i64> {
        total(self.targets.iter().map(|(_, bytes)| self.read_of(*bytes)))
    }

    pub(super) fn describe(&self) -> String {
        describe(std::slice::from_ref(self))
    }

    fn names_every_part(&self) -> bool {
        self.targets.len() <= MOST_PARTITIONS_NAMED || self.is_whole_table && self.is_said_for_whole_table()
    }
}

/// What these steps cost, and what is left to do once they have run.
pub(super) fn describe(steps: &[Repair]) -> String {
    let scans: Vec<&Repair> = steps.iter().filter(|it| it.action.note().is_none()).collect();
    let cost = match total(scans.iter().map(|it| it.bytes_read())) {
        _ if scans.is_empty() => None,
        _ if scans.iter().all(|it| !it.reads_data) => Some("The repair reads only the ends of the files.".to_owned()),
        Some(bytes) => Some(format!("The repair reads {}.", size(bytes))),
        None => Some("The repair reads all the files, whose size is unknown.".to_owned()),
    };
    let mut sentences: Vec<&str> = cost.as_deref().into_iter().collect();
    sentences.extend(steps.iter().filter_map(|it| it.action.note()));
    if !steps.iter().all(Repair::names_every_part) {
        sentences.push("`audit --format hql` gives it for exactly these partitions.");
    }
    sentences.join(" ")
}

/// Each statement's verb, and what follows its PARTITION clause.
fn steps(action: Action, subject: &Subject) -> Vec<(&'static str, String)> {
    let table = &subject.selection.table;
    let scan = if has_usable_footers(subject) { " NOSCAN" } else { "" };
    let analyze = ("ANALYZE", format!("COMPUTE STATISTICS{scan}"));
    match action {
        Action::Analyze => vec![analyze],
        Action::AnalyzeColumns => {
            let names: Vec<String> = table.measurable_columns().map(|column| quote_name(&column.name)).collect();
            let list =
                if names.len() == table.columns.len() { String::new() } else { format!(" {}", names.join(", ")) };
            let for_columns = ("ANALYZE", format!("COMPUTE STATISTICS FOR COLUMNS{list}"));
            let spoils_raw_size =
                table.format() == FileFormat::Parquet && subject.tuning.release.spoils_parquet_size_with_columns();
            if spoils_raw_size { vec![for_columns, analyze] } else { vec![for_columns] }
        }
        Action::Concatenate => vec![("ALTER", "CONCATENATE".to_owned()), analyze],
        Action::Compact => vec![("ALTER", "COMPACT 'major'".to_owned())],
        Action::RewriteData => vec![("OPTIMIZE", "REWRITE DATA".to_owned())],
        Action::ExpireSnapshots => vec![("ALTER", format!("EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST {SNAPSHOTS_KEPT}"))],
    }
}

/// Only a listing shows that there is nothing to read.
fn bytes_to_read(part: &Part) -> Option<i64> {
    part.file_bytes().filter(|&bytes| bytes > 0 || part.listing().is_some())
}

pub(super) fn total(mut sizes: impl Iterator<Item = Option<i64>>) -> Option<i64> {
    sizes.try_fold(0, |sum: i64, bytes| Some(sum.saturating_add(bytes?)))
}

/// FOR COLUMNS turns each value of its clause into a literal of the key's type, and the name of the partition for NULL
/// makes no date or number. So that key, and those after it, go without a value, and the neighbours are read too.
fn widen_null_partitions(targets: &mut Vec<Target>, selection: &Selection) {
    let keys = &selection.table.partition_keys;
    let start_before_null = |name: &str| {
        let mut values = keys.iter().zip(partition_name::values(name));
        let at = values.position(|(key, value)| value == partition_name::NULL_VALUE && !key.ty.is_text())?;
        Some(name.split('/').take(at).collect::<Vec<_>>().join("/"))
    };
    let starts: BTreeSet<String> = targets.iter().filter_map(|(name, _)| start_before_null(name)).collect();
    if starts.is_empty() {
        return;
    }
    // The shortest of those that a name begins with.
    let start_of = |name: &str| {
        let mut ends = [0].into_iter().chain(name.match_indices('/').map(|(at, _)| at));
        ends.find_map(|end| starts.get(&name[..end]))
    };
    let sees_all = selection.parts.len() >= selection.partition_count;
    let mut wide: BTreeMap<&str, Option<i64>> = BTreeMap::new();
    for part in &selection.parts {
        if let Some(start) = start_of(&part.name) {
            let bytes = wide.entry(start).or_insert(sees_all.then_some(0));
            *bytes = total([*bytes, part.file_bytes()].into_iter());
        }
    }
    targets.retain(|(name, _)| start_of(name).is_none());
    targets.extend(wide.into_iter().map(|(start, bytes)| (start.into(), bytes)));
}

/// For text, NOSCAN marks 0 rows as accurate.
fn has_usable_footers(subject: &Subject) -> bool {
    let table = &subject.selection.table;
    let is_parquet = table.format() == FileFormat::Parquet && subject.tuning.release.reads_parquet_footers();
    !table.is_transactional() && (table.format() == FileFormat::Orc || is_parquet)
}
