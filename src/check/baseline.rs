//! The findings that a project has accepted for now. The JSON of a report serves as one too.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::from_root;
use super::{Check, Inputs};
use crate::input;
use crate::lint::Rule;
use crate::report::lint::{Lint, LintFinding};
use crate::rules::Severity;
use crate::session::Depth;

#[derive(Default, Serialize, Deserialize)]
pub struct Baseline {
    findings: Vec<Known>,
}

/// It has no line and no figure, so it holds while the file is edited elsewhere and the tables grow.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Known {
    file: String,
    rule: String,
    fingerprint: String,
    severity: Severity,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let remedy = "--update-baseline writes one";
        let text = input::read_text(path).map_err(|error| anyhow::anyhow!("{error:#}; {remedy}"))?;
        serde_json::from_str(&text).ok().with_context(|| format!("{} is no baseline; {remedy}", input::name_of(path)))
    }

    /// Takes `findings` in place of its own, as far as `check` has looked at their files and rules.
    pub fn updated(self, root: &Path, check: &Check, inputs: &Inputs, findings: &[LintFinding]) -> Self {
        let checked: HashSet<String> = inputs.files.iter().map(|it| name(root, &it.path)).collect();
        let was_run =
            |rule: Rule| check.choice.has(rule) && (check.depth == Some(Depth::Plans) || !rule.needs_source());
        let is_renewed = |it: &Known| checked.contains(&it.file) && Rule::named(&it.rule).is_none_or(was_run);
        let mut all = self.findings;
        all.retain(|it| !is_renewed(it) && root.join(&it.file).exists());
        all.extend(findings.iter().map(|it| Known {
            file: name(root, &it.file),
            rule: it.rule.to_owned(),
            fingerprint: it.fingerprint.clone(),
            severity: it.severity,
        }));
        all.sort();
        Self { findings: all }
    }

    /// Takes out of the report what is known and no worse. Each entry stands for one finding.
    pub fn apply(&self, root: &Path, report: &mut Lint) {
        let mut left: HashMap<(String, String), Vec<Severity>> = HashMap::new();
        for known in &self.findings {
            let key = (name(root, root.join(&known.file)), known.fingerprint.clone());
            left.entry(key).or_default().push(known.severity);
        }
        let is_known = |finding: &mut LintFinding| {
            let known = left.get_mut(&(name(root, &finding.file), finding.fingerprint.clone()));
            known.and_then(|it| it.pop_if(|severity| *severity >= finding.severity)).is_some()
        };
        report.in_baseline = report.findings.extract_if(.., is_known).count();
    }
}

fn name(root: &Path, file: impl AsRef<Path>) -> String {
    from_root(root, file.as_ref()).to_string_lossy().into_owned()
}
