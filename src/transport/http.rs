//! Thrift over HTTP: one POST for each call.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use reqwest::blocking::Client;
use reqwest::redirect::Policy;

use super::crypto::cryptography;
use super::error::Error;
use super::offer::Offer;
use super::socket::READ_BUFFER;
use super::{Endpoint, Login, Profile, Scheme, Trust, Watched, tls};

pub struct Caller {
    client: Client,
    url: String,
    login: Login,
    /// Given for TLS.
    offer: Option<Arc<Offer>>,
    pub reply: BufReader<Watched<Box<dyn Read + Send>>>,
}

/// Reports a body that stalls as a timeout, as a socket does.
struct Body(reqwest::blocking::Response);

impl Read for Body {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_timeout = |error: &io::Error| {
            error.get_ref().and_then(|it| it.downcast_ref()).is_some_and(reqwest::Error::is_timeout)
        };
        self.0.read(buffer).map_err(|error| if is_timeout(&error) { ErrorKind::TimedOut.into() } else { error })
    }
}

impl Caller {
    /// It follows no redirect and uses no proxy, so credentials go to the named host alone.
    pub fn new(endpoint: &Endpoint, profile: &Profile, timeout: Duration) -> Result<Self, Error> {
        let builder = Client::builder().no_proxy().redirect(Policy::none()).connect_timeout(timeout);
        cryptography();
        let (config, offer) =
            profile.trust.as_ref().filter(|_| endpoint.scheme == Scheme::Https).map(Trust::config).unzip();
        let builder = match config {
            Some(config) => builder.tls_backend_preconfigured(config),
            None => builder.tls_certs_only([]),
        };
        let client = builder.build().map_err(|error| Error::Denied(error.to_string()))?;
        Ok(Self {
            client,
            url: endpoint.to_string(),
            login: profile.login.clone(),
            offer,
            reply: BufReader::new(Watched::new(Box::new(io::empty()))),
        })
    }

    pub fn post(&mut self, message: Vec<u8>, timeout: Duration) -> Result<(), Error> {
        // The connection is used again only if the last body has been read to its end.
        _ = self.reply.read(&mut [0]);
        let request =
            self.client.post(&self.url).timeout(timeout).header("Content-Type", "application/x-thrift").body(message);
        let request = match &self.login {
            Login::Token(token) => request.bearer_auth(token.expose()),
            Login::User(user) => request.header("x-actor-username", user),
            _ => request,
        };
        let response = request.send().map_err(failure)?;
        let status = response.status();
        self.reply = BufReader::with_capacity(READ_BUFFER, Watched::new(Box::new(Body(response))));
        let mut reason = || {
            let line = self.reply.by_ref().take(4096).lines().next().and_then(Result::ok).unwrap_or_default();
            let line = if let Login::Token(token) = &self.login { token.scrub(&line) } else { line };
            if line.is_empty() || line.starts_with('<') {
                status.to_string()
            } else {
                format!("{status}: {}", &line[..line.floor_char_boundary(200)])
            }
        };
        let asked = self.offer.as_ref().filter(|it| it.was_asked_for());
        Err(match (status.as_u16(), &self.login) {
            (200, _) => return Ok(()),
            // Some proxies finish the handshake whatever the certificate, and refuse the request instead.
            (400 | 495 | 496, _) | (403, Login::User(_)) if let Some(offer) = asked => {
                Error::Denied(offer.refusal(&format!("HTTP {}", reason())))
            }
            (401 | 403, Login::Token(_)) => Error::Denied(format!(
                "the server refused the token; check HIVETUNE_TOKEN and whether it has expired ({})",
                reason()
            )),
            (401 | 403, _) => {
                Error::Denied(format!("this server wants a token; give it in HIVETUNE_TOKEN ({})", reason()))
            }
            (500.., _) => Error::Unreachable(io::Error::other(format!("HTTP {}", reason()))),
            _ => Error::Denied(format!(
                "no metastore answers at this path, which is usually /metastore (HTTP {})",
                reason()
            )),
        })
    }
}

fn failure(error: reqwest::Error) -> Error {
    let causes = std::iter::successors(Some(&error as &(dyn std::error::Error + 'static)), |it| it.source());
    let cause = causes.filter_map(|it| it.downcast_ref::<io::Error>()).next();
    let kind = cause.map_or(ErrorKind::UnexpectedEof, io::Error::kind);
    match cause.and_then(tls::explain) {
        Some(message) => Error::Denied(message),
        None if error.is_builder() => {
            Error::Denied("the user name or token holds characters that HTTP does not allow".into())
        }
        None if error.is_timeout() => Error::Handshake(ErrorKind::TimedOut.into()),
        None if error.is_connect()
            && ![ErrorKind::Other, ErrorKind::InvalidData, ErrorKind::UnexpectedEof, ErrorKind::ConnectionReset]
                .contains(&kind) =>
        {
            Error::Unreachable(io::Error::new(kind, cause.map(ToString::to_string).unwrap_or_default()))
        }
        None => Error::Handshake(kind.into()),
    }
}
