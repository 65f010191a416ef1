//! Which files a filter leaves, as Iceberg plans a scan. A file must pass by its partition, and again by its bounds.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::{Bounds, Datum, Field, File, Head, PartitionField};
use crate::catalog::{Predicate, Test};

/// Iceberg does not hold a longer list against bounds.
const LONGEST_LIST: usize = 200;

/// Its subjects are positions.
type Bound = Predicate<usize, Datum>;

pub struct Pruning {
    /// The columns whose bounds are wanted. Those of the filter come first.
    pub fields: Vec<Field>,
    pub(super) tested: usize,
    on_bounds: Bound,
    /// By the id of the spec.
    on_partitions: BTreeMap<i32, Bound>,
}

impl Pruning {
    /// The bounds of the columns that are `measured` are wanted too.
    pub fn new(head: &Head, filter: &Predicate, measured: &dyn Fn(&str) -> bool) -> Self {
        let mut fields: Vec<Field> = Vec::new();
        let on_bounds = filter.map(&mut |name, test| {
            let field = head.fields.iter().find(|field| *field.name == **name);
            let Some((field, test)) = field.and_then(|field| Some((field, field.kind.bind(test)?))) else {
                return Predicate::TRUE;
            };
            let known = fields.iter().position(|it| it.id == field.id);
            fields.extend(known.is_none().then(|| field.clone()));
            Predicate::Test(known.unwrap_or(fields.len() - 1), test)
        });
        let project = |spec: &[PartitionField]| {
            on_bounds.map(&mut |&tested, test| {
                let Field { id, kind, .. } = fields[tested];
                let own = spec.iter().enumerate().filter(|(_, field)| field.source == id);
                let tests = own.filter_map(|(at, it)| Some(Predicate::Test(at, it.transform.project(test, kind)?)));
                Predicate::All(tests.collect())
            })
        };
        let on_partitions = head.specs.iter().map(|(&id, spec)| (id, project(spec))).collect();
        let tested = fields.len();
        let others: Vec<Field> =
            head.fields.iter().filter(|it| measured(&it.name) && !fields.contains(it)).cloned().collect();
        fields.extend(others);
        Self { fields, tested, on_bounds, on_partitions }
    }

    pub fn keeps(&self, file: &File) -> bool {
        let passes =
            |&at: &usize, test: &Test<Datum>| file.partition.get(at).is_none_or(|it| passes(it.as_ref(), test));
        file.rows != 0
            && self.on_partitions.get(&file.spec).is_none_or(|it| it.holds(&passes))
            && self.on_bounds.holds(&|&at, test| file.bounds[at].allow(test))
    }

    /// Whether it may keep any of some files, given the bounds of each value of their partitions.
    pub fn may_keep(&self, spec: i32, partitions: &[Bounds]) -> bool {
        let allow = |&at: &usize, test: &Test<Datum>| partitions.get(at).is_none_or(|it| it.allow(test));
        self.on_partitions.get(&spec).is_none_or(|it| it.holds(&allow))
    }
}

fn passes(value: Option<&Datum>, test: &Test<Datum>) -> bool {
    let Some(value) = value else { return matches!(test, Test::IsNull | Test::NotIn(_)) };
    match (test, value) {
        (Test::IsNull, _) => false,
        (Test::Less(limit), _) => value < limit,
        (Test::AtMost(limit), _) => value <= limit,
        (Test::Greater(limit), _) => value > limit,
        (Test::AtLeast(limit), _) => value >= limit,
        (Test::In(listed), _) => listed.contains(value),
        (Test::NotIn(listed), _) => !listed.contains(value),
        (Test::StartsWith(Datum::Text(start)), Datum::Text(text)) => text.starts_with(&**start),
        (Test::IsNotNull | Test::StartsWith(_), _) => true,
    }
}

impl Bounds {
    /// Whether a value within them may pass. A bound that is missing or NaN rules nothing out.
    fn allow(&self, test: &Test<Datum>) -> bool {
        let low = |value: &Datum| self.low.as_ref().and_then(|low| low.partial_cmp(value));
        let high = |value: &Datum| self.high.as_ref().and_then(|high| high.partial_cmp(value));
        let spans = |value: &Datum| low(value).is_none_or(Ordering::is_le) && high(value).is_none_or(Ordering::is_ge);
        match test {
            Test::IsNull => self.nulls != Some(0),
            Test::IsNotNull => !self.is_all_null,
            Test::NotIn(_) => true,
            _ if self.is_all_null || self.is_all_nan => false,
            Test::Less(limit) => low(limit).is_none_or(Ordering::is_lt),
            Test::AtMost(limit) => low(limit).is_none_or(Ordering::is_le),
            Test::Greater(limit) => high(limit).is_none_or(Ordering::is_gt),
            Test::AtLeast(limit) => high(limit).is_none_or(Ordering::is_ge),
            Test::In(listed) => listed.len() > LONGEST_LIST || listed.iter().any(spans),
            Test::StartsWith(start) => spans(start) || self.low.is_some() && passes(self.low.as_ref(), test),
        }
    }
}
