//! Each condition as Hive's type checker leaves it: with its conversions written out, and simplified.

use super::{Join, Op, Tree};
use crate::plan::conditions::casts;
use crate::plan::conditions::simplify::simplify;
use crate::plan::pass::Given;

pub fn convert_conditions(tree: &mut Tree, Given { optimizer, .. }: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) | Op::Join(Join { condition, .. }) = &mut node.op {
            casts::convert(condition, optimizer);
            *condition = simplify(condition.clone(), optimizer);
        }
    });
}
