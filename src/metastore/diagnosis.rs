//! Finds out why a server hung up on us. Most mismatches end in a bare close, so other openings are tried on new
//! connections. None of them carries a credential, and none is used for more than naming the cause.

use std::time::Duration;

use super::Fault;
use super::connection::Connection;
use crate::transport::sasl::Wanted;
use crate::transport::{Endpoint, Login, Profile, Scheme, wanted_login};

pub const OTHER_SERVICE: &str =
    "this is another Thrift service, and looks like HiveServer2's port; the metastore's is usually 9083";
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

/// Names a protocol by the first bytes of its answer.
pub fn foreign_protocol(answer: &[u8]) -> Option<&'static str> {
    match answer {
        [b'H', b'T', b'T', b'P', ..] => {
            Some("this server speaks HTTP; write its address like http://HOST:PORT/metastore")
        }
        [0x15, 0x03, ..] => Some(
            "this server speaks TLS; give --ca-file, or set hive.metastore.use.SSL=true, or write https:// for HTTP",
        ),
        _ => None,
    }
}

/// `fault` is what came of opening a connection with `profile`.
pub fn explain(fault: Fault, endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Fault {
    let fallback = match &fault {
        Fault::Closed(_) => "it hung up",
        Fault::Malformed { .. } | Fault::TooLarge(_) => "its answer is not Thrift",
        Fault::TimedOut { .. } => "",
        _ => return fault,
    };
    // A server that takes frames waits for the rest of an unframed call, but one that is stalled must not hold us up.
    let timeout = timeout.min(PROBE_TIMEOUT) / if fallback.is_empty() { 8 } else { 1 };
    let raw = Endpoint { scheme: Scheme::Thrift, ..endpoint.clone() };
    let bare = Profile { trust: profile.trust.clone(), ..Profile::default() };
    let uses_tls = profile.trust.is_some();
    let without_tls =
        || survey(&raw, &Profile::default(), &Profile::default(), timeout).filter(|cause| !cause.contains("TLS"));
    let cause = survey(&raw, &bare, profile, timeout)
        .filter(|cause| endpoint.scheme == Scheme::Thrift || !cause.contains("speaks HTTP"))
        .map(|cause| if endpoint.scheme == Scheme::Thrift || cause.contains("TLS") { cause } else { "this server does not speak HTTP; write its address like thrift://HOST:PORT".into() })
        .or_else(|| uses_tls.then(without_tls)?.map(|_| "this server does not speak TLS, and hivetune does not fall back; check the port, and hive.metastore.use.SSL".into()));
    match (cause.filter(|cause| !cause.is_empty()), fault) {
        (Some(cause), _) => Fault::Mismatch(cause),
        (None, Fault::TimedOut { after, .. }) => Fault::Connect(std::io::Error::other(format!(
            "it accepted the connection and then timed out after {} s",
            after.as_secs_f64()
        ))),
        (None, _) => Fault::Connect(std::io::Error::other(format!("{fallback}, so this may be no metastore"))),
    }
}

/// What the server takes, in words, where it answers at all. Empty if that is just what `configured` says.
fn survey(endpoint: &Endpoint, bare: &Profile, configured: &Profile, timeout: Duration) -> Option<String> {
    match (wanted_login(endpoint, bare, timeout), &configured.login) {
        (Some(Wanted::Kerberos), Login::Kerberos { .. }) | (Some(Wanted::Password), Login::Password { .. }) => {
            return Some(String::new());
        }
        (Some(Wanted::Kerberos), _) => {
            return Some("this server wants Kerberos; run kinit, and point HIVE_CONF_DIR at your hive-site.xml or set hive.metastore.sasl.enabled=true".into());
        }
        (Some(Wanted::Password), _) => {
            let hint = if endpoint.port == 9083 {
                ""
            } else {
                ". HiveServer2's port answers so too; the metastore's is usually 9083"
            };
            return Some(format!("this server wants a password; give --user and HIVETUNE_PASSWORD{hint}"));
        }
        (None, _) => {}
    }
    [(false, false), (true, false), (false, true), (true, true)].into_iter().find_map(|(is_framed, is_compact)| {
        match Connection::open(endpoint, &Profile { is_framed, is_compact, ..bare.clone() }, timeout) {
            Err(Fault::Mismatch(cause)) => Some(cause),
            Err(_) => None,
            Ok(_) if matches!(configured.login, Login::Password { .. } | Login::Kerberos { .. }) => {
                Some("this server takes no login, and hivetune does not fall back; check the address, or leave the login out".into())
            }
            Ok(_) => {
                let keys = [("framed.transport", is_framed, configured.is_framed), ("compact.protocol", is_compact, configured.is_compact)];
                let wrong = keys.iter().filter(|(_, theirs, ours)| theirs != ours);
                Some(wrong.map(|(key, theirs, _)| format!("this server needs hive.metastore.thrift.{key}.enabled={theirs}")).collect::<Vec<_>>().join(", and "))
            }
        }
    })
}
