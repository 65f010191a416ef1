//! What is harmless in a JVM's options and in a list of environment variables.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::Span;
use crate::base::text::pattern;

const PLAIN_VARIABLES: [&str; 7] =
    ["JAVA_HOME", "HADOOP_MAPRED_HOME", "HADOOP_COMMON_HOME", "LD_LIBRARY_PATH", "LANG", "LC_ALL", "TZ"];

/// Judges a value within the list, by its name if it has one.
type IsHarmless = fn(Option<&str>, &str) -> bool;

pub fn are_java_options(key: &str, text: &str) -> bool {
    key.ends_with("opts") || key.ends_with("Options") || text.starts_with("-X") || text.starts_with("-D")
}

/// Sizes and switches are shown, misspelt or not. So are the names of other options, with a value that is plain.
pub fn in_java_options(text: &str, is_harmless: IsHarmless) -> Vec<Span> {
    static SWITCH: LazyLock<Regex> = LazyLock::new(|| {
        let (size, flag) =
            (r"X(?:m[xsn]|ss)=?[\d.]*[A-Za-z]{0,2}", r"XX:?[-+]?\w+(?:=(?:[\d.]+[A-Za-z]{0,2}|true|false))?");
        pattern(&format!(r"^(?:[-–—‑−－]?(?:{size}|{flag}|server|client|d64|[ed]a|verbose:gc))+$"))
    });
    static NAMED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[-–—‑−－](?:D([\w.-]+)=|XX:\w+=|(?:Xloggc|Xlog|javaagent|agentlib|agentpath):)"));
    let mut hidden = Vec::new();
    for word in text.split_whitespace().filter(|word| !SWITCH.is_match(word)) {
        let named = NAMED.captures(word);
        let value = &word[named.as_ref().map_or(0, |it| it[0].len())..];
        let key = named.as_ref().and_then(|it| it.get(1)).map(|name| name.as_str());
        hidden.extend((!is_harmless(key, value)).then(|| Span::within(value, text)));
    }
    hidden
}

/// `NAME=value,NAME=value`
pub fn in_environment(text: &str, is_harmless: IsHarmless) -> Vec<Span> {
    let is_name = |name: &str| name.trim().chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    let hidden = |item: &str| match item.split_once('=').filter(|(name, value)| is_name(name) && !value.is_empty()) {
        Some((name, _)) if PLAIN_VARIABLES.contains(&name.trim()) => None,
        Some((name, value)) => (!is_harmless(Some(name.trim()), value)).then(|| Span::within(value, text)),
        None => Some(Span::within(item, text)),
    };
    text.split(',').filter(|item| !item.is_empty()).filter_map(hidden).collect()
}
