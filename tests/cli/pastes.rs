//! Every description in `tests/samples`, against the values in that folder's indexes.

use serde_json::{Value, json as value};

use crate::inputs::assert_same;
use crate::support::{SHOP, items, json, run, run_with, sample, sample_text, starts};

fn figures(table: &Value) -> Value {
    ["rows", "raw_bytes", "total_bytes", "files"].map(|key| table[key].clone()).into()
}

fn described(name: &str) -> Vec<Value> {
    items(&json(&["describe", "--partitions", "--desc", &sample(name)])["tables"]).into()
}

#[test]
fn made_up_samples_give_their_figures_and_counts() {
    for (number, name, expected, counts) in [
        ("01", "ferry.trips", value!([412_000_000, 2_472_000_000_i64, 38_654_705_664_i64, 144]), Some([10, 151])),
        ("04", "ferry.cargo", value!([50_000_000, 1_250_000_000, 1_300_000_000, 5]), Some([5, 6])),
        ("05", "ferry.tickets", value!([879_000_000, null, 12_000_000_000_i64, 4100]), None),
        (
            "06",
            "radar.pings",
            value!([21_900_000_000_i64, 2_628_000_000_000_i64, 146_000_000_000_i64, 292_000]),
            Some([1009, 571]),
        ),
        ("08", "ferry.bookings", value!([64_000_000, 0, 1_900_000_000, 1856]), Some([75, 8])),
        ("12", "billing.invoices", value!([780_000_000, null, 21_000_000_000_i64, null]), None),
    ] {
        let table = &described(number)[0];
        assert_eq!((&table["name"], figures(table)), (&name.into(), expected));
        for (engine, count) in ["tez", "mr"].into_iter().zip(counts.into_iter().flatten()) {
            assert_eq!(
                starts(&json(&["advise", "--desc", &sample(number), "--hive-version=3.1", "--engine", engine])),
                [count]
            );
        }
    }
}

#[test]
fn other_engines_figures_are_not_taken_for_hive_s() {
    for (number, writer, rows, bytes) in
        [("10", "Spark", 2_750_000_000_i64, 64_000_000_000_i64), ("13", "Glue", 250_000_000, 6_000_000_000)]
    {
        let table = &described(number)[0];
        assert_eq!(figures(table), value!([null, null, null, null]));
        assert_eq!(table["foreign"], value!({"writer": writer, "rows": rows, "bytes": bytes}));
    }
}

#[test]
fn a_paste_that_is_cut_off_says_so() {
    run(&["describe", "--desc", &sample("03")]).assert_error("cut off");
    let whole = sample_text("01");
    run_with(&["describe", "--desc=-"], &whole.as_bytes()[..whole.find("rawDataSize").unwrap()])
        .assert_error("cut off");
}

#[test]
fn pastes_join_into_one_catalog() {
    let flags = ["--desc", &sample("01"), "--desc", &sample("09")];
    let report = json(&[&["describe"], flags.as_slice()].concat());
    let city = items(&report["tables"][0]["columns"]).iter().find(|it| it["name"] == "city").unwrap();
    let shown: Value = ["nulls", "distinct", "mean_length", "min"].map(|key| city[key].clone()).into();
    assert_eq!(shown, value!([165_000_000, 37, 8.25, null]));
    let advice =
        json(&[&["advise", "-e", "select city, count(*) from trips group by city"], flags.as_slice()].concat());
    assert_eq!(advice["statements"][0]["stages"][1]["evidence"], "row counts and column statistics");
}

