//! The envelope of a call and of its reply.

use thrift::Result;
use thrift::protocol::{TMessageIdentifier, TMessageType, TOutputProtocol, TType};

use super::wire::{Decoder, Input, Wire, malformed};

/// The arguments of a remote call.
pub trait Call: Wire {
    const METHOD: &'static str;
    /// The ids of the exceptions which say that the thing asked for is not there.
    const NOT_FOUND: &'static [i16];
    type Reply: Wire;
}

/// A well-formed reply. The connection stays usable after each of these.
#[derive(Debug, PartialEq)]
pub enum Outcome<T> {
    Value(T),
    /// Java's `null`: a reply with no field at all.
    Null,
    NotFound,
    UnknownMethod,
    Exception(String),
}

const UNKNOWN_METHOD: i32 = 1;

pub fn write_call<C: Call>(output: &mut dyn TOutputProtocol, call: &C, sequence: i32) -> Result<()> {
    output.write_message_begin(&TMessageIdentifier::new(C::METHOD, TMessageType::Call, sequence))?;
    call.write(output)?;
    output.write_message_end()
}

pub fn read_reply<C: Call, P: Input>(mut input: Decoder<P>, sequence: i32) -> Result<Outcome<C::Reply>> {
    let header = input.protocol.read_message_begin()?;
    if header.sequence_number != sequence || header.name != C::METHOD {
        return Err(malformed("the reply belongs to another call"));
    }
    let mut outcome = Outcome::Null;
    match header.message_type {
        TMessageType::Reply => input.fields(|input, id, wire| {
            match (id, wire) {
                (0, wire) if wire == C::Reply::TYPE => outcome = Outcome::Value(Wire::read(input)?),
                (1.., TType::Struct) => {
                    let (message, _) = read_exception(input)?;
                    outcome = if C::NOT_FOUND.contains(&id) { Outcome::NotFound } else { Outcome::Exception(message) };
                }
                _ => return Err(malformed("the reply has an unexpected type")),
            }
            Ok(())
        })?,
        TMessageType::Exception => {
            outcome = match read_exception(&mut input)? {
                (_, UNKNOWN_METHOD) => Outcome::UnknownMethod,
                (message, _) => Outcome::Exception(message),
            }
        }
        TMessageType::Call | TMessageType::OneWay => return Err(malformed("a call came in place of a reply")),
    }
    input.protocol.read_message_end()?;
    Ok(outcome)
}

/// Hive's exceptions and Thrift's own have their message in field 1. Thrift's have a code in field 2.
fn read_exception<P: Input>(input: &mut Decoder<P>) -> Result<(String, i32)> {
    let (mut message, mut code) = (String::from("no reason given"), 0);
    input.fields(|input, id, wire| {
        match (id, wire) {
            (1, TType::String) => message = Wire::read(input)?,
            (2, TType::I32) => code = Wire::read(input)?,
            _ => input.skip(wire)?,
        }
        Ok(())
    })?;
    Ok((message, code))
}
