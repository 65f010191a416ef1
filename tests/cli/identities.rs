//! Client certificates, against a server that demands one. The live tests try the files that OpenSSL and `keytool`
//! make, and https://.

use std::sync::Arc;
use std::time::SystemTime;

use p12_keystore::{KeyStoreEntry, PrivateKey, PrivateKeyChain};
use rustls::server::WebPkiClientVerifier;
use rustls::version::{TLS12, TLS13};
use rustls::{RootCertStore, ServerConfig, SupportedProtocolVersion};

use crate::certificates::{Identity, as_authority, issue, named, provider};
use crate::project::Project;
use crate::scripted::{Reply, Server, Warehouse};
use crate::support::Output;

const PASSWORD: &str = "FAKE-PASSWORD";
const ASK: &str = "describe db.t0 --ca-file=ca.pem";

/// A server, and a folder with `ca.pem`, `me.pem` and `me.key`.
struct Site {
    authority: Identity,
    me: Identity,
    folder: Project,
    uri: String,
}

impl Site {
    fn demanding(version: &'static SupportedProtocolVersion) -> Self {
        Self::start(version, false)
    }

    fn start(version: &'static SupportedProtocolVersion, is_optional: bool) -> Self {
        let authority = issue(as_authority(named("Authority", &[])), None);
        let [server, me] = ["localhost", "me"].map(|name| issue(named(name, &[]), Some(&authority)));
        let mut roots = RootCertStore::empty();
        roots.add(authority.certificate.der().clone()).unwrap();
        let verifier = WebPkiClientVerifier::builder_with_provider(roots.into(), provider());
        let verifier = if is_optional { verifier.allow_unauthenticated() } else { verifier };
        let config = ServerConfig::builder_with_provider(provider())
            .with_protocol_versions(&[version])
            .unwrap()
            .with_client_cert_verifier(verifier.build().unwrap())
            .with_single_cert(vec![server.certificate.der().clone()], server.private_key());
        let warehouse = Warehouse { tls: Some(Arc::new(config.unwrap())), ..Warehouse::of(1, 0) };
        let uri = format!("thrift://localhost:{}", Server::start(warehouse, |_| Reply::Usual).port);
        let folder = Project::of(&[
            ("ca.pem", &authority.certificate.pem()),
            ("me.pem", &me.certificate.pem()),
            ("me.key", &me.key.serialize_pem()),
        ]);
        Self { authority, me, folder, uri }
    }

    fn run(&self, flags: &str, variables: &[(&str, &str)]) -> Output {
        let output = self.folder.run_in("", format!("{ASK} --metastore={} {flags}", self.uri).trim(), variables);
        let (printed, key) = (format!("{}{}", output.stdout, output.stderr), self.me.key.serialize_pem());
        assert!(!printed.contains("FAKE") && key.lines().all(|line| !printed.contains(line)), "{printed}");
        output
    }

    /// With this as the only file.
    fn show(&self, content: impl AsRef<[u8]>, password: &str) -> Output {
        self.folder.write("given", content);
        self.run("--cert-file=given", &[("HIVETUNE_KEYSTORE_PASSWORD", password)])
    }
}

#[track_caller]
fn assert_let_in(output: Output) {
    assert_eq!(output.status, 0, "{}", output.stderr);
}

fn pem(identity: &Identity) -> String {
    identity.certificate.pem() + &identity.key.serialize_pem()
}

fn jks(identities: &[&Identity], key_password: &str) -> Vec<u8> {
    let (mut store, mut bytes) = (jks::KeyStore::new(), Vec::new());
    for (at, it) in identities.iter().enumerate() {
        let certificate = jks::Certificate { cert_type: "X.509".into(), content: it.certificate.der().to_vec() };
        let entry = jks::PrivateKeyEntry {
            creation_time: SystemTime::UNIX_EPOCH,
            private_key: it.key.serialize_der(),
            certificate_chain: vec![certificate],
        };
        store.set_private_key_entry(&at.to_string(), entry, key_password.as_bytes()).unwrap();
    }
    store.store(&mut bytes, PASSWORD.as_bytes()).unwrap();
    bytes
}

fn pkcs12(identity: &Identity) -> Vec<u8> {
    let key = PrivateKey::from_der(&identity.key.serialize_der()).unwrap();
    let certificate = p12_keystore::Certificate::from_der(identity.certificate.der()).unwrap();
    let mut store = p12_keystore::KeyStore::new();
    store.add_entry("me", KeyStoreEntry::PrivateKeyChain(PrivateKeyChain::new(vec![1], key, [certificate])));
    store.writer(PASSWORD).encryption_iterations(2).mac_iterations(2).write().unwrap()
}

#[test]
fn every_form_of_file_gets_in() {
    for site in [&TLS12, &TLS13].map(Site::demanding) {
        assert_let_in(site.run("--cert-file=me.pem --key-file=me.key", &[]));
        assert_let_in(site.show(pem(&site.me), ""));
        assert_let_in(site.show(jks(&[&site.me], PASSWORD), PASSWORD));
        assert_let_in(site.show(pkcs12(&site.me), PASSWORD));
        site.folder.write("password", format!("{PASSWORD}\n"));
        assert_let_in(site.run("--cert-file=given", &[("HIVETUNE_KEYSTORE_PASSWORD_FILE", "password")]));
    }
}

