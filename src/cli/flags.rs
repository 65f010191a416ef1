//! The flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::advice::DEFAULT_TARGET;
use crate::base::number::parse_size;
use crate::base::{Engine, HiveVersion};
use crate::session::{Access, Aims};

#[derive(Args)]
pub struct Common {
    /// The metastore, or several to try in turn [default: $HIVETUNE_METASTORE, or hive.metastore.uris]
    #[arg(long, global = true, value_name = "URI[,URI]", help_heading = "Source")]
    pub metastore: Option<String>,
    /// Read a snapshot in place of a metastore
    #[arg(long, global = true, value_name = "FILE", help_heading = "Source", conflicts_with = "metastore")]
    pub snapshot: Option<PathBuf>,
    /// Read pasted output of `desc formatted` and the like, or - for standard input
    #[arg(long, global = true, value_name = "FILE", help_heading = "Source", conflicts_with_all = ["metastore", "snapshot", "demo"])]
    pub desc: Vec<PathBuf>,
    /// Use the built-in warehouse of a made-up shop
    #[arg(long, global = true, help_heading = "Source", conflicts_with_all = ["metastore", "snapshot"])]
    pub demo: bool,
    /// The metastore's catalog [default: metastore.catalog.default, or hive]
    #[arg(long, global = true, value_name = "NAME", help_heading = "Source")]
    catalog: Option<String>,
    /// A file system to list beside those that the configuration names, such as hdfs://HOST:8020 or s3a://BUCKET
    #[arg(long, global = true, value_name = "URI", help_heading = "Source")]
    file_system: Vec<String>,
    /// How long to wait for each reply
    #[arg(long, global = true, value_name = "SECONDS", default_value_t = Access::TIMEOUT_SECONDS, value_parser = seconds, help_heading = "Source")]
    timeout: f64,
    /// The most connections to open
    #[arg(long, global = true, value_name = "N", default_value_t = Access::CONNECTIONS, value_parser = clap::value_parser!(u8).range(1..=64), help_heading = "Source")]
    pub connections: u8,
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
    /// Let a password or token go unencrypted to another machine
    #[arg(long, global = true, help_heading = "Login")]
    allow_cleartext: bool,

    /// The database of tables that are named without one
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
    /// The Hive that runs the queries: 2.3, 3.1 or 4.0 [default: the metastore's]
    #[arg(long, global = true, value_name = "VERSION", help_heading = "Session")]
    pub hive_version: Option<HiveVersion>,
    /// mr, tez or spark [default: as the settings say, or else tez]
    #[arg(long, global = true, help_heading = "Session")]
    pub engine: Option<Engine>,
}

impl Common {
    pub fn access(&self) -> Access {
        Access {
            uris: self.metastore.clone(),
            catalog: self.catalog.clone(),
            user: self.user.clone(),
            ca_file: self.ca_file.clone(),
            allows_cleartext: self.allow_cleartext,
            file_systems: self.file_system.clone(),
            timeout: Duration::from_secs_f64(self.timeout),
            connections: self.connections.into(),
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..))]
    slots: Option<i32>,
}

impl AimFlags {
    pub fn aims(&self) -> Aims {
        Aims { target: self.target.unwrap_or(DEFAULT_TARGET), slots: self.slots }
    }
}

/// The databases and tables that `audit` and `snapshot` go through.
#[derive(Args)]
pub struct Scope {
    /// The databases to read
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
            _ if self.all || common.demo || !common.desc.is_empty() => Ok(None),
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
