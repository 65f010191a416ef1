//! The report of `advise`.

mod hql;
mod stage;
mod terminal;

use serde::Serialize;
pub use stage::{Counts, StageView};

use super::{Context, FindingView};
use crate::advice::{Advice, SettingAdvice};
use crate::base::{Engine, Span};
use crate::catalog::TableName;
use crate::plan::Plan;
use crate::rules::Finding;
use crate::settings::{Settings, Tuning};

#[derive(Debug, Serialize)]
pub struct Advise {
    #[serde(flatten)]
    pub context: Context,
    pub statements: Vec<Statement>,
}

/// What was asked about.
#[derive(Clone, Debug)]
pub enum Subject {
    Table(TableName),
    /// A report never repeats a statement's text, which may hold secrets.
    Statement {
        verb: &'static str,
        line: usize,
        span: Span,
    },
}

#[derive(Debug, Serialize)]
pub struct Statement {
    pub title: String,
    /// Of a statement in a script.
    pub line: Option<usize>,
    pub engine: Engine,
    /// Why Hive runs no stages, or why we cannot say which.
    pub note: Option<String>,
    pub stages: Vec<StageView>,
    /// Findings about the statistics that Hive's sizes come from.
    pub repairs: Vec<FindingView>,
    /// The changes only.
    pub recommended: Vec<Recommended>,
    pub settings: Vec<SettingView>,
    pub remarks: Vec<String>,
    #[serde(skip)]
    subject: Subject,
}

#[derive(Debug, Serialize)]
pub struct Recommended {
    pub key: &'static str,
    pub value: String,
    pub why: String,
}

#[derive(Debug, Serialize)]
pub struct SettingView {
    pub key: &'static str,
    pub current: String,
    pub origin: String,
    /// None means keep.
    pub recommended: Option<String>,
    pub why: String,
}

impl Statement {
    pub fn new(
        subject: Subject,
        plan: &Plan,
        advice: &Advice,
        repairs: &[Finding],
        settings: &Settings,
        tuning: &Tuning,
    ) -> Self {
        let is_table = matches!(subject, Subject::Table(_));
        let stages = (0..plan.stages.len()).map(|at| StageView::new(plan, at, advice, tuning, is_table)).collect();
        let view = |it: &SettingAdvice| SettingView {
            key: it.key,
            current: it.current.clone(),
            origin: settings.origin(it.key).to_string(),
            recommended: it.recommended.clone(),
            why: it.why.clone(),
        };
        let change =
            |it: &SettingView| Some(Recommended { key: it.key, value: it.recommended.clone()?, why: it.why.clone() });
        let settings: Vec<SettingView> = advice.settings.iter().map(view).collect();
        Self {
            note: plan.shortcut.map(|why| format!("No job runs: {why}.")),
            stages,
            repairs: repairs.iter().cloned().map(FindingView::new).collect(),
            recommended: settings.iter().filter_map(change).collect(),
            settings,
            remarks: advice.remarks.clone(),
            ..Self::empty(subject, tuning.engine)
        }
    }

    pub fn unplanned(subject: Subject, engine: Engine, reason: String) -> Self {
        Self {
            note: Some(format!("The plan is unknown: {reason}.")),
            stages: vec![StageView::unknown(reason)],
            ..Self::empty(subject, engine)
        }
    }

    fn empty(subject: Subject, engine: Engine) -> Self {
        let (title, line) = match &subject {
            Subject::Table(name) => (name.to_string(), None),
            Subject::Statement { verb, line, .. } => (format!("{verb} at line {line}"), Some(*line)),
        };
        let (stages, repairs, recommended, settings, remarks) = Default::default();
        Self { title, line, engine, note: None, stages, repairs, recommended, settings, remarks, subject }
    }
}
