//! Gives each scan the declared keys that could change the statement's plan. Asking for the others would cost calls.

use std::sync::Arc;

use crate::base::Release;
use crate::catalog::{Key, KeyKind};
use crate::plan::descriptors::{ForeignKey, Scan, ScanKeys};
use crate::plan::expr::{Column, Expr, Function, Udaf};
use crate::plan::logical::{Node, Op, Tree};
use crate::plan::{Failure, Tables};

const AGAINST_NULLS: &[KeyKind] = &[KeyKind::Primary, KeyKind::NotNull];
const AGAINST_REPEATS: &[KeyKind] = &[KeyKind::Primary, KeyKind::Unique];

pub fn attach(tree: &mut Tree, tables: &mut dyn Tables, release: Release) -> Result<(), Failure> {
    let mut visit = |scan: &mut Scan, kinds: &[KeyKind]| {
        let keys = tables.keys(&scan.table, kinds).map_err(Failure::Unreadable)?;
        let trusted = || keys.found().iter().filter(|key| key.is_relied_on != Some(false));
        let doubt =
            format!("a description does not show RELY, which the keys of {} are taken to have", scan.table.name);
        if trusted().any(|key| key.is_relied_on.is_none()) && !tree.doubts.contains(&doubt) {
            tree.doubts.push(doubt);
        }
        scan.keys = Arc::new(resolved(scan, trusted()));
        Ok(())
    };
    each_scan(&mut tree.root, &[], release, &mut visit)
}

/// `wanted` are the kinds that the operators after `node` can use.
fn each_scan(
    node: &mut Node,
    wanted: &[KeyKind],
    release: Release,
    visit: &mut impl FnMut(&mut Scan, &[KeyKind]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let is_wanted = |kind: &KeyKind| wanted.contains(kind) || can_use(node, *kind, release);
    let wanted: Vec<KeyKind> = KeyKind::ALL.into_iter().filter(is_wanted).collect();
    match &mut node.op {
        Op::Scan(scan) if !wanted.is_empty() && !scan.table.is_of_cte() => visit(scan, &wanted),
        _ => node.inputs.iter_mut().try_for_each(|input| each_scan(input, &wanted, release, visit)),
    }
}

fn can_use(node: &Node, kind: KeyKind, release: Release) -> bool {
    let is_null_test = |it: &Expr| matches!(it.call().0, Function::IsNull | Function::IsNotNull | Function::Coalesce);
    let tests_nulls = node.op.expressions().into_iter().flat_map(Expr::walk).any(is_null_test);
    match &node.op {
        _ if tests_nulls && AGAINST_NULLS.contains(&kind) => true,
        Op::Join(_) => release.follows_foreign_keys() || AGAINST_NULLS.contains(&kind),
        Op::Aggregate(aggregate) => {
            let calls = || aggregate.calls.iter().map(|(_, call)| call);
            let counts = |it: Udaf| matches!(it, Udaf::Count | Udaf::Avg) || it.is_variance();
            let counts_values = calls().any(|it| counts(it.function) && it.args.iter().any(|it| it.column().is_some()));
            let is_of_one_table = node.scans().count() == 1;
            let may_shrink = calls().all(|it| it.distinct) && is_of_one_table
                || aggregate.keys.len() > 1 && release.drops_decided_keys();
            counts_values && AGAINST_NULLS.contains(&kind)
                || may_shrink && (AGAINST_REPEATS.contains(&kind) || release.needs_keys_without_nulls())
        }
        _ => false,
    }
}

/// A key on a column that the table no longer has is left out.
fn resolved<'a>(scan: &Scan, keys: impl Iterator<Item = &'a Key>) -> ScanKeys {
    let column = |name: &String| scan.columns.iter().find(|it| *it.name == **name).cloned();
    let mut all = ScanKeys::default();
    for key in keys {
        let Some(columns) = key.columns.iter().map(column).collect::<Option<Vec<Column>>>() else { continue };
        if AGAINST_NULLS.contains(&key.kind) {
            all.not_null.extend(columns.iter().cloned());
        }
        match &key.parent {
            Some(parent) => all.foreign.push(ForeignKey { columns, parent: parent.clone() }),
            None if AGAINST_REPEATS.contains(&key.kind) => all.unique.push(columns),
            None => {}
        }
    }
    all
}
