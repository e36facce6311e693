//! Turns a tune into a sound.

use std::f64::consts::TAU;

use graphwin::more::Sound;

use super::Tune;

const SAMPLES_A_SECOND: u32 = 22_050;
/// Of the loudest that is possible. Several sounds may play at once.
const LOUDNESS: f64 = 0.2;
/// A note that began at full strength would click.
const ATTACK_SECONDS: f64 = 0.004;

pub fn sound_of(tune: Tune) -> Sound {
    Sound::from_bytes(wav_file(tune)).expect("a tune is a valid WAV file")
}

/// A tone with a little of its third harmonic, which dies away like a struck bar.
fn samples(&(hertz, milliseconds): &(u32, u32)) -> impl Iterator<Item = i16> + use<> {
    let count = SAMPLES_A_SECOND * milliseconds / 1000;
    (0..count).map(move |index| {
        let time = f64::from(index) / f64::from(SAMPLES_A_SECOND);
        let phase = TAU * f64::from(hertz) * time;
        let strength = (time / ATTACK_SECONDS).min(1.0 - f64::from(index) / f64::from(count));
        let wave = phase.sin() + (3.0 * phase).sin() / 4.0;
        (wave * strength * LOUDNESS * f64::from(i16::MAX)) as i16
    })
}

fn wav_file(tune: Tune) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let (plain_samples, channels, bytes_a_sample, bits_a_sample) = (1_u16, 1_u16, 2_u16, 16_u16);
    let format = [
        &plain_samples.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &SAMPLES_A_SECOND.to_le_bytes(),
        &(SAMPLES_A_SECOND * u32::from(bytes_a_sample)).to_le_bytes(),
        &bytes_a_sample.to_le_bytes(),
        &bits_a_sample.to_le_bytes(),
    ];
    let data: Vec<u8> = tune.iter().flat_map(samples).flat_map(i16::to_le_bytes).collect();
    chunk(
        b"RIFF",
        &[&b"WAVE"[..], &chunk(b"fmt ", &format.concat()), &chunk(b"data", &data)].concat(),
    )
}
