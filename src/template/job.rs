//! What a reader of templates is given, and the calls of Hive that it finds.

use super::traced::{self, Traced};
use crate::base::Span;
use crate::hql::Problem;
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
    pub(super) fn var(&self, name: &str) -> Option<&'a str> {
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
    pub(super) stretches: Vec<(Span, usize)>,
    /// What was given.
    pub(super) name: String,
    pub(super) vars: Vec<(String, String)>,
    pub(super) load: Load,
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
    pub(super) fn new(text: Traced, reach: Reach) -> Self {
        Self { text, flags: Vec::new(), reach, is_repeated: false }
    }
}

impl Job {
    pub(super) fn new(form: Form, given: &Given) -> Self {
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
    pub(super) fn refused(form: Form, given: &Given, problem: Problem) -> Self {
        Self { unread: vec![problem], ..Self::new(form, given) }
    }

    /// Whether every run that sends the text at one offset of the file sends that at the other too.
    pub fn go_together(&self, first: usize, second: usize) -> bool {
        let around = |at: usize| self.stretches.iter().filter(move |(it, _)| it.start <= at && at <= it.end);
        around(first).any(|(_, number)| around(second).any(|(_, other)| number == other))
    }
}

/// Which program fills a mark in. That decides which characters are special to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Dollar,
    Braces,
    Percent,
    Scheduler,
}
