//! The whole report of `advise` for a terminal, with the reason for every number.

use super::tree::Detail;
use super::{Advise, Counts, StageView, Statement, trial};
use crate::advice::{Fit, Verdict};
use crate::base::number::{counted, grouped, size};
use crate::report::page::{Line, Page};
use crate::report::shared::{count_or_unknown, or_unknown, render_findings};
use crate::settings::key;

impl Advise {
    /// The short report, unless more is asked for. `explain` also adds each operator's rows and bytes.
    pub(crate) fn render(&self, explain: bool, page: &mut Page) {
        let has_extras = |it: &Statement| {
            !it.what_if.is_empty() || !it.trace.is_empty() || it.stages.iter().any(|stage| stage.observed.is_some())
        };
        if !explain && !self.statements.iter().any(has_extras) {
            return self.render_briefly(page);
        }
        self.statements.iter().for_each(|statement| statement.render(explain, page));
        self.context.render(page);
    }
}

impl Statement {
    fn render(&self, explain: bool, page: &mut Page) {
        page.title(&self.title_with_verdict());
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
        self.render_stages(if explain { Detail::Operators } else { Detail::Stages }, page);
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
        if self.has_reducers() {
            self.render_settings(page);
        }
        self.render_other_settings(page);
        if !self.recommended.is_empty() {
            page.blank();
            page.text(2, &format!("{} --format hql gives the SET lines.", self.limits()));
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

    /// Now, or as advised.
    pub(super) fn has_reducers(&self) -> bool {
        self.stages.iter().any(|stage| stage.reducers.is_some() || stage.advised.is_some())
    }

    /// The count of each stage with reducers, where it is known.
    pub(super) fn starts(&self) -> impl Iterator<Item = Option<i32>> {
        self.stages.iter().filter_map(|it| Some(it.reducers.as_ref()?.start))
    }

    pub(super) fn summary(&self) -> String {
        let starts: Vec<Option<i32>> = self.starts().collect();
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
    let all = counted(known.iter().copied().map(i64::from).sum::<i64>(), "reducer");
    let listed = known.iter().max().map(|&widest| match known.len() {
        1 => all,
        stages => format!("{all} in {stages} stages, with {} in the widest", grouped(widest)),
    });
    match (listed, starts.len() - known.len()) {
        (None, 0) => "Hive will start no reducers.".to_owned(),
        (None, 1) => "The number of reducers is unknown.".to_owned(),
        (None, unknown) => format!("Hive will run {unknown} stages with reducers, and their numbers are unknown."),
        (Some(listed), 0) => format!("Hive will start {listed}."),
        (Some(listed), unknown) => {
            format!(
                "Hive will start {listed}. The number of reducers is unknown in {}.",
                counted(unknown, "other stage")
            )
        }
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

    pub(super) fn load(&self, counts: &Counts) -> Option<String> {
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
