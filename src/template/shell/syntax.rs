//! Reads commands with brush's parser, and reduces them to our tree.
//!
//! The parser's words are not quite the script's bytes, so each is cut from the script again by its place.

use std::rc::Rc;
use std::sync::LazyLock;

use brush_parser::ast::{self, BinaryPredicate, CommandPrefixOrSuffixItem as Item, ExtendedTestExpr, UnaryPredicate};
use brush_parser::{ParseError, ParserOptions, SourceSpan, TokenizerError};
use regex_lite::Regex;

use super::tree::{Assignment, Node, Redirect, Simple, Word};
use super::{bounds, words};
use crate::base::Span;
use crate::base::text::pattern;
use crate::hql::Problem;
use crate::template::Traced;

const DECLARING: [&str; 5] = ["export", "local", "declare", "readonly", "typeset"];

pub type Parsed<T> = Result<T, Problem>;

pub fn options() -> ParserOptions {
    ParserOptions { tilde_expansion_at_word_start: false, tilde_expansion_after_colon: false, ..Default::default() }
}

/// The place of a problem is in the user's file.
pub fn parse(source: &Traced) -> Parsed<Node> {
    let mut code = masked(source);
    let reader = Reader { source, offsets: code.char_indices().map(|(at, _)| at).collect() };
    let problem = |index: usize, message: &str| Problem::new(source.origin(reader.span(index, index)), message);
    let unreadable = "the shell's syntax breaks here, so what it sends to Hive is unknown; `bash -n` says more";
    if !bounds::fits_text(&code) {
        return Err(problem(0, bounds::TOO_DEEP));
    }
    let tokenize = |code: &str| brush_parser::uncached_tokenize_str(code, &options().tokenizer_options());
    let tokens = tokenize(&code).or_else(|error| {
        // The shell lets the end of the file close a here-document.
        let TokenizerError::UnterminatedHereDocuments(tag, _) = error else { return Err(error) };
        // The tokenizer reads one more character for each `$(` that is open around it.
        code += &format!("\n{}\n{}", brush_parser::unquote_str(&tag), "\n".repeat(16));
        tokenize(&code)
    });
    let tokens = tokens.map_err(|error| match error {
        TokenizerError::UnterminatedDoubleQuote(at)
        | TokenizerError::UnterminatedSingleQuote(at)
        | TokenizerError::UnterminatedBackquote(at) => problem(at.index, unreadable),
        _ => problem(usize::MAX, unreadable),
    })?;
    if let Some(token) = bounds::too_deep(&tokens) {
        return Err(problem(token.location().start.index, bounds::TOO_DEEP));
    }
    let is_no_descriptor = |pair: &&[brush_parser::Token]| {
        let is_number = pair[0].to_str().bytes().all(|it| it.is_ascii_digit());
        let touches = pair[0].location().end.index == pair[1].location().start.index;
        is_number && pair[0].to_str().parse::<i32>().is_err() && touches && pair[1].to_str().starts_with(['<', '>'])
    };
    if let Some(pair) = tokens.windows(2).find(is_no_descriptor) {
        return Err(problem(pair[0].location().start.index, unreadable));
    }
    let program = brush_parser::parse_tokens(&tokens, &options()).map_err(|error| match error {
        ParseError::ParsingNear(at) => problem(at.index, unreadable),
        _ => problem(usize::MAX, unreadable),
    })?;
    program.complete_commands.iter().map(|it| reader.list(it)).collect::<Parsed<_>>().map(Node::Block)
}

/// The text with `_` for each byte of a placeholder, which is no shell.
pub fn without_placeholders(source: &Traced) -> String {
    let mut code = source.text().to_owned();
    for part in source.parts().iter().filter(|it| !it.is_known()) {
        code.replace_range(part.span.start..part.span.end, &"_".repeat(part.span.end - part.span.start));
    }
    code
}

