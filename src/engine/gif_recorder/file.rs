//! A GIF that is whole after every frame, however the program ends.

use std::io;
use std::path::Path;
use std::time::Duration;

use gif::{AnyExtension, Encoder, Frame, Repeat};

use super::palette;
use super::sheet::{Change, PAPER};
use crate::engine::recording_file::{BLANK_SUM, RecordingFile};

/// In a comment, by which `graphwin share` tells a recording from a picture of the student's.
pub const STAMP: &str = "A run, recorded by graphwin.";
const COMMENT: AnyExtension = AnyExtension(0xfe);
const TRAILER: u8 = 0x3b;
/// Where the size is in the file, and the delay in a frame.
const SIZE_AT: u64 = 6;
const DELAY_AT: u64 = 4;
/// The last frame is shown for at least this long before the GIF starts again.
const LAST_DELAY: Duration = Duration::from_secs(1);

pub(super) struct GifFile {
    file: RecordingFile,
    encoder: Encoder<Vec<u8>>,
    /// Without the trailer.
    length: u64,
    /// Where the last frame is in the file, and when it began.
    last_frame: Option<(u64, Duration)>,
}

/// A GIF's unit of time. Rounding each moment, and not each delay, keeps the pace true.
fn hundredths(time: Duration) -> u16 {
    (time.as_millis() / 10) as u16
}

impl GifFile {
    pub fn create(path: &Path) -> io::Result<GifFile> {
        let start = || {
            let mut encoder = Encoder::new(Vec::new(), 1, 1, &PAPER.to_be_bytes()[1..])?;
            encoder.set_repeat(Repeat::Infinite)?;
            let comment = format!("{STAMP} {BLANK_SUM}");
            encoder.write_raw_extension(COMMENT, &[comment.as_bytes()]).map(|()| encoder)
        };
        let mut encoder = start().map_err(|cause: gif::EncodingError| io::Error::other(cause))?;
        let start = std::mem::take(encoder.get_mut());
        let file = RecordingFile::create(path, &start)?;
        let mut gif = GifFile { file, encoder, length: start.len() as u64, last_frame: None };
        gif.append_encoded().map(|()| gif)
    }

    /// False if the file would grow past `most_bytes`. It then stays as it was.
    pub fn add(
        &mut self,
        change: Change,
        size: (i32, i32),
        time: Duration,
        most_bytes: u64,
    ) -> io::Result<bool> {
        let Change { area, pixels } = change;
        let frame = Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            delay: hundredths(LAST_DELAY),
            ..palette::index(&pixels)
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        if self.length + self.encoder.get_ref().len() as u64 >= most_bytes {
            return Ok(false);
        }
        self.file.write_at(
            SIZE_AT,
            [size.0, size.1].map(|it| (it as u16).to_le_bytes()).as_flattened(),
        )?;
        self.end_last_frame(time)?;
        self.last_frame = Some((self.length, time));
        self.append_encoded().map(|()| true)
    }

    /// The last frame has been on the screen until this time.
    pub fn hold_until(&mut self, time: Duration) -> io::Result<()> {
        match self.last_frame {
            Some((_, began)) if time > began + LAST_DELAY => self.end_last_frame(time),
            _ => Ok(()),
        }
    }

    fn end_last_frame(&mut self, time: Duration) -> io::Result<()> {
        let Some((place, began)) = self.last_frame else { return Ok(()) };
        self.file.write_at(place + DELAY_AT, &(hundredths(time) - hundredths(began)).to_le_bytes())
    }

    fn append_encoded(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(self.encoder.get_mut());
        bytes.push(TRAILER);
        self.file.write_end(self.length, &bytes)?;
        self.length += bytes.len() as u64 - 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::Rect;

    #[test]
    fn a_frame_that_would_pass_the_limit_is_left_out_and_the_file_stays_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.gif");
        let mut gif = GifFile::create(&path).unwrap();
        let mut add = |second: &u64| {
            let change = Change { area: Rect::sized(0, 0, 20, 20), pixels: (0..400).collect() };
            gif.add(change, (20, 20), Duration::from_secs(*second), 5000).unwrap()
        };
        let added = (0..60).take_while(|second| add(second)).count();
        assert!((1..60).contains(&added) && path.metadata().unwrap().len() <= 5000);
        assert_eq!(crate::engine::image_file::open_frames(&path).unwrap().len(), added);
    }
}
