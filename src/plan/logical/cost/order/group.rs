//! Joins that can be put in any order, as a flat list of inputs and terms.

use std::rc::Rc;

use super::factors::Factors;
use crate::base::Release;
use crate::plan::expr::{Expr, Function};
use crate::plan::logical::Join;
use crate::plan::logical::cost::rel::Rel;
use crate::plan::logical::cost::self_joins::{self, SelfJoin};

/// Inner joins, with at most one outer join on top.
pub struct Group {
    pub factors: Vec<Rc<Rel>>,
    /// Those of the inner joins.
    pub terms: Vec<Term>,
    pub outer: Option<OuterJoin>,
    /// The factors that must be joined before the one that the outer join pads, since its condition uses them.
    pub before_outer: Factors,
    /// For each pair of factors, the strongest link between them.
    pub links: Vec<Vec<Link>>,
    pub self_joins: Vec<SelfJoin>,
}

pub struct Term {
    pub expr: Expr,
    /// The factors whose columns it used as it was written.
    pub uses: Factors,
}

pub struct OuterJoin {
    /// The factor that it pads with NULL.
    pub padded: usize,
    pub join: Join,
}

/// How closely a term ties factors together, weakest first. Calcite calls it their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    None,
    /// A comparison of more than two factors, or one whose first operand is not of one factor alone.
    Loose,
    /// Such as `a.x < b.y`.
    Comparison,
    /// `a.x = b.y`
    Equality,
}

impl Group {
    pub fn new(factors: Vec<Rc<Rel>>, terms: Vec<Expr>, outer: Option<OuterJoin>, release: Release) -> Self {
        let outer_terms = outer.as_ref().map_or(Vec::new(), |it| it.join.terms());
        let links = links(&factors, terms.iter().chain(&outer_terms), release);
        let before_outer = match &outer {
            Some(outer) => used_by(&outer.join.condition, &factors).without(outer.padded),
            None => Factors::NONE,
        };
        let self_joins = if release.pairs_self_joins() {
            self_joins::find(&factors, &terms, outer.as_ref().map(|it| it.padded))
        } else {
            Vec::new()
        };
        let mut terms: Vec<Term> =
            terms.into_iter().map(|expr| Term { uses: used_by(&expr, &factors), expr }).collect();
        // Above a self-join, the columns that both its inputs have come from the first.
        for pair in &self_joins {
            for term in terms.iter_mut().filter(|term| !term.uses.is_within(Factors::from_iter(pair.factors))) {
                term.expr.inline(&pair.copies);
            }
        }
        Self { factors, terms, outer, before_outer, links, self_joins }
    }

    /// The outer join, if it pads this factor.
    pub fn join_that_pads(&self, factor: usize) -> Option<&Join> {
        self.outer.as_ref().filter(|outer| outer.padded == factor).map(|outer| &outer.join)
    }

    pub fn is_self_join(&self, factors: Factors) -> bool {
        self.self_joins.iter().any(|pair| Factors::from_iter(pair.factors) == factors)
    }
}

fn used_by(expr: &Expr, factors: &[Rc<Rel>]) -> Factors {
    (0..factors.len()).filter(|&at| expr.uses_any(&factors[at].columns)).collect()
}

fn links<'a>(factors: &[Rc<Rel>], terms: impl Iterator<Item = &'a Expr>, release: Release) -> Vec<Vec<Link>> {
    let mut links = vec![vec![Link::None; factors.len()]; factors.len()];
    for term in terms {
        let (function, [first_operand, ..]) = term.call() else { continue };
        let is_linking = function.is_comparison() || function == Function::In && release.links_tables_by_lists();
        if !is_linking {
            continue;
        }
        let used = used_by(term, factors);
        let link = if used.count() != 2 || used_by(first_operand, factors).count() != 1 {
            Link::Loose
        } else if function == Function::Equal {
            Link::Equality
        } else {
            Link::Comparison
        };
        for a in used.iter() {
            for b in used.without(a).iter() {
                links[a][b] = link.max(links[a][b]);
            }
        }
    }
    links
}
