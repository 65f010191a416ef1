//! The first pass over a snapshot: checks that it is whole, and notes where each table starts.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::sync::Mutex;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use tempfile::SpooledTempFile;

use super::lake::FILE_START;
use super::records::Header;
use super::{FORMAT, Problem};
use crate::catalog::TableName;

/// A longer snapshot is copied to a temporary file, since its input may be a pipe.
pub const HELD_IN_MEMORY: usize = 4 << 20;
const BUFFER_BYTES: usize = 64 << 10;
const LONGEST_LINE: u64 = 64 << 20;

pub struct Index {
    pub header: Header,
    pub databases: BTreeSet<String>,
    pub tables: BTreeMap<TableName, Place>,
    pub materialized_views: Vec<TableName>,
    /// The snapshot as UTF-8.
    pub text: Mutex<SpooledTempFile>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub offset: u64,
    pub line: usize,
}

pub enum Failure {
    Io(io::Error),
    Content(Problem),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Io(error)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Failure::Content(problem)
    }
}

/// As much of a record as the index needs.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Outline {
    Database(String),
    Table {
        database: String,
        name: String,
        partitions: usize,
        #[serde(rename = "type", default)]
        kind: String,
    },
    Partition {},
    Unreadable {
        database: String,
        name: String,
    },
    End {
        tables: usize,
        partitions: usize,
        #[serde(default)]
        files: usize,
    },
    File {},
}

/// Reads lines that are not blank, and counts all of them.
pub struct Lines<R> {
    input: R,
    number: usize,
    /// The bytes that have been read or passed over.
    offset: u64,
    pub line: Vec<u8>,
}

impl<R: Read + Seek> Lines<BufReader<R>> {
    /// Reads the line at `place`. One that is near needs no new buffer.
    pub fn go_to(&mut self, place: Place) -> io::Result<()> {
        self.input.seek_relative(place.offset as i64 - self.offset as i64)?;
        (self.offset, self.number) = (place.offset, place.line - 1);
        self.advance().map(drop)
    }
}

impl<R: BufRead> Lines<R> {
    /// `input` is at its start.
    pub fn new(input: R) -> Self {
        Self { input, number: 0, offset: 0, line: Vec::new() }
    }

    /// Of the line that was read last.
    pub fn place(&self) -> Place {
        Place { offset: self.offset - self.line.len() as u64, line: self.number }
    }

    /// Returns false at the end.
    pub fn advance(&mut self) -> io::Result<bool> {
        loop {
            self.line.clear();
            if self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line)? == 0 {
                return Ok(false);
            }
            self.number += 1;
            self.offset += self.line.len() as u64;
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Problem> {
        serde_json::from_slice(&self.line).map_err(|error| match error.classify() {
            _ if self.line.len() as u64 == LONGEST_LINE => self.damaged("a line is longer than 64 MiB"),
            serde_json::error::Category::Eof => Problem::CutOff(self.number),
            serde_json::error::Category::Data => self.damaged("a field is missing or has the wrong type"),
            _ => self.damaged("it is not JSON"),
        })
    }

    pub fn damaged(&self, what: &str) -> Problem {
        Problem::Damaged { line: self.number, what: what.to_owned() }
    }
}

impl Index {
    pub fn read(input: impl Read) -> Result<Self, Failure> {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(input);
        let mut lines = Lines::new(BufReader::with_capacity(BUFFER_BYTES, decoded));
        let header = read_header(&mut lines)?;
        let mut index = Self {
            header,
            databases: BTreeSet::new(),
            tables: BTreeMap::new(),
            materialized_views: Vec::new(),
            text: SpooledTempFile::new(HELD_IN_MEMORY).into(),
        };
        let mut copy = BufWriter::with_capacity(BUFFER_BYTES, index.text.get_mut().expect("no other thread has it"));
        let (mut offset, mut partitions, mut partitions_due) = (0, 0, 0_usize);
        let mut files = 0;
        while lines.advance()? {
            let outline = match &lines.line {
                line if line.starts_with(br#"{"partition":"#) => Outline::Partition {},
                line if line.starts_with(FILE_START) => Outline::File {},
                _ => lines.parse()?,
            };
            let mut table = None;
            match outline {
                Outline::Partition {} if partitions_due > 0 => {
                    (partitions, partitions_due) = (partitions + 1, partitions_due - 1)
                }
                Outline::Partition {} => return Err(lines.damaged("a table has too many partitions").into()),
                _ if partitions_due > 0 => return Err(lines.damaged("a table lacks some partitions").into()),
                Outline::File {} => files += 1,
                Outline::Database(name) => _ = index.databases.insert(name),
                Outline::Table { database, name, partitions, kind } => {
                    index
                        .materialized_views
                        .extend((kind == "MATERIALIZED_VIEW").then(|| TableName::new(&database, &name)));
                    (table, partitions_due) = (Some((database, name)), partitions)
                }
                Outline::Unreadable { database, name } => table = Some((database, name)),
                Outline::End { tables, partitions: stated_partitions, files: stated_files } => {
                    if (tables, stated_partitions, stated_files) != (index.tables.len(), partitions, files) {
                        return Err(lines.damaged("the closing counts do not match").into());
                    } else if lines.advance()? {
                        return Err(lines.damaged("text follows the end").into());
                    }
                    copy.flush()?;
                    drop(copy);
                    return Ok(index);
                }
            }
            if let Some((database, name)) = table {
                index.tables.insert(TableName::new(&database, &name), Place { offset, line: lines.number });
            }
            copy.write_all(&lines.line)?;
            offset += lines.line.len() as u64;
        }
        Err(Problem::CutOff(lines.number).into())
    }
}

fn read_header(lines: &mut Lines<impl BufRead>) -> Result<Header, Failure> {
    #[derive(Deserialize)]
    struct Version {
        hivetune_snapshot: u32,
    }
    lines.advance()?;
    match lines.parse::<Version>() {
        Ok(Version { hivetune_snapshot: 1..=FORMAT }) => Ok(lines.parse()?),
        Ok(Version { hivetune_snapshot: newer @ 1.. }) => Err(Problem::Newer(newer).into()),
        Err(problem) if lines.line.starts_with(br#"{"hivetune_snapshot""#) => Err(problem.into()),
        _ if lines.line.starts_with(&[0x1f, 0x8b]) => Err(Problem::Compressed.into()),
        _ => Err(Problem::Foreign.into()),
    }
}
