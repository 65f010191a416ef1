//! Checks the settings in scripts and site files. `docs/lint.md` lists the rules.

mod calls;
mod constraints;
mod directives;
mod excerpts;
mod heaps;
mod java_options;
mod keys;
mod output;
mod relations;
mod releases;
mod rule;
mod script;
mod statements;
mod values;
mod variables;
mod yarn;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use self::relations::Conflict;
pub use directives::Directives;
pub use excerpts::{Excerpts, shown_fix};
pub use rule::{Rule, UnknownRule, require_rule};

use crate::base::{Edit, Engine, Excerpt, Release, Span};
use crate::rules::Severity;
use crate::settings::{Load, Origin, Property, Settings, key, keys::canonical};

/// A text that is being checked.
#[derive(Debug)]
pub struct File {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    /// Whether Hive turns the line down, which stops a script.
    pub is_refused: bool,
    pub file: Arc<File>,
    pub span: Span,
    pub key: Option<String>,
    pub message: String,
    pub fix: Option<Fix>,
    /// For HiveQL that a template or a wrapper gives, its line as a report may show it.
    pub excerpt: Option<Excerpt>,
}

impl Finding {
    pub fn new(rule: Rule, severity: Severity, file: Arc<File>, span: Span, message: String) -> Self {
        Self { rule, severity, is_refused: false, file, span, key: None, message, fix: None, excerpt: None }
    }
}

/// A text to put in place of a finding's span.
#[derive(Clone, Debug)]
pub struct Fix {
    pub text: String,
    /// Whether it can only be what the author meant.
    pub is_certain: bool,
}

/// What a rule has against one setting, before it is placed in a file.
struct Flaw {
    rule: Rule,
    severity: Severity,
    is_refused: bool,
    is_in_key: bool,
    /// The bytes of the value that are at fault, if not all.
    part: Option<Range<usize>>,
    message: String,
    fix: Option<Fix>,
}

impl Flaw {
    fn new(rule: Rule, severity: Severity, message: impl Into<String>) -> Self {
        Self { rule, severity, is_refused: false, is_in_key: false, part: None, message: message.into(), fix: None }
    }

    fn refused(rule: Rule, message: impl Into<String>) -> Self {
        Self { is_refused: true, ..Self::new(rule, Severity::Error, message) }
    }

    fn in_key(self) -> Self {
        Self { is_in_key: true, ..self }
    }

    fn in_part(self, part: Range<usize>) -> Self {
        Self { part: Some(part), ..self }
    }

    fn suggest(self, text: Option<impl ToString>) -> Self {
        Self { fix: text.map(|text| Fix { text: text.to_string(), is_certain: false }), ..self }
    }

    /// A line that Hive accepts has a meaning, which `--fix` must not change. So this corrects a refused line, and
    /// only suggests otherwise.
    fn mend(self, text: impl ToString) -> Self {
        if self.is_refused { self.correct(text) } else { self.suggest(Some(text)) }
    }

    fn correct(self, text: impl ToString) -> Self {
        Self { fix: Some(Fix { text: text.to_string(), is_certain: true }), ..self }
    }
}

/// Where a key was given its value.
#[derive(Clone)]
struct Place {
    file: Arc<File>,
    key: Span,
    value: Span,
    /// Whether `value` spans the value itself, with no variable or markup in it.
    is_literal: bool,
    /// Later places have higher numbers.
    order: usize,
}

/// One value for one key, as Hive will see it.
#[derive(Clone, Copy)]
struct Assignment<'a> {
    key: &'a str,
    /// The key for a message, with no variable filled in.
    name: &'a str,
    value: &'a str,
    /// A SET is checked by Hive at once. A site file is not checked at all.
    is_set: bool,
    /// The one that judges, which need not be that of the settings.
    release: Release,
    settings: &'a Settings,
}

impl<'a> Assignment<'a> {
    fn new(key: &'a str, value: &'a str, is_set: bool, settings: &'a Settings) -> Self {
        Self { key, name: key, value, is_set, release: settings.release(), settings }
    }

    /// Whether Hive holds the key and its value against its declarations (`SetProcessor.setConf`).
    fn is_examined(&self) -> bool {
        self.is_set && self.settings.value("hive.conf.validation") != Some(false)
    }

    /// None while nothing has chosen one.
    fn engine(&self) -> Option<Engine> {
        self.settings.value(key::ENGINE).filter(|_| self.settings.origin(key::ENGINE) != Origin::Assumed)
    }
}

#[derive(Clone)]
pub struct Linter {
    settings: Settings,
    is_release_named: bool,
    load: Load,
    places: BTreeMap<String, Place>,
    assignments: usize,
    /// The messages of the conflicts that have been reported, and of those that the settings came with.
    reported: BTreeSet<String>,
    inherited: BTreeSet<String>,
    findings: Vec<Finding>,
}

impl Linter {
    /// `settings` are those that the files will run under, and `load` reads what they source.
    pub fn new(settings: Settings, load: Load) -> Self {
        Self {
            inherited: relations::check(&settings).into_iter().map(|it| it.flaw.message).collect(),
            settings,
            is_release_named: true,
            load,
            places: BTreeMap::new(),
            assignments: 0,
            reported: BTreeSet::new(),
            findings: Vec::new(),
        }
    }

    /// Where nobody named the release of the settings, a key or value that another release takes is no error.
    pub fn with_named_release(self, is_release_named: bool) -> Self {
        Self { is_release_named, ..self }
    }

