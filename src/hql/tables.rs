//! The tables that a statement names, without binding it.

use super::ast::{
    Body, Cte, Expr, ExprKind, Item, Modification, Modify, Query, Select, Source, Statement, TableRef, Target,
};

#[derive(Default)]
pub struct Named<'a> {
    /// Once for each time that it is named.
    pub read: Vec<&'a TableRef>,
    pub written: Vec<&'a TableRef>,
    /// The names of WITH clauses, which hide tables.
    hidden: Vec<&'a str>,
}

impl<'a> Named<'a> {
    /// It may lack a table, such as one that has the name of a WITH clause elsewhere in the statement.
    pub fn in_statement(statement: &'a Statement) -> Self {
        let mut named = Self::default();
        match statement {
            Statement::Query(query) => named.query(query),
            Statement::Write(write) => {
                named.with(&write.with);
                write.from.iter().for_each(|from| named.source(from));
                for (target, query) in &write.inserts {
                    if let Target::Table { name, .. } = target {
                        named.written.push(name);
                    }
                    named.query(query);
                }
            }
            Statement::Modify(modify) => named.modify(modify),
            _ => {}
        }
        named
    }

    fn modify(&mut self, Modify { table, modification, .. }: &'a Modify) {
        self.read.push(table);
        self.written.push(table);
        match modification {
            Modification::Edit(_, filter) => filter.iter().for_each(|filter| self.expr(filter)),
            Modification::Merge(merge) => self.source(&merge.source),
        }
    }

    fn with(&mut self, clauses: &'a [Cte]) {
        for clause in clauses {
            self.query(&clause.query);
            self.hidden.push(&clause.name);
        }
    }

    fn query(&mut self, query: &'a Query) {
        self.with(&query.with);
        self.body(&query.body);
    }

    fn body(&mut self, body: &'a Body) {
        match body {
            Body::Select(select) => self.select(select),
            Body::Nested(query) => self.query(query),
            Body::SetOperations(first, others) => {
                self.body(first);
                others.iter().for_each(|(_, body)| self.body(body));
            }
            Body::Values(_) => {}
        }
    }

    fn select(&mut self, select: &'a Select) {
        select.from.iter().for_each(|from| self.source(from));
        let items =
            select.items.iter().filter_map(|item| if let Item::Expr(expr, _) = item { Some(expr) } else { None });
        items.chain(&select.filter).chain(&select.having).for_each(|expr| self.expr(expr));
    }

    fn source(&mut self, source: &'a Source) {
        match source {
            Source::Table { name, .. } if name.database.is_none() && self.hidden.contains(&name.name.as_str()) => {}
            Source::Table { name, .. } => self.read.push(name),
            Source::Subquery { query, .. } => self.query(query),
            Source::LateralView { input, .. } => self.source(input),
            Source::Join(join) => [&join.left, &join.right].into_iter().for_each(|side| self.source(side)),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Scalar(query) | ExprKind::Exists(query) | ExprKind::InQuery(_, query) => self.query(query),
            ExprKind::Cast(inner, _) => self.expr(inner),
            ExprKind::Call(_, args) => args.iter().for_each(|arg| self.expr(arg)),
            _ => {}
        }
    }
}
