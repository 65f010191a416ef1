//! A recursive-descent parser for HiveQL's queries and writes. Each file adds some of its rules to `Parser`.

mod change;
mod cursor;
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

use super::ast::{Expr, Query, Statement, TableRef};
use cursor::{Parsed, Parser};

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
