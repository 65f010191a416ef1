//! Scripts that hivetune gives back or corrects. The live tests run such scripts on real Hive.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::inputs::variants;
use crate::support::{SHOP, Scratch, command, items, json, run, run_with};

const QUERY: &str = "select * from readings cluster by sensor;\n";
const AUTO: &str = "hive.tez.auto.reducer.parallelism";

fn tuned(script: &str, flags: &[&str]) -> String {
    let output = run_with(&[&["advise", "-f-", SHOP, "--format=hql"], flags].concat(), script.as_bytes());
    assert_eq!(output.status, 0, "{}", output.stderr);
    output.stdout
}

fn statements(script: &str) -> Vec<&str> {
    script.lines().filter(|line| !line.starts_with("--")).collect()
}

fn rules(script: impl AsRef<[u8]>, release: &str) -> Vec<String> {
    let output = run(&["lint", Scratch::new(script).name(), "--hive-version", release, "--format=json"]);
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    let word = |it: &serde_json::Value| format!("{} {} {}", it["line"], it["rule"], it["severity"]).replace('"', "");
    items(&report["findings"]).iter().map(word).collect()
}

#[test]
fn a_key_gets_back_the_value_that_it_really_had() {
    let of_key = |script: &str| -> Vec<String> {
        let script = tuned(script, &["--hivevar=off=false"]);
        let lines = statements(&script).into_iter().filter(|line| line.contains(AUTO) || line.starts_with("select"));
        lines.map(|line| line.replace(AUTO, "K").replace(QUERY.trim(), "query")).collect()
    };
    let saved = ["SET hivevar:was.K=${hiveconf:K};", "SET K=true;", "query", "SET K=${hivevar:was.K};"];
    assert_eq!(of_key(QUERY), saved);
    assert_eq!(of_key(&format!("set {AUTO}=${{off}};\n{QUERY}"))[1..], saved);
    assert_eq!(of_key(&format!("set {AUTO}=FALSE;\n{QUERY}"))[1..], ["SET K=true;", "query", "SET K=FALSE;"]);
    // RESET would otherwise undo a value that the session was started with.
    assert_eq!(of_key(&format!("{QUERY}reset;"))[3], "SET hiveconf:K=${hivevar:was.K};");
    assert_eq!(of_key(&format!("set hive.variable.substitute=false;\n{QUERY}")), ["query"]);
}

#[test]
fn a_key_that_the_advice_keeps_is_not_set() {
    let script = tuned(&format!("set hive.exec.reducers.max=${{cap}};\n{QUERY}"), &["--hivevar=cap=500"]);
    assert!(script.contains(AUTO) && script.matches("reducers.max").count() == 1 && !script.contains("=500"));
}

#[test]
fn lines_go_before_a_block_comment() {
    let script = tuned(&format!("/* nightly */\n{QUERY}"), &[]);
    assert!(script.contains(&format!("\n/* nightly */\n{QUERY}")) && script.starts_with("--"), "{script}");
    assert_eq!(rules(script, "3.1"), [""; 0]);
    assert_eq!(rules("/* nightly */\nset hive.exec.reducers.max=9;", "3.1"), ["1 bad-statement error"]);
}

#[test]
fn advice_that_is_only_a_comment_is_kept_and_given_once() {
    let script = "set hive.tez.container.size=1024;\nset hive.tez.java.opts=-Xmx4g -Dd=${system:user.dir};\n\
                  select count(*) from stores where store_id > 1;\n";
    let once = tuned(script, &[]);
    assert!(once.contains("-- SET hive.tez.java.opts=-Xmx819m -Dd=${system:user.dir}"), "{once}");
    assert_eq!(tuned(&once, &[]), once);
}

#[test]
fn the_users_bytes_come_back() {
    let give_back = |bytes: &[u8], source: &str| {
        let file = Scratch::new(bytes);
        let output = command(&["advise", "-f", file.name(), source, "--format=hql"]).output().unwrap();
        (output.status.code().unwrap(), output.stdout)
    };
    let script = format!("-- café\n{QUERY}");
    for (before, after) in variants(&script).iter().zip(variants(&tuned(&script, &[]))).take(4) {
        assert_eq!(give_back(before, SHOP), (0, after));
        assert_eq!(give_back(before, "--metastore=thrift://127.0.0.1:1"), (2, before.clone()));
    }
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    assert_eq!(give_back(&latin(&script), SHOP), (0, latin(&tuned(&script, &[]))));
    for script in ["select * from no_such_table;", "source no-such.hql;", "select 'open;", "set a=b\0;", "a\rb"] {
        let script = format!("{QUERY}{script}").replace('\n', if script.contains('\r') { "\r" } else { "\n" });
        assert_eq!(give_back(script.as_bytes(), SHOP), (2, script.into_bytes()));
    }
}

