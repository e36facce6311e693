//! The samples that would reach the device.

use std::num::NonZero;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rodio::mixer::{Mixer, MixerSource};

use super::{Clip, Controls};

const RATE: usize = 48_000;

/// Each is half a second of a 500 Hz sine wave at half strength.
const FILES: [&[u8]; 6] = [
    include_bytes!("../../../tests/data/sounds/tone.wav"),
    include_bytes!("../../../tests/data/sounds/tone.mp3"),
    include_bytes!("../../../tests/data/sounds/tone.ogg"),
    include_bytes!("../../../tests/data/sounds/tone.flac"),
    include_bytes!("../../../tests/data/sounds/tone-ima-adpcm.wav"),
    include_bytes!("../../../tests/data/sounds/tone-ms-adpcm.wav"),
];

fn device() -> (Mixer, MixerSource) {
    rodio::mixer::mixer(NonZero::<u16>::MIN, NonZero::new(RATE as u32).unwrap())
}

/// The pitch and the peak of the next tenth of a second.
fn listen(output: &mut MixerSource) -> (usize, f32) {
    let samples: Vec<f32> = (0..RATE / 10).map(|_| output.next().unwrap_or(0.0)).collect();
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.02 && pair[1] >= 0.02).count();
    (rises * 10, samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)))
}

#[track_caller]
fn assert_hears(output: &mut MixerSource, hz: usize, strength: f32) {
    let (pitch, peak) = listen(output);
    assert!(pitch.abs_diff(hz) <= 10 && (peak - strength).abs() < 0.05, "{pitch} Hz at {peak}");
}

#[test]
fn each_format_plays_once_at_its_pitch() {
    for file in FILES {
        let ((mixer, mut output), clip) = (device(), Clip::of_file(file.into()).unwrap());
        // So short an MP3 file has no room to state its length, and ADPCM comes in whole blocks.
        assert!(
            (500..510).contains(&clip.length.as_millis()) || file == FILES[1],
            "{:?}",
            clip.length
        );
        Controls::new().play(&clip, false, &mixer);
        listen(&mut output);
        (0..3).for_each(|_| assert_hears(&mut output, 500, 0.5));
        (0..3).for_each(|_| _ = listen(&mut output));
        assert_eq!(listen(&mut output), (0, 0.0));
    }
}

#[test]
fn a_loop_goes_on_follows_its_volume_and_stops() {
    let ((mixer, mut output), controls) = (device(), Controls::new());
    let clip = Clip::of_file(FILES[0].into()).unwrap();
    controls.play(&clip, true, &mixer);
    (0..12).for_each(|_| assert_hears(&mut output, 500, 0.5));
    controls.set_volume(0.4);
    listen(&mut output);
    assert_hears(&mut output, 500, 0.2);
    controls.stop();
    listen(&mut output);
    assert_eq!(listen(&mut output), (0, 0.0));
    controls.play(&clip, false, &mixer);
    assert_hears(&mut output, 500, 0.2);
}

#[test]
fn beeps_have_their_pitch_and_length_and_eight_at_most_add_up() {
    let ((mixer, mut output), controls) = (device(), Controls::new());
    let beep = Clip::tone(440.0, Duration::from_millis(200));
    for (count, strength) in [(1, 0.3), (2, 0.6), (50, 2.4)] {
        (0..count).for_each(|_| controls.play(&beep, false, &mixer));
        (0..2).for_each(|_| assert_hears(&mut output, 440, strength));
        assert_eq!(listen(&mut output).0, 0);
    }
}

#[test]
fn damaged_files_are_refused_or_played_but_never_panic() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
    for file in FILES {
        for _ in 0..300 {
            let mut bytes =
                file[..dice.random_range(file.len() / 2..file.len() * 2).min(file.len())].to_vec();
            for _ in 0..3 {
                let reach = if dice.random() { 64 } else { bytes.len() };
                bytes[dice.random_range(0..reach)] =
                    [0, 255, dice.random()][dice.random_range(0..3)];
            }
            match Clip::of_file(bytes.into()) {
                Ok(clip) => assert!(clip.samples().take(500).count() > 0),
                Err(cause) => assert!(cause.starts_with("it is "), "{cause}"),
            }
        }
    }
}

#[cfg(feature = "sound")]
mod devices {
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
    use std::thread::{self, ThreadId};

    use super::super::output::{Device, OnLoss, Output};
    use super::*;

    /// Only a failing test waits this long.
    const PATIENCE: Duration = Duration::from_secs(30);

    /// The test's end of a device.
    struct Opened {
        output: MixerSource,
        on_loss: OnLoss,
        opened_by: ThreadId,
        /// It is disconnected when the device is closed.
        is_open: Receiver<()>,
    }

    fn start(longest_silence: Duration) -> (Output, impl Fn() -> Opened) {
        let (send, devices) = mpsc::channel();
        let output = Output::start(longest_silence, move |on_loss| {
            let ((mixer, output), (stream, is_open)) = (device(), mpsc::channel());
            let (channels, rate) = (NonZero::<u16>::MIN, NonZero::new(RATE as u32).unwrap());
            let _ =
                send.send(Opened { output, on_loss, opened_by: thread::current().id(), is_open });
            Ok(Device { mixer, channels, rate, _stream: stream })
        });
        (output.unwrap(), move || devices.recv_timeout(PATIENCE).unwrap())
    }

    impl Opened {
        fn pitch(&mut self) -> usize {
            while self.output.next().is_none() {
                thread::yield_now();
            }
            listen(&mut self.output).0
        }

        fn await_closing(&self) {
            assert_eq!(self.is_open.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
        }
    }

    fn tone() -> Clip {
        Clip::tone(500.0, Duration::from_secs(1))
    }

    #[test]
    fn music_goes_on_in_the_next_device_which_the_same_thread_opens() {
        let (output, next_device) = start(PATIENCE);
        Controls::new().play(&tone(), true, output.wake());
        let mut speakers = next_device();
        assert!(speakers.pitch().abs_diff(500) <= 10);
        speakers.on_loss.tell();
        speakers.await_closing();
        let mut headphones = next_device();
        assert!(headphones.pitch().abs_diff(500) <= 10);
        assert_eq!(headphones.opened_by, speakers.opened_by);
    }

    #[test]
    fn a_silent_device_is_closed_until_the_next_sound() {
        let (output, next_device) = start(Duration::from_millis(50));
        next_device().await_closing();
        Controls::new().play(&tone(), false, output.wake());
        assert!(next_device().pitch().abs_diff(500) <= 10);
    }
}