/// The tokenizer also loses its way in an expansion that follows `<<TAG` on its line.
fn masked(source: &Traced) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:^|[^<])<<-?\s*['"\\]?[\w!]+['"]?"#));
    static EXPANSION: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\$\{[^{}"']*\}|\$\([^()]*\)"#));
    let line = |line: &str| match line.contains("<<").then(|| TAG.find(line)).flatten() {
        Some(tag) => {
            let blank = |found: &regex_lite::Captures| "_".repeat(found[0].len());
            line[..tag.end()].to_owned() + &EXPANSION.replace_all(&line[tag.end()..], blank)
        }
        None => line.to_owned(),
    };
    without_placeholders(source).split_inclusive('\n').map(line).collect()
}

struct Reader<'a> {
    source: &'a Traced,
    /// The parser counts characters. This has the offset of each.
    offsets: Vec<usize>,
}

impl Reader<'_> {
    fn span(&self, start: usize, end: usize) -> Span {
        let text = self.source.text();
        let offset = |index: usize| text.floor_char_boundary(self.offsets.get(index).copied().unwrap_or(text.len()));
        Span::new(offset(start), offset(end.max(start)))
    }

    fn written(&self, place: Option<&SourceSpan>) -> Traced {
        let text = place.map(|it| self.source.slice(self.span(it.start.index, it.end.index))).unwrap_or_default();
        // A word's place may begin with the ends of the lines that were continued before it.
        let mut word = text.text();
        while let Some(rest) = word.strip_prefix([' ', '\t']).or(word.strip_prefix("\\\n")) {
            word = rest;
        }
        text.only(word)
    }

    fn word(&self, word: &ast::Word) -> Parsed<Word> {
        words::word(&self.written(word.loc.as_ref()))
    }

    fn words(&self, words: &[ast::Word]) -> Parsed<Vec<Word>> {
        words.iter().map(|it| self.word(it)).collect()
    }

    fn list(&self, list: &ast::CompoundList) -> Parsed<Node> {
        let chain = |chain: &ast::AndOrList| {
            let link = |link: &ast::AndOr| match link {
                ast::AndOr::And(next) => Ok((true, self.pipeline(next)?)),
                ast::AndOr::Or(next) => Ok((false, self.pipeline(next)?)),
            };
            let rest = chain.additional.iter().map(link).collect::<Parsed<_>>()?;
            Ok(Node::Chain(Box::new(self.pipeline(&chain.first)?), rest))
        };
        list.0.iter().map(|it| chain(&it.0)).collect::<Parsed<_>>().map(Node::Block)
    }

    fn pipeline(&self, pipeline: &ast::Pipeline) -> Parsed<Node> {
        let mut commands: Vec<Node> = pipeline.seq.iter().map(|it| self.command(it)).collect::<Parsed<_>>()?;
        let node = if commands.len() == 1 { commands.remove(0) } else { Node::Pipeline(commands) };
        Ok(if pipeline.bang { Node::Not(Box::new(node)) } else { node })
    }

    fn command(&self, command: &ast::Command) -> Parsed<Node> {
        match command {
            ast::Command::Simple(simple) => self.simple(simple),
            ast::Command::Compound(compound, redirects) => {
                self.redirected(self.compound(compound)?, redirects.iter().flat_map(|it| &it.0))
            }
            ast::Command::Function(it) => {
                Ok(Node::Function(it.fname.value.clone(), Rc::new(self.compound(&it.body.0)?)))
            }
            ast::Command::ExtendedTest(test, _) => self.test(&test.expr),
        }
    }

    fn compound(&self, compound: &ast::CompoundCommand) -> Parsed<Node> {
        use ast::CompoundCommand as Form;
        Ok(match compound {
            Form::Arithmetic(_) => Node::Unknown,
            Form::BraceGroup(group) => self.list(&group.list)?,
            Form::Subshell(subshell) => self.list(&subshell.list)?,
            Form::Coprocess(it) => self.command(&it.body)?,
            Form::ArithmeticForClause(it) => Node::While(Box::new(self.list(&it.body.list)?)),
            Form::WhileClause(it) | Form::UntilClause(it) => {
                Node::While(Box::new(Node::Block(vec![self.list(&it.0)?, self.list(&it.1.list)?])))
            }
            Form::ForClause(it) => {
                let values = words::list(self.words(it.values.as_deref().unwrap_or_default())?);
                Node::For(it.variable_name.clone(), values, Box::new(self.list(&it.body.list)?))
            }
            Form::CaseClause(it) => {
                let arm = |arm: &ast::CaseItem| {
                    let body = arm.cmd.as_ref().map_or(Ok(Node::Unknown), |it| self.list(it))?;
                    Ok((self.words(&arm.patterns)?, body))
                };
                Node::Case(self.word(&it.value)?, it.cases.iter().map(arm).collect::<Parsed<_>>()?)
            }
            Form::IfClause(it) => {
                let others = it.elses.iter().flatten().map(|it| (it.condition.as_ref(), &it.body));
                let arm = |(condition, body): (Option<&ast::CompoundList>, _)| {
                    Ok((condition.map(|it| self.list(it)).transpose()?, self.list(body)?))
                };
                Node::If([(Some(&it.condition), &it.then)].into_iter().chain(others).map(arm).collect::<Parsed<_>>()?)
            }
        })
    }

    /// `[[ .. ]]`, as calls of `test`.
    fn test(&self, test: &ExtendedTestExpr) -> Parsed<Node> {
        let call = |words: Vec<Word>| {
            let words = [words::fixed("test")].into_iter().chain(words.into_iter().map(words::unsplit));
            Node::Simple(Simple { words: words.collect(), ..Simple::default() })
        };
        Ok(match test {
            ExtendedTestExpr::And(a, b) => Node::Chain(Box::new(self.test(a)?), vec![(true, self.test(b)?)]),
            ExtendedTestExpr::Or(a, b) => Node::Chain(Box::new(self.test(a)?), vec![(false, self.test(b)?)]),
            ExtendedTestExpr::Not(inner) => Node::Not(Box::new(self.test(inner)?)),
            ExtendedTestExpr::Parenthesized(inner) => self.test(inner)?,
            ExtendedTestExpr::UnaryTest(UnaryPredicate::StringHasZeroLength, word) => {
                call(vec![words::fixed("-z"), self.word(word)?])
            }
            ExtendedTestExpr::UnaryTest(UnaryPredicate::StringHasNonZeroLength, word) => call(vec![self.word(word)?]),
            ExtendedTestExpr::BinaryTest(BinaryPredicate::StringMatchesRegex, ..) | ExtendedTestExpr::UnaryTest(..) => {
                Node::Unknown
            }
            ExtendedTestExpr::BinaryTest(operator, a, b) => {
                call(vec![self.word(a)?, words::fixed(&operator.to_string()), self.word(b)?])
            }
        })
    }

    fn simple(&self, command: &ast::SimpleCommand) -> Parsed<Node> {
        let prefix = command.prefix.as_ref().map_or(&[][..], |it| &it.0);
        let suffix = command.suffix.as_ref().map_or(&[][..], |it| &it.0);
        let declares = command.word_or_name.as_ref().is_some_and(|it| DECLARING.contains(&it.value.as_str()));
        let mut simple = Simple { words: self.words(command.word_or_name.as_slice())?, ..Simple::default() };
        let mut redirects = Vec::new();
        for (at, item) in prefix.iter().chain(suffix).enumerate() {
            match item {
                Item::AssignmentWord(assignment, word) if at < prefix.len() || declares => {
                    simple.assignments.push(self.assignment(assignment, word)?)
                }
                Item::AssignmentWord(_, word) | Item::Word(word) => simple.words.push(self.word(word)?),
                Item::IoRedirect(redirect) => redirects.push(redirect),
                Item::ProcessSubstitution(_, it) => simple.words.push(self.output_of(it)?),
            }
        }
        self.redirected(Node::Simple(simple), redirects.into_iter())
    }

    fn output_of(&self, subshell: &ast::SubshellCommand) -> Parsed<Word> {
        let origin = self.source.origin(self.span(subshell.loc.start.index, subshell.loc.end.index));
        Ok(words::output_of(self.list(&subshell.list)?, origin))
    }

    fn assignment(&self, assignment: &ast::Assignment, word: &ast::Word) -> Parsed<Assignment> {
        let written = self.written(word.loc.as_ref());
        let value = written.only(written.text().split_once('=').map_or(written.text(), |(_, value)| value));
        let (name, is_element) = match &assignment.name {
            ast::AssignmentName::VariableName(name) => (name.clone(), false),
            ast::AssignmentName::ArrayElementName(name, _) => (name.clone(), true),
        };
        let is_list = matches!(assignment.value, ast::AssignmentValue::Array(_));
        let value = if is_list { words::elements(&value)? } else { words::word(&value)? };
        let value = if is_element { words::unsplit(value) } else { value };
        Ok(Assignment { name, is_appended: assignment.append || is_element, is_array: is_list || is_element, value })
    }

    fn redirected<'a>(&self, node: Node, redirects: impl Iterator<Item = &'a ast::IoRedirect>) -> Parsed<Node> {
        use ast::{IoFileRedirectKind as Kind, IoFileRedirectTarget as Target, IoRedirect as Form};
        let mut ours = Vec::new();
        for redirect in redirects {
            ours.push(match redirect {
                Form::HereDocument(_, document) => Redirect::Text(self.document(document)?),
                Form::HereString(_, word) => Redirect::Text(self.word(word)?),
                Form::File(_, Kind::Read, Target::Filename(path)) => Redirect::From(self.word(path)?),
                Form::File(_, Kind::Read, Target::ProcessSubstitution(_, it)) => Redirect::Text(self.output_of(it)?),
                Form::File(None | Some(1), kind @ (Kind::Write | Kind::Append), Target::Filename(path)) => {
                    Redirect::To { path: self.word(path)?, is_appended: matches!(kind, Kind::Append) }
                }
                _ => continue,
            });
        }
        Ok(if ours.is_empty() { node } else { Node::Redirected(Box::new(node), ours) })
    }

    fn document(&self, document: &ast::IoHereDocument) -> Parsed<Word> {
        let start = document.doc.loc.as_ref().map_or(0, |it| self.span(it.start.index, 0).start);
        let lines = self.source.text()[start..].split_inclusive('\n').take(document.doc.value.lines().count());
        let body = self.source.slice(Span::new(start, start + lines.map(str::len).sum::<usize>()));
        words::document(&body, document.requires_expansion)
    }
}
