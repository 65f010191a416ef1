//! The report of `audit` for a terminal.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Audit, TableRow};
use crate::base::number::{counted, grouped, size};
use crate::report::FindingView;
use crate::report::page::{Line, Page};
use crate::report::shared::{count_or_unknown, or_unknown, render_findings};

impl Audit {
    /// Shows every finding under its table, and then the `top` largest tables.
    pub(crate) fn render(&self, top: usize, by_owner: bool, page: &mut Page) {
        page.title(&self.title());
        self.summary().iter().for_each(|line| page.text(0, line));
        let tables = groups(&self.findings, |it| it.table.as_str());
        if by_owner {
            for tables in groups(&tables, |findings| findings[0].owner.as_deref()) {
                let owner = tables[0][0].owner.as_ref().map_or("With no owner".into(), |it| format!("Owned by {it}"));
                page.title(&format!("{owner}: {} with findings", counted(tables.len(), "table")));
                tables.iter().for_each(|findings| render_table(findings, "", page));
            }
        } else {
            for findings in &tables {
                let owner = findings[0].owner.as_ref().map(|it| format!(", owned by {it}")).unwrap_or_default();
                render_table(findings, &owner, page);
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
        self.context.render(page);
    }
}

/// The items that share a key. Each group stands where its first item stood.
fn groups<'a, T, K: Hash + Eq>(items: &'a [T], key: impl Fn(&'a T) -> K) -> Vec<Vec<&'a T>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<&T>> = Vec::new();
    for item in items {
        let place = *places.entry(key(item)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(item);
    }
    groups
}

/// `findings` are all those of one table.
fn render_table(findings: &[&FindingView], after_name: &str, page: &mut Page) {
    page.heading(&format!("{}{after_name}", findings[0].table));
    render_findings(findings.iter().copied(), |it| it.bytes.map_or("size unknown".into(), size), page);
}

impl TableRow {
    fn line(&self) -> Line {
        let totals = &self.totals;
        let name =
            if totals.kind == "table" { totals.name.clone() } else { format!("{} ({})", totals.name, totals.kind) };
        let partitions = if totals.partitions == Some(0) {
            "-".to_owned()
        } else {
            or_unknown(totals.partitions, |count| grouped(count as i64))
        };
        let rows = count_or_unknown(totals.rows) + if totals.partial && totals.rows.is_some() { "+" } else { "" };
        let [rows, bytes] =
            if totals.kind == "view" { ["-".into(), "-".into()] } else { [rows, or_unknown(totals.on_disk(), size)] };
        let [now, advised] = self.full_scan.shown();
        [name, partitions, rows, bytes, now, advised].into()
    }
}
