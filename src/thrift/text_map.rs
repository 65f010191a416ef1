//! A `map<string, string>` in two allocations. A reply may hold thousands, and a `String` for each key and value
//! would take three times the memory.

use thrift::Result;
use thrift::protocol::{TOutputProtocol, TType};

use super::wire::{Decoder, Input, Pairs, Wire};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextMap {
    text: Box<str>,
    /// Where each key and each value ends.
    ends: Box<[(u32, u32)]>,
}

impl TextMap {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let starts = std::iter::once(0).chain(self.ends.iter().map(|&(_, end)| end));
        let slice = |from: u32, to: u32| &self.text[from as usize..to as usize];
        starts.zip(&self.ends).map(move |(start, &(key, value))| (slice(start, key), slice(key, value)))
    }

    pub fn to_pairs(&self) -> Vec<(String, String)> {
        self.iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
    }
}

#[cfg(test)]
impl From<Vec<(String, String)>> for TextMap {
    fn from(pairs: Vec<(String, String)>) -> Self {
        let mut text = String::with_capacity(pairs.iter().map(|(key, value)| key.len() + value.len()).sum());
        let mut push = |part: &str| {
            text.push_str(part);
            text.len() as u32
        };
        let ends = pairs.iter().map(|(key, value)| (push(key), push(value))).collect();
        Self { text: text.into(), ends }
    }
}

impl Wire for TextMap {
    const TYPE: TType = TType::Map;

    fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self> {
        input.text_pairs().map(|(text, ends)| Self { text: text.into(), ends: ends.into() })
    }

    fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {
        Pairs(self.to_pairs()).write(output)
    }
}
