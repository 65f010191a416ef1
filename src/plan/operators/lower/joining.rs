//! The operators of a join: a shuffle of each input by its keys. Joins on the same keys become one
//! (`SemanticAnalyzer.mergeJoinTree`).

use super::Lowering;
use crate::base::Purpose;
use crate::base::hashed::{Map, Set};
use crate::estimate::ColumnKey;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Aggregate, Select, defined, unchanged};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::{self, Node, Op};
use crate::plan::operators::{Graph, Id, Join, Kind, Method, Mode, Naming, ReduceSink};

/// What is joined to all that stands to its left.
struct Step {
    /// For the left input, and then for each of `rights`.
    keys: Vec<Vec<Expr>>,
    rights: Vec<(JoinKind, Id)>,
    /// As in `Join`.
    partners: Vec<usize>,
    terms: Vec<Expr>,
    /// Terms that filter an earlier input, where no rule of Calcite has moved them there.
    filters: Vec<Expr>,
    has_residual: bool,
    /// Whether its left keys are of one table. If not, it is merged with no outer join.
    has_left_table: bool,
    doubt: Option<&'static str>,
}

impl Step {
    fn is_inner(&self) -> bool {
        self.rights.iter().all(|(kind, _)| *kind == JoinKind::Inner)
    }

    /// The keys of the later step's right input in the order of ours, if its left keys are those of one of our inputs.
    /// With them comes that input's position.
    fn keys_for(&self, later: &Step) -> Option<(usize, Vec<Expr>)> {
        let matched = |own: &Vec<Expr>| {
            let theirs = |key| Some(later.keys[1][later.keys[0].iter().position(|it| it == key)?].clone());
            own.iter().map(theirs).collect::<Option<_>>()
        };
        let is_allowed = later.has_left_table
            || [self, later].iter().flat_map(|it| &it.rights).all(|(kind, _)| !kind.pads(0) && !kind.pads(1));
        self.keys
            .iter()
            .enumerate()
            .filter(|(_, own)| {
                is_allowed && own.len() == later.keys[0].len() && later.keys[0].iter().all(|key| own.contains(key))
            })
            .find_map(|(at, own)| Some((at, matched(own)?)))
    }
}

