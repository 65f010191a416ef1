//! Audits whole databases.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::Session;
use super::error::Result;
use super::request::Aims;
use super::tables::TableFilter;
use crate::advice::{self, Forecast, Goal};
use crate::base::number::counted;
use crate::base::text::first_few;
use crate::catalog::{Columns, Depth, List, Selection, Table, TableKind, TableName};
use crate::plan::{self, Context, Found, Tables};
use crate::report::audit::{Audit, FullScan, PeriodScan, TableRow};
use crate::rules::{Finding, RULES, Severity, Shuffle, Subject, Thresholds, one_per_repair};
use crate::settings::{Settings, Tuning};
use crate::source::Source;

/// A share must grow by more than this to count as worse, so that one more day's partition does not.
const NOTICEABLE_GROWTH: f64 = 0.01;

#[derive(Default)]
pub struct AuditOptions {
    /// Codes. None selected means all.
    pub select: Vec<String>,
    pub ignore: Vec<String>,
    pub thresholds: Thresholds,
    pub tables: TableFilter,
    /// Whether to list every location, and hold the statistics against what is there.
    pub checks_files: bool,
}

/// Told the number of tables done, and of all, as each is finished.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

struct Auditor<'a> {
    options: &'a AuditOptions,
    settings: Settings,
    tuning: Tuning,
    goal: Goal,
}

struct OneTable(Arc<Table>);

impl Tables for OneTable {
    fn find(&mut self, _: &TableName) -> std::result::Result<Found, plan::Missing> {
        Ok(Found::Table(self.0.clone()))
    }
}

impl Session {
    /// `databases` is None for all. With a `baseline`, only findings that are new or worse are kept.
    pub fn audit(
        &mut self,
        databases: Option<&[String]>,
        options: &AuditOptions,
        aims: Aims,
        baseline: Option<&dyn Source>,
        progress: Progress,
    ) -> Result<Audit> {
        let auditor = Auditor {
            options,
            settings: self.settings.clone(),
            tuning: Tuning::read(&self.settings)?,
            goal: self.goal(aims, true),
        };
        let (databases, tables) = self.list(databases, &options.tables)?;
        let known = baseline.map(|baseline| auditor.known_findings(baseline, &tables)).transpose()?;
        let mut audit =
            Audit::new(self.context(), auditor.tuning.engine, databases.into_iter().collect(), known.is_some());
        let (mut done, all) = (0, tables.len());
        let (depth, mut unlisted) = (auditor.depth(), BTreeMap::new());
        let mut gaps: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        self.catalog.source().survey(tables, &depth, &mut |table| {
            match table {
                Ok(selection) => {
                    let (scan, findings) = auditor.judge(&selection);
                    if let count @ 1.. = depth.unlisted(&selection) {
                        unlisted.insert(selection.table.name.to_string(), count);
                    }
                    for gap in &selection.gaps {
                        gaps.entry(gap.clone()).or_default().insert(selection.table.name.to_string());
                    }
                    let (news, old) = findings.into_iter().partition(|finding| is_news(finding, known.as_ref()));
                    audit.add(TableRow::new(&selection, scan), one_per_repair(old).len(), one_per_repair(news));
                }
                Err(unreadable) => {
                    audit.add_unreadable(unreadable.was_dropped(), &unreadable.table, unreadable.reason.to_string())
                }
            }
            done += 1;
            progress(done, all);
            Ok(())
        })?;
        let note =
            |(gap, tables): (String, BTreeSet<String>)| format!("{}: {gap}.", first_few(&Vec::from_iter(tables), 5));
        audit.context.notes.extend(gaps.into_iter().map(note).chain(self.catalog.source().notes()));
        audit.context.unread = self.context().unread;
        if !unlisted.is_empty() {
            audit.context.unread.push(format!(
                "--check-files could not list {} of {}; check that they exist and can be read from here, or leave the flag out",
                counted(unlisted.values().sum::<usize>(), "location"),
                first_few(&unlisted.keys().collect::<Vec<_>>(), 3)
            ));
        }
        audit.rank();
        Ok(audit)
    }
}

