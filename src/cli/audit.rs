//! `hivetune audit`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::config::{AuditSection, FailOn, audit_rules, or_else};
use super::flags::{AimFlags, Common, Scope};
use super::status::Status;
use super::{connect, output};
use crate::base::number::{counted, parse_size};
use crate::input::open_snapshot;
use crate::lint::require_rule;
use crate::report::write_json;
use crate::rules::Thresholds;
use crate::session::{AuditOptions, TableFilter};
use crate::source::Source;

/// Find the tables whose statistics or files will mislead Hive, worst first, with what to run to repair them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune audit --demo
  hivetune audit sales --format hql --max-scan 2TB > repairs.hql
  hivetune audit --all --baseline monday.snapshot --fail-on warning")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Run only these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    select: Vec<String>,
    /// Do not run these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Change a threshold, such as small-file-bytes=8MB
    #[arg(long, value_name = "NAME=VALUE")]
    threshold: Vec<String>,
    /// List the files too, to find data that was copied in behind Hive's back
    #[arg(long)]
    check_files: bool,
    /// Report only what is new or worse since this snapshot
    #[arg(long, value_name = "SNAPSHOT")]
    baseline: Option<PathBuf>,
    /// Exit with status 1 if a finding is at least this severe [default: error]
    #[arg(long, value_enum, value_name = "SEVERITY")]
    fail_on: Option<FailOn>,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// With --format hql, the most bytes that the repairs may read
    #[arg(long, value_name = "SIZE", value_parser = size_or_zero)]
    max_scan: Option<i64>,
    /// With --format table, how many of the largest tables to list
    #[arg(long, value_name = "N", default_value_t = 30)]
    top: usize,
    /// With --format table, hql or html, put each owner's tables together
    #[arg(long)]
    by_owner: bool,
    #[command(flatten)]
    aims: AimFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    /// A script of the repairs
    Hql,
    /// One self-contained page
    Html,
}

/// 0 leaves the repairs that read no data.
fn size_or_zero(text: &str) -> Result<i64, String> {
    if text.trim() == "0" { Ok(0) } else { parse_size(text) }
}

fn options(args: &Args, section: AuditSection) -> Result<AuditOptions> {
    let (select, ignore) =
        (or_else(args.select.clone(), section.select), [section.ignore, args.ignore.clone()].concat());
    select.iter().chain(&ignore).try_for_each(|name| require_rule(name, audit_rules()))?;
    let mut thresholds = Thresholds::default();
    for (name, value) in &section.thresholds.0 {
        thresholds.set(name, value).map_err(anyhow::Error::msg)?;
    }
    for pair in &args.threshold {
        let (name, value) =
            pair.split_once('=').with_context(|| format!("--threshold takes NAME=VALUE, not `{pair}`"))?;
        thresholds.set(name, value).map_err(anyhow::Error::msg)?;
    }
    let tables = TableFilter {
        include: or_else(args.scope.include.clone(), section.include),
        exclude: [section.exclude, args.scope.exclude.clone()].concat(),
    };
    Ok(AuditOptions { select, ignore, thresholds, tables, checks_files: section.check_files || args.check_files })
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let databases = args.scope.databases(common)?;
    let (section, aims) = (common.config.for_audit(), args.aims.aims(&common.config)?);
    let fail_on = args.fail_on.or(section.fail_on).unwrap_or(FailOn::Error);
    let baseline = args.baseline.as_ref().or(section.baseline.as_ref()).map(|path| open_snapshot(path)).transpose()?;
    let options = options(&args, section)?;

    let audit = connect::with_session(common, |session| {
        let baseline = baseline.as_ref().map(|snapshot| snapshot as &dyn Source);
        Ok(session.audit(databases.as_deref(), &options, aims, baseline, &output::progress_bar())?)
    })?;
    match args.format {
        Format::Table => output::emit_page(|page| audit.render(args.top, args.by_owner, page)),
        Format::Json => output::emit(|out| write_json(&audit, out)),
        Format::Csv => output::emit(|out| audit.write_csv(out)),
        Format::Hql => output::emit(|out| audit.write_hql(args.max_scan, args.by_owner, out)),
        Format::Html => output::emit(|out| audit.write_html(args.by_owner, out)),
    }?;
    let unreadable: Vec<_> = audit.unreadable.iter().filter(|table| !table.dropped).collect();
    if let Some(first) = unreadable.first() {
        output::remark(&format!(
            "error: {} could not be read, first {}: {}",
            counted(unreadable.len(), "table"),
            first.table,
            first.reason
        ));
    }
    let status = match audit.findings.iter().any(|finding| fail_on.is_met_by(finding.severity)) {
        _ if !unreadable.is_empty() => Status::Incomplete,
        true => Status::Findings,
        false => Status::Done,
    };
    Ok(status.unless_unread(&audit.context.unread))
}
