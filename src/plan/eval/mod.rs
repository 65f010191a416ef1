//! Works out the value of an expression, to fold constants and to prune partitions.

mod text;
mod time;

use std::cmp::Ordering;

use super::expr::{Column, Expr};
use super::value::Value;
use crate::catalog::DataType;
pub use text::Patterns;

/// None if the value depends on a column that `lookup` lacks, or on a function that we cannot run.
pub fn evaluate(expr: &Expr, lookup: &dyn Fn(&Column) -> Option<Value>, patterns: &Patterns) -> Option<Value> {
    let (name, args, ty) = match expr {
        Expr::Column(column) => return lookup(column),
        Expr::Constant(value, _) => return Some(value.clone()),
        Expr::Call(name, args, ty) => (*name, args, ty),
    };
    let each = args.iter().map(|arg| evaluate(arg, lookup, patterns));
    if name == "and" || name == "or" {
        return connect(name == "or", each);
    }
    let values: Vec<Value> = each.collect::<Option<_>>()?;
    let converted = |value: Option<&Value>| value.unwrap_or(&Value::Null).cast(ty);
    match (name, values.as_slice()) {
        ("isnull" | "isnotnull", [value]) => Some(Value::Boolean((*value == Value::Null) == (name == "isnull"))),
        ("istrue" | "isnottrue", [value]) => {
            Some(Value::Boolean((*value == Value::Boolean(true)) == (name == "istrue")))
        }
        ("isfalse" | "isnotfalse", [value]) => {
            Some(Value::Boolean((*value == Value::Boolean(false)) == (name == "isfalse")))
        }
        ("<=>", [a, b]) => Some(Value::Boolean(a == b || a.compare(b) == Some(Ordering::Equal))),
        ("in", [subject, options @ ..]) => {
            connect(true, options.iter().map(|option| Some(compare("=", subject, option))))
        }
        ("between", [subject, low, high]) => {
            connect(false, [compare(">=", subject, low), compare("<=", subject, high)].map(Some).into_iter())
        }
        ("coalesce", _) => converted(values.iter().find(|value| **value != Value::Null)),
        ("if" | "when", _) => converted(branch(&values, |test| *test == Value::Boolean(true))),
        ("case", [subject, branches @ ..]) => {
            converted(branch(branches, |it| it.compare(subject) == Some(Ordering::Equal)))
        }
        ("cast", [value]) => value.cast(ty),
        ("struct" | "named_struct" | "array" | "map" | "udf" | "concat_ws", _) if values.contains(&Value::Null) => None,
        _ if values.contains(&Value::Null) => Some(Value::Null),
        ("not", [Value::Boolean(value)]) => Some(Value::Boolean(!value)),
        ("=" | "<>" | "<" | "<=" | ">" | ">=", [a, b]) => Some(compare(name, a, b)),
        ("+" | "-", [_, _]) if ty.is_time() => time::shift(name, args, &values)?.cast(ty),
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

pub fn compare(operator: &str, a: &Value, b: &Value) -> Value {
    a.compare(b).map_or(Value::Null, |order| {
        Value::Boolean(match operator {
            "=" => order.is_eq(),
            "<>" => order.is_ne(),
            "<" => order.is_lt(),
            "<=" => order.is_le(),
            ">" => order.is_gt(),
            _ => order.is_ge(),
        })
    })
}

/// Pairs of a test and a result, then perhaps a default.
fn branch(values: &[Value], holds: impl Fn(&Value) -> bool) -> Option<&Value> {
    values.chunks(2).find(|pair| pair.len() == 1 || holds(&pair[0]))?.last()
}

fn arithmetic(name: &str, values: &[Value], ty: &DataType) -> Option<Value> {
    if let ([Value::Whole(a), Value::Whole(b)], true) = (values, ty.is_integer()) {
        let whole = match name {
            "+" => Some(a.wrapping_add(*b)),
            "-" => Some(a.wrapping_sub(*b)),
            "*" => Some(a.wrapping_mul(*b)),
            "%" => a.checked_rem(*b),
            "div" => a.checked_div(*b),
            "pmod" => a.checked_rem_euclid(*b),
            "&" => Some(a & b),
            "|" => Some(a | b),
            _ => return None,
        };
        return Some(whole.map_or(Value::Null, Value::Whole));
    }
    if let ("negative", [Value::Whole(a)]) = (name, values) {
        return Some(Value::Whole(a.wrapping_neg()));
    }
    let numbers: Vec<f64> = values.iter().map(|value| value.as_f64().unwrap_or(f64::NAN)).collect();
    let real = match (name, numbers.as_slice()) {
        ("+", [a, b]) => a + b,
        ("-", [a, b]) => a - b,
        ("*", [a, b]) => a * b,
        ("/", [a, b]) => a / b,
        ("%", [a, b]) => a % b,
        ("div", [a, b]) => (a / b).trunc(),
        ("pow" | "power", [a, b]) => a.powf(*b),
        ("negative", [a]) => -a,
        ("positive", [a]) => *a,
        ("abs", [a]) => a.abs(),
        ("floor", [a]) => a.floor(),
        ("ceil" | "ceiling", [a]) => a.ceil(),
        ("round", [a]) => a.round(),
        _ => return None,
    };
    Some(if real.is_finite() { Value::Real(real) } else { Value::Null })
}
