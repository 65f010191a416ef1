//! Tells a script from what a client printed, and frees a script of the banners that were copied with it.

use super::set_output::{is_printed_setting, may_hold_setting};
use super::transcript::Kind;
use crate::{hql, template};

/// Whether a text is what a client printed, or holds some of that.
pub fn is_output(name: &str, text: &str) -> bool {
    stray_lines(text).is_none_or(|lines| !lines.is_empty()) && !template::is_evident(name, text)
}

/// A script with blanks in place of the banners and log lines between its statements, so that offsets still hold.
/// None for a list of settings or the transcript of a session.
pub fn as_script(text: &str) -> Option<String> {
    stray_lines(text).map(|numbers| without_lines(text, &numbers))
}

/// With blanks in place of the lines that have these ascending numbers.
pub fn without_lines(text: &str, numbers: &[usize]) -> String {
    let blanked = |(line, number): (&str, usize)| match numbers.binary_search(&number) {
        Ok(_) => line.bytes().map(|byte| if b"\r\n".contains(&byte) { char::from(byte) } else { ' ' }).collect(),
        Err(_) => line.to_owned(),
    };
    text.split_inclusive('\n').zip(1..).map(blanked).collect()
}

/// The numbers of the lines between a script's statements that a client printed. None if it is no script.
fn stray_lines(text: &str) -> Option<Vec<usize>> {
    let (plain, mut stray) = (super::plain(text), Vec::new());
    let (mut has_statement, mut is_between, mut is_in_comment, mut is_asked) = (false, true, false, false);
    if is_vertical(&plain) {
        return None;
    }
    for (line, number) in plain.lines().map(str::trim).zip(1..) {
        let is_comment = is_in_comment || ["--", "#", "/*", "//"].iter().any(|start| line.starts_with(start));
        is_in_comment = (is_in_comment || line.starts_with("/*")) && !line.contains("*/");
        match Kind::of(line) {
            Kind::Blank => {}
            Kind::Prompted(..) if !is_comment => return None,
            _ if is_comment => {}
            _ if is_between && asks_for_settings(line) => is_asked = true,
            Kind::Noise if is_between => stray.push(number),
            Kind::Failure | Kind::Border if is_between => return None,
            _ if is_between && (is_asked || !has_statement) && is_printed_setting(line) => return None,
            _ if has_statement || starts_statement(line) => {
                (has_statement, is_between) = (true, line.split("--").next().unwrap_or(line).trim_end().ends_with(';'));
            }
            _ if may_hold_setting(line) && !line.ends_with(';') => return None,
            _ => has_statement = line.ends_with(';'),
        }
    }
    (has_statement || stray.is_empty()).then_some(stray)
}

fn starts_statement(line: &str) -> bool {
    hql::begins_statement(hql::keyword(line)) || line.starts_with('!')
}

/// `set -v;` or `set KEY;`, which may be echoed above its output, or the heading of that output.
fn asks_for_settings(line: &str) -> bool {
    let words: Vec<&str> = line.trim_end_matches(';').split_whitespace().take(3).collect();
    match words[..] {
        ["set" | "SET"] => true,
        ["set" | "SET", key] => !key.contains('=') && (key == "-v" || line.ends_with(';')),
        _ => false,
    }
}

/// Beeline's vertical format puts the name of the column before each row, and no row ends a statement.
fn is_vertical(text: &str) -> bool {
    let rows = text.lines().filter(|line| matches!(Kind::of(line.trim()), Kind::Other)).take(3);
    rows.filter(|row| row.starts_with("set  ") && !row.contains(';')).count() == 3
}
