//! How to reach the catalog and the files, from Hive's and Hadoop's own client keys.

mod glue;
mod hive;
mod keys;
mod options;
mod refusal;

pub use options::Access;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::Result;
use super::{Error, Setup};
use crate::glue::{Identity, Service};
use crate::metastore::{Server, Traffic};
use crate::source::{FileSystems, Live};
use keys::Keys;
use refusal::refuse;

impl Access {
    /// Whether a flag, the environment or the settings give an address.
    pub fn names_a_metastore(&self, setup: &Setup) -> Result<bool> {
        Ok(self.uris(&Keys::of(setup)?).is_some())
    }

    fn uris(&self, keys: &Keys) -> Option<String> {
        let configured = || match keys.choose_glue() {
            true => Some(glue::SCHEME.to_owned()),
            false => keys.first_of(["metastore.thrift.uris", "hive.metastore.uris"].map(String::from)),
        };
        self.uris.clone().or_else(|| keys.variable("HIVETUNE_METASTORE")).or_else(configured)
    }

    /// The catalog is not contacted until the source is asked something.
    pub fn open(&self, setup: &Setup) -> Result<(Live, Arc<Traffic>)> {
        let (keys, traffic) = (Keys::of(setup)?, Arc::new(Traffic::new(self.calls_per_second)));
        let Some(uris) = self.uris(&keys) else {
            return refuse(
                "no metastore is named; give --metastore thrift://HOST:9083, set HIVETUNE_METASTORE or HIVE_CONF_DIR, paste a description with --desc, or try --demo",
            );
        };
        let live = match uris.trim().strip_prefix(glue::SCHEME) {
            None => Live::of_hive(&Server::new(self.hive(&uris, &keys)?, traffic.clone()), self.files(&keys, None)),
            Some(region) => {
                let options = self.glue(region, &keys)?;
                let identity =
                    Arc::new(Identity::new(&setup.environment, self.timeout).or_else(|it| refuse(it.to_string()))?);
                let service = Service::new(options, identity.clone(), traffic.clone()).map_err(Error::Request)?;
                Live::of_glue(service, self.files(&keys, Some(identity)))
            }
        };
        Ok((live, traffic))
    }

    fn files(&self, keys: &Keys, identity: Option<Arc<Identity>>) -> FileSystems {
        let is_hadoops = |key: &&str| ["fs.", "dfs.", "hadoop.", "ipc."].iter().any(|start| key.starts_with(start));
        let hadoop = keys.settings.given_keys().filter(is_hadoops);
        let mut configuration: BTreeMap<String, String> =
            hadoop.filter_map(|key| Some((key.to_owned(), keys.settings.value(key)?))).collect();
        // A file that the user did not name must not lead their AWS token to an endpoint of its choice.
        let is_misled = self.withholds_secrets
            && configuration.keys().any(|key| key.starts_with("fs.s3a.") && key.ends_with(".endpoint"));
        let variables =
            keys.setup.environment.iter().filter(|(name, value)| name.starts_with("AWS_") && !value.is_empty());
        configuration.extend(variables.filter(|_| !is_misled).cloned());
        FileSystems::new(configuration, self.file_systems.clone(), self.timeout)
            .with_identity(identity.filter(|_| !is_misled))
    }
}
