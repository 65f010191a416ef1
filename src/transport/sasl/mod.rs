//! Thrift's SASL handshake. Each message is a status byte, a length and a payload.

mod kerberos;
mod mechanism;
mod plain;

pub use kerberos::Kerberos;
pub use plain::Plain;

use std::io::{self, ErrorKind, Read, Write};

use super::Frames;
use super::error::Error;
use super::frames::{read_length, read_sized};
use mechanism::Mechanism;

const START: u8 = 1;
const CONTINUE: u8 = 2;
const REFUSED: u8 = 3;
const FAILED: u8 = 4;
const COMPLETE: u8 = 5;
/// A Kerberos token with a long list of groups is a twentieth of this.
const LARGEST_MESSAGE: u32 = 1 << 20;
const MOST_STEPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Kerberos,
    Password,
}

fn message(status: u8, payload: &[u8]) -> Vec<u8> {
    [&[status][..], &(payload.len() as u32).to_be_bytes(), payload].concat()
}

fn send(stream: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes).and_then(|()| stream.flush())
}

/// A message of the server's.
enum Answer {
    Continue(Vec<u8>),
    Complete,
    NoSuchMechanism,
    /// With the first line of the reason.
    Refused(String),
}

fn receive(stream: &mut impl Read) -> io::Result<Answer> {
    let mut status = [0];
    stream.read_exact(&mut status)?;
    if ![CONTINUE, REFUSED, FAILED, COMPLETE].contains(&status[0]) {
        return Err(io::Error::new(ErrorKind::InvalidData, "the answer is not SASL"));
    }
    let length = read_length(stream, LARGEST_MESSAGE)?;
    let payload = read_sized(stream, length)?;
    Ok(match status[0] {
        CONTINUE => Answer::Continue(payload),
        COMPLETE => Answer::Complete,
        // Thrift's server has one status for every refusal, so these words are all that tells this one.
        _ if payload.starts_with(b"Unsupported mechanism") => Answer::NoSuchMechanism,
        _ => Answer::Refused(String::from_utf8_lossy(&payload).lines().next().unwrap_or_default().to_owned()),
    })
}

/// The login stands only once both sides are done, so a server cannot cut it short to skip its own proof.
pub fn log_in<S: Read + Write, M: Mechanism>(mut stream: S, mut mechanism: M) -> Result<Frames<S>, Error> {
    let (mut challenge, mut opening) = (Vec::new(), message(START, M::NAME.as_bytes()));
    for _ in 0..MOST_STEPS {
        let (response, is_done) = mechanism.step(&challenge)?;
        let reply =
            [std::mem::take(&mut opening), message(if is_done { COMPLETE } else { CONTINUE }, &response)].concat();
        match send(&mut stream, &reply).and_then(|()| receive(&mut stream)).map_err(Error::Handshake)? {
            Answer::Complete if is_done => return Ok(Frames::new(stream, mechanism.into_layer())),
            Answer::Continue(payload) if !is_done => challenge = payload,
            Answer::NoSuchMechanism => return Err(Error::Handshake(ErrorKind::Unsupported.into())),
            Answer::Refused(reason) => {
                return Err(Error::Denied(mechanism.explain(&reason).chars().take(400).collect()));
            }
            Answer::Complete | Answer::Continue(_) => break,
        }
    }
    Err(Error::Denied(
        "the server's side of the login is out of sequence; check for a proxy between here and the metastore".into(),
    ))
}

/// Opens a Kerberos login with an empty token. A server that lacks the mechanism says so, and any other fails.
pub(super) fn probe(mut stream: impl Read + Write) -> Option<Wanted> {
    send(&mut stream, &[message(START, Kerberos::NAME.as_bytes()), message(CONTINUE, b"?")].concat()).ok()?;
    Some(if let Answer::NoSuchMechanism = receive(&mut stream).ok()? { Wanted::Password } else { Wanted::Kerberos })
}

#[cfg(test)]
mod tests;
