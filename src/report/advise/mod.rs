//! The report of `advise`.

mod brief;
mod failure;
mod findings;
mod graph;
mod hql;
#[cfg(feature = "cli")]
mod html;
mod reasons;
mod rewrite;
mod stage;
mod templated;
mod terminal;
mod trace;
mod tree;
mod trial;

pub use failure::FailureView;
pub use findings::Findings;
pub use stage::{Counts, Observed, OperatorView, StageView, TableView};
pub use trace::PassView;
pub use trial::{Trial, TrialStage};

use std::sync::Arc;

use serde::Serialize;

use super::{Context, FindingView};
use crate::advice::{SettingAdvice, Verdict};
use crate::base::{Engine, Span};
use crate::catalog::TableName;
use crate::estimate::Reason;
use crate::plan::Shortcut;
use crate::rules::Finding;
use crate::settings::Earlier;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Advise {
    #[serde(flatten)]
    pub context: Context,
    pub statements: Vec<Statement>,
}

/// What was asked about.
#[derive(Clone, Debug)]
pub enum Subject {
    Table(TableName),
    Explained {
        line: usize,
    },
    /// A report never repeats a statement's text, which may hold secrets.
    Statement {
        verb: &'static str,
        line: usize,
        /// The name of the script, and that of the file which it has sourced if the statement is in one.
        script: Arc<str>,
        sourced: Option<Arc<str>>,
        /// The statement in the script, or the SOURCE that leads to it.
        span: Span,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Statement {
    pub title: String,
    /// Of a statement in a script.
    pub line: Option<usize>,
    /// The file that has this line, if the script has sourced it.
    pub sourced_file: Option<String>,
    pub engine: Engine,
    pub verdict: Verdict,
    /// False where we cannot say what Hive will run. `stages` is then empty, and `note` has the reason.
    pub is_planned: bool,
    /// Why Hive runs no stages, or why we cannot say which.
    pub note: Option<String>,
    pub stages: Vec<StageView>,
    /// Where the run that `--observed` shows lacked memory.
    pub memory_failures: Vec<FailureView>,
    /// Where it passed a limit on partitions or files, or hangs.
    pub other_failures: Vec<FailureView>,
    /// Findings about the statistics that Hive's sizes come from.
    pub repairs: Vec<FindingView>,
    /// The changes only.
    pub recommended: Vec<Recommended>,
    pub settings: Vec<SettingView>,
    /// The changes to memory, mappers, joins and writes. They are among `recommended` too.
    pub other_settings: Vec<SettingView>,
    /// The least and the greatest real size of the largest shuffle that the recommended settings suit, as long as
    /// Hive's own estimate stays as it is. None if there are no changes.
    pub holds_for_bytes: Option<(i64, i64)>,
    /// Whether a write will leave another number of files under the recommended settings.
    pub changes_files: bool,
    pub remarks: Vec<String>,
    pub what_if: Vec<Trial>,
    /// With `--trace`, what each of Hive's passes does to the plan.
    pub trace: Vec<PassView>,
    #[serde(skip)]
    subject: Subject,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Recommended {
    pub key: &'static str,
    pub value: String,
    pub why: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SettingView {
    pub key: &'static str,
    pub current: String,
    pub origin: String,
    /// None means keep.
    pub recommended: Option<String>,
    pub why: String,
    /// Why a SET in the session may not do it.
    pub obstacle: Option<&'static str>,
    #[serde(skip)]
    earlier: Earlier,
}

impl Statement {
    pub(crate) fn new(subject: Subject, findings: &Findings, repairs: Vec<Finding>) -> Self {
        let Findings { now, advice, settings, tuning, .. } = *findings;
        let view = |it: &SettingAdvice| SettingView {
            key: it.key,
            current: it.current.clone(),
            origin: settings.origin(it.key).to_string(),
            recommended: it.recommended.clone(),
            why: it.why.clone(),
            obstacle: it.obstacle,
            earlier: match (&subject, &it.recommended) {
                (Subject::Statement { script, .. }, Some(_)) => settings.earlier(it.key, script),
                _ => Earlier::Unknown,
            },
        };
        let change = |it: &SettingAdvice| {
            let why = [Some(it.why.as_str()), it.obstacle].into_iter().flatten().collect::<Vec<_>>().join(" ");
            Some(Recommended { key: it.key, value: it.recommended.clone()?, why })
        };
        let tunable = |&at: &usize| advice.advised[at].as_ref().is_some_and(|it| it.reducers.reason != Reason::Design);
        let largest = (0..advice.advised.len())
            .filter(tunable)
            .max_by_key(|&at| advice.after.likely[at].as_ref().map(|it| it.bytes.mid));
        Self {
            verdict: Verdict::of(&advice.remarks, advice.has_changes(), !repairs.is_empty()),
            holds_for_bytes: largest
                .and_then(|at| Some(advice.advised[at].as_ref()?.suits))
                .filter(|_| advice.has_changes()),
            changes_files: advice.changes_files,
            note: now.shortcut.map(|why| format!("No job runs: {}.", describe_shortcut(why))),
            stages: StageView::all(findings, matches!(subject, Subject::Table(_))),
            memory_failures: now.failures.iter().filter(|it| it.cause.is_of_memory()).map(FailureView::new).collect(),
            other_failures: now.failures.iter().filter(|it| !it.cause.is_of_memory()).map(FailureView::new).collect(),
            repairs: repairs.into_iter().map(FindingView::new).collect(),
            recommended: advice.settings.iter().chain(&advice.others).filter_map(change).collect(),
            settings: advice.settings.iter().map(view).collect(),
            other_settings: advice.others.iter().map(view).collect(),
            remarks: advice.remarks.iter().map(|it| it.text.clone()).collect(),
            ..Self::empty(subject, tuning.engine)
        }
    }

    pub(crate) fn unplanned(subject: Subject, engine: Engine, reason: String) -> Self {
        Self {
            note: Some(format!("The plan is unknown: {reason}.")),
            is_planned: false,
            ..Self::empty(subject, engine)
        }
    }

    fn empty(subject: Subject, engine: Engine) -> Self {
        let (title, line) = match &subject {
            Subject::Table(name) => (name.to_string(), None),
            Subject::Explained { line } => (format!("The plan at line {line}"), Some(*line)),
            Subject::Statement { verb, line, sourced: Some(file), .. } => {
                (format!("{verb} at line {line} of {file}"), Some(*line))
            }
            Subject::Statement { verb, line, .. } => (format!("{verb} at line {line}"), Some(*line)),
        };
        Self {
            title,
            line,
            sourced_file: match &subject {
                Subject::Statement { sourced, .. } => sourced.as_deref().map(str::to_owned),
                _ => None,
            },
            engine,
            verdict: Verdict::Unknown,
            holds_for_bytes: None,
            changes_files: false,
            is_planned: true,
            note: None,
            stages: Default::default(),
            memory_failures: Vec::new(),
            other_failures: Vec::new(),
            repairs: Default::default(),
            recommended: Default::default(),
            settings: Default::default(),
            other_settings: Default::default(),
            remarks: Default::default(),
            what_if: Default::default(),
            trace: Vec::new(),
            subject,
        }
    }
}

fn describe_shortcut(shortcut: Shortcut) -> &'static str {
    match shortcut {
        Shortcut::Statistics => "Hive answers it from the statistics",
        Shortcut::NoRows => "Hive sees that it can give no rows",
        Shortcut::Truncation => "Hive truncates the table",
        Shortcut::AsExplained => "the plan has none",
    }
}

impl Statement {
    pub(crate) fn failures(&self) -> impl Iterator<Item = &FailureView> {
        self.memory_failures.iter().chain(&self.other_failures)
    }
}
