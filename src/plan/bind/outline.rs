//! Draws up the outline of a statement while it is bound.

use std::ops::Range;

use super::binder::Binder;
use super::scope::Scope;
use crate::base::{Purpose, Span};
use crate::catalog::DataType;
use crate::hql::ast::{self, ExprKind};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::logical::{Node, Op};
use crate::plan::outline::{Clause, KeyTest, UnlikeKeys};

impl Binder<'_> {
    pub(super) fn place(&self, span: Span) -> Span {
        self.view_name.unwrap_or(span)
    }

    pub(super) fn note_clause<'e>(
        &mut self,
        purpose: Purpose,
        span: Span,
        input: &Node,
        keys: impl IntoIterator<Item = &'e Expr>,
    ) {
        let names = keys.into_iter().flat_map(Expr::columns).map(|it| it.name.clone()).collect();
        self.outline.clauses.push(Clause { purpose, span: self.place(span), reads: self.reads_of(input), names });
    }

    /// `keys` are those of `tail_keys`.
    pub(super) fn note_tail(&mut self, tail: &ast::Tail, input: &Node, keys: &[Expr]) {
        let sorted = |keys: &[ast::SortKey]| span_of(keys.iter().map(|key| &key.expr));
        for (purpose, span) in [
            (Purpose::OrderBy, sorted(&tail.order_by)),
            (Purpose::SortBy, sorted(&tail.sort_by)),
            (Purpose::DistributeBy, span_of(&tail.distribute_by)),
        ] {
            span.into_iter().for_each(|span| self.note_clause(purpose, span, input, keys));
        }
    }

    pub(super) fn note_limit(&mut self, input: &Node) {
        let first_other = input.chain().find(|it| !matches!(it.op, Op::Select(_) | Op::Filter(_) | Op::Explode(_)));
        if let Some(Node { op: Op::Scan(scan), .. }) = first_other {
            self.outline.limited.push(scan.read);
        }
    }

    /// `inputs` are those whose rows the condition is tested on, each with whether its rows are kept regardless.
    pub(super) fn note_condition(
        &mut self,
        written: &ast::Expr,
        bound: &Expr,
        inputs: &[(&Node, bool)],
        scope: &Scope,
    ) {
        let table_of = |column: &Column| scope.entries().iter().find(|it| it.column == *column).map(|it| &it.qualifier);
        for term in if let (Function::And, terms) = bound.call() { terms } else { std::slice::from_ref(bound) } {
            if let Some([left, right]) = compared_as_doubles(term)
                && table_of(left.0) != table_of(right.0)
            {
                let sides = [left, right].map(|(column, ty)| (column.name.clone(), ty.clone()));
                self.outline.unlike_keys.push(UnlikeKeys { span: self.place(place_of(term, written)), sides });
            }
            let Some(first) = term.columns().next().filter(|_| self.has_partitions) else { continue };
            if term.columns().all(|it| table_of(it) == table_of(first)) {
                for &(input, is_on_kept_side) in inputs {
                    for (read, column) in term.columns().flat_map(|column| keys_behind(column, input)) {
                        let (span, key) = (self.place(place_of(term, written)), column.name.clone());
                        self.outline.key_tests.push(KeyTest { span, read, key, is_on_kept_side });
                    }
                }
            }
        }
    }

    /// A query's reads are bound one after another.
    fn reads_of(&self, node: &Node) -> Range<usize> {
        let first = std::iter::successors(Some(node), |it| it.inputs.first()).last().and_then(|it| it.scans().next());
        first.map_or(0, |scan| scan.read)..self.reads.len()
    }
}

pub(super) fn span_of<'a>(exprs: impl IntoIterator<Item = &'a ast::Expr>) -> Option<Span> {
    exprs.into_iter().map(|it| it.span).reduce(Span::to)
}

/// The reads of which `column`, an output of `input`, is a partition key. Past a subquery only the name tells.
fn keys_behind<'a>(column: &'a Column, input: &Node) -> Vec<(usize, &'a Column)> {
    let mut scans: Vec<_> = input.scans().collect();
    if scans.iter().any(|scan| scan.columns.contains(column)) {
        scans.retain(|scan| scan.columns.contains(column));
    }
    scans.retain(|scan| scan.has_key(column));
    if scans.is_empty() || !input.outputs().contains(column) {
        return Vec::new();
    }
    scans.into_iter().map(|scan| (scan.read, column)).collect()
}

/// Each side's first column and its type, if the comparison loses digits (`FunctionRegistry.getCommonClassForComparison`).
fn compared_as_doubles(term: &Expr) -> Option<[(&Column, &DataType); 2]> {
    let (Function::Equal | Function::NullSafeEqual, [left, right]) = term.call() else { return None };
    let loses = |a: &DataType, b: &DataType| match a {
        DataType::Float | DataType::Double => *b == DataType::BigInt,
        _ => a.is_text() && b.is_numeric(),
    };
    let is_unlike = loses(left.ty(), right.ty()) || loses(right.ty(), left.ty());
    is_unlike.then_some([(left.columns().next()?, left.ty()), (right.columns().next()?, right.ty())])
}

/// The term of `written` that has the same columns as `term`. Binding folds constants, so positions do not tell.
fn place_of(term: &Expr, written: &ast::Expr) -> Span {
    let ExprKind::Call(name, terms) = &written.kind else { return written.span };
    let has_same_columns = |candidate: &&ast::Expr| {
        let mut names = Vec::new();
        collect_names(candidate, &mut names);
        names.into_iter().eq(term.columns().map(|it| &*it.name))
    };
    terms.iter().filter(|_| name == "and").find(has_same_columns).unwrap_or(written).span
}

fn collect_names<'a>(expr: &'a ast::Expr, names: &mut Vec<&'a str>) {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Field(_, name) => names.push(name),
        ExprKind::Cast(inner, _) => collect_names(inner, names),
        ExprKind::Call(_, args) => args.iter().for_each(|arg| collect_names(arg, names)),
        _ => {}
    }
}
