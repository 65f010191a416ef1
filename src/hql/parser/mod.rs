//! A recursive-descent parser for HiveQL's queries and writes. This file is its cursor over the tokens.

mod change;
mod declarations;
mod expression;
mod function;
mod modify;
mod placeholder;
mod query;
mod salvage;
mod source;
mod statement;

pub use salvage::changes_in;

use super::Problem;
use super::ast::{Expr, Query, Statement, TableRef};
use super::lexer::{Kind, Token, tokenize, unquote};
use crate::base::Span;

/// Every later pass walks the tree recursively, so this bounds their stacks too. Chains of AND, OR, UNION and
/// CASE branches are lists, and do not count.
const DEEPEST_NESTING: usize = 500;

/// Words that end an expression or a table, and so cannot be a name without backticks.
const RESERVED: [&str; 48] = [
    "all",
    "and",
    "as",
    "between",
    "by",
    "case",
    "cross",
    "distinct",
    "else",
    "end",
    "except",
    "from",
    "full",
    "group",
    "having",
    "in",
    "inner",
    "insert",
    "intersect",
    "is",
    "join",
    "lateral",
    "left",
    "like",
    "minus",
    "not",
    "null",
    "on",
    "or",
    "order",
    "outer",
    "over",
    "regexp",
    "right",
    "rlike",
    "select",
    "tablesample",
    "then",
    "union",
    "using",
    "when",
    "where",
    "window",
    "with",
    "reduce",
    "partition",
    "qualify",
    "grouping",
];
/// These can name a column, but begin a clause where an alias could stand.
const CLAUSE_WORDS: [&str; 6] = ["cluster", "distribute", "sort", "limit", "offset", "map"];

type Parsed<T> = Result<T, Problem>;

pub fn parse_statement(text: &str) -> Parsed<Statement> {
    Parser::whole(text, Parser::statement).or_else(|problem| salvage::as_ddl(text).ok_or(problem))
}

pub fn parse_query(text: &str) -> Parsed<Query> {
    Parser::whole(text, Parser::query)
}

pub fn parse_expression(text: &str) -> Parsed<Expr> {
    Parser::whole(text, Parser::expression)
}

