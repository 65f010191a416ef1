//! A marker is planted as a secret wherever a value can enter, and no command may print it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{SHOP, Scratch, command, items, json, run, sample_text, shop_with};

/// `@@` stands for the marker.
const SETTINGS: [(&str, &str); 14] = [
    ("my.value", "@@"),
    ("javax.jdo.option.ConnectionPassword", "@@"),
    ("hive.tez.java.opts", "-Xmx4g -Ddb.auth=@@ -Dnote=a @@"),
    ("tez.am.launch.cmd-opts", "\u{2013}Xmx9g -Dx=@@"),
    ("mapreduce.map.java.opts", "-Xmx9g -javaagent:a.jar=@@"),
    ("spark.executor.extraJavaOptions", "-Xmx1gb -Dpassword=ab&@@"),
    ("mapreduce.map.env", "DB=@@,OTHER=a,@@"),
    ("my.url", "jdbc:mysql://u:p@x@@@db.invalid/x"),
    ("javax.jdo.option.ConnectionURL", "jdbc:postgresql://db.invalid/x?user=u&pw=@@"),
    ("my.hook", "https://chat.invalid/services/@@"),
    ("fs.defaultFS", "s3a://id:@@@bucket"),
    ("hive.exec.scratchdir", "/tmp?key=@@"),
    ("hive.no.such.key", "@@"),
    ("hive.query.string", "select '@@'"),
];
/// `${s}` holds the marker too.
const STATEMENTS: [&str; 27] = [
    "set hive.exec.reducers.max=${s}",
    "set hive.exec.parallel=${s}",
    "set hive.map.aggr=${env:SECRET}",
    "set hive.execution.engine=${hiveconf:my.secret}",
    "set tez.grouping.min-size=${s}",
    "set hive.tez.java.opts=-Xmx4g -Da=${env:SECRET} -D${s}=1",
    "set hive.exec.reducers.max=9\nset a.b=@@",
    "set a=x;@@",
    "st fs.azure.account.key.acct=@@",
    "dfs -Dfs.s3a.key=@@ -ls ${loop}",
    "source ${s}",
    "source s3a://id:@@@bucket/x.hql",
    "use ${s}; select * from nope",
    "select ${s} from orders",
    "select * from t_${s}",
    "select * from orders ${s} ${s}",
    "select '@@', \"@@\" /* @@ */, nope from orders -- @@\n",
    "select 'a'@@'b' from from",
    "select \u{2018}@@\u{2019} from orders",
    "select 1\nset my.password=@@",
    "select 'open @@ from orders",
    "select '${s}' a, count(*) from events where url = '@@' and dt = '${s}' group by url",
    "select my_udf('@@') s, reflect('@@', '${s}') from orders distribute by s",
    "select transform(store_id) using 'send --pw=@@' as a from orders distribute by a",
    "create table x tblproperties ('es.auth'='@@') as select nope from orders",
    "create view v as select ${s} from orders; select * from v",
    "insert overwrite directory 's3a://id:@@@bucket/x' select * from readings cluster by sensor",
];
const VIEW: &str = "`orders`.`total` > 500";

/// All that each of these commands prints, in each of its formats.
fn printed(commands: &[&[&str]], shared: &[&str], marker: &str) -> String {
    let mut all = String::new();
    for args in commands {
        let formats: &[&str] = match args[0] {
            "audit" => &["--format=table", "--format=json", "--format=csv", "--format=hql", "--format=html"],
            "snapshot" => &["--output=-"],
            // With -f, this format gives the user's own text back.
            "advise" if !args.contains(&"-f") => {
                &["--format=table", "--explain", "--format=json", "--format=hql", "--format=html"]
            }
            "advise" => &["--format=table", "--explain", "--format=json"],
            _ => &["--format=table", "--format=json"],
        };
        for &format in formats {
            let output = command(&[args, shared, &[format]].concat()).env("SECRET", marker).output().unwrap();
            assert!(matches!(output.status.code(), Some(0..=2)), "{args:?}");
            all += &String::from_utf8_lossy(&[output.stdout, output.stderr].concat());
        }
    }
    assert!(all.len() > 50, "{commands:?}");
    all
}

