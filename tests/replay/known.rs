//! A corpus's `known.txt`: for each case and profile, the strictest level at which we agree with Hive.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::level::Level;

const LEGEND: &str = "\
# How far each case agrees with Hive, with one mark for each profile. Marks may only rise; see lab/README.md.
# x refused by us, 0 planned, 1 reducer counts, 2 stages, 3 operators, 4 everything, . nothing to judge by
";
/// In the order of `Level::ALL`.
const MARKS: &str = "x01234";

#[derive(Default)]
pub struct Known {
    /// By case, and then by profile.
    levels: BTreeMap<String, BTreeMap<String, Level>>,
}

impl Known {
    pub fn parse(text: &str) -> Self {
        let mut lines = text.lines().filter(|it| !it.starts_with('#'));
        let profiles: Vec<&str> = lines.next().unwrap_or_default().split(' ').collect();
        let mut known = Self::default();
        for (marks, case) in lines.filter_map(|it| it.rsplit_once(' ')) {
            for (mark, profile) in marks.chars().filter(|&it| it != ' ').zip(&profiles) {
                if let Some(at) = MARKS.find(mark) {
                    known.raise(case, profile, Level::ALL[at]);
                }
            }
        }
        known
    }

    pub fn level(&self, case: &str, profile: &str) -> Option<Level> {
        self.levels.get(case)?.get(profile).copied()
    }

    pub fn raise(&mut self, case: &str, profile: &str, level: Level) {
        let kept = self.levels.entry(case.to_owned()).or_default().entry(profile.to_owned()).or_insert(level);
        *kept = level.max(*kept);
    }

    pub fn retain_cases(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.levels.retain(|case, _| is_kept(case));
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let profiles: BTreeSet<&str> = self.levels.values().flat_map(|it| it.keys().map(String::as_str)).collect();
        let profiles: Vec<&str> = profiles.into_iter().collect();
        writeln!(f, "{LEGEND}{}", profiles.join(" "))?;
        for (case, levels) in &self.levels {
            let mark = |profile: &&str| levels.get(*profile).map_or(".", |&it| &MARKS[it as usize..=it as usize]);
            for release in profiles.chunk_by(|a, b| a.split('-').next() == b.split('-').next()) {
                write!(f, "{} ", release.iter().map(mark).collect::<String>())?;
            }
            writeln!(f, "{case}")?;
        }
        Ok(())
    }
}
