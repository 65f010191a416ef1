//! HDFS. A listing needs its NameNode alone, and a file comes from the DataNodes that the NameNode names.

use hdfs_native::{Client, ClientBuilder, HdfsError};

use super::failure::Failure;
use super::location::{Configuration, authority};
use super::measured::{Measured, add_file, is_hidden};
use crate::catalog::{List, Listing};

/// Whether it is a name service, a NameNode or a mount table of the configuration.
pub fn is_configured(root: &str, configuration: &Configuration) -> bool {
    let name = authority(root);
    configuration.iter().any(|(key, value)| match root.starts_with("viewfs") {
        true => key.starts_with(&format!("fs.viewfs.mounttable.{name}.")),
        false => {
            (key == "dfs.nameservices" || key.starts_with("dfs.namenode.rpc-address"))
                && value.split(',').any(|it| it.trim() == name)
        }
    })
}

pub fn open(root: &str, configuration: &Configuration) -> Result<Client, String> {
    let is_service =
        configuration.contains_key(&format!("dfs.ha.namenodes.{}", authority(root))) || root.starts_with("viewfs");
    let direct = configuration
        .get(&format!("dfs.namenode.rpc-address.{}", authority(root)))
        .map(|address| format!("hdfs://{address}"));
    let url = direct.unwrap_or(if is_service || authority(root).contains(':') {
        root.to_owned()
    } else {
        format!("{root}:8020")
    });
    let builder = ClientBuilder::new()
        .with_url(url)
        .with_config(configuration.clone())
        .with_io_runtime(tokio::runtime::Handle::current());
    builder.build().map_err(|error| error.to_string())
}

pub async fn list(client: &Client, path: &str, list: List) -> Result<Measured, Failure> {
    let (path, mut measured) = (if path.is_empty() { "/" } else { path }, Measured::default());
    if list.wants_all() {
        let summary = client.get_content_summary(path).await?;
        measured.all = Some(Listing { bytes: summary.length as i64, files: summary.file_count as i64 });
    }
    if list.wants_visible() {
        measured.visible = Some(walk_visible(client, path).await?);
    }
    Ok(measured)
}

pub async fn read(client: &Client, path: &str, limit: u64) -> Result<Vec<u8>, Failure> {
    let file = client.read(path).await?;
    if file.file_length() as u64 > limit {
        return Err(Failure::TooLarge);
    }
    Ok(file.read_range(0, file.file_length()).await?.into())
}

async fn walk_visible(client: &Client, root: &str) -> Result<Listing, HdfsError> {
    let (mut listing, mut directories) = (Listing::default(), vec![root.to_owned()]);
    while let Some(directory) = directories.pop() {
        let entries = client.list_status_iter(&directory, false);
        while let Some(entry) = entries.next().await.transpose()? {
            match entry.path.rsplit('/').next() {
                Some(name) if is_hidden(name) => {}
                _ if entry.isdir => directories.push(entry.path),
                _ => add_file(&mut listing, entry.length as u64),
            }
        }
    }
    Ok(listing)
}

impl From<HdfsError> for Failure {
    fn from(error: HdfsError) -> Self {
        match error {
            HdfsError::FileNotFound(_) | HdfsError::InvalidPath(_) => Failure::Missing,
            HdfsError::RPCError(..) => Failure::Forbidden,
            HdfsError::IOError(cause) => Failure::Everywhere(cause.to_string()),
            other => Failure::Everywhere(other.to_string()),
        }
    }
}
