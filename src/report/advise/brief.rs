//! The short report of `advise`: the verdict, then the lines to paste, then the sum that explains the count.

use super::tree::Detail;
use super::{Advise, SettingView, Statement};
use crate::advice::Verdict;
use crate::base::number::{counted, grouped};
use crate::report::FindingView;
use crate::report::page::{Line, Page, Tone};
use crate::settings::key;

/// The keys that people come for. They are shown even where they stay as they are.
const ALWAYS_SHOWN: [&str; 4] = [key::MAX_REDUCERS, key::BYTES_PER_REDUCER, key::MIN_FACTOR, key::MAX_FACTOR];
/// A long chain of joins can earn a remark for each stage.
const REMARKS_SHOWN: usize = 5;
const FOR_ONE_STATEMENT: &str = "Each set of lines suits its own statement only. With -f, --format hql gives the script \
                                 back with the lines in place, and with the earlier values restored after each.";

impl Advise {
    pub(super) fn render_briefly(&self, page: &mut Page) {
        // A table that several statements read is repaired once.
        let mut repairs = Vec::new();
        if let [only] = &self.statements[..] {
            only.render_answer(&mut repairs, page);
            only.render_reasons(page);
        } else if !self.statements.is_empty() {
            let lines = self.statements.iter().map(Statement::line).collect();
            page.table(&["~Statement", "Engine", "Verdict", ">Stages", ">Most reducers"], lines);
            let troubled = self.statements.iter().filter(|it| it.verdict != Verdict::Fine);
            troubled.for_each(|it| it.render_answer(&mut repairs, page));
            if self.statements.iter().any(|it| !it.recommended.is_empty()) {
                page.blank();
                page.text(0, FOR_ONE_STATEMENT);
            }
        }
        self.context.render_briefly(Some("--explain gives every reason."), page);
    }
}

impl Verdict {
    fn word(self) -> (&'static str, Tone) {
        match self {
            Verdict::Fine => ("fine", Tone::Good),
            Verdict::Unknown => ("unknown", Tone::Plain),
            Verdict::Tune => ("tune", Tone::Doubtful),
            Verdict::Rewrite => ("rewrite", Tone::Bad),
        }
    }
}

impl Statement {
    pub(super) fn title_with_verdict(&self) -> String {
        format!("{} on {}: {}", self.title, self.engine, self.verdict.word().0)
    }

    fn line(&self) -> Line {
        let starts: Option<Vec<i32>> = self.starts().collect();
        let mark = if self.stages.iter().any(|it| it.approximate) { "~" } else { "" };
        let widest = match starts.filter(|_| self.is_planned) {
            Some(starts) => format!("{mark}{}", grouped(starts.into_iter().max().unwrap_or(0))),
            None => "unknown".to_owned(),
        };
        let stages = self.stages.iter().filter(|it| it.runs_now()).count();
        let stages = if self.is_planned { grouped(stages as i64) } else { "unknown".to_owned() };
        [self.title.clone(), self.engine.to_string(), self.verdict.word().0.to_owned(), stages, widest].into()
    }

    /// `told` has the repairs that the report has given so far.
    fn render_answer<'a>(&'a self, told: &mut Vec<&'a FindingView>, page: &mut Page) {
        page.heading_in(self.verdict.word().1, &self.title_with_verdict());
        page.text(0, &self.summary());
        for setting in self.settings.iter().chain(&self.other_settings) {
            match (&setting.recommended, setting.obstacle) {
                (Some(value), None) => page.code(4, &format!("SET {}={value};", setting.key)),
                (Some(value), Some(obstacle)) => page.bullet(&format!("{} should be {value}. {obstacle}", setting.key)),
                (None, _) => {}
            }
        }
        if !self.recommended.is_empty() {
            page.text(0, &self.limits());
        }
        // The sums below explain the settings for reducers, but no others.
        let mut reasons: Vec<&str> = self.other_settings.iter().map(|it| it.why.as_str()).collect();
        reasons.dedup();
        reasons.iter().for_each(|why| page.bullet(why));
        self.failures().for_each(|it| page.bullet(&it.explanation));
        for finding in &self.repairs {
            if told.iter().any(|it| (&it.table, &it.message) == (&finding.table, &finding.message)) {
                page.bullet(&format!("The statistics of {} need the same care as above.", finding.table));
            } else {
                finding.render_briefly(page);
                told.push(finding);
            }
        }
        self.remarks.iter().take(REMARKS_SHOWN).for_each(|remark| page.bullet(remark));
        if let more @ 1.. = self.remarks.len().saturating_sub(REMARKS_SHOWN) {
            page.bullet(&format!("--explain gives {}.", counted(more as i64, "more remark")));
        }
    }

    fn render_reasons(&self, page: &mut Page) {
        if self.note.is_some() {
            return;
        }
        page.blank();
        self.render_stages(Detail::Sums, page);
        let line = |it: &SettingView| -> Line {
            [it.key.to_owned(), it.current.clone(), it.recommended.clone().unwrap_or(it.current.clone())].into()
        };
        if self.has_reducers() {
            page.blank();
            let shown = self.settings.iter().filter(|it| ALWAYS_SHOWN.contains(&it.key));
            page.table(&["Setting", ">Now", ">Advised"], shown.map(line).collect());
        }
    }
}
