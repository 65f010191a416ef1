//! `hivetune advise`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::flags::{AimFlags, Common};
use super::{Status, connect, input, output};
use crate::report::advise::Advise;
use crate::report::write_json;
use crate::session::Script;

/// What `advise --demo` shows: a table whose raw size is in the wrong unit.
const DEMO_TABLE: &str = "readings";
const DEMO_HINT: &str = "Try too: advise archive --demo, audit --demo, or advise --demo -e \"select url, count(*) from events group by url\"";

/// Say how many reducers Hive will start for a table or a query, and which settings would suit it better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune advise shop.events --where \"dt >= '2024-03-04'\" --demo
  hivetune advise -e 'select status, count(*) from orders group by status' --demo
  hivetune advise -f job.hql --format hql > tuned.hql")]
pub struct Args {
    /// Tables to get advice for that is safe before any query on them
    #[arg(value_name = "TABLE", conflicts_with_all = ["execute", "file"])]
    tables: Vec<String>,
    /// Only the partitions and rows that this filter selects
    #[arg(long = "where", value_name = "PREDICATE", requires = "tables", allow_hyphen_values = true)]
    filter: Option<String>,
    /// HiveQL to plan
    #[arg(short, value_name = "SQL", allow_hyphen_values = true)]
    execute: Option<String>,
    /// A script to plan, or - for standard input
    #[arg(short, value_name = "FILE", conflicts_with = "execute")]
    file: Option<PathBuf>,
    /// Show each operator's rows and bytes
    #[arg(long)]
    explain: bool,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    #[command(flatten)]
    aims: AimFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Json,
    /// SET lines; with -f, the script with them in place
    Hql,
}

pub fn run(mut args: Args, common: &Common) -> Result<Status> {
    let script = match (&args.file, args.execute.take()) {
        (Some(path), _) => Some(input::read_script(path, args.format == Format::Hql)?),
        (None, text) => text.map(|text| Script::new("-e", text)),
    };
    let is_tour = script.is_none() && args.tables.is_empty();
    match is_tour {
        true if common.demo => args.tables.push(DEMO_TABLE.to_owned()),
        true => bail!("name a table, or give a query with -e or -f; `hivetune advise --demo` shows an example"),
        false => {}
    }
    let aims = args.aims.aims();
    let (outcomes, mut context) = connect::with_session(common, |session| {
        let outcomes = match &script {
            Some(script) => session.advise_script(script, aims)?,
            None => super::each(&args.tables, |table| session.advise_table(table, args.filter.as_deref(), aims))?,
        };
        Ok((outcomes, session.context()))
    })?;
    context.notes.extend(is_tour.then(|| DEMO_HINT.to_owned()));
    if outcomes.is_empty() {
        context.notes.insert(0, "The script holds no query to plan.".to_owned());
    }
    super::report_all(outcomes, |statements| {
        let report = Advise { context, statements };
        match (args.format, script.filter(|_| args.file.is_some())) {
            (Format::Table, _) => output::emit_page(|page| report.render(args.explain, page)),
            (Format::Json, _) => output::emit(|out| write_json(&report, out)),
            (Format::Hql, Some(script)) => output::emit(|out| out.write_all(report.rewrite(&script.text).as_bytes())),
            (Format::Hql, None) => output::emit(|out| out.write_all(report.to_hql().as_bytes())),
        }
    })
}
