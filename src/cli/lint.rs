//! `hivetune lint` and `hivetune check`

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::config::{FailOn, or_else};
use super::flags::{AimFlags, Common};
use super::status::Status;
use super::{atomic, connect, output};
use crate::base::number::counted;
use crate::check::{Baseline, Check, Choice, Inputs, Patterns};
use crate::input;
use crate::lint::Rule;
use crate::report::lint::Lint;
use crate::report::write_json;
use crate::session::{Aims, Depth, Session};

/// Check the settings in scripts and site files for lines that Hive refuses or silently ignores
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune lint job.hql --hive-version 4.0
  hivetune lint hive-site.xml yarn-site.xml jobs/*.hql --fail-on warning
  hivetune lint --fix .hiverc")]
pub struct LintArgs {
    #[command(flatten)]
    shared: Shared,
}

/// Lint and plan every script under some paths, and say what a good reviewer would
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune check jobs --metastore thrift://HOST:9083
  hivetune check jobs --snapshot sales.snapshot --fail-on warning --format github
  hivetune check jobs --baseline baseline.json --update-baseline")]
pub struct CheckArgs {
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    aims: AimFlags,
}

#[derive(clap::Args)]
struct Shared {
    /// Scripts, templates, shell scripts, site files, or folders to search; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Apply the corrections that are certain, and report what is left
    #[arg(long)]
    fix: bool,
    /// Report only these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    select: Vec<String>,
    /// Do not report these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Leave out the paths that match, written as in .gitignore
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    exclude: Vec<String>,
    /// Report only what is not in this file, which --update-baseline or --format json has written
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Accept today's findings, by writing them to the baseline
    #[arg(long)]
    update_baseline: bool,
    /// Exit with status 1 if a finding is at least this severe [default: error]
    #[arg(long, value_enum, value_name = "SEVERITY")]
    fail_on: Option<FailOn>,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each finding with its line and a caret
    Table,
    /// One line for each finding
    Concise,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub fn lint(args: LintArgs, common: Common) -> Result<Status> {
    let common = &common.with_config(args.shared.paths.first().map(PathBuf::as_path))?;
    connect::with_optional_source(common, |session| run(args.shared, common, session, None, Aims::default()))
}

pub fn check(args: CheckArgs, common: Common) -> Result<Status> {
    let common = &common.with_config(args.shared.paths.first().map(PathBuf::as_path))?;
    let aims = args.aims.aims(&common.config)?;
    connect::with_any_source(common, |session| run(args.shared, common, session, Some(session.deepest()), aims))
}

fn run(args: Shared, common: &Common, session: &Session, depth: Option<Depth>, aims: Aims) -> Result<Status> {
    let (config, section) = (&common.config, common.config.for_check());
    let per_file = |(pattern, rules): (&String, &Vec<String>)| {
        Ok((Patterns::new(&config.root, std::slice::from_ref(pattern))?, Rule::all_named(rules)?))
    };
    let choice = Choice {
        select: Rule::all_named(&or_else(args.select, section.select))?,
        ignore: Rule::all_named(&[section.ignore, args.ignore].concat())?,
        per_file_ignores: config.naming(|| section.per_file_ignores.iter().map(per_file).collect())?,
    };
    let check = Check {
        session,
        depth,
        aims,
        choice: &choice,
        include: &Patterns::new(&config.root, &section.include)?,
        exclude: &Patterns::new(&config.root, &[section.exclude, args.exclude].concat())?,
    };
    let baseline_file = args.baseline.or(section.baseline);
    ensure!(baseline_file.is_some() || !args.update_baseline, "--update-baseline needs a file; give --baseline FILE");
    let is_to_read = |path: &&Path| !args.update_baseline || path.metadata().is_ok_and(|it| it.len() > 0);
    let mut baseline = baseline_file.as_deref().filter(is_to_read).map(Baseline::read).transpose()?;

    let mut inputs = check.read(&args.paths)?;
    let fixed_files = if args.fix { fix(&check, &mut inputs)? } else { 0 };
    let mut report = Lint { fixed_files, ..check.run(&inputs)? };
    if let Some(path) = baseline_file.filter(|_| args.update_baseline) {
        let updated = baseline.unwrap_or_default().updated(&config.root, &check, &inputs, &report.findings);
        let text = serde_json::to_string_pretty(&updated)? + "\n";
        atomic::replace(&path, Cursor::new(text)).with_context(|| format!("cannot write {}", path.display()))?;
        output::remark(&format!("Accepted {} in {}.", counted(report.findings.len(), "finding"), path.display()));
        baseline = Some(updated);
    }
    baseline.iter().for_each(|it| it.apply(&config.root, &mut report));
    emit(&report, args.format)?;

    let fail_on = args.fail_on.or(section.fail_on).unwrap_or(FailOn::Error);
    let status = match &report.findings {
        all if all.iter().any(|it| it.rule == Rule::NotRead.name()) => Status::Incomplete,
        all if all.iter().any(|it| fail_on.is_met_by(it.severity)) => Status::Findings,
        _ => Status::Done,
    };
    Ok(status.unless_unread(&report.unread))
}

/// Gives the number of files that have changed.
fn fix(check: &Check, inputs: &mut Inputs) -> Result<usize> {
    let changed = check.correct(&mut inputs.files)?;
    for file in changed.iter().map(|&at| &inputs.files[at]) {
        let save = || {
            ensure!(file.path != Path::new("-"), "only a file can be written back");
            Ok(atomic::replace(&file.path.canonicalize()?, Cursor::new(file.content.bytes.clone()))?)
        };
        save().with_context(|| format!("cannot correct {}", input::name_of(&file.path)))?;
    }
    Ok(changed.len())
}

fn emit(report: &Lint, format: Format) -> Result<()> {
    output::emit(|out| match format {
        Format::Table => report.render(output::style(), out),
        Format::Concise => report.write_concise(out),
        Format::Json => write_json(report, out),
        Format::Sarif => report.write_sarif(out),
        Format::Github => report.write_github(out),
    })?;
    if matches!(format, Format::Concise | Format::Github) {
        report.closing_remarks().for_each(|it| output::remark(&it));
    }
    Ok(())
}
