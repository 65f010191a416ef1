//! String functions.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use regex_lite::{Regex, RegexBuilder};

use crate::plan::expr::Function::*;
use crate::plan::expr::{Function, Value};

/// No partition value or constant worth folding is longer.
const LONGEST_RESULT: usize = 1 << 16;

/// Compiled patterns, kept so that a filter compiles each once and not for every partition.
#[derive(Default)]
pub struct Patterns(RefCell<HashMap<String, Option<Arc<Regex>>>>);

impl Patterns {
    /// None for Java's syntax that we lack, such as look-ahead.
    fn get(&self, pattern: String) -> Option<Arc<Regex>> {
        let compile = |pattern: &String| RegexBuilder::new(pattern).size_limit(1 << 20).build().ok().map(Arc::new);
        self.0.borrow_mut().entry(pattern).or_insert_with_key(compile).clone()
    }
}

pub(super) fn call(name: Function, values: &[Value], patterns: &Patterns) -> Option<Value> {
    let texts: Vec<Arc<str>> = values.iter().map(Value::as_text).collect::<Option<_>>()?;
    let texts: Vec<&str> = texts.iter().map(|text| &**text).collect();
    let number = |at: usize| values.get(at).and_then(Value::as_i64);
    let position = |text: &str, part: &str| text.find(part).map_or(0, |at| text[..at].chars().count() as i64 + 1);
    let text = match (name, texts.as_slice()) {
        (Like, [text, pattern]) => return Some(Value::Boolean(patterns.get(like(pattern))?.is_match(text))),
        (Rlike, [text, pattern]) => {
            return Some(Value::Boolean(patterns.get(pattern.to_string())?.is_match(text)));
        }
        (Length | CharLength, [text]) => {
            return Some(Value::Whole(text.chars().count() as i64));
        }
        (Instr, [text, part]) | (Locate, [part, text]) => {
            return Some(Value::Whole(position(text, part)));
        }
        (Concat, _) => texts.concat(),
        (ConcatWs, [separator, parts @ ..]) => parts.join(separator),
        (Upper, [text]) => text.to_uppercase(),
        (Lower, [text]) => text.to_lowercase(),
        (Trim, [text]) => text.trim_matches(' ').to_owned(),
        (Ltrim, [text]) => text.trim_start_matches(' ').to_owned(),
        (Rtrim, [text]) => text.trim_end_matches(' ').to_owned(),
        (Reverse, [text]) => text.chars().rev().collect(),
        (Replace, [text, old, new]) if text.len() * new.len() < LONGEST_RESULT => text.replace(old, new),
        (RegexpReplace, [text, pattern, new])
            if text.len() * new.len() < LONGEST_RESULT && !new.contains(['$', '\\']) =>
        {
            patterns.get(pattern.to_string())?.replace_all(text, *new).into_owned()
        }
        (RegexpExtract, [text, pattern, ..]) => {
            let found = patterns.get(pattern.to_string())?.captures(text);
            found
                .and_then(|groups| groups.get(number(2).unwrap_or(1) as usize))
                .map_or("", |group| group.as_str())
                .to_owned()
        }
        (Substr, [text, ..]) => substring(text, number(1)?, number(2).unwrap_or(i64::MAX)),
        (Lpad | Rpad, [text, _, fill]) => {
            let width = usize::try_from(number(1)?).ok().filter(|&width| width < LONGEST_RESULT)?;
            let kept: String = text.chars().take(width).collect();
            let padding: String = fill.chars().cycle().take(width - kept.chars().count()).collect();
            if name == Lpad { padding + &kept } else { kept + &padding }
        }
        _ => return None,
    };
    (text.len() < LONGEST_RESULT).then(|| Value::Text(text.into()))
}

/// Positions count from 1, with 0 the same as 1, or back from the end if negative.
fn substring(text: &str, start: i64, length: i64) -> String {
    let count = text.chars().count() as i64;
    let skip = if start < 0 { count.saturating_add(start) } else { (start - 1).max(0) };
    if skip < 0 { String::new() } else { text.chars().skip(skip as usize).take(length.max(0) as usize).collect() }
}

fn like(pattern: &str) -> String {
    let mut regex = String::from("(?s)^");
    let mut letters = pattern.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '%' => regex.push_str(".*"),
            '_' => regex.push('.'),
            _ => {
                let escaped = if letter == '\\' { letters.next_if(|next| "%_".contains(*next)) } else { None };
                regex.push_str(&regex_lite::escape(&escaped.unwrap_or(letter).to_string()));
            }
        }
    }
    regex + "$"
}
