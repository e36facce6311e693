//! Standard input.

use std::io::BufRead;

/// The next line without its ending, or `None` if there is no more.
pub(crate) fn read_line() -> Option<String> {
    let mut bytes = Vec::new();
    std::io::stdin().lock().read_until(b'\n', &mut bytes).ok().filter(|count| *count > 0)?;
    // PowerShell starts what it pipes with a byte-order mark.
    let line = String::from_utf8_lossy(&bytes);
    Some(line.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']).to_string())
}