#[test]
fn real_outputs_give_their_figures() {
    for (release, parcels, scans, partition, cities) in [
        ("2.3", [19_360_000, 239_399], [200_000, 851_214], [120_000, 510_627], 37),
        ("3.1", [19_360_000, 239_670], [200_000, 851_422], [120_000, 510_731], 36),
        ("4.0", [19_760_000, 239_679], [850_859, 852_182], [510_487, 511_180], 37),
    ] {
        for client in ["cli", "beeline"].into_iter().filter(|&it| it == "cli" || release != "4.0") {
            let [extended, formatted] =
                ["extended", "formatted"].map(|form| described(&format!("real/{release}-{client}-desc-{form}")));
            for tables in [&extended, &formatted] {
                let last = tables.last().unwrap();
                assert_eq!(figures(&tables[0]), value!([100_000, parcels[0], parcels[1], 1]), "{release} {client}");
                assert_eq!(figures(last), value!([100_000, scans[0], scans[1], 2]), "{release} {client}");
                assert_eq!(tables[0]["type"], if release == "4.0" { "EXTERNAL_TABLE" } else { "MANAGED_TABLE" });
            }
            assert_eq!(figures(&extended[1]), value!([500, 5290, 5790, 1]));
            let city = items(&formatted[0]["columns"]).iter().find(|it| it["name"] == "city").unwrap();
            assert_eq!(
                Value::from(["nulls", "distinct", "mean_length", "max_length"].map(|key| city[key].clone())),
                value!([20_000, cities, 6.4, 8])
            );
            let file = sample(&format!("real/{release}-{client}-desc-formatted"));
            let selected = json(&["describe", "depot.scans", "--where", "dt = 'd1'", "--desc", &file]);
            assert_eq!(
                figures(&selected["tables"][0]),
                value!([60_000, partition[0], partition[1], 1]),
                "{release} {client}"
            );
        }
    }
    assert_eq!(figures(&described("real/3.1-cli-acid")[0]), value!([null, null, 7351, 2]));
}

#[test]
fn every_way_of_saving_a_paste_gives_the_same() {
    let totals = |report: Value| {
        items(&report["tables"]).iter().map(|it| value!([it["name"], figures(it), it["columns"]])).collect()
    };
    for name in ["01", "06", "08", "10", "12", "real/2.3-beeline-desc-formatted", "real/4.0-cli-desc-extended"] {
        assert_same(&["describe", "--desc"], &sample_text(name).replace('\r', ""), totals);
    }
}

fn setting(flag: &str, number: &str, key: &str) -> Value {
    json(&["settings", key, flag, &sample(number)])["settings"][0]["value"].take()
}

#[test]
fn settings_are_read_as_people_have_them() {
    for (flag, number, key, expected) in [
        ("--conf", "14", "hive.exec.reducers.bytes.per.reducer", "67108864"),
        ("--conf", "14", "hive.exec.reducers.max", "600"),
        ("--conf", "14", "hive.tez.auto.reducer.parallelism", "true"),
        ("--conf", "14", "yarn.scheduler.maximum-allocation-mb", "12288"),
        ("--conf", "18-hive", "hive.exec.reducers.bytes.per.reducer", "134217728"),
        ("--conf", "18-hive", "hive.exec.reducers.max", "500"),
        ("--conf", "18-hive", "hive.tez.container.size", "6144"),
        ("-i", "15", "hive.exec.reducers.max", "300"),
    ] {
        assert_eq!(setting(flag, number, key), expected, "{number} {key}");
    }
    assert_eq!(starts(&json(&["advise", "trips", "--desc", &sample("01"), "-i", &sample("15")])), [32]);
    assert_same(&["advise", SHOP, "orders", "--conf"], &sample_text("14"), |report| starts(&report).into());
}

/// As `beeline -e 'set -v'` and `hive -e set` begin.
#[test]
fn printed_settings_may_begin_with_an_internal_key() {
    let rest = "dfs.datanode.data.dir=file://${hadoop.tmp.dir}/dfs/data\nhive.exec.reducers.max=7";
    for first in ["_hive.hdfs.session.path=/scratch/etl", "silent=off"] {
        let rows: String = format!("{first}\n{rest}").lines().map(|row| format!("| {row} |\n")).collect();
        for text in [format!("+-----+\n| set |\n+-----+\n{rows}+-----+\n"), format!("{first}\n{rest}\n")] {
            let report = run_with(&["advise", "orders", SHOP, "--conf=-", "--format=json"], text.as_bytes()).json();
            assert_eq!(starts(&report), [7], "{text}");
        }
    }
}

#[test]
fn beeline_s_vertical_format_is_named() {
    let text = "col_name   # col_name\ndata_type  data_type\ncomment    comment\n\ncol_name   id\ndata_type  bigint\ncomment    \n";
    run_with(&["describe", "--desc=-"], text.as_bytes()).assert_error("vertical format");
}

