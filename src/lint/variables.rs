//! References that nothing gives a value.
//!
//! In a site file Hadoop fills `${name}` from Java's system properties, then from any key of any file, its built-in
//! defaults included. What is left may still be filled by the shell that starts a container. We see few of these.

use super::Rule;
use super::assignment::Assignment;
use super::flaw::Flaw;
use crate::base::secret::is_secret;
use crate::rules::Severity;
use crate::settings::{Settings, keys};

const RULE: Rule = Rule::UnresolvedVariable;
/// Of a script's variables, for a near miss.
const MOST_COMPARED: usize = 200;
/// The starts of Java's own properties, of those that Hadoop's and Hive's launchers pass, and of Hadoop's keys.
const SUPPLIED: [&str; 19] = [
    "system:",
    "env:",
    "env.",
    "user.",
    "java.",
    "os.",
    "file.",
    "path.",
    "line.",
    "sun.",
    "hdp.",
    "hadoop.",
    "yarn.",
    "mapred.",
    "mapreduce.",
    "fs.",
    "dfs.",
    "io.",
    "ipc.",
];
/// How vendors' launchers name their own properties.
const LIKELY_ENDS: [&str; 4] = [".version", ".home", ".home.dir", ".log.dir"];

/// For a property of a site file, whose value stands in the file as `written`.
pub fn check(it: &Assignment, written: &str) -> Option<Flaw> {
    let needs_value = !is_free_text(it);
    if needs_value && written.contains("{{") {
        return Some(Flaw::new(RULE, Severity::Info, "this is a template's placeholder, so the value is not checked"));
    }
    let is_supplied = |name: &str| {
        let is_of_shell = name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
        is_of_shell && !needs_value
            || SUPPLIED.iter().any(|start| name.starts_with(start))
            || keys::declared(it.release, name).is_some()
    };
    // A name that came with another key's value is reported there. In a password, it is part of the secret.
    let is_own = |name: &str| references(written).any(|own| own == name) && !is_secret(it.key);
    let name = references(it.value).find(|name| is_own(name) && !is_supplied(name))?;
    let is_ours = it.key.starts_with("hive.") || it.key.starts_with("tez.");
    let is_doubtful = needs_value || is_ours && !LIKELY_ENDS.iter().any(|end| name.ends_with(end));
    let message = format!("nothing here gives ${{{name}}} a value; another site file or a Java system property must");
    Some(Flaw::new(RULE, if is_doubtful { Severity::Warning } else { Severity::Info }, message))
}

/// Whether a value must be filled in before anything can be said of it.
pub fn is_incomplete(it: &Assignment) -> bool {
    !is_free_text(it) && (references(it.value).next().is_some() || it.value.contains("{{"))
}

fn is_free_text(it: &Assignment) -> bool {
    keys::declared(it.release, keys::canonical(it.key))
        .is_none_or(|key| key.ty == "string" && matches!(key.constraint, "" | "directory writable"))
}

fn references(value: &str) -> impl Iterator<Item = &str> {
    value.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// For a script's `${name}` that has no value. The caller usually gives one, so that alone is no fault. It is one if
/// the script has a value under another namespace, or under nearly the same name.
pub fn misnamed(name: &str, settings: &Settings) -> Option<Flaw> {
    let (namespace, plain) = name.split_once(':').unwrap_or(("hivevar", name));
    // To have other digits is to be another variable.
    let letters = |name: &str| name.to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
    let is_slip = |other: &&str| {
        other.eq_ignore_ascii_case(plain)
            || plain.len() > 5
                && other.get(..1) == plain.get(..1)
                && strsim::osa_distance(&letters(other), &letters(plain)) == 1
    };
    let mut variables = settings.variable_names().take(MOST_COMPARED).filter(|_| plain.len() < 100);
    let meant = match namespace {
        "hiveconf" => format!("hivevar:{}", variables.find(|it| *it == plain)?),
        "hivevar" if settings.is_set_by_statement(plain) => format!("hiveconf:{plain}"),
        "hivevar" => name.replace(plain, variables.find(is_slip).filter(|it| *it != plain)?),
        _ => return None,
    };
    let message =
        format!("nothing here gives ${{{name}}} a value, but ${{{meant}}} has one; Hive leaves the first as text");
    Some(Flaw::new(RULE, Severity::Warning, message).suggest(Some(format!("${{{meant}}}"))))
}
