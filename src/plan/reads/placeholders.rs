//! Values that a scheduler or a shell fills in, and that we were not given.
//!
//! Hive sees constants there and folds them, so such a statement is bound twice. The first time each placeholder is an
//! opaque call, which shows what it is compared with. `filling` then makes up values that suit, and the statement is
//! bound again with those. A placeholder for which no value can stand stays opaque.

use std::collections::HashMap;

use chrono::NaiveDate;

use crate::catalog::DataType;
use crate::hql::Placeholder;
use crate::plan::expr::{Expr, Function, Value};

/// The day for which the job is taken to run. It is later than any real partition, and a month or a year up to it is
/// as long as one can be. It is a Saturday, so that Java's `YYYY` still gives its year.
pub const JOB_DAY: NaiveDate = NaiveDate::from_ymd_opt(2078, 12, 31).unwrap();

/// What the placeholders in a read's filter ask of its partition keys.
#[derive(Clone, Debug, Default)]
pub struct Unfilled {
    pub placeholders: Vec<Placeholder>,
    /// The day that a window without an end runs to. None if no placeholder stands for a time.
    pub job_day: Option<NaiveDate>,
    /// The partition whose values were taken for the keys that hold no time.
    pub like: Option<Box<str>>,
}

/// A string or a bare value that holds placeholders.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blank {
    pub text: String,
    pub is_bare: bool,
    /// Where it stands, if that is in a filter. Elsewhere equal text must bind to equal expressions, for GROUP BY.
    pub place: Option<usize>,
}

/// The blanks of a statement.
#[derive(Clone, Debug, Default)]
pub struct Blanks {
    all: Vec<Blank>,
    numbers: HashMap<Blank, usize>,
    /// By number. None where it was decided that no value can stand.
    pub values: HashMap<usize, Option<String>>,
}

impl Blanks {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn all(&self) -> &[Blank] {
        &self.all
    }

    /// `IN (${ids})` may be a list of any length, so no one value can stand for it.
    pub fn note_item_of_list(&mut self, item: &Expr) {
        let is_list = |blank: &Blank| blank.is_bare && blank.placeholders().any(|it| it.days.is_none());
        self.values.extend(number_of(item).filter(|&number| is_list(&self.all[number])).map(|number| (number, None)));
    }

    /// Its value, or else an opaque call.
    pub fn bind(&mut self, blank: Blank) -> Expr {
        let number = *self.numbers.entry(blank.clone()).or_insert(self.all.len());
        self.all.extend((number == self.all.len()).then(|| blank.clone()));
        match self.values.get(&number) {
            Some(Some(value)) => blank.constant(value),
            _ => {
                let ty = if blank.is_bare { DataType::BigInt } else { DataType::String };
                Expr::Call(Function::Placeholder, vec![Expr::bigint(number as i64)], ty)
            }
        }
    }
}

impl Blank {
    pub fn placeholders(&self) -> impl Iterator<Item = Placeholder> + use<> {
        Placeholder::all_in(&self.text).into_iter().map(|(_, placeholder)| placeholder)
    }

    /// Its text with a value in the place of each placeholder.
    pub fn filled(&self, mut value: impl FnMut(&Placeholder) -> String) -> String {
        let (mut filled, mut copied) = (String::new(), 0);
        for (span, placeholder) in Placeholder::all_in(&self.text) {
            filled += &self.text[copied..span.start];
            filled += &value(&placeholder);
            copied = span.end;
        }
        filled + &self.text[copied..]
    }

    /// A bare value that is no number brings its own quotes.
    pub fn constant(&self, value: &str) -> Expr {
        match value.parse::<i64>() {
            Ok(number) if self.is_bare && i32::try_from(number).is_ok() => Expr::int(number),
            Ok(number) if self.is_bare => Expr::bigint(number),
            _ => Expr::text(value),
        }
    }
}

/// The number of the blank that an opaque call stands for.
pub fn number_of(expr: &Expr) -> Option<usize> {
    match expr.call() {
        (Function::Placeholder, [Expr::Constant(Value::Whole(number), _)]) => Some(*number as usize),
        _ => None,
    }
}

pub fn numbers_in(expr: &Expr) -> impl Iterator<Item = usize> {
    expr.walk().filter_map(number_of)
}

pub fn has_blank(expr: &Expr) -> bool {
    numbers_in(expr).next().is_some()
}

/// The tests that AND, OR and NOT combine into a condition, if they hold a blank.
pub fn tests_with_blanks(condition: &Expr) -> Vec<&Expr> {
    match condition.call() {
        (Function::And | Function::Or | Function::Not, terms) => terms.iter().flat_map(tests_with_blanks).collect(),
        _ => has_blank(condition).then_some(condition).into_iter().collect(),
    }
}
