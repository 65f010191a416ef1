//! UPDATE, DELETE and MERGE.

use super::cursor::{Parsed, Parser};
use crate::hql::Problem;
use crate::hql::ast::{Assignment, Edit, Expr, ExprKind, Matched, Merge, Modification, Modify, TableRef, Unmatched};

impl Parser<'_> {
    pub(super) fn sees_modify(&self) -> bool {
        self.is_at_any(0, &["update", "delete", "merge"])
    }

    pub(super) fn modify(&mut self) -> Parsed<Modify> {
        let is_update = self.sees("update");
        let is_merge = self.sees("merge");
        let table = self.modified_table()?;
        let modification = if is_merge {
            Modification::Merge(Box::new(self.merge()?))
        } else {
            let edit = if is_update { self.assignments()? } else { Edit::Delete };
            Modification::Edit(edit, self.clause("where")?)
        };
        Ok(Modify { is_explained: false, table, modification })
    }

    /// The first words, and the name after them.
    pub(super) fn modified_table(&mut self) -> Parsed<TableRef> {
        if self.eat("merge") {
            self.expect("into")?;
        } else if !self.eat("update") {
            self.expect("delete from")?;
        }
        self.table_ref()
    }

    fn assignments(&mut self) -> Parsed<Edit> {
        self.expect("set")?;
        let assignment = |parser: &mut Self| {
            let (span, column) = (parser.peek(0).span, parser.name()?);
            parser.expect("=")?;
            Ok(Assignment { column, span, value: parser.value_or_default()? })
        };
        self.list(assignment).map(Edit::Update)
    }

    /// A column's default is taken for NULL.
    fn value_or_default(&mut self) -> Parsed<Expr> {
        let span = self.peek(0).span;
        if !self.is_at(1, ".") && self.eat("default") {
            Ok(Expr { kind: ExprKind::Null, span })
        } else {
            self.expression()
        }
    }

    fn merge(&mut self) -> Parsed<Merge> {
        let (alias, span) = (self.alias()?, self.peek(0).span);
        self.expect("using")?;
        let source = self.single_source()?;
        self.expect("on")?;
        let on = self.spelt_out()?;
        let mut matched = Vec::new();
        while self.sees("when matched") {
            matched.push(self.matched(&matched)?);
        }
        let unmatched = (matched.is_empty() || self.sees("when")).then(|| self.unmatched()).transpose()?;
        Ok(Merge { alias, source, span, on, matched, unmatched })
    }

    fn matched(&mut self, earlier: &[Matched]) -> Parsed<Matched> {
        let start = self.peek(0).span;
        self.expect("when matched")?;
        let condition = self.clause("and")?;
        self.expect("then")?;
        let edit = match self.eat("delete") {
            true => Edit::Delete,
            false => self.expect("update").and_then(|()| self.assignments())?,
        };
        let fault = match () {
            () if earlier.iter().any(|it| (it.edit == Edit::Delete) == (edit == Edit::Delete)) => {
                "Hive takes one UPDATE and one DELETE in a MERGE; join these with CASE or OR"
            }
            () if earlier.iter().any(|it| it.condition.is_none()) => {
                "the WHEN MATCHED before this one takes every row; give it an AND"
            }
            () => return Ok(Matched { condition, edit }),
        };
        Err(Problem::new(self.since(start), fault))
    }

    fn unmatched(&mut self) -> Parsed<Unmatched> {
        self.expect("when not matched")?;
        let condition = self.clause("and")?;
        self.expect("then insert")?;
        let columns = self.column_names()?;
        self.expect("values")?;
        Ok(Unmatched { condition, columns, values: self.arguments(Self::value_or_default)? })
    }
}