/// `table` or `database.table`, as typed on a command line, where no word is reserved.
pub fn parse_table_name(text: &str) -> Parsed<TableRef> {
    Parser::whole(text, |parser| parser.qualified_name(Parser::any_name))
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn whole<T>(text: &'a str, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        // Hints are advice that Hive ignores by default.
        let tokens = tokenize(text)?.into_iter().filter(|token| token.kind != Kind::Hint).collect();
        let mut parser = Parser { text, tokens, at: 0, depth: 0 };
        let parsed = rule(&mut parser)?;
        if parser.peek(0).kind == Kind::End { Ok(parsed) } else { Err(parser.expected("the end of the statement")) }
    }

    fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> &'a str {
        let token = self.peek(0);
        self.at += 1;
        token.span.of(self.text)
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1).min(self.tokens.len() - 1)].span)
    }

    /// A keyword, name or symbol, as it is written.
    fn word_at(&self, ahead: usize) -> Option<&str> {
        let token = self.peek(ahead);
        matches!(token.kind, Kind::Word | Kind::Symbol).then(|| token.span.of(self.text))
    }

    fn is_at(&self, ahead: usize, word: &str) -> bool {
        self.word_at(ahead).is_some_and(|found| found.eq_ignore_ascii_case(word))
    }

    fn is_at_any(&self, ahead: usize, words: &[&str]) -> bool {
        self.word_at(ahead).is_some_and(|found| words.iter().any(|word| found.eq_ignore_ascii_case(word)))
    }

    /// Whether the next tokens are these keywords or symbols, which are given with blanks between.
    fn sees(&self, words: &str) -> bool {
        // Most tries fail at the first letter, which spares cutting the words apart.
        let first = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
        self.word_at(0).and_then(first) == first(words)
            && words.split_ascii_whitespace().enumerate().all(|(ahead, word)| self.is_at(ahead, word))
    }

    fn eat(&mut self, words: &str) -> bool {
        let seen = self.sees(words);
        if seen {
            self.at += words.split_ascii_whitespace().count();
        }
        seen
    }

    fn expect(&mut self, words: &str) -> Parsed<()> {
        if self.eat(words) { Ok(()) } else { Err(self.expected(&format!("`{}`", words.to_uppercase()))) }
    }

    fn expected(&self, what: &str) -> Problem {
        if let Some(unfilled) = self.unfilled_nearby() {
            return unfilled;
        }
        let token = self.peek(0);
        let found = match token.kind {
            Kind::End => "but the text ends here".to_owned(),
            Kind::Text => "not a string".to_owned(),
            // A quote in a password ends its string early.
            _ if self.follows_string() => "not more text straight after a string".to_owned(),
            _ => format!("not `{}`", token.span.of(self.text).chars().take(40).collect::<String>()),
        };
        Problem::new(token.span, format!("expected {what}, {found}"))
    }

    fn follows_string(&self) -> bool {
        let before = self.at.checked_sub(1).and_then(|at| self.tokens.get(at));
        before.is_some_and(|it| it.kind == Kind::Text && it.span.end == self.peek(0).span.start)
            && self.peek(0).kind != Kind::Symbol
    }

    /// Counts one level of the tree.
    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            let message =
                format!("this is nested deeper than the limit of {DEEPEST_NESTING} levels; split the statement");
            return Err(Problem::new(self.peek(0).span, message));
        }
        Ok(())
    }

    /// Runs a rule one level down. Levels that the rule counts for itself end with it.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.descend()?;
        let parsed = rule(self);
        self.depth = depth;
        parsed
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect("(")?;
        let parsed = rule(self)?;
        self.expect(")").map(|()| parsed)
    }

    /// A list in parentheses, which may be empty.
    fn arguments<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.parenthesized(|parser| if parser.sees(")") { Ok(Vec::new()) } else { parser.list(item) })
    }

    /// Takes tokens up to one for which `is_end` holds outside parentheses, or the `)` that closes ours.
    fn skip_until(&mut self, is_end: impl Fn(&Self) -> bool) -> &'a str {
        let (start, mut depth) = (self.peek(0).span.start, 0);
        while self.peek(0).kind != Kind::End && !(depth == 0 && (self.sees(")") || is_end(self))) {
            depth += i32::from(self.sees("(")) - i32::from(self.sees(")"));
            self.at += 1;
        }
        &self.text[start..self.peek(0).span.start]
    }

    /// Takes a type, which may have commas inside brackets, up to the end of its item or a token for which `is_end` holds.
    fn type_name(&mut self, is_end: impl Fn(&Self) -> bool) -> &'a str {
        let (start, mut depth) = (self.peek(0).span.start, 0);
        while self.peek(0).kind != Kind::End && (depth > 0 || !(is_end(self) || self.is_at_any(0, &[",", ")"]))) {
            depth += i32::from(self.is_at_any(0, &["(", "<"])) - i32::from(self.is_at_any(0, &[")", ">"]));
            self.at += 1;
        }
        self.text[start..self.peek(0).span.start].trim()
    }

    fn sees_name(&self) -> bool {
        self.peek(0).kind == Kind::QuotedName || self.peek(0).kind == Kind::Word && !self.is_at_any(0, &RESERVED)
    }

    fn name(&mut self) -> Parsed<String> {
        if self.sees_name() { self.any_name() } else { Err(self.expected("a name")) }
    }

    /// A name in a place where even a reserved word can be nothing else.
    fn any_name(&mut self) -> Parsed<String> {
        self.require_whole_name()?;
        match self.peek(0).kind {
            Kind::Word => Ok(self.advance().to_ascii_lowercase()),
            Kind::QuotedName => {
                let quoted = self.advance();
                Ok(quoted[1..quoted.len() - 1].replace("``", "`").to_lowercase())
            }
            _ => Err(self.expected("a name")),
        }
    }

    fn alias(&mut self) -> Parsed<Option<String>> {
        if self.eat("as") {
            return self.any_name().map(Some);
        }
        if self.sees_name() && !self.is_at_any(0, &CLAUSE_WORDS) { self.name().map(Some) } else { Ok(None) }
    }

    /// `(a, b)` after an alias, if it is there.
    fn column_names(&mut self) -> Parsed<Vec<String>> {
        if self.sees("(") && !self.sees_query(1) { self.arguments(Self::any_name) } else { Ok(Vec::new()) }
    }

    fn table_ref(&mut self) -> Parsed<TableRef> {
        self.qualified_name(Self::name)
    }

    fn qualified_name(&mut self, first: fn(&mut Self) -> Parsed<String>) -> Parsed<TableRef> {
        let start = self.peek(0).span;
        let first = first(self)?;
        let (database, name) = match first.split_once('.') {
            _ if self.eat(".") => (Some(first), self.any_name()?),
            // Hive reads `db.table` in one pair of backticks as two names.
            Some((database, name)) => (Some(database.to_owned()), name.to_owned()),
            None => (None, first),
        };
        Ok(TableRef { database, name, span: self.since(start) })
    }

    /// Strings that stand side by side are one.
    fn text_literal(&mut self) -> Parsed<String> {
        if self.peek(0).kind != Kind::Text {
            return Err(self.expected("a string"));
        }
        let mut value = String::new();
        while self.peek(0).kind == Kind::Text {
            value += &unquote(self.advance());
        }
        Ok(value)
    }

    fn whole_number(&mut self) -> Parsed<i64> {
        let number = self.peek(0).span.of(self.text).parse().map_err(|_| self.expected("a whole number"))?;
        self.at += 1;
        Ok(number)
    }
}
