//! The local file system.

use std::fs::{self, File};
use std::io::{self, Read};

use walkdir::{DirEntry, WalkDir};

use super::failure::Failure;
use super::measured::{Measured, add_file, is_hidden};
use crate::catalog::{List, Listing};

/// A location such as `file:/` must not keep us walking for hours.
const MOST_ENTRIES: usize = 1_000_000;

pub fn list(location: &str, list: List) -> Measured {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
    Measured {
        all: list.wants_all().then(|| walk(location, |_| true)).flatten(),
        visible: list.wants_visible().then(|| walk(location, is_visible)).flatten(),
    }
}

pub fn read(location: &str, limit: u64) -> Result<Vec<u8>, Failure> {
    let path = path_of(location).or(location.starts_with('/').then_some(location));
    let path = path.ok_or(Failure::Everywhere("hivetune reads only local files, HDFS and S3".into()))?;
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::PermissionDenied => Failure::Forbidden,
        _ => Failure::Missing,
    };
    // A pipe or a device might never end, and the files of the kernel claim to be empty.
    let length = match fs::metadata(path).map_err(failed)? {
        found if !found.is_file() => return Err(Failure::Missing),
        found if found.len() > limit => return Err(Failure::TooLarge),
        found => found.len(),
    };
    let mut bytes = Vec::with_capacity(length as usize);
    File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

fn path_of(location: &str) -> Option<&str> {
    let path = location.strip_prefix("file:")?;
    let path = path.strip_prefix("//localhost").or_else(|| path.strip_prefix("//")).unwrap_or(path);
    path.starts_with('/').then_some(path)
}

/// None where we cannot know: another file system, or a directory that this machine lacks or may not read.
fn walk(location: &str, counts: impl FnMut(&DirEntry) -> bool) -> Option<Listing> {
    let path = path_of(location)?;
    let mut listing = Listing::default();
    for (seen, entry) in WalkDir::new(path).follow_links(true).into_iter().filter_entry(counts).enumerate() {
        let entry = entry.ok().filter(|_| seen < MOST_ENTRIES)?;
        let name = entry.file_name().to_string_lossy();
        // Hadoop's local file system hides its checksum files.
        if entry.file_type().is_file() && !(name.starts_with('.') && name.ends_with(".crc")) {
            add_file(&mut listing, entry.metadata().ok()?.len());
        }
    }
    Some(listing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_summed_and_a_missing_directory_is_unknown() {
        let dir = tempfile::tempdir().unwrap();
        std::fs::create_dir(dir.path().join("a=%2F")).unwrap();
        for (name, bytes) in [("one", 3), ("a=%2F/two", 4), (".one.crc", 12)] {
            std::fs::write(dir.path().join(name), vec![0; bytes]).unwrap();
        }
        let (path, list) = (dir.path().display(), |location: &str| list(location, List::All).all);
        assert_eq!(list(&format!("file:{path}")), Some(Listing { bytes: 7, files: 2 }));
        assert_eq!(list(&format!("file://{path}/a=%2F")), Some(Listing { bytes: 4, files: 1 }));
        assert_eq!(list(&format!("file:{path}/gone")), None);
        assert_eq!(list(&format!("file://other.invalid{path}")), None);
        assert_eq!(list(&format!("hdfs://nn.invalid{path}")), None);
    }
}
