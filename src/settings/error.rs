//! A setting or a settings file that cannot be used.

use super::Origin;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{origin}: {message}")]
pub struct Error {
    pub origin: Origin,
    pub message: String,
}
