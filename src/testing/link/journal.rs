//! What has happened so far in a script's run. The played process sends it to the one that reports,
//! so that a report can be made however the program ends.
//!
//! It travels among the program's own standard error as a JSON text sequence (RFC 7464), and so
//! needs no scratch file.

use std::io::{self, BufRead, Write};

use serde_json::json;

use crate::testing::headless::Ending;
use crate::testing::judge::interpreter::{Outcome, Target};
use crate::testing::script::Command;

const RECORD_SEPARATOR: u8 = 0x1e;

#[derive(Clone)]
pub(crate) enum Record {
    /// The program is ready for the first line, or the next command came to this.
    Step(Outcome),
    /// The program hung or panicked, in words that follow "the program".
    Trouble(String),
    /// The library is ending the program because the player closed its window.
    PlayerClosed,
    /// A window's picture has been saved. In JSON: its file, its title, and any click on it.
    Picture(String),
    /// Why the run may not be repeatable.
    Caveat(String),
    /// The run cannot go on, through no fault of the program's.
    Abandoned(String),
    /// Nothing new. Sending it fails once nobody is listening.
    Heartbeat,
    /// The process has ended, so that no more will come.
    End,
}

impl Record {
    pub fn send(&self, mut pipe: impl Write) -> io::Result<()> {
        let (kind, text) = match self {
            Record::Step(Outcome::Passed) => ("passed", ""),
            Record::Step(Outcome::Failed(why)) => ("failed", &**why),
            Record::Step(Outcome::Noted(note)) => ("noted", &**note),
            Record::Step(Outcome::Sampled(sample)) => ("sampled", &*sample.to_string()),
            Record::Step(Outcome::Remembered(numbers)) => {
                ("remembered", &*numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" "))
            }
            Record::Picture(facts) => ("picture", &**facts),
            Record::Trouble(how) => ("trouble", &**how),
            Record::PlayerClosed => ("player closed", ""),
            Record::Caveat(cause) => ("caveat", &**cause),
            Record::Abandoned(why) => ("abandoned", &**why),
            Record::Heartbeat => ("heartbeat", ""),
            Record::End => ("end", ""),
        };
        // One write, so that nothing lands in the middle of it.
        pipe.write_all(
            format!("{}{}\n", char::from(RECORD_SEPARATOR), json!([kind, text])).as_bytes(),
        )
    }

    fn parse(json: &[u8]) -> Option<Record> {
        let (kind, text): (String, String) = serde_json::from_slice(json).ok()?;
        Some(match &*kind {
            "passed" => Record::Step(Outcome::Passed),
            "failed" => Record::Step(Outcome::Failed(text)),
            "noted" => Record::Step(Outcome::Noted(text)),
            "sampled" => Record::Step(Outcome::Sampled(text.parse().ok()?)),
            "remembered" => Record::Step(Outcome::Remembered(
                text.split_whitespace().map(|it| it.parse().ok()).collect::<Option<_>>()?,
            )),
            "picture" => Record::Picture(text),
            "trouble" => Record::Trouble(text),
            "player closed" => Record::PlayerClosed,
            "caveat" => Record::Caveat(text),
            "abandoned" => Record::Abandoned(text),
            "heartbeat" => Record::Heartbeat,
            "end" => Record::End,
            _ => return None,
        })
    }

    /// The next record. What the program wrote before it goes to `pass_on` as it comes.
    pub fn receive(pipe: &mut impl BufRead, mut pass_on: impl FnMut(&[u8])) -> io::Result<Record> {
        loop {
            let bytes = pipe.fill_buf()?;
            let plain = bytes.split(|byte| *byte == RECORD_SEPARATOR).next().unwrap_or_default();
            let mut text = plain.to_vec();
            pipe.consume(text.len());
            if text.is_empty() && pipe.read_until(b'\n', &mut text)? == 0 {
                return Ok(Record::End);
            }
            // The program may have written a separator of its own.
            let start = text.iter().rposition(|byte| *byte == RECORD_SEPARATOR);
            match start.and_then(|start| Some((start, Record::parse(&text[start + 1..])?))) {
                Some((start, record)) => {
                    pass_on(&text[..start]);
                    return Ok(record);
                }
                None => pass_on(&text),
            }
        }
    }
}

/// A target that takes the steps of a journal again, and ends so if they run out.
pub(crate) struct Replay<'a>(pub std::slice::Iter<'a, Record>, pub Ending);

impl Replay<'_> {
    fn next_step(&mut self) -> Result<Outcome, Ending> {
        let step =
            self.0.find_map(|it| if let Record::Step(step) = it { Some(step) } else { None });
        step.cloned().ok_or_else(|| self.1.clone())
    }
}

impl Target for Replay<'_> {
    fn start(&mut self) -> Result<(), Ending> {
        self.next_step().map(drop)
    }

    fn perform(&mut self, _: &Command) -> Result<Outcome, Ending> {
        self.next_step()
    }
}