fn with_markers(check: impl Fn(&str, &dyn Fn(&str) -> String) -> Vec<String>) {
    let config = Config { cases: 2, rng_seed: RngSeed::Fixed(14), max_shrink_iters: 0, ..Config::default() };
    let outcome =
        TestRunner::new(Config { failure_persistence: None, ..config }).run(&"[g-z][A-Z][a-z0-9]{4,14}", |marker| {
            for text in check(&marker, &|text| text.replace("@@", &marker)) {
                let leak = text.lines().find(|line| line.to_lowercase().contains(&marker.to_lowercase()));
                prop_assert!(leak.is_none(), "{leak:?}");
            }
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn no_setting_leaks() {
    with_markers(|marker, plant| {
        let each = |form: &dyn Fn(&str, &str) -> String| SETTINGS.map(|(key, value)| form(key, &plant(value)));
        let container = "hive.tez.container.size=1024";
        let script =
            Scratch::new(format!("set {container};") + &each(&|key, value| format!("set {key}={value};")).concat());
        let output = Scratch::new(format!("{container}\n") + &each(&|key, value| format!("{key}={value}\n")).concat());
        let property = |key: &str, value: &str| {
            format!("<property><name>{key}</name><value>{}</value></property>", value.replace('&', "&amp;"))
        };
        let site = property("hive.tez.container.size", "1024") + &each(&property).concat();
        let site = Scratch::new(format!("<configuration>{site}</configuration>"));
        let flags = each(&|key, value| format!("--hiveconf={key}={value}"));
        let flags: Vec<&str> = flags.iter().map(String::as_str).chain(["--hiveconf", container]).collect();
        let trial = plant("--what-if=hive.tez.java.opts=-Dx=@@");
        let commands: [&[&str]; 4] = [
            &["settings"],
            &["advise", "readings", &trial],
            &["audit", "--include=read*"],
            &["snapshot", "--include=read*"],
        ];
        let files = [script.name(), output.name(), site.name()];
        let mut texts: Vec<String> =
            files.iter().map(|file| printed(&commands, &[SHOP, "--conf", file], marker)).collect();
        texts.push(printed(&commands, &[&[SHOP], flags.as_slice()].concat(), marker));
        texts.extend(files.map(|file| printed(&[&["lint", file]], &[], marker)));
        assert!(texts[..4].iter().all(|text| text.contains("-Xmx819m -Ddb.auth=<hidden>")));
        texts
    });
}

#[test]
fn no_statement_leaks() {
    with_markers(|marker, plant| {
        let flags = [plant("--hivevar=s=@@"), plant("--hiveconf=my.secret=@@"), "--hivevar=loop=${loop}".to_owned()];
        let flags: Vec<&str> = flags.iter().map(String::as_str).chain([SHOP]).collect();
        let of_statement = |statement: &str| {
            let script = plant(&format!(
                "set hive.tez.container.size=1024;\n{statement};\nselect * from readings cluster by sensor;\n"
            ));
            let file = Scratch::new(&script);
            let commands: [&[&str]; 3] =
                [&["advise", "-e", &script], &["lint", file.name()], &["settings", "-i", file.name()]];
            let tuned = command(&[&["advise", "-f", file.name(), "--format=hql"], flags.as_slice()].concat())
                .env("SECRET", marker)
                .output();
            let tuned = String::from_utf8(tuned.unwrap().stdout).unwrap();
            let added = tuned.lines().filter(|line| !script.lines().any(|own| own == *line));
            printed(&commands, &flags, marker) + &added.collect::<String>()
        };
        let filters = ["url = '@@' and nope", "dt = ${s}", "source = '@@'"].map(|filter| {
            printed(
                &[&["advise"], &["describe"]],
                &[&["events", "--where", &plant(filter)], flags.as_slice()].concat(),
                marker,
            )
        });
        STATEMENTS.map(of_statement).into_iter().chain(filters).collect()
    });
}

#[test]
fn no_table_leaks() {
    with_markers(|marker, plant| {
        let view = plant(&format!(
            "{VIEW} and aes_decrypt(`orders`.`note`, '@@') = '@@' /* @@ */ and `orders`.`status` <> '@@'"
        ));
        let snapshot = shop_with(&[
            (r#"parameters":{""#, &plant(r#"parameters":{"a.b":"@@","url":"jdbc:x://u:@@@db.invalid",""#)),
            ("hdfs://namenode.invalid:8020", &plant("s3a://id:@@@bucket")),
            (r#""settings":{"#, &plant(r#""settings":{"hive.tez.java.opts":"-Da=@@","#)),
            (VIEW, &view),
        ]);
        let commands: [&[&str]; 6] = [
            &["describe", "big_orders", "shipments", "--partitions"],
            &["advise", "big_orders", "shipments"],
            &["advise", "-e", "select * from big_orders cluster by total"],
            &["audit", "shop", "--include=s*,big*"],
            &["snapshot", "shop"],
            &["settings"],
        ];
        let paste = sample_text("06").replace("\tnumFiles", &plant("\tmy.auth\t@@\n\tnumFiles"));
        let paste = Scratch::new(paste.replace("hdfs://", &plant("s3a://id:@@@")));
        vec![
            printed(&commands, &["--snapshot", snapshot.name(), "--database=shop"], marker),
            printed(&[&["describe"], &["advise"], &["audit"]], &["--desc", paste.name()], marker),
            printed(&[&["describe", "t"]], &[&plant("--metastore=thrift://u:@@@127.0.0.1:1")], marker),
        ]
    });
}

#[test]
fn an_error_still_names_its_cause() {
    let error = |sql: &str| run(&["advise", SHOP, "--hivevar=db=shop", "--hivevar=n=many", "-e", sql]);
    error("select city from ${db}.dim_user_info").assert_error("there is no table `${db}.dim_user_info`");
    error("set hive.exec.reducers.max=${n}").assert_error("must be a whole number");
    error("st a=b").assert_error("did you mean SET?");
    assert!(
        error("select 'x@y', nope from orders where note = '2024-03-04'")
            .stderr
            .contains("select '<hidden>', nope from orders where note = '2024-03-04'\n  |                    ^^^^")
    );
}

#[test]
fn a_view_is_planned_from_a_snapshot_that_hides_its_strings() {
    let view = |condition: &str| {
        let text = format!(
            "select 1 `order_id`, `e`.`url` `customer_id`, 'channel' `total` from `shop`.`events` `e` where {condition}"
        );
        let old = format!(
            "select `orders`.`order_id`, `orders`.`customer_id`, `orders`.`total` from `shop`.`orders` where {VIEW}"
        );
        let first = shop_with(&[(&old, &text)]);
        let second = Scratch::new(run(&["snapshot", "shop", "--snapshot", first.name(), "-o-"]).stdout);
        (first, second)
    };
    let advice = |snapshot: &Scratch, filter: &str| {
        let sql = format!("select * from shop.big_orders where {filter} cluster by customer_id");
        json(&["advise", "--snapshot", snapshot.name(), "-e", &sql])["statements"][0].take()
    };
    let stages = |snapshot: &Scratch, filter: &str| advice(snapshot, filter)["stages"].take();
    let (first, second) = view("`e`.`dt` like '2024%03-04' and `e`.`url` in ('private', 'other')");
    assert!(!std::fs::read_to_string(second.name()).unwrap().contains("private"));
    assert_eq!(stages(&second, "true"), stages(&first, "true"));
    assert_eq!(stages(&first, "true")[0]["table"]["partitions"], 1);
    // Whether this is the hidden string, the snapshot cannot tell.
    assert_eq!(items(&stages(&first, "total = 'channel'")).len(), 2);
    let unknown = advice(&second, "total = 'channel'");
    assert!(unknown["is_planned"] == false && unknown["note"].to_string().contains("snapshot hides"), "{unknown}");
}
