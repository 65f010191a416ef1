//! Hive's operators as a graph. In Hive's words, rows flow from a *parent* to its *children*.
//!
//! An operator has several children where its rows are used twice, as in a multi-insert. An id stays valid, and names
//! the same operator, through every pass.

use std::ops::Deref;
use std::sync::Arc;

use super::kind::{GroupBy, Id, Kind, ReduceSink};
use crate::estimate::{Basis, Stats};
use crate::plan::descriptors::{Scan, Select, unchanged};
use crate::plan::expr::{Column, Columns, Expr, Function};

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// None for one that was taken out.
    operators: Vec<Option<Operator>>,
    pub columns: Columns,
    /// The reads whose partitions Hive gets from the metastore by a filter, and not all at once.
    pub listed_by_filter: Vec<usize>,
    /// The first id of each query that was appended to another.
    starts: Vec<Id>,
}

/// A copy is cheap, since advice plans a statement many times over.
#[derive(Clone, Debug)]
pub struct Operator {
    kind: Arc<Kind>,
    parents: Vec<Id>,
    children: Vec<Id>,
    /// What Hive believes about the output. None before it is worked out, or if we cannot know.
    pub stats: Option<Arc<Stats>>,
    /// For a scan, where that comes from.
    pub basis: Basis,
    /// For a reduce sink, what its reducers are counted from.
    pub load: Load,
}

/// The bytes that `SetReducerParallelism` divides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// Of all the sinks that send to the same reducers.
    pub bytes: Option<i64>,
    /// Where neighbouring stages have the same keys and get one fixed count: the largest load among them.
    /// Before a bucket map join, it is the stage's own.
    pub tied_bytes: Option<i64>,
}

/// An operator at its place in a graph.
#[derive(Clone, Copy)]
pub struct Op<'g> {
    pub id: Id,
    graph: &'g Graph,
    operator: &'g Operator,
}

impl Graph {
    pub fn new(columns: Columns) -> Self {
        Self { operators: Vec::new(), columns, starts: Vec::new(), listed_by_filter: Vec::new() }
    }

    /// Adds the operators of a query that runs after these.
    pub fn append(&mut self, mut later: Graph) {
        let start = self.size();
        if start == 0 {
            return *self = later;
        }
        for operator in later.operators.iter_mut().flatten() {
            operator.parents.iter_mut().chain(&mut operator.children).for_each(|id| *id += start);
            if let Kind::GroupBy(GroupBy { gathers_for: Some(id), .. }) = Arc::make_mut(&mut operator.kind) {
                *id += start;
            }
        }
        self.operators.extend(later.operators);
        self.listed_by_filter.extend(later.listed_by_filter);
        self.starts.push(start);
        self.columns = later.columns;
    }

    /// The position of the query that a scan belongs to.
    pub fn query_of(&self, scan: Id) -> usize {
        self.starts.partition_point(|&start| start <= scan)
    }

