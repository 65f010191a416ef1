//! Runs that died or hang. The logs in `tests/samples/runs` are real; the others have the wording of other releases.

use serde_json::{Value, json as value};

use crate::support::{SHOP, items, json, run_with, sample_text};

const SHUFFLE: &str = "select * from orders distribute by customer_id";
const OLD_KILL: &str = "Container [pid=51,containerID=container_e03_17_0004_01_000012] is running beyond physical memory limits. \
    Current usage: 2.1 GB of 2 GB physical memory used; 3.9 GB of 4.2 GB virtual memory used. Killing container.\n\
    Container killed on request. Exit code is 143\n";
const VIRTUAL_KILL: &str = "Container [pid=51,containerID=container_17_0004_01_000012] is running 751619276B beyond the 'VIRTUAL' \
    memory limit. Current usage: 310.5 MB of 2 GB physical memory used; 4.9 GB of 4.2 GB virtual memory used. Killing container.\n";
const HEAP: &str = "Vertex failed, vertexName=Reducer 2, vertexId=vertex_17_0004_1_01, diagnostics=[Task failed, diagnostics=[\
    TaskAttempt 0 failed, info=[Error: Error while running task ( failure ) : java.lang.OutOfMemoryError: Java heap space\n";

fn observe(settings: &str, query: &str, log: &str) -> Value {
    let script: String = settings.split_whitespace().map(|it| format!("set {it};")).collect::<String>() + query;
    run_with(&["advise", SHOP, "-e", &script, "--observed=-", "--format=json"], log.as_bytes()).json()["statements"][0]
        .take()
}

/// The containers and the heaps among the advice.
fn memory(statement: &Value) -> Vec<String> {
    let all =
        items(&statement["recommended"]).iter().map(|it| (it["key"].as_str().unwrap(), it["value"].as_str().unwrap()));
    let is_size = |key: &str| ["container.size", "memory.mb", "opts"].iter().any(|end| key.ends_with(end));
    let mut sizes: Vec<String> =
        all.filter(|(key, _)| is_size(key)).map(|(key, value)| format!("{key}={value}")).collect();
    sizes.sort();
    sizes
}

#[test]
fn each_cause_is_told_from_the_others() {
    let wrapped = OLD_KILL.replace("beyond physical", "beyond\n  physical").replace("2 GB physical", "2 GB\nphysical");
    let master = format!(
        "Application application_17_0004 failed 2 times due to AM Container for appattempt_17_0004_000002 exited with  exitCode: -104\n{OLD_KILL}"
    );
    let dump = format!("{OLD_KILL}|- 51 (java) -XX:+HeapDumpOnOutOfMemoryError -XX:OnOutOfMemoryError=kill");
    for (log, expected) in [
        (&*sample_text("runs/4.0-tez-physical-kill"), value!(["physical_limit", "mapper", "Map 1", 1126, 512])),
        (&*sample_text("runs/4.0-tez-heap"), value!(["heap", "mapper", "Map 1", null, null])),
        (OLD_KILL, value!(["physical_limit", "task", null, 2150, 2048])),
        (&wrapped, value!(["physical_limit", "task", null, 2150, 2048])),
        (&dump, value!(["physical_limit", "task", null, 2150, 2048])),
        (&master, value!(["physical_limit", "master", null, 2150, 2048])),
        (VIRTUAL_KILL, value!(["virtual_limit", "task", null, 5018, 4301])),
        (
            &VIRTUAL_KILL.replace("751619276B beyond the 'VIRTUAL' memory limit", "beyond virtual memory limits"),
            value!(["virtual_limit", "task", null, 5018, 4301]),
        ),
        ("Container failed, exitCode=-103.", value!(["virtual_limit", "task", null, null, null])),
        ("Container failed, exitCode=-104. Exit code is 143", value!(["physical_limit", "task", null, null, null])),
        ("Container killed on request. Exit code is 137", value!(["killed", "task", null, null, null])),
        ("Container exited with a non-zero exit code 143.", value!(["stopped", "task", null, null, null])),
        (HEAP, value!(["heap", "reducer", "Reducer 2", null, null])),
        (
            "Task ID:\n  task_17_0004_r_000003\nError: GC overhead limit exceeded",
            value!(["heap", "reducer", null, null, null]),
        ),
        (
            "Vertex Input: orders initializer failed, java.lang.OutOfMemoryError: Java heap space",
            value!(["heap", "master", null, null, null]),
        ),
        (
            "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space",
            value!(["heap", "client", null, null, null]),
        ),
        (
            "java.lang.OutOfMemoryError: unable to create new native thread",
            value!(["off_heap", "task", null, null, null]),
        ),
        (
            "MapJoinMemoryExhaustionError: Hash table loading exceeded memory limits",
            value!(["hash_table", "task", null, null, null]),
        ),
    ] {
        let failures = observe("", SHUFFLE, log)["memory_failures"].take();
        let facts = |it: &Value| ["cause", "process", "stage", "used_mb", "limit_mb"].map(|key| it[key].clone()).into();
        assert_eq!(items(&failures).iter().map(facts).collect::<Vec<Value>>(), [expected], "{log}");
    }
}

