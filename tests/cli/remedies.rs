//! Each trouble gets the remedy for its own cause, and a verdict that covers it.

use serde_json::Value;

use crate::support::{SHOP, items, json, run};

fn on(snapshot: &str, args: &[&str]) -> Value {
    let source = match snapshot {
        "shop" => SHOP.to_owned(),
        name => format!("--snapshot=tests/fixtures/advice/{name}.snapshot"),
    };
    json(&[&["advise", &source], args].concat())["statements"][0].take()
}

#[track_caller]
fn assert_remark(statement: &Value, verdict: &str, parts: &[&str]) {
    let remarks = statement["remarks"].to_string();
    assert!(parts.iter().all(|part| remarks.contains(part)), "{remarks}");
    assert_eq!(statement["verdict"], verdict, "{remarks}");
}

fn keys(statement: &Value) -> Vec<&str> {
    items(&statement["recommended"]).iter().map(|it| it["key"].as_str().unwrap()).collect()
}

#[test]
fn one_reducer_is_put_down_to_its_real_cause() {
    for (sql, remedy) in [
        ("select order_id, total / sum(total) over () from orders", "join it back"),
        ("select count(*) from orders o, customers c where o.total > c.birth_year", "cross join"),
        ("select * from orders order by total", "Add a LIMIT"),
        ("select * from orders distribute by pmod(order_id, 3) sort by order_id", "3 keys"),
    ] {
        let statement = on("shop", &["-e", sql]);
        assert_remark(&statement, "rewrite", &[remedy]);
        let stage = items(&statement["stages"]).iter().find(|it| !it["reducers"].is_null()).unwrap();
        assert!(stage["reducers"]["fullest_bytes"].as_i64() >= stage["likely_bytes"]["mid"].as_i64().map(|it| it / 3));
    }
}

#[test]
fn a_hot_key_is_never_fine() {
    let statement = on("null-keys", &["-e", "select * from parcels p left join couriers c on p.courier = c.courier"]);
    assert_remark(&statement, "rewrite", &["NULL in 83%"]);
    assert!(items(&statement["stages"]).iter().any(|stage| stage["reducers"]["fit"] == "skewed"));
}

#[test]
fn the_stage_for_column_statistics_is_removed_or_left_small() {
    let sql = "insert overwrite table meter_week select site, week, sum(kwh) from meter group by site, week";
    let slow = on("meters", &["-e", sql, "--observed=tests/fixtures/advice/meters.log"]);
    assert_eq!((keys(&slow), &slow["verdict"]), (vec!["hive.stats.column.autogather"], &"tune".into()));

    let landing = on("landing", &["-e", "insert overwrite table pings partition (day) select * from pings_raw"]);
    assert!(!keys(&landing).contains(&"hive.exec.reducers.max"));
    assert_remark(
        &landing,
        "rewrite",
        &["a writer open for every partition", "DISTRIBUTE BY", "sort.dynamic.partition"],
    );
}

#[test]
fn the_mappers_side_is_covered() {
    let gzip = on("gzip", &["-e", "select line, count(*) from weblog group by line"]);
    assert_remark(&gzip, "rewrite", &["gzipped"]);
    assert_eq!(gzip["stages"][0]["mappers"]["mid"], gzip["stages"][0]["mappers"]["low"]);
    assert_remark(&on("one-file", &["stripes", "--slots=500"]), "fine", &["tez.grouping.min-size", "split.strategy"]);

    let minimum = "--hiveconf=mapred.min.split.size.per.node=256000000";
    let splits = on("one-file", &["-e", "select * from stripes cluster by 1", "--engine=mr", "--slots=500", minimum]);
    assert!(["mapred.max.split.size", "mapred.min.split.size.per.node"].iter().all(|it| keys(&splits).contains(it)));
}

#[test]
fn a_count_from_old_statistics_is_called_wrong() {
    let statement = on("copied-in", &["-e", "select count(*) from gauges"]);
    assert_remark(&statement, "rewrite", &["out of date", "hive.compute.query.using.stats=false"]);
    assert_eq!(statement["repairs"][0]["rule"], "stale-stats");
}

#[test]
fn llap_is_marked_and_gets_no_container() {
    let memory = ["--hiveconf=hive.tez.container.size=1024", "--hiveconf=hive.tez.java.opts=-Xmx4g"];
    let sql = ["-e", "select status, count(*) from orders group by status"];
    assert!(keys(&on("shop", &[sql, memory].concat())).contains(&"hive.tez.java.opts"));
    let llap = on("shop", &[&sql[..], &memory, &["--hiveconf=hive.execution.mode=llap"]].concat());
    assert_remark(&llap, "unknown", &["LLAP"]);
    assert_eq!(llap["stages"][1]["approximate"], true);
}

