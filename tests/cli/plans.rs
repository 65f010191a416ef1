//! Pasted plans. Those in `tests/samples/plans` are real Hive's, each with the counts that its compiler gave.

use regex_lite::Regex;
use serde_json::{Value, json as value};

use crate::support::{Scratch, items, json, path, run_with, sample_text};

/// The EXPLAIN of one case, from its prompt on.
pub fn plan(file: &str, case: &str) -> String {
    let (text, comment) = (sample_text(&format!("plans/{file}")), Regex::new(&format!("-- {case}[,\n]")).unwrap());
    format!("hive> {}", text.split("hive> ").find(|part| comment.is_match(part)).unwrap())
}

fn statement(text: &str) -> Value {
    run_with(&["advise", "--plan=-", "--format=json"], text.as_bytes()).json()["statements"][0].take()
}

fn stage<'a>(statement: &'a Value, name: &str) -> &'a Value {
    items(&statement["stages"]).iter().find(|it| it["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

/// Each stage as `name: work <- inputs`.
fn outline(statement: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let inputs: Vec<&str> = items(&it["inputs"]).iter().map(|input| input.as_str().unwrap()).collect();
        format!("{}: {} <- {}", it["name"].as_str().unwrap(), it["work"].as_str().unwrap(), inputs.join(", "))
    };
    items(&statement["stages"]).iter().map(|it| line(it).trim_end_matches(" <- ").to_owned()).collect()
}

#[test]
fn real_plans_keep_their_tables_and_give_hive_s_counts() {
    let scan = Regex::new(r"(?m)^ *(?:alias: |(?:<-)?TableScan \[TS_\d+\] \(rows)").unwrap();
    let count = Regex::new(r", (Reducer \d+): (\d+)").unwrap();
    let mut compared = 0;
    for file in std::fs::read_dir(path("tests/samples/plans")).unwrap().map(|it| it.unwrap().path()) {
        let (name, text) = (file.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&file).unwrap());
        if name == "cases.hql" {
            continue;
        }
        let report = json(&["advise", "--plan", file.to_str().unwrap(), "--hive-version", &name[..3]]);
        let plans: Vec<&str> = text.split("hive> explain ").skip(1).collect();
        assert_eq!(items(&report["statements"]).len(), plans.len(), "{name}");
        for (plan, statement) in plans.iter().zip(items(&report["statements"])) {
            let tables = items(&statement["stages"]).iter().filter(|it| !it["table"].is_null()).count();
            assert_eq!(tables, scan.find_iter(plan).count(), "{name}: {plan}");
            for found in count.captures_iter(plan.lines().next().unwrap()) {
                let (ours, hive) = (stage(statement, &found[1]), found[2].parse::<i64>().unwrap());
                let rounding = if ours["approximate"] == true && name.contains("short") { hive / 10 + 1 } else { 0 };
                assert!((ours["reducers"]["start"].as_i64().unwrap() - hive).abs() <= rounding, "{name}: {plan}");
                compared += 1;
            }
        }
    }
    assert!(compared > 100);
}

#[test]
fn only_jobs_that_wait_for_no_other_run_side_by_side() {
    for (case, is_advised) in [
        ("chain", false),
        ("conditional-join", false),
        ("multi-insert", false),
        ("union", false),
        ("two-branches", true),
    ] {
        for file in ["2.3-mr", "4.0-mr"] {
            let advice = statement(&plan(file, case))["recommended"].to_string();
            assert_eq!(advice.contains("hive.exec.parallel"), is_advised, "{file} {case}");
        }
    }
}

#[test]
fn each_table_of_a_job_has_its_own_size() {
    let join = statement(&plan("2.3-mr", "shuffle-join"));
    assert_eq!(outline(&join), ["Job 1 map: o", "Job 1 map 2: i", "Job 1 reduce: JOIN <- Job 1 map, Job 1 map 2"]);
    let sizes: Value = ["Job 1 map", "Job 1 map 2"].map(|name| stage(&join, name)["believed_bytes"].clone()).into();
    assert_eq!(sizes, value!([41_000_000_000_i64, 135_000_000_000_i64]));
}

#[test]
fn a_map_join_holds_its_small_table_in_every_engine_and_style() {
    for file in
        ["2.3-mr", "4.0-mr", "3.1-tez-long", "2.3-tez-short", "4.0-tez-short", "3.1-spark-long", "3.1-spark-short"]
    {
        let join = statement(&plan(file, "map-join"));
        let reading =
            |names: [&str; 2]| items(&join["stages"]).iter().find(|it| names.iter().any(|name| it["work"] == *name));
        let [big, small] = [["o", "shop.orders"], ["s", "shop.stores"]].map(|names| reading(names).unwrap());
        assert_eq!([&big["map_joins"], &big["inputs"]], [&value!([small["name"]]); 2], "{file}");
    }
}

