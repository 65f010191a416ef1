//! What settings cannot mend, and what can.

use super::case::Case;
use super::reducers::{BAND, LARGEST_CUT};
use super::{Fit, Forecast, Likely, Outcome, Remark, Verdict, resources};
use crate::base::number::{counted, grouped, size};
use crate::base::{Engine, Purpose};
use crate::estimate::Reason;
use crate::plan::Reduce;

/// `case` is the statement with the advice applied, and `is_changed` says whether there is any.
pub fn collect(case: &Case, is_changed: bool) -> Vec<Remark> {
    let Case { forecast, goal, .. } = *case;
    let remark = |at: usize| {
        let stage = &forecast.stages[at];
        let remark =
            of_stage(stage.reduce()?, forecast.likely[at].as_ref(), case.outcomes[at].as_ref(), case, is_changed)?;
        let place = if goal.is_for_table { "For a full shuffle,".to_owned() } else { format!("{}:", stage.name) };
        Some(Remark { text: format!("{place} {}", remark.text), ..remark })
    };
    let blind = forecast.blind_spots.iter().cloned().map(Remark::doubt);
    blind.chain((0..forecast.stages.len()).filter_map(remark)).chain(resources::remarks(case)).collect()
}

/// `remedies` are those that no setting of the session gives.
pub fn of_failed_run(forecast: &Forecast, mut remedies: Vec<String>, is_cured: bool) -> Vec<Remark> {
    if remedies.is_empty() && !is_cured && forecast.failures.iter().any(|it| it.cause.is_of_memory()) {
        remedies
            .push("No container that is safe here cures the run's lack of memory. Give each task less to hold.".into());
    }
    remedies.into_iter().map(if is_cured { Remark::note } else { Remark::trouble }).collect()
}

fn of_stage(
    reduce: &Reduce,
    likely: Option<&Likely>,
    outcome: Option<&Outcome>,
    case: &Case,
    is_changed: bool,
) -> Option<Remark> {
    let is_blind = !case.forecast.blind_spots.is_empty();
    let (Some(likely), Some(outcome)) = (likely, outcome) else {
        // MapReduce divides what the job before has really written.
        let (each, target) = (case.tuning.bytes_per_reducer as f64, case.goal.target as f64);
        let fits = reduce.is_sized_at_run_time && likely.is_some() && each <= target * BAND.1 * LARGEST_CUT as f64;
        return (!fits && !is_blind)
            .then(|| Remark::doubt("its size or count is unknown, so it is not judged.".into()));
    };
    let stage = Stage { reduce, likely, outcome, case };
    match outcome.fit? {
        Fit::Skewed => Some(stage.skewed()),
        Fit::TooFew => Some(Remark::trouble(stage.starved())),
        Fit::TooMany => {
            let (text, verdict) = stage.surplus();
            // Beside advice that helps, what is left over wastes too little to speak against it.
            Some(Remark { text, verdict: if is_changed { Verdict::Fine } else { verdict } })
        }
        Fit::Fine => stage.many_copies().map(Remark::note),
    }
}

/// What to tell the user of a stage whose reducers are starved or skewed, if no setting mends that.
pub fn on_stage(at: usize, case: &Case) -> Option<String> {
    let (reduce, likely) = (case.forecast.stages[at].reduce()?, case.forecast.likely[at].as_ref());
    of_stage(reduce, likely, case.outcomes[at].as_ref(), case, false).map(|it| it.text)
}

struct Stage<'a> {
    reduce: &'a Reduce,
    likely: &'a Likely,
    outcome: &'a Outcome,
    case: &'a Case<'a>,
}

