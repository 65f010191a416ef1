//! `hivetune check`: which files it takes, what it leaves out, and how it reports.

use std::process::Command;

use serde_json::Value;

use crate::project::{ONE_REDUCER, Project, REFUSED};
use crate::support::{items, path};

const NONE: [&str; 0] = [];

#[test]
fn it_finds_scripts_and_honours_ignore_files() {
    let project = Project::of(&[
        (".gitignore", "build/\n"),
        ("jobs/.hivetuneignore", "old_*.sql\n"),
        ("jobs/a.hql", REFUSED),
        ("jobs/deep/b.SQL", REFUSED),
        ("jobs/c.hql.j2", REFUSED),
        (".hiverc", REFUSED),
        ("jobs/old_d.sql", REFUSED),
        ("build/e.hql", REFUSED),
        (".venv/f.sql", REFUSED),
        ("notes.txt", REFUSED),
        ("deploy.sh", "set -e\ncp a b\n"),
    ]);
    let found = [".hiverc", "jobs/a.hql", "jobs/c.hql.j2", "jobs/deep/b.SQL"].map(|it| format!("{it}:1 unknown-key"));
    assert_eq!(project.findings("check . --demo"), found);
    assert_eq!(project.findings("lint . jobs/a.hql --exclude=deep,*.j2"), found[..2]);
    assert_eq!(project.findings("check notes.txt build/e.hql").len(), 2);
    assert_eq!(project.run("check jobs/a.hql --exclude=jobs").status, 0);
    project.write("empty/readme.md", "");
    project.run("check empty").assert_error("there is no script under empty");
    project.run("check missing").assert_error("cannot read missing");
}

#[test]
fn a_file_that_cannot_be_read_is_never_clean_and_stops_no_other() {
    let project = Project::of(&[("a.sql", "\0\0"), ("b.hql", ONE_REDUCER), ("c/hive-site.xml", "<configuration>")]);
    std::os::unix::fs::symlink("nowhere", project.path("d.hql")).unwrap();
    let expected = ["a.sql:1 not-read", "b.hql:1 one-reducer", "c/hive-site.xml:1 not-read", "d.hql:1 not-read"];
    assert_eq!(project.findings("check . --demo --select=one-reducer"), expected);
    assert_eq!(project.run("check . --demo").status, 2);
    assert_eq!(project.run("check . --demo --ignore=not-read").status, 0);
}

#[test]
fn each_folder_of_site_files_is_a_cluster_of_its_own() {
    let site = |key: &str, value: &str| {
        format!("<configuration><property><name>{key}</name><value>{value}</value></property></configuration>")
    };
    let (large, limit) =
        (site("hive.tez.container.size", "6144"), site("yarn.scheduler.maximum-allocation-mb", "4096"));
    let project = Project::of(&[("prod/hive-site.xml", &large), ("dev/yarn-site.xml", &limit)]);
    assert_eq!(project.findings("check . --select=outside-yarn-limits"), NONE);
    project.write("dev/hive-site.xml", large);
    assert_eq!(project.findings("check . --select=outside-yarn-limits"), ["dev/hive-site.xml:1 outside-yarn-limits"]);
}

#[test]
fn without_a_source_it_checks_settings_and_syntax_and_says_so() {
    let project = Project::of(&[("a.hql", &[REFUSED, ONE_REDUCER, "select from;"].concat())]);
    assert_eq!(project.findings("check ."), ["a.hql:1 unknown-key", "a.hql:3 bad-statement"]);
    let report = project.run("check . --format=json").json();
    assert!(report["plans"].is_null() && report["notes"][0].as_str().unwrap().contains("nothing was planned"));
    assert!(project.run("check .").stdout.contains("No metastore or snapshot"));
    project.run_in("", "check .", &[("HIVETUNE_METASTORE", "thrift://127.0.0.1:1")]).assert_error("connection refused");
}

