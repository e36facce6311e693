//! Fills the totals into a course site's own gradebook, and changes no other mark in it.

mod join;
mod layout;

use std::collections::HashMap;
use std::path::Path;

use join::Person;
use layout::Layout;

use crate::arguments::Scaling;
use crate::remark::Remark;
use crate::remark::Urgency::{Listed, NeedsAction, Told};
use crate::shared::quoting::quoted;
use crate::spreadsheet::{Spreadsheet, number_in};
use crate::submissions::Site;
use crate::table::Standing;

/// What the sites put in a cell that awaits a mark, in lower case. An earlier mark may follow in
/// brackets.
const NO_MARK: [&str; 5] = ["", "-", "needs grading", "needs marking", "in progress"];
const MOODLE_REGRADE: &str = "Moodle skips a row whose grade has changed since the worksheet was \
                              downloaded, so a regrade needs a fresh worksheet";

pub struct Gradebook {
    sheet: Spreadsheet,
    layout: Layout,
    column: usize,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// Of the column.
    pub heading: String,
    pub remarks: Vec<Remark>,
}

impl Gradebook {
    /// `title` is the rubric's.
    pub fn read(path: &Path, column: Option<&str>, title: &str) -> Result<Gradebook, String> {
        let sheet = Spreadsheet::read(path, layout::are_headings)?.ok_or(format!(
            "{} has no column such as \"Student\", \"Username\" or \"Identifier\"; export it from the site as CSV, in English",
            path.display()
        ))?;
        let layout = Layout::of(&sheet);
        if sheet.headings.iter().any(|it| it == "Scale")
            && sheet.headings.iter().any(|it| it == "Identifier")
        {
            return Err(format!(
                "{}: the assignment is marked on a scale, and takes no points",
                path.display()
            ));
        }
        let column = layout
            .column(&sheet, column, title)
            .map_err(|why| format!("{}: {why}", path.display()))?;
        Ok(Gradebook { sheet, layout, column })
    }

    fn heading(&self) -> &str {
        &self.sheet.headings[self.column]
    }

    /// What to multiply totals by that are out of `out_of`. `Err` says what the teacher must choose.
    fn factor(&self, out_of: f64, scaling: Option<Scaling>) -> Result<f64, String> {
        let heading = quoted(self.heading());
        match (layout::most_points(&self.sheet, self.column), scaling) {
            (_, Some(Scaling::AsIs)) | (None, None) => Ok(1.0),
            (Some(most), _) if most == out_of => Ok(1.0),
            (Some(most), Some(Scaling::Scale)) if most > 0.0 && out_of > 0.0 => Ok(most / out_of),
            (_, Some(Scaling::Scale)) => Err(format!(
                "the gradebook is not filled in: it does not say that {heading} is out of any points, so only --as-is can serve"
            )),
            (Some(most), None) => Err(format!(
                "the gradebook is not filled in: {heading} is out of {most}, but the rubric is out of {out_of}; \
                 add --scale to convert the totals, or --as-is to write them as they are"
            )),
        }
    }

    /// `out_of` is what the rubric's rows come to.
    pub fn fill(
        &self,
        standings: &[Standing],
        out_of: f64,
        scaling: Option<Scaling>,
    ) -> Result<Filled, String> {
        let factor = self.factor(out_of, scaling)?;
        let scaled = |total: f64| {
            if factor == 1.0 { total } else { (total * factor * 100.0).round() / 100.0 }
        };
        let rows = self.sheet.rows.iter().enumerate();
        let people: Vec<Person> =
            rows.filter_map(|(row, it)| Person::of(row, it, &self.layout)).collect();
        let found: Vec<_> = standings
            .iter()
            .map(|it| join::people_for(&it.student, &people, &self.layout))
            .collect();
        let claims = |person: &Person| {
            found.iter().flatten().flatten().filter(|it| it.row == person.row).count()
        };
        let (mut values, mut remarks) = (HashMap::new(), Vec::new());
        for (standing, found) in standings.iter().zip(&found) {
            let (name, shared) =
                (&standing.submission, found.iter().flatten().find(|it| claims(it) > 1));
            match (found, shared, standing.total.map(scaled)) {
                (Err(why), ..) => remarks
                    .push(NeedsAction.about(name, format!("is left out of the gradebook: {why}"))),
                (_, Some(person), _) => remarks.push(NeedsAction.about(
                    name,
                    format!(
                        "is left out of the gradebook: other work matches {} too",
                        quoted(&person.label)
                    ),
                )),
                (.., None) => remarks.push(Told.about(
                    name,
                    format!("is not filled in: {}", standing.what_is_missing().join("; ")),
                )),
                (Ok(found), _, Some(total)) => {
                    for person in
                        found.iter().filter(|it| self.may_replace(it, total, &mut remarks))
                    {
                        values.insert(person.row, self.written(total));
                    }
                }
            }
        }
        let absent = people.iter().filter(|it| claims(it) == 0);
        remarks.extend(absent.map(|it| {
            Told.about(&it.label, "is in the gradebook, but no work was matched to them")
        }));
        remarks.extend(self.layout.is_of(Site::Moodle).then(|| Told.saying(MOODLE_REGRADE)));
        let bytes = self.sheet.rewritten(self.column, &values, |it| self.is_kept(it));
        Ok(Filled { bytes, count: values.len(), heading: self.heading().into(), remarks })
    }

    fn may_replace(
        &self,
        Person { row, label, .. }: &Person,
        total: f64,
        remarks: &mut Vec<Remark>,
    ) -> bool {
        let old = self.sheet.rows[*row].cell(self.column);
        let words = old.split('(').next().unwrap_or(old).trim().to_lowercase();
        match number_in(old) {
            Some(mark) if mark == total => {}
            None if NO_MARK.contains(&&*words) && words == old.to_lowercase() => {}
            None if words.is_empty() || !NO_MARK.contains(&&*words) => {
                let old = quoted(old);
                remarks.push(Told.about(
                    label,
                    format!("has {old} in the gradebook, which is kept in place of {total}"),
                ));
                return false;
            }
            _ => remarks.push(
                Listed.about(label, format!("had {old} in the gradebook, and now has {total}")),
            ),
        }
        if total < 0.0
            || layout::most_points(&self.sheet, self.column).is_some_and(|most| total > most)
        {
            remarks.push(Told.about(
                label,
                format!(
                    "has {total}, which is outside the column's range, and the site may refuse it"
                ),
            ));
        }
        true
    }

    /// Canvas would set every other column back to what it was at the export.
    fn is_kept(&self, column: usize) -> bool {
        let heading = self.sheet.headings.get(column).map_or("", |it| it);
        !self.layout.is_of(Site::Canvas)
            || column == self.column
            || self.layout.is_identity(column)
            || ["Section", "Root Account"].iter().any(|it| it.eq_ignore_ascii_case(heading))
    }

    /// With the decimal mark that the file has already.
    fn written(&self, total: f64) -> String {
        let numbers =
            || self.sheet.rows.iter().flat_map(|it| &it.cells).filter(|it| number_in(it).is_some());
        let has = |mark: char| numbers().any(|it| it.contains(mark));
        let has_comma = !has('.') && (has(',') || self.sheet.separator == b';');
        total.to_string().replace('.', if has_comma { "," } else { "." })
    }
}
