//! Turns the logical tree into the operators that Hive runs (`SemanticAnalyzer.genPlan`).

mod grouping;
mod inserts;
mod joining;
mod writing;

use super::{Graph, Id, Kind, Mode, ReduceSink};
use crate::base::{Engine, Purpose};
use crate::plan::conditions::MOST_TERMS_COMPARED;
use crate::plan::descriptors::{Limit, Select, Window, unchanged};
use crate::plan::expr::{Columns, Expr};
use crate::plan::logical::{Node, Op, Sort};
use crate::plan::optimizer::Optimizer;

struct Lowering<'a> {
    optimizer: Optimizer<'a>,
    graph: Graph,
    /// The FROM clause of a multi-insert.
    from: Option<Id>,
    /// Whether its rows are shuffled already for the grouping of the current insert.
    is_from_shuffled: bool,
    /// Whether the statement updates or deletes.
    changes_rows: bool,
}

pub fn lower(root: &Node, columns: Columns, optimizer: Optimizer) -> Graph {
    let changes_rows = root.walk().any(|node| matches!(&node.op, Op::Write(write) if write.row_id().is_some()));
    let graph = Graph::new(columns);
    let mut lowering = Lowering { optimizer, graph, from: None, is_from_shuffled: false, changes_rows };
    let last = lowering.lower(root);
    let mut graph = lowering.graph;
    if !matches!(root.op, Op::Write(_) | Op::MultiInsert) {
        graph.result(last);
    }
    graph
}

