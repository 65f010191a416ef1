//! Takes a snapshot.

use std::io::Write;

use super::Session;
use super::audit::Progress;
use super::error::Result;
use super::tables::TableFilter;
use crate::source::snapshot::Writer;
use crate::source::{self, Captured, Unreadable};

#[derive(Default)]
pub struct Taken {
    pub tables: usize,
    pub partitions: usize,
    /// These are in the snapshot too, so that reading it gives the same errors.
    pub unreadable: Vec<Unreadable>,
    /// Input that was passed over.
    pub unread: Vec<String>,
    /// What the reading had to do without.
    pub notes: Vec<String>,
}

impl Session {
    /// `databases` is None for all. `taken` is the time in RFC 3339 form.
    pub fn snapshot(
        &mut self,
        databases: Option<&[String]>,
        filter: &TableFilter,
        taken: String,
        out: impl Write,
        progress: Progress,
    ) -> Result<Taken> {
        let failed = |cause| source::Error::Io { action: "writing the snapshot".into(), cause };
        let (databases, tables) = self.list(databases, filter)?;
        let (mut writer, mut summary, all) = (Writer::default(), Taken::default(), tables.len());
        self.catalog.source().capture(tables, &mut |mut table| {
            if !table.as_ref().is_err_and(Unreadable::was_dropped) {
                writer.add(&mut table).map_err(failed)?;
            }
            match table {
                Ok(Captured { selection, .. }) => {
                    (summary.tables, summary.partitions) =
                        (summary.tables + 1, summary.partitions + selection.partition_count)
                }
                Err(unreadable) => summary.unreadable.push(unreadable),
            }
            progress(summary.tables + summary.unreadable.len(), all);
            Ok(())
        })?;
        writer.finish(&self.catalog.about, &databases, taken, out).map_err(failed)?;
        let notes = self.catalog.source().notes();
        Ok(Taken { unread: self.context().unread, notes, ..summary })
    }
}
