//! `hivetune describe`

use anyhow::Result;
use clap::ValueEnum;

use super::flags::Common;
use super::{Status, connect, output};
use crate::report::describe::Describe;
use crate::report::write_json;

/// Show a table's columns, storage and statistics, with a verdict on them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune describe shop.orders --demo
  hivetune describe shop.shipments --where 'yr > 2022' --partitions --demo")]
pub struct Args {
    /// TABLE or DATABASE.TABLE
    #[arg(value_name = "TABLE", required = true)]
    tables: Vec<String>,
    /// Only the partitions that this filter selects
    #[arg(long = "where", value_name = "PREDICATE", allow_hyphen_values = true)]
    filter: Option<String>,
    /// List each partition's parameters, and which of them Hive uses
    #[arg(long)]
    partitions: bool,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let (outcomes, context) = connect::with_session(common, |session| {
        Ok((
            super::each(&args.tables, |table| session.describe(table, args.filter.as_deref(), args.partitions))?,
            session.context(),
        ))
    })?;
    super::report_all(outcomes, |tables| {
        let report = Describe { context, tables };
        match args.format {
            Format::Table => output::emit_page(|page| report.render(page)),
            Format::Json => output::emit(|out| write_json(&report, out)),
        }
    })
}
