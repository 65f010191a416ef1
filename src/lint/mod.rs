//! Checks the settings in scripts and site files. `docs/lint.md` lists the rules.

mod assignment;
mod calls;
mod conflict;
mod constraints;
mod directives;
mod excerpts;
mod finding;
mod flaw;
mod heaps;
mod java_options;
mod keys;
mod linter;
mod output;
mod place;
mod relations;
mod releases;
mod rule;
mod script;
mod statements;
mod texts;
mod values;
mod variables;
mod yarn;

pub use directives::Directives;
pub use excerpts::{Excerpts, shown_fix};
pub use finding::{File, Finding, corrections, in_order};
pub use linter::Linter;
pub use rule::{Rule, UnknownRule, require_rule};

use crate::base::{Release, Span};
use crate::rules::Severity;
use crate::settings::Settings;
use assignment::Assignment;

/// The places of a script's statements, or of a site file's properties.
pub fn statements_of(file: &File, release: Release) -> Vec<Span> {
    if file.text.trim_start().starts_with('<') {
        let ends = file.text.match_indices("</property>").map(|(at, tag)| at + tag.len());
        return ends.scan(0, |start, end| Some(Span::new(std::mem::replace(start, end), end))).collect();
    }
    calls::statements_of(file, release)
}

/// Whether a SET of this value would get a warning or an error.
pub fn objects_to(key: &str, value: &str, settings: &Settings) -> bool {
    let flaws = releases::check(&Assignment::new(key, value, true, settings), true);
    // A whitelist does not speak against a value, only against the place where it is set.
    flaws.iter().any(|it| it.severity > Severity::Info && it.rule != Rule::NotWhitelisted)
}

/// The settings that are wrong together: for each conflict its rule and first key, and how bad it is.
pub fn conflicts(settings: &Settings) -> Vec<((Rule, &'static str), Severity)> {
    relations::check(settings).iter().map(|it| ((it.flaw.rule, it.keys[0]), it.flaw.severity)).collect()
}
