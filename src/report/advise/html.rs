//! The advice as one HTML page that makes no requests. The template escapes every value.

use std::collections::BTreeSet;
use std::io::{self, Write};

use askama::Template;

use super::graph::{self, Graph};
use super::hql::Scope;
use super::{Advise, StageView, Statement};
use crate::advice::Verdict;
use crate::base::number::{counted, size};
use crate::report::Context;

#[derive(Template)]
#[template(path = "advise.html")]
struct Html<'a> {
    title: String,
    context: &'a Context,
    sections: Vec<Section<'a>>,
}

struct Section<'a> {
    statement: &'a Statement,
    /// A class of the style sheet.
    tone: &'static str,
    findings: Vec<String>,
    lines: String,
    graph: Graph,
}

impl Advise {
    pub(crate) fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = match &self.statements[..] {
            [only] => format!("{} on {}", only.title, only.engine),
            all => counted(all.len(), "statement"),
        };
        let sections = self.statements.iter().map(Section::new).collect();
        writeln!(out, "{}", Html { title, context: &self.context, sections })
    }
}

impl<'a> Section<'a> {
    fn new(statement: &'a Statement) -> Self {
        let tone = match statement.verdict {
            Verdict::Fine => "sound",
            Verdict::Unknown => "fine",
            Verdict::Tune => "warning",
            Verdict::Rewrite => "error",
        };
        let doubts: BTreeSet<&String> = statement.stages.iter().flat_map(|stage| &stage.doubts).collect();
        let findings = (statement.failures().map(|it| it.explanation.clone()))
            .chain(statement.remarks.iter().cloned())
            .chain(doubts.into_iter().map(|doubt| format!("Approximate: {doubt}.")));
        let (lines, graph) = (statement.values(Scope::Alone).before, Graph::of(&statement.stages));
        Self { statement, tone, findings: findings.collect(), lines, graph }
    }
}

impl StageView {
    fn likely_range(&self) -> String {
        let range = self.likely_bytes.zip(self.evidence);
        range.map_or_else(String::new, |(it, evidence)| {
            format!("{} to {}, from {evidence}", size(it.low), size(it.high))
        })
    }
}
