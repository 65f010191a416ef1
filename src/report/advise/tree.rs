//! A plan's stages as a tree of text: the last stage first, and under each stage those that feed it.

use std::collections::{HashMap, HashSet};

use super::{StageView, Statement};
use crate::base::number::{counted, grouped, size};
use crate::report::page::Page;

/// Deeper stages are not indented further.
const DEEPEST_INDENT: usize = 26;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// Hive's sum, with what the reducers are likely to get.
    Sums,
    /// Hive's sum, the mappers and the map joins. The likely sizes stand elsewhere.
    Stages,
    Operators,
}

struct Tree<'a> {
    stages: HashMap<&'a str, &'a StageView>,
    detail: Detail,
    /// A stage that feeds several is spelt out once.
    shown: HashSet<&'a str>,
    page: &'a mut Page,
}

impl Statement {
    pub(super) fn render_stages(&self, detail: Detail, page: &mut Page) {
        let stages = self.stages.iter().map(|it| (it.name.as_str(), it)).collect();
        let feeding: HashSet<&String> = self.stages.iter().flat_map(|it| &it.inputs).collect();
        let mut tree = Tree { stages, detail, shown: HashSet::new(), page };
        let last = self.stages.iter().filter(|it| !feeding.contains(&it.name));
        last.filter(|it| it.runs_now()).for_each(|it| tree.render(it, "  ", "  "));
    }
}

impl<'a> Tree<'a> {
    /// `first` goes before the stage's first line, and `rest` before all the others.
    fn render(&mut self, stage: &'a StageView, first: &str, rest: &str) {
        if !self.shown.insert(&stage.name) {
            return self.page.hanging(first, rest, &format!("{}, as above", stage.name));
        }
        let inputs: Vec<&StageView> =
            stage.inputs.iter().filter_map(|it| self.stages.get(it.as_str()).copied()).collect();
        let below = format!("{rest}{}", if inputs.is_empty() { "  " } else { "│ " });
        self.page.hanging(first, &below, &format!("{}: {}", stage.name, stage.work));
        stage.lines(&inputs, self.detail).iter().for_each(|line| self.page.hanging(&below, &below, line));
        let rest: String = rest.chars().take(DEEPEST_INDENT).collect();
        for (at, input) in inputs.iter().enumerate() {
            let (branch, stem) = if at + 1 == inputs.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            self.render(input, &format!("{rest}{branch}"), &format!("{rest}{stem}"));
        }
    }
}

impl StageView {
    fn lines(&self, inputs: &[&StageView], detail: Detail) -> Vec<String> {
        let likely = self.likely_bytes.filter(|_| detail == Detail::Sums).map(|bytes| {
            let load = self.reducers.as_ref().and_then(|now| self.load(now));
            format!("likely {}{}", size(bytes.mid), load.map(|it| format!(" for {it}")).unwrap_or_default())
        });
        let mappers =
            self.mappers.filter(|it| it.high > 1 && detail != Detail::Sums).map(|it| match it.low == it.high {
                true => counted(it.mid, "mapper"),
                false => {
                    format!("{} to {}, most likely {}", grouped(it.low), counted(it.high, "mapper"), grouped(it.mid))
                }
            });
        let held =
            (!self.map_joins.is_empty()).then(|| format!("map join: holds {} in memory", self.map_joins.join(", ")));
        let new_doubts = self.doubts.iter().filter(|doubt| !inputs.iter().any(|input| input.doubts.contains(doubt)));
        let operators =
            self.operators.iter().filter(|_| detail == Detail::Operators).map(|it| match it.rows.zip(it.bytes) {
                Some((rows, bytes)) => format!("{:<4} {}, {}", it.name, counted(rows, "row"), counted(bytes, "byte")),
                None => format!("{:<4} unknown", it.name),
            });
        let sum = Some(self.explanation.clone()).filter(|it| !it.is_empty());
        let lines = [sum, likely, mappers, held].into_iter().flatten();
        lines.chain(new_doubts.map(|doubt| format!("approximate: {doubt}"))).chain(operators).collect()
    }
}
