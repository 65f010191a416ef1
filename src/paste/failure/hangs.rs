//! What a log shows of a run that seems never to end: a sorter that stalls, or one reducer with most of the work.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::kinds::{Cause, Failure, Process, Usage};
use crate::base::text::pattern;

/// A sound sorter cuts its buffer into a few spans of many thousand records. Past this many, short ones are a stall.
const MANY_SPANS: i64 = 20;
const SHORT_SPAN: i64 = 100;
/// Among fewer reducers or rows than these, an uneven share is no trouble.
const FEW_REDUCERS: i64 = 4;
const FEW_ROWS: i64 = 100_000;
/// A last reducer counts as hot once it has run alone this long, and longer than all the others took.
const LONG_SECONDS: i64 = 10;
/// Hive repeats a line of progress at least this often.
const SECONDS_OF_LINE: i64 = 3;
const DAY: i64 = 86_400;

struct Patterns {
    span: Regex,
    task: Regex,
    progress: Regex,
    table_row: Regex,
    job: Regex,
    clock: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    span: pattern(r"(?:((?:Map|Reducer) \d+) -> [\w ]+: )?New Span(\d+)\.length = (\d+)"),
    task: pattern(r"TASK_FINISHED\]: vertexName=(Reducer \d+), taskId=(\w+)"),
    progress: pattern(r"(Reducer \d+): (\d+)(?:\(\+(\d+)[^)]*\))?/(\d+)"),
    table_row: pattern(r"(Reducer \d+)[ .]+(?:[a-z]+ +)?([A-Z]{6,}) +(\d+) +(\d+) "),
    job: pattern(r"(Stage-\d+) map = 100%, +reduce = (\d+)%"),
    clock: pattern(r"(\d\d):(\d\d):(\d\d)"),
});

/// How far a stage of reducers has come, in the reader's seconds.
struct Progress {
    started: i64,
    /// Since when all but one are done, with the place of that line.
    alone: Option<(i64, usize)>,
    /// The time of the last line that shows this, or of the first that shows it over.
    until: i64,
    is_over: bool,
}

#[derive(Default)]
struct Reader<'a> {
    /// The seconds since the first line of progress, and the last time of day that a line gave.
    now: i64,
    clock: Option<i64>,
    stages: BTreeMap<&'a str, Progress>,
    /// For each stage and task, its rows and the place of its line.
    rows: BTreeMap<&'a str, BTreeMap<&'a str, (i64, usize)>>,
    /// The stages that wait for their last reducer in the last table of vertices, which has no clock.
    waiting: BTreeMap<&'a str, usize>,
    stall: Option<(usize, Failure)>,
}

/// Each with its place in the log.
pub fn read(log: &str) -> Vec<(usize, Failure)> {
    let (mut reader, mut at) = (Reader::default(), 0);
    for line in log.split_inclusive('\n') {
        reader.line(line, at);
        at += line.len();
    }
    let hot = reader.hot_by_rows().or_else(|| reader.hot_by_time());
    reader.stall.into_iter().chain(hot).collect()
}

fn number(text: &str) -> i64 {
    text.parse().unwrap_or(0)
}

/// The groups of a match, which outlive it.
fn groups<'a, const N: usize>(found: &regex_lite::Captures<'a>) -> [&'a str; N] {
    std::array::from_fn(|at| found.get(at + 1).map_or("", |it| it.as_str()))
}

fn hot(stage: &str, counts: Option<Usage>) -> Failure {
    let vertex = stage.starts_with("Reducer").then(|| stage.to_owned());
    Failure { counts, ..Failure::new(Cause::HotReducer, Process::Reducer, vertex) }
}

