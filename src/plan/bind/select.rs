//! One SELECT, in the order that its clauses apply.

use super::binder::{Binder, Relation};
use super::block::{Block, Found};
use super::column_pattern::{ColumnPattern, is_pattern};
use super::failure::{Binding, invalid};
use super::group::{after_grouping, position};
use super::outline::span_of;
use super::scope::{Entry, Scope};
use crate::base::{Purpose, Span};
use crate::catalog::DataType;
use crate::hql::ast::{self, ExprKind, Item};
use crate::plan::Failure;
use crate::plan::descriptors::{Aggregate, Explode, Select, unchanged};
use crate::plan::expr::{Column, Expr, Udtf};
use crate::plan::logical::{Node, Op};
use crate::settings::Backticks;

/// An expression, with the place to blame if it does not fit the grouping.
type Placed = (Expr, Span);

impl Binder<'_> {
    pub(super) fn select(&mut self, select: &ast::Select, tail: &ast::Tail, is_inner: bool) -> Binding<Relation> {
        let (mut node, scope) = match &select.from {
            Some(source) => self.source(source)?,
            None => {
                self.shared.take().unwrap_or_else(|| (Node::new(Op::Values(Vec::new()), Vec::new()), Scope::default()))
            }
        };
        if let Some(filter) = &select.filter {
            let condition = self.condition(filter, &mut Block::plain(&scope))?;
            self.note_condition(filter, &condition, &[(&node, false)], &scope);
            node = self.filter(node, condition);
        }
        if let Some(explode) = self.table_valued(select, &scope)? {
            let columns = explode.outputs.iter().map(|column| (column.name.to_string(), column.clone())).collect();
            return self.tail_of(Relation { node: node.then(Op::Explode(explode)), columns }, tail, is_inner);
        }

        let mut block = Block { named_windows: &select.windows, ..Block::plain(&scope) };
        let grouping = select.group_by.as_ref().map(|it| self.grouping(it, &select.items, &mut block)).transpose()?;
        block.found = Some(Found {
            grouping_id: grouping.as_ref().and_then(|it| Some(it.sets.as_ref()?.0.clone())),
            keys: grouping.as_ref().map(|it| it.keys.iter().map(|(_, key)| key.clone()).collect()),
            ..Found::default()
        });
        let (names, mut items) = self.items(&select.items, &mut block)?;
        block.aliases = names.iter().cloned().zip(items.iter().map(|(expr, _)| expr.clone())).collect();
        select.having.iter().for_each(|having| self.note_having(having, &block));
        let mut placed = |binder: &mut Self, expr: &ast::Expr| Ok((binder.condition(expr, &mut block)?, expr.span));
        let mut having = select.having.as_ref().map(|it| placed(self, it)).transpose()?;
        let mut qualify = select.qualify.as_ref().map(|it| placed(self, it)).transpose()?;
        block.aliases_first = true;
        let mut sort_keys = self.tail_keys(tail, &mut block)?;
        let Found { aggregates, windows, shuffling, .. } = block.found.unwrap_or_default();
        if let Some((span, grouping)) = select.group_by.as_ref().and_then(|it| span_of(&it.keys)).zip(grouping.as_ref())
        {
            self.note_clause(Purpose::GroupBy, span, &node, grouping.keys.iter().map(|(_, key)| key));
        }
        shuffling.iter().for_each(|(purpose, span, keys)| self.note_clause(*purpose, *span, &node, keys));
        let mut windows: Vec<Op> = windows.into_iter().map(Op::Window).collect();

        if grouping.is_some() || !aggregates.is_empty() {
            let mut aggregate = Aggregate { calls: aggregates, ..grouping.unwrap_or_default() };
            self.features.counted_pair |= matches!(&aggregate.calls[..], [(_, it)] if it.distinct && it.args.len() > 1);
            let (input, fallback) = (node.outputs(), items.first().map(|it| it.1).unwrap_or_default());
            let placed = items.iter_mut().chain(&mut having).chain(&mut qualify).chain(&mut sort_keys);
            let in_windows = windows.iter_mut().flat_map(Op::expressions_mut).map(|expr| (expr, fallback));
            after_grouping(placed.map(|(expr, span)| (expr, *span)).chain(in_windows), &aggregate.keys, &input)?;
            let arguments = aggregate.calls.iter_mut().flat_map(|(_, call)| &mut call.args);
            node = arguments.fold(node, |node, argument| self.join_subqueries(node, argument));
            node = node.then(Op::Aggregate(aggregate));
        }
        node = having.into_iter().fold(node, |node, (condition, _)| self.filter(node, condition));
        node = items.iter_mut().chain(&mut sort_keys).fold(node, |node, (item, _)| self.join_subqueries(node, item));
        node = windows.into_iter().fold(node, Node::then);
        node = qualify.into_iter().fold(node, |node, (condition, _)| self.filter(node, condition));

        let define = |(name, (expr, _)): (&String, Placed)| (self.columns.add(name, expr.ty().clone()), expr);
        let items: Vec<(Column, Expr)> = names.iter().zip(items).map(define).collect();
        let (node, shown, sort_keys) = self.project(node, items, sort_keys, select)?;
        let has_hidden = node.outputs().len() > shown.len();
        let mut node = self.sort_and_limit(node, sort_keys, tail, is_inner);
        if has_hidden {
            node = node.select(unchanged(&shown));
        }
        Ok(Relation { node, columns: names.into_iter().zip(shown).collect() })
    }

    /// `block` holds the select list and its aggregates.
    fn note_having(&mut self, having: &ast::Expr, block: &Block) {
        for (column, call) in block.found.iter().flat_map(|found| &found.aggregates) {
            let mut aliases = block.aliases.iter().filter(|(_, item)| item.column() == Some(column));
            self.features.having_alias |= aliases.any(|(alias, _)| having.mentions(alias));
            self.features.having_distinct |= call.distinct;
        }
    }

    fn items(&mut self, items: &[Item], block: &mut Block) -> Binding<(Vec<String>, Vec<Placed>)> {
        let mut bound: Vec<(String, Placed)> = Vec::new();
        for item in items {
            match item {
                Item::All(table, span) => {
                    bound.extend(block.scope.star(table.as_deref(), *span)?.map(|it| as_item(it, *span)));
                }
                Item::Expr(expr, _) if let Some((table, pattern)) = self.column_pattern(expr) => {
                    bound.extend(matched_by(pattern, table, block.scope, expr.span)?);
                }
                Item::Expr(expr, aliases) => {
                    let name = match (aliases.first(), &expr.kind) {
                        (Some(name), _) | (None, ExprKind::Name(name) | ExprKind::Field(_, name)) => name.clone(),
                        _ => format!("_c{}", bound.len()),
                    };
                    bound.push((name, (self.expr(expr, block)?, expr.span)));
                }
            }
        }
        Ok(bound.into_iter().unzip())
    }

    /// With the table before it.
    fn column_pattern<'e>(&self, item: &'e ast::Expr) -> Option<(Option<&'e str>, &'e str)> {
        let (table, name) = match &item.kind {
            ExprKind::Name(name) => (None, name),
            ExprKind::Field(base, name) if let ExprKind::Name(table) = &base.kind => (Some(table.as_str()), name),
            _ => return None,
        };
        (self.tuning.backticks == Backticks::Patterns && is_pattern(name)).then_some((table, name))
    }

    /// The keys of ORDER BY, SORT BY and DISTRIBUTE BY, in that order.
    pub(super) fn tail_keys(&mut self, tail: &ast::Tail, block: &mut Block) -> Binding<Vec<Placed>> {
        let by_position = self.tuning.order_by_position || self.tuning.both_by_position;
        let sorted = tail.order_by.iter().chain(&tail.sort_by).map(|key| (&key.expr, by_position));
        let mut keys = Vec::new();
        for (written, by_position) in sorted.chain(tail.distribute_by.iter().map(|key| (key, false))) {
            let expr = match position(written).filter(|_| by_position).map(|at| block.aliases.get(at)) {
                Some(Some((_, item))) => item.clone(),
                Some(None) => return Err(invalid(written.span, "the select list has no item at this position")),
                None => self.expr(written, block)?,
            };
            keys.push((expr, written.span));
        }
        Ok(keys)
    }

    /// Computes the select list, and rewrites the sort keys in terms of it. A key that needs other columns
    /// gets an item of its own. Gives the columns that the query shows.
    fn project(
        &mut self,
        node: Node,
        mut items: Vec<(Column, Expr)>,
        sort_keys: Vec<Placed>,
        select: &ast::Select,
    ) -> Binding<(Node, Vec<Column>, Vec<Expr>)> {
        let shown: Vec<Column> = items.iter().map(|(column, _)| column.clone()).collect();
        let mut keys = Vec::new();
        for (key, span) in sort_keys {
            let mut rewritten = key.clone();
            rewritten.replace(&|part| {
                items.iter().find(|(_, item)| item == part && part.is_deterministic()).map(|(column, _)| column.into())
            });
            if !rewritten.uses_only(&shown) {
                if select.distinct {
                    return Err(invalid(span, "after SELECT DISTINCT, a sort key must be in the select list"));
                }
                items.push(self.columns.define(key));
                rewritten = (&items[items.len() - 1].0).into();
            }
            keys.push(rewritten);
        }
        let op = match select.distinct {
            true => Op::Aggregate(Aggregate { keys: items, ..Aggregate::default() }),
            false => Op::Select(Select {
                items,
                is_star: matches!(select.items.as_slice(), [Item::All(..)]),
                ..Select::default()
            }),
        };
        let node = node.then(op);
        Ok((if select.distinct { node.select_all() } else { node }, shown, keys))
    }

    /// A SELECT of one table function or of a TRANSFORM script. None for any other.
    fn table_valued(&mut self, select: &ast::Select, scope: &Scope) -> Binding<Option<Explode>> {
        Ok(Some(match (&select.transform, select.items.as_slice()) {
            (Some(outputs), items) => {
                self.features.script_or_sample = true;
                let args = self.items(items, &mut Block::plain(scope))?.1.into_iter().map(|(expr, _)| expr).collect();
                let outputs = outputs.iter().map(|(name, ty)| self.columns.add(name, DataType::parse(ty))).collect();
                Explode {
                    args,
                    outputs,
                    doubt: Some("a TRANSFORM script decides what rows come out".into()),
                    ..Explode::default()
                }
            }
            (None, [Item::Expr(call @ ast::Expr { kind: ExprKind::Call(name, _), .. }, aliases)])
                if aliases.len() > 1 || name.parse::<Udtf>().is_ok() =>
            {
                self.explode(call, aliases, scope)?
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn explode(&mut self, call: &ast::Expr, aliases: &[String], scope: &Scope) -> Binding<Explode> {
        let ExprKind::Call(name, args) = &call.kind else {
            return Err(invalid(call.span, "expected a table function"));
        };
        let args = self.exprs(args, &mut Block::plain(scope))?;
        let known = name.parse().ok().and_then(|function: Udtf| function.columns(&args));
        let doubt = known.is_none().then(|| format!("the types that `{name}` gives are unknown"));
        let columns = known.unwrap_or_else(|| vec![("col".to_owned(), DataType::Unknown); aliases.len().max(1)]);
        if !aliases.is_empty() && aliases.len() != columns.len() {
            return Err(invalid(
                call.span,
                format!("`{name}` gives {} columns here, not {}", columns.len(), aliases.len()),
            ));
        }
        let outputs = columns
            .into_iter()
            .enumerate()
            .map(|(at, (name, ty))| self.columns.add(aliases.get(at).unwrap_or(&name), ty));
        Ok(Explode { args, outputs: outputs.collect(), doubt, ..Explode::default() })
    }
}

fn as_item(entry: &Entry, span: Span) -> (String, Placed) {
    (entry.name.clone(), ((&entry.column).into(), span))
}

fn matched_by(pattern: &str, table: Option<&str>, scope: &Scope, span: Span) -> Binding<Vec<(String, Placed)>> {
    let unread = || Failure::Unplannable(format!("`{pattern}` is not a regular expression that hivetune can read"));
    let compiled = ColumnPattern::new(pattern).ok_or_else(unread)?;
    let items: Vec<_> =
        scope.visible(table).filter(|it| compiled.matches(&it.name)).map(|it| as_item(it, span)).collect();
    if items.is_empty() { Err(invalid(span, "this regular expression matches no column")) } else { Ok(items) }
}
