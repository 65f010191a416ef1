//! Chooses the source, and opens a session on it.

use std::path::Path;

use anyhow::{Context, Result};

use super::flags::Common;
use super::{input, output};
use crate::base::number::counted;
use crate::session::Session;
use crate::source::snapshot::Snapshot;
use crate::source::{Pasted, Source};

/// For work that needs settings only. A metastore is asked for its own only if a flag names one.
pub fn with_optional_source<T>(common: &Common, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    open_session(common, common.metastore.is_some(), work)
}

pub fn with_session<T>(common: &Common, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    open_session(common, common.desc.is_empty(), work)
}

fn open_session<T>(common: &Common, may_connect: bool, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    let setup = input::setup(common)?;
    let mut server = None;
    let source: Box<dyn Source> = match &common.snapshot {
        Some(path) => Box::new(open_snapshot(path)?),
        None if common.demo => Box::new(Snapshot::demo()?),
        None if !may_connect => {
            let mut pasted = Pasted::default();
            common
                .desc
                .iter()
                .try_for_each(|path| anyhow::Ok(pasted.add(&input::name_of(path), &input::read_text(path)?)?))?;
            Box::new(pasted)
        }
        None => {
            let (live, reached) = common.access().open(&setup)?;
            server = Some(reached);
            Box::new(live)
        }
    };
    let outcome = work(&mut Session::open(source, &setup, chrono::Local::now().naive_local())?);
    if let Some(usage) = server.filter(|_| common.verbose).map(|server| server.usage()) {
        output::remark(&format!(
            "metastore: {} in {:.3} ms",
            counted(usage.calls, "call"),
            usage.waited.as_secs_f64() * 1e3
        ));
    }
    outcome
}

pub fn open_snapshot(path: &Path) -> Result<Snapshot> {
    let name = input::name_of(path);
    Ok(Snapshot::open(&name, input::open(path).with_context(|| format!("cannot read {name}"))?)?)
}
