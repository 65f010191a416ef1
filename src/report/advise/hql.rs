//! The advice as lines for Hive.

use super::{Advise, SettingView, Statement};
use crate::base::number::size;
use crate::report::hql::{commented, comments};
use crate::settings::Earlier;

const NO_WAY_BACK: &str = "Hive could not give this key its earlier value back, so set it yourself.";

/// How long the advised values are to hold.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// The user puts the lines where they are needed.
    Alone,
    /// For one statement of a script. RESET undoes `SET key`, but not `SET hiveconf:key`, so if a RESET may follow,
    /// that form keeps our lines from changing what it does.
    Statement { outlasts_reset: bool },
    /// The statement is in a sourced file, which we do not change.
    Elsewhere,
}

/// The lines that go before and after a statement.
#[derive(Default)]
pub(super) struct Values {
    pub before: String,
    pub after: String,
}

impl Advise {
    /// Nothing if all is fine.
    pub(crate) fn to_hql(&self) -> String {
        let block = |statement: &Statement| {
            let lines = statement.values(Scope::Alone).before;
            (!lines.is_empty()).then(|| comments(&format!("For {} on {}", statement.title, statement.engine)) + &lines)
        };
        self.statements.iter().filter_map(block).collect::<Vec<_>>().join("\n")
    }
}

impl Statement {
    pub(super) fn values(&self, scope: Scope) -> Values {
        let mut values = Values::default();
        let mut left_to_user = self.repair_comments();
        for setting in self.settings.iter().chain(&self.other_settings) {
            let Some(value) = &setting.recommended else { continue };
            match setting.lines(value, scope) {
                Ok(Values { before, after }) => {
                    values.before += &(comments(&setting.why) + &before);
                    values.after += &after;
                }
                Err(obstacle) => {
                    left_to_user += &comments(&format!("{} {obstacle}", setting.why));
                    left_to_user += &comments(&format!("SET {}={value}", setting.key));
                }
            }
        }
        if !values.before.is_empty() {
            values.before.insert_str(0, &comments(&self.limits()));
        }
        // With these last, a later run sees that they are there.
        values.before += &left_to_user;
        values
    }

    /// For what sizes the advice holds.
    pub(super) fn limits(&self) -> String {
        let Some((least, most)) = self.holds_for_bytes else {
            return "This advice suits the tables as they are now.".into();
        };
        let range =
            if least == 0 { format!("up to {}", size(most)) } else { format!("{} to {}", size(least), size(most)) };
        format!(
            "With this advice, the reducers suit a largest shuffle of {range}, and follow the statistics as those change."
        )
    }

    fn repair_comments(&self) -> String {
        let mut lines = String::new();
        for finding in &self.repairs {
            lines += &comments(&format!(
                "Repair {} first, then advise again. {} {}",
                finding.table,
                finding.messages().join(" "),
                finding.remedy
            ));
            lines.extend(
                finding
                    .repair
                    .as_ref()
                    .map(|it| it.caution.map(comments).unwrap_or_default() + &commented(&it.statements())),
            );
        }
        lines
    }
}

impl SettingView {
    /// The error says why the change cannot be a statement.
    fn lines(&self, value: &str, scope: Scope) -> Result<Values, &'static str> {
        let key = self.key;
        let namespace = match (self.obstacle, scope) {
            (Some(obstacle), _) => return Err(obstacle),
            (None, Scope::Elsewhere) => return Err(""),
            (None, Scope::Alone) => {
                return Ok(Values { before: format!("SET {key}={value};\n"), after: String::new() });
            }
            (None, Scope::Statement { outlasts_reset: true }) => "hiveconf:",
            (None, Scope::Statement { .. }) => "",
        };
        let set = |value: &str| format!("SET {namespace}{key}={value};\n");
        match &self.earlier {
            Earlier::Stated(earlier) => Ok(Values { before: set(value), after: set(earlier) }),
            Earlier::InSession => Ok(Values {
                before: format!("SET hivevar:was.{key}=${{hiveconf:{key}}};\n") + &set(value),
                after: set(&format!("${{hivevar:was.{key}}}")),
            }),
            Earlier::Unknown => Err(NO_WAY_BACK),
        }
    }
}
