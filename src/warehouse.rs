//! The library's entry point.

use std::path::{Path, PathBuf};

use crate::base::Engine;
use crate::base::stack::with_deep_stack;
use crate::input;
use crate::report::advise::{Advise, StageView};
use crate::report::audit::Audit;
use crate::report::describe::Table;
use crate::session::{Access, Aims, AuditOptions, Request, Script, Session, Setup};
use crate::source::snapshot::Snapshot;
use crate::source::{Pasted, Source};

/// Why a call failed, in the words that the command would use.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// The session that queries run in. Start from `Options::default()`, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Such as `3.1.3`. None takes the metastore's.
    pub hive_version: Option<String>,
    /// None leaves it to the settings, and else assumes Tez.
    pub engine: Option<Engine>,
    /// The database of tables that are named without one.
    pub database: Option<String>,
    /// Site files, directories of them, scripts of SET statements and the output of `set -v`. `HIVE_CONF_DIR` is
    /// read only if it is among these.
    pub conf: Vec<PathBuf>,
    /// Keys and values, as with `--hiveconf`. Hive's client keys here choose TLS and the login.
    pub settings: Vec<(String, String)>,
    /// Real bytes for each reducer. None is 256,000,000.
    pub target_bytes: Option<u64>,
    /// How many tasks the queue runs at once.
    pub slots: Option<u32>,
}

/// Tables and statistics together with a Hive session. Nothing here can write to a metastore.
///
/// As in Hive, a SET or USE in one call holds for later ones. A table's definition is read once, so open a new
/// warehouse to see later DDL.
pub struct Warehouse {
    session: Session,
    request: Request,
}

type Opened = anyhow::Result<Box<dyn Source>>;

impl Warehouse {
    /// `uris` is one address or several, such as `thrift://a:9083,thrift://b:9083`.
    pub fn connect(uris: &str, options: &Options) -> Result<Self, Error> {
        let access = Access { uris: Some(uris.to_owned()), ..Access::default() };
        Self::open(options, Some("default"), |setup| Ok(Box::new(access.open(setup)?.0)))
    }

    /// Reads a file that `hivetune snapshot` wrote.
    pub fn from_snapshot(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(options, Some("default"), |_| Ok(Box::new(input::open_snapshot(path)?)))
    }

    /// Reads the output of `desc formatted` and the like.
    pub fn from_paste(text: &str, options: &Options) -> Result<Self, Error> {
        Self::open(options, None, |_| {
            let mut pasted = Pasted::default();
            pasted.add("the paste", &crate::paste::plain(text))?;
            Ok(Box::new(pasted))
        })
    }

    /// The built-in warehouse of a made-up shop.
    pub fn demo(options: &Options) -> Result<Self, Error> {
        Self::open(options, None, |_| Ok(Box::new(Snapshot::demo()?)))
    }

    fn open(
        options: &Options,
        default_database: Option<&'static str>,
        source: impl FnOnce(&Setup) -> Opened + Send,
    ) -> Result<Self, Error> {
        attempt(|| {
            let setup = Setup {
                version: options.hive_version.as_deref().map(str::parse).transpose().map_err(anyhow::Error::msg)?,
                engine: options.engine,
                database: options.database.clone(),
                default_database,
                hiveconf: options.settings.clone(),
                ..input::setup(input::files_at(&options.conf)?)?
            };
            anyhow::ensure!(
                options.target_bytes != Some(0) && options.slots != Some(0),
                "the target and the slots must be above 0"
            );
            let aims = Aims {
                target: options.target_bytes.map_or(Ok(Aims::default().target), i64::try_from)?,
                slots: options.slots.map(i32::try_from).transpose()?,
            };
            let session = Session::open(source(&setup)?, &setup, chrono::Local::now().naive_local())?;
            Ok(Self { session, request: Request { aims, ..Request::default() } })
        })
    }

    /// Loads a table's columns, storage and statistics. `filter` selects partitions, as `dt >= '2024-03-04'` does.
    pub fn load(&mut self, table: &str, filter: Option<&str>) -> Result<Table, Error> {
        attempt(|| Ok(self.session.describe(table, filter, true)?))
    }

    /// The stages that Hive will run for each query of a script.
    pub fn plan(&mut self, script: &str) -> Result<Vec<Vec<StageView>>, Error> {
        let is_planned = |stage: &StageView| stage.reducers.is_some() || stage.advised.is_none();
        let statements = self.advise(script)?.statements.into_iter();
        Ok(statements.map(|it| it.stages.into_iter().filter(is_planned).collect()).collect())
    }

    /// The plan of each query of a script, with better settings. A statement that Hive would refuse is an error.
    pub fn advise(&mut self, script: &str) -> Result<Advise, Error> {
        attempt(|| {
            let outcomes = self.session.advise_script(&Script::new("the script", script.to_owned()), &self.request)?;
            Ok(Advise { statements: outcomes.into_iter().collect::<Result<_, _>>()?, context: self.session.context() })
        })
    }

    /// Settings that are safe before any query on a table, or on the partitions that `filter` selects.
    pub fn advise_table(&mut self, table: &str, filter: Option<&str>) -> Result<Advise, Error> {
        attempt(|| {
            let statements = vec![self.session.advise_table(table, filter, &self.request)?];
            Ok(Advise { statements, context: self.session.context() })
        })
    }

    /// Runs every audit rule on these databases.
    pub fn audit(&mut self, databases: &[&str]) -> Result<Audit, Error> {
        let databases: Vec<String> = databases.iter().map(ToString::to_string).collect();
        attempt(|| {
            Ok(self.session.audit(Some(&databases), &AuditOptions::default(), self.request.aims, None, &|_, _| ())?)
        })
    }
}

fn attempt<T: Send>(work: impl FnOnce() -> anyhow::Result<T> + Send) -> Result<T, Error> {
    with_deep_stack(work).map_err(anyhow::Error::from).flatten().map_err(|error| Error(format!("{error:#}")))
}
