//! Bytes that are compressed as they come, and go into a page as Base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use serde::{Serialize, Serializer};

const LEVEL: i32 = 8;
/// Any positive number asks for the zlib format, which every browser unpacks.
const WINDOW_BITS: i32 = 15;
/// This many bytes are gathered for each call of the compressor.
const BATCH: usize = 1 << 12;

pub(crate) struct Packed {
    waiting: Vec<u8>,
    compressor: Box<CompressorOxide>,
    compressed: Vec<u8>,
}

impl Default for Packed {
    fn default() -> Self {
        let flags = create_comp_flags_from_zip_params(LEVEL, WINDOW_BITS, 0);
        let compressor = Box::new(CompressorOxide::new(flags));
        Self { waiting: Vec::new(), compressor, compressed: Vec::new() }
    }
}

impl Packed {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let mut packed = Self::default();
        packed.push(bytes);
        packed.finish();
        packed
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.waiting.extend_from_slice(bytes);
        if self.waiting.len() >= BATCH {
            self.compress(TDEFLFlush::None);
        }
    }

    /// Writes seven bits to a byte, from the lowest. The eighth bit says that more follow.
    pub(super) fn push_number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.waiting.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.push(&[number as u8]);
    }

    /// The room that it takes in a page, but for the last block, which the compressor holds back.
    pub(super) fn bytes(&self) -> usize {
        self.compressed.len() / 3 * 4
    }

    pub(super) fn finish(&mut self) {
        self.compress(TDEFLFlush::Finish);
    }

    fn compress(&mut self, flush: TDEFLFlush) {
        compress_to_output(&mut self.compressor, &self.waiting, flush, |block| {
            self.compressed.extend_from_slice(block);
            true
        });
        self.waiting.clear();
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.compressed))
    }
}
