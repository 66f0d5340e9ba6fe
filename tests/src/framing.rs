//! The frame of the stored forms, by docs/saving.md, so that tests can get at the body inside.

use std::io::{Read, Write};

use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

/// The tag and the version that begin a grid.
pub const GRID: &[u8] = b"BLGR\x01\0\0\0";
/// The tag and the version that begin waypoints.
pub const WAYPOINTS: &[u8] = b"BLWP\x01\0\0\0";

/// The body of stored `data`.
///
/// # Panics
/// If `data` is damaged.
pub fn body_of(data: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    ZlibDecoder::new(&data[12..]).read_to_end(&mut body).expect("a zlib stream");
    body
}

/// Stored data that begins with `head` and holds `body`, under a checksum that matches.
#[expect(clippy::missing_panics_doc, reason = "writing to memory cannot fail")]
pub fn sealed(head: &[u8], body: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(body).expect("memory");
    let stream = encoder.finish().expect("memory");
    let mut crc = Crc::new();
    crc.update(&stream);
    [head, &crc.sum().to_le_bytes(), &stream].concat()
}
