//! Which site files are read, and how deep.

use std::fs;

use crate::scripted::{Reply, Server, Warehouse};
use crate::support::{SHOP, Scratch, json, run, starts};

fn property(key: &str, value: &str) -> String {
    format!("<property><name>{key}</name><value>{value}</value></property>")
}

/// The order is that of `MetastoreConf.newMetastoreConf`. `HiveConf` does not load the file.
#[test]
fn metastore_site_names_the_metastore_and_changes_no_plan() {
    let (server, folder) = (Server::start(Warehouse::of(1, 0), |_| Reply::Usual), tempfile::tempdir().unwrap());
    let write = |name: &str, body: String| {
        fs::write(folder.path().join(name), format!("<configuration>{body}</configuration>"))
    };
    let uri = property("metastore.thrift.uris", &format!("thrift://127.0.0.1:{}", server.port));
    write("metastore-site.xml", uri + &property("hive.exec.reducers.max", "2")).unwrap();
    write("hive-site.xml", property("hive.metastore.uris", "thrift://127.0.0.1:1")).unwrap();
    let conf = format!("--conf={}", folder.path().display());
    assert_eq!(run(&["describe", "db.t0", &conf]).status, 0);
    run(&["describe", "db.t0", &conf, "--hiveconf=hive.metastore.uris=thrift://127.0.0.1:1"])
        .assert_error("connection refused");
    assert_eq!(starts(&json(&["advise", "shop.words", SHOP, &conf])), [7]);
}

#[test]
fn elements_may_nest_32_levels_deep() {
    // The root, the property and its name are three of them.
    let advise = |levels: usize| {
        let (open, close) = ("<group>".repeat(levels - 3), "</group>".repeat(levels - 3));
        let body = property("hive.exec.reducers.max", "2");
        let file = Scratch::new(format!("<configuration>{open}{body}{close}</configuration>"));
        run(&["advise", "shop.words", SHOP, "--format=json", "--conf", file.name()])
    };
    assert_eq!(starts(&advise(32).json()), [2]);
    for levels in [33, 1_000_000] {
        advise(levels).assert_error("elements nest more than 32 levels deep");
    }
}
