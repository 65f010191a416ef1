//! `(a = 1 AND b = 2) OR (a = 3 AND b = 4)` also says `a = 1 OR a = 3`, which can go below a join
//! (`HivePreFilteringRule`).

use super::{Op, Tree};
use crate::base::Release;
use crate::plan::conditions::MOST_TERMS_COMPARED;
use crate::plan::conditions::comparisons::with_lists_united;
use crate::plan::conditions::simplify::factor;
use crate::plan::expr::Function::{And, Between, In, Or};
use crate::plan::expr::{Column, Expr};
use crate::plan::pass::Given;

pub fn add_filters(Tree { root, computed_tests, .. }: &mut Tree, given: Given) {
    root.each_up(&mut |node| {
        let (Op::Filter(condition), [input]) = (&mut node.op, node.inputs.as_slice()) else { return };
        if matches!(input.op, Op::Scan(_)) {
            return;
        }
        let terms = condition.conjuncts().flat_map(|term| factored(term).terms(And));
        let mut implied: Vec<Expr> =
            terms.filter_map(|it| for_each_column(it, computed_tests, given.tuning.release)).flatten().collect();
        // A term that reaches its table alone is the top of a filter there, where lists are united.
        for scan in input.scans().filter(|_| given.tuning.point_lookup) {
            if let [only] = &mut implied.iter_mut().filter(|it| it.uses_only(&scan.columns)).collect::<Vec<_>>()[..] {
                **only = Expr::joined(Or, with_lists_united(only.clone().terms(Or)));
            }
        }
        if !implied.is_empty() {
            *condition = Expr::joined(And, [implied, vec![condition.clone()]].concat());
        }
    });
}

fn factored(term: &Expr) -> Expr {
    let alternatives = Some(term.clone().terms(Or)).filter(|it| it.len() <= MOST_TERMS_COMPARED);
    alternatives.and_then(|it| factor(&it)).unwrap_or_else(|| term.clone())
}

/// None unless the term is an OR of terms that each test one column.
fn for_each_column(term: Expr, computed: &[Expr], release: Release) -> Option<Vec<Expr>> {
    let with_columns = |alternative: Expr| {
        alternative
            .terms(And)
            .into_iter()
            .map(|it| Some((tested_column(&it, computed, release)?.clone(), it)))
            .collect()
    };
    let alternatives: Vec<Vec<(Column, Expr)>> = term.terms(Or).into_iter().map(with_columns).collect::<Option<_>>()?;
    let mut columns: Vec<&Column> = alternatives[0].iter().map(|(column, _)| column).collect();
    columns.retain(|column| alternatives.iter().all(|terms| terms.iter().any(|(it, _)| it == *column)));
    let of_column = |column: &Column| {
        alternatives.iter().flatten().filter(|(it, _)| it == column).map(|(_, term)| term.clone()).collect()
    };
    (alternatives.len() > 1).then(|| columns.into_iter().map(|column| Expr::joined(Or, of_column(column))).collect())
}

fn tested_column<'a>(term: &'a Expr, computed: &[Expr], release: Release) -> Option<&'a Column> {
    let is_taken = match term.call() {
        _ if release.prefilters_any_test() => true,
        (In | Between, _) => true,
        (operator, [Expr::Column(_), Expr::Constant(..)] | [Expr::Constant(..), Expr::Column(_)]) => {
            operator.is_comparison() && !computed.contains(term)
        }
        _ => false,
    };
    term.only_column().filter(|_| is_taken && term.is_deterministic())
}
