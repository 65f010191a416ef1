//! The order of joins (`LoptOptimizeJoinRule`).
//!
//! Starting from each table in turn, Calcite adds the best-connected table next, at the depth where it costs least.
//! The cheapest of these trees wins, and the larger input of each join goes on the left.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::rel::{Model, Rel};
use super::self_joins::{self, SelfJoin};
use crate::base::hashed::{Map, Set};
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Select, unchanged};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::equals::equated;
use crate::plan::logical::{Join, Op};

/// The search takes time in the fourth power of the tables, so a group of more keeps the order that was written.
const MOST_FACTORS: usize = 40;
const TOO_WIDE: &str = "a join of more than 40 tables is taken in the order written";
/// Bounds the memory of a very wide join.
const MOST_REMEMBERED: usize = 2000;
const EPSILON: f64 = 1e-5;

/// A bit for each factor.
type Members = u64;

/// Joins that can be put in any order: inner ones, with at most one outer join on top.
struct Group<'a> {
    model: &'a Model<'a>,
    factors: Vec<Rc<Rel>>,
    terms: Vec<(Members, Expr)>,
    /// The factor that the outer join pads, and that join.
    padded: Option<(usize, Join)>,
    /// Those that the outer join's condition needs beside it.
    awaited: Members,
    weights: Vec<Vec<u8>>,
    self_joins: Vec<SelfJoin>,
    /// Each start soon comes to the same joins. The key is the addresses of the halves, which the tree keeps alive.
    joined: RefCell<Map<[*const Rel; 2], Tree>>,
}

#[derive(Clone)]
struct Tree {
    rel: Rc<Rel>,
    members: Members,
    /// The columns of this join and of all below it, which settles ties.
    width: usize,
    halves: Option<Rc<[Tree; 2]>>,
}

fn movable(rel: &Rel) -> Option<&Join> {
    if let Op::Join(join) = &rel.op {
        Some(join).filter(|it| !it.kind.is_test() && it.kind != JoinKind::Full)
    } else {
        None
    }
}

/// `may_commute` is as in `restored`.
pub fn all(rel: &Rc<Rel>, model: &Model, may_commute: bool) -> Rc<Rel> {
    let (mut factors, mut terms) = (Vec::new(), Vec::new());
    let Some(join) = movable(rel) else {
        let may_commute = !(model.tuning.release.merges_before_commuting() && projects(rel));
        let inputs: Vec<_> = rel.inputs.iter().map(|input| all(input, model, may_commute)).collect();
        return if inputs.is_empty() { rel.clone() } else { model.rel(rel.op.clone(), inputs) };
    };
    if join.kind == JoinKind::Inner {
        terms = join.terms();
    }
    let (mut padded, mut doubt) = (None, join.doubt);
    for (side, input) in rel.inputs.iter().enumerate() {
        if join.kind.pads(side) {
            padded = Some((factors.len(), join.clone()));
            factors.push(input);
        } else {
            gather(input, &mut factors, &mut terms, &mut doubt);
        }
    }
    if factors.len() > MOST_FACTORS {
        return doubted(rel, TOO_WIDE);
    }
    let factors = factors.into_iter().map(|factor| all(factor, model, true)).collect();
    let group = Group::new(model, factors, without_mirrored(terms), padded);
    let best = group.best().rel;
    let best = doubt.map_or(best.clone(), |doubt| doubted(&best, doubt));
    if group.self_joins.is_empty() {
        return restored(best, rel, may_commute, model);
    }
    let mut items = unchanged(&rel.outputs());
    group.self_joins.iter().for_each(|it| Expr::inline_all(items.iter_mut().map(|(_, expr)| expr), &it.copies));
    model.rel(Op::Select(Select::of(items)), vec![best])
}

/// Hive's plan has no key for a `b = a` that was inferred beside `a = b`.
fn without_mirrored(mut terms: Vec<Expr>) -> Vec<Expr> {
    let mut seen = Set::default();
    terms.retain(|term| {
        let Some([a, b]) = equated(term) else { return true };
        let is_new = !seen.contains(&[b.key, a.key]);
        seen.extend(is_new.then_some([a.key, b.key]));
        is_new
    });
    terms
}

/// With a doubt on this join and on those right below it.
fn doubted(rel: &Rc<Rel>, doubt: &'static str) -> Rc<Rel> {
    let Op::Join(join) = &rel.op else { return rel.clone() };
    let inputs = rel.inputs.iter().map(|input| doubted(input, doubt)).collect();
    rel.joined_as(Join { doubt: Some(doubt), ..join.clone() }, inputs, rel.columns.clone())
}

/// Whether Calcite has a projection here that is more than the columns of its input.
fn projects(rel: &Rel) -> bool {
    match &rel.op {
        Op::Select(select) => !select.is_identity(&rel.inputs[0].outputs()),
        op => matches!(op, Op::Aggregate(_) | Op::Window(_)),
    }
}

