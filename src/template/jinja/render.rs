//! One rendering. An expression that cannot be worked out becomes a placeholder, and the rest still renders.

use std::collections::{BTreeMap, BTreeSet};

use minijinja::machinery::Token;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, OutputSpanKind, UndefinedBehavior, Value};

use super::tags::{Outline, Steer, Tag, syntax};
use super::{fence, names};
use crate::base::Span;
use crate::hql::{Command, Placeholder, Problem};
use crate::template::{Given, Kind, Quoting, Traced};

pub const OF_DBT: [&str; 5] = ["ref", "source", "config", "this", "is_incremental"];
/// Minijinja charges one for an instruction, and one for 64 bytes.
const FUEL: u64 = 250_000;
const DEEPEST_CALL: usize = 100;
const MOST_FAILURES: usize = 100;
/// Minijinja walks a chain of operators or filters by recursion.
const MOST_TOKENS: usize = 2000;

pub struct Renderer<'a> {
    file: Traced,
    outline: &'a Outline<'a>,
    environment: Environment<'static>,
    names: Value,
    /// The tags whose expressions have failed.
    failed: BTreeSet<usize>,
}

impl<'a> Renderer<'a> {
    pub fn new(text: &str, outline: &'a Outline<'a>, given: &Given) -> Self {
        let mut environment = Environment::new();
        environment.set_syntax(syntax());
        environment.set_fuel(Some(FUEL));
        environment.set_recursion_limit(DEEPEST_CALL);
        environment.set_debug(false);
        environment.set_undefined_behavior(UndefinedBehavior::Chainable);
        environment.set_auto_escape_callback(|_| AutoEscape::None);
        let names = names::provide(&mut environment, given, outline.tags.iter().flat_map(Tag::filters));
        Self { file: Traced::of_file(text), outline, environment, names, failed: BTreeSet::new() }
    }

    pub fn render(&mut self, steering: &BTreeMap<usize, Steer>) -> Result<Traced, Problem> {
        if let Some(tag) = self.outline.tags.iter().find(|it| it.tokens.len() > MOST_TOKENS) {
            return Err(Problem::new(tag.span.first(2), "this tag is past the limit of 2,000 tokens"));
        }
        loop {
            let changes = self.outline.tags.iter().enumerate().flat_map(|(at, tag)| self.changes(at, tag, steering));
            let source = self.file.replaced(changes.map(|(span, text)| (span, Traced::implied(&text, span))));
            let error = match self.attempt(&source) {
                Ok(rendered) => return Ok(rendered),
                Err(error) => error,
            };
            let problem = problem(&error, self.file.text(), &source);
            let is_final = matches!(error.kind(), ErrorKind::OutOfFuel) || self.failed.len() == MOST_FAILURES;
            let tag =
                self.outline.tag_at(problem.span.start).filter(|&it| self.outline.tags[it].expression().is_some());
            if is_final || !tag.is_some_and(|tag| self.failed.insert(tag)) {
                return Err(problem);
            }
        }
    }

    /// What is rendered in place of parts of a tag.
    fn changes(&self, number: usize, tag: &Tag, steering: &BTreeMap<usize, Steer>) -> Vec<(Span, String)> {
        let unknown = || format!("{}('{}')", names::UNKNOWN, tag.subject());
        let each = |list: &str| format!("{}({list}, {})", names::EACH, tag.targets());
        let Some(expression) = tag.expression() else {
            return match tag.keyword {
                Some("include") => vec![(tag.span, format!("{{{{ {}('include') }}}}", names::UNKNOWN))],
                // Names that would come from another file are unknown as it is, and dbt's own blocks add nothing.
                Some("import" | "from" | "snapshot" | "endsnapshot") => vec![(tag.span, String::new())],
                _ => Vec::new(),
            };
        };
        let whole = match (tag.keyword, steering.get(&number)) {
            (Some("for"), Some(Steer::Past)) => "[]".to_owned(),
            (Some("for"), Some(Steer::Into)) => each(&unknown()),
            (_, Some(steer)) => (*steer == Steer::Into).to_string(),
            (Some("for"), None) if self.failed.contains(&number) => each(&unknown()),
            _ if self.failed.contains(&number) => unknown(),
            _ => return tag.date_sums().map(|(span, method)| (span, method.to_owned())).collect(),
        };
        vec![(expression, whole)]
    }

