//! The library's entry point.

use std::path::{Path, PathBuf};

use crate::base::Engine;
use crate::base::stack::with_deep_stack;
use crate::check::{Baseline, Check, Choice, Patterns};
use crate::error::Error;
use crate::input;
use crate::lint::Rule;
use crate::report::advise::{Advise, StageView};
use crate::report::audit::Audit;
use crate::report::describe::Table;
use crate::report::lint::Lint;
use crate::session::{self, Access, Aims, AuditOptions, Depth, Request, Script, Session, Setup};
use crate::source::snapshot::Snapshot;
use crate::source::{Pasted, Source};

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
    /// A client certificate for TLS, as with `--cert-file`: a PEM file, or a JKS or PKCS12 key store whose password is
    /// in `HIVETUNE_KEYSTORE_PASSWORD`.
    pub cert_file: Option<PathBuf>,
    /// The PEM file with that certificate's key, unless it is in the same file.
    pub key_file: Option<PathBuf>,
    /// Values for the placeholders of templates and wrappers, as with `--var`.
    pub vars: Vec<(String, String)>,
    /// Real bytes for each reducer. None is 256,000,000.
    pub target_bytes: Option<u64>,
    /// How many tasks the queue runs at once.
    pub slots: Option<u32>,
}

/// What `check` and `lint` report. Start from `CheckOptions::default()`; no `hivetune.toml` is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The names of the only rules to report. Empty for all.
    pub select: Vec<String>,
    pub ignore: Vec<String>,
    /// Paths to leave out, written as in `.gitignore`.
    pub exclude: Vec<String>,
    /// A file of findings that are not to be reported again.
    pub baseline: Option<PathBuf>,
    /// The folder that `exclude` and the baseline's paths start from. None is the current one.
    pub root: Option<PathBuf>,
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
    /// `uris` is one address or several, such as `thrift://a:9083,thrift://b:9083`, or `glue://REGION`.
    pub fn connect(uris: &str, options: &Options) -> Result<Self, Error> {
        let access = Access {
            uris: Some(uris.to_owned()),
            cert_file: options.cert_file.clone(),
            key_file: options.key_file.clone(),
            ..Access::default()
        };
        Self::open(options, Some("default"), |setup| Ok(Box::new(access.open(setup)?.0)))
    }

    /// Reads a file that `hivetune snapshot` wrote.
    pub fn from_snapshot(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::open(options, None, |_| Ok(Box::new(input::open_snapshot(path)?)))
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

    /// Has no tables. It serves `lint`, and `check` as far as that needs none.
    pub fn without_source(options: &Options) -> Result<Self, Error> {
        Self::open(options, None, |_| Ok(Box::new(Pasted::default())))
    }

    fn open(
        options: &Options,
        default_database: Option<&'static str>,
        source: impl FnOnce(&Setup) -> Opened + Send,
    ) -> Result<Self, Error> {
        attempt(|| {
            let setup = Setup {
                version: options
                    .hive_version
                    .as_deref()
                    .map(str::parse)
                    .transpose()
                    .map_err(session::Error::Request)?,
                engine: options.engine,
                database: options.database.clone(),
                default_database,
                hiveconf: options.settings.clone(),
                vars: options.vars.clone(),
                ..input::setup(input::files_at(&options.conf)?)?
            };
            let out_of_range = || session::Error::Request("the target and the slots must be above 0".into());
            let target =
                options.target_bytes.map(|it| i64::try_from(it).ok().filter(|&it| it > 0).ok_or_else(out_of_range));
            let slots = options.slots.map(|it| i32::try_from(it).ok().filter(|&it| it > 0).ok_or_else(out_of_range));
            let aims =
                Aims { target: target.transpose()?.unwrap_or(Aims::default().target), slots: slots.transpose()? };
            let session = Session::open(source(&setup)?, &setup, chrono::Local::now().naive_local())?;
            Ok(Self { session, request: Request { aims, ..Request::default() } })
        })
    }

    /// Loads a table's columns, storage and statistics. `filter` selects partitions, as `dt >= '2024-03-04'` does.
    pub fn load(&mut self, table: &str, filter: Option<&str>) -> Result<Table, Error> {
        self.session.refresh();
        attempt(|| Ok(self.session.describe(table, filter, true)?))
    }

    /// The stages that Hive will run for each query of a script. No advice is sought, so none has `advised` counts.
    /// Where we cannot say what Hive will run, the reason stands in their place.
    pub fn plan(&mut self, script: &str) -> Result<Vec<Result<Vec<StageView>, String>>, Error> {
        self.session.refresh();
        attempt(|| Ok(self.session.plan_script(&Script::new("the script", script.to_owned()), &self.request)?))
    }

    /// The plan of each query of a script, with better settings. A statement that Hive would refuse is an error.
    pub fn advise(&mut self, script: &str) -> Result<Advise, Error> {
        self.session.refresh();
        attempt(|| {
            let outcomes = self.session.advise_script(&Script::new("the script", script.to_owned()), &self.request)?;
            Ok(Advise { statements: outcomes.into_iter().collect::<Result<_, _>>()?, context: self.session.context() })
        })
    }

    /// Settings that are safe before any query on a table, or on the partitions that `filter` selects.
    pub fn advise_table(&mut self, table: &str, filter: Option<&str>) -> Result<Advise, Error> {
        self.session.refresh();
        attempt(|| {
            let statements = vec![self.session.advise_table(table, filter, &self.request)?];
            Ok(Advise { statements, context: self.session.context() })
        })
    }

    /// Runs every audit rule on these databases.
    pub fn audit(&mut self, databases: &[&str]) -> Result<Audit, Error> {
        let databases: Vec<String> = databases.iter().map(ToString::to_string).collect();
        self.session.refresh();
        attempt(|| {
            Ok(self.session.audit(Some(&databases), &AuditOptions::default(), self.request.aims, None, &|_, _| ())?)
        })
    }

    /// Lints and plans every script under these paths. Each starts from this session, and none changes it.
    pub fn check(&self, paths: &[impl AsRef<Path>], options: &CheckOptions) -> Result<Lint, Error> {
        self.findings(paths, options, Some(self.session.deepest()))
    }

    /// Checks only the settings, in scripts and site files.
    pub fn lint(&self, paths: &[impl AsRef<Path>], options: &CheckOptions) -> Result<Lint, Error> {
        self.findings(paths, options, None)
    }

    fn findings(
        &self,
        paths: &[impl AsRef<Path>],
        options: &CheckOptions,
        depth: Option<Depth>,
    ) -> Result<Lint, Error> {
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
        self.session.refresh();
        attempt(|| {
            let root = options.root.as_deref().unwrap_or(Path::new(".")).canonicalize()?;
            let (select, ignore) = (Rule::all_named(&options.select)?, Rule::all_named(&options.ignore)?);
            let check = Check {
                session: &self.session,
                depth,
                aims: self.request.aims,
                choice: &Choice { select, ignore, ..Choice::default() },
                include: &Patterns::new(&root, &[])?,
                exclude: &Patterns::new(&root, &options.exclude)?,
            };
            let baseline = options.baseline.as_deref().map(Baseline::read).transpose()?;
            let mut report = check.run(&check.read(&paths)?)?;
            baseline.iter().for_each(|it| it.apply(&root, &mut report));
            Ok(report)
        })
    }
}

fn attempt<T: Send>(work: impl FnOnce() -> anyhow::Result<T> + Send) -> Result<T, Error> {
    with_deep_stack(work).map_err(anyhow::Error::from).flatten().map_err(Error::of)
}
