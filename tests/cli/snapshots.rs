//! Stored snapshots. `tests/fixtures` keeps one of each format, which must never change.

use serde_json::json;

use crate::scripted::{Reply, Server, Warehouse};
use crate::support::{SHOP, Scratch, items, json, path, run, shop_with, starts};

const FORMAT_1: &str = "--snapshot=tests/fixtures/format-1.snapshot";

#[test]
fn format_1_opens_whole() {
    let audit = json(&["audit", "--all", FORMAT_1]);
    assert_eq!((items(&audit["tables"]).len(), &audit["release"]), (19, &json!("3.1")));
    let orders = json(&["describe", "shop.orders", FORMAT_1])["tables"][0].take();
    assert_eq!([&orders["rows"], &orders["columns"][1]["distinct"]], [150_000_000, 11_000_000]);
    assert_eq!(starts(&json(&["advise", "shop.words", FORMAT_1])), [7]);

    let records = |text: &str| {
        text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<serde_json::Value>>()
    };
    let stored = std::fs::read_to_string(path("tests/fixtures/format-1.snapshot")).unwrap();
    assert_eq!(records(&run(&["snapshot", "--all", FORMAT_1, "-o-"]).stdout), records(&stored));
}

#[test]
fn a_cut_off_foreign_or_newer_file_is_refused() {
    let whole = std::fs::read_to_string(path("tests/recorded/shop/3.1.snapshot")).unwrap();
    let audit = |file: Scratch| run(&["audit", "--all", "--snapshot", file.name()]);
    for length in [25, whole.len() / 2, whole.trim_end().rfind('\n').unwrap() + 1, whole.len() - 3] {
        audit(Scratch::new(&whole[..length])).assert_error("cut off");
    }
    for foreign in ["", "a,b\n1,2\n", r#"{"format": 1}"#] {
        audit(Scratch::new(foreign)).assert_error("not a hivetune snapshot");
    }
    audit(shop_with(&[(r#""hivetune_snapshot":1"#, r#""hivetune_snapshot":99"#)])).assert_error("upgrade hivetune");
}

#[test]
fn a_snapshot_that_fails_leaves_the_old_file() {
    let old = Scratch::new("old");
    run(&["snapshot", "nowhere", SHOP, "-o", old.name()]).assert_error("no database");
    assert_eq!(std::fs::read(old.name()).unwrap(), b"old");
    assert_eq!(run(&["snapshot", "shop", SHOP, "-o", old.name()]).status, 0);
    assert_eq!(json(&["audit", "shop", "--snapshot", old.name()])["findings"], json(&["audit", SHOP])["findings"]);
}

/// Of two tables, `failing` cannot be read.
fn refusing(failing: &'static [&str]) -> Server {
    let is_failing = |table: &String| failing.contains(&table.as_str());
    Server::start(
        Warehouse::of(2, 3),
        move |call| if call.tables.iter().any(is_failing) { Reply::Refusal } else { Reply::Usual },
    )
}

#[test]
fn a_snapshot_that_lacks_tables_leaves_the_old_file() {
    let old = Scratch::new("old");
    for failing in [&["t1"][..], &["t0", "t1"]] {
        let output = refusing(failing).run(&["snapshot", "db", "-o", old.name()]);
        assert!(output.status == 2 && output.stderr.contains("is left as it was"), "{}", output.stderr);
        assert_eq!(std::fs::read(old.name()).unwrap(), b"old");
    }
    assert_eq!(refusing(&["t1"]).run(&["snapshot", "db", "--exclude=t1", "-o", old.name()]).status, 0);
}

#[test]
fn a_first_snapshot_keeps_what_was_read_and_what_was_not() {
    let folder = tempfile::tempdir().unwrap();
    let new = folder.path().join("new").display().to_string();
    assert_eq!(refusing(&["t0", "t1"]).run(&["snapshot", "db", "-o", &new]).status, 2);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    assert_eq!(refusing(&["t1"]).run(&["snapshot", "db", "-o", &new]).status, 2);
    assert_eq!(json(&["describe", "db.t0", "--snapshot", &new])["tables"][0]["rows"], 3);
    run(&["describe", "db.t1", "--snapshot", &new]).assert_error("not today");
}
