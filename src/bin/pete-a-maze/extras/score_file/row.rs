//! One line of a score file: a name, a separator and a score. The record has more numbers between them.

use std::borrow::Cow;

/// In the order that settles a tie.
pub const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// A line cut in two, with neither part understood yet.
pub struct Fields<'a> {
    pub name: &'a str,
    /// With any space that followed the separator.
    pub score: &'a str,
    separator: char,
}

/// The score is the last field that is not empty, and the name is all before it.
pub fn split(line: &str, separator: char) -> Option<Fields<'_>> {
    let mut line = line.trim_end();
    while let Some(rest) =
        line.strip_suffix("\"\"").unwrap_or(line).trim_end_matches(' ').strip_suffix(separator)
    {
        line = rest.trim_end();
    }
    // A quoted score may hold a decimal comma.
    let quote = line.strip_suffix('"').and_then(|rest| rest.rfind('"'));
    let cut = line[..quote.unwrap_or(line.len())].rfind(separator)?;
    Some(Fields { name: &line[..cut], score: &line[cut + 1..], separator })
}

/// The text inside quotes, or the field as it is if it is not properly quoted.
pub fn unquoted(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    match field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if !inside.replace("\"\"", "").contains('"') => {
            inside.replace("\"\"", "\"").into()
        }
        _ => field.into(),
    }
}

impl Fields<'_> {
    fn score_text(&self) -> &str {
        self.score.trim().trim_matches('"').trim()
    }

    /// The digits before and after the decimal mark, if the score is a number at all.
    pub fn digits(&self) -> Option<(&str, &str)> {
        let text = self.score_text();
        let text = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        let marks: &[char] = if self.separator == ' ' { &['.'] } else { &['.', ','] };
        let (whole, fraction) = text.split_once(marks).unwrap_or((text, ""));
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        (!whole.is_empty() && is_digits(whole) && is_digits(fraction)).then_some((whole, fraction))
    }

    /// Whether this was meant for a score, and is not the words of a title or a header.
    pub fn looks_like_a_row(&self) -> bool {
        self.digits().is_some()
            || self.score_text().starts_with(|first: char| first.is_ascii_digit())
    }

    fn points(&self) -> Result<u64, &'static str> {
        let (whole, fraction) = self.digits().ok_or("the score is not a number")?;
        if self.score_text().starts_with(['-', '−']) {
            return Err("the score is negative");
        }
        if fraction.bytes().any(|digit| digit != b'0') {
            return Err("the score is not a whole number");
        }
        // Files with semicolons have a decimal comma, and the others mostly a decimal point.
        let thousands_mark = if self.separator == ';' { '.' } else { ',' };
        if fraction.len() == 3 && self.score_text().contains(thousands_mark) {
            return Err("the score may or may not be in thousands; write it with digits only");
        }
        whole.parse().map_err(|_| "the score is too large")
    }

    /// The name and `N` numbers, of which the score is the last. `Err` says why the line cannot be used.
    pub fn read<const N: usize>(&self) -> Result<(String, [u64; N]), &'static str> {
        let (mut name, mut numbers) = (self.name, [self.points()?; N]);
        for number in numbers.iter_mut().rev().skip(1) {
            let fields = split(name, self.separator).ok_or("it has too few columns")?;
            *number =
                fields.points().map_err(|_| "a column before the score is no whole number")?;
            name = fields.name;
        }
        // Control characters would upset the panel and the terminal.
        let name = unquoted(name).replace(char::is_control, " ");
        let name = name.trim();
        let name = name.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(name);
        if name.is_empty() {
            return Err("it has no name");
        }
        Ok((name.to_string(), numbers))
    }
}

/// An apostrophe in front keeps a formula as text. A name that only looks guarded gets one too.
fn needs_guard(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

/// A name as it must be written to read back the same, whatever the file's separator.
pub fn name_field(name: &str) -> String {
    let guarded = if needs_guard(name) { format!("'{name}") } else { name.to_string() };
    if guarded.contains(['\t', ';', ',', '"', '\u{feff}']) {
        return format!("\"{}\"", guarded.replace('"', "\"\""));
    }
    guarded
}
