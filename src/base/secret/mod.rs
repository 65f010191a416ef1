//! Keeps credentials out of reports and snapshots.
//!
//! No list can name every secret, so a value is hidden unless it is known to be harmless: by its form, as numbers and
//! heap sizes are, or by its key, as a queue's name is. A key that sounds like a secret hides even a number.

mod address;
mod options;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Span;
use super::text::pattern;

pub const HIDDEN: &str = "<hidden>";

const SECRET_WORDS: [&str; 17] = [
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "token",
    "credential",
    "accesskey",
    "accountkey",
    "apikey",
    "privatekey",
    "encryptionkey",
    "saskey",
    "jaas",
    "authorizationheader",
    "userinfo",
    "connectionstring",
];
const SECRET_ENDINGS: [&str; 6] = ["pass", "pw", "pin", "key", "auth", "sig"];
/// Parameters of tables and SerDes that describe the data, and keys whose values are names.
const DESCRIPTIVE_KEYS: [&str; 47] = [
    "UPDATED_BY_CRAWLER",
    "avro.schema.literal",
    "current-snapshot-summary",
    "hbase.columns.mapping",
    "hbase.table.name",
    "kafka.topic",
    "spark.sql.create.version",
    "uuid",
    "COLUMN_STATS_ACCURATE",
    "EXTERNAL",
    "classification",
    "columns",
    "columns.types",
    "comment",
    "compressionType",
    "current-schema",
    "default-partition-spec",
    "escapeChar",
    "file.encoding",
    "hdp.version",
    "hive.conf.hidden.list",
    "hive.conf.restricted.list",
    "hive.metastore.catalog.default",
    "hoodie.query.as.ro.table",
    "last_modified_by",
    "orc.bloom.filter.columns",
    "orc.compress",
    "parquet.compression",
    "quoteChar",
    "separatorChar",
    "serialization.encoding",
    "serialization.format",
    "serialization.null.format",
    "spark.master",
    "spark.sql.sources.provider",
    "storage_handler",
    "table_type",
    "transactional_properties",
    "typeOfData",
    "user.timezone",
    "write.avro.compression-codec",
    "write.delete.mode",
    "write.format.default",
    "write.merge.mode",
    "write.metadata.metrics.default",
    "write.update.mode",
    "write.parquet.compression-codec",
];
/// A key of one of Hive's own systems that ends so holds a name, a class, a choice or a path.
const SYSTEMS: [&str; 12] =
    ["hive.", "metastore.", "tez.", "mapred", "yarn.", "hadoop.", "dfs.", "fs.", "io.", "spark.", "log4j", "java."];
const DESCRIPTIVE_ENDINGS: [&str; 24] = [
    "authentication",
    "class",
    "classes",
    "codec",
    "codecs",
    "dir",
    "dirs",
    "engine",
    "format",
    "framework.name",
    "hooks",
    "impl",
    "level",
    "manager",
    "mode",
    "path",
    "policy",
    "principal",
    "protection",
    "queue",
    "queue.name",
    "queuename",
    "strategy",
    "type",
];
const UNITS: &str = "[kmgtp]i?b?|b|bytes|[fdl]|[mun]?s(?:ec)?|seconds?|min(?:utes?)?|h(?:ours?)?|days?|%";

/// Whether a setting or parameter of this name holds a credential.
pub fn is_secret(key: &str) -> bool {
    let squeezed = key.to_ascii_lowercase().replace(['.', '_', '-'], "");
    let last = key.rsplit(['.', '_', '-', ':']).next().unwrap_or_default();
    SECRET_WORDS.iter().any(|word| squeezed.contains(word))
        || key.starts_with("fs.azure.sas.")
        || SECRET_ENDINGS.iter().any(|ending| last.eq_ignore_ascii_case(ending))
}

/// The value of a setting or parameter, with a mark in place of each part that is not known to be harmless.
pub fn redact(key: &str, value: String) -> String {
    let hidden = unknown_parts(key, &value);
    if hidden.is_empty() { value } else { without(&value, &hidden) }
}

