//! The demo warehouse and its script.

use crate::support::{items, json, run, run_with, starts};

#[test]
fn it_needs_no_arguments() {
    assert!(run(&["advise", "--demo"]).stdout.contains("3,600,000,000 / 256,000,000 = 14.06, so 15"));
}

#[test]
fn words_gets_the_7_reducers_that_hive_gives_it() {
    assert_eq!(starts(&json(&["advise", "words", "--demo", "--hive-version=3.1"])), [7]);
}

#[test]
fn the_audit_finds_the_planted_faults_and_nothing_else() {
    let report = json(&["audit", "--demo", "--check-files"]);
    let mut found: Vec<String> = items(&report["findings"])
        .iter()
        .map(|it| format!("{} {}", it["table"].as_str().unwrap(), it["rule"].as_str().unwrap()))
        .collect();
    found.sort();
    let planted = [
        "shop.archive reducer-cap",
        "shop.clicks missing-stats",
        "shop.readings implausible-stats",
        "shop.scores missing-stats",
        "shop.searches small-files",
        "shop.shipments partial-stats",
    ];
    assert_eq!(found, planted);
    assert!(items(&report["tables"]).len() > 3 * planted.len());
}

#[test]
fn its_script_has_something_to_check_and_to_tune() {
    let ask = |command: &[&str], script: &str| run_with(&[command, &["-", "--demo"]].concat(), script.as_bytes());
    let words = |list: &serde_json::Value, key: &str| -> Vec<String> {
        items(list).iter().map(|it| it[key].as_str().unwrap().to_owned()).collect()
    };
    let verdicts =
        |script: &str| words(&ask(&["advise", "--format=json", "-f"], script).json()["statements"], "verdict");
    let script = run(&["demo"]).stdout;
    let rules = words(&ask(&["check", "--format=json"], &script).json()["findings"], "rule");
    assert_eq!(rules, ["ignored-setting", "starved-shuffle", "misleading-stats", "one-reducer"]);
    assert_eq!(verdicts(&script), ["tune", "fine", "tune", "rewrite"]);
    let tuned = ask(&["advise", "--format=hql", "-f"], &script).stdout;
    // The statistics of `readings` still need their repair.
    assert_eq!(verdicts(&tuned), ["fine", "fine", "unknown", "rewrite"]);
}
