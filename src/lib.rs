//! hivetune says how many reducers Apache Hive will start and why, and recommends better settings.
//!
//! A [`Warehouse`] reads a metastore, a snapshot or pasted text, and gives the same [`reports`] as the command.
//!
//! ```
//! use hivetune::{Options, Warehouse};
//!
//! // For a real one: Warehouse::connect("thrift://HOST:9083", &options)
//! let mut shop = Warehouse::demo(&Options::default())?;
//! let advice = shop.advise("select url, count(*) from events group by url")?;
//! for statement in &advice.statements {
//!     for stage in &statement.stages {
//!         println!("{}: {}", stage.name, stage.explanation);
//!     }
//!     for change in &statement.recommended {
//!         println!("SET {}={};", change.key, change.value);
//!     }
//! }
//! # Ok::<(), hivetune::Error>(())
//! ```
//!
//! Every call blocks. From async code, use a thread that may block.
//!
//! The default feature `cli` builds the command. With `default-features = false`, its dependencies are left out.

// Most modules hold a few items that only the command calls. The default build still finds those that nothing calls.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod advice;
mod base;
mod catalog;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod error;
mod estimate;
#[cfg(all(feature = "cli", any(fuzzing, test)))]
pub mod fuzzing;
mod glue;
mod hql;
mod input;
mod lake;
mod lint;
mod metastore;
mod paste;
mod plan;
mod report;
mod review;
mod rules;
mod session;
mod settings;
mod source;
mod template;
mod thrift;
mod transport;
mod warehouse;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use error::{Cause, Error};
pub use warehouse::{CheckOptions, Options, Warehouse};

/// What a [`Warehouse`] answers. Each type serializes as in the command's JSON.
pub mod reports {
    pub use crate::advice::likely::Range;
    pub use crate::advice::mappers::Mappers;
    pub use crate::advice::{Fit, Verdict};
    pub use crate::base::Engine;
    pub use crate::paste::failure::{Cause, Process};
    pub use crate::report::advise::{
        Advise, Counts, FailureView, Observed, OperatorView, PassView, Recommended, SettingView, StageView, Statement,
        TableView, Trial, TrialStage,
    };
    pub use crate::report::audit::{Audit, FullScan, PeriodScan, TableRow, Unreadable};
    pub use crate::report::describe::{Column, Key, Partition, Storage, Table};
    pub use crate::report::lint::{Lint, LintFinding, Plans, Unjudged};
    pub use crate::report::{AlsoMended, Context, FindingView, Foreign, Iceberg, TableTotals};
    pub use crate::rules::Severity;
}
