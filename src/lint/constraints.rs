//! The choices, ranges and units that Hive's validators ask of a key.

/// How a value misses its key's constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    /// It is no time or size at all.
    Unreadable,
    Range,
    Choice,
}

/// None if the value meets `constraint`. Otherwise also what the key takes.
pub fn check(value: &str, constraint: &str) -> Option<(Miss, String)> {
    let (kind, rest) = constraint.split_once(' ')?;
    let words: Vec<&str> = rest.split(' ').collect();
    let choice = |is_met: bool, expected: String| (!is_met).then_some((Miss::Choice, expected));
    match (kind, words.as_slice()) {
        ("one-of", _) => choice(words.contains(&value.to_lowercase().as_str()), format!("one of {}", words.join(", "))),
        ("exactly", _) => choice(words.contains(&value), format!("one of {}", words.join(", "))),
        ("matching", _) => {
            let matches =
                |pattern: &&str| regex_lite::Regex::new(&format!("^(?:{pattern})$")).is_ok_and(|it| it.is_match(value));
            choice(words.iter().any(matches), format!("a match of {}", words.join(" or ")))
        }
        ("directory", _) => {
            (!value.starts_with('/')).then(|| (Miss::Range, "the path of a directory on the server".to_owned()))
        }
        ("range", [least, most]) => within(real(value), "a number", least, most),
        ("time", [unit, least, most]) => {
            let count = nanoseconds(value, unit).zip(nanoseconds("1", unit)).map(|(time, each)| (time / each).trunc());
            within(count, &format!("{unit}, or a time such as 30s"), least, most)
        }
        ("size", [least, most]) => within(bytes(value), "bytes, or a size such as 1gb", least, most),
        _ => None,
    }
}

/// A bound is a number, or `null`.
fn within(number: Option<f64>, what: &str, least: &str, most: &str) -> Option<(Miss, String)> {
    let is_inside = |number: f64| {
        least.parse().map_or(true, |it: f64| number >= it) && most.parse().map_or(true, |it: f64| number <= it)
    };
    let miss = match number {
        None => Miss::Unreadable,
        Some(number) if is_inside(number) => return None,
        Some(_) => Miss::Range,
    };
    let bounds = [("at least", least), ("at most", most)].into_iter().filter(|(_, it)| *it != "null");
    Some((miss, bounds.fold(what.to_owned(), |text, (word, it)| format!("{text}, {word} {it}"))))
}

/// Hive cuts such a value at its first character that is not a digit or, at the start, a minus.
fn count_and_unit(value: &str) -> Option<(f64, String)> {
    let at = value
        .char_indices()
        .find(|&(at, c)| !(c.is_ascii_digit() || at == 0 && c == '-'))
        .map_or(value.len(), |(at, _)| at);
    Some((value[..at].parse::<i64>().ok()? as f64, value[at..].trim().to_lowercase()))
}

/// `plain` is the unit of a number that has none.
pub fn nanoseconds(value: &str, plain: &str) -> Option<f64> {
    let units = [
        ("d", "day", 86_400e9),
        ("h", "hour", 3600e9),
        ("m", "min", 60e9),
        ("s", "sec", 1e9),
        ("ms", "msec", 1e6),
        ("us", "usec", 1e3),
        ("ns", "nsec", 1.0),
    ];
    let (count, unit) = count_and_unit(value)?;
    let plain = plain.replace("milli", "m").replace("micro", "u").replace("nano", "n");
    let unit = if unit.is_empty() || unit == "l" { plain } else { unit };
    units.iter().find(|(short, long, _)| unit == *short || unit.starts_with(long)).map(|(.., each)| count * each)
}

fn bytes(value: &str) -> Option<f64> {
    let (count, unit) = count_and_unit(value)?;
    let power = if unit.is_empty() || unit == "bytes" {
        0
    } else {
        ["b", "kb", "mb", "gb", "tb", "pb"].iter().position(|it| *it == unit)?
    };
    Some(count * 1024_f64.powi(power as i32))
}

pub fn real(value: &str) -> Option<f64> {
    let number = value.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(value);
    let is_named = ["NaN", "Infinity"].contains(&value.trim_start_matches(['+', '-']));
    if is_named {
        value.parse().ok()
    } else {
        number.parse().ok().filter(|_| number.ends_with(|c: char| c.is_ascii_digit() || c == '.'))
    }
}
