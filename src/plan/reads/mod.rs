//! What a statement needs of one table: which partitions, and the statistics of which columns.

mod key_tests;
pub mod placeholders;
mod predicate;
mod pruning;
mod window;

pub use placeholders::JOB_DAY;
pub use predicate::rows_where;
pub use pruning::Pruning;
use std::cell::Cell;
use std::sync::Arc;
pub use window::Window;

use chrono::NaiveDateTime;

use crate::base::Release;
use crate::catalog::partition_name::{self, NULL_VALUE, Values};
use crate::catalog::{DataType, LakeFormat, Selection, Table, TableKind, time_in};
use crate::plan::expr::Function::*;
use crate::plan::expr::eval::{Patterns, evaluate, fold};
use crate::plan::expr::{Column, Expr, Function, Value};
use crate::plan::reads::placeholders::tests_with_blanks;
use placeholders::Unfilled;

/// A column or a constant has no name.
const METASTORE_OPERATORS: [Function; 10] =
    [NotACall, And, Or, Equal, NotEqual, Less, AtMost, Greater, AtLeast, Between];

#[derive(Clone, Debug)]
pub struct Read {
    pub table: Arc<Table>,
    /// The stored columns that the statement uses.
    pub columns: Vec<String>,
    pub(super) filter: Option<Expr>,
    pub unfilled: Unfilled,
    is_sampled: bool,
    release: Release,
}

impl Read {
    pub(super) fn new(table: Arc<Table>, is_sampled: bool, release: Release) -> Self {
        Self { table, columns: Vec::new(), filter: None, unfilled: Unfilled::default(), is_sampled, release }
    }

    /// A test of partition names, which keeps those that the filter does not rule out (`PartitionPruner`).
    pub fn partition_test(&self) -> impl Fn(&str) -> bool {
        self.test_with(self.filter_on_keys())
    }

