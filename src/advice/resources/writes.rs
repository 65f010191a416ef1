//! The files that a write will leave, and the switch that merges them.

use super::{Case, Change};
use crate::advice::likely::Written;
use crate::base::Engine;
use crate::base::number::{counted, grouped, size};
use crate::plan::BY_PARTITION;

const SMALL_FILE: &str = "hive.merge.smallfiles.avgsize";
const MOST_FILES: &str = "hive.exec.max.created.files";
/// Fewer small files than this are not worth a job that merges them.
const FEW_FILES: i64 = 10;

struct Files<'a> {
    written: &'a Written,
    tasks: i64,
    /// At most, where each task may write to each partition.
    count: i64,
    is_scattered: bool,
    is_by_mappers: bool,
}

impl<'a> Files<'a> {
    fn all(case: &Case<'a>) -> Vec<Self> {
        case.forecast.flows.written.iter().filter_map(|(&id, written)| Self::of(id, written, case)).collect()
    }

    fn of(id: usize, written: &'a Written, case: &Case) -> Option<Self> {
        let stages = &case.forecast.stages;
        let writers: Vec<usize> =
            (0..stages.len()).filter(|&at| stages[at].operators.iter().any(|it| it.id == id)).collect();
        let tasks_of = |&at: &usize| match stages[at].reduce() {
            Some(_) => case.outcomes[at].as_ref()?.likely_to_run.map(i64::from),
            None => case.forecast.mappers[at].map(|it| it.mid),
        };
        let (tasks, partitions) =
            (writers.iter().map(tasks_of).sum::<Option<i64>>()?, written.partitions?.ceil() as i64);
        let reduce = stages[*writers.first()?].reduce();
        let keys = &written.write.values[written.write.values.len() - written.write.dynamic_keys..];
        let is_key = |name: &String| keys.iter().any(|key| key.column().is_some_and(|it| *it.name == **name));
        let is_gathered = reduce.is_some_and(|it| {
            it.purpose == BY_PARTITION || !it.key_names.is_empty() && it.key_names.iter().all(is_key)
        });
        let each = written.buckets().unwrap_or(if is_gathered { 1 } else { tasks });
        Some(Self {
            written,
            tasks,
            count: each.saturating_mul(partitions).min(written.rows.ceil() as i64).max(1),
            is_scattered: partitions > 1 && each > 1 && written.buckets().is_none(),
            is_by_mappers: reduce.is_none(),
        })
    }

    fn mean_bytes(&self) -> i64 {
        self.written.file_bytes as i64 / self.count
    }

    /// None if the files are few or large. Hive merges within a partition, and leaves buckets and transactions alone.
    fn merge_switch(&self, case: &Case) -> Option<&'static str> {
        let can_merge = self.written.buckets().is_none()
            && self.written.write.table.as_ref().is_none_or(|it| !it.is_transactional())
            && self.count as f64 >= 2.0 * self.written.partitions?;
        let is_small = self.count >= FEW_FILES && self.mean_bytes() < case.settings.value(SMALL_FILE)?;
        (can_merge && is_small).then_some(match case.tuning.engine {
            Engine::Tez => "hive.merge.tezfiles",
            Engine::Spark => "hive.merge.sparkfiles",
            Engine::MapReduce if self.is_by_mappers => "hive.merge.mapfiles",
            Engine::MapReduce => "hive.merge.mapredfiles",
        })
    }

    fn describe(&self) -> String {
        let target = self.written.write.table.as_ref().map_or("the directory".to_owned(), |it| it.name.to_string());
        let (count, each) = (counted(self.count, "file"), size(self.mean_bytes()));
        match self.written.partitions.filter(|_| self.is_scattered) {
            Some(partitions) => format!(
                "{} may each write to {} of {target}: up to {count} of about {each}.",
                counted(self.tasks, "task"),
                counted(partitions.ceil() as i64, "partition")
            ),
            None => format!("The write to {target} is likely to leave {count} of about {each}."),
        }
    }
}

pub fn changes(case: &Case) -> Vec<Change> {
    let change = |files: &Files| {
        let key = files.merge_switch(case)?;
        (case.settings.value(key) == Some(false)).then(|| Change::new(key, true, files.describe()))
    };
    Files::all(case).iter().find_map(change).into_iter().collect()
}

pub fn remarks(case: &Case) -> Vec<String> {
    let remark = |files: Files| {
        let limit = case.settings.value::<i64>(MOST_FILES).filter(|&most| files.count > most);
        let failure =
            limit.map(|most| format!(" Hive stops a job at {} ({MOST_FILES}), before any merging.", grouped(most)));
        let remedy = (files.is_scattered && files.count >= FEW_FILES)
            .then_some(" DISTRIBUTE BY the partition keys leaves one file in each.");
        let merging = files.merge_switch(case).map(|key| format!(" With {key}, Hive merges them afterwards."));
        format!("{}{}{}", files.describe(), failure.or(merging).unwrap_or_default(), remedy.unwrap_or_default())
    };
    Files::all(case).into_iter().map(remark).collect()
}