#[test]
fn a_kill_gets_room_beside_the_heap_and_a_full_heap_grows() {
    let (real_kill, size) = (sample_text("runs/4.0-tez-physical-kill"), "hive.tez.container.size");
    let tez = |size: &str, heap: &str| {
        let sizes = [("hive.tez.container.size=", size), ("hive.tez.java.opts=-Xmx", heap)];
        sizes.iter().filter(|it| !it.1.is_empty()).map(|(key, value)| format!("{key}{value}")).collect::<Vec<_>>()
    };
    for (settings, log, expected) in [
        (format!("{size}=2048"), OLD_KILL, tez("3072", "1638m")),
        (String::new(), OLD_KILL, tez("3072", "1638m")),
        (format!("{size}=2048 hive.tez.java.opts=-Xmx2g"), OLD_KILL, tez("", "1638m")),
        (format!("{size}=2048 yarn.scheduler.maximum-allocation-mb=2048"), OLD_KILL, tez("", "1433m")),
        (format!("{size}=512"), &real_kill, tez("", "320m")),
        (format!("{size}=2048"), VIRTUAL_KILL, tez("3072", "1638m")),
        (format!("{size}=2048"), HEAP, tez("3072", "2457m")),
        (format!("{size}=2048 hive.tez.java.opts=-Xmx1g"), HEAP, tez("", "1638m")),
        (format!("{size}=1024 hive.tez.java.opts=-Xmx2g"), HEAP, tez("4096", "3276m")),
        // The advice has been taken, the container is unknown, or it cannot grow.
        (format!("{size}=3072 hive.tez.java.opts=-Xmx1638m"), OLD_KILL, Vec::new()),
        (String::new(), HEAP, Vec::new()),
        (format!("{size}=2048 yarn.scheduler.maximum-allocation-mb=2048"), HEAP, Vec::new()),
    ] {
        let statement = observe(&settings, SHUFFLE, log);
        assert_eq!(memory(&statement), expected, "{settings}: {log}");
        assert!(!expected.is_empty() || !items(&statement["remarks"]).is_empty(), "{settings}: {log}");
    }
}

#[test]
fn the_cure_is_for_the_process_that_failed() {
    let settings = "hive.execution.engine=mr mapreduce.map.memory.mb=2048 mapreduce.reduce.memory.mb=2048";
    let reducer = observe(settings, SHUFFLE, &format!("Task ID:\n  task_17_0004_r_000003\n{OLD_KILL}"));
    assert_eq!(memory(&reducer), ["mapreduce.reduce.java.opts=-Xmx1639m", "mapreduce.reduce.memory.mb=3072"]);
    let master = memory(&observe("hive.tez.container.size=2048", SHUFFLE, &OLD_KILL.replace("_000012", "_000001")));
    assert!(
        master.contains(&"tez.am.resource.memory.mb=3072".to_owned())
            && master.iter().all(|it| it.starts_with("tez.am."))
    );
    let map_join = "select s.city from orders o join stores s on o.store_id = s.store_id";
    let mapper = observe("hive.tez.container.size=2048", map_join, &HEAP.replace("Reducer 2", "Map 1"));
    assert_eq!(memory(&mapper), ["hive.tez.container.size=3072", "hive.tez.java.opts=-Xmx2457m"]);
}

#[test]
fn the_report_says_what_happened_and_never_that_all_is_well() {
    for (log, words) in [(OLD_KILL, "YARN killed a task"), (HEAP, "ran out of heap in a task of Reducer 2")] {
        let page = run_with(&["advise", SHOP, "-e", SHUFFLE, "--observed=-"], log.as_bytes()).stdout;
        assert!(page.contains(words) && !page.contains("keep the settings"), "{page}");
    }
    let routine = "Container killed by the ApplicationMaster.\nContainer killed on request. Exit code is 143\n";
    run_with(&["advise", SHOP, "-e", SHUFFLE, "--observed=-"], routine.as_bytes()).assert_error("shows no counters");
}

