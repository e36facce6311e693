//! Whose work it is, as far as a download says.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::names;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    /// What the site knows them by. It may be empty.
    pub id: String,
    pub email: String,
    pub site: Option<Site>,
    pub is_late: bool,
    /// The download's name for the work has another number that could be the id.
    #[serde(default)]
    pub is_id_in_doubt: bool,
}

impl Student {
    pub fn of(site: Site, name: &str, id: &str) -> Student {
        Student { name: name.trim().into(), id: id.into(), site: Some(site), ..Student::default() }
    }

    pub fn is_same_as(&self, other: &Student) -> bool {
        // Gradescope's ids are typed by people, who may give one to two students.
        (self.site, &self.id) == (other.site, &other.id)
            && self.email.eq_ignore_ascii_case(&other.email)
            && (!self.id.is_empty() || names::is_same(&self.name, &other.name))
    }
}

/// Those who have rows already.
#[derive(Default)]
pub struct Known {
    pub students: Vec<Student>,
    /// All that they are called, folded.
    pub names: HashSet<String>,
}

impl Known {
    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(&names::folded(name))
    }
}
