//! Which columns of a site's gradebook name the students, and which take marks.

use crate::shared::quoting::quoted;
use crate::spreadsheet::{Spreadsheet, number_in};
use crate::submissions::Site;

/// In lower case.
const ID_HEADINGS: [&str; 11] = [
    "sis user id",
    "sis login id",
    "integration id",
    "id number",
    "email address",
    "email",
    "username",
    "student id",
    "orgdefinedid",
    "sid",
    "login",
];
const NAME_HEADINGS: [&str; 8] =
    ["student", "full name", "name", "first name", "firstname", "last name", "lastname", "surname"];

pub struct Layout {
    /// The site whose own ids it has, and their column.
    pub own_ids: Option<(Site, usize)>,
    /// The ids that a school gives, user names, and addresses.
    pub other_ids: Vec<usize>,
    pub names: Vec<usize>,
    pub group: Option<usize>,
    /// Those that may take marks.
    grades: Vec<usize>,
}

pub fn are_headings(row: &[String]) -> bool {
    let is_known = |it: &String| {
        ID_HEADINGS.contains(&&*it.to_lowercase()) || NAME_HEADINGS.contains(&&*it.to_lowercase())
    };
    row.len() > 1 && row.iter().any(|it| is_known(it) || it == "Identifier")
}

/// `Lab 1`, of `Lab 1 (5521)` and the like. `None` unless it is an assignment's heading.
fn title_in(heading: &str) -> Option<&str> {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let canvas =
        || heading.strip_suffix(')')?.rsplit_once(" (").filter(|it| is_number(it.1)).map(|it| it.0);
    let moodle = || {
        Some(heading.strip_suffix(" (Real)")?)
            .filter(|it| !it.ends_with(" total") && !it.starts_with("Quiz: "))
            .map(|it| it.split_once(": ").map_or(it, |it| it.1))
    };
    let blackboard = || {
        let (title, _) = heading.rsplit_once('|').filter(|it| is_number(it.1))?;
        let title = title.rsplit_once('[').map_or(title, |it| it.0).trim();
        Some(title).filter(|it| !["Total", "Weighted Total", "Overall Grade"].contains(it))
    };
    let brightspace = || heading.split_once(" Points Grade").map(|it| it.0);
    brightspace().or_else(blackboard).or_else(moodle).or_else(canvas)
}

impl Layout {
    pub fn of(sheet: &Spreadsheet) -> Layout {
        let all = |is_it: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..sheet.headings.len()).filter(|at| is_it(&sheet.headings[*at])))
        };
        let among = |known: &[&str]| all(&|heading| known.contains(&&*heading.to_lowercase()));
        let find = |name: &str| among(&[name]).first().copied();
        let own_ids = match (find("identifier"), find("id"), find("username")) {
            (Some(at), ..) => Some((Site::Moodle, at)),
            (_, Some(at), _)
                if find("section").is_some() || find("sis login id").is_some() || at == 1 =>
            {
                Some((Site::Canvas, at))
            }
            (.., Some(at)) if sheet.headings.iter().any(|it| it.contains('|')) => {
                Some((Site::Blackboard, at))
            }
            _ => None,
        };
        let grades = match own_ids {
            Some((Site::Moodle, _)) => among(&["grade"]),
            _ => all(&|heading| title_in(heading).is_some()),
        };
        let (other_ids, names) = (among(&ID_HEADINGS), among(&NAME_HEADINGS));
        Layout { own_ids, other_ids, names, group: find("group"), grades }
    }

    pub fn is_of(&self, site: Site) -> bool {
        self.own_ids.is_some_and(|it| it.0 == site)
    }

    /// Whether a column says who the student is.
    pub fn is_identity(&self, column: usize) -> bool {
        self.names.contains(&column)
            || self.other_ids.contains(&column)
            || self.own_ids.is_some_and(|it| it.1 == column)
    }

    /// The one that is asked for, or the only one, or the only one with the rubric's title.
    pub fn column(
        &self,
        sheet: &Spreadsheet,
        asked: Option<&str>,
        title: &str,
    ) -> Result<usize, String> {
        let headings = &sheet.headings;
        if ["Scale", "Identifier"].iter().all(|name| headings.iter().any(|it| it == name)) {
            return Err("the assignment is marked on a scale, and takes no points".into());
        }
        let plain = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let titled = |title: &str| {
            let has_it =
                |at: &usize| title_in(&headings[*at]).is_some_and(|it| plain(it) == plain(title));
            Vec::from_iter(self.grades.iter().copied().filter(has_it))
        };
        let others = Vec::from_iter((0..headings.len()).filter(|at| !self.is_identity(*at)));
        let found = match asked {
            Some(asked) => {
                let mut exact = others.clone();
                exact.retain(|at| headings[*at].eq_ignore_ascii_case(asked.trim()));
                if exact.is_empty() { titled(asked) } else { exact }
            }
            None if self.grades.len() == 1 => self.grades.clone(),
            None => titled(title),
        };
        let doubt = match (&found[..], asked) {
            ([only], _) => return Ok(*only),
            ([], Some(asked)) => format!("it has no column {}", quoted(asked)),
            (_, Some(asked)) => format!("several columns are called {}", quoted(asked)),
            (_, None) => "it does not say which column takes these marks".to_string(),
        };
        let choices = if self.grades.is_empty() { &others } else { &self.grades };
        let choices =
            String::from_iter(choices.iter().map(|at| format!("\n  {}", quoted(&headings[*at]))));
        Err(format!("{doubt}; give --column one of these:{choices}"))
    }
}

/// What the site marks this column out of.
pub fn most_points(sheet: &Spreadsheet, column: usize) -> Option<f64> {
    let in_heading = ["Pts:", "MaxPoints:"].iter().find_map(|label| {
        let (_, rest) = sheet.headings[column].split_once(label)?;
        number_in(rest.trim_start().split([' ', ']', '>']).next()?)
    });
    let in_row =
        || number_in(sheet.rows.iter().find(|it| it.cell(0) == "Points Possible")?.cell(column));
    let in_column = || {
        let at = sheet.headings.iter().position(|it| it.eq_ignore_ascii_case("Maximum Grade"))?;
        number_in(sheet.rows.first()?.cell(at))
    };
    in_heading.or_else(in_row).or_else(in_column)
}
