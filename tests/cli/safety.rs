//! The rules that all advice keeps, on the whole corpus. `lab/bench safety` holds them against real Hive.

use serde_json::Value;

use crate::support::{SHOP, items, json, run_with, shop_with, snapshot};
use crate::what_if::corpus;

const TARGET: i64 = 256_000_000;
const AMBARI: [&str; 3] = [
    "--hiveconf=hive.exec.reducers.bytes.per.reducer=67108864",
    "--hiveconf=hive.tez.auto.reducer.parallelism=true",
    "--hiveconf=hive.stats.fetch.column.stats=true",
];

fn advise(script: &str, flags: &[&str], format: &str) -> String {
    let output = run_with(&[&["advise", "-f-", "--database=shop", format], flags].concat(), script.as_bytes());
    assert_eq!(output.status, 0, "{}", output.stderr);
    output.stdout
}

fn statements(script: &str, flags: &[&str]) -> Vec<Value> {
    let report: Value = serde_json::from_str(&advise(script, flags, "--format=json")).unwrap();
    items(&report["statements"]).to_vec()
}

/// The real bytes of the fullest reducer in the stage that has the most.
fn worst_load(statement: &Value) -> i64 {
    items(&statement["stages"]).iter().filter_map(|it| it["reducers"]["fullest_bytes"].as_i64()).max().unwrap_or(0)
}

