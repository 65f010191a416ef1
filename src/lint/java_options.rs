//! JVM options that keep a container from starting.

use super::{Assignment, Flaw};
use crate::rules::Severity;
use crate::settings::memory::mebibytes;

/// What word processors and blogs put in place of a hyphen.
const DASHES: [char; 5] = ['–', '—', '‑', '−', '－'];
const SIZED: [&str; 4] = ["-Xmx", "-Xms", "-Xmn", "-Xss"];

pub fn check(it: &Assignment) -> Option<Flaw> {
    if !["java.opts", "cmd-opts", "JavaOptions"].iter().any(|end| it.key.ends_with(end)) {
        return None;
    }
    let flaw =
        |message: &str| Flaw::new("bad-jvm-option", Severity::Error, format!("{message}, so the JVM will not start"));
    let words = || it.value.split_whitespace();
    let mended = |mend: &dyn Fn(&str) -> String| words().map(mend).collect::<Vec<_>>().join(" ");
    if words().any(|word| word.starts_with(DASHES)) {
        let hyphenate = |word: &str| word.strip_prefix(DASHES).map_or(word.to_owned(), |rest| format!("-{rest}"));
        return Some(flaw("an option begins with a dash that is not a hyphen").correct(mended(&hyphenate)));
    }
    let is_run_together =
        |word: &str| word.starts_with("-X") && ["-Xm", "-XX:", "-Djava."].iter().any(|next| word[1..].contains(next));
    if words().any(is_run_together) {
        let part = |word: &str| {
            if is_run_together(word) {
                format!("-{}", word[1..].replace("-X", " -X").replace("-Djava.", " -Djava."))
            } else {
                word.to_owned()
            }
        };
        return Some(flaw("two options have no blank between them").correct(mended(&part)));
    }
    let is_bad_size = |word: &str| {
        SIZED
            .iter()
            .filter_map(|flag| word.strip_prefix(flag))
            .any(|size| mebibytes(size, 1).is_none() || size.ends_with(['b', 'B']))
    };
    if words().any(is_bad_size) {
        let trim = |word: &str| {
            if is_bad_size(word) { word.trim_end_matches(['b', 'B']).replace('=', "") } else { word.to_owned() }
        };
        let meant = Some(mended(&trim)).filter(|meant| !meant.split(' ').any(is_bad_size));
        return Some(flaw("a size is not a whole number followed by k, m or g").suggest(meant));
    }
    if words().any(|word| word.strip_prefix("-Xmx").and_then(|size| mebibytes(size, 1)) == Some(0)) {
        return Some(flaw("-Xmx without a unit is in bytes"));
    }
    let is_malformed = |word: &str| {
        let Some(rest) = word.strip_prefix("-XX") else { return word.starts_with("XX:") || word.starts_with("Xmx") };
        let Some(flag) = rest.strip_prefix(':') else { return true };
        flag.starts_with(['+', '-']) == flag.contains('=')
            || !flag.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_alphabetic())
    };
    words().any(is_malformed).then(|| flaw("an option is not of the form -XX:+Name, -XX:-Name or -XX:Name=value"))
}
