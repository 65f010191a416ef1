//! A client certificate with its key, from PEM files or a key store. No message here quotes either file.

use std::fmt;
use std::sync::Arc;

use p12_keystore::{KeyStoreEntry, Pkcs12ImportPolicy};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use x509_parser::parse_x509_certificate;

use super::Secret;
use super::crypto::{Format, cryptography, pem_certificates};

const LOCKED: &str = "it is damaged, or its password is wrong; give that in HIVETUNE_KEYSTORE_PASSWORD";
/// How an encrypted key is marked in PKCS8, and in OpenSSL's older form.
const ENCRYPTED_PEM: [&str; 2] = ["BEGIN ENCRYPTED PRIVATE KEY", "Proc-Type: 4,ENCRYPTED"];

type Chain = Vec<CertificateDer<'static>>;
type Entry = (Chain, PrivateKeyDer<'static>);

/// Who we are to a server that asks.
#[derive(Clone)]
pub struct Identity(pub(super) Arc<CertifiedKey>);

impl Identity {
    /// `key` is the content of a second file, if there is one. The error says what is wrong, and what to do.
    pub fn read(bytes: &[u8], key: Option<&[u8]>, password: Option<&Secret>) -> Result<Self, String> {
        let password = password.map_or("", Secret::expose);
        let (chain, key) = match (Format::of(bytes), key) {
            (Format::Jks | Format::Pkcs12, Some(_)) => {
                return Err("--key-file goes with a certificate, and this is none; give a key store alone".into());
            }
            (Format::Jks, None) => only(jks_entries(bytes, password)?)?,
            (Format::Pkcs12, None) => only(pkcs12_entries(bytes, password)?)?,
            (Format::Certificate, _) => (vec![bytes.to_vec().into()], private_key(key.unwrap_or_default())?),
            (Format::Text, _) => match pem_certificates(bytes) {
                chain if chain.is_empty() => {
                    return Err("it holds no certificate; give a PEM file, or a JKS or PKCS12 key store".into());
                }
                chain => (chain, private_key(key.unwrap_or(bytes))?),
            },
        };
        Self::of(chain, key)
    }

    /// Ours must be sent first, wherever it stands in the file. The TLS library's own check of the key would refuse
    /// a certificate of version 1, which is the server's to judge.
    fn of(mut chain: Chain, key: PrivateKeyDer<'static>) -> Result<Self, String> {
        let key = cryptography().key_provider.load_private_key(key).map_err(
            |_| "hivetune cannot sign with this key; use RSA of 2,048 to 4,096 bits, ECDSA on P-256 or P-384, or Ed25519",
        )?;
        let fits = |certificate: &CertificateDer| {
            parse_x509_certificate(certificate)
                .is_ok_and(|(_, it)| key.public_key().as_deref() == Some(it.public_key().raw))
        };
        let own = chain
            .iter()
            .position(fits)
            .ok_or("the key does not fit the certificate; give the key that this certificate was issued for")?;
        chain[..=own].rotate_right(1);
        Ok(Self(CertifiedKey::new(chain, key).into()))
    }

    pub(super) fn is_in_date(&self) -> bool {
        parse_x509_certificate(&self.0.cert[0]).is_ok_and(|(_, it)| it.validity().is_valid())
    }
}

/// Names the certificate, and shows nothing of the key.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, certificate) = parse_x509_certificate(&self.0.cert[0]).map_err(|_| fmt::Error)?;
        write!(f, "`{}` from `{}`", certificate.subject(), certificate.issuer())
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// In PEM or DER.
fn private_key(bytes: &[u8]) -> Result<PrivateKeyDer<'static>, &'static str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if ENCRYPTED_PEM.iter().any(|mark| text.contains(mark)) {
        return Err("the key is encrypted, which hivetune reads only in a key store; make one with `openssl pkcs12 \
            -export -in CERTIFICATE -inkey KEY -out client.p12`, and give its password in HIVETUNE_KEYSTORE_PASSWORD");
    }
    let key = PrivateKeyDer::from_pem_slice(text.as_bytes()).ok().or_else(|| bytes.to_vec().try_into().ok());
    key.ok_or("there is no private key; give the PEM file that holds it with --key-file")
}

fn jks_entries(bytes: &[u8], password: &str) -> Result<Vec<Entry>, &'static str> {
    let mut store = jks::KeyStore::new();
    store.load(bytes, password.as_bytes()).map_err(|_| LOCKED)?;
    let entry = |alias: String| {
        let entry = store
            .get_private_key_entry(&alias, password.as_bytes())
            .map_err(|_| "its key has a password of its own; give it the store's with `keytool -keypasswd`")?;
        let chain = entry.certificate_chain.into_iter().map(|it| it.content.into()).collect();
        Ok((chain, PrivateKeyDer::Pkcs8(entry.private_key.into())))
    };
    store.aliases().into_iter().filter(|alias| store.is_private_key_entry(alias)).map(entry).collect()
}

fn pkcs12_entries(bytes: &[u8], password: &str) -> Result<Vec<Entry>, &'static str> {
    let store = p12_keystore::KeyStore::from_pkcs12(bytes, password, Pkcs12ImportPolicy::Strict).map_err(|_| LOCKED)?;
    let entries = store.entries().filter_map(|(_, entry)| {
        let KeyStoreEntry::PrivateKeyChain(entry) = entry else { return None };
        let chain = entry.certs().iter().map(|it| it.as_der().to_vec().into()).collect();
        Some((chain, PrivateKeyDer::Pkcs8(entry.key().as_der().to_vec().into())))
    });
    Ok(entries.collect())
}

fn only(mut entries: Vec<Entry>) -> Result<Entry, String> {
    match entries.len() {
        0 => Err("it holds no key with a certificate; if it is a trust store, give it with --ca-file".into()),
        1 => Ok(entries.remove(0)),
        count => Err(format!(
            "it holds {count} keys; copy yours to a store of its own with `keytool -importkeystore -srcalias NAME`"
        )),
    }
}
