//! `hivetune settings`

use anyhow::Result;
use wildmatch::WildMatch;

use super::flags::{Common, Plain};
use super::status::Status;
use super::{connect, output};
use crate::report::settings::SettingsReport;
use crate::report::write_json;

/// Show each setting's value, origin, default and meaning
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune settings reducers --conf /etc/hive/conf
  hivetune settings 'hive.tez.*' --conf set-v.txt")]
pub struct Args {
    /// A part of a key, or a pattern with * and ? [default: the keys for tuning, and all that were changed]
    pattern: Option<String>,
    #[arg(long, value_enum, default_value = "table")]
    format: Plain,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let pattern = args
        .pattern
        .map(|text| WildMatch::new(&if text.contains(['*', '?']) { text } else { format!("*{text}*") }.to_lowercase()));
    let is_wanted = pattern.map(|pattern| move |key: &str| pattern.matches(&key.to_lowercase()));
    let report = connect::with_optional_source(common, |session| {
        Ok(SettingsReport::new(session.context(), session.settings(), is_wanted.as_ref().map(|test| test as _)))
    })?;
    match args.format {
        Plain::Table => output::emit_page(|page| report.render(page)),
        Plain::Json => output::emit(|out| write_json(&report, out)),
    }?;
    Ok(Status::Done.unless_unread(&report.context.unread))
}
