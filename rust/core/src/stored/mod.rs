//! The stored forms of grids and waypoints, as docs/saving.md lays them out.
//!
//! A reader builds a new map through the checked edits, so it gives a whole, valid map or an error.
//! It streams, and allocates for what it has read, never for what the data only claims to hold.

mod band;
mod grid;
mod waypoints;

use std::io::{self, BufRead, BufReader, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use crate::geometry::LayoutError;
use crate::grid::GridError;
use crate::waypoints::WaypointError;
pub use grid::{read_grid, write_grid};
pub use waypoints::{read_waypoints, write_waypoints};

/// The version that is written, and the newest that is read.
pub const VERSION: u32 = 1;

/// Why stored data was refused.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum StoredError {
    #[error("the data has {0} bytes, so it is cut short")]
    TooShort(usize),
    #[error("the data is damaged or of another kind: it must begin with \"{}\"", .0.escape_ascii())]
    WrongTag(Tag),
    #[error("the data has format version {0}, but this Beeline reads up to {VERSION}; update it")]
    Newer(u32),
    #[error("the data is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("the data is damaged: {0}")]
    Malformed(&'static str),
    #[error("the data is damaged: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the data is damaged: {0}")]
    Grid(#[from] GridError),
    #[error("the data is damaged: {0}")]
    Layout(#[from] LayoutError),
    #[error("the data is damaged: {0}")]
    Waypoints(#[from] WaypointError),
}

/// The first bytes, which say what is stored.
type Tag = [u8; 4];

/// A body that is being written.
#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn put(&mut self, value: &impl BorshSerialize) {
        value.serialize(&mut self.0).expect("maps hold no NaN, and their lists are short enough");
    }

    fn put_each(&mut self, items: impl Iterator<Item: BorshSerialize>) {
        self.put(&items.collect::<Vec<_>>());
    }

    /// The header, then the compressed body.
    fn seal(self, tag: Tag) -> Vec<u8> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
        let body = encoder.write_all(&self.0).and_then(|()| encoder.finish());
        let body = body.expect("writing to memory cannot fail");
        [&tag[..], &VERSION.to_le_bytes(), &checksum(&body).to_le_bytes(), &body].concat()
    }
}

/// A body that is being read.
struct Reader<'a>(BufReader<ZlibDecoder<&'a [u8]>>);

impl<'a> Reader<'a> {
    fn open(data: &'a [u8], expected_tag: Tag) -> Result<Self, StoredError> {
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

    fn take<T: BorshDeserialize>(&mut self) -> Result<T, StoredError> {
        Ok(T::deserialize_reader(&mut self.0)?)
    }

    /// Hands each item of a list to `accept` as it is read.
    fn take_each<T: BorshDeserialize>(
        &mut self,
        mut accept: impl FnMut(T) -> Result<(), StoredError>,
    ) -> Result<(), StoredError> {
        (0..self.take::<u32>()?).try_for_each(|_| accept(self.take()?))
    }

    /// The value of `all` that the next byte numbers.
    fn take_one_of<T: Copy>(&mut self, all: &[T]) -> Result<T, StoredError> {
        let value = all.get(usize::from(self.take::<u8>()?));
        value.copied().ok_or(StoredError::Malformed("it holds an unknown constant"))
    }

    fn close(mut self) -> Result<(), StoredError> {
        let is_at_end = self.0.fill_buf()?.is_empty();
        is_at_end.then_some(()).ok_or(StoredError::Malformed("it goes on past its end"))
    }
}

/// The inverse of [`Reader::take_one_of`]. The lists are part of the format; the enums' order is not.
fn number_among<T: PartialEq>(all: &[T], value: &T) -> u8 {
    all.iter().take_while(|other| *other != value).count() as u8
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