#[test]
fn secrets_in_settings_reach_no_output() {
    for file in ["14", "18-hive"].map(sample) {
        assert!(std::fs::read_to_string(&file).unwrap().contains("FAKE-VALUE"));
        for command in [&["settings", "*"][..], &["advise", SHOP, "orders"], &["audit", SHOP], &["lint", &file]] {
            for format in ["--format=table", "--format=json"] {
                let output = run(&[command, &[format, "--conf", &file]].concat());
                assert!(
                    !output.stdout.is_empty() && !(output.stdout + &output.stderr).contains("FAKE-VALUE"),
                    "{command:?}"
                );
            }
        }
    }
}

#[test]
fn colours_and_no_break_spaces_change_nothing() {
    let styled = |number| {
        sample_text(number)
            .lines()
            .map(|line| format!("\x1b[1;32m{}\x1b[0m\n", line.replace(' ', "\u{a0}")))
            .collect::<String>()
    };
    let table = run_with(&["describe", "--desc=-", "--format=json"], styled("06").as_bytes()).json();
    assert_eq!(figures(&table["tables"][0]), figures(&described("06")[0]));
    let cap =
        run_with(&["settings", "hive.exec.reducers.max", "--conf=-", "--format=json"], styled("14").as_bytes()).json();
    assert_eq!(cap["settings"][0]["value"], "600");
    run_with(&["describe", "--desc=-"], sample_text("06").replace('\n', "\r").as_bytes())
        .assert_error("carriage return");
}

#[test]
fn later_sections_do_not_rename_a_table() {
    let text = sample_text("real/4.0-cli-view-and-constraints");
    let unprompted: String =
        text.lines().filter(|line| !line.starts_with("hive> ")).map(|line| format!("{line}\n")).collect();
    // With one prompt, or none, a table is named after its folder.
    for text in [text.clone(), text.replace("hive> desc formatted keyed;\n", ""), unprompted] {
        let report = run_with(&["describe", "--desc=-", "--format=json"], text.as_bytes()).json();
        let tables: Vec<Value> = items(&report["tables"])
            .iter()
            .map(|it| value!([it["name"], it["type"], items(&it["columns"]).len()]))
            .collect();
        assert_eq!(
            tables,
            [value!(["harbor.busy_ports", "MATERIALIZED_VIEW", 2]), value!(["harbor.keyed", "EXTERNAL_TABLE", 2])]
        );
    }
}

#[test]
fn descriptions_without_a_heading_stay_apart() {
    let text = sample_text("real/3.1-cli-desc-formatted");
    let text = &text[..text.find("hive> desc formatted parcels city").or(text.rfind("col_name  ")).unwrap()];
    let bare: String = text
        .lines()
        .filter(|it| !it.starts_with("hive") && !it.contains("col_name"))
        .map(|it| format!("{it}\n"))
        .collect();
    let report = run_with(&["describe", "--desc=-", "--format=json"], bare.as_bytes()).json();
    let tables: Vec<Value> = items(&report["tables"])
        .iter()
        .map(|it| value!([it["name"], it["total_bytes"], items(&it["columns"]).len()]))
        .collect();
    assert_eq!(tables, [value!(["depot.parcels", 239_670, 3]), value!(["depot.scans", 851_422, 2])]);
}

#[test]
fn spark_s_show_is_told_how_to_print_everything() {
    let whole = sample_text("10");
    let rows = |count: usize| {
        whole.lines().take(4 + count).collect::<Vec<_>>().join("\n") + "\n+---+\nonly showing top 20 rows\n"
    };
    // By default `show()` aligns to the right, and cuts each cell at 20 characters.
    let narrow = |line: &str| match line.strip_prefix('|') {
        Some(cells) => cells.split_terminator('|').map(str::trim).fold("|".to_owned(), |row, cell| match cell.len() {
            ..=20 => format!("{row}{cell:>20}|"),
            _ => format!("{row}{}...|", &cell[..17]),
        }),
        None => line.to_owned(),
    };
    let narrowed: String = whole.lines().map(|line| narrow(line) + "\n").collect();
    for text in [rows(3), rows(10), rows(17), narrowed] {
        for text in [&text, text.split_once('\n').unwrap().1] {
            run_with(&["describe", "--desc=-"], text.as_bytes()).assert_error("show(1000, False)");
        }
    }
}
