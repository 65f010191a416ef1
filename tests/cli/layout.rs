//! Reports as a terminal shows them.

use std::io::Read;

use crate::support::{command, demo_with, items, json, run};

#[test]
fn reports_fit_80_columns() {
    let audit = json(&["audit", "--demo"]);
    let tables: Vec<&str> = items(&audit["tables"]).iter().map(|table| table["name"].as_str().unwrap()).collect();
    let commands: [&[&str]; 4] = [
        &[&["describe", "--partitions"], tables.as_slice()].concat(),
        &[&["advise", "--explain"], tables.as_slice()].concat(),
        &["advise", "-f", "tests/corpus/shop/single.hql"],
        &["audit"],
    ];
    for args in commands {
        let output = run(&[args, &["--demo"]].concat());
        assert!(output.stdout.lines().count() > 50, "{}", output.stderr);
        for line in output.stdout.lines() {
            assert!(line.chars().count() <= 80, "{line}");
        }
    }
}

#[test]
fn these_reports_read_as_before() {
    insta::assert_snapshot!("advise", run(&["advise", "--demo"]).stdout);
    insta::assert_snapshot!("describe", run(&["describe", "shipments", "--partitions", "--demo"]).stdout);
    insta::assert_snapshot!("audit", run(&["audit", "--demo", "--include=s*"]).stdout);
}

#[test]
fn stored_text_cannot_steer_the_terminal() {
    let snapshot = demo_with(&[(r#""owner":"etl""#, r#""owner":"\u001b[2Jetl""#)]);
    for args in [["describe", "shop.orders"], ["audit", "shop"]] {
        let printed = run(&[args.as_slice(), &["--snapshot", snapshot.name()]].concat()).stdout;
        assert!(printed.contains("[2Jetl") && !printed.contains('\x1b'));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let mut child =
        command(&["advise", "--demo", "--format=json", "-f", "tests/corpus/shop/single.hql"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 1]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_tree_of_a_hundred_joins_keeps_its_words_whole() {
    let joins: String =
        (1..=100).map(|at| format!(" left join orders t{at} on t{}.order_id = t{at}.customer_id", at - 1)).collect();
    let report = run(&["advise", "--demo", "-e", &format!("select t100.status from orders t0{joins}")]).stdout;
    assert_eq!(report.matches(": shop.orders").count(), 101, "{report}");
}
