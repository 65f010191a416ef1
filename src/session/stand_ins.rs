//! Adds usual partitions to a read, in the place of those that will be there when the job runs.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use chrono::NaiveDateTime;

use super::Session;
use crate::advice::Remark;
use crate::base::text::first_few;
use crate::catalog::{Calendar, Coverage, Depth, Part, Selection, StandIn, Table};
use crate::plan::{Read, Window};
use crate::source::Result;

const MOST_STAND_INS: usize = 500_000;

impl Session {
    /// The partitions of a stored table that the read is likely to find when the job runs.
    pub(super) fn select_with_stand_ins(
        &self,
        read: &Read,
        stored: &Arc<Table>,
        is_hidden: &dyn Fn(&str) -> bool,
        depth: &Depth,
    ) -> Result<Selection> {
        let unknown = || Ok(unknown_span(read, self.catalog.select_named(stored, &BTreeSet::new(), depth)?));
        if read.has_open_placeholder() {
            return unknown();
        }
        let test = read.partition_test();
        let keep = |name: &str| test(name) && !is_hidden(name);
        let present = self.catalog.search(stored, &keep, &read.key_tests(), &read.predicate(), depth)?;
        let may_lack_some =
            read.may_go_beyond(&present) && !present.is_summed() && present.coverage != Coverage::Hidden;
        let calendar = if may_lack_some { self.stored_calendar(stored)? } else { None };
        let periods = match (&calendar, read.unfilled.job_day) {
            (None, _) => Vec::new(),
            (Some(calendar), None) => read.next_periods(calendar, !present.parts.is_empty()),
            (Some(calendar), Some(job_day)) => match read.window(calendar, job_day) {
                Window::Periods(periods) => periods,
                Window::History if present.parts.is_empty() => Vec::new(),
                Window::History => return Ok(present.with_stand_in(stand_in(read, None, None))),
                Window::Unknown => return unknown(),
            },
        };
        let (selection, periods) = match calendar.filter(|_| !periods.is_empty()) {
            Some(calendar) => {
                let usual = self.stored_usual(stored)?;
                if usual.parts.len().saturating_mul(periods.len()) > MOST_STAND_INS {
                    return unknown();
                }
                self.with_periods(present, &usual.parts, &keep, &calendar, &periods, depth)?
            }
            None => (present, None),
        };
        Ok(match (periods, &read.unfilled.like) {
            (Some((_, count)), Some(like)) => selection.with_stand_in(stand_in(read, Some(like), Some(count))),
            (Some((like, count)), None) => selection.with_stand_in(stand_in(read, Some(&like), Some(count))),
            (None, Some(like)) if !selection.parts.is_empty() => {
                selection.with_stand_in(stand_in(read, Some(like), None))
            }
            (None, _) => selection,
        })
    }

    /// Gives also the name of the usual period, and for how many periods it stands in, if it does for any.
    fn with_periods(
        &self,
        present: Selection,
        usual: &[Part],
        keep: &dyn Fn(&str) -> bool,
        calendar: &Calendar,
        periods: &[NaiveDateTime],
        depth: &Depth,
    ) -> Result<(Selection, Option<(String, usize)>)> {
        let taken: BTreeSet<&str> = present.parts.iter().map(|part| &*part.name).collect();
        let mut copies: Vec<(String, &str)> = Vec::new();
        let mut filled_periods = 0;
        for &period in periods {
            let names = usual.iter().map(|part| (calendar.moved(&part.name, period), &*part.name));
            let before = copies.len();
            copies.extend(names.filter(|(name, _)| !taken.contains(name.as_str()) && keep(name)));
            filled_periods += usize::from(copies.len() > before);
        }
        let Some((_, first)) = copies.first() else { return Ok((present, None)) };
        let like = calendar.period_name(first);
        let names = copies.iter().map(|(_, model)| *model).chain(taken).collect();
        let mut selection = self.catalog.select_named(&present.table, &names, depth)?;
        let loaded: HashMap<&str, &Part> = selection.parts.iter().map(|part| (&*part.name, part)).collect();
        let copy = |(name, model): (String, &str)| Some(Part { name: name.into(), ..(*loaded.get(model)?).clone() });
        let mut parts: Vec<Part> = copies.into_iter().filter_map(copy).collect();
        selection.partition_count += parts.len();
        parts.extend(present.parts.iter().cloned());
        parts.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok((selection.with_parts(parts), Some((like, filled_periods))))
    }
}

/// Says for each table which partitions stood in, and for what.
pub(super) fn remarks(selections: &[Selection]) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for selection in selections {
        let Some(StandIn { placeholders, like, periods }) = &selection.outlook.stand_in else { continue };
        let cause = match placeholders.as_slice() {
            [] => "names the next date, whose partitions are not there yet".to_owned(),
            names => format!("depends on {}, for which no value was given", first_few(names, 4)),
        };
        let plan = match (like, periods) {
            (None, _) => "It spans the table's history, which is planned as it is today".to_owned(),
            (Some(like), None) => format!("The largest partition that fits, {like}, stands in"),
            (Some(like), Some(1)) => format!("Recent data of the usual size, {like}, stands in"),
            (Some(like), Some(count)) => {
                format!("Recent data of the usual size, {like}, stands in for each of {count} periods")
            }
        };
        let remark = Remark::note(format!("The partition filter on {} {cause}. {plan}.", selection.table.name));
        remarks.extend((!remarks.contains(&remark)).then_some(remark));
    }
    remarks
}

fn stand_in(read: &Read, like: Option<&str>, periods: Option<usize>) -> StandIn {
    let mut placeholders: Vec<String> = Vec::new();
    for placeholder in &read.unfilled.placeholders {
        let name = if placeholder.is_lookalike() { "a placeholder" } else { placeholder.variable() };
        placeholders.extend((!placeholders.iter().any(|it| it == name)).then(|| name.to_owned()));
    }
    StandIn { placeholders, like: like.map(str::to_owned), periods }
}

pub(super) fn unknown_span(read: &Read, selection: Selection) -> Selection {
    let remedy = read.unfilled.placeholders.first().map_or("narrow it".to_owned(), |it| it.remedy());
    selection.with_unknown(format!(
        "A placeholder leaves open how many partitions of {} the filter spans, so nothing is known of what a real run \
         will read. To plan it, {remedy}.",
        read.table.name
    ))
}
