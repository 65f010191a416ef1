//! A number for each operator that is the same for two which do the same with their parents' rows.
//!
//! Hive compares columns by their names, which are those of the table next to a scan, and positions everywhere else.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::base::hashed::Map;
use crate::catalog::Selection;
use crate::estimate::ColumnKey;
use crate::plan::descriptors::Scan;
use crate::plan::expr::{AggregateCall, Column, Expr, Function};
use crate::plan::operators::deduplication::trace_back;
use crate::plan::operators::{Graph, Kind, Op};

/// By id. Two scans are alike if they read the same partitions of one table, whatever their columns.
pub fn of_all(graph: &Graph, selections: &[Selection]) -> Vec<u64> {
    let mut numbers = vec![0; graph.size()];
    // The metastore describes a transactional table's partitions in two ways, which Hive tells apart.
    let way = |scan: &Scan| scan.table.is_transactional() && graph.listed_by_filter.contains(&scan.read);
    for op in graph.all() {
        numbers[op.id] = hash((op.kind().name(), op.scan().map(way), Names::before(op).number(op, selections)));
    }
    numbers
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

fn rows_needed(op: Op) -> Option<i64> {
    if let Kind::Limit(limit) = op.kind() { Some(limit.rows.saturating_add(limit.offset)) } else { None }
}

/// The rows that a later LIMIT needs of a sink, directly or through a sort by the same keys (`LimitPushdownOptimizer`).
fn top_n(sink: Op) -> Option<i64> {
    let passes =
        |op: &Op| matches!(op.kind(), Kind::Select(_)) || op.parent().id == sink.id && op.kind().aggregate().is_some();
    let (mut between, mut next) = (Vec::new(), sink.only_child()?);
    while passes(&next) {
        between.insert(0, next);
        next = next.only_child()?;
    }
    let Some(later) = next.sink() else { return rows_needed(next) };
    let mut pairs = later.keys.iter().zip(&sink.sink()?.keys);
    top_n(next).filter(|_| pairs.all(|(key, own)| trace_back(key, &between).as_ref() == Some(own)))
}

/// The names of the columns that an operator gets.
struct Names(Map<ColumnKey, u64>);

impl Names {
    fn before(op: Op) -> Self {
        let of_parent = |(side, parent): (usize, Op)| {
            let is_stored = parent.chain().find(|it| !it.kind().passes_columns()).is_some_and(|it| it.scan().is_some());
            let name = move |(at, column): (usize, Column)| match is_stored {
                true => (column.key, hash((side, column.name))),
                false => (column.key, hash((side, at))),
            };
            parent.outputs().into_iter().enumerate().map(name)
        };
        Self(op.parents().enumerate().flat_map(of_parent).collect())
    }

    fn number(&self, op: Op, selections: &[Selection]) -> u64 {
        let expressions = self.list(op.kind().expressions());
        let calls = |calls: &[(Column, AggregateCall)]| {
            hash(calls.iter().map(|(_, it)| (it.function, it.distinct)).collect::<Vec<_>>())
        };
        let rest = match op.kind() {
            Kind::TableScan(scan) => {
                hash((&scan.table.name, selections[scan.read].parts.iter().map(|part| &part.name).collect::<Vec<_>>()))
            }
            Kind::GroupBy(it) => {
                hash((it.mode, calls(&it.aggregate.calls), it.aggregate.sets.as_ref().map(|(_, sets)| sets.len())))
            }
            Kind::Limit(limit) => hash((limit.rows, limit.offset)),
            Kind::ReduceSink(sink) => {
                let tag = op.children().flat_map(Op::parents).position(|it| it.id == op.id);
                hash((self.columns(&sink.columns), self.list(&sink.descending), sink.count, tag, top_n(op)))
            }
            Kind::Join(join) => {
                let keys = join.method.big().map(|big| (big, self.list(&join.keys[big])));
                hash((join.kinds.iter().map(|&kind| kind as u8).collect::<Vec<_>>(), keys, self.columns(&join.columns)))
            }
            Kind::Event(event) => {
                hash(event.keys.iter().flat_map(Expr::columns).map(|it| &it.name).collect::<Vec<_>>())
            }
            // Hive finds no two of these equal.
            Kind::Values(_) | Kind::Explode(_) | Kind::Ptf(_) | Kind::FileSink(_) | Kind::Result(_) => hash(op.id),
            Kind::TopNKey(_) => hash(op.descendants().find_map(rows_needed)),
            Kind::Filter(_) | Kind::Select(_) | Kind::Union(_) => 0,
        };
        hash((expressions, rest))
    }

    fn columns(&self, columns: &[Column]) -> u64 {
        hash(columns.iter().map(|column| self.0.get(&column.key)).collect::<Vec<_>>())
    }

    fn list<'a>(&self, exprs: impl IntoIterator<Item = &'a Expr>) -> u64 {
        hash(exprs.into_iter().map(|expr| self.expr(expr)).collect::<Vec<_>>())
    }

    fn expr(&self, expr: &Expr) -> u64 {
        match expr {
            Expr::Column(column) => self.0.get(&column.key).copied().unwrap_or(0),
            Expr::Constant(value, _) => hash(value.as_text()),
            Expr::Call(Function::And, terms, _) => terms.iter().map(|term| self.expr(term)).fold(0, u64::wrapping_add),
            Expr::Call(name, args, _) => hash((name, self.list(args))),
        }
    }
}