impl<'a> Reader<'a> {
    /// The plain searches spare most lines the patterns.
    fn line(&mut self, line: &'a str, at: usize) {
        if line.contains("New Span") {
            self.stall = self.stall.take().or_else(|| Some((at, stall(line)?)));
        } else if let Some((head, rest)) = line.split_once("REDUCE_INPUT_RECORDS=") {
            let Some([stage, task]) = PATTERNS.task.captures(head).as_ref().map(groups) else { return };
            let rows = number(rest.split(|it: char| !it.is_ascii_digit()).next().unwrap_or_default());
            self.rows.entry(stage).or_default().insert(task, (rows, at));
        } else if line.contains("reduce = ") {
            let Some([stage, percent]) = PATTERNS.job.captures(line).as_ref().map(groups) else { return };
            self.tick(line);
            self.note(stage, (95..100).contains(&number(percent)), at);
        } else if line.contains("Reducer ") && !line.contains("PipelinedSorter") {
            self.tez_progress(line, at);
        }
    }

    fn tez_progress(&mut self, line: &'a str, at: usize) {
        let is_last = |done: &str, total: &str| number(total) >= FEW_REDUCERS && number(done) == number(total) - 1;
        if let Some([stage, status, total, done]) = PATTERNS.table_row.captures(line).as_ref().map(groups) {
            self.waiting.remove(stage);
            self.waiting.extend((status == "RUNNING" && is_last(done, total)).then_some((stage, at)));
            return;
        }
        let all: Vec<[&str; 4]> = PATTERNS.progress.captures_iter(line).map(|found| groups(&found)).collect();
        if !all.is_empty() {
            self.tick(line);
        }
        for [stage, done, _, total] in
            all.into_iter().filter(|[_, done, running, _]| number(done).max(number(running)) > 0)
        {
            self.note(stage, is_last(done, total), at);
        }
    }

    fn tick(&mut self, line: &str) {
        let seconds =
            |[hours, minutes, seconds]: [&str; 3]| (number(hours) * 60 + number(minutes)) * 60 + number(seconds);
        let clock = PATTERNS.clock.captures(line).as_ref().map(groups).map(seconds);
        let passed = clock.zip(self.clock).map_or(SECONDS_OF_LINE, |(is, was)| (is - was).rem_euclid(DAY));
        // Lines of several threads are not quite in order.
        if passed < DAY / 2 {
            (self.now, self.clock) = (self.now + passed, clock);
        }
    }

    fn note(&mut self, stage: &'a str, is_alone: bool, at: usize) {
        let now = self.now;
        let progress =
            self.stages.entry(stage).or_insert(Progress { started: now, alone: None, until: now, is_over: false });
        if is_alone {
            progress.alone.get_or_insert((now, at));
        }
        if progress.alone.is_some() && !progress.is_over {
            (progress.until, progress.is_over) = (now, !is_alone);
        }
    }

    fn hot_by_rows(&self) -> Option<(usize, Failure)> {
        self.rows.iter().filter(|(_, tasks)| tasks.len() as i64 >= FEW_REDUCERS).find_map(|(stage, tasks)| {
            let (all, &(most, at)) =
                (tasks.values().map(|it| it.0).fold(0, i64::saturating_add), tasks.values().max()?);
            (most > all / 2 && most >= FEW_ROWS).then(|| (at, hot(stage, Some(Usage { used: most, limit: all }))))
        })
    }

    fn hot_by_time(&self) -> Option<(usize, Failure)> {
        let timed = self.stages.iter().find_map(|(stage, Progress { started, alone, until, .. })| {
            let (since, at) = (*alone)?;
            (until - since >= LONG_SECONDS.max(since - started)).then_some((stage, at))
        });
        let (stage, at) = timed.or(self.waiting.iter().map(|(stage, at)| (stage, *at)).next())?;
        Some((at, hot(stage, None)))
    }
}

fn stall(line: &str) -> Option<Failure> {
    let [vertex, span, length] = groups(&PATTERNS.span.captures(line)?);
    let vertex = Some(vertex.to_owned()).filter(|it| !it.is_empty());
    (number(span) >= MANY_SPANS && number(length) < SHORT_SPAN)
        .then(|| Failure::new(Cause::SorterStall, Process::Task, vertex))
}