#[test]
fn a_map_join_that_does_not_fit_gets_one_cure() {
    let sql =
        "set hive.auto.convert.join.noconditionaltask.size=1000000000; select * from sales s join wide w on s.k = w.k";
    let cures = |most: &str| {
        let limit = format!("--hiveconf=yarn.scheduler.maximum-allocation-mb={most}");
        let statement = on(
            "wide-join",
            &[
                "-e",
                sql,
                "--hiveconf=hive.tez.container.size=1024",
                &limit,
                "--hiveconf=hive.auto.convert.join.hashtable.max.entries=-1",
            ],
        );
        ["hive.tez.container.size", "hive.auto.convert.join.noconditionaltask.size"]
            .map(|it| keys(&statement).contains(&it))
    };
    assert_eq!([cures("65536"), cures("4096")], [[true, false], [false, true]]);

    // The stage that the cure makes gets its settings too, and the report lists all that it counts.
    let args = ["advise", "--snapshot=tests/fixtures/advice/wide-join.snapshot", "--engine=mr", "-e", sql];
    let (page, statement) = (run(&args).stdout, json(&args)["statements"][0].take());
    assert!(keys(&statement).len() > 1 && keys(&statement).iter().all(|key| page.contains(key)));
}

#[test]
fn a_new_session_is_asked_for_only_where_it_is_needed() {
    let obstacle = |flags: &[&str], key: &str| {
        let sql = ["-e", "select * from archive cluster by id", "--hiveconf=hive.security.authorization.enabled=false"];
        let statement = on("shop", &[&sql, flags].concat());
        items(&statement["other_settings"]).iter().find(|it| it["key"] == key).unwrap()["obstacle"].to_string()
    };
    let fraction = "tez.shuffle-vertex-manager.min-src-fraction";
    assert!(obstacle(&["--slots=20", "--hiveconf=mapred.reduce.tasks=50"], fraction).contains("new Tez session"));
    let spark = [
        "--engine=spark",
        "--hiveconf=spark.executor.memory=16g",
        "--hiveconf=yarn.scheduler.maximum-allocation-mb=8192",
    ];
    assert_eq!(obstacle(&spark, "spark.executor.memory"), "null");
}

/// On the tables of `lab/yarn`, whose jobs judge this advice.
fn on_yarn(settings: &str, sql: &str) -> Vec<String> {
    let script: String = settings.split_whitespace().map(|it| format!("set {it};")).collect::<String>() + sql;
    let source = ["--snapshot=tests/samples/runs/yarn.snapshot", "--conf=tests/samples/runs/yarn-settings.xml"];
    let report = json(&[&["advise", "--database=yarn1", "--target=16MB", "-e", &script], &source[..]].concat());
    keys(&report["statements"][0]).into_iter().map(str::to_owned).collect()
}

#[test]
fn settings_that_cost_time_on_yarn_are_mended() {
    let (clicks, by_referrer) = (
        "select kind, sum(cents) from clicks group by kind",
        "select referrer, max(page) from events group by referrer",
    );
    let join = "select v.region, max(e.page) from events e join visitors v on e.visitor = v.visitor group by v.region";
    for (settings, sql, key) in [
        ("tez.grouping.min-size=16384 tez.grouping.max-size=32768", clicks, "tez.grouping.max-size"),
        ("tez.grouping.min-size=16384 tez.grouping.split-waves=40", clicks, "tez.grouping.split-waves"),
        ("hive.execution.engine=mr mapred.max.split.size=2500000", clicks, "mapred.max.split.size"),
        (
            "hive.execution.engine=mr hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat",
            clicks,
            "hive.input.format",
        ),
        ("hive.map.aggr=false", by_referrer, "hive.map.aggr"),
        ("hive.auto.convert.join=false", join, "hive.auto.convert.join"),
        (
            "",
            "select lag(id) over (partition by item order by id) from events",
            "hive.vectorized.execution.ptf.enabled",
        ),
        ("hive.tez.container.size=512", "select * from events cluster by id", "hive.tez.java.opts"),
    ] {
        assert!(on_yarn(settings, sql).iter().any(|it| it == key), "{settings}");
    }
}

#[test]
fn what_did_not_pay_on_yarn_is_not_advised() {
    let big_join = "select max(a.token) from readings r join accounts a on r.minute = a.account";
    for (settings, sql, start) in [
        ("", "select site, sum(level) from readings group by site", "tez.grouping"),
        ("tez.grouping.split-count=900", "select count(kind) from clicks", "tez.grouping"),
        ("tez.runtime.io.sort.mb=4", "select * from events cluster by id", "tez.runtime"),
        ("", "select rank() over (partition by item order by id) from events", "hive.vectorized"),
        ("", "select lag(id) over (partition by visitor order by id) from events", "hive.vectorized"),
        ("", "select sum(cents) over (partition by item) from events", "hive.vectorized"),
        ("hive.map.aggr=false", "select kind, collect_list(page) from events group by kind", "hive.map.aggr"),
        ("hive.auto.convert.join.noconditionaltask.size=2000000000", big_join, "hive.tez.container"),
        ("hive.auto.convert.join.noconditionaltask.size=2000000000", big_join, "hive.auto"),
    ] {
        assert!(!on_yarn(settings, sql).iter().any(|it| it.starts_with(start)), "{settings}: {sql}");
    }
}
