//! Reads the quotes and expansions in a word with brush's parser.

use brush_parser::word::{self as brush, ParameterExpr, SpecialParameter, SubstringMatchKind, WordPiece};

use super::bounds;
use super::syntax::{self, Parsed};
use super::tree::{Change, Expansion, Node, Parameter, Piece, Word};
use crate::base::Span;
use crate::hql::Problem;
use crate::template::{Quoting, Traced};

/// Namespaces of Hive's own variables. The shell would take `${hiveconf:x}` for a substring, which nobody means.
const OF_HIVE: [&str; 4] = ["${hiveconf:", "${hivevar:", "${env:", "${system:"];

pub fn word(source: &Traced) -> Parsed<Word> {
    match source.text().contains(['\'', '"', '$', '`', '\\']) {
        true => read(source, brush::parse, false),
        false => Ok(Word(vec![text(source.clone().quoted(Quoting::Unsafe), false)])),
    }
}

pub fn document(body: &Traced, is_expanded: bool) -> Parsed<Word> {
    if is_expanded { read(body, brush::parse_heredoc, true) } else { Ok(Word(vec![text(body.clone(), true)])) }
}

/// The words in the brackets of an array.
pub fn elements(source: &Traced) -> Parsed<Word> {
    let inside = source.only(source.text().trim_start_matches('(').strip_suffix(')').unwrap_or(source.text()));
    let code = syntax::without_placeholders(&inside);
    let offsets: Vec<usize> = code.char_indices().map(|(at, _)| at).chain([code.len()]).collect();
    let tokens = brush_parser::uncached_tokenize_str(&code, &Default::default()).unwrap_or_default();
    let places = tokens.iter().filter(|it| matches!(it, brush_parser::Token::Word(..))).map(|it| it.location());
    let spans = places.filter_map(|it| Some(Span::new(*offsets.get(it.start.index)?, *offsets.get(it.end.index)?)));
    spans.map(|span| word(&inside.slice(span))).collect::<Parsed<_>>().map(list)
}

pub fn list(words: Vec<Word>) -> Word {
    let end = || Piece { expansion: Expansion::Break, is_quoted: false, origin: Span::default() };
    Word(words.into_iter().flat_map(|word| word.0.into_iter().chain([end()])).collect())
}

pub fn fixed(word: &str) -> Word {
    Word(vec![text(Traced::implied(word, Span::default()), true)])
}

pub fn unsplit(word: Word) -> Word {
    Word(word.0.into_iter().map(|piece| Piece { is_quoted: true, ..piece }).collect())
}

pub fn output_of(command: Node, origin: Span) -> Word {
    Word(vec![Piece { expansion: Expansion::Command(command), is_quoted: true, origin }])
}

fn text(text: Traced, is_quoted: bool) -> Piece {
    Piece { origin: text.origin(text.whole()), expansion: Expansion::Text(text), is_quoted }
}

type Grammar =
    fn(&str, &brush_parser::ParserOptions) -> Result<Vec<brush::WordPieceWithSource>, brush_parser::WordParseError>;

fn read(source: &Traced, grammar: Grammar, is_quoted: bool) -> Parsed<Word> {
    let problem = |message: &str| Problem::new(source.origin(Span::default()), message);
    let code = syntax::without_placeholders(source);
    if !bounds::fits_word(&code) {
        return Err(problem(bounds::TOO_DEEP));
    }
    let pieces = grammar(&code, &syntax::options())
        .map_err(|_| problem("a quote or backtick in this text is never closed; `bash -n` may say more"))?;
    let mut word = Word::default();
    pieces.iter().try_for_each(|piece| add(&mut word, piece, source, is_quoted))?;
    Ok(word)
}

fn add(word: &mut Word, piece: &brush::WordPieceWithSource, source: &Traced, is_quoted: bool) -> Parsed<()> {
    let own = source.slice(Span::new(piece.start_index, piece.end_index));
    let origin = own.origin(own.whole());
    let inside = |lead: usize, tail: usize| own.slice(Span::new(lead, own.text().len() - tail));
    let quoting = if is_quoted { Quoting::Expanding } else { Quoting::Unsafe };
    let (expansion, is_quoted) = match &piece.piece {
        WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
            word.0.extend(inner.is_empty().then(|| text(Traced::default(), true)));
            return inner.iter().try_for_each(|piece| add(word, piece, source, true));
        }
        WordPiece::Text(_) | WordPiece::TildeExpansion(_) => (Expansion::Text(joined(&own).quoted(quoting)), is_quoted),
        WordPiece::SingleQuotedText(_) => (Expansion::Text(inside(1, 1)), true),
        WordPiece::AnsiCQuotedText(_) => (Expansion::Text(unescaped(&inside(2, 1))), true),
        WordPiece::EscapeSequence(it) if it == "\\\n" => return Ok(()),
        WordPiece::EscapeSequence(_) => (Expansion::Text(inside(1, 0).implying(origin)), true),
        WordPiece::ParameterExpansion(_) if OF_HIVE.iter().any(|it| own.text().starts_with(it)) => {
            (Expansion::Text(own.quoted(quoting)), is_quoted)
        }
        WordPiece::ParameterExpansion(expression) => (parameter(expression, &own)?, is_quoted),
        WordPiece::CommandSubstitution(_) => (command(&inside(2, 1))?, is_quoted),
        WordPiece::BackquotedCommandSubstitution(_) => (command(&in_backticks(&inside(1, 1)))?, is_quoted),
        WordPiece::ArithmeticExpression(it) => (Expansion::Arithmetic(part(&own, &it.value)?), is_quoted),
    };
    word.0.push(Piece { expansion, is_quoted, origin });
    Ok(())
}

