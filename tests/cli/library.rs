//! The library gives what the command does.

use hivetune::reports::Engine;
use hivetune::{Options, Warehouse};
use serde_json::to_value;

use crate::support::{json, path, sample_text};

#[test]
fn reports_equal_the_command_s() {
    let mut options = Options::default();
    (options.engine, options.database) = (Some(Engine::MapReduce), Some("shop".into()));
    options.settings.push(("hive.exec.reducers.max".into(), "7".into()));
    let mut shop = Warehouse::from_snapshot(path("data/demo.snapshot"), &options).unwrap();
    let command =
        |args: &[&str]| json(&[args, &["--demo", "--engine=mr", "--hiveconf=hive.exec.reducers.max=7"]].concat());
    let sql = "select status, count(*) from orders group by status";
    assert_eq!(
        to_value(&shop.plan(sql).unwrap()[0]).unwrap(),
        command(&["advise", "-e", sql])["statements"][0]["stages"]
    );
    assert_eq!(
        to_value(shop.advise_table("words", None).unwrap().statements).unwrap(),
        command(&["advise", "words"])["statements"]
    );
    assert_eq!(
        to_value(shop.load("events", None).unwrap()).unwrap(),
        command(&["describe", "events", "--partitions"])["tables"][0]
    );
    assert_eq!(to_value(shop.audit(&["shop"]).unwrap().findings).unwrap(), command(&["audit"])["findings"]);
}

#[test]
fn pastes_are_read_and_errors_name_their_cause() {
    let mut pasted = Warehouse::from_paste(&sample_text("01"), &Options::default()).unwrap();
    assert_eq!(pasted.load("trips", None).unwrap().totals.rows, Some(412_000_000));
    assert!(pasted.advise("select nothing from trips").unwrap_err().to_string().contains("line 1, column 8"));
    let refused = Warehouse::connect("thrift://127.0.0.1:1", &Options::default()).err().unwrap();
    assert!(refused.to_string().contains("connection refused"));
}
