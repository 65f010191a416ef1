//! `hivetune snapshot`

use std::fs;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chrono::{SecondsFormat, Utc};

use super::flags::{Common, Scope};
use super::{Status, atomic, connect, output};
use crate::base::number::counted;
use crate::session::TableFilter;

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

pub fn run(args: Args, common: &Common) -> Result<Status> {
    anyhow::ensure!(
        common.desc.is_empty(),
        "a snapshot cannot hold what a paste leaves unknown; keep the paste itself"
    );
    let databases = args.scope.databases(common)?;
    let filter = TableFilter { include: args.scope.include, exclude: args.scope.exclude };
    let cannot_write = || format!("cannot write {}", args.output.display());
    let destination = Destination::of(&args.output).with_context(cannot_write)?;
    // This file has no name, so however the process ends, nothing is left of it.
    let mut scratch = destination.scratch().with_context(cannot_write)?;
    let taken = connect::with_session(common, |session| {
        let now = Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true);
        Ok(session.snapshot(databases.as_deref(), &filter, now, &mut scratch, &output::progress_bar())?)
    })?;
    scratch.rewind()?;
    match destination {
        Destination::Stdout => output::emit(|out| io::copy(&mut scratch, out).map(drop))?,
        Destination::Stream(path) => {
            _ = fs::File::create(path).and_then(|mut it| io::copy(&mut scratch, &mut it)).with_context(cannot_write)?
        }
        Destination::File { path, .. } => atomic::replace(&path, scratch).with_context(cannot_write)?,
    }
    output::remark(&format!(
        "Saved {} and {}.",
        counted(taken.tables, "table"),
        counted(taken.partitions, "partition")
    ));
    taken.unreadable.iter().for_each(|it| output::remark(&format!("Not saved: {}: {}", it.table, it.reason)));
    Ok(if taken.unreadable.iter().all(|it| it.was_dropped()) { Status::Done } else { Status::Incomplete })
}

enum Destination {
    Stdout,
    /// A pipe or a device, which a rename would destroy.
    Stream(PathBuf),
    File {
        path: PathBuf,
        directory: PathBuf,
    },
}

impl Destination {
    fn of(given: &Path) -> io::Result<Self> {
        Ok(match fs::metadata(given) {
            _ if given == Path::new("-") => Destination::Stdout,
            Ok(existing) if existing.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(existing) if !existing.is_file() => Destination::Stream(given.into()),
            existing => {
                let path = if existing.is_ok() { given.canonicalize()? } else { std::path::absolute(given)? };
                Destination::File { directory: path.parent().unwrap_or(&path).into(), path }
            }
        })
    }

    /// Made beside the destination, which shows before any reading whether we may write there.
    fn scratch(&self) -> io::Result<fs::File> {
        if let Destination::File { directory, .. } = self {
            tempfile::tempfile_in(directory)
        } else {
            tempfile::tempfile()
        }
    }
}