type Known = HashMap<(TableName, &'static str), (Severity, f64)>;

fn is_news(finding: &Finding, known: Option<&Known>) -> bool {
    let before = known.and_then(|known| known.get(&(finding.table.clone(), finding.rule)));
    before.is_none_or(|&(severity, share)| finding.severity > severity || finding.share > share + NOTICEABLE_GROWTH)
}

impl Auditor<'_> {
    fn depth(&self) -> Depth {
        Depth {
            parameters: false,
            list: if self.options.checks_files { List::Visible } else { List::None },
            columns: match self.tuning.fetches_column_stats() {
                true if self.tuning.release.marks_columns() => Columns::IfMarked,
                true => Columns::All,
                false => Columns::None,
            },
        }
    }

    fn known_findings(&self, baseline: &dyn Source, tables: &[TableName]) -> Result<Known> {
        let mut stored = BTreeSet::new();
        for database in baseline.databases()? {
            stored.extend(
                baseline.table_names(&database)?.into_iter().flatten().map(|name| TableName::new(&database, &name)),
            );
        }
        let mut known = Known::new();
        baseline.survey(
            tables.iter().filter(|table| stored.contains(table)).cloned().collect(),
            &self.depth(),
            &mut |table| {
                let findings = table.iter().flat_map(|selection| self.judge(selection).1);
                known
                    .extend(findings.map(|finding| ((finding.table, finding.rule), (finding.severity, finding.share))));
                Ok(())
            },
        )?;
        Ok(known)
    }

    /// A shuffle of the selection. None for a view, or a table whose own statistics we do not read.
    fn forecast(&self, selection: &Selection) -> Option<Forecast> {
        let (table, tuning, selections) = (&selection.table, &self.tuning, std::slice::from_ref(selection));
        let context = Context { database: &table.name.database, tuning, now: Default::default(), is_traced: false };
        let query = (table.kind() == TableKind::Files || table.is_iceberg())
            .then(|| plan::whole_table_query(&table.name, None))?;
        let prepared = plan::prepare(&query, &mut OneTable(table.clone()), &context).ok()?;
        Some(Forecast::of_plan(prepared.plan(selections, tuning), selections, &self.settings, tuning, self.goal.slots))
    }

    fn judge(&self, selection: &Selection) -> (Option<FullScan>, Vec<Finding>) {
        let Some(whole) = self.forecast(selection) else {
            return (None, self.findings(selection, None));
        };
        let period = selection.usual_period().and_then(|(name, period)| Some((name, self.forecast(&period)?)));
        let judged = period.as_ref().map_or(&whole, |(_, forecast)| forecast);
        let shuffle = judged.stages.last().and_then(|stage| stage.reduce()).map(|reduce| Shuffle {
            reduce,
            likely_bytes: judged.likely.last().and_then(|it| Some(it.as_ref()?.bytes.mid)),
            period: period.as_ref().map(|(name, _)| name.as_str()),
        });
        let findings = self.findings(selection, shuffle);

        let advised = advice::best_reducers(judged, &self.tuning, self.goal);
        let outcomes = |forecast: &Forecast| {
            [&self.tuning, &advised].map(|tuning| advice::outcomes(forecast, tuning, self.goal).pop().flatten())
        };
        let lacks_stats = self.tuning.fetches_column_stats() && selection.columns.is_none()
            || !selection.gaps.is_empty()
            || selection.lake.is_some();
        let period = period.map(|(name, forecast)| PeriodScan::new(name, outcomes(&forecast)));
        (Some(FullScan::new(outcomes(&whole), period, &whole.stages, lacks_stats)), findings)
    }

    fn findings(&self, selection: &Selection, full_scan: Option<Shuffle>) -> Vec<Finding> {
        let AuditOptions { select, ignore, thresholds, .. } = self.options;
        let subject = Subject { selection, tuning: &self.tuning, thresholds, full_scan, columns: None };
        let is_on = |code: &str| {
            (select.is_empty() || select.iter().any(|it| it == code)) && !ignore.iter().any(|it| it == code)
        };
        RULES.iter().filter(|rule| is_on(rule.code)).filter_map(|rule| rule.apply(&subject)).collect()
    }
}
