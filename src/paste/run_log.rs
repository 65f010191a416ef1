//! What a query's output or log shows of its run: Tez's counters, the tables of vertices, and MapReduce's counts.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::failure::{self, Failure};
use crate::base::text::pattern;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// By the names that our stages have, such as `Reducer 2` and `Job 1 reduce`.
    pub vertices: BTreeMap<String, Vertex>,
    /// `OUTPUT_BYTES` of all vertices together.
    pub bytes: Option<i64>,
    pub tasks: Option<i64>,
    /// Hive's own names for MapReduce's `Job 1`, `Job 2` and so on, which are those that have reducers.
    pub jobs: Vec<String>,
    pub failures: Vec<Failure>,
    /// A line with other totals than the ones before it, which are then of two runs.
    pub second_totals: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vertex {
    pub tasks: Option<i64>,
    /// To all the vertices that it feeds together.
    pub records_out: Option<i64>,
    /// To each of them, where `tez.task.generate.counters.per.io` is on.
    pub sent_to: BTreeMap<String, Traffic>,
    /// From all the mappers of a MapReduce job.
    pub received: Traffic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub records: Option<i64>,
    pub bytes: Option<i64>,
}

/// The patterns are for short lines; a longer one is some other log entry.
const LONGEST_LINE: usize = 4000;

struct Patterns {
    query: Regex,
    command: Regex,
    group: Regex,
    counter: Regex,
    table_row: Regex,
    progress: Regex,
    job: Regex,
}

#[derive(Default)]
struct Reader {
    runs: Vec<Run>,
    /// Where each run after the first begins, as an offset and a line.
    starts: Vec<(usize, usize)>,
    /// Those of the line at hand.
    place: (usize, usize),
    query: String,
    /// The ids of the commands that have begun. A log may speak of others too.
    begun: HashSet<String>,
    has_ended: bool,
    /// The edge whose counters are being listed, if the group is that of one.
    edge: Option<(String, String)>,
    is_in_totals: bool,
    /// The number of the MapReduce job whose counters are being listed, if it has reducers.
    job: Option<usize>,
}

/// A run for each query that shows any figure.
pub fn read_runs(text: &str) -> Vec<Run> {
    static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
        query: pattern(r"Query ID = ([\w.-]+)"),
        command: pattern(r"(Executing|Completed executing) command\(queryId=([\w.-]+)"),
        group: pattern(r"TaskCounter(?:_(\w+_\d+)_(INPUT|OUTPUT)_(\w+))?:?$"),
        counter: pattern(
            r"\b(OUTPUT_BYTES|OUTPUT_RECORDS|NUM_SUCCEEDED_TASKS|Map output bytes|Map output records|RECORDS_OUT_INTERMEDIATE_\w+|GROUPED_INPUT_SPLITS_\w+)\s*[:=]\s*([\d,]+)",
        ),
        table_row: pattern(
            r"\b((?:Map|Reducer) \d+)[ .]+(?:(?:container|llap|uber) +)?([A-Z]{6,} +)?((?:[\d,.]+ +){4,}[\d,.]+)$",
        ),
        progress: pattern(r"\b((?:Map|Reducer) \d+): \d+(?:\([^)]*\))?/(\d+)"),
        job: pattern(r"(Stage-\d+): (?:number of mappers: |Map: )(\d+);? +(?:number of reducers|Reduce): (\d+)"),
    });
    let mut reader = Reader { runs: vec![Run::default()], is_in_totals: true, job: Some(1), ..Reader::default() };
    let mut offset = 0;
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        reader.place = (offset, number);
        offset += line.len();
        // The log of Tez's master gives the counters of each task and vertex, which are no totals.
        if line.len() < LONGEST_LINE && !line.contains("[HISTORY]") {
            reader.line(line.trim_end_matches([' ', '\t', '\r', '\n', '|']), &PATTERNS);
        }
    }
    let starts = [&[(0, 1)], &reader.starts[..], &[(text.len(), 0)]].concat();
    for (run, ends) in reader.runs.iter_mut().zip(starts.windows(2)) {
        run.failures = failure::read(&text[ends[0].0..ends[1].0], ends[0].1);
    }
    reader.runs.retain(|run| *run != Run::default());
    reader.runs
}

impl Run {
    /// With MapReduce's jobs numbered as in a plan that has these stages. None if it ran one that the plan lacks.
    pub fn numbered_as(&self, stages: &[String]) -> Option<Self> {
        let mut renumbered = self.clone();
        renumbered.vertices.retain(|_, _| self.jobs.is_empty());
        for (stage, own) in self.jobs.iter().zip(1..) {
            let number = stages.iter().position(|it| it == stage)? + 1;
            for part in ["map", "reduce"] {
                let vertex = self.vertices.get(&format!("Job {own} {part}")).cloned();
                renumbered.vertices.extend(vertex.map(|it| (format!("Job {number} {part}"), it)));
            }
        }
        Some(renumbered)
    }
}

