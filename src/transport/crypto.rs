//! The provider of cryptography, and the files that certificates and keys come in.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use x509_parser::parse_x509_certificate;

const JKS_MAGIC: [u8; 4] = [0xfe, 0xed, 0xfe, 0xed];
const DER_SEQUENCE: u8 = 0x30;

/// Also makes it the choice of the HTTP clients.
#[allow(deprecated, reason = "the other provider needs cmake to build, which old edge nodes lack")]
pub fn cryptography() -> Arc<CryptoProvider> {
    _ = rustls::crypto::ring::default_provider().install_default();
    rustls::crypto::ring::default_provider().into()
}

/// What a file of certificates or keys is, by its content.
pub(super) enum Format {
    Jks,
    Pkcs12,
    /// One, in DER.
    Certificate,
    Text,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            _ if bytes.starts_with(&JKS_MAGIC) => Self::Jks,
            _ if parse_x509_certificate(bytes).is_ok() => Self::Certificate,
            [DER_SEQUENCE, ..] => Self::Pkcs12,
            _ => Self::Text,
        }
    }
}

pub(super) fn pem_certificates(bytes: &[u8]) -> Vec<CertificateDer<'static>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    CertificateDer::pem_slice_iter(text.as_bytes()).flatten().collect()
}
