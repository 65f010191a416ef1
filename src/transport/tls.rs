//! TLS, with the certificates of a PEM file, a Java trust store or the system. The host name is always verified.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use p12_keystore::{KeyStoreEntry, Pkcs12ImportPolicy};
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{
    CertificateError, ClientConfig, ClientConnection, ConfigBuilder, OtherError, RootCertStore, StreamOwned,
    WantsVerifier,
};

use super::certificate::{Flaw, Verifier};
use super::crypto::{Format, cryptography, pem_certificates};
use super::error::Error;
use super::offer::Offer;
use super::socket::Socket;
use super::{Identity, Secret};

/// The authorities whose word we take for a server's identity, and our own if we have one.
#[derive(Clone, Debug)]
pub struct Trust {
    config: Arc<ClientConfig>,
    identity: Option<Identity>,
}

impl From<ClientConfig> for Trust {
    fn from(config: ClientConfig) -> Self {
        Self { config: config.into(), identity: None }
    }
}

impl Trust {
    pub fn of_system() -> Result<Self, String> {
        let roots = roots(&rustls_native_certs::load_native_certs().certs);
        let roots = roots.ok_or("this machine trusts no authority; give --ca-file")?;
        Ok(builder()?.with_root_certificates(roots).with_no_client_auth().into())
    }

    /// The error says what is wrong with the store.
    pub fn of_store(bytes: &[u8], password: Option<&Secret>) -> Result<Self, String> {
        let text = password.map_or("", Secret::expose);
        let locked = || {
            "it is damaged, or its password is wrong; give that in hive.metastore.truststore.password or HIVETUNE_TRUSTSTORE_PASSWORD".to_owned()
        };
        let given: Vec<CertificateDer> = match Format::of(bytes) {
            Format::Jks => {
                // As in Java, the password only guards against changes, and without one that check is left out.
                let mut store = jks::KeyStore::new();
                if store.load(bytes, text.as_bytes()).is_err() && (password.is_some() || store.is_empty()) {
                    return Err(locked());
                }
                store
                    .aliases()
                    .iter()
                    .filter_map(|alias| {
                        Some(store.get_trusted_certificate_entry(alias).ok()?.certificate.content.into())
                    })
                    .collect()
            }
            Format::Pkcs12 => {
                let store =
                    p12_keystore::KeyStore::from_pkcs12(bytes, text, Pkcs12ImportPolicy::Raw).map_err(|_| locked())?;
                store
                    .entries()
                    .filter_map(|(_, entry)| {
                        if let KeyStoreEntry::Certificate(it) = entry {
                            Some(it.as_der().to_vec().into())
                        } else {
                            None
                        }
                    })
                    .collect()
            }
            Format::Certificate => vec![bytes.to_vec().into()],
            Format::Text => pem_certificates(bytes),
        };
        let roots =
            roots(&given).ok_or("it holds no trusted certificate; give a PEM file, or a JKS or PKCS12 trust store")?;
        let verifier = Verifier { given, roots, algorithms: cryptography().signature_verification_algorithms };
        Ok(builder()?.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth().into())
    }

    pub fn presenting(self, identity: Option<Identity>) -> Self {
        Self { identity, ..self }
    }

    /// For one connection, with what it answers when asked for a certificate.
    pub(super) fn config(&self) -> (ClientConfig, Arc<Offer>) {
        let (mut config, offer) = (ClientConfig::clone(&self.config), Arc::new(Offer::new(self.identity.clone())));
        config.client_auth_cert_resolver = offer.clone();
        (config, offer)
    }

    pub(super) fn secure(&self, socket: Socket, host: &str) -> Result<Secured, Error> {
        shake_hands(self.config().0, socket, host)
    }

    /// Why the server turns away our certificate, or our lack of one. None if it does not.
    ///
    /// In TLS 1.3 its verdict follows the handshake, and a request that crosses it can make it get lost. So this
    /// sends nothing, and listens until the socket's deadline.
    pub(super) fn refusal(&self, socket: Socket, host: &str) -> Option<String> {
        let (config, offer) = self.config();
        let end = match shake_hands(config, socket, host) {
            Ok(mut stream) if offer.was_asked_for() => match stream.read(&mut [0]) {
                Ok(0) => ErrorKind::UnexpectedEof.into(),
                outcome => outcome.err()?,
            },
            Err(Error::Handshake(error)) => error,
            _ => return None,
        };
        offer.explain(&end)
    }
}

type Secured = StreamOwned<ClientConnection, Socket>;

fn shake_hands(config: ClientConfig, mut socket: Socket, host: &str) -> Result<Secured, Error> {
    let name = ServerName::try_from(host.to_owned())
        .map_err(|_| Error::Denied(format!("no certificate can be for the name {host}")))?;
    let mut connection =
        ClientConnection::new(config.into(), name).map_err(|error| Error::Denied(error.to_string()))?;
    while connection.is_handshaking() {
        connection
            .complete_io(&mut socket)
            .map_err(|error| explain(&error).map_or(Error::Handshake(error), Error::Denied))?;
    }
    Ok(StreamOwned::new(connection, socket))
}

/// None if there is none.
fn roots(certificates: &[CertificateDer]) -> Option<RootCertStore> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates.iter().cloned());
    (!roots.is_empty()).then_some(roots)
}

fn builder() -> Result<ConfigBuilder<ClientConfig, WantsVerifier>, String> {
    ClientConfig::builder_with_provider(cryptography())
        .with_safe_default_protocol_versions()
        .map_err(|error| error.to_string())
}

/// What to say if the fault is in the server's certificate.
pub(super) fn explain(error: &io::Error) -> Option<String> {
    let inner = error.get_ref()?;
    let Some(rustls::Error::InvalidCertificate(fault)) = inner.downcast_ref() else {
        return explain(inner.downcast_ref()?);
    };
    let flaw = if let CertificateError::Other(OtherError(other)) = fault { other.downcast_ref::<Flaw>() } else { None };
    let remedy = match (fault, flaw) {
        (_, Some(Flaw::OldVersion)) => "the server needs one of version 3, with its host name as a subjectAltName",
        (_, Some(Flaw::IsAuthority)) => "give that very certificate with --ca-file or hive.metastore.truststore.path",
        (CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. }, _) => {
            "connect by a host name that the certificate holds, or give the server one with this name as a subjectAltName"
        }
        (CertificateError::Expired | CertificateError::ExpiredContext { .. }, _) => "the server needs a new one",
        (CertificateError::NotValidYet | CertificateError::NotValidYetContext { .. }, _) => {
            "check this machine's clock"
        }
        _ => "give its authority's certificate, or the server's own, with --ca-file or hive.metastore.truststore.path",
    };
    let fault = flaw.map_or(fault.to_string(), Flaw::to_string);
    Some(format!("the server's TLS certificate is not trusted ({fault}); {remedy}"))
}
