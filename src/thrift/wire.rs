//! How each Thrift type is read and written, within a budget for the memory that a reply may take.

use std::io::Read;

use thrift::protocol::{
    TCompactInputProtocol, TFieldIdentifier, TInputProtocol, TListIdentifier, TMapIdentifier, TOutputProtocol, TType,
};
use thrift::{ProtocolErrorKind, Result, new_protocol_error};

pub trait Wire: Sized {
    const TYPE: TType;
    fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self>;
    fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()>;
}

/// A protocol that we can read.
pub trait Input: TInputProtocol {
    /// Reads a string onto the end of `text`.
    fn append_string(&mut self, text: &mut String) -> Result<()> {
        self.read_string().map(|read| text.push_str(&read))
    }
}

impl<R: Read> Input for TCompactInputProtocol<R> {}

/// Reads one reply. A few bytes on the wire can stand for much memory (an empty struct is one byte), so every
/// allocation is charged to a budget before it is made.
pub struct Decoder<P> {
    pub(super) protocol: P,
    memory_left: usize,
    /// Where the strings of a map are gathered.
    scratch: String,
}

impl<P: Input> Decoder<P> {
    pub fn new(protocol: P, memory: usize) -> Self {
        Self { protocol, memory_left: memory, scratch: String::new() }
    }

    pub fn skip(&mut self, wire: TType) -> Result<()> {
        self.protocol.skip(wire)
    }

    /// Calls `read` with the id and type of each field of a struct.
    pub fn fields(&mut self, mut read: impl FnMut(&mut Self, i16, TType) -> Result<()>) -> Result<()> {
        self.protocol.read_struct_begin()?;
        loop {
            let field = self.protocol.read_field_begin()?;
            if field.field_type == TType::Stop {
                return self.protocol.read_struct_end();
            }
            read(self, field.id.unwrap_or_default(), field.field_type)?;
            self.protocol.read_field_end()?;
        }
    }

    /// Reads a map of strings as one text, and the places where each key and each value ends in it.
    pub(super) fn text_pairs(&mut self) -> Result<(&str, Vec<(u32, u32)>)> {
        self.scratch.clear();
        let append = |input: &mut Self| {
            let start = input.scratch.len();
            input.protocol.append_string(&mut input.scratch)?;
            // The budget is far smaller than 4 GiB, so the offset fits.
            input.charge(input.scratch.len() - start).map(|()| input.scratch.len() as u32)
        };
        let ends = self.entries((TType::String, TType::String), |input| Ok((append(input)?, append(input)?)))?;
        Ok((&self.scratch, ends))
    }

    fn entries<T>(&mut self, types: (TType, TType), read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let map = self.protocol.read_map_begin()?;
        if map.size > 0 && map.key_type.zip(map.value_type) != Some(types) {
            return Err(malformed("a map holds entries of an unexpected type"));
        }
        let entries = self.repeat(map.size, read)?;
        self.protocol.read_map_end().map(|()| entries)
    }

    fn charge(&mut self, bytes: usize) -> Result<()> {
        self.memory_left = self.memory_left.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    fn repeat<T>(&mut self, count: i32, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = usize::try_from(count).map_err(|_| malformed("a list has a negative length"))?;
        self.charge(count.saturating_mul(size_of::<T>()))?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }
}

pub(super) fn too_large() -> thrift::Error {
    new_protocol_error(ProtocolErrorKind::SizeLimit, "the reply is too large")
}

pub(super) fn malformed(what: &str) -> thrift::Error {
    new_protocol_error(ProtocolErrorKind::InvalidData, what)
}

pub fn write_field<T: Wire>(output: &mut dyn TOutputProtocol, id: i16, value: &T) -> Result<()> {
    output.write_field_begin(&TFieldIdentifier { name: None, field_type: T::TYPE, id: Some(id) })?;
    value.write(output)?;
    output.write_field_end()
}

macro_rules! scalar {
    ($rust:ty, $wire:ident, $read:ident, $write:ident) => {
        impl Wire for $rust {
            const TYPE: TType = TType::$wire;
            fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self> {
                input.protocol.$read()
            }
            fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {
                output.$write(*self)
            }
        }
    };
}

scalar!(bool, Bool, read_bool, write_bool);
scalar!(i16, I16, read_i16, write_i16);
scalar!(i32, I32, read_i32, write_i32);
scalar!(i64, I64, read_i64, write_i64);
scalar!(f64, Double, read_double, write_double);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Binary(pub Vec<u8>);

impl Wire for Binary {
    const TYPE: TType = TType::String;

    fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self> {
        let bytes = input.protocol.read_bytes()?;
        input.charge(bytes.len())?;
        Ok(Self(bytes))
    }

    fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {
        output.write_bytes(&self.0)
    }
}

impl Wire for String {
    const TYPE: TType = TType::String;

    fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self> {
        let text = input.protocol.read_string()?;
        input.charge(text.len())?;
        Ok(text)
    }

    fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {
        output.write_string(self)
    }
}

impl<T: Wire> Wire for Vec<T> {
    const TYPE: TType = TType::List;

    fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self> {
        let list = input.protocol.read_list_begin()?;
        if list.size > 0 && list.element_type != T::TYPE {
            return Err(malformed("a list holds items of an unexpected type"));
        }
        let items = input.repeat(list.size, T::read)?;
        input.protocol.read_list_end()?;
        Ok(items)
    }

    fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {
        output.write_list_begin(&TListIdentifier::new(T::TYPE, self.len() as i32))?;
        self.iter().try_for_each(|item| item.write(output))?;
        output.write_list_end()
    }
}

/// A Thrift map, in the order that it arrived.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K: Wire, V: Wire> Wire for Pairs<K, V> {
    const TYPE: TType = TType::Map;

    fn read<P: Input>(input: &mut Decoder<P>) -> Result<Self> {
        input.entries((K::TYPE, V::TYPE), |input| Ok((K::read(input)?, V::read(input)?))).map(Self)
    }

    fn write(&self, output: &mut dyn TOutputProtocol) -> Result<()> {
        output.write_map_begin(&TMapIdentifier::new(K::TYPE, V::TYPE, self.0.len() as i32))?;
        for (key, value) in &self.0 {
            key.write(output)?;
            value.write(output)?;
        }
        output.write_map_end()
    }
}
