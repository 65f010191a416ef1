//! Reads a setting's text as Hadoop's `Configuration` does.

use crate::base::Engine;

pub trait SettingValue: Sized + ToString {
    /// What the text should have been, for a message.
    const EXPECTED: &str;

    fn from_setting(text: &str) -> Option<Self>;

    fn to_setting(&self) -> String {
        self.to_string()
    }
}

impl SettingValue for i64 {
    const EXPECTED: &str = "a whole number in plain digits, with no unit or separator";

    fn from_setting(text: &str) -> Option<Self> {
        text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| i64::from_str_radix(hex, 16)).ok()
    }
}

impl SettingValue for i32 {
    const EXPECTED: &str = "a whole number up to 2147483647, with no unit or separator";

    fn from_setting(text: &str) -> Option<Self> {
        i64::from_setting(text)?.try_into().ok()
    }
}

impl SettingValue for f32 {
    const EXPECTED: &str = "a number such as 0.25";

    fn from_setting(text: &str) -> Option<Self> {
        without_type(text).parse().ok().filter(|value: &f32| value.is_finite())
    }

    fn to_setting(&self) -> String {
        if self.fract() == 0.0 { format!("{self:.1}") } else { self.to_string() }
    }
}

impl SettingValue for f64 {
    const EXPECTED: &str = f32::EXPECTED;

    fn from_setting(text: &str) -> Option<Self> {
        let whole = i64::from_setting(text).map(|whole| whole as f64);
        whole.or_else(|| without_type(text).parse().ok().filter(|value: &f64| value.is_finite()))
    }
}

/// Java takes `1.5f` too.
fn without_type(text: &str) -> &str {
    text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text)
}

impl SettingValue for bool {
    const EXPECTED: &str = "true or false";

    fn from_setting(text: &str) -> Option<Self> {
        text.to_ascii_lowercase().parse().ok()
    }
}

impl SettingValue for Engine {
    const EXPECTED: &str = "mr, tez or spark";

    fn from_setting(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn to_setting(&self) -> String {
        self.key().to_owned()
    }
}

impl SettingValue for String {
    const EXPECTED: &str = "text";

    fn from_setting(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

/// What backticks hold in a select list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Backticks {
    #[strum(to_string = "column")]
    Names,
    #[strum(to_string = "none")]
    Patterns,
}

impl SettingValue for Backticks {
    const EXPECTED: &str = "column or none";

    fn from_setting(text: &str) -> Option<Self> {
        Some(if text.eq_ignore_ascii_case("none") { Self::Patterns } else { Self::Names })
    }
}
