//! A `map<string, string>` in two allocations. A reply may hold thousands, and a `String` for each key and value
//! would take three times the memory.

use thrift::Result;
use thrift::protocol::{TInputProtocol, TOutputProtocol, TType};

use super::wire::{Decoder, Pairs, Wire};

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

/// A reply is far smaller than 4 GiB, so the offsets fit.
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

    fn read<P: TInputProtocol>(input: &mut Decoder<P>) -> Result<Self> {
        Ok(Pairs::read(input)?.0.into())
    }

    fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {
        Pairs(self.to_pairs()).write(output)
    }
}
