//! Kerberos through GSSAPI (RFC 4752): first the tickets, then the choice of a protection layer.

use std::io;

use super::mechanism::Mechanism;
use crate::transport::frames::Layer;
use crate::transport::gssapi::{Cause, Context, Failure};
use crate::transport::{Error, Protection};

/// The largest frame that we say we take. The server pays it no heed.
const BUFFER_SIZE: [u8; 3] = [1, 0, 0];

pub struct Kerberos<'a> {
    context: Context,
    principal: String,
    allowed: &'a [Protection],
    is_established: bool,
    chosen: Protection,
}

impl<'a> Kerberos<'a> {
    /// `allowed` is best first.
    pub fn new(principal: &str, allowed: &'a [Protection]) -> Result<Self, Error> {
        let context = Context::new(principal).map_err(|error| explain_own(&error, principal))?;
        Ok(Self {
            context,
            principal: principal.to_owned(),
            allowed,
            is_established: false,
            chosen: Protection::Authentication,
        })
    }
}

/// The library's own words, after ours.
fn explain_own(failure: &Failure, principal: &str) -> Error {
    let cause = match failure.cause {
        Cause::NoLibrary => "Kerberos needs the system's GSSAPI library; install libgssapi-krb5-2 or krb5-libs".into(),
        Cause::Expired => "your Kerberos ticket has expired; run kinit".into(),
        Cause::NoTicket => "you have no Kerberos ticket; run kinit, or name a keytab in KRB5_CLIENT_KTNAME".into(),
        Cause::UnknownPrincipal => {
            format!("Kerberos does not know {principal}, or you; check hive.metastore.kerberos.principal")
        }
        Cause::ClockSkew => "this machine's clock is too far from the KDC's; set it".into(),
        Cause::Other => format!("Kerberos could not get a ticket for {principal}; check krb5.conf and `klist`"),
    };
    Error::Denied(format!("{cause} ({failure})"))
}

impl Mechanism for Kerberos<'_> {
    const NAME: &'static str = "GSSAPI";

    fn step(&mut self, challenge: &[u8]) -> Result<(Vec<u8>, bool), Error> {
        let failed = |error| explain_own(&error, &self.principal);
        if !self.is_established {
            let (token, is_established) = self.context.step(challenge).map_err(failed)?;
            self.is_established = is_established;
            return Ok((token, false));
        }
        let offer = self.context.unwrap(challenge).map_err(failed)?.0.first().copied().unwrap_or(0);
        let is_offered = |layer: &Protection| offer & *layer as u8 != 0;
        self.chosen = self.allowed.iter().copied().find(is_offered).ok_or_else(|| {
            let offered: Vec<String> =
                Protection::STRONGEST_FIRST.into_iter().filter(is_offered).map(Protection::name).collect();
            Error::Denied(format!(
                "the server offers only the protection `{}`; set hadoop.rpc.protection to match",
                offered.join(",")
            ))
        })?;
        let choice = [&[self.chosen as u8][..], &BUFFER_SIZE].concat();
        Ok((self.context.wrap(&choice, false).map_err(failed)?, true))
    }

    fn explain(&self, refusal: &str) -> String {
        format!(
            "the server refused a Kerberos ticket for {}; check that hive.metastore.kerberos.principal is the server's own ({refusal})",
            self.principal
        )
    }

    fn into_layer(self) -> Option<Box<dyn Layer>> {
        (self.chosen != Protection::Authentication)
            .then(|| Box::new(Sealed { context: self.context, is_private: self.chosen == Protection::Privacy }) as _)
    }
}

struct Sealed {
    context: Context,
    is_private: bool,
}

impl Layer for Sealed {
    fn wrap(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        self.context.wrap(bytes, self.is_private).map_err(io::Error::other)
    }

    fn unwrap(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let (plain, was_encrypted) = self.context.unwrap(bytes).map_err(io::Error::other)?;
        if self.is_private && !was_encrypted { Err(io::Error::other("a frame was not encrypted")) } else { Ok(plain) }
    }
}
