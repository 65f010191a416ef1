//! The batching, retries and giving up of a survey, against a server with faults.

use serde_json::{Value, json};

use crate::scripted::{Call, PARTITIONS, Reply, Server, TABLES, Warehouse};
use crate::support::items;

struct Audited {
    status: i32,
    /// Of each table that was read.
    rows: Vec<i64>,
    unreadable: Vec<Value>,
    report: Value,
}

fn audit(server: &Server, flags: &[&str]) -> Audited {
    let output = server.run(&[&["audit", "db", "--format=json", "--fail-on=never"], flags].concat());
    let report: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    let rows = items(&report["tables"]).iter().filter_map(|table| table["rows"].as_i64()).collect();
    Audited { status: output.status, rows, unreadable: items(&report["unreadable"]).into(), report }
}

/// A server that is spoilt in one method alone.
fn spoil(warehouse: Warehouse, method: &'static str, reply: fn(&Call) -> Reply) -> Server {
    Server::start(warehouse, move |call| if call.method == method { reply(call) } else { Reply::Usual })
}

fn is_about(call: &Call, table: &str) -> bool {
    call.tables.iter().any(|it| it == table)
}

fn first(call: &Call, count: usize) -> Reply {
    Reply::Only(call.names.iter().take(count).cloned().collect())
}

fn without(call: &Call, name: &str) -> Reply {
    Reply::Only(call.names.iter().filter(|it| *it != name).cloned().collect())
}

#[track_caller]
fn assert_lost(audited: &Audited, table: &str, reason: &str) {
    let [lost] = &audited.unreadable[..] else { panic!("{:?}", audited.unreadable) };
    assert_eq!((audited.status, &lost["table"], &lost["dropped"]), (2, &json!(table), &json!(false)));
    assert!(lost["reason"].as_str().unwrap().contains(reason), "{lost}");
}

#[test]
fn each_thing_is_asked_for_once_and_in_batches() {
    let server = Server::start(Warehouse::of(230, 1), |_| Reply::Usual);
    assert_eq!(audit(&server, &[]).rows, [1; 230]);
    let batches = server.batches(TABLES);
    assert!(batches.iter().sum::<usize>() == 230 && batches.len() < 20 && batches.contains(&50), "{batches:?}");

    let server = Server::start(Warehouse::of(1, 12_000), |_| Reply::Usual);
    assert_eq!(audit(&server, &["--connections=1"]).rows, [12_000]);
    let batches = server.batches(PARTITIONS);
    assert_eq!((batches.iter().sum::<usize>(), batches[0]), (12_000, 1000));
    assert!(batches.iter().all(|&size| size <= 4000), "{batches:?}");
}

#[test]
fn batches_keep_to_a_limit_that_the_server_states_or_only_enforces() {
    let stated = Server::start(Warehouse { partition_limit: Some(40), ..Warehouse::of(1, 100) }, |_| Reply::Usual);
    assert_eq!(audit(&stated, &["--connections=1"]).rows, [100]);
    assert_eq!(stated.batches(PARTITIONS), [40, 40, 20]);

    let enforced =
        spoil(
            Warehouse::of(1, 400),
            PARTITIONS,
            |call| if call.names.len() > 40 { Reply::Refusal } else { Reply::Usual },
        );
    assert_eq!(audit(&enforced, &["--connections=1"]).rows, [400]);
    assert_eq!(enforced.batches(PARTITIONS)[..4], [400, 100, 25, 25]);
}

#[test]
fn a_passing_fault_is_tried_again_and_nothing_counts_twice() {
    for fault in [|| Reply::HangUp, || Reply::CutOff, || Reply::Refusal] {
        for method in [TABLES, "get_partition_names", PARTITIONS] {
            let script =
                move |call: &Call| if call.method == method && call.earlier == 0 { fault() } else { Reply::Usual };
            let server = Server::start(Warehouse::of(3, 5), script);
            let audited = audit(&server, &[]);
            assert_eq!((audited.status, audited.rows), (0, vec![5; 3]), "{method}");
        }
    }
}

#[test]
fn one_bad_table_is_singled_out() {
    let refusing =
        spoil(Warehouse::of(60, 1), TABLES, |call| if is_about(call, "t7") { Reply::Refusal } else { Reply::Usual });
    let audited = audit(&refusing, &[]);
    assert_lost(&audited, "db.t7", "refused get_table_objects_by_name_req: not today");
    assert_eq!(audited.rows, [1; 59]);
}

#[test]
fn many_time_outs_on_one_table_end_no_survey() {
    let warehouse = Warehouse { partition_limit: Some(20), ..Warehouse::of(3, 400) };
    let server = spoil(warehouse, PARTITIONS, |call| if is_about(call, "t0") { Reply::Stall } else { Reply::Usual });
    let audited = audit(&server, &["--timeout=1"]);
    assert_lost(&audited, "db.t0", "raise --timeout");
    assert_eq!(audited.rows, [400; 2]);
}

#[test]
fn a_server_that_stalls_on_every_table_is_given_up_on() {
    for method in [TABLES, "get_partition_names", PARTITIONS] {
        let server = spoil(Warehouse::of(201, 2), method, |_| Reply::Stall);
        let audited = audit(&server, &["--timeout=1"]);
        assert_eq!((audited.status, audited.unreadable.len()), (2, 201), "{method}");
        assert!(
            audited.unreadable.iter().any(|it| it["reason"].as_str().unwrap().contains("gave up after 7 time-outs"))
        );
        assert!(server.batches(method).len() <= 16, "{method}: {:?}", server.batches(method));
    }
}

