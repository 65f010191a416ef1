//! The files that a write will leave, and the switch that merges them.

use std::collections::BTreeMap;

use crate::advice::change::{Change, Proposal};
use crate::advice::likely::Written;
use crate::advice::{Case, Fit, Remark, Verdict};
use crate::base::number::{counted, grouped, size};
use crate::base::{Engine, Purpose};
use crate::catalog::TableName;
use crate::settings::key;
use crate::settings::keys::declared;

const SMALL_FILE: &str = "hive.merge.smallfiles.avgsize";
pub const MOST_FILES: &str = "hive.exec.max.created.files";
const MOST_PARTITIONS: &str = "hive.exec.max.dynamic.partitions.pernode";
/// Fewer small files than this are not worth a remark.
const FEW_FILES: i64 = 10;
/// Merging is a job of its own, which slows the write for the sake of its readers. It is advised from this many files on.
const WORTH_MERGING: i64 = 1000;
/// This many burden the name node and every later reader. An arbitrary bound.
const FLOOD: i64 = 10_000;

struct Files<'a> {
    written: &'a Written,
    /// The stages that write.
    writers: Vec<usize>,
    /// Those of their tasks that get rows. None if unknown.
    tasks: Option<i64>,
    /// Whether each task may write to each partition.
    is_scattered: bool,
}

impl<'a> Files<'a> {
    fn all(case: &Case<'a>) -> Vec<Self> {
        let written = &case.forecast.flows.written;
        let mut writers: BTreeMap<usize, Vec<usize>> = written.keys().map(|&id| (id, Vec::new())).collect();
        for (at, stage) in case.forecast.stages.iter().enumerate().filter(|_| !written.is_empty()) {
            stage.operators.iter().for_each(|op| writers.get_mut(&op.id).into_iter().for_each(|it| it.push(at)));
        }
        written.values().zip(writers.into_values()).map(|(written, writers)| Self::of(written, writers, case)).collect()
    }

    fn of(written: &'a Written, writers: Vec<usize>, case: &Case) -> Self {
        let stages = &case.forecast.stages;
        let tasks_of = |&at: &usize| match stages[at].reduce() {
            Some(_) => {
                let running = i64::from(case.outcomes[at].as_ref()?.likely_to_run?);
                // On Tez, a reducer that gets no key leaves no file.
                let keys = case.forecast.likely[at]
                    .as_ref()
                    .and_then(|it| it.keys)
                    .filter(|_| case.tuning.engine == Engine::Tez);
                Some(running.min(keys.unwrap_or(running)))
            }
            None => case.forecast.mappers[at].map(|it| it.mid),
        };
        let keys = written.write.dynamic_values();
        let is_key = |name: &String| keys.iter().any(|key| key.column().is_some_and(|it| *it.name == **name));
        let is_gathered = writers.first().and_then(|&at| stages[at].reduce()).is_some_and(|it| {
            it.purpose == Purpose::DynamicPartitions || !it.key_names.is_empty() && it.key_names.iter().all(is_key)
        });
        let is_scattered = written.partitions != Some(1.0) && !is_gathered && written.buckets().is_none();
        Self { written, tasks: writers.iter().map(tasks_of).sum(), writers, is_scattered }
    }

    /// At most.
    fn count(&self) -> Option<i64> {
        let partitions = self.written.partitions?.ceil() as i64;
        let each = match self.written.buckets() {
            Some(buckets) => buckets,
            None if self.is_scattered || partitions == 1 => self.tasks?,
            None => 1,
        };
        Some(each.saturating_mul(partitions).min(self.written.rows.ceil() as i64).max(1))
    }

    fn mean_bytes(&self) -> Option<i64> {
        Some(self.written.file_bytes as i64 / self.count()?)
    }

