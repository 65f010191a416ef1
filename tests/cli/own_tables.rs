//! What a script does to its own tables. `tests/live/test_own_tables.py` holds the sizes against real Hive; here a
//! script's own table is held against a stored one with the same rows.

use serde_json::Value;

use crate::support::{self, SHOP, items, run};

const COPY: &str = "select customer_id, kind, url from events where dt = '2024-03-04'";

fn last(script: &str) -> Value {
    items(&support::json(&["advise", SHOP, "-e", script])["statements"]).last().unwrap().clone()
}

fn scan(script: &str, from: &str) -> Value {
    last(&format!("{script}; select * from {from} distribute by rand()"))
}

fn likely(statement: &Value) -> f64 {
    let bytes = statement["stages"][1]["likely_bytes"]["mid"].as_f64();
    bytes.unwrap_or_else(|| panic!("it has no size: {statement}"))
}

/// Each case has a script, what is read after it, and how many times the rows of `COPY` that is.
#[track_caller]
fn assert_sizes(cases: &[(&str, &str, f64)]) {
    let one = likely(&scan("use shop", "events where dt = '2024-03-04'"));
    let wrong = |&(script, from, times): &(&str, &str, f64)| {
        let found = likely(&scan(&script.replace("COPY", COPY), from)) / one;
        (!(0.8..1.2).contains(&(found / times))).then(|| format!("{script}, {from}: {found}"))
    };
    assert_eq!(cases.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_table_has_the_rows_that_were_written() {
    let empty = "create table t (customer_id bigint, kind string, url string) stored as orc";
    assert_sizes(&[
        ("create table t stored as orc as COPY", "t", 1.0),
        (&format!("{empty}; insert into t COPY; insert into t COPY"), "t", 2.0),
        (&format!("{empty}; insert into t COPY; insert overwrite table t COPY"), "t", 1.0),
        (&format!("{empty}; insert into t COPY; truncate table t; insert into t COPY"), "t", 1.0),
        (&format!("{empty}; insert into t COPY; explain insert into t COPY; explain drop table t"), "t", 1.0),
        (&format!("{empty}; insert into t COPY; create table if not exists t (x int)"), "t", 1.0),
        (
            &format!("{empty}; insert into t COPY; alter table t rename to u; create view v as select * from u"),
            "v",
            1.0,
        ),
        ("drop table orders; create table orders stored as orc as COPY", "orders", 1.0),
        ("create temporary table orders stored as orc as COPY", "orders", 1.0),
        ("create database new; create table new.t stored as orc as COPY; use new", "t", 1.0),
        ("use ${db}; create table t stored as orc as select * from shop.events where dt = '2024-03-04'", "t", 1.0),
    ]);
}

#[test]
fn a_partition_has_the_rows_that_were_written() {
    let thrice = "select e.* from (COPY union all COPY union all COPY) e";
    let write = |verb: &str, day: &str| format!("insert {verb} table events partition (dt = {day}) {thrice}");
    let two_keys =
        "create table t (customer_id bigint, kind string, url string) partitioned by (dt string, hr int) stored as orc";
    let multi = format!(
        "{two_keys}; from (COPY) e insert overwrite table t partition (dt='${{d}}', hr=1) select * \
         insert overwrite table t partition (dt='${{d}}', hr=2) select *"
    );
    let dynamic =
        format!("{two_keys}; insert into t partition (dt = '${{d}}', hr) select *, customer_id % 24 from (COPY) e");
    assert_sizes(&[
        (&write("overwrite", "'2024-03-07'"), "events where dt = '2024-03-07'", 3.0),
        (&write("overwrite", "'2030-01-01'"), "events where dt > '2025'", 3.0),
        (&write("overwrite", "'2024-03-04'"), "events where dt = '2024-03-04'", 3.0),
        (&write("into", "'2024-03-04'"), "events where dt = '2024-03-04'", 4.0),
        (&write("overwrite", "'${d}'"), "events where dt = '${hivevar:d}'", 3.0),
        (&write("overwrite", "${d}"), "events where dt = date_add(date_sub('${d}', 1), 1)", 3.0),
        (&write("overwrite", "'${ds@-1}'"), "events where dt = date_sub('${ds@0}', 1)", 3.0),
        (&write("overwrite", "'{{ ds }}'"), "events where dt = '{{ ds }}'", 3.0),
        (&multi, "t where dt = '${d}'", 2.0),
        (&multi, "t where dt = '${d}' and hr = 2", 1.0),
        (&format!("{multi}; alter table t drop partition (hr < 2)"), "t", 1.0),
        (&dynamic, "t where dt = '${d}'", 1.0),
        (
            "create table t like events; insert into t partition (dt) select * from events",
            "t where dt = '2024-03-04'",
            1.0,
        ),
        (
            "insert overwrite table events partition (dt) select e.*, '${d}' from (COPY) e",
            "events where dt = '${d}'",
            1.0,
        ),
        (
            "insert into events partition (dt) select customer_id, kind, url, date_add(dt, 40) from events",
            "events where dt = '2024-04-13'",
            1.0,
        ),
    ]);
    let usual = scan("use shop", "events where dt = date_sub('${d}', 1)");
    let day_before = scan(&write("overwrite", "'${d}'").replace("COPY", COPY), "events where dt = date_sub('${d}', 1)");
    assert_eq!(likely(&day_before), likely(&usual));
}

#[test]
fn partitions_come_and_go() {
    let cases = [
        ("alter table events drop partition (dt = '2024-03-01'), partition (dt = '2024-03-02')", "events", 4),
        ("alter table events drop if exists partition (dt <= '2024-03-03') purge", "events", 3),
        ("truncate table events partition (dt = '2024-03-01')", "events", 5),
        ("alter table shipments drop partition (yr = 2022)", "shipments", 4),
        ("alter table events rename to old", "old where dt > date_sub('${d}', 9)", 9),
        ("alter table events drop partition (dt = '${d}')", "events where dt > date_sub('${d}', 9)", 8),
        ("msck repair table events", "events where dt = '${d}'", 1),
    ];
    for (script, from, count) in cases {
        assert_eq!(scan(script, from)["stages"][0]["table"]["partitions"], count, "{script}");
    }
    let anew = "alter table events drop if exists partition (dt = '${d}'); \
                alter table events add partition (dt = '${d}') location '/raw/${d}'";
    let [added, usual] = [anew, "use shop"].map(|script| scan(script, "events where dt = '${d}'"));
    assert_eq!((&added["stages"], &added["verdict"]), (&usual["stages"], &usual["verdict"]));
}

#[test]
fn what_cannot_be_sized_is_not_taken_as_empty() {
    let cases = [
        ("load data inpath '/in' overwrite into table stores", "stores"),
        ("load data local inpath 'x' into table events partition (dt = '${d}')", "events where dt = '${d}'"),
        ("load data inpath '/in' into table events partition (dt = '2020-01-01')", "events"),
        ("create table t like stores; load data inpath '/in' into table t; insert into t select * from stores", "t"),
        ("create external table t like stores location '/in'", "t"),
        ("create external table t like events; msck repair table t", "t"),
        ("alter table events add partition (dt = '2020-01-01') location '/old'", "events where dt < '2024-03-02'"),
        ("alter table stores set location '/new'", "stores"),
        ("alter table stores do something new", "stores"),
        ("alter table stores add columns (a int comment ‘x’)", "stores"),
        ("import table t from '/export'", "t"),
        (
            "create table t (id int); create external table s (id int) location '/in';
             merge into t using s on t.id = s.id when not matched then insert values (s.id)",
            "t",
        ),
        ("create table t as select * from events where dt = '2020-01-01'", "t"),
        ("create table t as select * from stores where store_id > ${least}", "t"),
        ("create table t like events; insert into t partition (dt) select e.*, kind from (COPY) e", "t where dt > 'a'"),
    ];
    for (script, from) in cases {
        let statement = scan(&script.replace("COPY", COPY), from);
        let remarks = format!("{} {}", statement["remarks"], statement["note"]);
        assert!(remarks.contains("size is not known") || remarks.contains("cannot follow"), "{script}: {remarks}");
        assert_ne!(statement["verdict"], "fine", "{script}");
    }
}

#[test]
fn a_statement_with_an_error_leaves_no_sure_size() {
    for fault in ["insert overwrite table stores select ${columns} from orders", "create table stores as select from"] {
        let script = format!("{fault}; select * from stores distribute by rand()");
        let output = run(&["advise", SHOP, "--format=json", "-e", &script]);
        let report: Value = serde_json::from_str(&output.stdout).unwrap();
        assert_eq!((output.status, report["statements"][0]["verdict"].as_str()), (2, Some("unknown")), "{fault}");
    }
}

#[test]
fn columns_and_names_change() {
    let plans = [
        "alter table orders add columns (vip int comment 'x') cascade; select vip, count(*) from orders group by vip",
        "alter table orders change status state string after order_id; select state, count(*) from orders group by state",
        "alter table stores replace columns (a int, b map<string,int>); select a, count(b) from stores group by a",
        "create table a as select * from orders; alter table a rename to b; select status, count(*) from b group by status",
        "create view v as select 1; alter view v as select * from orders; select status, count(*) from v group by status",
        "create temporary table orders (x int); drop table orders; select status, count(*) from orders group by status",
        "alter table orders set tblproperties ('a'='b'); drop table tmp_${d}; select status, count(*) from orders group by status",
    ];
    for script in plans {
        assert!(last(script)["stages"][1]["reducers"]["start"].is_i64(), "{script}");
    }
    let refused = [
        ("alter table orders change status state string; select status from orders", "no column `status`"),
        ("alter table orders rename to old; select * from orders", "DROP or RENAME"),
        ("drop database shop cascade; select * from orders", "DROP or RENAME"),
        ("use ${DB}; select * from orders", "--var DB=VALUE"),
        ("insert into orders select order_id, ${rest} from orders", "--var rest=VALUE"),
    ];
    for (script, message) in refused {
        run(&["advise", SHOP, "-e", script]).assert_error(message);
    }
}

#[test]
fn hive_believes_what_it_has_gathered() {
    let believed = |script: &str| scan(&script.replace("COPY", COPY), "t")["stages"][0]["believed_bytes"].clone();
    let (made, off) = ("create table t stored as orc as COPY", "set hive.stats.autogather=false");
    assert_eq!(believed(&format!("{made}; {off}; insert into t COPY")), believed(made));
    let analyzed = believed(&format!("{made}; {off}; insert into t COPY; analyze table t compute statistics"));
    assert!(analyzed.as_i64().unwrap().abs_diff(2 * believed(made).as_i64().unwrap()) < 9);
    let query = "select * from clicks cluster by 1";
    assert!(!items(&last(query)["repairs"]).is_empty());
    assert!(
        items(&last(&format!("analyze table clicks compute statistics for columns; {query}"))["repairs"]).is_empty()
    );
}
