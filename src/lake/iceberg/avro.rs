//! Avro's container files, read so that the work is bounded by the size of the file.
//!
//! The library's own reader of containers sets no limit on what a block unpacks to, and cannot hold a decimal of 38
//! digits. So blocks are unpacked here, and the library reads each value as its plain type.

use std::collections::HashMap;
use std::io::{BufRead, Read};
use std::sync::LazyLock;

use flate2::bufread::DeflateDecoder;
use serde::Deserialize;
use serde_avro_fast::Schema;
use serde_avro_fast::de::DeserializerState;
use serde_avro_fast::de::read::SliceRead;
use serde_json::Value;

use super::{LARGEST_UNPACKED, Problem, Result};

/// Writers begin a new block after 64 KB.
const LARGEST_BLOCK: u64 = 32 << 20;
const BLOCK_TOO_LARGE: Problem = Problem::TooLarge("a block unpacks to over 32 MiB");
const UNPACKABLE: Problem = Problem::Damaged("a block does not unpack");

const SYNC: &str = r#"{"name":"sync","type":{"type":"fixed","name":"sync","size":16}}"#;
static HEADER: LazyLock<Schema> =
    LazyLock::new(|| ending_in_sync(r#"{"name":"meta","type":{"type":"map","values":"bytes"}}"#));
static BLOCK: LazyLock<Schema> =
    LazyLock::new(|| ending_in_sync(r#"{"name":"count","type":"long"},{"name":"data","type":"bytes"}"#));

fn ending_in_sync(fields: &str) -> Schema {
    format!(r#"{{"type":"record","name":"part","fields":[{fields},{SYNC}]}}"#).parse().expect("it is a schema")
}

#[derive(Deserialize)]
struct Header<'a> {
    #[serde(borrow)]
    meta: HashMap<&'a str, &'a [u8]>,
    sync: &'a [u8],
}

#[derive(Deserialize)]
struct Block<'a> {
    count: u32,
    data: &'a [u8],
    sync: &'a [u8],
}

/// The values of one block.
pub struct Values<'a, 's> {
    bytes: &'a [u8],
    state: DeserializerState<'s, SliceRead<'a>>,
}

impl<'a, 's> Values<'a, 's> {
    fn new(bytes: &'a [u8], schema: &'s Schema) -> Self {
        Self { bytes, state: DeserializerState::from_slice(bytes, schema) }
    }

    pub fn next<T: Deserialize<'a>>(&mut self) -> Result<T> {
        T::deserialize(self.state.deserializer())
            .map_err(|_| Problem::Damaged("it is cut off, or an entry makes no sense"))
    }

    fn rest(self) -> &'a [u8] {
        let left = self.state.into_reader().fill_buf().map_or(0, <[u8]>::len);
        &self.bytes[self.bytes.len() - left..]
    }
}

pub struct Container<'a> {
    header: Header<'a>,
    blocks: &'a [u8],
    schema: Schema,
}

impl<'a> Container<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let mut start = Values::new(file.strip_prefix(b"Obj\x01").ok_or(Problem::Damaged("it is not Avro"))?, &HEADER);
        let header: Header = start.next()?;
        let schema = header.meta.get("avro.schema").and_then(|text| plain_schema(text));
        Ok(Self { schema: schema.ok_or(Problem::Damaged("its schema makes no sense"))?, header, blocks: start.rest() })
    }

    pub fn property(&self, name: &str) -> Option<&'a str> {
        str::from_utf8(self.header.meta.get(name)?).ok()
    }

    /// `read` takes the next of the values each time.
    pub fn each(&self, mut read: impl FnMut(&mut Values) -> Result<()>) -> Result<()> {
        let (mut rest, mut unpacked, mut total) = (self.blocks, Vec::new(), 0);
        // Some writers make a block of each entry, and a new inflater costs more than such a block.
        let mut inflater = DeflateDecoder::new(&[][..]);
        while !rest.is_empty() {
            let mut framing = Values::new(rest, &BLOCK);
            let block: Block = framing.next()?;
            rest = framing.rest();
            if block.sync != self.header.sync {
                return Err(Problem::Damaged("a block does not end where it should"));
            }
            unpacked.clear();
            match self.property("avro.codec").unwrap_or("null") {
                "null" => unpack(block.data, &mut unpacked)?,
                "deflate" => {
                    inflater.reset(block.data);
                    unpack(&mut inflater, &mut unpacked)?
                }
                "zstandard" => {
                    unpack(ruzstd::decoding::StreamingDecoder::new(block.data).or(Err(UNPACKABLE))?, &mut unpacked)?
                }
                "snappy" => unpacked = unsnap(block.data)?,
                _ => return Err(Problem::Codec),
            }
            total += unpacked.len() as u64;
            if total > LARGEST_UNPACKED {
                return Err(Problem::TooLarge("it unpacks to over 512 MiB"));
            }
            let mut values = Values::new(&unpacked, &self.schema);
            (0..block.count).try_for_each(|_| read(&mut values))?;
            if !values.rest().is_empty() {
                return Err(Problem::Damaged("a block holds more than its entries"));
            }
        }
        Ok(())
    }
}

fn unpack(block: impl Read, into: &mut Vec<u8>) -> Result<()> {
    let length = block.take(LARGEST_BLOCK + 1).read_to_end(into).or(Err(UNPACKABLE))?;
    if length as u64 > LARGEST_BLOCK { Err(BLOCK_TOO_LARGE) } else { Ok(()) }
}

/// A checksum follows the data.
fn unsnap(block: &[u8]) -> Result<Vec<u8>> {
    let (data, _) = block.split_last_chunk::<4>().ok_or(UNPACKABLE)?;
    if snap::raw::decompress_len(data).or(Err(UNPACKABLE))? as u64 > LARGEST_BLOCK {
        return Err(BLOCK_TOO_LARGE);
    }
    snap::raw::Decoder::new().decompress_vec(data).or(Err(UNPACKABLE))
}

fn plain_schema(text: &[u8]) -> Option<Schema> {
    let mut schema: Value = serde_json::from_slice(text).ok()?;
    make_plain(&mut schema).then(|| schema.to_string().parse().ok())?
}

/// Drops logical types. False if some value takes no bytes, since endless numbers of those would fit in a file.
fn make_plain(schema: &mut Value) -> bool {
    let parts = match schema {
        Value::Array(choices) => return choices.iter_mut().all(|it| it == "null" || make_plain(it)),
        Value::Object(parts) => parts,
        name => return name != "null",
    };
    parts.remove("logicalType");
    if let Some(Value::Array(fields)) = parts.get_mut("fields") {
        // The one exception is the partition of a table that has none. As a null, it has no name to be used again by.
        let is_empty = |it: &Value| it["name"] == "partition" && it["type"]["fields"] == Value::Array(Vec::new());
        let exception = fields.iter().position(is_empty);
        exception.inspect(|&at| fields[at]["type"] = "null".into());
        let mut others = fields.iter_mut().enumerate().filter(|(at, _)| exception != Some(*at)).peekable();
        return others.peek().is_some() && others.all(|(_, field)| field.get_mut("type").is_some_and(make_plain));
    }
    parts.get("size").is_none_or(|size| size != 0)
        && ["type", "items", "values"].iter().all(|part| parts.get_mut(*part).is_none_or(make_plain))
}
