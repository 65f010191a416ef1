//! Turns a user's file into the HiveQL that Hive would get.

/// Whether a shell script may call Hive.
pub fn holds_hive(_name: &str, text: &str) -> bool {
    let is_client = |word: &str| ["hive", "beeline"].iter().any(|it| word.eq_ignore_ascii_case(it));
    let mut code = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    code.any(|line| line.split(|c: char| !c.is_ascii_alphanumeric()).any(is_client))
}
