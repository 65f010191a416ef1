//! The failures of the transport itself.

use std::io;

/// Why a connection could not be opened, or an HTTP call was turned down.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Nothing could be reached. Another try may succeed.
    #[error(transparent)]
    Unreachable(io::Error),
    /// The server hung up or fell silent in the handshake, as it does when it expects another.
    #[error(transparent)]
    Handshake(io::Error),
    /// A refusal that trying again cannot change, with what to do about it.
    #[error("{0}")]
    Denied(String),
}
