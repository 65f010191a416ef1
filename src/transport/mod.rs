//! Carries messages to a metastore and back. Knows nothing of what they say.

mod certificate;
mod crypto;
mod endpoint;
mod error;
mod frames;
mod gssapi;
mod http;
mod identity;
mod offer;
mod principal;
mod profile;
pub mod sasl;
mod secret;
mod socket;
mod tls;
mod watched;

pub use crypto::cryptography;
pub use endpoint::{Endpoint, Scheme};
pub use error::Error;
pub use frames::{FRAME_TOO_LARGE, Frames};
pub use identity::Identity;
pub use principal::{HostName, Principal};
pub use profile::{Login, Profile, Protection};
pub use secret::Secret;
pub use tls::Trust;

use std::io::{self, BufReader, Read, Write};
use std::time::Duration;

use socket::{Deadline, READ_BUFFER, Socket};
use watched::Watched;

pub trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

/// An open connection.
pub struct Channel(Carrier);

enum Carrier {
    Stream(BufReader<Watched<Box<dyn Stream>>>, Deadline),
    Http(Box<http::Caller>),
}

impl Channel {
    /// Connects, and logs in as the profile says. It never tries a weaker way.
    pub fn open(endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Result<Self, Error> {
        profile.check_secrecy(endpoint)?;
        if endpoint.scheme != Scheme::Thrift {
            return Ok(Self(Carrier::Http(Box::new(http::Caller::new(endpoint, profile, timeout)?))));
        }
        if let Login::Kerberos { principal, protection } = &profile.login {
            return principal.try_each(&endpoint.host, |principal| {
                let (stream, deadline) = connect(endpoint, profile, timeout)?;
                let frames = sasl::log_in(stream, sasl::Kerberos::new(principal, protection)?)?;
                Ok(Self::over(Box::new(frames), deadline))
            });
        }
        let (stream, deadline) = connect(endpoint, profile, timeout)?;
        let stream: Box<dyn Stream> = match &profile.login {
            Login::Password { user, password } => Box::new(sasl::log_in(stream, sasl::Plain::new(user, password))?),
            _ if profile.is_framed => Box::new(Frames::new(stream, None)),
            _ => stream,
        };
        Ok(Self::over(stream, deadline))
    }

    fn over(stream: Box<dyn Stream>, deadline: Deadline) -> Self {
        Self(Carrier::Stream(BufReader::with_capacity(READ_BUFFER, Watched::new(stream)), deadline))
    }

    /// Whether several messages may be sent before the first reply is read.
    pub fn can_pipeline(&self) -> bool {
        matches!(self.0, Carrier::Stream(..))
    }

    /// Sends messages, and allows `timeout` for all of their replies.
    pub fn send(&mut self, messages: &[Vec<u8>], timeout: Duration) -> Result<(), Error> {
        match &mut self.0 {
            Carrier::Http(caller) => caller.post(messages.concat(), timeout),
            Carrier::Stream(stream, deadline) => {
                deadline.allow(timeout);
                let stream = &mut stream.get_mut().inner;
                messages
                    .iter()
                    .try_for_each(|message| stream.write_all(message))
                    .and_then(|()| stream.flush())
                    .map_err(Error::Handshake)
            }
        }
    }

    /// The buffer's type is known to the caller, so that reading a few bytes takes no dynamic call.
    pub fn replies(&mut self) -> &mut BufReader<dyn Read> {
        match &mut self.0 {
            Carrier::Stream(stream, _) => stream,
            Carrier::Http(caller) => &mut caller.reply,
        }
    }

    /// How the last read of a reply failed, if it did.
    pub fn read_failure(&self) -> Option<io::ErrorKind> {
        match &self.0 {
            Carrier::Stream(stream, _) => stream.get_ref().failure,
            Carrier::Http(caller) => caller.reply.get_ref().failure,
        }
    }
}

fn connect(endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Result<(Box<dyn Stream>, Deadline), Error> {
    let (socket, deadline) = Socket::connect(endpoint, timeout).map_err(Error::Unreachable)?;
    let stream: Box<dyn Stream> = match &profile.trust {
        Some(trust) => Box::new(trust.secure(socket, &endpoint.host)?),
        None => Box::new(socket),
    };
    Ok((stream, deadline))
}

/// What to say if the server wants a client certificate, or another than ours.
pub fn certificate_refusal(endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Option<String> {
    profile.trust.as_ref()?.refusal(Socket::connect(endpoint, timeout).ok()?.0, &endpoint.host)
}

/// The login that a server wants, found without sending a password or a ticket. None if it speaks no SASL.
pub fn wanted_login(endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Option<sasl::Wanted> {
    sasl::probe(connect(endpoint, profile, timeout).ok()?.0)
}
