//! Reports go to standard output; progress and errors to standard error.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use terminal_size::{Width, terminal_size_of};

use crate::report::{Page, Style};
use crate::session;

const USUAL_WIDTH: usize = 80;
/// Prose is hard to read beyond the upper bound, and keys do not fit below the lower.
const WIDTHS: (usize, usize) = (60, 120);

fn width(measured: Option<(Width, terminal_size::Height)>) -> usize {
    measured.map_or(USUAL_WIDTH, |(Width(columns), _)| usize::from(columns).clamp(WIDTHS.0, WIDTHS.1))
}

/// A reader that has closed the pipe has all that it wants.
pub fn emit(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the report"),
    }
}

pub fn style() -> Style {
    let has_color = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    Style { width: width(terminal_size_of(io::stdout())), has_color }
}

pub fn emit_page(render: impl FnOnce(&mut Page)) -> Result<()> {
    let mut page = Page::new(style());
    render(&mut page);
    emit(|out| out.write_all(page.finish().as_bytes()))
}

/// On a terminal the text is wrapped; in a log it stays on one line, where it can be searched for.
pub fn remark(text: &str) {
    let measured = terminal_size_of(io::stderr());
    let mut page = Page::new(Style {
        width: if measured.is_some() { width(measured) } else { usize::from(u16::MAX) },
        has_color: false,
    });
    page.hanging("", "  ", text);
    _ = io::stderr().write_all(page.finish().as_bytes());
}

pub fn complain(error: &anyhow::Error) {
    remark(&format!("error: {error:#}"));
    if let Some(session::Error::Statement(located)) = error.downcast_ref()
        && let Some(excerpt) = located.excerpt(width(terminal_size_of(io::stderr())))
    {
        _ = writeln!(io::stderr(), "{excerpt}");
    }
}

/// Draws nothing unless standard error is a terminal, and clears itself when it is dropped.
pub fn progress_bar() -> impl Fn(usize, usize) {
    let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} tables")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
    move |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    }
}
