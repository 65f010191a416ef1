//! The values that `--var` gives, and the names that a session has values for.

use std::sync::Arc;

use super::Settings;

impl Settings {
    pub fn give(&mut self, vars: &[(String, String)]) {
        Arc::make_mut(&mut self.variables).given = vars.to_vec();
    }

    pub fn given(&self) -> &[(String, String)] {
        &self.variables.given
    }

    /// For `${name}`, also under one of Hive's namespaces.
    pub(super) fn given_value(&self, name: &str) -> Option<String> {
        let plain = name.split_once(':').map_or(name, |(_, plain)| plain);
        self.given().iter().rfind(|(it, _)| it == name || it == plain).map(|(_, value)| value.clone())
    }

    /// The names of the variables that `${name}` finds.
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        let from_first = self.variables.values.range("hivevar:".to_owned()..);
        from_first.map_while(|(name, _)| name.strip_prefix("hivevar:"))
    }
}
