//! Finds the foreign key that a join follows (`HiveRelOptUtil.extractPKFKJoin` and `isRewritablePKFKJoin`).

use super::Operator;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{ForeignKey, Scan};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::{Node, Op, operands};

/// The equalities of a join that make up one foreign key.
pub struct Reference {
    /// The columns that they compare, each with the left one first.
    pub pairs: Vec<[Column; 2]>,
    pub other_terms: Vec<Expr>,
    /// Whether the foreign key is declared NOT NULL.
    pub is_required: bool,
}

/// A column of a table, and the scan that it comes from.
pub type Source<'a> = (&'a Scan, &'a Column);

/// Where an output comes from, if it is passed on unchanged and no outer join pads it (`RelMdExpressionLineage`).
pub fn source<'a>(node: &'a impl Operator, column: &Column) -> Option<Source<'a>> {
    let through =
        |items: &[(Column, Expr)]| source(node.side(0), items.iter().find(|it| it.0 == *column)?.1.same_column()?);
    match node.op() {
        Op::Scan(scan) => Some((scan, scan.columns.iter().find(|it| *it == column)?)),
        Op::Select(select) => through(&select.items),
        Op::Aggregate(aggregate) => through(&aggregate.keys),
        Op::Filter(_) | Op::Sort(_) | Op::Limit(_) | Op::Window(_) => source(node.side(0), column),
        Op::Join(join) => (0..2).filter(|&side| !join.kind.pads(side)).find_map(|it| source(node.side(it), column)),
        _ => None,
    }
}

/// The first foreign key of the side `child` that these terms of the join follow to the other side.
pub fn reference(joined: &impl Operator, terms: &[Expr], child: usize) -> Option<Reference> {
    if !has_foreign_keys(joined.side(child)) {
        return None;
    }
    let left = joined.side(0).columns();
    let link = |term: &Expr| {
        let [a, b] = operands(term, &left).filter(|_| term.call().0 == Function::Equal)?;
        let pair = [a.same_column()?.clone(), b.same_column()?.clone()];
        let [from, to] = [child, 1 - child].map(|side| source(joined.side(side), &pair[side]));
        Some((from?, to?, pair))
    };
    let links: Vec<Option<(Source, Source, [Column; 2])>> = terms.iter().map(link).collect();
    let follow = |from: &Scan, key: &ForeignKey, to: &Scan| {
        let position = |(ours, theirs): (&Column, &String)| {
            links.iter().position(|it| {
                it.as_ref().is_some_and(|(a, b, _)| a.1 == ours && b.0.read == to.read && *b.1.name == **theirs)
            })
        };
        let used: Vec<usize> = key.columns.iter().zip(&key.parent.columns).map(position).collect::<Option<_>>()?;
        (key.parent.table == to.table.name).then(|| Reference {
            pairs: used.iter().flat_map(|&at| &links[at]).map(|(.., pair)| pair.clone()).collect(),
            other_terms: (0..terms.len()).filter(|at| !used.contains(at)).map(|at| terms[at].clone()).collect(),
            is_required: key.columns.iter().all(|it| from.keys.not_null.contains(it)),
        })
    };
    links
        .iter()
        .flatten()
        .find_map(|((from, _), (to, _), _)| from.keys.foreign.iter().find_map(|it| follow(from, it, to)))
}

fn has_foreign_keys(node: &impl Operator) -> bool {
    matches!(node.op(), Op::Scan(scan) if !scan.keys.foreign.is_empty()) || node.inputs().any(has_foreign_keys)
}

/// Whether a join only adds the columns of a whole parent table to the rows of the side `child`.
pub fn only_looks_up(joined: &Node, child: usize) -> bool {
    let Op::Join(join) = &joined.op else { return false };
    let drops_nulls = matches!(join.kind, JoinKind::Inner | JoinKind::Semi);
    join.kind != JoinKind::Anti
        && is_whole_table(&joined.inputs[1 - child])
        && reference(joined, &join.terms(), child)
            .is_some_and(|it| it.other_terms.is_empty() && (it.is_required || drops_nulls))
}

fn is_whole_table(node: &Node) -> bool {
    node.walk().all(|it| match &it.op {
        Op::Scan(_) | Op::Select(_) | Op::Sort(_) | Op::Window(_) => true,
        Op::Aggregate(aggregate) => aggregate.sets.is_none(),
        _ => false,
    })
}
