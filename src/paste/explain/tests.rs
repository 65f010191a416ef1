//! What real Hive printed, cut at each line and with each line left out.

use std::sync::LazyLock;

use rayon::prelude::*;

use super::read;
use crate::base::Release;
use crate::paste::tests::texts;
use crate::plan::pasted::stages;
use crate::settings::{Settings, Tuning};

/// Each plan by itself, without the prompts around it.
fn plans() -> Vec<String> {
    let after_command = |part: &str| part.split_once('\n').map(|(_, plan)| plan.to_owned());
    let texts = texts(&["tests/samples/plans"], "txt");
    let plans: Vec<String> = texts.iter().flat_map(|text| text.split("hive> ").filter_map(after_command)).collect();
    plans.into_iter().filter(|plan| !plan.is_empty()).collect()
}

/// All that a report is made from.
fn essence(text: &str) -> Option<String> {
    static TUNING: LazyLock<Tuning> = LazyLock::new(|| Tuning::read(&Settings::new(Release::V3_1.into(), [])).unwrap());
    Some(read(text).ok()?.iter().map(|plan| format!("{:?} {:?}", plan.engine, stages(plan, &TUNING))).collect())
}

#[test]
fn a_plan_that_is_cut_at_any_line_is_the_same_or_refused() {
    let plans = plans();
    assert!(plans.len() > 80);
    plans.par_iter().for_each(|plan| {
        let whole = essence(plan).unwrap_or_else(|| panic!("{:?} in\n{plan}", read(plan)));
        for (at, _) in plan.match_indices('\n') {
            for part in [&plan[..=at], &plan[at + 1..]] {
                assert!(essence(part).is_none_or(|read| read == whole), "{part}\nis a part of\n{plan}");
            }
        }
    });
}

#[test]
fn a_plan_without_the_line_of_a_stage_a_vertex_or_an_edge_is_refused() {
    let is_frame = |line: &str| {
        let line = line.trim();
        ["Stage: ", "Reduce Operator Tree:", "<-Map ", "<-Reducer "].iter().any(|start| line.starts_with(start))
            && !line.starts_with("<-Map Join")
            || line.contains(" <- ") && !line.contains("Please refer")
            || line.contains(" depends on stages")
    };
    for plan in plans() {
        let (lines, whole): (Vec<&str>, _) = (plan.lines().collect(), essence(&plan));
        for at in (0..lines.len()).filter(|&at| is_frame(lines[at])) {
            let rest = [&lines[..at], &lines[at + 1..], &[""]].concat().join("\n");
            let read = essence(&rest);
            assert!(read.is_none() || read == whole, "without `{}`:\n{plan}", lines[at]);
        }
    }
}
