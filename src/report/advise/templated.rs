//! Puts the advice into a template or a wrapper.
//!
//! Lines go around a statement only if they would reach Hive with it, and with nothing else, in every run. Other
//! advice is listed in comments at the end of the file.

use std::collections::{HashMap, HashSet};

use super::hql::{Scope, Values};
use super::rewrite::{Added, keeps_statements, may_reset};
use super::{Advise, Statement, Subject};
use crate::base::{Edit, Release, Span};
use crate::hql::{self, Command, Piece, Reading};
use crate::report::hql::comments;
use crate::template::{Call, Form, Job, Quoting, Reach, Style};

struct Template<'a> {
    text: &'a str,
    job: &'a Job,
    release: Release,
    /// For each call, how the clients that can run it read it.
    readings: Vec<Vec<Reading>>,
    /// By the offset in the file at which a statement starts: its call, and its number there.
    uses: HashMap<usize, Vec<(usize, usize)>>,
    /// By key, the offsets in the file of its SETs.
    sets: HashMap<String, Vec<usize>>,
    may_reset: bool,
}

/// An offset in the file, and how text must be written there.
type Point = (usize, Quoting);

impl Advise {
    pub(crate) fn rewrite_template(&self, text: &str, job: &Job, release: Release) -> Result<Vec<Edit>, String> {
        let template = Template::new(text, job, release);
        let mut attempts = [true, false].into_iter().map(|may_insert| template.edits(&self.statements, may_insert));
        let why = "with lines added, this file would send other statements; `--format table` shows the advice";
        attempts.find(|edits| template.means_the_same(edits)).ok_or(why.to_owned())
    }
}

impl<'a> Template<'a> {
    fn new(text: &'a str, job: &'a Job, release: Release) -> Self {
        let working = |call: &Call| {
            let split = hql::split_script(call.text.text(), release);
            [split.likely].into_iter().chain(Some(split.other).filter(Reading::works)).collect()
        };
        let readings: Vec<Vec<Reading>> = job.calls.iter().map(working).collect();
        let (mut uses, mut sets) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (number, (call, readings)) in job.calls.iter().zip(&readings).enumerate() {
            for (at, piece) in readings[0].pieces.iter().enumerate() {
                let start = call.text.origin(piece.span).start;
                uses.entry(start).or_default().push((number, at));
                if let Command::Set { key, .. } = Command::of(&piece.text) {
                    sets.entry(key.trim_start_matches("hiveconf:").to_owned()).or_default().push(start);
                }
            }
        }
        let may_reset = readings.iter().flatten().flat_map(|it| &it.pieces).any(may_reset);
        Self { text, job, release, readings, uses, sets, may_reset }
    }

    fn edits(&self, statements: &[Statement], may_insert: bool) -> Vec<Edit> {
        let (mut edits, mut listed) = (Vec::new(), Vec::new());
        for statement in statements {
            let inserted = may_insert.then(|| self.inserted(statement)).flatten();
            let lines = match (&inserted, &self.job.form) {
                (None, _) => statement.values(Scope::Alone).before,
                (Some(_), Form::Shell) => lines_of(&statement.values(self.scope()).before, true),
                (Some(_), _) => String::new(),
            };
            listed.push((statement, inserted.is_some(), self.commented(&lines)));
            edits.extend(inserted.into_iter().flatten());
        }
        edits.sort_by_key(|it| it.span.start);
        let mut end = String::new();
        // Advice that has been given is not given twice.
        for (statement, is_inserted, lines) in listed.iter().filter(|(.., it)| !self.text.contains(&self.native(it))) {
            end += &(self.commented(&comments(&self.heading(statement, *is_inserted, &edits))) + lines);
        }
        if !end.is_empty() {
            let lead = if self.text.ends_with('\n') { "" } else { "\n" };
            edits.push(self.edit(self.text.len(), &format!("{lead}{end}")));
        }
        edits
    }

    fn scope(&self) -> Scope {
        Scope::Statement { outlasts_reset: self.may_reset }
    }

    /// Its line is that of the file with `edits` made.
    fn heading(&self, statement: &Statement, is_inserted: bool, edits: &[Edit]) -> String {
        let subject = match &statement.subject {
            Subject::Statement { verb, line, span, sourced: None, .. } => {
                let earlier = edits.iter().take_while(|it| it.span.start <= span.start);
                format!("{verb} at line {}", line + earlier.map(|it| it.text.matches('\n').count()).sum::<usize>())
            }
            _ => statement.title.clone(),
        };
        match self.job.form {
            _ if is_inserted => format!("hivetune, on the {subject}:"),
            Form::Dbt => "hivetune: put these SET lines into the pre_hook of this model:".to_owned(),
            _ => format!("hivetune: put these lines before the {subject}, and set the keys back after it:"),
        }
    }

    /// HiveQL's lines as comments of the file's own kind.
    fn commented(&self, lines: &str) -> String {
        let commented = |line: &str| {
            let line = line.strip_prefix("-- ").unwrap_or(line);
            match self.job.form {
                Form::Shell => format!("# {line}\n"),
                Form::Dbt => format!("{{# {} #}}\n", line.replace("#}", "# }")),
                Form::Jinja | Form::Marks(_) => comments(&line.replace(['{', '}', '$'], "").replace('%', " percent")),
            }
        };
        lines.lines().map(commented).collect()
    }

