//! What has happened so far in a script's run. It is kept outside the program's process, so that
//! a report can be made however the program ends.

use serde_json::{Value, json};

pub(super) enum Record {
    /// The line at this index is about to run.
    Began(usize),
    /// The check on that line held.
    Held,
    /// That line failed, for this reason.
    Failed(String),
    /// Something about that line that is no failure.
    Noted(String),
    /// The script has run to its end.
    Finished,
    /// The program hung or panicked, in words that follow "the program".
    Trouble(String),
    /// The library is ending the program because the player closed its window.
    PlayerClosed,
}

impl Record {
    pub fn to_line(&self) -> String {
        let record = match self {
            Record::Began(index) => json!(["began", index]),
            Record::Held => json!(["held"]),
            Record::Failed(why) => json!(["failed", why]),
            Record::Noted(note) => json!(["noted", note]),
            Record::Finished => json!(["finished"]),
            Record::Trouble(how) => json!(["trouble", how]),
            Record::PlayerClosed => json!(["dismissed"]),
        };
        format!("{record}\n")
    }

    pub fn from_line(line: &str) -> Option<Record> {
        let record: Value = serde_json::from_str(line).ok()?;
        let text = || record[1].as_str().map(str::to_string);
        Some(match record[0].as_str()? {
            "began" => Record::Began(record[1].as_u64()? as usize),
            "held" => Record::Held,
            "failed" => Record::Failed(text()?),
            "noted" => Record::Noted(text()?),
            "finished" => Record::Finished,
            "trouble" => Record::Trouble(text()?),
            "dismissed" => Record::PlayerClosed,
            _ => return None,
        })
    }
}
