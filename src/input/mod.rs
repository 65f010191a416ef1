//! Reads the user's files.

mod setup;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
pub use setup::{files_at, files_of_environment, setup};
pub use text::Decoded;

use crate::paste;
use crate::session::Script;
use crate::source::snapshot::Snapshot;

/// For every file but a snapshot.
const LARGEST_TEXT: u64 = 16 << 20;

/// `-` is standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The file as it is, however little can be made of it.
pub fn read_unchecked(path: &Path) -> Result<Decoded> {
    read_bytes(path).map(Decoded::new).with_context(|| format!("cannot read {}", name_of(path)))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if open(path)?.take(LARGEST_TEXT + 1).read_to_end(&mut bytes)? as u64 > LARGEST_TEXT {
        return Err(io::Error::other("it is larger than the limit of 16 MiB"));
    }
    Ok(bytes)
}

/// A file that another one names.
pub fn load(path: &Path) -> io::Result<String> {
    read_regular(path).map(|file| file.text)
}

/// For a file that the user has not named. A pipe or a device could keep us waiting for ever.
pub fn read_regular(path: &Path) -> io::Result<Decoded> {
    let path = Path::new(".").join(path);
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = Decoded::new(read_bytes(&path)?);
    file.check().map(|()| file)
}

pub fn read_decoded(path: &Path) -> Result<Decoded> {
    let file = read_unchecked(path)?;
    file.check().with_context(|| format!("cannot read {}", name_of(path)))?;
    Ok(file)
}

pub fn read_text(path: &Path) -> Result<String> {
    read_decoded(path).map(|decoded| decoded.text)
}

pub fn read_paste(path: &Path) -> Result<String> {
    read_text(path).map(|text| paste::plain(&text))
}

pub fn read_script(path: &Path) -> Result<Script> {
    Ok(Script::new(&name_of(path), read_text(path)?))
}

pub fn is_site_file(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

pub fn open_snapshot(path: &Path) -> Result<Snapshot> {
    let name = name_of(path);
    Ok(Snapshot::open(&name, open(path).with_context(|| format!("cannot read {name}"))?)?)
}
