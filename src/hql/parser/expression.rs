//! Operators and literals.

use super::cursor::{Parsed, Parser};
use super::placeholder::require_filled;
use crate::hql::ast::{Expr, ExprKind};
use crate::hql::lexer::Kind;

const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 11;

/// How an operator is written, Hive's name for it, and how tightly it binds.
const BINARY: [(&str, &str, u8); 25] = [
    ("or", "or", OR),
    ("and", "and", AND),
    ("&&", "and", AND),
    ("=", "=", COMPARISON),
    ("==", "=", COMPARISON),
    ("<=>", "<=>", COMPARISON),
    ("<>", "<>", COMPARISON),
    ("!=", "<>", COMPARISON),
    ("<", "<", COMPARISON),
    ("<=", "<=", COMPARISON),
    (">", ">", COMPARISON),
    (">=", ">=", COMPARISON),
    ("|", "|", 5),
    ("&", "&", 6),
    ("||", "concat", 7),
    ("+", "+", 8),
    ("-", "-", 8),
    ("*", "*", 9),
    ("/", "/", 9),
    ("%", "%", 9),
    ("div", "div", 9),
    ("^", "^", 10),
    ("is not distinct from", "<=>", COMPARISON),
    ("is distinct from", "isdistinct", COMPARISON),
    ("mod", "%", 9),
];
const TESTS: [(&str, &str); 8] = [
    ("is null", "isnull"),
    ("is not null", "isnotnull"),
    ("is unknown", "isnull"),
    ("is not unknown", "isnotnull"),
    ("is true", "istrue"),
    ("is not true", "isnottrue"),
    ("is false", "isfalse"),
    ("is not false", "isnotfalse"),
];
const UNITS: [&str; 7] = ["year", "month", "week", "day", "hour", "minute", "second"];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.binding_above(0)
    }

    /// An expression whose operators all bind more tightly than `floor`.
    fn binding_above(&mut self, floor: u8) -> Parsed<Expr> {
        self.nested(|parser| {
            let mut left = parser.prefixed()?;
            loop {
                let start = left.span;
                let binary = BINARY.iter().find(|(written, _, binds)| *binds > floor && parser.eat(written));
                if let Some(&(_, name, binds)) = binary {
                    let right = parser.binding_above(binds)?;
                    if binds <= AND {
                        [&left, &right].into_iter().try_for_each(require_filled)?;
                    }
                    match &mut left.kind {
                        ExprKind::Call(open, args) if open == name && ["and", "or", "concat"].contains(&name) => {
                            args.push(right);
                            left.span = parser.since(start);
                            continue;
                        }
                        _ => left = Expr::call(name, vec![left, right], parser.since(start)),
                    }
                } else if floor < COMPARISON && parser.sees_predicate() {
                    left = parser.predicate(left)?;
                } else {
                    return Ok(left);
                }
                parser.descend()?;
            }
        })
    }

    fn sees_predicate(&self) -> bool {
        self.sees("is") || self.is_at_any(usize::from(self.sees("not")), &["in", "between", "like", "rlike", "regexp"])
    }

    fn predicate(&mut self, subject: Expr) -> Parsed<Expr> {
        let start = subject.span;
        if let Some((_, name)) = TESTS.iter().find(|(written, _)| self.eat(written)) {
            return Ok(Expr::call(name, vec![subject], self.since(start)));
        }
        if self.eat("is") {
            return Err(self.expected("`NULL`, `NOT NULL`, `TRUE` or `FALSE`"));
        }
        let is_negated = self.eat("not");
        let mut args = vec![subject];
        let name = self.any_name()?;
        let kind = match name.as_str() {
            "in" if self.sees("(") && self.sees_query(1) => {
                ExprKind::InQuery(Box::new(args.remove(0)), Box::new(self.parenthesized(Self::query)?))
            }
            "in" => {
                args.extend(self.parenthesized(|parser| parser.list(Self::expression))?);
                ExprKind::Call(name, args)
            }
            "between" => {
                args.push(self.binding_above(COMPARISON)?);
                self.expect("and")?;
                args.push(self.binding_above(COMPARISON)?);
                ExprKind::Call(name, args)
            }
            "like" if self.sees("any (") || self.sees("all (") => {
                let name = format!("like{}", self.any_name()?);
                args.extend(self.arguments(Self::expression)?);
                ExprKind::Call(name, args)
            }
            _ => {
                args.push(self.binding_above(COMPARISON)?);
                ExprKind::Call(name.replace("regexp", "rlike"), args)
            }
        };
        let test = Expr { kind, span: self.since(start) };
        Ok(if is_negated { Expr::call("not", vec![test], self.since(start)) } else { test })
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        let start = self.peek(0).span;
        let signs = [
            ("not", "not", NOT),
            ("!", "not", NOT),
            ("-", "negative", SIGN),
            ("+", "positive", SIGN),
            ("~", "~", SIGN),
        ];
        if let Some((_, name, binds)) = signs.into_iter().find(|(written, ..)| self.eat(written)) {
            let operand = self.binding_above(binds)?;
            return Ok(Expr::call(name, vec![operand], self.since(start)));
        }
        let mut expr = Expr { kind: self.primary()?, span: self.since(start) };
        loop {
            let kind = if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                ExprKind::Call("index".into(), vec![expr, index])
            } else if self.eat(".") {
                ExprKind::Field(Box::new(expr), self.any_name()?)
            } else if let Some(unit) = self.bare_interval_unit(&expr) {
                ExprKind::Interval(Box::new(expr), unit)
            } else {
                return Ok(expr);
            };
            expr = Expr { kind, span: self.since(start) };
            self.descend()?;
        }
    }

    fn primary(&mut self) -> Parsed<ExprKind> {
        let is_before_text = self.peek(1).kind == Kind::Text;
        Ok(match self.peek(0).kind {
            _ if self.sees_unfilled() => ExprKind::Unfilled(self.unfilled()?),
            Kind::Number => ExprKind::Number(self.advance().to_ascii_uppercase()),
            Kind::Text => ExprKind::Text(self.text_literal()?),
            _ if self.sees("(") => self.in_parentheses()?,
            _ if self.eat("null") => ExprKind::Null,
            _ if self.is_at_any(0, &["true", "false"]) => ExprKind::Boolean(self.any_name()? == "true"),
            _ if is_before_text && self.is_at_any(0, &["date", "timestamp"]) => {
                let (ty, span) = (self.any_name()?, self.peek(0).span);
                ExprKind::Cast(Box::new(Expr { kind: ExprKind::Text(self.text_literal()?), span }), ty)
            }
            _ if self.sees("interval")
                && (is_before_text
                    || matches!(self.peek(1).kind, Kind::Number | Kind::Variable)
                    || self.is_at_any(1, &["(", "-"])) =>
            {
                self.interval()?
            }
            _ if self.eat("case") => self.case()?,
            _ if self.sees("exists (") && self.eat("exists") => {
                ExprKind::Exists(Box::new(self.parenthesized(Self::query)?))
            }
            _ if self.sees_function() => self.function()?,
            _ if self.is_at_any(0, &["current_date", "current_timestamp", "current_user"]) => {
                ExprKind::Call(self.any_name()?, Vec::new())
            }
            _ if self.sees_name() => ExprKind::Name(self.name()?),
            _ => return Err(self.expected("a column, a value or a function")),
        })
    }

    fn in_parentheses(&mut self) -> Parsed<ExprKind> {
        if self.is_at_any(1, &["select", "with", "from"]) {
            return Ok(ExprKind::Scalar(Box::new(self.parenthesized(Self::query)?)));
        }
        let mut items = self.parenthesized(|parser| parser.list(Self::expression))?;
        Ok(if items.len() == 1 { items.remove(0).kind } else { ExprKind::Call("struct".into(), items) })
    }

    /// `CASE x WHEN ..` is Hive's function `case`, and `CASE WHEN ..` its function `when`.
    fn case(&mut self) -> Parsed<ExprKind> {
        let (name, mut args) =
            if self.sees("when") { ("when", Vec::new()) } else { ("case", vec![self.expression()?]) };
        self.expect("when")?;
        loop {
            args.push(self.expression()?);
            self.expect("then")?;
            args.push(self.expression()?);
            if !self.eat("when") {
                break;
            }
        }
        if self.eat("else") {
            args.push(self.expression()?);
        }
        self.expect("end").map(|()| ExprKind::Call(name.into(), args))
    }

    fn interval(&mut self) -> Parsed<ExprKind> {
        self.expect("interval")?;
        let start = self.peek(0).span;
        let is_negative = self.eat("-");
        let mut amount = Expr { kind: self.nested(Self::primary)?, span: self.since(start) };
        if is_negative {
            amount = Expr::call("negative", vec![amount], self.since(start));
        }
        let unit = self.unit().ok_or_else(|| self.expected("a unit such as `DAY`"))?;
        if self.eat("to") {
            self.any_name()?;
        }
        Ok(ExprKind::Interval(Box::new(amount), unit))
    }

    /// The unit in `d + 30 days`. After anything but a literal in a sum, the word is an alias.
    fn bare_interval_unit(&mut self, amount: &Expr) -> Option<&'static str> {
        let before = self.tokens.get(self.at.checked_sub(2)?)?.span.of(self.text);
        let is_literal = matches!(amount.kind, ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Unfilled(_));
        if is_literal && ["+", "-"].contains(&before) { self.unit() } else { None }
    }

    fn unit(&mut self) -> Option<&'static str> {
        UNITS
            .into_iter()
            .find(|unit| self.eat(unit) || self.peek(0).kind == Kind::Word && self.eat(&format!("{unit}s")))
    }
}
