//! The plan after each of Hive's passes, for `--trace`.

use serde::Serialize;

use crate::plan::{Effect, Trace};
use crate::report::page::Page;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PassView {
    /// Hive's class, or its method.
    pub pass: &'static str,
    /// The key that has turned it off, if one has.
    pub off: Option<&'static str>,
    /// One line for each operator. Empty if the pass has changed nothing.
    pub plan: Vec<String>,
}

impl PassView {
    pub(crate) fn all(trace: Trace) -> Vec<Self> {
        let view = |pass, effect| match effect {
            Effect::Changed(plan) => Self { pass, off: None, plan: plan.lines().map(str::to_owned).collect() },
            Effect::Unchanged => Self { pass, off: None, plan: Vec::new() },
            Effect::Off(key) => Self { pass, off: Some(key), plan: Vec::new() },
        };
        trace.steps.into_iter().map(|step| view(step.class, step.effect)).collect()
    }

    pub(super) fn render(&self, page: &mut Page) {
        match self.off {
            Some(key) => page.text(2, &format!("{}: off, by {key}", self.pass)),
            None if self.plan.is_empty() => page.text(2, &format!("{}: no change", self.pass)),
            None => page.text(2, &format!("{}:", self.pass)),
        }
        for line in &self.plan {
            let indent = " ".repeat(4 + line.len() - line.trim_start().len());
            page.hanging(&indent, &format!("{indent}    "), line.trim_start());
        }
    }
}
