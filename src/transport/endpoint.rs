//! The address of a metastore.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use crate::base::secret::redact_text;

const DEFAULT_PORT: u16 = 9083;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub scheme: Scheme,
    pub host: String,
    pub port: u16,
    /// Over HTTP, with no slash at either end.
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Thrift,
    Http,
    Https,
}

impl Endpoint {
    pub fn is_loopback(&self) -> bool {
        self.host.eq_ignore_ascii_case("localhost")
            || self.host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    /// Reads a list as `hive.metastore.uris` holds it.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        let uris: Vec<&str> = text.split(',').map(str::trim).filter(|uri| !uri.is_empty()).collect();
        if uris.is_empty() {
            return Err("the metastore's address is empty; write it like thrift://HOST:9083".to_owned());
        }
        uris.into_iter().map(str::parse).collect()
    }
}

impl FromStr for Endpoint {
    type Err = String;

    fn from_str(uri: &str) -> Result<Self, String> {
        let refuse = |why: &str| format!("`{}` {why}; write it like thrift://HOST:{DEFAULT_PORT}", redact_text(uri));
        let (scheme, rest) = uri.split_once("://").unwrap_or(("thrift", uri));
        let (scheme, usual_port) = match scheme.to_lowercase().as_str() {
            "thrift" => (Scheme::Thrift, DEFAULT_PORT),
            "http" => (Scheme::Http, 80),
            "https" => (Scheme::Https, 443),
            "jdbc:hive2" => {
                return Err(
                    "that is HiveServer2's address, not the metastore's; write it like thrift://HOST:9083".into()
                );
            }
            _ => return Err(refuse("is not a Thrift or HTTP address")),
        };
        if rest.contains(['@', '?', ';']) {
            return Err(
                "an address may hold no login or options; give --user, and HIVETUNE_PASSWORD or HIVETUNE_TOKEN".into(),
            );
        }
        let (address, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) = match address.rsplit_once(':') {
            Some((host, port)) if !port.ends_with(']') => (host, port.parse().map_err(|_| refuse("has a bad port"))?),
            _ => (address, usual_port),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        if host.is_empty() || !host.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c)) {
            return Err(refuse("has a bad host name"));
        }
        Ok(Self { scheme, host: host.to_owned(), port, path: path.trim_matches('/').to_owned() })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.host.contains(':') { ("[", "]") } else { ("", "") };
        write!(f, "{}://{open}{}{close}:{}", format!("{:?}", self.scheme).to_lowercase(), self.host, self.port)?;
        if self.scheme == Scheme::Thrift { Ok(()) } else { write!(f, "/{}", self.path) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_write_them() {
        let list = Endpoint::parse_list("thrift://a.invalid:1/,\n  b.invalid, THRIFT://[::1]:2, [::1]").unwrap();
        let printed: Vec<String> = list.iter().map(Endpoint::to_string).collect();
        assert_eq!(
            printed.join(" "),
            "thrift://a.invalid:1 thrift://b.invalid:9083 thrift://[::1]:2 thrift://[::1]:9083"
        );
    }

    #[test]
    fn a_bad_address_is_refused_without_its_password() {
        for uri in ["jdbc:hive2://a.invalid:10000/x;password=FAKE", "thrift://me:FAKE@a.invalid:1", "a:b", "", ":1"] {
            assert!(!Endpoint::parse_list(uri).unwrap_err().contains("FAKE"), "{uri}");
        }
    }
}
