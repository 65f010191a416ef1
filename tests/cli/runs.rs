//! Advice from pasted plans, real runs and trial values. The figures are in `tests/samples/real/INDEX.md`.

use serde_json::{Value, json as value};

use crate::inputs::assert_same;
use crate::support::{SHOP, Scratch, items, json, run, run_with, sample, sample_text};

fn reducer(statement: &Value) -> &Value {
    items(&statement["stages"]).iter().find(|stage| !stage["reducers"].is_null()).unwrap()
}

#[test]
fn a_pasted_plan_gives_hive_s_counts() {
    for (name, bytes, start, lowest) in [
        ("2.3-cli", 19_360_000, 20, 2),
        ("3.1-cli", 19_360_000, 20, 2),
        ("3.1-beeline", 19_360_000, 20, 2),
        ("4.0-cli", 12_000_000, 12, 1),
    ] {
        let report =
            json(&["advise", "--plan", &sample(&format!("real/{name}-explain")), "--hive-version", &name[..3]]);
        let [short, long] = [0, 1].map(|at| reducer(&report["statements"][at]));
        assert_eq!(
            value!([long["believed_bytes"], long["reducers"]["start"], long["reducers"]["lowest"]]),
            value!([bytes, start, lowest])
        );
        // The user-level plan rounds each row's width down.
        assert!((0..100_000).contains(&(bytes - short["believed_bytes"].as_i64().unwrap())), "{name}");
        assert_eq!(short["reducers"]["start"], start);
    }
}

#[test]
fn a_run_takes_the_place_of_our_estimate() {
    let plan = sample("real/4.0-cli-explain");
    for (name, tasks) in
        [("2.3-beeline-tez-run", None), ("3.1-beeline-tez-run", Some(2)), ("4.0-log-counters", Some(1))]
    {
        let report = json(&["advise", "--plan", &plan, "--observed", &sample(&format!("real/{name}"))]);
        let stage = reducer(&report["statements"][0]);
        assert_eq!(
            value!([stage["observed"]["records"], stage["observed"]["bytes"], stage["likely_bytes"]["mid"]]),
            value!([100_000, 1_530_302, 1_530_302])
        );
        assert!(tasks.is_none_or(|tasks| stage["observed"]["tasks"] == tasks));
    }
    let observed = |report: Value| reducer(&report["statements"][0])["observed"].clone();
    assert_same(&["advise", "--plan", &plan, "--observed"], &sample_text("real/4.0-log-counters"), observed);
    assert_same(&["advise", "--plan"], &sample_text("real/3.1-cli-explain"), |report| {
        reducer(&report["statements"][1]).clone()
    });
    run(&["advise", "--plan", &plan, "--observed", &sample("17")]).assert_error("shows no counters");
}

#[test]
fn a_given_size_moves_the_advice() {
    let advised = |size: &str| {
        let report = json(&["advise", SHOP, "-e", "select * from orders cluster by order_id", "--shuffle-size", size]);
        reducer(&report["statements"][0])["advised"]["likely_to_run"].as_i64().unwrap()
    };
    assert!((2..=16).contains(&advised("1GB")) && (390..=3125).contains(&advised("Reducer 2=200GB")));
    run(&["advise", SHOP, "orders", "--shuffle-size=Reducer 9=1GB"]).assert_error("Reducer 2");
}

#[test]
fn what_if_plans_each_value() {
    let report = json(&["advise", SHOP, "orders", "--what-if=hive.exec.reducers.max=50,200"]);
    let starts: Vec<&Value> =
        items(&report["statements"][0]["what_if"]).iter().map(|it| &it["stages"][0]["reducers"]["start"]).collect();
    assert_eq!(starts, [50, 161]);
    run(&["advise", SHOP, "orders", "--what-if=hive.exec.reducers.max=many"]).assert_error("hive.exec.reducers.max");
}

