//! Cuts a statement into tokens.

use super::Problem;
use crate::base::Span;

/// Room for an `IN` list of 200,000 values.
const MOST_TOKENS: usize = 500_000;
/// Longest first.
const SYMBOLS: [&str; 29] = [
    "<=>", "<=", ">=", "<>", "!=", "==", "||", "&&", "(", ")", "[", "]", ",", ".", ":", "=", "<", ">", "+", "-", "*",
    "/", "%", "&", "|", "^", "~", "!", "?",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword or a name.
    Word,
    /// A name in backticks.
    QuotedName,
    Number,
    Text,
    Symbol,
    /// `/*+ .. */`
    Hint,
    /// `${name}`
    Variable,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

pub fn tokenize(text: &str) -> Result<Vec<Token>, Problem> {
    let (tokens, fault) = tokenize_until_fault(text);
    fault.map_or(Ok(tokens), Err)
}

pub fn tokenize_until_fault(text: &str) -> (Vec<Token>, Option<Problem>) {
    let mut tokens = Vec::new();
    let fault = add_tokens(text, &mut tokens).err();
    (tokens, fault)
}

fn add_tokens(text: &str, tokens: &mut Vec<Token>) -> Result<(), Problem> {
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        // In `t.1st`, the dot belongs to the name before it.
        let follows_name = tokens.last().is_some_and(|last| {
            last.span.end == start && (matches!(last.kind, Kind::Word | Kind::QuotedName) || last.span.of(text) == ")")
        });
        let (kind, end) = match rest.as_bytes() {
            _ if first.is_whitespace() => (None, start + first.len_utf8()),
            [b'-', b'-', ..] => (None, start + rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', b'+', ..] => (Some(Kind::Hint), comment_end(text, start)?),
            [b'/', b'*', ..] => (None, comment_end(text, start)?),
            [b'\'' | b'"', ..] => (Some(Kind::Text), quote_end(text, start)?),
            [b'`', ..] => (Some(Kind::QuotedName), quote_end(text, start)?),
            [b'0'..=b'9', ..] => number_or_word(rest, start),
            [b'.', b'0'..=b'9', ..] if !follows_name => number_or_word(rest, start),
            [b'$', b'{', ..] if let Some(length) = variable_length(rest) => (Some(Kind::Variable), start + length),
            [byte, ..] if is_word_byte(*byte) => (Some(Kind::Word), start + word_length(rest)),
            _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (Some(Kind::Symbol), start + symbol.len()),
                None => return Err(stray(first, start)),
            },
        };
        tokens.extend(kind.map(|kind| Token { kind, span: Span::new(start, end) }));
        if tokens.len() > MOST_TOKENS {
            return Err(Problem::new(
                Span::new(start, end),
                "this statement is longer than the limit of 500,000 tokens",
            ));
        }
        start = end;
    }
    tokens.push(Token { kind: Kind::End, span: Span::new(text.len(), text.len()) });
    Ok(())
}

/// The offset after the block comment at `start`. In Hive's lexer such comments nest.
pub fn comment_end(text: &str, start: usize) -> Result<usize, Problem> {
    let (mut at, mut depth) = (start, 0);
    while at < text.len() {
        match &text.as_bytes()[at..] {
            [b'*', b'/', ..] if depth == 1 => return Ok(at + 2),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    Err(Problem::new(Span::new(start, start + 2), "this comment is never closed"))
}

/// The offset after the quote that closes the one at `start`.
pub fn quote_end(text: &str, start: usize) -> Result<usize, Problem> {
    let bytes = text.as_bytes();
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

fn stray(character: char, at: usize) -> Problem {
    let hint = match character {
        '‘' | '’' | '“' | '”' => "; use straight quotes",
        '（' | '）' | '，' | '；' | '＝' => "; use its ASCII form",
        _ if character.is_alphabetic() => "; put the name in backticks",
        _ => "",
    };
    let span = Span::new(at, at + character.len_utf8());
    Problem::new(span, format!("HiveQL has no `{character}` (U+{:04X}) outside quotes{hint}", character as u32))
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn variable_length(text: &str) -> Option<usize> {
    let name = text[2..].bytes().take_while(|&byte| is_word_byte(byte) || b".:-@+".contains(&byte)).count();
    text[2 + name..].starts_with('}').then_some(name + 3)
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| is_word_byte(byte)).count()
}

/// A name may begin with digits, as in `7day`.
fn number_or_word(rest: &str, start: usize) -> (Option<Kind>, usize) {
    let bytes = rest.as_bytes();
    let digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits(0);
    if bytes.get(end) == Some(&b'.') {
        end = digits(end + 1);
    }
    match &bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end = digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end = digits(end + 2),
        _ => {}
    }
    let suffix = &rest[end..end + word_length(&rest[end..])];
    match suffix.to_ascii_uppercase().as_str() {
        "" | "L" | "S" | "Y" | "BD" | "D" | "F" => (Some(Kind::Number), start + end + suffix.len()),
        _ if word_length(rest) > end => (Some(Kind::Word), start + word_length(rest)),
        _ => (Some(Kind::Number), start + end),
    }
}

/// The value of a string literal, with Hive's escapes (`BaseSemanticAnalyzer.unescapeSQLString`).
pub fn unquote(literal: &str) -> String {
    let mut value = String::with_capacity(literal.len());
    let mut rest = &literal[1..literal.len() - 1];
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        let coded = |digits: std::ops::Range<usize>, radix| {
            let code = u32::from_str_radix(escape.get(digits.clone())?, radix).ok()?;
            Some((char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), digits.end))
        };
        let first = escape.chars().next().unwrap_or('\\');
        let simple = match first {
            '0' => '\0',
            'b' => '\x08',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'Z' => '\x1a',
            other => other,
        };
        let (character, length) = match first {
            'u' => coded(1..5, 16),
            '0' | '1' => coded(0..3, 8),
            _ => None,
        }
        .unwrap_or((simple, first.len_utf8()));
        // LIKE needs these two to stay escaped.
        if matches!(first, '%' | '_') {
            value.push('\\');
        }
        value.push(character);
        rest = escape.get(length..).unwrap_or_default();
    }
    value + rest
}
