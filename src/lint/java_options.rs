//! JVM options that keep a container from starting.
//!
//! Options may hold passwords, so a suggestion is for the faulty part alone. It is never certain: Hive accepts any
//! text here, and may have no use for the key.

use super::Rule;
use super::assignment::Assignment;
use super::flaw::Flaw;
use crate::rules::Severity;
use crate::settings::memory::mebibytes;

/// What word processors and blogs put in place of a hyphen.
const DASHES: [char; 5] = ['–', '—', '‑', '−', '－'];
const SIZED: [&str; 4] = ["-Xmx", "-Xms", "-Xmn", "-Xss"];

pub fn check(it: &Assignment) -> Option<Flaw> {
    if !["java.opts", "cmd-opts", "command-opts", "JavaOptions"].iter().any(|end| it.key.ends_with(end)) {
        return None;
    }
    // A launcher, a shell or a template fills in such a word.
    let is_complete = |word: &str| !word.contains('$') && !word.contains("{{");
    words(it.value).filter(|(_, word)| is_complete(word)).find_map(|(at, word)| option(at, word))
}

/// Each option, with its offset.
pub fn words(options: &str) -> impl Iterator<Item = (usize, &str)> {
    options.split_whitespace().map(|word| (word.as_ptr().addr() - options.as_ptr().addr(), word))
}

fn option(at: usize, word: &str) -> Option<Flaw> {
    let flaw = |message: &str, start: usize, end: usize| {
        Flaw::new(Rule::BadJvmOption, Severity::Error, format!("{message}, so the JVM will not start"))
            .in_part(at + start..at + end)
    };
    if let Some(rest) = word.strip_prefix(DASHES) {
        let message = "an option begins with a dash that is not a hyphen";
        return Some(flaw(message, 0, word.len() - rest.len()).suggest(Some('-')));
    }
    let second = |rest: &str| ["-Xm", "-XX:", "-Djava."].iter().filter_map(|start| rest.find(start)).min();
    if let Some(hyphen) = word.strip_prefix("-X").and_then(second).map(|it| it + "-X".len()) {
        return Some(flaw("two options have no blank between them", hyphen, hyphen + 1).suggest(Some(" -")));
    }
    // With a letter after it, such a flag is another one, of IBM's JVM.
    let sized = SIZED.iter().find_map(|flag| Some((flag, word.strip_prefix(flag)?)));
    if let Some((flag, size)) = sized.filter(|(_, size)| !size.starts_with(char::is_alphabetic)) {
        if !is_size(size) {
            let meant = size.trim_end_matches(['b', 'B']).trim_start_matches('=');
            let message = "a size is not a whole number followed by k, m or g";
            return Some(flaw(message, 0, word.len()).suggest(is_size(meant).then(|| format!("{flag}{meant}"))));
        }
        let is_tiny = *flag == "-Xmx" && mebibytes(size, 1) == Some(0);
        return is_tiny.then(|| flaw("the heap is below 1 MB, as -Xmx without a unit is in bytes", 0, word.len()));
    }
    is_malformed(word)
        .then(|| flaw("an option is not of the form -XX:+Name, -XX:-Name or -XX:Name=value", 0, word.len()))
}

fn is_size(text: &str) -> bool {
    mebibytes(text, 1).is_some() && !text.ends_with(['b', 'B'])
}

fn is_malformed(word: &str) -> bool {
    let Some(rest) = word.strip_prefix("-XX") else { return word.starts_with("XX:") || word.starts_with("Xmx") };
    let Some(flag) = rest.strip_prefix(':') else { return true };
    flag.starts_with(['+', '-']) == flag.contains('=')
        || !flag.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_alphabetic())
}
