//! `lint`. A live test holds its refusals against Hive's.

use serde_json::Value;

use crate::inputs::variants;
use crate::support::{SHOP, Scratch, items, json, run, sample};

fn found(args: &[&str]) -> Vec<String> {
    let report = json(&[&["lint"], args].concat());
    let word = |it: &Value| {
        format!(
            "{} {}{}",
            it["line"],
            it["rule"].as_str().unwrap(),
            if it["refused"] == true { " refused" } else { "" }
        )
    };
    items(&report["findings"]).iter().map(word).collect()
}

#[test]
fn the_samples_give_what_their_index_says() {
    let blogs = [
        "1 bad-value refused",
        "2 bad-value refused",
        "3 bad-value refused",
        "4 unknown-key refused",
        "5 unknown-key refused",
        "6 bad-value",
        "7 ignored-setting",
        "8 bad-value refused",
    ];
    assert_eq!(found(&[&sample("17")]), blogs);
    assert_eq!(found(&[&sample("18-hive")]), ["12 inverted-range", "13 unresolved-variable"]);
    assert_eq!(found(&[&sample("15")]), ["5 fixed-reducers"]);
    assert_eq!(found(&[&sample("14")]), ["16 heap-over-container"]);
    assert_eq!([sample("17"), sample("15")].map(|file| run(&["lint", &file]).status), [1, 0]);
}

#[test]
fn each_rule_finds_its_fault() {
    for (rule, script) in [
        ("ignored-setting", "set hive.exec.parallel=yes;"),
        (
            "no-shrink",
            "set hive.tez.auto.reducer.parallelism=true; set hive.tez.min.partition.factor=1; set hive.tez.max.partition.factor=1;",
        ),
        ("buffer-over-heap", "set hive.tez.container.size=1024; set tez.runtime.io.sort.mb=1500;"),
        ("outside-yarn-limits", "set yarn.scheduler.maximum-allocation-mb=4096; set hive.tez.container.size=8192;"),
        ("wrong-unit", "set hive.exec.reducers.bytes.per.reducer=256;"),
        ("bad-jvm-option", "set hive.tez.java.opts=\u{2013}Xmx800m;"),
        ("unresolved-variable", "set hivevar:most=9; set hive.exec.reducers.max=${hiveconf:most};"),
    ] {
        let findings = found(&[Scratch::new(script).name()]);
        assert!(findings.iter().any(|it| it.contains(rule)), "{script}: {findings:?}");
    }
    assert_eq!(
        found(&[Scratch::new("select 'set a=b;'; update t set x = 1; set hive.exec.reducers.max=200;").name()]),
        [""; 0]
    );
}

#[test]
fn fix_changes_what_is_certain_and_no_other_byte() {
    let script = |cap: &str| {
        format!("-- café\nset  hive.exec.reducers.max = {cap} ;\t\nselect 1;\nset hive.no.such.key.at.all=1;")
    };
    for (before, after) in variants(&script("1,009")).into_iter().zip(variants(&script("1009"))) {
        let file = Scratch::new(before);
        assert_eq!(run(&["lint", "--fix", file.name()]).status, 1);
        assert_eq!(std::fs::read(file.name()).unwrap(), after);
    }
}

#[test]
fn an_entity_or_include_can_neither_loop_nor_leave_the_machine() {
    let include = |target: &str| {
        format!(
            "<configuration xmlns:xi='http://www.w3.org/2001/XInclude'><xi:include href='{target}'/></configuration>"
        )
    };
    let looping = Scratch::new("");
    std::fs::write(looping.name(), include(looping.name())).unwrap();
    let laughs: String = (1..30).map(|at| format!("<!ENTITY e{at} '&e{0};&e{0};'>", at - 1)).collect();
    let laughs = format!(
        "<!DOCTYPE c [<!ENTITY e0 'ha'>{laughs}]><configuration><property><name>a</name><value>&e29;</value></property></configuration>"
    );
    for file in [looping, Scratch::new(include("http://127.0.0.1:1/site.xml")), Scratch::new(laughs)] {
        run(&["lint", file.name()]).assert_error(file.name());
    }
}

#[test]
fn what_some_release_takes_is_no_error_until_the_release_is_named() {
    for line in ["set hive.optimize.topnkey=true;", "set hive.support.quoted.identifiers=standard;"] {
        let file = Scratch::new(line);
        for (flags, status) in
            [(&[][..], 0), (&["--hive-version=3.1.3000.7.1.7.0-551"], 0), (&["--hive-version=3.1"], 1), (&[SHOP], 1)]
        {
            let output = run(&[&["lint", file.name(), "--format=json"], flags].concat());
            assert_eq!(output.status, status, "{line} {flags:?}");
            assert!(output.stdout.contains("suits Hive 4.0") && output.stdout.contains("--hive-version"));
        }
        assert_eq!(found(&[file.name(), "--hive-version=4.0"]), [""; 0]);
    }
    assert_eq!(found(&[Scratch::new("set hive.optimize.topnkey.max=many;").name()]), ["1 bad-value refused"]);
}

#[test]
fn fix_leaves_every_line_that_hive_accepts() {
    for line in [
        "set hive.exec.parallel=yes;",
        "set hive.exec.parallel='true';",
        "set HIVE.EXEC.PARALLEL=true;",
        "set tez.runtime.io.sort.mb=512MB;",
        "set mapred.reduce.tasks=1,000;",
        "set hive.tez.java.opts=\u{2013}Xmx800m;",
        "set hive.tez.java.opts=-Xmx800m-XX:+UseG1GC;",
        "set hive.conf.validation=false; set hive.exec.reducers.max=1,009;",
        "set hive.conf.validation=false; set hive.exec.Parallel=true;",
    ] {
        let file = Scratch::new(line);
        let report = json(&["lint", "--fix", SHOP, file.name()]);
        assert_eq!(std::fs::read_to_string(file.name()).unwrap(), line);
        assert!(items(&report["findings"]).iter().any(|it| it["fix"].is_string()), "{line}");
    }
}

