//! A TCP connection with a deadline.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Endpoint;

pub const READ_BUFFER: usize = 64 << 10;

/// It covers a whole exchange, so a reply that trickles in cannot outlast it. Whoever sends sets it, from above
/// the layers that wrap the socket.
#[derive(Clone)]
pub struct Deadline(Arc<Mutex<Instant>>);

impl Deadline {
    pub fn allow(&self, timeout: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now() + timeout;
    }

    fn time_left(&self) -> io::Result<Option<Duration>> {
        let left = self.0.lock().unwrap_or_else(PoisonError::into_inner).saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(Some(left)) }
    }
}

pub struct Socket {
    stream: TcpStream,
    deadline: Deadline,
}

impl Socket {
    pub fn connect(endpoint: &Endpoint, timeout: Duration) -> io::Result<(Self, Deadline)> {
        let mut failure = io::Error::from(ErrorKind::AddrNotAvailable);
        for address in (endpoint.host.as_str(), endpoint.port).to_socket_addrs()? {
            match TcpStream::connect_timeout(&address, timeout) {
                Ok(stream) => {
                    stream.set_nodelay(true)?;
                    let deadline = Deadline(Arc::new(Mutex::new(Instant::now() + timeout)));
                    return Ok((Self { stream, deadline: deadline.clone() }, deadline));
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}

/// Unix reports an expired socket timeout as "would block".
fn name_timeout(error: io::Error) -> io::Error {
    if error.kind() == ErrorKind::WouldBlock { ErrorKind::TimedOut.into() } else { error }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(self.deadline.time_left()?)?;
        self.stream.read(buffer).map_err(name_timeout)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(self.deadline.time_left()?)?;
        self.stream.write(bytes).map_err(name_timeout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
