//! Our own estimate of each shuffle, against what Tez counted.

use serde_json::Value;

use crate::support::{SHOP, items, json, path, run_with};

struct Shuffle {
    real: f64,
    low: f64,
    mid: f64,
    high: f64,
}

impl Shuffle {
    fn new(stage: &Value, real: f64) -> Self {
        let [low, mid, high] = ["low", "mid", "high"].map(|end| stage["likely_bytes"][end].as_f64().unwrap());
        Self { real, low, mid, high }
    }

    fn is_inside(&self) -> bool {
        (self.low..=self.high).contains(&self.real)
    }
}

/// The shuffles of a workload that `lab/bench runs --record` ran, where our stages are Hive's.
fn replay(workload: &str) -> Vec<Shuffle> {
    let text = std::fs::read_to_string(path(&format!("tests/recorded/sizes/{workload}.jsonl"))).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (head, runs) = lines.split_first().unwrap();
    let settings = head["settings"].as_object().unwrap().iter();
    let mut script: String = settings.map(|(key, value)| format!("set {key}={};\n", value.as_str().unwrap())).collect();
    script.extend(runs.iter().map(|run| format!("{};\n", run["sql"].as_str().unwrap())));
    let snapshot = format!("--snapshot=tests/recorded/sizes/{workload}.snapshot");
    let args = ["advise", "-f-", "--format=json", &snapshot, "--database", head["database"].as_str().unwrap()];
    let report = run_with(&args, script.as_bytes()).json();
    assert_eq!(items(&report["statements"]).len(), runs.len());

    let mut shuffles = Vec::new();
    for (statement, run) in items(&report["statements"]).iter().zip(runs) {
        let stages: Vec<&Value> = items(&statement["stages"]).iter().filter(|it| !it["reducers"].is_null()).collect();
        let counted = |stage: &&Value| Some(Shuffle::new(stage, run["bytes"][stage["name"].as_str()?].as_f64()?));
        if stages.len() == run["bytes"].as_object().unwrap().len() {
            shuffles.extend(stages.iter().map(counted).collect::<Option<Vec<_>>>().unwrap_or_default());
        }
    }
    assert!(shuffles.len() >= runs.len());
    shuffles
}

fn share_inside(shuffles: &[Shuffle]) -> f64 {
    shuffles.iter().filter(|it| it.is_inside()).count() as f64 / shuffles.len() as f64
}

fn median(shuffles: &[Shuffle], figure: impl Fn(&Shuffle) -> f64) -> f64 {
    let mut figures: Vec<f64> = shuffles.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

#[test]
fn ranges_hold_on_skewed_data_and_still_say_something() {
    let shuffles = replay("skewed");
    let (inside, excess) = (share_inside(&shuffles), median(&shuffles, |it| it.high / it.real));
    assert!(inside >= 0.95 && excess < 5.0, "{inside} are inside, and the high end is {excess} times the truth");
}

#[test]
fn the_middle_is_near_the_truth_on_even_data() {
    let shuffles = replay("even");
    let (inside, error) = (share_inside(&shuffles), median(&shuffles, |it| (it.mid / it.real).max(it.real / it.mid)));
    assert!(inside >= 0.95 && error < 1.2, "{inside} are inside, and the middle is off by a factor of {error}");
}

/// A third of the rows have that end date, which is one of 1,445. Tez counted 6,467,640 bytes.
#[test]
fn the_current_rows_of_a_history_table_may_be_most_of_it() {
    let query = "select user_id, name, phone, row_number() over (partition by city order by user_id) rn
                 from r.zip where end_date = '9999-12-31'";
    let report = json(&["advise", "--snapshot=tests/fixtures/history.snapshot", "-e", query]);
    let shuffle = Shuffle::new(&report["statements"][0]["stages"][1], 6_467_640.0);
    assert!(shuffle.is_inside() && shuffle.high < 4.0 * shuffle.real, "{} to {}", shuffle.low, shuffle.high);
}

/// Tez counted 5,676 bytes for one task that wrote a number and a text to each of five partitions.
#[test]
fn column_statistics_take_a_record_for_each_task_and_partition() {
    let stages = |key: &str| {
        let script = format!(
            "set hive.exec.dynamic.partition.mode=nonstrict;
             create table parts (id bigint, state string) partitioned by (part int);
             insert overwrite table parts partition (part) select order_id, status, {key} from orders"
        );
        let report = json(&["advise", SHOP, "-e", &script]);
        items(&items(&report["statements"]).last().unwrap()["stages"]).to_vec()
    };
    let for_each_task = |key: &str| {
        let stages = stages(key);
        stages[1]["likely_bytes"]["mid"].as_f64().unwrap() / stages[0]["mappers"]["mid"].as_f64().unwrap()
    };
    let five = for_each_task("pmod(order_id, 5)");
    assert!((five / 5676.0 - 1.0).abs() < 0.2, "{five}");
    // Hive lets a task write to 100 partitions.
    let many = for_each_task("order_id");
    assert!((many / (20.0 * 5676.0) - 1.0).abs() < 0.2, "{many}");
}
