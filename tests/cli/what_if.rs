//! `--what-if` against a session that really has the value.

use std::fs;

use serde_json::{Value, json as value};

use crate::support::{SHOP, items, json, path, run_with};

/// The cases of the corpus without their SET lines, which a flag would lose to.
pub fn corpus() -> String {
    let texts =
        ["tables", "single", "joins"].map(|it| fs::read_to_string(path(&format!("tests/corpus/shop/{it}.hql"))));
    let text: String = texts.into_iter().map(Result::unwrap).collect();
    let made = "create table made as select * from orders; select status from made group by status;\n";
    text.lines()
        .filter(|line| !line.to_lowercase().starts_with("set "))
        .map(|line| format!("{line}\n"))
        .collect::<String>()
        + made
}

/// Each key that plans use, with a value that is not its default.
fn other_values(source: &str) -> Vec<String> {
    let declared = fs::read_to_string(path("src/settings/tuning.rs")).unwrap();
    let defaults = json(&["settings", "*", source]);
    let field = regex_lite::Regex::new(r#": (\w+), \w+ = "([\w.]+)""#).unwrap();
    let other = |found: regex_lite::Captures| {
        let default = items(&defaults["settings"]).iter().find(|it| it["key"] == found[2]).map(|it| &it["value"]);
        let value = match &found[1] {
            "bool" if default.is_some_and(|it| it == "true") => "false",
            "bool" => "true",
            "f32" => "0.7",
            "i32" => "3",
            _ => "5000000",
        };
        format!("{}={value}", &found[2])
    };
    ["hive.execution.engine=mr".to_owned()].into_iter().chain(field.captures_iter(&declared).map(other)).collect()
}

fn counts(stages: &Value) -> Vec<Value> {
    let shuffles = items(stages).iter().filter(|stage| !stage["reducers"].is_null());
    shuffles.map(|stage| value!([stage["name"], stage["believed_bytes"], stage["reducers"]])).collect()
}

#[test]
fn a_trial_equals_a_flag_for_every_key() {
    let (corpus, source) = (corpus(), "--snapshot=tests/recorded/shop/4.0.snapshot");
    // Each key plans the script twice, so it has only every fifth case, and the table that it makes at the end.
    let statements: Vec<&str> = corpus.split_inclusive(";\n").collect();
    let (last, others) = statements.split_last().unwrap();
    let script: String = others.iter().step_by(5).chain([last]).copied().collect();
    let advise = |flags: &[String]| {
        let args = ["advise", "-f-", source, "--database=shop", "--format=json"].into_iter();
        let args: Vec<&str> = args.chain(flags.iter().map(String::as_str)).collect();
        run_with(&args, script.as_bytes()).json()["statements"].take()
    };
    let pairs = other_values(source);
    assert!(pairs.len() > 70);
    let (tried, flagged) = std::thread::scope(|scope| {
        let tried = scope.spawn(|| advise(&pairs.iter().map(|pair| format!("--what-if={pair}")).collect::<Vec<_>>()));
        let flagged: Vec<Value> = pairs.iter().map(|pair| advise(&[format!("--hiveconf={pair}")])).collect();
        (tried.join().unwrap(), flagged)
    });
    let mut moved = 0;
    for (at, (pair, flagged)) in pairs.iter().zip(&flagged).enumerate() {
        for (tried, flagged) in items(&tried).iter().zip(items(flagged)) {
            assert_eq!(
                counts(&tried["what_if"][at]["stages"]),
                counts(&flagged["stages"]),
                "{pair} {}",
                tried["title"]
            );
            moved += usize::from(counts(&tried["stages"]) != counts(&flagged["stages"]));
        }
    }
    assert!(moved > 100, "{moved}");
}

#[test]
fn a_trial_covers_the_scripts_own_set() {
    let script = "set hive.exec.reducers.max=5; select * from orders distribute by store_id";
    let report = json(&["advise", SHOP, "-e", script, "--what-if=hive.exec.reducers.max=9"]);
    let statement = &report["statements"][0];
    assert_eq!(statement["stages"][1]["reducers"]["start"], 5);
    assert_eq!(statement["what_if"][0]["stages"][0]["reducers"]["start"], 9);
}
