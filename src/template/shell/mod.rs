//! Finds what a shell script sends to `hive` and `beeline`, without running it.

mod bounds;
mod client;
mod commands;
mod date;
mod expand;
mod run;
mod syntax;
mod tree;
mod variables;
mod words;

use std::panic::catch_unwind;

use super::job::{Call, Form, Given, Job, Reach};
use super::kinds::names_client;
use super::{Quoting, Traced, jinja, marks};
use crate::base::Span;
use crate::base::stack::with_deep_stack;
use crate::hql::Problem;
use run::Shell;

const LARGEST: usize = 1 << 20;

pub fn read(text: &str, given: &Given) -> Job {
    let unread = |message: &str| Job::refused(Form::Shell, given, Problem::new(Span::default(), message));
    let mut job = match text.len() {
        ..=LARGEST => match with_deep_stack(|| catch_unwind(|| follow(text, given))) {
            Ok(Ok(job)) => job,
            // The parser panics on some broken scripts, and one of those must not end a run over many.
            Ok(Err(_)) => unread("the shell's parser fails on this script; `bash -n` may say why"),
            Err(error) => unread(&error.to_string()),
        },
        _ => unread("this shell script is past the limit of 1 MiB; move its HiveQL into files"),
    };
    if job.calls.is_empty() && !names_client(text) {
        job.unread.clear();
    }
    job.unread.sort_by_key(|it| it.span.start);
    job.unread.dedup();
    job
}

/// Airflow and schedulers fill in a shell script before the shell gets it.
fn follow(text: &str, given: &Given) -> Job {
    let mut job = Job::new(Form::Shell, given);
    let has_blocks = text.contains("{%") && text.contains("%}");
    let as_it_is = || vec![Call::new(Traced::of_file(text), Reach::Likely)];
    for Call { text, reach, .. } in jinja::read(text, given, true).map_or_else(as_it_is, |it| it.calls) {
        let text = if has_blocks { text.quoted(Quoting::Unsafe) } else { text };
        let returns = text.text().match_indices("\r\n").map(|(at, _)| (Span::new(at, at + 1), Traced::default()));
        match syntax::parse(&marks::fill_in_shell(&text.replaced(returns), given)) {
            Ok(script) => Shell::follow(&script, given, &mut job, reach),
            Err(problem) => job.unread.push(problem),
        }
    }
    job
}
