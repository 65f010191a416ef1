//! Each thing is fetched once. The scripted metastore only counts here; `tests/live/test_calls.py` judges the answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use hivetune::{Options, Warehouse as Library};

use crate::scripted::{PARTITIONS, Reply, Server, TABLES, Warehouse};
use crate::support::{Output, items};

const TABLE: &str = "get_table_req";
const NAMES: &str = "get_partition_names";
const COMBINED: &str = "get_aggr_stats_for";
const COLUMNS: &str = "get_table_statistics_req";

fn usual(tables: usize, partitions: usize) -> Server {
    Server::start(Warehouse::of(tables, partitions), |_| Reply::Usual)
}

fn advise(server: &Server, statements: impl Iterator<Item = String>, flags: &[&str]) -> Output {
    let script: String = statements.map(|it| it + ";\n").collect();
    let common = ["advise", "--database=db", "--format=json", "--hiveconf=hive.stats.fetch.column.stats=true", "-e"];
    server.run(&[&common[..], &[&script], flags].concat())
}

fn grouping(table: usize, filter: &str) -> String {
    format!("select id, count(*) from t{table} {filter} group by id")
}

fn planned(output: &Output) -> usize {
    items(&output.json()["statements"]).len()
}

#[test]
fn a_script_fetches_its_tables_together_and_their_statistics_once() {
    let server = usual(3, 0);
    assert_eq!(planned(&advise(&server, (0..30).map(|at| grouping(at % 3, "")), &[])), 30);
    assert_eq!((server.batches(TABLES), server.batches(TABLE)), (vec![3], vec![]));
    assert_eq!(server.batches(COLUMNS).len(), 3);
}

#[test]
fn queries_on_single_days_fetch_those_days_together_and_no_others() {
    let server = usual(1, 5000);
    let days = (0..40).map(|at| grouping(0, &format!("where p = {}", at % 20 * 7)));
    assert_eq!(planned(&advise(&server, days, &[])), 40);
    assert_eq!((server.batches(NAMES).len(), server.batches(PARTITIONS)), (1, vec![20]));
    // No day has column statistics, which one call for all of them shows.
    assert_eq!(server.batches(COMBINED).len(), 1);
}

#[test]
fn trying_other_values_fetches_nothing_more() {
    let server = usual(1, 10);
    let output = advise(&server, [grouping(0, "")].into_iter(), &["--what-if=hive.exec.reducers.max=1,2,3"]);
    assert_eq!(items(&output.json()["statements"][0]["what_if"]).len(), 3);
    assert_eq!([TABLE, NAMES, PARTITIONS, COMBINED].map(|method| server.batches(method).len()), [1; 4]);
}

#[test]
fn a_missing_table_is_looked_for_once() {
    let server = Server::start(Warehouse::of(2, 0), |call| match call.method.as_str() {
        TABLE | TABLES => Reply::Only(call.names.iter().filter(|name| *name != "t7").cloned().collect()),
        _ => Reply::Usual,
    });
    let output = advise(&server, (0..10).map(|at| grouping(at % 2 * 7, "")), &[]);
    assert_eq!(output.stderr.matches("there is no table `db.t7`").count(), 5, "{}", output.stderr);
    assert_eq!([TABLE, "get_all_tables"].map(|method| server.batches(method).len()), [1, 1]);
}

#[test]
fn a_refused_batch_leaves_each_table_to_be_fetched_by_itself() {
    let server =
        Server::start(Warehouse::of(3, 0), |call| if call.method == TABLES { Reply::Refusal } else { Reply::Usual });
    assert_eq!(planned(&advise(&server, (0..9).map(|at| grouping(at % 3, "")), &[])), 9);
    assert_eq!(server.batches(TABLE).len(), 3);
}

#[test]
fn loading_ahead_keeps_to_the_connections_that_it_is_given() {
    let [now, most] = [(); 2].map(|()| Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let server = Server::start(Warehouse::of(80, 3), move |_| {
        seen.fetch_max(now.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_millis(1));
        now.fetch_sub(1, SeqCst);
        Reply::Usual
    });
    assert_eq!(planned(&advise(&server, (0..80).map(|at| grouping(at, "")), &["--connections=2"])), 80);
    assert_eq!((server.batches("getVersion").len(), most.load(SeqCst)), (2, 2));
}

#[test]
fn the_library_reads_partitions_on_each_call_and_a_definition_once() {
    let server = usual(1, 4);
    let mut library = Library::connect(&format!("thrift://127.0.0.1:{}", server.port), &Options::default()).unwrap();
    library.advise("select id from db.t0 distribute by id").unwrap();
    library.advise_table("db.t0", None).unwrap();
    library.load("db.t0", None).unwrap();
    assert_eq!([TABLE, NAMES, PARTITIONS].map(|method| server.batches(method).len()), [1, 3, 3]);
}