fn number(text: &str) -> Option<i64> {
    text.replace(',', "").parse().ok()
}

impl Reader {
    fn run(&mut self) -> &mut Run {
        self.runs.last_mut().expect("there is a first run")
    }

    fn vertex(&mut self, name: &str) -> &mut Vertex {
        self.run().vertices.entry(name.replace('_', " ")).or_default()
    }

    fn start_run(&mut self) {
        self.runs.push(Run::default());
        self.starts.push(self.place);
        (self.edge, self.is_in_totals, self.job, self.has_ended) = (None, true, Some(1), false);
    }

    fn line(&mut self, line: &str, patterns: &Patterns) {
        if let Some(found) = patterns.query.captures(line) {
            if std::mem::replace(&mut self.query, found[1].to_owned()) != found[1] {
                self.start_run();
            }
        } else if let Some(found) = patterns.command.captures(line) {
            // The error of a command follows its end, so the run goes on until the next one begins.
            if &found[1] == "Executing" {
                if self.begun.insert(found[2].to_owned()) && self.has_ended {
                    self.query = found[2].to_owned();
                    self.start_run();
                }
            } else {
                self.has_ended |= self.begun.contains(&found[2]);
            }
        } else if let Some(found) = patterns.group.captures(line) {
            self.is_in_totals = found.get(1).is_none();
            self.edge = found
                .get(2)
                .filter(|it| it.as_str() == "OUTPUT")
                .map(|_| (found[1].to_owned(), found[3].replace('_', " ")));
        } else if let Some(found) = patterns.counter.captures(line) {
            self.counter(&found[1], number(&found[2]));
        } else if let Some(found) = patterns.table_row.captures(line) {
            // The progress table has a status. The summary ends with the records, and up to 2.0 begins with the tasks.
            let figures: Vec<&str> = found[3].split_whitespace().collect();
            let vertex = self.vertex(&found[1]);
            if found.get(2).is_some() || figures.len() > 5 {
                vertex.tasks = number(figures[0]);
            }
            if found.get(2).is_none() {
                vertex.records_out = number(figures[figures.len() - 1]);
            }
        } else if let Some(found) = patterns.job.captures(line) {
            self.job = (&found[3] != "0").then(|| self.number_of(&found[1]));
            if let Some(job) = self.job {
                self.vertex(&format!("Job {job} map")).tasks = number(&found[2]);
                self.vertex(&format!("Job {job} reduce")).tasks = number(&found[3]);
            }
        } else if let Some((_, count)) = line.split_once("Estimated from input data size: ") {
            let name = format!("Job {} reduce", self.run().jobs.len() + 1);
            self.vertex(&name).tasks = number(count);
        } else {
            patterns.progress.captures_iter(line).for_each(|found| self.vertex(&found[1]).tasks = number(&found[2]));
        }
    }

    fn number_of(&mut self, stage: &str) -> usize {
        let jobs = &mut self.run().jobs;
        if !jobs.iter().any(|it| it == stage) {
            jobs.push(stage.to_owned());
        }
        jobs.iter().position(|it| it == stage).map_or(1, |at| at + 1)
    }

    fn counter(&mut self, name: &str, value: Option<i64>) {
        let reducer = self.job.map(|job| format!("Job {job} reduce"));
        match (name, self.edge.clone(), reducer) {
            ("OUTPUT_BYTES", Some((from, to)), _) => self.vertex(&from).sent_to.entry(to).or_default().bytes = value,
            ("OUTPUT_RECORDS", Some((from, to)), _) => {
                self.vertex(&from).sent_to.entry(to).or_default().records = value
            }
            ("OUTPUT_BYTES", None, _) if self.is_in_totals => {
                let (line, run) = (self.place.1, self.run());
                run.second_totals = run.second_totals.or(run.bytes.filter(|_| run.bytes != value).map(|_| line));
                run.bytes = value;
            }
            // A job that merges the query's files may follow, with tasks of its own.
            ("NUM_SUCCEEDED_TASKS", ..) => self.run().tasks = self.run().tasks.or(value),
            ("Map output bytes", _, Some(reducer)) => self.vertex(&reducer).received.bytes = value,
            ("Map output records", _, Some(reducer)) => self.vertex(&reducer).received.records = value,
            _ if let Some(vertex) = name.strip_prefix("RECORDS_OUT_INTERMEDIATE_") => {
                self.vertex(vertex).records_out = value
            }
            _ if let Some(vertex) = name.strip_prefix("GROUPED_INPUT_SPLITS_") => self.vertex(vertex).tasks = value,
            _ => {}
        }
    }
}
