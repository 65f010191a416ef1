//! Joins neighbouring SELECTs, and removes those that change nothing.

use std::collections::HashSet;

use super::{Graph, Kind, Op};
use crate::base::Purpose;
use crate::plan::descriptors::Select;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;

/// `NonBlockingOpDeDupProc`
pub fn merge(graph: &mut Graph, _: Given) {
    for id in graph.order() {
        let op = graph.get(id);
        let Kind::Select(later) = op.kind() else { continue };
        let (Kind::Select(earlier), false) = (op.parent().kind(), op.parent().branches()) else { continue };
        if later.is_in_sink != earlier.is_in_sink || computes_twice(later, earlier) {
            continue;
        }
        let mut items = later.items.clone();
        Expr::inline_all(items.iter_mut().map(|(_, expr)| expr), &earlier.items);
        let (parent, merged) = (op.parent().id, Select { items, pruned: Vec::new(), ..*later });
        graph.set_kind(id, Kind::Select(merged));
        graph.bypass(parent);
    }
}

fn computes_twice(later: &Select, earlier: &Select) -> bool {
    let computed: HashSet<_> =
        earlier.items.iter().filter(|(_, expr)| expr.is_function()).map(|(it, _)| it.key).collect();
    let mut seen = HashSet::new();
    let mut used = later.items.iter().flat_map(|(_, expr)| expr.columns());
    !computed.is_empty() && used.any(|column| computed.contains(&column.key) && !seen.insert(column.key))
}

/// `IdentityProjectRemover`. The columns must keep their names too, which they do after these operators only.
pub fn remove_identities(graph: &mut Graph, _: Given) {
    let identities = graph.all().filter(|op| {
        let Kind::Select(select) = op.kind() else { return false };
        let source = op.parent().chain().find(|it| !matches!(it.kind(), Kind::Filter(_) | Kind::Limit(_)));
        let is_between_joins = matches!(op.parent().kind(), Kind::Filter(_))
            && op.only_child().and_then(Op::sink).is_some_and(|it| it.purpose == Purpose::Join);
        source.is_some_and(|it| match it.kind() {
            Kind::Join(_) => is_between_joins,
            Kind::Union(_) => !select.has_gap,
            kind => matches!(kind, Kind::GroupBy(_) | Kind::Select(_)),
        }) && select.is_identity(&op.parent().outputs())
    });
    for id in identities.map(|op| op.id).collect::<Vec<_>>() {
        if let Kind::Select(select) = graph.kind_mut(id) {
            select.is_removed = true;
        }
    }
}
