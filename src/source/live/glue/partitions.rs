//! Partitions from Glue, which has no call for just their names.
//!
//! A listing brings the partitions whole, so they are held until they are asked for by name. The first page shows
//! whether a table is small. A large one is listed in segments side by side, with a filter if there is one.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::convert::{self, Partition};
use super::shared::{FirstPage, Glue, request_for};
use super::{expression, pages};
use crate::base::lock;
use crate::base::parallel::side_by_side;
use crate::catalog::{Predicate, Table, partition_name};
use crate::glue::wire::{self, Page};
use crate::glue::{Action, Answer};
use crate::source::live::link::Reply;

/// For a page of `GetPartitions`, and for the names in `BatchGetPartition`.
pub const MOST_AT_ONCE: usize = 1000;
const MOST_SEGMENTS: usize = 10;
/// With more than this many held, those of other tables are let go.
const MOST_HELD: usize = 100_000;

impl Glue {
    pub(super) fn all_names(&self, table: &Table) -> Reply<Option<Vec<String>>> {
        match self.first_page(table)? {
            Some(FirstPage { names, is_last: true }) => {
                lock(&self.held.first_pages).remove(&table.name);
                Ok(Some(names))
            }
            Some(_) => self.list(table, None)?.found(),
            None => Ok(None),
        }
    }

    /// None unless the table is large, and is known to have other partitions than these.
    pub(super) fn filtered_names(&self, table: &Table, filter: &Predicate) -> Reply<Option<Vec<String>>> {
        let Some(expression) = expression::of(filter, &table.partition_keys) else { return Ok(None) };
        let Some(first) = self.first_page(table)?.filter(|page| !page.is_last) else { return Ok(None) };
        // Glue refuses a filter on a key that has a value of another type, such as Hive's name for NULL.
        let Answer::Given(names) = self.list(table, Some(&expression))? else { return Ok(None) };
        let selected: HashSet<&String> = names.iter().collect();
        Ok(first.names.iter().any(|name| !selected.contains(name)).then_some(names))
    }

    pub(super) fn by_names(&self, table: &Table, names: &[String]) -> Reply<Option<Vec<Partition>>> {
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        {
            let mut all = lock(&self.held.partitions);
            let held = all.entry(table.name.clone()).or_default();
            for name in names {
                held.remove(name).map_or_else(|| missing.push(name), |partition| found.push(partition));
            }
            all.retain(|_, held| !held.is_empty());
        }
        for names in missing.chunks(MOST_AT_ONCE) {
            let wanted: Vec<Value> = names.iter().map(|name| json!({ "Values": values_of(name) })).collect();
            let request = request_for(table, json!({ "PartitionsToGet": wanted }));
            // Those that Glue leaves unprocessed are missing, and so are asked for again.
            let page: Option<Page<wire::Partition>> = self.service.call(Action::BatchGetPartition, request)?.found()?;
            let Some(page) = page else { return Ok(None) };
            found.extend(page.items.into_iter().map(|wire| convert::partition(table, wire)));
        }
        Ok(Some(found))
    }

    fn first_page(&self, table: &Table) -> Reply<Option<FirstPage>> {
        if let Some(page) = lock(&self.held.first_pages).get(&table.name) {
            return Ok(Some(page.clone()));
        }
        let page: Option<Page<_>> = self.service.call(Action::GetPartitions, listing_of(table))?.found()?;
        let Some(Page { items, next_token }) = page else { return Ok(None) };
        let page = FirstPage { names: self.hold(table, items), is_last: next_token.is_none_or(|it| it.is_empty()) };
        lock(&self.held.first_pages).insert(table.name.clone(), page.clone());
        Ok(Some(page))
    }

    fn list(&self, table: &Table, expression: Option<&str>) -> Reply<Answer<Vec<String>>> {
        let segments = self.service.connections.clamp(1, MOST_SEGMENTS);
        let read = |&segment: &usize| -> Reply<_> {
            let (mut request, mut names) = (listing_of(table), Vec::new());
            request["Segment"] = json!({ "SegmentNumber": segment, "TotalSegments": segments });
            expression.inspect(|&it| request["Expression"] = it.into());
            let take = |items| names.extend(self.hold(table, items));
            Ok((pages::all(&self.service, Action::GetPartitions, request, take)?, names))
        };
        let mut all = Vec::new();
        for (answer, names) in side_by_side(segments, &Vec::from_iter(0..segments), read)? {
            match answer.map(|()| all.extend(names)) {
                Answer::Given(()) => {}
                refusal => return Ok(refusal.map(|()| Vec::new())),
            }
        }
        all.sort_unstable();
        all.dedup();
        Ok(Answer::Given(all))
    }

    /// Returns their names.
    fn hold(&self, table: &Table, wire: Vec<wire::Partition>) -> Vec<String> {
        let partitions: Vec<Partition> = wire.into_iter().map(|it| convert::partition(table, it)).collect();
        let names: Vec<String> = partitions.iter().map(|it| it.name.clone()).collect();
        let mut all = lock(&self.held.partitions);
        if all.values().map(HashMap::len).sum::<usize>() > MOST_HELD {
            all.retain(|name, _| *name == table.name);
        }
        all.entry(table.name.clone()).or_default().extend(names.iter().cloned().zip(partitions));
        names
    }
}

fn listing_of(table: &Table) -> Value {
    request_for(table, json!({ "MaxResults": MOST_AT_ONCE, "ExcludeColumnSchema": true }))
}

pub fn values_of(name: &str) -> Vec<String> {
    partition_name::values(name).map(Into::into).collect()
}
