//! Lists, parameters and columns, as both forms of a description print them.

use crate::catalog::Column;

pub fn list(text: &str) -> Vec<String> {
    text.split(", ").filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// `a=1, comment=one, two, b=2`. A piece that does not begin with a key belongs to the value before it.
pub fn pairs(text: &str) -> Vec<(String, String)> {
    let mut pairs: Vec<(String, String)> = Vec::new();
    for piece in text.split(", ") {
        let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "._-:/".contains(c));
        match (piece.split_once('=').filter(|(key, _)| is_key(key)), pairs.last_mut()) {
            (Some((key, value)), _) => pairs.push((key.to_owned(), value.to_owned())),
            (None, Some((_, value))) => value.extend([", ", piece]),
            (None, None) => {}
        }
    }
    pairs.into_iter().map(|(key, value)| (key, unescape(&value))).collect()
}

pub fn column(name: &str, ty: &str, comment: &str) -> Column {
    Column::new(
        name,
        ty.to_owned(),
        Some(comment.to_owned()).filter(|it| !["null", "NULL", "from deserializer"].contains(&it.as_str())),
    )
}

/// `Order(col:id, order:1), ..`
pub fn orders(text: &str) -> Vec<(String, bool)> {
    let order =
        |text: &str| text.split_once(", order:").map(|(column, order)| (column.to_owned(), order.starts_with('1')));
    text.split("Order(col:").filter_map(order).collect()
}

/// Later releases escape the quotes in a parameter's value, and all that is not ASCII.
pub fn unescape(value: &str) -> String {
    let (mut text, mut units, mut chars) = (String::new(), Vec::new(), value.chars());
    while let Some(c) = chars.next() {
        let code = chars.as_str().strip_prefix('u').and_then(|rest| u16::from_str_radix(rest.get(..4)?, 16).ok());
        if let (Some(unit), '\\') = (code, c) {
            units.push(unit);
            chars.nth(4);
            continue;
        }
        text += &String::from_utf16_lossy(&std::mem::take(&mut units));
        let escaped = [('"', '"'), ('\\', '\\'), ('t', '\t'), ('n', '\n')]
            .into_iter()
            .find(|(it, _)| c == '\\' && chars.as_str().starts_with(*it));
        text.push(escaped.inspect(|_| _ = chars.next()).map_or(c, |(_, plain)| plain));
    }
    text + &String::from_utf16_lossy(&units)
}
