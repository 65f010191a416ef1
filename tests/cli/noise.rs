//! Banners, log lines and prompts change nothing, and what may hold a setting is never passed over in silence.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json as value};

use crate::plans::plan;
use crate::support::{Output, SHOP, items, run_with, sample, sample_text};

const NOISE: [&str; 34] = [
    "SLF4J: Class path contains multiple SLF4J bindings.",
    "SLF4J: Found binding in [jar:file:/opt/hive/lib/log4j-slf4j-impl.jar!/org/slf4j/impl/StaticLoggerBinder.class]",
    "log4j:WARN No appenders could be found for logger (org.apache.hadoop.util.Shell).",
    "Hive Session ID = 7c1d3a52-0b1e-4f0c-9d55-2a6c1f3e8b90",
    "WARNING: Use \"yarn jar\" to launch YARN applications.",
    "WARNING: An illegal reflective access operation has occurred",
    "ERROR StatusLogger No log4j2 configuration file found. Set system property 'log4j2.debug' to show more.",
    "INFO  : Compiling command(queryId=etl_20240301_1): set hive.exec.reducers.max=3",
    "INFO  : Executing command(queryId=etl_20240301_2): select 1",
    "INFO  : Completed executing command(queryId=etl_20240301_3); Time taken: 0.01 seconds",
    "WARN  : Hive-on-MR is deprecated in Hive 2",
    "Connecting to jdbc:hive2://hs2.invalid:10000/default;principal=hive/_HOST@EXAMPLE?hive.exec.reducers.max=3",
    "Connected to: Apache Hive (version 3.1.3)",
    "Driver: Hive JDBC (version 3.1.3)",
    "Transaction isolation: TRANSACTION_REPEATABLE_READ",
    "Beeline version 3.1.3 by Apache Hive",
    "Logging initialized using configuration in file:/etc/hive/conf/hive-log4j2.properties Async: true",
    "Time taken: 0.52 seconds, Fetched: 31 row(s)",
    "1,412 rows selected (0.31 seconds)",
    "Closing: 0: jdbc:hive2://hs2.invalid:10000",
    "24/03/01 09:15:02 WARN conf.HiveConf: HiveConf of name hive.metastore.local does not exist",
    "2024-03-01T09:15:02,113 INFO [main] Configuration.deprecation: mapred.reduce.tasks is deprecated",
    "\tat org.apache.hadoop.util.RunJar.main(RunJar.java:236)",
    "Picked up JAVA_TOOL_OPTIONS: -Dfile.encoding=UTF-8",
    "which: no hbase in (/usr/local/bin:/usr/bin)",
    "OK",
    "[etl@edge1 ~]$ ",
    "etl@edge1:~/jobs$ beeline -u jdbc:hive2://hs2.invalid:10000",
    "$ cat saved.txt",
    "hive> ",
    "0: jdbc:hive2://hs2.invalid:10000> ",
    "beeline> ",
    // No list of banners is whole.
    "This system is for authorized use only",
    "Renewed the ticket of etl@EXAMPLE until 18:00",
];
/// A script's banner must be one that we know, as anything else may be a statement.
const KNOWN: usize = NOISE.len() - 2;
const ERRORS: [&str; 2] = [
    "FAILED: SemanticException [Error 10001]: Table not found nothing",
    "Error: Error while compiling statement: FAILED: ParseException line 1:0 (state=42000,code=40000)",
];

