//! Chooses the source, and opens a session on it.

use anyhow::{Context, Result};

use super::flags::Common;
use super::output;
use crate::base::number::counted;
use crate::input;
use crate::session::{Session, Setup};
use crate::source::snapshot::Snapshot;
use crate::source::{Pasted, Source};

/// When a metastore is asked, if nothing else is the source.
#[derive(Clone, Copy)]
enum Connect {
    Always,
    IfNamed,
    IfFlagged,
}

/// For work that needs settings only. A metastore is asked for its own only if a flag names one.
pub fn with_optional_source<T>(common: &Common, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    open_session(common, Connect::IfFlagged, work)
}

/// For work that does what it can without a source.
pub fn with_any_source<T>(common: &Common, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    open_session(common, Connect::IfNamed, work)
}

pub fn with_session<T>(common: &Common, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    open_session(common, Connect::Always, work)
}

fn open_session<T>(common: &Common, when: Connect, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    let setup = setup(common)?;
    let may_connect = common.desc.is_empty()
        && match when {
            Connect::Always => true,
            Connect::IfNamed => common.access().names_a_metastore(&setup)?,
            Connect::IfFlagged => common.metastore.is_some(),
        };
    let mut traffic = None;
    let source: Box<dyn Source> = match &common.snapshot() {
        Some(path) => Box::new(input::open_snapshot(path)?),
        None if common.demo => Box::new(Snapshot::demo()?),
        None if !may_connect => {
            let mut pasted = Pasted::default();
            common
                .desc
                .iter()
                .try_for_each(|path| anyhow::Ok(pasted.add(&input::name_of(path), &input::read_paste(path)?)?))?;
            Box::new(pasted)
        }
        None => {
            let (live, calls) = common.access().open(&setup)?;
            traffic = Some(calls);
            Box::new(live)
        }
    };
    let outcome = work(&mut Session::open(source, &setup, chrono::Local::now().naive_local())?);
    if let Some(usage) = traffic.filter(|_| common.verbose).map(|it| it.usage()) {
        output::remark(&format!(
            "metastore: {} in {:.3} ms",
            counted(usage.calls, "call"),
            usage.waited.as_secs_f64() * 1e3
        ));
    }
    outcome
}

fn setup(common: &Common) -> Result<Setup> {
    let pairs = |flag: &str, given: &[String]| {
        let split = |pair: &String| pair.split_once('=').map(|(key, value)| (key.trim().to_owned(), value.to_owned()));
        given
            .iter()
            .map(|pair| split(pair).with_context(|| format!("{flag} takes KEY=VALUE, and one has no `=`")))
            .collect::<Result<_>>()
    };
    // The demo is the same on every machine, so it reads no directories from the environment.
    let files = if common.conf.is_empty() && !common.demo {
        input::files_of_environment()
    } else {
        input::files_at(&common.conf)?
    };
    Ok(Setup {
        version: common.hive_version.clone(),
        engine: common.engine,
        database: common.database.clone(),
        default_database: (!common.is_offline()).then_some("default"),
        hiveconf: pairs("--hiveconf", &common.hiveconf)?,
        hivevar: pairs("--hivevar", &common.hivevar)?,
        vars: pairs("--var", &common.var)?,
        ..input::setup(files.into_iter().chain(common.init.iter().cloned()))?
    })
}
