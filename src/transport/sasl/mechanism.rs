//! What the handshake needs of each way to log in.

use crate::transport::Error;
use crate::transport::frames::Layer;

pub trait Mechanism {
    const NAME: &str;

    /// Answers a challenge, which is empty at first. The flag says that our side is done.
    fn step(&mut self, challenge: &[u8]) -> Result<(Vec<u8>, bool), Error>;

    /// What to tell the user when the server refuses with this message.
    fn explain(&self, refusal: &str) -> String;

    /// None if frames travel as they are.
    fn into_layer(self) -> Option<Box<dyn Layer>>;
}
