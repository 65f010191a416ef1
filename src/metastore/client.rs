//! One connection to a metastore, opened when it is first needed and again after a failure.

use std::collections::HashSet;
use std::io::BufRead;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use thrift::protocol::TBinaryOutputProtocol;

use super::traffic::{Traffic, Usage};
use super::{Error, Fault};
use crate::base::secret::redact_text;
use crate::thrift::api::GetVersion;
use crate::thrift::{BinaryReader, Call, Decoder, Outcome, read_reply, write_call};
use crate::transport::{Channel, Endpoint};

/// The limit for one reply, on the wire and again once decoded. The names of two million partitions fit.
const LARGEST_REPLY: usize = 256 << 20;
/// Connecting and the first call take a working metastore no time, so they need not wait as long as a large reply.
const GREETING_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub struct Options {
    /// Tried in this order.
    pub endpoints: Vec<Endpoint>,
    /// For each call, from sending it to the end of its reply.
    pub timeout: Duration,
    pub connections: usize,
    pub calls_per_second: Option<f64>,
}

/// What the connections to one metastore share.
pub struct Server {
    pub options: Options,
    traffic: Traffic,
    unknown_methods: Mutex<HashSet<&'static str>>,
}

impl Server {
    pub fn new(options: Options) -> Arc<Self> {
        Arc::new(Self { traffic: Traffic::new(options.calls_per_second), options, unknown_methods: Mutex::default() })
    }

    pub fn usage(&self) -> Usage {
        self.traffic.usage()
    }
}

pub struct Client {
    server: Arc<Server>,
    channel: Option<Channel>,
    endpoint: Endpoint,
    /// What `getVersion` answered when the connection was opened.
    greeting: Option<String>,
    sequence: i32,
    /// How long the server took over the last call. Waiting for our turn is not counted.
    pub last_wait: Duration,
}

