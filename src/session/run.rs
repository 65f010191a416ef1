//! Runs a script's statements in order, for their effect on the session.

use std::sync::Arc;

use super::error::Result;
use super::filled::Filled;
use super::script::{Rendered, Script};
use super::{Cause, Error, Located, Session};
use crate::base::{Position, Span};
use crate::hql::ast::Statement;
use crate::hql::{self, Command, Difference, Piece};
use crate::settings::{Origin, Sourced, Tuning};

/// A statement that has a plan, and where it stands.
pub(super) struct Step<'a> {
    pub statement: Statement,
    pub filled: Filled<'a>,
    pub line: usize,
    /// The name of its file, if the script has sourced that.
    pub sourced: Option<Arc<str>>,
    /// Its place in the script, or that of the SOURCE which leads to it.
    pub span: Span,
}

/// Takes each statement that has a plan, or the fault for which Hive would refuse one.
pub(super) type Visit<'a> = dyn FnMut(&mut Session, Result<Step>) -> Result<()> + 'a;

impl Session {
    pub(super) fn run(&mut self, script: &Script, visit: &mut Visit) -> Result<()> {
        match self.job_of(script) {
            Some(job) => self.run_job(script, job, visit),
            None => self.run_file(script, None, &mut Sourced::new(self.load, &script.name), visit),
        }
    }

    pub(super) fn run_without_planning(&mut self, script: &Script) -> Result<()> {
        self.run(script, &mut |session, step| {
            session.finish(&step?.statement, &[], &Tuning::read(&session.settings)?);
            Ok(())
        })
    }

    /// `source` is the place of the script's SOURCE that has led here.
    pub(super) fn run_file(
        &mut self,
        file: &Script,
        source: Option<Span>,
        sourced: &mut Sourced,
        visit: &mut Visit,
    ) -> Result<()> {
        let split = hql::split_script(&file.text, self.settings.release());
        let origin = |line| Origin::File { name: file.name.clone(), line };
        if let Some(Difference::Meaning(cause, span)) = split.difference(&file.text) {
            let client = split.likely.client;
            let what = format!("Hive's clients differ here, over {cause}. It is read as {client} reads it.");
            let line = file.place_of(span).1.unwrap_or_else(|| Position::of(span.start, &file.text).line);
            self.settings.warn(&origin(line), &what);
        }
        self.run_pieces(file, &split.likely.pieces, source, sourced, visit)
    }

    pub(super) fn run_pieces(
        &mut self,
        file: &Script,
        pieces: &[Piece],
        source: Option<Span>,
        sourced: &mut Sourced,
        visit: &mut Visit,
    ) -> Result<()> {
        let origin = |line| Origin::File { name: file.name.clone(), line };
        let (mut own_line, mut counted) = (1, 0);
        for piece in pieces {
            own_line += file.text[counted..piece.span.start].matches('\n').count();
            counted = piece.span.start;
            let (span, line) = file.place_of(piece.span);
            let (span, line) = (source.unwrap_or(span), line.unwrap_or(own_line));
            let unknown = file.rendered.as_ref().and_then(|it| it.traced.unknown_statement(piece));
            let outcome = match (piece.fault, Command::of(&piece.text)) {
                _ if let Some(problem) = unknown => {
                    let at = Located::new(file, piece, problem.span, problem.message);
                    Err(Box::new(Located { cause: Cause::Unfilled, ..*at }).into())
                }
                (Some((fault, at)), _) => Err(Located::new(file, piece, at, fault.to_string()).into()),
                (_, Command::Source(name)) => {
                    self.source_file(file, piece, name, origin(line), sourced).and_then(|it| {
                        let Some(inner) = it else { return Ok(None) };
                        self.run_file(&inner, Some(span), sourced, visit)?;
                        sourced.leave();
                        Ok(None)
                    })
                }
                (_, command) => self.carry_out(file, piece, command, origin(line)),
            };
            match outcome {
                Ok(None) => {}
                Ok(Some((statement, filled))) => {
                    let sourced = source.map(|_| file.name.clone());
                    visit(self, Ok(Step { statement, filled, line, sourced, span }))?
                }
                Err(error @ (Error::Statement(_) | Error::Settings(_))) => visit(self, Err(error))?,
                Err(other) => return Err(other),
            }
        }
        Ok(())
    }

    /// None if the file cannot be read. It keeps the name that it was written with.
    fn source_file(
        &mut self,
        file: &Script,
        piece: &Piece,
        name: &str,
        origin: Origin,
        sourced: &mut Sourced,
    ) -> Result<Option<Script>> {
        let filled = Filled::new(file, piece, name, &self.settings)?;
        filled.require_variables()?;
        let text = sourced.enter(filled.text()).inspect_err(|why| self.settings.note_unread(&origin, why));
        Ok(text.ok().map(|text| Script::new(name, text)))
    }

    /// `value` is the place of what `filled` was made from.
    fn set(&mut self, key: &str, filled: &Filled, file: &Script, value: Span, origin: Origin) -> Result<()> {
        if hql::passes_on(key, filled.text()) {
            return Ok(());
        }
        let Some(Rendered { traced, .. }) = &file.rendered else {
            return Ok(self.settings.set_checked(key, filled.written(), filled.text(), origin)?);
        };
        let written = Some(traced.written(value)).filter(|it| it != value.of(&file.text));
        let outcome = self.settings.set_checked(
            key,
            written.as_deref().unwrap_or(filled.written()),
            filled.text(),
            origin.clone(),
        );
        match (outcome, traced.first_unknown(value)) {
            (Err(_), Some(name)) => {
                let what = format!("only a run would tell the value of {key}; give --var {name}=VALUE");
                self.settings.note_unread(&origin, &what);
                Ok(())
            }
            (outcome, _) => Ok(outcome?),
        }
    }

    /// Gives back a statement that has a plan.
    fn carry_out<'a>(
        &mut self,
        file: &'a Script,
        piece: &'a Piece,
        command: Command<'a>,
        origin: Origin,
    ) -> Result<Option<(Statement, Filled<'a>)>> {
        match command {
            Command::Set { key, value } => {
                if piece.swallowed().is_some() {
                    let what = "this SET does not end at its line, so Hive takes the next statement for part of its \
                                value; look for a missing semicolon or a lone quote";
                    self.settings.note_unread(&origin, what);
                }
                let filled = Filled::new(file, piece, value, &self.settings)?;
                self.set(key, &filled, file, Span::within(value, &piece.text).shifted(piece.span.start), origin)?;
            }
            Command::Reset { keys, is_to_default } => self.settings.reset(&keys, is_to_default, &origin),
            Command::Source(_) | Command::Other => {}
            Command::Sql => {
                let filled = Filled::new(file, piece, &piece.text, &self.settings)?;
                return Ok(self.carry_out_sql(&filled)?.map(|statement| (statement, filled)));
            }
        }
        Ok(None)
    }
}
