//! Every case in `tests/corpus`, against the plan that real Hive made for it. No case may agree less than is known.
//!
//! | Variable | Does |
//! | --- | --- |
//! | `REPLAY_PROFILE=TEXT` | Replays only the profiles whose names hold the text |
//! | `REPLAY_CASE=NAME` | Replays only that case, and prints both plans |
//! | `REPLAY_LIST=1` | Prints the first departure of every case whose operators differ, and each mark |
//! | `REPLAY_FROM=FOLDER` | Takes the cases, `plans.txt` and any snapshots from there, as `lab/depart` does for a new query |
//! | `UPDATE_KNOWN=1` | Writes the new cases, and those that got better, to `known.txt` |

mod corpus;
mod departure;
mod known;
mod level;
mod plan;
mod recording;

use std::collections::BTreeMap;
use std::env::var;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use corpus::{Case, path};
use departure::Pairing;
use known::Known;
use level::Level;
use plan::{Count, Plan};
use recording::{Profile, Recording};

#[test]
fn shop() {
    replay("shop");
}

#[test]
fn nightly() {
    replay("nightly");
}

#[test]
fn daily() {
    replay("daily");
}

#[test]
fn transactional() {
    replay("transactional");
}

#[test]
fn random_single() {
    replay("random_single");
}

#[test]
fn random_joins() {
    replay("random_joins");
}

#[test]
fn keys() {
    replay("keys");
}

#[test]
fn random_wide() {
    replay("random_wide");
}

#[test]
#[ignore = "needs `lab/record texts`"]
fn suite() {
    replay("suite");
}

#[test]
#[ignore = "needs `lab/record texts`"]
fn tpch() {
    replay("tpch");
}

#[test]
#[ignore = "needs `lab/record texts`"]
fn tpcds() {
    replay("tpcds");
}

#[test]
#[ignore = "needs `lab/record texts`"]
fn tpcds_by_day() {
    replay("tpcds_by_day");
}

/// One case under one profile.
struct Outcome<'a> {
    case: &'a str,
    profile: &'a Profile<'a>,
    hive: Plan,
    ours: Result<Plan, String>,
    level: Level,
}

fn replay(corpus: &str) {
    let elsewhere = var("REPLAY_FROM").ok().map(PathBuf::from);
    let [texts, recorded] =
        ["tests/corpus", "tests/recorded"].map(|it| elsewhere.clone().unwrap_or_else(|| path(it).join(corpus)));
    let (cases, plans) = (corpus::read_cases(&texts), fs::read_to_string(recorded.join("plans.txt")).unwrap());
    let recording = Recording::parse(&plans);
    assert_up_to_date(corpus, &cases, &recording);

    let (only_profile, only_case) = (var("REPLAY_PROFILE").unwrap_or_default(), var("REPLAY_CASE").ok());
    let mut outcomes = Vec::new();
    for profile in recording.profiles.iter().filter(|it| it.name.contains(&only_profile)) {
        for case in recording.cases.iter().filter(|it| only_case.as_ref().is_none_or(|name| name == it.name)) {
            if let Some(hive) = case.plan(profile) {
                outcomes.push(Outcome::new(case.name, profile, hive, cases[case.name].plan(corpus, profile)));
            }
        }
    }

    if only_case.is_some() {
        outcomes.iter().for_each(|it| show(&it.comparison()));
    } else {
        assert!(!outcomes.is_empty() || !only_profile.is_empty(), "{corpus} has nothing to judge by");
        if var("REPLAY_LIST").is_ok() {
            let differing =
                outcomes.iter().filter(|it| !it.is_exact() && it.level < Level::Operators || it.doubt().is_some());
            differing.for_each(|it| show(&format!("{corpus} {}\n", it.line())));
        }
        show(&summary(corpus, &outcomes));
    }
    if elsewhere.is_none() {
        check_against_known(corpus, &cases, &outcomes);
    }
}

fn assert_up_to_date(corpus: &str, cases: &BTreeMap<String, Case>, recording: &Recording) {
    assert!(!cases.is_empty(), "{corpus} has no cases; run `lab/record texts`");
    let answered = recording.cases.iter().filter(|it| it.is_answered());
    let mut digests: BTreeMap<&str, &str> = answered.map(|it| (it.name, it.digest)).collect();
    let changed = cases.iter().filter(|(name, case)| digests.remove(name.as_str()) != Some(&case.digest()));
    let mut names: Vec<&str> = changed.map(|(name, _)| name.as_str()).collect();
    names.extend(digests.into_keys());
    assert!(names.is_empty(), "{names:?} are new, changed or gone; run `lab/record plans --corpus {corpus}`");
}

