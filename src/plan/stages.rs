//! Cuts the operators into stages at each shuffle, and counts each stage's reducers.

use super::expr::Expr;
use super::node::{Aggregate, Node, Op, Shuffle, Window};
use super::read::Read;
use super::stats::of_scan;
use crate::base::Engine;
use crate::catalog::{Selection, TableName};
use crate::estimate::{Basis, Reason, Reducers, bytes_on_disk, reducers};
use crate::settings::Tuning;

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub name: String,
    /// The positions of the stages that feed it.
    pub inputs: Vec<usize>,
    pub work: Work,
    pub operators: Vec<Operator>,
    /// Why the figures of this stage may differ from Hive's.
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// None where the rows are constants.
    Map(Option<TableInput>),
    Reduce(Reduce),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableInput {
    /// Its position among the statement's reads.
    pub read: usize,
    pub table: TableName,
    /// Those selected and all, for a table that has partitions.
    pub partitions: Option<(usize, usize)>,
    pub believed_bytes: Option<i64>,
    pub basis: Basis,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reduce {
    /// The positions of the stages that shuffle to it, and the ids of the operators that do so.
    pub senders: Vec<usize>,
    pub shuffles: Vec<usize>,
    pub distinct_calls: usize,
    /// Such as `GROUP BY`.
    pub purpose: &'static str,
    pub key_names: Vec<String>,
    /// What Hive divides.
    pub believed_bytes: Option<i64>,
    pub reducers: Option<Reducers>,
    /// Tez can merge the reducers of a sorted shuffle only.
    pub is_sorted: bool,
    /// A MapReduce job that reads an earlier job's files, which Hive measures when they exist.
    pub is_sized_at_run_time: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operator {
    pub name: &'static str,
    /// Rows and bytes.
    pub size: Option<(i64, i64)>,
}

impl Stage {
    pub fn new(name: String, work: Work) -> Self {
        Self { name, work, inputs: Vec::new(), operators: Vec::new(), doubts: Vec::new() }
    }

    pub fn reduce(&self) -> Option<&Reduce> {
        if let Work::Reduce(reduce) = &self.work { Some(reduce) } else { None }
    }
}

pub fn cut(root: &Node, reads: &[Read], selections: &[Selection], tuning: &Tuning) -> Vec<Stage> {
    let mut cutter = Cutter { stages: Vec::new(), reads, selections, tuning, jobs: 0 };
    cutter.place(root);
    cutter.stages
}

struct Cutter<'a> {
    stages: Vec<Stage>,
    reads: &'a [Read],
    selections: &'a [Selection],
    tuning: &'a Tuning,
    jobs: usize,
}

impl Cutter<'_> {
    /// Gives the stage in which the node's output is at hand.
    fn place(&mut self, node: &Node) -> usize {
        let inputs: Vec<usize> = node.inputs.iter().map(|input| self.place(input)).collect();
        let stage = match &node.op {
            Op::Scan(scan) => {
                let selection = &self.selections[scan.read];
                let (believed_bytes, basis) = match self.tuning.engine {
                    Engine::MapReduce => bytes_on_disk(selection),
                    _ => (node.stats.as_ref().map(|it| it.bytes), of_scan(scan, self.selections, self.tuning).basis),
                };
                let partitions =
                    selection.partitions().filter(|_| scan.table.is_partitioned()).zip(Some(selection.partition_count));
                let input =
                    TableInput { read: scan.read, table: scan.table.name.clone(), partitions, believed_bytes, basis };
                let doubt = self.reads[scan.read].doubt(selection.parts.first().map(|part| &*part.name));
                let stage = self.open(Work::Map(Some(input)), inputs, doubt);
                self.stages[stage].doubts.extend(selection.gaps.iter().cloned());
                stage
            }
            Op::Values(_) => self.open(Work::Map(None), inputs, None),
            Op::Join(_) => self.open_unknown("JOIN", inputs, "joins are not modelled"),
            Op::Union(..) => self.open_unknown("UNION", inputs, "set operations are not modelled"),
            Op::Unknown { reason, .. } => self.open_unknown("", inputs, reason),
            _ => inputs[0],
        };
        let size = node.stats.as_ref().map(|stats| (stats.rows, stats.bytes));
        if !matches!(&node.op, Op::Select(select) if select.is_dropped) {
            self.stages[stage].operators.push(Operator { name: operator_name(&node.op), size });
        }
        for doubt in doubts(&node.op) {
            if !self.stages[stage].doubts.contains(&doubt) {
                self.stages[stage].doubts.push(doubt);
            }
        }
        let Op::Shuffle(shuffle) = &node.op else { return stage };
        let reduce = self.size(shuffle, node, stage);
        self.open(Work::Reduce(reduce), vec![stage], None)
    }

    fn size(&self, shuffle: &Shuffle, node: &Node, source: usize) -> Reduce {
        let believed = |node: &Node| node.stats.as_ref().map(|stats| stats.bytes);
        let by_operators = self.tuning.engine == Engine::Tez
            || self.tuning.engine == Engine::Spark && self.tuning.spark_uses_operator_stats;
        let (believed_bytes, inherited) = match &self.stages[source].work {
            _ if by_operators => (believed(node), None),
            Work::Map(input) => (input.as_ref().map_or(Some(0), |it| it.believed_bytes), None),
            // Without operator statistics, Spark keeps the largest count so far.
            Work::Reduce(_) if self.tuning.engine == Engine::Spark => {
                (None, self.stages.iter().filter_map(|stage| stage.reduce()?.reducers).max_by_key(|it| it.start))
            }
            Work::Reduce(_) => (None, None),
        };
        let reducers = match shuffle.count {
            Some(count) => Some(Reducers::exactly(count, Reason::Design)),
            None => reducers(believed_bytes, self.tuning).or(inherited),
        };
        let keys = if shuffle.partition_by.iter().all(|key| key.columns().next().is_none()) {
            &shuffle.keys
        } else {
            &shuffle.partition_by
        };
        let mut key_names: Vec<String> =
            keys.iter().flat_map(Expr::columns).map(|column| column.name.to_string()).collect();
        key_names.dedup();
        let is_later_job = self.tuning.engine == Engine::MapReduce && self.stages[source].reduce().is_some();
        let is_sized_at_run_time = is_later_job && reducers.is_none();
        Reduce {
            senders: vec![source],
            shuffles: vec![node.id],
            distinct_calls: shuffle.distinct_calls,
            purpose: shuffle.purpose,
            key_names,
            believed_bytes,
            reducers,
            is_sorted: !shuffle.keys.is_empty(),
            is_sized_at_run_time,
        }
    }

    fn open_unknown(&mut self, purpose: &'static str, inputs: Vec<usize>, reason: &str) -> usize {
        let reduce = Reduce { purpose, is_sorted: true, ..Reduce::default() };
        self.open(Work::Reduce(reduce), inputs, Some(reason.to_owned()))
    }

    fn open(&mut self, work: Work, inputs: Vec<usize>, doubt: Option<String>) -> usize {
        let is_map = matches!(work, Work::Map(_));
        let name = match self.tuning.engine {
            Engine::MapReduce if is_map => format!("Job {} map", self.jobs + 1),
            Engine::MapReduce => format!("Job {} reduce", self.jobs + 1),
            _ => format!("{} {}", if is_map { "Map" } else { "Reducer" }, self.stages.len() + 1),
        };
        self.jobs += usize::from(!is_map);
        let mut doubts: Vec<String> =
            inputs.iter().flat_map(|&at| self.stages[at].doubts.clone()).chain(doubt).collect();
        doubts.sort();
        doubts.dedup();
        self.stages.push(Stage { name, inputs, work, operators: Vec::new(), doubts });
        self.stages.len() - 1
    }
}

