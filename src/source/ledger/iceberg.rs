//! Fetches an Iceberg table's metadata and manifests through the file systems that the user has named.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{Ledger, Visit};
use crate::base::lock;
use crate::base::parallel::side_by_side;
use crate::base::secret::redact;
use crate::catalog::{Table, TableName};
use crate::lake::iceberg::{LARGEST_FILE, Manifest, Manifests, Metadata, Problem};
use crate::lake::{Head, Pruning};
use crate::source::files::{AT_ONCE, Failure, root_of};
use crate::source::{Error, FileSystems, Record, Result};

/// For manifests that have been fetched, and again for those that are being fetched.
const ROOM_BYTES: u64 = 32 << 20;

/// Manifests never change, so those that fit are kept for the next statement.
#[derive(Default)]
pub struct Kept {
    files: HashMap<String, Arc<Vec<u8>>>,
    bytes: u64,
}

pub struct Iceberg {
    table: TableName,
    head: Head,
    /// Those of delete files come first.
    manifests: Vec<Manifest>,
    files: Arc<FileSystems>,
    kept: Option<Arc<Mutex<Kept>>>,
}

impl Iceberg {
    /// Gives `table` the columns of its current schema, which Hive reads in the place of the catalog's.
    pub fn open(table: &mut Table, files: &Arc<FileSystems>, kept: Option<Arc<Mutex<Kept>>>) -> Result<Record> {
        let name = &table.name;
        let Some(location) = table.parameters.get("metadata_location") else {
            return Ok(Record::Closed("the catalog does not say where their metadata is".into()));
        };
        let closed = |why: String| Ok(Record::Closed(why));
        let metadata = match files.read(&[location], LARGEST_FILE).remove(0).map(|file| Metadata::parse(&file)) {
            Ok(Err(newer @ Problem::Newer(_))) => return closed(format!("their metadata {newer}")),
            Ok(parsed) => parsed.map_err(|problem| unreadable(name, location, problem))?,
            Err(Failure::TooLarge) => return Err(unfetched(name, location, Failure::TooLarge)),
            Err(Failure::Missing) => return closed("their metadata is not to be found from here".into()),
            Err(Failure::Forbidden) => return closed("their metadata may not be read; check your rights to it".into()),
            Err(Failure::Everywhere(why)) => return closed(format!("{} was not read: {why}", root_of(location))),
        };
        let Metadata { head, columns, manifests } = metadata;
        let mut manifests = match manifests {
            Manifests::Named(paths) => paths.into_iter().map(Manifest::at).collect(),
            Manifests::ListedIn(list) => {
                let file = files.read(&[&list], LARGEST_FILE).remove(0).map_err(|it| unfetched(name, &list, it))?;
                Manifest::list(&file, &head).map_err(|problem| unreadable(name, &list, problem))?
            }
        };
        manifests.retain(|it| it.live_files != Some(0));
        manifests.sort_by_key(|it| !it.holds_deletes);
        let ledger = Self { table: name.clone(), head, manifests, files: files.clone(), kept };
        table.columns = columns;
        Ok(Record::Open(Arc::new(ledger)))
    }

    fn fetch(&self, manifests: &[&Manifest]) -> Result<Vec<Arc<Vec<u8>>>> {
        let known = |it: &&Manifest| lock(self.kept.as_ref()?).files.get(&it.path).cloned();
        let known: Vec<_> = manifests.iter().map(known).collect();
        let missing = manifests.iter().zip(&known).filter(|(_, known)| known.is_none());
        let missing: Vec<&str> = missing.map(|(it, _)| it.path.as_str()).collect();
        let mut fetched = missing.iter().zip(self.files.read(&missing, LARGEST_FILE));
        let mut next = || {
            let (&path, file) = fetched.next().expect("there is an answer for each");
            let file = Arc::new(file.map_err(|failure| unfetched(&self.table, path, failure))?);
            self.kept.iter().for_each(|kept| lock(kept).add(path, &file));
            Ok(file)
        };
        known.into_iter().map(|known| known.map_or_else(&mut next, Ok)).collect()
    }
}

impl Ledger for Iceberg {
    fn head(&self) -> &Head {
        &self.head
    }

    fn each_file(&self, pruning: &Pruning, threads: usize, visit: Visit) -> Result<()> {
        let is_wanted = |it: &&Manifest| it.spec.is_none_or(|spec| pruning.may_keep(spec, &it.partitions));
        let wanted: Vec<&Manifest> = self.manifests.iter().filter(is_wanted).collect();
        let has_deletes = self.manifests.first().is_some_and(|it| it.holds_deletes);
        let largest = wanted.iter().map(|it| it.bytes.unwrap_or(ROOM_BYTES)).max().unwrap_or(0);
        let at_once = (ROOM_BYTES / largest.max(1)).clamp(1, 4 * AT_ONCE as u64) as usize;
        let visit = Mutex::new(visit);
        for batch in wanted.chunk_by(|a, b| a.holds_deletes == b.holds_deletes).flat_map(|it| it.chunks(at_once)) {
            let fetched: Vec<_> = batch.iter().zip(self.fetch(batch)?).collect();
            side_by_side(threads, &fetched, |(manifest, file)| {
                let read = manifest.read(file, &self.head, &pruning.fields, has_deletes, &mut |it| lock(&visit)(it));
                read.map_err(|problem| unreadable(&self.table, &manifest.path, problem))
            })?;
        }
        Ok(())
    }
}

impl Kept {
    fn add(&mut self, path: &str, file: &Arc<Vec<u8>>) {
        if self.bytes + file.len() as u64 <= ROOM_BYTES {
            self.bytes += file.len() as u64;
            self.files.insert(path.to_owned(), file.clone());
        }
    }
}

fn unreadable(table: &TableName, location: &str, problem: impl std::fmt::Display) -> Error {
    let location: String = redact("location", location.to_owned()).chars().take(500).collect();
    Error::Unreadable { table: table.clone(), reason: format!("{location} {problem}") }
}

fn unfetched(table: &TableName, location: &str, failure: Failure) -> Error {
    let problem = match failure {
        Failure::Missing => "is not there; try again, in case its snapshot has just expired".to_owned(),
        Failure::Forbidden => "may not be read; check your rights to it".to_owned(),
        Failure::TooLarge => Problem::TooLarge("128 MiB").to_string(),
        Failure::Everywhere(why) => format!("was not read: {why}"),
    };
    unreadable(table, location, problem)
}
