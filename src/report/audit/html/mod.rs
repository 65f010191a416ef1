//! The audit as one HTML page that makes no requests. The templates escape every value.
//!
//! The first rows are plain HTML, so the page reads well where scripts are blocked. The rest are compressed, and the
//! page's script unpacks only those that it shows.

mod charts;
mod row;

use std::collections::HashMap;
use std::io::{self, Write};

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::{ParallelIterator, ParallelSlice};
use serde::Serialize;

use super::Audit;
use super::by_table::groups;
use charts::Chart;
use row::Row;

/// How many rows the page shows at first, and how many more each click adds.
const ROWS_AT_ONCE: usize = 200;
/// Larger packs compress better, but a sorted page may unpack one for each of its rows.
const ROWS_IN_PACK: usize = 128;

#[derive(Template)]
#[template(path = "audit.html")]
struct Html<'a> {
    audit: &'a Audit,
    charts: Vec<Chart>,
    first_rows: &'a [Row<'a>],
    /// The sort keys of the other rows, and then their packs. Empty if there are no others.
    packed: Vec<String>,
    style: &'static str,
    script: &'static str,
}

impl Html<'_> {
    fn first_keys(&self) -> String {
        serde_json::json!(self.first_rows.iter().map(Row::keys).collect::<Vec<_>>()).to_string()
    }
}

impl Audit {
    pub(crate) fn write_html(&self, by_owner: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = self.rows();
        if by_owner {
            rows = groups(rows, |row| row.table.totals.owner.as_deref()).into_iter().flatten().collect();
        }
        let (first_rows, others) = rows.split_at(ROWS_AT_ONCE.min(rows.len()));
        let html = Html {
            audit: self,
            charts: charts::of(self, &rows),
            first_rows,
            packed: if others.is_empty() { Vec::new() } else { pack_rows(others)? },
            style: include_str!("../../../../templates/audit.css"),
            script: include_str!("../../../../templates/audit.js"),
        };
        writeln!(out, "{html}")
    }

    /// The tables with findings come first, worst first, and then the others, largest first.
    fn rows(&self) -> Vec<Row<'_>> {
        let ranked = self.faulty_tables().into_iter().enumerate();
        let mut faulty: HashMap<&str, _> = ranked.map(|(rank, table)| (table.name(), (rank, table))).collect();
        let mut rows = Vec::with_capacity(self.tables.len());
        for table in &self.tables {
            let (rank, faulty) = faulty.remove(table.totals.name.as_str()).unzip();
            rows.push((rank.unwrap_or(usize::MAX), Row { table, faulty }));
        }
        rows.sort_by_key(|(rank, _)| *rank);
        rows.into_iter().map(|(_, row)| row).collect()
    }
}

fn pack_rows(rows: &[Row]) -> io::Result<Vec<String>> {
    let keys = pack(&rows.iter().map(Row::keys).collect::<Vec<_>>());
    let packs = rows.par_chunks(ROWS_IN_PACK).map(|rows| pack(&rows.iter().map(Row::to_string).collect::<Vec<_>>()));
    rayon::iter::once(keys).chain(packs).collect()
}

/// JSON, gzipped, in Base64.
fn pack(value: &impl Serialize) -> io::Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&serde_json::to_vec(value)?)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}