#[test]
fn fix_leaves_alone_what_hive_accepts() {
    for (script, release) in [
        ("set mapred.job.name=etl--daily;\nselect 1;\n", "2.3"),
        ("set hivevar:vip=(\n  select id from customers\n);\nselect 1 where 1 in ${vip};\n", "3.1"),
        ("set hivevar:q='a\nselect b';\nselect 1;\n", "3.1"),
        ("set mapred.job.name=nightly\nselect 1;\n", "4.0"),
    ] {
        let file = Scratch::new(script);
        run(&["lint", "--fix", file.name(), "--hive-version", release]);
        assert_eq!(fs::read_to_string(file.name()).unwrap(), script);
    }
    let refused = Scratch::new(b"-- caf\xe9\nset hive.exec.reducers.max=10\nselect 1;\n");
    assert_eq!(run(&["lint", "--fix", refused.name()]).status, 0);
    assert_eq!(fs::read(refused.name()).unwrap(), b"-- caf\xe9\nset hive.exec.reducers.max=10;\nselect 1;\n");
}

#[test]
fn what_the_clients_read_differently_is_named() {
    let apostrophes = format!("set a=it's;\n{QUERY}set b=it's;\n");
    assert_eq!(rules(&apostrophes, "3.1"), ["1 client-dependent warning"]);
    let report = json(&["advise", SHOP, "-e", &apostrophes]);
    assert!(items(&report["statements"]).len() == 1 && report["notes"][0].to_string().contains("a quote"));
    assert_eq!(run_with(&["advise", "-f-", SHOP, "--format=hql"], apostrophes.as_bytes()).stdout, apostrophes);

    let hash = "select status\nfrom orders\n  # refunds are booked elsewhere\ngroup by status;\n";
    assert_eq!(rules(hash, "3.1"), ["3 client-dependent info"]);
    assert_eq!(run(&["advise", SHOP, "-e", hash]).status, 0);
    assert_eq!(rules("set a=1; -- note\nset b=2;\n", "2.3"), ["1 bad-value error"]);
    assert_eq!(rules("set a=1; -- note\nset b=2;\n", "3.1"), [""; 0]);
    run_with(&["advise", "-f-", SHOP], b"select '\x95\x5c' from orders;").assert_error("not UTF-8");
}

#[test]
fn text_that_hides_settings_is_not_called_clean() {
    for text in
        ["run_hive \"set hive.exec.reducers.max=1G; select 1\"\n", "{% if big %}\nset hive.exec.reducers.max=1G;\n"]
    {
        assert_eq!(run(&["lint", Scratch::new(text).name()]).status, 2, "{text}");
    }
    assert_eq!(rules("#!/bin/sh\nhive -e \"set hive.exec.reducers.max=1G; select 1\"\n", "3.1"), ["2 bad-value error"]);
    let swallowed = run(&["advise", SHOP, "-e", &format!("set a=1\n{QUERY}")]);
    assert!(swallowed.status == 2 && swallowed.stderr.contains("missing semicolon"));
    let references = format!("select {}1", "${a}".repeat(101_000));
    run_with(&["advise", "-f-", SHOP, "--hivevar=a="], references.as_bytes()).assert_error("100,000 references");
}

#[test]
fn source_is_followed_within_limits() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    write("common.hql", "set hive.exec.reducers.max=7;\nset hive.tez.container.size=1G;\n");
    let job = write("job.hql", &format!("source ${{name}}.hql;\n{QUERY}"));
    let report = json(&["lint", &job, "--hivevar=name=common"]);
    assert_eq!((&report["findings"][0]["file"], &report["findings"][0]["line"]), (&"${name}.hql".into(), &2.into()));

    write("common.hql", &format!("set hive.exec.reducers.max=7;\n{QUERY}"));
    let report = json(&["advise", SHOP, "-f", &job, "--hivevar=name=common"]);
    let of_each = |field: &str| {
        items(&report["statements"]).iter().map(|it| it.pointer(field).unwrap().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(of_each("/stages/1/reducers/start"), ["7", "7"]);
    assert_eq!(of_each("/sourced_file"), ["\"${name}.hql\"", "null"]);

    (0..12).for_each(|at| _ = write(&format!("{at}.hql"), &format!("source {0}.hql; source {0}.hql;", at + 1)));
    write("12.hql", "");
    for (name, why) in [
        ("job.hql", "already being run"),
        ("0.hql", "1,000 files"),
        ("gone.hql", "cannot read"),
        ("/dev/stdin", "not a regular file"),
        ("hdfs://nn.invalid/a.hql", "local files only"),
    ] {
        let job = write("job.hql", &format!("source {name};"));
        for output in [run(&["advise", SHOP, "-f", &job]), run(&["lint", &job, "--format=json"])] {
            assert!(output.status == 2 && (output.stderr + &output.stdout).contains(why), "{name}");
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_tuned_script_only_gains_lines_and_asks_for_nothing_more(
        script in r"((/\* c \*/ ?\n?)?select \* from readings(\n  -- c\n| )cluster by sensor\n?;( -- c\n|\n| )|reset;\n|-- it's; c\n|set a='x;y'; ?){1,4}",
        release in "2\\.3|3\\.1|4\\.0",
    ) {
        let once = tuned(&script, &["--hive-version", &release]);
        let mut rest = once.chars();
        prop_assert!(script.chars().all(|c| rest.any(|it| it == c)));
        prop_assert_eq!(once.contains(AUTO), script.contains("select"));
        prop_assert_eq!(tuned(&once, &["--hive-version", &release]), once);
    }
}
