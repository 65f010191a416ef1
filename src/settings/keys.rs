//! The keys that each release declares, with their types and defaults.
//!
//! `lab/record keys` writes the tables in `data/` from the classes of Hive, Tez and Hadoop.

use std::sync::OnceLock;

use crate::base::Release;
use crate::base::hashed::Map;

/// The one key that a session has before anything is set.
pub const ENGINE: &str = "hive.execution.engine";
/// Hadoop's old names, and today's.
const RENAMED: [(&str, &str); 11] = [
    ("io.sort.mb", "mapreduce.task.io.sort.mb"),
    ("mapred.job.map.memory.mb", "mapreduce.map.memory.mb"),
    ("mapred.job.reduce.memory.mb", "mapreduce.reduce.memory.mb"),
    ("mapred.map.child.java.opts", "mapreduce.map.java.opts"),
    ("mapred.reduce.child.java.opts", "mapreduce.reduce.java.opts"),
    ("mapred.map.tasks", "mapreduce.job.maps"),
    ("mapred.max.split.size", "mapreduce.input.fileinputformat.split.maxsize"),
    ("mapred.min.split.size", "mapreduce.input.fileinputformat.split.minsize"),
    ("mapred.min.split.size.per.node", "mapreduce.input.fileinputformat.split.minsize.per.node"),
    ("mapred.min.split.size.per.rack", "mapreduce.input.fileinputformat.split.minsize.per.rack"),
    ("mapred.reduce.tasks", "mapreduce.job.reduces"),
];

#[derive(Clone, Copy, Debug)]
pub struct Declared {
    /// `hive`, `tez` or `hadoop`; `retired` for a key that Hive no longer declares but still accepts.
    pub owner: &'static str,
    /// `int`, `long`, `float`, `double`, `boolean` or `string`.
    pub ty: &'static str,
    pub default: Option<&'static str>,
    /// Such as `range 0 1` or `one-of mr tez`.
    pub constraint: &'static str,
}

pub fn canonical(key: &str) -> &str {
    RENAMED.iter().find(|(old, _)| *old == key).map_or(key, |(_, new)| new)
}

pub fn declared(release: Release, key: &str) -> Option<Declared> {
    static BY_KEY: [OnceLock<Map<&str, Declared>>; Release::ALL.len()] = [const { OnceLock::new() }; _];
    BY_KEY[release as usize].get_or_init(|| all(release).iter().copied().collect()).get(key).copied()
}

pub fn names(release: Release) -> impl Iterator<Item = &'static str> {
    all(release).iter().map(|&(key, _)| key)
}

/// The name of a key that HiveServer2's stock whitelist is likelier to allow.
pub fn older_name(key: &str) -> Option<&'static str> {
    RENAMED.iter().find(|(_, new)| *new == key).map(|(old, _)| *old)
}

/// Sorted by key.
fn all(release: Release) -> &'static [(&'static str, Declared)] {
    static PARSED: [OnceLock<Vec<(&str, Declared)>>; Release::ALL.len()] = [const { OnceLock::new() }; _];
    PARSED[release as usize].get_or_init(|| release.keys().lines().filter_map(parse).collect())
}

fn parse(line: &'static str) -> Option<(&'static str, Declared)> {
    let mut cells = line.split('\t');
    let (key, owner, ty) = (cells.next()?, cells.next()?, cells.next()?);
    Some((key, Declared { owner, ty, default: cells.next().filter(|it| !it.is_empty()), constraint: cells.next()? }))
}
