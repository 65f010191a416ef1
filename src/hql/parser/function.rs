//! Function calls, those with a syntax of their own, and windows.

use super::cursor::{Parsed, Parser};
use super::placeholder::require_filled;
use crate::hql::ast::{Aggregate, Expr, ExprKind, Window};
use crate::hql::lexer::Kind;

impl Parser<'_> {
    pub(super) fn sees_function(&self) -> bool {
        let is_name = self.sees_name() || self.is_at_any(0, &["left", "right", "grouping", "like", "rlike"]);
        let is_qualified = self.is_at(1, ".") && matches!(self.peek(2).kind, Kind::Word | Kind::QuotedName);
        is_name && self.is_at(if is_qualified { 3 } else { 1 }, "(")
    }

    pub(super) fn function(&mut self) -> Parsed<ExprKind> {
        let mut name = self.any_name()?;
        if self.eat(".") {
            name = format!("{name}.{}", self.any_name()?);
        }
        match name.as_str() {
            "cast" => return self.parenthesized(Self::cast),
            "extract" => return self.parenthesized(Self::extract),
            _ => self.expect("(")?,
        }
        let distinct = self.eat("distinct");
        let is_star = name == "count" && !distinct && self.eat("*");
        _ = self.eat("all") || name == "trim" && ["both", "leading", "trailing"].iter().any(|side| self.eat(side));
        let mut args = Vec::new();
        while !self.sees(")") && !is_star {
            // `trim(BOTH FROM s)`, `substring(s FROM 1 FOR 2)`
            let is_separated = args.is_empty() | ["from", "for", ","].iter().any(|separator| self.eat(separator));
            if !is_separated {
                return Err(self.expected("`,` or `)`"));
            }
            args.push(self.argument()?);
            _ = self.eat("ignore nulls")
                || self.eat("respect nulls")
                || name == "floor" && self.eat("to") && self.any_name().is_ok();
        }
        self.expect(")")?;
        args.iter().filter(|_| distinct).try_for_each(require_filled)?;
        if self.eat("within group") {
            let order = self.parenthesized(|parser| parser.expect("order by").and_then(|()| parser.sort_keys()))?;
            args.extend(order.into_iter().map(|key| key.expr));
        }
        _ = self.eat("ignore nulls") || self.eat("respect nulls");
        let over = if self.eat("over") { Some(self.window()?) } else { None };
        Ok(match distinct || is_star || over.is_some() {
            true => ExprKind::Aggregate(Box::new(Aggregate { name, args, distinct, over })),
            false => ExprKind::Call(name, args),
        })
    }

    fn argument(&mut self) -> Parsed<Expr> {
        match self.star()? {
            Some((alias, span)) => Ok(Expr { kind: ExprKind::All(alias), span }),
            None => self.expression(),
        }
    }

    fn cast(&mut self) -> Parsed<ExprKind> {
        let value = self.expression()?;
        self.expect("as")?;
        let ty = self.skip_until(|parser| parser.sees("format"));
        if ty.is_empty() {
            return Err(self.expected("a type"));
        }
        if self.eat("format") {
            self.text_literal()?;
        }
        Ok(ExprKind::Cast(Box::new(value), ty.trim().to_owned()))
    }

    fn extract(&mut self) -> Parsed<ExprKind> {
        let field = self.any_name()?;
        self.expect("from")?;
        let name = match field.as_str() {
            "week" => "weekofyear".to_owned(),
            "dow" => "dayofweek".to_owned(),
            _ => field,
        };
        Ok(ExprKind::Call(name, vec![self.expression()?]))
    }

    pub(super) fn window(&mut self) -> Parsed<Window> {
        if !self.sees("(") {
            return Ok(Window { base: Some(self.name()?), ..Window::default() });
        }
        self.parenthesized(|parser| {
            let mut window = Window::default();
            if parser.sees_name() && !parser.is_at(1, "by") && !parser.is_at_any(0, &["rows", "range"]) {
                window.base = Some(parser.name()?);
            }
            if parser.eat("partition by") || parser.eat("distribute by") || parser.eat("cluster by") {
                window.partition_by = parser.keys()?;
            }
            if parser.eat("order by") || parser.eat("sort by") {
                window.order_by = parser.sort_keys()?;
            }
            if parser.is_at_any(0, &["rows", "range"]) {
                window.frame =
                    parser.skip_until(|_| false).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
            }
            Ok(window)
        })
    }

    /// A list of expressions, which Hive also takes in one pair of parentheses.
    pub(super) fn keys(&mut self) -> Parsed<Vec<Expr>> {
        let is_wrapped = self.sees("(");
        let mut keys = self.list(Self::spelt_out)?;
        match keys.as_mut_slice() {
            [Expr { kind: ExprKind::Call(name, fields), .. }] if is_wrapped && name == "struct" => {
                Ok(std::mem::take(fields))
            }
            _ => Ok(keys),
        }
    }
}
