//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::config::{Config, Pairs};
use crate::advice::DEFAULT_TARGET;
use crate::base::number::parse_size;
use crate::base::{Engine, HiveVersion};
use crate::session::{Access, Aims};

#[derive(Args)]
pub struct Common {
    /// The metastore, several to try in turn, or glue://REGION [default: $HIVETUNE_METASTORE, or hive.metastore.uris]
    #[arg(long, global = true, value_name = "URI[,URI]", help_heading = "Source")]
    pub metastore: Option<String>,
    /// Read a snapshot in place of a metastore
    #[arg(long, global = true, value_name = "FILE", help_heading = "Source", conflicts_with = "metastore")]
    snapshot: Option<PathBuf>,
    /// Read pasted output of `desc formatted` and the like, or - for standard input
    #[arg(long, global = true, value_name = "FILE", help_heading = "Source", conflicts_with_all = ["metastore", "snapshot", "demo"])]
    pub desc: Vec<PathBuf>,
    /// Use the built-in warehouse of a made-up shop
    #[arg(long, global = true, help_heading = "Source", conflicts_with_all = ["metastore", "snapshot"])]
    pub demo: bool,
    /// The metastore's catalog, or the id of Glue's [default: metastore.catalog.default, or hive; on Glue, your account's]
    #[arg(long, global = true, value_name = "NAME", help_heading = "Source")]
    catalog: Option<String>,
    /// A file system to list beside those that the configuration names, such as hdfs://HOST:8020 or s3a://BUCKET
    #[arg(long, global = true, value_name = "URI", help_heading = "Source")]
    file_system: Vec<String>,
    /// How long to wait for each reply [default: 60]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = "Source")]
    timeout: Option<f64>,
    /// The most connections to open [default: 4]
    #[arg(long, global = true, value_name = "N", value_parser = connections, help_heading = "Source")]
    connections: Option<usize>,
    /// The most requests to send in a second, over all connections
    #[arg(long, global = true, value_name = "N", value_parser = positive, help_heading = "Source")]
    pub max_rps: Option<f64>,
    /// Say how many calls the metastore got, and how long they took
    #[arg(long, short, global = true, help_heading = "Source")]
    pub verbose: bool,

    /// The name that goes with HIVETUNE_PASSWORD, or that an HTTP metastore is told
    #[arg(long, global = true, value_name = "NAME", help_heading = "Login")]
    user: Option<String>,
    /// Use TLS, and trust the authorities in this PEM file or Java trust store
    #[arg(long, global = true, value_name = "FILE", help_heading = "Login")]
    ca_file: Option<PathBuf>,
    /// Use TLS, and present the client certificate in this PEM file, or in this key store with HIVETUNE_KEYSTORE_PASSWORD
    #[arg(long, global = true, value_name = "FILE", help_heading = "Login")]
    cert_file: Option<PathBuf>,
    /// The PEM file with that certificate's key [default: the same file]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Login")]
    key_file: Option<PathBuf>,
    /// Let a password or token go unencrypted to another machine
    #[arg(long, global = true, help_heading = "Login")]
    allow_cleartext: bool,

    /// The database of tables that are named without one [default: `default`, or the only one in a snapshot]
    #[arg(long, global = true, value_name = "DB", help_heading = "Session")]
    pub database: Option<String>,
    /// A site file, a directory of them, or the output of `set -v` [default: $HADOOP_CONF_DIR, $TEZ_CONF_DIR, $HIVE_CONF_DIR]
    #[arg(long, global = true, value_name = "FILE_OR_DIR", help_heading = "Session")]
    pub conf: Vec<PathBuf>,
    /// Set a key, as Hive's own flag does
    #[arg(long, global = true, value_name = "KEY=VALUE", help_heading = "Session")]
    pub hiveconf: Vec<String>,
    /// Set a variable, as Hive's own flag does
    #[arg(long, global = true, value_name = "KEY=VALUE", help_heading = "Session")]
    pub hivevar: Vec<String>,
    /// Give a value to a placeholder of Jinja, a shell or a scheduler
    #[arg(long, global = true, value_name = "NAME=VALUE", help_heading = "Session")]
    pub var: Vec<String>,
    /// A script of SET statements to run first, such as a .hiverc
    #[arg(short, global = true, value_name = "FILE", help_heading = "Session")]
    pub init: Vec<PathBuf>,
    /// The Hive that runs the queries: 1.2, 2.1, 2.3, 3.1, 4.0, 4.1 or 4.2 [default: the metastore's]
    #[arg(long, global = true, value_name = "VERSION", help_heading = "Session")]
    pub hive_version: Option<HiveVersion>,
    /// mr, tez or spark [default: as the settings say, or else tez]
    #[arg(long, global = true, help_heading = "Session")]
    pub engine: Option<Engine>,

    /// A file of options for every command [default: the nearest hivetune.toml]
    #[arg(long = "config", global = true, value_name = "FILE", help_heading = "Session")]
    config_file: Option<PathBuf>,
    /// Read no hivetune.toml
    #[arg(long, global = true, conflicts_with = "config_file", help_heading = "Session")]
    no_config: bool,
    #[arg(skip)]
    pub config: Config,
}

