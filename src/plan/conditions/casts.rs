//! Comparisons with constants of another type.
//!
//! Take `dt >= date_sub('2024-03-08', 7)` on a string key. Calcite makes it `CAST(dt AS DATE) >= DATE '2024-03-01'`.
//! That still prunes partitions, but Hive has no statistics for a cast and cannot see that every partition passes,
//! so it keeps the filter and believes that a third of the rows are left. Without Calcite the comparison converts
//! its arguments as it runs, and the column stays bare.

use crate::base::Release;
use crate::catalog::DataType;
use crate::plan::expr::Function::{And, Between, In, Or};
use crate::plan::expr::eval::fold;
use crate::plan::expr::types::compared_as;
use crate::plan::expr::{Expr, Function, Value};
use crate::plan::optimizer::Optimizer;

pub fn convert(condition: &mut Expr, optimizer: Optimizer) {
    convert_comparisons(condition, optimizer);
    if optimizer.is_cost_based {
        null_as_false(condition, false, optimizer.tuning.release);
    }
}

fn convert_comparisons(expr: &mut Expr, optimizer: Optimizer) {
    let Expr::Call(name, args, _) = expr else { return };
    args.iter_mut().for_each(|arg| convert_comparisons(arg, optimizer));
    if *name == In && optimizer.tuning.release.splits_lists_by_type() && is_against_constants(args) {
        // Without Calcite, computed values are folded first, and so are narrowed as literals are.
        if !optimizer.is_cost_based && args[0].column().is_some_and(|column| column.ty.is_numeric()) {
            align_constants(args);
        }
        let mut lists = by_type(args);
        lists.iter_mut().for_each(|list| convert_arguments(In, list, optimizer));
        *expr = Expr::joined(Or, lists.into_iter().map(|list| Expr::test(In, list)).collect());
    } else if name.compares_two() || [In, Between].contains(name) {
        convert_arguments(*name, args, optimizer);
    }
}

fn convert_arguments(operator: Function, args: &mut [Expr], Optimizer { tuning, is_cost_based, .. }: Optimizer) {
    let is_cast = is_cost_based && (operator.compares_two() || tuning.release.casts_in_lists());
    if is_cast && is_against_constants(args) {
        add_casts(operator, args, tuning.release)
    } else if operator == In && args[0].ty().is_text() {
        // Unlike a comparison, a list makes text of its times, and `2024-03-01 00:00:00` matches no day.
        let times = args.iter_mut().filter(|arg| arg.constant().is_some() && arg.ty().is_time());
        times.for_each(|time| *time = fold(time.clone().cast(DataType::String)));
    } else {
        align_constants(args)
    }
}

/// Calcite sees that no row passes a comparison with NULL, such as that of a number with `'2024-03-01'`.
fn null_as_false(condition: &mut Expr, is_conjunct: bool, release: Release) {
    let Expr::Call(name, args, _) = condition else { return };
    let is_seen = release.folds_null_comparisons() || is_conjunct && release.folds_null_conjuncts();
    let has_null = args.iter().any(|arg| arg.constant() == Some(&Value::Null));
    match *name {
        And | Or => args.iter_mut().for_each(|term| null_as_false(term, *name == And, release)),
        _ if name.is_comparison() && is_seen && has_null => *condition = Expr::FALSE,
        _ => {}
    }
}

/// Whether all arguments but one are constants, and we know how each type converts.
fn is_against_constants(args: &[Expr]) -> bool {
    args.len() > 1
        && args.iter().filter(|arg| arg.constant().is_none()).count() == 1
        && args.iter().all(|arg| !arg.ty().is_nested() && *arg.ty() != DataType::Unknown)
}

/// The arguments of one `IN` for each type among the values.
fn by_type(args: &[Expr]) -> Vec<Vec<Expr>> {
    let mut lists: Vec<Vec<Expr>> = Vec::new();
    for value in &args[1..] {
        match lists.iter_mut().find(|list| is_same_kind(list[1].ty(), value.ty())) {
            Some(list) => list.push(value.clone()),
            None => lists.push(vec![args[0].clone(), value.clone()]),
        }
    }
    lists
}

/// `RexNodeConverter`. The first value of an `IN` decides for all.
fn add_casts(operator: Function, args: &mut [Expr], release: Release) {
    let deciding = args.iter().take(if operator == In { 2 } else { 3 });
    let ty = deciding.rfold(DataType::Void, |ty, arg| compared_as(arg.ty(), &ty));
    // The type checker has made the string a CHAR already.
    let is_char = |arg: &Expr| arg.column().is_some_and(|it| matches!(it.ty, DataType::Char(_)));
    if operator.compares_two() && ty == DataType::String && args.iter().any(is_char) {
        return;
    }
    for arg in args {
        let is_kept = is_same_kind(arg.ty(), &ty) || arg.ty().is_text() && ty.is_text() && !release.casts_short_text();
        if !is_kept {
            *arg = fold(arg.clone().cast(ty.clone()));
        }
    }
}

/// Decimals are compared as they are, whatever their digits.
fn is_same_kind(a: &DataType, b: &DataType) -> bool {
    a == b || matches!((a, b), (DataType::Decimal(..), DataType::Decimal(..)))
}

/// Gives all constants in a comparison the type of what they are compared with.
fn align_constants(args: &mut [Expr]) {
    if let Some(ty) = subject_of(args).map(|subject| subject.ty().clone()) {
        args.iter_mut().for_each(|arg| align(arg, &ty));
    }
}

pub fn subject_of(args: &[Expr]) -> Option<&Expr> {
    args.iter().find(|arg| arg.constant().is_none())
}

/// Converts a constant where that loses nothing.
pub fn align(arg: &mut Expr, ty: &DataType) {
    let Some(value) = arg.constant().filter(|value| **value != Value::Null) else { return };
    let converted = match ty {
        // A constant keeps its own digits beside a decimal column.
        DataType::Decimal(..) => value.as_f64().map(Value::Real),
        _ if ty.is_numeric() || ty.is_time() => value.cast(ty),
        _ => None,
    };
    if let Some(converted) = converted.filter(|it| it.compare(value).is_some_and(|order| order.is_eq())) {
        *arg = Expr::Constant(converted, ty.clone());
    }
}
