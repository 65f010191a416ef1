//! Which certificates `--ca-file` lets in. The live tests try those that Java's `keytool` makes on a real metastore.

use std::sync::Arc;

use rcgen::{
    BasicConstraints, Certificate, CertificateParams, DnType, GeneralSubtree, IsCa, Issuer, KeyPair, NameConstraints,
};
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::PrivateKeyDer;

use crate::scripted::{Reply, Server, Warehouse};
use crate::support::{Output, Scratch, run};

const WRONG_NAME: &str = "connect by a host name that the certificate holds";

pub struct Identity {
    params: CertificateParams,
    pub key: KeyPair,
    pub certificate: Certificate,
}

impl Identity {
    pub fn private_key(&self) -> PrivateKeyDer<'static> {
        PrivateKeyDer::Pkcs8(self.key.serialize_der().into())
    }
}

#[allow(deprecated, reason = "it is the provider that hivetune is built with")]
pub fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

pub fn named(common_name: &str, listed: &[&str]) -> CertificateParams {
    let mut params = CertificateParams::new(listed.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap();
    params.distinguished_name.push(DnType::CommonName, common_name);
    params
}

/// As `openssl req -x509` makes it.
pub fn as_authority(mut params: CertificateParams) -> CertificateParams {
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params
}

pub fn issue(params: CertificateParams, signer: Option<&Identity>) -> Identity {
    let key = KeyPair::generate().unwrap();
    let certificate = match signer {
        Some(signer) => params.signed_by(&key, &Issuer::from_params(&signer.params, &signer.key)),
        None => params.self_signed(&key),
    };
    Identity { params, key, certificate: certificate.unwrap() }
}

/// Connects to `localhost`.
fn connect(server: &Identity, store: impl AsRef<[u8]>) -> Output {
    let builder = ServerConfig::builder_with_provider(provider());
    let config = builder
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![server.certificate.der().clone()], server.private_key());
    let server =
        Server::start(Warehouse { tls: Some(config.unwrap().into()), ..Warehouse::of(1, 0) }, |_| Reply::Usual);
    let uri = format!("thrift://localhost:{}", server.port);
    run(&["describe", "db.t0", "--metastore", &uri, "--ca-file", Scratch::new(store).name()])
}

#[test]
fn the_very_certificate_that_is_given_is_trusted() {
    let authority = issue(as_authority(named("Authority", &[])), None);
    for server in [
        issue(as_authority(named("x", &["localhost"])), None),
        issue(as_authority(named("localhost", &[])), None),
        issue(named("LOCALHOST", &[]), None),
        issue(named("x", &["localhost"]), Some(&authority)),
    ] {
        for output in [connect(&server, server.certificate.pem()), connect(&server, server.certificate.der())] {
            assert_eq!(output.status, 0, "{}", output.stderr);
        }
    }
}

#[test]
fn its_name_and_its_dates_are_still_checked() {
    let mut expired = named("localhost", &[]);
    expired.not_after = rcgen::date_time_ymd(2020, 1, 1);
    for (params, remedy) in [
        (named("other.invalid", &[]), WRONG_NAME),
        (named("*.localhost", &[]), WRONG_NAME),
        (named("localhost", &["other.invalid"]), WRONG_NAME),
        (expired, "the server needs a new one"),
    ] {
        let server = issue(as_authority(params), None);
        connect(&server, server.certificate.pem()).assert_error(remedy);
    }
}

#[test]
fn another_certificate_of_the_same_name_is_refused() {
    for (params, remedy) in [
        (as_authority(named("localhost", &[])), "give that very certificate"),
        (named("localhost", &[]), "give its authority's certificate"),
    ] {
        connect(&issue(params.clone(), None), issue(params, None).certificate.pem()).assert_error(remedy);
    }
}

#[test]
fn an_authority_vouches_for_a_common_name_unless_its_names_are_limited() {
    let ask = |limits: Option<NameConstraints>| {
        let mut params = as_authority(named("Authority", &[]));
        params.name_constraints = limits;
        let authority = issue(params, None);
        connect(&issue(named("localhost", &[]), Some(&authority)), authority.certificate.pem())
    };
    assert_eq!(ask(None).status, 0);
    let permitted_subtrees = vec![GeneralSubtree::DnsName("other.invalid".into())];
    ask(Some(NameConstraints { permitted_subtrees, excluded_subtrees: Vec::new() })).assert_error(WRONG_NAME);
}
