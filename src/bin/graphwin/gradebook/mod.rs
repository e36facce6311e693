//! Fills the totals into a course site's own gradebook, and changes nothing else in it.

mod join;
mod layout;

use std::path::Path;

use join::Person;
use layout::Layout;

use crate::shared::quoting::quoted;
use crate::spreadsheet::{Spreadsheet, number_in};
use crate::table::Standing;

/// What the sites put in a cell that awaits a mark, in lower case.
const NO_MARK: [&str; 5] = ["", "-", "needs grading", "needs marking", "in progress"];

pub struct Gradebook {
    sheet: Spreadsheet,
    layout: Layout,
    column: usize,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// For the teacher, a line each.
    pub remarks: Vec<String>,
    pub has_doubts: bool,
}

/// Whether a file is a table of students and their marks.
pub fn is_one(path: &Path) -> bool {
    let sheet = Spreadsheet::read(path, layout::are_headings).ok().flatten();
    sheet.is_some_and(|it| Layout::of(&it).has_grades() || it.headings[0] == "submission")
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

    pub fn heading(&self) -> &str {
        &self.sheet.headings[self.column]
    }

    /// `out_of` is what the rubric's rows come to.
    pub fn fill(&self, standings: &[Standing], out_of: f64) -> Filled {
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
        let most = layout::most_points(&self.sheet, self.column);
        let (mut values, mut remarks, mut doubts) = (Vec::new(), Vec::new(), Vec::new());

        for (standing, found) in standings.iter().zip(&found) {
            let name = quoted(&standing.submission);
            let (found, total) = match (found, standing.total) {
                (Err(why), _) => {
                    doubts.push(format!("{name} is left out: {why}; write the gradebook's id for them under \"id\" in marks.csv"));
                    continue;
                }
                (Ok(found), _) if found.iter().any(|it| claims(it) > 1) => {
                    doubts.push(format!(
                        "{name} is left out: other work matches {} too",
                        quoted(&found[0].label)
                    ));
                    continue;
                }
                (Ok(_), None) => {
                    remarks.push(format!(
                        "{name} is not filled in: {}",
                        standing.what_is_missing().join("; ")
                    ));
                    continue;
                }
                (Ok(found), Some(total)) => (found, total),
            };
            for Person { row, label, .. } in found {
                let label = quoted(label);
                let old = self.sheet.rows[*row].cell(self.column);
                match number_in(old) {
                    Some(mark) if mark == total => {}
                    Some(_) => remarks.push(format!("{label} had {old}, and now has {total}")),
                    None if NO_MARK.contains(&&*old.to_lowercase()) => {}
                    None => {
                        remarks.push(format!(
                            "{label} has {} there, which is kept in place of {total}",
                            quoted(old)
                        ));
                        continue;
                    }
                }
                if total < 0.0 || most.is_some_and(|most| total > most) {
                    remarks.push(format!("{label} has {total}, which is outside the column's range, and the site may refuse it"));
                }
                values.push((*row, self.written(total)));
            }
        }
        let absent: Vec<String> =
            people.iter().filter(|it| claims(it) == 0).map(|it| quoted(&it.label)).collect();
        remarks.extend(
            (!absent.is_empty()).then(|| format!("no work was matched to {}", absent.join(", "))),
        );
        remarks.extend(most.filter(|most| *most != out_of).map(|most| {
            format!("the column is out of {most}, but the rubric is out of {out_of}; the totals are not scaled")
        }));
        let (count, has_doubts) = (values.len(), !doubts.is_empty());
        Filled {
            bytes: self.sheet.with_cells(self.column, values),
            count,
            remarks: [doubts, remarks].concat(),
            has_doubts,
        }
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
