//! Which rules are reported, and for which files.

use std::path::Path;

use super::files::Patterns;
use crate::lint::Rule;

#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// Empty for all.
    pub select: Vec<Rule>,
    pub ignore: Vec<Rule>,
    pub per_file_ignores: Vec<(Patterns, Vec<Rule>)>,
}

impl Choice {
    /// What was not read is never called clean, so only its own name turns that rule off.
    pub fn has(&self, rule: Rule) -> bool {
        let is_selected = self.select.is_empty() || self.select.contains(&rule) || rule == Rule::NotRead;
        is_selected && !self.ignore.contains(&rule)
    }

    pub fn ignored_in(&self, file: &Path) -> Vec<Rule> {
        let covering = self.per_file_ignores.iter().filter(|(paths, _)| paths.cover(file, false));
        covering.flat_map(|(_, rules)| rules).copied().collect()
    }
}
