//! Carries messages to a metastore and back. Knows nothing of what they say.

mod endpoint;
mod socket;

use std::io::{self, BufRead, BufReader, Write};
use std::time::Duration;

pub use endpoint::Endpoint;
use socket::Socket;

const READ_BUFFER: usize = 64 << 10;

/// An open connection.
pub struct Channel {
    stream: BufReader<Socket>,
}

impl Channel {
    pub fn open(endpoint: &Endpoint, timeout: Duration) -> io::Result<Self> {
        Ok(Self { stream: BufReader::with_capacity(READ_BUFFER, Socket::connect(endpoint, timeout)?) })
    }

    /// Sends messages, and allows `timeout` for all of their replies.
    pub fn send(&mut self, messages: &[Vec<u8>], timeout: Duration) -> io::Result<()> {
        let socket = self.stream.get_mut();
        socket.allow(timeout);
        socket.write_all(&messages.concat())
    }

    pub fn replies(&mut self) -> &mut impl BufRead {
        &mut self.stream
    }
}
