//! Keeps credentials out of reports and snapshots. Values pass through here as they enter the program.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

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

/// Whether a setting or parameter of this name holds a credential.
pub fn is_secret(key: &str) -> bool {
    let squeezed = key.to_ascii_lowercase().replace(['.', '_', '-'], "");
    SECRET_WORDS.iter().any(|word| squeezed.contains(word))
        || key.starts_with("fs.azure.sas.")
        || key.rsplit(['.', '_', '-']).next().is_some_and(|last| last.eq_ignore_ascii_case("pass"))
}

/// The value of a setting or parameter, or a mark in its place.
pub fn redact(key: &str, value: String) -> String {
    if is_secret(key) {
        return HIDDEN.to_owned();
    }
    match redact_text(&value) {
        Cow::Borrowed(_) => value,
        Cow::Owned(cleaned) => cleaned,
    }
}

/// Hides credentials inside a text: `user:secret@` in a URI, and `password=..` in a JDBC URL, JVM options or JSON.
pub fn redact_text(text: &str) -> Cow<'_, str> {
    static INSIDE: LazyLock<Regex> = LazyLock::new(|| {
        let in_uri = r"(://[^/:@\s]*:)[^@\s]+(@)";
        let in_oracle_url = r"(jdbc:oracle:\w+:[^/@\s]+/)[^@\s]+(@)";
        let words = r"password|passwd|pwd|secret|token|(?:secret|access|account|api)[._-]?key|[?&]sig";
        let as_option = format!(r#"((?:{words})(?:['"]?\s*=|"\s*:)\s*)(?:"[^"]*"|'[^']*'|\{{[^}}]*\}}|[^\s;&]+)"#);
        pattern(&format!("(?i){in_uri}|{in_oracle_url}|{as_option}"))
    });
    // Most values are figures and paths, which need no search.
    let lower = text.to_ascii_lowercase();
    if !["@", "pass", "pwd", "secret", "token", "key", "sig="].iter().any(|sign| lower.contains(sign)) {
        return Cow::Borrowed(text);
    }
    INSIDE.replace_all(text, format!("${{1}}${{3}}${{5}}{HIDDEN}${{2}}${{4}}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_hidden_wherever_they_stand() {
        for (key, value) in [
            ("hive.sql.dbcp.password", "FAKE"),
            ("fs.s3a.access.key", "FAKE"),
            ("es.net.http.auth.pass", "FAKE"),
            ("kafka.consumer.sasl.jaas.config", "x required FAKE;"),
            ("location", "s3a://AKIA:FA/KE+FAKE@bucket/path"),
            ("mongo.uri", "mongodb://etl:FAKE@db.invalid/x"),
            ("hive.sql.jdbc.url", "jdbc:mysql://db.invalid/x?user=etl&Password=FAKE&ssl=true"),
            ("hive.sql.jdbc.url", "jdbc:oracle:thin:etl/FAKE@db.invalid:1521/x"),
            ("hive.tez.java.opts", "-Xmx1g -Djavax.net.ssl.trustStorePassword=FAKE"),
            ("options", r#"{"api_key": "FAKE FAKE"}"#),
        ] {
            assert!(!redact(key, value.into()).contains("FAKE"), "{value}");
        }
    }

    #[test]
    fn ordinary_values_pass() {
        for value in ["hdfs://nn.invalid:8020/keys/day=1", "abfs://c@account.invalid/t"] {
            assert_eq!(redact("location", value.into()), value);
        }
    }
}
