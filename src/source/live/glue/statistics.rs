//! Column statistics from Glue, which takes a call for each partition and each hundred columns.

use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};

use super::convert;
use super::partitions::values_of;
use super::shared::{Experience, Glue, request_for};
use crate::base::parallel::side_by_side;
use crate::catalog::{StatsByColumn, Table};
use crate::glue::{Action, Answer, wire};
use crate::source::live::link::Reply;

const MOST_COLUMNS: usize = 100;
/// Of more partitions than twice this, so many are asked first. If none of them has statistics, the rest are not asked.
const SAMPLE: usize = 16;

const UNSERVED: &str = "This endpoint does not serve Glue's column statistics, so none were read.";
const MAY_BE_UNUSED: &str = "Hive's open-source client for Glue cannot fetch the column statistics of partitions. If yours \
    is one, it plans as with hive.stats.fetch.column.stats=false.";

impl Experience {
    pub fn notes(&self) -> Vec<String> {
        let notes =
            [(self.is_served.get() == Some(&false), UNSERVED), (self.has_met_partitions.load(Relaxed), MAY_BE_UNUSED)];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
    }
}

impl Glue {
    pub(super) fn of_table(&self, table: &Table, columns: &[String]) -> Reply<Option<StatsByColumn>> {
        self.statistics(Action::GetColumnStatisticsForTable, &request_for(table, json!({})), columns)
    }

    /// A partition that has been dropped meanwhile has none.
    pub(super) fn of_partitions(
        &self,
        table: &Table,
        names: &[String],
        columns: &[String],
    ) -> Reply<Vec<(String, StatsByColumn)>> {
        let ask = |names: &[&String]| {
            let one = |name: &&String| -> Reply<_> {
                let request = request_for(table, json!({ "PartitionValues": values_of(name) }));
                let stats = self.statistics(Action::GetColumnStatisticsForPartition, &request, columns)?;
                Ok(stats.filter(|it| !it.is_empty()).map(|stats| ((*name).clone(), stats)))
            };
            side_by_side(self.service.connections, names, one).map(|it| it.into_iter().flatten().collect::<Vec<_>>())
        };
        // From the last, since the newest partitions are the likeliest to have any.
        let step = (names.len() / SAMPLE).max(1);
        let [sample, rest] = [true, false].map(|is_sampled| {
            let own = names.iter().rev().enumerate().filter(|(at, _)| (at % step == 0) == is_sampled);
            own.map(|(_, name)| name).collect::<Vec<_>>()
        });
        let mut found = ask(&sample)?;
        if !found.is_empty() {
            self.experience.has_met_partitions.store(true, Relaxed);
            found.extend(ask(&rest)?);
        }
        Ok(found)
    }

    fn statistics(&self, action: Action, request: &Value, columns: &[String]) -> Reply<Option<StatsByColumn>> {
        let (mut all, is_served) = (StatsByColumn::new(), &self.experience.is_served);
        for columns in columns.chunks(MOST_COLUMNS).filter(|_| is_served.get() != Some(&false)) {
            let mut request = request.clone();
            request["ColumnNames"] = columns.into();
            let answer: Answer<wire::Statistics> = self.service.call(action, request)?;
            if !is_served.get_or_init(|| !matches!(answer, Answer::Unserved(_))) {
                break;
            }
            let Some(reply) = answer.found()? else { return Ok(None) };
            let mut errors = reply.errors.into_iter().flatten().filter_map(|it| it.error);
            let failure = |it: wire::ErrorDetail| {
                self.service.failure_within(action, &it.error_code?, it.error_message.as_deref())
            };
            if let Some(error) = errors.find_map(failure) {
                return Err(error);
            }
            all.extend(reply.column_statistics_list.into_iter().flatten().filter_map(convert::column_stats));
        }
        Ok(Some(all))
    }
}