/// As EXPLAIN abbreviates it.
fn operator_name(op: &Op) -> &'static str {
    match op {
        Op::Scan(_) | Op::Values(_) => "TS",
        Op::Filter(_) => "FIL",
        Op::Select(_) => "SEL",
        Op::Explode(explode) => {
            if explode.kept.is_some() {
                "LVJ"
            } else {
                "UDTF"
            }
        }
        Op::Join(_) => "JOIN",
        Op::Union(..) => "UNION",
        Op::Unknown { .. } => "?",
        Op::Window(_) => "PTF",
        Op::Limit(_) => "LIM",
        Op::Aggregate(_) | Op::GroupBy(..) => "GBY",
        Op::Sort(_) | Op::Shuffle(_) => "RS",
        Op::TopN(_) => "TNK",
    }
}

fn doubts(op: &Op) -> Vec<String> {
    let unknown =
        |args: &[Expr]| Some(format!("hivetune does not know the function `{}`", args.first()?.constant()?.as_text()?));
    let in_expressions = op.expressions().into_iter().flat_map(Expr::walk).filter_map(|expr| match expr.call() {
        ("udf", args) => unknown(args),
        ("subquery", _) => Some("subqueries outside FROM are not modelled".to_owned()),
        _ => None,
    });
    let own: Vec<String> = match op {
        Op::GroupBy(Aggregate { calls, .. }, _) | Op::Window(Window { calls, .. }) => {
            calls.iter().filter(|(_, call)| call.name == "udf").filter_map(|(_, call)| unknown(&call.args)).collect()
        }
        Op::Explode(explode) => explode.doubt.iter().cloned().collect(),
        _ => Vec::new(),
    };
    in_expressions.chain(own).collect()
}
