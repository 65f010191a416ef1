//! SELECT and its clauses.

use super::cursor::{DEEPEST_NESTING, Parsed, Parser};
use super::placeholder::require_filled;
use crate::base::Span;
use crate::hql::ast::*;

impl Parser<'_> {
    /// Whether a query begins here, perhaps inside more parentheses.
    pub(super) fn sees_query(&self, ahead: usize) -> bool {
        let first = (ahead..ahead + DEEPEST_NESTING).find(|&at| !self.is_at(at, "("));
        first.is_some_and(|at| self.is_at_any(at, &["select", "with", "from", "values"]))
    }

    pub(super) fn query(&mut self) -> Parsed<Query> {
        self.nested(|parser| {
            let with = parser.ctes()?;
            Ok(Query { with, ..parser.query_from(None)? })
        })
    }

    pub(super) fn ctes(&mut self) -> Parsed<Vec<Cte>> {
        if !self.eat("with") {
            return Ok(Vec::new());
        }
        self.list(|parser| {
            let (name, columns) = (parser.name()?, parser.column_names()?);
            parser.expect("as")?;
            Ok(Cte { name, columns, query: parser.parenthesized(Self::query)? })
        })
    }

    /// `from` is a FROM clause that stood before the SELECT.
    pub(super) fn query_from(&mut self, from: Option<Source>) -> Parsed<Query> {
        let first = self.operand(from)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.set_operator() {
            rest.push((operator, self.operand(None)?));
        }
        let body = if rest.is_empty() { first } else { Body::SetOperations(Box::new(first), rest) };
        Ok(Query { with: Vec::new(), body, tail: self.tail()? })
    }

    fn set_operator(&mut self) -> Option<SetOperator> {
        let span = self.peek(0).span;
        let kinds = [
            ("union", SetKind::Union),
            ("intersect", SetKind::Intersect),
            ("except", SetKind::Except),
            ("minus", SetKind::Except),
        ];
        let (_, kind) = kinds.into_iter().find(|(word, _)| self.eat(word))?;
        Some(SetOperator { kind, all: !self.eat("distinct") && self.eat("all"), span })
    }

    fn operand(&mut self, mut from: Option<Source>) -> Parsed<Body> {
        if self.sees("(") {
            return Ok(Body::Nested(Box::new(self.parenthesized(Self::query)?)));
        }
        if self.eat("values") {
            return Ok(Body::Values(self.list(|parser| parser.arguments(Self::expression))?));
        }
        if from.is_none() && self.eat("from") {
            from = Some(self.source()?);
        }
        let mut select = Box::new(self.select_list()?);
        select.from = if from.is_none() && self.eat("from") { Some(self.source()?) } else { from };
        select.filter = self.clause("where")?;
        select.group_by = self.group_by()?;
        select.having = self.clause("having")?;
        if self.eat("window") {
            select.windows =
                self.list(|parser| Ok((parser.name()?, parser.expect("as").and_then(|()| parser.window())?)))?;
        }
        select.qualify = self.clause("qualify")?;
        Ok(Body::Select(select))
    }

    pub(super) fn clause(&mut self, keyword: &str) -> Parsed<Option<Expr>> {
        if self.eat(keyword) { self.spelt_out().map(Some) } else { Ok(None) }
    }

    fn select_list(&mut self) -> Parsed<Select> {
        if self.eat("map") || self.eat("reduce") {
            let items = self.list(Self::item)?;
            return Ok(Select { items, transform: Some(self.script_output()?), ..Select::default() });
        }
        self.expect("select")?;
        if self.sees("transform (") && self.eat("transform") {
            let items = self.arguments(Self::item)?;
            return Ok(Select { items, transform: Some(self.script_output()?), ..Select::default() });
        }
        let distinct = !self.eat("all") && self.eat("distinct");
        let items = self.list(Self::item)?;
        // Alone, and without a name, it is more likely a list of columns than a value.
        if let [Item::Expr(only, aliases)] = &items[..]
            && aliases.is_empty()
        {
            require_filled(only)?;
        }
        Ok(Select { distinct, items, ..Select::default() })
    }

    /// `*` or `alias.*`, if it is there.
    pub(super) fn star(&mut self) -> Parsed<Option<(Option<String>, Span)>> {
        let start = self.peek(0).span;
        if self.is_at(1, ".") && self.is_at(2, "*") {
            let alias = self.name()?;
            return self.expect(". *").map(|()| Some((Some(alias), self.since(start))));
        }
        Ok(self.eat("*").then_some((None, start)))
    }

    fn item(&mut self) -> Parsed<Item> {
        if let Some((alias, span)) = self.star()? {
            return Ok(Item::All(alias, span));
        }
        let expr = self.expression()?;
        let aliases = if self.sees("as (") && self.eat("as") {
            self.column_names()?
        } else {
            self.alias()?.into_iter().collect()
        };
        Ok(Item::Expr(expr, aliases))
    }

    /// From the row format before `USING` to the one after the output columns.
    fn script_output(&mut self) -> Parsed<Vec<(String, String)>> {
        self.skip_until(|parser| parser.sees("using"));
        self.expect("using")?;
        self.text_literal()?;
        let ends = |parser: &Self| {
            parser.is_at_any(
                0,
                &["from", "where", "group", "cluster", "distribute", "sort", "order", "limit", "insert", "union"],
            )
        };
        let column = |parser: &mut Self| {
            let name = parser.any_name()?;
            let ty = parser.type_name(|parser| ends(parser) || parser.is_at_any(0, &["row", "recordreader"]));
            Ok((name, if ty.is_empty() { "string" } else { ty }.to_owned()))
        };
        let columns = match self.eat("as") {
            true if self.sees("(") => self.arguments(column)?,
            true => self.list(column)?,
            false => ["key", "value"].map(|name| (name.to_owned(), "string".to_owned())).into(),
        };
        self.skip_until(ends);
        Ok(columns)
    }

    fn group_by(&mut self) -> Parsed<Option<GroupBy>> {
        if !self.eat("group by") {
            return Ok(None);
        }
        let named = |parser: &mut Self| {
            [("rollup", Sets::Rollup), ("cube", Sets::Cube)].into_iter().find(|(word, _)| parser.eat(word))
        };
        if let Some((_, sets)) = self.is_at(1, "(").then(|| named(self)).flatten() {
            return Ok(Some(GroupBy { keys: self.arguments(Self::expression)?, sets }));
        }
        let keys = if self.sees("grouping sets") || self.eat("( )") { Vec::new() } else { self.keys()? };
        let sets = if self.eat("with") {
            named(self).ok_or_else(|| self.expected("`ROLLUP` or `CUBE`"))?.1
        } else if self.eat("grouping sets") {
            let set = |parser: &mut Self| {
                if parser.sees("(") { parser.arguments(Self::expression) } else { Ok(vec![parser.expression()?]) }
            };
            Sets::Listed(self.parenthesized(|parser| parser.list(set))?)
        } else {
            Sets::None
        };
        Ok(Some(GroupBy { keys, sets }))
    }

    fn tail(&mut self) -> Parsed<Tail> {
        let mut tail = Tail::default();
        if self.eat("order by") {
            tail.order_by = self.sort_keys()?;
        }
        if self.eat("cluster by") {
            tail.distribute_by = self.keys()?;
            tail.sort_by =
                tail.distribute_by.iter().map(|key| SortKey { expr: key.clone(), ascending: true }).collect();
        }
        if self.eat("distribute by") {
            tail.distribute_by = self.keys()?;
        }
        if self.eat("sort by") {
            tail.sort_by = self.sort_keys()?;
        }
        if self.eat("limit") {
            let first = self.count()?;
            tail.limit = Some(if self.eat(",") {
                Limit { offset: first.unwrap_or(0), rows: self.count()? }
            } else {
                Limit { offset: if self.eat("offset") { self.count()?.unwrap_or(0) } else { 0 }, rows: first }
            });
        }
        Ok(tail)
    }

    pub(super) fn sort_keys(&mut self) -> Parsed<Vec<SortKey>> {
        self.list(|parser| {
            let expr = parser.spelt_out()?;
            let ascending = parser.eat("asc") || !parser.eat("desc");
            _ = parser.eat("nulls first") || parser.eat("nulls last");
            Ok(SortKey { expr, ascending })
        })
    }
}