/// The shell reads a command in a word only when it gets there, and goes on if that fails.
fn command(source: &Traced) -> Parsed<Expansion> {
    match syntax::parse(source) {
        Ok(node) => Ok(Expansion::Command(node)),
        Err(problem) if super::names_client(source.text()) => Err(problem),
        Err(_) => Ok(Expansion::Unknown),
    }
}

/// Without each backslash that continues a line.
fn joined(text: &Traced) -> Traced {
    text.replaced(text.text().match_indices("\\\n").map(|(at, _)| (Span::new(at, at + 2), Traced::default())))
}

fn in_backticks(text: &Traced) -> Traced {
    escapes_replaced(text, |c| matches!(c, '$' | '`' | '\\').then_some(c))
}

/// As `$'..'`, `echo -e` and `printf` read backslashes.
pub fn unescaped(text: &Traced) -> Traced {
    escapes_replaced(text, |c| match c {
        'n' => Some('\n'),
        't' => Some('\t'),
        '\\' => Some(c),
        _ => None,
    })
}

fn escapes_replaced(text: &Traced, meaning: fn(char) -> Option<char>) -> Traced {
    let (mut characters, mut escapes) = (text.text().char_indices(), Vec::new());
    while let Some((at, _)) = characters.find(|(_, c)| *c == '\\') {
        if let Some(meant) = characters.next().and_then(|(_, c)| meaning(c)) {
            let span = Span::new(at, at + 2);
            escapes.push((span, Traced::implied(&meant.to_string(), text.origin(span))));
        }
    }
    text.replaced(escapes).quoted(Quoting::Unsafe)
}

/// The parser gives the parts of an expansion as strings, so each is looked up for its place.
fn part(whole: &Traced, text: &str) -> Parsed<Word> {
    let start = syntax::without_placeholders(whole).rfind(text).unwrap_or(0);
    word(&whole.slice(Span::new(start, start + text.len())))
}

fn parameter(expression: &ParameterExpr, own: &Traced) -> Parsed<Expansion> {
    use ParameterExpr as Form;
    let word = |text: &Option<String>| part(own, text.as_deref().unwrap_or_default());
    let trim = |pattern, is_at_end, is_longest| Ok(Change::Trim { pattern: word(pattern)?, is_at_end, is_longest });
    let (name, change) = match expression {
        _ if own.text().starts_with("${!") => return Ok(Expansion::Unknown),
        Form::Parameter { parameter, .. } | Form::IndicateErrorIfNullOrUnset { parameter, .. } => {
            (parameter, Change::None)
        }
        Form::UseDefaultValues { parameter, default_value, .. } => {
            (parameter, Change::Default { word: word(default_value)?, is_assigned: false })
        }
        Form::AssignDefaultValues { parameter, default_value, .. } => {
            (parameter, Change::Default { word: word(default_value)?, is_assigned: true })
        }
        Form::UseAlternativeValue { parameter, alternative_value, .. } => {
            (parameter, Change::Alternative(word(alternative_value)?))
        }
        Form::Substring { parameter, offset, length, .. } => {
            let length = length.as_ref().map(|it| part(own, &it.value)).transpose()?;
            (parameter, Change::Substring(part(own, &offset.value)?, length))
        }
        Form::ReplaceSubstring {
            match_kind: SubstringMatchKind::Prefix | SubstringMatchKind::Suffix,
            parameter,
            ..
        }
        | Form::ParameterLength { parameter, .. } => (parameter, Change::Other),
        Form::ReplaceSubstring { parameter, pattern, replacement, match_kind, .. } => {
            let is_everywhere = matches!(match_kind, SubstringMatchKind::Anywhere);
            (parameter, Change::Replace { pattern: part(own, pattern)?, with: word(replacement)?, is_everywhere })
        }
        Form::RemoveSmallestPrefixPattern { parameter, pattern, .. } => (parameter, trim(pattern, false, false)?),
        Form::RemoveLargestPrefixPattern { parameter, pattern, .. } => (parameter, trim(pattern, false, true)?),
        Form::RemoveSmallestSuffixPattern { parameter, pattern, .. } => (parameter, trim(pattern, true, false)?),
        Form::RemoveLargestSuffixPattern { parameter, pattern, .. } => (parameter, trim(pattern, true, true)?),
        Form::UppercasePattern { parameter, pattern: None, .. } => (parameter, Change::Upper),
        Form::LowercasePattern { parameter, pattern: None, .. } => (parameter, Change::Lower),
        _ => return Ok(Expansion::Unknown),
    };
    let name = match name {
        brush::Parameter::Positional(number) => Parameter::Named(number.to_string()),
        brush::Parameter::Special(SpecialParameter::AllPositionalParameters { .. }) => Parameter::All("@".into()),
        brush::Parameter::Special(special) => Parameter::Named(special.to_string()),
        brush::Parameter::Named(name) => Parameter::Named(name.clone()),
        brush::Parameter::NamedWithIndex { name, index } => Parameter::Element(name.clone(), part(own, index)?),
        brush::Parameter::NamedWithAllIndices { name, .. } => Parameter::All(name.clone()),
    };
    Ok(Expansion::Parameter(name, change))
}
