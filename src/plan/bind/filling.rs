//! Makes up the values of placeholders.
//!
//! Nothing says whether `${d}` is `2024-03-07`, `20240307` or `03`. So each is given a day, and is spelt in the way
//! that suits what it is compared with: `dt = date_sub('${d}', 1)` gives a value like those of `dt` in one way only.

use std::collections::HashSet;

use chrono::{NaiveDateTime, TimeDelta};

use super::failure::Binding;
use crate::catalog::{DataType, Usual};
use crate::hql::Placeholder;
use crate::plan::expr::Function::{self, *};
use crate::plan::expr::eval::{Patterns, evaluate};
use crate::plan::expr::{Expr, Value};
use crate::plan::logical::{Node, Op};
use crate::plan::reads::placeholders::{Blanks, Unfilled, has_blank, number_of, numbers_in, tests_with_blanks};
use crate::plan::reads::value_in_partition;
use crate::plan::{Failure, Read, Tables};

/// The likeliest first.
const SPELLINGS: [&str; 11] =
    ["%Y-%m-%d", "%Y%m%d", "%Y-%m-%d %H:%M:%S", "%Y%m%d%H", "%Y/%m/%d", "%Y-%m", "%Y%m", "%Y", "%d", "%m", "%H"];
/// Every combination of spellings is tried, so an expression may have no more placeholders than this.
const MOST_COMBINED: usize = 3;
const RANGES: [Function; 5] = [Less, AtMost, Greater, AtLeast, Between];
const EQUALITIES: [Function; 3] = [Equal, NotEqual, NullSafeEqual];
/// A day beyond this is no date that a job could mean.
const MOST_DAYS: i32 = 36_500;

/// The last moment of the day that stands for a placeholder.
pub fn time_of(placeholder: &Placeholder, tables: &mut dyn Tables) -> NaiveDateTime {
    let days = TimeDelta::days(placeholder.days.unwrap_or(0).clamp(-MOST_DAYS, MOST_DAYS).into());
    (tables.job_day(placeholder) + days).and_hms_opt(23, 59, 59).unwrap_or_default()
}

/// Decides on every blank of a statement that was bound with opaque ones. The result answers `reads`, one for one.
pub fn fill(blanks: &mut Blanks, root: &Node, reads: &[Read], tables: &mut dyn Tables) -> Binding<Vec<Unfilled>> {
    let mut filler = Filler { blanks, tables, patterns: Patterns::default() };
    let unfilled = reads.iter().map(|read| filler.fill_keys(read)).collect::<Binding<_>>()?;
    conditions(root).flat_map(tests_with_blanks).for_each(|test| filler.fill_test_of_rows(test));
    root.walk().flat_map(|node| node.op.expressions()).for_each(|expr| filler.fill_values(expr));
    for (number, blank) in filler.blanks.all().to_vec().iter().enumerate() {
        let value = blank.filled(|it| filler.spelt(it, SPELLINGS[usize::from(blank.is_bare)]));
        filler.blanks.values.entry(number).or_insert(Some(value));
    }
    Ok(unfilled)
}

/// A placeholder that is still opaque in a condition.
pub fn first_in_a_filter(blanks: &Blanks, root: &Node) -> Option<Placeholder> {
    blanks.all()[conditions(root).flat_map(numbers_in).next()?].placeholders().next()
}

fn conditions(root: &Node) -> impl Iterator<Item = &Expr> {
    root.walk().filter(|node| matches!(node.op, Op::Filter(_) | Op::Join(_))).flat_map(|node| node.op.expressions())
}

struct Filler<'a> {
    blanks: &'a mut Blanks,
    tables: &'a mut dyn Tables,
    patterns: Patterns,
}

