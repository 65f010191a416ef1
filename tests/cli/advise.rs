//! The advice, and the errors of `advise`. The live tests check the same advice on real Hive.

use serde_json::Value;

use crate::support::{SHOP, Scratch, items, json, run, run_with, snapshot, starts};

fn advice(table: &str, release: &str) -> Value {
    json(&["advise", table, &snapshot("shop", release)])["statements"][0].take()
}

#[test]
fn tables_that_mislead_hive_get_advice_and_others_are_left_alone() {
    for table in ["shop.readings", "shop.archive"] {
        assert_ne!(items(&advice(table, "3.1")["recommended"]).len(), 0, "{table}");
    }
    assert!(items(&advice("shop.scores", "4.0")["repairs"]).iter().any(|repair| repair["rule"] == "zero-rows"));
    for (table, release) in
        ["shop.stores", "shop.empty"].into_iter().flat_map(|it| ["2.3", "3.1", "4.0"].map(|on| (it, on)))
    {
        assert_eq!(run(&["advise", table, &snapshot("shop", release), "--format=hql"]).stdout, "", "{table} {release}");
    }
}

#[test]
fn each_reducer_key_is_shown_with_its_origin() {
    let site = Scratch::new(
        "<configuration>\n<property><name>hive.exec.reducers.max</name><value>7</value></property></configuration>",
    );
    let init = Scratch::new("-- mine\nset hive.tez.min.partition.factor=0.5;");
    let flags = ["--conf", site.name(), "-i", init.name(), "--hiveconf=hive.tez.max.partition.factor=3"];
    let report = json(&[&["advise", "orders", SHOP], flags.as_slice()].concat());
    let origins: Vec<String> = (items(&report["statements"][0]["settings"]).iter())
        .map(|it| format!("{} {}", it["key"].as_str().unwrap(), it["origin"].as_str().unwrap()))
        .collect();
    for expected in [
        format!("hive.exec.reducers.max {} line 2", site.name()),
        "hive.exec.reducers.bytes.per.reducer default".to_owned(),
        "hive.tez.auto.reducer.parallelism default".to_owned(),
        format!("hive.tez.min.partition.factor {} line 2", init.name()),
        "hive.tez.max.partition.factor --hiveconf".to_owned(),
    ] {
        assert!(origins.contains(&expected), "{expected} is not in {origins:?}");
    }
    assert_eq!(starts(&report), [7]);
}

#[test]
fn a_rewritten_script_keeps_its_text_and_asks_for_nothing_more() {
    let script =
        "-- nightly\r\nuse shop;\r\nselect * from readings cluster by sensor; -- wide\r\nselect count(*) from stores";
    let rewritten = run_with(&["advise", "-f-", SHOP, "--format=hql"], script.as_bytes()).stdout;
    assert!(rewritten.contains("\r\nSET hive."));
    let mut rest = rewritten.as_str();
    for line in script.split_inclusive('\n') {
        rest = rest.split_once(line).unwrap().1;
    }
    assert_eq!(run_with(&["advise", "-f-", SHOP, "--format=hql"], rewritten.as_bytes()).stdout, rewritten);
}

#[test]
fn settings_variables_and_databases_take_effect_in_order() {
    let script = "add jar /opt/udf/*.jar; set hivevar:t=orders; use shop; create table x (id int);
        set mapred.reduce.tasks=3; select * from ${t} distribute by store_id;
        set mapreduce.job.reduces=4; select * from ${hivevar:t} distribute by store_id;
        reset; select * from stores distribute by store_id;";
    let report = run_with(&["advise", "-f-", SHOP, "--database=default", "--format=json"], script.as_bytes()).json();
    let counts: Vec<&Value> =
        items(&report["statements"]).iter().map(|it| &it["stages"][1]["reducers"]["start"]).collect();
    assert_eq!(counts, [3, 4, 1]);
}

#[test]
fn a_join_is_marked_for_a_reason_and_not_for_its_tables() {
    let marks = |filter: &str| {
        let joins = "orders o join customers c on o.customer_id = c.customer_id join stores s on o.store_id = s.store_id \
                     join items i on o.order_id = i.order_id join products p on i.product_id = p.product_id";
        let sql = format!("select c.name, count(*) from {joins} where {filter} group by c.name");
        let stages = json(&["advise", SHOP, "-e", &sql])["statements"][0]["stages"].take();
        stages.as_array().unwrap().iter().filter(|stage| stage["approximate"] == true).count()
    };
    assert_eq!(marks("o.total > 5"), 0);
    assert!(marks("o.total > 5 and o.total < 2") > 0);
}

