//! What two branches have in common, and whether Tez could run that once.

use super::works::{Burden, Edge, EdgeKind, Works};
use crate::plan::operators::{Graph, Id, Kind, Op};
use crate::settings::Tuning;

/// The state of the pass. This file has its questions about the graph, and `merge.rs` its changes.
pub struct Sharer<'a> {
    pub graph: &'a mut Graph,
    pub tuning: &'a Tuning,
    pub likeness: Vec<u64>,
    pub works: Works,
    /// Whether anything was merged since the last search for reducers to merge.
    pub has_changed: bool,
}

pub struct Overlap {
    /// Each operator that is kept with the one that it replaces, from the first to the last.
    pub pairs: Vec<(Id, Id)>,
    /// What goes with the replaced ones: their other inputs, and the events for their scan.
    leaving: Vec<Id>,
    /// Whether Hive adds up the hash tables of the two works. It does not where it gives up at their filters.
    counts_memory: bool,
}

impl Sharer<'_> {
    /// Two scans, whose events will both go to the one that is kept.
    pub(super) fn overlap_of_scans_alone(&self, kept: Id, gone: Id) -> Overlap {
        let counts_memory = [kept, gone].iter().all(|&id| !self.graph.get(id).branches());
        Overlap { pairs: vec![(kept, gone)], leaving: Vec::new(), counts_memory }
    }

    /// Two scans, and as much after them as is alike.
    pub(super) fn overlap_from_scans(&self, kept: Id, gone: Id) -> Overlap {
        let mut overlap =
            Overlap { leaving: self.events_for(gone).collect(), ..self.overlap_of_scans_alone(kept, gone) };
        let Some((first, second)) = self.graph.get(kept).only_child().zip(self.graph.get(gone).only_child()) else {
            return overlap;
        };
        let are_filters = [first, second].iter().all(|it| matches!(it.kind(), Kind::Filter(_)));
        overlap.counts_memory =
            !are_filters || self.are_alike(first, second) && !first.branches() && !second.branches();
        self.extend(&mut overlap, (kept, gone));
        overlap
    }

    /// The readers of two sinks that are alike and have one parent, and as much after them as is alike.
    pub(super) fn overlap_from_sinks(&self, kept: Id, gone: Id) -> Overlap {
        let mut overlap = Overlap { pairs: Vec::new(), leaving: vec![gone], counts_memory: true };
        self.extend(&mut overlap, (kept, gone));
        overlap
    }

    /// Goes on from two operators for as long as each has one child, and those are alike in all their inputs.
    fn extend(&self, overlap: &mut Overlap, mut last: (Id, Id)) {
        while let Some((kept, gone)) = self.graph.get(last.0).only_child().zip(self.graph.get(last.1).only_child())
            && kept.id != gone.id
            && kept.sink().is_none()
            && self.are_alike(kept, gone)
            && kept.parents().zip(gone.parents()).all(|(a, b)| match (a.id == last.0, b.id == last.1) {
                (false, false) => self.give_the_same_rows(a, b),
                (is_first, is_second) => is_first && is_second,
            })
        {
            let mut own: Vec<Op> = gone.parents().filter(|it| it.id != last.1).collect();
            while let Some(op) = own.pop().filter(|it| !it.branches()) {
                overlap.leaving.push(op.id);
                own.extend(op.parents().filter(|it| !it.branches()));
            }
            last = (kept.id, gone.id);
            overlap.pairs.push(last);
        }
    }

    pub(super) fn are_alike(&self, a: Op, b: Op) -> bool {
        self.likeness[a.id] == self.likeness[b.id] && a.parents().len() == b.parents().len()
    }

    fn give_the_same_rows(&self, a: Op, b: Op) -> bool {
        a.id == b.id
            || self.are_alike(a, b)
                && (a.scan().is_none()
                    || self.read_the_same_columns(a.id, b.id) && self.get_the_same_events(a.id, b.id))
                && a.parents().zip(b.parents()).all(|(a, b)| self.give_the_same_rows(a, b))
    }

    pub(super) fn read_the_same_columns(&self, a: Id, b: Id) -> bool {
        let names =
            |id| self.graph.get(id).scan().into_iter().flat_map(|scan| &scan.columns).map(|column| &column.name);
        names(a).eq(names(b))
    }

    pub(super) fn get_the_same_events(&self, a: Id, b: Id) -> bool {
        let mut others: Vec<Id> = self.events_for(b).collect();
        let mut has_partner = |event: Id| {
            let is_same = |&other: &Id| self.give_the_same_rows(self.graph.get(event), self.graph.get(other));
            others.iter().position(is_same).map(|at| others.remove(at)).is_some()
        };
        self.events_for(a).all(&mut has_partner) && others.is_empty()
    }

    pub(super) fn events_for(&self, scan: Id) -> impl Iterator<Item = Id> {
        let arriving = self.works.arriving[self.works.of_operator(scan)].iter();
        arriving.filter(move |edge| edge.reader == scan).map(|edge| edge.sender)
    }

    /// `SharedWorkOptimizer.validPreConditions`
    pub(super) fn may_share(&self, overlap: &Overlap) -> bool {
        let Some(&(kept, gone)) = overlap.pairs.first() else { return false };
        let (works, kept, gone) = (&self.works, self.works.of_operator(kept), self.works.of_operator(gone));
        let has_same_target = |edge: &Edge| {
            let to = works.ends(edge).1;
            self.edges_between(kept, to).any(|other| other.reader == edge.reader || !self.is_parted(to))
        };
        let has_same_source = |edge: &Edge| {
            let from = works.ends(edge).0;
            overlap.leaving.iter().all(|&id| works.of_operator(id) != from)
                && self.edges_between(from, kept).next().is_some()
        };
        let is_leaving = |id: Id| overlap.leaving.contains(&id);
        kept != gone
            && !self.exclusive(&works.leaving[gone]).any(has_same_target)
            && !self.exclusive(&works.arriving[gone]).any(has_same_source)
            && self.have_room(kept, gone, overlap)
            && !works.leads(kept, gone, is_leaving)
            && !works.leads(gone, kept, is_leaving)
    }

    /// Two edges cannot join the same two works, unless one needs no edge of Tez's or can be relayed.
    fn exclusive<'e>(&'e self, edges: &'e [Edge]) -> impl Iterator<Item = &'e Edge> {
        edges.iter().filter(|edge| match edge.kind {
            EdgeKind::Shuffle => true,
            EdgeKind::Relayable => !self.tuning.relay_broadcasts,
            EdgeKind::Event => !self.tuning.release.allows_parallel_events(),
        })
    }

    pub(super) fn edges_between(&self, from: usize, to: usize) -> impl Iterator<Item = &Edge> {
        let (leaving, arriving) = (&self.works.leaving[from], &self.works.arriving[to]);
        let fewer = if leaving.len() < arriving.len() { leaving } else { arriving };
        self.exclusive(fewer).filter(move |edge| self.works.ends(edge) == (from, to))
    }

    /// A union makes one work of all that feed it, though Tez runs each by itself.
    fn is_parted(&self, work: usize) -> bool {
        self.tuning.release.parts_union_members() && self.works.burdens[work].has_union
    }

    /// A work that this scan's own sends to. The scan can be merged with no other that does so too.
    pub(super) fn target_of(&self, scan: Id) -> Option<usize> {
        let edges = self.exclusive(&self.works.leaving[self.works.of_operator(scan)]);
        edges.map(|edge| self.works.ends(edge).1).find(|&to| !self.is_parted(to))
    }

    /// Whether one task can do both works.
    fn have_room(&self, kept: usize, gone: usize, overlap: &Overlap) -> bool {
        let [kept, gone] = [kept, gone].map(|work| self.works.burdens[work]);
        let (both, replaced) = (kept.and(gone), overlap.pairs.iter().map(|(_, gone)| self.graph.get(*gone)));
        let is_barred = match self.tuning.release.shares_no_merge_joins() {
            true => both.has_merge_join,
            false => kept.has_merge_join && gone.has_merge_join,
        };
        let bytes = both.hashed_bytes - replaced.map(|op| Burden::of(op).hashed_bytes).sum::<i128>();
        let fits = bytes.min(i64::MAX.into()) <= self.tuning.map_join_bytes.into();
        !is_barred
            && !both.has_union
            && (fits || !overlap.counts_memory && !self.tuning.release.always_adds_up_hash_tables())
    }
}
