//! The advice as lines for Hive: alone, or in place in the script that was asked about.

use super::{Advise, SettingView, Statement, Subject};
use crate::report::hql::{commented, comments};

impl Advise {
    /// Nothing if all is fine.
    pub(crate) fn to_hql(&self) -> String {
        let block = |statement: &Statement| {
            let lines = statement.repair_comments() + &statement.set_lines();
            (!lines.is_empty()).then(|| comments(&format!("For {} on {}", statement.title, statement.engine)) + &lines)
        };
        self.statements.iter().filter_map(block).collect::<Vec<_>>().join("\n")
    }

    /// `script` with SET lines before each statement that needs them, and lines after it that restore the values.
    pub(crate) fn rewrite(&self, script: &str) -> String {
        let with_line_ends = |lines: String| if script.contains("\r\n") { lines.replace('\n', "\r\n") } else { lines };
        let (mut rewritten, mut copied) = (String::new(), 0);
        for statement in self.statements.iter().filter(|it| it.has_runnable_advice()) {
            let Subject::Statement { span, .. } = statement.subject else { continue };
            let line_start = script[..span.start].rfind('\n').map_or(0, |at| at + 1).max(copied);
            let is_first_on_line = script[line_start..span.start].trim().is_empty();
            let start = if is_first_on_line { line_start } else { span.start };
            rewritten += &script[copied..start];
            let is_at_line_start = rewritten.is_empty() || rewritten.ends_with('\n');
            rewritten += &with_line_ends(format!(
                "{}{}{}",
                if is_at_line_start { "" } else { "\n" },
                statement.repair_comments(),
                statement.set_lines()
            ));

            // A comment after the semicolon stays on its line.
            let terminator = crate::hql::terminator(script, span.end);
            let after = terminator.map_or(script.len(), |at| at + 1);
            let rest_of_line = script[after..].split_inclusive('\n').next().unwrap_or_default();
            copied = if rest_of_line.trim().is_empty() || rest_of_line.trim().starts_with("--") {
                after + rest_of_line.len()
            } else {
                after
            };
            rewritten += &script[start..copied];
            let closing = format!(
                "{}{}",
                if rewritten.ends_with('\n') { "" } else { "\n" },
                if terminator.is_none() { ";\n" } else { "" }
            );
            let changed = statement
                .settings
                .iter()
                .chain(&statement.other_settings)
                .filter(|it| it.recommended.is_some() && it.obstacle.is_none());
            let restoring: String = changed.map(|it| set(it.key, &it.current)).collect();
            rewritten += &with_line_ends(closing + &restoring);
        }
        rewritten + &script[copied..]
    }
}

impl Statement {
    fn has_runnable_advice(&self) -> bool {
        self.settings.iter().chain(&self.other_settings).any(|it| it.recommended.is_some() && it.obstacle.is_none())
    }

    fn repair_comments(&self) -> String {
        let mut lines = String::new();
        for finding in &self.repairs {
            lines += &comments(&format!(
                "Repair {} first, then advise again. {} {}",
                finding.table, finding.message, finding.remedy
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

    /// If one reducer key changes, all are set, since the server's values may differ from those that we assumed.
    fn set_lines(&self) -> String {
        let (changed, kept): (Vec<&SettingView>, Vec<_>) =
            self.settings.iter().partition(|it| it.recommended.is_some());
        let mut lines: String = changed
            .iter()
            .map(|it| comments(&it.why) + &set(it.key, it.recommended.as_deref().unwrap_or_default()))
            .collect();
        if !changed.is_empty() && !kept.is_empty() {
            lines += &comments("The advice counts on these values too.");
            lines.extend(kept.iter().map(|it| set(it.key, &it.current)));
        }
        let (plain, apart): (Vec<&SettingView>, Vec<_>) =
            self.other_settings.iter().partition(|it| it.obstacle.is_none());
        lines.extend(
            plain.iter().map(|it| comments(&it.why) + &set(it.key, it.recommended.as_deref().unwrap_or_default())),
        );
        for it in apart {
            lines += &comments(&format!("{} {}", it.why, it.obstacle.unwrap_or_default()));
            lines += &comments(&format!("SET {}={}", it.key, it.recommended.as_deref().unwrap_or_default()));
        }
        lines
    }
}

fn set(key: &str, value: &str) -> String {
    format!("SET {key}={value};\n")
}
