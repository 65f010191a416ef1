//! Comments that spare a statement or a file, such as `-- hivetune: ignore one-reducer`.

use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::Rule;
use super::finding::{File, Finding};
use crate::base::Span;
use crate::base::text::{did_you_mean, near_names, pattern};
use crate::rules::Severity;

struct Directive {
    /// Empty for every rule.
    rules: Vec<Rule>,
    /// The part of the file that it spares.
    reach: Span,
}

#[derive(Default)]
pub struct Directives {
    /// Those for the whole file.
    of_file: Vec<Directive>,
    /// The others, in order.
    of_statements: Vec<Directive>,
    /// For those that are not understood.
    pub faults: Vec<Finding>,
}

impl Directives {
    pub fn may_be_in(text: &str) -> bool {
        text.contains("hivetune:")
    }

    /// `statements` gives the places of the file's statements, in order.
    pub fn of(file: &Arc<File>, statements: impl FnOnce() -> Vec<Span>) -> Self {
        static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?:--|#|/\*)[ \t]*hivetune:[ \t]*([\w-]*)[ \t]*[=:]?[ \t]*(\w[\w-]*(?:[ \t]*,[ \t]*\w[\w-]*)*)?")
        });
        let mut all = Self::default();
        if !Self::may_be_in(&file.text) {
            return all;
        }
        let statements = statements();
        for found in COMMENT.captures_iter(&file.text) {
            let (comment, verb) = (Span::within(&found[0], &file.text), &found[1]);
            let names = found.get(2).into_iter().flat_map(|list| list.as_str().split(',')).map(str::trim);
            let mut fault = |part: &str, message: String| {
                let span = if part.is_empty() { comment } else { Span::within(part, &file.text) };
                all.faults.push(Finding::new(Rule::BadDirective, Severity::Warning, file.clone(), span, message));
            };
            let (list, reach) = match verb {
                "ignore" => (&mut all.of_statements, reach_of(comment, &statements, &file.text)),
                "ignore-file" => (&mut all.of_file, Span::new(0, file.text.len())),
                // Other words may be prose.
                _ if near_names(verb, ["ignore", "ignore-file", "disable", "noqa"]).is_empty() => continue,
                _ => {
                    fault(verb, "write `hivetune: ignore RULE`, or `hivetune: ignore-file RULE`".to_owned());
                    continue;
                }
            };
            let known = |name: &str| {
                Rule::named(name).or_else(|| {
                    fault(name, format!("there is no such rule{}", did_you_mean(&near_names(name, Rule::names()))));
                    None
                })
            };
            let rules: Vec<Rule> = names.filter_map(known).collect();
            // A slip in the only name must not spare every rule.
            if !rules.is_empty() || found.get(2).is_none() {
                list.push(Directive { rules, reach });
            }
        }
        all
    }

    pub fn spare(&self, finding: &Finding) -> bool {
        let at = finding.span.start;
        let later = &self.of_statements[self.of_statements.partition_point(|it| it.reach.end < at)..];
        let around = later.iter().take_while(|it| it.reach.start <= at);
        around.chain(&self.of_file).any(|it| it.rules.is_empty() || it.rules.contains(&finding.rule))
    }
}

/// The statement that has the comment within it or at the end of its last line, or else the next one.
fn reach_of(comment: Span, statements: &[Span], text: &str) -> Span {
    let line_start = text[..comment.start].rfind('\n').map_or(0, |at| at + 1);
    let next = statements.partition_point(|it| it.end <= comment.start);
    let own = statements[..next].last().filter(|it| it.end > line_start).or(statements.get(next));
    own.map_or(Span::new(text.len(), text.len()), |it| Span::new(it.start.min(comment.start), it.end))
}
