//! Turns a user's file into the HiveQL that Hive would get, with the way back to each place in the file.
//!
//! Nothing is ever executed. A value that only a run would tell becomes a [`crate::hql::Placeholder`].

mod dates;
mod excerpt;
mod files;
mod jinja;
mod job;
mod kinds;
mod marks;
mod shell;
mod traced;

#[cfg(test)]
mod tests;

pub use job::{Call, Form, Given, Job, Reach, Style};
pub use kinds::{holds_hive, is_evident, is_shell};
pub use traced::{Quoting, Traced};

use crate::base::Span;
use crate::hql::{Piece, Problem};
use traced::{Kind, Part};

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
    /// What the file would send if it had another text.
    pub fn read_again(&self, text: &str) -> Option<Self> {
        read(text, &Given { name: &self.name, vars: &self.vars, load: self.load })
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
