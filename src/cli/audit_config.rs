//! The audit's options file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;
use serde::Deserialize;

use crate::base::Position;
use crate::base::text::{did_you_mean, near_names};
use crate::input;
use crate::rules::{RULES, Severity, Thresholds};
use crate::session::{AuditOptions, TableFilter};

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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub select: Vec<String>,
    pub ignore: Vec<String>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub fail_on: Option<FailOn>,
    pub check_files: bool,
    thresholds: BTreeMap<String, toml::Value>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let text = input::read_text(path)?;
        toml::from_str(&text).map_err(|error| {
            let line = Position::of(text.floor_char_boundary(error.span().map_or(0, |span| span.start)), &text).line;
            anyhow!("{} line {line}: {}", input::name_of(path), error.message())
        })
    }

    /// `thresholds` are flags of the form `NAME=VALUE`, which cover the file's.
    pub fn into_options(self, thresholds: &[String]) -> Result<AuditOptions> {
        let codes = || RULES.iter().map(|rule| rule.code);
        if let Some(unknown) = self.select.iter().chain(&self.ignore).find(|code| !codes().any(|known| known == *code))
        {
            match near_names(unknown, codes()) {
                near if near.is_empty() => {
                    bail!("there is no rule `{unknown}`; the rules are {}", codes().collect::<Vec<_>>().join(", "))
                }
                near => bail!("there is no rule `{unknown}`{}", did_you_mean(&near)),
            }
        }
        let mut limits = Thresholds::default();
        for (name, value) in &self.thresholds {
            limits
                .set(name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned))
                .map_err(|message| anyhow!(message))?;
        }
        for pair in thresholds {
            let (name, value) =
                pair.split_once('=').with_context(|| format!("--threshold takes NAME=VALUE, not `{pair}`"))?;
            limits.set(name, value).map_err(|message| anyhow!(message))?;
        }
        let tables = TableFilter { include: self.include, exclude: self.exclude };
        Ok(AuditOptions {
            select: self.select,
            ignore: self.ignore,
            thresholds: limits,
            tables,
            checks_files: self.check_files,
        })
    }
}
