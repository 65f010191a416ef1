//! The rules of `check` that need a plan: where each fires, and the look-alikes that it must leave alone.

use crate::support::{SHOP, items, run_with, shop_with};

/// Each finding's rule and the word that its caret starts at.
fn findings(script: &str, flags: &[&str]) -> Vec<String> {
    let source: &[&str] = if flags.contains(&"--snapshot") { &[] } else { &[SHOP] };
    let report = run_with(&[&["check", "-", "--format=json"], source, flags].concat(), script.as_bytes()).json();
    let finding = |it: &serde_json::Value| {
        let line = script.lines().nth(it["line"].as_u64().unwrap() as usize - 1).unwrap();
        let word = line[it["column"].as_u64().unwrap() as usize - 1..].split([' ', ';']).next().unwrap();
        format!("{} {word}", it["rule"].as_str().unwrap())
    };
    items(&report["findings"]).iter().map(finding).collect()
}

/// An empty word means that the rule is quiet.
#[track_caller]
fn assert_rule(rule: &str, flags: &[&str], cases: &[(&str, &str)]) {
    for (script, word) in cases {
        let expected: Vec<String> = (!word.is_empty()).then(|| format!("{rule} {word}")).into_iter().collect();
        assert_eq!(findings(script, &[&["--select", rule], flags].concat()), expected, "{script}");
    }
}

#[test]
fn one_reducer() {
    let cases = [
        ("select * from orders order by total", "total"),
        ("select order_id, rank() over (order by total) from orders", "rank()"),
        ("select * from orders distribute by 1", "1"),
        ("set mapred.reduce.tasks=1;\nselect * from orders distribute by order_id", "order_id"),
        ("with t as (select * from items)\nselect * from t\norder by price", "price"),
        ("create view v as select * from orders order by total limit 100000000;\nselect * from v", "v"),
        ("select * from orders order by total limit 100", ""),
        ("select * from stores order by city", ""),
        ("select status, count(*) from orders group by status order by 2", ""),
        ("select sum(total) from orders where gift", ""),
    ];
    for engine in ["tez", "mr", "spark"] {
        assert_rule("one-reducer", &["--engine", engine], &cases);
    }
}

#[test]
fn starved_shuffles_and_hot_keys() {
    let starved = "select * from readings distribute by taken";
    let cured = format!("set hive.exec.reducers.bytes.per.reducer=32000000; {starved}");
    assert_rule(
        "starved-shuffle",
        &[],
        &[(starved, "taken"), (&cured, ""), ("select * from orders distribute by order_id", "")],
    );
    assert_rule(
        "hot-key",
        &[],
        &[
            (
                "select *, rank() over (partition by order_id order by total), sum(total) over (partition by status) from orders",
                "sum(total)",
            ),
            ("select * from orders distribute by status", "status"),
            ("select status, sum(total) from orders group by status", ""),
        ],
    );
}

#[test]
fn the_lines_that_a_finding_offers_clear_it() {
    let script = "select * from readings distribute by taken";
    let report = run_with(&["check", "-", SHOP, "--select=starved-shuffle", "--format=json"], script.as_bytes()).json();
    let lines = report["findings"][0]["message"].as_str().unwrap().split_once("This mends it: ").unwrap().1;
    assert_eq!(findings(&format!("{lines}\n{script}"), &[]), [""; 0]);
}

#[test]
fn map_joins_that_will_not_fit() {
    let join = |threshold: &str, table: &str| {
        format!(
            "set hive.tez.container.size=1024; set hive.auto.convert.join.noconditionaltask.size={threshold};\n\
             select * from orders o join {table}"
        )
    };
    let customers = "customers c on o.customer_id = c.customer_id";
    assert_rule(
        "map-join-too-large",
        &[],
        &[
            (&join("9000000000", customers), "o.customer_id"),
            (&join("10000000", customers), ""),
            (&join("9000000000", "stores s on o.store_id = s.store_id"), ""),
        ],
    );
}

