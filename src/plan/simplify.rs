//! Simplifies a filter's condition. Its shape matters, since Hive guesses a share of the rows for each term.

use std::cmp::Ordering;

use super::comparisons;
use super::optimizer::Optimizer;
use crate::plan::eval::fold;
use crate::plan::expr::Expr;
use crate::plan::value::Value;

/// The searches for repeated terms take quadratic time, and a list this long is past guessing anyway.
pub const MOST_TERMS_COMPARED: usize = 300;
const OPPOSITES: [(&str, &str); 6] = [
    ("=", "<>"),
    ("<", ">="),
    (">", "<="),
    ("isnull", "isnotnull"),
    ("istrue", "isnottrue"),
    ("isfalse", "isnotfalse"),
];

pub fn simplify(condition: Expr, optimizer: Optimizer) -> Expr {
    let Optimizer { tuning, is_cost_based, .. } = optimizer;
    let Expr::Call(name, mut args, ty) = condition else { return condition };
    let is_modern = is_cost_based && tuning.release.normalizes_predicates();
    match (name, args.as_slice()) {
        ("and" | "or", _) => connect(name, args, optimizer),
        ("between", [_, Expr::Constant(low, _), Expr::Constant(high, _)])
            if is_modern && low.compare(high).is_some_and(Ordering::is_gt) =>
        {
            Expr::FALSE
        }
        ("isnotnull", [Expr::Call("+" | "-" | "*" | "/", operands, _)]) if is_modern => {
            connect("and", operands.iter().map(|it| fold(it.clone().not_null())).collect(), optimizer)
        }
        ("not", [_]) => negate(args.remove(0), optimizer),
        ("in", [_, _]) if is_cost_based && tuning.release.unwraps_single_values() => Expr::test("=", args),
        ("=", [_, other]) if is_cost_based && *other == Expr::TRUE => simplify(args.remove(0), optimizer),
        ("=", [_, other]) if is_modern && *other == Expr::FALSE => negate(args.remove(0), optimizer),
        _ => Expr::Call(name, args, ty),
    }
}

fn negate(condition: Expr, optimizer: Optimizer) -> Expr {
    let Optimizer { tuning, is_cost_based, .. } = optimizer;
    let not = |inner: Expr| fold(Expr::test("not", vec![inner]));
    let Expr::Call(name, mut args, ty) = condition else { return not(condition) };
    let opposite = OPPOSITES.iter().find_map(|&(a, b)| [(a, b), (b, a)].into_iter().find(|(it, _)| *it == name));
    match (name, opposite) {
        (_, Some((_, opposite))) => Expr::test(opposite, args),
        ("not", _) => simplify(args.remove(0), optimizer),
        ("and" | "or", _) => {
            connect(if name == "and" { "or" } else { "and" }, args.into_iter().map(not).collect(), optimizer)
        }
        ("in", _)
            if is_cost_based
                && args.len() as i32 <= tuning.most_in_values_expanded + 1
                && args[0].call().0 != "struct" =>
        {
            let subject = args.remove(0);
            Expr::joined("and", args.into_iter().map(|value| Expr::test("<>", vec![subject.clone(), value])).collect())
        }
        _ => match simplify(Expr::Call(name, args, ty), optimizer) {
            equal @ Expr::Call("=", ..) => negate(equal, optimizer),
            other => not(other),
        },
    }
}

fn connect(operator: &'static str, terms: Vec<Expr>, optimizer: Optimizer) -> Expr {
    let deciding = Value::Boolean(operator == "or");
    let mut terms: Vec<Expr> = terms.into_iter().flat_map(|term| simplify(term, optimizer).terms(operator)).collect();
    if let Some(at) = terms.iter().position(|term| term.constant() == Some(&deciding)) {
        return terms.swap_remove(at);
    }
    terms.retain(|term| !matches!(term.constant(), Some(Value::Boolean(_))));
    if optimizer.is_cost_based && terms.len() <= MOST_TERMS_COMPARED {
        terms = without_repeats(terms);
        if operator == "and" {
            return Expr::joined("and", comparisons::merge_conjuncts(terms, optimizer.tuning.release));
        } else if let Some(factored) = factor(&terms) {
            return simplify(factored, optimizer);
        }
    }
    Expr::joined(operator, if operator == "or" { comparisons::merge_disjuncts(terms, optimizer) } else { terms })
}

pub fn without_repeats(terms: Vec<Expr>) -> Vec<Expr> {
    let mut unique = Vec::new();
    for term in terms {
        if !unique.contains(&term) || !term.is_deterministic() {
            unique.push(term);
        }
    }
    unique
}

/// `(a AND b) OR (a AND c)` as `a AND (b OR c)`.
pub fn factor(alternatives: &[Expr]) -> Option<Expr> {
    let each: Vec<Vec<Expr>> = alternatives.iter().map(|it| it.clone().terms("and")).collect();
    let (first, others) = each.split_first().filter(|(_, others)| !others.is_empty())?;
    let mut common: Vec<Expr> =
        first.iter().filter(|term| others.iter().all(|it| it.contains(term))).cloned().collect();
    if common.is_empty() {
        return None;
    }
    let rest =
        |terms: Vec<Expr>| Expr::joined("and", terms.into_iter().filter(|term| !common.contains(term)).collect());
    common.push(Expr::joined("or", each.into_iter().map(rest).collect()));
    Some(Expr::joined("and", common))
}
