//! The options and formats of `audit`. The live tests make each state with real Hive.

use serde_json::Value;

use crate::support::{SHOP, Scratch, items, json, run, shop_with};

fn findings(report: &Value) -> Vec<String> {
    let name = |it: &Value| format!("{} {}", it["rule"].as_str().unwrap(), it["table"].as_str().unwrap());
    items(&report["findings"]).iter().map(name).collect()
}

#[test]
fn findings_are_ranked_by_bytes() {
    let sized = |table: &str, bytes: &str| {
        let parameters = format!(r#"{{"totalSize":"{bytes}","numFiles":"100"}}"#);
        format!(
            r#"{{"table":{{"database":"db","name":"{table}","partitions":0,"type":"MANAGED_TABLE","columns":[],"partition_keys":[],
            "serde_parameters":{{}},"bucket_columns":[],"sort_columns":[],"parameters":{parameters},"column_stats":{{}}}}}}"#
        )
        .replace('\n', "")
    };
    let lines = [
        r#"{"hivetune_snapshot":1,"taken":"","hive_version":"3.1","settings":{}}"#.to_owned(),
        r#"{"database":"db"}"#.to_owned(),
        sized("a", "30000000000"),
        sized("b", "9000000000"),
        sized("c", "100000000000"),
        r#"{"end":{"tables":3,"partitions":0}}"#.to_owned(),
    ];
    let snapshot = Scratch::new(lines.join("\n"));
    let report = json(&["audit", "db", "--select=missing-stats", "--snapshot", snapshot.name()]);
    assert_eq!(findings(&report), ["missing-stats db.c", "missing-stats db.a", "missing-stats db.b"]);
}

#[test]
fn rules_tables_and_thresholds_can_be_chosen() {
    let found = |args: &[&str]| findings(&json(&[&["audit", SHOP], args].concat()));
    assert_eq!(found(&["--select=zero-rows"]), ["zero-rows shop.scores"]);
    assert_eq!(found(&["--include=sc*", "--ignore=zero-rows"]), ["foreign-stats shop.scores"]);
    assert_eq!(found(&["--select=zero-rows", "--exclude=shop.s?ores"]), [""; 0]);
    let options = Scratch::new(
        "select = ['zero-rows']\n[thresholds]\ninfo-bytes = '1TB'\nwarning-bytes = '1TB'\nerror-bytes = '1TB'",
    );
    assert_eq!(found(&["--config", options.name()]), [""; 0]);
    assert_eq!(found(&["--config", options.name(), "--threshold=info-bytes=1GB"]), ["zero-rows shop.scores"]);
    run(&["audit", SHOP, "--select=zero-row"]).assert_error("did you mean `zero-rows`");
    run(&["audit", SHOP, "--config", Scratch::new("\nselct = []").name()]).assert_error("line 2: unknown field");
}

#[test]
fn one_repair_is_one_finding_in_every_format() {
    let args = ["audit", SHOP, "--include=scores"];
    let report = json(&args);
    assert_eq!(findings(&report), ["zero-rows shop.scores"]);
    assert_eq!(report["findings"][0]["also"][0]["rule"], "foreign-stats");
    for format in ["table", "csv", "hql", "html"] {
        let printed = run(&[&args[..], &["--format", format]].concat()).stdout;
        assert_eq!(printed.matches("ANALYZE TABLE").count(), 1, "{printed}");
        assert!(printed.contains("foreign-stats:"), "{printed}");
    }
}

#[test]
fn the_exit_status_follows_fail_on() {
    let status = |args: &[&str]| run(&[&["audit", SHOP], args].concat()).status;
    assert_eq!([status(&[]), status(&["--fail-on=never"])], [1, 0]);
    assert_eq!([status(&["--select=stale-stats"]), status(&["--select=stale-stats", "--fail-on=warning"])], [0, 1]);
}

