//! WHERE and HAVING. With no statistics to go by, a term keeps half of the rows, and an inequality a third.

use std::collections::HashSet;

use super::comparison::{in_range, rows_within};
use crate::catalog::DataType;
use crate::estimate::{ColumnEstimate, ColumnKey, Stats};
use crate::plan::expr::Function::*;
use crate::plan::expr::{Column, Expr, Value};
use crate::settings::Tuning;

/// Hive 4 estimates a BETWEEN of whole numbers this close together as a list of them.
const WIDEST_LISTED_RANGE: u64 = 100;

pub fn derive(condition: &Expr, is_on_scan: bool, input: &Stats, tuning: &Tuning) -> Stats {
    let mut estimator = Estimator { tuning, is_on_scan, last_and: None, tested: Vec::new() };
    let rows = estimator.whole(condition, input, input.rows);
    let mut stats = input.clone();
    if rows <= input.rows {
        stats.shrink(rows, &estimator.tested, tuning.release);
    }
    stats
}

struct Estimator<'a> {
    tuning: &'a Tuning,
    is_on_scan: bool,
    /// Hive keeps one set of statistics for all the ANDs of a filter, so an inner one replaces the outer one's.
    last_and: Option<Stats>,
    /// The columns whose distinct counts shrink.
    tested: Vec<ColumnKey>,
}