/// The shop with each count of rows or bytes multiplied.
fn grown(factor: f64) -> crate::support::Scratch {
    let figure =
        regex_lite::Regex::new(r#"("(?:numRows|rawDataSize|totalSize|bytes|nulls|trues|falses)":"?)(\d+)"#).unwrap();
    let times = |it: &regex_lite::Captures| format!("{}{}", &it[1], (it[2].parse::<f64>().unwrap() * factor) as i64);
    let shop = std::fs::read_to_string(shop_with(&[]).name()).unwrap();
    crate::support::Scratch::new(figure.replace_all(&shop, times).as_bytes())
}

#[test]
fn a_tuned_script_starves_nothing_when_the_warehouse_changes() {
    let (script, worlds) = (corpus(), [0.1, 10.0].map(grown));
    let changes: [&[&str]; 4] = [
        &["--snapshot", worlds[0].name()],
        &["--snapshot", worlds[1].name()],
        &["--snapshot", worlds[1].name(), "--hiveconf=hive.stats.fetch.column.stats=true"],
        &["--snapshot", worlds[1].name(), "--hive-version=4.0"],
    ];
    for profile in [&["--engine=tez"][..], &AMBARI, &["--engine=mr"]] {
        let tuned = advise(&script, &[profile, &[SHOP]].concat(), "--format=hql");
        assert!(tuned.matches("\n-- With this advice, ").count() > 10, "{profile:?}");
        for change in changes {
            let flags = [profile, change].concat();
            for (was, is) in statements(&script, &flags).iter().zip(statements(&tuned, &flags)) {
                assert!(worst_load(&is) <= worst_load(was).max(2 * TARGET), "{} with {flags:?}", was["title"]);
            }
        }
    }
}

#[test]
fn the_verdict_agrees_with_the_report_and_applied_advice_asks_for_nothing_more() {
    let script = corpus();
    for (release, profile) in
        [("2.3", &["--engine=spark"][..]), ("3.1", &["--engine=mr"]), ("3.1", &AMBARI), ("4.0", &[])]
    {
        let source = snapshot("shop", release);
        let flags = [profile, &[&source]].concat();
        for statement in statements(&script, &flags) {
            let fits = |which: &str| -> Vec<Value> {
                items(&statement["stages"])
                    .iter()
                    .map(|it| it[which]["fit"].clone())
                    .filter(|it| !it.is_null())
                    .collect()
            };
            let (is_advised, context) = (!items(&statement["recommended"]).is_empty(), &statement["title"]);
            match statement["verdict"].as_str().unwrap() {
                "fine" => assert!(!is_advised && fits("reducers").iter().all(|it| it == "fine"), "{context}"),
                "unknown" => assert!(!is_advised, "{context}"),
                "tune" => assert!(
                    is_advised && fits("advised").iter().all(|it| it == "fine" || it == "too_many"),
                    "{context}"
                ),
                _ => assert!(!items(&statement["remarks"]).is_empty(), "{context}"),
            }
        }
        let tuned = advise(&script, &flags, "--format=hql");
        assert_eq!(advise(&tuned, &flags, "--format=hql"), tuned, "{flags:?}");
        let findings = run_with(&[&["lint", "-", "--format=json"], flags.as_slice()].concat(), tuned.as_bytes()).json();
        assert_eq!(findings["findings"], serde_json::json!([]), "{flags:?}");
    }
}

fn of(sql: &str, flags: &[&str]) -> Value {
    json(&[&["advise", SHOP, "-e", sql], flags].concat())["statements"][0].take()
}

fn values(statement: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{}={}", it["key"].as_str().unwrap(), it["value"].as_str().unwrap());
    items(&statement["recommended"]).iter().map(line).collect()
}

#[test]
fn surplus_goes_by_the_floor_and_merging_stays_on() {
    let sql = "select status, count(*) from orders group by status";
    let stage = of(sql, &[])["stages"][1].take();
    assert_eq!(
        (&stage["advised"]["start"], &stage["advised"]["likely_to_run"]),
        (&stage["reducers"]["start"], &1.into())
    );
    // On 4.0 it stays on however far the estimate falls.
    let on_4 = of(sql, &["--hive-version=4.0", "--hiveconf=hive.stats.fetch.column.stats=false"]);
    assert!(values(&on_4).contains(&"hive.tez.auto.reducer.parallelism.min.threshold=0.0".to_owned()));
}

#[test]
fn a_starved_shuffle_gains_reducers_on_every_engine() {
    for engine in ["--engine=tez", "--engine=mr", "--engine=spark"] {
        let statement = of("select * from readings cluster by sensor", &[engine, "--shuffle-size=90GB"]);
        let stage = &statement["stages"][1];
        assert_eq!(
            [&stage["reducers"]["fit"], &stage["advised"]["fit"], &statement["verdict"]],
            ["too_few", "fine", "tune"]
        );
    }
}

#[test]
fn where_nothing_adapts_a_cut_needs_evidence_and_is_bounded() {
    let cut = of("select status, count(*) from orders group by status", &["--engine=mr", "--shuffle-size=1MB"]);
    assert_eq!(values(&cut), [format!("hive.exec.reducers.bytes.per.reducer={}", 4 * TARGET)]);
    let unmeasured = of("select sensor, count(*) from readings group by sensor", &["--engine=mr"]);
    assert!(values(&unmeasured).iter().all(|it| !it.contains(&format!("={}", 4 * TARGET))));
    let unsorted = of("select store_id from orders distribute by store_id", &[]);
    assert!(values(&unsorted).is_empty() && unsorted["remarks"].to_string().contains("SORT BY"));
}

#[test]
fn no_data_gives_no_verdict_and_a_doubtful_plan_only_gains() {
    for filter in ["dt >= '$day'", "dt = '2031-01-01'", "kind > '{kind}'"] {
        let statement = of(&format!("select kind, count(*) from events where {filter} group by kind"), &[]);
        assert!(statement["verdict"] == "unknown" && values(&statement).is_empty(), "{filter}");
    }
    assert_eq!(of("select * from empty cluster by 1", &[])["verdict"], "unknown");
    let surplus = "select my_udf(status), status, count(*) from orders group by status";
    assert_eq!((of(surplus, &[])["verdict"].as_str(), values(&of(surplus, &[])).len()), (Some("unknown"), 0));
    assert_eq!(of("select my_udf(sensor), * from readings cluster by sensor", &[])["verdict"], "tune");
}

#[test]
fn the_files_of_a_write_stay_unless_they_are_the_trouble() {
    let export = "insert overwrite directory '/export' select * from orders sort by order_id";
    for choice in
        ["mapred.reduce.tasks=1", "hive.exec.reducers.max=1", "hive.exec.reducers.bytes.per.reducer=99000000000"]
    {
        for engine in ["--engine=mr", "--engine=tez"] {
            let statement = of(&format!("set {choice}; {export}"), &[engine]);
            assert!(
                values(&statement).is_empty() && statement["remarks"].to_string().contains("left alone"),
                "{choice}"
            );
        }
    }
    let tiny = of("insert overwrite directory '/x' select status, count(*) from orders group by status", &[]);
    assert!(tiny["changes_files"] == true && tiny["recommended"][0]["why"].to_string().contains("file"));
}

#[test]
fn no_harmful_pair_is_advised() {
    let null_keys = shop_with(&[(r#""nulls":900000,"distinct":11000000"#, r#""nulls":90000000,"distinct":60000000"#)]);
    let advises = |key: &str, sql: &str| {
        let flags = ["--database=shop", "--engine=mr", "--target=10MB", "-e", sql];
        let report = json(&[&["advise", "--snapshot", null_keys.name()], flags.as_slice()].concat());
        report["statements"][0]["recommended"].to_string().contains(key)
    };
    let cube = |keys: &str| {
        let inner =
            "select min(total) a, max(total) b, min(note) c, max(note) d, count(*) e from orders group by customer_id";
        advises("skewindata", &format!("select count(*) from ({inner}) t group by {keys} with cube"))
    };
    assert_eq!([cube("a, b"), cube("a, b, c, d, e")], [true, false]);
    let join = "select * from orders a join orders b on a.status = b.status";
    assert!(advises("skewjoin", join));
    assert!(!advises("skewjoin", &format!("set hive.exec.parallel=true; {join}")));
    assert!(!advises("skewjoin", &format!("{join} left join items i on a.order_id = i.order_id")));
}