impl Lowering<'_> {
    /// Gives the last of the operators that stand for `node`.
    fn lower(&mut self, node: &Node) -> Id {
        let inputs = node.inputs.iter().filter(|_| !matches!(node.op, Op::Join(_) | Op::MultiInsert));
        let parents: Vec<Id> = inputs.enumerate().map(|(at, input)| self.input(node, at, input)).collect();
        let kind = match &node.op {
            Op::Scan(scan) => Kind::TableScan(scan.clone()),
            Op::Values(columns) => Kind::Values(columns.clone()),
            Op::Filter(condition) => Kind::Filter(condition.clone()),
            Op::Select(select) => Kind::Select(select.clone()),
            Op::Explode(explode) => Kind::Explode(explode.clone()),
            Op::Union(union) => Kind::Union(union.clone()),
            Op::Join(_) => return self.join(node),
            Op::Aggregate(aggregate) if self.is_from_shuffled && reads_from_clause(node) => {
                Kind::group_by(aggregate.clone(), Mode::Complete)
            }
            Op::Aggregate(aggregate) => return self.group(parents[0], aggregate.clone(), None),
            Op::Write(write) => return self.write(parents[0], write),
            Op::Sort(sort) => return self.sort(parents[0], sort),
            Op::Window(window) => return self.window(parents[0], window),
            Op::Limit(limit) => return self.limit(parents[0], *limit, node.input()),
            Op::MultiInsert => return self.multi_insert(node.input(), &node.inputs[1..]),
            Op::Materialized(_) => unreachable!("each query is lowered by itself"),
            Op::From(_) => return self.from.expect("the FROM clause is lowered first"),
        };
        self.graph.add(kind, parents)
    }

    fn input(&mut self, node: &Node, at: usize, input: &Node) -> Id {
        match (&node.op, &input.op) {
            (Op::Union(_), _) => {
                // Hive makes one union of the first two branches, and adds the others to it.
                if at == 2 {
                    self.graph.skip_id();
                }
                self.subquery(input)
            }
            (Op::Filter(_), Op::Window(_)) | (Op::Aggregate(_), Op::Aggregate(_) | Op::Union(_)) => {
                self.subquery(input)
            }
            _ => self.lower(input),
        }
    }

    /// In the text that Hive writes after Calcite, a subquery ends with a SELECT (`PlanModifierForASTConv`).
    fn subquery(&mut self, node: &Node) -> Id {
        let last = self.lower(node);
        let filters_join = matches!(node.op, Op::Filter(_)) && matches!(node.input().op, Op::Join(_));
        if self.optimizer.is_cost_based && filters_join && !self.optimizer.tuning.release.counts_pruned_columns() {
            return self.graph.select_all(last, false);
        }
        if self.optimizer.is_cost_based && !matches!(node.op, Op::Select(_) | Op::Scan(_) | Op::Join(_)) {
            self.graph.skip_id();
        }
        last
    }

    /// A reduce sink, and the SELECT that reads it. Columns that are computed alike travel once (`genReduceSinkPlan`).
    fn shuffle(&mut self, parent: Id, sink: ReduceSink) -> Id {
        let op = self.graph.get(parent);
        let mut items = unchanged(&op.outputs());
        if let Kind::Select(Select { items: computed, .. }) = op.kind()
            && computed.len() <= MOST_TERMS_COMPARED
        {
            for ((_, read), (_, own)) in items.iter_mut().zip(computed).filter(|(_, (_, it))| it.is_deterministic()) {
                let mut alike = computed.iter().filter(|(_, it)| it == own).map(|(column, _)| Expr::from(column));
                let first = alike.clone().find(|it| sink.keys.contains(it)).or_else(|| alike.next());
                *read = first.expect("it is like itself");
            }
        }
        let sink = self.graph.sink(parent, sink);
        self.graph.then(sink, Kind::Select(Select::of(items)))
    }

    fn sort(&mut self, parent: Id, Sort { keys, descending, distribute_by, is_total, .. }: &Sort) -> Id {
        let purpose = match () {
            () if *is_total => Purpose::OrderBy,
            () if distribute_by.is_empty() => Purpose::SortBy,
            () => Purpose::DistributeBy,
        };
        let sink = ReduceSink::new(keys.clone(), distribute_by.clone(), is_total.then_some(1), purpose);
        self.shuffle(parent, ReduceSink { descending: descending.clone(), ..sink })
    }

    fn window(&mut self, parent: Id, window: &Window) -> Id {
        let ordered = window.order_by.iter().map(|(key, _)| key).filter(|key| !window.partition_by.contains(key));
        let keys = window.partition_by.iter().chain(ordered).cloned().collect();
        let descending = window.order_by.iter().filter(|(_, ascends)| !ascends).map(|(key, _)| key.clone()).collect();
        let sink = ReduceSink::new(keys, window.partition_by.clone(), None, Purpose::Window);
        let sorted = self.shuffle(parent, ReduceSink { descending, ..sink });
        let computed = self.graph.then(sorted, Kind::Ptf(window.clone()));
        self.graph.select_all(computed, true)
    }

    /// Each task stops at the limit, so one reducer must apply it again, unless the client does.
    fn limit(&mut self, parent: Id, limit: Limit, input: &Node) -> Id {
        let tuning = self.optimizer.tuning;
        let sort = if let Op::Sort(sort) = &input.op { Some(sort) } else { None };
        if sort.is_some_and(|it| !it.is_total) && tuning.release.lifts_limits() && tuning.engine == Engine::Tez {
            let sink = self.graph.get(parent).parent().id;
            if let Kind::ReduceSink(sink) = self.graph.kind_mut(sink) {
                sink.is_followed_by_limit = true;
            }
        }
        let first = self.graph.then(parent, Kind::Limit(limit));
        let needs_one_reducer =
            sort.map_or(limit.is_inner, |it| !it.is_total && (limit.is_inner || !it.keys.is_empty()));
        if !needs_one_reducer || !tuning.limit_extra_step {
            return first;
        }
        let keys = sort.map_or(Vec::new(), |it| it.keys.clone());
        let gathered = self.shuffle(first, ReduceSink::new(keys, Vec::new(), Some(1), Purpose::Limit));
        self.graph.then(gathered, Kind::Limit(limit))
    }
}

/// Whether at most a filter stands between this operator and the shared FROM clause.
pub fn reads_from_clause(node: &Node) -> bool {
    node.chain().skip(1).find(|it| !matches!(it.op, Op::Filter(_))).is_some_and(|it| matches!(it.op, Op::From(_)))
}
