//! What several reports have in common.

use serde::Serialize;

use super::page::{Page, Tone};
use crate::base::number::grouped;
use crate::catalog::{Figure, ForeignStats, Lake, Selection};
use crate::rules::{Finding, Repair, Severity};

const STATEMENTS_IN_BRIEF: usize = 2;
/// A merge takes two statements for each partition, which would bury the rest of a report.
const STATEMENTS_IN_STEP: usize = 6;

/// What a report rests on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Context {
    pub source: String,
    pub hive_version: String,
    /// The modelled release that stands for that version.
    pub release: String,
    /// Assumptions, and lines of the user's that had no effect.
    pub notes: Vec<String>,
    /// Input that was passed over and may hold a setting, a stage or a partition. The exit status is then 2.
    pub unread: Vec<String>,
    /// Those of the notes that nearly every report has, each with a few words that say the same.
    #[serde(skip)]
    pub(crate) assumptions: Vec<(String, String)>,
}

impl Context {
    /// All the usual assumptions in one sentence, if any applies.
    pub(crate) fn assumed(&self) -> Option<String> {
        let short: Vec<&str> = self.assumptions.iter().map(|(_, words)| words.as_str()).collect();
        (!short.is_empty()).then(|| format!("Assumed: {}.", short.join(", ")))
    }

    pub(crate) fn other_notes(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().filter(|note| self.assumptions.iter().all(|(whole, _)| whole != *note))
    }

    /// `hint` is a sentence on how to see more.
    pub(super) fn render_briefly(&self, hint: Option<&str>, page: &mut Page) {
        let sentences = [Some(format!("From {}.", self.source)), self.assumed(), hint.map(str::to_owned)];
        page.blank();
        page.text(0, &sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
        self.unread.iter().for_each(|it| page.bullet(&format!("Not read: {it}")));
        self.other_notes().for_each(|note| page.bullet(note));
    }

    pub(super) fn render(&self, page: &mut Page) {
        page.heading(&format!("From {}, for Hive {}", self.source, self.hive_version));
        self.unread.iter().for_each(|it| page.bullet(&format!("Not read: {it}")));
        self.notes.iter().for_each(|note| page.bullet(note));
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableTotals {
    pub name: String,
    /// `table`, `view`, `Iceberg table` and so on.
    pub kind: String,
    pub owner: Option<String>,
    /// How many were selected; 0 for a table without partitions.
    pub partitions: Option<usize>,
    pub rows: Option<i64>,
    pub raw_bytes: Option<i64>,
    pub total_bytes: Option<i64>,
    pub files: Option<i64>,
    /// Whether some partitions lack a figure, which makes its sum a lower bound.
    pub partial: bool,
    pub foreign: Option<Foreign>,
    /// Only for an Iceberg table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iceberg: Option<Box<Iceberg>>,
}

/// What an Iceberg table has beside its totals. Its deletes are those that apply to the files that are counted.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Iceberg {
    /// If not, the totals are the catalog's summary of the whole table.
    pub manifests_read: bool,
    pub format_version: Option<u32>,
    pub snapshots: Option<i64>,
    /// How new files are partitioned, as in `day(sold_at)`.
    pub partitioning: Option<Vec<String>>,
    pub delete_files: Option<i64>,
    /// The rows that these take from the counted files are not among the table's `rows`.
    pub position_deletes: Option<i64>,
    /// Each may take away any number of rows, so those are still among the table's `rows`.
    pub equality_deletes: Option<i64>,
}

impl Iceberg {
    fn of(lake: &Lake) -> Self {
        Self {
            manifests_read: lake.unread.is_none(),
            format_version: lake.format_version,
            snapshots: lake.snapshots,
            partitioning: lake.partitioning.clone(),
            delete_files: lake.deletes.map(|it| it.files),
            position_deletes: lake.deletes.map(|it| it.by_position),
            equality_deletes: lake.deletes.map(|it| it.by_equality),
        }
    }
}

/// What another engine has recorded for the table as a whole. Hive does not read it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Foreign {
    pub writer: &'static str,
    pub rows: Option<i64>,
    pub bytes: Option<i64>,
}

impl Foreign {
    fn of(selection: &Selection) -> Option<Self> {
        let found = ForeignStats::find(|key| {
            selection.table.parameters.get(key).map_or(Figure::ABSENT, |text| Figure::parse(text))
        })?;
        Some(Self { writer: found.writer, rows: found.rows.known(), bytes: found.bytes.known() })
    }
}

impl TableTotals {
    pub(super) fn new(selection: &Selection) -> Self {
        let (table, totals) = (&selection.table, selection.totals());
        let kind = table.kind();
        Self {
            name: table.name.to_string(),
            kind: kind.to_string(),
            owner: table.owner.clone(),
            partitions: selection.partitions(),
            foreign: Foreign::of(selection),
            iceberg: selection.lake.as_deref().map(Iceberg::of).map(Box::new),
            rows: totals.rows,
            raw_bytes: totals.raw_bytes,
            total_bytes: totals.total_bytes,
            files: totals.files,
            partial: totals.is_partial,
        }
    }

