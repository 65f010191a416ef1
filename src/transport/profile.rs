//! How to speak to a metastore, and as whom.

use super::error::Error;
use super::secret::Secret;
use super::{Endpoint, Principal, Scheme, Trust};

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub is_framed: bool,
    pub is_compact: bool,
    /// Given for TLS.
    pub trust: Option<Trust>,
    pub login: Login,
    /// Whether a password or token may go unencrypted to another machine.
    pub allows_cleartext: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Login {
    #[default]
    None,
    /// Over HTTP, a name that the server takes on trust.
    User(String),
    Password {
        user: String,
        password: Secret,
    },
    Token(Secret),
    /// `protection` lists the layers that may be used, best first.
    Kerberos {
        principal: Principal,
        protection: Vec<Protection>,
    },
}

/// The values are SASL's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    Authentication = 1,
    Integrity = 2,
    Privacy = 4,
}

impl Protection {
    pub const STRONGEST_FIRST: [Self; 3] = [Self::Privacy, Self::Integrity, Self::Authentication];

    /// As `hadoop.rpc.protection` spells it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Profile {
    pub(super) fn check_secrecy(&self, endpoint: &Endpoint) -> Result<(), Error> {
        let is_encrypted =
            if endpoint.scheme == Scheme::Thrift { self.trust.is_some() } else { endpoint.scheme == Scheme::Https };
        match self.login {
            Login::Password { .. } | Login::Token(_) if !is_encrypted && !endpoint.is_loopback() && !self.allows_cleartext => Err(Error::Denied(
                "your password or token would travel unencrypted; use TLS (hive.metastore.use.SSL=true, or https://), or give --allow-cleartext".into(),
            )),
            _ => Ok(()),
        }
    }
}
