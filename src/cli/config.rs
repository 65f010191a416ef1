//! `hivetune.toml`, the options of a project for every command.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use serde::Deserialize;

use crate::base::Position;
use crate::input;
use crate::lint::{Rule, require_rule};
use crate::rules::Severity;

const NAME: &str = "hivetune.toml";

#[derive(Clone, Copy, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Info,
    Warning,
    Error,
    Never,
}

impl FailOn {
    pub fn is_met_by(self, severity: Severity) -> bool {
        severity as u8 >= self as u8
    }
}

/// A value that may be written without quotes, as `3.1` or `true` is.
#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Text(pub String);

impl TryFrom<toml::Value> for Text {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Array(_) | toml::Value::Table(_) => Err("expected one value"),
            toml::Value::Datetime(day) => Ok(Self(day.to_string())),
            other => Ok(Self(other.to_string())),
        }
    }
}

/// Keys and values. A key with dots may be written without quotes, which TOML reads as tables within tables.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "toml::Table")]
pub struct Pairs(pub Vec<(String, String)>);

impl TryFrom<toml::Table> for Pairs {
    type Error = &'static str;

    fn try_from(table: toml::Table) -> Result<Self, Self::Error> {
        let mut pairs = Vec::new();
        for (key, value) in table {
            match value {
                toml::Value::Table(inner) => pairs
                    .extend(Self::try_from(inner)?.0.into_iter().map(|(rest, value)| (format!("{key}.{rest}"), value))),
                value => pairs.push((key, Text::try_from(value)?.0)),
            }
        }
        Ok(Self(pairs))
    }
}

/// Paths in it are from its own folder.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub metastore: Option<String>,
    pub snapshot: Option<PathBuf>,
    pub catalog: Option<String>,
    pub timeout: Option<Text>,
    pub connections: Option<Text>,
    pub max_rps: Option<Text>,
    pub cert_file: Option<PathBuf>,
    pub key_file: Option<PathBuf>,

    pub hive_version: Option<Text>,
    pub engine: Option<Text>,
    pub database: Option<String>,
    pub conf: Vec<PathBuf>,
    pub init: Vec<PathBuf>,
    pub hiveconf: Pairs,
    pub hivevar: Pairs,
    pub vars: Pairs,
    pub target: Option<Text>,
    pub slots: Option<Text>,

    select: Vec<String>,
    ignore: Vec<String>,
    include: Vec<String>,
    exclude: Vec<String>,
    fail_on: Option<FailOn>,
    baseline: Option<PathBuf>,
    per_file_ignores: BTreeMap<String, Vec<String>>,
    check_files: bool,
    thresholds: Pairs,
    audit: AuditSection,
    check: CheckSection,

    /// None if there is no file.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// The file's folder, or else the current one.
    #[serde(skip)]
    pub root: PathBuf,
    /// Whether the user has named the file. One that was merely found may have come with someone else's change.
    #[serde(skip)]
    pub is_named: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct AuditSection {
    pub select: Vec<String>,
    pub ignore: Vec<String>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub fail_on: Option<FailOn>,
    pub baseline: Option<PathBuf>,
    pub check_files: bool,
    pub thresholds: Pairs,
}

/// For `lint` too.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct CheckSection {
    pub select: Vec<String>,
    pub ignore: Vec<String>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub fail_on: Option<FailOn>,
    pub baseline: Option<PathBuf>,
    pub per_file_ignores: BTreeMap<String, Vec<String>>,
}

impl Config {
    /// The nearest file at or above `near`, or else at or above the current folder.
    pub fn find(near: Option<&Path>) -> Result<Self> {
        let starts = near.into_iter().chain([Path::new(".")]).filter_map(|path| path.canonicalize().ok());
        match starts.filter_map(|start| nearest(&start)).next() {
            Some(path) => Ok(Self { is_named: false, ..Self::read(&path)? }),
            None => Ok(Self::none()),
        }
    }

