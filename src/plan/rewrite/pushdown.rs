//! Moves each term of a filter as near to its table as it can go.

use super::simplify::{MOST_TERMS_COMPARED, without_repeats};
use super::{Optimizer, simplify};
use crate::hql::ast::JoinKind;
use crate::plan::eval::fold_all;
use crate::plan::expr::{Column, Expr};
use crate::plan::join::keys_of;
use crate::plan::node::{Explode, Join, Node, Op, Phase};

/// Putting definitions in place of columns can double a term at every level.
pub const LARGEST_INLINED: usize = 10_000;

/// `terms` are those that have come down to this node's output.
pub fn push_filters(mut node: Node, mut terms: Vec<Expr>, optimizer: Optimizer) -> Node {
    if let Op::Filter(condition) = &node.op
        && (condition.is_deterministic() || !optimizer.is_cost_based)
    {
        terms.splice(0..0, condition.clone().terms("and"));
        let (moving, staying) = terms.into_iter().partition(Expr::is_deterministic);
        return place(push_filters(node.inputs.remove(0), moving, optimizer), staying, optimizer);
    }
    let mut below = vec![Vec::new(); node.inputs.len()];
    let has_terms = !terms.is_empty() || matches!(node.op, Op::Join(_));
    let inputs: Vec<Vec<Column>> = node.inputs.iter().filter(|_| has_terms).map(Node::outputs).collect();
    if let Op::Join(join) = &mut node.op {
        join.kind = narrowed(join.kind, &terms, &inputs);
    }
    terms.retain(|term| !descend(term, &mut node.op, &inputs, &mut below, optimizer));
    if let Op::Joined(_) = node.op {
        carry_across_keys(&node.inputs, &mut below);
    }
    if let Op::Join(join) = &mut node.op {
        push_from_condition(join, &inputs, &mut below);
        if join.kind == JoinKind::Inner && !optimizer.tuning.release.keeps_residual_terms() {
            let (keys, others) = join.terms().into_iter().partition(|term| keys_of(term, &inputs[0]).is_some());
            join.condition = Expr::joined("and", keys);
            terms.splice(0..0, others);
        }
    }
    node.inputs =
        node.inputs.into_iter().zip(below).map(|(input, terms)| push_filters(input, terms, optimizer)).collect();
    place(node, terms, optimizer)
}

/// A term on one input's keys holds for the keys of the others too (`ReduceSinkPPD`).
fn carry_across_keys(shuffles: &[Node], below: &mut [Vec<Expr>]) {
    let keys = |at: usize| if let Op::Shuffle(shuffle) = &shuffles[at].op { shuffle.keys.as_slice() } else { &[] };
    for (from, terms) in below.to_vec().iter().enumerate() {
        let own = shuffles[from].outputs();
        for to in (0..shuffles.len()).filter(|&to| to != from) {
            for mut term in terms.iter().cloned() {
                term.replace(&|part| keys(to).get(keys(from).iter().position(|key| key == part)?).cloned());
                if !term.uses_any(&own) && !below[to].contains(&term) {
                    below[to].push(term);
                }
            }
        }
    }
}

/// An outer join need not keep the rows that it pads, if a term above it drops them.
fn narrowed(kind: JoinKind, terms: &[Expr], inputs: &[Vec<Column>]) -> JoinKind {
    let pads = |side: usize| kind.pads(side) && !terms.iter().any(|term| term.rejects_null(&inputs[side]));
    match (pads(0), pads(1)) {
        _ if kind.is_test() => kind,
        (true, true) => JoinKind::Full,
        (true, false) => JoinKind::Right,
        (false, true) => JoinKind::Left,
        (false, false) => JoinKind::Inner,
    }
}

/// After Calcite, Hive moves a filter only across the SELECTs that follow a window or a lateral view.
pub fn settle(node: &mut Node, optimizer: Optimizer) {
    let Op::Filter(condition) = &node.op else { return };
    let source = node.input().chain().find(|it| !matches!(it.op, Op::Select(_))).map(|it| &it.op);
    if matches!(source, Some(Op::Window(_) | Op::Explode(Explode { kept: Some(_), .. })))
        && condition.is_deterministic()
    {
        let terms = condition.clone().terms("and");
        node.update(|mut node| sink(node.inputs.remove(0), terms, Optimizer { is_cost_based: false, ..optimizer }));
    }
}

fn sink(mut node: Node, mut terms: Vec<Expr>, optimizer: Optimizer) -> Node {
    if matches!(node.op, Op::Select(_) | Op::Explode(_)) {
        let (inputs, mut below) = ([node.input().outputs()], [Vec::new()]);
        terms.retain(|term| !descend(term, &mut node.op, &inputs, &mut below, optimizer));
        let [below] = below;
        node.inputs[0].update(|input| sink(input, below, optimizer));
    }
    place(node, terms, optimizer)
}

