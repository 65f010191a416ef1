//! Finds out why a server hung up on us. Most mismatches end in a bare close, so other openings are tried on new
//! connections. None of them carries a password, a token or a ticket, and none is used for more than naming the cause.

use std::time::Duration;

use super::connection::Connection;
use super::error::Symptom;
use super::{Fault, Mismatch};
use crate::transport::sasl::Wanted;
use crate::transport::{Endpoint, Login, Profile, Scheme, certificate_refusal, wanted_login};

const PROBE_TIMEOUT: Duration = Duration::from_secs(2);
const USUAL_PORT: u16 = 9083;

/// What came of the other openings.
enum Probed {
    Nothing,
    /// The server takes just what the settings say.
    Agrees,
    Differs(Mismatch),
}

/// `fault` is what came of opening a connection with `profile`.
pub fn explain(fault: Fault, endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Fault {
    let timeout = timeout.min(PROBE_TIMEOUT);
    let (symptom, timeout) = match fault {
        Fault::Closed(_) => match certificate_refusal(endpoint, profile, timeout) {
            Some(message) => return Fault::Mismatch(Mismatch::Denied(message)),
            None => (Symptom::HungUp, timeout),
        },
        Fault::Malformed { .. } | Fault::TooLarge(_) => (Symptom::NotThrift, timeout),
        // A server that takes frames waits for the rest of an unframed call, but one that is stalled must not hold us up.
        Fault::TimedOut { after, .. } => (Symptom::Silent(after), timeout / 8),
        _ => return fault,
    };
    cause(endpoint, profile, timeout).map_or(Fault::Unrecognized(symptom), Fault::Mismatch)
}

fn cause(endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Option<Mismatch> {
    let (is_http, raw) = (endpoint.scheme != Scheme::Thrift, Endpoint { scheme: Scheme::Thrift, ..endpoint.clone() });
    let answers_without_tls = || {
        let plain = Profile::default();
        !matches!(probe(&raw, &plain, timeout), Probed::Nothing | Probed::Differs(Mismatch::SpeaksTls))
    };
    match (probe(&raw, profile, timeout), is_http) {
        (Probed::Nothing, _) | (Probed::Differs(Mismatch::SpeaksHttp), true) => {
            (profile.trust.is_some() && answers_without_tls()).then_some(Mismatch::LacksTls)
        }
        (Probed::Differs(cause @ (Mismatch::SpeaksTls | Mismatch::Denied(_))), _) | (Probed::Differs(cause), false) => {
            Some(cause)
        }
        (_, true) => Some(Mismatch::LacksHttp),
        (Probed::Agrees, false) => None,
    }
}

fn probe(endpoint: &Endpoint, configured: &Profile, timeout: Duration) -> Probed {
    let bare = Profile { trust: configured.trust.clone(), ..Profile::default() };
    match (wanted_login(endpoint, &bare, timeout), &configured.login) {
        (Some(Wanted::Kerberos), Login::Kerberos { .. }) | (Some(Wanted::Password), Login::Password { .. }) => {
            Probed::Agrees
        }
        (Some(Wanted::Kerberos), _) => Probed::Differs(Mismatch::WantsKerberos),
        (Some(Wanted::Password), _) => {
            Probed::Differs(Mismatch::WantsPassword { may_be_hiveserver: endpoint.port != USUAL_PORT })
        }
        (None, _) => {
            let open = |(is_framed, is_compact)| {
                let tried = Profile { is_framed, is_compact, ..bare.clone() };
                match Connection::open(endpoint, &tried, timeout) {
                    Ok(_) => Some(compare(&tried, configured)),
                    Err(Fault::Mismatch(cause)) => Some(Probed::Differs(cause)),
                    Err(_) => None,
                }
            };
            let ways = [(false, false), (true, false), (false, true), (true, true)];
            ways.into_iter().find_map(open).unwrap_or(Probed::Nothing)
        }
    }
}

/// `working` got in without a login.
fn compare(working: &Profile, configured: &Profile) -> Probed {
    let keys = [
        ("framed.transport", working.is_framed, configured.is_framed),
        ("compact.protocol", working.is_compact, configured.is_compact),
    ];
    let wrong = keys.iter().filter(|(_, theirs, ours)| theirs != ours);
    let needed: Vec<String> =
        wrong.map(|(key, theirs, _)| format!("hive.metastore.thrift.{key}.enabled={theirs}")).collect();
    match configured.login {
        Login::Password { .. } | Login::Kerberos { .. } => Probed::Differs(Mismatch::TakesNoLogin),
        _ if needed.is_empty() => Probed::Agrees,
        _ => Probed::Differs(Mismatch::NeedsSettings(needed)),
    }
}