    /// None if the files are few or large. Hive merges within a partition, and leaves buckets and transactions alone.
    fn merge_switch(&self, case: &Case) -> Option<&'static str> {
        let can_merge = self.written.buckets().is_none()
            && self.written.write.table.as_ref().is_none_or(|it| !it.is_transactional())
            && self.count()? as f64 >= 2.0 * self.written.partitions?;
        let is_small = self.count()? >= FEW_FILES && self.mean_bytes()? < case.settings.value(SMALL_FILE)?;
        (can_merge && is_small).then(|| self.engines_switch(case))
    }

    fn engines_switch(&self, case: &Case) -> &'static str {
        match case.tuning.engine {
            Engine::Tez => "hive.merge.tezfiles",
            Engine::Spark => "hive.merge.sparkfiles",
            Engine::MapReduce if self.purposes(case).next().is_none() => "hive.merge.mapfiles",
            Engine::MapReduce => "hive.merge.mapredfiles",
        }
    }

    fn purposes(&self, case: &Case<'a>) -> impl Iterator<Item = Purpose> {
        self.writers.iter().filter_map(|&at| Some(case.forecast.stages[at].reduce()?.purpose))
    }

    /// Whether the query itself says which rows go together, or in what order.
    fn is_shaped(&self, case: &Case) -> bool {
        self.purposes(case).any(|it| [Purpose::SortBy, Purpose::DistributeBy, Purpose::OrderBy].contains(&it))
    }

    /// All that decides the number of files. While this stays the same, so does that.
    fn layout(&self, case: &Case) -> impl PartialEq + use<'a> {
        let purpose_of = |at: usize| case.forecast.stages[at].reduce().map(|it| it.purpose);
        let of_writer = |&at: &usize| match (case.forecast.stages[at].reduce(), &case.outcomes[at]) {
            (None, _) => (case.forecast.mappers[at].map(|it| (it.low, it.mid, it.high)), None),
            (Some(reduce), outcome) => {
                let counts = outcome.as_ref().map(|it| it.reducers);
                let range = counts.map(|it| (if reduce.is_sorted { it.lowest } else { it.start }, it.start));
                let is_by_size = range.is_none_or(|(lowest, start)| lowest < start);
                // Tez merges by what its first senders give, so other senders lead to another count.
                let senders: Vec<_> = reduce.senders.iter().map(|&from| purpose_of(from)).collect();
                (None, Some((reduce.purpose, range, is_by_size.then_some((case.tuning.bytes_per_reducer, senders)))))
            }
        };
        let switches = [self.engines_switch(case), super::SKEW_JOIN].map(|key| case.settings.value::<bool>(key));
        (self.writers.iter().map(of_writer).collect::<Vec<_>>(), switches)
    }

    fn target(&self) -> String {
        self.written.write.table.as_ref().map_or("the directory".to_owned(), |it| it.name.to_string())
    }

    fn describe(&self) -> Option<String> {
        let (count, each) = (counted(self.count()?, "file"), size(self.mean_bytes()?));
        Some(match self.is_scattered && self.tasks > Some(1) {
            true => format!(
                "{} may each write to {} of {}: up to {count} of about {each}.",
                counted(self.tasks?, "task"),
                counted(self.written.partitions?.ceil() as i64, "partition"),
                self.target()
            ),
            false => format!("The write to {} is likely to leave {count} of about {each}.", self.target()),
        })
    }

    fn remark(&self, case: &Case) -> Option<Remark> {
        let (key, value) = sorting(case);
        let remedy = format!("DISTRIBUTE BY the partition keys, or {key}={value}, leaves one file in each.");
        let limit = case.settings.value::<i64>(MOST_FILES).unwrap_or(i64::MAX);
        let stop = format!("Hive stops a job at {} ({MOST_FILES}), before any merging.", counted(limit, "file"));
        let Some((count, described)) = self.count().zip(self.describe()) else {
            let tasks = self.tasks.filter(|&tasks| self.is_scattered && tasks > 1)?;
            let most = tasks.saturating_mul(case.settings.value(MOST_PARTITIONS).unwrap_or(1));
            let text = format!(
                "{} may each hold a writer open for every partition of {}, and leave a file in it. How many \
                 partitions there are is unknown. {stop} {remedy}",
                counted(tasks, "task"),
                self.target()
            );
            return Some(if most >= FLOOD { Remark::trouble(text) } else { Remark::note(text) });
        };
        let merging = self.merge_switch(case).map(|key| (key, case.settings.value(key) == Some(true)));
        let sentences = [
            Some(described),
            (count > limit).then_some(stop),
            merging.filter(|_| count <= limit).map(|(key, _)| format!("With {key}, Hive merges them afterwards.")),
            (self.is_scattered && count >= FEW_FILES && self.tasks > Some(1)).then_some(remedy),
        ];
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let is_flood = count >= FLOOD && (self.is_scattered || merging.is_some_and(|(_, is_on)| !is_on));
        Some(if count > limit || is_flood { Remark::trouble(text) } else { Remark::note(text) })
    }
}