/// The report on a job of `lab/yarn failures`, with or without its log.
fn on_yarn(name: &str, has_log: bool) -> Value {
    let path = |end: &str| format!("tests/samples/runs/yarn{end}");
    let (script, log) = (path(&format!("-{name}.hql")), format!("--observed={}", path(&format!("-{name}.txt"))));
    let [snapshot, site] = [".snapshot", "-settings.xml"].map(path);
    let args = ["advise", "--snapshot", &snapshot, "--conf", &site, "--database=yarn1", "--target=16MB", "-f", &script];
    json(&[&args[..], &[log.as_str()][..usize::from(has_log)]].concat())["statements"][0].take()
}

fn recommends(statement: &Value, key: &str) -> bool {
    items(&statement["recommended"]).iter().any(|it| it["key"] == key)
}

/// Each job was set up to fail in this way. `lab/yarn cures` runs it again with the advice.
#[test]
fn each_log_from_yarn_gives_its_cause_and_its_cure() {
    for (name, cause, process, cure) in [
        ("tez-hash-table", "hash_table", "mapper", "hive.tez.java.opts"),
        ("tez-sorter", "sorter", "mapper", "tez.runtime.io.sort.mb"),
        ("mr-sorter", "heap", "mapper", "mapreduce.task.io.sort.mb"),
        ("tez-reducer", "heap", "reducer", "hive.tez.java.opts"),
        ("tez-master", "exited", "master", "yarn logs"),
        ("tez-master-containers", "heap", "master", "tez.am.launch.cmd-opts"),
        ("tez-killed", "physical_limit", "reducer", "hive.tez.java.opts"),
        ("tez-buffer", "buffer", "mapper", "tez.runtime.io.sort.mb"),
        ("tez-partitions-of-task", "partitions_of_task", "mapper", "hive.exec.max.dynamic.partitions.pernode"),
        ("tez-partitions", "partitions", "task", "hive.exec.max.dynamic.partitions"),
        ("mr-files", "files", "task", "hive.optimize.sort.dynamic.partition.threshold"),
        ("tez-stall", "sorter_stall", "task", "tez.runtime.sorter.class"),
        ("tez-hot-reducer", "hot_reducer", "reducer", "Count the rows by referrer"),
        ("tez-hot-reducer-master", "hot_reducer", "reducer", "Count the rows by referrer"),
    ] {
        let statement = on_yarn(name, true);
        let failures = ["memory_failures", "other_failures"].into_iter().flat_map(|it| items(&statement[it]));
        let found: Vec<Value> = failures.map(|it| value!([it["cause"], it["process"]])).collect();
        assert_eq!(found, [value!([cause, process])], "{name}");
        assert!(recommends(&statement, cure) || statement["remarks"].to_string().contains(cure), "{name}");
        assert_ne!(statement["verdict"], "fine", "{name}");
    }
}

#[test]
fn deaths_of_memory_settings_are_foreseen() {
    for (name, key) in [
        ("tez-hash-table", "hive.tez.java.opts"),
        ("tez-sorter", "tez.runtime.io.sort.mb"),
        ("mr-sorter", "mapreduce.task.io.sort.mb"),
        ("tez-killed", "hive.tez.java.opts"),
        ("tez-buffer", "tez.runtime.io.sort.mb"),
    ] {
        assert!(recommends(&on_yarn(name, false), key), "{name}");
    }
}

#[test]
fn a_sound_run_shows_no_hang() {
    let progress = |lines: &[(&str, &str)]| -> String {
        lines.iter().map(|(time, state)| format!("2026-03-01 {time},000\tMap 1: 3/3\tReducer 2: {state}\n")).collect()
    };
    let is_hot = |log: &str| !items(&observe("", SHUFFLE, log)["other_failures"]).is_empty();
    assert!(!is_hot(&progress(&[("10:00:00", "0(+9)/20"), ("10:09:00", "19(+1)/20"), ("10:10:00", "20/20")])));
    assert!(!is_hot(&progress(&[("10:00:00", "0(+2)/2"), ("10:00:01", "1(+1)/2"), ("10:30:00", "2/2")])));
    let ended = [("10:00:00", "0(+9)/20"), ("10:00:02", "19(+1)/20"), ("10:00:02", "20/20"), ("10:09:00", "20/20")];
    assert!(!is_hot(&progress(&ended)));
    assert!(!is_hot(&progress(&[("10:00:00", "0(+9)/20"), ("10:00:09", "19(+1)/20"), ("10:00:08", "20/20")])));
    assert!(is_hot(&progress(&[("23:58:00", "0(+9)/20"), ("23:59:00", "19(+1)/20"), ("00:20:00", "19(+1)/20")])));
    let spans = "Map 1 -> Reducer 2: New Span3.length = 2, perItem = 10\nReducer 2: 20/20\n";
    assert!(!is_hot(spans));
}