    fn attempt(&self, source: &Traced) -> Result<Traced, Error> {
        let template = self.environment.template_from_str(source.text())?;
        let (output, spans) = template.render_with_spans(self.names.clone())?;
        let mut rendered = Traced::default();
        for span in spans {
            let (text, range) = (&output[span.output_range()], span.source_range());
            let written = Span::new(range.start, range.end);
            let at = source.origin(written).start;
            match self.outline.tag_at(at).map(|it| &self.outline.tags[it]) {
                Some(tag) if span.kind() == OutputSpanKind::Expression => rendered.push(&self.expressed(text, tag)),
                _ if self.outline.is_in_loop(at) => rendered.push(&source.slice(written).quoted(Quoting::Unsafe)),
                _ => rendered.push(&source.slice(written)),
            }
        }
        Ok(Traced::join(self.hooks().iter().chain([&rendered]), ";\n"))
    }

    /// What a `{{ .. }}` has given, which may hold placeholders.
    fn expressed(&self, text: &str, tag: &Tag) -> Traced {
        let subject = tag.subject();
        let known = if OF_DBT.contains(&subject.as_str()) { Kind::Implied } else { Kind::Value(subject.into()) };
        let mut traced = Traced::default();
        for (at, part) in text.split(fence::FENCE).enumerate() {
            match fence::read(part).filter(|_| at % 2 == 1) {
                Some(Placeholder { name, days }) => traced.push(&Traced::open(&name, days, tag.span)),
                None => traced.push_part(part, tag.span, known.clone()),
            }
        }
        traced
    }

    /// The SETs among the strings of dbt's `config`, which runs them as hooks before the model.
    fn hooks(&self) -> Vec<Traced> {
        let configs = self.outline.tags.iter().filter(|it| it.keyword.is_none() && it.subject() == "config");
        let tokens = configs.flat_map(|tag| {
            let from_hook =
                tag.tokens.iter().skip_while(|(it, _)| !matches!(it, Token::Ident("pre_hook" | "sql_header")));
            from_hook.take_while(|(it, _)| !matches!(it, Token::Ident("post_hook")))
        });
        let strings = tokens.filter_map(|(token, _)| if let Token::Str(text) = token { Some(*text) } else { None });
        let is_set = |text: &&str| settings_in(text).next().is_some() && !text.contains("{{");
        let place = |text: &str| Span::within(text.trim_end_matches([';', ' ', '\n']), self.outline.text);
        strings.filter(is_set).map(|it| self.file.slice(place(it)).quoted(Quoting::Unsafe)).collect()
    }
}

/// Minijinja's own words may quote a value, so only their kind is told.
pub fn problem(error: &Error, file: &str, source: &Traced) -> Problem {
    let at = source.text().floor_char_boundary(error.range().map_or(0, |it| it.start));
    let start = file.floor_char_boundary(source.origin(Span::new(at, at)).start);
    let message = match error.kind() {
        ErrorKind::OutOfFuel => "this template is past the limit of 250,000 steps; shorten its loops".to_owned(),
        kind => format!("this Jinja cannot be rendered ({kind}); mend it, or give the rendered file"),
    };
    Problem::new(Span::new(start, start), message)
}

pub fn settings_in(data: &str) -> impl Iterator<Item = &str> {
    data.split(['\n', ';']).filter(|line| matches!(Command::of(line), Command::Set { key, .. } if key.contains('.')))
}
