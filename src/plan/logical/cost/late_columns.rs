//! Finds the plans in which Hive may carry only a table's key through the joins, and join the table again at the end
//! for its other columns (`HiveCardinalityPreservingJoinRule`). The costs by which Hive decides are not modelled.

use super::Rel;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::{Node, Op};

const DOUBT: &str = "Hive may carry only a table's key through these joins, and join that table again at the end";
/// About the most rows of a table that Hive's costs let it hold in memory.
const SMALL: f64 = 1e6;

/// Whether the rule applies, and the joins carry some table's columns in more rows than a second join would read.
pub fn may_pay(root: &Rel) -> bool {
    let Some((top, columns)) = below_root(root).filter(|(top, _)| has_only_inner_joins(top)) else { return false };
    let origins: Vec<Origin> = columns.iter().filter_map(|it| Origin::of(top, it)).collect();
    origins.iter().any(|origin| {
        let Op::Scan(scan) = &origin.table.op else { return false };
        let is_shown = |column: &Column| origins.iter().any(|it| it.column == column);
        let key = scan.keys.unique(false).find(|key| key.iter().all(is_shown));
        let read_again = origin.table.rows + if origin.table.rows > SMALL { top.rows } else { 0.0 };
        key.is_some_and(|key| !key.contains(origin.column)) && origin.carried > read_again
    })
}

/// The stored column that an output is made of.
struct Origin<'a> {
    table: &'a Rel,
    column: &'a Column,
    /// The rows in which it goes from one join to the next.
    carried: f64,
}

impl<'a> Origin<'a> {
    fn of(rel: &'a Rel, column: &'a Column) -> Option<Self> {
        let definitions = match &rel.op {
            Op::Scan(_) => return Some(Self { table: rel, column, carried: 0.0 }),
            Op::Select(select) => &select.items[..],
            Op::Aggregate(aggregate) => &aggregate.keys,
            _ => &[],
        };
        let defined = definitions.iter().find(|(it, _)| it == column);
        let column = defined.map_or(Some(column), |(_, expr)| expr.columns().next())?;
        let input = rel.inputs.iter().find(|it| it.columns.contains(&column.key))?;
        let is_between_joins = matches!(rel.op, Op::Join(_)) && input.only_scan().is_none();
        let origin = Self::of(input, column)?;
        Some(Self { carried: origin.carried + if is_between_joins { input.rows } else { 0.0 }, ..origin })
    }
}

pub fn mark(root: &mut Node) {
    root.each_up(&mut |node| {
        if let Op::Join(join) = &mut node.op {
            join.doubt.get_or_insert(DOUBT);
        }
    });
}

/// The input of what is the last operator to Calcite, and the columns that the rule looks at.
fn below_root(root: &Rel) -> Option<(&Rel, Vec<Column>)> {
    let query = below(root, |op| matches!(op, Op::Write(_)));
    let projection = below(query, |op| matches!(op, Op::Sort(_) | Op::Limit(_)));
    let Op::Select(select) = &projection.op else { return None };
    let input = below(&projection.inputs[0], |op| matches!(op, Op::Window(_)));
    let used = |rel: &Rel| rel.op.expressions().into_iter().flat_map(Expr::columns).cloned().collect();
    match &input.op {
        Op::Aggregate(_) if std::ptr::eq(query, projection) && select.is_identity(&input.outputs()) => {
            Some((&input.inputs[0], used(input)))
        }
        Op::Aggregate(aggregate) if !aggregate.calls.is_empty() => None,
        _ if std::ptr::eq(query, projection) => Some((input, input.outputs())),
        _ => Some((input, used(projection))),
    }
}

fn below(rel: &Rel, is_passed: fn(&Op) -> bool) -> &Rel {
    if is_passed(&rel.op) { below(&rel.inputs[0], is_passed) } else { rel }
}

fn has_only_inner_joins(rel: &Rel) -> bool {
    !matches!(&rel.op, Op::Join(join) if join.kind.pads(0) || join.kind.pads(1))
        && rel.inputs.iter().all(|input| has_only_inner_joins(input))
}
