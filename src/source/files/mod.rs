//! Measures locations: whole, as Hadoop's `getContentSummary` does for Hive's planner, or as ANALYZE counts files.
//! Also reads the files in which a table format keeps its metadata.
//!
//! A location comes from the metastore, so anyone who can make a table can choose it. Only the file systems that the
//! user's configuration or flags name are contacted.

mod failure;
mod hdfs;
mod local;
mod location;
mod measured;
mod s3;
mod s3_region;

pub use failure::Failure;
pub use location::root_of;
pub use measured::Measured;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::runtime::Runtime;

use crate::base::lock;
use crate::base::secret::redact_text;
use crate::catalog::List;
use crate::glue::Identity;
use location::{Configuration, split};

/// Requests in flight for one table.
pub const AT_ONCE: usize = 8;
const UNNAMED: &str = "your configuration does not name it; give --conf or --file-system";

pub struct FileSystems {
    configuration: Configuration,
    /// Such as `hdfs://host:8020`, `s3a://bucket`, or `s3a://` for every bucket.
    named: Vec<String>,
    timeout: Duration,
    /// For S3, where the configuration has no keys.
    identity: Option<Arc<Identity>>,
    runtime: OnceLock<Option<Runtime>>,
    /// By scheme and authority. The error says why it is not asked.
    opened: Mutex<HashMap<String, Result<Arc<Remote>, String>>>,
    /// Those that were to be listed and were not, with the reason.
    unlisted: Mutex<BTreeMap<String, String>>,
}

enum Remote {
    Hdfs(hdfs_native::Client),
    S3(Box<s3::Bucket>),
}

impl FileSystems {
    pub fn new(configuration: Configuration, named: Vec<String>, timeout: Duration) -> Self {
        Self {
            configuration,
            named,
            timeout,
            identity: Default::default(),
            runtime: Default::default(),
            opened: Default::default(),
            unlisted: Default::default(),
        }
    }

    pub fn with_identity(mut self, identity: Option<Arc<Identity>>) -> Self {
        self.identity = identity;
        self
    }

    pub fn list(&self, locations: &[&str], list: List) -> Vec<Measured> {
        let measured = self.each(locations, &|path| Ok(local::list(path, list)), async |remote, path| match remote {
            Remote::Hdfs(client) => hdfs::list(client, path, list).await,
            Remote::S3(bucket) => bucket.list(path).await,
        });
        let note = |(location, measured): (&&str, Result<Measured, Failure>)| {
            if let (Some((root, _)), Err(Failure::Everywhere(why))) = (split(location), &measured) {
                lock(&self.unlisted).insert(root.to_owned(), why.clone());
            }
            measured.unwrap_or_default()
        };
        locations.iter().zip(measured).map(note).collect()
    }

    /// The contents of files of at most `limit` bytes.
    pub fn read(&self, locations: &[&str], limit: u64) -> Vec<Result<Vec<u8>, Failure>> {
        self.each(locations, &|path| local::read(path, limit), async |remote, path| match remote {
            Remote::Hdfs(client) => hdfs::read(client, path, limit).await,
            Remote::S3(bucket) => bucket.read(path, limit).await,
        })
    }

    /// Why file systems were not listed.
    pub fn notes(&self) -> Vec<String> {
        let note = |(root, why)| format!("{root} was not listed, so totalSize stands for its files: {why}.");
        lock(&self.unlisted).iter().take(5).map(note).collect()
    }

    /// `here` takes a whole location that is on none of the remote file systems, and `there` a path on one.
    fn each<T>(
        &self,
        locations: &[&str],
        here: &dyn Fn(&str) -> Result<T, Failure>,
        there: impl AsyncFn(&Remote, &str) -> Result<T, Failure>,
    ) -> Vec<Result<T, Failure>> {
        let unasked = |location: &str| match split(location) {
            Some(_) => Err(Failure::Everywhere(UNNAMED.into())),
            None => here(location),
        };
        let named = |location| split(location).filter(|(root, _)| self.is_named(root));
        let start = || tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().ok();
        let runtime = locations.iter().any(|it| named(it).is_some()).then(|| self.runtime.get_or_init(start).as_ref());
        let Some(runtime) = runtime.flatten() else { return locations.iter().map(|it| unasked(it)).collect() };
        let one = async |location| match named(location) {
            Some((root, path)) => self.ask(root, async |remote| there(remote, path).await).await,
            None => unasked(location),
        };
        runtime.block_on(stream::iter(locations).map(|it| one(it)).buffered(AT_ONCE).collect())
    }

    async fn ask<T>(&self, root: &str, work: impl AsyncFnOnce(&Remote) -> Result<T, Failure>) -> Result<T, Failure> {
        let open = || {
            if root.starts_with("s3") {
                s3::Bucket::open(root, &self.configuration, self.identity.clone(), self.timeout)
                    .map(Box::new)
                    .map(Remote::S3)
            } else {
                hdfs::open(root, &self.configuration).map(Remote::Hdfs)
            }
        };
        let remote = lock(&self.opened).entry(root.to_owned()).or_insert_with(|| open().map(Arc::new)).clone();
        let why = match tokio::time::timeout(self.timeout, work(&*remote.map_err(Failure::Everywhere)?)).await {
            Err(_) => "it did not answer in time".to_owned(),
            Ok(Err(Failure::Everywhere(why))) => {
                redact_text(why.lines().next().unwrap_or_default()).chars().take(200).collect()
            }
            Ok(outcome) => return outcome,
        };
        lock(&self.opened).insert(root.to_owned(), Err(why.clone()));
        Err(Failure::Everywhere(why))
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
