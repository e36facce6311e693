//! Something to play. A file stays packed, and is decoded as it plays.

use std::f64::consts::TAU;
use std::io::Cursor;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use rodio::{ChannelCount, Decoder, SampleRate, Source};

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

/// What a WAV file's header gets wrong, which the decoder would play in part or panic at.
fn check_wav(mut chunks: &[u8]) -> Result<(), &'static str> {
    while let Some((&[a, b, c, d, s0, s1, s2, s3], rest)) = chunks.split_first_chunk() {
        let size = u32::from_le_bytes([s0, s1, s2, s3]) as usize;
        match &[a, b, c, d] {
            b"fmt " if rest.get(4..8) == Some(&[0; 4]) => return Err("its sample rate is 0"),
            // A recorder that could not go back leaves a size of 2 GB or more.
            b"data" if size > rest.len() && size < 0x7fff_0000 => return Err("its end is missing"),
            b"data" => break,
            _ => chunks = rest.get(size.saturating_add(size % 2)..).unwrap_or_default(),
        }
    }
    Ok(())
}

impl Clip {
    /// The error is the cause alone.
    pub fn of_file(bytes: Arc<[u8]>) -> Result<Clip, String> {
        let damaged = |cause: &dyn std::fmt::Display| {
            format!("it is damaged, cut short, or packed in an unusual way ({cause})")
        };
        match &*bytes {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => {
                check_wav(chunks).map_err(|cause| damaged(&cause))?;
            }
            [b'O', b'g', b'g', b'S', rest @ ..] if rest.get(24..28) == Some(b"Opus") => {
                return Err("it is Opus; save it as WAV, MP3 or Ogg Vorbis".into());
            }
            [b'O', b'g', b'g', b'S', ..]
            | [b'I', b'D', b'3', ..]
            | [0xff, 0xe0..=0xff, ..]
            | [0, 0, 0, 0, ..] => {}
            _ => return Err("it is not a WAV, MP3 or Ogg Vorbis sound".into()),
        }
        let mut decoder = decoder(&bytes).map_err(|cause| damaged(&cause))?;
        if decoder.next().is_none() {
            return Err(damaged(&"it holds no sound"));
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
