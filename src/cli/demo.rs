//! `hivetune demo`

use anyhow::Result;

use super::output;
use super::status::Status;

const SCRIPT: &str = include_str!("../../data/demo.hql");

/// Print a script to check and to tune on the demo warehouse
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune demo > nightly.hql
  hivetune check nightly.hql --demo
  hivetune advise -f nightly.hql --demo")]
pub struct Args {}

pub fn run() -> Result<Status> {
    output::emit(|out| out.write_all(SCRIPT.as_bytes()))?;
    Ok(Status::Done)
}
