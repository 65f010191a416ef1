//! The audit's findings, put together for each table.

use std::collections::HashMap;
use std::hash::Hash;

use super::Audit;
use crate::base::number::counted;
use crate::report::FindingView;
use crate::rules::TableRepair;

/// All the findings on one table, worst first. There is at least one.
pub(super) struct Faulty<'a> {
    pub findings: Vec<&'a FindingView>,
}

impl<'a> Faulty<'a> {
    pub fn name(&self) -> &'a str {
        &self.findings[0].table
    }

    pub fn owner(&self) -> Option<&'a str> {
        self.findings[0].owner.as_deref()
    }

    pub fn title(&self) -> String {
        self.owner().map_or(self.name().to_owned(), |owner| format!("{}, owned by {owner}", self.name()))
    }

    /// None if no statement mends any of the findings. `budget` is the most bytes that it may read.
    pub fn repair(&self, budget: Option<i64>) -> Option<TableRepair> {
        let repair = TableRepair::new(self.findings.iter().filter_map(|it| it.repair.as_ref()), budget);
        (!repair.steps.is_empty()).then_some(repair)
    }
}

/// Tables that are shown together: all of them, or one owner's under a heading.
pub(super) struct Section<'a> {
    pub heading: Option<String>,
    pub tables: Vec<Faulty<'a>>,
}

impl Audit {
    /// Each table stands where its worst finding stood.
    pub(super) fn faulty_tables(&self) -> Vec<Faulty<'_>> {
        groups(&self.findings, |it| it.table.as_str()).into_iter().map(|findings| Faulty { findings }).collect()
    }

    pub(super) fn sections(&self, by_owner: bool) -> Vec<Section<'_>> {
        if !by_owner {
            return vec![Section { heading: None, tables: self.faulty_tables() }];
        }
        let mut sections = Vec::new();
        for tables in groups(self.faulty_tables(), Faulty::owner) {
            let owner = tables[0].owner().map_or("With no owner".into(), |it| format!("Owned by {it}"));
            let heading = format!("{owner}: {} with findings", counted(tables.len(), "table"));
            sections.push(Section { heading: Some(heading), tables });
        }
        sections
    }
}

/// The items that share a key. Each group stands where its first item stood.
pub(super) fn groups<T, K: Hash + Eq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(item);
    }
    groups
}
