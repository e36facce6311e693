//! Fills the totals into a course site's own gradebook, and changes no other mark in it.

mod join;
mod layout;

use std::collections::HashMap;
use std::path::Path;

use join::Person;
use layout::Layout;

use crate::arguments::Arguments;
use crate::problem::in_file;
use crate::remark::Remark;
use crate::remark::Urgency::{self, Listed, NeedsAction, Told};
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
    /// What the site marks that column out of.
    most: Option<f64>,
}

impl Gradebook {
    /// `title` is the rubric's.
    pub fn read(path: &Path, column: Option<&str>, title: &str) -> Result<Gradebook, String> {
        let sheet = Spreadsheet::read(path, layout::are_headings)?.ok_or(format!(
            "{} has no column such as \"Student\", \"Username\" or \"Identifier\"; export it from the site as CSV, in English",
            path.display()
        ))?;
        let layout = Layout::of(&sheet);
        let column = layout.column(&sheet, column, title).map_err(in_file(path))?;
        Ok(Gradebook { most: layout::most_points(&sheet, column), sheet, layout, column })
    }

    pub fn heading(&self) -> &str {
        &self.sheet.headings[self.column]
    }

    /// What to multiply totals by that are out of `out_of`. `Err` says what the teacher must choose.
    pub fn factor(&self, out_of: f64, arguments: &Arguments) -> Result<f64, String> {
        let heading = quoted(self.heading());
        match (self.most, arguments.scale) {
            (most, _) if arguments.as_is || most == Some(out_of) => Ok(1.0),
            (None, false) => Ok(1.0),
            (Some(most), true) if most > 0.0 && out_of > 0.0 => Ok(most / out_of),
            (_, true) => Err(format!(
                "the gradebook is not filled in: it does not say that {heading} is out of any points, so only --as-is can serve"
            )),
            (Some(most), false) => Err(format!(
                "the gradebook is not filled in: {heading} is out of {most}, but the rubric is out of {out_of}; \
                 add --scale to convert the totals, or --as-is to write them as they are"
            )),
        }
    }

    /// Gives the new file, and how many cells it fills. `factor` multiplies the totals.
    pub fn fill(
        &self,
        class: &[Standing],
        factor: f64,
        remarks: &mut Vec<Remark>,
    ) -> (Vec<u8>, usize) {
        let scaled = |total: f64| {
            if factor == 1.0 { total } else { (total * factor * 100.0).round() / 100.0 }
        };
        let rows = self.sheet.rows.iter().enumerate();
        let people: Vec<Person> =
            rows.filter_map(|(row, it)| Person::of(row, it, &self.layout)).collect();
        let people_for = |it: &Standing| join::people_for(&it.student, &people, &self.layout);
        let found = Vec::from_iter(class.iter().map(people_for));
        let claims = |person: &Person| {
            found.iter().flatten().flatten().filter(|it| it.row == person.row).count()
        };
        let mut values = HashMap::new();
        for (standing, found) in class.iter().zip(&found) {
            let name = &standing.submission;
            let shared = found.iter().flatten().find(|it| claims(it) > 1);
            let shared = shared.map(|it| format!("other work matches {} too", quoted(&it.label)));
            if let Some(why) = found.as_ref().err().or(shared.as_ref()) {
                remarks
                    .push(NeedsAction.about(name, format!("is left out of the gradebook: {why}")));
            } else if let Some(total) = standing.total.map(scaled) {
                let open = found.iter().flatten().filter(|it| self.may_replace(it, total, remarks));
                values.extend(open.map(|person| (person.row, self.written(total))));
            } else {
                let missing = standing.what_is_missing().join("; ");
                remarks.push(Told.about(name, format!("is not filled in: {missing}")));
            }
        }
        let absent = people.iter().filter(|it| claims(it) == 0);
        remarks.extend(absent.map(|it| {
            Told.about(&it.label, "is in the gradebook, but no work was matched to them")
        }));
        remarks.extend(self.layout.is_of(Site::Moodle).then(|| Told.saying(MOODLE_REGRADE)));
        (self.sheet.rewritten(self.column, &values, |it| self.is_kept(it)), values.len())
    }

    fn may_replace(&self, person: &Person, total: f64, remarks: &mut Vec<Remark>) -> bool {
        let mut tell = |urgency: Urgency, words| remarks.push(urgency.about(&person.label, words));
        let old = self.sheet.rows[person.row].cell(self.column);
        let words = old.split('(').next().unwrap_or(old).trim().to_lowercase();
        match number_in(old) {
            Some(mark) if mark == total => {}
            None if NO_MARK.contains(&&*words) && words == old.to_lowercase() => {}
            None if words.is_empty() || !NO_MARK.contains(&&*words) => {
                let old = quoted(old);
                tell(
                    Told,
                    format!("has {old} in the gradebook, which is kept in place of {total}"),
                );
                return false;
            }
            _ => tell(Listed, format!("had {old} in the gradebook, and now has {total}")),
        }
        if total < 0.0 || self.most.is_some_and(|most| total > most) {
            let risk = "which is outside the column's range, and the site may refuse it";
            tell(Told, format!("has {total}, {risk}"));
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
