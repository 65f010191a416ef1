//! The outcome of one value that `--what-if` asks about.

use serde::Serialize;

use super::{Counts, StageView};
use crate::advice::Fit;
use crate::base::number::size;
use crate::report::Page;
use crate::report::page::Line;
use crate::report::shared::{count_or_unknown, or_unknown};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trial {
    pub key: String,
    pub value: String,
    /// Those that have reducers.
    pub stages: Vec<TrialStage>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TrialStage {
    pub name: String,
    pub believed_bytes: Option<i64>,
    pub reducers: Counts,
    /// Real bytes for the fullest of the reducers that are likely to run.
    pub bytes_each: Option<i64>,
}

impl Trial {
    /// `tried` are the stages of the same statement with this value.
    pub(crate) fn new(key: &str, value: String, tried: &[StageView]) -> Self {
        let stage = |stage: &StageView| {
            let reducers = stage.reducers.clone()?;
            let bytes_each = reducers.fullest_bytes;
            Some(TrialStage { name: stage.name.clone(), believed_bytes: stage.believed_bytes, reducers, bytes_each })
        };
        Self { key: key.to_owned(), value, stages: tried.iter().filter_map(stage).collect() }
    }

    fn lines(&self) -> Vec<Line> {
        let line = |(at, it): (usize, &TrialStage)| {
            let [start, running] = [it.reducers.start, it.reducers.likely_to_run].map(count_or_unknown);
            let value = if at == 0 { self.value.clone() } else { String::new() };
            [
                value,
                it.name.clone(),
                start,
                running,
                or_unknown(it.bytes_each, size),
                it.reducers.fit.map_or("", verdict).to_owned(),
            ]
            .into()
        };
        let none = self
            .stages
            .is_empty()
            .then(|| [self.value.as_str(), "no reducers", "", "", "", ""].map(str::to_owned).into());
        self.stages.iter().enumerate().map(line).chain(none).collect()
    }
}

pub(super) fn verdict(fit: Fit) -> &'static str {
    match fit {
        Fit::Fine => "fine",
        Fit::TooFew => "too few",
        Fit::TooMany => "too many",
        Fit::Skewed => "skewed",
    }
}

pub(super) fn render(trials: &[Trial], page: &mut Page) {
    for of_key in trials.chunk_by(|a, b| a.key == b.key) {
        page.heading(&format!("What if {} were", of_key[0].key));
        page.table(
            &["~Value", "Stage", ">Start", ">Likely to run", ">Bytes each", "Fit"],
            of_key.iter().flat_map(Trial::lines).collect(),
        );
    }
}
