//! Something to play. A file stays packed, and is decoded as it plays.

use std::f64::consts::TAU;
use std::fmt::Display;
use std::io::Cursor;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use rodio::{ChannelCount, Decoder, SampleRate, Source};

const PLAYABLE: &str = "plain WAV, MP3, FLAC or Ogg Vorbis";
/// PCM, Microsoft's ADPCM, floats, A-law, µ-law, IMA's ADPCM, and the extensible header.
const WAV_ENCODINGS: [[u8; 2]; 7] = [[1, 0], [2, 0], [3, 0], [6, 0], [7, 0], [17, 0], [254, 255]];

const TONE_RATE: SampleRate = NonZero::new(48_000).unwrap();
/// A tone leaves room for two more before the sum is too loud.
const TONE_LOUDNESS: f64 = 0.3;
/// A tone swells and dies away over this many samples, or its ends would click.
const TONE_RAMP: f64 = 200.0;

pub(super) type Samples = Box<dyn Iterator<Item = f32> + Send>;

#[derive(Clone)]
pub(crate) struct Clip {
    content: Content,
    pub(super) channels: ChannelCount,
    pub(super) rate: SampleRate,
    /// Zero if the file does not say.
    pub length: Duration,
}

#[derive(Clone)]
enum Content {
    File(Arc<[u8]>),
    Tone { hz: f64 },
}

fn decoder(bytes: &Arc<[u8]>) -> Result<Decoder<Cursor<Arc<[u8]>>>, rodio::decoder::DecoderError> {
    Decoder::builder()
        .with_data(Cursor::new(bytes.clone()))
        .with_byte_len(bytes.len() as u64)
        .build()
}

fn damaged(cause: impl Display) -> String {
    unplayable(&format!("damaged, cut short, or packed in an unusual way ({cause})"))
}

fn unplayable(kind: &str) -> String {
    format!("it is {kind}; save it as {PLAYABLE}")
}

/// What a WAV file's header gets wrong, which the decoder would play in part or panic at.
fn check_wav(mut chunks: &[u8]) -> Result<(), String> {
    while let Some((&[a, b, c, d, s0, s1, s2, s3], rest)) = chunks.split_first_chunk() {
        let size = u32::from_le_bytes([s0, s1, s2, s3]) as usize;
        match (&[a, b, c, d], rest) {
            (b"fmt ", [_, _, _, _, 0, 0, 0, 0, ..]) => return Err(damaged("its sample rate is 0")),
            (b"fmt ", [2 | 17, 0, ..]) if is_adpcm_valid(rest) == Some(false) => {
                return Err(damaged("its ADPCM has over two channels, or blocks of a wrong size"));
            }
            (b"fmt ", [0x31, 0, ..]) => return Err(unplayable("GSM inside a WAV file")),
            (b"fmt ", [0x50 | 0x55, 0, ..]) => return Err(unplayable("MPEG inside a WAV file")),
            (b"fmt ", &[low, high, ..]) if !WAV_ENCODINGS.contains(&[low, high]) => {
                return Err(unplayable("a rare kind of WAV file"));
            }
            // A recorder that could not go back leaves a size of 2 GB or more.
            (b"data", _) if size > rest.len() && size < 0x7fff_0000 => {
                return Err(damaged("its end is missing"));
            }
            (b"data", _) => break,
            _ => chunks = rest.get(size.saturating_add(size % 2)..).unwrap_or_default(),
        }
    }
    Ok(())
}

fn is_adpcm_valid(header: &[u8]) -> Option<bool> {
    let number = |at: usize| Some(u16::from_le_bytes(*header.get(at..)?.first_chunk()?));
    let (is_ima, channels, block) = (number(0)? == 17, number(2)?, number(12)?);
    let is_even = !is_ima || channels == 1 || block % 8 == 0;
    Some(channels <= 2 && (7 * channels..=8192).contains(&block) && is_even)
}

/// Where overflow is checked, damaged ADPCM makes the decoder panic. That ends only this sound.
fn until_damage(mut decoder: impl Iterator<Item = f32>) -> impl Iterator<Item = f32> {
    std::iter::from_fn(move || catch_unwind(AssertUnwindSafe(|| decoder.next())).ok()?)
}

impl Clip {
    /// The error is the cause alone.
    pub fn of_file(bytes: Arc<[u8]>) -> Result<Clip, String> {
        match (infer::get(&bytes).map(|kind| kind.extension()), &*bytes) {
            (Some("wav"), _) => check_wav(&bytes[12..])?,
            // An MP3 has no header, and may begin with any frame or with padding.
            (Some("mp3" | "ogg" | "flac"), _)
            | (None, [0xff, 0xe0..=0xff, ..] | [0, 0, 0, 0, ..]) => {}
            (Some("wmv"), _) => return Err(unplayable("WMA or WMV")),
            (Some(other), _) => return Err(unplayable(&other.to_uppercase())),
            (None, [b'c', b'a', b'f', b'f', ..]) => return Err(unplayable("CAF")),
            (None, [b'.', b's', b'n', b'd', ..]) => return Err(unplayable("AU")),
            (None, _) => return Err(unplayable("not a known kind of sound")),
        }
        // The decoder reads its first block as it starts.
        let decoder =
            catch_unwind(|| decoder(&bytes)).map_err(|_| damaged("its start is unreadable"))?;
        let mut decoder = decoder.map_err(damaged)?;
        if until_damage(&mut decoder).next().is_none() {
            return Err(damaged("it holds no sound"));
        }
        let (channels, rate) = (decoder.channels(), decoder.sample_rate());
        let length = decoder.total_duration().unwrap_or_default();
        Ok(Clip { content: Content::File(bytes), channels, rate, length })
    }

    pub fn tone(hz: f64, length: Duration) -> Clip {
        Clip {
            content: Content::Tone { hz },
            channels: NonZero::<u16>::MIN,
            rate: TONE_RATE,
            length,
        }
    }

    /// From the beginning, with the channels by turns.
    pub(super) fn samples(&self) -> Samples {
        match self.content {
            Content::File(ref bytes) => {
                Box::new(until_damage(decoder(bytes).into_iter().flatten()))
            }
            Content::Tone { hz } => {
                let rate = f64::from(TONE_RATE.get());
                let count = (self.length.as_secs_f64() * rate).round();
                Box::new((0..count as u64).map(move |n| {
                    let ramp = ((n as f64).min(count - n as f64) / TONE_RAMP).min(1.0);
                    (TONE_LOUDNESS * ramp * (TAU * hz * n as f64 / rate).sin()) as f32
                }))
            }
        }
    }
}
