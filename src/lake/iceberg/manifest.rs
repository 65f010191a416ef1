//! Manifests, which name files, and the list that names a snapshot's manifests.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::avro::Container;
use super::{Problem, Result};
use crate::base::number::twos_complement;
use crate::lake::{Bounds, Content, Datum, Field, File, Head, Kind};

/// The status of an entry that only records that its file has left the table.
const REMOVED: i32 = 2;
/// The column of a position delete that holds the path of a data file.
const PATH_FIELD: i32 = 2_147_483_546;

#[derive(Debug, Default)]
pub struct Manifest {
    pub path: String,
    pub bytes: Option<u64>,
    pub spec: Option<i32>,
    pub holds_deletes: bool,
    /// For each field of the spec, over all its files.
    pub partitions: Vec<Bounds>,
    /// That of the entries which have none of their own.
    sequence: i64,
    pub live_files: Option<i64>,
}

#[derive(Deserialize)]
struct Listed<'a> {
    manifest_path: String,
    manifest_length: u64,
    partition_spec_id: i32,
    #[serde(default)]
    content: i32,
    #[serde(default)]
    sequence_number: i64,
    #[serde(alias = "added_data_files_count")]
    added_files_count: Option<i32>,
    #[serde(alias = "existing_data_files_count")]
    existing_files_count: Option<i32>,
    #[serde(borrow)]
    partitions: Option<Vec<FieldSummary<'a>>>,
}

#[derive(Deserialize)]
struct FieldSummary<'a> {
    contains_null: bool,
    lower_bound: Option<&'a [u8]>,
    upper_bound: Option<&'a [u8]>,
}

#[derive(Deserialize)]
struct Entry<'a> {
    status: i32,
    sequence_number: Option<i64>,
    #[serde(borrow)]
    data_file: Stored<'a>,
}

#[derive(Deserialize)]
struct Stored<'a> {
    #[serde(default)]
    content: i32,
    file_path: &'a [u8],
    partition: Values<'a>,
    record_count: i64,
    file_size_in_bytes: i64,
    value_counts: ByField<i64>,
    null_value_counts: ByField<i64>,
    nan_value_counts: ByField<i64>,
    lower_bounds: ByField<&'a [u8]>,
    upper_bounds: ByField<&'a [u8]>,
    referenced_data_file: Option<&'a [u8]>,
}

type ByField<T> = Option<Vec<Pair<T>>>;

#[derive(Deserialize)]
struct Pair<T> {
    key: i32,
    value: T,
}

fn of_field<T: Copy>(pairs: &ByField<T>, id: i32) -> Option<T> {
    pairs.as_ref()?.iter().find(|pair| pair.key == id).map(|pair| pair.value)
}

/// The values of a record in their order. Its names may have been changed to suit Avro.
struct Values<'a>(Vec<Option<Value<'a>>>);

#[derive(Deserialize)]
#[serde(untagged)]
enum Value<'a> {
    Whole(i64),
    /// Text too.
    Bytes(&'a [u8]),
    Real(f64),
    Boolean(bool),
}

impl<'de: 'a, 'a> Deserialize<'de> for Values<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Values(Vec::new()))
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Values<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a partition")
    }

    fn visit_unit<E>(self) -> std::result::Result<Self, E> {
        Ok(self)
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut fields: M) -> std::result::Result<Self, M::Error> {
        while let Some((IgnoredAny, value)) = fields.next_entry()? {
            self.0.push(value);
        }
        Ok(self)
    }
}

impl Manifest {
    pub fn at(path: String) -> Self {
        Self { path, ..Self::default() }
    }

    pub fn list(file: &[u8], head: &Head) -> Result<Vec<Self>> {
        let mut manifests = Vec::new();
        Container::open(file)?.each(|values| {
            manifests.push(values.next::<Listed>()?.restore(head));
            Ok(())
        })?;
        if manifests.is_empty() && head.summary.files > Some(0) {
            return Err(Problem::Damaged("it is empty, and the snapshot has files"));
        }
        Ok(manifests)
    }

