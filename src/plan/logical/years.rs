//! A comparison of the year of a date becomes a range of dates (`DateRangeRules.FilterDateRangeRule`).
//!
//! Hive has the rule for Druid, and applies it to every filter.

use chrono::{Months, NaiveDate, NaiveTime};

use super::{Op, Tree};
use crate::catalog::DataType;
use crate::plan::conditions::comparisons::Comparison;
use crate::plan::conditions::simplify::simplify;
use crate::plan::expr::Function::{And, AtLeast, AtMost, Equal, Greater, Less, Month, Year};
use crate::plan::expr::{Expr, Function, Value};
use crate::plan::pass::Given;

pub fn as_ranges(tree: &mut Tree, given: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) = &mut node.op
            && condition.walk().any(|part| Test::of(part, Year).is_some())
        {
            let terms = condition.clone().terms(And);
            condition.replace(&|part| range_of_year(part).or_else(|| range_of_month(part, &terms)));
            *condition = simplify(condition.clone(), given.optimizer);
        }
    });
}

/// `unit(time) operator number`
struct Test<'a> {
    time: &'a Expr,
    operator: Function,
    number: i32,
}

impl<'a> Test<'a> {
    fn of(term: &'a Expr, unit: Function) -> Option<Self> {
        let Comparison { subject, operator, constant, .. } = Comparison::of(term)?;
        let ((function, [time]), Some(&Value::Whole(number))) = (subject.call(), constant.constant()) else {
            return None;
        };
        Some(Self { time, operator, number: number.try_into().ok()? }).filter(|_| function == unit)
    }

    /// The same test of the time itself, where the number stands for so many months from `start`.
    fn as_range(&self, start: NaiveDate, months: u32) -> Option<Expr> {
        let end = start.checked_add_months(Months::new(months))?;
        let bound = |operator, day: NaiveDate| {
            let (value, ty) = match self.time.ty() {
                DataType::Date => (Value::Date(day), DataType::Date),
                _ => (Value::Timestamp(day.and_time(NaiveTime::MIN)), DataType::Timestamp),
            };
            Expr::test(operator, vec![self.time.clone().cast(ty.clone()), Expr::Constant(value, ty)])
        };
        match self.operator {
            Equal => Some(Expr::joined(And, vec![bound(AtLeast, start), bound(Less, end)])),
            AtLeast | Less => Some(bound(self.operator, start)),
            Greater => Some(bound(AtLeast, end)),
            AtMost => Some(bound(Less, end)),
            _ => None,
        }
    }
}

fn range_of_year(term: &Expr) -> Option<Expr> {
    let year = Test::of(term, Year)?;
    year.as_range(NaiveDate::from_yo_opt(year.number, 1)?, 12)
}

/// For one of the `terms` of a filter, if another names the year.
fn range_of_month(term: &Expr, terms: &[Expr]) -> Option<Expr> {
    let month = Test::of(term, Month).filter(|_| terms.contains(term))?;
    let mut years = terms.iter().filter_map(|it| Test::of(it, Year));
    let year = years.find(|it| it.operator == Equal && it.time == month.time)?;
    month.as_range(NaiveDate::from_ymd_opt(year.number, month.number.try_into().ok()?, 1)?, 1)
}
