//! `hivetune.toml`

use crate::project::{ONE_REDUCER, Project, REFUSED, listed};
use crate::support::{items, path};

fn with_snapshot(config: &str) -> Project {
    let config = format!("snapshot = 'meta/shop.snapshot'\ndatabase = 'shop'\n{config}");
    let project = Project::of(&[("hivetune.toml", &config), ("jobs/a.hql", ONE_REDUCER), ("jobs/old/b.hql", REFUSED)]);
    project.write("meta/shop.snapshot", std::fs::read(path("tests/recorded/shop/3.1.snapshot")).unwrap());
    project
}

#[test]
fn it_serves_every_command_and_flags_beat_it() {
    let project =
        with_snapshot("hive-version = 4.0\nengine = 'mr'\ntarget = '1GB'\n[hiveconf]\nhive.exec.reducers.max = 7");
    let flags =
        "--snapshot=meta/shop.snapshot --no-config --hive-version=4.0 --engine=mr --hiveconf=hive.exec.reducers.max=7";
    for (line, part) in [("advise readings --format=json", "statements"), ("audit --format=json", "tables")] {
        let by_flags = project.run(&format!("{line} {flags} --target=1GB --database=shop")).json();
        assert_eq!(project.run_in("jobs/old", line, &[]).json()[part], by_flags[part]);
    }
    let report = project.run("advise readings --format=json --engine=tez --hiveconf=hive.exec.reducers.max=9").json();
    assert_eq!((&report["statements"][0]["engine"], crate::support::starts(&report)), (&"tez".into(), vec![9]));
    assert_eq!(project.run("lint jobs --format=json").json()["release"], "4.0");
    assert_eq!(project.run("describe orders").status, 0);
    project.run("describe orders --no-config").assert_error("no metastore is named");
    // The project's snapshot is no source for a new one.
    project.run("snapshot shop -o new.snapshot").assert_error("no metastore is named");
}

#[test]
fn rules_and_paths_are_chosen_at_the_top_or_for_one_command() {
    let found = |config: &str| with_snapshot(config).findings("check jobs");
    let (sorted, refused) = ("jobs/a.hql:1 one-reducer", "jobs/old/b.hql:1 unknown-key");
    assert_eq!(found("select = ['small-files']"), [sorted, refused]);
    assert_eq!(found("ignore = ['one-reducer', 'small-files']"), [refused]);
    assert_eq!(found("[check]\nselect = ['one-reducer']"), [sorted]);
    assert_eq!(found("[check]\nexclude = ['jobs/old/']"), [sorted]);
    assert_eq!(found("[check.per-file-ignores]\n'jobs/*.hql' = ['one-reducer', 'unknown-key']"), [refused]);

    let project = with_snapshot(
        "fail-on = 'warning'\n[check]\ninclude = ['*.txt']\nexclude = ['/jobs/old']\n[audit]\nselect = ['zero-rows']",
    );
    project.write("jobs/c.txt", ONE_REDUCER);
    let output = project.run_in("jobs", "check . old/b.hql --format=json", &[]);
    assert_eq!((listed(&output), output.status), (vec!["a.hql:1 one-reducer".into(), "c.txt:1 one-reducer".into()], 1));
    let audit = project.run("audit --format=json").json();
    assert_eq!(items(&audit["findings"]).iter().map(|it| &it["rule"]).collect::<Vec<_>>(), ["zero-rows"]);
}

#[test]
fn it_is_found_from_the_scripts_and_not_above_a_repository() {
    let project = Project::of(&[("one/hivetune.toml", "ignore = ['unknown-key']"), ("one/a/b.hql", REFUSED)]);
    assert_eq!(project.run("check one/a/b.hql").status, 0);
    project.write("one/a/.git/HEAD", "");
    assert_eq!(project.run("check one/a/b.hql").status, 1);
    assert_eq!(project.run("check one/a/b.hql --config one/hivetune.toml").status, 0);
}

#[test]
fn a_slip_in_it_is_named_and_loses_no_script() {
    for (text, part) in [
        ("engin = 'tez'", "hivetune.toml line 3: unknown field `engin`"),
        ("engine = 'flink'", "hivetune.toml: engine:"),
        ("ignore = ['one-reduce']", "hivetune.toml: there is no rule `one-reduce`; did you mean"),
        ("[check]\nignore = ['small-files']", "there is no rule `small-files`"),
    ] {
        with_snapshot(text).run("check jobs").assert_error(part);
    }
    let output = with_snapshot("engine = ").run("advise -f jobs/a.hql --format=hql");
    assert_eq!((output.status, output.stdout.as_str()), (2, ONE_REDUCER));
}

#[test]
fn one_that_was_only_found_cannot_say_where_a_password_goes() {
    let project = Project::of(&[("hivetune.toml", "metastore = 'thrift://127.0.0.1:1'"), ("a.hql", ONE_REDUCER)]);
    let password = [("HIVETUNE_PASSWORD", "secret")];
    project.run_in("", "check . --user=ci", &password).assert_error("name it with --config");
    project.run_in("", "check . --user=ci --config=hivetune.toml", &password).assert_error("connection refused");
    project.run("check .").assert_error("connection refused");
    assert_eq!(project.run("lint .").status, 0);

    let property = "<property><name>hive.metastore.uris</name><value>thrift://127.0.0.1:1</value></property>";
    project.write("hivetune.toml", "init = ['start']");
    project.write("start", format!("<configuration>{property}</configuration>"));
    project.run_in("", "check . --user=ci", &password).assert_error("name it with --config");
    project.write("start", "set hive.exec.reducers.max=9;");
    project
        .run_in("", "check . --user=ci --metastore=thrift://127.0.0.1:1", &password)
        .assert_error("connection refused");
}
