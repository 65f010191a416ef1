//! A snapshot keeps stand-ins for the strings of a view. They serve as well as the strings, unless the plan depends on
//! what the strings say.

use std::collections::HashSet;

use crate::hql::is_stand_in;
use crate::plan::expr::{Expr, Value};
use crate::plan::logical;
use crate::plan::logical::Node;
use crate::plan::{Failure, Read};

const DOUBT: &str = "the snapshot hides a view's strings, and one of them may equal a string of this statement";

fn strings<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> impl Iterator<Item = &'a str> {
    exprs.into_iter().flat_map(Expr::walk).filter_map(|part| match part {
        Expr::Constant(Value::Text(text), _) => Some(&**text),
        _ => None,
    })
}

/// Why a plan that is not yet rewritten may differ from that of the real view.
pub fn doubt(bound: &Node) -> Option<String> {
    let all = || strings(bound.walk().flat_map(|node| node.op.expressions()));
    let hidden: HashSet<usize> = all().filter(|it| is_stand_in(it)).map(|it| it.chars().count()).collect();
    let may_match = |text: &str| !is_stand_in(text) && hidden.contains(&text.chars().count());
    (!hidden.is_empty() && all().any(may_match)).then(|| DOUBT.to_owned())
}

/// Refuses a plan in which a stand-in may have ruled out partitions or whole tables.
pub fn check(is_in_doubt: bool, rewritten: &Node, reads: &[Read]) -> Result<(), Failure> {
    let is_ruled_out = |read: &Read| read.filter == Some(Expr::FALSE);
    let prunes = |read: &Read| read.terms_on_keys().any(|term| strings([term]).any(is_stand_in));
    if reads.iter().any(prunes) || is_in_doubt && (logical::gives_no_rows(rewritten) || reads.iter().any(is_ruled_out))
    {
        let reason = "what it reads depends on a string of a view, which the snapshot hides; plan it on the metastore";
        return Err(Failure::Unplannable(reason.to_owned()));
    }
    Ok(())
}
