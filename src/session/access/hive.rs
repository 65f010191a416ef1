//! How to reach a Hive metastore: its addresses, TLS and the login.

use std::path::PathBuf;

use super::keys::Keys;
use super::options::Access;
use super::refusal::{refuse, withhold};
use crate::base::HiveVersion;
use crate::metastore::Options;
use crate::session::{Error, Result};
use crate::transport::{Endpoint, HostName, Identity, Login, Principal, Profile, Scheme, Secret, Trust};

impl Access {
    pub(super) fn hive(&self, uris: &str, keys: &Keys) -> Result<Options> {
        let identity = self.identity(keys)?;
        let wants_tls = keys.is_on("use.SSL")? || self.ca_file.is_some() || identity.is_some();
        let endpoints = endpoints(uris, keys, wants_tls)?;
        let is_http = endpoints[0].scheme != Scheme::Thrift;
        let profile = Profile {
            is_framed: keys.is_on("thrift.framed.transport.enabled")?,
            is_compact: keys.is_on("thrift.compact.protocol.enabled")?,
            trust: (wants_tls || endpoints.iter().any(|it| it.scheme == Scheme::Https))
                .then(|| self.trust(keys).map(|it| it.presenting(identity)))
                .transpose()?,
            login: self.login(keys, is_http)?,
            allows_cleartext: self.allows_cleartext,
        };
        let catalog =
            self.catalog.clone().or(keys.get("catalog.default")).map(|it| it.to_lowercase()).filter(|it| it != "hive");
        Ok(Options { endpoints, profile, catalog, timeout: self.timeout, connections: self.connections })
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

fn endpoints(uris: &str, keys: &Keys, wants_tls: bool) -> Result<Vec<Endpoint>> {
    let mut endpoints = Endpoint::parse_list(uris).map_err(Error::Request)?;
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
