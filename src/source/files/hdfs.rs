//! HDFS, through its NameNode alone.

use hdfs_native::{Client, ClientBuilder, HdfsError};

use super::{Configuration, Failure, authority};
use crate::catalog::Listing;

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

pub async fn list(client: &Client, path: &str) -> Result<Listing, Failure> {
    match client.get_content_summary(if path.is_empty() { "/" } else { path }).await {
        Ok(summary) => Ok(Listing { bytes: summary.length as i64, files: summary.file_count as i64 }),
        Err(HdfsError::FileNotFound(_) | HdfsError::RPCError(..) | HdfsError::InvalidPath(_)) => Err(Failure::Here),
        Err(HdfsError::IOError(cause)) => Err(Failure::Everywhere(cause.to_string())),
        Err(other) => Err(Failure::Everywhere(other.to_string())),
    }
}
