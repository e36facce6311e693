//! Reads a GIF of a run, with a decoder that is not ours.
#![allow(dead_code, reason = "each test program uses a part")]

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};

pub struct Still {
    picture: RgbaImage,
    /// In milliseconds.
    pub start: u32,
    pub length: u32,
}

impl Still {
    pub fn pixel(&self, x: u32, y: u32) -> u32 {
        u32::from_be_bytes(self.picture.get_pixel(x, y).0) >> 8
    }

    pub fn size(&self) -> (u32, u32) {
        self.picture.dimensions()
    }
}

pub fn stills(path: &Path) -> Vec<Still> {
    let frames = GifDecoder::new(BufReader::new(File::open(path).unwrap())).unwrap().into_frames();
    let mut end = 0;
    let still = |frame: image::Frame| {
        let (time, unit) = frame.delay().numer_denom_ms();
        let (start, length) = (end, time / unit);
        end += length;
        Still { picture: frame.into_buffer(), start, length }
    };
    frames.map(Result::unwrap).map(still).collect()
}
