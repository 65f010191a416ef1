//! Sends signed calls to Glue, within the user's limits, and tries again where that may help.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use reqwest::redirect::Policy;
use reqwest::{Client, Url};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

use super::refusal::Refusal;
use super::{Action, Identity};
use crate::metastore::{Error, Traffic};

/// The first and the longest pause before a call is sent again.
const PAUSES: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(10));
const LARGEST_REPLY: usize = 128 << 20;

pub struct Options {
    /// None to look for it as AWS's own tools do.
    pub region: Option<String>,
    /// None for AWS's own in the region.
    pub endpoint: Option<Url>,
    /// None for that of the caller's account.
    pub catalog: Option<String>,
    /// For each reply, and for how long a call that is throttled is tried.
    pub timeout: Duration,
    pub connections: usize,
}

pub struct Service {
    pub label: String,
    pub connections: usize,
    region: String,
    url: String,
    catalog: Option<String>,
    timeout: Duration,
    identity: Arc<Identity>,
    traffic: Arc<Traffic>,
    turns: Semaphore,
    http: Client,
    runtime: Option<Runtime>,
}

pub enum Answer<T> {
    Given(T),
    NotFound(Error),
    /// Glue does not take the request as it is.
    Invalid(Error),
    /// The endpoint may not have the call at all.
    Unserved(Error),
}

impl<T> Answer<T> {
    pub fn map<R>(self, change: impl FnOnce(T) -> R) -> Answer<R> {
        match self {
            Answer::Given(reply) => Answer::Given(change(reply)),
            Answer::NotFound(error) => Answer::NotFound(error),
            Answer::Invalid(error) => Answer::Invalid(error),
            Answer::Unserved(error) => Answer::Unserved(error),
        }
    }

    /// None if the thing is not there.
    pub fn found(self) -> Result<Option<T>, Error> {
        match self {
            Answer::Given(reply) => Ok(Some(reply)),
            Answer::NotFound(_) => Ok(None),
            Answer::Invalid(error) | Answer::Unserved(error) => Err(error),
        }
    }
}

impl Service {
    pub fn new(options: Options, identity: Arc<Identity>, traffic: Arc<Traffic>) -> Result<Self, String> {
        let Options { region, endpoint, catalog, timeout, connections } = options;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(|error| error.to_string())?;
        let region = (region.or_else(|| runtime.block_on(identity.region())))
            .ok_or("nothing names Glue's region; write --metastore glue://REGION, or set AWS_REGION")?;
        // It becomes part of a host name.
        if region.is_empty() || !region.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-') {
            return Err(
                "that is no region of AWS; write it like glue://eu-west-1, and give a catalog with --catalog".into()
            );
        }
        let own = format!("https://glue.{region}.amazonaws.com{}/", if region.starts_with("cn-") { ".cn" } else { "" });
        // A redirect could lead to a host that the user did not name.
        let http = Client::builder().redirect(Policy::none()).timeout(timeout).build().map_err(|it| it.to_string())?;
        Ok(Self {
            label: format!("glue://{region}"),
            url: endpoint.map_or(own, String::from),
            turns: Semaphore::new(connections.max(1)),
            runtime: Some(runtime),
            connections,
            region,
            catalog,
            timeout,
            identity,
            traffic,
            http,
        })
    }

    /// Every call only reads, and a reply counts only once it is whole, so sending it again is safe.
    pub fn call<T: DeserializeOwned>(&self, action: Action, mut request: Value) -> Result<Answer<T>, Error> {
        if let Some(catalog) = &self.catalog {
            request["CatalogId"] = catalog.as_str().into();
        }
        let runtime = self.runtime.as_ref().expect("it is there until the end");
        // A call keeps its turn while it pauses, which slows the others down too.
        let _turn = runtime.block_on(self.turns.acquire());
        let (body, start) = (request.to_string(), Instant::now());
        let (mut pause, mut failures) = (PAUSES.0, 0);
        let refusal = loop {
            self.traffic.await_turn();
            let began = Instant::now();
            let reply = runtime.block_on(self.send(action, &body));
            self.traffic.record(1, began.elapsed());
            let refusal = match reply.and_then(|bytes| serde_json::from_slice(&bytes).or(Err(Refusal::Garbled))) {
                Ok(reply) => return Ok(Answer::Given(reply)),
                Err(refusal) => refusal,
            };
            failures += u32::from(refusal != Refusal::Throttled);
            if failures >= refusal.tries() || refusal == Refusal::Throttled && start.elapsed() >= self.timeout {
                break refusal;
            }
            if refusal == Refusal::Expired {
                self.identity.renew();
            }
            // At random, so that the connections do not all come back at once.
            let share = 0.5 + RandomState::new().hash_one(failures) as f64 / u64::MAX as f64 / 2.0;
            std::thread::sleep(pause.mul_f64(share));
            pause = (pause * 2).min(PAUSES.1);
        };
        let answer = match refusal {
            Refusal::NotFound => Answer::NotFound,
            Refusal::Invalid(_) => Answer::Invalid,
            Refusal::Foreign(_) => Answer::Unserved,
            _ => return Err(self.error(action, refusal)),
        };
        Ok(answer(self.error(action, refusal)))
    }

    /// For pages that do not end.
    pub fn garbled(&self, action: Action) -> Error {
        self.error(action, Refusal::Garbled)
    }

    /// For a part of a reply that holds an error. None if that only says that something is not there.
    pub fn failure_within(&self, action: Action, code: &str, message: Option<&str>) -> Option<Error> {
        Some(Refusal::of_code(code, message, false))
            .filter(|it| *it != Refusal::NotFound)
            .map(|it| self.error(action, it))
    }

    fn error(&self, action: Action, refusal: Refusal) -> Error {
        Error { endpoint: self.label.clone(), fault: refusal.into_fault(action, self.timeout) }
    }

    async fn send(&self, action: Action, body: &str) -> Result<Vec<u8>, Refusal> {
        let request = http::Request::post(&self.url)
            .header("content-type", "application/x-amz-json-1.1")
            .header("x-amz-target", format!("AWSGlue.{action}"));
        let (mut head, ()) = request.body(()).or(Err(Refusal::Unreachable))?.into_parts();
        if !self.identity.sign(&mut head, body.as_bytes(), &self.region).await {
            return Err(Refusal::NoCredentials);
        }
        let failed = |error: reqwest::Error| match () {
            () if error.is_connect() => Refusal::Unreachable,
            () if error.is_timeout() => Refusal::TimedOut,
            () => Refusal::Garbled,
        };
        let request = self.http.post(&self.url).headers(head.headers).body(body.to_owned());
        let (mut response, mut bytes) = (request.send().await.map_err(failed)?, Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            if bytes.len() + chunk.len() > LARGEST_REPLY {
                return Err(Refusal::TooLarge);
            }
            bytes.extend_from_slice(&chunk);
        }
        let code = response.headers().get("x-amzn-errortype").and_then(|it| it.to_str().ok());
        if response.status().is_success() { Ok(bytes) } else { Err(Refusal::read(response.status(), code, &bytes)) }
    }
}

/// Dropping a runtime would wait for connections that nobody needs.
impl Drop for Service {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
