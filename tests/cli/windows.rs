//! Filters on partition keys. `replay.rs` has Hive's own counts for date windows.

use serde_json::Value;

use crate::support::{SHOP, items, run_with};

/// The one shuffle of all that a filter keeps of the shop's events.
fn shuffle(filter: &str) -> Value {
    let query = format!("select * from shop.events where {filter} distribute by kind");
    let report = run_with(&["advise", SHOP, "-f-", "--format=json"], query.as_bytes()).json();
    items(&report["statements"][0]["stages"]).last().unwrap().clone()
}

#[test]
fn the_likely_size_does_not_count_a_pruned_term_again() {
    for other in ["", " and kind = 'view'"] {
        let removed = shuffle(&format!("dt >= '2024-03-03'{other}"));
        let kept = shuffle(&format!("datediff('2024-03-06', dt) <= 3{other}"));
        assert!(kept["believed_bytes"].as_i64() < removed["believed_bytes"].as_i64());
        assert_eq!(kept["likely_bytes"], removed["likely_bytes"]);
    }
}

#[test]
fn the_likely_size_counts_a_term_that_pruned_nothing() {
    let likely = |filter| shuffle(filter)["likely_bytes"]["mid"].as_i64().unwrap();
    assert!(likely("is_holiday(dt) = true") < likely("dt >= '2024-03-01'"));
}