#[test]
fn scripts_do_not_see_each_other_but_may_pass_tables_on() {
    let project = Project::of(&[
        ("1.hql", "set mapred.reduce.tasks=1; use other; create table shop.step as select 1 n;"),
        ("2.hql", "select * from orders distribute by order_id;\nselect * from step;"),
    ]);
    let report = project.run("check . --demo --ignore=fixed-reducers --format=json").json();
    assert_eq!(items(&report["findings"]), &[] as &[Value]);
    let unjudged: Vec<_> = items(&report["plans"]["unjudged"]).iter().map(|it| it["line"].as_i64().unwrap()).collect();
    assert_eq!(unjudged, [2]);
    assert_eq!(project.findings("check 2.hql --demo"), ["2.hql:2 unknown-table"]);
}

#[test]
fn the_exit_status_follows_fail_on() {
    let project = Project::of(&[("a.hql", ONE_REDUCER), ("b.hql", REFUSED)]);
    let status = |flags: &str| project.run(&format!("check --demo {flags}")).status;
    let statuses =
        ["a.hql", "a.hql --fail-on=warning", "b.hql", ". --fail-on=never", ". --select=one-reducer"].map(status);
    assert_eq!(statuses, [0, 1, 1, 0, 0]);
    project.run("check . --ignore=one-reduser").assert_error("did you mean `one-reducer`?");
}

#[test]
fn a_comment_spares_one_statement() {
    let lines = |script: &str| {
        let found = Project::of(&[("a.hql", script)]).findings("check . --demo");
        found.iter().map(|it| it.trim_start_matches("a.hql:").to_owned()).collect::<Vec<_>>()
    };
    let twice = ONE_REDUCER.repeat(2);
    assert_eq!(lines(&format!("-- hivetune: ignore one-reducer\n{twice}")), ["3 one-reducer"]);
    assert_eq!(
        lines(&format!("--hivetune: ignore hot-key, one-reducer -- small\r\n-- why\r\n\r\n{twice}")),
        ["5 one-reducer"]
    );
    assert_eq!(lines(&format!("-- hivetune: ignore\n{REFUSED}{ONE_REDUCER}")), ["3 one-reducer"]);
    assert_eq!(lines(&format!("-- hivetune: ignore hot-key\n{ONE_REDUCER}")), ["2 one-reducer"]);
    assert_eq!(
        lines(&format!("select * from orders\n-- hivetune: ignore one-reducer\norder by total;\n{ONE_REDUCER}")),
        ["4 one-reducer"]
    );
    assert_eq!(
        lines(&format!("{} -- hivetune: ignore one-reducer\n{ONE_REDUCER}", ONE_REDUCER.trim())),
        ["2 one-reducer"]
    );
    assert_eq!(lines(&format!("{twice}-- hivetune: ignore-file one-reducer\n")), NONE);
    assert_eq!(lines(&format!("-- hivetune: ignore one_reducer\n{ONE_REDUCER}")), ["1 bad-directive", "2 one-reducer"]);
    assert_eq!(lines("-- hivetune: ignroe one-reducer\nselect 1"), ["1 bad-directive"]);
    assert_eq!(lines("-- hivetune: these lines were tuned in March\nselect 1"), NONE);
}

#[test]
fn fix_leaves_a_spared_line_alone() {
    let line = "set hive.tez.container.size=4g;\n";
    let project = Project::of(&[("a.hql", &format!("-- hivetune: ignore bad-value\n{line}{line}"))]);
    assert_eq!(project.run("check . --fix").status, 0);
    assert!(
        std::fs::read_to_string(project.path("a.hql"))
            .unwrap()
            .ends_with(&format!("{line}set hive.tez.container.size=4096;\n"))
    );
}