impl Stage<'_> {
    fn real(&self) -> String {
        size(self.likely.bytes.mid)
    }

    /// `about 3 GB would suit 12 reducers`
    fn need(&self) -> String {
        let needed = (self.likely.bytes.mid as f64 / self.case.goal.target as f64).ceil().max(1.0) as i64;
        format!("about {} would suit {}", self.real(), counted(needed, "reducer"))
    }

    fn many_copies(&self) -> Option<String> {
        let calls = self.reduce.distinct_calls;
        (calls > 2 && self.likely.bytes.mid > self.case.goal.target).then(|| {
            format!(
                "the query multiplies rows: each is sent once for each of {calls} DISTINCT aggregates. Count them in \
                 separate queries."
            )
        })
    }

    fn skewed(&self) -> Remark {
        let (likely, key) = (self.likely, self.reduce.key_names.join(", "));
        let keys = likely.keys.filter(|&keys| likely.null_share * (keys as f64) < 1.0);
        Remark::trouble(match keys {
            Some(1) => self.to_one_reducer(),
            Some(keys) => {
                let remedy = remedy_for_hot_key(self.reduce);
                let spread = counted(keys, if self.reduce.purpose == Purpose::RowIds { "bucket" } else { "key" });
                format!(
                    "about {} is spread over {spread}, and reducers beyond those get no rows. {remedy}.",
                    self.real()
                )
            }
            None => format!(
                "{key} is NULL in {}% of the rows, and one reducer gets all of those: about {}. More reducers do \
                 nothing for that. Filter the NULLs out, or handle them in a query of their own.",
                (likely.null_share * 100.0).round(),
                size(likely.largest_key_bytes())
            ),
        })
    }

    fn to_one_reducer(&self) -> String {
        let (cause, remedy) = match self.reduce.purpose {
            _ if self.reduce.is_held_by_statistics => (
                "gathering column statistics in the same stage",
                "SET hive.stats.column.autogather=false lets Hive size the stage",
            ),
            Purpose::RowIds => ("changing rows that are all in one bucket or file", MORE_BUCKETS),
            Purpose::DynamicPartitions if self.reduce.changes_rows => ("sorting for a single partition", NO_SORTING),
            Purpose::OrderBy => {
                ("ORDER BY", "Add a LIMIT, or use DISTRIBUTE BY with SORT BY if order within each file is enough")
            }
            Purpose::Limit => ("LIMIT", "Lower the LIMIT, or sample with TABLESAMPLE"),
            Purpose::Window => (
                "a window with no PARTITION BY, or one whose key has a single value,",
                "Compute an aggregate apart and join it back; for a rank, ORDER BY with a LIMIT may do",
            ),
            Purpose::Join => (
                "a cross join, or a join whose key has a single value,",
                "Give it an equality to join on, or make one side small enough for a map join",
            ),
            Purpose::ColumnStatistics => ("gathering column statistics", GATHER_LATER),
            Purpose::GroupBy if self.reduce.distinct_calls > 0 => {
                ("a DISTINCT aggregate", "Group by its column in a subquery first, and count the groups")
            }
            Purpose::GroupBy if !self.case.tuning.map_aggregation => ("this aggregate", "Turn hive.map.aggr on"),
            Purpose::GroupBy => ("this aggregate", "Aggregate in two steps, first by a column with many values"),
            Purpose::Buckets => ("a table with one bucket", "Only more buckets change that"),
            _ => ("a key with a single value", "If more files will do, distribute by a key with more values"),
        };
        format!("{cause} sends about {} to one reducer. {remedy}.", self.real())
    }

    /// Why the count is what it is, where that is the user's choice or the table's.
    fn choice(&self) -> Option<String> {
        let reducers = self.outcome.reducers;
        let cause = match reducers.reason {
            Reason::Design => "the number of buckets sets the count; only another number of buckets changes it".into(),
            Reason::Fixed => format!(
                "mapred.reduce.tasks fixes the count at {}. That may be meant to shape the output, so it is left \
                 alone; -1 lets Hive choose",
                grouped(reducers.start)
            ),
            _ if resources::are_files_chosen(self.case) => {
                "the script's own settings decide how many files its write leaves, so they are left alone".into()
            }
            _ => return None,
        };
        Some(format!("{}, but {cause}.", self.need()))
    }

    fn starved(&self) -> String {
        let (reducers, tuning) = (self.outcome.reducers, self.case.tuning);
        match self.choice() {
            _ if reducers.reason == Reason::Design && reducers.start == 1 => self.to_one_reducer(),
            Some(choice) => choice,
            None if reducers.start >= tuning.max_reducers => {
                format!("{}, but the cap of {} holds the count.", self.need(), grouped(tuning.max_reducers))
            }
            None if self.case.goal.is_for_table => GIVE_THE_QUERY.to_owned(),
            None => format!(
                "{}, and Hive's size is too far off for a safe setting to mend. Repair the statistics, or write this \
                 stage's input to a table first.",
                self.need()
            ),
        }
    }

    fn surplus(&self) -> (String, Verdict) {
        if let Some(choice) = self.choice() {
            return (choice, Verdict::Rewrite);
        }
        let (case, count) = (self.case, self.outcome.likely_to_run.unwrap_or(1));
        let may_be_needed = self.likely.bytes.high as f64 >= case.goal.target as f64 * BAND.0 * f64::from(count);
        let (why, verdict) = match () {
            () if case.goal.is_for_table => return (GIVE_THE_QUERY.to_owned(), Verdict::Unknown),
            () if !case.forecast.is_sure() => {
                ("none are taken away, since parts of this plan are approximate or unknown", Verdict::Unknown)
            }
            () if may_be_needed => {
                ("it may be much more, so none are taken away. --observed would tell", Verdict::Unknown)
            }
            () if case.tuning.engine != Engine::Tez => (
                "fewer would not be safe once the data changes. Tez could merge them by the real size",
                Verdict::Rewrite,
            ),
            () if !self.reduce.is_sorted => {
                ("Tez cannot merge the reducers of an unsorted shuffle. With a SORT BY, it can", Verdict::Rewrite)
            }
            () => (
                "one set of settings governs every stage; only as a statement of its own could it get fewer",
                Verdict::Rewrite,
            ),
        };
        (format!("{}, and the others waste a little, but {why}.", self.need()), verdict)
    }
}

pub fn remedy_for_hot_key(reduce: &Reduce) -> &'static str {
    match reduce.purpose {
        Purpose::DistributeBy => "If more files will do, distribute by a key with more values",
        Purpose::RowIds => MORE_BUCKETS,
        Purpose::DynamicPartitions if reduce.changes_rows => NO_SORTING,
        Purpose::DynamicPartitions => "Add DISTRIBUTE BY the partition keys and a random number to the query",
        Purpose::Window => "Narrow the window, or compute its aggregate apart and join it back",
        Purpose::Join => "Make the other side small enough for a map join, or add a salt to both keys",
        Purpose::ColumnStatistics => GATHER_LATER,
        _ => "Group by the key and a second column in a subquery first, and keep hive.map.aggr on",
    }
}

const GATHER_LATER: &str = "SET hive.stats.column.autogather=false removes this stage";
const MORE_BUCKETS: &str = "Hive sends each changed row to the reducer of its bucket, so change fewer rows at a time, \
                            or write the table anew with more buckets or files";
const NO_SORTING: &str = "SET hive.optimize.sort.dynamic.partition.threshold=-1 spreads the rows by bucket instead, and \
                          may leave more files";
const GIVE_THE_QUERY: &str =
    "no settings that are safe before any query make this fit. Give the query itself, with -e or -f.";
