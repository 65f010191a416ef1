//! Pasted descriptions as a source. Those of one table join, and what none of them shows is unknown.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::Result;
use super::{About, Captured, Error, KeysFor, Reading, Record, Sink, Source, Whole};
use crate::base::Release;
use crate::base::number::counted;
use crate::base::secret::redact;
use crate::base::text::first_few;
use crate::catalog::{
    ColumnSummary, Coverage, Depth, Part, PartReader, Selection, StatsByColumn, Table, TableName, clean_parameters,
    partition_name,
};
use crate::paste::describe::{self, Description};

const UNNAMED: (&str, &str) = ("default", "pasted");

#[derive(Default)]
pub struct Pasted {
    files: Vec<String>,
    release: Option<Release>,
    tables: BTreeMap<TableName, Entry>,
    /// The table that a description without a name belongs to.
    latest: Option<TableName>,
    unread: Vec<String>,
}

#[derive(Default)]
struct Entry {
    whole: Description,
    /// Whether the table itself was described, and not only partitions or columns of it.
    is_described: bool,
    partitions: BTreeMap<Vec<String>, Description>,
    columns: StatsByColumn,
    /// Those that were described, with statistics or without.
    seen_columns: Vec<String>,
}

impl Pasted {
    /// `file` names the text in reports and errors.
    pub fn add(&mut self, file: &str, text: &str) -> Result<()> {
        self.files.push(file.to_owned());
        let described = describe::read(text).map_err(|problem| Error::Paste { file: file.to_owned(), problem })?;
        self.unread.extend(described.unread.iter().map(|problem| format!("{file} {problem}")));
        for description in described.descriptions {
            self.release = self.release.max(description.release);
            let name = self.name_of(&description);
            // A table whose database was not known may turn out to have one.
            let homeless = self.tables.remove(&TableName::new(UNNAMED.0, &name.name)).unwrap_or_default();
            self.tables.entry(self.latest.insert(name).clone()).or_insert(homeless).add(description);
        }
        Ok(())
    }

    fn name_of(&self, description: &Description) -> TableName {
        let mut folders = description.storage.location.iter().flat_map(|it| it.trim_end_matches('/').rsplit('/'));
        let table = description.table.as_deref().or(folders.nth(description.partition.as_ref().map_or(0, Vec::len)));
        match (&description.database, table, &self.latest) {
            (Some(database), Some(table), _) => TableName::new(database, table),
            (None, Some(table), _) => {
                self.tables.keys().find(|it| it.name == table).cloned().unwrap_or(TableName::new(UNNAMED.0, table))
            }
            (_, None, Some(latest)) if description.columns.is_empty() => latest.clone(),
            (database, None, _) => TableName::new(database.as_deref().unwrap_or(UNNAMED.0), UNNAMED.1),
        }
    }

    /// A name without a database finds the one table that has it.
    fn find(&self, name: &TableName) -> Option<(&TableName, &Entry)> {
        let mut alike = self
            .tables
            .iter()
            .filter(|(it, _)| it.name == name.name && [&it.database, &name.database].contains(&&UNNAMED.0.to_owned()));
        self.tables.get_key_value(name).or_else(|| alike.next().filter(|_| alike.next().is_none()))
    }
}

impl Entry {
    fn add(&mut self, mut new: Description) {
        if let Some((column, stats)) = new.column_stats.take() {
            self.columns.extend(stats.map(|stats| (column.name.clone(), stats)));
            self.seen_columns.push(column.name.clone());
            if self.whole.columns.iter().all(|it| it.name != column.name) && !self.is_described {
                self.whole.columns.push(column);
            }
        } else if let Some(values) = new.partition.clone() {
            if !self.is_described {
                self.whole = Description {
                    parameters: std::mem::take(&mut self.whole.parameters),
                    created: None,
                    ..new.clone()
                };
                self.whole.storage.location = None;
            }
            self.partitions.insert(values, new);
        } else {
            // A later value takes an earlier one's place, but Spark's view hides nothing that Hive's showed.
            new.parameters.splice(0..0, std::mem::take(&mut self.whole.parameters));
            if new.columns.is_empty() || new.is_from_spark && self.is_described {
                self.whole.parameters = new.parameters;
            } else {
                (self.whole, self.is_described) = (new, true);
            }
        }
    }

    fn table(&self, name: &TableName) -> Table {
        let Description {
            table_type,
            owner,
            created,
            columns,
            partition_keys,
            mut storage,
            parameters,
            view_text,
            keys,
            ..
        } = self.whole.clone();
        storage.location = storage.location.map(|uri| redact("location", uri));
        storage.serde_parameters = clean_parameters(storage.serde_parameters.into_iter().collect());
        let parameters = clean_parameters(parameters);
        let is_external = parameters.get("EXTERNAL").is_some_and(|it| it.eq_ignore_ascii_case("true"));
        let table_type = table_type.unwrap_or(if is_external { "EXTERNAL_TABLE" } else { "unknown" }.to_owned());
        Table {
            name: name.clone(),
            table_type,
            owner,
            created,
            columns,
            partition_keys,
            storage,
            parameters,
            view_text,
            keys,
        }
    }

