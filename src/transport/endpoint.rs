//! The address of a metastore.

use std::fmt;
use std::str::FromStr;

use crate::base::secret::redact_text;

const DEFAULT_PORT: u16 = 9083;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub host: String,
    pub port: u16,
}

impl Endpoint {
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
        let address = match uri.split_once("://") {
            None => uri,
            Some((scheme, address)) if scheme.eq_ignore_ascii_case("thrift") => address,
            Some(("jdbc:hive2", _)) => return Err(refuse("is HiveServer2's address, not the metastore's")),
            Some(_) => return Err(refuse("is not a Thrift address")),
        };
        let address = address.trim_end_matches('/');
        let (host, port) = match address.rsplit_once(':') {
            Some((host, port)) if !port.ends_with(']') => (host, port.parse().map_err(|_| refuse("has a bad port"))?),
            _ => (address, DEFAULT_PORT),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        if host.is_empty() || !host.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c)) {
            return Err(refuse("has a bad host name"));
        }
        Ok(Self { host: host.to_owned(), port })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.host.contains(':') { ("[", "]") } else { ("", "") };
        write!(f, "thrift://{open}{}{close}:{}", self.host, self.port)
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
