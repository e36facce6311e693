//! Score files as people save them.

use std::fs;
use std::path::{Path, PathBuf};

use graphwin::testing::headless;
use graphwin::{randrange, seed};
use tempfile::TempDir;

use crate::extras::score_file::{self, FileError, Score, read};
use crate::extras::top_scores::lowest_four;

fn append(path: &Path, name: &str, points: u64) -> Result<String, FileError> {
    score_file::append(path, "", name, &[points])
}

fn file_holding(bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scores.txt");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn listing(scores: &[Score]) -> String {
    scores.iter().map(|(name, points)| format!("{points}\t{name}\n")).collect()
}

fn samples() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/scores");
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "txt");
    paths.sort();
    assert_eq!(paths.len(), 12);
    paths
}

#[test]
fn every_sample_still_reads_the_same_after_a_score_is_added() {
    let expected = include_str!("../../../../tests/data/scores/expected.out");
    for sample in samples() {
        let before = fs::read(&sample).unwrap();
        let (_folder, path) = file_holding(&before);
        append(&path, "Renée 2", 25).unwrap();
        assert_eq!(listing(&lowest_four(read(&path).unwrap())), expected, "{sample:?}");
        assert!(listing(&read(&path).unwrap()).ends_with("25\tMax 2\n25\tRenée 2\n"), "{sample:?}");
        assert!(fs::read(&path).unwrap().starts_with(&before), "{sample:?}");
    }
}

#[test]
fn a_score_is_added_in_the_files_own_style() {
    let cases: [(&[u8], &[u8]); 9] = [
        (b"", "Zoë,20\n".as_bytes()),
        (b"Ada, 31\r\n", "Zoë, 20\r\n".as_bytes()),
        (b"Ada 31\rLin 22", "\rZoë 20\r".as_bytes()),
        (b"Name;Score\n", "Zoë;20\n".as_bytes()),
        (b"Ren\xe9;31,0\r\n", b"Zo\xeb;20\r\n"),
        (b"\xef\xbb\xbf", "Zoë,20\n".as_bytes()),
        (b"\xff\xfeA\0\t\x001\0\n\0", b"Z\0o\0\xeb\0\t\x002\x000\0\n\0"),
        (b"\xfe\xff\0A\0,\x001", b"\0\n\0Z\0o\0\xeb\0,\x002\x000\0\n"),
        (b"\xff\xfeA\0,\x001\0\n\0B", b"\0\n\0Z\0o\0\xeb\0,\x002\x000\0\n\0"),
    ];
    for (before, added) in cases {
        let (_folder, path) = file_holding(before);
        append(&path, "Zoë", 20).unwrap();
        assert_eq!(fs::read(&path).unwrap(), [before, added].concat());
    }
}

#[test]
fn any_accepted_name_survives_saving_and_loading() {
    let letters: Vec<char> = "Aé 0129,,;;\"\"''=+-@.\\#€Я漢😀\u{feff}\u{a0}".chars().collect();
    // That sample would print its warnings at every read.
    let starts = samples()
        .into_iter()
        .filter(|path| !path.ends_with("damaged-line.txt"))
        .map(|path| fs::read(path).unwrap());
    for (round, start) in starts.chain(vec![Vec::new(); 40]).enumerate() {
        let (_folder, path) = file_holding(&start);
        let mut expected = read(&path).unwrap();
        headless(|| {
            seed(round);
            for _ in 0..if start.is_empty() { 3 } else { 20 } {
                let length = randrange(1, 21).min(randrange(1, 21));
                let typed: String =
                    (0..length).map(|_| letters[randrange(0, letters.len())]).collect();
                let (name, points) = (typed.trim(), randrange(18, 200));
                if name.is_empty() {
                    continue;
                }
                let written = append(&path, name, points).unwrap();
                let is_windows_1252 = start.contains(&0xeb) && !start.contains(&0);
                let lost: &[char] =
                    if is_windows_1252 { &['Я', '漢', '😀', '\u{feff}'] } else { &[] };
                assert_eq!(written, name.replace(lost, "?"));
                expected.push((written, points));
                assert_eq!(read(&path).unwrap(), expected, "round {round}");
            }
        });
    }
}

#[test]
fn a_name_like_a_formula_is_written_as_text() {
    let (_folder, path) = file_holding(b"");
    for name in ["=1+1", "+A", "-B", "@C", "=SUM(1,2)"] {
        append(&path, name, 20).unwrap();
    }
    let expected = "'=1+1,20\n'+A,20\n'-B,20\n'@C,20\n\"'=SUM(1,2)\",20\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn other_ordinary_forms_are_read() {
    let cases = [
        ("Smith, Ada,31\n\"Lin, Jr.\",\"22\"\n", "31\tSmith, Ada\n22\tLin, Jr.\n"),
        ("Ada,31\rAda,31\r", "31\tAda\n31\tAda\n"),
        ("Ada\t31,0\t\t\n\t\t\n", "31\tAda\n"),
        ("\"Ada\",\"31,0\",\"\"\n,,\n", "31\tAda\n"),
        ("\"Ada,31\"\n\"Lin,22\"\n", "31\tAda\n22\tLin\n"),
        ("  Big Wrench    100  \n", "100\tBig Wrench\n"),
        ("Ada;31\nBob;22,5\nCy;1,5\nDi;1.000\n", "31\tAda\n"),
        ("Ada,31\n,5\nBob,99999999999999999999\nCy,2.5\nDi,1e1\n", "31\tAda\n"),
        ("A\u{1b}[2J\tda,31\nLin,22\n", "31\tA [2J da\n22\tLin\n"),
    ];
    for (text, expected) in cases {
        let (_folder, path) = file_holding(text.as_bytes());
        assert_eq!(listing(&read(&path).unwrap()), expected, "{text:?}");
    }
}

#[test]
fn a_file_that_cannot_take_a_score_is_named_and_left_alone() {
    let full = "Ada,31\n".repeat((16 << 20) / 7 + 1);
    for (bytes, cause) in [(full.as_bytes(), "16 MiB"), (b"\x89PNG\r\n\x1a\n\0\0", "binary")] {
        let (_folder, path) = file_holding(bytes);
        let message = append(&path, "Lin", 22).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("scores.txt"), "{message}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn a_name_in_windows_1252_is_not_taken_for_another_alphabet() {
    for name in ["Loïc", "Anaïs", "Þráinn", "Çöl", "Çü", "Õõ"] {
        let lines = format!("{name},31\n").repeat(40);
        let (_folder, path) = file_holding(&encoding_rs::WINDOWS_1252.encode(&lines).0);
        assert_eq!(read(&path).unwrap(), vec![(name.to_string(), 31); 40]);
    }
}
