//! One connection to a metastore, opened when it is first needed and again, perhaps to another host, after a failure.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::connection::Connection;
use super::traffic::Traffic;
use super::{Error, Fault, diagnosis};
use crate::base::lock;
use crate::base::secret::redact_text;
use crate::thrift::{Call, Outcome};
use crate::transport::{Endpoint, Profile};

/// Connecting and the first call take a working metastore no time, so they need not wait as long as a large reply.
const GREETING_TIMEOUT: Duration = Duration::from_secs(10);
/// The first and the longest pause between rounds of reconnecting.
const PAUSES: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(2));

#[derive(Clone, Debug)]
pub struct Options {
    /// Tried in this order.
    pub endpoints: Vec<Endpoint>,
    pub profile: Profile,
    /// None for the default one.
    pub catalog: Option<String>,
    /// For each call, from sending it to the end of its reply. A long job also waits this long for a restart.
    pub timeout: Duration,
    pub connections: usize,
}

/// What the connections to one metastore share.
pub struct Server {
    pub options: Options,
    traffic: Arc<Traffic>,
    unknown_methods: Mutex<HashSet<&'static str>>,
    /// The position of the endpoint to try first.
    preferred: AtomicUsize,
    awaits_restarts: AtomicBool,
}

impl Server {
    pub fn new(options: Options, traffic: Arc<Traffic>) -> Arc<Self> {
        Arc::new(Self {
            options,
            traffic,
            unknown_methods: Default::default(),
            preferred: Default::default(),
            awaits_restarts: Default::default(),
        })
    }
}

pub struct Client {
    pub(super) server: Arc<Server>,
    connection: Option<Connection>,
    /// The position of the endpoint that was last used.
    host: usize,
    /// How long the server took over the last call. Waiting for our turn is not counted.
    pub last_wait: Duration,
}

impl Client {
    pub fn new(server: Arc<Server>) -> Self {
        Self { server, connection: None, host: 0, last_wait: Duration::ZERO }
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.server.options.endpoints[self.host]
    }

    /// For work that is too long to start again. It holds for all connections to the server.
    pub fn await_restarts(&self) {
        self.server.awaits_restarts.store(true, Relaxed);
    }

    pub fn disconnect(&mut self) {
        self.connection = None;
    }

    pub(super) fn greeting(&mut self) -> Result<Option<String>, Error> {
        let connection = self.connect()?;
        Ok(self.connection.insert(connection).greeting.clone())
    }

    /// None if the server lacks the method. It is then not asked again.
    pub(super) fn try_call<C: Call>(&mut self, call: C) -> Result<Option<Outcome<C::Reply>>, Error> {
        let server = self.server.clone();
        let unknown = || lock(&server.unknown_methods);
        if unknown().contains(C::METHOD) {
            return Ok(None);
        }
        match self.call_all(&[call])?.pop() {
            Some(Outcome::UnknownMethod) | None => {
                unknown().insert(C::METHOD);
                Ok(None)
            }
            outcome => Ok(outcome),
        }
    }

    /// Whether the server has been found to lack a method.
    pub(super) fn lacks<C: Call>(&self) -> bool {
        lock(&self.server.unknown_methods).contains(C::METHOD)
    }

    /// None if the thing asked for is not there.
    pub(super) fn call<C: Call>(&mut self, call: C) -> Result<Option<C::Reply>, Error> {
        let outcome = self.try_call(call)?.unwrap_or(Outcome::UnknownMethod);
        self.settle::<C>(outcome)
    }

    pub(super) fn settle<C: Call>(&self, outcome: Outcome<C::Reply>) -> Result<Option<C::Reply>, Error> {
        let message = match outcome {
            Outcome::Value(reply) => return Ok(Some(reply)),
            Outcome::NotFound => return Ok(None),
            Outcome::Null => "its reply is empty".to_owned(),
            Outcome::UnknownMethod => "it has no such call".to_owned(),
            // A Java stack trace follows the first line.
            Outcome::Exception(text) => {
                redact_text(text.lines().next().unwrap_or_default()).chars().take(300).collect()
            }
        };
        Err(self.error(Fault::Refused { method: C::METHOD, message }))
    }

    /// Sends small calls together, so that they cost one round trip.
    pub(super) fn call_all<C: Call>(&mut self, calls: &[C]) -> Result<Vec<Outcome<C::Reply>>, Error> {
        let hosts = self.server.options.endpoints.len();
        let (mut outcomes, mut failures) = (Vec::with_capacity(calls.len()), 0);
        while outcomes.len() < calls.len() {
            let mut connection = self.connect()?;
            let left = &calls[outcomes.len()..];
            let together = if connection.can_pipeline() && !self.server.traffic.is_paced() { left } else { &left[..1] };
            self.server.traffic.await_turn();
            let start = Instant::now();
            let replies = connection.exchange(together, self.server.options.timeout);
            self.last_wait = start.elapsed();
            self.server.traffic.record(together.len(), self.last_wait);
            // Every call only reads, and a reply counts only once it is whole, so asking again is safe.
            let tries = match replies {
                Ok(replies) => {
                    outcomes.extend(replies);
                    self.connection = Some(connection);
                    continue;
                }
                Err(Fault::Closed(_) | Fault::Connect(_)) => hosts + 1,
                Err(Fault::TimedOut { .. }) => hosts,
                Err(_) => 1,
            };
            failures += 1;
            _ = self.server.preferred.compare_exchange(self.host, (self.host + 1) % hosts, Relaxed, Relaxed);
            if let (Err(fault), true) = (replies, failures >= tries) {
                return Err(self.error(fault));
            }
        }
        Ok(outcomes)
    }

    /// The open connection, or else a new one to the first host that answers.
    fn connect(&mut self) -> Result<Connection, Error> {
        if let Some(connection) = self.connection.take() {
            return Ok(connection);
        }
        let (server, mut pause) = (self.server.clone(), PAUSES.0);
        let Options { endpoints, profile, timeout, .. } = &server.options;
        let (start, patience) = (Instant::now(), (*timeout).min(GREETING_TIMEOUT));
        loop {
            let mut failures = Vec::new();
            for host in (0..endpoints.len()).cycle().skip(server.preferred.load(Relaxed)).take(endpoints.len()) {
                let began = Instant::now();
                let opened = Connection::open(&endpoints[host], profile, patience);
                server.traffic.record(1, began.elapsed());
                match opened {
                    Ok(connection) => {
                        server.preferred.store(host, Relaxed);
                        self.host = host;
                        return Ok(connection);
                    }
                    Err(fault) => failures.push((host, fault)),
                }
            }
            // A host that refuses us says more than one that is down.
            let (host, fault) = failures
                .into_iter()
                .min_by_key(|(_, fault)| matches!(fault, Fault::Connect(_)))
                .expect("there is an endpoint");
            if fault.is_final() || !server.awaits_restarts.load(Relaxed) || start.elapsed() + pause > *timeout {
                self.host = host;
                return Err(self.error(diagnosis::explain(fault, &endpoints[host], profile, patience)));
            }
            std::thread::sleep(pause);
            pause = (pause * 2).min(PAUSES.1);
        }
    }

    pub(super) fn error(&self, fault: Fault) -> Error {
        Error { endpoint: self.endpoint().to_string(), fault }
    }
}
