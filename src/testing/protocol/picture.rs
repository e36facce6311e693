//! The pixels of a window.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::image_file;
use crate::engine::paint::Canvas;
use crate::values::checked_size;

pub(crate) struct Picture(pub Canvas);

impl Picture {
    /// In the format that `name` ends with, or else as a PNG.
    pub fn to_file(&self, name: &str) -> Vec<u8> {
        let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
        image_file::encode(&self.0.to_bitmap(), &extension).unwrap_or_else(|_| self.to_png())
    }

    pub fn to_png(&self) -> Vec<u8> {
        image_file::encode(&self.0.to_bitmap(), "png").expect("PNG holds any bitmap")
    }
}

/// Written in one piece, and not one number at a time.
struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(self.0)
    }
}

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Canvas { width, height, pixels } = &self.0;
        (width, height, Bytes(bytemuck::cast_slice(pixels))).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Picture {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Picture, D::Error> {
        let (width, height, bytes): (i32, i32, &[u8]) = Deserialize::deserialize(from)?;
        checked_size("a picture", width, height).map_err(D::Error::custom)?;
        if bytes.len() != 4 * (width * height) as usize {
            return Err(D::Error::invalid_length(bytes.len(), &"four bytes for each pixel"));
        }
        let mut pixels = vec![0; bytes.len() / 4];
        bytemuck::cast_slice_mut(&mut pixels).copy_from_slice(bytes);
        Ok(Picture(Canvas { width, height, pixels }))
    }
}
