//! Refuses nesting on which the parser, which backtracks, would take exponential time.

use brush_parser::Token;

const DEEPEST_BLOCK: usize = 64;
/// For the forms that the parser reads more than once.
const DEEPEST_RETRIED: usize = 6;
const LONGEST_TEST: usize = 256;
/// The tokenizer takes a level of the stack for each that is open.
const MOST_EXPANSIONS: usize = 20_000;

pub const TOO_DEEP: &str = "this is past the limit of 64 nested blocks, 6 nested subshells, cases or expansions, or \
                            20,000 expansions; simplify it";

pub fn fits_text(code: &str) -> bool {
    code.as_bytes().windows(2).filter(|pair| matches!(pair, [b'$', b'(' | b'{' | b'['])).count() <= MOST_EXPANSIONS
}

/// The token at which the nesting gets too deep.
pub fn too_deep(tokens: &[Token]) -> Option<&Token> {
    // For each open block, the word that ends it and the number of its first token.
    let mut open: Vec<(&str, usize)> = Vec::new();
    let (mut starts_command, mut is_function) = (true, false);
    for (at, token) in tokens.iter().enumerate() {
        let (text, is_operator) = (token.to_str(), matches!(token, Token::Operator(..)));
        let end = match text {
            "(" => Some(")"),
            "{" if is_function => Some("function"),
            "{" => Some("}"),
            _ if !starts_command => None,
            "if" => Some("fi"),
            "case" => Some("esac"),
            "for" | "while" | "until" => Some("done"),
            "coproc" => Some("coproc"),
            "[[" => Some("]]"),
            _ => None,
        };
        let closes = |end: &str| end == text || end == "function" && text == "}";
        match (end, open.last()) {
            (_, Some(&("]]", start))) if at - start > LONGEST_TEST => return Some(token),
            (Some(end), _) => open.push((end, at)),
            (_, Some((end, _))) if closes(end) && (starts_command || is_operator || text == "]]") => _ = open.pop(),
            _ => {}
        }
        let retried = || open.iter().filter(|(end, _)| matches!(*end, ")" | "esac" | "function" | "coproc")).count();
        if end.is_some() && (open.len() > DEEPEST_BLOCK || retried() > DEEPEST_RETRIED) {
            return Some(token);
        }
        is_function = text == "function" || is_function && text != "{";
        let leads = ["if", "then", "else", "elif", "while", "until", "do", "!", "time", "coproc", "fi", "done", "}"];
        starts_command = is_operator || text == "{" || starts_command && leads.contains(&text);
    }
    None
}

/// Whether the expansions of a word or here-document nest shallowly, and leave few brackets open.
pub fn fits_word(word: &str) -> bool {
    // For each open bracket or quote, the byte that ends it and whether it is read twice.
    let mut open: Vec<(u8, bool)> = Vec::new();
    let (bytes, mut at, mut retried) = (word.as_bytes(), 0, 0);
    while at < bytes.len() {
        let closing = |byte: u8| if byte == b'(' { b')' } else { byte + 2 };
        let inside = open.last().map(|(end, _)| *end);
        let is_code = inside.is_some_and(|it| it != b'"');
        match &bytes[at..] {
            [b'\\', ..] => at += 1,
            [b'$', bracket @ (b'(' | b'{' | b'['), ..] => {
                open.push((closing(*bracket), true));
                (at, retried) = (at + 1, retried + 1);
            }
            [byte, ..] if inside == Some(*byte) => retried -= usize::from(open.pop().is_some_and(|it| it.1)),
            [b'\'', rest @ ..] if is_code => at += rest.iter().position(|&it| it == b'\'').map_or(0, |it| it + 1),
            [b'"', ..] if is_code => open.push((b'"', false)),
            [bracket @ (b'(' | b'['), ..] if is_code => open.push((closing(*bracket), false)),
            _ => {}
        }
        if retried > DEEPEST_RETRIED || open.len() > DEEPEST_BLOCK {
            return false;
        }
        at += 1;
    }
    open.len() <= DEEPEST_RETRIED
}
