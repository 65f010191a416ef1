//! `hivetune advise`

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, ensure};
use clap::ValueEnum;

use super::flags::{AimFlags, Common};
use super::status::{Status, each, report_all};
use super::{connect, output};
use crate::base::HiveVersion;
use crate::base::number::parse_size;
use crate::input;
use crate::paste::{self, Run};
use crate::report::advise::Advise;
use crate::report::{Context, write_json};
use crate::session::{Answers, Request, Script, Session};

/// What `advise --demo` shows: a table whose raw size is in the wrong unit.
const DEMO_TABLE: &str = "readings";
const DEMO_HINT: &str = "Next, try `hivetune audit --demo`. `hivetune demo` prints a script to tune.";

/// Say how many reducers Hive will start for a table or a query, and which settings would suit it better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune advise shop.events --where \"dt >= '2024-03-04'\" --demo
  hivetune advise -e 'select status, count(*) from orders group by status' --demo
  hivetune advise -f job.hql --format hql > tuned.hql
  hivetune advise --plan explain.txt --observed run.log
  hivetune advise orders --what-if hive.exec.reducers.max=50,200 --demo")]
pub struct Args {
    /// Tables to get advice for that is safe before any query on them
    #[arg(value_name = "TABLE", conflicts_with_all = ["execute", "file", "plan"])]
    tables: Vec<String>,
    /// Only the partitions and rows that this filter selects
    #[arg(long = "where", value_name = "PREDICATE", conflicts_with_all = ["execute", "file", "plan"], allow_hyphen_values = true)]
    filter: Option<String>,
    /// HiveQL to plan
    #[arg(short, value_name = "SQL", allow_hyphen_values = true)]
    execute: Option<String>,
    /// A script to plan, or - for standard input
    #[arg(short, value_name = "FILE", conflicts_with = "execute")]
    file: Option<PathBuf>,
    /// The output of EXPLAIN, to take the stages and Hive's sizes from
    #[arg(long, value_name = "FILE", conflicts_with_all = ["execute", "file"])]
    plan: Option<PathBuf>,
    /// The output or log of a real run, with Tez's counters, the table of vertices or MapReduce's counts
    #[arg(long, value_name = "FILE", help_heading = "Advice")]
    observed: Option<PathBuf>,
    /// The real size of the largest shuffle, or of the stage that is named
    #[arg(long, value_name = "[STAGE=]SIZE", value_parser = shuffle_size, help_heading = "Advice")]
    shuffle_size: Vec<(Option<String>, i64)>,
    /// Show the outcome of each of these values
    #[arg(long, value_name = "KEY=V1,V2", value_parser = trial, help_heading = "Advice")]
    what_if: Vec<(String, Vec<String>)>,
    /// Give the reason for every number and setting, and each operator's rows and bytes
    #[arg(long)]
    explain: bool,
    /// Show the plan after each of Hive's passes
    #[arg(long, conflicts_with = "plan")]
    trace: bool,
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
    /// One page, with a picture of each plan
    Html,
}

fn shuffle_size(text: &str) -> Result<(Option<String>, i64), String> {
    let (stage, size) =
        text.split_once('=').map_or((None, text), |(stage, size)| (Some(stage.trim().to_owned()), size));
    Ok((stage, parse_size(size)?))
}

fn trial(text: &str) -> Result<(String, Vec<String>), String> {
    let (key, values) = text.split_once('=').ok_or("write it like hive.exec.reducers.max=100,500")?;
    Ok((key.trim().to_owned(), values.split(',').map(|value| value.trim().to_owned()).collect()))
}

fn read_runs(path: &Path) -> Result<Vec<Run>> {
    let runs = paste::read_runs(&input::read_paste(path)?);
    let remedy = "run the query in beeline after SET hive.tez.exec.print.summary=true, and save all that it prints";
    ensure!(!runs.is_empty(), "{} shows no counters, vertices or reducer counts; {remedy}", input::name_of(path));
    Ok(runs)
}

