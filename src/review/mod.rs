//! What a good reviewer would say of a planned statement, as it runs today. `docs/check.md` lists the rules.

mod joins;
mod partitions;
mod shuffles;
mod tables;

use std::cell::LazyCell;

use crate::advice::{self, Advice, Case};
use crate::base::Span;
use crate::catalog::Selection;
use crate::lint::Rule;
use crate::plan::{Prepared, Work};
use crate::rules::Severity;

/// A table counts as large from this many times the target for one reducer.
const LARGE: i64 = 4;

pub struct Comment {
    pub rule: Rule,
    pub severity: Severity,
    /// In the statement. None for the statement as a whole.
    pub span: Option<Span>,
    pub message: String,
}

impl Comment {
    fn warning(rule: Rule, span: Option<Span>, message: String) -> Self {
        Self { rule, severity: Severity::Warning, span, message }
    }
}

struct Reviewed<'a> {
    prepared: &'a Prepared,
    selections: &'a [Selection],
    case: Case<'a>,
    /// The search for it costs more than all the rest, and only a fault needs it.
    advice: LazyCell<Advice, &'a dyn Fn() -> Advice>,
}

/// `case` is the statement under its own settings, and `advise` finds better ones.
pub fn comments(
    prepared: &Prepared,
    selections: &[Selection],
    case: Case,
    advise: &dyn Fn() -> Advice,
) -> Vec<Comment> {
    let it = Reviewed { prepared, selections, case, advice: LazyCell::new(advise) };
    let on_joins = joins::comments(&it);
    let flood = |(table, message)| {
        let target = prepared.outline.targets.iter().find(|(name, _)| Some(name) == table);
        Comment::warning(Rule::ManyFiles, target.map(|(_, span)| *span), message)
    };
    let mut all = shuffles::comments(&it);
    all.extend(on_joins.into_iter().chain(partitions::comments(&it)).chain(tables::comments(&it)));
    all.extend(advice::floods(&case).into_iter().map(flood));
    all
}

impl Reviewed<'_> {
    /// The reads whose rows reach a stage.
    fn reads_before(&self, stage: usize) -> Vec<usize> {
        let stages = &self.case.forecast.stages;
        let (mut pending, mut is_seen, mut reads) = (vec![stage], vec![false; stages.len()], Vec::new());
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_seen[at], true) {
                pending.extend(&stages[at].inputs);
                if let Work::Map(Some(input)) = &stages[at].work {
                    reads.push(input.read);
                }
            }
        }
        reads
    }

    /// The advised values of the keys that `is_wanted`, as statements. None if there are none.
    fn set_lines(&self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let changes = self.advice.settings.iter().chain(&self.advice.others).filter(|it| is_wanted(it.key));
        let lines: Vec<_> =
            changes.filter_map(|it| Some(format!("SET {}={};", it.key, it.recommended.as_ref()?))).collect();
        (!lines.is_empty()).then(|| lines.join(" "))
    }
}
