//! The library gives what the command does.

use hivetune::reports::Engine;
use hivetune::{CheckOptions, Error, Options, Warehouse};
use serde_json::to_value;

use crate::project::{ONE_REDUCER, Project, REFUSED};
use crate::support::{SHOP, json, path, sample_text};

#[test]
fn reports_equal_the_command_s() {
    let mut options = Options::default();
    (options.engine, options.database) = (Some(Engine::MapReduce), Some("shop".into()));
    options.settings.push(("hive.exec.reducers.max".into(), "7".into()));
    let mut shop = Warehouse::from_snapshot(path("tests/recorded/shop/3.1.snapshot"), &options).unwrap();
    let command = |args: &[&str]| json(&[args, &[SHOP, "--engine=mr", "--hiveconf=hive.exec.reducers.max=7"]].concat());
    let sql = "select status, count(*) from orders group by status";
    let mut stages = command(&["advise", "-e", sql])["statements"][0]["stages"].clone();
    stages.as_array_mut().unwrap().iter_mut().for_each(|stage| stage["advised"] = serde_json::Value::Null);
    assert_eq!(to_value(shop.plan(sql).unwrap()[0].as_ref().unwrap()).unwrap(), stages);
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

#[test]
fn check_and_lint_equal_the_command_s() {
    let project = Project::of(&[("a.hql", &[ONE_REDUCER, REFUSED].concat())]);
    let (shop, folder) = (Warehouse::demo(&Options::default()).unwrap(), project.path(""));
    let mut options = CheckOptions::default();
    let command = |name: &str| json(&[name, folder.to_str().unwrap(), "--demo"])["findings"].take();
    assert_eq!(to_value(shop.check(&[&folder], &options).unwrap().findings).unwrap(), command("check"));
    assert_eq!(to_value(shop.lint(&[&folder], &options).unwrap().findings).unwrap(), command("lint"));
    options.ignore.push("unknown-key".into());
    assert_eq!(
        shop.check(&[&folder], &options).unwrap().findings.iter().map(|it| it.rule).collect::<Vec<_>>(),
        ["one-reducer"]
    );
    let unplanned = Warehouse::without_source(&Options::default()).unwrap().check(&[&folder], &options).unwrap();
    assert!(unplanned.findings.is_empty() && unplanned.plans.is_none());
}

#[test]
fn errors_can_be_told_apart() {
    let mut shop = Warehouse::demo(&Options::default()).unwrap();
    assert!(matches!(shop.load("ordres", None), Err(Error::NoSuchTable { table, .. }) if table == "ordres"));
    assert!(matches!(shop.audit(&["shoop"]), Err(Error::NoSuchDatabase { database, .. }) if database == "shoop"));
    assert!(matches!(shop.advise("select 1;\nselect from"), Err(Error::Statement { line: 2, column: 8, .. })));
    assert!(matches!(shop.advise("set hive.exec.reducers.max=x"), Err(Error::Setting(_))));
    assert!(matches!(shop.check(&["no/such.hql"], &CheckOptions::default()), Err(Error::Input(_))));
    assert!(matches!(Warehouse::connect("thrift://127.0.0.1:1", &Options::default()), Err(Error::Connection(_))));
    let mut options = Options::default();
    options.slots = Some(0);
    assert!(matches!(Warehouse::demo(&options), Err(Error::Request(_))));
}
