//! The command line: flags, input files, and one file for each command.

mod advise;
mod atomic;
mod audit;
mod config;
mod connect;
mod demo;
mod describe;
mod flags;
mod lint;
mod manual;
mod output;
mod settings;
mod snapshot;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::stack::with_deep_stack;
use crate::session::{self, Error};
use crate::source;
use flags::Common;

/// Says how many reducers Hive will start and why, and recommends better settings.
///
/// It reads statistics from a Hive Metastore, and cannot write to it.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Examples:
  hivetune advise --demo
  hivetune advise sales.orders --metastore thrift://HOST:9083
  hivetune check jobs --snapshot sales.snapshot
  hivetune audit sales --format html > audit.html"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Advise(advise::Args),
    Describe(describe::Args),
    Audit(audit::Args),
    Snapshot(snapshot::Args),
    Check(lint::CheckArgs),
    Lint(lint::LintArgs),
    Settings(settings::Args),
    Demo(demo::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// How a command that ran came out.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Done = 0,
    Findings = 1,
    /// Some of what was asked for could not be read.
    Incomplete = 2,
}

impl Status {
    /// What was not read is never called clean.
    fn unless_unread(self, unread: &[String]) -> Self {
        unread.iter().for_each(|it| output::remark(&format!("error: not read: {it}")));
        if unread.is_empty() { self } else { Status::Incomplete }
    }
}

/// Runs the `hivetune` command with this process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let outcome = with_deep_stack(|| run(command, common));
    let status = outcome.map_err(anyhow::Error::from).flatten().unwrap_or_else(|error| {
        output::complain(&error);
        Status::Incomplete
    });
    ExitCode::from(status as u8)
}

fn run(command: Command, common: Common) -> anyhow::Result<Status> {
    match command {
        Command::Advise(args) => advise::run(args, common),
        Command::Describe(args) => describe::run(args, &common.with_config(None)?),
        Command::Audit(args) => audit::run(args, &common.with_config(None)?),
        Command::Snapshot(args) => snapshot::run(args, common.with_config(None)?),
        Command::Check(args) => lint::check(args, common),
        Command::Lint(args) => lint::lint(args, common),
        Command::Settings(args) => settings::run(args, &common.with_config(None)?),
        Command::Demo(_) => demo::run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
    }
}

/// Asks about each table. One that is missing does not stop the others, but a failure of the source does.
fn each<T>(
    tables: &[String],
    mut ask: impl FnMut(&str) -> session::Result<T>,
) -> session::Result<Vec<session::Result<T>>> {
    let outcome = |table: &String| match ask(table) {
        Err(error @ (Error::Source(source::Error::Metastore(_)) | Error::Settings(_))) => Err(error),
        outcome => Ok(outcome),
    };
    tables.iter().map(outcome).collect()
}

/// Reports what succeeded, if anything did, and then the errors.
fn report_all<T>(
    outcomes: Vec<session::Result<T>>,
    report: impl FnOnce(Vec<T>) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let (mut done, mut errors) = (Vec::new(), Vec::new());
    outcomes.into_iter().for_each(|outcome| outcome.map_or_else(|error| errors.push(error), |it| done.push(it)));
    if !done.is_empty() || errors.is_empty() {
        report(done)?;
    }
    let status = if errors.is_empty() { Status::Done } else { Status::Incomplete };
    errors.into_iter().for_each(|error| output::complain(&error.into()));
    Ok(status)
}
