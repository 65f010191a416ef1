//! The report of `advise` for a terminal.

use super::{Advise, Counts, StageView, Statement};
use crate::advice::Fit;
use crate::base::number::{counted, grouped, size};
use crate::report::page::{Line, Page};
use crate::report::shared::{count_or_unknown, or_unknown, render_findings};

/// Deeper stages are not indented further.
const DEEPEST_INDENT: usize = 26;

impl Advise {
    /// `explain` adds each operator's rows and bytes.
    pub fn render(&self, explain: bool, page: &mut Page) {
        self.statements.iter().for_each(|statement| statement.render(explain, page));
        self.context.render(page);
    }
}

impl Statement {
    fn render(&self, explain: bool, page: &mut Page) {
        page.title(&format!("{} on {}", self.title, self.engine));
        if let Some(note) = &self.note {
            return page.text(0, note);
        }
        page.text(0, &self.summary());
        if !self.repairs.is_empty() {
            page.heading("Repair the statistics first, then advise again");
            render_findings(&self.repairs, |finding| finding.table.clone(), page);
        }
        page.heading("What Hive will do");
        if let Some(last) = self.stages.last() {
            self.render_tree(last, "  ", "  ", explain, &mut Vec::new(), page);
        }
        let shuffles: Vec<Line> =
            self.stages.iter().filter_map(|stage| stage.sizes(!self.recommended.is_empty())).collect();
        if shuffles.is_empty() {
            return;
        }
        page.heading("What the data needs");
        page.table(&["Stage", ">Believed", ">Likely", "~Likely range", ">Reducers", ">Advised"], shuffles);
        self.remarks.iter().for_each(|remark| page.bullet(remark));
        self.render_settings(page);
    }

    fn summary(&self) -> String {
        let counts = || self.stages.iter().filter_map(|stage| stage.reducers.as_ref());
        let starts: Vec<String> = counts().map(|it| it.start.map_or("an unknown number of".into(), grouped)).collect();
        let noun = if starts.last().is_some_and(|count| count == "1") { "reducer" } else { "reducers" };
        let verdict = match (self.recommended.len(), counts().all(|it| it.fit == Some(Fit::Fine))) {
            _ if starts.is_empty() => return "It needs no reducers.".to_owned(),
            (0, true) => "That suits the data, so keep the settings.".to_owned(),
            (0, false) => "No change of settings is advised.".to_owned(),
            (changes, _) => format!("Changing {} would suit the data better.", counted(changes, "setting")),
        };
        format!("Hive will start {} {noun}. {verdict}", starts.join(", then "))
    }

    /// The last stage first, and under each stage those that feed it. One that feeds several is spelt out once.
    fn render_tree<'a>(
        &'a self,
        stage: &'a StageView,
        first: &str,
        rest: &str,
        explain: bool,
        shown: &mut Vec<&'a str>,
        page: &mut Page,
    ) {
        if shown.contains(&stage.name.as_str()) {
            return page.hanging(first, rest, &format!("{}, as above", stage.name));
        }
        shown.push(&stage.name);
        let inputs: Vec<&StageView> =
            stage.inputs.iter().filter_map(|name| self.stages.iter().find(|it| it.name == *name)).collect();
        let below = format!("{rest}{}", if inputs.is_empty() { "  " } else { "│ " });
        page.hanging(first, &below, &format!("{}: {}", stage.name, stage.work));
        let new_doubts = stage.doubts.iter().filter(|doubt| !inputs.iter().any(|input| input.doubts.contains(doubt)));
        let operators = stage.operators.iter().filter(|_| explain).map(|it| match it.rows.zip(it.bytes) {
            Some((rows, bytes)) => format!("{:<4} {}, {}", it.name, counted(rows, "row"), counted(bytes, "byte")),
            None => format!("{:<4} unknown", it.name),
        });
        let lines = [stage.explanation.clone()]
            .into_iter()
            .chain(new_doubts.map(|doubt| format!("approximate: {doubt}")))
            .chain(operators);
        lines.filter(|line| !line.is_empty()).for_each(|line| page.hanging(&below, &below, &line));
        let rest = if rest.chars().count() > DEEPEST_INDENT { rest.strip_suffix("   ").unwrap_or(rest) } else { rest };
        for (at, input) in inputs.iter().enumerate() {
            let (branch, stem) = if at + 1 == inputs.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            self.render_tree(input, &format!("{rest}{branch}"), &format!("{rest}{stem}"), explain, shown, page);
        }
    }

    fn render_settings(&self, page: &mut Page) {
        page.heading(if self.repairs.is_empty() { "Settings" } else { "Settings, for the statistics as they are" });
        // A fixed count is worth a row only where there is one.
        let shown = self
            .settings
            .iter()
            .filter(|it| it.key.starts_with("hive.") || it.current != "-1" || it.recommended.is_some());
        let line = |it: &super::SettingView| {
            let is_short = it.origin.len() <= "--hiveconf".len();
            let origin = if is_short { it.origin.clone() } else { "below".to_owned() };
            let why = if is_short { it.why.clone() } else { format!("Set in {}. {}", it.origin, it.why) };
            Line {
                cells: vec![it.key.into(), it.current.clone(), origin, it.recommended.clone().unwrap_or("keep".into())],
                notes: vec![why],
            }
        };
        page.table(&["Setting", ">Now", "From", ">Advised"], shown.map(line).collect());
        if !self.recommended.is_empty() {
            page.blank();
            page.text(2, "--format hql gives these as SET lines.");
        }
    }
}

impl StageView {
    fn sizes(&self, has_advice: bool) -> Option<Line> {
        let (now, advised) = (self.reducers.as_ref()?, self.advised.as_ref()?);
        let count = |counts: &Counts| {
            format!(
                "{}{}",
                if self.approximate && counts.start.is_some() { "~" } else { "" },
                count_or_unknown(counts.start)
            )
        };
        let range = self.likely_bytes.map(|it| format!("{} to {}", size(it.low), size(it.high))).unwrap_or_default();
        let sizes = [self.believed_bytes, self.likely_bytes.map(|it| it.mid)].map(|bytes| or_unknown(bytes, size));
        let cells = [self.name.clone()].into_iter().chain(sizes).chain([range, count(now), count(advised)]).collect();
        let notes = [
            self.evidence.map(|evidence| format!("Likely size from {evidence}.")),
            self.load(now).map(|load| format!("Now: {load}.")),
            self.load(advised).zip(advised.suits_bytes).filter(|_| has_advice && advised.reason != Some("design")).map(
                |(load, (least, most))| {
                    let from = if least == 0 { "up".to_owned() } else { size(least) };
                    format!("Advised: {load}. That holds for {from} to {}.", size(most))
                },
            ),
        ];
        Some(Line { cells, notes: notes.into_iter().flatten().collect() })
    }

    fn load(&self, counts: &Counts) -> Option<String> {
        let (start, running) = (counts.start?, counts.likely_to_run?);
        let each = size(self.likely_bytes?.mid / i64::from(running.max(1)));
        let verdict = match counts.fit? {
            Fit::Fine => "fine",
            Fit::TooFew => "too few",
            Fit::TooMany => "too many",
        };
        let tasks = if running == start {
            counted(start, "reducer")
        } else {
            format!("{} start and {} likely to run", grouped(start), grouped(running))
        };
        Some(format!("{tasks}, with {each}{}: {verdict}", if running == 1 { "" } else { " each" }))
    }
}
