//! The INSERT that Hive puts in place of an UPDATE, a DELETE or a MERGE (`RewriteSemanticAnalyzer`, and before 4.0
//! `UpdateDeleteSemanticAnalyzer`).
//!
//! `DELETE FROM t WHERE c` becomes `INSERT INTO t SELECT ROW__ID FROM t WHERE c SORT BY ROW__ID`. A MERGE becomes a
//! multi-insert from the join of its table and its source, with an insert for each WHEN.

use super::binder::Binder;
use super::failure::{Binding, invalid};
use crate::base::Span;
use crate::catalog::{Column, Table, TableKind};
use crate::estimate::widths::ROW_ID;
use crate::hql::ast::{
    Aggregate, Assignment, Body, Edit, Expr, ExprKind, GroupBy, Item, Join, JoinKind, Merge, Modification, Modify,
    Query, RowChange, Select, Sets, SortKey, Source, TableRef, Tail, Target, Unmatched, Write,
};
use crate::plan::Failure;
use crate::settings::Tuning;

type Insert = (Target, Query);

impl Binder<'_> {
    pub(super) fn rewrite(&mut self, Modify { table: name, modification, .. }: &Modify) -> Binding<Write> {
        let table = self.written(name)?;
        let full = &table.name;
        if table.kind() != TableKind::Files {
            return Err(Failure::Unplannable(format!("its storage handler decides how the rows of {full} change")));
        }
        if !table.is_fully_transactional() {
            self.doubt(&format!("{full} does not show as fully transactional, and if it is not, Hive refuses this"));
        }
        self.features.is_rewritten = true;
        self.features.is_merge = matches!(modification, Modification::Merge(_));
        let rewriter = Rewriter { table: &table, name, alias: &name.name, tuning: self.tuning };
        let (from, mut inserts) = match modification {
            Modification::Edit(edit, filter) => rewriter.edit(edit, filter.clone())?,
            Modification::Merge(merge) => {
                Rewriter { alias: merge.alias.as_ref().unwrap_or(&name.name), ..rewriter }.merge(merge)?
            }
        };
        // Hive builds them in the order of their names, which begin with their kind.
        inserts.sort_by_key(|(target, _)| !matches!(target, Target::Rows(_, RowChange::Delete)));
        Ok(Write { is_explained: false, with: Vec::new(), from: Some(from), inserts })
    }
}

/// All that it makes up has the place of the table's name.
struct Rewriter<'a> {
    table: &'a Table,
    name: &'a TableRef,
    alias: &'a str,
    tuning: &'a Tuning,
}

