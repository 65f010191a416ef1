//! Statements as large as programs write them. `lab/bench growth` times such statements.

use crate::support::{Output, SHOP, items, run_with};

fn advise(script: &str) -> Output {
    run_with(&["advise", SHOP, "--hive-version=4.0", "--database=shop", "--format=json", "-f-"], script.as_bytes())
}

/// Those of the last statement.
#[track_caller]
fn stages(script: &str) -> usize {
    let output = advise(script);
    assert!(output.status < 2, "{}", output.stderr);
    items(&items(&output.json()["statements"]).last().unwrap()["stages"]).len()
}

#[track_caller]
fn assert_refused(script: &str, limit: &str) {
    let output = advise(script);
    assert!(output.status == 2 && output.stderr.contains(&format!("limit of {limit}")), "{:.500}", output.stderr);
}

fn each(count: usize, between: &str, text: impl Fn(usize) -> String) -> String {
    (1..=count).map(text).collect::<Vec<_>>().join(between)
}

fn joins(kind: &str, count: usize) -> String {
    each(count, " ", |at| format!("{kind} join totals t{at} on t{}.id = t{at}.id", at - 1))
}

/// `layer` gets the name of the CTE before it.
fn ctes(count: usize, layer: impl Fn(&str) -> String) -> String {
    let layers = each(count, ", ", |at| format!("v{at} as ({})", layer(&format!("v{}", at - 1))));
    format!("with v0 as (select * from totals), {layers} select id from v{count} group by id")
}

fn union(count: usize, operator: &str) -> String {
    let branches = each(count, operator, |at| format!("select id from totals where total > {at}"));
    format!("select id from ({branches}) u group by id")
}

#[test]
fn long_chains_of_joins_plan() {
    assert!(stages(&format!("select t0.total from totals t0 {}", joins("left", 200))) > 0);
    let report = advise(&format!("select t0.total from totals t0 {}", joins("inner", 60)));
    assert!(report.stdout.contains("a join of more than 40 tables is taken in the order written"));
}

#[test]
fn a_union_of_2000_branches_plans() {
    assert_eq!(stages(&union(2000, " union all ")), 2001);
}

#[test]
fn deeply_nested_ctes_plan() {
    assert_eq!(stages(&ctes(2000, |before| format!("select id, total from {before}"))), 2);
}

#[test]
fn a_multi_insert_of_500_branches_plans() {
    let inserts = each(500, " ", |at| format!("insert overwrite directory '/{at}' select id group by id"));
    assert!(stages(&format!("from totals {inserts}")) > 1);
}

#[test]
fn a_select_of_20000_columns_plans() {
    let sums = each(20_000, ", ", |at| format!("sum(total + {at})"));
    assert_eq!(stages(&format!("select id, {sums} from totals group by id")), 2);
}

#[test]
fn a_statement_past_a_limit_is_refused() {
    assert_refused(&union(5001, " union all "), "10,000 tables");
    assert_refused(
        &ctes(40, |before| format!("select * from {before} union all select * from {before}")),
        "10,000 tables",
    );
    assert_refused(&union(3000, " union "), "5,000 levels");
    assert_refused(&ctes(2600, |before| format!("select * from {before}")), "5,000 levels");
    assert_refused(&ctes(100, |before| format!("select t0.* from {before} t0 {}", joins("left", 400))), "5,000 levels");
    assert_refused(
        &ctes(100, |before| format!("select (select id from {before}){} id", " + 1".repeat(400))),
        "5,000 levels",
    );
}
