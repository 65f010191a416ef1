//! The tags of a template, and the branches that they make.

use std::collections::BTreeSet;

use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

use crate::base::Span;

pub struct Tag<'a> {
    /// With its braces.
    pub span: Span,
    /// `if`, `set` and so on. None for `{{ .. }}`.
    pub keyword: Option<&'a str>,
    /// The tokens after the keyword.
    pub tokens: Vec<(Token<'a>, Span)>,
}

/// What a tag's expression is replaced with, to lead a rendering into a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Steer {
    Into,
    Past,
}

/// Text between tags, and the way to it.
pub struct Data {
    pub span: Span,
    /// Each with the number of its tag.
    pub way: Vec<(usize, Steer)>,
}

pub struct Outline<'a> {
    pub text: &'a str,
    pub tags: Vec<Tag<'a>>,
    pub data: Vec<Data>,
}

/// Deeper branches are not steered into.
const DEEPEST: usize = 32;

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Result<Self, minijinja::Error> {
        let (mut tags, mut data) = (Vec::<Tag>::new(), Vec::new());
        // For each open `if` or `for`, the length that `way` had before it.
        let (mut way, mut open) = (Vec::<(usize, Steer)>::new(), Vec::new());
        let mut wants_keyword = false;
        for token in tokenize(text, false, syntax()) {
            let (token, span) = token?;
            let span = Span::new(span.start_offset as usize, span.end_offset as usize);
            let number = tags.len().saturating_sub(1);
            match (token, tags.last_mut()) {
                (Token::TemplateData(""), _) => {}
                (Token::TemplateData(it), _) => {
                    data.push(Data { span: Span::within(it, text), way: way.iter().take(DEEPEST).copied().collect() })
                }
                (token @ (Token::VariableStart | Token::BlockStart), _) => {
                    wants_keyword = matches!(token, Token::BlockStart);
                    tags.push(Tag { span, keyword: None, tokens: Vec::new() });
                }
                (Token::VariableEnd | Token::BlockEnd, Some(tag)) => tag.span.end = span.end,
                (Token::Ident(keyword), Some(tag)) if wants_keyword => {
                    (tag.keyword, wants_keyword) = (Some(keyword), false);
                    match keyword {
                        "if" | "for" => open.push(way.len()),
                        "elif" | "else" => way.last_mut().into_iter().for_each(|last| last.1 = Steer::Past),
                        "endif" | "endfor" => way.truncate(open.pop().unwrap_or(0)),
                        _ => {}
                    }
                    way.extend(matches!(keyword, "if" | "for" | "elif").then_some((number, Steer::Into)));
                }
                (token, tag) => tag.into_iter().zip([token]).for_each(|(tag, token)| tag.tokens.push((token, span))),
            }
        }
        Ok(Self { text, tags, data })
    }

    pub fn is_in_loop(&self, offset: usize) -> bool {
        let data = self.data[..self.data.partition_point(|it| it.span.start <= offset)].last();
        data.is_some_and(|it| it.way.iter().any(|(tag, _)| self.tags[*tag].keyword == Some("for")))
    }

    /// The number of the last tag that starts at or before an offset.
    pub fn tag_at(&self, offset: usize) -> Option<usize> {
        self.tags.partition_point(|it| it.span.start <= offset).checked_sub(1)
    }
}

impl<'a> Tag<'a> {
    /// The part that is evaluated.
    pub fn expression(&self) -> Option<Span> {
        let after = |is_it: fn(&Token) -> bool| self.tokens.iter().position(|(it, _)| is_it(it)).map(|at| at + 1);
        let first = match self.keyword {
            None | Some("if" | "elif" | "do") => 0,
            Some("for") => after(|it| matches!(it, Token::Ident("in")))?,
            Some("set") => after(|it| matches!(it, Token::Assign))?,
            Some(_) => return None,
        };
        Some(self.tokens.get(first)?.1.to(self.tokens.last()?.1))
    }

    /// How many names a `for` or `set` gives values.
    pub fn targets(&self) -> usize {
        let before = self.tokens.iter().take_while(|(it, _)| !matches!(it, Token::Ident("in") | Token::Assign));
        before.filter(|(it, _)| matches!(it, Token::Comma)).count() + 1
    }

    /// The first name in the expression, with its attributes.
    pub fn subject(&self) -> String {
        let from_name = self.tokens.iter().map(|(it, _)| it).skip_while(|it| !matches!(it, Token::Ident(_)));
        let path = from_name.map_while(|token| match token {
            Token::Ident(name) => Some(*name),
            Token::Dot => Some("."),
            _ => None,
        });
        path.collect()
    }

    /// The variables and attributes that it asks about.
    pub fn names(&self) -> BTreeSet<&'a str> {
        const COMMON: [&str; 12] =
            ["params", "var", "value", "get", "dag_run", "conf", "not", "and", "or", "is", "in", "defined"];
        let names = self.tokens.iter().filter_map(|(token, _)| match token {
            Token::Ident(name) | Token::Str(name) => Some(*name),
            _ => None,
        });
        names.filter(|name| !COMMON.contains(name)).collect()
    }

    pub fn filters(&self) -> impl Iterator<Item = &'a str> {
        self.tokens.windows(2).filter_map(|pair| match pair {
            [(Token::Pipe, _), (Token::Ident(name), _)] => Some(*name),
            _ => None,
        })
    }

    /// Each `- macros.timedelta` or the like, with the method of a date that does the same. Minijinja has no
    /// operators for objects.
    pub fn date_sums(&self) -> impl Iterator<Item = (Span, &'static str)> {
        self.tokens.iter().enumerate().filter_map(|(at, (sign, start))| {
            let method = match sign {
                Token::Plus => ".add",
                Token::Minus => ".subtract",
                _ => return None,
            };
            let path = self.tokens[at + 1..].iter().take_while(|(it, _)| matches!(it, Token::Ident(_) | Token::Dot));
            match path.last()? {
                (Token::Ident("timedelta" | "relativedelta" | "duration"), end) => Some((start.to(*end), method)),
                _ => None,
            }
        })
    }
}

pub fn syntax() -> SyntaxConfig {
    SyntaxConfig::builder().keep_trailing_newline(true).build().expect("the delimiters are the usual ones")
}
