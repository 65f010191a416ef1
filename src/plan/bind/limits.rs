//! How large a statement may be with its views and CTEs written out.
//!
//! A CTE is bound anew wherever it is named, so a short statement can stand for a vast tree.

use super::binder::Binder;
use super::failure::{Binding, invalid};
use crate::base::Span;
use crate::plan::Failure;
use crate::plan::logical::Node;

const MOST_COLUMNS: usize = 500_000;
const MOST_BLOCKS: usize = 10_000;
/// Binding and the passes recurse, and this many levels fit their stack.
const DEEPEST: usize = 5000;

impl Binder<'_> {
    /// Counts one more subquery, view, table or branch.
    pub(super) fn grow(&mut self, span: Span) -> Binding<()> {
        self.size.blocks += 1;
        match () {
            () if self.size.blocks > MOST_BLOCKS => Err(self.refuse(span, "10,000 tables, subqueries and branches")),
            () if self.columns.count() > MOST_COLUMNS => Err(self.refuse(span, "500,000 columns")),
            () => Ok(()),
        }
    }

    /// Binds a query, a source or an expression, one level down.
    pub(super) fn nested<T>(&mut self, span: Span, bind: impl FnOnce(&mut Self) -> Binding<T>) -> Binding<T> {
        self.check_depth(self.size.depth + 1, span)?;
        self.size.depth += 1;
        let bound = bind(self);
        self.size.depth -= 1;
        bound
    }

    /// A run of UNIONs or of windows is flat as it is written, but deep as a tree.
    pub(super) fn check_tree(&mut self, root: &Node) -> Binding<()> {
        let mut pending = vec![(root, 1)];
        while let Some((node, depth)) = pending.pop() {
            self.check_depth(depth, Span::default())?;
            pending.extend(node.inputs.iter().map(|input| (input, depth + 1)));
        }
        Ok(())
    }

    fn check_depth(&mut self, depth: usize, span: Span) -> Binding<()> {
        if depth > DEEPEST { Err(self.refuse(span, "5,000 levels of operators")) } else { Ok(()) }
    }

    fn refuse(&mut self, span: Span, limit: &str) -> Failure {
        self.size.is_past_limit = true;
        invalid(span, format!("with its views and CTEs written out, this statement passes the limit of {limit}"))
    }
}
