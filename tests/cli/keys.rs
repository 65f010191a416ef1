//! Declared keys from each source. `tests/replay` and `tests/live/test_keys.py` judge the plans.

use serde_json::{Value, json as value};

use crate::scripted::{Reply, Server, Warehouse};
use crate::support::{SHOP, items, json, path, run, sample, snapshot};

const PRIMARY: &str = "get_primary_keys";
const FOREIGN: &str = "get_foreign_keys";
const UNIQUE: &str = "get_unique_constraints";
const NOT_NULL: &str = "get_not_null_constraints";
const JOIN: &str = "select a.id from t0 a join t1 b on a.id = b.id;";

/// Without their names and RELY.
fn keys(report: &Value, table: &str) -> Vec<Value> {
    let table = items(&report["tables"]).iter().find(|it| it["name"] == table).unwrap();
    let essence = |key: &Value| ["kind", "columns", "parent", "parent_columns"].map(|it| key[it].clone()).into();
    items(&table["keys"]).iter().map(essence).collect()
}

fn stage_count(report: &Value) -> usize {
    items(&items(&report["statements"]).last().unwrap()["stages"]).len()
}

#[test]
fn a_paste_shows_the_keys_that_the_metastore_has() {
    let pasted = json(&["describe", "--desc", &sample("real/3.1-cli-keys")]);
    for table in ["keys.buyer", "keys.line", "keys.refund"] {
        let stored = json(&["describe", table, &snapshot("keys", "3.1")]);
        assert_eq!(keys(&pasted, table), keys(&stored, table));
    }
    let both = value!(["purchase_id", "position"]);
    assert_eq!(keys(&pasted, "keys.refund")[0], value!(["foreign key", both, "keys.line", both]));
    assert_eq!(pasted["tables"][0]["keys"][0]["rely"], Value::Null);
}

#[test]
fn describe_tells_which_keys_hive_ignores() {
    let shown = run(&["describe", "keys.courier", &snapshot("keys", "4.0")]).stdout;
    assert!(shown.contains("primary key  (id); NORELY"), "{shown}");
}

#[test]
fn an_older_snapshot_has_unknown_keys() {
    let file = path("tests/fixtures/format-1.snapshot");
    let report = json(&["describe", "shop.orders", "--snapshot", file.to_str().unwrap()]);
    assert_eq!(report["tables"][0]["keys"], Value::Null);
    assert!(report["notes"].to_string().contains("does not give the declared keys of shop.orders"));
    assert_eq!(json(&["describe", "shop.orders", SHOP])["tables"][0]["keys"], value!([]));
}

#[test]
fn a_script_adds_and_drops_keys() {
    let stages = |before: &str| {
        let script =
            format!("{before} select l.note, count(*) from line l join buyer b on l.buyer_id = b.id group by l.note");
        stage_count(&json(&["advise", "--database=keys", &snapshot("keys", "4.0"), "-e", &script]))
    };
    let dropped = "alter table line drop constraint line_1;";
    let added = "alter table line add constraint c foreign key (buyer_id) references buyer (id) disable novalidate";
    assert!(stages(dropped) > stages(""));
    assert_eq!(stages(&format!("{dropped} {added};")), stages(dropped));
    assert_eq!(stages(&format!("{dropped} {added} rely;")), stages(""));
}

#[test]
fn keys_are_fetched_once_and_only_where_they_can_matter() {
    let calls = |args: &[&str]| {
        let server = Server::start(Warehouse::of(2, 0), |_| Reply::Usual);
        server.run(args);
        [PRIMARY, NOT_NULL, UNIQUE, FOREIGN].map(|method| server.batches(method).len())
    };
    let advise = |script: &str| calls(&["advise", "--database=db", "-e", script]);
    assert_eq!(advise("select id, count(*) from t0 group by id"), [0; 4]);
    assert_eq!(advise(&JOIN.repeat(3)), [2, 2, 0, 0]);
    assert_eq!(advise("select distinct id from t0"), [1, 0, 1, 0]);
    assert_eq!(calls(&["audit", "db"]), [0; 4]);
    assert_eq!(calls(&["snapshot", "db", "-o", "-"]), [2; 4]);
}

#[test]
fn keys_that_are_refused_are_unknown_and_stop_nothing() {
    let server =
        Server::start(Warehouse::of(2, 0), |call| if call.method == PRIMARY { Reply::Refusal } else { Reply::Usual });
    let report = server.run(&["advise", "--database=db", "--format=json", "-e", &JOIN.repeat(2)]).json();
    assert!(report["notes"].to_string().contains("does not give the declared keys of db.t0"));
    assert_eq!((items(&report["statements"]).len(), server.batches(PRIMARY).len()), (2, 2));
}
