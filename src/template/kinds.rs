//! Tells a shell script and a template from HiveQL, and from what a client printed.

use std::path::Path;

use crate::hql;

/// How shell scripts begin, and neither HiveQL nor a client's output does.
const SHELL_STARTS: [&str; 10] = [". ", "cd ", "echo ", "if ", "for ", "while ", "case ", "function ", "read ", "cat "];

/// By its name, its first line, or a start that is no HiveQL and a line that calls Hive.
pub fn is_shell(name: &str, text: &str) -> bool {
    let is_hiveql =
        |first: &str| hql::begins_statement(hql::keyword(first)) || first.starts_with(['-', '(', '!', '{', '/']);
    let may_be = |first: &str| begins_as_shell(first) || calls_client(first) || !is_hiveql(first);
    is_declared_shell(name, text) || code(text).next().is_some_and(may_be) && code(text).any(calls_client)
}

/// Whether a text is surely a wrapper or a template, though some of its lines look like a client's output.
pub fn is_evident(name: &str, text: &str) -> bool {
    let goes_on = |first: &str| calls_client(first) && (first.contains("<<") || first.matches('"').count() % 2 == 1);
    is_declared_shell(name, text)
        || code(text).next().is_some_and(|first| begins_as_shell(first) || goes_on(first)) && is_shell(name, text)
        || code(text).any(|line| ["{{", "{%", "{#"].iter().any(|tag| line.starts_with(tag)))
}

/// Whether a shell script may call Hive.
pub fn holds_hive(_name: &str, text: &str) -> bool {
    names_client(text)
}

/// Also within a longer name, such as `runHive`.
pub(super) fn names_client(text: &str) -> bool {
    let names = |line: String| ["hive", "beeline", "hql"].iter().any(|it| line.contains(it));
    code(text).any(|line| names(line.to_lowercase().replace("archive", "")))
}

fn code(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// People also write `#/bin/bash`, or a full-width `!`.
fn is_declared_shell(name: &str, text: &str) -> bool {
    let extension = Path::new(name).extension().and_then(|it| it.to_str()).unwrap_or_default();
    let first = text.trim_start().lines().next().unwrap_or_default();
    matches!(extension, "sh" | "bash" | "ksh" | "zsh")
        || first.starts_with('#') && first.contains("bin/") && first.split_whitespace().any(|it| it.ends_with("sh"))
}

fn begins_as_shell(first: &str) -> bool {
    let word = hql::keyword(first);
    let is_shared =
        ["set -e", "set -x", "set -u", "set -o", "source ", "export "].iter().any(|it| first.starts_with(it));
    !word.is_empty() && (first[word.len()..].starts_with('=') || first[word.len()..].starts_with("()"))
        || is_shared && !first.ends_with(';')
        || SHELL_STARTS.iter().any(|it| first.starts_with(it))
}

fn calls_client(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_client = |word: &str| {
        let name = word.rsplit(['/', '(', '`', '|']).next().unwrap_or(word).to_lowercase();
        matches!(name.as_str(), "hive" | "beeline") || name.contains('$') && names_client(&name)
    };
    let has_flag = |pair: &[&str]| is_client(pair[0]) && pair[1].starts_with(['-', '<']) && pair[1] != "--";
    let is_piped = |pair: &[&str]| pair[0].ends_with('|') && is_client(pair[1]);
    !line.starts_with("--") && words.windows(2).any(|pair| has_flag(pair) || is_piped(pair))
        || line.starts_with("hive<<")
}
