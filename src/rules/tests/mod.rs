//! The rules on small made-up tables. The live tests have real Hive make the same states, and run the repairs.

mod each_rule;
mod page;
mod repairs;

use std::sync::Arc;

use super::subject::{Shuffle, Subject};
use super::{Finding, RULES, Thresholds};
use crate::base::Release;
use crate::catalog::testing::{part, selection};
use crate::catalog::{Detail, Listing, Part, Selection, Table, TableName};
use crate::plan::{self, Context, Found, Tables};
use crate::settings::{Settings, Tuning};

const GB: i64 = 1_000_000_000;
/// Rows, raw bytes, bytes on disk and files.
const SOUND: [i64; 4] = [10_000_000, 2 * GB, GB, 4];
const UNCOUNTED: [i64; 4] = [-1, -1, 2 * GB, 4];
const LOADED: [i64; 4] = [0, 0, 2 * GB, 4];
const CRUMBS: [i64; 4] = [10_000_000, 2 * GB, GB, 5000];
const NOTHING: [i64; 4] = [0; 4];

/// A managed ORC table on a stock Hive 3.1, until a method changes that.
#[derive(Clone)]
struct Case {
    selection: Selection,
    release: Release,
    settings: Vec<(&'static str, &'static str)>,
}

fn of_parts(parts: Vec<Part>) -> Case {
    Case { selection: selection(parts), release: Release::V3_1, settings: Vec::new() }
}

fn table(figures: [i64; 4]) -> Case {
    of_parts(vec![part("", figures)])
}

/// Runs of partitions `k=00000` and so on, each run with its length and figures.
fn partitions(runs: &[(usize, [i64; 4])]) -> Case {
    let figures = runs.iter().flat_map(|&(count, figures)| std::iter::repeat_n(figures, count));
    of_parts(figures.enumerate().map(|(at, figures)| part(&format!("k={at:05}"), figures)).collect())
}

impl Case {
    fn on(self, release: Release) -> Self {
        Self { release, ..self }
    }

    fn set(mut self, key: &'static str, value: &'static str) -> Self {
        self.settings.push((key, value));
        self
    }

    fn with_table(mut self, change: impl FnOnce(&mut Table)) -> Self {
        change(Arc::make_mut(&mut self.selection.table));
        self
    }

    fn with_parts(mut self, change: impl FnMut(&mut Part)) -> Self {
        self.selection.parts.iter_mut().for_each(change);
        self
    }

    fn external(self) -> Self {
        self.with_table(|table| table.table_type = "EXTERNAL_TABLE".to_owned())
    }

    fn stored_as(self, input_format: &str) -> Self {
        self.with_table(|table| table.storage.input_format = Some(input_format.to_owned()))
    }

    fn parameter(self, key: &str, value: &str) -> Self {
        self.with_table(|table| drop(table.parameters.insert(key.to_owned(), value.to_owned())))
    }

    fn transactional(self) -> Self {
        self.parameter("transactional", "true")
    }

    fn counted_by_spark(self) -> Self {
        self.parameter("spark.sql.statistics.numRows", "1000")
    }

    fn listed(self, bytes: i64, files: i64) -> Self {
        let detail = Detail { listing: Some(Listing { bytes, files }), ..Detail::default() };
        self.with_parts(|part| part.detail = Some(Box::new(detail.clone())))
    }

    /// Each rule's own, not merged.
    fn findings(&self) -> Vec<Finding> {
        let mut settings = Settings::new(self.release.into(), []);
        self.settings.iter().for_each(|(key, value)| settings.set_by_flag(key, value, "--hiveconf").unwrap());
        let tuning = &Tuning::read(&settings).unwrap();
        let query = plan::whole_table_query(&self.selection.table.name, None);
        let context = Context { database: "db", tuning, now: Default::default(), is_traced: false };
        let prepared = plan::prepare(&query, &mut self.clone(), &context).unwrap();
        let plan = prepared.plan(std::slice::from_ref(&self.selection), tuning);
        let reduce = plan.stages.last().and_then(|stage| stage.reduce());
        let subject = Subject {
            selection: &self.selection,
            tuning,
            thresholds: &Thresholds::default(),
            full_scan: reduce.map(|reduce| Shuffle { reduce, likely_bytes: None, period: None }),
            columns: None,
        };
        RULES.iter().filter_map(|rule| rule.apply(&subject)).collect()
    }

    fn finding(&self, code: &str) -> Option<Finding> {
        self.findings().into_iter().find(|finding| finding.rule == code)
    }
}

impl Tables for Case {
    fn find(&mut self, _: &TableName) -> Result<Found, plan::Missing> {
        Ok(Found::Table(self.selection.table.clone()))
    }
}