#[test]
fn fix_corrects_a_refused_line_only_where_one_meaning_is_left() {
    for (before, after) in [
        ("set hive.tez.container.size=4g;", "set hive.tez.container.size=4096;"),
        ("set hive.server2.enable.doas=true;", "set hive.server2.enable.doAs=true;"),
        ("set hive.execution.engine=Tez;", "set hive.execution.engine=tez;"),
        ("set hive.tez.container.size=512k;", ""),
        ("set hive.exec.reducers.max=0,500;", ""),
        ("set hivevar:a=Parallel; set hive.exec.${a}=true;", ""),
    ] {
        let file = Scratch::new(before);
        let status = run(&["lint", "--fix", SHOP, file.name()]).status;
        let expected = if after.is_empty() { (1, before) } else { (0, after) };
        assert_eq!((status, std::fs::read_to_string(file.name()).unwrap().as_str()), expected);
    }
}

#[test]
fn no_message_or_fix_repeats_free_text_or_a_variable() {
    for line in [
        "set hive.tez.java.opts=-Dlogin=FAKE \u{2013}Xmx800m;",
        "set hive.tez.java.opts=-Xmx800m-Djava.login=FAKE;",
        "set hive.tez.java.opts=-Xmx1gb -Dlogin=FAKE;",
        "set hive.tez.container.size=1024; set hive.tez.java.opts=-Xmx2g -Dlogin=FAKE;",
        "set hive.exec.reducers.max=${word};",
        "set hive.execution.engine=${word};",
        "set hive.${word}=1;",
    ] {
        let report = json(&["lint", "--hivevar=word=FAKE", Scratch::new(line).name()]);
        assert!(!items(&report["findings"]).is_empty() && !report.to_string().contains("FAKE"), "{report}");
    }
}

#[test]
fn the_whitelist_is_appended_to_even_where_it_is_set() {
    let key = "--hiveconf=hive.security.authorization.sqlstd.confwhitelist";
    let flags = [format!("{key}=hive\\.tez\\..*"), format!("{key}.append=tez\\.grouping\\..*")];
    let file = Scratch::new("set tez.grouping.split-waves=2;\nset hive.tez.cpu.vcores=2;\nset tez.am.log.level=INFO;");
    let switch = "--hiveconf=hive.security.authorization.enabled=true";
    assert_eq!(found(&[file.name(), switch, &flags[0], &flags[1]]), ["3 not-whitelisted refused"]);
}

#[test]
fn without_validation_hive_refuses_only_restricted_keys() {
    let file = Scratch::new(
        "set hive.conf.validation=false;\nset hive.acme.feature=1;\nset hive.fetch.task.conversion=all;\nset hive.in.test=false;",
    );
    assert_eq!(found(&[file.name(), SHOP]), ["2 unknown-key", "3 bad-value", "4 not-whitelisted refused"]);
}

#[test]
fn a_senseless_number_is_named_and_not_planned() {
    for (setting, message, status) in [
        ("hive.exec.reducers.max=-1", "not for \"no limit\"; set it to 1 or more", 1),
        ("hive.exec.reducers.max=0", "hive.exec.reducers.max is 0", 1),
        ("hive.exec.reducers.bytes.per.reducer=0", "Hive divides by it", 0),
        ("hive.stats.deserialization.factor=-2", "set it to 0 or more", 0),
    ] {
        run(&["advise", "orders", SHOP, "--hiveconf", setting]).assert_error(message);
        let output = run(&["lint", "--format=json", Scratch::new(format!("set {setting};")).name()]);
        assert!(output.json()["findings"][0]["message"].as_str().unwrap().contains(message));
        assert_eq!(output.status, status);
    }
}

#[test]
fn a_conflict_that_is_only_put_back_is_not_reported_again() {
    let (size, heap) = ("hive.tez.container.size=2048", "hive.tez.java.opts");
    let around = |back: &str| format!("set {heap}=-Xmx1638m;\nselect 2;\nset {heap}={back};\nselect 3;");
    let own = Scratch::new(format!("set {size};\nset {heap}=-Xmx6000m;\nselect 1;\n{}", around("-Xmx6000m")));
    assert_eq!(found(&[own.name(), "--engine=tez"]), ["2 heap-over-container"]);
    let site = [format!("--hiveconf={size}"), format!("--hiveconf={heap}=-Xmx6000m")];
    let under_site = |script: String| found(&[Scratch::new(script).name(), "--engine=tez", &site[0], &site[1]]);
    assert!(under_site(format!("set hivevar:was=${{hiveconf:{heap}}};\n{}", around("${hivevar:was}"))).is_empty());
    assert_eq!(under_site(around("-Xmx6000m")), ["3 heap-over-container"]);
}

/// Hive 1.2 declares this key, and 2.1 no longer does.
#[test]
fn a_release_before_2_3_excuses_a_line_only_where_it_is_named() {
    let lint = |flags: &[&str]| {
        crate::support::run_with(&[&["lint", "-"], flags].concat(), b"set hive.stats.jdbcdriver=org.h2.Driver;")
    };
    let unnamed = lint(&[]);
    assert_eq!(unnamed.status, 1);
    assert!(unnamed.stdout.contains("suits Hive 1.2"), "{}", unnamed.stdout);
    for (version, status) in [("1.2", 0), ("1.2.1000.2.6.5.0-292", 0), ("2.1", 1), ("2.1.1-cdh6.3.2", 0)] {
        assert_eq!(lint(&["--hive-version", version]).status, status, "{version}");
    }
}