#[test]
fn a_baseline_hides_what_is_no_worse() {
    let against_shop = |now: &Scratch| {
        json(&["audit", "shop", "--snapshot", now.name(), "--baseline=tests/recorded/shop/3.1.snapshot"])
    };
    assert_eq!(findings(&against_shop(&shop_with(&[]))), [""; 0]);
    let emptied = shop_with(&[(r#""numRows":"150000000""#, r#""numRows":"0""#)]);
    assert!(findings(&against_shop(&emptied)).contains(&"zero-rows shop.orders".to_owned()));
    let spread = shop_with(&[(r#""numRows":"44000000","#, "")]);
    assert_eq!(findings(&against_shop(&spread)), ["partial-stats shop.shipments"]);
}

#[test]
fn the_repair_script_names_partitions_and_keeps_to_max_scan() {
    let managed = shop_with(&[("EXTERNAL_TABLE", "MANAGED_TABLE")]);
    let script =
        |args: &[&str]| run(&[&["audit", "shop", "--format=hql", "--snapshot", managed.name()], args].concat()).stdout;
    let scan = "\nANALYZE TABLE `shop`.`clicks` COMPUTE STATISTICS;";
    assert!(
        script(&[]).contains("\nANALYZE TABLE `shop`.`shipments` PARTITION (`yr`='2023', `region`='west') COMPUTE")
    );
    assert!(script(&[]).contains(scan) && !script(&["--max-scan=7GB"]).contains(scan));
}

#[test]
fn names_stay_text_in_every_format() {
    let snapshot = shop_with(&[
        (r#""name":"scores""#, r#""name":"s`;<b>""#),
        (r#""owner":"etl""#, r#""owner":"=1+1,\"x\"""#),
        ("EXTERNAL_TABLE", "MANAGED_TABLE"),
    ]);
    let printed = |format: &str| run(&["audit", "shop", "--snapshot", snapshot.name(), "--format", format]).stdout;
    assert!(printed("hql").contains("ANALYZE TABLE `shop`.`s``;<b>` COMPUTE"));
    assert!(!printed("html").contains("<b>"));
    let table = printed("csv");
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(rows.len() >= 19 && rows.iter().all(|row| &row[2] == "'=1+1,\"x\""));
}

#[test]
fn a_daily_table_is_judged_by_a_usual_day() {
    let audit = |day_bytes: i64, format: &str| {
        let table = serde_json::json!({"table": {
            "database": "db", "name": "t", "partitions": 30, "type": "MANAGED_TABLE",
            "columns": [{"name": "id", "type": "bigint"}], "partition_keys": [{"name": "dt", "type": "string"}],
            "serde_parameters": {}, "bucket_columns": [], "sort_columns": [], "parameters": {}, "column_stats": {},
        }});
        let (rows, bytes) = ((day_bytes / 8).to_string(), day_bytes.to_string());
        let day = |day: i32| {
            let parameters = serde_json::json!({"numRows": rows, "rawDataSize": bytes, "totalSize": bytes});
            serde_json::json!({"partition": {"name": format!("dt=2024-03-{day:02}"), "parameters": parameters}})
        };
        let mut lines = vec![
            r#"{"hivetune_snapshot":1,"taken":"","hive_version":"3.1","settings":{}}"#.to_owned(),
            r#"{"database":"db"}"#.to_owned(),
            table.to_string(),
        ];
        lines.extend((1..=30).map(|it| day(it).to_string()));
        lines.push(r#"{"end":{"tables":1,"partitions":30}}"#.to_owned());
        let snapshot = Scratch::new(lines.join("\n"));
        run(&["audit", "db", "--select=reducer-cap", "--snapshot", snapshot.name(), "--format", format]).stdout
    };
    // A day asks for 100 reducers, and the month for more than the cap.
    let report: Value = serde_json::from_str(&audit(25_600_000_000, "json")).unwrap();
    let table = &report["tables"][0];
    assert_eq!(findings(&report), [""; 0]);
    assert_eq!([&table["reducers"]["start"], &table["usual_period"]["reducers"]["start"]], [1009, 100]);
    assert!(audit(25_600_000_000, "table").contains("100*"));
    assert!(audit(512_000_000_000, "table").contains("For a usual period, dt=2024-03-24, Hive believes 512 GB"));
}
