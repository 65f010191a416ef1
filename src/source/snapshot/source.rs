//! A snapshot as a source. It never lists files: it gives the sizes that were listed when it was taken.

use std::sync::Arc;

use super::read::{Opened, Snapshot};
use crate::base::secret::redact;
use crate::catalog::{Depth, Table, TableName};
use crate::source::{self, About, Captured, Error, KeysFor, Reading, Reason, Result, Sink, Source, Unreadable};

impl Source for Snapshot {
    fn about(&self, keys: KeysFor) -> Result<About> {
        let header = &self.index.header;
        let keys = keys(header.hive_version.as_deref());
        let settings = header.settings.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        Ok(About {
            label: self.label.clone(),
            version: header.hive_version.clone(),
            version_basis: crate::source::version_basis(header.hive_version.as_deref()),
            settings: settings.map(|(key, value)| (key.clone(), redact(key, value.clone()))).collect(),
            ..About::default()
        })
    }

    fn databases(&self) -> Result<Vec<String>> {
        Ok(self.index.databases.iter().cloned().collect())
    }

    fn table_names(&self, database: &str) -> Result<Option<Vec<String>>> {
        let first = TableName::new(database, "");
        let tables =
            self.index.tables.range(&first..).map(|(name, _)| name).take_while(|it| it.database == first.database);
        Ok(self.index.databases.contains(&first.database).then(|| tables.map(|it| it.name.clone()).collect()))
    }

    /// A snapshot does not say which of them have rewriting disabled.
    fn materialized_views(&self, database: &str) -> Result<Vec<String>> {
        let views = self.index.materialized_views.iter().filter(|it| it.database == database);
        Ok(views.map(|it| it.name.clone()).collect())
    }

    fn table(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        self.at(name, |table, _| Ok(Arc::new(table.restore())))
    }

    fn record(&self, table: &Table) -> Result<source::Record> {
        let stored = self.within(&table.name, |stored, _| Ok(stored.iceberg))?;
        Ok(stored.map_or_else(source::Record::absent, |it| it.restore(self, &table.name)))
    }

    fn reading(&self) -> Reading<'_> {
        Reading::InPieces(self)
    }

    fn survey(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        self.read_all(&tables, depth, &mut |table| sink(table.map(|it| it.selection)))
    }

    fn capture(&self, tables: Vec<TableName>, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.read_all(&tables, &Depth::EVERYTHING, sink)
    }
}

impl Snapshot {
    fn read_all(&self, tables: &[TableName], depth: &Depth, sink: &mut Sink<'_, Captured>) -> Result<()> {
        tables.iter().try_for_each(|name| {
            match self.within(name, |stored, lines| Opened::new(stored, depth).read_all(lines)) {
                Ok(captured) if captured.selection.table.is_iceberg() => {
                    let record = self.record(&captured.selection.table)?;
                    sink(Ok(captured.with_record(record, depth)?))
                }
                Ok(captured) => sink(Ok(captured)),
                Err(Error::Unreadable { table, reason }) => {
                    sink(Err(Unreadable { table, reason: Reason::Failed(reason) }))
                }
                Err(other) => Err(other),
            }
        })
    }
}
