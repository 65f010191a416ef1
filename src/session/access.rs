//! How to reach the metastore and the files, from Hive's and Hadoop's own client keys.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Error, Result, Setup};
use crate::base::{HiveVersion, Release};
use crate::metastore::{Options, Server};
use crate::settings::Settings;
use crate::source::{FileSystems, Live};
use crate::transport::{Endpoint, HostName, Identity, Login, Principal, Profile, Protection, Scheme, Secret, Trust};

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

struct Keys<'a> {
    settings: Settings,
    setup: &'a Setup,
}

fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Request(message.into()))
}

fn withhold<T>(what: &str) -> Result<T> {
    refuse(format!(
        "a hivetune.toml that was only found may not say where {what} goes; if you trust it, name it with --config"
    ))
}

impl Access {
    /// Whether a flag, the environment or the settings give an address.
    pub fn names_a_metastore(&self, setup: &Setup) -> Result<bool> {
        Ok(self.uris(&Keys::of(setup)?).is_some())
    }

    fn uris(&self, keys: &Keys) -> Option<String> {
        let configured = || keys.first_of(["metastore.thrift.uris", "hive.metastore.uris"].map(String::from));
        self.uris.clone().or_else(|| keys.variable("HIVETUNE_METASTORE")).or_else(configured)
    }

    /// Nothing is contacted until the source is asked something.
    pub fn open(&self, setup: &Setup) -> Result<(Live, Arc<Server>)> {
        let keys = Keys::of(setup)?;
        let identity = self.identity(&keys)?;
        let wants_tls = keys.is_on("use.SSL")? || self.ca_file.is_some() || identity.is_some();
        let endpoints = self.endpoints(&keys, wants_tls)?;
        let is_http = endpoints[0].scheme != Scheme::Thrift;
        let profile = Profile {
            is_framed: keys.is_on("thrift.framed.transport.enabled")?,
            is_compact: keys.is_on("thrift.compact.protocol.enabled")?,
            trust: (wants_tls || endpoints.iter().any(|it| it.scheme == Scheme::Https))
                .then(|| self.trust(&keys).map(|it| it.presenting(identity)))
                .transpose()?,
            login: self.login(&keys, is_http)?,
            allows_cleartext: self.allows_cleartext,
        };
        let catalog =
            self.catalog.clone().or(keys.get("catalog.default")).map(|it| it.to_lowercase()).filter(|it| it != "hive");
        let Self { timeout, connections, calls_per_second, .. } = *self;
        let server = Server::new(Options { endpoints, profile, catalog, timeout, connections, calls_per_second });
        let hadoop = keys
            .settings
            .given_keys()
            .filter(|key| ["fs.", "dfs.", "hadoop.", "ipc."].iter().any(|start| key.starts_with(start)));
        let variables =
            setup.environment.iter().filter(|(name, value)| name.starts_with("AWS_") && !value.is_empty()).cloned();
        let configuration =
            hadoop.filter_map(|key| Some((key.to_owned(), keys.settings.value(key)?))).chain(variables).collect();
        Ok((Live::of_hive(&server, FileSystems::new(configuration, self.file_systems.clone(), timeout)), server))
    }

    fn endpoints(&self, keys: &Keys, wants_tls: bool) -> Result<Vec<Endpoint>> {
        let Some(uris) = self.uris(keys) else {
            return refuse(
                "no metastore is named; give --metastore thrift://HOST:9083, set HIVETUNE_METASTORE or HIVE_CONF_DIR, paste a description with --desc, or try --demo",
            );
        };
        let mut endpoints = Endpoint::parse_list(&uris).map_err(Error::Request)?;
        let is_http = keys.get("client.thrift.transport.mode").is_some_and(|mode| mode.eq_ignore_ascii_case("http"));
        for endpoint in &mut endpoints {
            match endpoint.scheme {
                Scheme::Thrift if is_http => endpoint.scheme = if wants_tls { Scheme::Https } else { Scheme::Http },
                Scheme::Http if wants_tls => {
                    return refuse(format!("TLS is asked for, and {endpoint} has none; write https://"));
                }
                _ => {}
            }
            if endpoint.path.is_empty() {
                endpoint.path = keys
                    .get("client.thrift.http.path")
                    .map_or("metastore".to_owned(), |path| path.trim_matches('/').to_owned());
            }
        }
        if endpoints.iter().any(|it| it.scheme != endpoints[0].scheme) {
            return refuse("the metastore's addresses have different schemes; write them all alike");
        }
        Ok(endpoints)
    }

    fn trust(&self, keys: &Keys) -> Result<Trust> {
        let Some(path) = self.ca_file.clone().or(keys.get("truststore.path").map(PathBuf::from)) else {
            return Trust::of_system().map_err(Error::Request);
        };
        let password =
            keys.secret("HIVETUNE_TRUSTSTORE_PASSWORD")?.or(keys.get("truststore.password").map(Secret::new));
        let trust = std::fs::read(&path)
            .map_err(|error| error.to_string())
            .and_then(|bytes| Trust::of_store(&bytes, password.as_ref()));
        trust.or_else(|why| refuse(format!("cannot use the trust store {}: {why}", path.display())))
    }