fn gather<'a>(
    rel: &'a Rc<Rel>,
    factors: &mut Vec<&'a Rc<Rel>>,
    terms: &mut Vec<Expr>,
    doubt: &mut Option<&'static str>,
) {
    match movable(rel).filter(|join| join.kind == JoinKind::Inner) {
        Some(join) => {
            terms.extend(join.terms());
            *doubt = doubt.or(join.doubt);
            rel.inputs.iter().for_each(|input| gather(input, factors, terms, doubt));
        }
        None => factors.push(rel),
    }
}

/// With the columns in their old order: by exchanging the sides again if that does it (`HiveJoinCommuteRule`).
fn restored(rel: Rc<Rel>, old: &Rel, may_commute: bool, model: &Model) -> Rc<Rel> {
    let columns = &old.columns;
    match (&rel.op, rel.inputs.as_slice()) {
        _ if rel.columns == *columns => rel,
        (Op::Join(join), [left, right]) if may_commute && right.columns.iter().chain(&left.columns).eq(columns) => {
            let swapped = Join { kind: join.kind.mirrored(), ..join.clone() };
            rel.joined_as(swapped, vec![right.clone(), left.clone()], columns.clone())
        }
        _ => model.rel(Op::Select(Select::of(unchanged(&old.outputs()))), vec![rel]),
    }
}

fn each(members: Members) -> impl Iterator<Item = usize> {
    (0..Members::BITS as usize).filter(move |at| members >> at & 1 == 1)
}

impl SelfJoin {
    fn members(&self) -> Members {
        1 << self.factors[0] | 1 << self.factors[1]
    }
}

impl<'a> Group<'a> {
    fn new(model: &'a Model<'a>, factors: Vec<Rc<Rel>>, terms: Vec<Expr>, padded: Option<(usize, Join)>) -> Self {
        let members = |expr: &Expr| {
            (0..factors.len())
                .filter(|&at| expr.uses_any(&factors[at].columns))
                .fold(0, |all: Members, at| all | 1 << at)
        };
        let outer_terms = padded.iter().flat_map(|(_, join)| join.terms());
        let mut weights = vec![vec![0; factors.len()]; factors.len()];
        for term in terms.iter().cloned().chain(outer_terms) {
            let (name, [first, ..]) = term.call() else { continue };
            if !(name.is_comparison() || name == Function::In && model.tuning.release.links_tables_by_lists()) {
                continue;
            }
            let used = members(&term);
            let weight = if used.count_ones() == 2 && members(first).count_ones() == 1 {
                2 + u8::from(name == Function::Equal)
            } else {
                1
            };
            for (a, b) in each(used).flat_map(|a| each(used).map(move |b| (a, b))).filter(|(a, b)| a != b) {
                weights[a][b] = weight.max(weights[a][b]);
            }
        }
        let awaited = padded.as_ref().map_or(0, |(at, join)| members(&join.condition) & !(1 << at));
        let self_joins = match model.tuning.release.pairs_self_joins() {
            true => self_joins::find(&factors, &terms, padded.as_ref().map(|(at, _)| *at)),
            false => Vec::new(),
        };
        let mut terms: Vec<(Members, Expr)> = terms.into_iter().map(|term| (members(&term), term)).collect();
        for pair in &self_joins {
            let later = terms.iter_mut().filter(|(used, _)| used & !pair.members() != 0);
            later.for_each(|(_, term)| term.inline(&pair.copies));
        }
        Self { model, factors, terms, padded, awaited, weights, self_joins, joined: RefCell::default() }
    }

    fn outer_join(&self, factor: usize) -> Option<&Join> {
        self.padded.as_ref().filter(|(at, _)| *at == factor).map(|(_, join)| join)
    }

    fn best(&self) -> Tree {
        let trees = (0..self.factors.len())
            .filter(|&first| self.outer_join(first).is_none())
            .map(|first| self.starting_with(first));
        trees.min_by(|a, b| a.rel.cost.total_cmp(&b.rel.cost)).expect("an outer join pads one factor of at least two")
    }

    fn starting_with(&self, first: usize) -> Tree {
        let mut tree = self.with_partner(self.leaf(first), first);
        while let Some(next) = self.next(tree.members) {
            let linked = each(tree.members).filter(|&at| self.weights[at][next] > 0).fold(0, |all, at| all | 1 << at);
            tree = self.add(&tree, next, linked | self.outer_join(next).map_or(0, |_| self.awaited));
            tree = self.with_partner(tree, next);
        }
        tree
    }