    /// The same, by the terms on the keys at some positions alone.
    pub fn test_of_keys<F: Fn(usize) -> bool>(&self, is_wanted: F) -> impl Fn(&str) -> bool + use<'_, F> {
        let is_wanted = |column: &Column| self.key_position(column).is_some_and(&is_wanted);
        self.test_with(self.filter_on(&is_wanted))
    }

    fn test_with(&self, filter: Option<Expr>) -> impl Fn(&str) -> bool {
        let patterns = Patterns::default();
        move |name| match filter.as_ref().and_then(|filter| value_in_partition(filter, &self.table, name, &patterns)) {
            Some(Value::Boolean(is_kept)) => is_kept,
            // A key that does not convert, such as `20240301` to a date, leaves Hive unsure, and it reads the partition.
            Some(Value::Null) => partition_name::values(name).all(|value| value != NULL_VALUE),
            _ => true,
        }
    }

    /// What the filter asks of the keys, as it is applied to their values.
    pub(super) fn filter_on_keys(&self) -> Option<Expr> {
        self.filter_on(&|column| is_key(column, &self.table))
    }

    /// What decides which files are read. Any column of an Iceberg table can rule one out.
    fn filter_for_source(&self) -> Option<Expr> {
        if self.table.is_iceberg() { self.filter.clone() } else { self.filter_on_keys() }
    }

    fn filter_on(&self, is_key: &dyn Fn(&Column) -> bool) -> Option<Expr> {
        let mut filter = on_keys(self.filter.as_ref()?, is_key)?;
        if self.release.prunes_times_as_text() && suits_metastore(&filter) {
            times_as_text(&mut filter);
        }
        Some(filter)
    }

    pub(super) fn key_position(&self, column: &Column) -> Option<usize> {
        self.table.partition_keys.iter().position(|key| *key.name == *column.name)
    }

    pub fn tests_key(&self, position: usize) -> bool {
        self.filter_on_keys().iter().flat_map(Expr::columns).any(|key| self.key_position(key) == Some(position))
    }

    /// For each key, the one value that the filter allows it, as a partition's name has it.
    pub fn fixed_values(&self) -> Values {
        let mut values = vec![None; self.table.partition_keys.len()];
        for term in self.filter_on_keys().map(|filter| filter.terms(And)).unwrap_or_default() {
            if let (
                Equal,
                [Expr::Column(key), Expr::Constant(value, ty)] | [Expr::Constant(value, ty), Expr::Column(key)],
            ) = term.call()
                && let Some(at) = self.key_position(key).filter(|_| ty.is_text() || !key.ty.is_text())
            {
                values[at] = value.cast(&key.ty).and_then(|it| it.as_text()).map(|text| text.to_string());
            }
        }
        values
    }

    pub(super) fn key_tests_with_blanks(&self) -> Vec<Expr> {
        self.filter_for_source().iter().flat_map(tests_with_blanks).cloned().collect()
    }

    /// Whether it tests a key against a placeholder for which no value can stand.
    pub fn has_open_placeholder(&self) -> bool {
        !self.key_tests_with_blanks().is_empty()
    }

    /// The dates and times that it compares the keys with.
    pub(super) fn times_named(&self) -> Vec<NaiveDateTime> {
        let filter = self.filter_on_keys();
        filter.iter().flat_map(Expr::walk).filter_map(|part| time_in(&part.constant()?.as_text()?)).collect()
    }

    /// Whether it does nothing with the keys but compare them.
    pub(super) fn is_plain(&self) -> bool {
        let is_plain = |part: &Expr| part.call().0 == In || METASTORE_OPERATORS.contains(&part.call().0);
        self.filter_on_keys().is_some_and(|filter| filter.walk().all(is_plain))
    }

    /// Why the partitions' names are not enough to apply the filter, if they are not.
    pub fn beyond_partition_names(&self) -> Option<String> {
        let filter = self.filter.as_ref()?;
        match filter.columns().find(|column| !is_key(column, &self.table)) {
            Some(column) => Some(format!("`{}` is not a partition key", column.name)),
            None => self.is_beyond_us(filter, None).then(|| "hivetune cannot work out this filter".to_owned()),
        }
    }

    /// Why Hive may read something other than we think.
    pub(super) fn doubt(&self, some_partition: Option<&str>) -> Option<String> {
        let name = &self.table.name;
        match self.table.kind() {
            _ if !self.release.is_mirrored() => {
                Some(format!("Hive {} is planned by the rules of {}", self.release, Release::OLDEST_MIRRORED))
            }
            _ if self.is_sampled => Some(format!("TABLESAMPLE is not modelled, so all of {name} is counted")),
            _ if some_partition == Some("") && self.filter.iter().flat_map(Expr::columns).any(|it| is_key(it, &self.table)) => {
                Some(format!("only the totals of {name} are known, so no partition is left out; paste those that the filter selects"))
            }
            TableKind::Files if self.has_open_placeholder() => None,
            TableKind::Files => self.filter.iter().flat_map(Expr::walk).any(|term| self.is_beyond_us(term, some_partition)).then(|| {
                format!("hivetune cannot work out a term of the filter on {name}, so it keeps partitions that Hive may skip")
            }),
            TableKind::Lake(LakeFormat::Iceberg) => Some(format!(
                "{name} is an Iceberg table, which Hive sizes by its snapshot's summary, or by files of statistics that are not read here"
            )),
            kind => Some(format!("{name} is kept as {kind}, whose own statistics Hive may use in place of the metastore's")),
        }
    }

    pub(super) fn terms_on_keys(&self) -> impl Iterator<Item = &Expr> {
        self.filter.iter().flat_map(Expr::walk).filter(|term| is_on_keys(term, &self.table))
    }

    /// Whether a term on the keys alone has a function that we cannot run. Without a partition to try it on, one
    /// is made up.
    fn is_beyond_us(&self, term: &Expr, partition: Option<&str>) -> bool {
        let made_up = || vec!["k=1"; self.table.partition_keys.len()].join("/");
        is_on_keys(term, &self.table) && *term.ty() == DataType::Boolean && {
            let partition = partition.map_or_else(made_up, str::to_owned);
            value_in_partition(term, &self.table, &partition, &Patterns::default()).is_none()
        }
    }
}

