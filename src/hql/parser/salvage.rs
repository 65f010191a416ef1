//! What can be told of a statement that cannot be parsed, so that later ones do not rest on sizes that it has changed.

use super::cursor::Parser;
use crate::base::Span;
use crate::hql::ast::{Change, Statement, TableRef, Target};
use crate::hql::lexer::{Kind, Token, tokenize_until_fault};
use crate::hql::script::PASSED_OVER;

/// The tables that it writes, and the changes to those that it makes.
pub fn changes_in(text: &str) -> Vec<(TableRef, Change)> {
    let mut parser = Parser::up_to_fault(text);
    if parser.sees("explain") {
        return Vec::new();
    }
    if parser.sees_modify() {
        return Vec::from_iter(parser.modified_table().ok().map(|name| (name, Change::Load(Vec::new()))));
    }
    let mut changes = Vec::from_iter(parser.subject_of_ddl().map(|name| (name, Change::Unknown)));
    while parser.peek(0).kind != Kind::End {
        let at = parser.at;
        if parser.eat("insert") {
            let name = parser.is_at_any(0, &["overwrite", "into"]).then(|| parser.written_table()).flatten();
            parser.at = at + 1;
            changes.extend(match parser.target() {
                Ok(Target::Table { name, partition, .. }) => Some((name, Change::Load(partition))),
                Ok(_) => None,
                Err(_) => name.map(|name| (name, Change::Load(Vec::new()))),
            });
        }
        parser.at = at + 1;
    }
    changes
}

/// Hive knows more DDL than we do, so only a fault in a query is reported.
pub(super) fn as_ddl(text: &str) -> Option<Statement> {
    let mut parser = Parser::up_to_fault(text);
    let has_query = (0..parser.tokens.len()).any(|at| parser.is_at(at, "as") && parser.sees_query(at + 1));
    (parser.is_at_any(0, &PASSED_OVER) && !has_query)
        .then(|| parser.subject_of_ddl().map_or(Statement::Other, |name| Statement::Change(name, Change::Unknown)))
}

impl<'a> Parser<'a> {
    fn up_to_fault(text: &'a str) -> Self {
        let (mut tokens, _) = tokenize_until_fault(text);
        tokens.push(Token { kind: Kind::End, span: Span::new(text.len(), text.len()) });
        Parser { text, tokens, at: 0, depth: 0 }
    }

    fn subject_of_ddl(&mut self) -> Option<TableRef> {
        if !self.is_at_any(0, &["create", "alter", "load", "truncate"]) {
            return None;
        }
        self.skip_until(|parser| parser.is_at_any(0, &["table", "view"]));
        self.at += 1;
        _ = self.eat("if not exists") || self.eat("if exists");
        self.table_ref().ok()
    }

    fn written_table(&mut self) -> Option<TableRef> {
        self.at += 1;
        self.eat("table");
        self.table_ref().ok()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;
    use crate::hql::parse_statement;

    const STARTS: [&str; 6] = [
        "alter table t",
        "create external table if not exists t",
        "load data local inpath 'x' into table t",
        "truncate table t",
        "analyze table t",
        "msck repair table t",
    ];
    const PIECES: &str = "add drop change columns partition rename to exchange with table set location tblproperties \
                          compute statistics for first after stored clustered by into like if exists ( ) , = < a 'x' 7 \
                          int ${v} `q` ‘ ' .";

    fn tail() -> impl Strategy<Value = String> {
        let piece = prop::sample::select(PIECES.split_whitespace().collect::<Vec<_>>());
        prop::collection::vec(piece, 0..10).prop_map(|pieces| pieces.join(" "))
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn ddl_without_a_query_is_never_an_error(start in prop::sample::select(&STARTS[..]), tail in tail()) {
            let text = format!("{start} {tail}");
            prop_assert!(parse_statement(&text).is_ok(), "{}", text);
        }

        #[test]
        fn the_table_of_a_broken_insert_is_found(tail in tail()) {
            let changes = changes_in(&format!("from s insert overwrite table d.t partition (k = 1) select {tail}"));
            prop_assert!(matches!(&changes[..], [(name, Change::Load(keys))] if name.name == "t" && keys.len() == 1));
        }
    }
}
