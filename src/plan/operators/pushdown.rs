//! Moves each term of a filter as near to its table as it can go.

use super::transitive::on_other_keys;
use super::{Graph, Id, Kind, Mode, Op};
use crate::plan::conditions::MOST_TERMS_COMPARED;
use crate::plan::conditions::inlining::through;
use crate::plan::conditions::simplify::{simplify, without_repeats};
use crate::plan::descriptors::{Explode, defined};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::optimizer::Optimizer;
use crate::plan::pass::Given;

/// `PredicatePushDown`, for a statement that Calcite has not rewritten.
pub fn all_filters(graph: &mut Graph, given: Given) {
    push(graph, given.optimizer, |_| true);
}

/// `SimplePredicatePushDown`. After Calcite, Hive moves a filter only across the SELECTs that follow a window or a
/// lateral view, and across that view.
pub fn after_calcite(graph: &mut Graph, given: Given) {
    let is_crossed = |op: Op| match op.kind() {
        Kind::Filter(condition) => {
            let source = op.parent().chain().find(|it| !matches!(it.kind(), Kind::Select(_))).map(Op::kind);
            matches!(source, Some(Kind::Ptf(_) | Kind::Explode(Explode { kept: Some(_), .. })))
                && condition.is_deterministic()
        }
        kind => matches!(kind, Kind::Select(_) | Kind::Explode(_)),
    };
    push(graph, given.optimizer.without_calcite(), is_crossed);
}

/// Goes from the last operator to the first. `is_crossed` says which filters move, and what they may pass.
fn push(graph: &mut Graph, optimizer: Optimizer, is_crossed: impl Fn(Op) -> bool) {
    let mut arrived: Vec<Vec<Expr>> = vec![Vec::new(); graph.size()];
    for id in graph.order().into_iter().rev() {
        let (op, mut terms) = (graph.get(id), std::mem::take(&mut arrived[id]));
        let parents: Vec<Id> = op.parents().map(|it| it.id).collect();
        let mut below = vec![Vec::new(); parents.len()];
        let moves = is_crossed(op);
        match op.kind() {
            Kind::Filter(condition) if moves || !terms.is_empty() => {
                terms.splice(0..0, condition.clone().terms(Function::And));
                if moves && !op.parent().branches() {
                    arrived[parents[0]] = terms.extract_if(.., |term| term.is_deterministic()).collect();
                }
                if moves && op.parent().branches() && matches!(op.parent().kind(), Kind::Join(_)) {
                    // Terms of one table set out on their own, get no further, and are put back in front.
                    let tables: Vec<Vec<Column>> = op.parent().parents().map(Op::outputs).collect();
                    terms.sort_by_key(|term| !tables.iter().any(|columns| term.uses_only(columns)));
                }
                match condition_of(terms, optimizer) {
                    Some(condition) => *graph.kind_mut(id) = Kind::Filter(condition),
                    None => graph.bypass(id),
                }
                continue;
            }
            _ if terms.is_empty() || !moves => {}
            Kind::Explode(Explode { kept: Some(_), outputs, .. }) => {
                let own: Vec<Expr> = terms.extract_if(.., |term| term.uses_only(outputs)).collect();
                terms.retain(|term| !descend(term, op, &mut below, optimizer));
                if let Kind::Explode(explode) = graph.kind_mut(id) {
                    explode.filter.extend(own);
                }
            }
            _ => {
                terms.sort_by_cached_key(|term| reads_of(term, op));
                terms.retain(|term| {
                    reads_of(term, op) == Some(Reads::Both) || !descend(term, op, &mut below, optimizer)
                });
                carry_across_keys(op, &mut below);
                if optimizer.tuning.release.carries_terms_through_equals() {
                    carry_through_equals(op, &mut below);
                }
            }
        }
        place(graph, id, terms, optimizer);
        for (parent, terms) in parents.into_iter().zip(below) {
            match graph.get(parent).branches() {
                // The other children need all its rows.
                true => _ = condition_of(terms, optimizer).map(|it| graph.insert_between(parent, id, Kind::Filter(it))),
                false => arrived[parent] = terms,
            }
        }
    }
}

/// To Hive the results of windows are a table of their own, and the other columns another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reads {
    Results,
    Others,
    /// Such a term does not pass the SELECT.
    Both,
}

/// What a term reads that stands after `op`. None unless that is a SELECT after a window.
fn reads_of(term: &Expr, op: Op) -> Option<Reads> {
    let is_select = |it: &Op| matches!(it.kind(), Kind::Select(_));
    op.chain().find(|it| !is_select(it)).filter(|it| it.id != op.id && matches!(it.kind(), Kind::Ptf(_)))?;
    let mut term = term.clone();
    op.chain().take_while(is_select).for_each(|it| term.inline(it.kind().definitions()));
    let is_result = |column: &Column| {
        op.chain().any(|it| matches!(it.kind(), Kind::Ptf(window) if defined(&window.calls).any(|it| it == column)))
    };
    Some(match (term.columns().any(is_result), term.columns().all(is_result)) {
        (true, true) => Reads::Results,
        (true, false) => Reads::Both,
        (false, _) => Reads::Others,
    })
}

