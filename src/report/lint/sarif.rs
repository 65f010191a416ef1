//! The findings as SARIF 2.1.0, which code scanning reads.

use std::collections::BTreeSet;
use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Lint, LintFinding};
use crate::lint::Rule;
use crate::rules::Severity;

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

impl Lint {
    pub(crate) fn write_sarif(&self, out: &mut dyn Write) -> io::Result<()> {
        let used: BTreeSet<Rule> = self.findings.iter().filter_map(|it| Rule::named(it.rule)).collect();
        let rules: Vec<Value> =
            used.iter().map(|rule| json!({"id": rule.name(), "shortDescription": {"text": rule.summary()}})).collect();
        let notes = self.notes.iter().map(|note| json!({"level": "note", "message": message(note)}));
        let unread =
            self.unread.iter().map(|it| json!({"level": "error", "message": message(&format!("Not read: {it}"))}));
        let unjudged = self.unjudged().iter().map(|it| {
            json!({
                "level": "note",
                "message": message(&format!("Not judged: {}", it.reason)),
                "locations": locations(&it.file, json!({"startLine": it.line})),
            })
        });
        let log = json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {"name": "hivetune", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
                "columnKind": "unicodeCodePoints",
                "invocations": [{
                    "executionSuccessful": self.unread.is_empty(),
                    "toolExecutionNotifications": unread.chain(notes).chain(unjudged).collect::<Vec<_>>(),
                }],
                "results": self.findings.iter().map(result).collect::<Vec<_>>(),
            }],
        });
        serde_json::to_writer_pretty(&mut *out, &log)?;
        out.write_all(b"\n")
    }
}

fn result(it: &LintFinding) -> Value {
    let level = match it.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    };
    let region =
        json!({"startLine": it.line, "startColumn": it.column, "endLine": it.end.line, "endColumn": it.end.column});
    json!({
        "ruleId": it.rule,
        "level": level,
        "message": message(&it.message),
        "locations": locations(&it.file, region),
        "partialFingerprints": {"hivetune/v1": it.fingerprint},
    })
}

/// A viewer makes a link of `[text](target)`.
fn message(text: &str) -> Value {
    json!({"text": text.replace('[', "\\[").replace(']', "\\]")})
}

fn locations(file: &str, region: Value) -> Value {
    let scheme = if file.starts_with('/') { "file://" } else { "" };
    let uri = format!("{scheme}{}", utf8_percent_encode(file, NOT_IN_A_PATH));
    json!([{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}])
}
