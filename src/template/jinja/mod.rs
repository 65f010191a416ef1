//! Renders Jinja as Airflow and dbt would, and again for each branch that holds statements of its own.

mod fence;
mod moment;
mod names;
mod render;
mod tags;

use std::collections::{BTreeMap, BTreeSet};

use minijinja::machinery::Token;

use super::Traced;
use super::job::{Call, Form, Given, Job, Reach};
use super::marks::{Zone, zones};
use crate::base::Span;
use crate::hql::{self, Problem};
use render::{OF_DBT, Renderer, settings_in};
use tags::{Data, Outline, Steer};

const LARGEST: usize = 1 << 20;
const MOST_RENDERINGS: usize = 64;

/// None if the text is no template. `{{` and `{%` also occur in HiveQL's strings, and all over shell scripts.
pub fn read(text: &str, given: &Given, is_shell: bool) -> Option<Job> {
    let is_opening = |at: usize| matches!(text.as_bytes().get(at + 1), Some(b'{' | b'%' | b'#'));
    text.match_indices('{').find(|(at, _)| is_opening(*at))?;
    // A value in a comment changes nothing.
    zones(text, b"{")
        .find(|&(at, zone)| is_opening(at) && (is_shell || zone != Zone::Comment || text[at..].starts_with("{%")))?;
    let in_code = zones(text, b"{").find(|&(at, zone)| zone == Zone::Code && is_opening(at) && !is_shell);
    let is_in_use = |tag: &tags::Tag| !tag.subject().is_empty();
    let outcome = match Outline::of(text) {
        Ok(outline) if in_code.is_none() && !outline.tags.iter().any(is_in_use) => return None,
        _ if text.len() > LARGEST => Err(Problem::new(Span::default(), "this template is past the limit of 1 MiB")),
        Ok(outline) => render_all(text, &outline, given),
        Err(error) => Err(render::problem(&error, text, &Traced::of_file(text))),
    };
    let is_named = |at: usize| text[at..].strip_prefix("{{ ").is_some_and(|it| it.starts_with(char::is_alphabetic));
    let is_template =
        in_code.is_some() || !is_shell && zones(text, b"{").any(|(at, zone)| zone != Zone::Comment && is_named(at));
    outcome.map_or_else(|it| is_template.then(|| Job::refused(Form::Jinja, given, it)), Some)
}

fn render_all(text: &str, outline: &Outline, given: &Given) -> Result<Job, Problem> {
    let is_dbt = |tag: &tags::Tag| match &tag.tokens[..] {
        [(Token::Ident("this"), _)] => true,
        tokens => tokens
            .windows(2)
            .any(|pair| matches!(pair, [(Token::Ident(name), _), (Token::ParenOpen, _)] if OF_DBT.contains(name))),
    };
    let mut job = Job::new(if outline.tags.iter().any(is_dbt) { Form::Dbt } else { Form::Jinja }, given);
    let mut ways = std::collections::HashMap::new();
    for (number, data) in outline.data.iter().enumerate() {
        job.stretches.push((data.span, *ways.entry(&data.way).or_insert(number)));
    }
    let mut renderer = Renderer::new(text, outline, given);
    let mut seen = BTreeSet::new();
    let mut keep = |text: Traced, reach, seen: &mut BTreeSet<usize>| {
        seen.extend(text.parts().iter().filter(|it| it.is_copied()).map(|it| it.origin.start));
        job.calls.push(Call::new(text, reach));
        job.calls.len()
    };
    let mut renderings = keep(renderer.render(&BTreeMap::new())?, Reach::Likely, &mut seen);
    let is_seen = |data: &Data, seen: &BTreeSet<usize>| seen.range(data.span.start..data.span.end).next().is_some();
    for data in outline.data.iter().filter(|it| !it.way.is_empty() && holds_statement(it.span.of(text))) {
        if is_seen(data, &seen) {
            continue;
        }
        if renderings == MOST_RENDERINGS {
            job.unread.push(Problem::new(data.span, "this branch is past the limit of 64 for one template; split it"));
            return Ok(job);
        }
        let is_decided = data.way.iter().any(|(tag, _)| names::are_given(&outline.tags[*tag].names(), given));
        let reach = if is_decided { Reach::RuledOut } else { Reach::Otherwise };
        renderings = keep(renderer.render(&steering(data, outline, text))?, reach, &mut seen);
    }
    for data in outline.data.iter().filter(|it| !is_seen(it, &seen)) {
        let is_sent = |line: &&str| job.calls.iter().any(|call| call.text.text().contains(line.trim()));
        if let Some(line) = settings_in(data.span.of(text)).next().filter(|line| !is_sent(line)) {
            let message = "nothing in this file renders this SET, so it was not checked";
            job.unread.push(Problem::new(Span::within(line.trim(), text), message));
            break;
        }
    }
    Ok(job)
}

fn holds_statement(data: &str) -> bool {
    data.contains(';') || hql::begins_statement(hql::keyword(data)) || settings_in(data).next().is_some()
}

/// Leads to `data`. Another condition that asks about the same names goes the same way if it is the same, and is
/// passed by otherwise, since the two may well exclude each other.
fn steering(data: &Data, outline: &Outline, text: &str) -> BTreeMap<usize, Steer> {
    let condition = |tag: usize| outline.tags[tag].expression().map(|it| it.of(text));
    let mut steering: BTreeMap<usize, Steer> = data.way.iter().copied().collect();
    for &(own, steer) in &data.way {
        let names = outline.tags[own].names();
        for (other, tag) in outline.tags.iter().enumerate().filter(|(_, it)| matches!(it.keyword, Some("if" | "elif")))
        {
            if condition(other) == condition(own) {
                steering.entry(other).or_insert(steer);
            } else if steer == Steer::Into && !tag.names().is_disjoint(&names) {
                steering.entry(other).or_insert(Steer::Past);
            }
        }
    }
    steering
}
