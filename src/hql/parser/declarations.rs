//! The columns and keys that CREATE TABLE and ALTER TABLE declare.

use super::cursor::{Parsed, Parser};
use crate::catalog::KeyKind;
use crate::hql::ast::{DeclaredKey, Trust};
use crate::hql::lexer::Kind;

const OPENINGS: [(&str, KeyKind); 5] = [
    ("primary key", KeyKind::Primary),
    ("unique", KeyKind::Unique),
    ("not null", KeyKind::NotNull),
    ("foreign key", KeyKind::Foreign),
    ("references", KeyKind::Foreign),
];

impl Parser<'_> {
    pub(super) fn sees_after_type(&self) -> bool {
        self.is_at_any(0, &["comment", "not", "primary", "unique", "default", "check", "constraint", "references"])
    }

    /// Columns in parentheses, if there are any, each with its type as written. Their keys are added to `keys`.
    pub(super) fn declarations(&mut self, keys: &mut Vec<DeclaredKey>) -> Parsed<Vec<(String, String)>> {
        let declaration = |parser: &mut Self| {
            let is_constraint =
                ["constraint", "primary key", "foreign key", "unique (", "check ("].iter().any(|it| parser.sees(it));
            let column = match is_constraint {
                true => None,
                false => Some((parser.any_name()?, parser.type_name(Self::sees_after_type).to_owned())),
            };
            keys.extend(parser.key(column.as_ref().map(|(name, _)| name.as_str()))?);
            parser.skip_until(|parser| parser.sees(","));
            Ok(column)
        };
        Ok(if self.sees("(") { self.arguments(declaration)?.into_iter().flatten().collect() } else { Vec::new() })
    }

    /// The key that follows the type of `column`, or else one that lists its columns. None for CHECK and DEFAULT.
    pub(super) fn key(&mut self, column: Option<&str>) -> Parsed<Option<DeclaredKey>> {
        let name = if self.eat("constraint") { Some(self.any_name()?) } else { None };
        let Some((_, kind)) = OPENINGS.into_iter().find(|(words, _)| self.eat(words)) else { return Ok(None) };
        let columns = match column {
            Some(column) => vec![column.to_owned()],
            None => self.column_names()?,
        };
        self.eat("references");
        let parent = if kind == KeyKind::Foreign { Some((self.table_ref()?, self.column_names()?)) } else { None };
        Ok(Some(DeclaredKey { kind, name, columns, parent, trust: self.trust() }))
    }

    fn trust(&mut self) -> Trust {
        let mut trust = Trust::Enforced;
        while self.peek(0).kind == Kind::Word {
            if self.eat("rely") {
                return Trust::Rely;
            } else if self.eat("disable") || self.eat("not enforced") || self.eat("norely") {
                trust = Trust::NoRely;
            } else if !["enable", "enforced", "validate", "novalidate"].iter().any(|word| self.eat(word)) {
                break;
            }
        }
        trust
    }
}
