//! A value that the caller of a script fills in, and that we were not given.
//!
//! Whatever the user's file calls it, the HiveQL that we plan has it in Hive's own form, `${NAME}`. A date that is
//! known to lie some days from the day of the run is `${NAME@DAYS}`, such as `${ds@-7}`.

use std::fmt;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::Span;
use crate::base::text::pattern;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placeholder {
    /// As `--var` takes it. It holds no blank, brace, quote or `@`.
    pub name: String,
    /// For a date, how many days it lies after the day for which the job runs.
    pub days: Option<i32>,
}

impl Placeholder {
    /// Those in a string, with their places. Text that only looks like one, such as `{{ ds }}`, `$day`,
    /// `$[yyyyMMdd-1]`, `{day}` or `%(day)s`, counts too, and is its own name.
    pub fn all_in(text: &str) -> Vec<(Span, Placeholder)> {
        static FORMS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"\$\{[^{}]+\}|\{\{.+?\}\}|\$\[[A-Za-z_][^\]]*\]|\$\([A-Za-z_][^)]*\)|\$[A-Za-z_]\w*|^\{\w*\}$|^%\(\w+\)s$",
            )
        });
        if !text.contains(['$', '{']) && !text.starts_with("%(") {
            return Vec::new();
        }
        FORMS.find_iter(text).map(|found| (Span::new(found.start(), found.end()), Self::read(found.as_str()))).collect()
    }

    /// The first in Hive's own form.
    pub fn first_in(text: &str) -> Option<(Span, Placeholder)> {
        text.contains("${").then(|| Self::all_in(text).into_iter().find(|(_, it)| !it.is_lookalike()))?
    }

    pub(super) fn read(written: &str) -> Self {
        let inside = written.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
        let Some(inside) = inside.filter(|it| !it.contains(char::is_whitespace)) else {
            return Self { name: written.to_owned(), days: None };
        };
        match inside.rsplit_once('@').and_then(|(name, days)| Some((name, days.parse().ok()?))) {
            Some((name, days)) => Self { name: name.to_owned(), days: Some(days) },
            None => Self { name: inside.to_owned(), days: None },
        }
    }

    /// Such text may be a part of a variable's value, so no report shows it.
    pub fn is_lookalike(&self) -> bool {
        self.name.starts_with(['$', '{', '%'])
    }

    /// `${day}` and `${hivevar:day}` are one variable.
    pub fn variable(&self) -> &str {
        self.name.strip_prefix("hivevar:").unwrap_or(&self.name)
    }

    /// How to give it a value.
    pub fn remedy(&self) -> String {
        match self.name.split_once(':') {
            _ if self.is_lookalike() => "put a real value in its place".to_owned(),
            Some(("hiveconf", key)) => format!("give --hiveconf {key}=VALUE"),
            Some(("hivevar", name)) => format!("give --hivevar {name}=VALUE"),
            Some(("env", name)) => format!("export {name}"),
            Some(("system", _)) => format!("put SET {}=VALUE in a file for -i", self.name),
            _ => format!("give --var {}=VALUE", self.name),
        }
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.days {
            Some(days) => write!(f, "${{{}@{days}}}", self.name),
            None => write!(f, "${{{}}}", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn a_placeholder_is_read_as_it_was_written(
            name in "[a-z_][a-z0-9_.:]{0,8}",
            days in prop::option::of(-999..999),
            around in "[-0-9 é%]{0,4}",
        ) {
            let placeholder = Placeholder { name, days };
            let text = format!("{around}{placeholder}{around}");
            let span = Span::new(around.len(), text.len() - around.len());
            prop_assert_eq!(Placeholder::all_in(&text), [(span, placeholder)]);
        }
    }

    #[test]
    fn paths_prices_and_patterns_hold_none() {
        for text in ["$.store.book", "$[0]", "$5", "^a+$", "%(a)%", "{\"a\":1}"] {
            assert_eq!(Placeholder::all_in(text), [], "{text}");
        }
    }
}
