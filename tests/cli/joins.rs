//! Advice on joins and writes.

use serde_json::Value;

use crate::support::{SHOP, items, json, path, run_with, shop_with};

const THRESHOLD: &str = "hive.auto.convert.join.noconditionaltask.size";
const WITH_PRODUCTS: &str = "select p.category, i.price from items i join products p on i.product_id = p.product_id";

fn advice(sql: &str, flags: &[&str]) -> Value {
    let source = if flags.contains(&"--snapshot") { [].as_slice() } else { &[SHOP] };
    json(&[&["advise", "--database=shop", "-e", sql], source, flags].concat())["statements"][0].take()
}

fn advised<'a>(statement: &'a Value, key: &str) -> Option<&'a str> {
    items(&statement["recommended"]).iter().find(|it| it["key"] == key)?["value"].as_str()
}

#[test]
fn a_map_join_that_is_just_missed_is_turned_on() {
    let statement = advice(WITH_PRODUCTS, &[]);
    let flag = format!("--hiveconf={THRESHOLD}={}", advised(&statement, THRESHOLD).unwrap());
    assert!(items(&advice(WITH_PRODUCTS, &[&flag])["stages"]).iter().all(|stage| stage["reducers"].is_null()));
    assert_eq!(
        advised(
            &advice("select o.total, i.price from items i join orders o on i.order_id = o.order_id", &[]),
            THRESHOLD
        ),
        None
    );
}

#[test]
fn a_map_join_that_will_not_fit_is_turned_off() {
    let shrunk = shop_with(&[(r#""rawDataSize":"41000000000""#, r#""rawDataSize":"4000000""#)]);
    let sql = "select o.*, i.price from items i join orders o on i.order_id = o.order_id";
    let statement = advice(sql, &["--snapshot", shrunk.name(), "--hive-version=2.3"]);
    assert!(advised(&statement, THRESHOLD).is_some() || advised(&statement, "hive.auto.convert.join") == Some("false"));
    let mut stages = items(&statement["stages"]).iter();
    assert!(stages.any(|stage| stage["reducers"].is_null() && !stage["advised"].is_null()));
}

#[test]
fn pruning_that_an_on_clause_loses_is_named() {
    let remarks = |test: &str| {
        advice(
            &format!("select c.name from events e left join customers c on e.customer_id = c.customer_id {test}"),
            &[],
        )["remarks"]
            .to_string()
    };
    assert!(remarks("and e.dt = '2024-03-04'").contains("skips no partition of shop.events"));
    assert!(!remarks("where e.dt = '2024-03-04'").contains("skips no partition"));
}

#[test]
fn skew_joins_are_for_engines_that_have_them() {
    let sql = "select a.*, b.* from orders a join orders b on a.gift = b.gift";
    let on = |engine| advised(&advice(sql, &["--engine", engine]), "hive.optimize.skewjoin").is_some();
    assert_eq!(["mr", "spark", "tez"].map(on), [true, true, false]);
}

#[test]
fn an_estimate_that_a_join_shrinks_is_named() {
    let sql = "select a.total, b.total from orders a join orders b on a.customer_id = b.customer_id";
    assert!(advice(sql, &[])["remarks"].to_string().contains("its sizes after the join mean little"));
}

#[test]
fn spark_is_told_to_prune_by_a_join() {
    let sql = "select e.url from events e join stores s on e.dt = s.region where s.store_id = 7";
    let keys =
        |engine| advice(sql, &["--engine", engine])["recommended"].to_string().contains("dynamic.partition.pruning");
    assert_eq!(["spark", "tez"].map(keys), [true, false]);
}

#[test]
fn small_files_get_the_writer_s_own_switch() {
    let write = |key: &str, table: &str| {
        format!(
            "insert overwrite table daily partition (dt) select customer_id, count(*), {key} from {table} group by customer_id, {key}"
        )
    };
    for (engine, key) in
        [("tez", "hive.merge.tezfiles"), ("spark", "hive.merge.sparkfiles"), ("mr", "hive.merge.mapredfiles")]
    {
        assert_eq!(
            advised(&advice(&write("store_id", "orders"), &["--engine", engine]), key),
            Some("true"),
            "{engine}"
        );
    }
    // A hundred files are not worth the job that would merge them.
    let few = advice(&write("dt", "events"), &[]);
    assert_eq!(advised(&few, "hive.merge.tezfiles"), None);
    assert!(
        ["6 partitions of shop.daily", "hive.merge.tezfiles"].iter().all(|it| few["remarks"].to_string().contains(it))
    );
    assert_eq!(
        advised(&advice("insert into by_customer select customer_id, total from orders", &[]), "hive.merge.tezfiles"),
        None
    );
}

#[test]
fn a_table_that_the_script_makes_is_sized_for_later_statements() {
    let script = "create table mine stored as orc as select * from orders; select * from mine cluster by order_id";
    let report = json(&["advise", SHOP, "-e", script]);
    let believed = |statement: &Value| statement["stages"][1]["believed_bytes"].as_f64().unwrap();
    let ratio = believed(&report["statements"][1]) / believed(&advice("select * from orders cluster by order_id", &[]));
    assert!((0.8..1.25).contains(&ratio) && report["statements"][1]["stages"][1]["approximate"] == true, "{ratio}");
}

#[test]
fn applied_advice_asks_for_nothing_more() {
    let corpus = std::fs::read_to_string(path("tests/corpus/shop/joins.hql")).unwrap();
    for engine in ["--engine=tez", "--engine=mr", "--engine=spark"] {
        let advise = |format, script: &str| run_with(&["advise", SHOP, "-f-", engine, format], script.as_bytes());
        let tuned = advise("--format=hql", &corpus).stdout;
        assert_ne!(tuned, corpus);
        for statement in items(&advise("--format=json", &tuned).json()["statements"]) {
            // A key that a plain SET cannot change stays a comment.
            let is_comment = |key: &Value| {
                items(&statement["other_settings"]).iter().any(|it| it["key"] == *key && !it["obstacle"].is_null())
            };
            let asked = items(&statement["recommended"]).iter().find(|it| !is_comment(&it["key"]));
            assert_eq!(asked, None, "{engine} {}", statement["title"]);
        }
    }
}

/// On Hive 3.1, such a map join left 3 files where the shuffled join had left 1 or 2.
#[test]
fn a_map_join_is_not_advised_where_tez_would_then_merge_the_writers_otherwise() {
    let query = "select i.order_id, max(p.category) from items i join products p on i.product_id = p.product_id \
                 group by i.order_id";
    let flags = ["--hiveconf=hive.tez.auto.reducer.parallelism=true", "--hiveconf=hive.exec.reducers.max=8"];
    assert!(advised(&advice(query, &flags), THRESHOLD).is_some());
    assert_eq!(advised(&advice(&format!("create table made as {query}"), &flags), THRESHOLD), None);
}

/// On Hive 2.3, one such map join left 83 GB to 25 reducers, where 27 had shared it.
#[test]
fn a_map_join_is_not_advised_beside_a_shuffle_that_is_guessed_from_files() {
    let threshold = |table: &str, key: &str| {
        let query =
            format!("select category, {key} from {table} join products on {key} = product_id cluster by category");
        advised(&advice(&query, &[]), THRESHOLD).is_some()
    };
    assert_eq!([threshold("archive", "id"), threshold("clicks", "ip")], [true, false]);
}
