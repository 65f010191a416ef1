//! A user name and a password (RFC 4616).

use super::mechanism::Mechanism;
use crate::transport::frames::Layer;
use crate::transport::{Error, Secret};

pub struct Plain<'a> {
    user: &'a str,
    password: &'a Secret,
}

impl<'a> Plain<'a> {
    pub fn new(user: &'a str, password: &'a Secret) -> Self {
        Self { user, password }
    }
}

impl Mechanism for Plain<'_> {
    const NAME: &'static str = "PLAIN";

    fn step(&mut self, _: &[u8]) -> Result<(Vec<u8>, bool), Error> {
        Ok((format!("\0{}\0{}", self.user, self.password.expose()).into(), true))
    }

    fn explain(&self, refusal: &str) -> String {
        format!(
            "the server refused the password of {}; check --user and HIVETUNE_PASSWORD ({})",
            self.user,
            self.password.scrub(refusal)
        )
    }

    fn into_layer(self) -> Option<Box<dyn Layer>> {
        None
    }
}