#[test]
fn a_chain_is_sent_whole_in_whatever_order_it_is_written() {
    let site = Site::demanding(&TLS13);
    let between = issue(as_authority(named("Between", &[])), Some(&site.authority));
    let me = issue(named("me", &[]), Some(&between));
    assert_let_in(site.show(pem(&me) + &between.certificate.pem(), ""));
    assert_let_in(site.show(between.certificate.pem() + &pem(&me), ""));
    site.show(pem(&me), "").assert_error("with any intermediate certificates");
}

#[test]
fn a_refusal_is_explained() {
    for site in [&TLS12, &TLS13].map(Site::demanding) {
        site.run("", &[]).assert_error("wants a client certificate");
        let stranger = issue(named("stranger", &[]), None);
        site.show(pem(&stranger), "").assert_error("refused the client certificate `CN=stranger` from `CN=stranger`");
        let mut old = named("me", &[]);
        old.not_after = rcgen::date_time_ymd(2020, 1, 1);
        site.show(pem(&issue(old, Some(&site.authority))), "").assert_error("get a new one");
    }
}

#[test]
fn a_server_that_only_asks_for_one_is_not_said_to_want_one() {
    let site = Site::start(&TLS13, true);
    assert_let_in(site.run("", &[]));
    site.run("--hiveconf=hive.metastore.thrift.framed.transport.enabled=true", &[]).assert_error("enabled=false");
}

#[test]
fn files_that_cannot_be_used_are_explained() {
    let site = Site::demanding(&TLS13);
    let (me, other) = (&site.me, &site.authority);
    let (certificate, key) = (me.certificate.pem(), me.key.serialize_pem());
    for (content, remedy) in [
        (certificate.clone(), "with --key-file"),
        (key.clone(), "holds no certificate"),
        (other.certificate.pem() + &key, "the key does not fit the certificate"),
        (certificate.clone() + &key.replace("PRIVATE", "ENCRYPTED PRIVATE"), "openssl pkcs12 -export"),
        (certificate + &key.replacen('\n', "\nProc-Type: 4,ENCRYPTED\n", 1), "openssl pkcs12 -export"),
    ] {
        site.show(content, "").assert_error(remedy);
    }
    for store in [jks(&[me], PASSWORD), pkcs12(me)] {
        site.show(&store, "FAKE-WRONG").assert_error("give that in HIVETUNE_KEYSTORE_PASSWORD");
        site.show(&store, "").assert_error("give that in HIVETUNE_KEYSTORE_PASSWORD");
        site.show(&store[..store.len() / 2], PASSWORD).assert_error("it is damaged");
        site.run("--cert-file=given --key-file=me.key", &[]).assert_error("give a key store alone");
    }
    site.show(jks(&[me], "FAKE-OTHER"), PASSWORD).assert_error("keytool -keypasswd");
    site.show(jks(&[me, other], PASSWORD), PASSWORD).assert_error("holds 2 keys");
    site.show(jks(&[], PASSWORD), PASSWORD).assert_error("give it with --ca-file");
    site.run("--key-file=me.key", &[]).assert_error("give that with --cert-file");
    site.run("--cert-file=me.pem --key-file=missing", &[]).assert_error("cannot read missing");
}

#[test]
fn a_project_file_that_was_only_found_cannot_say_where_one_goes() {
    let site = Site::demanding(&TLS13);
    let files = "cert-file = 'me.pem'\nkey-file = 'me.key'\n";
    site.folder.write("hivetune.toml", files);
    assert_let_in(site.run("", &[]));
    assert_let_in(site.show(pkcs12(&site.me), PASSWORD));
    let address = format!("metastore = '{}'\n", site.uri);
    for (text, flags) in [(address.clone() + files, ""), (address, " --cert-file=me.pem --key-file=me.key")] {
        site.folder.write("hivetune.toml", text);
        site.folder.run(&format!("{ASK}{flags}")).assert_error("name it with --config");
        assert_let_in(site.folder.run(&format!("{ASK}{flags} --config=hivetune.toml")));
    }
}

#[test]
fn the_library_presents_one_and_a_snapshot_keeps_nothing_of_it() {
    let site = Site::demanding(&TLS13);
    let mut options = hivetune::Options::default();
    let authority = site.folder.path("ca.pem").display().to_string();
    options.settings.push(("hive.metastore.truststore.path".into(), authority));
    (options.cert_file, options.key_file) = (Some(site.folder.path("me.pem")), Some(site.folder.path("me.key")));
    hivetune::Warehouse::connect(&site.uri, &options).unwrap().load("db.t0", None).unwrap();

    let line =
        format!("snapshot db -o- --ca-file=ca.pem --cert-file=me.pem --key-file=me.key --metastore={}", site.uri);
    let snapshot = site.folder.run(&line).stdout;
    assert!(snapshot.contains("t0") && !snapshot.contains("me.key"));
    assert!(pem(&site.me).lines().all(|line| !snapshot.contains(line)));
}
