//! `hivetune describe`

use anyhow::Result;

use super::flags::{Common, Plain};
use super::status::{Status, each, report_all};
use super::{connect, output};
use crate::report::describe::Describe;
use crate::report::write_json;

/// Show a table's columns, storage and statistics, with a verdict on them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune describe shop.orders --demo
  hivetune describe shop.shipments --where 'yr > 2022' --partitions --demo")]
pub struct Args {
    /// TABLE or DATABASE.TABLE [default with --desc: all that were pasted]
    #[arg(value_name = "TABLE", required_unless_present = "desc")]
    tables: Vec<String>,
    /// Only the partitions that this filter selects
    #[arg(long = "where", value_name = "PREDICATE", allow_hyphen_values = true)]
    filter: Option<String>,
    /// List each partition's parameters, and which of them Hive uses
    #[arg(long)]
    partitions: bool,
    #[arg(long, value_enum, default_value = "table")]
    format: Plain,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let (outcomes, context) = connect::with_session(common, |session| {
        let tables = if args.tables.is_empty() { session.all_tables()? } else { args.tables.clone() };
        Ok((
            each(&tables, |table| session.describe(table, args.filter.as_deref(), args.partitions))?,
            session.context(),
        ))
    })?;
    let unread = context.unread.clone();
    let status = report_all(outcomes, |tables| {
        let report = Describe { context, tables };
        match args.format {
            Plain::Table => output::emit_page(|page| report.render(page)),
            Plain::Json => output::emit(|out| write_json(&report, out)),
        }
    })?;
    Ok(status.unless_unread(&unread))
}