    /// None unless it is safe.
    fn inserted(&self, statement: &Statement) -> Option<Vec<Edit>> {
        let Subject::Statement { span, sourced: None, .. } = statement.subject else { return None };
        let ((before, first_quoting), (after, last_quoting), is_closed) = self.place_of(span)?;
        // The value to go back to is the one that we saw only if no other run sets another.
        let changed = statement.settings.iter().chain(&statement.other_settings).filter(|it| it.recommended.is_some());
        let mut sets = changed.filter_map(|it| self.sets.get(it.key)).flatten();
        sets.all(|&at| self.job.go_together(at, before)).then_some(())?;
        let Values { before: mut first, after: last } = statement.values(self.scope());
        match &self.job.form {
            Form::Dbt => return None,
            // Beeline may take a whole `-e` for a comment if it begins with one.
            Form::Shell => first = lines_of(&first, false),
            Form::Marks(styles) if styles.iter().any(|it| *it != Style::Scheduler) => {
                (!first.contains(['$', '{', '%'])).then_some(())?
            }
            Form::Marks(_) | Form::Jinja => {}
        }
        if first.is_empty() || last.is_empty() && self.text[..before].ends_with(&self.native(&first)) {
            return Some(Vec::new());
        }
        let new_line = |at: usize| if at == 0 || self.text[..at].ends_with('\n') { "" } else { "\n" };
        let closing = if is_closed { "" } else { ";" };
        let mut edits = vec![self.edit(before, &escaped(&format!("{}{first}", new_line(before)), first_quoting)?)];
        if !last.is_empty() {
            let lines = format!("{closing}\n{}", last.trim_end());
            edits.push(self.edit(after, &escaped(&lines, last_quoting)?));
        }
        Some(edits)
    }

    /// The points before and after a statement, and whether it has a semicolon. Every use of it must agree on them.
    fn place_of(&self, span: Span) -> Option<(Point, Point, bool)> {
        let (mut places, mut texts) = (HashSet::new(), HashSet::new());
        for &(number, at) in self.uses.get(&span.start)? {
            let (call, readings) = (&self.job.calls[number], &self.readings[number]);
            let piece = &readings[0].pieces[at];
            let is_agreed = |it: &Reading| it.pieces.get(at).is_some_and(|it| it.span == piece.span);
            (!call.is_repeated && readings.iter().all(is_agreed)).then_some(())?;
            texts.extend((call.reach == Reach::Likely).then_some((&piece.text, &call.flags)));
            places.insert(self.around(call, piece, readings.iter().map(|it| it.pieces[at].lead).min()?)?);
        }
        let place @ ((before, _), (after, _), _) =
            *places.iter().next().filter(|_| places.len() == 1 && texts.len() < 2)?;
        let is_shared = self.job.shared.iter().any(|it| it.start < after && before < it.end);
        (!is_shared && before < after && self.job.go_together(before, after)).then_some(place)
    }

    fn around(&self, call: &Call, piece: &Piece, lead: usize) -> Option<(Point, Point, bool)> {
        let (first, quoting) = call.text.literal(Span::new(lead, lead + 1))?;
        let indented = self.text[..first.start].trim_end_matches([' ', '\t']);
        let before = if indented.ends_with('\n') { indented.len() } else { first.start };
        let end = piece.terminator.map_or(piece.span.end, |at| at + 1);
        let last = Span::new(call.text.text().floor_char_boundary(end - 1), end);
        let after = call.text.literal(last).unwrap_or((call.text.origin(last), quoting));
        Some(((before, quoting), (after.0.end, after.1), piece.terminator.is_some()))
    }

    fn native(&self, lines: &str) -> String {
        let is_windows = self.text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
        if is_windows { lines.replace('\n', "\r\n") } else { lines.to_owned() }
    }

    fn edit(&self, at: usize, lines: &str) -> Edit {
        Edit { span: Span::new(at, at), text: self.native(lines) }
    }

    /// Reads the new file, and looks for the same statements in each call, with nothing between them but our SETs.
    fn means_the_same(&self, edits: &[Edit]) -> bool {
        let Some(job) = self.job.read_again(&Edit::apply(edits, self.text)) else { return false };
        let added = Added::by(edits);
        let is_same = |(call, readings): (&Call, &Vec<Reading>)| {
            let is_ours = |piece: &Piece| {
                let is_set = matches!(Command::of(&piece.text), Command::Set { .. });
                is_set && added.holds(call.text.origin(piece.span)) && call.text.first_unknown(piece.span).is_none()
            };
            let is_touched = call.text.parts().iter().any(|it| added.holds(it.origin.first(1)));
            readings.iter().all(|original| {
                let now = Reading::new(call.text.text(), original.client, self.release);
                keeps_statements(original, &now, is_ours) || !is_touched && !original.works()
            })
        };
        job.calls.len() == self.job.calls.len()
            && job.unread.len() == self.job.unread.len()
            && job.calls.iter().zip(&self.readings).all(is_same)
    }
}

/// The comments among some lines of ours, or else the statements.
fn lines_of(lines: &str, wants_comments: bool) -> String {
    lines.split_inclusive('\n').filter(|line| line.starts_with("--") == wants_comments).collect()
}

fn escaped(lines: &str, quoting: Quoting) -> Option<String> {
    let has_quote = lines.lines().any(|line| !line.starts_with("--") && line.contains(['\'', '"', '`', '\\']));
    match quoting {
        _ if has_quote => None,
        Quoting::AsItIs => Some(lines.to_owned()),
        Quoting::Expanding => Some(lines.replace('$', "\\$")),
        Quoting::Unsafe => None,
    }
}
