//! Chooses the source, and opens a session on it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::flags::Common;
use super::{input, output};
use crate::base::Release;
use crate::base::number::counted;
use crate::metastore::{Options, Server};
use crate::session::{Session, Setup};
use crate::source::snapshot::Snapshot;
use crate::source::{Live, Pasted, Source};
use crate::transport::Endpoint;

const URI_KEYS: [&str; 2] = ["metastore.thrift.uris", "hive.metastore.uris"];

/// For work that needs settings only. A metastore is asked for its own only if a flag names one.
pub fn with_optional_source<T>(common: &Common, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    open_session(common, common.metastore.is_some(), work)
}

pub fn with_session<T>(common: &Common, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    open_session(common, common.desc.is_empty(), work)
}

fn open_session<T>(common: &Common, may_connect: bool, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    let setup = input::setup(common)?;
    let mut server: Option<Arc<Server>> = None;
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
        None => Box::new(Live::new(server.insert(Server::new(options(common, &setup)?)).clone())),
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

fn options(common: &Common, setup: &Setup) -> Result<Options> {
    let given =
        common.metastore.clone().or_else(|| std::env::var("HIVETUNE_METASTORE").ok().filter(|uris| !uris.is_empty()));
    let uris = match given {
        Some(uris) => uris,
        None => configured_uris(setup)?.context(
            "no metastore is named; give --metastore thrift://HOST:9083, set HIVETUNE_METASTORE or HIVE_CONF_DIR, paste a description with --desc, or try --demo",
        )?,
    };
    Ok(Options {
        endpoints: Endpoint::parse_list(&uris).map_err(|message| anyhow!(message))?,
        timeout: common.timeout,
        connections: common.connections.into(),
        calls_per_second: common.max_rps,
    })
}

/// The release is not known yet, and makes no difference to these keys.
fn configured_uris(setup: &Setup) -> Result<Option<String>> {
    let settings = setup.settings(setup.version.clone().unwrap_or(Release::V3_1.into()), None)?;
    let found = URI_KEYS.iter().map(|key| settings.get(key)).collect::<Result<Vec<_>, _>>()?;
    Ok(found.into_iter().flatten().map(|setting| setting.value).next())
}
