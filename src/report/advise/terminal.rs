//! The report of `advise` for a terminal.

use super::{Advise, Counts, StageView, Statement, trial};
use crate::advice::{Fit, Verdict};
use crate::base::number::{counted, grouped, size};
use crate::report::page::{Line, Page};
use crate::report::shared::{count_or_unknown, or_unknown, render_findings};
use crate::settings::key;

/// Deeper stages are not indented further.
const DEEPEST_INDENT: usize = 26;

impl Advise {
    /// `explain` adds each operator's rows and bytes.
    pub(crate) fn render(&self, explain: bool, page: &mut Page) {
        self.statements.iter().for_each(|statement| statement.render(explain, page));
        self.context.render(page);
    }
}

impl Statement {
    fn render(&self, explain: bool, page: &mut Page) {
        page.title(&format!("{} on {}", self.title, self.engine));
        page.text(0, &self.summary());
        if self.failures().next().is_some() {
            page.heading("What went wrong in the run");
            self.failures().for_each(|it| page.bullet(&it.explanation));
        }
        if !self.repairs.is_empty() {
            page.heading(match self.repairs.iter().any(|it| it.repair.is_some()) {
                true => "Repair the statistics first, then advise again",
                false => "The statistics are not to be trusted",
            });
            render_findings(&self.repairs, |finding| finding.table.clone(), page);
        }
        if !self.trace.is_empty() {
            page.heading("How Hive gets to its plan");
            self.trace.iter().for_each(|pass| pass.render(page));
        }
        if self.note.is_some() {
            return self.render_remarks(page);
        }
        page.heading("What Hive will do");
        let mut shown = Vec::new();
        let is_last = |stage: &&StageView| self.stages.iter().all(|it| !it.inputs.contains(&stage.name));
        for last in self.stages.iter().filter(is_last).filter(|it| it.reducers.is_some() || it.advised.is_none()) {
            self.render_tree(last, "  ", "  ", explain, &mut shown, page);
        }
        let shuffles: Vec<Line> =
            self.stages.iter().filter_map(|stage| stage.sizes(!self.recommended.is_empty())).collect();
        if !shuffles.is_empty() {
            page.heading("What the data needs");
            page.table(&["Stage", ">Believed", ">Likely", "~Likely range", ">Reducers", ">Advised"], shuffles);
        }
        self.render_run(page);
        self.render_remarks(page);
        if !self.what_if.is_empty() {
            return trial::render(&self.what_if, page);
        }
        if self.stages.iter().any(|stage| stage.reducers.is_some() || stage.advised.is_some()) {
            self.render_settings(page);
        }
        self.render_other_settings(page);
        if !self.recommended.is_empty() {
            page.blank();
            page.text(2, &format!("{} --format hql gives them as SET lines.", self.limits()));
        }
    }

    fn render_remarks(&self, page: &mut Page) {
        if !self.remarks.is_empty() {
            page.heading(if self.verdict == Verdict::Rewrite { "What settings cannot mend" } else { "Good to know" });
            self.remarks.iter().for_each(|remark| page.bullet(remark));
        }
    }

    fn render_run(&self, page: &mut Page) {
        let line = |stage: &StageView| {
            let (seen, dash) = (stage.observed.as_ref()?, || "-".to_owned());
            let predicted = stage.mappers.map(|it| it.mid).or(stage
                .reducers
                .as_ref()
                .and_then(|it| it.likely_to_run)
                .map(i64::from));
            let [predicted, ran] = [predicted, seen.tasks].map(|tasks| tasks.map_or_else(dash, grouped));
            let [expected, moved] =
                [seen.predicted_bytes.map(|it| it.mid), seen.bytes].map(|bytes| bytes.map_or_else(dash, size));
            Some([stage.name.clone(), predicted, ran, expected, moved, seen.records.map_or_else(dash, grouped)].into())
        };
        let lines: Vec<Line> = self.stages.iter().filter_map(line).collect();
        if !lines.is_empty() {
            page.heading("Predicted beside observed");
            page.table(&["Stage", ">Tasks", ">Observed", ">Bytes", ">Observed", ">Records"], lines);
        }
    }

    fn render_other_settings(&self, page: &mut Page) {
        for (heading, is_apart) in [("Memory, mappers and the rest", false), ("Not by a plain SET", true)] {
            let mut settings = self.other_settings.iter().filter(|it| it.obstacle.is_some() == is_apart).peekable();
            if settings.peek().is_some() {
                page.heading(heading);
            }
            for it in settings {
                let now = if it.current.is_empty() {
                    "Unset now".to_owned()
                } else {
                    format!("Now {} ({})", it.current, it.origin)
                };
                page.hanging("  ", "    ", &format!("{} = {}", it.key, it.recommended.as_deref().unwrap_or_default()));
                page.text(6, &format!("{now}. {} {}", it.why, it.obstacle.unwrap_or_default()));
            }
        }
    }

