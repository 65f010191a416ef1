//! The operators of a join: a shuffle of each input by its keys. Joins on the same keys become one
//! (`SemanticAnalyzer.mergeJoinTree`).

use super::lower::Lowering;
use crate::hql::ast::JoinKind;
use crate::plan::expr::Expr;
use crate::plan::join::JOIN;
use crate::plan::node::{Aggregate, Join, Joined, Method, Node, Op, Phase, unchanged};

/// What is joined to all that stands to its left.
struct Step {
    /// For the left input, and then for each of `rights`.
    keys: Vec<Vec<Expr>>,
    rights: Vec<(JoinKind, Node)>,
    terms: Vec<Expr>,
    has_residual: bool,
}

impl Step {
    fn is_inner(&self) -> bool {
        self.rights.iter().all(|(kind, _)| *kind == JoinKind::Inner)
    }

    /// The keys of the later step's right input in the order of ours, if its left keys are those of one of our inputs.
    fn keys_for(&self, later: &Step) -> Option<Vec<Expr>> {
        let matched = |own: &Vec<Expr>| {
            own.iter().map(|key| Some(later.keys[1][later.keys[0].iter().position(|it| it == key)?].clone())).collect()
        };
        let is_allowed = !later.keys[0].is_empty()
            || [self, later].iter().flat_map(|it| &it.rights).all(|(kind, _)| !kind.pads(0) && !kind.pads(1));
        self.keys
            .iter()
            .filter(|own| {
                is_allowed && own.len() == later.keys[0].len() && later.keys[0].iter().all(|key| own.contains(key))
            })
            .find_map(matched)
    }
}

impl Lowering<'_> {
    pub(super) fn join(&mut self, mut node: Node) -> Node {
        let is_join = |node: &Node| matches!(node.op, Op::Join(_));
        let mut steps = Vec::new();
        while let Op::Join(mut join) = node.op {
            // A join cannot stand on the right, so the sides change, or it becomes a subquery.
            if is_join(&node.inputs[1]) && !is_join(&node.inputs[0]) && !join.kind.is_test() {
                node.inputs.swap(0, 1);
                join.kind = join.kind.mirrored();
            }
            let (right, left) = (node.inputs.remove(1), node.inputs.remove(0));
            steps.push(self.step(&join, &left, if is_join(&right) { right.select_all(false) } else { right }));
            node = left;
        }
        let mut node = self.lower(node);
        while let Some(mut step) = steps.pop() {
            if self.optimizer.tuning.merge_joins {
                self.absorb(&mut step, &mut steps);
            }
            node = joined(node, step, self.optimizer.is_cost_based);
        }
        node
    }

    fn step(&mut self, join: &Join, left: &Node, right: Node) -> Step {
        let (outputs, mut right) = (left.outputs(), self.lower(right));
        let (pairs, terms) = join.split(&outputs);
        let (left_keys, mut right_keys): (Vec<Expr>, Vec<Expr>) = pairs.into_iter().map(|[a, b]| (a, b)).unzip();
        if join.kind.is_test() {
            // Mappers drop the repeats of a side that is only tested.
            let mut items = Vec::new();
            let tested = terms.iter().flat_map(Expr::columns).filter(|column| !outputs.contains(column));
            for expr in right_keys.iter_mut().chain(&mut tested.map(Expr::from).collect::<Vec<_>>()) {
                let item = expr
                    .column()
                    .map_or_else(|| self.columns.define(expr.clone()), |column| (column.clone(), expr.clone()));
                *expr = (&item.0).into();
                items.extend((!items.contains(&item)).then_some(item));
            }
            let selected = right.select(items);
            let keys = unchanged(&selected.outputs());
            right = selected.then(Op::GroupBy(Aggregate { keys, ..Aggregate::default() }, Phase::Hash));
        }
        let has_residual = terms.iter().any(|term| term.uses_any(&outputs) && !term.uses_only(&outputs));
        Step { keys: vec![left_keys, right_keys], rights: vec![(join.kind, right)], terms, has_residual }
    }

    /// `later` has the next step last. Joins that Calcite has put in order merge only with their neighbours.
    fn absorb(&self, step: &mut Step, later: &mut Vec<Step>) {
        let mut passed: Option<JoinKind> = None;
        for at in (0..later.len()).rev() {
            let (other, kind) = (&later[at], later[at].rights[0].0);
            let is_blocked = (step.has_residual || other.has_residual) && !(step.is_inner() && other.is_inner());
            if is_blocked || passed.is_some_and(|it| it != kind || self.optimizer.orders_joins || other.has_residual) {
                return;
            }
            match step.keys_for(other) {
                Some(keys) => {
                    let Step { rights, terms, has_residual, .. } = later.remove(at);
                    step.keys.push(keys);
                    step.rights.extend(rights);
                    step.terms.extend(terms);
                    step.has_residual |= has_residual;
                }
                None => passed = passed.or(Some(kind)),
            }
        }
    }
}

/// Calcite has filtered out NULL keys already. Without it Hive does so here, unless one of the joins is an outer join.
fn joined(left: Node, step: Step, is_cost_based: bool) -> Node {
    let (is_inner, Step { keys, rights, terms, has_residual }) = (step.is_inner(), step);
    let (kinds, rights): (Vec<JoinKind>, Vec<Node>) = rights.into_iter().unzip();
    let shown = rights.iter().zip(&kinds).filter(|(_, kind)| !kind.is_test()).flat_map(|(right, _)| right.outputs());
    let shown: Vec<_> = left.outputs().into_iter().chain(shown).collect();
    let drops_nulls = !is_cost_based && kinds.iter().all(|kind| !kind.pads(0) && !kind.pads(1));
    let not_null = |key: &Expr| if let ("cast", [written]) = key.call() { written } else { key }.clone().not_null();
    let shuffle = |(input, keys): (Node, Vec<Expr>)| {
        let input = input.filtered(keys.iter().filter(|_| drops_nulls).map(not_null).collect());
        let count = keys.is_empty().then_some(1);
        input.shuffled(keys.clone(), keys, count, JOIN)
    };
    let inputs: Vec<Node> = std::iter::once(left).chain(rights).zip(keys).map(shuffle).collect();
    let (after, terms) = if is_inner { (terms, Vec::new()) } else { (Vec::new(), terms) };
    let hides_columns = has_residual && kinds.iter().any(|kind| kind.is_test());
    let columns = if hides_columns { inputs.iter().flat_map(Node::outputs).collect() } else { shown.clone() };
    let node =
        Node::new(Op::Joined(Joined { kinds, terms, columns, method: Method::Shuffled }), inputs).filtered(after);
    if hides_columns { node.select(unchanged(&shown)) } else { node }
}
