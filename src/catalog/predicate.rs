//! A filter in a form that a source can inspect, and pass on to a server or hold against the bounds of files.
//!
//! It is never stricter than the filter that it was made from: a term that it cannot express counts as true. There is
//! no NOT, since that would turn such a term into false.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime};

#[derive(Clone, Debug, PartialEq)]
pub enum Predicate<Subject = Arc<str>, Value = Literal> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Test(Subject, Test<Value>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test<Value> {
    IsNull,
    IsNotNull,
    Less(Value),
    AtMost(Value),
    Greater(Value),
    AtLeast(Value),
    In(Vec<Value>),
    NotIn(Vec<Value>),
    StartsWith(Value),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Boolean(bool),
    Whole(i64),
    Real(f64),
    Text(Arc<str>),
    Date(NaiveDate),
    Timestamp(NaiveDateTime),
}

impl<Subject, Value> Predicate<Subject, Value> {
    pub const TRUE: Self = Self::All(Vec::new());

    /// Puts `change`'s answer in the place of each test.
    pub fn map<S, V>(&self, change: &mut impl FnMut(&Subject, &Test<Value>) -> Predicate<S, V>) -> Predicate<S, V> {
        match self {
            Self::All(terms) => Predicate::All(terms.iter().map(|term| term.map(change)).collect()),
            Self::Any(terms) => Predicate::Any(terms.iter().map(|term| term.map(change)).collect()),
            Self::Test(subject, test) => change(subject, test),
        }
    }

    pub fn holds(&self, passes: &impl Fn(&Subject, &Test<Value>) -> bool) -> bool {
        match self {
            Self::All(terms) => terms.iter().all(|term| term.holds(passes)),
            Self::Any(terms) => terms.iter().any(|term| term.holds(passes)),
            Self::Test(subject, test) => passes(subject, test),
        }
    }
}

impl<Value> Test<Value> {
    /// The same test of other values. None if `change` has no answer for one.
    pub fn map<V>(&self, change: impl Fn(&Value) -> Option<V>) -> Option<Test<V>> {
        let each = |values: &[Value]| values.iter().map(&change).collect::<Option<Vec<V>>>();
        Some(match self {
            Test::IsNull => Test::IsNull,
            Test::IsNotNull => Test::IsNotNull,
            Test::Less(value) => Test::Less(change(value)?),
            Test::AtMost(value) => Test::AtMost(change(value)?),
            Test::Greater(value) => Test::Greater(change(value)?),
            Test::AtLeast(value) => Test::AtLeast(change(value)?),
            Test::In(values) => Test::In(each(values)?),
            Test::NotIn(values) => Test::NotIn(each(values)?),
            Test::StartsWith(value) => Test::StartsWith(change(value)?),
        })
    }
}
