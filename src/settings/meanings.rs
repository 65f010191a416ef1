//! What the keys that matter for tuning mean, and their units.

const TABLE: &str = include_str!("../../data/meanings.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Bytes,
    Megabytes,
    Other,
}

/// The unit and the meaning.
fn find(key: &str) -> Option<(&'static str, &'static str)> {
    let key = super::keys::canonical(key);
    TABLE.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('\t')?.split_once('\t'))
}

pub fn meaning(key: &str) -> Option<&'static str> {
    find(key).map(|(_, meaning)| meaning)
}

pub fn unit(key: &str) -> Unit {
    match find(key) {
        Some(("bytes", _)) => Unit::Bytes,
        Some(("MB", _)) => Unit::Megabytes,
        _ if key.ends_with(".mb") || key.ends_with("-mb") => Unit::Megabytes,
        _ => Unit::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Release;
    use crate::settings::keys::declared;

    #[test]
    fn every_key_with_a_meaning_exists_in_some_release() {
        let keys = TABLE.lines().map(|line| line.split('\t').next().unwrap());
        for key in keys.filter(|key| !key.starts_with("spark.") && !key.ends_with("java.opts")) {
            assert!(Release::ALL.iter().any(|&release| declared(release, key).is_some()), "{key}");
        }
    }
}