    /// Site files make one configuration, which the scripts then see.
    pub fn site_files(&mut self, properties: &[Property]) -> Vec<Finding> {
        properties.iter().for_each(|property| self.settings.add_property(property));
        let mut files: Vec<Arc<File>> = Vec::new();
        for property in properties {
            let Origin::File { name, .. } = &property.origin else { continue };
            if files.last().is_none_or(|file| file.name != *name) {
                files.push(Arc::new(File { name: name.clone(), text: property.source.clone() }));
            }
            let (file, (key, value)) = (files[files.len() - 1].clone(), property.spans);
            let filled = self.settings.fill(&property.value);
            let place = Place { is_literal: value.of(&file.text) == filled, file, key, value, order: 0 };
            let assignment = Assignment::new(&property.key, &filled, false, &self.settings);
            let is_incomplete = variables::is_incomplete(&assignment);
            if let Some(flaw) = variables::check(&assignment, &property.value) {
                self.note(flaw, &place, Some(&property.key));
            }
            if !is_incomplete
                && self.check(&property.key, &filled, false, &place)
                && self.settings.origin(&property.key) == property.origin
            {
                self.remember(&property.key, place);
            }
        }
        self.check_relations();
        std::mem::take(&mut self.findings)
    }

    /// Each script starts afresh from the configuration.
    pub fn script(&self, file: File) -> Vec<Finding> {
        let mut own = Self::new(self.settings.clone(), self.load).with_named_release(self.is_release_named);
        script::check(&mut own, &Arc::new(file));
        own.findings
    }

    /// False if the value does not take effect.
    fn check(&mut self, key: &str, value: &str, is_set: bool, place: &Place) -> bool {
        let name = Some(place.key.of(&place.file.text)).filter(|it| is_set && it.contains("${")).unwrap_or(key);
        let assignment = Assignment { name, ..Assignment::new(key, value, is_set, &self.settings) };
        let flaws = releases::check(&assignment, self.is_release_named);
        let takes_effect = flaws.iter().all(|flaw| flaw.severity < Severity::Error);
        flaws.into_iter().for_each(|flaw| self.note(flaw, place, Some(name)));
        takes_effect
    }

    fn remember(&mut self, key: &str, place: Place) {
        self.assignments += 1;
        self.places.insert(canonical(key).to_owned(), Place { order: self.assignments, ..place });
    }

    /// A conflict is reported where the last of its keys was set, if that is in a file being checked. A line
    /// that only puts it back, as after a tuned statement, is not reported again.
    fn check_relations(&mut self) {
        for Conflict { keys, otherwise, flaw } in relations::check(&self.settings) {
            let placed = |key: &'static str| Some((key, self.places.get(canonical(key))?.clone()));
            let last = keys.iter().copied().filter_map(placed).max_by_key(|(_, place)| place.order);
            let Some((key, place)) = last.or_else(|| placed(otherwise?)) else { continue };
            if !place.is_literal && self.inherited.contains(&flaw.message)
                || !self.reported.insert(flaw.message.clone())
            {
                continue;
            }
            let flaw = if key == keys[0] { flaw } else { Flaw { fix: None, part: None, ..flaw } };
            // Where a key is an attribute, its place is the whole property.
            let name = Some(place.key.of(&place.file.text)).filter(|&it| canonical(it) == key).unwrap_or(key);
            self.note(flaw, &place, Some(name));
        }
    }

    /// A fix is kept only where its span holds the very text that was judged, with no variable or markup in it.
    fn note(&mut self, flaw: Flaw, place: &Place, key: Option<&str>) {
        let Flaw { rule, severity, is_refused, is_in_key, part, message, fix } = flaw;
        let (whole, is_literal) = match is_in_key {
            true => (place.key, !place.key.of(&place.file.text).contains(['$', '<', '&'])),
            false => (place.value, place.is_literal),
        };
        let span = match part {
            Some(part) if is_literal => Span::new(whole.start + part.start, whole.start + part.end),
            _ => whole,
        };
        let fix = fix.filter(|_| is_literal);
        self.findings.push(Finding {
            rule,
            severity,
            is_refused,
            file: place.file.clone(),
            span,
            key: key.map(str::to_owned),
            message,
            fix,
            excerpt: None,
        });
    }
}

/// By file and place, each once. A file may be met several times, since scripts source and call each other.
pub fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|it| (it.file.name.clone(), it.span.start, it.rule, Reverse(it.severity)));
    findings.dedup_by(|a, b| (&a.file.name, a.span, a.rule) == (&b.file.name, b.span, b.rule));
    findings
}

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

/// The certain fixes among `findings` that are for this text. Of two that overlap, the first is taken.
pub fn corrections(name: &str, text: &str, findings: &[Finding]) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    // A file that another one sources is read from the disk, where earlier corrections have not yet arrived.
    let of_file = findings.chunk_by(|a, b| Arc::ptr_eq(&a.file, &b.file));
    for finding in of_file.filter(|it| *it[0].file.name == *name && *it[0].file.text == *text).flatten() {
        let is_free = edits.last().is_none_or(|last| last.span.end <= finding.span.start);
        if let Some(fix) = finding.fix.as_ref().filter(|fix| fix.is_certain && is_free) {
            edits.push(Edit { span: finding.span, text: fix.text.clone() });
        }
    }
    edits
}
