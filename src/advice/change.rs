//! A change of one setting: as an adviser proposes it, and as the user is told of it.

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub key: &'static str,
    pub value: String,
    pub why: String,
    /// Whether it keeps a limit, and so may take the place of an earlier change of the same key.
    pub is_final: bool,
    /// Whether its very purpose is to change the files that a write leaves.
    pub is_about_files: bool,
}

/// Changes that stand or fall together.
pub struct Proposal {
    pub changes: Vec<Change>,
    /// Whether the job is likely to fail without them.
    pub is_cure: bool,
}

impl Change {
    pub fn new(key: &'static str, value: impl ToString, why: impl Into<String>) -> Self {
        Self { key, value: value.to_string(), why: why.into(), is_final: false, is_about_files: false }
    }
}

impl Proposal {
    pub(super) fn of(changes: impl IntoIterator<Item = Change>) -> Self {
        Self { changes: changes.into_iter().collect(), is_cure: false }
    }

    pub fn cure(changes: impl IntoIterator<Item = Change>) -> Self {
        Self { is_cure: true, ..Self::of(changes) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SettingAdvice {
    pub key: &'static str,
    /// Empty if the key is unset.
    pub current: String,
    /// None means keep.
    pub recommended: Option<String>,
    pub why: String,
    /// Why a SET in the session may not do it.
    pub obstacle: Option<&'static str>,
}
