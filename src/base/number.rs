//! Counts and sizes as people write and read them.

/// `1577233803` as `1,577,233,803`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `3 tables`, `1 table`.
pub fn counted(count: impl TryInto<i128>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(i128::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A size to three figures in powers of 1,000, which makes Hive's default of 256,000,000 read `256 MB`.
pub fn size(bytes: i64) -> String {
    let mut value = bytes as f64;
    for unit in ["B", "kB", "MB", "GB", "TB", "PB"] {
        if value.abs() < 999.5 {
            let decimals = if unit == "B" { 0 } else { usize::from(value < 99.95) + usize::from(value < 9.995) };
            return format!("{value:.decimals$} {unit}");
        }
        value /= 1000.0;
    }
    format!("{value:.2} EB")
}

/// Reads a size from a flag or an options file. `MB` is a power of 1,000; `MiB` and Hadoop's `m` are powers of 1,024.
pub fn parse_size(text: &str) -> Result<i64, String> {
    let lower = text.trim().to_lowercase();
    let (digits, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let power = |prefix: &str| ["k", "m", "g", "t", "p"].iter().position(|it| *it == prefix).map(|at| at as i32 + 1);
    let factor = match (unit.strip_suffix("ib"), unit.strip_suffix('b')) {
        _ if unit.is_empty() || unit == "b" => Some(1.0),
        (Some(prefix), _) => power(prefix).map(|n| 1024_f64.powi(n)),
        (None, Some(prefix)) => power(prefix).map(|n| 1000_f64.powi(n)),
        (None, None) => power(unit).map(|n| 1024_f64.powi(n)),
    };
    // A comma may be a decimal comma unless it sets off three digits.
    let commas_group = digits.split(',').skip(1).all(|group| group.trim().split('.').next().map(str::len) == Some(3));
    match (digits.trim().replace([',', '_'], "").parse::<f64>(), factor) {
        (Ok(value), Some(factor)) if commas_group && value * factor >= 1.0 => Ok((value * factor).round() as i64),
        _ => Err(format!("`{text}` is not a size; write it like 256MB, 1.5GiB or 268435456")),
    }
}

/// `unscaled` is in big-endian two's complement, and has at most 38 digits.
pub fn decimal(unscaled: &[u8], scale: i32) -> f64 {
    let unscaled = twos_complement(unscaled.iter()).unwrap_or(0);
    format!("{unscaled}e{}", -i64::from(scale)).parse().unwrap_or(f64::NAN)
}

pub fn percent_of(part: i64, whole: i64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// A signed number from its bytes, the highest first. None if there are none.
pub fn twos_complement<'a>(mut bytes: impl Iterator<Item = &'a u8>) -> Option<i128> {
    let highest = i128::from(bytes.next()?.cast_signed());
    Some(bytes.fold(highest, |value, &byte| value << 8 | i128::from(byte)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    #[test]
    fn sizes_read_in_the_unit_that_was_written() {
        assert_eq!(parse_size("256MB"), Ok(256_000_000));
        assert_eq!(parse_size("128m"), Ok(134_217_728));
        assert_eq!(parse_size(" 1.5 GiB "), Ok(1_610_612_736));
        for bad in ["", "0", "-1", "1,5GB", "12 parsecs", "MB"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn sizes_print_to_three_figures() {
        let printed = [0, 999, 999_600, 1_577_233_803, 72_999_993_344, i64::MAX].map(size);
        assert_eq!(printed, ["0 B", "999 B", "1.00 MB", "1.58 GB", "73.0 GB", "9.22 EB"]);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn printed_numbers_read_back(bytes in 1..1_i64 << 52) {
            prop_assert_eq!(parse_size(&grouped(bytes)), Ok(bytes));
            let rounded = parse_size(&size(bytes)).unwrap() as f64;
            prop_assert!((rounded / bytes as f64 - 1.0).abs() < 0.006);
        }
    }
}