    /// `hive.metastore.keystore.path` is not read. It holds the server's own key, and Hive's client presents none.
    fn identity(&self, keys: &Keys) -> Result<Option<Identity>> {
        let path = match (&self.cert_file, &self.key_file) {
            (None, None) => return Ok(None),
            (None, Some(_)) => return refuse("a key is given without its certificate; give that with --cert-file"),
            (Some(_), _) if self.withholds_secrets => return withhold("a client certificate"),
            (Some(path), _) => path,
        };
        let read = |path: &PathBuf| {
            std::fs::read(path).or_else(|error| refuse(format!("cannot read {}: {error}", path.display())))
        };
        let (bytes, key) = (read(path)?, self.key_file.as_ref().map(read).transpose()?);
        Identity::read(&bytes, key.as_deref(), keys.secret("HIVETUNE_KEYSTORE_PASSWORD")?.as_ref())
            .map(Some)
            .or_else(|why| refuse(format!("cannot use the client certificate {}: {why}", path.display())))
    }

    /// What the settings choose comes first, so a stray variable cannot weaken it.
    fn login(&self, keys: &Keys, is_http: bool) -> Result<Login> {
        let (mode, user) = (
            keys.get("client.auth.mode").unwrap_or_default().to_uppercase(),
            self.user.clone().or(keys.get("client.plain.username")),
        );
        let (password, token) = (keys.secret("HIVETUNE_PASSWORD")?, keys.secret("HIVETUNE_TOKEN")?);
        if self.withholds_secrets && (password.is_some() || token.is_some()) {
            return withhold("a password or token");
        }
        let is_kerberos =
            mode == "KERBEROS" || keys.is_on("sasl.enabled")? && !["PLAIN", "JWT"].contains(&mode.as_str());
        Ok(match (is_http, user, password, token) {
            (true, ..) if is_kerberos => {
                return refuse(
                    "the metastore takes no Kerberos over HTTP; write thrift://, or unset hive.metastore.sasl.enabled",
                );
            }
            _ if is_kerberos => {
                let pattern = keys
                    .get("client.kerberos.principal")
                    .or(keys.get("kerberos.principal"))
                    .unwrap_or("hive/_HOST".into());
                let host_names = HostName::to_try(keys.setup.version.as_ref().map(HiveVersion::release));
                Login::Kerberos { principal: Principal { pattern, host_names }, protection: keys.protection()? }
            }
            (true, .., Some(token)) => Login::Token(token),
            _ if mode == "JWT" => {
                return refuse("the settings ask for a token; give it in HIVETUNE_TOKEN, and an http(s):// address");
            }
            (true, _, Some(_), _) => {
                return refuse(
                    "the metastore takes no password over HTTP; give a token in HIVETUNE_TOKEN, or unset HIVETUNE_PASSWORD",
                );
            }
            (true, user, ..) => Login::User(
                user.or(keys.variable("HADOOP_USER_NAME")).or(keys.variable("USER")).unwrap_or("hivetune".into()),
            ),
            (false, Some(user), Some(password), _) => Login::Password { user, password },
            (false, None, Some(_), _) => return refuse("HIVETUNE_PASSWORD is set without a name; give --user"),
            (false, user, None, _) if self.user.is_some() || mode == "PLAIN" => {
                return refuse(format!(
                    "there is no password for {}; give it in HIVETUNE_PASSWORD, with --user",
                    user.unwrap_or("the login".into())
                ));
            }
            (false, .., Some(_)) => {
                return refuse(
                    "a token needs HTTP; write the address like https://HOST:PORT/metastore, or unset HIVETUNE_TOKEN",
                );
            }
            _ => Login::None,
        })
    }
}

impl<'a> Keys<'a> {
    fn of(setup: &'a Setup) -> Result<Self> {
        // The release is not known yet, and makes no difference to these keys.
        Ok(Self { settings: setup.settings(setup.version.clone().unwrap_or(Release::V3_1.into()), None)?, setup })
    }

    /// Under the standalone metastore's name, or else Hive's.
    fn get(&self, key: &str) -> Option<String> {
        self.first_of([format!("metastore.{key}"), format!("hive.metastore.{key}")])
    }

    /// A flag beats a file under any of the names.
    fn first_of<const N: usize>(&self, mut names: [String; N]) -> Option<String> {
        names.sort_by_key(|name| !self.settings.is_set_in_session(name));
        names.iter().find_map(|name| self.settings.chosen(name).filter(|value: &String| !value.is_empty()))
    }

    /// A slip here must not turn a safeguard off.
    fn is_on(&self, key: &str) -> Result<bool> {
        self.get(key).map_or(Ok(false), |text| {
            text.to_lowercase().parse().or_else(|_| refuse(format!("hive.metastore.{key} must be true or false")))
        })
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.setup
            .environment
            .iter()
            .find(|(it, value)| it == name && !value.is_empty())
            .map(|(_, value)| value.clone())
    }

    /// From the variable, or from the file that `NAME_FILE` names.
    fn secret(&self, name: &str) -> Result<Option<Secret>> {
        let read = |path: String| {
            self.setup.loader()(path.as_ref())
                .or_else(|error| refuse(format!("cannot read {name}_FILE, {path}: {error}")))
        };
        let stored = self.variable(&format!("{name}_FILE")).map(read).transpose()?;
        Ok(self.variable(name).or(stored).map(|text| Secret::new(text.trim_end_matches(['\r', '\n']).to_owned())))
    }

    fn protection(&self) -> Result<Vec<Protection>> {
        let Some(listed) = self.settings.chosen::<String>("hadoop.rpc.protection") else {
            return Ok(Protection::STRONGEST_FIRST.into());
        };
        let find =
            |word: &str| Protection::STRONGEST_FIRST.into_iter().find(|it| it.name().eq_ignore_ascii_case(word.trim()));
        let layers: Option<Vec<_>> = listed.split(',').map(find).collect();
        layers.map_or_else(
            || refuse("hadoop.rpc.protection must be authentication, integrity or privacy, or a list of them"),
            Ok,
        )
    }
}
