//! One table's row in the audit's page.

use askama::Template;
use serde::Serialize;

use crate::base::number::{percent_of, size};
use crate::report::FindingView;
use crate::report::audit::TableRow;
use crate::report::audit::by_table::Faulty;
use crate::report::shared::{count_or_unknown, or_unknown, script_of};
use crate::rules::TableRepair;

#[derive(Template)]
#[template(path = "audit-row.html")]
pub struct Row<'a> {
    pub table: &'a TableRow,
    pub faulty: Option<Faulty<'a>>,
}

/// What the page's script filters and sorts by, as a JSON array: the table's name, its owner, the rules that it
/// breaks, and a number for each further column. An unknown number is -1.
#[derive(Serialize)]
pub struct Keys<'a>(&'a str, &'a str, String, [i64; 8]);

impl Row<'_> {
    pub fn findings(&self) -> &[&FindingView] {
        self.faulty.as_ref().map_or(&[], |it| &it.findings)
    }

    pub fn keys(&self) -> Keys<'_> {
        let totals = &self.table.totals;
        let rules = self.findings().iter().flat_map(|it| it.also.iter().map(|other| other.rule).chain([it.rule]));
        let severity = self.findings().iter().map(|it| it.severity as i64 + 1).max().unwrap_or(0);
        let [now, advised] = self.table.full_scan.judged_starts().map(|start| start.flatten().map(i64::from));
        let partitions = totals.partitions.map(|count| count as i64);
        let numbers =
            [Some(severity), partitions, totals.rows, totals.raw_bytes, totals.on_disk(), totals.files, now, advised];
        let owner = totals.owner.as_deref().unwrap_or_default();
        Keys(&totals.name, owner, rules.collect::<Vec<_>>().join(" "), numbers.map(|it| it.unwrap_or(-1)))
    }

    /// The cells that follow the findings.
    fn figures(&self) -> Vec<String> {
        let totals = &self.table.totals;
        let [partitions, rows] = self.table.partitions_and_rows();
        let mut cells = vec![
            partitions,
            rows,
            or_unknown(totals.raw_bytes, size),
            or_unknown(totals.on_disk(), size),
            count_or_unknown(totals.files),
        ];
        if totals.kind == "view" {
            cells.fill("-".to_owned());
        }
        cells.extend(self.table.full_scan.shown());
        cells
    }

    /// Its statements, and what they cost.
    fn repair(&self) -> Option<(String, String)> {
        let repair: TableRepair = self.faulty.as_ref()?.repair(None)?;
        Some((repair.steps.iter().map(script_of).collect(), repair.describe()))
    }

    /// Each a tooltip, and a height in percent.
    fn partition_bars(&self) -> Vec<(String, f64)> {
        let bars = &self.table.bars;
        let largest = bars.iter().filter_map(|(_, bytes)| *bytes).max().unwrap_or(0);
        let prefix = if Some(bars.len()) < self.table.totals.partitions { "largest from " } else { "" };
        let bar = |(name, bytes): &(String, Option<i64>)| {
            (format!("{prefix}{name}: {}", or_unknown(*bytes, size)), percent_of(bytes.unwrap_or(0), largest))
        };
        bars.iter().map(bar).collect()
    }
}
