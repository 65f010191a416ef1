//! The metastore's Kerberos principal, in which `_HOST` stands for a name of its host.

use std::net::IpAddr;

use super::error::Error;
use crate::base::Release;

#[derive(Clone, Debug)]
pub struct Principal {
    pub pattern: String,
    /// What `_HOST` may stand for, in the order to try.
    pub host_names: &'static [HostName],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostName {
    AsWritten,
    /// What the reverse look-up of its address gives.
    Canonical,
}

impl HostName {
    /// Only the client of Hive 3 makes the name canonical (`HiveMetaStoreClient.resolveUris`). A server's release
    /// cannot be asked before the login, so if the user names none, both ways are tried.
    pub fn to_try(release: Option<Release>) -> &'static [Self] {
        match release {
            Some(Release::V3_1) => &[Self::Canonical, Self::AsWritten],
            Some(_) => &[Self::AsWritten],
            None => &[Self::AsWritten, Self::Canonical],
        }
    }
}

impl Principal {
    /// Logs in to each principal that this may be, until one is not denied. If all are, the first denial is given.
    pub(super) fn try_each<T>(&self, host: &str, mut log_in: impl FnMut(&str) -> Result<T, Error>) -> Result<T, Error> {
        let (mut tried, mut first_denial) = (Vec::new(), None);
        for &host_name in self.host_names {
            let principal = self.on(host, host_name);
            if tried.contains(&principal) {
                continue;
            }
            match log_in(&principal) {
                Err(Error::Denied(why)) => first_denial = first_denial.or(Some(why)),
                outcome => return outcome,
            }
            tried.push(principal);
        }
        Err(Error::Denied(first_denial.unwrap_or_default()))
    }

    /// As in Hadoop, `_HOST` counts only as the whole second part.
    fn on(&self, host: &str, host_name: HostName) -> String {
        let (name, realm) = self.pattern.split_at(self.pattern.find('@').unwrap_or(self.pattern.len()));
        let Some(service) = name.strip_suffix("/_HOST") else { return self.pattern.clone() };
        let canonical = if host_name == HostName::Canonical { canonical(host) } else { None };
        format!("{service}/{}{realm}", canonical.as_deref().unwrap_or(host).to_lowercase())
    }
}

/// As in Java, IPv4 comes first, and the name counts only if it leads back to the address.
fn canonical(host: &str) -> Option<String> {
    let address = dns_lookup::lookup_host(host).ok()?.min_by_key(IpAddr::is_ipv6)?;
    let name = dns_lookup::lookup_addr(&address).ok()?;
    let leads_back = dns_lookup::lookup_host(&name).ok()?.any(|it| it == address);
    leads_back.then_some(name)
}
