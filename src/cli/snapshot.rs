//! `hivetune snapshot`

use std::fs;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use chrono::{SecondsFormat, Utc};

use super::flags::{Common, Scope};
use super::status::Status;
use super::{atomic, connect, output};
use crate::base::number::counted;
use crate::session::TableFilter;
use crate::source::Unreadable;

/// Save what the other commands need of some databases in one file, free of secrets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hivetune snapshot sales -o sales.snapshot --metastore thrift://HOST:9083
  hivetune advise sales.orders --snapshot sales.snapshot")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: Args, mut common: Common) -> Result<Status> {
    // The project's snapshot is likely to be the very one that is taken anew.
    common.config.snapshot = None;
    let common = &common;
    anyhow::ensure!(
        common.desc.is_empty(),
        "a snapshot cannot hold what a paste leaves unknown; keep the paste itself"
    );
    let databases = args.scope.databases(common)?;
    let filter = TableFilter { include: args.scope.include, exclude: args.scope.exclude };
    let cannot_write = || format!("cannot write {}", args.output.display());
    let destination = Destination::of(&args.output);
    // This file has no name, so however the process ends, nothing is left of it.
    let mut scratch = match destination {
        Destination::File => atomic::scratch_for(&args.output),
        Destination::Stdout | Destination::Stream => tempfile::tempfile(),
    }
    .with_context(cannot_write)?;
    let taken = connect::with_session(common, |session| {
        let now = Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true);
        Ok(session.snapshot(databases.as_deref(), &filter, now, &mut scratch, &output::progress_bar())?)
    })?;
    scratch.rewind()?;
    taken.notes.iter().for_each(|note| output::remark(note));
    taken.unreadable.iter().for_each(|it| output::remark(&format!("Not saved: {}: {}", it.table, it.reason)));
    let is_whole = taken.unread.is_empty() && taken.unreadable.iter().all(Unreadable::was_dropped);
    let status = if is_whole { Status::Done } else { Status::Incomplete }.unless_unread(&taken.unread);
    let path = &args.output;
    match destination {
        Destination::Stdout => output::emit(|out| io::copy(&mut scratch, out).map(drop))?,
        Destination::Stream => {
            _ = fs::File::create(path).and_then(|mut it| io::copy(&mut scratch, &mut it)).with_context(cannot_write)?
        }
        Destination::File if !is_whole && path.exists() => bail!(
            "not all could be read, so {} is left as it was; mend the cause, leave tables out with --exclude, or write to a new file",
            path.display()
        ),
        Destination::File if !is_whole && taken.tables == 0 => {
            bail!("no table could be read, so {} was not made; mend the cause above", path.display())
        }
        Destination::File => atomic::replace(path, scratch).with_context(cannot_write)?,
    }
    output::remark(&format!(
        "Saved {} and {}.",
        counted(taken.tables, "table"),
        counted(taken.partitions, "partition")
    ));
    Ok(status)
}

#[derive(Clone, Copy)]
enum Destination {
    Stdout,
    /// A pipe or a device, which a rename would destroy.
    Stream,
    File,
}

impl Destination {
    fn of(given: &Path) -> Self {
        match fs::metadata(given) {
            _ if given == Path::new("-") => Destination::Stdout,
            Ok(existing) if !existing.is_file() && !existing.is_dir() => Destination::Stream,
            _ => Destination::File,
        }
    }
}
