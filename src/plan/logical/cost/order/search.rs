//! Builds one tree of joins from each factor of a group, and keeps the cheapest.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::factors::Factors;
use super::group::{Group, Link, Term};
use crate::base::hashed::Map;
use crate::hql::ast::JoinKind;
use crate::plan::expr::Expr;
use crate::plan::logical::cost::rel::{Model, Rel};
use crate::plan::logical::{Join, Op};

/// Bounds the memory of a very wide join.
const MOST_REMEMBERED: usize = 2000;
/// Rows or costs that differ by less count as equal.
const EPSILON: f64 = 1e-5;

pub fn cheapest(group: &Group, model: &Model) -> Rc<Rel> {
    let mut search = Search { group, model, remembered: Map::default() };
    let starts = (0..group.factors.len()).filter(|&factor| group.join_that_pads(factor).is_none());
    let trees = starts.map(|first| search.starting_with(first).rel);
    trees.min_by(|a, b| a.cost.total_cmp(&b.cost)).expect("an outer join pads one factor of at least two")
}

/// One factor, or a join of some.
#[derive(Clone)]
struct Tree {
    rel: Rc<Rel>,
    factors: Factors,
    /// The columns of this join and of all below it, which settles ties.
    width: usize,
    /// None for a single factor.
    halves: Option<Rc<[Tree; 2]>>,
}

impl Tree {
    fn is_cheaper_than(&self, other: &Tree) -> bool {
        let is_tie = (self.rel.cost - other.rel.cost).abs() < EPSILON;
        if is_tie { self.width < other.width } else { self.rel.cost < other.rel.cost }
    }

    fn is_smaller_than(&self, other: &Tree) -> bool {
        let is_tie = (self.rel.rows - other.rel.rows).abs() < EPSILON;
        self.rel.rows < other.rel.rows || is_tie && self.width < other.width
    }

    /// Whether one of its joins has the term already.
    fn has_applied(&self, term: &Term) -> bool {
        self.halves.is_some() && term.uses.is_within(self.factors)
    }
}

/// A factor that could be joined next.
#[derive(Clone, Copy)]
struct Candidate {
    factor: usize,
    /// Its strongest link to a factor that is joined already.
    link: Link,
    /// The distinct values of its join keys. None without a link.
    key_values: Option<f64>,
}

impl Candidate {
    /// Among factors without a link, the last wins.
    fn beats(self, earlier: Self) -> bool {
        self.link > earlier.link || earlier.key_values.is_none() || self.key_values > earlier.key_values
    }
}

struct Search<'a> {
    group: &'a Group,
    model: &'a Model<'a>,
    /// Each start soon comes to the same joins. The key is the addresses of the halves, which the tree keeps alive.
    remembered: Map<[*const Rel; 2], Tree>,
}