#[test]
fn what_is_not_modelled_is_marked_and_the_rest_still_prints() {
    for sql in [
        "select my_udf(status) s from orders distribute by s",
        "select transform(store_id) using 'cat' as a from orders distribute by a",
    ] {
        let stages = json(&["advise", SHOP, "-e", sql])["statements"][0]["stages"].take();
        assert!(stages[1]["approximate"] == true && stages[1]["reducers"]["start"].is_i64(), "{sql}");
    }
    let sql = "select status, count(*) n from orders group by status distribute by n";
    let later_job = json(&["advise", SHOP, "--engine=mr", "-e", sql])["statements"][0]["stages"][2].take();
    assert!(later_job["reducers"]["start"].is_null() && later_job["explanation"].to_string().contains("run time"));
}

#[test]
fn mistakes_get_one_message_with_the_next_step() {
    let cases: [(&[&str], &str); 9] = [
        (&["ordres"], "did you mean `shop.orders`"),
        (&["events", "--where", "dt >"], "--where line 1, column 5"),
        (&["events", "--where", "dt = 2024-03-04"], "quote the date"),
        (&["orders", "--hiveconf=hive.exec.reducers.bytes.per.reducer=1G"], "no unit"),
        (&["orders", "--hiveconf=hive.exec.reducer.max=5"], "did you mean `hive.exec.reducers.max`"),
        (&["orders", "--engine=spark", "--hive-version=4.0"], "no Spark engine"),
        (
            &["-e", "select store_id,\n  staus from orders"],
            "line 2, column 3: there is no column `staus`; did you mean `status`",
        ),
        (&["-e", "select * from events_${day}"], "give --var day=VALUE"),
        (&["-f", "no-such.hql"], "cannot read no-such.hql"),
    ];
    for (args, message) in cases {
        run(&[&["advise", SHOP], args].concat()).assert_error(message);
    }
}

#[test]
fn deep_and_long_statements_meet_a_limit() {
    let doubling: String =
        (1..40).map(|at| format!(", c{at} as (select * from c{0} union all select * from c{0})", at - 1)).collect();
    for sql in [
        format!("select {}1{} from orders", "(".repeat(100_000), ")".repeat(100_000)),
        format!("select store_id{} from orders", " + 1".repeat(100_000)),
        format!("select store_id from orders where store_id in (0{})", ", 1".repeat(400_000)),
        format!("with c0 as (select store_id from orders){doubling} select * from c39"),
    ] {
        run_with(&["advise", "-f-", SHOP], sql.as_bytes()).assert_error("limit");
    }
    let wide = format!(
        "select store_id from orders where store_id = 0{} distribute by store_id",
        " or store_id = 1".repeat(20_000)
    );
    assert_eq!(run_with(&["advise", "-f-", SHOP], wide.as_bytes()).status, 0);
}

#[test]
fn the_trace_shows_the_plan_after_each_pass_and_no_literal() {
    let query = "SELECT o.status, count(*) FROM orders o JOIN customers c ON o.customer_id = c.customer_id \
                 WHERE c.name = 'a private name' GROUP BY o.status";
    let advise = |more: &[&str]| json(&[&["advise", SHOP, "-e", query], more].concat())["statements"][0].take();
    assert_eq!(items(&advise(&[])["trace"]).len(), 0);

    let statement = advise(&["--trace", "--hiveconf=hive.optimize.ppd=false"]);
    let trace = items(&statement["trace"]);
    let pass = |name: &str| trace.iter().find(|it| it["pass"] == name).unwrap_or_else(|| panic!("no {name}"));
    let has_virtual_columns = |name: &str| pass(name)["plan"].to_string().contains("input__file__name");
    assert!(has_virtual_columns("SemanticAnalyzer.genPlan") && !has_virtual_columns("ColumnPruner"));
    assert_eq!(pass("SimplePredicatePushDown")["off"], "hive.optimize.ppd");
    assert!(!statement["trace"].to_string().contains("private"));
}
