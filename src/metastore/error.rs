//! What can go wrong between us and a metastore, with what to do about it.

use std::io::{self, ErrorKind};
use std::time::Duration;

use thrift::ProtocolErrorKind;

use super::Mismatch;
use crate::transport;

#[derive(Debug, thiserror::Error)]
#[error("{endpoint}: {fault}")]
pub struct Error {
    pub endpoint: String,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot connect: {}; {}", describe_connect_failure(.0), ADDRESS_HINT)]
    Connect(io::Error),
    /// Something listens, and no opening that we tried shows what it is.
    #[error("cannot connect: {0}; {ADDRESS_HINT}")]
    Unrecognized(Symptom),
    #[error(transparent)]
    Mismatch(Mismatch),
    #[error("no full reply to {method} within {} s; if the metastore is just busy, raise --timeout", .after.as_secs_f64())]
    TimedOut { method: &'static str, after: Duration },
    #[error("the connection closed during {0}; the metastore's log may say why")]
    Closed(&'static str),
    #[error("the reply to {0} is larger than hivetune accepts")]
    TooLarge(&'static str),
    #[error("the reply to {method} makes no sense ({what}); check for a proxy between here and the metastore")]
    Malformed { method: &'static str, what: String },
    #[error("the metastore refused {method}: {message}")]
    Refused { method: &'static str, message: String },
    #[error("{message}")]
    Glue { message: String, is_fatal: bool },
}

/// How a server met our first call.
#[derive(Debug, thiserror::Error)]
pub enum Symptom {
    #[error("it hung up, so this may be no metastore")]
    HungUp,
    #[error("its answer is not Thrift, so this may be no metastore")]
    NotThrift,
    #[error("it accepted the connection and then timed out after {} s", .0.as_secs_f64())]
    Silent(Duration),
}

const ADDRESS_HINT: &str = "check the address against hive.metastore.uris (the port is usually 9083)";

fn describe_connect_failure(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::ConnectionRefused => "connection refused".to_owned(),
        ErrorKind::TimedOut => "timed out, as it does behind a firewall".to_owned(),
        _ => error.to_string(),
    }
}

impl Fault {
    pub(super) fn from_transport(error: transport::Error, method: &'static str, timeout: Duration) -> Self {
        match error {
            transport::Error::Unreachable(cause) => Fault::Connect(cause),
            transport::Error::Handshake(cause) => Self::from_io(cause.kind(), method, timeout),
            transport::Error::Denied(message) => Fault::Mismatch(Mismatch::Denied(message)),
        }
    }

    /// Whether trying again can change nothing.
    pub(super) fn is_final(&self) -> bool {
        matches!(self, Fault::Mismatch(_))
    }

    pub(super) fn from_io(kind: ErrorKind, method: &'static str, timeout: Duration) -> Self {
        match kind {
            ErrorKind::TimedOut => Fault::TimedOut { method, after: timeout },
            transport::FRAME_TOO_LARGE => Fault::TooLarge(method),
            _ => Fault::Closed(method),
        }
    }

    /// For a fault that is not the channel's. The Thrift library does not keep the kind of those.
    pub(super) fn from_thrift(error: thrift::Error, method: &'static str) -> Self {
        match error {
            thrift::Error::Transport(_) => Fault::Closed(method),
            thrift::Error::Protocol(it) if it.kind == ProtocolErrorKind::SizeLimit => Fault::TooLarge(method),
            thrift::Error::Protocol(it) => Fault::Malformed { method, what: it.message },
            other => Fault::Malformed { method, what: other.to_string() },
        }
    }

    /// Whether the server itself is out of reach, as opposed to one request having failed.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self,
            Fault::Connect(_) | Fault::Unrecognized(_) | Fault::Mismatch(_) | Fault::Glue { is_fatal: true, .. }
        )
    }
}