impl Client {
    pub fn new(server: Arc<Server>) -> Self {
        let endpoint = server.options.endpoints[0].clone();
        Self { server, channel: None, endpoint, greeting: None, sequence: 0, last_wait: Duration::ZERO }
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    pub(super) fn greeting(&mut self) -> Result<Option<String>, Error> {
        self.connect().map(|()| self.greeting.clone())
    }

    /// None if the server lacks the method. It is then not asked again.
    pub(super) fn try_call<C: Call>(&mut self, call: C) -> Result<Option<Outcome<C::Reply>>, Error> {
        let server = self.server.clone();
        let unknown = || server.unknown_methods.lock().unwrap_or_else(PoisonError::into_inner);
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

    /// None if the thing asked for is not there.
    pub(super) fn call<C: Call>(&mut self, call: C) -> Result<Option<C::Reply>, Error> {
        let outcome = self.try_call(call)?.unwrap_or(Outcome::UnknownMethod);
        self.settle::<C>(outcome)
    }

    pub(super) fn settle<C: Call>(&self, outcome: Outcome<C::Reply>) -> Result<Option<C::Reply>, Error> {
        let message = match outcome {
            Outcome::Value(reply) => return Ok(Some(reply)),
            Outcome::NotFound | Outcome::Null => return Ok(None),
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
        self.connect()?;
        let together = if self.server.traffic.is_paced() { 1 } else { calls.len().max(1) };
        let mut outcomes = Vec::with_capacity(calls.len());
        for calls in calls.chunks(together) {
            let timeout = self.server.options.timeout;
            let Some(mut channel) = self.channel.take() else { break };
            // After a fault the stream's position is unknown, so the channel is not put back.
            let replies = self.exchange(&mut channel, calls, timeout, |_| Ok(()));
            outcomes.extend(replies.map_err(|fault| self.error(fault))?);
            self.channel = Some(channel);
        }
        Ok(outcomes)
    }

    fn connect(&mut self) -> Result<(), Error> {
        let mut first_failure = None;
        for endpoint in self.server.options.endpoints.clone() {
            if self.channel.is_some() {
                break;
            }
            self.endpoint = endpoint;
            match self.open_and_greet() {
                Ok(channel) => self.channel = Some(channel),
                Err(fault) => _ = first_failure.get_or_insert(self.error(fault)),
            }
        }
        first_failure.filter(|_| self.channel.is_none()).map_or(Ok(()), Err)
    }

    fn open_and_greet(&mut self) -> Result<Channel, Fault> {
        let timeout = self.server.options.timeout.min(GREETING_TIMEOUT);
        let start = Instant::now();
        let mut channel = Channel::open(&self.endpoint, timeout).map_err(Fault::Connect)?;
        self.server.traffic.record(0, start.elapsed());
        let not_a_metastore = |sign: &str| Err(Fault::NotAMetastore(sign.to_owned()));
        match self.exchange(&mut channel, &[GetVersion {}], timeout, recognize).map(|mut outcomes| outcomes.pop()) {
            Ok(Some(Outcome::UnknownMethod)) => {
                return not_a_metastore("it is another Thrift service, as HiveServer2 is");
            }
            Ok(Some(Outcome::Value(version))) => self.greeting = Some(version),
            Ok(_) => self.greeting = None,
            Err(Fault::Closed(_)) => return not_a_metastore("it hung up, as a server that wants a login does"),
            Err(Fault::TimedOut { after, .. }) => {
                let why = format!("it accepted the connection and then timed out after {} s", after.as_secs_f64());
                return Err(Fault::Connect(std::io::Error::other(why)));
            }
            Err(Fault::NotAMetastore(sign)) => return not_a_metastore(&sign),
            Err(_) => return not_a_metastore("its answer is not Thrift"),
        }
        Ok(channel)
    }

    /// `inspect` sees the first bytes that come back.
    fn exchange<C: Call>(
        &mut self,
        channel: &mut Channel,
        calls: &[C],
        timeout: Duration,
        inspect: fn(&[u8]) -> Result<(), Fault>,
    ) -> Result<Vec<Outcome<C::Reply>>, Fault> {
        let fault = |error: thrift::Error| Fault::from_thrift(error, C::METHOD, timeout);
        let sequences = self.sequence + 1..=self.sequence + calls.len() as i32;
        self.sequence = *sequences.end();
        let mut messages = vec![Vec::new(); calls.len()];
        for ((call, sequence), bytes) in calls.iter().zip(sequences.clone()).zip(&mut messages) {
            write_call(&mut TBinaryOutputProtocol::new(bytes, true), call, sequence).map_err(fault)?;
        }
        self.server.traffic.await_turn();
        let start = Instant::now();
        let mut converse = || {
            channel.send(&messages, timeout).map_err(|error| fault(error.into()))?;
            inspect(channel.replies().fill_buf().map_err(|error| fault(error.into()))?)?;
            let read = |sequence| {
                let reader = BinaryReader::new(channel.replies(), LARGEST_REPLY);
                read_reply::<C, _>(Decoder::new(reader, LARGEST_REPLY), sequence).map_err(fault)
            };
            sequences.clone().map(read).collect()
        };
        let outcomes = converse();
        self.last_wait = start.elapsed();
        self.server.traffic.record(calls.len(), self.last_wait);
        outcomes
    }

    fn error(&self, fault: Fault) -> Error {
        Error { endpoint: self.endpoint.clone(), fault }
    }
}

/// Names a foreign protocol by its first bytes.
fn recognize(answer: &[u8]) -> Result<(), Fault> {
    let sign = match answer {
        [b'H', b'T', b'T', b'P', ..] => "it answered in HTTP",
        [0x15, 0x03, ..] => "it wants TLS",
        [0x03 | 0x04, 0, 0, ..] => "it wants a SASL login",
        _ => return Ok(()),
    };
    Err(Fault::NotAMetastore(sign.to_owned()))
}