impl Filler<'_> {
    fn fill_keys(&mut self, read: &Read) -> Binding<Unfilled> {
        let tests = read.key_tests_with_blanks();
        let mut unfilled = Unfilled::default();
        for placeholder in tests.iter().flat_map(|test| self.placeholders_in(test)) {
            unfilled.placeholders.extend((!unfilled.placeholders.contains(&placeholder)).then_some(placeholder));
        }
        // It has no list of partitions to take a usual one from, and a made-up value would rule out the wrong files.
        if read.table.is_iceberg() {
            tests.iter().for_each(|test| self.leave_open(test));
            return Ok(unfilled);
        }
        let usual = if tests.is_empty() { Ok(None) } else { self.tables.usual(&read.table) };
        let Some(usual) = usual.map_err(Failure::Unreadable)? else {
            return Ok(unfilled);
        };
        let is_time_key = |at| usual.calendar.as_ref().is_some_and(|it| it.is_time_key(at));
        let is_possible = read.test_of_keys(|at| !is_time_key(at));
        let Some(like) = usual.parts.iter().map(|part| &part.name).find(|name| is_possible(name)) else {
            return Ok(unfilled);
        };
        // The ends of a window must lie at a known distance from each other.
        let ends = tests.iter().filter(|test| RANGES.contains(&test.call().0)).flat_map(|it| self.placeholders_in(it));
        let origins: HashSet<_> = ends.map(|it| it.days.is_none().then(|| it.variable().to_owned())).collect();
        for test in &tests {
            let is_of_time = test.columns().any(|key| read.key_position(key).is_some_and(is_time_key));
            let is_open = match test.call() {
                (name, _) if RANGES.contains(&name) => !is_of_time || origins.len() > 1,
                (In, _) => !is_of_time && numbers_in(test).count() > 1,
                _ => false,
            };
            if !is_open {
                self.fill_test_of_keys(test, read, &usual, like);
            }
            self.leave_open(test);
            match is_of_time {
                true => {
                    let days = self.placeholders_in(test).into_iter().map(|it| self.tables.job_day(&it));
                    unfilled.job_day = days.chain(unfilled.job_day).max();
                }
                false => unfilled.like = Some(like.clone()),
            }
        }
        Ok(unfilled)
    }

    /// `like` is a usual partition, which would pass the test if it were of the placeholder's day.
    fn fill_test_of_keys(&mut self, test: &Expr, read: &Read, usual: &Usual, like: &str) {
        let (operator, args) = test.call();
        let is_comparison = [&RANGES[..], &EQUALITIES, &[In, Like]].iter().any(|it| it.contains(&operator));
        let subject =
            args.iter().find(|arg| arg.columns().next().is_some()).filter(|it| is_comparison && !has_blank(it));
        let patterns = Patterns::default();
        for side in subject.map_or(std::slice::from_ref(test), |_| args) {
            let Some(time) = self.placeholders_in(side).first().map(|it| time_of(it, self.tables)) else { continue };
            let name = usual.calendar.as_ref().map_or(like.to_owned(), |it| it.moved(like, it.period_at(time)));
            let value = |expr: &Expr| value_in_partition(expr, &read.table, &name, &patterns);
            let Some(subject) = subject else {
                return self.choose(side, |test| {
                    value(test).filter(|it| *it != Value::Null).map(|it| it == Value::Boolean(true))
                });
            };
            let Some(wanted) = value(subject).and_then(|it| it.as_text()) else { continue };
            let whole = self.whole_value(side);
            self.choose(side, |side| {
                let text = value(side)?.as_text()?;
                match text.strip_suffix('%').filter(|_| operator == Like) {
                    // `LIKE '${month}%'` is not written for one partition.
                    Some(start) => (wanted.starts_with(start) && *wanted != *start).then_some((true, start.len())),
                    None => likeness(&text, &wanted).filter(|_| whole.is_none() || wanted.len() > 2),
                }
            });
            if let Some(number) = whole {
                self.blanks.values.entry(number).or_insert(Some(wanted.to_string()));
            }
        }
    }

    /// Hive's estimate for an equality does not depend on the constant. For most other tests it does.
    fn fill_test_of_rows(&mut self, test: &Expr) {
        let (operator, args) = test.call();
        let subject = args.iter().find(|arg| arg.columns().next().is_some()).map(Expr::ty);
        match subject {
            _ if RANGES.contains(&operator) => {}
            Some(ty) if ty.is_numeric() || ty.is_time() => {
                for side in args.iter().filter(|_| EQUALITIES.contains(&operator)) {
                    self.choose_by_value(side, |value| {
                        value.cast(ty).and_then(|it| it.compare(value)).is_some_and(|it| it.is_eq())
                    });
                    self.fill_values(side);
                }
            }
            Some(DataType::Boolean) => {}
            Some(_) => self.fill_values(test),
            // What a subquery selects may be tested against itself.
            None if let (Equal, [a, b]) = (operator, args)
                && self.texts_in(a) == self.texts_in(b) =>
            {
                args.iter().for_each(|side| self.fill_values(side))
            }
            None => {}
        }
        self.leave_open(test);
    }

    /// Spells the placeholders so that no constant part of the expression is NULL.
    fn fill_values(&mut self, expr: &Expr) {
        if expr.columns().next().is_none() {
            self.choose_by_value(expr, |value| *value != Value::Null);
        }
        expr.call().1.iter().filter(|arg| has_blank(arg)).for_each(|arg| self.fill_values(arg));
    }

    fn choose_by_value(&mut self, expr: &Expr, suits: impl Fn(&Value) -> bool) {
        if let Some(number) = number_of(expr)
            && let blank = &self.blanks.all()[number]
            && blank.placeholders().all(|it| it.is_lookalike())
            && suits(&Value::Text(blank.text.as_str().into()))
        {
            let text = blank.text.clone();
            self.blanks.values.entry(number).or_insert(Some(text));
        }
        let patterns = std::mem::take(&mut self.patterns);
        self.choose(expr, |expr| evaluate(expr, &|_| None, &patterns).filter(&suits).map(drop));
        self.patterns = patterns;
    }

    /// Gives the undecided blanks of `expr` the first spellings that score best, if any score at all.
    fn choose<S: Ord>(&mut self, expr: &Expr, score: impl Fn(&Expr) -> Option<S>) {
        let open: Vec<usize> = numbers_in(expr).filter(|it| !self.blanks.values.contains_key(it)).collect();
        let mut placeholders: Vec<Placeholder> = Vec::new();
        for placeholder in open.iter().flat_map(|&number| self.blanks.all()[number].placeholders()) {
            placeholders.extend((!placeholders.contains(&placeholder)).then_some(placeholder));
            if placeholders.len() > MOST_COMBINED {
                return;
            }
        }
        if open.is_empty() {
            return;
        }
        let spelt: Vec<_> = placeholders.iter().map(|it| SPELLINGS.map(|spelling| self.spelt(it, spelling))).collect();
        let blanks = &*self.blanks;
        let value = |combination: usize, number: usize| match blanks.values.get(&number) {
            Some(decided) => decided.clone(),
            None => Some(blanks.all()[number].filled(|placeholder| {
                let at = placeholders.iter().position(|it| it == placeholder).unwrap_or(0);
                spelt[at][combination / SPELLINGS.len().pow(at as u32) % SPELLINGS.len()].clone()
            })),
        };
        let scored = |combination: usize| {
            let mut filled = expr.clone();
            filled.replace(&|part| {
                let number = number_of(part)?;
                let (blank, value) = (&blanks.all()[number], value(combination, number)?);
                Some(blank.constant(&value))
            });
            Some((score(&filled)?, std::cmp::Reverse(combination)))
        };
        if let Some((_, best)) = (0..SPELLINGS.len().pow(placeholders.len() as u32)).filter_map(scored).max() {
            let values: Vec<_> = open.iter().map(|&number| (number, value(best.0, number))).collect();
            self.blanks.values.extend(values);
        }
    }

    fn spelt(&mut self, placeholder: &Placeholder, spelling: &str) -> String {
        time_of(placeholder, self.tables).format(spelling).to_string()
    }

    fn leave_open(&mut self, expr: &Expr) {
        numbers_in(expr).for_each(|number| _ = self.blanks.values.entry(number).or_insert(None));
    }

    fn placeholders_in(&self, expr: &Expr) -> Vec<Placeholder> {
        numbers_in(expr).flat_map(|number| self.blanks.all()[number].placeholders()).collect()
    }

    fn texts_in(&self, expr: &Expr) -> Vec<&str> {
        numbers_in(expr).map(|number| self.blanks.all()[number].text.as_str()).collect()
    }

    /// The number of a blank that is the whole value, and leaves all of it to its placeholders.
    fn whole_value(&self, expr: &Expr) -> Option<usize> {
        let number = number_of(if let (Cast, [inner]) = expr.call() { inner } else { expr })?;
        let rest = self.blanks.all()[number].filled(|_| String::new());
        (!rest.contains(|c: char| c.is_alphanumeric() || c == '%')).then_some(number)
    }
}

/// Whether two values have digits in the same places, and how far they agree. Dates must be of one decade.
fn likeness(value: &str, wanted: &str) -> Option<(bool, usize)> {
    let shape = |text: &str| text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect::<String>();
    let common = value.bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count();
    (common >= 3 || wanted.len() <= 2).then(|| (shape(value) == shape(wanted), common))
}
