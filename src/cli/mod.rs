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
mod status;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::stack::with_deep_stack;
use flags::Common;
use status::Status;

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
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
    }
}
