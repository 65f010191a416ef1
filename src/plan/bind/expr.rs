//! Binds expressions. Aggregate and window calls are set aside, and a column stands in their place.

use super::binder::Binder;
use super::block::{Block, Found};
use super::coerce;
use super::failure::{Binding, invalid};
use super::scope::Scope;
use super::subquery::Use;
use crate::base::text::{did_you_mean, near_names};
use crate::base::{Purpose, Span};
use crate::catalog::DataType;
use crate::hql::ast::{self, ExprKind};
use crate::hql::{Placeholder, Problem};
use crate::plan::Failure;
use crate::plan::descriptors::Window;
use crate::plan::expr::eval::fold;
use crate::plan::expr::{AggregateCall, Column, Expr, Function, Udaf, Udtf, Value, result_type};
use crate::plan::reads::placeholders::Blank;

impl Binder<'_> {
    pub(super) fn plain_expr(&mut self, expr: &ast::Expr, scope: &Scope) -> Binding<Expr> {
        self.expr(expr, &mut Block::plain(scope))
    }

    pub(super) fn exprs(&mut self, exprs: &[ast::Expr], block: &mut Block) -> Binding<Vec<Expr>> {
        let mut bound = Vec::new();
        for expr in exprs {
            match &expr.kind {
                ExprKind::All(table) => {
                    bound.extend(block.scope.star(table.as_deref(), expr.span)?.map(|it| Expr::from(&it.column)));
                }
                _ => bound.push(self.expr(expr, block)?),
            }
        }
        Ok(bound)
    }

    pub(super) fn expr(&mut self, expr: &ast::Expr, block: &mut Block) -> Binding<Expr> {
        self.nested(expr.span, |binder| binder.expr_here(expr, block))
    }

    fn expr_here(&mut self, expr: &ast::Expr, block: &mut Block) -> Binding<Expr> {
        let span = expr.span;
        Ok(match &expr.kind {
            ExprKind::Name(name) => {
                block.name(name, span).or_else(|failure| self.of_outer_query(None, name, span).ok_or(failure))?
            }
            ExprKind::Field(base, name) => self.field(base, name, span, block)?,
            ExprKind::All(_) => return Err(invalid(span, "`*` cannot stand for one value")),
            ExprKind::Null => Expr::Constant(Value::Null, DataType::Void),
            ExprKind::Boolean(value) => Expr::Constant(Value::Boolean(*value), DataType::Boolean),
            ExprKind::Text(text) if Placeholder::all_in(text).is_empty() => Expr::text(text),
            ExprKind::Text(text) | ExprKind::Unfilled(text) => self.blanks.bind(Blank {
                text: text.clone(),
                is_bare: matches!(expr.kind, ExprKind::Unfilled(_)),
                place: block.is_filter.then_some(span.start),
            }),
            ExprKind::Number(text) => {
                coerce::number(text).ok_or_else(|| invalid(span, "this number does not fit its type"))?
            }
            ExprKind::Cast(value, ty) => match DataType::parse(ty) {
                DataType::Unknown => return Err(invalid(span, "Hive has no such type to cast to")),
                ty => fold(self.expr(value, block)?.cast(ty)),
            },
            ExprKind::Interval(amount, unit) => interval(self.expr(amount, block)?, unit),
            ExprKind::Call(name, args) => self.call(name, args, span, block)?,
            ExprKind::Aggregate(call) => self.aggregate(call, span, block)?,
            ExprKind::Scalar(query) => self.subquery(Use::Value, query, span, block)?,
            ExprKind::Exists(query) => self.subquery(Use::Exists, query, span, block)?,
            ExprKind::InQuery(subject, query) => {
                let subject = self.expr(subject, block)?;
                self.subquery(Use::Among(subject), query, span, block)?
            }
        })
    }

    fn of_outer_query(&self, qualifier: Option<&str>, name: &str, span: Span) -> Option<Expr> {
        self.outer.iter().rev().find_map(|scope| scope.find(qualifier, name, span).ok()?).map(Expr::from)
    }

    fn field(&mut self, base: &ast::Expr, name: &str, span: Span, block: &mut Block) -> Binding<Expr> {
        let qualifier = match &base.kind {
            ExprKind::Name(table) => Some(table),
            // `database.table.column`
            ExprKind::Field(outer, table) if matches!(&outer.kind, ExprKind::Name(it) if block.name(it, span).is_err()) => {
                Some(table)
            }
            _ => None,
        };
        if let Some(table) = qualifier.filter(|table| block.scope.has_table(table)) {
            let is_also_column = block.scope.find(None, table, span).is_ok_and(|column| column.is_some());
            if !is_also_column || block.scope.find(Some(table), name, span)?.is_some() {
                return Ok(block.scope.require(Some(table), name, span)?.into());
            }
        }
        if let Some(column) = qualifier.and_then(|table| self.of_outer_query(Some(table), name, span)) {
            return Ok(column);
        }
        let value = self.expr(base, block)?;
        let of = |ty: &DataType| match ty {
            DataType::Struct(fields) => {
                fields.iter().find(|(field, _)| field == name).map(|(_, ty)| ty.clone()).ok_or_else(|| {
                    let near = near_names(name, fields.iter().map(|(field, _)| field.as_str()));
                    invalid(span, format!("this struct has no field `{name}`{}", did_you_mean(&near)))
                })
            }
            DataType::Unknown => Ok(DataType::Unknown),
            other => Err(invalid(span, format!("a value of type {other} has no field `{name}`"))),
        };
        let ty = if let DataType::Array(item) = value.ty() { DataType::array(of(item)?) } else { of(value.ty())? };
        Ok(Expr::Call(Function::Member, vec![value, Expr::text(name)], ty))
    }

    fn call(&mut self, name: &str, written: &[ast::Expr], span: Span, block: &mut Block) -> Binding<Expr> {
        if Udaf::named(name, false).is_some() {
            return self.aggregate(
                &ast::Aggregate { name: name.into(), args: written.into(), distinct: false, over: None },
                span,
                block,
            );
        }
        let mut args = self.exprs(written, block)?;
        let constant = |value, ty| Ok(Expr::Constant(value, ty));
        match (name, args.len()) {
            ("current_date", 0) => return constant(Value::Date(self.now.date()), DataType::Date),
            ("current_timestamp", 0) => return constant(Value::Timestamp(self.now), DataType::Timestamp),
            ("unix_timestamp", 0) => return constant(Value::Whole(self.now.and_utc().timestamp()), DataType::BigInt),
            ("in", _) => args[1..].iter().for_each(|item| self.blanks.note_item_of_list(item)),
            ("isdistinct", 2) => {
                return Ok(fold(Expr::test(Function::Not, vec![fold(Expr::test(Function::NullSafeEqual, args))])));
            }
            ("grouping", _) if let Some(id) = block.found.as_ref().and_then(|found| found.grouping_id.as_ref()) => {
                return Ok(Expr::Call(Function::Grouping, vec![id.into()], id.ty.clone()));
            }
            // `date(x)`, `int(x)` and the like are casts.
            (_, 1) if name != "binary" && DataType::parse(name) != DataType::Unknown => {
                return Ok(fold(args.remove(0).cast(DataType::parse(name))));
            }
            _ => {}
        }
        let function = name.parse().unwrap_or(Function::Unknown);
        coerce::narrow_literals(function, &mut args, written, self.tuning.release);
        match result_type(function, &args) {
            Some(ty) => {
                let is_computed = |(arg, written): (&Expr, &ast::Expr)| {
                    arg.constant().is_some()
                        && matches!(&written.kind, ExprKind::Call(_, operands) if operands.len() > 1)
                };
                if function.is_comparison() && args.iter().zip(written).any(is_computed) {
                    self.computed_tests.push(Expr::test(function, args.clone()));
                }
                Ok(fold(Expr::Call(function, args, ty)))
            }
            None if name.parse::<Udtf>().is_ok() => {
                Err(invalid(span, format!("`{name}` must stand alone in the select list, or in a LATERAL VIEW")))
            }
            None => Ok(self.unknown_call(name, args, block)),
        }
    }

    /// Beside a GROUP BY, a function of columns that are not keys can only be an aggregate.
    fn unknown_call(&mut self, name: &str, mut args: Vec<Expr>, block: &mut Block) -> Expr {
        args.insert(0, Expr::text(name));
        let call = Expr::Call(Function::Unknown, args.clone(), DataType::Unknown);
        let Some(found) = &mut block.found else { return call };
        let mut ungrouped = call.clone();
        ungrouped.replace(&|part| found.keys.iter().flatten().any(|key| key == part).then_some(Expr::TRUE));
        let is_input = |column: &Column| block.scope.entries().iter().any(|entry| entry.column == *column);
        if found.keys.is_some() && ungrouped.columns().any(is_input) {
            self.note_aggregate(AggregateCall::new(Udaf::Unknown, args), found)
        } else {
            call
        }
    }

    fn aggregate(&mut self, call: &ast::Aggregate, span: Span, block: &mut Block) -> Binding<Expr> {
        // An aggregate of a placeholder is one of a column.
        if let [ast::Expr { kind: ExprKind::Unfilled(text), span }] = &call.args[..]
            && let Some((_, placeholder)) = Placeholder::first_in(text).filter(|_| call.name != "ntile")
        {
            return Err(Failure::Invalid(Problem::unfilled(*span, &placeholder)));
        }
        let known = Udaf::named(&call.name, call.over.is_some());
        let mut args = match call.over {
            Some(_) => self.exprs(&call.args, block)?,
            None => self.exprs(&call.args, &mut Block::plain(block.scope))?,
        };
        if known.is_none() {
            args.insert(0, Expr::text(&call.name));
        }
        let bound = AggregateCall { function: known.unwrap_or(Udaf::Unknown), args, distinct: call.distinct };
        let mut of_outer_queries = self.outer.iter().flat_map(|scope| &scope.aggregates);
        if let Some((column, _)) = of_outer_queries.find(|(_, it)| *it == bound && block.found.is_none()) {
            return Ok(column.into());
        }
        let window = call.over.as_ref().map(|over| self.window(over, span, block)).transpose()?;
        let Some(found) = &mut block.found else {
            return Err(invalid(span, format!("`{}` is not allowed in this clause", call.name)));
        };
        found.shuffling.extend(match &window {
            Some(window) => Some((Purpose::Window, span, window.partition_by.clone())),
            None => call.distinct.then(|| (Purpose::GroupBy, span, bound.args.clone())),
        });
        let Some(mut window) = window else { return Ok(self.note_aggregate(bound, found)) };
        let column = Column { is_virtual: true, ..self.columns.add(&call.name, bound.result_type()) };
        window.calls.push((column.clone(), bound));
        match found
            .windows
            .iter_mut()
            .find(|it| (&it.partition_by, &it.order_by) == (&window.partition_by, &window.order_by))
        {
            Some(same) => same.calls.append(&mut window.calls),
            None => found.windows.push(window),
        }
        Ok(Expr::Column(column))
    }

    fn note_aggregate(&mut self, call: AggregateCall, found: &mut Found) -> Expr {
        let result = found.results.entry(call).or_insert_with_key(|call| {
            let column = self.columns.add(call.function.name(), call.result_type());
            found.aggregates.push((column.clone(), call.clone()));
            column
        });
        Expr::Column(result.clone())
    }

    fn window(&mut self, over: &ast::Window, span: Span, block: &mut Block) -> Binding<Window> {
        let (mut partition_by, mut order_by, mut base) = (&over.partition_by, &over.order_by, &over.base);
        for _ in 0..=block.named_windows.len() {
            let Some(name) = base else { break };
            let named = block.named_windows.iter().find(|(it, _)| it == name);
            let (_, window) = named.ok_or_else(|| invalid(span, format!("there is no window `{name}`")))?;
            partition_by = if partition_by.is_empty() { &window.partition_by } else { partition_by };
            order_by = if order_by.is_empty() { &window.order_by } else { order_by };
            base = &window.base;
        }
        let mut partition_by = self.exprs(partition_by, block)?;
        if partition_by.is_empty() {
            partition_by.push(Expr::int(0));
        }
        let mut order_by: Vec<_> =
            order_by.iter().map(|key| Ok((self.expr(&key.expr, block)?, key.ascending))).collect::<Binding<_>>()?;
        if order_by.is_empty() {
            order_by = partition_by.iter().map(|key| (key.clone(), true)).collect();
        }
        Ok(Window { partition_by, order_by, calls: Vec::new() })
    }
}

/// An interval is a number of months or of seconds.
fn interval(amount: Expr, unit: &str) -> Expr {
    let (each, ty) = match unit {
        "year" => (12, DataType::YearMonthInterval),
        "month" => (1, DataType::YearMonthInterval),
        "week" => (604_800, DataType::DayTimeInterval),
        "day" => (86_400, DataType::DayTimeInterval),
        "hour" => (3600, DataType::DayTimeInterval),
        "minute" => (60, DataType::DayTimeInterval),
        _ => (1, DataType::DayTimeInterval),
    };
    match amount.constant().and_then(Value::as_i64).and_then(|count| count.checked_mul(each)) {
        Some(total) => Expr::Constant(Value::Whole(total), ty),
        None => Expr::Call(Function::Interval, vec![amount], ty),
    }
}
