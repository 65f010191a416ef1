//! The commands and links in the docs and in `--help`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::support::{path, run};

const COMMANDS: [&str; 10] =
    ["advise", "check", "describe", "audit", "snapshot", "lint", "settings", "demo", "completions", "man"];

fn pages() -> Vec<(PathBuf, String)> {
    let manual = fs::read_dir(path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let manual = manual.filter(|file| file.extension().is_some_and(|it| it == "md"));
    let files = manual.chain(["README.md", "CHANGELOG.md", "lab/README.md"].map(path));
    files.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// The text of each block of code that begins with `opening`.
fn blocks<'a>(page: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(opening).skip(1).map(|rest| rest.split_once("```").unwrap().0)
}

/// Runs a line as a user would, in a folder that has the files which the docs speak of. `--metastore` is the demo.
fn shell(line: &str, folder: &std::path::Path) -> std::process::Output {
    let wrapper = r#"hivetune() { case "$*" in *--demo*|*--desc*|*--snapshot*|*--plan*|lint*|demo*|settings*|man*|completions*) "$BIN" "$@";; *) "$BIN" "$@" --snapshot sales.snapshot;; esac; }"#;
    let line = regex_lite::Regex::new(r" --metastore \S+| --(user|ca-file|cert-file|key-file) \S+")
        .unwrap()
        .replace_all(line, "");
    shell_with(wrapper, &line, folder)
}

/// `wrapper` defines `hivetune` in terms of `$BIN`.
fn shell_with(wrapper: &str, line: &str, folder: &std::path::Path) -> std::process::Output {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &format!("{wrapper}\n{line}")]).env_clear().env("BIN", env!("CARGO_BIN_EXE_hivetune"));
    command.env("HOME", folder).current_dir(folder).output().unwrap()
}

fn folder_of_a_user() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let snapshot = fs::read_to_string(path("data/demo.snapshot"))
        .unwrap()
        .replace("\"shop\"", "\"sales\"")
        .replace("\"shop.", "\"sales.");
    let sample = crate::support::sample_text;
    for (name, text) in [
        ("sales.snapshot", snapshot.clone()),
        ("monday.snapshot", snapshot),
        ("job.hql", "use sales; select status, count(*) from orders group by status;".into()),
        ("nightly.hql", run(&["demo"]).stdout),
        ("jobs/daily.hql", "set hive.exec.reducers.max=200;".into()),
        (".hiverc", sample("15")),
        ("explain.txt", sample("real/4.0-cli-explain")),
        ("run.log", sample("real/4.0-log-counters")),
        ("trips.txt", sample("01")),
        ("city.txt", sample("09")),
        ("set-v.txt", sample("14")),
        ("hive-site.xml", "<configuration/>".into()),
        ("yarn-site.xml", "<configuration/>".into()),
        ("conf/hive-site.xml", "<configuration/>".into()),
        (".zfunc/_", String::new()),
        (".local/share/bash-completion/completions/_", String::new()),
    ] {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
    }
    folder
}

/// All but the one on the first job, whose commands run in that example's folder.
fn pages_for_any_folder() -> Vec<String> {
    pages().into_iter().filter(|(file, _)| !file.ends_with("first-job.md")).map(|(_, text)| text).collect()
}

/// `shown` has `...` where it leaves lines out.
#[track_caller]
fn assert_shown(shown: &str, output: std::process::Output) {
    let printed = String::from_utf8(output.stdout).unwrap();
    shown.split("...\n").for_each(|part| assert!(printed.contains(part), "{part}\nis not in\n{printed}"));
}

#[test]
fn every_command_in_the_docs_and_the_help_runs() {
    let folder = folder_of_a_user();
    let helps = COMMANDS.map(|command| run(&[command, "--help"]).stdout.split_once("Examples:").unwrap().1.to_owned());
    let texts: Vec<String> = pages_for_any_folder().iter().map(|text| text.replace("\\\n", "")).chain(helps).collect();
    let lines = texts.iter().flat_map(|text| text.lines()).map(|line| line.trim_start().trim_start_matches("$ "));
    let is_command =
        |line: &&str| line.strip_prefix("hivetune ").is_some_and(|rest| COMMANDS.iter().any(|it| rest.starts_with(it)));
    let lines: Vec<&str> = lines.filter(is_command).collect();
    assert!(lines.len() > 40);
    for line in lines {
        let output = shell(&line.replace("/etc/hive/", "").replace(" | man -l -", ""), folder.path());
        assert!(output.status.code() < Some(2), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn the_docs_show_what_the_command_prints() {
    let (folder, pages) = (folder_of_a_user(), pages_for_any_folder());
    let examples: Vec<&str> = pages.iter().flat_map(|page| blocks(page, "```text\n$ ")).collect();
    assert!(examples.len() > 1);
    for (line, shown) in examples.iter().map(|it| it.split_once('\n').unwrap()) {
        assert_shown(shown, shell(line, folder.path()));
    }
}

#[test]
fn the_first_job_goes_as_its_page_says() {
    let (page, folder) = (fs::read_to_string(path("docs/first-job.md")).unwrap(), tempfile::tempdir().unwrap());
    for file in fs::read_dir(path("examples/first-job")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let steps: Vec<&str> = blocks(&page, "```text\n$ ").collect();
    assert!(steps.len() > 4);
    for (line, shown) in steps.iter().map(|it| it.split_once('\n').unwrap()) {
        let output = shell_with(r#"hivetune() { "$BIN" "$@"; }"#, line, folder.path());
        assert!(output.status.success(), "{line}");
        assert_shown(shown, output);
    }
}

#[test]
fn links_lead_somewhere() {
    let link = regex_lite::Regex::new(r"\]\(([^)#:]*)(?:#([^)]+))?\)").unwrap();
    for (file, text) in pages() {
        for found in link.captures_iter(&text) {
            let target = if found[1].is_empty() { file.clone() } else { file.parent().unwrap().join(&found[1]) };
            assert!(target.exists(), "{}: {}", file.display(), &found[0]);
            let has = |anchor: &str| {
                fs::read_to_string(&target)
                    .unwrap()
                    .to_lowercase()
                    .replace('-', " ")
                    .replace(['`', '.'], "")
                    .contains(&format!("# {}\n", anchor.replace('-', " ")))
            };
            assert!(found.get(2).is_none_or(|anchor| has(anchor.as_str())), "{}: {}", file.display(), &found[0]);
        }
    }
}

#[test]
fn modules_import_only_those_listed_before_them() {
    let page = fs::read_to_string(path("docs/architecture.md")).unwrap();
    let rows =
        page.split("\n## ").next().unwrap().lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let modules: Vec<&str> = rows.flat_map(|(names, _)| names.split("`, `")).collect();
    let import = regex_lite::Regex::new(r"crate::(\w+)").unwrap();
    for (at, module) in modules.iter().enumerate() {
        let folder = path(&format!("src/{module}"));
        for entry in walkdir::WalkDir::new(if folder.exists() { folder } else { folder.with_extension("rs") }) {
            let file = entry.unwrap().into_path();
            if file.is_file() && !file.ends_with("tests.rs") {
                for found in import.captures_iter(&fs::read_to_string(&file).unwrap()) {
                    assert!(modules[..=at].contains(&&found[1]), "{} imports {}", file.display(), &found[1]);
                }
            }
        }
    }
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    assert!(run(&["completions", "bash"]).stdout.contains("--shuffle-size"));
    assert!(run(&["man"]).stdout.contains(".TH hivetune 1"));
}