/// Tests `terms` after an operator, in the filter that is there already or in a new one.
fn place(graph: &mut Graph, id: Id, mut terms: Vec<Expr>, optimizer: Optimizer) {
    if terms.is_empty() {
        return;
    }
    if let Some(filter) = graph.get(id).only_child()
        && let Kind::Filter(condition) = filter.kind()
    {
        terms.extend(condition.clone().terms(Function::And));
        graph.bypass(filter.id);
    }
    if let Some(condition) = condition_of(terms, optimizer) {
        graph.insert_after(id, Kind::Filter(condition));
    }
}

/// None if every row passes.
fn condition_of(terms: Vec<Expr>, optimizer: Optimizer) -> Option<Expr> {
    let terms = if terms.len() <= MOST_TERMS_COMPARED { without_repeats(terms) } else { terms };
    Some(simplify(Expr::joined(Function::And, terms), optimizer)).filter(|it| it.constant() != Expr::TRUE.constant())
}

/// Hands a term to the parents that can apply it. False if it must stay after `op`.
pub fn descend(term: &Expr, op: Op, below: &mut [Vec<Expr>], optimizer: Optimizer) -> bool {
    let passed = match op.kind() {
        Kind::ReduceSink(_) => Some(term.clone()),
        Kind::Select(select) => through(term, &select.items, optimizer),
        Kind::GroupBy(grouping) => {
            let (aggregate, keys) = (&grouping.aggregate, &grouping.aggregate.keys);
            let is_on_keys = !keys.is_empty() && term.columns().all(|column| defined(keys).any(|key| key == column));
            let is_plain = |(column, key): &(Column, Expr)| key.column() == Some(column);
            match grouping.mode {
                Mode::Partials | Mode::MergePartial => (is_on_keys && keys.iter().all(is_plain)).then(|| term.clone()),
                _ if optimizer.tuning.release.respects_grouping_sets() && !aggregate.has_in_every_set(term) => None,
                _ => is_on_keys.then(|| through(term, keys, optimizer)).flatten(),
            }
        }
        Kind::Explode(explode) => explode.kept.as_ref().filter(|kept| term.uses_only(kept)).map(|_| term.clone()),
        Kind::Union(union) => {
            below.iter_mut().zip(union.for_each_side(term)).for_each(|(terms, term)| terms.push(term));
            return true;
        }
        Kind::Join(join) => {
            let parent = (0..below.len()).find(|&at| is_of_one_alias(term, op.parent_at(at)) && !join.pads(at));
            return parent.map(|at| below[at].push(term.clone())).is_some();
        }
        _ => None,
    };
    passed.map(|term| below[0].push(term)).is_some()
}

/// Whether this input of a join has the term's columns, all from one table or subquery. Hive leaves any other term
/// after the last join (`ExprWalkerProcFactory.GenericFuncExprProcessor`).
fn is_of_one_alias(term: &Expr, sink: Op) -> bool {
    sink.sink().is_some_and(|it| term.uses_only(&it.columns))
        && source_of(sink)
            .filter(|it| matches!(it.kind(), Kind::Join(_)))
            .is_none_or(|join| join.parents().any(|sink| is_of_one_alias(term, sink)))
}

/// A term on one parent's keys holds for the keys of the others too (`ReduceSinkPPD`).
pub fn carry_across_keys(op: Op, below: &mut [Vec<Expr>]) {
    for (from, terms) in below.to_vec().iter().enumerate() {
        for to in (0..below.len()).filter(|&to| to != from) {
            for term in terms.iter().filter_map(|term| on_other_keys(term, op, from, to)) {
                if !below[to].contains(&term) {
                    below[to].push(term);
                }
            }
        }
    }
}

/// So does a term on a column that the join before has compared with such a key.
fn carry_through_equals(op: Op, below: &mut [Vec<Expr>]) {
    let Kind::Join(join) = op.kind() else { return };
    let mut equals = Vec::new();
    add_equal_keys(op.parent_at(0), &mut equals);
    let mut renamed = vec![Vec::new(); below.len()];
    renamed[0] =
        below[0].iter().filter(|term| !term.columns().all(|it| join.keys[0].contains(&it.into()))).cloned().collect();
    Expr::inline_all(&mut renamed[0], &equals);
    carry_across_keys(op, &mut renamed);
    below.iter_mut().zip(renamed).skip(1).for_each(|(terms, new)| terms.extend(new));
}

/// Each key of the join before this sink, with the key that it is compared with.
fn add_equal_keys(sink: Op, equals: &mut Vec<(Column, Expr)>) {
    let Some(Kind::Join(join)) = source_of(sink).map(Op::kind) else { return };
    for (a, b) in join.keys[0].iter().zip(&join.keys[1]) {
        let pairs = [(a, b), (b, a)].into_iter().filter_map(|(from, to)| Some((from.column()?.clone(), to.clone())));
        equals.extend(pairs);
    }
}

/// What a sink's rows come from, before any filters.
fn source_of(sink: Op) -> Option<Op> {
    sink.parent().chain().find(|it| !matches!(it.kind(), Kind::Filter(_)))
}
