//! Fills in `${name}`, as Hive does before it parses a statement and Hadoop does when it reads a setting.

use super::Problem;
use crate::base::Span;

/// Hive's `hive.variable.substitute.depth`.
const DEEPEST_REFERENCE: usize = 40;
/// Variables that hold each other several times over would otherwise fill the memory.
const MOST_REFERENCES: usize = 100_000;
const MOST_GROWTH: usize = 16 << 20;

#[derive(Debug, Default)]
pub struct Substituted {
    pub text: String,
    /// Variables that have no value, and where they stand in the original. Hive leaves these as they are.
    pub unresolved: Vec<(String, Span)>,
    /// Each reference: where its value stands in `text`, and where it stood in the original.
    replacements: Vec<(Span, Span)>,
}

impl Substituted {
    pub fn unchanged(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// The place in the original text that a place in `text` came from.
    pub fn original(&self, span: Span) -> Span {
        let map = |offset: usize, is_end: bool| {
            let before = self.replacements.partition_point(|(new, _)| new.start + usize::from(is_end) <= offset);
            match self.replacements[..before].last() {
                None => offset,
                Some((new, old)) if offset >= new.end => old.end + (offset - new.end),
                Some((_, old)) => {
                    if is_end {
                        old.end
                    } else {
                        old.start
                    }
                }
            }
        };
        let start = map(span.start, false);
        Span::new(start, map(span.end, true).max(start))
    }

    /// Each value, which may be a secret, with the reference in `original` that brought it in.
    pub fn values<'a>(&'a self, original: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.replacements.iter().map(|(new, old)| (new.of(&self.text), old.of(original)));
        pairs.filter(|(value, reference)| value != reference)
    }
}

pub fn substitute(text: &str, lookup: &dyn Fn(&str) -> Option<String>) -> Result<Substituted, Problem> {
    let mut result = Substituted::default();
    let mut filler =
        Filler { lookup, references_left: MOST_REFERENCES, bytes_left: MOST_GROWTH, unresolved: Vec::new() };
    let mut copied = 0;
    while let Some(reference) = next_reference(text, copied) {
        result.text.push_str(&text[copied..reference.start]);
        let value = filler.resolve(reference.of(text), 0).map_err(|limit| Problem::new(reference, limit))?;
        result.replacements.push((Span::new(result.text.len(), result.text.len() + value.len()), reference));
        result.text.push_str(&value);
        result.unresolved.extend(filler.unresolved.drain(..).map(|name| (name, reference)));
        copied = reference.end;
    }
    result.text.push_str(&text[copied..]);
    Ok(result)
}

/// Whether a SET only hands on what the caller fills in, as `SET hivevar:day='${day}'` does. To keep such a value
/// would make the variable refer to itself.
pub fn passes_on(key: &str, value: &str) -> bool {
    let name = key.split_once(':').map_or(key, |(_, name)| name);
    value.contains("${") && value.contains(&format!("${{{name}}}"))
}

/// The next outermost `${..}`. A name holds no blank, but may hold other references.
fn next_reference(text: &str, mut from: usize) -> Option<Span> {
    loop {
        let start = from + text[from..].find("${")?;
        let mut depth = 0;
        from = text.len();
        for (at, byte) in text.bytes().enumerate().skip(start + 1) {
            match byte {
                b'{' => depth += 1,
                b'}' if depth == 1 => return Some(Span::new(start, at + 1)),
                b'}' => depth -= 1,
                _ if byte.is_ascii_whitespace() => {
                    from = at;
                    break;
                }
                _ => {}
            }
        }
    }
}

struct Filler<'a> {
    lookup: &'a dyn Fn(&str) -> Option<String>,
    references_left: usize,
    bytes_left: usize,
    unresolved: Vec<String>,
}

impl Filler<'_> {
    /// The error names the limit that is passed.
    fn resolve(&mut self, reference: &str, depth: usize) -> Result<String, &'static str> {
        if depth >= DEEPEST_REFERENCE {
            return Err("this variable refers to itself, or through more than 40 others; check how it is set");
        }
        let too_many = "this is past the limit of 100,000 references to variables in one statement";
        self.references_left = self.references_left.checked_sub(1).ok_or(too_many)?;
        let name = self.fill(&reference[2..reference.len() - 1], depth + 1)?;
        let Some(value) = (self.lookup)(&name) else {
            self.unresolved.push(reference[2..reference.len() - 1].to_owned());
            return Ok(reference.to_owned());
        };
        self.bytes_left =
            self.bytes_left.checked_sub(value.len()).ok_or("the variables grow past the limit of 16 MiB here")?;
        self.fill(&value, depth + 1)
    }

    fn fill(&mut self, text: &str, depth: usize) -> Result<String, &'static str> {
        let (mut filled, mut copied) = (String::new(), 0);
        while let Some(reference) = next_reference(text, copied) {
            filled += &text[copied..reference.start];
            filled += &self.resolve(reference.of(text), depth)?;
            copied = reference.end;
        }
        Ok(filled + &text[copied..])
    }
}
