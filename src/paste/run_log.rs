//! What a query's output or log shows of its run: Tez's counters, the tables of vertices, and MapReduce's counts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::text::pattern;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// By the names that our stages have, such as `Reducer 2` and `Job 1 reduce`.
    pub vertices: BTreeMap<String, Vertex>,
    /// `OUTPUT_BYTES` of all vertices together.
    pub bytes: Option<i64>,
    pub tasks: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vertex {
    pub tasks: Option<i64>,
    pub records_out: Option<i64>,
    pub bytes_out: Option<i64>,
    /// Where `tez.task.generate.counters.per.io` is on.
    pub bytes_to: BTreeMap<String, i64>,
}

/// The patterns are for short lines; a longer one is some other log entry.
const LONGEST_LINE: usize = 4000;

struct Patterns {
    query: Regex,
    group: Regex,
    counter: Regex,
    table_row: Regex,
    progress: Regex,
    job: Regex,
}

#[derive(Default)]
struct Reader {
    runs: Vec<Run>,
    query: String,
    /// The edge whose counters are being listed, if the group is that of one.
    edge: Option<(String, String)>,
    is_in_totals: bool,
    /// MapReduce's own names for the jobs that have reducers, in order.
    jobs: Vec<String>,
}

/// A run for each query that shows any figure.
pub fn read_runs(text: &str) -> Vec<Run> {
    static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
        query: pattern(r"(?:Query ID = |queryId=)([\w.-]+)"),
        group: pattern(r"TaskCounter(?:_(\w+_\d+)_(INPUT|OUTPUT)_(\w+))?:?$"),
        counter: pattern(
            r"\b(OUTPUT_BYTES|NUM_SUCCEEDED_TASKS|Map output bytes|Map output records|RECORDS_OUT_INTERMEDIATE_\w+|GROUPED_INPUT_SPLITS_\w+)\s*[:=]\s*([\d,]+)",
        ),
        table_row: pattern(
            r"\b((?:Map|Reducer) \d+)[ .]+(?:(?:container|llap|uber) +)?([A-Z]{6,} +)?((?:[\d,.]+ +){4,}[\d,.]+)$",
        ),
        progress: pattern(r"\b((?:Map|Reducer) \d+): \d+(?:\([^)]*\))?/(\d+)"),
        job: pattern(r"(Stage-\d+): (?:number of mappers: |Map: )(\d+);? +(?:number of reducers|Reduce): (\d+)"),
    });
    let mut reader = Reader { runs: vec![Run::default()], is_in_totals: true, ..Reader::default() };
    text.lines()
        .filter(|line| line.len() < LONGEST_LINE)
        .for_each(|line| reader.line(line.trim_end_matches([' ', '\t', '\r', '|']), &PATTERNS));
    reader.runs.retain(|run| *run != Run::default());
    reader.runs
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

    fn line(&mut self, line: &str, patterns: &Patterns) {
        if let Some(found) = patterns.query.captures(line).filter(|found| found[1] != self.query) {
            (self.query, self.jobs) = (found[1].to_owned(), Vec::new());
            self.runs.push(Run::default());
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
        } else if let Some(found) = patterns.job.captures(line).filter(|found| &found[3] != "0") {
            let job = self.job(&found[1]);
            self.vertex(&format!("Job {job} map")).tasks = number(&found[2]);
            self.vertex(&format!("Job {job} reduce")).tasks = number(&found[3]);
        } else if let Some((_, count)) = line.split_once("Estimated from input data size: ") {
            let name = format!("Job {} reduce", self.jobs.len() + 1);
            self.vertex(&name).tasks = number(count);
        } else {
            patterns.progress.captures_iter(line).for_each(|found| self.vertex(&found[1]).tasks = number(&found[2]));
        }
    }

    fn job(&mut self, stage: &str) -> usize {
        if !self.jobs.iter().any(|it| it == stage) {
            self.jobs.push(stage.to_owned());
        }
        self.jobs.iter().position(|it| it == stage).map_or(1, |at| at + 1)
    }

    fn counter(&mut self, name: &str, value: Option<i64>) {
        let mapper = format!("Job {} map", self.jobs.len().max(1));
        match (name, self.edge.clone().zip(value)) {
            ("OUTPUT_BYTES", Some(((from, to), bytes))) => _ = self.vertex(&from).bytes_to.insert(to, bytes),
            ("OUTPUT_BYTES", None) if self.is_in_totals => self.run().bytes = value,
            ("NUM_SUCCEEDED_TASKS", _) => self.run().tasks = value,
            ("Map output bytes", _) => self.vertex(&mapper).bytes_out = value,
            ("Map output records", _) => self.vertex(&mapper).records_out = value,
            _ if let Some(vertex) = name.strip_prefix("RECORDS_OUT_INTERMEDIATE_") => {
                self.vertex(vertex).records_out = value
            }
            _ if let Some(vertex) = name.strip_prefix("GROUPED_INPUT_SPLITS_") => self.vertex(vertex).tasks = value,
            _ => {}
        }
    }
}
