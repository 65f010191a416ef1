//! Placeholders outside quotes. One may stand for a value, but not for a name or a clause.

use super::cursor::{Parsed, Parser};
use crate::hql::ast::{Expr, ExprKind};
use crate::hql::lexer::Kind;
use crate::hql::{Placeholder, Problem};

impl Parser<'_> {
    pub(super) fn sees_unfilled(&self) -> bool {
        self.peek(0).kind == Kind::Variable
            || self.peek(0).kind == Kind::Number && self.peek(1).kind == Kind::Variable && self.is_attached(1)
    }

    /// Placeholders and digits with nothing between them.
    pub(super) fn unfilled(&mut self) -> Parsed<String> {
        let mut text = self.advance().to_owned();
        while matches!(self.peek(0).kind, Kind::Variable | Kind::Number) && self.is_attached(0) {
            text += self.advance();
        }
        let is_part_of_name =
            self.sees(".") || self.sees("(") || self.peek(0).kind == Kind::Word && self.is_attached(0);
        if is_part_of_name { Err(self.expected("a value")) } else { Ok(text) }
    }

    /// The number in a LIMIT. None for a placeholder.
    pub(super) fn count(&mut self) -> Parsed<Option<i64>> {
        if self.sees_unfilled() { self.unfilled().map(|_| None) } else { self.whole_number().map(Some) }
    }

    /// A condition or a key, which a placeholder cannot stand for.
    pub(super) fn spelt_out(&mut self) -> Parsed<Expr> {
        let expr = self.expression()?;
        require_filled(&expr).map(|()| expr)
    }

    /// Refuses a name such as `sales_${env}`.
    pub(super) fn require_whole_name(&self) -> Parsed<()> {
        let unfilled = match self.peek(0).kind {
            Kind::QuotedName => self.unfilled_at(self.at),
            Kind::Word if self.peek(1).kind == Kind::Variable && self.is_attached(1) => self.unfilled_at(self.at + 1),
            _ => None,
        };
        unfilled.map_or(Ok(()), Err)
    }

    /// Where the grammar fails at a placeholder or just after one, its value may be what is missing.
    pub(super) fn unfilled_nearby(&self) -> Option<Problem> {
        let mut near = [self.at, self.at.saturating_sub(1)].into_iter();
        self.unfilled_at(near.find(|&at| self.tokens.get(at).is_some_and(|it| it.kind == Kind::Variable))?)
    }

    fn unfilled_at(&self, at: usize) -> Option<Problem> {
        let token = self.tokens.get(at)?.span;
        let (span, placeholder) = Placeholder::first_in(token.of(self.text))?;
        Some(Problem::unfilled(span.shifted(token.start), &placeholder))
    }

    /// Whether no blank stands before a token.
    fn is_attached(&self, ahead: usize) -> bool {
        let before = (self.at + ahead).checked_sub(1).and_then(|at| self.tokens.get(at));
        before.is_some_and(|it| it.span.end == self.peek(ahead).span.start)
    }
}

pub(super) fn require_filled(expr: &Expr) -> Parsed<()> {
    match &expr.kind {
        ExprKind::Unfilled(text) if let Some((_, it)) = Placeholder::first_in(text) => {
            Err(Problem::unfilled(expr.span, &it))
        }
        _ => Ok(()),
    }
}
