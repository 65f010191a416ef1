//! Works out the value of an expression, to fold constants and to prune partitions.

mod text;
mod time;

pub use text::Patterns;

use std::cmp::Ordering;

use super::Function::{self, *};
use super::column::Column;
use super::{Expr, Value};
use crate::catalog::DataType;

/// None if the value depends on a column that `lookup` lacks, or on a function that we cannot run.
pub fn evaluate(expr: &Expr, lookup: &dyn Fn(&Column) -> Option<Value>, patterns: &Patterns) -> Option<Value> {
    let (name, args, ty) = match expr {
        Expr::Column(column) => return lookup(column),
        Expr::Constant(value, _) => return Some(value.clone()),
        Expr::Call(name, args, ty) => (*name, args, ty),
    };
    let each = args.iter().map(|arg| evaluate(arg, lookup, patterns));
    if name == And || name == Or {
        return connect(name == Or, each);
    }
    let values: Vec<Value> = each.collect::<Option<_>>()?;
    let converted = |value: Option<&Value>| value.unwrap_or(&Value::Null).cast(ty);
    match (name, values.as_slice()) {
        (IsNull | IsNotNull, [value]) => Some(Value::Boolean((*value == Value::Null) == (name == IsNull))),
        (IsTrue | IsNotTrue, [value]) => Some(Value::Boolean((*value == Value::Boolean(true)) == (name == IsTrue))),
        (IsFalse | IsNotFalse, [value]) => Some(Value::Boolean((*value == Value::Boolean(false)) == (name == IsFalse))),
        (NullSafeEqual, [a, b]) => Some(Value::Boolean(a == b || a.compare(b) == Some(Ordering::Equal))),
        (In, [subject, options @ ..]) => {
            connect(true, options.iter().map(|option| Some(compare(Equal, subject, option))))
        }
        (Between, [subject, low, high]) => {
            connect(false, [compare(AtLeast, subject, low), compare(AtMost, subject, high)].map(Some).into_iter())
        }
        (Coalesce, _) => converted(values.iter().find(|value| **value != Value::Null)),
        (If | When, _) => converted(branch(&values, |test| *test == Value::Boolean(true))),
        (Case, [subject, branches @ ..]) => {
            converted(branch(branches, |it| it.compare(subject) == Some(Ordering::Equal)))
        }
        (Cast, [value]) => value.cast(ty),
        (Struct | NamedStruct | Array | Map | Unknown | ConcatWs, _) if values.contains(&Value::Null) => None,
        _ if values.contains(&Value::Null) => Some(Value::Null),
        (Not, [Value::Boolean(value)]) => Some(Value::Boolean(!value)),
        (Equal | NotEqual | Less | AtMost | Greater | AtLeast, [a, b]) => Some(compare(name, a, b)),
        (Plus | Minus, [_, _]) if ty.is_time() => time::shift(name, args, &values)?.cast(ty),
        _ if ty.is_numeric()
            && let Some(value) = arithmetic(name, &values, ty) =>
        {
            value.cast(ty)
        }
        _ => text::call(name, &values, patterns).or_else(|| time::call(name, &values)),
    }
}

/// An expression with its constant parts worked out. Its arguments must have been folded already.
pub fn fold(expr: Expr) -> Expr {
    let Expr::Call(_, args, ty) = &expr else { return expr };
    if args.is_empty() || args.iter().any(|arg| arg.constant().is_none()) || !expr.is_deterministic() {
        return expr;
    }
    if let (Function::Nullability, [constant]) = expr.call() {
        return constant.clone();
    }
    match evaluate(&expr, &|_| None, &Patterns::default()) {
        Some(value) => Expr::Constant(value, ty.clone()),
        None => expr,
    }
}

pub fn fold_all(expr: &mut Expr) {
    if let Expr::Call(_, args, _) = expr {
        args.iter_mut().for_each(fold_all);
        *expr = fold(std::mem::replace(expr, Expr::TRUE));
    }
}

/// AND or OR in SQL's three-valued logic. One `deciding` term settles it even if others are unknown.
fn connect(deciding: bool, terms: impl Iterator<Item = Option<Value>>) -> Option<Value> {
    let mut outcome = Some(Value::Boolean(!deciding));
    for term in terms {
        match term {
            Some(Value::Boolean(value)) if value == deciding => return term,
            Some(Value::Boolean(_)) => {}
            Some(_) => outcome = outcome.and(Some(Value::Null)),
            None => outcome = None,
        }
    }
    outcome
}

pub fn compare(operator: Function, a: &Value, b: &Value) -> Value {
    a.compare(b).map_or(Value::Null, |order| {
        Value::Boolean(match operator {
            Equal => order.is_eq(),
            NotEqual => order.is_ne(),
            Less => order.is_lt(),
            AtMost => order.is_le(),
            Greater => order.is_gt(),
            _ => order.is_ge(),
        })
    })
}

/// Pairs of a test and a result, then perhaps a default.
fn branch(values: &[Value], holds: impl Fn(&Value) -> bool) -> Option<&Value> {
    values.chunks(2).find(|pair| pair.len() == 1 || holds(&pair[0]))?.last()
}

fn arithmetic(name: Function, values: &[Value], ty: &DataType) -> Option<Value> {
    if let ([Value::Whole(a), Value::Whole(b)], true) = (values, ty.is_integer()) {
        let whole = match name {
            Plus => Some(a.wrapping_add(*b)),
            Minus => Some(a.wrapping_sub(*b)),
            Times => Some(a.wrapping_mul(*b)),
            Mod => a.checked_rem(*b),
            Div => a.checked_div(*b),
            Pmod => a.checked_rem_euclid(*b),
            BitAnd => Some(a & b),
            BitOr => Some(a | b),
            _ => return None,
        };
        return Some(whole.map_or(Value::Null, Value::Whole));
    }
    if let (Negative, [Value::Whole(a)]) = (name, values) {
        return Some(Value::Whole(a.wrapping_neg()));
    }
    let numbers: Vec<f64> = values.iter().map(|value| value.as_f64().unwrap_or(f64::NAN)).collect();
    let real = match (name, numbers.as_slice()) {
        (Plus, [a, b]) => a + b,
        (Minus, [a, b]) => a - b,
        (Times, [a, b]) => a * b,
        (Divide, [a, b]) => a / b,
        (Mod, [a, b]) => a % b,
        (Div, [a, b]) => (a / b).trunc(),
        (Power, [a, b]) => a.powf(*b),
        (Negative, [a]) => -a,
        (Positive, [a]) => *a,
        (Abs, [a]) => a.abs(),
        (Floor, [a]) => a.floor(),
        (Ceil, [a]) => a.ceil(),
        (Round, [a]) => a.round(),
        _ => return None,
    };
    Some(if real.is_finite() { Value::Real(real) } else { Value::Null })
}
