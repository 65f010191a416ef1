//! The rows of a join along a declared foreign key (`HiveRelMdRowCount.constraintsBasedAnalyzeJoinForPKFK`).

use super::rel::{Model, Rel};
use super::selectivity::guessed;
use crate::hql::ast::JoinKind;
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::keys::references::reference;
use crate::plan::logical::keys::{Operator, are_unique};
use crate::plan::logical::{Join, Op};

/// A join that drops no rows is given this many more, so that it is done last.
const PENALTY: f64 = 1e15;

impl Operator for Rel {
    fn op(&self) -> &Op {
        &self.op
    }

    fn inputs(&self) -> impl Iterator<Item = &Self> {
        self.inputs.iter().map(|input| &**input)
    }

    fn columns(&self) -> Vec<Column> {
        self.outputs()
    }
}

/// What is done to a parent table before the join.
#[derive(Clone, Copy)]
struct Path {
    /// Whether it only passes the key on, and tests nothing but a unique key.
    is_simple: bool,
    keeps_every_row: bool,
}

impl Model<'_> {
    pub(super) fn by_foreign_key(&self, join: &Join, rel: &Rel) -> Option<f64> {
        if !self.tuning.release.follows_foreign_keys() || join.kind == JoinKind::Full {
            return None;
        }
        let terms = join.terms();
        let to_parent = |side: usize| reference(rel, &terms, 1 - side).filter(|_| !join.kind.keeps(side));
        let (side, found) = match [0, 1].map(to_parent) {
            [Some(left), right] if right.is_none() || rel.inputs[1].rows >= rel.inputs[0].rows => (0, left),
            [_, right] => (1, right?),
        };
        let (parent, child) = (&rel.inputs[side], &rel.inputs[1 - side]);
        let keys = [0, 1].map(|side| found.pairs.iter().map(|pair| pair[side].clone()).collect::<Vec<_>>());
        let path = path_to(parent, &keys[side]);
        if path.keeps_every_row {
            return Some(parent.rows + PENALTY);
        }
        let mut share = parent.only_scan().map_or(1.0, |scan| parent.rows / scan.rows);
        if path.is_simple {
            share *= self.distinct(parent, &keys[side]) / self.distinct(child, &keys[1 - side]);
        }
        Some(child.rows * share.min(1.0) * guessed(&found.other_terms))
    }
}

fn path_to(rel: &Rel, key: &[Column]) -> Path {
    let other = Path { is_simple: false, keeps_every_row: false };
    match &rel.op {
        Op::Scan(_) => Path { is_simple: true, keeps_every_row: true },
        Op::Select(select) => {
            let source = |column: &Column| select.items.iter().find(|(it, _)| it == column)?.1.column().cloned();
            key.iter().map(source).collect::<Option<Vec<_>>>().map_or(other, |key| path_to(&rel.inputs[0], &key))
        }
        Op::Filter(condition) => {
            let terms: Vec<&Expr> = condition.conjuncts().filter(|term| !is_idle(term, rel)).collect();
            let tested: Vec<Column> = terms.iter().flat_map(|term| term.columns()).cloned().collect();
            let is_simple = are_unique(rel, &tested, false) && path_to(&rel.inputs[0], key).is_simple;
            Path { is_simple, keeps_every_row: terms.is_empty() }
        }
        _ => other,
    }
}

/// Whether it tests for NULL in a column whose statistics count none.
fn is_idle(term: &Expr, rel: &Rel) -> bool {
    let stats = |column: &Column| rel.only_scan()?.scanned.as_ref()?.column(column.key);
    matches!(term.call(), (Function::IsNotNull, [subject])
        if subject.column().is_none_or(|it| stats(it).is_some_and(|it| it.nulls == 0)))
}
