//! A source together with a Hive session's state. This is where reading and the pure modules meet.

mod access;
mod advise;
mod ahead;
mod audit;
mod calls;
mod context;
mod ddl;
mod describe;
mod effects;
mod error;
mod explained;
mod filled;
mod findings;
mod histories;
mod history;
mod load;
mod lookup;
mod made;
mod observed;
mod overlay;
mod own;
mod request;
mod review;
mod run;
mod script;
mod settle;
mod setup;
mod snapshot;
mod stand_ins;
mod tables;
mod task;
mod what_if;

pub use access::Access;
pub use audit::AuditOptions;
pub use error::{Cause, Error, Located, Result};
pub use request::{Aims, Request};
pub use review::{Depth, Review};
pub use script::Script;
pub use setup::Setup;
pub use tables::TableFilter;
pub use what_if::Answers;

use std::sync::Arc;

use chrono::NaiveDateTime;

use crate::advice::Goal;
use crate::base::HiveVersion;
use crate::catalog::{Table, TableName};
use crate::hql::{self, ast};
use crate::settings::{Load, Settings, key};
use crate::source::{Catalog, Kind, Source};
use histories::Histories;
use made::Made;
use setup::Reported;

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
    histories: Histories,
    load: Load,
    /// Whether a report shows the plan after each pass.
    pub is_traced: bool,
}

impl Session {
    /// `now` is the local time, for `current_date` in a filter.
    pub fn open(source: Box<dyn Source>, setup: &Setup, now: NaiveDateTime) -> Result<Self> {
        let catalog = Arc::new(Catalog::open(source, &|reported| setup.keys_to_ask_for(reported))?);
        let about = &catalog.about;
        let reported: Option<HiveVersion> = about.version.as_deref().and_then(|text| text.parse().ok());
        let version = setup.version.clone().or(reported.clone()).ok_or(Error::UnknownVersion)?;
        let release = reported.as_ref().unwrap_or(&version).release();
        let settings = setup.settings(version, Some(Reported { values: &about.settings, release }))?;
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
}
