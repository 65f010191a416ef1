//! Turns a user's file into the HiveQL that Hive would get, with the way back to each place in the file.
//!
//! Nothing is ever executed. A value that only a run would tell becomes a [`crate::hql::Placeholder`].

mod dates;
mod excerpt;
mod files;
mod jinja;
mod kinds;
mod marks;
mod shell;
mod traced;

#[cfg(test)]
mod tests;

pub use kinds::{holds_hive, is_evident, is_shell};
pub use marks::Style;

pub use traced::{Quoting, Traced};

use self::traced::{Kind, Part};

use crate::base::Span;
use crate::hql::{Piece, Problem};
use crate::settings::Load;

/// What is known besides a file's text.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub name: &'a str,
    /// From `--var`.
    pub vars: &'a [(String, String)],
    /// Reads a file that this one names.
    pub load: Load,
}

impl<'a> Given<'a> {
    fn var(&self, name: &str) -> Option<&'a str> {
        let named = |name: &str| self.vars.iter().rfind(|(it, _)| it == name).map(|(_, value)| value.as_str());
        self.vars.first()?;
        named(name).or_else(|| named(&traced::placeholder(name, None).name))
    }
}

/// All that a file may send to Hive.
#[derive(Debug)]
pub struct Job {
    pub form: Form,
    pub calls: Vec<Call>,
    /// What may hold HiveQL and could not be read, at places in the file.
    pub unread: Vec<Problem>,
    /// The same, in branches that the known values rule out.
    pub unread_aside: Vec<Problem>,
    /// The places of text that some other program gets.
    pub shared: Vec<Span>,
    /// Places of the file with the same number are sent together or not at all.
    stretches: Vec<(Span, usize)>,
    /// What was given.
    name: String,
    vars: Vec<(String, String)>,
    load: Load,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Marks(Vec<Style>),
    Jinja,
    /// A model, which dbt puts inside a statement of its own.
    Dbt,
    Shell,
}

/// One session of Hive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub text: Traced,
    /// What its flags and environment do before the text runs, each as one SET or USE.
    pub flags: Vec<Traced>,
    pub reach: Reach,
    /// Whether it is in a loop, so that one text serves for several values.
    pub is_repeated: bool,
}

/// Whether a run gets to a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reach {
    Likely,
    /// It is an earlier call, as another branch would have it.
    Otherwise,
    /// The values that are known lead past it.
    RuledOut,
}

impl Call {
    fn new(text: Traced, reach: Reach) -> Self {
        Self { text, flags: Vec::new(), reach, is_repeated: false }
    }
}

/// None for plain HiveQL, which Hive gets as it is.
pub fn read(text: &str, given: &Given) -> Option<Job> {
    if is_shell(given.name, text) {
        return Some(shell::read(text, given));
    }
    if !text.bytes().any(|byte| matches!(byte, b'$' | b'{' | b'%' | b'@')) {
        return None;
    }
    if let Some(mut job) = jinja::read(text, given, false) {
        for call in &mut job.calls {
            if let Some((filled, _)) = marks::fill(&call.text, given) {
                call.text = filled;
            }
        }
        return Some(job);
    }
    let (filled, styles) = marks::fill(&Traced::of_file(text), given)?;
    let (calls, stretches) = (vec![Call::new(filled, Reach::Likely)], vec![(Span::new(0, text.len()), 0)]);
    Some(Job { calls, stretches, ..Job::new(Form::Marks(styles), given) })
}

impl Job {
    fn new(form: Form, given: &Given) -> Self {
        let (name, vars, load) = (given.name.to_owned(), given.vars.to_vec(), given.load);
        Self {
            form,
            calls: Vec::new(),
            unread: Vec::new(),
            unread_aside: Vec::new(),
            shared: Vec::new(),
            stretches: Vec::new(),
            name,
            vars,
            load,
        }
    }

    /// For a file of which nothing could be read.
    fn refused(form: Form, given: &Given, problem: Problem) -> Self {
        Self { unread: vec![problem], ..Self::new(form, given) }
    }

    /// What the file would send if it had another text.
    pub fn read_again(&self, text: &str) -> Option<Self> {
        read(text, &Given { name: &self.name, vars: &self.vars, load: self.load })
    }

    /// Whether every run that sends the text at one offset of the file sends that at the other too.
    pub fn go_together(&self, first: usize, second: usize) -> bool {
        let around = |at: usize| self.stretches.iter().filter(move |(it, _)| it.start <= at && at <= it.end);
        around(first).any(|(_, number)| around(second).any(|(_, other)| number == other))
    }
}

impl Traced {
    /// A statement that begins with a value which nobody gave may be anything, such as a list of SETs.
    pub fn unknown_statement(&self, piece: &Piece) -> Option<Problem> {
        let Part { span, kind: Kind::Open(open), .. } = self.parts_in(piece.span).next()? else { return None };
        let message = format!("only a run would tell what Hive gets here; give --var {}=VALUE", open.name);
        Some(Problem::new(span, message))
    }
}
