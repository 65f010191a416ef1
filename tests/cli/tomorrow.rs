//! Filters on partitions that are not there yet. The counts of periods follow from the calendar, and a plan on
//! stand-ins must be the plan on as many real partitions of that size.

use chrono::{Local, NaiveDate, NaiveDateTime, TimeDelta};
use serde_json::{Value, json};

use crate::support::{self, SHOP, Scratch, items, run, starts};

const ROWS: i64 = 40_000_000;

/// A table's name, its keys with their types, and its partitions with their rows.
type Table<'a> = (&'a str, &'a str, Vec<(String, i64)>);

/// `count` partitions that are `hours` apart, and end on 20 March 2024.
fn history(spelling: &str, count: i64, hours: i64) -> Vec<(String, i64)> {
    history_to(NaiveDate::from_ymd_opt(2024, 3, 20).unwrap().into(), spelling, count, hours)
}

fn history_to(last: NaiveDateTime, spelling: &str, count: i64, hours: i64) -> Vec<(String, i64)> {
    (0..count).rev().map(|at| ((last - TimeDelta::hours(at * hours)).format(spelling).to_string(), ROWS)).collect()
}

fn snapshot(mut tables: Vec<Table>) -> Scratch {
    let mut lines = vec![
        json!({"hivetune_snapshot": 1, "taken": "2024-03-21T00:00:00Z", "hive_version": "3.1", "settings": {}}),
        json!({"database": "default"}),
    ];
    let columns = |list: &str| -> Vec<Value> {
        list.split(", ")
            .filter_map(|it| it.split_once(' '))
            .map(|(name, ty)| json!({"name": name, "type": ty}))
            .collect()
    };
    tables.sort();
    for (name, keys, parts) in &mut tables {
        lines.push(json!({"table": {
            "database": "default", "name": name, "partitions": parts.len(), "type": "MANAGED_TABLE",
            "columns": columns("id bigint, word string, at timestamp"), "partition_keys": columns(keys),
            "input_format": "OrcInputFormat", "serde_parameters": {}, "bucket_columns": [], "sort_columns": [],
            "parameters": {}, "column_stats": {},
        }}));
        parts.sort();
        lines.extend(parts.iter().map(|(name, rows)| {
            json!({"partition": {"name": name, "parameters": {
                "COLUMN_STATS_ACCURATE": "true", "numFiles": "4", "numRows": rows.to_string(),
                "rawDataSize": (rows * 150).to_string(), "totalSize": (rows * 10).to_string(),
            }}})
        }));
    }
    let partitions: usize = tables.iter().map(|(.., parts)| parts.len()).sum();
    lines.push(json!({"end": {"tables": tables.len(), "partitions": partitions}}));
    Scratch::new(lines.iter().map(|line| format!("{line}\n")).collect::<String>())
}

fn warehouse() -> Scratch {
    let hours = |(day, rows): (String, i64)| (0..24).map(move |hour| (format!("{day}/hr={hour:02}"), rows));
    let mut hourly: Vec<_> = history("dt=%Y-%m-%d", 10, 24).into_iter().flat_map(hours).collect();
    hourly.truncate(9 * 24 + 5);
    let months = (1..=12).map(|month| (format!("month=2023-{month:02}"), ROWS));
    let regions = [("region=eu", 1), ("region=us", 9), ("region=za", 2)].map(|(name, n)| (name.to_owned(), n * ROWS));
    snapshot(vec![
        ("daily", "dt string", history("dt=%Y-%m-%d", 60, 24)),
        ("young", "dt string", history_to(NaiveDate::from_ymd_opt(2023, 1, 2).unwrap().into(), "dt=%Y-%m-%d", 2, 24)),
        ("compact", "dt string", history("dt=%Y%m%d", 60, 24)),
        ("number", "dt int", history("dt=%Y%m%d", 60, 24)),
        ("dated", "dt date", history("dt=%Y-%m-%d", 60, 24)),
        ("split", "year int, month int, day int", history("year=%Y/month=%-m/day=%-d", 60, 24)),
        ("padded", "y string, m string, d string", history("y=%Y/m=%m/d=%d", 60, 24)),
        ("hourly", "dt string, hr string", hourly),
        ("hours", "hour string", history("hour=%Y%m%d%H", 100, 1)),
        ("weekly", "dt string", history("dt=%Y-%m-%d", 20, 7 * 24)),
        ("monthly", "month string", months.collect()),
        ("regions", "region string", regions.into()),
    ])
}

