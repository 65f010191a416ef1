//! Whole statements. Of DDL, only what later statements depend on is read.

use super::cursor::{Parsed, Parser};
use crate::hql::Placeholder;
use crate::hql::ast::{Modify, NewTable, Query, Statement, TableRef, Target, Write};
use crate::hql::script::PASSED_OVER;

const EXPLAIN_OPTIONS: [&str; 14] = [
    "extended",
    "formatted",
    "dependency",
    "authorization",
    "cbo",
    "cost",
    "joincost",
    "ast",
    "locks",
    "logical",
    "analyze",
    "vectorization",
    "only",
    "detail",
];

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Parsed<Statement> {
        if !self.eat("explain") {
            return self.plain_statement();
        }
        while !self.sees("analyze table") && EXPLAIN_OPTIONS.iter().any(|option| self.eat(option)) {}
        Ok(match self.plain_statement()? {
            Statement::Write(write) => Statement::Write(Write { is_explained: true, ..write }),
            Statement::Modify(modify) => Statement::Modify(Modify { is_explained: true, ..modify }),
            query @ Statement::Query(_) => query,
            _ => Statement::Other,
        })
    }

    fn plain_statement(&mut self) -> Parsed<Statement> {
        if self.sees_modify() {
            return self.modify().map(Statement::Modify);
        }
        if self.eat("use") {
            // Only a later name without a database needs the value of a placeholder here.
            let rest = &self.text[self.peek(0).span.start..];
            return match Placeholder::first_in(rest) {
                Some(_) => Ok(self.pass_over(Statement::Use(rest.trim().trim_matches('`').to_owned()))),
                None => self.any_name().map(Statement::Use),
            };
        }
        if self.eat("create") {
            return self.create();
        }
        if ["drop table", "drop view", "drop materialized view"].iter().any(|words| self.eat(words)) {
            self.eat("if exists");
            let name = self.table_ref()?;
            return Ok(self.pass_over(Statement::Drop(name)));
        }
        if self.eat("drop database") || self.eat("drop schema") {
            self.eat("if exists");
            let name = self.any_name()?;
            return Ok(self.pass_over(Statement::DropDatabase(name)));
        }
        if let Some(change) = self.change()? {
            return Ok(change);
        }
        if self.is_at_any(0, &PASSED_OVER) {
            return Ok(self.pass_over(Statement::Other));
        }
        if !self.sees("insert") && !self.sees_query(0) {
            return Err(self.expected("a statement, such as SELECT or INSERT"));
        }
        self.query_or_insert()
    }

    pub(super) fn pass_over(&mut self, statement: Statement) -> Statement {
        self.at = self.tokens.len() - 1;
        statement
    }

    fn query_or_insert(&mut self) -> Parsed<Statement> {
        let with = self.ctes()?;
        let from = if self.eat("from") { Some(self.source()?) } else { None };
        if !self.sees("insert") {
            return Ok(Statement::Query(Query { with, ..self.query_from(from)? }));
        }
        let mut inserts = Vec::new();
        while (inserts.is_empty() || from.is_some()) && self.eat("insert") {
            inserts.push((self.target()?, self.query()?));
        }
        Ok(Statement::Write(Write { is_explained: false, with, from, inserts }))
    }

    pub(super) fn target(&mut self) -> Parsed<Target> {
        let overwrite = self.eat("overwrite");
        if overwrite && (self.eat("local directory") || self.eat("directory")) {
            self.skip_until(|parser| parser.sees_query(0));
            return Ok(Target::Directory);
        }
        if !overwrite {
            self.expect("into")?;
        }
        self.eat("table");
        let name = self.table_ref()?;
        let partition = self.partition_spec()?;
        self.eat("if not exists");
        Ok(Target::Table { name, partition, columns: self.column_names()?, overwrite })
    }

    fn create(&mut self) -> Parsed<Statement> {
        let words = ["or replace", "temporary", "external", "transactional", "managed"];
        let kinds: Vec<&str> = std::iter::from_fn(|| words.into_iter().find(|word| self.eat(word))).collect();
        let is_view = self.eat("view");
        if !is_view && !self.eat("table") && !self.eat("materialized view") {
            return Ok(self.pass_over(Statement::Other));
        }
        let if_not_exists = self.eat("if not exists");
        let name = self.table_ref()?;
        if is_view {
            let columns = self.declarations(&mut Vec::new())?.into_iter().map(|(name, _)| name).collect();
            self.skip_until(Self::sees_definition);
            self.expect("as")?;
            return Ok(Statement::CreateView { name, columns, query: self.query()?, if_not_exists });
        }
        let table = self.new_table(name, &kinds, if_not_exists)?;
        if !self.eat("as") {
            return Ok(self.pass_over(Statement::CreateTable(table)));
        }
        Ok(Statement::Write(Write {
            is_explained: false,
            with: Vec::new(),
            from: None,
            inserts: vec![(Target::NewTable(table), self.query()?)],
        }))
    }

    fn sees_definition(&self) -> bool {
        self.sees("as") && self.sees_query(1)
    }

    fn new_table(&mut self, name: TableRef, kinds: &[&str], if_not_exists: bool) -> Parsed<NewTable> {
        let like = if self.sees("like") && !self.is_at(1, "file") && self.eat("like") {
            Some(self.table_ref()?)
        } else {
            None
        };
        let mut keys = Vec::new();
        let mut table = NewTable {
            name,
            columns: self.declarations(&mut keys)?,
            keys,
            partition_keys: Vec::new(),
            like,
            buckets: None,
            format: None,
            if_not_exists,
            is_temporary: kinds.contains(&"temporary"),
            is_external: kinds.contains(&"external"),
            is_transactional: kinds.contains(&"transactional"),
            has_location: false,
        };
        loop {
            self.skip_until(|parser| {
                parser.sees_definition()
                    || ["partitioned by (", "clustered by (", "stored as", "location", "tblproperties ("]
                        .iter()
                        .any(|it| parser.sees(it))
            });
            if self.eat("partitioned by") {
                table.partition_keys = self.declarations(&mut table.keys)?;
            } else if self.eat("clustered by") {
                let columns = self.column_names()?;
                self.skip_until(|parser| parser.sees("into"));
                self.expect("into")?;
                table.buckets = Some((columns, self.whole_number()?.try_into().unwrap_or(u32::MAX)));
            } else if self.eat("stored as") {
                table.format = Some(self.format()?);
            } else if self.eat("location") {
                table.has_location = true;
            } else if self.eat("tblproperties") {
                let properties = self.parenthesized(|parser| Ok(parser.skip_until(|_| false)))?;
                let plain = properties.to_lowercase().replace(|c: char| c.is_whitespace() || "'\"".contains(c), "");
                table.is_transactional |= plain.contains("transactional=true");
            } else {
                return Ok(table);
            }
        }
    }

    /// The word after STORED AS, or the one that a class stands for.
    fn format(&mut self) -> Parsed<String> {
        if !self.eat("inputformat") {
            return self.any_name();
        }
        let class = self.text_literal()?.to_lowercase();
        let word = ["orc", "parquet", "avro"].into_iter().find(|word| class.contains(word));
        Ok(word.unwrap_or(if class.ends_with("textinputformat") { "textfile" } else { "" }).to_owned())
    }
}
