//! A set of values, as ranges between constants. Calcite calls it a *search argument*.

use std::cmp::Ordering;

use crate::plan::expr::Expr;
use crate::plan::expr::Function::{self, And, AtLeast, AtMost, Between, Equal, Greater, In, Less, NotEqual, Or};

/// A place between values.
#[derive(Clone, Copy)]
enum Cut<'a> {
    BelowAll,
    Before(&'a Expr),
    After(&'a Expr),
    AboveAll,
}

/// In order, and with a gap between any two.
#[derive(Clone)]
pub struct Ranges<'a>(Vec<(Cut<'a>, Cut<'a>)>);

impl Cut<'_> {
    fn order(self, other: Self) -> Ordering {
        let parts = |cut| match cut {
            Cut::BelowAll => (0, None, false),
            Cut::Before(value) => (1, value.constant(), false),
            Cut::After(value) => (1, value.constant(), true),
            Cut::AboveAll => (2, None, false),
        };
        let ((rank, value, is_after), (other_rank, other_value, other_is_after)) = (parts(self), parts(other));
        let by_value = value.zip(other_value).and_then(|(a, b)| a.compare(b)).unwrap_or(Ordering::Equal);
        rank.cmp(&other_rank).then(by_value).then(is_after.cmp(&other_is_after))
    }
}

impl<'a> Ranges<'a> {
    /// The values that pass a comparison. None unless it is with a constant that has an order.
    pub fn of(operator: Function, constant: &'a Expr) -> Option<Self> {
        constant.constant().and_then(|value| value.compare(value))?;
        let (before, after) = (Cut::Before(constant), Cut::After(constant));
        Some(Self(match operator {
            Equal => vec![(before, after)],
            NotEqual => vec![(Cut::BelowAll, before), (after, Cut::AboveAll)],
            Less => vec![(Cut::BelowAll, before)],
            AtMost => vec![(Cut::BelowAll, after)],
            Greater => vec![(after, Cut::AboveAll)],
            AtLeast => vec![(before, Cut::AboveAll)],
            _ => return None,
        }))
    }

    /// `operator` is AND or OR.
    pub fn combined(operator: Function, each: impl IntoIterator<Item = Self>) -> Self {
        match operator {
            And => Self::union(each.into_iter().map(Self::complement)).complement(),
            _ => Self::union(each),
        }
    }

    fn union(each: impl IntoIterator<Item = Self>) -> Self {
        let mut united: Vec<(Cut, Cut)> = Vec::new();
        let mut all: Vec<_> = each.into_iter().flat_map(|it| it.0).collect();
        all.sort_by(|a, b| a.0.order(b.0));
        for (start, end) in all {
            match united.last_mut() {
                Some((_, last)) if start.order(*last).is_le() => {
                    *last = std::cmp::max_by(*last, end, |a, b| a.order(*b))
                }
                _ => united.push((start, end)),
            }
        }
        Self(united)
    }

    pub fn complement(self) -> Self {
        let starts = std::iter::once(Cut::BelowAll).chain(self.0.iter().map(|range| range.1));
        let ends = self.0.iter().map(|range| range.0).chain([Cut::AboveAll]);
        Self(starts.zip(ends).filter(|(start, end)| start.order(*end).is_lt()).collect())
    }

    /// As a test of `subject`: the single values first, and then each range.
    pub fn written(&self, subject: &Expr) -> Expr {
        let test = |operator, constants: &[&Expr]| {
            Expr::test(operator, std::iter::once(subject).chain(constants.iter().copied()).cloned().collect())
        };
        match self.clone().complement().0[..] {
            [] => return subject.clone().not_null(),
            [only] if let Some(value) = single_value(only) => return test(NotEqual, &[value]),
            _ => {}
        }
        let values: Vec<&Expr> = self.0.iter().copied().filter_map(single_value).collect();
        let listed = (!values.is_empty()).then(|| test(if values.len() == 1 { Equal } else { In }, &values));
        let bound = |cut, [if_before, if_after]: [Function; 2]| match cut {
            Cut::Before(value) => Some(test(if_before, &[value])),
            Cut::After(value) => Some(test(if_after, &[value])),
            Cut::BelowAll | Cut::AboveAll => None,
        };
        let ranges = self.0.iter().filter(|range| single_value(**range).is_none()).map(|&range| match range {
            (Cut::Before(low), Cut::After(high)) => test(Between, &[low, high]),
            (start, end) => Expr::joined(
                And,
                bound(start, [AtLeast, Greater]).into_iter().chain(bound(end, [Less, AtMost])).collect(),
            ),
        });
        Expr::joined(Or, listed.into_iter().chain(ranges).collect())
    }
}

fn single_value<'a>(range: (Cut<'a>, Cut<'a>)) -> Option<&'a Expr> {
    let (Cut::Before(low), Cut::After(high)) = range else { return None };
    Cut::Before(low).order(Cut::Before(high)).is_eq().then_some(low)
}
