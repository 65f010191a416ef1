//! Takes a statement through Hive's compiler: binding, Calcite's passes, lowering, the engine's passes, and stages.
//!
//! It stops half way, when it is known what the statement reads, so that the catalog can load that. The second half
//! asks for nothing more, and so can be run again under other settings or for other sizes.

use std::cell::{OnceCell, RefCell};

use crate::catalog::Selection;
use crate::hql::{Placeholder, ast};
use crate::plan::bind::{self, Bound, filling, hidden_strings};
use crate::plan::engines::stages::{self, Stage};
use crate::plan::expr::{Expr, Function};
use crate::plan::logical::{self, Destination, Node, Op, Tree};
use crate::plan::operators::{self, Graph, Kind};
use crate::plan::optimizer::Optimizer;
use crate::plan::outline::Outline;
use crate::plan::pass::{self, Given, Trace};
use crate::plan::reads::placeholders::Blanks;
use crate::plan::{Context, Failure, Read, Tables, engines};
use crate::settings::Tuning;

const LOWERING: &str = "SemanticAnalyzer.genPlan";

/// A statement after the passes that need no statistics.
pub struct Prepared {
    pub reads: Vec<Read>,
    pub outline: Outline,
    /// As in `Optimizer`.
    orders_joins: bool,
    is_cost_based: bool,
    has_joins: bool,
    is_merge: bool,
    deletes_all: bool,
    tree: Tree,
    open_placeholder: Option<Placeholder>,
    /// Of the passes so far, if the context asks for one.
    trace: Option<Trace>,
    /// The tree after all of Calcite's passes, without and with column statistics. No other setting that advice changes
    /// has a say in those.
    ordered: [OnceCell<Tree>; 2],
    /// Its operators before the engine's passes, for each of the settings that have been tried.
    lowered: RefCell<Vec<(Tuning, Graph)>>,
}

pub struct Plan {
    /// With their statistics. Work that Hive shares is here once for each of its uses.
    pub operators: Graph,
    /// In the order of their numbers. Empty if Hive runs nothing.
    pub stages: Vec<Stage>,
    pub shortcut: Option<Shortcut>,
    /// One whose value decides how many rows pass a filter.
    pub open_placeholder: Option<Placeholder>,
}

/// Why Hive runs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Statistics,
    NoRows,
    Truncation,
    /// A pasted plan shows no job.
    AsExplained,
}

/// A statement with placeholders is prepared twice: first to see what each is compared with, and then with values.
pub fn prepare(statement: &ast::Statement, tables: &mut dyn Tables, context: &Context) -> Result<Prepared, Failure> {
    let (opaque, mut blanks) = prepare_with(statement, tables, context, Blanks::default())?;
    if blanks.is_empty() {
        return Ok(opaque);
    }
    let unfilled = filling::fill(&mut blanks, &opaque.tree.root, &opaque.reads, tables)?;
    let (mut prepared, blanks) = prepare_with(statement, tables, context, blanks)?;
    prepared.reads.iter_mut().zip(unfilled).for_each(|(read, unfilled)| read.unfilled = unfilled);
    prepared.open_placeholder = filling::first_in_a_filter(&blanks, &prepared.tree.root);
    Ok(prepared)
}

fn prepare_with(
    statement: &ast::Statement,
    tables: &mut dyn Tables,
    context: &Context,
    blanks: Blanks,
) -> Result<(Prepared, Blanks), Failure> {
    let Bound { mut tree, optimizer, mut reads, outline, blanks } =
        bind::statement(statement, tables, context, blanks)?;
    let given = Given { optimizer, tuning: context.tuning, selections: &[] };
    let hidden_doubt = hidden_strings::doubt(&tree.root);
    let mut trace = context.is_traced.then(Trace::default);
    trace.iter_mut().for_each(|it| it.note("CalcitePlanner.genLogicalPlan", &tree));
    logical::run(logical::BEFORE_LOADING, &mut tree, given, &mut trace);
    note_reads(&lower(&tree, given, &mut None), &mut reads);
    hidden_strings::check(hidden_doubt.is_some(), &tree.root, &reads)?;

    let Optimizer { is_cost_based, has_joins, is_merge, orders_joins, .. } = optimizer;
    tree.doubts.extend(hidden_doubt);
    let prepared = Prepared {
        reads,
        outline,
        orders_joins,
        is_cost_based,
        has_joins,
        is_merge,
        deletes_all: matches!(statement, ast::Statement::Modify(it) if it.deletes_all()),
        tree,
        open_placeholder: None,
        trace,
        ordered: Default::default(),
        lowered: RefCell::default(),
    };
    Ok((prepared, blanks))
}

/// The operators of each materialized CTE come first, and no edge joins them to the others.
fn lower(tree: &Tree, given: Given, trace: &mut Option<Trace>) -> Graph {
    let (mut graph, mut rest) = (Graph::new(tree.columns.clone()), &tree.root);
    let mut add = |query: &Node, mut optimizer: Optimizer| {
        optimizer.orders_joins &= !tree.keeps_written_order;
        let mut own = operators::lower(query, graph.columns.clone(), optimizer);
        trace.iter_mut().for_each(|it| it.note(LOWERING, &own));
        pass::run(engines::BEFORE_LOADING, &mut own, Given { optimizer, ..given }, trace);
        graph.append(own);
    };
    while let Op::Materialized(route) = rest.op {
        add(&rest.inputs[0], given.optimizer.on(route));
        rest = &rest.inputs[1];
    }
    add(rest, given.optimizer);
    graph
}

