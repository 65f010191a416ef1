//! What a report says of an operator.

use crate::plan::expr::Expr;
use crate::plan::node::{Aggregate, Joined, Method, Op, Window};

/// As EXPLAIN abbreviates it.
pub fn operator_name(op: &Op) -> &'static str {
    match op {
        Op::Scan(_) | Op::Values(_) => "TS",
        Op::Filter(_) => "FIL",
        Op::Select(_) => "SEL",
        Op::Explode(explode) => {
            if explode.kept.is_some() {
                "LVJ"
            } else {
                "UDTF"
            }
        }
        Op::Joined(Joined { method: Method::Hashed { .. } | Method::HashedLater { .. }, .. }) => "MAPJOIN",
        Op::Join(_) | Op::Joined(_) => "JOIN",
        Op::Union(..) => "UNION",
        Op::Write(_) | Op::Inserts => "FS",
        Op::Shared => "FOR",
        Op::Window(_) => "PTF",
        Op::Limit(_) => "LIM",
        Op::Aggregate(_) | Op::GroupBy(..) => "GBY",
        Op::Sort(_) | Op::Shuffle(_) => "RS",
        Op::TopN(_) => "TNK",
    }
}

pub fn doubts(op: &Op) -> Vec<String> {
    let unknown =
        |args: &[Expr]| Some(format!("hivetune does not know the function `{}`", args.first()?.constant()?.as_text()?));
    let in_expressions = op.expressions().into_iter().flat_map(Expr::walk).filter_map(|expr| match expr.call() {
        ("udf", args) => unknown(args),
        ("subquery", _) => Some("a subquery in this place is not modelled".to_owned()),
        _ => None,
    });
    let own: Vec<String> = match op {
        Op::GroupBy(Aggregate { calls, .. }, _) | Op::Window(Window { calls, .. }) => {
            calls.iter().filter(|(_, call)| call.name == "udf").filter_map(|(_, call)| unknown(&call.args)).collect()
        }
        Op::Explode(explode) => explode.doubt.iter().cloned().collect(),
        _ => Vec::new(),
    };
    in_expressions.chain(own).collect()
}
