//! The feature `sound`, as a program meets it. The samples are checked in `src/engine/audio/tests.rs`.

#[path = "../support/mod.rs"]
mod support;

use graphwin::more::*;
use graphwin::testing::{self, App};

use support::{CHOMPER, GUESS_MASTER, Home, PETE, example, in_project, run};

const TONE: &[u8] = include_bytes!("../data/sounds/tone.wav");
const ADPCM: &[u8] = include_bytes!("../data/sounds/tone-ima-adpcm.wav");

#[test]
fn a_bad_sound_file_is_refused_with_its_cause() {
    let (home, ogg) = (Home::new(), include_bytes!("../data/sounds/tone.ogg"));
    for (bytes, cause) in [
        (&TONE[..TONE.len() / 2], "its end is missing"),
        (&TONE[..30], "damaged, cut short"),
        (&ogg[..200], "damaged, cut short"),
        (b"ID3 and no more", "damaged, cut short"),
        (b"", "not a known kind of sound; save it as plain WAV, MP3, FLAC or Ogg Vorbis"),
        (b"<html>", "it is HTML; save it as"),
        (b"\0\0\0\x1cftypM4A \0\0\x02\0", "it is M4A; save it as"),
        (b"FORM\0\0\0\0AIFFCOMM", "it is AIFF; save it as"),
        (b"MThd\0\0\0\x06", "it is MIDI; save it as"),
        (b"\xff\xf1\x6c\x40", "it is AAC; save it as"),
        (b"caff\0\x01", "it is CAF; save it as"),
        (&[&ogg[..28], b"OpusHead\x01"].concat(), "it is OPUS; save it as"),
        (&[&ADPCM[..22], b"\x03", &ADPCM[23..]].concat(), "over two channels"),
        (&[&ADPCM[..32], b"\0\x40", &ADPCM[34..]].concat(), "blocks of a wrong size"),
        (&[&ADPCM[..22], b"\x02", &ADPCM[23..32], b"\x01", &ADPCM[33..]].concat(), "a wrong size"),
        (&[&TONE[..20], b"\x31", &TONE[21..]].concat(), "it is GSM inside a WAV file; save it as"),
    ] {
        home.write("boom.wav", bytes);
        let error = Sound::open(home.path("boom.wav")).unwrap_err().to_string();
        assert!(error.contains("boom.wav") && error.contains(cause), "{error}");
    }
    let error = Sound::open(home.path("boom.mp3")).unwrap_err().to_string();
    assert!(error.contains("did you mean") && error.contains("boom.wav"), "{error}");
}

#[test]
#[should_panic(expected = "the pitch in hertz is NaN")]
fn a_beep_refuses_nan() {
    beep(f64::NAN, 1);
}

fn jukebox() {
    let win = GraphWin::default();
    let tone = Sound::open(in_project("tests/data/sounds/tone.wav")).unwrap();
    loop {
        match win.get_key() {
            Key::Char('b') => beep(440, 0.1),
            Key::Char('p') => tone.play(),
            Key::Char('l') => tone.play_looped(),
            Key::Char('s') => tone.stop(),
            _ => {}
        }
    }
}

#[test]
fn scripts_and_tests_can_tell_what_would_be_heard() {
    let script = r#"
        expect not sound
        key p
        wait 400
        key b
        expect sound "tone.wav"
        expect sound "beep"
        wait 200
        key x
        expect not sound
        key l
        wait 60000
        key x
        expect sound "tone"
        key s
        expect not sound "tone"
    "#;
    let report = testing::play(script, jukebox).unwrap();
    assert!(report.passed(), "{report}");
    assert!(!testing::play("key b\nexpect sound \"tone\"", jukebox).unwrap().passed());
    let app = App::start(jukebox);
    app.window("Graphics Window").key('b');
    assert_eq!(app.sounds(), ["beep"]);
}

#[test]
fn the_asteroids_game_is_heard() {
    let script = "key space\nexpect sound \"beep\"";
    run(&mut Home::new().scripted(example("asteroids"), &[], script)).assert(0, &["ok 1"]);
}

#[test]
fn each_game_is_heard_until_it_is_muted() {
    let games = [
        (PETE, "type \"\\nAda\\n\"", "key m", ["key d", "key a", "key s"]),
        (GUESS_MASTER, "key Return", "key Control-m", ["key m", "key g", "key b"]),
        (CHOMPER, "", "key m", ["key space", "wait 1000", "wait 200"]),
    ];
    let home = Home::new();
    home.write("words.txt", "GO");
    for (game, start, mute, [first, second, third]) in games {
        // A key that does nothing makes the checks forget the sounds before it.
        let script = format!(
            "{start}\n{first}\nexpect sound\n\
             {mute}\nwait 20\nexpect \"muted\"\n{second}\nexpect not sound\n\
             {mute}\nwait 100\nexpect not \"muted\"\nkey F2\n{third}\nexpect sound"
        );
        run(&mut home.scripted(game, &[], &script)).assert(0, &["1..5"]);
    }
}

/// Plays two beeps, with the default device that `device` describes to ALSA.
#[cfg(target_os = "linux")]
fn beep_on(home: &Home, device: &str) -> support::Outcome {
    home.write("alsa.conf", device);
    let mut command = home.command(example("test-programs"), &["beeps"]);
    run(command.env("ALSA_CONFIG_PATH", home.path("alsa.conf")))
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_device_there_is_one_line_and_the_program_goes_on() {
    let outcome = beep_on(&Home::new(), "pcm.default { type hw card NoSuchCard }");
    outcome.assert(0, &["no audio device could be opened"]);
    assert_eq!((outcome.err.lines().count(), outcome.out.as_str()), (1, "finished\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_beep_reaches_the_device_at_its_pitch() {
    let home = Home::new();
    let to_file = r#"type file file "heard.wav" format wav slave.pcm { type null }"#;
    let fixed = format!("format S16_LE rate 48000 channels 1 pcm {{ {to_file} }}");
    beep_on(&home, &format!("pcm.default {{ type plug slave {{ {fixed} }} }}")).assert(0, &[]);
    let bytes = std::fs::read(home.path("heard.wav")).unwrap();
    let samples: Vec<i16> =
        bytes[44..].as_chunks().0.iter().map(|it| i16::from_le_bytes(*it)).collect();
    let rises = samples.windows(2).filter(|pair| pair[0] < 100 && pair[1] >= 100).count();
    // Two beeps of a tenth of a second, at 440 Hz.
    assert!(rises.abs_diff(88) <= 2, "{rises}");
}
