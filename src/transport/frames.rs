//! A stream cut into frames, each after its length. Thrift's framed transport and SASL both have them.

use std::io::{self, Cursor, ErrorKind, Read, Write};

/// A whole reply may come as one frame, whatever size was agreed.
const LARGEST_FRAME: u32 = 256 << 20;
/// Well within the 65,536 bytes that a server offers for a wrapped frame.
const LARGEST_WRAPPED: usize = 60_000;

/// The kind of the error for a frame above its limit. No socket gives this one.
pub const FRAME_TOO_LARGE: ErrorKind = ErrorKind::FileTooLarge;

/// Signs or encrypts each frame.
pub trait Layer: Send {
    fn wrap(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>>;
    fn unwrap(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>>;
}

pub struct Frames<S> {
    stream: S,
    layer: Option<Box<dyn Layer>>,
    /// Of a plain frame, which is passed on as it arrives.
    bytes_left: usize,
    unwrapped: Cursor<Vec<u8>>,
}

impl<S> Frames<S> {
    pub fn new(stream: S, layer: Option<Box<dyn Layer>>) -> Self {
        Self { stream, layer, bytes_left: 0, unwrapped: Cursor::default() }
    }
}

/// Memory grows with the bytes that arrive, not with the length that is claimed.
pub(super) fn read_sized(stream: &mut impl Read, length: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if stream.take(length.into()).read_to_end(&mut bytes)? < length as usize {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}

pub(super) fn read_length(stream: &mut impl Read, limit: u32) -> io::Result<u32> {
    let mut bytes = [0; 4];
    stream.read_exact(&mut bytes)?;
    Some(u32::from_be_bytes(bytes))
        .filter(|&length| length <= limit)
        .ok_or_else(|| io::Error::new(FRAME_TOO_LARGE, "a frame is too large"))
}

impl<S: Read> Read for Frames<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.bytes_left == 0 && self.unwrapped.position() >= self.unwrapped.get_ref().len() as u64 {
            let length = read_length(&mut self.stream, LARGEST_FRAME)?;
            match &mut self.layer {
                Some(layer) => self.unwrapped = Cursor::new(layer.unwrap(&read_sized(&mut self.stream, length)?)?),
                None => self.bytes_left = length as usize,
            }
        }
        if self.layer.is_some() {
            return self.unwrapped.read(buffer);
        }
        let wanted = buffer.len().min(self.bytes_left);
        self.stream.read(&mut buffer[..wanted]).inspect(|count| self.bytes_left -= count)
    }
}

/// Each write is a frame, so a message must be written whole.
impl<S: Write> Write for Frames<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (taken, payload) = match &mut self.layer {
            Some(layer) => {
                let piece = &bytes[..bytes.len().min(LARGEST_WRAPPED)];
                (piece.len(), layer.wrap(piece)?)
            }
            None => (bytes.len(), bytes.to_vec()),
        };
        self.stream.write_all(&[&(payload.len() as u32).to_be_bytes(), payload.as_slice()].concat()).map(|()| taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
