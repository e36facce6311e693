//! Something that the teacher should look at.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Some work or mark is left out until the teacher acts. The terminal says so, with status 2.
    NeedsAction,
    /// The terminal says so.
    Told,
    /// The terminal only counts it.
    Listed,
}

pub struct Remark {
    pub urgency: Urgency,
    /// Those of whom each it is true. With none, `words` are a whole sentence.
    pub names: Vec<String>,
    /// Such as "does not build".
    pub words: String,
}

impl Urgency {
    pub fn about(self, name: &str, words: impl Into<String>) -> Remark {
        Remark { urgency: self, names: vec![name.into()], words: words.into() }
    }

    pub fn saying(self, words: impl Into<String>) -> Remark {
        Remark { urgency: self, names: Vec::new(), words: words.into() }
    }
}

/// The most urgent first, and what is said of several students only once.
pub fn gathered(remarks: Vec<Remark>) -> Vec<Remark> {
    let mut all: Vec<Remark> = Vec::new();
    for remark in remarks {
        match all.iter_mut().find(|it| (it.urgency, &it.words) == (remark.urgency, &remark.words)) {
            Some(earlier) => earlier.names.extend(remark.names),
            None => all.push(remark),
        }
    }
    all.sort_by_key(|it| it.urgency);
    all
}
