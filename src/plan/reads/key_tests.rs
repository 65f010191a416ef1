//! Splits a partition filter by key, so that a table of many partitions is searched and not gone through.

use std::sync::Arc;

use crate::catalog::{DataType, KeyTest};
use crate::plan::expr::Function::{And, AtLeast, AtMost, Between, Equal, Greater, Less};
use crate::plan::expr::eval::Patterns;
use crate::plan::expr::{Expr, Value};
use crate::plan::reads::{Read, value_in_partition};

impl Read {
    /// Each drops only names that `partition_test` drops too.
    pub fn key_tests(&self) -> Vec<KeyTest<'_>> {
        let terms = self.filter_on_keys().map_or_else(Vec::new, |filter| filter.terms(And));
        let test = |(position, key): (usize, &crate::catalog::Column)| {
            let is_own = |term: &&Expr| term.columns().all(|column| *column.name == *key.name);
            let own: Vec<Expr> = terms.iter().filter(is_own).cloned().collect();
            let (least, greatest): (Vec<_>, Vec<_>) = own.iter().map(ends).unzip();
            let (filter, patterns) = (Expr::joined(And, Some(own).filter(|it| !it.is_empty())?), Patterns::default());
            Some(KeyTest {
                position,
                least: least.into_iter().flatten().max(),
                greatest: greatest.into_iter().flatten().min(),
                may_keep: Box::new(move |name| {
                    value_in_partition(&filter, &self.table, name, &patterns) != Some(Value::Boolean(false))
                }),
            })
        };
        self.table.partition_keys.iter().enumerate().filter_map(test).collect()
    }
}

/// The least and the greatest text that a term allows its key.
fn ends(term: &Expr) -> (Option<Arc<str>>, Option<Arc<str>>) {
    let is_key = |expr: &Expr| expr.column().is_some_and(|column| column.ty == DataType::String);
    let text = |expr: &Expr| if let Some(Value::Text(text)) = expr.constant() { Some(text.clone()) } else { None };
    match term.call() {
        (Equal, [key, value] | [value, key]) if is_key(key) => (text(value), text(value)),
        (Greater | AtLeast, [key, least]) | (Less | AtMost, [least, key]) if is_key(key) => (text(least), None),
        (Less | AtMost, [key, greatest]) | (Greater | AtLeast, [greatest, key]) if is_key(key) => {
            (None, text(greatest))
        }
        (Between, [key, least, greatest]) if is_key(key) => (text(least), text(greatest)),
        _ => (None, None),
    }
}