/// The setting that sorts the rows of a write by their dynamic partitions.
fn sorting(case: &Case) -> (&'static str, &'static str) {
    match declared(case.tuning.release, key::MOST_OPEN_PARTITIONS) {
        Some(_) => (key::MOST_OPEN_PARTITIONS, "1"),
        None => (key::SORT_PARTITIONS, "true"),
    }
}

/// For a run that made too many files, if each task writes to each partition.
pub fn gathering(case: &Case) -> Option<Change> {
    let ((key, value), why) = (sorting(case), "Each task writes to each partition now. This leaves one file in each.");
    let is_scattered = Files::all(case).iter().any(|it| it.is_scattered);
    (is_scattered && case.settings.value::<String>(key).as_deref() != Some(value)).then(|| Change::new(key, value, why))
}

/// A sentence on the files that the writes of `after` leave, if they may not be those of `before`.
pub fn change_of_files(before: &Case, after: &Case) -> Option<String> {
    let mut pairs = Files::all(before).into_iter().zip(Files::all(after));
    let (was, is) = pairs.find(|(was, is)| was.layout(before) != is.layout(after))?;
    let is_merged =
        |files: &Files, case: &Case| files.merge_switch(case).and_then(|key| case.settings.value(key)) == Some(true);
    Some(match was.count().zip(is.count()).filter(|(was, is)| was != is) {
        Some((was, now)) if !is_merged(&is, after) => {
            format!("The write to {} then leaves about {}, not {}.", is.target(), counted(now, "file"), grouped(was))
        }
        _ => format!("The write to {} may then leave another number of files.", is.target()),
    })
}

/// Whether the user has set a count, or a key that leads to one, for a statement whose reducers write files.
pub fn are_files_chosen(case: &Case) -> bool {
    let is_by_reducers = Files::all(case).iter().any(|files| files.purposes(case).next().is_some());
    let is_set = [key::MAX_REDUCERS, key::BYTES_PER_REDUCER].iter().any(|key| case.settings.is_set_by_statement(key));
    is_by_reducers && (case.tuning.fixed_reducers > 0 || is_set)
}

/// Whether reducers leave files that are too large or too many.
pub fn has_misfit_writer(case: &Case) -> bool {
    let is_misfit =
        |at: usize| matches!(case.outcomes[at].as_ref().and_then(|it| it.fit), Some(Fit::TooFew | Fit::TooMany));
    Files::all(case).into_iter().flat_map(|files| files.writers).any(is_misfit)
}

/// Merging would undo an order or a grouping that the query has asked for.
pub fn proposals(case: &Case) -> Vec<Proposal> {
    let change = |files: &Files| {
        let is_worthwhile = files.count()? >= WORTH_MERGING;
        let key = files.merge_switch(case).filter(|key| is_worthwhile && case.settings.value(key) == Some(false))?;
        Some(Change { is_about_files: true, ..Change::new(key, true, files.describe()?) })
    };
    let all = Files::all(case);
    let is_free = !all.iter().any(|files| files.is_shaped(case));
    vec![Proposal::of(all.iter().filter(|_| is_free).find_map(change))]
}

pub fn remarks(case: &Case) -> Vec<Remark> {
    Files::all(case).iter().filter_map(|files| files.remark(case)).collect()
}

/// The writes that leave far too many files, each with its table and what to say of it.
pub fn floods<'a>(case: &Case<'a>) -> Vec<(Option<&'a TableName>, String)> {
    let flood = |files: Files<'a>| {
        let remark = files.remark(case).filter(|it| it.verdict == Verdict::Rewrite)?;
        Some((files.written.write.table.as_ref().map(|it| &it.name), remark.text))
    };
    Files::all(case).into_iter().filter_map(flood).collect()
}
