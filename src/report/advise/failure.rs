//! What went wrong in a real run.

use serde::Serialize;

use crate::advice::failure::explain;
use crate::paste::failure::{Cause, Failure, Process};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FailureView {
    pub cause: Cause,
    pub process: Process,
    pub stage: Option<String>,
    /// Of the kind of memory that YARN killed it for.
    pub used_mb: Option<i64>,
    pub limit_mb: Option<i64>,
    /// In the log.
    pub line: usize,
    pub explanation: String,
}

impl FailureView {
    pub(super) fn new(failure: &Failure) -> Self {
        let usage = if failure.cause == Cause::VirtualLimit { failure.virtual_memory } else { failure.physical };
        Self {
            cause: failure.cause,
            process: failure.process,
            stage: failure.vertex.clone(),
            used_mb: usage.map(|it| it.used),
            limit_mb: usage.map(|it| it.limit),
            line: failure.line,
            explanation: explain(failure),
        }
    }
}
