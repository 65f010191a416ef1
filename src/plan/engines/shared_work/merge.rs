//! Finds scans and reducers that can be run once, and merges them.

use std::cmp::Reverse;

use super::overlap::{Overlap, Sharer};
use super::works::Works;
use crate::base::hashed::Map;
use crate::plan::engines::dynamic_pruning::events;
use crate::plan::operators::{Id, Kind, Op};

/// What two scans must have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Events {
    Same,
    /// Each has some, and the merged scan reads the partitions that either needs.
    Any,
}

impl Sharer<'_> {
    /// Scans that differ from another only in their events, up to a join whose other input the two share.
    pub(super) fn pruned_twins(&self) -> Vec<Id> {
        let path = |scan: Op| {
            let mut numbers = vec![self.likeness[scan.id]];
            let mut op = scan;
            while !matches!(op.kind(), Kind::Join(_)) {
                op = op.only_child()?;
                numbers.push(self.likeness[op.id]);
            }
            let shared = op.parents().find(|it| it.sink().is_some() && it.parent().branches())?;
            Some((numbers, shared.parent().id))
        };
        let mut by_path: Map<_, Vec<Id>> = Map::default();
        for (scan, _) in self.graph.scans().filter(|(op, _)| self.events_for(op.id).next().is_some()) {
            if let Some(path) = path(scan) {
                by_path.entry(path).or_default().push(scan.id);
            }
        }
        by_path.into_values().filter(|scans| scans.len() > 1).flatten().collect()
    }

    /// Scans with the same columns go first. False if none were merged.
    pub(super) fn merge_scans(&mut self, scans: &[Id], events: Events) -> bool {
        let mut has_merged = false;
        for may_differ in [false].into_iter().chain(self.tuning.share_unlike_scans.then_some(true)) {
            let mut kept: Vec<Id> = Vec::new();
            // For a work, how many of those at the start send to it. That spares trying each pair in a wide union.
            let mut senders: Map<usize, usize> = Map::default();
            for &scan in scans {
                let target = self.graph.has(scan).then(|| self.target_of(scan)).flatten();
                let barred = target.map_or(0, |to| {
                    let sends = |&&id: &&Id| {
                        !self.graph.has(id) || self.edges_between(self.works.of_operator(id), to).next().is_some()
                    };
                    let count = senders.entry(to).or_default();
                    *count += kept[*count..].iter().take_while(sends).count();
                    *count
                });
                let overlap = |&other: &Id| {
                    let are_there = self.graph.has(other) && self.graph.has(scan);
                    let are_alike = are_there && self.likeness[other] == self.likeness[scan];
                    (are_alike && (may_differ || self.read_the_same_columns(other, scan)))
                        .then(|| self.overlap_of_scans(other, scan, events))?
                };
                match kept[barred..].iter().find_map(overlap) {
                    Some(overlap) => {
                        self.merge_two_scans(&overlap, events);
                        senders.clear();
                        has_merged = true;
                    }
                    None => kept.push(scan),
                }
            }
        }
        has_merged
    }

    fn overlap_of_scans(&self, kept: Id, gone: Id, events: Events) -> Option<Overlap> {
        let overlap = match events {
            Events::Same => self.get_the_same_events(kept, gone).then(|| self.overlap_from_scans(kept, gone)),
            Events::Any => [kept, gone]
                .iter()
                .all(|&id| self.events_for(id).next().is_some())
                .then(|| self.overlap_of_scans_alone(kept, gone)),
        };
        overlap.filter(|it| self.may_share(it))
    }

    fn merge_two_scans(&mut self, overlap: &Overlap, events: Events) {
        let (kept, gone) = overlap.pairs[0];
        let mut columns = self.graph.get(gone).outputs();
        if let Kind::TableScan(scan) = self.graph.kind_mut(kept) {
            columns.retain(|column| scan.columns.iter().all(|own| own.name != column.name));
            scan.columns.extend(columns);
        }
        for event in self.events_for(gone).filter(|_| events == Events::Any).collect::<Vec<_>>() {
            if let Kind::Event(event) = self.graph.kind_mut(event) {
                event.scan = kept;
            }
        }
        self.apply(overlap);
        if overlap.pairs.len() == 1 && self.tuning.share_downstream {
            self.merge_children(kept);
        }
    }

    fn apply(&mut self, overlap: &Overlap) {
        let (kept, gone) = overlap.pairs[overlap.pairs.len() - 1];
        let is_plain = self.only_unites_works(overlap);
        self.graph.replace(gone, kept);
        self.has_changed = true;
        if is_plain {
            return self.works.unite(self.works.of_operator(kept), self.works.of_operator(gone));
        }
        loop {
            let orphan = events(self.graph).find(|(_, event)| !self.graph.has(event.scan)).map(|(op, _)| op.id);
            let Some(orphan) = orphan else { break };
            self.graph.remove_branch(orphan);
        }
        self.works = Works::of(self.graph);
    }

    /// Whether all that goes is a scan that gets no events, and a plain chain of operators after it.
    fn only_unites_works(&self, overlap: &Overlap) -> bool {
        let (mut gone, scan) = (overlap.pairs.iter().map(|(_, gone)| self.graph.get(*gone)), overlap.pairs[0].1);
        self.graph.get(scan).scan().is_some()
            && self.events_for(scan).next().is_none()
            && gone.all(|op| op.parents().len() <= 1 && op.children().len() > 0)
    }

    /// Merges the children that are alike, and theirs, as far as they stay in one work. That changes no edge.
    fn merge_children(&mut self, parent: Id) {
        let is_plain = |op: &Op| op.sink().is_none() && op.parents().len() == 1 && !matches!(op.kind(), Kind::Event(_));
        let children: Vec<Id> = self.graph.get(parent).children().filter(is_plain).map(|it| it.id).collect();
        let mut first_of = Map::with_capacity_and_hasher(children.len(), Default::default());
        for child in children {
            let kept = *first_of.entry(self.likeness[child]).or_insert(child);
            if kept != child {
                self.graph.replace(child, kept);
                self.merge_children(kept);
            }
        }
    }

    /// Sinks that have one parent and are alike, with readers that are alike, become one. The largest go first.
    pub(super) fn merge_reducers(&mut self) {
        while self.tuning.share_reducers
            && std::mem::take(&mut self.has_changed)
            && let Some(overlap) = self.next_overlap_of_sinks()
        {
            self.apply(&overlap);
        }
    }

    fn next_overlap_of_sinks(&self) -> Option<Overlap> {
        let size = |op: &Op| op.stats().map_or(0, |it| it.bytes).saturating_mul(op.children().len() as i64);
        let mut parents: Vec<Op> = self.graph.all().filter(|op| op.branches()).collect();
        parents.sort_by_key(|op| Reverse(size(op)));
        parents.into_iter().find_map(|parent| {
            let mut earlier: Map<[u64; 2], Vec<Id>> = Map::default();
            parent.children().filter(|it| it.sink().is_some()).find_map(|sink| {
                let alike = earlier.entry([self.likeness[sink.id], self.likeness[sink.only_child()?.id]]).or_default();
                let overlap =
                    alike.iter().map(|&kept| self.overlap_from_sinks(kept, sink.id)).find(|it| self.may_share(it));
                alike.push(sink.id);
                overlap
            })
        })
    }
}