pub fn run(mut args: Args, common: Common) -> Result<Status> {
    ensure!(
        args.format != Format::Html || args.what_if.is_empty() && !args.trace,
        "the page shows neither --what-if nor --trace; leave --format html out"
    );
    if let Some(path) = args.file.clone().filter(|_| args.format == Format::Hql) {
        return tune(&path, &args, common);
    }
    let common = &common.with_config(args.file.as_deref())?;
    let script = match (&args.file, args.execute.take()) {
        (Some(path), _) => Some(input::read_script(path)?),
        (None, text) => text.map(|text| Script::new("-e", text)),
    };
    let (outcomes, context) = ask(script.as_ref(), &args, common)?;
    let unread = context.unread.clone();
    let status = report_all(outcomes, |statements| {
        let report = Advise { context, statements };
        match args.format {
            Format::Table => output::emit_page(|page| report.render(args.explain, page)),
            Format::Json => output::emit(|out| write_json(&report, out)),
            Format::Html => output::emit(|out| report.write_html(out)),
            Format::Hql => output::emit(|out| out.write_all(report.to_hql().as_bytes())),
        }
    })?;
    Ok(status.unless_unread(&unread))
}

/// The script always comes back whole, since a job may run what we print. Unless all of it could be read and planned,
/// it comes back unchanged.
fn tune(path: &Path, args: &Args, common: Common) -> Result<Status> {
    let file = input::read_unchecked(path)?;
    let name = input::name_of(path);
    let lines_to_add = || {
        let common = &common.with_config(Some(path))?;
        file.check().with_context(|| format!("cannot read {name}"))?;
        let script = Script::new(&name, file.text.clone());
        let (outcomes, context) = ask(Some(&script), args, common)?;
        let mut statements = Vec::new();
        let status = report_all(outcomes, |planned| {
            statements = planned;
            Ok(())
        })?;
        ensure!(status.unless_unread(&context.unread) == Status::Done, "{name} is given back unchanged");
        let release = context.release.parse::<HiveVersion>().map_err(anyhow::Error::msg)?.release();
        let advice = Advise { context, statements };
        let edits = match script.job() {
            Some(job) => advice.rewrite_template(&file.text, job, release),
            None => advice.rewrite(&file.text, release),
        };
        edits.map_err(|why| anyhow!("{name}: {why}"))
    };
    let edits =
        catch_unwind(AssertUnwindSafe(lines_to_add)).unwrap_or_else(|_| Err(anyhow!("{name} is given back unchanged")));
    output::emit(|out| out.write_all(&file.edited(edits.as_deref().unwrap_or_default()).bytes))?;
    edits.map(|_| Status::Done)
}

fn ask(script: Option<&Script>, args: &Args, common: &Common) -> Result<(Answers, Context)> {
    let explained = args
        .plan
        .as_deref()
        .map(|path| input::read_paste(path).map(|text| Script::new(&input::name_of(path), text)))
        .transpose()?;
    let is_unnamed = script.is_none() && explained.is_none() && args.tables.is_empty();
    let is_tour = is_unnamed && common.demo;
    ensure!(
        !is_unnamed || is_tour || !common.desc.is_empty(),
        "name a table, or give a query with -e or -f; `hivetune advise --demo` shows an example"
    );
    let named = if is_tour { vec![DEMO_TABLE.to_owned()] } else { args.tables.clone() };
    let runs = args.observed.as_deref().map(read_runs).transpose()?.unwrap_or_default();
    let request = Request { aims: args.aims.aims(&common.config)?, runs, shuffle_sizes: args.shuffle_size.clone() };
    let answers = |session: &mut Session| match (script, &explained) {
        (Some(script), _) => session.advise_script(script, &request),
        (_, Some(paste)) => Ok(session.advise_explained(paste, &request)?.into_iter().map(Ok).collect()),
        _ => {
            let tables = if named.is_empty() { session.all_tables()? } else { named.clone() };
            each(&tables, |table| session.advise_table(table, args.filter.as_deref(), &request))
        }
    };
    let work = |session: &mut Session| {
        session.is_traced = args.trace;
        Ok((session.try_values(&args.what_if, answers)?, session.context()))
    };
    let (outcomes, mut context) = if explained.is_some() {
        connect::with_optional_source(common, work)
    } else {
        connect::with_session(common, work)
    }?;
    context.notes.extend(is_tour.then(|| DEMO_HINT.to_owned()));
    if outcomes.is_empty() {
        context.notes.insert(0, "The script holds no query to plan.".to_owned());
    }
    Ok((outcomes, context))
}
