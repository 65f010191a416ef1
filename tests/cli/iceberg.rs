//! Iceberg tables from a snapshot, against what pyiceberg and Iceberg's Java library planned of them.

use serde_json::{Value, json};

use crate::support::{Scratch, items, json, path, run, sample};

const LAKE: &str = "--snapshot=tests/recorded/iceberg/lake.snapshot";

fn text_of(file: &str) -> String {
    std::fs::read_to_string(path(file)).unwrap()
}

fn describe(table: &str, filter: Option<&str>) -> Value {
    let filter = filter.map(|it| format!("--where={it}"));
    json(&["describe", table, LAKE].into_iter().chain(filter.as_deref()).collect::<Vec<_>>())["tables"][0].take()
}

#[test]
fn a_filter_leaves_the_files_that_iceberg_plans() {
    let (mut exact, mut withheld) = (0, 0);
    for line in text_of("tests/recorded/iceberg/scans.jsonl").lines() {
        let planned: Value = serde_json::from_str(line).unwrap();
        let ours = describe(&format!("lake.{}", planned["table"].as_str().unwrap()), planned["filter"].as_str());
        if ours["verdict"].to_string().contains("keeps no free text") {
            assert!(ours["files"].as_i64() >= planned["files"].as_i64(), "{line}");
            withheld += 1;
            continue;
        }
        for (name, figure) in planned.as_object().unwrap() {
            let own = ours.get(name).or(ours["iceberg"].get(name));
            assert!(own.is_none_or(|own| own == figure), "{name} is {own:?} in {line}");
        }
        exact += 1;
    }
    assert!(exact > 3 * withheld && withheld > 0, "{exact} and {withheld}");
}

#[test]
fn a_snapshot_holds_no_text_from_the_rows() {
    assert!(text_of("lab/peers/iceberg_write.py").contains("cherry with"));
    assert!(!text_of("tests/recorded/iceberg/lake.snapshot").contains("cherry with"));
}

#[test]
fn hive_believes_the_whole_table_and_the_job_reads_what_is_left() {
    let advise = |filter: &str| {
        let query = format!("select id from lake.deletes {filter} distribute by id");
        let flags = ["--hive-version=4.0", "--hiveconf=hive.stats.fetch.column.stats=false"];
        json(&[&["advise", LAKE, "-e", &query], &flags[..]].concat())["statements"][0].take()
    };
    let (all, some) = (advise(""), advise("where region = 'eu'"));
    assert_eq!(all["stages"][0]["believed_bytes"], some["stages"][0]["believed_bytes"]);
    assert_eq!(all["stages"][0]["approximate"], true);
    // The two shuffles have the same columns, so their sizes are as their rows. The filter takes no second share.
    let rows = |filter| describe("lake.deletes", filter)["rows"].as_f64().unwrap();
    let [all, some] = [all, some].map(|it| it["stages"][1]["likely_bytes"]["mid"].as_f64().unwrap());
    assert!((some / all / (rows(Some("region = 'eu'")) / rows(None)) - 1.0).abs() < 0.05, "{some} of {all}");
    assert_eq!(advise("where id < 0")["verdict"], "unknown");
}

#[test]
fn what_an_overwrite_leaves_is_unknown() {
    let script = "insert overwrite table lake.deletes select 1, 'eu'; select id from lake.deletes distribute by id";
    assert_eq!(json(&["advise", LAKE, "-e", script])["statements"][1]["verdict"], "unknown");
}

#[test]
fn the_audit_gives_icebergs_own_repairs() {
    let audit = |more: &[&str]| {
        let limits = ["--threshold=small-file-count=10", "--threshold=snapshot-count=20"];
        run(&[&["audit", "lake", LAKE, "--format=hql"], &limits[..], more].concat()).stdout
    };
    let script = audit(&["--hive-version=4.0"]);
    let runnable: Vec<&str> = script.lines().filter(|it| !it.is_empty() && !it.starts_with("--")).collect();
    assert_eq!(
        runnable,
        ["OPTIMIZE TABLE `lake`.`deletes` REWRITE DATA;", "OPTIMIZE TABLE `lake`.`plain` REWRITE DATA;"]
    );
    assert!(script.contains("-- ALTER TABLE `lake`.`deletes` EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 10"), "{script}");
    assert!(!audit(&[]).contains("OPTIMIZE"));
    let usual = json(&["audit", "lake", LAKE]);
    let found: Vec<_> = items(&usual["findings"]).iter().map(|it| json!([it["table"], it["rule"]])).collect();
    assert_eq!(found, [json!(["lake.deletes", "delete-files"])]);
}