pub(super) fn is_key(column: &Column, table: &Table) -> bool {
    table.partition_keys.iter().any(|key| *key.name == *column.name)
}

pub(super) fn is_on_keys(term: &Expr, table: &Table) -> bool {
    is_on(term, &|column| is_key(column, table))
}

fn is_on(term: &Expr, is_key: &dyn Fn(&Column) -> bool) -> bool {
    term.columns().next().is_some() && term.columns().all(is_key) && term.is_deterministic()
}

/// What a filter asks of the keys alone. None if it may pass whatever they are.
fn on_keys(filter: &Expr, is_key: &dyn Fn(&Column) -> bool) -> Option<Expr> {
    match filter.call() {
        (And, terms) => Some(Expr::joined(And, terms.iter().filter_map(|term| on_keys(term, is_key)).collect())),
        (Or, terms) => Some(Expr::joined(Or, terms.iter().map(|term| on_keys(term, is_key)).collect::<Option<_>>()?)),
        // Hive marks what it cannot tell with NULL, and so takes any NULL for such a mark.
        _ if filter.walk().any(|part| part.constant() == Some(&Value::Null)) => None,
        _ => (*filter == Expr::FALSE || is_on(filter, is_key)).then(|| filter.clone()),
    }
}

/// Whether the metastore's database applies the filter. Hive's own functions apply any other.
fn suits_metastore(filter: &Expr) -> bool {
    filter.walk().all(|part| METASTORE_OPERATORS.contains(&part.call().0))
}

/// As text, `2024-03-01` comes before its own midnight.
fn times_as_text(filter: &mut Expr) {
    let Expr::Call(_, args, _) = filter else { return };
    let has_text_key = args.iter().filter_map(Expr::column).any(|key| key.ty.is_text());
    for arg in args {
        match has_text_key && arg.ty().is_time() {
            true => *arg = fold(arg.clone().cast(DataType::String)),
            false => times_as_text(arg),
        }
    }
}

/// The terms of a scan's filter that may still drop rows of the selected partitions. Hive keeps some of the others too.
pub fn left_by_pruning(condition: &Expr, selection: &Selection) -> Expr {
    let (table, patterns) = (&selection.table, Patterns::default());
    let can_prune = |term: &Expr| {
        selection.parts.first().is_some_and(|part| value_in_partition(term, table, &part.name, &patterns).is_some())
    };
    let mut terms = condition.clone().terms(And);
    terms.retain(|term| !(is_on_keys(term, table) && can_prune(term)));
    Expr::joined(And, terms)
}

/// None if the expression needs more than the partition's keys.
pub(super) fn value_in_partition(expr: &Expr, table: &Table, partition: &str, patterns: &Patterns) -> Option<Value> {
    let is_null_text = Cell::new(false);
    let lookup = |column: &Column, null_text: Value| {
        let at =
            table.partition_keys.iter().position(|key| *key.name == *column.name).filter(|_| !partition.is_empty())?;
        match partition_name::values(partition).nth(at)? {
            text if text != NULL_VALUE => Value::Text(text.into()).cast(&column.ty),
            _ if column.ty.is_text() => {
                is_null_text.set(true);
                Some(null_text)
            }
            _ => Some(Value::Null),
        }
    };
    let as_null = evaluate(expr, &|column| lookup(column, Value::Null), patterns);
    // The metastore compares the NULL partition of a text key by its name, so `key > 'A'` selects it.
    match is_null_text.get() && suits_metastore(expr) {
        true => evaluate(expr, &|column| lookup(column, Value::Text(NULL_VALUE.into())), patterns),
        false => as_null,
    }
}
