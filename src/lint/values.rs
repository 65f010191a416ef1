//! Values that do not fit their key's type or range, and what their authors meant.

use super::Rule;
use super::assignment::Assignment;
use super::constraints::{self, Miss, real};
use super::flaw::Flaw;
use crate::base::secret::is_secret;
use crate::rules::Severity;
use crate::settings::Bounds;
use crate::settings::keys::{self, Declared};
use crate::settings::meanings::{Unit, unit};

/// Nobody means so few bytes, or so many megabytes.
const FEWEST_BYTES: i64 = 16_384;
const MOST_MEGABYTES: i64 = 1 << 20;

pub fn check(it: &Assignment) -> Option<Flaw> {
    let key = keys::canonical(it.key);
    let declared = keys::declared(it.release, key).filter(|_| !is_secret(key) || it.is_set)?;
    // Hive examines a SET of its own keys only, and not one made under an old name.
    let is_examined = it.is_examined() && declared.owner == "hive" && key == it.key;
    let name = it.name;
    let flaw = |miss: Miss, expected: &str| {
        let (severity, outcome) = match miss {
            _ if is_examined => {
                return Flaw::refused(Rule::BadValue, format!("Hive refuses this: {name} takes {expected}"));
            }
            Miss::Unreadable => (Severity::Error, ", so whatever reads it will fail"),
            Miss::Choice => (Severity::Warning, "; Hive does not check it here, and may fail on it or ignore it"),
            // Such a value often turns a feature off.
            Miss::Range => (Severity::Info, " in a SET that Hive checks; here it is used as it stands"),
        };
        Flaw::new(Rule::BadValue, severity, format!("{name} takes {expected}{outcome}"))
    };
    match declared.ty {
        "boolean" => boolean(it, declared),
        _ if !is_of_type(it.value, declared.ty, is_examined) => {
            let expected = match declared.ty {
                "int" => "a whole number up to 2147483647, with no unit or separator",
                "long" => "a whole number, with no unit or separator",
                _ => "a number such as 0.25",
            };
            Some(with_meaning(flaw(Miss::Unreadable, expected), it, declared.ty))
        }
        _ if let Some((miss, expected)) = constraints::check(it.value, declared.constraint) => {
            let lower = it.value.to_lowercase();
            let is_case_only =
                declared.constraint.starts_with("exactly") && constraints::check(&lower, declared.constraint).is_none();
            Some(if is_case_only { flaw(miss, &expected).mend(lower) } else { flaw(miss, &expected) })
        }
        _ => senseless(it, key).or_else(|| wrong_unit(it, key)),
    }
}

/// As Java reads it. Hadoop also takes hexadecimal, but Hive's check of a SET does not.
fn is_of_type(value: &str, ty: &str, is_examined: bool) -> bool {
    let is_hex = !is_examined && value.strip_prefix("0x").is_some_and(|digits| i64::from_str_radix(digits, 16).is_ok());
    let digits: String = value.chars().map(|c| if ('０'..='９').contains(&c) { narrow(c) } else { c }).collect();
    match ty {
        "int" => is_hex || digits.parse::<i32>().is_ok(),
        "long" => is_hex || digits.parse::<i64>().is_ok(),
        "float" | "double" => real(value).is_some(),
        _ => true,
    }
}

/// The ASCII twin of a full-width character.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '。' => '.',
        '\u{3000}' | '\u{a0}' => ' ',
        _ => c,
    }
}

fn boolean(it: &Assignment, declared: Declared) -> Option<Flaw> {
    let word = it.value.chars().map(narrow).collect::<String>().trim_matches([' ', '\'', '"']).to_lowercase();
    if ["true", "false"].contains(&it.value.to_lowercase().as_str()) {
        return None;
    }
    let meant = match word.as_str() {
        "yes" | "on" | "1" => Some("true"),
        "no" | "off" | "0" => Some("false"),
        _ => ["true", "false"].into_iter().find(|it| strsim::osa_distance(it, &word) < 2 || word.starts_with(it)),
    };
    let default = declared.default.unwrap_or("false");
    let severity = if meant == Some(default) && !it.is_set { Severity::Info } else { Severity::Warning };
    let message = format!("this is neither true nor false, so {} takes its default, {default}", it.name);
    Some(Flaw::new(Rule::IgnoredSetting, severity, message).suggest(meant))
}

/// Adds the number that the author meant, where that can be told.
fn with_meaning(flaw: Flaw, it: &Assignment, ty: &str) -> Flaw {
    let narrowed: String = it.value.chars().map(narrow).collect();
    let (written, note) = ["//", "#"].iter().find_map(|mark| narrowed.split_once(mark)).unwrap_or((&narrowed, ""));
    let written = written.trim().trim_matches(['\'', '"']);
    let factor = |text: &str| {
        let groups: Vec<&str> = text.trim().trim_end_matches(['L', 'l']).split([',', '_']).collect();
        // `0,500` is a fraction.
        groups[1..]
            .iter()
            .all(|group| group.len() == 3 && !groups[0].starts_with('0'))
            .then(|| groups.concat().parse::<i64>().ok())?
    };
    let product = written.split('*').try_fold(1_i64, |product, text| product.checked_mul(factor(text)?));
    let digits = written.trim_end_matches(char::is_alphabetic);
    let power = ["k", "m", "g", "t"]
        .iter()
        .position(|prefix| written[digits.len()..].to_lowercase().trim_end_matches(['i', 'b']) == *prefix);
    let bytes = power
        .zip(digits.trim().parse::<f64>().ok())
        .map(|(power, count)| (count * 1024_f64.powi(power as i32 + 1)) as i64);
    let (meant, is_certain) = match (ty, product, unit(it.key)) {
        ("float" | "double", ..) => (Some(written.replace(',', ".")), !written.contains(',')),
        (_, Some(product), _) => (Some(product.to_string()), true),
        (_, _, Unit::Megabytes) => {
            (bytes.map(|bytes| (bytes >> 20).to_string()), bytes.is_some_and(|bytes| bytes % (1 << 20) == 0))
        }
        // A G may be a power of 1,000 or of 1,024.
        (.., unit) => (bytes.map(|it| it.to_string()), unit == Unit::Bytes && written.to_lowercase().ends_with("ib")),
    };
    match meant.filter(|meant| is_of_type(meant, ty, true)) {
        Some(meant) if is_certain && note.is_empty() => flaw.mend(meant),
        meant => flaw.suggest(meant),
    }
}

fn senseless(it: &Assignment, key: &str) -> Option<Flaw> {
    let number = real(it.value)?;
    let bounds = Bounds::broken_by(key, number)?;
    let severity = if bounds.fails { Severity::Error } else { Severity::Warning };
    Some(Flaw::new(Rule::BadValue, severity, bounds.complaint(number)))
}

fn wrong_unit(it: &Assignment, key: &str) -> Option<Flaw> {
    let number: i64 = it.value.parse().ok()?;
    let (message, meant) = match unit(key) {
        Unit::Bytes if (2..=FEWEST_BYTES).contains(&number) => {
            (format!("{} is in bytes, and {number} looks like megabytes", it.name), number << 20)
        }
        Unit::Megabytes if number > MOST_MEGABYTES => {
            (format!("{} is in megabytes, and {number} looks like bytes", it.name), number >> 20)
        }
        _ => return None,
    };
    Some(Flaw::new(Rule::WrongUnit, Severity::Warning, message).suggest(Some(meant)))
}
