//! Passwords and tokens.

use std::fmt;

use crate::base::secret::HIDDEN;

/// A credential, which never prints.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: String) -> Self {
        Self(text)
    }

    pub(super) fn expose(&self) -> &str {
        &self.0
    }

    /// A server's message, which may repeat what it was sent.
    pub(super) fn scrub(&self, message: &str) -> String {
        self.0
            .split('.')
            .filter(|part| part.len() > 7)
            .chain([self.0.as_str()])
            .fold(message.to_owned(), |text, part| text.replace(part, HIDDEN))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(HIDDEN)
    }
}