fn check_against_known(corpus: &str, cases: &BTreeMap<String, Case>, outcomes: &[Outcome]) {
    let file = path("tests/recorded").join(corpus).join("known.txt");
    let mut known = Known::parse(&fs::read_to_string(&file).unwrap_or_default());
    let (mut worse, mut better, mut new) = (Vec::new(), 0, 0);
    for outcome in outcomes {
        match known.level(outcome.case, outcome.profile.name) {
            Some(level) if outcome.level < level => worse.push(format!("{}; it had {level:?}", outcome.line())),
            Some(level) => better += usize::from(outcome.level > level),
            None => new += 1,
        }
        known.raise(outcome.case, outcome.profile.name, outcome.level);
    }
    let is_updating = var("UPDATE_KNOWN").is_ok();
    if is_updating {
        known.retain_cases(|name| cases.contains_key(name));
        fs::write(file, known.to_string()).unwrap();
    } else if better > 0 {
        show(&format!("{better} plans of {corpus} got better; UPDATE_KNOWN=1 keeps them so\n"));
    }
    assert!(worse.is_empty(), "{} plans of {corpus} got worse:\n{}", worse.len(), worse.join("\n"));
    assert!(is_updating || new == 0, "{new} plans of {corpus} are new; UPDATE_KNOWN=1 adds them to known.txt");
}

impl<'a> Outcome<'a> {
    fn new(case: &'a str, profile: &'a Profile, mut hive: Plan, mut ours: Result<Plan, String>) -> Self {
        if profile.engine() == "spark" {
            // A hash table goes from one Spark job to the next as a file, so Hive has no edge for it.
            let stages = hive.stages.iter_mut().chain(ours.iter_mut().flat_map(|it| &mut it.stages));
            stages.for_each(|stage| stage.edges.retain(|edge| edge.is_shuffle));
        }
        let lacks_table = |plan: &Plan| plan.stages.iter().any(|it| it.count == Count::Map && it.table.is_none());
        if lacks_table(&hive) && !ours.as_ref().is_ok_and(lacks_table) {
            // Before 4.0, Hive copies a scan that feeds a union, and the copy has lost its table.
            let stages = hive.stages.iter_mut().chain(ours.iter_mut().flat_map(|it| &mut it.stages));
            stages.for_each(|stage| stage.table = None);
        }
        let level = ours.as_ref().map_or(Level::Refused, |ours| Level::of(&hive, ours));
        Self { case, profile, hive, ours, level: level.min(Level::best_on(profile.engine())) }
    }

    fn is_exact(&self) -> bool {
        self.level == Level::best_on(self.profile.engine())
    }

    fn doubt(&self) -> Option<&str> {
        self.ours.as_ref().ok()?.doubt.as_deref()
    }

    fn line(&self) -> String {
        let counts = |plan: &Plan| {
            let each = plan.starting_counts().into_iter().map(|it| it.map_or("?".to_owned(), |it| it.to_string()));
            each.collect::<Vec<_>>().join(", ")
        };
        let departure = match &self.ours {
            Err(reason) => reason.lines().next().unwrap_or_default().to_owned(),
            Ok(_) if self.is_exact() => "we agree".to_owned(),
            Ok(ours) if self.profile.engine() == "mr" => {
                format!("Hive has [{}] where we have [{}]", counts(&self.hive), counts(ours))
            }
            Ok(ours) => (Pairing::new(&self.hive.essence(), &ours.essence()).departure())
                .or_else(|| Pairing::new(&self.hive, ours).departure())
                .unwrap_or_else(|| "the size that we report for a stage is not that of its shuffle".to_owned()),
        };
        let mark = self.doubt().map(|doubt| format!(" (marked: {doubt})")).unwrap_or_default();
        format!("{} {} {:?}: {departure}{mark}", self.profile.name, self.case, self.level)
    }

    fn comparison(&self) -> String {
        let plans = Pairing::new(&self.hive, self.ours.as_ref().unwrap_or(&Plan::default())).side_by_side();
        format!("\n{plans}\n{}\n", self.line())
    }
}

/// For each profile, the plans that reach each level, those with a mark, and those with a wrong count and no mark.
fn summary(corpus: &str, outcomes: &[Outcome]) -> String {
    let mut table = format!(
        "\n{corpus:18} cases      planned       counts       stages    operators   everything       marked  wrong, unmarked\n"
    );
    for outcomes in outcomes.chunk_by(|a, b| a.profile.name == b.profile.name) {
        let profile = outcomes[0].profile;
        table += &format!("{:18} {:5}", profile.name, outcomes.len());
        let count = |is_counted: &dyn Fn(&Outcome) -> bool| outcomes.iter().filter(|it| is_counted(it)).count();
        let cell = |count: usize| format!(" {count:6} {:3} %", 100 * count / outcomes.len());
        for &level in &Level::ALL[1..] {
            let is_judged = level <= Level::best_on(profile.engine());
            table += &format!("{:13}", if is_judged { cell(count(&|it| it.level >= level)) } else { String::new() });
        }
        let missed = count(&|it| it.level == Level::Planned && it.doubt().is_none());
        let share = 100.0 * missed as f64 / outcomes.len() as f64;
        table += &format!("{} {missed:8} {share:5.1} %\n", cell(count(&|it| it.doubt().is_some())));
    }
    table
}

/// Prints past the test harness, which hides what a test that passes has printed.
fn show(text: &str) {
    std::io::stdout().write_all(text.as_bytes()).unwrap();
}
