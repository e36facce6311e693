//! What testing some work has shown, so that it need not be tested again.

use std::collections::HashMap;

use graphwin::testing::grading::{Picture, Verdict};
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

#[derive(Default, Serialize, Deserialize)]
pub struct Memo {
    /// By the fingerprints of their tests.
    pub(super) verdicts: HashMap<u64, Verdict>,
    /// Why it could not be built, with the rubric's fingerprint for building.
    pub(super) problem: Option<(u64, Problem)>,
    /// Where its source could reach the judge's link.
    pub(super) link_use: Option<String>,
    /// For the teacher.
    pub windows: Vec<Picture>,
    /// The time limit that it reached, in seconds.
    pub(super) reached_limit: Option<u64>,
}

impl Memo {
    /// Raise it when a field changes, here or in a `Verdict`, so that older memos are not read.
    pub const LAYOUT: u32 = 3;
}