impl Search<'_> {
    fn starting_with(&mut self, first: usize) -> Tree {
        let mut tree = self.with_self_join(self.leaf(first), first);
        while let Some(next) = self.next_factor(tree.factors) {
            tree = self.add(&tree, next, self.needed_by(next, tree.factors));
            tree = self.with_self_join(tree, next);
        }
        tree
    }

    /// The factor with the strongest link to those that are `joined`, and among such the one with the most key values.
    fn next_factor(&self, joined: Factors) -> Option<usize> {
        let group = self.group;
        let mut best: Option<Candidate> = None;
        for factor in 0..group.factors.len() {
            let must_wait = group.join_that_pads(factor).is_some() && !group.before_outer.is_within(joined);
            if joined.contains(factor) || must_wait {
                continue;
            }
            let link = joined.iter().map(|other| group.links[other][factor]).max().unwrap_or(Link::None);
            // Hive asks for no statistics of a weaker factor, so it does not matter whether those are missing.
            if best.is_some_and(|best| link < best.link) {
                continue;
            }
            let key_values = (link != Link::None).then(|| self.key_values(factor, joined));
            let candidate = Candidate { factor, link, key_values };
            if best.is_none_or(|best| candidate.beats(best)) {
                best = Some(candidate);
            }
        }
        best.map(|best| best.factor)
    }

    /// The distinct values of the columns by which `factor` would meet those that are `joined`.
    fn key_values(&self, factor: usize, joined: Factors) -> f64 {
        let rel = &self.group.factors[factor];
        let applies = |term: &&Term| term.uses.contains(factor) && term.uses.is_within(joined.with(factor));
        let inner_terms = self.group.terms.iter().filter(applies).map(|term| &term.expr);
        let outer_condition = self.group.join_that_pads(factor).map(|join| &join.condition);
        let mut keys_by_position = BTreeMap::new();
        for column in inner_terms.chain(outer_condition).flat_map(Expr::columns) {
            if let Some(position) = rel.columns.iter().position(|&key| key == column.key) {
                keys_by_position.insert(position, column.clone());
            }
        }
        self.model.distinct(rel, &Vec::from_iter(keys_by_position.into_values()))
    }

    /// Those of the `joined` factors that must be below the join that brings in `factor`.
    fn needed_by(&self, factor: usize, joined: Factors) -> Factors {
        let linked: Factors = joined.iter().filter(|&other| self.group.links[other][factor] != Link::None).collect();
        if self.group.join_that_pads(factor).is_some() { linked.union(self.group.before_outer) } else { linked }
    }

    /// Joins the factor on top of the tree or inside it, whichever costs less.
    fn add(&mut self, tree: &Tree, factor: usize, needed: Factors) -> Tree {
        let on_top = self.join(tree.clone(), self.leaf(factor));
        match self.add_inside(tree, factor, needed) {
            Some(inside) if inside.is_cheaper_than(&on_top) => inside,
            _ => on_top,
        }
    }

    /// None unless one half has all the `needed` factors, and is not padded.
    fn add_inside(&mut self, tree: &Tree, factor: usize, needed: Factors) -> Option<Tree> {
        let (Some(halves), Op::Join(join)) = (tree.halves.as_deref(), &tree.rel.op) else { return None };
        if self.group.is_self_join(tree.factors) {
            return None;
        }
        let side = (0..2).find(|&side| needed.is_within(halves[side].factors) && !join.kind.pads(side))?;
        let mut halves = halves.clone();
        halves[side] = self.add(&halves[side], factor, needed);
        let [left, right] = halves;
        Some(self.join(left, right))
    }

    /// If the factor is one of a self-join, that join takes its place in the tree.
    fn with_self_join(&mut self, tree: Tree, factor: usize) -> Tree {
        let Some(pair) = self.group.self_joins.iter().find(|it| it.factors.contains(&factor)) else { return tree };
        if !tree.factors.contains(factor) {
            return tree;
        }
        match tree.halves.as_deref().cloned() {
            Some(halves) => {
                let [left, right] = halves.map(|half| self.with_self_join(half, factor));
                self.join(left, right)
            }
            None => self.new_join(pair.factors.map(|it| self.leaf(it))),
        }
    }

    fn leaf(&self, factor: usize) -> Tree {
        let rel = self.group.factors[factor].clone();
        Tree { factors: Factors::only(factor), width: rel.columns.len(), halves: None, rel }
    }

    /// The larger tree goes on the left.
    fn join(&mut self, a: Tree, b: Tree) -> Tree {
        let halves = if a.is_smaller_than(&b) { [b, a] } else { [a, b] };
        let key = [Rc::as_ptr(&halves[0].rel), Rc::as_ptr(&halves[1].rel)];
        if let Some(tree) = self.remembered.get(&key) {
            return tree.clone();
        }
        let tree = self.new_join(halves);
        if self.remembered.len() < MOST_REMEMBERED {
            self.remembered.insert(key, tree.clone());
        }
        tree
    }

    fn new_join(&self, [left, right]: [Tree; 2]) -> Tree {
        let join = self.outer_join(&left, &right).unwrap_or_else(|| self.inner_join(&left, &right));
        let rel = self.model.rel(Op::Join(join), vec![left.rel.clone(), right.rel.clone()]);
        Tree {
            factors: left.factors.union(right.factors),
            width: rel.columns.len() + left.width + right.width,
            halves: Some(Rc::new([left, right])),
            rel,
        }
    }

    /// None unless one half is the padded factor alone.
    fn outer_join(&self, left: &Tree, right: &Tree) -> Option<Join> {
        let outer = self.group.outer.as_ref()?;
        let padded = Factors::only(outer.padded);
        let kind = if left.factors == padded {
            JoinKind::Right
        } else if right.factors == padded {
            JoinKind::Left
        } else {
            return None;
        };
        Some(Join { kind, inferred: Vec::new(), condition: outer.join.condition.clone(), ..outer.join })
    }

    /// On each term that can be tested here, and could not be further down.
    fn inner_join(&self, left: &Tree, right: &Tree) -> Join {
        let both = left.factors.union(right.factors);
        let is_new = |term: &&Term| term.uses.is_within(both) && !left.has_applied(term) && !right.has_applied(term);
        Join::new(JoinKind::Inner, self.group.terms.iter().filter(is_new).map(|term| term.expr.clone()).collect())
    }
}