#[test]
fn reads_of_every_partition() {
    assert_rule(
        "no-partition-filter",
        &[],
        &[
            ("select kind, count(*) from events group by kind", "events"),
            ("select * from events e join orders o on e.customer_id = o.customer_id where e.kind = 'x'", "events"),
            (
                "select * from events a join events b on a.url = b.url where a.dt = '2024-03-04' and a.kind = b.kind",
                "events",
            ),
            ("select kind, count(*) from events where dt >= '2020-01-01' group by kind", ""),
            ("select kind, count(*) from (select * from events) t where dt = '2024-03-04' group by kind", ""),
            ("select * from events a join events b on a.dt = b.dt where a.dt = '2024-03-04'", ""),
            ("select * from events e join stores s on e.dt = s.city where s.store_id = 4", ""),
            ("select * from events limit 10", ""),
            ("select status, count(*) from orders group by status", ""),
        ],
    );
    let by_join = "select * from events e join stores s on e.dt = s.city where s.store_id = 4";
    assert_rule("no-partition-filter", &["--engine=mr"], &[(by_join, "events")]);
}

#[test]
fn pruning_that_is_lost() {
    let on = "on o.customer_id = e.customer_id and e.dt = '2024-03-04'";
    assert_rule(
        "pruning-lost",
        &[],
        &[
            (&format!("select * from events e left join orders o {on}"), "e.dt"),
            (&format!("select * from orders o right join events e {on}"), "e.dt"),
            (&format!("select * from orders o full join events e {on}"), "e.dt"),
            ("select * from events where 1 = 1 and kind = 'x' and dt = 20240304", "dt"),
            ("select * from events where cast(dt as int) = 20240304", "cast(dt"),
            ("select * from events where dt = '2024-03-04' or kind = 'x'", "dt"),
            (&format!("select * from orders o left join events e {on}"), ""),
            (&format!("select * from events e join orders o {on}"), ""),
            (&format!("select * from events e left join orders o {on} where e.dt >= '2024-03-04'"), ""),
            ("select * from events where cast(dt as date) = date '2024-03-04'", ""),
            ("select * from shipments where yr = '2024'", ""),
        ],
    );
}

#[test]
fn joins_of_unlike_keys_and_with_none() {
    assert_rule(
        "unlike-join-keys",
        &[],
        &[
            ("select 1 from orders o join clicks c on o.store_id = c.millis and o.order_id = c.ip", "o.order_id"),
            ("select 1 from orders o, clicks c where c.ip = o.order_id", "c.ip"),
            ("select 1 from orders o join readings r on o.order_id = r.value", "o.order_id"),
            ("select 1 from orders o join clicks c on cast(o.order_id as string) = c.ip", ""),
            ("select 1 from orders o join clicks c on o.order_id = c.millis", ""),
            ("select 1 from orders o join events e on o.placed_on = e.dt", ""),
            ("select 1 from clicks where ip = millis", ""),
        ],
    );
    assert_rule(
        "cross-join",
        &[],
        &[
            ("select * from orders cross join customers", "cross"),
            ("select * from orders o join products p", "join"),
            ("select * from orders o join stores s on o.store_id = s.store_id or o.note = s.city", "o.store_id"),
            ("select * from orders o, stores s where o.store_id = s.store_id", ""),
            ("select * from orders cross join (select avg(total) a from orders) t", ""),
            ("select * from orders cross join (select 1 n union all select 7 union all select 30) t", ""),
            ("select * from orders where total > (select avg(total) from orders)", ""),
            ("select * from stores a cross join stores b", ""),
        ],
    );
}

#[test]
fn floods_of_files() {
    let write = "insert overwrite table daily partition (dt) select customer_id, 1, cast(order_id % 5000 as string) d from orders";
    assert_rule("many-files", &[], &[(write, "daily"), (&format!("{write} distribute by d"), "")]);
}

#[test]
fn statistics_count_only_where_they_do_harm() {
    assert_rule(
        "misleading-stats",
        &[],
        &[
            ("select * from readings distribute by taken", "readings"),
            ("select * from readings where taken = 5", ""),
            ("select * from orders distribute by order_id", ""),
        ],
    );
    let gzipped = shop_with(&[(
        r#""rawDataSize":"-1","totalSize":"7300000000""#,
        r#""rawDataSize":"40000000000","totalSize":"7300000000""#,
    )]);
    let query = "select ip, count(*) from shop.clicks group by ip";
    assert_rule("unsplit-files", &["--snapshot", gzipped.name()], &[(query, "shop.clicks")]);
    assert_rule("unsplit-files", &[], &[(query, "")]);
}

#[test]
fn statements_that_hive_refuses() {
    let script = "select * from ordres;\nselect totl from orders;\nselect 1 from;\nset hive.exec.reducers.max=1G;\nselect * from orders order by total";
    let expected =
        ["unknown-table ordres", "invalid-statement totl", "bad-statement ", "bad-value 1G", "one-reducer total"];
    assert_eq!(findings(script, &[]), expected);
}
