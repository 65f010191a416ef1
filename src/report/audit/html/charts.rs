//! The bar charts at the top of the audit's page.

use std::cmp::Reverse;

use super::row::Row;
use crate::base::number::{counted, percent_of, size};
use crate::report::FindingView;
use crate::report::audit::Audit;
use crate::report::audit::by_table::groups;
use crate::rules::Severity;

const MOST_BARS: usize = 12;

pub struct Chart {
    pub heading: &'static str,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub label: String,
    pub value: String,
    /// Each a class, and a width in percent.
    pub segments: Vec<(String, f64)>,
}

/// Those that have something to show.
pub fn of(audit: &Audit, rows: &[Row]) -> Vec<Chart> {
    let mut charts = vec![
        Chart { heading: "Where the bytes are", bars: largest_tables(rows) },
        Chart { heading: "Findings by rule", bars: findings_by(audit, |it| it.rule) },
    ];
    let owners = findings_by(audit, |it| it.owner.as_deref().unwrap_or("no owner"));
    if owners.len() > 1 {
        charts.push(Chart { heading: "Findings by owner", bars: owners });
    }
    charts.retain(|chart| !chart.bars.is_empty());
    charts
}

/// Each with the share that its worst finding concerns.
fn largest_tables(rows: &[Row]) -> Vec<Bar> {
    let mut sized: Vec<(i64, &Row)> =
        rows.iter().filter_map(|row| Some((row.table.totals.total_bytes.filter(|&bytes| bytes > 0)?, row))).collect();
    sized.sort_by_key(|(bytes, _)| Reverse(*bytes));
    let bar = |&(bytes, row): &(i64, &Row)| {
        let whole = percent_of(bytes, sized[0].0);
        let worst = row.findings().iter().max_by_key(|it| (it.severity, it.bytes));
        let affected = worst.map(|it| (it.severity.to_string(), whole * it.share));
        let rest = ("fine".to_owned(), whole - affected.as_ref().map_or(0.0, |(_, width)| *width));
        let segments = affected.into_iter().chain([rest]).collect();
        Bar { label: row.table.totals.name.clone(), value: size(bytes), segments }
    };
    sized.iter().take(MOST_BARS).map(bar).collect()
}

/// The labels that most findings have.
fn findings_by(audit: &Audit, label: fn(&FindingView) -> &str) -> Vec<Bar> {
    let mut alike = groups(&audit.findings, |&it| label(it));
    alike.sort_by_key(|findings| Reverse(findings.len()));
    let bar = |findings: &Vec<&FindingView>| {
        let segment = |severity: Severity| {
            let count = findings.iter().filter(|it| it.severity == severity).count();
            (severity.to_string(), percent_of(count as i64, alike[0].len() as i64))
        };
        Bar {
            label: label(findings[0]).to_owned(),
            value: counted(findings.len(), "finding"),
            segments: [Severity::Error, Severity::Warning, Severity::Info].map(segment).into(),
        }
    };
    alike.iter().take(MOST_BARS).map(bar).collect()
}