#[test]
fn partitions_that_are_left_out_are_asked_for_again() {
    let server = spoil(Warehouse::of(1, 12), PARTITIONS, |call| first(call, 5));
    let audited = audit(&server, &[]);
    assert_eq!((audited.status, audited.rows, server.batches(PARTITIONS)), (0, vec![12], vec![12, 7, 2]));
}

#[test]
fn partitions_that_never_come_are_named() {
    let even = |call: &Call| {
        Reply::Only(call.names.iter().filter(|it| it.ends_with(['0', '2', '4', '6', '8'])).cloned().collect())
    };
    let server = spoil(Warehouse::of(1, 10), PARTITIONS, even);
    let missing = "names 10 partitions and does not return 5 of them (p=1, p=3, p=5";
    assert_lost(&audit(&server, &[]), "db.t0", missing);
    server.run(&["describe", "db.t0"]).assert_error(missing);
    assert!(server.run(&["audit", "db"]).stdout.contains("No findings in what was read."));

    let repeating = spoil(Warehouse::of(1, 3), PARTITIONS, |call| Reply::Only(vec!["p=0".into(); call.names.len()]));
    assert_lost(&audit(&repeating, &[]), "db.t0", "does not return 2 of them");
}

#[test]
fn a_partition_that_was_dropped_meanwhile_is_no_error() {
    let server = Server::start(Warehouse::of(1, 10), |call| match (call.method.as_str(), call.earlier) {
        ("get_partition_names", 1..) | (PARTITIONS, _) => without(call, "p=3"),
        _ => Reply::Usual,
    });
    let audited = audit(&server, &[]);
    assert_eq!((audited.status, audited.rows, &audited.report["tables"][0]["partitions"]), (0, vec![9], &json!(9)));
}

#[test]
fn a_table_that_is_left_out_is_dropped_only_if_it_is_no_longer_named() {
    let omitting = |methods: &'static [&str]| {
        let server = Server::start(Warehouse::of(3, 1), move |call| match (call.method.as_str(), call.earlier) {
            ("get_all_tables", 0) => Reply::Usual,
            (method, _) if methods.contains(&method) => without(call, "t1"),
            _ => Reply::Usual,
        });
        audit(&server, &[])
    };
    assert_eq!(omitting(&[TABLES]).rows, [1; 3]);
    assert_lost(&omitting(&[TABLES, "get_table_req"]), "db.t1", "names it");
    let dropped = omitting(&[TABLES, "get_table_req", "get_all_tables"]);
    assert_eq!((dropped.status, &dropped.unreadable[0]["dropped"]), (0, &json!(true)));
}

#[test]
fn an_empty_reply_is_not_an_empty_list() {
    spoil(Warehouse::of(1, 1), "get_all_tables", |_| Reply::Empty)
        .run(&["audit", "db"])
        .assert_error("its reply is empty");
    for method in ["get_partition_names", PARTITIONS] {
        assert_lost(&audit(&spoil(Warehouse::of(1, 1), method, |_| Reply::Empty), &[]), "db.t0", "its reply is empty");
    }
}

/// The calls are those of each release's `ThriftHiveMetastore`.
#[test]
fn a_release_is_told_by_its_calls_and_a_guess_is_marked() {
    let lacking = |methods: &'static [&str]| {
        let script = move |call: &Call| {
            if methods.contains(&call.method.as_str()) { Reply::UnknownMethod } else { Reply::Usual }
        };
        let audited = audit(&Server::start(Warehouse::of(2, 1), script), &[]);
        assert_eq!(audited.rows, [1; 2]);
        audited.report["notes"].to_string()
    };
    assert!(lacking(&[]).contains("Hive 3.1 is the metastore's release, or else 3.0"));
    assert!(lacking(&["get_metastore_db_uuid"]).contains("Hive 2.3 is the metastore's release."));
    let older = lacking(&["get_metastore_db_uuid", "get_table_req", TABLES]);
    assert!(older.contains("Hive 2.1 is the metastore's release, or else 2.0 or 2.2"), "{older}");
    let oldest = lacking(&["get_metastore_db_uuid", "get_table_req", TABLES, "get_primary_keys"]);
    assert!(oldest.contains("Hive 1.2 is the metastore's release, or else an older one"), "{oldest}");
    assert!(older.contains("counts are approximate") && oldest.contains("counts are approximate"));
}

#[test]
fn columns_that_a_serde_may_override_are_marked_live_and_in_a_snapshot() {
    let avro = Warehouse { parameters: vec![("avro.schema.url", "/schema.avsc".into())], ..Warehouse::of(1, 0) };
    let server = spoil(avro, "get_fields", |_| Reply::Refusal);
    let snapshot = crate::support::Scratch::new(server.run(&["snapshot", "db", "-o-"]).stdout);
    let describe = ["describe", "db.t0", "--format=json"];
    for output in
        [server.run(&describe), crate::support::run(&[&describe[..], &["--snapshot", snapshot.name()]].concat())]
    {
        assert!(output.stdout.contains("the stored ones may be out of date"), "{}", output.stdout);
    }
    let plain = spoil(Warehouse::of(1, 0), "get_fields", |_| Reply::Refusal);
    assert!(!plain.run(&describe).stdout.contains("out of date") && plain.batches("get_fields").is_empty());
}
