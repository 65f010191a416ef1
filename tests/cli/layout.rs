//! Reports as a terminal shows them.

use std::io::Read;

use crate::support::{SHOP, Scratch, command, items, json, path, run, shop_with};

#[test]
fn reports_fit_80_columns() {
    let audit = json(&["audit", SHOP]);
    let tables: Vec<&str> = items(&audit["tables"]).iter().map(|table| table["name"].as_str().unwrap()).collect();
    let commands: [&[&str]; 5] = [
        &[&["describe", "--partitions"], tables.as_slice()].concat(),
        &[&["advise", "--explain"], tables.as_slice()].concat(),
        &["advise", "-f", "tests/corpus/shop/single.hql"],
        &["advise", "-f", "tests/corpus/shop/single.hql", "--explain"],
        &["audit"],
    ];
    for args in commands {
        let output = run(&[args, &[SHOP]].concat());
        assert!(output.stdout.lines().count() > 50, "{}", output.stderr);
        // A repair is never broken, so that it can be pasted.
        for line in output.stdout.lines().filter(|line| !line.trim_start().starts_with("ANALYZE TABLE ")) {
            assert!(line.chars().count() <= 80, "{line}");
        }
    }
}

#[test]
fn the_report_of_one_table_fits_30_lines_and_has_what_people_come_for() {
    for table in items(&json(&["audit", SHOP])["tables"]) {
        let args = ["advise", table["name"].as_str().unwrap(), SHOP];
        let (printed, report) = (run(&args).stdout, json(&args));
        assert!(printed.lines().count() <= 30, "{printed}");
        let statement = &report["statements"][0];
        assert!(printed.lines().next().unwrap().ends_with(statement["verdict"].as_str().unwrap()), "{printed}");
        assert_eq!(printed.matches("    SET ").count(), items(&statement["recommended"]).len(), "{printed}");
        for key in ["reducers.max ", "bytes.per.reducer ", "min.partition.factor ", "max.partition.factor "] {
            assert!(printed.contains(key), "{printed}");
        }
    }
}

#[test]
fn a_script_has_a_line_for_each_statement_and_detail_only_where_something_is_wrong() {
    let args = ["advise", SHOP, "-f", "tests/corpus/shop/single.hql"];
    let (printed, report) = (run(&args).stdout, json(&args));
    let is_fine = |it: &&serde_json::Value| it["verdict"] == "fine";
    let (fine, troubled): (Vec<_>, Vec<_>) = items(&report["statements"]).iter().partition(is_fine);
    assert!(!fine.is_empty() && !troubled.is_empty());
    for (statements, times) in [(fine, 1), (troubled, 2)] {
        for title in statements.iter().map(|it| format!("{} ", it["title"].as_str().unwrap())) {
            assert_eq!(printed.matches(&title).count(), times, "{title}\n{printed}");
        }
    }
}

#[test]
fn these_reports_read_as_before() {
    insta::assert_snapshot!("advise", run(&["advise", "--demo"]).stdout);
    insta::assert_snapshot!("explain", run(&["advise", "--demo", "--explain"]).stdout);
    insta::assert_snapshot!("describe", run(&["describe", "shipments", "--partitions", "--demo"]).stdout);
    insta::assert_snapshot!("audit", run(&["audit", "--demo", "--include=s*"]).stdout);
}

#[test]
fn a_repair_stays_on_one_line() {
    for line in ["audit --demo", "describe shipments --demo"] {
        let printed = run(&line.split(' ').collect::<Vec<_>>()).stdout;
        let repairs: Vec<&str> = printed.lines().filter(|line| line.contains("ANALYZE TABLE")).collect();
        assert!(repairs.iter().any(|it| it.len() > 80) && repairs.iter().all(|it| it.ends_with(';')), "{printed}");
    }
}

#[test]
fn an_audit_has_each_tables_findings_together_and_each_owners_tables_on_request() {
    let shop = std::fs::read_to_string(path("tests/recorded/shop/3.1.snapshot")).unwrap();
    let owners = shop.split(r#""owner":"etl""#).zip(["ana", "bo"].iter().cycle());
    let owned: String = owners.map(|(text, owner)| format!(r#"{text}"owner":"{owner}""#)).collect();
    let snapshot = Scratch::new(&owned[..owned.rfind(r#""owner":"#).unwrap()]);
    let args = ["audit", "shop", "--snapshot", snapshot.name()];
    let (report, by_table) = (json(&args), run(&args).stdout);
    let by_owner = run(&[args.as_slice(), &["--by-owner"]].concat()).stdout;
    assert_eq!(by_owner.matches("\nOwned by ").count(), 2, "{by_owner}");
    for finding in items(&report["findings"]) {
        let [table, owner, rule] = ["table", "owner", "rule"].map(|key| finding[key].as_str().unwrap());
        let parts: Vec<&str> = by_table.split(&format!("\n{table}, owned by {owner}\n")).skip(1).collect();
        assert!(parts.len() == 1 && parts[0].split("\nshop.").next().unwrap().contains(rule), "{by_table}");
        let part = by_owner.split("\nOwned by ").find(|it| it.starts_with(owner)).unwrap();
        assert!(part.contains(&format!("\n{table}\n")), "{by_owner}");
    }
}

#[test]
fn stored_text_cannot_steer_the_terminal() {
    let snapshot = shop_with(&[(r#""owner":"etl""#, r#""owner":"\u001b[2Jetl""#)]);
    for args in [["describe", "shop.orders"], ["audit", "shop"]] {
        let printed = run(&[args.as_slice(), &["--snapshot", snapshot.name()]].concat()).stdout;
        assert!(printed.contains("[2Jetl") && !printed.contains('\x1b'));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let mut child = command(&["advise", SHOP, "--format=json", "-f", "tests/corpus/shop/single.hql"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 1]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_tree_of_a_hundred_joins_keeps_its_words_whole() {
    let joins: String =
        (1..=100).map(|at| format!(" left join orders t{at} on t{}.order_id = t{at}.customer_id", at - 1)).collect();
    let report = run(&["advise", SHOP, "-e", &format!("select t100.status from orders t0{joins}")]).stdout;
    assert_eq!(report.matches(": JOIN order_id\n").count(), 100, "{report}");
}
