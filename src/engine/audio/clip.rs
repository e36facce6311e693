//! Something to play. A file stays packed, and is decoded as it plays.

use std::f64::consts::TAU;
use std::fmt::Display;
use std::io::Cursor;
use std::num::NonZero;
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
            (b"fmt ", [2 | 17, 0, 3..=255, ..]) => {
                return Err(unplayable("ADPCM of over two channels"));
            }
            (b"fmt ", [17, 0, 2, ..]) if rest.get(12).is_some_and(|block| block % 8 != 0) => {
                return Err(damaged("its blocks do not divide between its two channels"));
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
        let mut decoder = decoder(&bytes).map_err(damaged)?;
        if decoder.next().is_none() {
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
            Content::File(ref bytes) => Box::new(decoder(bytes).into_iter().flatten()),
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