impl Lowering<'_> {
    pub(super) fn join(&mut self, mut node: &Node) -> Id {
        let is_join = |node: &Node| matches!(node.op, Op::Join(_));
        let first = std::iter::successors(Some(node), |it| it.inputs.first().filter(|_| is_join(it))).last();
        let first_table: Vec<ColumnKey> = first.into_iter().flat_map(Node::outputs).map(|it| it.key).collect();
        let mut written = Vec::new();
        while let Op::Join(join) = &node.op {
            // A join cannot stand on the right, so the sides change, or it becomes a subquery.
            let is_turned = is_join(&node.inputs[1]) && !is_join(&node.inputs[0]) && !join.kind.is_test();
            let [left, right] = if is_turned { [1, 0] } else { [0, 1] }.map(|side| &node.inputs[side]);
            written.push((join, if is_turned { join.kind.mirrored() } else { join.kind }, right));
            node = left;
        }
        let mut last = self.subquery(node);
        let (mut steps, mut tables) = (Vec::new(), Map::default());
        let mut earlier = last;
        for (join, kind, right) in written.into_iter().rev() {
            tables.extend(self.graph.get(earlier).outputs().iter().map(|column| (column.key, earlier)));
            let step = self.step(join, kind, right, &tables);
            earlier = step.rights[0].1;
            steps.push(step);
        }
        steps.reverse();
        while let Some(mut step) = steps.pop() {
            if self.optimizer.tuning.merge_joins {
                self.absorb(&mut step, &mut steps);
            }
            last = self.joined(last, step, &first_table);
        }
        last
    }

    /// `tables` has the source of each column to its left.
    fn step(&mut self, join: &logical::Join, kind: JoinKind, input: &Node, tables: &Map<ColumnKey, Id>) -> Step {
        let mut right = self.subquery(input);
        if matches!(input.op, Op::Join(_)) {
            let (last, columns) = (self.graph.get(right), input.outputs());
            let is_removed = matches!(last.kind(), Kind::Join(_)) && last.outputs() == columns;
            right = self.graph.then(right, Kind::Select(Select { is_removed, ..Select::of(unchanged(&columns)) }));
        }
        let own = self.graph.get(right).outputs();
        let (pairs, mut terms) = join.split(&own);
        let filters_left = !self.optimizer.is_cost_based && !kind.keeps(0);
        let filters = terms.extract_if(.., |it| filters_left && !it.uses_any(&own) && it.is_deterministic()).collect();
        let (mut right_keys, left_keys): (Vec<Expr>, Vec<Expr>) = pairs.into_iter().map(|[a, b]| (a, b)).unzip();
        if kind.is_test() {
            let tested = terms.iter().flat_map(Expr::columns).filter(|column| own.contains(column));
            right = self.without_repeats(right, &mut right_keys, tested);
        }
        let has_residual = terms.iter().any(|term| term.uses_any(&own) && (!term.uses_only(&own) || kind.pads(1)));
        let left_tables: Set<_> = left_keys.iter().flat_map(Expr::columns).map(|it| tables.get(&it.key)).collect();
        Step {
            has_left_table: left_tables.len() == 1,
            keys: vec![left_keys, right_keys],
            rights: vec![(kind, right)],
            partners: vec![0],
            terms,
            filters,
            has_residual,
            doubt: join.doubt,
        }
    }

    /// Mappers drop the repeats of a side that is only tested. Each of its `keys` is then a column.
    fn without_repeats<'c>(&mut self, side: Id, keys: &mut [Expr], tested: impl Iterator<Item = &'c Column>) -> Id {
        let mut items = Vec::new();
        for expr in keys.iter_mut().chain(&mut tested.map(Expr::from).collect::<Vec<_>>()) {
            let item = match expr.column() {
                Some(column) => (column.clone(), expr.clone()),
                None => self.graph.columns.define(expr.clone()),
            };
            *expr = (&item.0).into();
            items.extend((!items.contains(&item)).then_some(item));
        }
        let keys = unchanged(&defined(&items).cloned().collect::<Vec<_>>());
        let selected = self.graph.then(side, Kind::Select(Select::of(items)));
        self.graph.then(selected, Kind::group_by(Aggregate { keys, ..Aggregate::default() }, Mode::Hash))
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
                Some((partner, keys)) => {
                    let Step { rights, terms, filters, has_residual, doubt, .. } = later.remove(at);
                    step.keys.push(keys);
                    step.rights.extend(rights);
                    step.partners.push(partner);
                    step.terms.extend(terms);
                    step.filters.extend(filters);
                    step.has_residual |= has_residual;
                    step.doubt = step.doubt.or(doubt);
                }
                None => passed = passed.or(Some(kind)),
            }
        }
    }

    fn joined(&mut self, left: Id, step: Step, first_table: &[ColumnKey]) -> Id {
        let (is_inner, Step { keys, rights, partners, terms, filters, has_residual, doubt, .. }) =
            (step.is_inner(), step);
        let (kinds, rights): (Vec<JoinKind>, Vec<Id>) = rights.into_iter().unzip();
        let graph = &mut self.graph;
        let visible = rights.iter().zip(&kinds).filter(|(_, kind)| !kind.is_test()).map(|(right, _)| right);
        let shown: Vec<Column> = [&left].into_iter().chain(visible).flat_map(|&id| graph.get(id).outputs()).collect();
        let drops_nulls = !self.optimizer.is_cost_based && kinds.iter().all(|kind| !kind.pads(0) && !kind.pads(1));
        let (mut inputs, mut after) = ([vec![left], rights].concat(), Vec::new());
        for term in filters {
            match inputs.iter_mut().find(|input| term.uses_only(&graph.get(**input).outputs())) {
                Some(input) => *input = graph.filtered(*input, vec![term]),
                None => after.push(term),
            }
        }
        let naming = Naming {
            like_keys: named_like_keys(graph, &inputs, &keys, &shown),
            first_table: self.optimizer.is_cost_based.then(|| first_table.into()),
        };
        let sink = |(input, keys): (Id, &Vec<Expr>)| {
            let input = if drops_nulls { without_null_keys(graph, input, keys) } else { input };
            graph.sink(input, ReduceSink::new(keys.clone(), keys.clone(), keys.is_empty().then_some(1), Purpose::Join))
        };
        let sinks: Vec<Id> = inputs.into_iter().zip(&keys).map(sink).collect();
        let (residual, terms) = if is_inner { (terms, Vec::new()) } else { (Vec::new(), terms) };
        after.extend(residual);
        let hidden = (has_residual && kinds.iter().any(|kind| kind.is_test())).then(|| Select::of(unchanged(&shown)));
        let columns =
            if hidden.is_some() { sinks.iter().flat_map(|&id| graph.get(id).outputs()).collect() } else { shown };
        let join = graph.add(
            Kind::Join(Join { kinds, partners, keys, terms, columns, method: Method::Shuffle, naming, doubt }),
            sinks,
        );
        let last = graph.filtered(join, after);
        hidden.map_or(last, |select| graph.then(last, Kind::Select(select)))
    }
}

/// Hive names the columns of every operator but a scan by their positions.
fn named_like_keys(graph: &Graph, inputs: &[Id], keys: &[Vec<Expr>], shown: &[Column]) -> Vec<ColumnKey> {
    let mut named = Vec::new();
    for (input, keys) in inputs.iter().map(|&id| graph.get(id)).zip(keys) {
        if input.chain().find(|it| !it.kind().passes_columns()).is_some_and(|it| it.scan().is_none()) {
            let outputs = input.outputs();
            let positions = keys.iter().filter_map(|key| outputs.iter().position(|it| key.column() == Some(it)));
            named.extend(positions.filter_map(|at| shown.get(at)).map(|column| column.key));
        }
    }
    named
}

/// What Calcite does otherwise (`genNotNullFilterForJoinSourcePlan`). A key that the last filter tests is left alone.
fn without_null_keys(graph: &mut Graph, input: Id, keys: &[Expr]) -> Id {
    let last = if let Kind::Filter(condition) = graph.get(input).kind() { Some(condition.clone()) } else { None };
    let is_spared = |key: &Column| key.is_virtual || last.iter().flat_map(Expr::columns).any(|it| it == key);
    let not_null =
        |key: &Expr| if let (Function::Cast, [written]) = key.call() { written } else { key }.clone().not_null();
    let tests: Vec<Expr> = keys.iter().filter(|key| !key.column().is_some_and(is_spared)).map(not_null).collect();
    let Some(last) = last else { return graph.filtered(input, tests) };
    graph.set_kind(input, Kind::Filter(Expr::joined(Function::And, [last.terms(Function::And), tests].concat())));
    input
}
