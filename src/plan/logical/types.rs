//! Each condition as Hive's type checker leaves it: with its conversions written out, and simplified.

use super::{Join, Op, Tree};
use crate::plan::casts;
use crate::plan::pass::Given;
use crate::plan::simplify::simplify;

pub fn convert_conditions(tree: &mut Tree, Given { optimizer, .. }: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) | Op::Join(Join { condition, .. }) = &mut node.op {
            casts::convert(condition, optimizer);
            *condition = simplify(condition.clone(), optimizer);
        }
    });
}
