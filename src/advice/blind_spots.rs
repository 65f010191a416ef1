//! Where the data that a statement will really read cannot be seen.

use crate::base::number::counted;
use crate::catalog::{Part, Selection};
use crate::plan::{Plan, Shortcut, Work};

/// A sentence for each.
pub fn of(plan: &Plan, selections: &[Selection]) -> Vec<String> {
    let mut is_read = vec![plan.shortcut == Some(Shortcut::NoRows); selections.len()];
    for stage in &plan.stages {
        if let Work::Map(Some(input)) = &stage.work {
            is_read[input.read] = true;
        }
    }
    let read = selections.iter().enumerate().filter(|&(at, it)| is_read[at] && !it.table.is_of_cte());
    let mut spots: Vec<String> = read.filter_map(|(_, selection)| of_table(selection)).collect();
    spots.dedup();
    let matters = spots.is_empty() && plan.stages.iter().any(|it| it.reduce().is_some());
    spots.extend(plan.open_placeholder.as_ref().filter(|_| matters).map(|it| {
        format!("How many rows pass a filter depends on a placeholder that a scheduler or a shell fills in. To judge it, {}.", it.remedy())
    }));
    spots
}

fn of_table(selection: &Selection) -> Option<String> {
    if let Some(why) = &selection.outlook.unknown {
        return Some(why.clone());
    }
    let name = &selection.table.name;
    let has_data =
        |part: &Part| part.file_bytes() > Some(0) || part.stats.rows.positive().is_some() || part.foreign.is_some();
    Some(match selection.parts_read() {
        [] if selection.lake.as_ref().is_some_and(|it| it.summary.files > Some(0)) => {
            format!("The filter leaves none of the files of {name}, so nothing is known of what a real run will read.")
        }
        [] if selection.partition_count > 0 => format!(
            "The filter matches none of the {} of {name}, so nothing is known of what a real run will read.",
            counted(selection.partition_count, "partition")
        ),
        parts if parts.iter().any(has_data) => return None,
        _ => format!("No rows or bytes are on record for what is read of {name}, so its size is not known."),
    })
}
