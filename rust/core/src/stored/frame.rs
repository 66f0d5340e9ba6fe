//! What the stored forms share: a header, and a compressed body of Borsh values.

use std::io::{BufRead, BufReader, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use super::{StoredError, VERSION};

/// The first bytes, which say what is stored.
pub type Tag = [u8; 4];

/// A body that is being written.
#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn put(&mut self, value: &impl BorshSerialize) {
        value.serialize(&mut self.0).expect("maps hold no NaN, and their lists are short enough");
    }

    pub fn put_each(&mut self, items: impl Iterator<Item: BorshSerialize>) {
        self.put(&items.collect::<Vec<_>>());
    }

    /// The header, then the compressed body.
    pub fn seal(self, tag: Tag) -> Vec<u8> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
        let body = encoder.write_all(&self.0).and_then(|()| encoder.finish());
        let body = body.expect("writing to memory cannot fail");
        [&tag[..], &VERSION.to_le_bytes(), &checksum(&body).to_le_bytes(), &body].concat()
    }
}

/// A body that is being read.
pub struct Reader<'a>(BufReader<ZlibDecoder<&'a [u8]>>);

impl<'a> Reader<'a> {
    pub fn open(data: &'a [u8], expected_tag: Tag) -> Result<Self, StoredError> {
        let mut body = data;
        let (tag, version, sum) = <(Tag, u32, u32)>::deserialize(&mut body)
            .map_err(|_| StoredError::TooShort(data.len()))?;
        if tag != expected_tag {
            Err(StoredError::WrongTag(expected_tag))
        } else if version > VERSION {
            Err(StoredError::Newer(version))
        } else if version == 0 {
            Err(StoredError::Malformed("there is no format version 0"))
        } else if sum != checksum(body) {
            Err(StoredError::Checksum)
        } else {
            Ok(Self(BufReader::new(ZlibDecoder::new(body))))
        }
    }

    pub fn take<T: BorshDeserialize>(&mut self) -> Result<T, StoredError> {
        Ok(T::deserialize_reader(&mut self.0)?)
    }

    pub fn take_bytes(&mut self, bytes: &mut [u8]) -> Result<(), StoredError> {
        Ok(self.0.read_exact(bytes)?)
    }

    /// Hands each item of a list to `accept` as it is read.
    pub fn take_each<T: BorshDeserialize>(
        &mut self,
        mut accept: impl FnMut(T) -> Result<(), StoredError>,
    ) -> Result<(), StoredError> {
        (0..self.take::<u32>()?).try_for_each(|_| accept(self.take()?))
    }

    /// The value of `all` that the next byte numbers.
    pub fn take_one_of<T: Copy>(&mut self, all: &[T]) -> Result<T, StoredError> {
        let value = all.get(usize::from(self.take::<u8>()?));
        value.copied().ok_or(StoredError::Malformed("it holds an unknown constant"))
    }

    pub fn close(mut self) -> Result<(), StoredError> {
        let is_at_end = self.0.fill_buf()?.is_empty();
        is_at_end.then_some(()).ok_or(StoredError::Malformed("it goes on past its end"))
    }
}

/// The inverse of [`Reader::take_one_of`]. The lists are part of the format; the enums' order is not.
pub fn number_among<T: PartialEq>(all: &[T], value: &T) -> u8 {
    all.iter().take_while(|other| *other != value).count() as u8
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
