//! UPDATE, DELETE and MERGE, and materialized views. `tests/replay` compares their plans with Hive's.

use serde_json::Value;

use crate::support::{Scratch, items, json, path, run, snapshot};

const UPSERT: &str = "merge into customers_bucketed t using customer_changes s on t.id = s.id
                      when matched then update set name = s.name
                      when not matched then insert values (s.id, s.name, s.tier, s.balance, s.active)";
const ON_TEZ: [&str; 2] = ["--database=transactional", "--hiveconf=hive.execution.engine=tez"];

fn last_statement(source: &str, script: &str) -> Value {
    let report = json(&[&["advise", source, "-e", script], &ON_TEZ[..]].concat());
    items(&report["statements"]).last().unwrap().clone()
}

fn advice(release: &str, script: &str) -> Value {
    last_statement(&snapshot("transactional", release), script)
}

#[test]
fn a_cardinality_check_on_one_reducer_is_freed_and_never_turned_off() {
    let text = advice("3.1", UPSERT).to_string();
    assert!(text.contains("hive.stats.column.autogather") && !text.contains("hive.merge.cardinality.check"), "{text}");
    assert!(!advice("4.0", UPSERT).to_string().contains("hive.stats.column.autogather"));
}

#[test]
fn changed_rows_reach_no_more_reducers_than_there_are_buckets_or_files() {
    for (table, cause) in [("customers", "one bucket or file"), ("customers_two_buckets", "2 buckets")] {
        let statement = advice("3.1", &format!("update {table} set tier = 'gold'"));
        assert_eq!(statement["verdict"], "rewrite");
        assert!(statement["remarks"].to_string().contains(cause), "{statement}");
    }
}

#[test]
fn check_finds_a_change_that_goes_through_one_reducer() {
    let (script, source) = (Scratch::new("update customers set tier = 'gold';"), snapshot("transactional", "4.0"));
    let report = json(&[&["check", script.name(), &source], &ON_TEZ[..]].concat());
    assert!(items(&report["findings"]).iter().any(|it| it["rule"] == "one-reducer"), "{report}");
}

#[test]
fn later_statements_find_the_rows_that_a_merge_adds() {
    let made = "create transactional table customers_new like customers";
    let merge = UPSERT.replace("customers_bucketed", "customers_new");
    let size = |script: &str| advice("4.0", script)["stages"][1]["likely_bytes"]["mid"].as_f64().unwrap();
    let merged = size(&format!("{made}; {merge}; select id, name from customers_new distribute by id"));
    let ratio = merged / size("select id, name from customer_changes distribute by id");
    assert!((0.8..1.25).contains(&ratio), "{ratio}");
}

#[test]
fn what_hive_refuses_is_an_error() {
    let merge = "merge into customers t using erasures s on t.id = s.id";
    for (statement, message) in [
        ("update orders set day = 'x'".to_owned(), "`day` partitions or buckets"),
        ("update customers_bucketed set id = 1".to_owned(), "`id` partitions or buckets"),
        ("update customers set nmae = 1".to_owned(), "no column `nmae` to update"),
        (format!("{merge} when matched then delete when matched then update set name = 'x'"), "give it an AND"),
        (format!("{merge} when matched and t.active then delete when matched then delete"), "one UPDATE and one"),
        (format!("{merge} when not matched then insert values (s.id)"), "gives 1 columns"),
    ] {
        run(&["advise", &snapshot("transactional", "4.0"), ON_TEZ[0], "-e", &statement]).assert_error(message);
    }
}

#[test]
fn a_materialized_view_of_the_tables_is_named() {
    let as_view = |line: &str| match line.contains(r#""name":"tiers""#) {
        true => line
            .replace("MANAGED_TABLE", "MATERIALIZED_VIEW")
            .replace(r#""view_text":null"#, r#""view_text":"select tier, avg(balance) from customers group by tier""#),
        false => line.to_owned(),
    };
    let text = std::fs::read_to_string(path("tests/recorded/transactional/4.0.snapshot")).unwrap();
    let file = Scratch::new(text.split_inclusive('\n').map(as_view).collect::<String>());
    let is_named = |script: &str| {
        let statement = last_statement(&format!("--snapshot={}", file.name()), script);
        statement.to_string().contains("materialized view transactional.tiers")
    };
    let query = "select tier, avg(balance) from customers group by tier";
    assert!(is_named(query));
    assert!(!is_named(&query.replace("customers", "customers_bucketed")));
    assert!(!is_named(&format!("set hive.materializedview.rewriting=false; {query}")));
}

#[test]
fn a_table_function_over_an_unknown_function_has_a_column_for_each_alias() {
    let query = "select k, count(*) from customers lateral view explode(to_pairs(name)) p as k, v group by k";
    assert!(items(&advice("4.0", query)["stages"]).iter().any(|stage| stage["approximate"] == true));
}