    /// If the factor is one of a self-join, that join takes its place.
    fn with_partner(&self, tree: Tree, factor: usize) -> Tree {
        let Some(pair) = self.self_joins.iter().find(|it| it.factors.contains(&factor)) else { return tree };
        match tree.halves.as_deref().cloned() {
            _ if tree.members >> factor & 1 == 0 => tree,
            Some([left, right]) => self.join(self.with_partner(left, factor), self.with_partner(right, factor)),
            None => self.new_join(pair.factors.map(|it| self.leaf(it))),
        }
    }

    /// The factor with the strongest tie to those added, and among such the one with the most key values.
    fn next(&self, added: Members) -> Option<usize> {
        let is_ready =
            |&at: &usize| added >> at & 1 == 0 && (self.outer_join(at).is_none() || self.awaited & !added == 0);
        let mut best: Option<(usize, u8, Option<f64>)> = None;
        for factor in (0..self.factors.len()).filter(is_ready) {
            let weight = each(added).map(|at| self.weights[at][factor]).max().unwrap_or(0);
            if best.is_none_or(|(_, most, _)| weight >= most) {
                let values = (weight > 0).then(|| self.key_values(factor, added));
                if best.is_none_or(|(_, most, so_far)| weight > most || so_far.is_none() || values > so_far) {
                    best = Some((factor, weight, values));
                }
            }
        }
        best.map(|(factor, ..)| factor)
    }

    fn key_values(&self, factor: usize, added: Members) -> f64 {
        let terms = || {
            self.terms
                .iter()
                .filter(|(used, _)| used >> factor & 1 == 1 && used & !(added | 1 << factor) == 0)
                .map(|(_, term)| term)
        };
        let rel = &self.factors[factor];
        let used = terms().chain(self.outer_join(factor).map(|it| &it.condition)).flat_map(Expr::columns);
        let placed = |column: &Column| Some((rel.columns.iter().position(|&key| key == column.key)?, column.clone()));
        let keys: BTreeMap<usize, Column> = used.filter_map(placed).collect();
        self.model.distinct(rel, &Vec::from_iter(keys.into_values()))
    }

    fn leaf(&self, factor: usize) -> Tree {
        let rel = self.factors[factor].clone();
        Tree { members: 1 << factor, width: rel.columns.len(), halves: None, rel }
    }

    /// On top of the tree, or inside the half that has all the factors that it `needs`.
    fn add(&self, tree: &Tree, factor: usize, needs: Members) -> Tree {
        let top = self.join(tree.clone(), self.leaf(factor));
        let halves = tree.halves.as_ref().filter(|_| self.self_joins.iter().all(|it| it.members() != tree.members));
        let (Some(halves), Op::Join(join)) = (halves, &tree.rel.op) else { return top };
        let Some(side) = (0..2).find(|&side| needs & !halves[side].members == 0 && !join.kind.pads(side)) else {
            return top;
        };
        let mut halves = (**halves).clone();
        halves[side] = self.add(&halves[side], factor, needs);
        let [left, right] = halves;
        let inside = self.join(left, right);
        let is_tie = (inside.rel.cost - top.rel.cost).abs() < EPSILON;
        if if is_tie { inside.width < top.width } else { inside.rel.cost < top.rel.cost } { inside } else { top }
    }

    fn join(&self, left: Tree, right: Tree) -> Tree {
        let is_tie = (left.rel.rows - right.rel.rows).abs() < EPSILON;
        let halves = if left.rel.rows < right.rel.rows || is_tie && left.width < right.width {
            [right, left]
        } else {
            [left, right]
        };
        let key = halves.each_ref().map(|half| Rc::as_ptr(&half.rel));
        let mut joined = self.joined.borrow_mut();
        if let Some(tree) = joined.get(&key) {
            return tree.clone();
        }
        let tree = self.new_join(halves);
        if joined.len() < MOST_REMEMBERED {
            joined.insert(key, tree.clone());
        }
        tree
    }

    fn new_join(&self, halves: [Tree; 2]) -> Tree {
        let members = halves[0].members | halves[1].members;
        let join = match self
            .padded
            .as_ref()
            .and_then(|(at, join)| Some((halves.iter().position(|half| half.members == 1 << at)?, join)))
        {
            Some((side, join)) => Join {
                kind: [JoinKind::Right, JoinKind::Left][side],
                inferred: Vec::new(),
                condition: join.condition.clone(),
                ..*join
            },
            None => {
                let is_new = |used: Members| {
                    used & !members == 0 && halves.iter().all(|half| half.halves.is_none() || used & !half.members != 0)
                };
                Join::new(
                    JoinKind::Inner,
                    self.terms.iter().filter(|(used, _)| is_new(*used)).map(|(_, term)| term.clone()).collect(),
                )
            }
        };
        let rel = self.model.rel(Op::Join(join), halves.iter().map(|half| half.rel.clone()).collect());
        Tree {
            members,
            width: rel.columns.len() + halves[0].width + halves[1].width,
            halves: Some(Rc::new(halves)),
            rel,
        }
    }
}
