//! The FROM clause: tables, subqueries, lateral views and joins.

use super::cursor::{Parsed, Parser};
use crate::hql::ast::{Join, JoinKind, Sample, Source};

const JOINS: [(&str, JoinKind); 13] = [
    (",", JoinKind::Inner),
    ("join", JoinKind::Inner),
    ("inner join", JoinKind::Inner),
    ("cross join", JoinKind::Inner),
    ("left join", JoinKind::Left),
    ("left outer join", JoinKind::Left),
    ("right join", JoinKind::Right),
    ("right outer join", JoinKind::Right),
    ("full join", JoinKind::Full),
    ("full outer join", JoinKind::Full),
    ("left semi join", JoinKind::Semi),
    ("left anti join", JoinKind::Anti),
    ("anti join", JoinKind::Anti),
];

impl Parser<'_> {
    pub(super) fn source(&mut self) -> Parsed<Source> {
        self.nested(|parser| {
            let mut left = parser.with_lateral_views()?;
            loop {
                let span = parser.peek(0).span;
                let Some((_, kind)) = JOINS.into_iter().find(|(words, _)| parser.eat(words)) else { return Ok(left) };
                let right = parser.with_lateral_views()?;
                let on = if parser.eat("on") { Some(parser.spelt_out()?) } else { None };
                let using = if parser.eat("using") { parser.column_names()? } else { Vec::new() };
                left = Source::Join(Box::new(Join { left, right, kind, on, using, span }));
                parser.descend()?;
            }
        })
    }

    fn with_lateral_views(&mut self) -> Parsed<Source> {
        let depth = self.depth;
        let mut source = self.single_source()?;
        while self.eat("lateral view") {
            self.eat("outer");
            let call = self.expression()?;
            let alias = if self.sees("as") { String::new() } else { self.name()? };
            let columns = if self.eat("as") { self.list(Self::any_name)? } else { Vec::new() };
            source = Source::LateralView { input: Box::new(source), call, alias, columns };
            self.descend()?;
        }
        self.depth = depth;
        Ok(source)
    }

    pub(super) fn single_source(&mut self) -> Parsed<Source> {
        if self.sees_subquery() {
            let query = Box::new(self.parenthesized(Self::query)?);
            return Ok(Source::Subquery { query, alias: self.alias()?, columns: self.column_names()? });
        }
        if self.sees("(") {
            return self.parenthesized(Self::source);
        }
        let name = self.table_ref()?;
        let sample = if self.eat("tablesample") { Some(self.parenthesized(Self::sample)?.into()) } else { None };
        let alias = if self.sees("anti join") { None } else { self.alias()? };
        Ok(Source::Table { name, alias, sample })
    }

    fn sample(&mut self) -> Parsed<Sample> {
        if !self.eat("bucket") {
            self.skip_until(|_| false);
            return Ok(Sample::Splits);
        }
        let number = self.expression()?;
        self.expect("out of")?;
        let out_of = self.expression()?;
        let on = if self.eat("on") { self.list(Self::expression)? } else { Vec::new() };
        Ok(Sample::Bucket { number, out_of, on })
    }

    /// `((SELECT ..) a JOIN b)` begins like `((SELECT ..) UNION ..)`; what follows the inner query tells them apart.
    fn sees_subquery(&mut self) -> bool {
        if !self.sees("( (") {
            return self.sees("(") && self.sees_query(1);
        }
        let at = self.at;
        self.at += 2;
        self.skip_until(|_| false);
        let goes_on_as_query = self.is_at_any(1, &[")", "union", "intersect", "except", "minus", "order", "limit"]);
        self.at = at;
        goes_on_as_query && self.sees_query(1)
    }
}
