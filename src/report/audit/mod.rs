//! The report of `audit`.

mod by_table;
mod csv;
mod hql;
#[cfg(feature = "cli")]
mod html;
mod terminal;

use std::cmp::Reverse;

use serde::Serialize;

use super::advise::Counts;
use super::shared::or_unknown;
use super::{Context, FindingView, TableTotals};
use crate::advice::Outcome;
use crate::base::Engine;
use crate::base::number::{counted, grouped, size};
use crate::base::text::first_few;
use crate::catalog::{Selection, TableName};
use crate::estimate::Basis;
use crate::plan::{Stage, Work};
use crate::rules::{Finding, Severity};

/// A table's partitions are drawn as at most this many bars.
const MOST_BARS: usize = 48;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Audit {
    #[serde(flatten)]
    pub context: Context,
    pub engine: Engine,
    pub databases: Vec<String>,
    /// With a baseline, how many findings were left out as no worse than in it.
    pub known_findings: Option<usize>,
    /// Largest first.
    pub tables: Vec<TableRow>,
    /// Worst first.
    pub findings: Vec<FindingView>,
    pub unreadable: Vec<Unreadable>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableRow {
    #[serde(flatten)]
    pub totals: TableTotals,
    #[serde(flatten)]
    pub full_scan: FullScan,
    /// Runs of neighbouring partitions: the first one's name, and the size of the largest.
    #[serde(skip)]
    bars: Vec<(String, Option<i64>)>,
}

/// The reducers for a shuffle of the whole table.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FullScan {
    pub reducers: Option<Counts>,
    pub advised: Option<Counts>,
    /// For a table with a history of periods. The advised settings are then those that suit one period.
    pub usual_period: Option<PeriodScan>,
    /// Whether Hive would look at files or column statistics that the audit did not.
    pub approximate: bool,
}

/// The reducers for a shuffle of a usual recent period.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PeriodScan {
    /// Such as `dt=2024-03-04`.
    pub name: String,
    pub reducers: Counts,
    pub advised: Counts,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unreadable {
    pub table: String,
    pub reason: String,
    pub dropped: bool,
}

impl PeriodScan {
    pub(crate) fn new(name: String, [now, advised]: [Option<Outcome>; 2]) -> Self {
        Self { name, reducers: Counts::new(now.as_ref()), advised: Counts::new(advised.as_ref()) }
    }
}

impl FullScan {
    pub(crate) fn new(
        [now, advised]: [Option<Outcome>; 2],
        usual_period: Option<PeriodScan>,
        stages: &[Stage],
        lacks_stats: bool,
    ) -> Self {
        let would_list = |work: &Work| matches!(work, Work::Map(Some(it)) if it.basis == Basis::TotalSizeForFiles);
        Self {
            reducers: Some(Counts::new(now.as_ref())),
            advised: Some(Counts::new(advised.as_ref())),
            usual_period,
            approximate: lacks_stats || stages.iter().any(|stage| would_list(&stage.work)),
        }
    }

    /// The counts now and as advised. A view has none.
    fn starts(&self) -> [Option<Option<i32>>; 2] {
        [&self.reducers, &self.advised].map(|counts| counts.as_ref().map(|it| it.start))
    }

    /// Those that a person is shown: the usual period's, if there is one.
    fn judged_starts(&self) -> [Option<Option<i32>>; 2] {
        self.usual_period.as_ref().map_or(self.starts(), |it| [Some(it.reducers.start), Some(it.advised.start)])
    }

    fn shown(&self) -> [String; 2] {
        let before = if self.approximate { "~" } else { "" };
        let after = if self.usual_period.is_some() { "*" } else { "" };
        let show = |start: Option<i32>| or_unknown(start, |count| format!("{before}{}{after}", grouped(count)));
        self.judged_starts().map(|start| start.map_or("-".to_owned(), show))
    }
}