#[test]
fn memory_comes_up_only_with_a_reason() {
    let others =
        |flags: &[&str]| json(&[&["advise", SHOP, "orders"], flags].concat())["statements"][0]["other_settings"].take();
    assert_eq!(others(&[]), value!([]));
    let heap = others(&["--hiveconf=hive.tez.container.size=4096", "--hiveconf=hive.tez.java.opts=-server -Xmx3900m"]);
    assert_eq!(value!([heap[0]["key"], heap[0]["recommended"]]), value!(["hive.tez.java.opts", "-server -Xmx3276m"]));
}

#[test]
fn a_consumer_is_credited_only_with_what_a_counter_shows_of_it() {
    // Map 1 feeds Reducer 2 and Reducer 4, and Reducer 2 feeds Reducer 3 alone.
    let plan = Scratch::new(crate::plans::plan("3.1-tez-long", "multi-insert"));
    let records = |log: &str| {
        let report =
            run_with(&["advise", "--plan", plan.name(), "--observed=-", "--format=json"], log.as_bytes()).json();
        let stages = items(&report["statements"][0]["stages"]);
        let of = |name| stages.iter().find(|it| it["name"] == name).unwrap()["observed"]["records"].clone();
        Value::from(["Reducer 2", "Reducer 3", "Reducer 4"].map(of))
    };
    let totals = "RECORDS_OUT_INTERMEDIATE_Map_1: 9000420\nRECORDS_OUT_INTERMEDIATE_Reducer_2: 161\n";
    assert_eq!(records(totals), value!([null, 161, null]));
    let edges = "TaskCounter_Map_1_OUTPUT_Reducer_2:\n  OUTPUT_RECORDS: 9000000\n\
                 TaskCounter_Map_1_OUTPUT_Reducer_4:\n  OUTPUT_RECORDS: 420\n";
    assert_eq!(records(&format!("{totals}{edges}")), value!([9_000_000, 161, 420]));
}

#[test]
fn a_job_s_counters_are_those_of_all_its_tables() {
    let log = "Hadoop job information for Stage-1: number of mappers: 90; number of reducers: 40\n\
               \tMap output records=770000000\n\tMap output bytes=21000000000\n";
    let join = "select o.status, i.price from orders o join items i on o.order_id = i.order_id";
    let args = ["advise", SHOP, "--engine=mr", "--hiveconf=hive.auto.convert.join=false", "-e", join];
    let report = run_with(&[&args[..], &["--observed=-", "--format=json"]].concat(), log.as_bytes()).json();
    let seen: Vec<Value> = items(&report["statements"][0]["stages"])
        .iter()
        .map(|it| value!([it["observed"]["tasks"], it["observed"]["bytes"]]))
        .collect();
    assert_eq!(seen, [value!([null, null]), value!([null, null]), value!([40, 21_000_000_000_i64])]);
}

#[test]
fn runs_that_fit_no_statement_are_refused() {
    let observe =
        |log: String| run_with(&["advise", "--plan", &sample("real/4.0-cli-explain"), "--observed=-"], log.as_bytes());
    let runs =
        |heading: &dyn Fn(i32) -> String| (1..=3).map(|it| format!("{}OUTPUT_BYTES: {it}000\n", heading(it))).collect();
    observe(runs(&|it| format!("Query ID = etl_{it}\n"))).assert_error("3 runs");
    observe(runs(&|_| String::new())).assert_error("a second run at line 2");
}

#[test]
fn the_range_of_mappers_holds_those_of_a_run_whose_files_do_not_fill_tez_s_groups() {
    let report = json(&["advise", "-f", "examples/first-job/job.hql", "--observed", "examples/first-job/before.log"]);
    let scans: Vec<_> = items(&report["statements"][0]["stages"]).iter().filter(|it| it["table"].is_object()).collect();
    assert_eq!(scans.len(), 2);
    for scan in scans {
        let [low, ran, high] = [&scan["mappers"]["low"], &scan["observed"]["tasks"], &scan["mappers"]["high"]]
            .map(|count| count.as_i64().unwrap());
        assert!((low..=high).contains(&ran), "{scan}");
    }
}