    /// A recorded size of 0 beside rows says nothing of the files.
    pub(crate) fn on_disk(&self) -> Option<i64> {
        self.total_bytes.filter(|&bytes| bytes > 0 || self.rows.is_none_or(|rows| rows == 0))
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FindingView {
    pub rule: &'static str,
    pub table: String,
    pub owner: Option<String>,
    pub severity: Severity,
    pub message: String,
    /// The bytes on disk that it concerns.
    pub bytes: Option<i64>,
    pub share: f64,
    /// Statements to run, or else the remedy in words.
    pub fix: String,
    pub remedy: String,
    pub scan_bytes: Option<i64>,
    /// What other rules found that the same fix mends.
    pub also: Vec<AlsoMended>,
    #[serde(skip)]
    pub(super) repair: Option<Repair>,
}

/// A finding that shares the repair of another.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AlsoMended {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
}

impl FindingView {
    pub(super) fn new(finding: Finding) -> Self {
        let Finding { rule, table, owner, severity, message, bytes, share, remedy, repair, also, .. } = finding;
        let fix = repair.as_ref().map_or(remedy.clone(), script_of);
        let scan_bytes = repair.as_ref().and_then(Repair::bytes_read);
        Self {
            rule,
            table: table.to_string(),
            owner,
            severity,
            message,
            bytes,
            share,
            fix: fix.trim_end().to_owned(),
            remedy,
            scan_bytes,
            also: also
                .into_iter()
                .map(|it| AlsoMended { rule: it.rule, severity: it.severity, message: it.message })
                .collect(),
            repair,
        }
    }

    /// Its own message, and then each of the other rules'.
    pub(super) fn messages(&self) -> Vec<String> {
        let others = self.also.iter().map(|it| format!("Also {}: {}", it.rule, it.message));
        [self.message.clone()].into_iter().chain(others).collect()
    }

    /// What is wrong, and the statements that mend it, or else the remedy in words.
    pub(super) fn render_briefly(&self, page: &mut Page) {
        let (table, message) = (&self.table, &self.message);
        let Some(repair) = &self.repair else { return page.bullet(&format!("{table}: {message} {}", self.remedy)) };
        let next = repair.caution.unwrap_or("Repair that, and advise again:");
        page.bullet(&format!("{table}: {message} {next}"));
        render_statements(repair, STATEMENTS_IN_BRIEF, 4, page);
    }

    /// What is wrong. `title` follows the severity and the rule.
    pub(super) fn render_fault(&self, title: &str, page: &mut Page) {
        let tone = match self.severity {
            Severity::Error => Tone::Bad,
            Severity::Warning => Tone::Doubtful,
            Severity::Info => Tone::Plain,
        };
        page.labelled(tone, &format!("{} {}", self.severity, self.rule), title);
        self.messages().iter().for_each(|message| page.text(4, message));
    }
}

/// The statements of these steps, then `remedy`, and then why any of them needs care.
pub(super) fn render_repair(steps: &[Repair], remedy: &str, page: &mut Page) {
    steps.iter().for_each(|step| render_statements(step, STATEMENTS_IN_STEP, 6, page));
    page.text(4, remedy);
    let mut cautions: Vec<&str> = steps.iter().filter_map(|it| it.caution).collect();
    cautions.dedup();
    cautions.iter().for_each(|caution| page.text(4, caution));
}

/// A repair as HiveQL. One that needs care is a comment that says why.
pub(super) fn script_of(repair: &Repair) -> String {
    match repair.caution {
        Some(caution) => super::hql::comments(caution) + &super::hql::commented(&repair.statements()),
        None => super::hql::runnable(&repair.statements()),
    }
}

/// The first statements of a repair, up to `most`. They are comments if the repair needs care.
fn render_statements(repair: &Repair, most: usize, indent: usize, page: &mut Page) {
    let statements = repair.statements();
    for statement in statements.iter().take(most) {
        let line = if repair.caution.is_some() { format!("-- {statement}") } else { format!("{statement};") };
        page.code(indent, &line);
    }
    if statements.len() > most {
        page.text(indent, "-- and so on; `hivetune audit --format hql` gives every statement");
    }
}

/// Each finding under its `title`.
pub(super) fn render_findings<'a>(
    findings: impl IntoIterator<Item = &'a FindingView>,
    title: impl Fn(&FindingView) -> String,
    page: &mut Page,
) {
    for finding in findings {
        finding.render_fault(&title(finding), page);
        render_repair(finding.repair.as_slice(), &finding.remedy, page);
        page.blank();
    }
}

pub(super) fn or_unknown<T>(figure: Option<T>, show: impl Fn(T) -> String) -> String {
    figure.map_or("unknown".to_owned(), show)
}

pub(super) fn count_or_unknown(figure: Option<impl Into<i128>>) -> String {
    or_unknown(figure, grouped)
}