    pub fn get(&self, id: Id) -> Op<'_> {
        Op { id, graph: self, operator: self.operators[id].as_ref().expect("no edge names an operator that is gone") }
    }

    pub fn get_mut(&mut self, id: Id) -> &mut Operator {
        self.operators[id].as_mut().expect("no edge names an operator that is gone")
    }

    pub fn kind_mut(&mut self, id: Id) -> &mut Kind {
        Arc::make_mut(&mut self.get_mut(id).kind)
    }

    pub fn set_kind(&mut self, id: Id, kind: Kind) {
        self.get_mut(id).kind = kind.into();
    }

    pub fn has(&self, id: Id) -> bool {
        self.operators[id].is_some()
    }

    /// One more than the largest id, for tables with an entry for each operator.
    pub fn size(&self) -> usize {
        self.operators.len()
    }

    /// In no particular order.
    pub fn all(&self) -> impl Iterator<Item = Op<'_>> {
        (0..self.size()).filter(|&id| self.has(id)).map(|id| self.get(id))
    }

    pub fn scans(&self) -> impl Iterator<Item = (Op<'_>, &Scan)> {
        self.all().filter_map(|op| Some((op, op.scan()?)))
    }

    /// Every operator after its parents, and the first parent's branch before the second's.
    pub fn order(&self) -> Vec<Id> {
        let (mut order, mut is_seen) = (Vec::with_capacity(self.size()), vec![false; self.size()]);
        for last in self.all().filter(|op| op.children.is_empty()) {
            let mut path = vec![(last, 0)];
            while let Some((op, done)) = path.pop() {
                let Some(&parent) = op.parents.get(done) else {
                    order.push(op.id);
                    continue;
                };
                path.push((op, done + 1));
                if !std::mem::replace(&mut is_seen[parent], true) {
                    path.push((self.get(parent), 0));
                }
            }
        }
        order
    }

    pub fn add(&mut self, kind: Kind, parents: Vec<Id>) -> Id {
        let id = self.size();
        parents.iter().for_each(|&parent| self.get_mut(parent).children.push(id));
        let (kind, children, stats, basis, load) = (kind.into(), Vec::new(), None, Basis::Nothing, Load::default());
        self.operators.push(Some(Operator { kind, parents, children, stats, basis, load }));
        id
    }

    /// Passes over an id, for an operator that Hive makes and we need not. Ties go by the ids.
    pub fn skip_id(&mut self) {
        self.operators.push(None);
    }

    /// Gives `parent` a new child.
    pub fn then(&mut self, parent: Id, kind: Kind) -> Id {
        self.add(kind, vec![parent])
    }

    /// `parent` itself if there are no terms.
    pub fn filtered(&mut self, parent: Id, terms: Vec<Expr>) -> Id {
        if terms.is_empty() { parent } else { self.then(parent, Kind::Filter(Expr::joined(Function::And, terms))) }
    }

    /// A SELECT of every column as it is.
    pub fn select_all(&mut self, parent: Id, is_star: bool) -> Id {
        let items = unchanged(&self.get(parent).outputs());
        self.then(parent, Kind::Select(Select { is_star, ..Select::of(items) }))
    }

    /// A file sink that gives the client every column.
    pub fn result(&mut self, parent: Id) -> Id {
        let shown = self.get(parent).outputs().iter().map(Expr::from).collect();
        self.then(parent, Kind::Result(shown))
    }

    /// A reduce sink that carries every column.
    pub fn sink(&mut self, parent: Id, sink: ReduceSink) -> Id {
        let columns = self.get(parent).outputs();
        self.then(parent, Kind::ReduceSink(ReduceSink { columns, ..sink }))
    }

    /// Puts a new operator between `parent` and all its children.
    pub fn insert_after(&mut self, parent: Id, kind: Kind) -> Id {
        let children = self.get(parent).children.clone();
        let id = self.then(parent, kind);
        children.into_iter().for_each(|child| self.move_child(child, parent, id));
        id
    }

    /// Puts a new operator between `parent` and one child.
    pub fn insert_between(&mut self, parent: Id, child: Id, kind: Kind) -> Id {
        let id = self.then(parent, kind);
        self.move_child(child, parent, id);
        id
    }

    /// Makes `child` read `new` in place of `old`.
    pub fn move_child(&mut self, child: Id, old: Id, new: Id) {
        let children = &mut self.get_mut(old).children;
        let at = children.iter().position(|&it| it == child).expect("it is a child of the old parent");
        children.remove(at);
        self.get_mut(new).children.push(child);
        let parents = &mut self.get_mut(child).parents;
        parents.iter_mut().filter(|it| **it == old).take(1).for_each(|it| *it = new);
    }

    /// Takes out an operator with one parent, whose children then read that.
    pub fn bypass(&mut self, id: Id) {
        self.replace(id, self.get(id).parent().id);
    }

    /// Gives the children of `old` to `new`, and takes out `old` with all that served it alone.
    pub fn replace(&mut self, old: Id, new: Id) {
        self.get(old).children.clone().into_iter().for_each(|child| self.move_child(child, old, new));
        self.remove_branch(old);
    }

    /// Takes out an operator that has no children, with all that served it alone.
    pub fn remove_branch(&mut self, last: Id) {
        let mut pending = vec![last];
        while let Some(id) = pending.pop() {
            for parent in self.operators[id].take().into_iter().flat_map(|it| it.parents) {
                let children = &mut self.get_mut(parent).children;
                children.retain(|&child| child != id);
                pending.extend(children.is_empty().then_some(parent));
            }
        }
    }
}

impl Deref for Op<'_> {
    type Target = Operator;

    fn deref(&self) -> &Operator {
        self.operator
    }
}