    /// The parts, what they stand for, and the count of partitions.
    fn parts(&self, table: &Table, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> (Vec<Part>, Coverage, usize) {
        let mut reader = PartReader::default();
        let stated: Option<usize> = table.parameters.get("numPartitions").and_then(|count| count.parse().ok());
        let whole = vec![reader.whole(table)];
        if self.whole.is_from_spark && self.partitions.is_empty() {
            return (whole, Coverage::Hidden, 0);
        } else if !table.keeps_partitions() {
            return (whole, Coverage::Whole, 0);
        }
        let name = |values: &[String]| partition_name::name(&table.partition_keys, values);
        let part = |(values, it): (&Vec<String>, &Description)| {
            let location = it.storage.location.clone().map(|uri| redact("location", uri));
            keep(&name(values)).then(|| depth.part(&mut reader, table, name(values), location, &it.parameters))
        };
        let pasted: Vec<Part> = self.partitions.iter().filter_map(part).collect();
        // A filter on the keys is one that rejects the least or the greatest value, or one of those pasted.
        let rejects = |extreme: &str| !keep(&name(&vec![extreme.to_owned(); table.partition_keys.len()]));
        let is_filtered = pasted.len() < self.partitions.len() || ["\u{1}", "\u{10ffff}"].into_iter().any(rejects);
        match stated {
            Some(count) if count == self.partitions.len() => (pasted, Coverage::Whole, count),
            Some(count) if pasted.is_empty() || !is_filtered => (whole, Coverage::Summed, count),
            None if pasted.is_empty() => (whole, Coverage::TableLevel, 0),
            _ => (pasted, Coverage::SomePartitions, stated.unwrap_or(self.partitions.len())),
        }
    }

    /// What the paste cannot show, with the command that would.
    fn gaps(&self, selection: &Selection, wanted: &[String]) -> Vec<String> {
        let name = &selection.table.name;
        let partition = format!("DESCRIBE FORMATTED {name} PARTITION (..)");
        let coverage = match selection.coverage {
            Coverage::Whole | Coverage::Summed => None,
            Coverage::Hidden => {
                Some(format!("Spark hides Hive's own statistics; paste DESCRIBE FORMATTED {name} from Hive"))
            }
            Coverage::TableLevel => {
                Some(format!("Hive plans from the partitions' own figures, which are not shown; paste {partition}"))
            }
            Coverage::SomePartitions => Some(format!(
                "only the {} pasted can be counted; paste {partition} for any other",
                counted(self.partitions.len(), "partition")
            )),
        };
        let table = (!self.is_described).then(|| {
            format!("the table's own definition, and whether it is ACID, is not shown; paste DESCRIBE FORMATTED {name}")
        });
        let is_marked = |column: &&String| selection.parts.iter().any(|part| part.accuracy.columns.contains(*column));
        let unseen: Vec<&String> =
            wanted.iter().filter(is_marked).filter(|it| !self.seen_columns.contains(it)).collect();
        let columns = (!unseen.is_empty()).then(|| {
            format!(
                "the statistics of {} are not shown; paste DESCRIBE FORMATTED {name} {}",
                first_few(&unseen, 4),
                unseen[0]
            )
        });
        [coverage, table, columns].into_iter().flatten().collect()
    }
}

impl Whole for Pasted {
    /// The partitions whose names `keep` accepts, or the whole of a table that has none.
    fn select(&self, table: &Arc<Table>, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Selection> {
        let (_, entry) =
            self.find(&table.name).ok_or_else(|| Error::NoSuchTable { table: table.name.clone(), near: Vec::new() })?;
        let (parts, coverage, partition_count) = entry.parts(table, keep, depth);
        let wanted = depth.column_names(table, &parts).unwrap_or_default();
        let columns = Some(ColumnSummary { columns: entry.columns.clone(), ..ColumnSummary::default() });
        let selection = Selection { coverage, ..Selection::new(table.clone(), parts, partition_count, columns) };
        Ok(Selection { gaps: entry.gaps(&selection, &wanted), ..selection })
    }
}

impl Source for Pasted {
    fn about(&self, _: KeysFor) -> Result<About> {
        Ok(About {
            label: if self.files.is_empty() { "your settings".to_owned() } else { first_few(&self.files, 3) },
            version: Some(self.release.unwrap_or(Release::V3_1).to_string()),
            version_basis: if self.release.is_some() { "what the paste looks like" } else { "assumed" },
            settings: BTreeMap::new(),
            kind: if self.files.is_empty() { super::Kind::Nothing } else { super::Kind::Paste },
        })
    }

    fn unread(&self) -> Vec<String> {
        self.unread.clone()
    }

    fn databases(&self) -> Result<Vec<String>> {
        let mut names: Vec<String> = self.tables.keys().map(|name| name.database.clone()).collect();
        names.dedup();
        Ok(names)
    }

    fn table_names(&self, database: &str) -> Result<Option<Vec<String>>> {
        let names: Vec<String> =
            self.tables.keys().filter(|it| it.database == database).map(|it| it.name.clone()).collect();
        Ok((!names.is_empty() || database == UNNAMED.0).then_some(names))
    }

    fn table(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        Ok(self.find(name).map(|(name, entry)| Arc::new(entry.table(name))))
    }

    fn reading(&self) -> Reading<'_> {
        Reading::AtOnce(self)
    }

    fn survey(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        for name in tables {
            if let Some(table) = self.table(&name)? {
                let mut captured = Captured::from(self.select(&table, &|_| true, depth)?);
                if table.is_iceberg() {
                    captured = captured.with_record(Record::absent(), depth)?;
                }
                sink(Ok(captured.selection))?;
            }
        }
        Ok(())
    }
}
