//! Our answer when a server asks for a client certificate, and what to say if the server does not like it.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustls::SignatureScheme;
use rustls::client::ResolvesClientCert;
use rustls::sign::CertifiedKey;

use super::Identity;

/// Each connection has its own.
#[derive(Debug)]
pub struct Offer {
    identity: Option<Identity>,
    was_asked_for: AtomicBool,
}

impl ResolvesClientCert for Offer {
    fn resolve(&self, _: &[&[u8]], _: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        self.was_asked_for.store(true, Relaxed);
        self.identity.as_ref().map(|it| it.0.clone())
    }

    fn has_certs(&self) -> bool {
        self.identity.is_some()
    }
}

impl Offer {
    pub fn new(identity: Option<Identity>) -> Self {
        Self { identity, was_asked_for: AtomicBool::new(false) }
    }

    pub fn was_asked_for(&self) -> bool {
        self.was_asked_for.load(Relaxed)
    }

    /// `sign` is how the server turned us away.
    pub fn refusal(&self, sign: &str) -> String {
        match &self.identity {
            None => format!(
                "this server wants a client certificate ({sign}); give a PEM file or a key store with --cert-file"
            ),
            Some(identity) if !identity.is_in_date() => format!(
                "the server refused the client certificate {identity} ({sign}), which has expired or is not valid yet; \
                get a new one"
            ),
            Some(identity) => format!(
                "the server refused the client certificate {identity} ({sign}); give one from an authority that the \
                server trusts, with any intermediate certificates"
            ),
        }
    }

    /// What to say of a connection that ended so before we had sent anything. None if the certificate is not at fault.
    pub fn explain(&self, end: &io::Error) -> Option<String> {
        match end.get_ref().and_then(|it| it.downcast_ref()) {
            _ if !self.was_asked_for() || end.kind() == ErrorKind::TimedOut => None,
            Some(rustls::Error::AlertReceived(alert)) => Some(self.refusal(&format!("TLS alert {alert:?}"))),
            Some(_) => None,
            None => Some(format!(
                "{}. A proxy that cannot reach the metastore may hang up so too",
                self.refusal("it asked for one and hung up")
            )),
        }
    }
}