    pub fn none() -> Self {
        Self { root: Path::new(".").canonicalize().unwrap_or_default(), ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = input::read_text(path)?;
        let config: Self = toml::from_str(&text).map_err(|error| {
            let line = Position::of(text.floor_char_boundary(error.span().map_or(0, |span| span.start)), &text).line;
            anyhow!("{} line {line}: {}", input::name_of(path), error.message())
        })?;
        let folder = path.canonicalize().ok().filter(|it| it.is_file()).and_then(|it| Some(it.parent()?.to_owned()));
        let config =
            Self { path: Some(path.to_owned()), root: folder.unwrap_or(Self::none().root), is_named: true, ..config };
        let names = || Rule::names().chain(audit_rules());
        config.naming(|| {
            Ok(config.select.iter().chain(&config.ignore).try_for_each(|name| require_rule(name, names()))?)
        })?;
        Ok(config)
    }

    /// Whether it can decide where a login goes.
    pub fn may_name_a_host(&self) -> bool {
        self.metastore.is_some()
            || !self.conf.is_empty()
            || self.hiveconf.0.iter().any(|(key, _)| key.contains("metastore."))
            || self.starts_from_settings()
    }

    /// A file is known by its content, so `init` can bring in a site file or printed settings as `conf` does.
    fn starts_from_settings(&self) -> bool {
        let setup = input::setup(self.init.iter().map(|path| self.path_to(path)));
        !setup.is_ok_and(|it| it.site_files.is_empty() && it.printed.is_empty())
    }

    /// Says which file an error is about.
    pub fn naming<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().with_context(|| input::name_of(self.path.as_deref().unwrap_or(Path::new(NAME))))
    }

    pub fn parsed<T, E: ToString>(
        &self,
        key: &str,
        text: &Option<Text>,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        self.naming(|| {
            text.as_ref().map(|it| parse(&it.0).map_err(|why| anyhow!("{key}: {}", why.to_string()))).transpose()
        })
    }

    /// A path of the file, as short as it can be written from here.
    pub fn path_to(&self, written: &Path) -> PathBuf {
        let whole = self.root.join(written);
        std::env::current_dir().ok().and_then(|here| Some(whole.strip_prefix(here).ok()?.to_owned())).unwrap_or(whole)
    }

    /// Its section, together with what the top of the file says of its rules.
    pub fn for_audit(&self) -> AuditSection {
        let own = self.audit.clone();
        AuditSection {
            select: or_else(own.select, among(&self.select, audit_rules())),
            ignore: [among(&self.ignore, audit_rules()), own.ignore].concat(),
            include: or_else(own.include, self.include.clone()),
            exclude: [self.exclude.clone(), own.exclude].concat(),
            fail_on: own.fail_on.or(self.fail_on),
            baseline: own.baseline.map(|it| self.path_to(&it)),
            check_files: own.check_files || self.check_files,
            thresholds: Pairs([self.thresholds.0.clone(), own.thresholds.0].concat()),
        }
    }

    pub fn for_check(&self) -> CheckSection {
        let (own, names) = (self.check.clone(), Rule::names);
        CheckSection {
            select: or_else(own.select, among(&self.select, names())),
            ignore: [among(&self.ignore, names()), own.ignore].concat(),
            include: own.include,
            exclude: [self.exclude.clone(), own.exclude].concat(),
            fail_on: own.fail_on.or(self.fail_on),
            baseline: own.baseline.or(self.baseline.clone()).map(|it| self.path_to(&it)),
            per_file_ignores: self.per_file_ignores.clone().into_iter().chain(own.per_file_ignores).collect(),
        }
    }
}

/// The search ends at the root of a repository, and before a folder that everyone can write to, such as `/tmp`.
fn nearest(start: &Path) -> Option<PathBuf> {
    let is_open_to_all = |folder: &Path| folder.metadata().is_ok_and(|it| it.permissions().mode() & 0o1002 == 0o1002);
    for folder in start.ancestors().filter(|it| it.is_dir()).take_while(|it| !is_open_to_all(it)) {
        if folder.join(NAME).is_file() {
            return Some(folder.join(NAME));
        }
        if folder.join(".git").exists() {
            break;
        }
    }
    None
}

pub fn audit_rules() -> impl Iterator<Item = &'static str> + Clone {
    crate::rules::RULES.iter().map(|rule| rule.code)
}

fn among(names: &[String], known: impl Iterator<Item = &'static str> + Clone) -> Vec<String> {
    names.iter().filter(|name| known.clone().any(|it| it == *name)).cloned().collect()
}

/// A list of what to take replaces an earlier one. A list of what to leave out adds to it.
pub fn or_else(own: Vec<String>, earlier: Vec<String>) -> Vec<String> {
    if own.is_empty() { earlier } else { own }
}
