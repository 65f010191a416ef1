//! Turns a scan's filter into a predicate that a source can inspect.

use crate::catalog::{DataType, Literal, Predicate, Test};
use crate::plan::expr::Function::*;
use crate::plan::expr::{Column, Expr, Function, Value};
use crate::plan::reads::Read;

impl Read {
    /// For an Iceberg table the whole filter, and for any other what it asks of the partition keys.
    pub fn predicate(&self) -> Predicate {
        self.filter_for_source().map_or(Predicate::TRUE, |filter| rows_where(&filter, true))
    }
}

/// It holds for at least the rows for which `condition` has this truth.
pub fn rows_where(condition: &Expr, truth: bool) -> Predicate {
    let joined =
        |are_all: bool, terms: Vec<Predicate>| if are_all { Predicate::All(terms) } else { Predicate::Any(terms) };
    match condition.call() {
        _ if let Some(value) = condition.constant() => joined(*value == Value::Boolean(truth), Vec::new()),
        (operator @ (And | Or), terms) => {
            joined((operator == And) == truth, terms.iter().map(|term| rows_where(term, truth)).collect())
        }
        (Not, [inner]) => rows_where(inner, !truth),
        (IsTrue, [inner]) if truth => rows_where(inner, true),
        (IsFalse, [inner]) if truth => rows_where(inner, false),
        (Between, [subject, least, greatest]) => {
            let end = |(operator, end): (Function, &Expr)| Expr::test(operator, vec![subject.clone(), end.clone()]);
            rows_where(&Expr::joined(And, [(AtLeast, least), (AtMost, greatest)].map(end).into()), truth)
        }
        _ => {
            test(condition, truth).map_or(Predicate::TRUE, |(column, test)| Predicate::Test(column.name.clone(), test))
        }
    }
}

fn test(condition: &Expr, truth: bool) -> Option<(&Column, Test<Literal>)> {
    let listed = |values| if truth { Test::In(values) } else { Test::NotIn(values) };
    Some(match condition.call() {
        (NotACall, _) => (condition.column()?, Test::In(vec![Literal::Boolean(truth)])),
        (operator @ (IsNull | IsNotNull), [tested]) => {
            (subject(tested)?, if (operator == IsNull) == truth { Test::IsNull } else { Test::IsNotNull })
        }
        (In, [tested, values @ ..]) => {
            let column = subject(tested)?;
            (column, listed(values.iter().map(|it| literal(it, column)).collect::<Option<_>>()?))
        }
        (Like, [tested, Expr::Constant(Value::Text(pattern), _)]) if truth => {
            let start = pattern.strip_suffix('%').filter(|it| !it.contains(['%', '_', '\\']))?;
            (subject(tested)?, Test::StartsWith(Literal::Text(start.into())))
        }
        (operator, [left, right]) => {
            let is_turned = subject(left).is_none();
            let (tested, other) = if is_turned { (right, left) } else { (left, right) };
            let column = subject(tested)?;
            let value = literal(other, column)?;
            let is_upper_limit = matches!(operator, Less | AtMost) ^ is_turned == truth;
            let test = match (operator, is_upper_limit, matches!(operator, Less | Greater) == truth) {
                (Equal, ..) => listed(vec![value]),
                (NotEqual, ..) if truth => Test::NotIn(vec![value]),
                (NotEqual, ..) => Test::In(vec![value]),
                _ if !matches!(operator, Less | AtMost | Greater | AtLeast) => return None,
                (_, true, true) => Test::Less(value),
                (_, true, false) => Test::AtMost(value),
                (_, false, true) => Test::Greater(value),
                (_, false, false) => Test::AtLeast(value),
            };
            (column, test)
        }
        _ => return None,
    })
}

/// The column, even behind a cast that changes none of its values.
fn subject(tested: &Expr) -> Option<&Column> {
    let (Cast, [inner]) = tested.call() else { return tested.same_column() };
    let column = inner.same_column()?;
    let is_lossless = match (&column.ty, tested.ty()) {
        (from, DataType::BigInt | DataType::Double) if from.is_integer() => true,
        (from, DataType::Decimal(digits, scale)) if from.is_integer() => {
            digits.saturating_sub(*scale) >= if *from == DataType::BigInt { 19 } else { 10 }
        }
        (DataType::Decimal(digits, scale), DataType::Decimal(more, finer)) => {
            finer >= scale && more.saturating_sub(*finer) >= digits.saturating_sub(*scale)
        }
        (DataType::Float | DataType::Decimal(..), DataType::Double)
        | (DataType::Date | DataType::TimestampLocal, DataType::Timestamp) => true,
        _ => false,
    };
    is_lossless.then_some(column)
}

/// Beside a column of times or numbers, Hive reads text as one of those.
fn literal(constant: &Expr, beside: &Column) -> Option<Literal> {
    let constant = match constant.call() {
        (Cast, [inner]) if *constant.ty() == DataType::TimestampLocal => inner,
        _ => constant,
    };
    Some(match constant.constant()? {
        Value::Null => return None,
        text @ Value::Text(_) if beside.ty == DataType::Date => Literal::Date(text.as_time()?.date()),
        text @ Value::Text(_) if matches!(beside.ty, DataType::Timestamp | DataType::TimestampLocal) => {
            Literal::Timestamp(text.as_time()?)
        }
        text @ Value::Text(_) if beside.ty.is_numeric() => Literal::Real(text.as_f64()?),
        Value::Text(text) => Literal::Text(text.clone()),
        &Value::Boolean(value) => Literal::Boolean(value),
        &Value::Whole(value) => Literal::Whole(value),
        &Value::Real(value) => Literal::Real(value),
        &Value::Date(date) => Literal::Date(date),
        &Value::Timestamp(time) => Literal::Timestamp(time),
    })
}
