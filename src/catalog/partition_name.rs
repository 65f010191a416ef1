//! Partition names such as `dt=2024-03-01/city=a%2Fb`, and the values in them.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::Column;
use crate::base::text::{quote_name, quote_string};

/// The value that stands for NULL, whatever the key's type.
pub const NULL_VALUE: &str = "__HIVE_DEFAULT_PARTITION__";

/// A value for each key. None stands for any.
pub type Values = Vec<Option<String>>;

/// Whether a partition has these values.
pub fn has(name: &str, wanted: &Values) -> bool {
    values(name).zip(wanted).all(|(own, wanted)| wanted.as_ref().is_none_or(|it| *it == own))
}

/// A name with these values, and for each key that lacks one what `any` gives for its position.
pub fn with_any(keys: &[Column], values: &Values, any: impl Fn(usize) -> String) -> String {
    let values: Vec<String> = values.iter().enumerate().map(|(at, it)| it.clone().unwrap_or_else(|| any(at))).collect();
    name(keys, &values)
}

/// The values in a name, in the order of the keys.
pub fn values(name: &str) -> impl Iterator<Item = Cow<'_, str>> {
    name.split('/').map(value)
}

/// The value of the key at `position`.
pub fn value_at(name: &str, position: usize) -> Option<Cow<'_, str>> {
    name.split(['/']).nth(position).map(value)
}

/// The different values of the key at `position`. For many names, a hash set takes three times the memory.
pub fn distinct_values<'a>(names: impl Iterator<Item = &'a str>, position: usize) -> Vec<Cow<'a, str>> {
    let mut pairs: Vec<&str> = names.filter_map(|name| name.split(['/']).nth(position)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().map(value).collect()
}

fn value(pair: &str) -> Cow<'_, str> {
    percent_decode_str(pair.split_once('=').map_or(pair, |it| it.1)).decode_utf8_lossy()
}

/// The name that the metastore gives to the partition with these values.
pub fn name(keys: &[Column], values: &[String]) -> String {
    let mut name = String::with_capacity(keys.iter().zip(values).map(|(key, it)| key.name.len() + it.len() + 2).sum());
    for (key, value) in keys.iter().zip(values) {
        if !name.is_empty() {
            name.push('/');
        }
        escape(&key.name, &mut name);
        name.push('=');
        escape(if value.is_empty() { NULL_VALUE } else { value }, &mut name);
    }
    name
}

pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    escape(text, &mut escaped);
    escaped
}

fn escape(text: &str, into: &mut String) {
    for c in text.chars() {
        if c.is_ascii_control()
            || matches!(c, '"' | '#' | '%' | '\'' | '*' | '/' | ':' | '=' | '?' | '\\' | '[' | ']' | '^' | '{')
        {
            into.push_str(&format!("%{:02X}", c as u32));
        } else {
            into.push(c);
        }
    }
}

/// `` PARTITION (`dt`='2024-03-01') ``, or nothing for a table without partitions. The keys that the name does not
/// reach get no value, which stands for all their values.
pub fn clause(keys: &[Column], name: &str) -> String {
    if keys.is_empty() {
        return String::new();
    }
    let mut values = values(name).filter(|_| !name.is_empty());
    let pairs = keys.iter().map(|key| match values.next() {
        Some(value) => format!("{}={}", quote_name(&key.name), quote_string(&value)),
        None => quote_name(&key.name),
    });
    format!(" PARTITION ({})", pairs.collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn values_survive_the_name(given in prop::collection::vec("(.|[/=%\\n]){1,12}", 2)) {
            let keys = ["a", "b"].map(|key| Column::new(key, "string".into(), None));
            let name = name(&keys, &given);
            prop_assert_eq!(values(&name).collect::<Vec<_>>(), given);
        }
    }
}
