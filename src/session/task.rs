//! The advice on one statement, once all that it reads is loaded. Nothing here asks the source.

use super::error::Result;
use super::findings::{self, OfTables};
use super::load::{Loaded, Work};
use super::observed::seen;
use super::{Request, Session};
use crate::advice::{self, Advice, Forecast, Forecaster, Future, Remark, observed};
use crate::base::number::size;
use crate::catalog::Selection;
use crate::paste::Run;
use crate::plan::Prepared;
use crate::report::advise as report;
use crate::report::advise::{Findings, PassView, Subject};
use crate::settings::{Settings, Tuning};

/// A statement with the settings at its place in the script.
pub(super) struct Task {
    pub subject: Subject,
    pub settings: Settings,
    pub tuning: Tuning,
    pub goal: advice::Goal,
}

impl Session {
    pub(super) fn task(&self, subject: Subject, tuning: Tuning, request: &Request) -> Task {
        let goal = self.goal(request.aims, matches!(subject, Subject::Table(_)));
        Task { subject, settings: self.settings.clone(), tuning, goal }
    }
}

impl Task {
    pub fn forecast(
        &self,
        prepared: &Prepared,
        today: &[Selection],
        session: (&Settings, &Tuning),
        future: Future,
    ) -> Forecast {
        let ((settings, tuning), tables) = (session, future.tables(today));
        let plan = prepared.plan(if future.is_stale() { today } else { &tables }, tuning);
        Forecast::of_plan(plan, &tables, settings, tuning, self.goal.slots)
    }

    pub fn stages(&self, Loaded { prepared, selections, .. }: &Loaded) -> Vec<report::StageView> {
        let now = self.forecast(prepared, selections, (&self.settings, &self.tuning), Future::TODAY);
        report::StageView::unadvised(&now, &advice::outcomes(&now, &self.tuning, self.goal), &self.tuning)
    }

    pub fn advise(
        self,
        work: &Work,
        request: &Request,
        runs: &mut dyn Iterator<Item = &Run>,
    ) -> Result<report::Statement> {
        match work {
            Ok(loaded @ Loaded { prepared, selections, .. }) => {
                let forecast =
                    |it: &Settings, tuning: &Tuning, future| self.forecast(prepared, selections, (it, tuning), future);
                self.report(&forecast, Some(loaded), request, runs)
            }
            Err(reason) => Ok(report::Statement::unplanned(self.subject, self.tuning.engine, reason.clone())),
        }
    }

    /// A pasted plan has nothing `loaded`.
    pub fn report(
        &self,
        forecast: Forecaster,
        loaded: Option<&Loaded>,
        request: &Request,
        runs: &mut dyn Iterator<Item = &Run>,
    ) -> Result<report::Statement> {
        let Self { settings, tuning, goal, .. } = self;
        let own = forecast(settings, tuning, Future::TODAY);
        let seen = seen(&own, request, runs, tuning)?;
        let informed = |settings: &Settings, tuning: &Tuning, future: Future| {
            observed::apply(&seen.grown(future.growth), &own, forecast(settings, tuning, future), tuning)
        };
        let now = observed::apply(&seen, &own, own.clone(), tuning);
        let mut advice = match loaded.and_then(|it| Some((&it.prepared, it.usual_period.as_ref()?))) {
            Some((prepared, period)) => {
                self.advise_on_period(prepared, period).shown_for(&now, &informed, tuning, *goal)
            }
            None => advice::advise(&now, &informed, settings, tuning, *goal),
        };
        let of_tables = |it: &Loaded| findings::of_tables(&it.prepared.reads, &it.selections, &now, &advice, tuning);
        let OfTables { repairs, remarks } = loaded.map(of_tables).unwrap_or_default();
        advice.remarks.extend(remarks);
        let findings = Findings { own: &own, now: &now, seen: &seen.stages, advice: &advice, settings, tuning };
        let mut statement = report::Statement::new(self.subject.clone(), &findings, repairs);
        statement.trace =
            loaded.and_then(|it| it.prepared.trace(&it.selections, tuning)).map_or(Vec::new(), PassView::all);
        Ok(statement)
    }

    /// Few queries read the whole history of a daily table.
    fn advise_on_period(&self, prepared: &Prepared, (name, period): &(String, Selection)) -> Advice {
        let Self { settings, tuning, goal, .. } = self;
        let tables = std::slice::from_ref(period);
        let forecast = |it: &Settings, tuning: &Tuning, future| self.forecast(prepared, tables, (it, tuning), future);
        let now = forecast(settings, tuning, Future::TODAY);
        let mut advice = advice::advise(&now, &forecast, settings, tuning, *goal);
        let likely = now
            .likely
            .iter()
            .flatten()
            .next()
            .map_or("of unknown size".to_owned(), |it| format!("about {}", size(it.bytes.mid)));
        let remark = format!(
            "The counts are for the table's whole history. The verdict and the advice are for a usual period, {name}, \
             whose shuffle is {likely}. --where chooses another."
        );
        advice.remarks.insert(0, Remark::note(remark));
        advice
    }
}
