//! After `WHERE c = 5`, Hive puts 5 in place of `c` (`ConstantPropagate`). That changes widths and distinct counts.

use super::{Graph, Id, Kind, Mode, Op};
use crate::base::Purpose;
use crate::plan::conditions::inlining::{Constants, constant_items, fill_in, fixed_by};
use crate::plan::conditions::simplify::simplify;
use crate::plan::descriptors::{Explode, defined};
use crate::plan::expr::{Expr, Function, Value};
use crate::plan::pass::Given;

pub fn propagate(graph: &mut Graph, given: Given) {
    let mut after: Vec<Constants> = vec![Vec::new(); graph.size()];
    for id in graph.order() {
        let op = graph.get(id);
        let mut known = match op.kind() {
            Kind::Join(join) => {
                let inputs = op.parents().filter(|_| !join.is_outer());
                after[id] = inputs.flat_map(|parent| after[parent.id].clone()).collect();
                continue;
            }
            Kind::Union(_) | Kind::TableScan(_) | Kind::Values(_) => continue,
            _ => after[op.parent().id].clone(),
        };
        if !known.is_empty() {
            fill_in(computed(graph.kind_mut(id)), &known);
        }
        after[id] = match graph.kind_mut(id) {
            Kind::Filter(condition) => {
                *condition = without_implied_tests(simplify(condition.clone(), given.optimizer.without_calcite()));
                known.extend(fixed_by(condition, false));
                let is_idle = *condition == Expr::TRUE;
                note_lengths(graph, id, &known);
                if is_idle {
                    graph.bypass(id);
                }
                known
            }
            Kind::Select(select) => constant_items(&select.items),
            Kind::GroupBy(grouping) if grouping.aggregate.sets.is_some() => Vec::new(),
            Kind::GroupBy(grouping) if matches!(grouping.mode, Mode::Partials | Mode::MergePartial) => {
                known.retain(|(column, _)| defined(&grouping.aggregate.keys).any(|key| key == column));
                known
            }
            Kind::GroupBy(grouping) => constant_items(&grouping.aggregate.keys),
            Kind::Limit(_) | Kind::ReduceSink(_) | Kind::Ptf(_) => known,
            _ => Vec::new(),
        };
    }
}

/// A comparison makes a test for NULL of its first column needless (`ConstantPropagateProcFactory.shortcutFunction`).
fn without_implied_tests(condition: Expr) -> Expr {
    let mut terms = condition.terms(Function::And);
    let uncast = |arg: &Expr| if let (Function::Cast, [inner]) = arg.call() { inner } else { arg }.column().cloned();
    let comparisons = terms.iter().map(Expr::call).filter(|(it, _)| it.is_comparison() && *it != Function::NotEqual);
    let compared: Vec<_> = comparisons.filter_map(|(_, args)| args.iter().find_map(uncast)).collect();
    terms.retain(|term| !matches!(term.call(), (Function::IsNotNull, [Expr::Column(it)]) if compared.contains(it)));
    Expr::joined(Function::And, terms)
}

/// The expressions that constants go into. Only the first grouping computes its keys; later ones read them.
fn computed(kind: &mut Kind) -> Vec<&mut Expr> {
    match kind {
        Kind::Filter(condition) => vec![condition],
        Kind::Select(select) => select.items.iter_mut().map(|(_, expr)| expr).collect(),
        Kind::Explode(Explode { args: all, .. }) | Kind::TopNKey(all) => all.iter_mut().collect(),
        Kind::Ptf(window) => window.expressions_mut().collect(),
        Kind::GroupBy(it) if matches!(it.mode, Mode::Hash | Mode::Complete) => it.aggregate.expressions_mut().collect(),
        Kind::ReduceSink(sink) if sink.purpose != Purpose::Join => {
            sink.keys.iter_mut().chain(&mut sink.partition_by).collect()
        }
        _ => Vec::new(),
    }
}

/// A scan takes a text column that its filter fixes to be as long as that value.
fn note_lengths(graph: &mut Graph, filter: Id, known: &Constants) {
    let scan = Some(graph.get(filter).parent()).filter(|it: &Op| it.scan().is_some() && !it.branches()).map(|it| it.id);
    if let Some(Kind::TableScan(scan)) = scan.map(|id| graph.kind_mut(id)) {
        let length = |value: &Expr| {
            value.constant().and_then(Value::as_text).map_or(0, |text| text.encode_utf16().count() as i64)
        };
        let texts = known.iter().filter(|(column, _)| column.ty.is_text());
        scan.fixed_lengths = texts.map(|(column, value)| (column.name.to_string(), length(value))).collect();
    }
}
