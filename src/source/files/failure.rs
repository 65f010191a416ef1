//! Why a location could not be listed or read.

#[derive(Clone, Debug)]
pub enum Failure {
    Missing,
    Forbidden,
    TooLarge,
    /// The file system is out of reach, so it is not asked again.
    Everywhere(String),
}
