//! A folder or a PDF for each submission, and `submission_metadata.yml`, which says whose it is.

use yaml_rust2::{Yaml, YamlLoader};

use super::Label;
use crate::submissions::download::{Download, Entry};
use crate::submissions::student::{Site, Student};

const METADATA: &str = "submission_metadata.yml";
/// It holds the output of every attempt.
const MOST_BYTES: u64 = 128 << 20;

/// `None` unless this is such an export.
pub fn labels(download: &Download, entries: &[Entry]) -> Result<Option<Vec<Label>>, String> {
    let Some(file) = entries.iter().find(|entry| entry.name() == METADATA) else { return Ok(None) };
    let text = download.text_of(file, MOST_BYTES + 1).ok_or(format!("cannot read {METADATA}"))?;
    if text.len() as u64 > MOST_BYTES {
        return Err(format!("{METADATA} is larger than the limit of {} MiB", MOST_BYTES >> 20));
    }
    let documents =
        YamlLoader::load_from_str(&text).map_err(|why| format!("cannot read {METADATA}: {why}"))?;
    let Some(metadata) = documents.first() else { return Ok(None) };

    let mut labels = Vec::new();
    for entry in entries {
        let name = entry.name();
        let serial = name.trim_matches(|it: char| !it.is_ascii_digit()).parse().unwrap_or_default();
        // Each of a group has a row.
        for submitter in metadata[&*name][":submitters"].as_vec().into_iter().flatten() {
            let [who, id, email] = [":name", ":sid", ":email"].map(|key| text_of(&submitter[key]));
            let id = if id.is_empty() { email.clone() } else { id };
            let student = Student { email, ..Student::of(Site::Gradescope, &who, &id) };
            let own_name = if entry.is_folder { "" } else { &name };
            labels.push(Label { serial, ..Label::new(entry, student, Some(own_name)) });
        }
    }
    Ok(Some(labels))
}

fn text_of(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.trim().to_string(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}