/// Without the numbers of lines, which move.
fn placeless(output: &Output) -> (i32, String) {
    let place = regex_lite::Regex::new(r#"line \d+|"line": \d+"#).unwrap();
    (output.status, place.replace_all(&output.stdout, "").into_owned())
}

/// `args` read the text from standard input.
#[track_caller]
fn assert_deaf(args: &[&str], text: &str, noise: &[&'static str]) {
    let read = |text: &str| run_with(&[args, &["--format=json"]].concat(), text.as_bytes());
    let clean = read(text);
    assert!(clean.status < 2, "{}", clean.stderr);
    let config = Config {
        cases: 8,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let placed = prop::collection::vec((any::<Index>(), prop::sample::select(noise.to_vec())), 25);
    let ends = prop::sample::subsequence(noise.to_vec(), 4);
    let outcome = TestRunner::new(config).run(&(placed, ends), |(placed, ends)| {
        let mut lines: Vec<&str> = text.lines().collect();
        placed.iter().for_each(|(at, line)| lines.insert(at.index(lines.len() + 1), line));
        let noisy = read(&[&ends[..2], &lines, &ends[2..]].concat().join("\n"));
        prop_assert_eq!(placeless(&noisy), placeless(&clean), "{}", noisy.stderr);
        Ok(())
    });
    outcome.unwrap();
}

const PRINTED: &str = "hive.exec.reducers.max=7\nhive.tez.container.size=1024\nhive.tez.java.opts=-Xmx4g\nsilent=off\n";
const SETTINGS_READERS: [&[&str]; 3] =
    [&["advise", SHOP, "orders", "--conf=-"], &["advise", SHOP, "orders", "-i", "-"], &["lint", "-"]];

#[test]
fn noise_changes_no_setting() {
    let with_errors = [&NOISE[..], &ERRORS].concat();
    let script: String = PRINTED.lines().take(3).map(|line| format!("set {line};\n")).collect();
    assert!(run_with(&["lint", "-"], PRINTED.as_bytes()).stdout.contains("heap-over-container"));
    for args in SETTINGS_READERS {
        assert_deaf(args, PRINTED, &with_errors);
        assert_deaf(args, &sample_text("14"), &with_errors);
        assert_deaf(args, &script, &NOISE[..KNOWN]);
    }
}

#[test]
fn noise_changes_no_description() {
    let real =
        ["2.3-cli-desc-formatted", "3.1-beeline-desc-formatted", "3.1-cli-desc-extended", "4.0-cli-desc-formatted"];
    let names = ["05", "06", "08", "09", "10", "12", "13"]
        .map(str::to_owned)
        .into_iter()
        .chain(real.map(|it| format!("real/{it}")));
    for name in names {
        assert_deaf(&["describe", "--partitions", "--desc=-"], &sample_text(&name), &[&NOISE[..], &ERRORS].concat());
    }
}

#[test]
fn noise_changes_no_plan() {
    for (file, case) in [
        ("2.3-mr", "conditional-join"),
        ("3.1-tez-long", "union"),
        ("4.0-tez-short", "multi-insert"),
        ("3.1-spark-long", "map-join"),
        ("3.1-spark-short", "map-join"),
    ] {
        assert_deaf(&["advise", "--plan=-"], &plan(file, case), &[&NOISE[..], &ERRORS].concat());
    }
    assert_deaf(&["advise", "--plan=-"], &sample_text("real/3.1-beeline-explain"), &NOISE);
}

#[test]
fn noise_changes_no_run() {
    let plan = sample("real/4.0-cli-explain");
    for name in ["real/3.1-beeline-tez-run", "real/4.0-log-counters", "runs/4.0-tez-physical-kill", "runs/4.0-tez-heap"]
    {
        assert_deaf(&["advise", "--plan", &plan, "--observed=-"], &sample_text(name), &[&NOISE[..], &ERRORS].concat());
    }
}

fn value_of(key: &str, text: &str) -> Value {
    run_with(&["settings", key, "--conf=-", "--format=json"], text.as_bytes()).json()["settings"][0]["value"].take()
}

#[test]
fn an_error_fails_only_its_own_statement() {
    let (cap, size) = ("hive.exec.reducers.max", "hive.tez.container.size");
    let refusal = format!("Error: Error while processing statement: Cannot modify {size} at runtime.");
    for (text, expected) in [
        (format!("hive> set {cap}=7;\nhive> select * from nothing;\n{}", ERRORS[0]), ["7", "-1"]),
        (format!("hive> set {cap}=7; select * from nothing; set {size}=2048;\n{}", ERRORS[0]), ["7", "-1"]),
        (format!("beeline> set {cap}=7; set {size}=2048;\nNo rows affected (0.1 seconds)\n{refusal}"), ["7", "-1"]),
        (format!("beeline> set {size}=2048;\n{refusal}\nbeeline> set {cap}=7;"), ["7", "-1"]),
        (format!("beeline> set {size}=2048;\nNo rows affected (0.1 seconds)\n{}", ERRORS[1]), ["1009", "2048"]),
        (format!("hive> set {cap}=7; set {size}=2048;\nhive> reset {cap};"), ["1009", "2048"]),
    ] {
        assert_eq!([cap, size].map(|key| value_of(key, &text)), expected, "{text}");
    }
}

#[test]
fn printed_values_come_whole() {
    let key = "hive.tez.java.opts";
    for (text, heap) in [
        (format!("{key}=\n      -server\n      -Xmx4g\n"), "4096"),
        (format!("set\n\"{key}=-Da=1,2 -Xmx3g\"\n"), "3072"),
        (format!("{key} = -Xmx2g\n"), "2048"),
        (format!("hive> {key}=-Xmx6g\nsilent=off\n"), "6144"),
        (format!("set  {key}=-Xmx5g\n\nset  silent=off\n\nset  a.b=1\n"), "5120"),
    ] {
        let report = run_with(&["lint", "-", "--hiveconf=hive.tez.container.size=1024"], text.as_bytes()).stdout;
        assert!(report.contains(&format!("a heap of {heap} MB")), "{text}: {report}");
    }
}

#[test]
fn a_line_that_may_hold_a_setting_is_reported_by_its_number() {
    for (text, line) in [
        ("hive.exec.reducers.max=7\nhive.tez.container.size: MARKER\n", 2),
        ("hive.exec.reducers.max=7\n17  hive.tez.container.size=MARKER\n", 2),
        ("hive.exec.reducers.max\tMARKER\n", 1),
        ("+---+\n| hive.exec.reducers.max=7 |\n| hive.tez.container.size=MARKER\n+---+\n", 3),
        ("hive> set hive.exec.reducers.max=7; set a.b=MARKER;\nError: broken pipe\n", 1),
        ("hive> set hive.exec.reducers.max=7;\nhive> source MARKER.hql;\n", 2),
        ("[2024-03-01 09:15:02] INFO - hive.exec.reducers.max=MARKER\n", 1),
        ("$ cat hive-site.xml\n<property>\n<name>hive.exec.reducers.max</name><value>MARKER</value>\n", 3),
    ] {
        for args in SETTINGS_READERS {
            let output = run_with(args, text.as_bytes());
            let place = if args[0] == "lint" {
                format!("standard input:{line}:")
            } else {
                format!("standard input line {line}: ")
            };
            assert_eq!(output.status, 2, "{args:?} {text}");
            assert!(output.stdout.contains(&place), "{args:?} {text}: {}", output.stdout);
            assert!(!(output.stdout + &output.stderr).contains("MARKER"), "{args:?} {text}");
        }
    }
}

#[test]
fn a_part_of_a_description_is_reported() {
    let partition = sample_text("real/3.1-cli-acid");
    let text =
        format!("{}\nhive> use st;\n{}", sample_text("06"), &partition[partition.find("Partition Value").unwrap()..]);
    let output = run_with(&["describe", "--desc=-", "--format=json"], text.as_bytes());
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(
        value!([output.status, report["tables"][0]["name"], items(&report["unread"]).len()]),
        value!([2, "radar.pings", 1])
    );
}