/// A read whose scan was rewritten away reads nothing.
fn note_reads(graph: &Graph, reads: &mut [Read]) {
    reads.iter_mut().for_each(|read| read.filter = Some(Expr::FALSE));
    for (op, scan) in graph.scans() {
        let condition =
            |child: operators::Op| if let Kind::Filter(it) = child.kind() { Some(it.clone()) } else { None };
        let read = &mut reads[scan.read];
        read.columns = scan.columns.iter().filter(|it| !it.is_virtual).map(|it| it.name.to_string()).collect();
        // A scan that several inserts share reads what any filter passes. Hive overlooks an insert that has none.
        let each: Vec<Expr> = op.children().filter_map(condition).collect();
        read.filter = (!each.is_empty()).then(|| Expr::joined(Function::Or, each));
    }
}

impl Prepared {
    /// False spares the planning that would show it.
    pub fn may_be_answered_from_stats(&self) -> bool {
        let is_total = |node: &Node| matches!(&node.op, Op::Aggregate(it) if it.keys.iter().all(|(_, key)| key.constant().is_some()));
        self.reads.len() == 1 && self.tree.root.walk().any(is_total)
    }

    /// Whether Calcite puts the joins of any of its queries in order.
    pub fn orders_any_joins(&self) -> bool {
        let mut queries = std::iter::successors(Some(&self.tree.root), |node| node.inputs.get(1));
        self.orders_joins || queries.any(|node| matches!(node.op, Op::Materialized(route) if route.orders_joins))
    }

    /// Whether Calcite fetches the column statistics, and keeps them for the scans that follow.
    pub fn caches_column_stats(&self) -> bool {
        self.tree.root.walk().any(|node| matches!(&node.op, Op::Scan(scan) if scan.has_cached_columns))
    }

    /// Whether a placeholder decides how many rows pass a filter.
    pub fn has_open_placeholder(&self) -> bool {
        self.open_placeholder.is_some()
    }

    pub fn destinations(&self, selections: &[Selection]) -> Vec<Destination> {
        logical::destinations(self.tree.root.main_query(), selections)
    }

    /// `selections` answer `reads`, one for one.
    pub fn plan(&self, selections: &[Selection], tuning: &Tuning) -> Plan {
        let given = self.given(selections, tuning);
        let tree = self.ordered[usize::from(tuning.fetch_column_stats)].get_or_init(|| self.order(given, &mut None));
        let (mut lowered, key) = (self.lowered.borrow_mut(), tuning.without_counts());
        let at = lowered.iter().position(|(it, _)| *it == key).unwrap_or_else(|| {
            lowered.push((key, lower(tree, given, &mut None)));
            lowered.len() - 1
        });
        self.finish(tree, lowered[at].1.clone(), given, &mut None)
    }

    /// What each pass does on the way to that plan. None unless the statement was prepared for it.
    pub fn trace(&self, selections: &[Selection], tuning: &Tuning) -> Option<Trace> {
        let (given, mut trace) = (self.given(selections, tuning), Some(self.trace.clone()?));
        let tree = self.order(given, &mut trace);
        self.finish(&tree, lower(&tree, given, &mut trace), given, &mut trace);
        trace
    }

    fn given<'a>(&self, selections: &'a [Selection], tuning: &'a Tuning) -> Given<'a> {
        let Self { is_cost_based, has_joins, is_merge, orders_joins, .. } = *self;
        Given { optimizer: Optimizer { tuning, is_cost_based, has_joins, is_merge, orders_joins }, tuning, selections }
    }

    fn order(&self, given: Given, trace: &mut Option<Trace>) -> Tree {
        let mut tree = self.tree.clone();
        logical::run(logical::AFTER_LOADING, &mut tree, given, trace);
        tree
    }

    fn finish(&self, tree: &Tree, mut operators: Graph, given: Given, trace: &mut Option<Trace>) -> Plan {
        let Given { tuning, selections, .. } = given;
        pass::run(engines::passes(tuning.engine), &mut operators, given, trace);
        let shortcut = match () {
            () if self.deletes_all && tuning.delete_truncates => Some(Shortcut::Truncation),
            () if operators::is_answered_from_stats(&operators, selections, tuning) => Some(Shortcut::Statistics),
            () => logical::is_skipped(tree.root.main_query(), given.optimizer).then_some(Shortcut::NoRows),
        };
        let mut stages = match engines::sharing_passes(tuning.engine, &operators) {
            _ if shortcut.is_some() => Vec::new(),
            [] => stages::cut(&operators, &self.reads, given),
            passes => {
                let mut shared = operators.clone();
                pass::run(passes, &mut shared, given, trace);
                stages::cut(&shared, &self.reads, given)
            }
        };
        stages.iter_mut().for_each(|stage| stage.doubts.extend(tree.doubts.iter().cloned()));
        Plan { operators, stages, shortcut, open_placeholder: self.open_placeholder.clone() }
    }
}
