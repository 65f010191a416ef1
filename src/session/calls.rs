//! Runs the calls of Hive that a template or a wrapper makes. Each is a session of its own, on the same tables.

use std::collections::HashSet;
use std::sync::Arc;

use super::error::Result;
use super::run::{Step, Visit};
use super::script::Rendered;
use super::{Error, Script, Session};
use crate::hql::Piece;
use crate::settings::{Origin, Sourced};
use crate::template::{self, Call, Form, Given, Job, Reach, Traced};

/// What earlier calls have run. Branches often send the same statement, and it is reported once.
#[derive(Default)]
struct Seen {
    places: HashSet<Place>,
    statements: HashSet<(Place, String)>,
}

/// The name of a sourced file, and an offset or a line.
type Place = (Option<Arc<str>>, usize);

impl Session {
    /// None for plain HiveQL.
    pub(super) fn job_of<'a>(&self, script: &'a Script) -> Option<&'a Job> {
        let given = Given { name: &script.name, vars: self.settings.given(), load: self.load };
        script.job.get_or_init(|| template::read(&script.text, &given).map(Arc::new)).as_deref()
    }

    /// Leaves the session as the last likely call has left it.
    pub(super) fn run_job(&mut self, script: &Script, job: &Job, visit: &mut Visit) -> Result<()> {
        let file: Arc<str> = script.text.as_str().into();
        let line_ends: Arc<[usize]> = file.match_indices('\n').map(|(at, _)| at).collect();
        for problem in &job.unread {
            let line = Rendered::line_at(&line_ends, problem.span.start);
            self.settings.note_unread(&Origin::File { name: script.name.clone(), line }, &problem.message);
        }
        let given = self.settings.given().iter().map(|(name, value)| (value.clone(), format!("${{{name}}}")));
        self.used_values.extend(given);
        let rendered = |traced: &Traced| Script {
            rendered: Some(Rendered { file: file.clone(), line_ends: line_ends.clone(), traced: traced.clone() }),
            ..Script::new(&script.name, traced.text().to_owned())
        };
        let (start, mut seen) = ((self.settings.clone(), self.database.clone()), Seen::default());
        let mut end = start.clone();
        for call in job.calls.iter().filter(|it| it.reach != Reach::RuledOut) {
            (self.settings, self.database) = start.clone();
            let made = self.made.clone();
            self.run_call(call, &rendered, &mut seen, visit)?;
            self.made = match (call.reach, &job.form) {
                (Reach::Likely, Form::Shell) => self.made.clone().lasting(),
                (Reach::Likely, _) => self.made.clone(),
                // Another form of an earlier call does not run after that one.
                _ => made,
            };
            end.0.keep_notes_of(&self.settings);
            if call.reach == Reach::Likely {
                self.settings.keep_notes_of(&end.0);
                end = (self.settings.clone(), self.database.clone());
            }
        }
        (self.settings, self.database) = end;
        Ok(())
    }

    fn run_call(
        &mut self,
        call: &Call,
        rendered: &dyn Fn(&Traced) -> Script,
        seen: &mut Seen,
        visit: &mut Visit,
    ) -> Result<()> {
        let script = rendered(&call.text);
        let (mut sourced, mut own) = (Sourced::new(self.load, &script.name), Vec::new());
        let mut visit_new = |session: &mut Session, step: Result<Step>| {
            let (place, text): (Place, &str) = match &step {
                Ok(Step { sourced: None, span, filled, .. }) => ((None, span.start), filled.text()),
                Ok(Step { sourced, line, filled, .. }) => ((sourced.clone(), *line), filled.text()),
                Err(Error::Statement(at)) => ((Some(at.file.as_str().into()), at.span.start), &at.message),
                Err(_) => return visit(session, step),
            };
            let statement = (place, text.to_owned());
            let is_old = match call.reach {
                Reach::Likely => seen.statements.contains(&statement),
                _ => seen.places.contains(&statement.0),
            };
            own.push(statement);
            if is_old { Ok(()) } else { visit(session, step) }
        };
        for flag in &call.flags {
            self.run_pieces(&rendered(flag), &[Piece::whole(flag.text())], None, &mut sourced, &mut visit_new)?;
        }
        self.run_file(&script, None, &mut sourced, &mut visit_new)?;
        seen.places.extend(own.iter().map(|(place, _)| place.clone()));
        seen.statements.extend(own);
        Ok(())
    }
}