impl<'g> Op<'g> {
    pub fn kind(self) -> &'g Kind {
        &self.operator.kind
    }

    pub fn stats(self) -> Option<&'g Stats> {
        self.operator.stats.as_deref()
    }

    pub fn scan(self) -> Option<&'g Scan> {
        if let Kind::TableScan(scan) = self.kind() { Some(scan) } else { None }
    }

    pub fn sink(self) -> Option<&'g ReduceSink> {
        if let Kind::ReduceSink(sink) = self.kind() { Some(sink) } else { None }
    }

    /// The first, and for most operators the only one.
    pub fn parent(self) -> Self {
        self.parent_at(0)
    }

    pub fn parent_at(self, at: usize) -> Self {
        self.graph.get(self.operator.parents[at])
    }

    pub fn parents(self) -> impl ExactSizeIterator<Item = Op<'g>> + DoubleEndedIterator + Clone {
        self.operator.parents.iter().map(move |&id| self.graph.get(id))
    }

    pub fn children(self) -> impl ExactSizeIterator<Item = Op<'g>> + DoubleEndedIterator + Clone {
        self.operator.children.iter().map(move |&id| self.graph.get(id))
    }

    pub fn only_child(self) -> Option<Self> {
        self.children().next().filter(|_| !self.branches())
    }

    /// Whether it has several children.
    pub fn branches(self) -> bool {
        self.operator.children.len() > 1
    }

    /// This operator and those before it, as far as each has one parent.
    pub fn chain(self) -> impl Iterator<Item = Op<'g>> {
        std::iter::successors(Some(self), |op| (op.operator.parents.len() == 1).then(|| op.parent()))
    }

    /// That chain, back to a reduce sink.
    pub fn same_task(self) -> impl Iterator<Item = Op<'g>> {
        self.chain().take_while(|op| op.sink().is_none())
    }

    /// The first operator of each task that runs this one. After a union there are several.
    pub fn task_starts(self) -> Vec<Id> {
        let (mut starts, mut pending) = (Vec::new(), vec![self]);
        while let Some(op) = pending.pop() {
            let count = pending.len();
            pending.extend(op.parents().filter(|it| it.sink().is_none()));
            starts.extend((pending.len() == count).then_some(op.id));
        }
        starts
    }

    /// This operator and all that feed it. One that does so on several paths comes once for each.
    pub fn ancestors(self) -> impl Iterator<Item = Op<'g>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|op| pending.extend(op.parents().rev())))
    }

    /// None unless just one of those passes `test`. The last parents are tried first, since theirs are the short branches.
    pub fn only_ancestor(self, test: fn(&Op) -> bool) -> Option<Self> {
        let mut pending = vec![self];
        let mut found = std::iter::from_fn(|| pending.pop().inspect(|op| pending.extend(op.parents()))).filter(test);
        found.next().filter(|_| found.next().is_none())
    }

    pub fn only_scan(self) -> Option<&'g Scan> {
        self.only_ancestor(|op| op.scan().is_some())?.scan()
    }

    /// This operator and all that it feeds.
    pub fn descendants(self) -> impl Iterator<Item = Op<'g>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|op| pending.extend(op.children().rev())))
    }

    /// The scans among its ancestors.
    pub fn scans(self) -> impl Iterator<Item = (Op<'g>, &'g Scan)> {
        self.ancestors().filter_map(|op| Some((op, op.scan()?)))
    }

    /// For the scan of a materialized CTE: the file sink that fills its table, and what each column is there.
    pub fn writer(self) -> Option<(Self, Vec<(Column, Expr)>)> {
        let scan = self.scan().filter(|it| it.table.is_of_cte())?;
        self.graph.all().find_map(|op| {
            let Kind::FileSink(write) = op.kind() else { return None };
            let table = write.table.as_ref().filter(|it| Arc::ptr_eq(it, &scan.table))?;
            let written = |column: &Column| {
                let at = table.columns.iter().position(|it| *it.name == *column.name)?;
                Some((column.clone(), write.values[at].clone()))
            };
            Some((op, scan.columns.iter().filter_map(written).collect()))
        })
    }

    pub fn outputs(self) -> Vec<Column> {
        let mut columns = if self.kind().passes_columns() { self.parent().outputs() } else { Vec::new() };
        self.kind().add_own_outputs(&mut columns);
        columns
    }
}
