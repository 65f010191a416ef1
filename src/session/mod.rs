//! A source together with a Hive session's state. This is where reading and the pure modules meet.

mod access;
mod advise;
mod ahead;
mod audit;
mod calls;
mod ddl;
mod describe;
mod effects;
mod error;
mod explained;
mod filled;
mod findings;
mod history;
mod load;
mod lookup;
mod made;
mod observed;
mod overlay;
mod own;
mod review;
mod script;
mod settle;
mod setup;
mod snapshot;
mod stand_ins;
mod task;
mod what_if;

use std::sync::Arc;

pub use access::Access;
pub use advise::Request;
pub use audit::{AuditOptions, TableFilter};
use chrono::NaiveDateTime;
pub use error::{Cause, Error, Located};
use made::Made;
pub use review::{Depth, Review};
pub use script::Script;
pub use setup::Setup;
pub use what_if::Answers;

use crate::advice::Goal;
use crate::base::{HiveVersion, Release};
use crate::catalog::{Table, TableName};
use crate::hql::{self, ast};
use crate::report::Context;
use crate::settings::{Load, Origin, Settings, key};
use crate::source::{Catalog, Kind, Source};

pub type Result<T> = std::result::Result<T, Error>;

/// What one script sees. A copy is cheap, and shares the catalog.
#[derive(Clone)]
pub struct Session {
    catalog: Arc<Catalog>,
    settings: Settings,
    is_version_given: bool,
    database: String,
    now: NaiveDateTime,
    /// What the script has made so far.
    made: Made,
    /// The values of variables that outlast their statement, each with its reference. No message may show them.
    used_values: Vec<(String, String)>,
    histories: history::Histories,
    load: Load,
    /// Whether a report shows the plan after each pass.
    pub is_traced: bool,
}

/// What the user asks of the advice.
#[derive(Clone, Copy, Debug)]
pub struct Aims {
    pub target: i64,
    pub slots: Option<i32>,
}

impl Default for Aims {
    fn default() -> Self {
        Self { target: crate::advice::DEFAULT_TARGET, slots: None }
    }
}

impl Session {
    /// `now` is the local time, for `current_date` in a filter.
    pub fn open(source: Box<dyn Source>, setup: &Setup, now: NaiveDateTime) -> Result<Self> {
        let catalog = Arc::new(Catalog::open(source, &|reported| setup.keys_to_ask_for(reported))?);
        let about = &catalog.about;
        let reported: Option<HiveVersion> = about.version.as_deref().and_then(|text| text.parse().ok());
        let version = setup.version.clone().or(reported.clone()).ok_or(Error::UnknownVersion)?;
        let reporter = reported.as_ref().unwrap_or(&version).release();
        let settings = setup.settings(version, Some((&about.settings, reporter)))?;
        let mut session = Self {
            catalog,
            settings,
            is_version_given: setup.version.is_some(),
            database: setup.default_database.unwrap_or("default").to_owned(),
            now,
            made: Made::default(),
            used_values: Vec::new(),
            histories: Default::default(),
            load: setup.loader(),
            is_traced: false,
        };
        if setup.default_database.is_none()
            && let [only] = &session.catalog.databases()?[..]
        {
            session.database = only.clone();
        }
        for script in &setup.init_scripts {
            session.run_without_planning(script)?;
        }
        if let Some(database) = &setup.database {
            session.database = database.to_lowercase();
        }
        if let Some(engine) = setup.engine {
            session.settings.set_by_flag(key::ENGINE, engine.key(), "--engine")?;
        }
        Ok(session)
    }

    pub fn all_tables(&mut self) -> Result<Vec<String>> {
        Ok(self.list(None, &TableFilter::default())?.1.iter().map(TableName::quoted).collect())
    }

    /// From here on new tables, partitions and statistics show. Definitions that were read stay as they were.
    pub fn refresh(&self) {
        self.catalog.forget();
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether the user, a metastore or a snapshot has said which release runs the queries.
    pub fn is_release_named(&self) -> bool {
        self.is_version_given || self.catalog.about.kind == Kind::Warehouse
    }

    /// `table` or `database.table`, as given on a command line.
    fn table_named(&mut self, text: &str) -> Result<Arc<Table>> {
        let name = hql::parse_table_name(text).map_err(|_| Error::BadTableName(text.to_owned()))?;
        Ok(self.catalog.require(&self.full_name(&name))?)
    }

    fn full_name(&self, name: &ast::TableRef) -> TableName {
        TableName::new(name.database.as_deref().unwrap_or(&self.database), &name.name)
    }

    fn goal(&self, aims: Aims, is_for_table: bool) -> Goal {
        let default_cap =
            crate::settings::keys::declared(self.settings.release(), key::MAX_REDUCERS).and_then(|it| it.default);
        let cap = self.settings.get(key::MAX_REDUCERS).ok().flatten();
        // Site files repeat the default without meaning anything by it, but a SET of it is a choice.
        let is_cap_chosen = cap.is_some_and(|it| {
            Some(it.value.as_str()) != default_cap || self.settings.is_set_in_session(key::MAX_REDUCERS)
        });
        Goal { target: aims.target, slots: aims.slots, is_for_table, is_cap_chosen }
    }

    /// What the reports rest on, with every assumption named.
    pub fn context(&self) -> Context {
        let (version, release) = (self.settings.version(), self.settings.release());
        let basis = self.catalog.about.version_basis;
        let assumptions = [
            (
                !self.is_version_given,
                format!("Hive {version} is {basis}. If queries run on another, give --hive-version."),
                format!("Hive {version} (--hive-version)"),
            ),
            (
                self.settings.origin(key::ENGINE) == Origin::Assumed,
                "Nothing chooses an engine, so Tez is assumed. If it is another, give --engine.".into(),
                "Tez (--engine)".into(),
            ),
            (
                !self.settings.has_user_values(),
                "None of your own settings were seen. Give them with --conf, -i or --hiveconf.".into(),
                "no settings of yours (--conf)".into(),
            ),
        ];
        let assumptions: Vec<(String, String)> =
            assumptions.into_iter().filter_map(|(applies, note, words)| applies.then_some((note, words))).collect();
        let notes = [
            (
                !release.is_mirrored(),
                format!(
                    "Hive {version} is planned with the settings of {release} and the rules of {}, so counts are approximate.",
                    Release::OLDEST_MIRRORED
                ),
            ),
            (
                release.is_mirrored() && !version.is_modelled(),
                format!(
                    "Hive {version} is planned as {release}, the nearest release that is modelled, so counts are approximate."
                ),
            ),
            (version.is_vendor_build(), format!("Hive {version} is a vendor's build, so counts are approximate.")),
        ];
        let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        let source = self.catalog.source();
        Context {
            source: self.catalog.about.label.clone(),
            hive_version: version.to_string(),
            release: release.to_string(),
            notes: self
                .settings
                .warnings()
                .iter()
                .cloned()
                .chain(source.notes())
                .chain(self.catalog.note_on_keys())
                .chain(notes)
                .chain(assumptions.iter().map(|(note, _)| note.clone()))
                .collect(),
            unread: self.settings.unread().iter().cloned().chain(source.unread()).collect(),
            assumptions,
        }
    }
}
