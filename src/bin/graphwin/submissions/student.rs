//! Whose work it is, as far as a download says.

use serde::{Deserialize, Serialize};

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
}

impl Student {
    pub fn of(site: Site, name: &str, id: &str) -> Student {
        Student { name: name.trim().into(), id: id.into(), site: Some(site), ..Student::default() }
    }

    pub fn is_same_as(&self, other: &Student) -> bool {
        (self.site, &self.id) == (other.site, &other.id)
            && (!self.id.is_empty() || self.name == other.name)
    }
}