    pub(super) fn summary(&self) -> String {
        let starts: Vec<Option<i32>> = self.stages.iter().filter_map(|it| Some(it.reducers.as_ref()?.start)).collect();
        let changing = format!("Changing {}", counted(self.recommended.len(), "setting"));
        let verdict = match self.verdict {
            Verdict::Fine if self.note.is_some() => String::new(),
            Verdict::Fine if starts.is_empty() => return "It needs no reducers.".to_owned(),
            Verdict::Fine => "That suits the data, so keep the settings.".to_owned(),
            Verdict::Unknown if self.note.is_some() && self.remarks.is_empty() => String::new(),
            Verdict::Unknown => "Whether that is right for the data is unknown, so no setting is advised.".to_owned(),
            Verdict::Tune => format!("{changing} would suit the data better."),
            Verdict::Rewrite if self.recommended.is_empty() => {
                "Something is wrong that no safe setting mends.".to_owned()
            }
            Verdict::Rewrite => format!("{changing} would help, but something is wrong that no safe setting mends."),
        };
        format!("{} {verdict}", self.note.clone().unwrap_or_else(|| headline(&starts))).trim_end().to_owned()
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
        let mappers = stage.mappers.filter(|it| it.high > 1).map(|it| match it.low == it.high {
            true => counted(it.mid, "mapper"),
            false => format!("{} to {}, most likely {}", grouped(it.low), counted(it.high, "mapper"), grouped(it.mid)),
        });
        let held =
            (!stage.map_joins.is_empty()).then(|| format!("map join: holds {} in memory", stage.map_joins.join(", ")));
        let lines = [stage.explanation.clone(), mappers.unwrap_or_default(), held.unwrap_or_default()]
            .into_iter()
            .chain(new_doubts.map(|doubt| format!("approximate: {doubt}")))
            .chain(operators);
        lines.filter(|line| !line.is_empty()).for_each(|line| page.hanging(&below, &below, &line));
        let rest: String = rest.chars().take(DEEPEST_INDENT).collect();
        for (at, input) in inputs.iter().enumerate() {
            let (branch, stem) = if at + 1 == inputs.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            self.render_tree(input, &format!("{rest}{branch}"), &format!("{rest}{stem}"), explain, shown, page);
        }
    }

    fn render_settings(&self, page: &mut Page) {
        page.heading(if self.repairs.is_empty() { "Settings" } else { "Settings, for the statistics as they are" });
        // A fixed count is worth a row only where there is one, and the threshold for merging where it changes.
        let is_idle = |it: &&super::SettingView| it.current == "-1" || it.key == key::AUTO_THRESHOLD;
        let shown = self.settings.iter().filter(|it| !is_idle(it) || it.recommended.is_some());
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
    }
}

/// `starts` has the count of each stage with reducers, where it is known.
fn headline(starts: &[Option<i32>]) -> String {
    let known: Vec<i32> = starts.iter().flatten().copied().collect();
    let listed = known.split_last().map(|(&last, others)| {
        others.iter().map(|&count| grouped(count) + ", then ").collect::<String>() + &counted(last, "reducer")
    });
    match (listed, starts.len() - known.len()) {
        (None, 0) => "Hive will start no reducers.".to_owned(),
        (None, 1) => "The number of reducers is unknown.".to_owned(),
        (None, unknown) => format!("Hive will run {unknown} stages with reducers, and their numbers are unknown."),
        (Some(listed), 0) => format!("Hive will start {listed}."),
        (Some(listed), unknown) => format!(
            "Hive will start {listed} in {}. The number of reducers is unknown in {}.",
            counted(known.len(), "stage"),
            counted(unknown, "other stage")
        ),
    }
}

impl StageView {
    fn sizes(&self, has_advice: bool) -> Option<Line> {
        let (now, advised) = (self.reducers.as_ref(), self.advised.as_ref());
        now.or(advised)?;
        let count = |counts: Option<&Counts>| {
            let Some(counts) = counts else { return "none".to_owned() };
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
            now.and_then(|now| self.load(now)).map(|load| format!("Now: {load}.")),
            advised.filter(|it| has_advice && it.reason != Some("design")).and_then(|it| {
                let (least, most) = it.suits_bytes?;
                let from = if least == 0 { "up".to_owned() } else { size(least) };
                Some(format!("Advised: {}. That holds for {from} to {}.", self.load(it)?, size(most)))
            }),
        ];
        Some(Line { cells, notes: notes.into_iter().flatten().collect() })
    }

    fn load(&self, counts: &Counts) -> Option<String> {
        let (start, running) = (counts.start?, counts.likely_to_run?);
        let (fullest, fit) = (size(counts.fullest_bytes?), counts.fit?);
        let tasks = if running == start {
            counted(start, "reducer")
        } else {
            format!("{} start and {} likely to run", grouped(start), grouped(running))
        };
        let is_even = fit != Fit::Skewed && counts.fullest_bytes? <= self.likely_bytes?.mid / i64::from(running.max(1));
        let whose = if running == 1 {
            ""
        } else if is_even {
            " each"
        } else {
            " in the fullest"
        };
        Some(format!("{tasks}, with {fullest}{whose}: {}", trial::verdict(fit)))
    }
}