impl Estimator<'_> {
    /// A condition at the top, or made of other terms. `rows` is what earlier terms have left.
    fn whole(&mut self, condition: &Expr, stats: &Stats, rows: i64) -> i64 {
        if rows <= 1 || stats.bytes <= 0 {
            return 1;
        }
        match (condition, condition.call()) {
            (Expr::Column(column), _) => self.flag(column, stats).map_or(stats.rows / 2, |it| it.trues),
            (Expr::Constant(..), _) => {
                if *condition == Expr::FALSE {
                    0
                } else {
                    stats.rows
                }
            }
            (_, (And, terms)) => self.all(terms, stats, rows),
            (_, (Or, terms)) => self.any(terms, stats, rows),
            (_, (In, [subject, values @ ..])) => self.among(subject, values, stats, rows),
            (_, (Between, [subject, low, high])) => self.whole(&self.spell_out(subject, low, high), stats, rows),
            (_, (Not, [inner])) => self.not(inner, stats, rows),
            _ => self.term(condition, stats, rows),
        }
    }

    /// A term inside another, where a bare boolean column is not looked up.
    fn term(&mut self, term: &Expr, stats: &Stats, rows: i64) -> i64 {
        match term.call() {
            _ if term.constant().is_some() => {
                if *term == Expr::FALSE {
                    0
                } else {
                    rows
                }
            }
            (And | Or | In | Between | Not, _) => self.whole(term, stats, rows),
            (
                Equal | NullSafeEqual,
                [Expr::Column(column), Expr::Constant(..)] | [Expr::Constant(..), Expr::Column(column)],
            ) => match self.test(column, stats).map(|it| it.distinct) {
                _ if self.is_partition_key(column) => rows,
                Some(distinct @ 1..) => (rows as f64 / distinct as f64 + 0.5) as i64,
                _ => rows / 2,
            },
            (Equal | NullSafeEqual, args) => {
                self.tested.extend(args.iter().filter_map(Expr::column).map(|column| column.key));
                rows / 2
            }
            (NotEqual, _) => rows,
            (operator @ (Less | AtMost | Greater | AtLeast), [left, right]) => {
                let is_less = matches!(operator, Less | AtMost);
                let is_closed = matches!(operator, AtMost | AtLeast);
                let (column, value, is_upper) = match (left, right) {
                    (Expr::Column(column), Expr::Constant(value, _)) => (column, value, is_less),
                    (Expr::Constant(value, _), Expr::Column(column)) => (column, value, !is_less),
                    _ => return rows / 3,
                };
                let within = self
                    .test(column, stats)
                    .and_then(|it| rows_within(it, value, is_upper, is_closed, rows, self.tuning));
                if *value == Value::Null { 0 } else { within.unwrap_or(rows / 3) }
            }
            (IsNotNull, _) => {
                let nulls =
                    term.columns().filter_map(|column| Some(stats.column(column.key)?.nulls)).max().unwrap_or(0);
                if rows > nulls { rows - nulls } else { rows }
            }
            (IsNull, [Expr::Column(column)]) => self.test(column, stats).map_or(rows / 2, |it| it.nulls),
            _ => rows / 2,
        }
    }

    fn all(&mut self, terms: &[Expr], stats: &Stats, mut rows: i64) -> i64 {
        let release = self.tuning.release;
        let (mut so_far, mut tested) = (stats.clone(), Vec::new());
        self.tested.clear();
        for term in terms {
            self.last_and = None;
            rows = self.term(term, &so_far, if release.chains_conjuncts() { rows } else { so_far.rows });
            so_far = self.last_and.take().unwrap_or(so_far);
            so_far.shrink(rows, &self.tested, release);
            tested.append(&mut self.tested);
        }
        (self.last_and, self.tested) = (Some(so_far), tested);
        rows
    }

    fn any(&mut self, terms: &[Expr], stats: &Stats, rows: i64) -> i64 {
        let is_bounded = self.tuning.release.bounds_disjunctions();
        let mut sum: i64 = 0;
        for term in terms {
            if is_bounded || sum < rows {
                sum = sum.saturating_add(self.term(term, stats, rows));
            }
        }
        self.tested.clear();
        if is_bounded { sum.min(rows) } else { sum }
    }

    fn not(&mut self, inner: &Expr, stats: &Stats, rows: i64) -> i64 {
        match (inner, inner.call()) {
            (Expr::Column(column), _) => self.flag(column, stats).map_or(rows / 2, |it| it.falses),
            // Hive forgets the NOT when it turns a BETWEEN into a list.
            (_, (Between, [subject, low, high]))
                if let list @ Expr::Call(In, ..) = self.spell_out(subject, low, high) =>
            {
                self.whole(&list, stats, rows)
            }
            _ => rows - self.term(inner, stats, rows),
        }
    }

    fn spell_out(&self, subject: &Expr, low: &Expr, high: &Expr) -> Expr {
        let is_listed = self.tuning.release.lists_short_ranges() && subject.ty().is_integer();
        match [low, high].map(|bound| bound.constant().and_then(Value::as_i64)) {
            [Some(a), Some(b)] if is_listed && a.abs_diff(b) <= WIDEST_LISTED_RANGE => {
                let values =
                    (a.min(b)..=a.max(b)).map(|value| Expr::Constant(Value::Whole(value), subject.ty().clone()));
                Expr::test(In, std::iter::once(subject.clone()).chain(values).collect())
            }
            _ => Expr::test(
                And,
                [(AtLeast, low), (AtMost, high)]
                    .map(|(op, bound)| Expr::test(op, vec![subject.clone(), bound.clone()]))
                    .into(),
            ),
        }
    }

    fn among(&mut self, subject: &Expr, values: &[Expr], stats: &Stats, rows: i64) -> i64 {
        let fields = |expr| if let (Struct, fields) = Expr::call(expr) { fields } else { std::slice::from_ref(expr) };
        let (release, is_single) = (self.tuning.release, subject.call().0 != Struct);
        let by_rows = !is_single && release.counts_listed_rows();
        let (mut share, mut all_ranged) = (if by_rows { values.len() as f64 } else { 1.0 }, true);
        for (at, field) in fields(subject).iter().enumerate() {
            let Some(column) = field.column() else { return rows / 2 };
            let known = if is_single { self.test(column, stats) } else { stats.column(column.key) };
            let constants: Option<Vec<&Value>> = values.iter().map(|value| fields(value).get(at)?.constant()).collect();
            let Some(mut constants) = constants.filter(|_| !self.is_partition_key(column)) else { return rows / 2 };
            constants.retain(|value| {
                !release.bounds_filters_by_range() || known.is_none_or(|it| in_range(it, value, release))
            });
            let count =
                if by_rows { 1 } else { constants.iter().map(|value| value.as_text()).collect::<HashSet<_>>().len() };
            all_ranged &= known.is_some_and(|it| it.range.is_some());
            share *= match known.map_or(0, |it| it.distinct) {
                0 if release.halves_for_each_value() => 0.5 * count as f64,
                0 => 0.5,
                distinct => count as f64 / distinct as f64,
            }
            .min(1.0);
        }
        let least = if all_ranged { 0.0 } else { self.tuning.in_min_ratio.into() };
        (rows as f64 * share.min(1.0).max(least) * f64::from(self.tuning.in_factor) + 0.5) as i64
    }

    fn test<'s>(&mut self, column: &Column, stats: &'s Stats) -> Option<&'s ColumnEstimate> {
        self.tested.push(column.key);
        stats.column(column.key)
    }

    fn flag<'s>(&mut self, column: &Column, stats: &'s Stats) -> Option<&'s ColumnEstimate> {
        self.test(column, stats).filter(|_| column.ty == DataType::Boolean)
    }

    /// The scan has applied a test of these already.
    fn is_partition_key(&self, column: &Column) -> bool {
        self.is_on_scan && column.is_virtual
    }
}