impl Common {
    /// Takes what no flag has said from the project's file, which is looked for at `near` first.
    pub fn with_config(mut self, near: Option<&Path>) -> anyhow::Result<Self> {
        let config = match &self.config_file {
            Some(path) => Config::read(path)?,
            None if self.no_config => Config::none(),
            None => Config::find(near)?,
        };
        self.catalog = self.catalog.or(config.catalog.clone());
        self.timeout = self.timeout.or(config.parsed("timeout", &config.timeout, seconds)?);
        self.connections = self.connections.or(config.parsed("connections", &config.connections, connections)?);
        self.max_rps = self.max_rps.or(config.parsed("max-rps", &config.max_rps, positive)?);
        if self.cert_file.is_none() {
            self.cert_file = config.cert_file.as_ref().map(|it| config.path_to(it));
            self.key_file = self.key_file.or(config.key_file.as_ref().map(|it| config.path_to(it)));
        }
        self.database = self.database.or(config.database.clone());
        self.hive_version = self.hive_version.or(config.parsed("hive-version", &config.hive_version, str::parse)?);
        self.engine = self.engine.or(config.parsed("engine", &config.engine, str::parse)?);
        for (flags, files) in [(&mut self.conf, &config.conf), (&mut self.init, &config.init)] {
            flags.splice(..0, files.iter().map(|path| config.path_to(path)));
        }
        for (flags, Pairs(pairs)) in [
            (&mut self.hiveconf, &config.hiveconf),
            (&mut self.hivevar, &config.hivevar),
            (&mut self.var, &config.vars),
        ] {
            let is_given =
                |key: &str| flags.iter().any(|it| it.split_once('=').is_some_and(|(own, _)| own.trim() == key));
            let missing: Vec<_> =
                pairs.iter().filter(|(key, _)| !is_given(key)).map(|(key, value)| format!("{key}={value}")).collect();
            flags.splice(..0, missing);
        }
        Ok(Self { config, ..self })
    }

    /// Whether the tables come from a file or the demo, and not from a server.
    pub fn is_offline(&self) -> bool {
        self.demo || !self.desc.is_empty() || self.snapshot().is_some()
    }

    /// The snapshot to read, unless a flag or the environment names another source.
    pub fn snapshot(&self) -> Option<PathBuf> {
        let is_other_named = self.is_metastore_named() || self.demo || !self.desc.is_empty();
        self.snapshot.clone().or(self
            .config
            .snapshot
            .as_ref()
            .filter(|_| !is_other_named)
            .map(|it| self.config.path_to(it)))
    }

    fn is_metastore_named(&self) -> bool {
        self.metastore.is_some() || std::env::var_os("HIVETUNE_METASTORE").is_some_and(|it| !it.is_empty())
    }

    pub fn access(&self) -> Access {
        let usual = Access::default();
        Access {
            uris: self.metastore.clone().or(self.config.metastore.clone().filter(|_| !self.is_metastore_named())),
            withholds_secrets: self.config.may_name_a_host() && !self.config.is_named,
            catalog: self.catalog.clone(),
            user: self.user.clone(),
            ca_file: self.ca_file.clone(),
            cert_file: self.cert_file.clone(),
            key_file: self.key_file.clone(),
            allows_cleartext: self.allow_cleartext,
            file_systems: self.file_system.clone(),
            timeout: self.timeout.map_or(usual.timeout, Duration::from_secs_f64),
            connections: self.connections.unwrap_or(usual.connections),
            calls_per_second: self.max_rps,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Advice")]
pub struct AimFlags {
    /// Real bytes for each reducer [default: 256MB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    target: Option<i64>,
    /// How many tasks your queue runs at once
    #[arg(long, value_name = "N", value_parser = slots)]
    slots: Option<i32>,
}

impl AimFlags {
    pub fn aims(&self, config: &Config) -> anyhow::Result<Aims> {
        Ok(Aims {
            target: self.target.or(config.parsed("target", &config.target, parse_size)?).unwrap_or(DEFAULT_TARGET),
            slots: self.slots.or(config.parsed("slots", &config.slots, slots)?),
        })
    }
}

/// The databases and tables that `audit` and `snapshot` go through.
#[derive(Args)]
pub struct Scope {
    /// The databases to read [default: all of a snapshot]
    #[arg(value_name = "DATABASE")]
    databases: Vec<String>,
    /// Read every database
    #[arg(long, conflicts_with = "databases")]
    all: bool,
    /// Read only the tables that match, such as 'fact_*' or 'sales.*_2024'
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    pub include: Vec<String>,
    /// Leave out the tables that match
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    pub exclude: Vec<String>,
}

impl Scope {
    /// None for all.
    pub fn databases(&self, common: &Common) -> anyhow::Result<Option<Vec<String>>> {
        match (self.databases.as_slice(), &common.database) {
            ([_, ..], _) => Ok(Some(self.databases.clone())),
            ([], Some(database)) if !self.all => Ok(Some(vec![database.clone()])),
            _ if self.all || common.is_offline() => Ok(None),
            _ => anyhow::bail!("name a database, or give --all"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Plain {
    Table,
    Json,
}

fn positive(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number| (0.001..=1e6).contains(number))
        .ok_or("give a number from 0.001 to 1000000".to_owned())
}

fn seconds(text: &str) -> Result<f64, String> {
    positive(text.trim_end_matches('s'))
}

fn connections(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|count| (1..=64).contains(count)).ok_or("give a whole number from 1 to 64")
}

fn slots(text: &str) -> Result<i32, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number above 0")
}
