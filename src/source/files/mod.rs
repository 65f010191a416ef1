//! Measures locations: whole, as Hadoop's `getContentSummary` does for Hive's planner, or as ANALYZE counts files.
//!
//! A location comes from the metastore, so anyone who can make a table can choose it. Only the file systems that the
//! user's configuration or flags name are contacted.

mod hdfs;
mod local;
mod measured;
mod s3;
mod s3_region;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::runtime::Runtime;

use crate::base::lock;
use crate::base::secret::redact_text;
use crate::catalog::List;
pub use measured::Measured;

/// Listings in flight for one table.
const AT_ONCE: usize = 8;

/// Hadoop's keys, and the `AWS_` variables under their own names.
pub type Configuration = BTreeMap<String, String>;

pub struct FileSystems {
    configuration: Configuration,
    /// Such as `hdfs://host:8020`, `s3a://bucket`, or `s3a://` for every bucket.
    named: Vec<String>,
    timeout: Duration,
    runtime: OnceLock<Option<Runtime>>,
    /// By scheme and authority. The error says why it is not listed.
    opened: Mutex<HashMap<String, Result<Arc<Remote>, String>>>,
}

enum Remote {
    Hdfs(hdfs_native::Client),
    S3(Box<s3::Bucket>),
}

enum Failure {
    /// The location is missing, or we may not read it.
    Here,
    /// The file system is out of reach, so it is not asked again.
    Everywhere(String),
}

impl FileSystems {
    pub fn new(configuration: Configuration, named: Vec<String>, timeout: Duration) -> Self {
        Self { configuration, named, timeout, runtime: OnceLock::new(), opened: Mutex::default() }
    }

    pub fn list(&self, locations: &[&str], list: List) -> Vec<Measured> {
        let start = || tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().ok();
        let is_reachable = |location: &&str| split(location).is_some_and(|(root, _)| self.is_named(root));
        match locations.iter().any(is_reachable).then(|| self.runtime.get_or_init(start).as_ref()).flatten() {
            Some(runtime) => runtime
                .block_on(stream::iter(locations).map(|location| self.one(location, list)).buffered(AT_ONCE).collect()),
            None => locations.iter().map(|location| self.local(location, list)).collect(),
        }
    }

    /// Why file systems were not listed.
    pub fn notes(&self) -> Vec<String> {
        let opened = lock(&self.opened);
        let note = |(root, remote): (&String, &Result<_, String>)| {
            Some(format!("{root} was not listed, so totalSize stands for its files: {}.", remote.as_ref().err()?))
        };
        let mut notes: Vec<String> = opened.iter().filter_map(note).collect();
        notes.sort();
        notes.truncate(5);
        notes
    }

    fn local(&self, location: &str, list: List) -> Measured {
        if let Some((root, _)) = split(location) {
            self.give_up(root, "your configuration does not name it; give --conf or --file-system".into());
        }
        local::list(location, list)
    }

    async fn one(&self, location: &str, list: List) -> Measured {
        let Some((root, path)) = split(location).filter(|(root, _)| self.is_named(root)) else {
            return self.local(location, list);
        };
        let open = || {
            if root.starts_with("s3") {
                s3::Bucket::open(root, &self.configuration, self.timeout).map(Box::new).map(Remote::S3)
            } else {
                hdfs::open(root, &self.configuration).map(Remote::Hdfs)
            }
        };
        let remote = lock(&self.opened).entry(root.to_owned()).or_insert_with(|| open().map(Arc::new)).clone();
        let Ok(remote) = remote else { return Measured::default() };
        let listing = async {
            match &*remote {
                Remote::Hdfs(client) => hdfs::list(client, path, list).await,
                Remote::S3(bucket) => bucket.list(path).await,
            }
        };
        match tokio::time::timeout(self.timeout, listing)
            .await
            .unwrap_or_else(|_| Err(Failure::Everywhere("it did not answer in time".into())))
        {
            Ok(listing) => return listing,
            Err(Failure::Here) => {}
            Err(Failure::Everywhere(why)) => {
                self.give_up(root, redact_text(why.lines().next().unwrap_or_default()).chars().take(200).collect())
            }
        }
        Measured::default()
    }

    fn give_up(&self, root: &str, why: String) {
        lock(&self.opened).insert(root.to_owned(), Err(why));
    }

    fn is_named(&self, root: &str) -> bool {
        let default = ["fs.defaultFS", "fs.default.name"].iter().filter_map(|key| self.configuration.get(*key));
        let plain = |uri: &str| {
            let uri = uri.to_lowercase().replace("s3a:", "s3:").replace("s3n:", "s3:");
            split(&uri).map_or(uri.as_str(), |(root, _)| root).trim_end_matches(":8020").to_owned()
        };
        let is_given = self
            .named
            .iter()
            .chain(default)
            .any(|uri| plain(uri) == plain(root) || plain(uri) == "s3://" && root.starts_with("s3"));
        is_given
            || if root.starts_with("s3") {
                s3::is_configured(root, &self.configuration)
            } else {
                hdfs::is_configured(root, &self.configuration)
            }
    }
}

/// Dropping a runtime would wait for connections that nobody needs.
impl Drop for FileSystems {
    fn drop(&mut self) {
        self.runtime.take().flatten().into_iter().for_each(Runtime::shutdown_background);
    }
}

/// The scheme with its authority, and the path, for a scheme that we can list.
fn split(location: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = location.split_once("://")?;
    let end = scheme.len() + 3 + rest.find('/').unwrap_or(rest.len());
    (["hdfs", "viewfs", "s3", "s3a", "s3n"].contains(&scheme) && !location[..end].contains('@'))
        .then(|| location.split_at(end))
}

fn authority(root: &str) -> &str {
    root.split_once("://").map_or("", |(_, authority)| authority)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_user_names_is_contacted() {
        let keys = [
            ("fs.defaultFS", "hdfs://main.invalid:8020/"),
            ("dfs.nameservices", "a, lake"),
            ("fs.s3a.bucket.ours.endpoint", "x"),
        ];
        let configuration = keys.map(|(key, value)| (key.to_owned(), value.to_owned())).into();
        let systems = FileSystems::new(configuration, vec!["s3://given/x".into()], Duration::ZERO);
        for root in ["hdfs://main.invalid", "hdfs://MAIN.invalid:8020", "hdfs://lake", "s3a://ours", "s3a://given"] {
            assert!(systems.is_named(root), "{root}");
        }
        for root in ["hdfs://main.invalid:1", "hdfs://main.invalid.other.invalid", "hdfs://lake:1", "s3a://theirs"] {
            assert!(!systems.is_named(root), "{root}");
        }
    }
}