#[test]
fn a_baseline_holds_while_lines_move_and_hides_nothing_new() {
    let project = Project::of(&[("jobs/a.hql", &[ONE_REDUCER, REFUSED].concat()), ("jobs/b.hql", ONE_REDUCER)]);
    project.run("check . --demo --baseline=known.json").assert_error("--update-baseline writes one");
    assert_eq!(project.run("check . --demo --baseline=known.json --update-baseline").status, 0);
    project.write("report.json", project.run("check jobs --demo --format=json").stdout);
    // A run on some files, or on some rules, keeps the rest.
    project.run("check jobs/a.hql --baseline=known.json --update-baseline");
    project.write("jobs/a.hql", ["select 1;\n  ", REFUSED, ONE_REDUCER, ONE_REDUCER].concat());
    project.write("jobs/c.hql", ONE_REDUCER);
    for file in ["known.json", "report.json"] {
        let found = project.findings(&format!("check ./jobs --demo --baseline={file}"));
        assert_eq!(found, ["jobs/a.hql:4 one-reducer", "jobs/c.hql:1 one-reducer"]);
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let project = Project::of(&[("a,b:c%\n::error::\u{1b}[2J.hql", ONE_REDUCER)]);
    let concise = project.run("check . --demo --format=concise").stdout;
    assert!(concise.starts_with(r"a,b:c%\n::error::\u{1b}[2J.hql:1:31: warning[one-reducer] ORDER BY"), "{concise}");
    let github = project.run("check . --demo --format=github").stdout;
    let start =
        r"::warning file=a%2Cb%3Ac%25\n%3A%3Aerror%3A%3A\u{1b}[2J.hql,line=1,endLine=1,col=31,endColumn=36,title=";
    assert!(github.starts_with(start), "{github}");
    assert_eq!([concise.lines().count(), github.lines().count()], [1, 1]);
    let sarif = project.run("check . --demo --format=sarif").json();
    let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "a%2Cb%3Ac%25%0A%3A%3Aerror%3A%3A%1B%5B2J.hql");
}

/// The schema is the one that the `serde-sarif` crate comes with.
#[test]
#[ignore = "needs `cargo fetch`, which tests/all runs"]
fn sarif_is_valid_against_its_schema() {
    let cargo = ["metadata", "--offline", "--format-version=1"];
    let metadata = Command::new(env!("CARGO")).args(cargo).current_dir(path("")).output().unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let package = items(&metadata["packages"]).iter().find(|it| it["name"] == "serde-sarif").unwrap();
    let file = package["manifest_path"].as_str().unwrap().replace("Cargo.toml", "src/schema.json");
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.enable_format_assertions();
    let schema = compiler.compile(&file, &mut schemas).unwrap();

    let script = [ONE_REDUCER, REFUSED, "delete from orders;\nset hive.exec.reducers.max=5\nselect 1"].concat();
    let project = Project::of(&[("my jobs/日.hql", &script), ("good/a.hql", "select 1"), ("bad.sql", "\0")]);
    let whole = format!("check {} --demo", project.path("").display());
    for line in ["check . --demo", &whole, "check good", "lint ."] {
        let mut log: Value = serde_json::from_str(&project.run(&format!("{line} --format=sarif")).stdout).unwrap();
        schemas.validate(&log, schema).unwrap_or_else(|error| panic!("{line}: {error:#}"));
        assert_eq!(items(&log["runs"][0]["results"]).len(), project.findings(line).len());
        log["runs"][0]["columnKind"] = "bytes".into();
        assert!(schemas.validate(&log, schema).is_err());
    }
}

#[test]
fn wrappers_and_templates_are_marked_and_spared_on_their_own_lines() {
    let sorted = "select * from shop.orders order by total;";
    let wrapper =
        format!("day=$1\nsql=\"\n{sorted}\n-- hivetune: ignore one-reducer\n{sorted}\n\"\nhive -e \"$sql\"\n");
    let template =
        format!("{{# daily #}}\n{{% if true %}}\n-- hivetune: ignore one-reducer\n{sorted}\n{sorted}\n{{% endif %}}\n");
    let project = Project::of(&[("a.sh", &wrapper), ("b.sql", &template), ("other.sh", "cp a b\n")]);
    assert_eq!(project.findings("check a.sh b.sql other.sh --demo"), ["a.sh:3 one-reducer", "b.sql:5 one-reducer"]);
}

#[test]
fn it_says_when_the_plans_do_without_the_site_files_that_it_found() {
    let site =
        "<configuration><property><name>hive.exec.reducers.max</name><value>5</value></property></configuration>";
    let project = Project::of(&[("a.hql", "select count(*) from orders;"), ("conf/hive-site.xml", site)]);
    let is_told = |line: &str| project.run(line).stdout.contains("site files were linted");
    assert_eq!(
        ["check . --demo", "check . --demo --conf=conf", "check a.hql --demo"].map(is_told),
        [true, false, false]
    );
}
