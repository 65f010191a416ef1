//! Names and values on their way into messages and HiveQL.

use std::borrow::Cow;

use regex_lite::Regex;

/// Compiles a pattern of our own.
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Text with its control characters spelt out, so that it can neither steer a terminal nor start a new line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Up to three candidates that `name` could be a slip for, nearest first.
pub fn near_names<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let name = name.to_lowercase();
    let allowed = (name.len() / 3).clamp(1, 3);
    let mut near: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter_map(|candidate| {
            let is_part = name.len() > 3 && candidate.contains(&name);
            let is_close = candidate.len().abs_diff(name.len()) <= allowed;
            let distance = if is_close { strsim::osa_distance(&name, &candidate.to_lowercase()) } else { usize::MAX };
            (distance <= allowed || is_part).then_some((distance, candidate))
        })
        .collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(3).map(|(_, candidate)| candidate).collect()
}

/// ``; did you mean `a` or `b`?``, or nothing.
pub fn did_you_mean(near: &[impl AsRef<str>]) -> String {
    let names: Vec<String> = near.iter().map(|name| format!("`{}`", name.as_ref())).collect();
    if names.is_empty() { String::new() } else { format!("; did you mean {}?", names.join(" or ")) }
}

/// `a, b, c and 4 more`.
pub fn first_few(names: &[impl AsRef<str>], shown: usize) -> String {
    let first: Vec<&str> = names.iter().take(shown).map(AsRef::as_ref).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// A name in backticks, which also keeps a reserved word a name.
pub fn quote_name(name: &str) -> String {
    format!("`{}`", printable(name).replace('`', "``"))
}

/// A HiveQL string literal on one line. Hive's clients cut scripts at `;`, strip `--` and fill in `${..}` before
/// they look at quotes, so those characters are written as octal escapes.
pub fn quote_string(value: &str) -> String {
    let mut literal = String::from("'");
    for c in value.chars() {
        match c {
            '\\' => literal.push_str("\\134"),
            '-' if literal.ends_with('-') => literal.push_str("\\055"),
            '\'' | '"' | '`' | ';' | '$' | '\0'..='\x1f' | '\x7f' => literal.push_str(&format!("\\{:03o}", c as u32)),
            _ if c.is_control() => literal.push_str(&format!("\\u{:04x}", c as u32)),
            _ => literal.push(c),
        }
    }
    literal + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\nb\u{202e}é"), "a\\u{1b}[2J\\nb\\u{202e}é");
    }

    #[test]
    fn near_names_are_slips_or_longer_names() {
        assert_eq!(near_names("Ordres", ["items", "big_ordres_v2", "orders"]), ["orders", "big_ordres_v2"]);
        assert!(near_names("x", ["orders"]).is_empty());
    }
}