/// The parts of a value that are not known to be harmless, in order.
pub fn unknown_parts(key: &str, value: &str) -> Vec<Span> {
    let Some(all) = Span::trimmed(value) else { return Vec::new() };
    let text = all.of(value);
    let parts = match () {
        () if key == "comment" => inline_secrets(text),
        () if describes_data(key) || is_reference(text) => Vec::new(),
        () if is_secret(key) => return vec![all],
        () if is_scalar(text) => Vec::new(),
        () if key.ends_with("env") || key.ends_with("env-list") => options::in_environment(text, is_harmless),
        () if address::is_one(text) || key == "location" || key.ends_with("metadata_location") => {
            address::unknown_parts(text)
        }
        () if options::are_java_options(key, text) => options::in_java_options(text, is_harmless),
        () if is_descriptive(key) && text.chars().all(is_of_name) => Vec::new(),
        () => return vec![all],
    };
    parts.into_iter().map(|part| part.shifted(all.start)).collect()
}

/// `text` with a mark in place of each of `hidden`, which are in order.
pub fn without(text: &str, hidden: &[Span]) -> String {
    let (mut shown, mut copied) = (String::new(), 0);
    for part in hidden {
        shown.extend([&text[copied..part.start], HIDDEN]);
        copied = part.end;
    }
    shown + &text[copied..]
}

/// Prose that must stay readable, such as a server's message. Addresses and `name=value` pairs are cut down in it.
pub fn redact_text(text: &str) -> Cow<'_, str> {
    let hidden = inline_secrets(text);
    if hidden.is_empty() { Cow::Borrowed(text) } else { Cow::Owned(without(text, &hidden)) }
}

fn inline_secrets(text: &str) -> Vec<Span> {
    static FOUND: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?:jdbc:|[A-Za-z][\w+.-]*://)\S+|([\w.-]+)(?:['"]?\s*=|"\s*:)\s*("[^"]*"|'[^']*'|\{[^}]*\}|\S+)"#)
    });
    let (mut hidden, mut from) = (Vec::new(), 0);
    while let Some(found) = FOUND.captures_at(text, from) {
        let whole = found.get(0).map_or(Span::default(), |it| Span::new(it.start(), it.end()));
        from = whole.end;
        match found.get(1).zip(found.get(2)) {
            Some((name, value)) if is_secret(name.as_str()) => hidden.push(Span::new(value.start(), value.end())),
            Some((_, value)) => from = value.start(),
            None => hidden.extend(address::unknown_parts(whole.of(text)).into_iter().map(|it| it.shifted(whole.start))),
        }
    }
    hidden
}

/// Whether a string of HiveQL is too plain to be a secret: a flag, a small number, a date or the format of one.
pub fn is_harmless_string(value: &str) -> bool {
    static PLAIN: LazyLock<Regex> = LazyLock::new(|| {
        let date = r"\d{4}[-/]\d\d(?:[-/]\d\d(?:[ T]\d\d(?::\d\d){0,2}(?:\.\d+)?)?)?|(?:19|20)\d{4}(?:\d\d)?";
        pattern(&format!(r"^(?:.{{0,2}}|-?\d{{1,4}}(?:\.\d+)?|{date}|(?:yy|MM|dd|HH|mm|ss|[-/:. ])+|true|false)$"))
    });
    PLAIN.is_match(value) || is_reference(value)
}

/// A number with or without a unit, or a boolean.
fn is_scalar(text: &str) -> bool {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"(?i)^[-+]?\d{{0,19}}\.?\d{{1,19}}(?:e[-+]?\d+)? ?(?:{UNITS})?$")));
    text.parse::<i64>().is_ok()
        || ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(text))
        || NUMBER.is_match(text)
}

/// `${name}` and nothing more. Hadoop's `${env.NAME:-fallback}` holds a value.
fn is_reference(text: &str) -> bool {
    let name = text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    name.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || "._:".contains(c)))
}

fn describes_data(key: &str) -> bool {
    DESCRIPTIVE_KEYS.contains(&key) || key.ends_with(".delim") || key.starts_with("spark.sql.sources.schema")
}

fn is_descriptive(key: &str) -> bool {
    SYSTEMS.iter().any(|system| key.starts_with(system)) && DESCRIPTIVE_ENDINGS.iter().any(|end| key.ends_with(end))
}

fn is_of_name(c: char) -> bool {
    c.is_alphanumeric() || "._-/:,@*${}".contains(c)
}

/// Of a value in a list of options. One that has no name is shown only if it is a variable.
/// Options within options are not followed.
fn is_harmless(name: Option<&str>, value: &str) -> bool {
    match name {
        Some(name) => !value.contains('=') && unknown_parts(name, value).is_empty(),
        None => value.is_empty() || is_reference(value),
    }
}

#[cfg(test)]
mod tests;
