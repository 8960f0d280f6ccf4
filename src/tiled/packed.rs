//! Gids as little-endian bytes, which may be compressed, in base64.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// The fastest level that still makes Huffman codes to suit the data.
const LEVEL: flate2::Compression = flate2::Compression::new(2);
/// The window that zstd asks every decoder to allow, however small the data.
const LEAST_WINDOW: usize = 8 << 20;
const GIDS_AT_A_TIME: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

impl Compression {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "" => Self::None,
            "zlib" => Self::Zlib,
            "gzip" => Self::Gzip,
            "zstd" => Self::Zstd,
            _ => return None,
        })
    }

    /// At most one more than `count`, however many the data would unpack to.
    pub(super) fn unpack(self, base64: &str, count: usize) -> io::Result<Vec<u32>> {
        let mut text = Cow::Borrowed(base64.as_bytes());
        if memchr::memchr3(b'\n', b'\r', b' ', &text).is_some() {
            text.to_mut().retain(|byte| !byte.is_ascii_whitespace());
        }
        let packed = STANDARD_PAD_INDIFFERENT.decode(text).map_err(io::Error::other)?;
        match self {
            Self::None => read_gids(&packed[..], count),
            Self::Zlib => read_gids(ZlibDecoder::new(&packed[..]), count),
            Self::Gzip => read_gids(GzDecoder::new(&packed[..]), count),
            Self::Zstd => {
                let window = (4 * count).next_power_of_two().max(LEAST_WINDOW) as u64;
                let decoder = StreamingDecoder::new_with_max_window_size(&packed[..], window);
                read_gids(decoder.map_err(io::Error::other)?, count)
            }
        }
    }

    /// The bytes, before base64.
    pub(super) fn pack(self, gids: Vec<u32>) -> Vec<u8> {
        let bytes: Vec<[u8; 4]> = gids.into_iter().map(u32::to_le_bytes).collect();
        let packed = match self {
            Self::None => Ok(bytes.into_flattened()),
            Self::Zstd => Ok(compress_to_vec(bytes.as_flattened(), CompressionLevel::Fastest)),
            Self::Zlib => {
                let mut encoder = ZlibEncoder::new(Vec::new(), LEVEL);
                encoder.write_all(bytes.as_flattened()).and_then(|()| encoder.finish())
            }
            Self::Gzip => {
                let mut encoder = GzEncoder::new(Vec::new(), LEVEL);
                encoder.write_all(bytes.as_flattened()).and_then(|()| encoder.finish())
            }
        };
        packed.expect("writing to memory cannot fail")
    }
}

fn read_gids(source: impl Read, count: usize) -> io::Result<Vec<u32>> {
    let mut source = source.take(4 * (count as u64 + 1));
    let (mut gids, mut bytes) = (Vec::new(), Vec::with_capacity(4 * GIDS_AT_A_TIME.min(count + 2)));
    while source.by_ref().take(4 * GIDS_AT_A_TIME as u64).read_to_end(&mut bytes)? > 0 {
        let (whole, []) = bytes.as_chunks() else {
            return Err(io::Error::other("it ends inside a tile"));
        };
        gids.extend(whole.iter().copied().map(u32::from_le_bytes));
        bytes.clear();
    }
    Ok(gids)
}