fn advise(source: &Scratch, script: &str) -> Value {
    support::json(&["advise", "--snapshot", source.name(), "-e", script])
}

fn query(from: &str) -> String {
    format!("select word, count(*) from {from} group by word")
}

/// What each scan of a statement reads.
fn scans(statement: &Value) -> Vec<&Value> {
    items(&statement["stages"]).iter().map(|stage| &stage["table"]).filter(|table| table.is_object()).collect()
}

#[track_caller]
fn assert_partitions(cases: &[(&str, i64)]) {
    let source = warehouse();
    let wrong = |&(from, expected): &(&str, i64)| {
        let statement = &advise(&source, &query(from))["statements"][0];
        let found = scans(statement).first().and_then(|it| it["partitions"].as_i64());
        (found != Some(expected) || expected == 0 && statement["verdict"] != "unknown")
            .then(|| format!("{from}: {found:?}, not {expected}, and {}", statement["verdict"]))
    };
    assert_eq!(cases.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_window_of_placeholders_has_a_partition_for_each_period() {
    assert_partitions(&[
        ("daily where dt = '${d}'", 1),
        ("daily where dt = ${hiveconf:d}", 1),
        ("daily where dt = '{{ ds }}'", 1),
        ("daily where dt = date_sub('$day', 365)", 1),
        ("daily where dt between '${ds@-6}' and '${ds@0}'", 7),
        ("daily where dt >= '${ds@-6}'", 7),
        ("daily where dt >= '${ds@0}' and dt < '${next_ds@1}'", 1),
        ("daily where dt > date_sub('${d}', 30)", 30),
        ("daily where dt >= date_add('${d}', -6) and dt <= '${hivevar:d}'", 7),
        ("daily where dt between '${d}' and date_add('${d}', 2)", 3),
        ("daily where datediff('${d}', dt) between 0 and 13", 14),
        ("daily where date_add(dt, 10) > '${d}'", 10),
        ("daily where dt in ('${d}', date_sub('${d}', 7), date_sub('${d}', 364))", 3),
        ("daily where dt in ('${today}', '${yesterday}')", 2),
        ("daily where dt = '${d}' or dt = '2024-03-01'", 2),
        ("daily where date_format(dt, 'yyyy-MM') = date_format('${d}', 'yyyy-MM')", 31),
        ("daily where dt >= date_add(next_day('${d}', 'MO'), -7) and dt < next_day('${d}', 'MO')", 7),
        ("daily where dt like '${month}%'", 31),
        ("daily where substr(dt, 1, 7) = '${month}'", 31),
        ("daily where dt between '${month}-01' and '${month}-31'", 31),
        ("daily where dt = '${y}-${m}-${d}'", 1),
        ("daily where dt <= '${d}'", 60),
        ("daily where dt between '2024-03-11' and '${d}'", 10),
        ("young where dt > date_sub('${d}', 30)", 30),
        ("weekly where dt > date_sub('${d}', 28)", 4),
        ("weekly where dt = date_sub('${d}', 1)", 1),
    ]);
}

#[test]
fn a_placeholder_is_spelt_as_its_key_is() {
    assert_partitions(&[
        ("compact where dt = '${d}'", 1),
        ("compact where dt between '${ds_nodash@-6}' and '${ds_nodash@0}'", 7),
        ("compact where dt > regexp_replace(date_sub('${d}', 3), '-', '')", 3),
        ("compact where dt > from_unixtime(unix_timestamp('${d}', 'yyyyMMdd') - 5 * 86400, 'yyyyMMdd')", 5),
        ("number where dt = ${d}", 1),
        ("number where dt = cast('${d}' as int)", 1),
        ("number where dt between ${d@-2} and ${d@0}", 3),
        ("number where dt between ${month}01 and ${month}31", 31),
        ("dated where dt = date '${d}'", 1),
        ("dated where dt > date '${d}' - interval 4 days", 4),
        ("split where year = ${y} and month = ${m} and day = ${d}", 1),
        ("split where year = year('${d}') and month = month('${d}')", 31),
        ("padded where y = '${y}' and m = '${m}' and d = '${d}'", 1),
        ("padded where y = substr('${d}', 1, 4) and m = substr('${d}', 5, 2) and d = substr('${d}', 7, 2)", 1),
        ("padded where concat(y, m, d) between '${d@-9}' and '${d@0}'", 10),
        ("hourly where dt = '${d}'", 24),
        ("hourly where dt = '${d}' and hr = '${h}'", 1),
        ("hourly where dt = '${d@-1}' and hr >= '20' or dt = '${d@0}' and hr < '02'", 6),
        ("hours where hour = '${h}'", 1),
        ("hours where hour like '${d}%'", 24),
        ("hours where hour between '${d}00' and '${d}23'", 24),
        ("monthly where month = '${m}'", 1),
        ("monthly where month > substr(add_months('${d}', -3), 1, 7)", 3),
        ("regions where region = '${r}'", 1),
    ]);
}

#[test]
fn a_window_of_any_length_has_as_many_days() {
    let source = warehouse();
    let windows: Vec<(i64, i64)> = (1..=12).map(|at| (at * at * 37 % 400 + 1, at * 29 % 60)).collect();
    for (table, key) in [("daily", "dt"), ("number", "dt"), ("dated", "dt"), ("padded", "concat(y, m, d)")] {
        let filter =
            |(days, ago): &(i64, i64)| format!("{key} > '${{d@{}}}' and {key} <= '${{d@{}}}'", -ago - days, -ago);
        let script: String = windows.iter().map(|it| format!("select * from {table} where {};", filter(it))).collect();
        let report = advise(&source, &script);
        let found: Vec<_> = items(&report["statements"]).iter().map(|it| scans(it)[0]["partitions"].as_i64()).collect();
        assert_eq!(found, windows.iter().map(|(days, _)| Some(*days)).collect::<Vec<_>>(), "{table}");
    }
}

#[test]
fn a_written_day_is_found_however_its_table_spells_it() {
    let source = warehouse();
    let writes = [
        ("compact", "partition (dt = '${d}') select *", "dt = '${d}'"),
        ("number", "partition (dt = ${d}) select *", "dt = ${d}"),
        ("dated", "partition (dt = '${d}') select *", "dt = date '${d}'"),
        ("compact", "partition (dt) select *, '${d}'", "dt = '${d}'"),
        (
            "split",
            "partition (year = ${y}, month = ${m}, day = ${d}) select *",
            "year = ${y} and month = ${m} and day = ${d}",
        ),
        ("hourly", "partition (dt = '${d}', hr = '${h}') select *", "dt = '${d}' and hr = '${h}'"),
        ("regions", "partition (region = '${r}') select *", "region = '${r}'"),
    ];
    for (table, write, filter) in writes {
        let rows = "(select id, word, at from daily where dt = '2024-03-04' limit 10) r";
        let script =
            format!("insert overwrite table {table} {write} from {rows}; select * from {table} where {filter}");
        let bytes = &advise(&source, &script)["statements"][1]["stages"][0]["believed_bytes"];
        assert!(bytes.as_i64().is_some_and(|it| (1..ROWS).contains(&it)), "{script}: {bytes}");
    }
}

#[test]
fn the_next_date_is_planned_and_a_far_one_is_not() {
    assert_partitions(&[
        ("daily where dt = '2024-03-21'", 1),
        ("daily where dt = '2024-03-23'", 1),
        ("daily where dt between '2024-03-16' and '2024-03-22'", 7),
        ("daily where dt >= '2024-03-21'", 1),
        ("daily where dt >= '2024-03-19'", 2),
        ("daily where dt like '2024-03%'", 20),
        ("number where dt = 20240321", 1),
        ("split where year = 2024 and month = 3 and day = 21", 1),
        ("hourly where dt = '2024-03-20' and hr = '05'", 1),
        ("hourly where dt = '2024-03-21'", 24),
        ("hours where hour = '2024032001'", 1),
        ("weekly where dt = '2024-03-27'", 1),
        ("monthly where month = '2024-01'", 1),
        ("daily where dt = '2024-04-20'", 0),
        ("daily where dt = '2023-03-21'", 0),
        ("daily where dt = '20240321'", 0),
        ("daily where dt = current_date", 0),
        ("monthly where month = '2024-06'", 0),
        ("regions where region = 'au'", 0),
    ]);
}

#[test]
fn a_span_that_cannot_be_known_has_no_verdict() {
    let source = warehouse();
    for from in [
        "daily where dt between '${start}' and '${end}'",
        "daily where dt >= '${start}'",
        "daily where dt between '${start}' and current_date",
        "daily where dt > date_sub('${d}', ${days})",
        "daily where dt > date_sub(current_date, ${days})",
        "daily where dt in (${dates})",
        "regions where region > '${r}'",
    ] {
        let statement = &advise(&source, &query(from))["statements"][0];
        assert!(scans(statement)[0]["partitions"].is_null() && statement["verdict"] == "unknown", "{statement}");
    }
    let statement = &advise(&warehouse(), &query("daily where dt between '${start}' and '${end}'"))["statements"][0];
    assert!(statement["remarks"][0].as_str().unwrap().contains("--var start=VALUE"), "{statement}");
    assert_eq!(statement["recommended"], json!([]));
}

#[test]
fn today_follows_a_table_that_is_up_to_date() {
    let two_days_ago = (Local::now().date_naive() - TimeDelta::days(2)).into();
    let source = snapshot(vec![("t", "dt string", history_to(two_days_ago, "dt=%Y-%m-%d", 20, 24))]);
    let filters = [
        ("dt = current_date", 1),
        ("dt = date_sub(current_date, 1)", 1),
        ("dt between date_sub(current_date, 7) and date_sub(current_date, 1)", 7),
    ];
    for (filter, count) in filters {
        let report = advise(&source, &query(&format!("t where {filter}")));
        let scan = scans(&report["statements"][0])[0];
        assert_eq!((&scan["partitions"], &scan["stand_in"]["periods"]), (&json!(count), &json!(1)), "{filter}");
    }
}

#[test]
fn stand_ins_give_the_plan_and_the_advice_of_real_partitions() {
    let source = warehouse();
    let join = |a: &str, b: &str| {
        format!(
            "select a.word, count(*) from daily a join dated b on a.id = b.id where a.dt {a} and b.dt {b} group by a.word"
        )
    };
    let inferred =
        |day| format!("select count(*) from daily a join hourly b on a.id = b.id and a.dt = b.dt where a.dt = '{day}'");
    let pairs = [
        (query("daily where dt = '${d}' and id = ${id}"), query("daily where dt = '2024-03-04' and id = 7")),
        (query("daily where dt = '${d}' and word = '${w}'"), query("daily where dt = '2024-03-04' and word = 'a'")),
        (join("= '${d}'", "> date_sub('${d}', 7)"), join("= '2024-03-20'", "> date_sub('2024-03-20', 7)")),
        (inferred("${d}"), inferred("2024-03-18")),
    ];
    for (unfilled, real) in pairs {
        let [unfilled, real] = [unfilled, real].map(|it| advise(&source, &it));
        assert_eq!(starts(&unfilled), starts(&real));
        for field in ["verdict", "recommended"] {
            assert_eq!(unfilled["statements"][0][field], real["statements"][0][field]);
        }
    }
}

#[test]
fn an_empty_half_loaded_or_freak_partition_does_not_decide() {
    for newest in [[0, 0, 0], [ROWS, ROWS, ROWS / 2], [ROWS, ROWS * 50, 0], [ROWS / 9, ROWS * 9, ROWS * 9]] {
        let mut parts = history("dt=%Y-%m-%d", 12, 24);
        parts[9..].iter_mut().zip(newest).for_each(|((_, rows), new)| *rows = new);
        let source = snapshot(vec![("t", "dt string", parts)]);
        let [unfilled, real] =
            ["${d}", "2024-03-10"].map(|day| advise(&source, &query(&format!("t where dt = '{day}'"))));
        assert_eq!(starts(&unfilled), starts(&real), "{newest:?}");
    }
}

#[test]
fn the_report_says_what_stood_in() {
    let source = warehouse();
    let script = format!("set hivevar:from=${{ds@-6}}; {}", query("daily where dt between '${from}' and '${ds@0}'"));
    let stand_in = json!({"placeholders": ["ds"], "like": "dt=2024-03-20", "periods": 7});
    assert_eq!(scans(&advise(&source, &script)["statements"][0])[0]["stand_in"], stand_in);
    let shown = run(&["advise", "--snapshot", source.name(), "-e", &script]).stdout;
    let shown = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(shown.contains("dt=2024-03-20, stands in for each of 7 periods"), "{shown}");
    let largest = advise(&source, &query("regions where region = '${r}'"));
    assert_eq!(scans(&largest["statements"][0])[0]["stand_in"]["like"], "region=us");
}

#[test]
fn a_placeholder_that_decides_how_many_rows_pass_is_not_called_fine() {
    let source = warehouse();
    for test in ["id > ${least}", "at >= '${d} 00:00:00'", "id in (${ids})", "'${mode}' = 'full'"] {
        let statement = &advise(&source, &query(&format!("daily where dt = '${{d}}' and {test}")))["statements"][0];
        assert_eq!(
            (&statement["verdict"], &scans(statement)[0]["partitions"]),
            (&json!("unknown"), &json!(1)),
            "{test}"
        );
    }
    let values = "select '${d}', ${n} n, substr(word, 1, ${n}), count(*) from daily where dt = '${d}' \
                  group by substr(word, 1, ${n}) order by 3 limit ${n}";
    assert_eq!(starts(&advise(&source, values)).len(), 2);
}

#[test]
fn a_name_or_a_clause_must_be_given() {
    let cases = [
        ("select * from ${db}.events", "--var db=VALUE"),
        ("select * from events_${hivevar:env}", "--hivevar env=VALUE"),
        ("select * from `${table}`", "--var table=VALUE"),
        ("select * from events where ${hiveconf:filter}", "--hiveconf filter=VALUE"),
        ("select * from events where kind = 'a' and ${more}", "--var more=VALUE"),
        ("select * from events e where kind = 'a' ${more}", "--var more=VALUE"),
        ("select ${columns} from events", "--var columns=VALUE"),
        ("select count(distinct ${column}) from events", "--var column=VALUE"),
        ("select count(*) from events group by ${keys}", "--var keys=VALUE"),
    ];
    for (script, remedy) in cases {
        run(&["advise", SHOP, "-e", script]).assert_error(remedy);
    }
}

#[test]
fn a_span_that_a_placeholder_leaves_open_has_no_size_and_no_count() {
    let sql = "select * from events where dt >= '${start}' cluster by url";
    for engine in ["--engine=tez", "--engine=mr", "--engine=spark"] {
        let stages = support::json(&["advise", SHOP, engine, "-e", sql])["statements"][0]["stages"].take();
        let (scan, shuffle) = (&stages[0], &stages[1]);
        assert!(scan["believed_bytes"].is_null() && scan["table"]["partitions"].is_null(), "{scan}");
        assert!(shuffle["reducers"].is_object() && shuffle["reducers"]["start"].is_null(), "{shuffle}");
        assert!(shuffle["likely_bytes"].is_null(), "{shuffle}");
    }
}
