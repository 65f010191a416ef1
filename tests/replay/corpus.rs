//! The cases of a corpus, and our plans for them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use hivetune::{Options, Warehouse};
use ring::digest::{SHA256, digest};

use crate::plan::Plan;
use crate::recording::Profile;

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Any number of one-line SET statements, then one statement.
pub struct Case {
    text: String,
}

/// By name.
pub fn read_cases(folder: &Path) -> BTreeMap<String, Case> {
    let files = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut cases = BTreeMap::new();
    for file in files.filter(|it| it.extension().is_some_and(|it| it == "hql")) {
        let text = fs::read_to_string(file).unwrap();
        for (name, text) in text.split("-- case: ").skip(1).filter_map(|it| it.split_once('\n')) {
            let earlier = cases.insert(name.to_owned(), Case { text: format!("{}\n", text.trim()) });
            assert!(earlier.is_none(), "two cases are named {name}");
        }
    }
    cases
}

impl Case {
    /// As a recording has it.
    pub fn digest(&self) -> String {
        digest(&SHA256, self.text.as_bytes()).as_ref()[..4].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Our plan, or why we have none. Each case gets a session of its own, which starts with the case's settings.
    pub fn plan(&self, corpus: &str, profile: &Profile) -> Result<Plan, String> {
        let own_settings = self.text.lines().filter_map(setting);
        let settings = profile.settings.iter().copied().chain(own_settings);
        let mut options = Options::default();
        options.hive_version = Some(profile.release().to_owned());
        options.database = Some(corpus.to_owned());
        options.settings = settings.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        let sql: String = self.text.split_inclusive('\n').filter(|line| setting(line).is_none()).collect();

        let mut warehouse =
            Warehouse::from_snapshot(snapshot(corpus, profile), &options).map_err(|it| it.to_string())?;
        let planned = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| warehouse.plan(&sql)));
        let plans = planned.map_err(|_| "the planner panicked")?.map_err(|it| it.to_string())?;
        match plans.as_slice() {
            [planned] => planned.as_deref().map(Plan::of_ours).map_err(String::clone),
            _ => Err(format!("{} statements were planned", plans.len())),
        }
    }
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix("set ")?.trim_end().strip_suffix(';')?.split_once('=')?;
    Some((key.trim(), value.trim()))
}

/// The newest that was taken on the profile's release or before it, since some releases plan against an older metastore.
fn snapshot(corpus: &str, profile: &Profile) -> PathBuf {
    let name = format!("{}.snapshot", profile.release());
    let newest = |folder: PathBuf| {
        let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        files.filter(|it| it.extension().is_some_and(|it| it == "snapshot") && *it <= folder.join(&name)).max()
    };
    let recorded = path("tests/recorded").join(corpus);
    let folders = std::env::var("REPLAY_FROM").ok().map(PathBuf::from).into_iter().chain([recorded.clone()]);
    folders.filter_map(newest).next().unwrap_or_else(|| recorded.join(&name))
}
