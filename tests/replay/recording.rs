//! Reads a `plans.txt`, which `lab/record plans` writes.
//!
//! ```text
//! profile 4.0-tez-vendor hive.execution.engine=tez hive.tez.auto.reducer.parallelism=true
//!
//! case by_city 3bf97266
//! on 4.0-tez-vendor 4.1-tez-vendor
//!   Map 1 | - | Map 3 BROADCAST | TS 900 7200 orders, MAPJOIN 900 9000, RS = -> Reducer 2
//!   Reducer 2 | 61..488 | Map 1 SIMPLE | GBY 40 400, FS =
//!   Map 3 | - | - | TS 40 400 stores, RS = -> Map 1, ^1 GBY 20 80, EVENT = -> Map 1
//! ```
//!
//! A case has its name and the start of its text's SHA-256. Each plan follows the profiles that give it; in its place
//! may stand `refused`. A stage has its name, its reducers, the edges into it, and its operators, depth first.
//!
//! - Reducers: `-` for none, `?` if Hive counts them at run time, `LOWEST..START` with auto parallelism, `in STAGE` for
//!   a sorted input that a merge join runs inside that stage, and `conditional` for a choice among MapReduce jobs.
//! - Edges have Tez's or Spark's type. `SEMIJOIN` brings a Bloom filter, and `CONTAINS` puts the stage in a union.
//! - An operator has its rows and bytes, or `=` for those of the one before it, and then its table or its target.
//!   `^N` starts another branch, below the first N operators of the current one.

use crate::plan::{Count, Edge, Operator, Plan, Stage};

pub struct Recording<'a> {
    pub profiles: Vec<Profile<'a>>,
    pub cases: Vec<Recorded<'a>>,
}

/// Its name is `RELEASE-ENGINE-VARIANT`.
pub struct Profile<'a> {
    pub name: &'a str,
    pub settings: Vec<(&'a str, &'a str)>,
}

pub struct Recorded<'a> {
    pub name: &'a str,
    pub digest: &'a str,
    /// The names of some profiles, and the text of their plan.
    answers: Vec<(&'a str, &'a str)>,
}

impl<'a> Recording<'a> {
    pub fn parse(text: &'a str) -> Self {
        let profile = |line: &'a str| {
            let mut words = line.strip_prefix("profile ")?.split(' ');
            Some(Profile { name: words.next()?, settings: words.filter_map(|it| it.split_once('=')).collect() })
        };
        let case = |block: &'a str| {
            let mut parts = block.trim_end().split("\non ");
            let (name, digest) =
                parts.next().and_then(|it| it.split_once(' ')).expect("a case has a name and a digest");
            Recorded { name, digest, answers: parts.map(|it| it.split_once('\n').unwrap_or((it, ""))).collect() }
        };
        Self {
            profiles: text.lines().map_while(profile).collect(),
            cases: text.split("\ncase ").skip(1).map(case).collect(),
        }
    }
}

impl Profile<'_> {
    pub fn release(&self) -> &str {
        self.name.split('-').next().unwrap_or_default()
    }

    pub fn engine(&self) -> &str {
        self.name.split('-').nth(1).unwrap_or_default()
    }
}

impl Recorded<'_> {
    pub fn is_answered(&self) -> bool {
        !self.answers.is_empty()
    }

    /// None where there is nothing to judge by: Hive was not asked, refused, or settles the plan only while it runs.
    pub fn plan(&self, profile: &Profile) -> Option<Plan> {
        let (_, text) = self.answers.iter().find(|(names, _)| names.split(' ').any(|it| it == profile.name))?;
        let lines: Vec<Line> = text.lines().map(Line::parse).collect();
        lines.iter().all(|it| it.name != "refused" && it.count != "conditional").then(|| plan_of(&lines))
    }
}

struct Line<'a> {
    name: &'a str,
    count: &'a str,
    /// Each sender, with the edge's type.
    edges: Vec<(&'a str, &'a str)>,
    operators: &'a str,
}

impl<'a> Line<'a> {
    fn parse(text: &'a str) -> Self {
        let mut fields = text.trim().split(" | ");
        let [name, count, edges, operators] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        // A stage's name has two words, and one of Spark's types has too.
        let edge = |text: &'a str| text.match_indices(' ').nth(1).map(|(at, _)| (&text[..at], &text[at + 1..]));
        Self { name, count, edges: edges.split(", ").filter_map(edge).collect(), operators }
    }

    fn table(&self) -> Option<&'a str> {
        let scan = self.operators.split(", ").next()?.strip_prefix("TS ")?;
        scan.rsplit(' ').next().filter(|it| it.parse::<i64>().is_err() && *it != "_dummy_table")
    }

    /// The reducer that it is a part of. A merged scan stays a stage of its own, as each table is in our plans.
    fn host(&self) -> Option<&'a str> {
        self.count.strip_prefix("in ").filter(|_| self.name.starts_with("Reducer"))
    }

    fn count(&self) -> Count {
        let (lowest, start) = self.count.split_once("..").unwrap_or((self.count, self.count));
        match (start.parse(), lowest.parse()) {
            (Ok(start), Ok(lowest)) if start != 0 => Count::Reducers { start, lowest },
            _ if self.count == "?" => Count::AtRunTime,
            _ => Count::Map,
        }
    }

    fn operators(&self) -> Vec<Operator> {
        let mut size = None;
        let operator = |text: &str| {
            let words: Vec<&str> = text.split(' ').skip_while(|it| it.starts_with('^')).collect();
            let figure = |at: usize| words.get(at)?.parse().ok();
            if words.get(1) != Some(&"=") {
                size = figure(1).zip(figure(2));
            }
            Operator::new(words[0], size)
        };
        self.operators.split_terminator(", ").map(operator).collect()
    }
}

/// Tez's unions are no stages: an edge from one counts as an edge from each of its members.
fn plan_of(lines: &[Line]) -> Plan {
    let kept: Vec<&Line> = lines.iter().filter(|it| !it.name.starts_with("Union") && it.host().is_none()).collect();
    let stage = |line: &&Line| {
        let mut edges = Vec::new();
        for &(sender, kind) in line.edges.iter().filter(|(_, kind)| *kind != "CONTAINS") {
            let is_shuffle = !["BROADCAST", "CUSTOM", "SEMIJOIN"].contains(&kind);
            let senders = (0..kept.len()).filter(|&at| is_within(kept[at], sender, lines));
            edges.extend(senders.map(|from| Edge { from, is_shuffle }));
        }
        let parts = lines.iter().filter(|it| it.name == line.name || it.host() == Some(line.name));
        Stage {
            name: line.name.to_owned(),
            table: line.table().map(str::to_owned),
            count: line.count(),
            edges,
            operators: parts.flat_map(Line::operators).collect(),
            believed_bytes: None,
        }
    };
    Plan { stages: kept.iter().map(stage).collect(), doubt: None }
}

fn is_within(line: &Line, name: &str, lines: &[Line]) -> bool {
    let mut unions = lines.iter().filter(|it| line.edges.contains(&(it.name, "CONTAINS")));
    line.name == name || unions.any(|union| is_within(union, name, lines))
}
