//! Subqueries in expressions, as the joins that Hive makes of them (`HiveSubQueryRemoveRule`).
//!
//! A subquery is bound where it stands, and leaves a call of `subquery` with its number and its join's terms. So the
//! terms go through any rewriting of the expression, before the join is added.

use super::binder::{Binder, Subquery};
use super::block::Block;
use super::correlation::Lifter;
use super::failure::{Binding, invalid};
use crate::base::{Release, Span};
use crate::catalog::DataType;
use crate::hql::ast::{self, JoinKind};
use crate::plan::conditions::inlining::fixed_by;
use crate::plan::descriptors::{Aggregate, defined, unchanged};
use crate::plan::expr::Function::{self, *};
use crate::plan::expr::{Column, Expr, Udaf};
use crate::plan::logical::{Node, Op, Origin};

const UNTIED_OTHERWISE: &str = "Hive unties this kind of correlated subquery with joins that are not modelled";

pub enum Use {
    Value,
    Exists,
    Among(Expr),
}

/// A subquery's rows, untied from the outer query.
struct Untied {
    node: Node,
    columns: Vec<Column>,
    terms: Vec<Expr>,
    keys: Vec<Column>,
    is_one_aggregate: bool,
}

impl Binder<'_> {
    pub(super) fn subquery(&mut self, usage: Use, query: &ast::Query, span: Span, block: &Block) -> Binding<Expr> {
        self.features.subquery = true;
        let main = self.untied(query, span, block)?;
        let (subjects, is_scalar) = match &usage {
            Use::Among(Expr::Call(Struct, fields, _)) if main.columns.len() > 1 => (fields.clone(), false),
            Use::Among(subject) => (vec![subject.clone()], false),
            other => (Vec::new(), matches!(other, Use::Value)),
        };
        if !matches!(usage, Use::Exists) && main.columns.len() != subjects.len().max(1) {
            return Err(invalid(
                span,
                format!("this subquery gives {} columns; it must give {}", main.columns.len(), subjects.len().max(1)),
            ));
        }
        if is_scalar && !main.terms.is_empty() && !self.tuning.release.decorrelates_cleanly() {
            self.doubt(UNTIED_OTHERWISE);
        }
        let is_checked = is_scalar && !(main.is_one_aggregate && self.tuning.release.trusts_single_rows());
        // IN needs the counts where it matters whether its answer is false or NULL.
        let counter = (is_checked || !subjects.is_empty() && !block.required.contains(&span))
            .then(|| self.counter(query, span, block, is_scalar))
            .transpose()?;
        let (counter, counter_terms) = counter.map_or((None, Vec::new()), |(node, terms)| (Some(node), terms));

        let matches = subjects
            .iter()
            .zip(&main.columns)
            .map(|(subject, column)| Expr::test(Equal, vec![subject.clone(), column.into()]));
        let args = [
            vec![Expr::int(self.subqueries.len() as i64)],
            counter_terms.clone(),
            main.terms.clone(),
            matches.collect(),
        ]
        .concat();
        let ty = if is_scalar { main.columns[0].ty.clone() } else { DataType::Boolean };
        self.subqueries.push(Some(Subquery {
            value: is_scalar.then(|| Expr::from(&main.columns[0])),
            keys: main.columns.iter().take(subjects.len()).chain(&main.keys).cloned().collect(),
            subject_at: (!subjects.is_empty()).then_some(main.terms.len()),
            is_correlated: !main.terms.is_empty(),
            node: main.node,
            counter,
            counter_terms: counter_terms.len(),
        }));
        Ok(Expr::Call(Function::Subquery, args, ty))
    }

    fn untied(&mut self, query: &ast::Query, span: Span, block: &Block) -> Binding<Untied> {
        self.grow(span)?;
        let joins = self.features.joins;
        let aggregates = block.found.as_ref().map_or(&[][..], |found| &found.aggregates);
        let mut scope = block.scope.clone();
        scope.aggregates = aggregates.to_vec();
        self.outer.push(scope);
        let relation = self.query(query, true);
        self.outer.pop();
        // Hive has counted the joins before it looks into a subquery.
        self.features.joins = joins;
        let (mut node, columns) =
            relation.map(|it| (it.node, it.columns.into_iter().map(|(_, column)| column).collect()))?;
        let is_one_aggregate = gives_one_row(&node, self.tuning.release);
        let outer: Vec<Column> =
            block.scope.entries().iter().map(|entry| &entry.column).chain(defined(aggregates)).cloned().collect();
        let mut lifter =
            Lifter { outer: &outer, release: self.tuning.release, is_cost_based: self.is_cost_based, is_exact: true };
        let terms = lifter.lift(&mut node);
        if !lifter.is_exact {
            self.doubt(UNTIED_OTHERWISE);
        }
        Ok(Untied { node, columns, keys: lifter.own_columns(&terms), terms, is_one_aggregate })
    }

    /// Its last two columns are the count of the rows, and that of the values.
    fn counter(&mut self, query: &ast::Query, span: Span, block: &Block, is_check: bool) -> Binding<(Node, Vec<Expr>)> {
        let Untied { node, columns, terms, keys, .. } = self.untied(query, span, block)?;
        let calls = vec![
            self.columns.call(Udaf::Count, Vec::new()),
            self.columns.call(Udaf::Count, vec![(&columns[0]).into()]),
        ];
        let check = Expr::Call(SqCountCheck, vec![(&calls[0].0).into()], DataType::BigInt);
        let node = node
            .grouped(&keys, calls)
            .filtered(is_check.then(|| Expr::test(AtMost, vec![check, Expr::int(1)])).into_iter().collect());
        Ok((node.select_all(), terms))
    }

    /// Binds a WHERE or HAVING.
    pub(super) fn condition(&mut self, written: &ast::Expr, block: &mut Block) -> Binding<Expr> {
        let mut pending = vec![written];
        while let Some(term) = pending.pop() {
            match &term.kind {
                ast::ExprKind::Call(name, terms) if name == "and" => pending.extend(terms),
                ast::ExprKind::InQuery(..) => block.required.push(term.span),
                _ => {}
            }
        }
        block.is_filter = block.found.is_none();
        let bound = self.expr(written, block);
        block.is_filter = false;
        bound
    }

    /// The rows that meet a WHERE or HAVING.
    pub(super) fn filter(&mut self, mut node: Node, condition: Expr) -> Node {
        if !condition.walk().any(|part| part.call().0 == Function::Subquery) {
            return node.then(Op::Filter(condition));
        }
        let mut terms = Vec::new();
        for mut term in condition.terms(And) {
            match self.take(&term, |it| it.value.is_none()) {
                Some((subquery, mut conditions)) => {
                    conditions.drain(..subquery.counter_terms);
                    let Subquery { node: right, keys, is_correlated, .. } = subquery;
                    node = tied(node, JoinKind::Semi, right.select(unchanged(&keys)), conditions, is_correlated);
                }
                None => {
                    node = self.join_subqueries(node, &mut term);
                    terms.push(term);
                }
            }
        }
        node.filtered(terms)
    }

    /// The subquery that an expression stands for and its terms, if it is one that is wanted and not yet joined.
    fn take(&mut self, expr: &Expr, is_wanted: impl Fn(&mut Subquery) -> bool) -> Option<(Subquery, Vec<Expr>)> {
        let (Function::Subquery, [number, terms @ ..]) = expr.call() else { return None };
        Some((self.subqueries[number.constant()?.as_i64()? as usize].take_if(is_wanted)?, terms.to_vec()))
    }

    /// Joins each subquery of `expr` to `node`, and puts its result in its place.
    pub(super) fn join_subqueries(&mut self, mut node: Node, expr: &mut Expr) -> Node {
        let is_negated = expr.call().0 == Not;
        let Expr::Call(_, args, _) = expr else { return node };
        if is_negated && let Some((subquery, terms)) = self.take(&args[0], |it| it.value.is_none()) {
            (node, *expr) = if self.is_cost_based || subquery.keys.is_empty() {
                self.join_test(node, subquery, terms, true)
            } else {
                join_missing(node, subquery, terms)
            };
            return node;
        }
        node = args.iter_mut().fold(node, |node, arg| self.join_subqueries(node, arg));
        match self.take(expr, |_| true) {
            Some((
                Subquery { node: right, value: Some(value), is_correlated, counter, counter_terms, .. },
                mut terms,
            )) => {
                let kind = if is_correlated { JoinKind::Left } else { JoinKind::Inner };
                let own = terms.split_off(counter_terms);
                node = counter
                    .into_iter()
                    .fold(node, |node, counter| tied(node, kind, counter, terms.clone(), is_correlated));
                *expr = value;
                tied(node, JoinKind::Left, right, own, is_correlated)
            }
            Some((subquery, terms)) => {
                let (node, is_missing) = self.join_test(node, subquery, terms, false);
                *expr = Expr::test(Not, vec![is_missing]);
                node
            }
            None => node,
        }
    }

    /// An outer join with the subquery's distinct keys, and the term that holds where it found no match.
    fn join_test(
        &mut self,
        mut node: Node,
        subquery: Subquery,
        mut terms: Vec<Expr>,
        is_negated: bool,
    ) -> (Node, Expr) {
        let Subquery { node: right, keys, subject_at, is_correlated, counter, counter_terms, .. } = subquery;
        let (own, mark) = (terms.split_off(counter_terms), self.columns.define(Expr::TRUE));
        let mut is_missing = Expr::test(IsNull, vec![(&mark.0).into()]);
        if let (Some(counter), Some(at)) = (counter, subject_at) {
            let counts: Vec<Expr> = counter.outputs().iter().rev().take(2).map(Expr::from).collect();
            let is_empty = Expr::test(Equal, vec![counts[1].clone(), Expr::bigint(0)]);
            let is_known = own[at].call().1[0].clone().not_null();
            // In a filter, Calcite sees that an IN which is NULL is as good as false.
            if is_negated || !self.tuning.release.normalizes_predicates() {
                is_missing = Expr::test(And, vec![is_missing, is_known, Expr::test(AtLeast, counts)]);
            }
            is_missing = Expr::test(Or, vec![is_empty, is_missing]);
            node =
                tied(node, if is_correlated { JoinKind::Left } else { JoinKind::Inner }, counter, terms, is_correlated);
        }
        let is_anti_join = self.tuning.anti_joins && is_negated && is_correlated && subject_at.is_none();
        let right = if is_anti_join { right } else { right.grouped(&keys, Vec::new()) };
        (
            tied(node, JoinKind::Left, right.select([unchanged(&keys), vec![mark]].concat()), own, is_correlated),
            is_missing,
        )
    }
}

