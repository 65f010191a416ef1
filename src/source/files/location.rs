//! The file system that a location is on, and the keys that say how to reach it.

use std::collections::BTreeMap;

/// Hadoop's keys, and the `AWS_` variables under their own names.
pub type Configuration = BTreeMap<String, String>;

/// The scheme with its authority, and the path, for a scheme that we can list.
pub fn split(location: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = location.split_once("://")?;
    let end = scheme.len() + 3 + rest.find('/').unwrap_or(rest.len());
    (["hdfs", "viewfs", "s3", "s3a", "s3n"].contains(&scheme) && !location[..end].contains('@'))
        .then(|| location.split_at(end))
}

/// The file system that a location is on, for a message.
pub fn root_of(location: &str) -> &str {
    let start = location.find("://").map_or(0, |at| at + "://".len());
    &location[..location[start..].find('/').map_or(location.len(), |length| start + length)]
}

pub fn authority(root: &str) -> &str {
    root.split_once("://").map_or("", |(_, authority)| authority)
}