    /// Gives each live file, with the bounds of `fields`, and with a digest of its path if it `tells_paths`.
    pub fn read(
        &self,
        file: &[u8],
        head: &Head,
        fields: &[Field],
        tells_paths: bool,
        visit: &mut dyn FnMut(File),
    ) -> Result<()> {
        let container = Container::open(file)?;
        let spec = self.spec.or_else(|| container.property("partition-spec-id")?.parse().ok()).unwrap_or(0);
        let partitioning = head.specs.get(&spec).ok_or(Problem::Damaged("the table lacks its partition spec"))?;
        let kinds: Vec<Kind> = partitioning.iter().map(|field| head.kind_of(field)).collect();
        let mut count = 0;
        container.each(|values| {
            let Entry { status, sequence_number, data_file: stored } = values.next()?;
            if status == REMOVED {
                return Ok(());
            }
            if stored.record_count.min(stored.file_size_in_bytes) < 0 || stored.partition.0.len() != kinds.len() {
                return Err(Problem::Damaged("a file has a negative size or count, or a partition of another spec"));
            }
            let content = stored.content()?;
            let values = stored.partition.0.iter().zip(&kinds);
            count += 1;
            visit(File {
                content,
                spec,
                partition: values.map(|(value, &kind)| Some(value.as_ref()?.restore(kind))).collect(),
                sequence: sequence_number.unwrap_or(self.sequence),
                rows: stored.record_count,
                bytes: stored.file_size_in_bytes,
                path: stored.data_path(content).filter(|_| tells_paths).map(digest),
                bounds: fields.iter().map(|field| stored.bounds(field)).collect(),
            });
            Ok(())
        })?;
        match self.live_files {
            Some(listed) if listed != count => {
                Err(Problem::Damaged("it has another number of files than its list says"))
            }
            _ => Ok(()),
        }
    }
}

impl Listed<'_> {
    fn restore(self, head: &Head) -> Manifest {
        let fields = head.specs.get(&self.partition_spec_id).into_iter().flatten();
        let bounds = fields.zip(self.partitions.iter().flatten()).map(|(field, summary)| {
            let [low, high] = [summary.lower_bound, summary.upper_bound].map(|it| bound(it?, head.kind_of(field)));
            Bounds { nulls: (!summary.contains_null).then_some(0), low, high, ..Bounds::default() }
        });
        let counts = self.added_files_count.zip(self.existing_files_count);
        Manifest {
            partitions: bounds.collect(),
            path: self.manifest_path,
            bytes: Some(self.manifest_length),
            spec: Some(self.partition_spec_id),
            holds_deletes: self.content != 0,
            sequence: self.sequence_number,
            live_files: counts.map(|(added, existing)| i64::from(added) + i64::from(existing)),
        }
    }
}

impl Stored<'_> {
    fn content(&self) -> Result<Content> {
        match self.content {
            0 => Ok(Content::Data),
            1 => Ok(Content::PositionDeletes),
            2 => Ok(Content::EqualityDeletes),
            _ => Err(Problem::Damaged("a file holds neither data nor deletes")),
        }
    }

    fn data_path(&self, content: Content) -> Option<&[u8]> {
        let [first, last] = [&self.lower_bounds, &self.upper_bounds].map(|it| of_field(it, PATH_FIELD));
        match content {
            Content::Data => Some(self.file_path),
            _ => self.referenced_data_file.or(first.filter(|_| first == last)),
        }
    }

    fn bounds(&self, field: &Field) -> Bounds {
        let [values, nulls, nans] =
            [&self.value_counts, &self.null_value_counts, &self.nan_value_counts].map(|it| of_field(it, field.id));
        let [low, high] = [&self.lower_bounds, &self.upper_bounds].map(|it| bound(of_field(it, field.id)?, field.kind));
        let are_all = |count: Option<i64>| count > Some(0) && count == values;
        Bounds { nulls, is_all_null: are_all(nulls), is_all_nan: are_all(nans), low, high, is_withheld: false }
    }
}

impl Value<'_> {
    fn restore(&self, kind: Kind) -> Datum {
        match *self {
            Value::Whole(value) => Datum::Whole(value.into()),
            Value::Real(value) => Datum::Real(value),
            Value::Boolean(value) => Datum::Whole(value.into()),
            Value::Bytes(bytes) => (bound(bytes, kind).or_else(|| bound(bytes, Kind::Text)))
                .unwrap_or_else(|| Datum::Text(bytes.iter().map(|byte| format!("{byte:02x}")).collect())),
        }
    }
}

/// A column may have been widened since the file was written, so its length tells the width of a number.
fn bound(bytes: &[u8], kind: Kind) -> Option<Datum> {
    match (kind, bytes.len()) {
        (Kind::Boolean, 1) | (Kind::Integer | Kind::Date | Kind::Timestamp, 4 | 8) => {
            twos_complement(bytes.iter().rev()).map(Datum::Whole)
        }
        (Kind::Decimal(_), ..=16) => twos_complement(bytes.iter()).map(Datum::Whole),
        (Kind::Float | Kind::Double, 4) => Some(Datum::Real(f32::from_le_bytes(bytes.try_into().ok()?).into())),
        (Kind::Double, 8) => Some(Datum::Real(f64::from_le_bytes(bytes.try_into().ok()?))),
        (Kind::Text, _) => Some(Datum::Text(str::from_utf8(bytes).ok()?.into())),
        _ => None,
    }
}

fn digest(mut path: &[u8]) -> u64 {
    murmur3::murmur3_x64_128(&mut path, 0).unwrap_or_default() as u64
}
