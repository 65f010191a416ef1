//! UNION, and INTERSECT and EXCEPT as the groupings that Hive makes of them (`HiveIntersectRewriteRule`,
//! `HiveExceptRewriteRule`).

use super::binder::{Binder, Relation};
use super::failure::{Binding, invalid};
use super::query::named;
use crate::catalog::DataType;
use crate::hql::ast::{Body, SetKind, SetOperator};
use crate::plan::descriptors::{Explode, Union, unchanged};
use crate::plan::expr::types::common;
use crate::plan::expr::{Column, Expr, Function, Udaf};
use crate::plan::logical::{Node, Op};

/// Rows, and those of their columns that count.
type Side = (Node, Vec<Column>);

impl Binder<'_> {
    pub(super) fn set_operations(&mut self, first: &Body, rest: &[(SetOperator, Body)]) -> Binding<Relation> {
        let side =
            |relation: Relation| (relation.node, relation.columns.into_iter().map(|(_, column)| column).collect());
        let mut left: Side = side(self.body(first)?);
        // A run of UNION ALLs, or of INTERSECTs, is one operation.
        let is_one = |(a, _): &(SetOperator, Body), (b, _): &(SetOperator, Body)| {
            (a.kind, a.all) == (b.kind, b.all) && (a.kind == SetKind::Intersect || a.kind == SetKind::Union && a.all)
        };
        for run in rest.chunk_by(is_one) {
            let mut sides = vec![left];
            for (operator, right) in run {
                self.grow(operator.span)?;
                sides.push(side(self.body(right)?));
                let (left, right) = (sides[0].1.len(), sides[sides.len() - 1].1.len());
                if left != right {
                    return Err(invalid(
                        operator.span,
                        format!("the two sides have {left} and {right} columns; they must match"),
                    ));
                }
            }
            left = match run[0].0 {
                SetOperator { kind: SetKind::Union, all: true, .. } => self.union(sides),
                SetOperator { kind: SetKind::Union, .. } => {
                    let (node, columns) = self.union(sides);
                    (node.grouped(&columns, Vec::new()).select_all(), columns)
                }
                SetOperator { kind: SetKind::Intersect, all, .. } => self.intersect(sides, all),
                SetOperator { all, .. } => self.except(sides, all),
            };
        }
        Ok(Relation { node: left.0, columns: named(&left.1) })
    }

    fn union(&mut self, sides: Vec<Side>) -> Side {
        let ty = |at: usize| sides.iter().fold(DataType::Void, |ty, (_, columns)| common(&ty, &columns[at].ty));
        let outputs: Vec<Column> =
            sides[0].1.iter().enumerate().map(|(at, first)| self.columns.add(&first.name, ty(at))).collect();
        let converted = |(node, columns): Side| {
            if columns.iter().zip(&outputs).all(|(own, output)| own.ty == output.ty) {
                return (columns, node);
            }
            let cast = |(own, output): (&Column, &Column)| self.columns.define(Expr::from(own).cast(output.ty.clone()));
            let node = node.select(columns.iter().zip(&outputs).map(cast).collect());
            (node.outputs(), node)
        };
        let (columns, inputs) = sides.into_iter().map(converted).unzip();
        (Node::new(Op::Union(Union { outputs: outputs.clone(), sides: columns }), inputs), outputs)
    }

    /// Each distinct row with its count, in the last column.
    fn counted(&mut self, (node, keys): Side) -> Side {
        let node = node.grouped(&keys, vec![self.columns.call(Udaf::Count, Vec::new())]).select_all();
        let columns = node.outputs();
        (node, columns)
    }

    fn intersect(&mut self, sides: Vec<Side>, keeps_repeats: bool) -> Side {
        let (all, counted) =
            (Expr::bigint(sides.len() as i64), sides.into_iter().map(|side| self.counted(side)).collect());
        let (node, mut keys) = self.union(counted);
        let counts: Vec<Expr> = keys.pop().iter().map(Expr::from).collect();
        let (found, least) = (self.columns.call(Udaf::Count, counts.clone()), self.columns.call(Udaf::Min, counts));
        let (is_in_all, copies) = (Expr::test(Function::Equal, vec![(&found.0).into(), all]), Expr::from(&least.0));
        let node = node.grouped(&keys, vec![found, least]).filtered(vec![is_in_all]);
        self.repeated(node, keys, keeps_repeats.then_some(copies))
    }

    /// Rows of the left weigh 2 and those of the right 1, so the weighted sum tells whether the right has any.
    fn except(&mut self, sides: Vec<Side>, keeps_repeats: bool) -> Side {
        let weigh = |(side, weight): (Side, i64)| {
            let (node, columns) = self.counted(side);
            let node = node.select([unchanged(&columns), vec![self.columns.define(Expr::bigint(weight))]].concat());
            let columns = node.outputs();
            (node, columns)
        };
        let weighed = sides.into_iter().zip([2, 1]).map(weigh).collect();
        let (node, mut keys) = self.union(weighed);
        let both: Vec<Expr> = keys.split_off(keys.len() - 2).iter().map(Expr::from).collect();
        let times = |factors: Vec<Expr>| Expr::Call(Function::Times, factors, DataType::BigInt);
        let sums =
            vec![self.columns.call(Udaf::Sum, both[..1].into()), self.columns.call(Udaf::Sum, vec![times(both)])];
        let [plain, weighted] = [&sums[0].0, &sums[1].0].map(Expr::from);
        let node = node.grouped(&keys, sums);
        if keeps_repeats {
            return self.repeated(
                node,
                keys,
                Some(Expr::Call(Function::Minus, vec![weighted, plain], DataType::BigInt)),
            );
        }
        let terms = vec![
            Expr::test(Function::Greater, vec![plain.clone(), Expr::bigint(0)]),
            Expr::test(Function::Equal, vec![times(vec![plain, Expr::bigint(2)]), weighted]),
        ];
        self.repeated(node.filtered(terms), keys, None)
    }

    /// Each row as often as `copies` says, or once.
    fn repeated(&mut self, node: Node, keys: Vec<Column>, copies: Option<Expr>) -> Side {
        let Some(copies) = copies else { return (node.select(unchanged(&keys)), keys) };
        let outputs: Vec<Column> = keys.iter().map(|key| self.columns.add(&key.name, key.ty.clone())).collect();
        let args = std::iter::once(copies).chain(keys.iter().map(Expr::from)).collect();
        (node.then(Op::Explode(Explode { args, outputs: outputs.clone(), ..Explode::default() })), outputs)
    }
}
