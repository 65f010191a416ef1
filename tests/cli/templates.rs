//! Templates and shell wrappers.
