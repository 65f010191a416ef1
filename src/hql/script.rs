//! Cuts a script into statements, and reads the ones that Hive's clients handle as plain text.

use super::Problem;
use crate::base::Span;

/// Statements that are not SQL. A `/*` in one of them is part of a path, not the start of a comment.
const TEXT_COMMANDS: [&str; 8] = ["set", "reset", "add", "list", "dfs", "source", "reload", "compile"];

/// One statement of a script, without its semicolon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub span: Span,
    /// The text of `span` with its comments blanked, so that offsets still hold.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Set {
        key: &'a str,
        value: &'a str,
    },
    /// No keys means all of them.
    Reset(Vec<&'a str>),
    Source(&'a str),
    /// Has no effect on plans: `set -v`, `ADD JAR`, `dfs`, a shell command.
    Other,
    Sql,
}

impl<'a> Command<'a> {
    pub fn of(text: &'a str) -> Self {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (word.to_ascii_lowercase().as_str(), rest.split_once('=')) {
            ("set", Some((key, value))) => Command::Set { key: key.trim(), value: value.trim() },
            ("reset", _) => Command::Reset(rest.split_whitespace().filter(|&key| key != "-d").collect()),
            ("source", _) => Command::Source(rest.trim()),
            _ if text.starts_with('!') || is_text_command(text) => Command::Other,
            _ => Command::Sql,
        }
    }
}

fn is_text_command(text: &str) -> bool {
    TEXT_COMMANDS.iter().any(|command| {
        let (start, after) = text.split_at_checked(command.len()).unwrap_or_default();
        start.eq_ignore_ascii_case(command) && !after.starts_with(|c: char| c.is_alphanumeric() || c == '_')
    })
}

/// A semicolon ends a statement unless it is quoted, escaped or in a comment.
pub fn split_script(script: &str) -> Result<Vec<Piece>, Problem> {
    let mut pieces = Vec::new();
    let mut at = skip_blanks(script, 0)?;
    while at < script.len() {
        let (mut text, end) = read_statement(script, at)?;
        text.truncate(text.trim_end().len());
        if !text.is_empty() {
            pieces.push(Piece { span: Span::new(at, at + text.len()), text });
        }
        at = skip_blanks(script, script.len().min(end + 1))?;
    }
    Ok(pieces)
}

/// The offset of the semicolon that ends a statement whose text ends at `end`. None at the end of the script.
pub fn terminator(script: &str, end: usize) -> Option<usize> {
    skip_blanks(script, end).ok().filter(|&at| script[at..].starts_with(';'))
}

/// Passes white space and comments between statements. Beeline also takes `#` there.
fn skip_blanks(script: &str, mut at: usize) -> Result<usize, Problem> {
    loop {
        let rest = script[at..].trim_start();
        at = script.len() - rest.len();
        match rest.as_bytes() {
            [b'-', b'-', ..] | [b'#', ..] => at = line_end(script, at),
            [b'/', b'*', ..] => at = comment_end(script, at)?,
            _ => return Ok(at),
        }
    }
}

/// Gives the statement's text, and the offset of what ended it.
fn read_statement(script: &str, start: usize) -> Result<(String, usize), Problem> {
    if script[start..].starts_with('!') {
        let end = script[start..].find([';', '\n']).map_or(script.len(), |length| start + length);
        return Ok((script[start..end].to_owned(), end));
    }
    let is_sql = !is_text_command(&script[start..]);
    let (bytes, mut text, mut at, mut copied) = (script.as_bytes(), String::new(), start, start);
    while at < bytes.len() && bytes[at] != b';' {
        let comment = match &bytes[at..] {
            [b'-', b'-', ..] => Some(line_end(script, at)),
            [b'/', b'*', next, ..] if is_sql && *next != b'+' => Some(comment_end(script, at)?),
            _ => None,
        };
        if let Some(end) = comment {
            text.push_str(&script[copied..at]);
            text.extend(bytes[at..end].iter().map(|&byte| if byte == b'\n' { '\n' } else { ' ' }));
            copied = end;
        }
        at = match &bytes[at..] {
            [b'\'' | b'"' | b'`', ..] => quote_end(script, at)?,
            [b'\\', b';', ..] => at + 2,
            _ => comment.unwrap_or(at + 1),
        };
    }
    Ok((text + &script[copied..at], at))
}

fn line_end(script: &str, at: usize) -> usize {
    script[at..].find('\n').map_or(script.len(), |length| at + length)
}

pub(super) fn comment_end(script: &str, at: usize) -> Result<usize, Problem> {
    let length = script[at + 2..].find("*/");
    length
        .map(|length| at + length + 4)
        .ok_or_else(|| Problem::new(Span::new(at, at + 2), "this comment is never closed"))
}

/// The offset after the quote that closes the one at `start`.
pub(super) fn quote_end(script: &str, start: usize) -> Result<usize, Problem> {
    let bytes = script.as_bytes();
    let quote = bytes[start];
    let mut at = start + 1;
    while at < bytes.len() {
        match &bytes[at..] {
            [b'\\', ..] if quote != b'`' => at += 2,
            [b'`', b'`', ..] if quote == b'`' => at += 2,
            [byte, ..] if *byte == quote => return Ok(at + 1),
            _ => at += 1,
        }
    }
    Err(Problem::new(Span::new(start, start + 1), "this quote is never closed"))
}