#[test]
fn the_branches_of_a_conditional_stage_are_marked_and_lead_on() {
    let join = statement(&plan("2.3-mr", "conditional-join"));
    assert_eq!(
        outline(&join),
        [
            "Job 1 map: o",
            "Job 1 map 2: s",
            "Job 1 reduce: JOIN <- Job 1 map, Job 1 map 2",
            "Job 2 map: o <- Job 2 map 2",
            "Job 2 map 2: s",
            "Job 3 map: an earlier job's output <- Job 1 reduce, Job 2 map",
            "Job 3 reduce: GROUP BY <- Job 3 map",
        ]
    );
    let is_marked = |name| stage(&join, name)["doubts"].to_string().contains("whether this job runs");
    assert_eq!(["Job 1 reduce", "Job 2 map", "Job 3 reduce"].map(is_marked), [true, true, false]);
}

#[test]
fn the_headline_is_a_sentence_where_counts_are_unknown() {
    for (case, headline) in [
        ("shuffle-join", "The number of reducers is unknown."),
        ("two-branches", "Hive will run 3 stages with reducers, and their numbers are unknown."),
        ("chain", "Hive will start 1 reducer. The number of reducers is unknown in 1 other stage."),
    ] {
        let page = run_with(&["advise", "--plan=-"], plan("2.3-mr", case).as_bytes()).stdout.replace('\n', " ");
        assert!(page.contains(headline), "{page}");
    }
}

#[test]
fn a_damaged_plan_is_refused() {
    let refused = |text: &str, cause: &str| run_with(&["advise", "--plan=-"], text.as_bytes()).assert_error(cause);
    let (chain, short) = (plan("2.3-mr", "chain"), plan("3.1-tez-short", "shuffle-join"));
    refused(&chain[..chain.find("      Reduce Operator Tree").unwrap()], "cut off");
    refused(&chain[chain.find("STAGE PLANS").unwrap()..], "cut off at the top");
    // A whole plan does not excuse the rest of another.
    refused(&format!("{}{chain}", &short[short.find("<-Map 1").unwrap()..]), "cut off at the top");
    refused(&format!("{chain}{}", &short[short.find("<-Map 1").unwrap()..]), "cut off at the top");
    refused(&short.lines().map(|line| format!("{}\n", line.trim())).collect::<String>(), "indents");
    refused(&plan("3.1-tez-long", "shuffle-join").replace("EDGE), Map", "EDGE),\nMap"), "wrapped");
    refused("{\"STAGE DEPENDENCIES\":{\"Stage-0\":{\"ROOT STAGE\":\"TRUE\"}}}", "FORMATTED");
}

#[test]
fn beeline_s_formats_give_the_same_plan() {
    for file in ["2.3-mr", "3.1-tez-long", "4.0-tez-short"] {
        let text = plan(file, "map-join");
        let rows = || text.lines().skip(1);
        let boxed: String = rows().map(|row| format!("| {row} |\n")).collect();
        let quoted: String = rows().map(|row| format!("'{row}'\n")).collect();
        let separated: String = rows().map(|row| format!("\"{}\"\n", row.replace('"', "\"\""))).collect();
        for form in [format!("+---+\n| Explain |\n+---+\n{boxed}+---+\n"), quoted, separated] {
            assert_eq!(statement(&form)["stages"], statement(&text)["stages"], "{form}");
        }
    }
}

#[test]
fn a_mapreduce_run_is_matched_by_hive_s_names_for_its_stages() {
    // The branch that ran has no reducers, so the only job with some is the plan's third.
    let log = "Hadoop job information for Stage-4: number of mappers: 20; number of reducers: 0\n\
               Hadoop job information for Stage-2: number of mappers: 3; number of reducers: 5\n";
    let observe = |log: &str| {
        let log = Scratch::new(log);
        run_with(
            &["advise", "--plan=-", "--observed", log.name(), "--format=json"],
            plan("2.3-mr", "conditional-join").as_bytes(),
        )
    };
    let statement = observe(log).json()["statements"][0].take();
    assert_eq!(stage(&statement, "Job 3 reduce")["observed"]["tasks"], 5);
    assert!(stage(&statement, "Job 1 reduce")["observed"].is_null());
    observe(&log.replace("Stage-2", "Stage-9")).assert_error("this plan lacks");
}
