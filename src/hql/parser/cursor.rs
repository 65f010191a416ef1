//! The parser's cursor over the tokens, and the small rules that all others use: words, names and lists.

use crate::base::Span;
use crate::hql::Problem;
use crate::hql::ast::TableRef;
use crate::hql::lexer::{Kind, Token, tokenize, unquote};

/// Every later pass walks the tree recursively, so this bounds their stacks too. Chains of AND, OR, UNION and
/// CASE branches are lists, and do not count.
pub const DEEPEST_NESTING: usize = 500;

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

pub type Parsed<T> = Result<T, Problem>;

pub struct Parser<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub at: usize,
    pub depth: usize,
}

impl<'a> Parser<'a> {
    pub fn whole<T>(text: &'a str, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        // Hints are advice that Hive ignores by default.
        let tokens = tokenize(text)?.into_iter().filter(|token| token.kind != Kind::Hint).collect();
        let mut parser = Parser { text, tokens, at: 0, depth: 0 };
        let parsed = rule(&mut parser)?;
        if parser.peek(0).kind == Kind::End { Ok(parsed) } else { Err(parser.expected("the end of the statement")) }
    }

    pub fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> &'a str {
        let token = self.peek(0);
        self.at += 1;
        token.span.of(self.text)
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1).min(self.tokens.len() - 1)].span)
    }

    /// A keyword, name or symbol, as it is written.
    fn word_at(&self, ahead: usize) -> Option<&str> {
        let token = self.peek(ahead);
        matches!(token.kind, Kind::Word | Kind::Symbol).then(|| token.span.of(self.text))
    }

    pub fn is_at(&self, ahead: usize, word: &str) -> bool {
        self.word_at(ahead).is_some_and(|found| found.eq_ignore_ascii_case(word))
    }

    pub fn is_at_any(&self, ahead: usize, words: &[&str]) -> bool {
        self.word_at(ahead).is_some_and(|found| words.iter().any(|word| found.eq_ignore_ascii_case(word)))
    }

    /// Whether the next tokens are these keywords or symbols, which are given with blanks between.
    pub fn sees(&self, words: &str) -> bool {
        // Most tries fail at the first letter, which spares cutting the words apart.
        let first = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
        self.word_at(0).and_then(first) == first(words)
            && words.split_ascii_whitespace().enumerate().all(|(ahead, word)| self.is_at(ahead, word))
    }

    pub fn eat(&mut self, words: &str) -> bool {
        let seen = self.sees(words);
        if seen {
            self.at += words.split_ascii_whitespace().count();
        }
        seen
    }

    pub fn expect(&mut self, words: &str) -> Parsed<()> {
        if self.eat(words) { Ok(()) } else { Err(self.expected(&format!("`{}`", words.to_uppercase()))) }
    }

    pub fn expected(&self, what: &str) -> Problem {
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
    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            let message =
                format!("this is nested deeper than the limit of {DEEPEST_NESTING} levels; split the statement");
            return Err(Problem::new(self.peek(0).span, message));
        }
        Ok(())
    }

    /// Runs a rule one level down. Levels that the rule counts for itself end with it.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.descend()?;
        let parsed = rule(self);
        self.depth = depth;
        parsed
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect("(")?;
        let parsed = rule(self)?;
        self.expect(")").map(|()| parsed)
    }

    /// A list in parentheses, which may be empty.
    pub fn arguments<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.parenthesized(|parser| if parser.sees(")") { Ok(Vec::new()) } else { parser.list(item) })
    }

    /// Takes tokens up to one for which `is_end` holds outside parentheses, or the `)` that closes ours.
    pub fn skip_until(&mut self, is_end: impl Fn(&Self) -> bool) -> &'a str {
        let (start, mut depth) = (self.peek(0).span.start, 0);
        while self.peek(0).kind != Kind::End && !(depth == 0 && (self.sees(")") || is_end(self))) {
            depth += i32::from(self.sees("(")) - i32::from(self.sees(")"));
            self.at += 1;
        }
        &self.text[start..self.peek(0).span.start]
    }

    /// Takes a type, which may have commas inside brackets, up to the end of its item or a token for which `is_end` holds.
    pub fn type_name(&mut self, is_end: impl Fn(&Self) -> bool) -> &'a str {
        let (start, mut depth) = (self.peek(0).span.start, 0);
        while self.peek(0).kind != Kind::End && (depth > 0 || !(is_end(self) || self.is_at_any(0, &[",", ")"]))) {
            depth += i32::from(self.is_at_any(0, &["(", "<"])) - i32::from(self.is_at_any(0, &[")", ">"]));
            self.at += 1;
        }
        self.text[start..self.peek(0).span.start].trim()
    }

    pub fn sees_name(&self) -> bool {
        self.peek(0).kind == Kind::QuotedName || self.peek(0).kind == Kind::Word && !self.is_at_any(0, &RESERVED)
    }

    pub fn name(&mut self) -> Parsed<String> {
        if self.sees_name() { self.any_name() } else { Err(self.expected("a name")) }
    }

    /// A name in a place where even a reserved word can be nothing else.
    pub fn any_name(&mut self) -> Parsed<String> {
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

    pub fn alias(&mut self) -> Parsed<Option<String>> {
        if self.eat("as") {
            return self.any_name().map(Some);
        }
        if self.sees_name() && !self.is_at_any(0, &CLAUSE_WORDS) { self.name().map(Some) } else { Ok(None) }
    }

    /// `(a, b)` after an alias, if it is there.
    pub fn column_names(&mut self) -> Parsed<Vec<String>> {
        if self.sees("(") && !self.sees_query(1) { self.arguments(Self::any_name) } else { Ok(Vec::new()) }
    }

    pub fn table_ref(&mut self) -> Parsed<TableRef> {
        self.qualified_name(Self::name)
    }

    pub fn qualified_name(&mut self, first: fn(&mut Self) -> Parsed<String>) -> Parsed<TableRef> {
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
    pub fn text_literal(&mut self) -> Parsed<String> {
        if self.peek(0).kind != Kind::Text {
            return Err(self.expected("a string"));
        }
        let mut value = String::new();
        while self.peek(0).kind == Kind::Text {
            value += &unquote(self.advance());
        }
        Ok(value)
    }

    pub fn whole_number(&mut self) -> Parsed<i64> {
        let number = self.peek(0).span.of(self.text).parse().map_err(|_| self.expected("a whole number"))?;
        self.at += 1;
        Ok(number)
    }
}
