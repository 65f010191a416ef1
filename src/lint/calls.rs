//! Checks each call of Hive that a template or a wrapper may make, and moves the findings into the user's file.

use std::sync::Arc;

use super::finding::{File, Finding};
use super::flaw::Flaw;
use super::linter::Linter;
use super::place::place;
use super::{Rule, script, statements};
use crate::base::{Release, Span};
use crate::hql::{self, Piece};
use crate::rules::Severity;
use crate::settings::Sourced;
use crate::template::{self, Call, Given, Job, Quoting, Traced};

/// Each call starts afresh, so the SETs of branches that exclude each other never meet.
pub fn check(linter: &mut Linter, file: &Arc<File>, job: &Job) {
    let start = linter.clone();
    for problem in job.unread.iter().chain(&job.unread_aside) {
        let flaw = Flaw::new(Rule::NotRead, Severity::Error, &problem.message);
        linter.note(flaw, &place(file, problem.span), None);
    }
    for call in &job.calls {
        linter.findings.extend(findings_of(call, start.clone(), file));
    }
}

fn findings_of(call: &Call, mut linter: Linter, file: &Arc<File>) -> Vec<Finding> {
    let rendered = |traced: &Traced| Arc::new(File { name: file.name.clone(), text: traced.text().into() });
    let mut texts: Vec<(Arc<File>, &Traced, Vec<Piece>)> = Vec::new();
    for flag in &call.flags {
        let (own, piece) = (rendered(flag), Piece::whole(flag.text()));
        script::flag(&mut linter, &own, &piece);
        texts.push((own, flag, vec![piece]));
    }
    let (own, mut sourced) = (rendered(&call.text), Sourced::new(linter.load, &file.name));
    let pieces = statements::split(&linter, &own).likely.pieces;
    script::walk(&mut linter, &own, &mut sourced);
    linter.check_relations();
    for problem in pieces.iter().filter_map(|piece| call.text.unknown_statement(piece)) {
        let flaw = Flaw::new(Rule::NotRead, Severity::Error, problem.message);
        linter.note(flaw, &place(&own, problem.span), None);
    }
    texts.push((own, &call.text, pieces));
    let placed = |finding: Finding| match texts.iter().rfind(|(own, ..)| Arc::ptr_eq(own, &finding.file)) {
        Some((_, traced, pieces)) => moved(finding, traced, pieces, file),
        // It is in a file that the call sources.
        None => finding,
    };
    linter.findings.into_iter().map(placed).collect()
}

/// A correction is kept where the file has the very text that was judged, and no quoting would change the new one.
fn moved(finding: Finding, traced: &Traced, pieces: &[Piece], file: &Arc<File>) -> Finding {
    let literal = traced.literal(finding.span);
    let is_plain = |text: &str, quoting| {
        let is_kept =
            |c: char| c.is_ascii_alphanumeric() || "._=-".contains(c) || c == ';' && quoting != Quoting::Unsafe;
        text.chars().all(is_kept) && !text.contains("--")
    };
    let piece = pieces[..pieces.partition_point(|it| it.span.start <= finding.span.start)].last();
    Finding {
        file: file.clone(),
        span: literal.map_or_else(|| traced.origin(finding.span), |(span, _)| span),
        excerpt: piece.and_then(|piece| traced.excerpt(&file.text, piece, finding.span)),
        fix: finding.fix.filter(|fix| literal.is_some_and(|(_, quoting)| is_plain(&fix.text, quoting))),
        ..finding
    }
}

/// The places of the statements in a script of any kind, in order.
pub fn statements_of(file: &File, release: Release) -> Vec<Span> {
    let spans = |text: &str| {
        let pieces = hql::split_script(text, release).likely.pieces;
        pieces.into_iter().map(|it| Span::new(it.span.start, it.terminator.unwrap_or(it.span.end)))
    };
    let given = Given { name: &file.name, vars: &[], load: |_| Err(std::io::ErrorKind::Unsupported.into()) };
    let Some(job) = template::read(&file.text, &given) else { return spans(&file.text).collect() };
    let texts = job.calls.iter().flat_map(|call| call.flags.iter().chain([&call.text]));
    let mut places: Vec<Span> = texts.flat_map(|it| spans(it.text()).map(|span| it.origin(span))).collect();
    places.sort_by_key(|it| (it.end, it.start));
    places
}
