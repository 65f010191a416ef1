//! A folder of scripts, and commands that run in it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Output, command, items, output_of};

pub const ONE_REDUCER: &str = "select * from orders order by total;\n";
pub const REFUSED: &str = "set hive.exec.paralel=true;\n";

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn of(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn run_in(&self, folder: impl AsRef<Path>, line: &str, variables: &[(&str, &str)]) -> Output {
        let mut command = command(&line.split(' ').collect::<Vec<_>>());
        command.current_dir(self.0.path().join(folder)).envs(variables.iter().copied());
        output_of(command, b"")
    }

    pub fn run(&self, line: &str) -> Output {
        self.run_in("", line, &[])
    }

    /// `FILE:LINE RULE` for each finding.
    pub fn findings(&self, line: &str) -> Vec<String> {
        listed(&self.run(&format!("{line} --format=json")))
    }
}

pub fn listed(output: &Output) -> Vec<String> {
    let report: serde_json::Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    let text = |it: &serde_json::Value| it.as_str().unwrap().to_owned();
    items(&report["findings"])
        .iter()
        .map(|it| format!("{}:{} {}", text(&it["file"]), it["line"], text(&it["rule"])))
        .collect()
}
