//! The report of `audit` for a terminal.

use super::by_table::Faulty;
use super::{Audit, TableRow};
use crate::base::number::{counted, grouped, size};
use crate::report::page::{Line, Page, Tone};
use crate::report::shared::{count_or_unknown, or_unknown, render_repair};

impl Audit {
    /// Shows every finding under its table, and then the `top` largest tables.
    pub(crate) fn render(&self, top: usize, by_owner: bool, page: &mut Page) {
        page.title(&self.title());
        self.summary().iter().for_each(|line| page.text(0, line));
        for section in self.sections(by_owner) {
            section.heading.iter().for_each(|heading| page.title(heading));
            for table in &section.tables {
                page.heading(&if by_owner { table.name().to_owned() } else { table.title() });
                table.render(page);
            }
        }
        if !self.unreadable.is_empty() {
            page.heading("Not read");
            self.unreadable.iter().for_each(|it| page.bullet(&format!("{}: {}", it.table, it.reason)));
        }
        let shown = &self.tables[..top.min(self.tables.len())];
        if !shown.is_empty() {
            page.heading("Tables, with the reducers for a full scan");
            page.table(
                &["~Table", ">Partitions", ">Rows", ">On disk", ">Reducers", ">Advised"],
                shown.iter().map(TableRow::line).collect(),
            );
        }
        let legend = [
            (shown.iter().any(|it| it.totals.partial), "+ Some partitions lack figures, so there are more.".to_owned()),
            (
                shown.iter().any(|it| it.full_scan.approximate),
                "~ Approximate: Hive would also look at files or column statistics. `advise` does.".to_owned(),
            ),
            (
                shown.iter().any(|it| it.full_scan.usual_period.is_some()),
                "* For a usual recent period, not the table's whole history.".to_owned(),
            ),
            (
                shown.len() < self.tables.len(),
                format!(
                    "{} not shown; raise --top, or use another --format.",
                    counted(self.tables.len() - shown.len(), "smaller table")
                ),
            ),
        ];
        legend.iter().filter(|(applies, _)| *applies).for_each(|(_, line)| page.text(2, line));
        self.context.render_briefly(None, page);
    }
}

impl Faulty<'_> {
    /// What is wrong, and then the one repair for all of it.
    fn render(&self, page: &mut Page) {
        for finding in &self.findings {
            finding.render_fault(&finding.bytes.map_or("size unknown".into(), size), page);
            if finding.repair.is_none() {
                page.text(4, &finding.remedy);
            }
        }
        if let Some(repair) = self.repair(None) {
            page.labelled(Tone::Good, "repair", "");
            render_repair(&repair.steps, &repair.describe(), page);
        }
    }
}

impl TableRow {
    /// A `+` marks a count of rows that some partitions are missing from.
    pub(super) fn partitions_and_rows(&self) -> [String; 2] {
        let totals = &self.totals;
        let partitions = match totals.partitions {
            Some(0) => "-".to_owned(),
            count => or_unknown(count, |count| grouped(count as i64)),
        };
        [partitions, count_or_unknown(totals.rows) + if totals.partial && totals.rows.is_some() { "+" } else { "" }]
    }

    fn line(&self) -> Line {
        let totals = &self.totals;
        let name =
            if totals.kind == "table" { totals.name.clone() } else { format!("{} ({})", totals.name, totals.kind) };
        let [partitions, rows] = self.partitions_and_rows();
        let [rows, bytes] =
            if totals.kind == "view" { ["-".into(), "-".into()] } else { [rows, or_unknown(totals.on_disk(), size)] };
        let [now, advised] = self.full_scan.shown();
        [name, partitions, rows, bytes, now, advised].into()
    }
}