#[test]
fn without_manifests_the_catalogs_summary_stands_in_or_nothing() {
    let pasted = json(&["describe", "ferry.tickets", "--desc", &sample("05")])["tables"][0].take();
    assert_eq!([&pasted["rows"], &pasted["files"], &pasted["iceberg"]["delete_files"]], [879_000_000, 4100, 350]);
    assert!(pasted["verdict"].to_string().contains("the catalog's summary stands for"));

    // As the release before wrote it. The metastore has counted one file, which holds metadata.
    let old = text_of("tests/recorded/iceberg/lake.snapshot");
    let mut table: Value =
        serde_json::from_str(old.lines().find(|it| it.contains(r#""name":"plain""#)).unwrap()).unwrap();
    table["table"].as_object_mut().unwrap().remove("iceberg");
    assert_eq!(table["table"]["parameters"]["numFiles"], "1");
    let end = r#"{"end":{"tables":1,"partitions":0}}"#;
    let old = Scratch::new(format!("{}\n{table}\n{end}\n", old.lines().take(2).collect::<Vec<_>>().join("\n")));
    let unknown = json(&["audit", "lake", "--snapshot", old.name()]);
    assert_eq!([&unknown["tables"][0]["rows"], &unknown["tables"][0]["files"]], [&Value::Null; 2]);
    assert!(unknown["notes"].to_string().contains("lake.plain: the size of its Iceberg files is unknown"));
}

#[test]
fn format_2_opens_whole_and_a_lost_line_shows() {
    let (stored, format_2) =
        (text_of("tests/fixtures/format-2.snapshot"), "--snapshot=tests/fixtures/format-2.snapshot");
    let again = run(&["snapshot", "--all", format_2, "-o-"]).stdout;
    assert!(again.lines().skip(1).eq(stored.lines().skip(1)));
    let table = json(&["describe", "lake.deletes", format_2])["tables"][0].take();
    assert_eq!([&table["files"], &table["iceberg"]["delete_files"]], [27, 15]);
    let line = stored.lines().find(|it| it.starts_with(r#"{"file""#)).unwrap();
    let short = Scratch::new(stored.replacen(&format!("{line}\n"), "", 1));
    run(&["audit", "--all", "--snapshot", short.name()]).assert_error("counts do not match");
}

#[test]
fn a_placeholder_rules_out_no_file_until_it_has_a_value() {
    let query = "select id from lake.evolved where id < 0 or sold_on = '${ds}' distribute by id";
    let open = json(&["advise", LAKE, "-e", query])["statements"][0].take();
    assert!(open["verdict"] == "unknown" && open.to_string().contains("--var"), "{open}");
    assert_eq!(json(&["advise", LAKE, "-e", query, "--var=ds=2024-03-01"])["statements"][0]["verdict"], "fine");
}

#[test]
fn a_plan_leaves_those_files_too_unless_hive_simplifies_the_filter() {
    let scans = text_of("tests/recorded/iceberg/scans.jsonl");
    let scans = scans.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let is_of_text = |filter: &str| ["region", "note", "remark"].iter().any(|column| filter.contains(column));
    let scans: Vec<Value> = scans.filter(|it| it["filter"].as_str().is_some_and(|it| !is_of_text(it))).collect();
    let query = |it: &Value| {
        let [table, filter] = [&it["table"], &it["filter"]].map(|it| it.as_str().unwrap());
        format!("select id from lake.{table} where {filter} distribute by id;\n")
    };
    for release in ["3.1", "4.0", "4.2"] {
        let report =
            json(&["advise", LAKE, "--hive-version", release, "-e", &String::from_iter(scans.iter().map(query))]);
        let files = |statement: &Value| statement["stages"][0]["table"]["files"].as_i64().unwrap_or(0);
        let pairs = items(&report["statements"]).iter().map(files).zip(&scans);
        let others: Vec<_> = pairs.filter(|(ours, scan)| scan["files"] != *ours).collect();
        // A contradiction leaves no file. Its opposite is left out, and so spares none.
        let is_simplified = |(ours, scan): &(i64, &Value)| *ours == 0 || scan["filter"].to_string().contains("between");
        assert!(others.iter().all(is_simplified), "{release}: {others:?}");
        assert!(others.len() * 10 < scans.len(), "{release}: {others:?}");
    }
}
