//! `lint` on site files. What is expected follows the sources of Hive, Tez and Hadoop.

use serde_json::Value;

use crate::support::{SHOP, items, run};

/// Each file is its name and its `KEY=VALUE` lines.
type Files<'a> = &'a [(&'a str, &'a [&'a str])];

fn findings(files: Files, flags: &[&str]) -> Vec<Value> {
    let directory = tempfile::tempdir().unwrap();
    let write = |(name, lines): &(&str, &[&str])| {
        let pairs = lines.iter().map(|line| line.split_once('=').unwrap());
        let body: String = pairs
            .map(|(key, value)| format!("<property><name>{key}</name><value>{value}</value></property>\n"))
            .collect();
        let path = directory.path().join(format!("{name}-site.xml"));
        std::fs::write(&path, format!("<configuration>\n{body}</configuration>")).unwrap();
        path.display().to_string()
    };
    let paths: Vec<String> = files.iter().map(write).collect();
    let args =
        ["lint", "--format=json"].into_iter().chain(flags.iter().copied()).chain(paths.iter().map(String::as_str));
    items(&run(&args.collect::<Vec<_>>()).json()["findings"]).to_vec()
}

/// The errors and warnings, each as its severity, rule and key.
fn alarms(files: Files, flags: &[&str]) -> Vec<String> {
    let words = |it: &Value| ["severity", "rule", "key"].map(|field| it[field].as_str().unwrap()).join(" ");
    findings(files, flags).iter().filter(|it| it["severity"] != "info").map(words).collect()
}

#[test]
fn what_vendors_ship_raises_no_alarm() {
    let quiet: &[(&str, &[&str])] = &[
        ("tez", &["tez.lib.uris=/apps/${hdp.version}/tez.tar.gz"]),
        ("tez", &["tez.lib.uris=${fs.defaultFS}/apps/${acme.version}/tez.tar.gz"]),
        ("tez", &["tez.am.launch.env=LD_LIBRARY_PATH=${HADOOP_HOME}/lib", "tez.am.java.opts=-Xmx2g"]),
        ("tez", &["tez.task.launch.cmd-opts=-XX:+UseG1GC{{dump_options}} -Xmx${user.heap}m -XX:OnError='kill -9 %p'"]),
        ("tez", &["tez.shuffle-vertex-manager.min-src-fraction=0.9"]),
        ("core", &["io.seqfile.local.dir=${hadoop.tmp.dir}/io", "acme.cache=${acme.root}/cache"]),
        ("yarn", &["yarn.resourcemanager.address=${yarn.resourcemanager.hostname}:8032"]),
        ("hive", &["hive.server2.session.check.interval=0ms"]),
        ("hive", &["hive.limit.pushdown.memory.usage=-1", "hive.load.dynamic.partitions.thread=0"]),
        ("hive", &["hive.strict.managed.tables=true", "hive.warehouse.subdir.inherit.perms=true"]),
        ("hive", &["hive.acme.feature=on", "hive.map.aggr=1", "hive.tez.container.size={{task_size}}"]),
        ("hive", &["hive.downloaded.resources.dir=/tmp/${hive.session.id}_resources"]),
        (
            "mapred",
            &["mapreduce.map.memory.mb=2560", "mapreduce.map.java.opts=-Xmx2048m", "mapreduce.task.io.sort.mb=1433"],
        ),
        ("mapred", &["mapreduce.job.reduces=7", "yarn.app.mapreduce.am.resource.mb=1024"]),
        (
            "mapred",
            &[
                "mapreduce.map.memory.mb=1024",
                "mapreduce.job.heap.memory-mb.ratio=0.8",
                "mapreduce.task.io.sort.mb=256",
            ],
        ),
    ];
    for release in ["2.3", "3.1", "4.0"] {
        for file in quiet {
            assert_eq!(alarms(&[*file], &["--hive-version", release]), [""; 0], "{release} {file:?}");
        }
    }
}

#[test]
fn true_faults_are_still_found() {
    for (line, alarm) in [
        ("hive.exec.reducers.max=${most}", "warning unresolved-variable"),
        ("hive.metastore.warehouse.dir=${warehouse}/hive", "warning unresolved-variable"),
        ("hive.exec.reducer.max=500", "warning unknown-key"),
        ("hive.server2.enable.doas=false", "warning ignored-setting"),
        ("tez.grouping.minsize=1", "warning ignored-setting"),
        ("hive.exec.parallel=1", "warning ignored-setting"),
        ("hive.execution.engine=Tez", "warning bad-value"),
        ("hive.exec.reducers.max=1k", "error bad-value"),
        ("hive.server2.session.check.interval=often", "error bad-value"),
        ("mapreduce.task.io.sort.mb=2048", "error bad-value"),
        ("yarn.app.mapreduce.am.command-opts=-Dhdp.version=${hdp.version} -Xmx1gb", "error bad-jvm-option"),
    ] {
        let key = line.split('=').next().unwrap();
        assert_eq!(alarms(&[("hive", &[line])], &[SHOP]), [format!("{alarm} {key}")]);
    }
}

#[test]
fn every_container_is_held_against_yarn() {
    let yarn =
        ("yarn", &["yarn.scheduler.maximum-allocation-mb=2048", "yarn.scheduler.maximum-allocation-vcores=2"][..]);
    for (engine, key, fitting, refused) in [
        ("mr", "yarn.app.mapreduce.am.resource.mb", "2048", "3072"),
        ("mr", "yarn.app.mapreduce.am.resource.cpu-vcores", "2", "3"),
        ("mr", "mapreduce.map.memory.mb", "2048", "2049"),
        ("mr", "mapreduce.reduce.memory.mb", "2048", "2049"),
        ("mr", "mapreduce.reduce.cpu.vcores", "2", "3"),
        ("mr", "mapreduce.reduce.java.opts", "-Xmx1638m", "-Xmx1700m"),
        ("tez", "hive.tez.container.size", "2048", "2049"),
        ("tez", "hive.tez.cpu.vcores", "2", "3"),
        ("tez", "mapreduce.map.memory.mb", "2048", "2049"),
        ("tez", "tez.am.resource.memory.mb", "2048", "2049"),
        ("tez", "hive.llap.daemon.yarn.container.mb", "2048", "2049"),
        ("spark", "spark.executor.memory", "1664m", "1665m"),
        ("spark", "spark.driver.memory", "1073741824", "2147483648"),
        ("spark", "spark.executor.cores", "2", "3"),
    ] {
        let with = |value: &str| alarms(&[("hive", &[&format!("{key}={value}")]), yarn], &["--engine", engine]);
        assert_eq!((with(fitting), with(refused)), (vec![], vec![format!("error outside-yarn-limits {key}")]));
    }
    let master = ("mapred", &["yarn.app.mapreduce.am.resource.mb=3072"][..]);
    for (engine, severity) in [("--engine=mr", "error"), ("--engine=tez", "warning")] {
        let expected = format!("{severity} outside-yarn-limits yarn.app.mapreduce.am.resource.mb");
        assert_eq!(alarms(&[yarn, master], &[engine, "--hive-version=2.3"]), [expected]);
    }
}

#[test]
fn a_default_is_trusted_once_its_site_file_is_seen() {
    let yarn = ("yarn", &["yarn.scheduler.maximum-allocation-mb=1024"][..]);
    let at_limit = |severity| [format!("{severity} outside-yarn-limits yarn.scheduler.maximum-allocation-mb")];
    assert_eq!(alarms(&[yarn], &["--engine=mr"]), at_limit("warning"));
    assert_eq!(alarms(&[yarn, ("mapred", &["mapreduce.framework.name=yarn"])], &["--engine=mr"]), at_limit("error"));

    let mapred = [("mapred", &["mapreduce.map.memory.mb=4096", "mapreduce.task.io.sort.mb=512"][..])];
    assert_eq!(alarms(&mapred, &["--hive-version=2.3"]), ["error buffer-over-heap mapreduce.task.io.sort.mb"]);
    assert_eq!(alarms(&mapred, &["--hive-version=3.1"]), [""; 0]);
}

#[test]
fn a_heap_is_judged_wherever_it_is_set() {
    let options = "tez.task.launch.cmd-opts=-Dhdp.version=${hdp.version} -Xmx4g -Dlogin=FAKE";
    let found = findings(&[("hive", &["hive.tez.container.size=2048"]), ("tez", &[options])], &[]);
    assert_eq!(
        (found.len(), &found[0]["rule"], &found[0]["fix"]),
        (1, &"heap-over-container".into(), &"-Xmx1638m".into())
    );

    let small = ["hive.tez.container.size=4096", "tez.task.launch.cmd-opts=-Xmx512m"];
    for (buffer, severity) in
        [("tez.runtime.io.sort.mb", "error"), ("tez.runtime.unordered.output.buffer.size-mb", "warning")]
    {
        let files = [("hive", &small[..]), ("tez", &[&format!("{buffer}=600")])];
        assert_eq!(alarms(&files, &[]), [format!("{severity} buffer-over-heap {buffer}")]);
    }
}