fn place(mut node: Node, mut terms: Vec<Expr>, optimizer: Optimizer) -> Node {
    if let (Op::Filter(condition), false) = (&node.op, terms.is_empty() || optimizer.is_cost_based) {
        terms.splice(0..0, condition.clone().terms("and"));
        node.bypass();
    }
    if !optimizer.is_cost_based && terms.len() <= MOST_TERMS_COMPARED {
        terms = without_repeats(terms);
    }
    match simplify(Expr::joined("and", terms), optimizer) {
        Expr::Constant(value, _) if Some(&value) == Expr::TRUE.constant() => node,
        condition => node.then(Op::Filter(condition)),
    }
}

/// Hands a term to the inputs that can apply it. False if it must stay above `op`.
fn descend(term: &Expr, op: &mut Op, inputs: &[Vec<Column>], below: &mut [Vec<Expr>], optimizer: Optimizer) -> bool {
    let passed = match op {
        Op::Sort(_) | Op::Shuffle(_) => Some(term.clone()),
        Op::Select(select) => through(term, &select.items, optimizer),
        Op::GroupBy(aggregate, Phase::Partial | Phase::Merge) => {
            let keys: Vec<Column> = aggregate.keys.iter().map(|(column, _)| column.clone()).collect();
            let reads_keys = aggregate.keys.iter().all(|(column, key)| key.column() == Some(column));
            (reads_keys && !keys.is_empty() && term.uses_only(&keys)).then(|| term.clone())
        }
        Op::Aggregate(aggregate) | Op::GroupBy(aggregate, _) if !aggregate.keys.is_empty() => {
            let is_checked = optimizer.is_cost_based || optimizer.tuning.release.respects_grouping_sets();
            let mut sets = aggregate.sets.iter().filter(|_| is_checked).flat_map(|(_, sets)| sets);
            let is_in_every_set = sets.all(|set| term.uses_only(set));
            through(term, &aggregate.keys, optimizer).filter(|it| is_in_every_set && it.uses_only(&inputs[0]))
        }
        Op::Window(window) if optimizer.is_cost_based => {
            term.columns().all(|column| window.partition_by.contains(&column.into())).then(|| term.clone())
        }
        Op::Explode(Explode { kept: Some(_), outputs, filter, .. })
            if !optimizer.is_cost_based && term.uses_only(outputs) =>
        {
            filter.push(term.clone());
            return true;
        }
        Op::Explode(explode) => explode.kept.as_ref().filter(|kept| term.uses_only(kept)).map(|_| term.clone()),
        Op::Union(outputs, sides) => {
            for (side, terms) in sides.iter().zip(below) {
                let mut term = term.clone();
                term.inline(&outputs.iter().cloned().zip(side.iter().map(Expr::from)).collect::<Vec<_>>());
                terms.push(term);
            }
            return true;
        }
        Op::Join(join) => {
            let side = (0..2).find(|&side| term.uses_only(&inputs[side]) && !join.kind.pads(side));
            match side {
                Some(side) => below[side].push(term.clone()),
                None if join.kind == JoinKind::Inner => {
                    join.condition = Expr::joined("and", [join.terms(), vec![term.clone()]].concat())
                }
                None => return false,
            }
            return true;
        }
        Op::Joined(joined) => {
            let input = (0..inputs.len()).find(|&at| term.uses_only(&inputs[at]) && !joined.pads(at));
            return input.map(|at| below[at].push(term.clone())).is_some();
        }
        _ => None,
    };
    passed.map(|term| below[0].push(term)).is_some()
}

/// The term over an operator's input. Hive's older rule stops at a computed column.
fn through(term: &Expr, definitions: &[(Column, Expr)], optimizer: Optimizer) -> Option<Expr> {
    let stops_at_functions = !optimizer.is_cost_based && !optimizer.tuning.release.pushes_through_functions();
    let mut used = definitions.iter().filter(|(column, _)| term.columns().any(|it| it == column));
    if used.any(|(_, expr)| !expr.is_deterministic() || stops_at_functions && expr.is_function()) {
        return None;
    }
    let mut term = term.clone();
    term.inline(definitions);
    fold_all(&mut term);
    (term.walk().count() < LARGEST_INLINED.max(term.call().1.len() * 4)).then_some(term)
}

/// A term of an ON clause filters a side only if the join does not keep that side's unmatched rows.
pub fn push_from_condition(join: &mut Join, inputs: &[Vec<Column>], below: &mut [Vec<Expr>]) {
    let mut terms = join.terms();
    terms.retain(|term| {
        let side =
            (0..2).find(|&side| term.uses_only(&inputs[side]) && !join.kind.keeps(side) && term.is_deterministic());
        side.map(|side| below[side].push(term.clone())).is_none()
    });
    join.condition = Expr::joined("and", terms);
}