/// Whether Hive sees that a subquery needs no count of its rows.
fn gives_one_row(subquery: &Node, release: Release) -> bool {
    let is_passed = |node: &&Node| matches!(node.op, Op::Select(_) | Op::Filter(_));
    let Some(node @ Node { op: Op::Aggregate(aggregate), .. }) = subquery.chain().find(|it| !is_passed(it)) else {
        return false;
    };
    if !release.removes_needless_counts() {
        let blocks = subquery.chain().take_while(is_passed).filter(|it| matches!(it.op, Op::Select(_))).count();
        return aggregate.keys.is_empty() && blocks <= 1;
    }
    let fixed = if let Op::Filter(condition) = &node.input().op { fixed_by(condition, true) } else { Vec::new() };
    aggregate.keys.iter().all(|(_, key)| fixed.iter().any(|(column, _)| key.column() == Some(column)))
}

/// Without Calcite (`QBSubQuery`), NOT EXISTS and NOT IN are an outer join that keeps the rows with no match. NOT IN
/// first makes sure that the subquery has no NULL.
fn join_missing(mut node: Node, subquery: Subquery, mut terms: Vec<Expr>) -> (Node, Expr) {
    let Subquery { node: right, keys, is_correlated, counter, counter_terms, .. } = subquery;
    if let Some(mut counter) = counter.filter(|_| !is_correlated) {
        let grouping = &mut counter.inputs[0];
        if let Op::Aggregate(Aggregate { calls, .. }) = &mut grouping.op {
            let values = calls.pop().map_or(Vec::new(), |(_, call)| call.args);
            let is_zero = Expr::test(Equal, vec![(&calls[0].0).into(), Expr::bigint(0)]);
            grouping.inputs[0].update(|rows| rows.filtered(vec![Expr::test(IsNull, values)]));
            node = tied(node, JoinKind::Semi, counter.inputs.remove(0).filtered(vec![is_zero]), Vec::new(), false);
        }
    }
    let is_missing = Expr::test(IsNull, vec![(&keys[0]).into()]);
    (tied(node, JoinKind::Left, right, terms.split_off(counter_terms), is_correlated), is_missing)
}

fn tied(left: Node, kind: JoinKind, right: Node, terms: Vec<Expr>, is_correlated: bool) -> Node {
    let mut node = left.join(kind, right, terms);
    if let Op::Join(join) = &mut node.op {
        join.origin = if is_correlated { Origin::CorrelatedSubquery } else { Origin::Subquery };
    }
    node
}
