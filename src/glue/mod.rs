//! The client of AWS Glue's catalog: who we are to AWS, the read calls, and what to do when one fails.

mod action;
mod identity;
mod refusal;
mod service;
pub mod wire;

pub use action::Action;
pub use identity::Identity;
pub use service::{Answer, Options, Service};
