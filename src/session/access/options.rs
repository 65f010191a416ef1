//! The flags that say how to connect.

use std::path::PathBuf;
use std::time::Duration;

/// What the user says beyond the settings.
#[derive(Clone, Debug)]
pub struct Access {
    pub uris: Option<String>,
    pub catalog: Option<String>,
    pub user: Option<String>,
    pub ca_file: Option<PathBuf>,
    /// A client certificate in PEM, or a key store.
    pub cert_file: Option<PathBuf>,
    /// Its key, unless that is in the same file.
    pub key_file: Option<PathBuf>,
    pub allows_cleartext: bool,
    /// Whether a file that the user did not name has a say in the address.
    pub withholds_secrets: bool,
    /// File systems that may be listed beside those of the configuration.
    pub file_systems: Vec<String>,
    pub timeout: Duration,
    pub connections: usize,
    pub calls_per_second: Option<f64>,
}

impl Default for Access {
    fn default() -> Self {
        Self {
            uris: None,
            catalog: None,
            user: None,
            ca_file: None,
            cert_file: None,
            key_file: None,
            allows_cleartext: false,
            withholds_secrets: false,
            file_systems: Vec::new(),
            timeout: Duration::from_secs(60),
            connections: 4,
            calls_per_second: None,
        }
    }
}
