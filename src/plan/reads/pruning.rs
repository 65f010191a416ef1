//! Whether a read's filter can skip partitions at all.

use crate::catalog::Selection;
use crate::plan::Read;
use crate::plan::expr::eval::Patterns;
use crate::plan::expr::{Expr, Function, Value};
use crate::plan::reads::{is_key, is_on_keys, value_in_partition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// Whether or not it skips any today.
    Possible,
    /// Nothing that reaches the scan tests a key.
    NoTest,
    /// The partitions' names do not convert to the type that the test needs.
    Unconverted,
    /// Each test of a key also needs a stored column, or a random function.
    Mixed,
}

impl Read {
    pub fn pruning(&self, selection: &Selection) -> Pruning {
        let Some(filter) = &self.filter else { return Pruning::NoTest };
        let is_null_in = |term: &Expr, partition: &str| {
            value_in_partition(term, &self.table, partition, &Patterns::default()) == Some(Value::Null)
        };
        let converts = |term: &Expr| !selection.parts.iter().all(|part| is_null_in(term, &part.name));
        let tests_keys = |term: &Expr| is_on_keys(term, &self.table);
        let uses_key = |term: &Expr| term.columns().any(|column| is_key(column, &self.table));
        match () {
            () if narrows(filter, &|term| tests_keys(term) && converts(term)) => Pruning::Possible,
            () if narrows(filter, &tests_keys) => Pruning::Unconverted,
            () if filter.clone().terms(Function::And).iter().any(|it| uses_key(it) && !is_inferred(it)) => {
                Pruning::Mixed
            }
            () => Pruning::NoTest,
        }
    }
}

/// Whether no row passes the filter without passing a term of this kind.
fn narrows(filter: &Expr, is_of_kind: &dyn Fn(&Expr) -> bool) -> bool {
    match filter.call() {
        (Function::And, terms) => terms.iter().any(|term| narrows(term, is_of_kind)),
        (Function::Or, terms) => terms.iter().all(|term| narrows(term, is_of_kind)),
        _ => !is_inferred(filter) && is_of_kind(filter),
    }
}

/// Hive adds this test for each key of an inner join.
fn is_inferred(term: &Expr) -> bool {
    term.call().0 == Function::IsNotNull
}
