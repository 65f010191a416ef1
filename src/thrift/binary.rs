//! A reader for Thrift's binary protocol that stops at a limit and skips without allocating.

use std::io::BufRead;

use thrift::protocol::{
    TFieldIdentifier, TInputProtocol, TListIdentifier, TMapIdentifier, TMessageIdentifier, TSetIdentifier,
    TStructIdentifier, TType,
};
use thrift::{ProtocolErrorKind, Result, new_protocol_error};

use super::wire::{Input, malformed, too_large};

const VERSION_1: [u8; 2] = [0x80, 0x01];
/// Far above any name, parameter or view text that a metastore can store.
pub const LONGEST_STRING: usize = 64 << 20;

pub struct BinaryReader<R> {
    input: R,
    bytes_left: usize,
    /// Those of the last string.
    bytes: Vec<u8>,
}

impl<R: BufRead> BinaryReader<R> {
    pub fn new(input: R, limit: usize) -> Self {
        Self { input, bytes_left: limit, bytes: Vec::new() }
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.spend(N)?;
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn string_length(&mut self) -> Result<usize> {
        let length = usize::try_from(self.read_i32()?).map_err(|_| malformed("a string has a negative length"))?;
        if length > LONGEST_STRING {
            return Err(too_large());
        }
        self.spend(length).map(|()| length)
    }

    fn wire_type(&mut self) -> Result<TType> {
        Ok(match self.read_byte()? {
            0 => TType::Stop,
            2 => TType::Bool,
            3 => TType::I08,
            4 => TType::Double,
            6 => TType::I16,
            8 => TType::I32,
            10 => TType::I64,
            11 => TType::String,
            12 => TType::Struct,
            13 => TType::Map,
            14 => TType::Set,
            15 => TType::List,
            16 => TType::Uuid,
            _ => return Err(malformed("a field has an unknown type")),
        })
    }
}

impl<R: BufRead> Input for BinaryReader<R> {
    fn append_string(&mut self, text: &mut String) -> Result<()> {
        let length = self.string_length()?;
        self.bytes.resize(length, 0);
        self.input.read_exact(&mut self.bytes)?;
        text.push_str(&String::from_utf8_lossy(&self.bytes));
        Ok(())
    }
}

impl<R: BufRead> TInputProtocol for BinaryReader<R> {
    fn read_message_begin(&mut self) -> Result<TMessageIdentifier> {
        if self.array()? != VERSION_1 {
            return Err(new_protocol_error(ProtocolErrorKind::BadVersion, "the reply is not binary Thrift"));
        }
        let [_, kind] = self.array()?;
        Ok(TMessageIdentifier::new(self.read_string()?, kind.try_into()?, self.read_i32()?))
    }

    fn read_field_begin(&mut self) -> Result<TFieldIdentifier> {
        let field_type = self.wire_type()?;
        let id = if field_type == TType::Stop { None } else { Some(self.read_i16()?) };
        Ok(TFieldIdentifier { name: None, field_type, id })
    }

    fn read_bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.string_length()?];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn read_string(&mut self) -> Result<String> {
        let mut text = String::new();
        self.append_string(&mut text).map(|()| text)
    }

    fn skip_binary(&mut self) -> Result<()> {
        let mut left = self.string_length()?;
        while left > 0 {
            let step = self.input.fill_buf()?.len().min(left);
            if step == 0 {
                return Err(std::io::Error::from(std::io::ErrorKind::UnexpectedEof).into());
            }
            self.input.consume(step);
            left -= step;
        }
        Ok(())
    }

    fn read_list_begin(&mut self) -> Result<TListIdentifier> {
        Ok(TListIdentifier::new(self.wire_type()?, self.read_i32()?))
    }

    fn read_set_begin(&mut self) -> Result<TSetIdentifier> {
        Ok(TSetIdentifier::new(self.wire_type()?, self.read_i32()?))
    }

    fn read_map_begin(&mut self) -> Result<TMapIdentifier> {
        Ok(TMapIdentifier::new(self.wire_type()?, self.wire_type()?, self.read_i32()?))
    }

    fn read_byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    fn read_bool(&mut self) -> Result<bool> {
        Ok(self.read_byte()? != 0)
    }

    fn read_i8(&mut self) -> Result<i8> {
        self.array().map(i8::from_be_bytes)
    }

    fn read_i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_be_bytes)
    }

    fn read_i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    fn read_i64(&mut self) -> Result<i64> {
        self.array().map(i64::from_be_bytes)
    }

    fn read_double(&mut self) -> Result<f64> {
        self.array().map(f64::from_be_bytes)
    }

    fn read_uuid(&mut self) -> Result<uuid::Uuid> {
        self.array().map(uuid::Uuid::from_bytes)
    }

    fn read_struct_begin(&mut self) -> Result<Option<TStructIdentifier>> {
        Ok(None)
    }

    fn read_message_end(&mut self) -> Result<()> {
        Ok(())
    }

    fn read_struct_end(&mut self) -> Result<()> {
        Ok(())
    }

    fn read_field_end(&mut self) -> Result<()> {
        Ok(())
    }

    fn read_list_end(&mut self) -> Result<()> {
        Ok(())
    }

    fn read_set_end(&mut self) -> Result<()> {
        Ok(())
    }

    fn read_map_end(&mut self) -> Result<()> {
        Ok(())
    }
}