impl Rewriter<'_> {
    fn edit(&self, edit: &Edit, filter: Option<Expr>) -> Binding<(Source, Vec<Insert>)> {
        match edit {
            Edit::Update(assignments) if self.tuning.split_update => {
                let rows = self.subquery(self.updated(assignments)?, filter);
                Ok((rows, self.applied(&Edit::Update(Vec::new()), None)?))
            }
            _ => Ok((self.whole_table(), self.applied(edit, filter)?)),
        }
    }

    fn merge(&self, Merge { source, span, on, matched, unmatched, .. }: &Merge) -> Binding<(Source, Vec<Insert>)> {
        let mut inserts = Vec::new();
        for (at, clause) in matched.iter().enumerate() {
            let taken = matched[..at].iter().flat_map(|earlier| &earlier.condition);
            let terms = [on].into_iter().chain(&clause.condition).cloned();
            let filter = self.all_of(terms.chain(taken.map(|it| Expr::call("not", vec![it.clone()], it.span))));
            inserts.extend(self.applied(&clause.edit, Some(filter))?);
        }
        inserts.extend(unmatched.as_ref().map(|clause| self.added(clause, on)).transpose()?);
        if self.tuning.checks_cardinality && !matched.is_empty() {
            inserts.push(self.cardinality_check(on));
        }
        let left = match self.tuning.release.merges_into_a_subquery() {
            true => self.subquery(self.columns(&self.table.columns), None),
            false => self.whole_table(),
        };
        let kind = if unmatched.is_some() { JoinKind::Right } else { JoinKind::Inner };
        let join = Join { left, right: source.clone(), kind, on: Some(on.clone()), using: Vec::new(), span: *span };
        Ok((Source::Join(Box::new(join)), inserts))
    }

    /// The inserts that carry out an edit. A split update writes the new rows and deletes the old ones.
    fn applied(&self, edit: &Edit, filter: Option<Expr>) -> Binding<Vec<Insert>> {
        Ok(match edit {
            Edit::Delete => vec![self.by_row_id(RowChange::Delete, Vec::new(), filter)],
            Edit::Update(assignments) if self.tuning.split_update => {
                let values = [self.updated(assignments)?, self.columns(&self.table.partition_keys)].concat();
                let new_rows = self.plain_insert(values, Vec::new(), filter.clone());
                vec![new_rows, self.by_row_id(RowChange::Delete, Vec::new(), filter)]
            }
            Edit::Update(assignments) => vec![self.by_row_id(RowChange::Update, self.updated(assignments)?, filter)],
        })
    }

    fn by_row_id(&self, change: RowChange, values: Vec<Expr>, filter: Option<Expr>) -> Insert {
        let values = [vec![self.column(ROW_ID)], values, self.columns(&self.table.partition_keys)].concat();
        let tail = Tail { sort_by: vec![SortKey { expr: self.column(ROW_ID), ascending: true }], ..Tail::default() };
        (Target::Rows(self.name.clone(), change), Query { tail, ..query(select(values, filter)) })
    }

    fn plain_insert(&self, values: Vec<Expr>, columns: Vec<String>, filter: Option<Expr>) -> Insert {
        let target = Target::Table { name: self.name.clone(), partition: Vec::new(), columns, overwrite: false };
        (target, query(select(values, filter)))
    }

    /// A row of the source has found no match if the table's columns in the ON clause are all NULL.
    fn added(&self, Unmatched { condition, columns, values }: &Unmatched, on: &Expr) -> Binding<Insert> {
        let mut own = Vec::new();
        self.own_columns(on, &mut own);
        if own.is_empty() {
            return Err(invalid(on.span, format!("the ON clause of this MERGE names no column of `{}`", self.alias)));
        }
        let are_null = own.into_iter().map(|column| self.call("isnull", vec![column]));
        Ok(self.plain_insert(values.clone(), columns.clone(), Some(self.all_of(are_null.chain(condition.clone())))))
    }

    fn own_columns(&self, on: &Expr, found: &mut Vec<Expr>) {
        let is_own = |name: &str| self.table.columns.iter().chain(&self.table.partition_keys).any(|it| it.name == name);
        match &on.kind {
            ExprKind::Field(base, name) if matches!(&base.kind, ExprKind::Name(it) if it == self.alias) => {
                found.push(self.column(name));
            }
            ExprKind::Name(name) if is_own(name) => found.push(self.column(name)),
            ExprKind::Cast(inner, _) | ExprKind::Interval(inner, _) => self.own_columns(inner, found),
            ExprKind::Call(_, args) => args.iter().for_each(|arg| self.own_columns(arg, found)),
            _ => {}
        }
    }

    /// Fails the job if one row of the table has matched several of the source.
    fn cardinality_check(&self, on: &Expr) -> Insert {
        let keys = [vec![self.column(ROW_ID)], self.columns(&self.table.partition_keys)].concat();
        let count = Aggregate { name: "count".into(), args: Vec::new(), distinct: false, over: None };
        let compared = [ExprKind::Aggregate(Box::new(count)), ExprKind::Number("1".into())];
        let check = Select {
            group_by: Some(GroupBy { keys: keys.clone(), sets: Sets::None }),
            having: Some(self.call(">", compared.map(|kind| self.placed(kind)).into())),
            ..select(vec![self.call("cardinality_violation", keys)], Some(on.clone()))
        };
        (Target::CardinalityCheck, query(check))
    }

    /// A value for each stored column.
    fn updated(&self, assignments: &[Assignment]) -> Binding<Vec<Expr>> {
        let Table { name, columns, partition_keys, storage, .. } = self.table;
        for Assignment { column, span, .. } in assignments {
            if partition_keys.iter().any(|it| it.name == *column) || storage.bucket_columns.contains(column) {
                let message = format!("`{column}` partitions or buckets {name}, so Hive does not update it");
                return Err(invalid(*span, message));
            }
            if columns.iter().all(|it| it.name != *column) {
                return Err(invalid(*span, format!("{name} has no column `{column}` to update")));
            }
        }
        let value = |column: &Column| match assignments.iter().rfind(|it| it.column == column.name) {
            Some(assignment) => assignment.value.clone(),
            None => self.column(&column.name),
        };
        Ok(columns.iter().map(value).collect())
    }

    fn whole_table(&self) -> Source {
        Source::Table { name: self.name.clone(), alias: Some(self.alias.to_owned()), sample: None }
    }

    /// The table with its row ids, and with `values` in place of the stored columns.
    fn subquery(&self, values: Vec<Expr>, filter: Option<Expr>) -> Source {
        let Table { columns, partition_keys, .. } = self.table;
        let values = [vec![self.column(ROW_ID)], self.columns(partition_keys), values].concat();
        let names = partition_keys.iter().chain(columns).map(|it| it.name.clone());
        Source::Subquery {
            query: Box::new(query(Select { from: Some(self.whole_table()), ..select(values, filter) })),
            alias: Some(self.alias.to_owned()),
            columns: [ROW_ID.to_owned()].into_iter().chain(names).collect(),
        }
    }

    fn columns(&self, columns: &[Column]) -> Vec<Expr> {
        columns.iter().map(|it| self.column(&it.name)).collect()
    }

    fn column(&self, name: &str) -> Expr {
        self.placed(ExprKind::Field(Box::new(self.placed(ExprKind::Name(self.alias.to_owned()))), name.to_owned()))
    }

    fn all_of(&self, terms: impl Iterator<Item = Expr>) -> Expr {
        let apart = |term: Expr| match term.kind {
            ExprKind::Call(name, terms) if name == "and" => terms,
            _ => vec![term],
        };
        let mut terms: Vec<Expr> = terms.flat_map(apart).collect();
        if terms.len() == 1 { terms.remove(0) } else { self.call("and", terms) }
    }

    fn call(&self, name: &str, args: Vec<Expr>) -> Expr {
        Expr::call(name, args, self.span())
    }

    fn placed(&self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span() }
    }

    fn span(&self) -> Span {
        self.name.span
    }
}

fn select(values: Vec<Expr>, filter: Option<Expr>) -> Select {
    Select { items: values.into_iter().map(|it| Item::Expr(it, Vec::new())).collect(), filter, ..Select::default() }
}

fn query(select: Select) -> Query {
    Query::of(Body::Select(Box::new(select)))
}