impl TableRow {
    pub(crate) fn new(selection: &Selection, full_scan: Option<FullScan>) -> Self {
        let totals = TableTotals::new(selection);
        let partitions =
            if selection.is_summed() || !selection.table.is_partitioned() { &[] } else { selection.parts.as_slice() };
        let runs = partitions.chunks(partitions.len().div_ceil(MOST_BARS).max(1));
        let bars = runs
            .map(|run| (run[0].name.to_string(), run.iter().filter_map(|part| part.stats.total_bytes.known()).max()))
            .collect();
        Self { totals, full_scan: full_scan.unwrap_or_default(), bars }
    }
}

impl Audit {
    pub(crate) fn new(context: Context, engine: Engine, databases: Vec<String>, has_baseline: bool) -> Self {
        Self {
            context,
            engine,
            databases,
            known_findings: has_baseline.then_some(0),
            tables: Vec::new(),
            findings: Vec::new(),
            unreadable: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, table: TableRow, known_findings: usize, findings: Vec<Finding>) {
        self.tables.push(table);
        self.known_findings = self.known_findings.map(|known| known + known_findings);
        self.findings.extend(findings.into_iter().map(FindingView::new));
    }

    pub(crate) fn add_unreadable(&mut self, dropped: bool, table: &TableName, reason: String) {
        self.unreadable.push(Unreadable { table: table.to_string(), reason, dropped });
    }

    /// A table's findings keep the order of the rules among equals.
    pub(crate) fn rank(&mut self) {
        self.tables.sort_by(|a, b| {
            (Reverse(a.totals.total_bytes), &a.totals.name).cmp(&(Reverse(b.totals.total_bytes), &b.totals.name))
        });
        self.findings.sort_by(|a, b| {
            (Reverse((a.bytes, a.severity)), &a.table).cmp(&(Reverse((b.bytes, b.severity)), &b.table))
        });
        self.unreadable.sort_by(|a, b| a.table.cmp(&b.table));
    }

    fn is_whole(&self) -> bool {
        self.context.unread.is_empty() && self.unreadable.iter().all(|table| table.dropped)
    }

    fn title(&self) -> String {
        format!("Audit of {} on {}", first_few(&self.databases, 3), self.engine)
    }

    fn summary(&self) -> Vec<String> {
        let partitions: usize =
            self.tables.iter().filter_map(|table| table.totals.partitions).fold(0, usize::saturating_add);
        let bytes = self.tables.iter().filter_map(|table| table.totals.total_bytes).reduce(i64::saturating_add);
        let on_disk = bytes.map(|bytes| format!(", {} on record", size(bytes))).unwrap_or_default();
        let of = |severity: Severity| self.findings.iter().filter(|finding| finding.severity == severity).count();
        let found = match (self.findings.len(), self.known_findings) {
            (0, _) if !self.is_whole() => "No findings in what was read.".to_owned(),
            (0, None) => "No findings.".to_owned(),
            (0, Some(_)) => "Nothing is new or worse.".to_owned(),
            (count, _) => format!(
                "{}: {}, {} and {} for information.",
                counted(count, "finding"),
                counted(of(Severity::Error), "error"),
                counted(of(Severity::Warning), "warning"),
                of(Severity::Info)
            ),
        };
        let known = self
            .known_findings
            .map(|known| format!("Left out as no worse than in the baseline: {}.", counted(known, "finding")));
        let unjudged = self.tables.iter().filter(|table| table.full_scan.reducers.is_none()).count();
        let unjudged = (unjudged > 0)
            .then(|| format!("Views, and tables that keep their own statistics, get no verdict: {unjudged} here."));
        let unreadable = (!self.unreadable.is_empty())
            .then(|| format!("{} could not be read.", counted(self.unreadable.len(), "table")));
        let read = format!("{}, {}{on_disk}.", counted(self.tables.len(), "table"), counted(partitions, "partition"));
        [Some(read), Some(found), known, unjudged, unreadable].into_iter().flatten().collect()
    }
}
