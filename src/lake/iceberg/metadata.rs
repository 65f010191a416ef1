//! The file that a catalog points to. It has the schemas, the partition specs and the snapshots.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::schema::Schema;
use super::{LARGEST_FILE, Problem, Result};
use crate::catalog::{Column, Summary};
use crate::lake::{Head, PartitionField, Transform};

pub struct Metadata {
    pub head: Head,
    pub columns: Vec<Column>,
    pub manifests: Manifests,
}

/// Those of the current snapshot.
pub enum Manifests {
    ListedIn(String),
    /// Early writers of format 1 name them in the metadata itself.
    Named(Vec<String>),
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Stored<'a> {
    format_version: u32,
    #[serde(default, borrow)]
    schemas: Vec<&'a RawValue>,
    current_schema_id: Option<i32>,
    #[serde(default)]
    partition_specs: Vec<Spec>,
    #[serde(default)]
    default_spec_id: i32,
    #[serde(default)]
    snapshots: Vec<Snapshot<'a>>,
    /// Missing, null or -1 for a table that was never written.
    current_snapshot_id: Option<i64>,
    /// Format 1 may have just these two.
    schema: Option<Schema>,
    #[serde(default)]
    partition_spec: Vec<SpecField>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Spec {
    spec_id: i32,
    fields: Vec<SpecField>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct SpecField {
    name: String,
    #[serde(default)]
    source_id: i32,
    transform: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Snapshot<'a> {
    snapshot_id: i64,
    manifest_list: Option<String>,
    manifests: Option<Vec<String>>,
    #[serde(borrow)]
    summary: Option<&'a RawValue>,
}

impl Metadata {
    pub fn parse(file: &[u8]) -> Result<Self> {
        let text = unzipped(file)?;
        let stored: Stored = serde_json::from_slice(&text).map_err(|error| match error.is_eof() {
            true => Problem::Damaged("it is cut off"),
            false => Problem::Damaged("it is not the metadata of an Iceberg table"),
        })?;
        if stored.format_version > 2 {
            return Err(Problem::Newer(stored.format_version));
        }
        let mut schemas = stored.schemas.iter().rev().filter_map(|it| serde_json::from_str::<Schema>(it.get()).ok());
        let schema = schemas.find(|it| it.id == stored.current_schema_id).or(stored.schema);
        let schema = schema.ok_or(Problem::Damaged("its current schema is missing"))?;
        let (summary, manifests) = match stored.current_snapshot_id.filter(|&id| id != -1) {
            None => (Summary::EMPTY, Manifests::Named(Vec::new())),
            Some(id) => (stored.snapshots.iter().find(|it| it.snapshot_id == id).and_then(Snapshot::read))
                .ok_or(Problem::Damaged("its current snapshot is missing"))?,
        };
        let mut specs = stored.partition_specs;
        if specs.is_empty() {
            specs.push(Spec { spec_id: stored.default_spec_id, fields: stored.partition_spec });
        }
        let field = |it: SpecField| PartitionField {
            transform: Transform::parse(&it.transform),
            name: it.name,
            source: it.source_id,
        };
        let head = Head {
            format_version: stored.format_version,
            snapshots: stored.snapshots.len() as i64,
            summary,
            fields: schema.fields(),
            specs: specs.into_iter().map(|it| (it.spec_id, it.fields.into_iter().map(field).collect())).collect(),
            current_spec: stored.default_spec_id,
        };
        Ok(Self { head, columns: schema.columns(), manifests })
    }
}

impl Snapshot<'_> {
    fn read(&self) -> Option<(Summary, Manifests)> {
        let values: HashMap<String, String> =
            self.summary.and_then(|it| serde_json::from_str(it.get()).ok()).unwrap_or_default();
        let manifests = self.manifest_list.clone().map(Manifests::ListedIn);
        Some((
            Summary::read(|key| values.get(key).map(String::as_str)),
            manifests.or(self.manifests.clone().map(Manifests::Named))?,
        ))
    }
}

/// `write.metadata.compression-codec` may ask for gzip.
fn unzipped(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !file.starts_with(&[0x1f, 0x8b]) {
        return Ok(file.into());
    }
    let mut text = Vec::new();
    match GzDecoder::new(file).take(LARGEST_FILE + 1).read_to_end(&mut text) {
        Ok(length) if length as u64 > LARGEST_FILE => Err(Problem::TooLarge("it unpacks to over 128 MiB")),
        Ok(_) => Ok(text.into()),
        Err(_) => Err(Problem::Damaged("it does not unpack")),
    }
}
