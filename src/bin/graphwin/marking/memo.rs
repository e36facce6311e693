//! What testing some work has shown, so that it need not be tested again.

use std::collections::HashMap;

use graphwin::testing::grading::Verdict;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

#[derive(Default, Serialize, Deserialize)]
pub struct Memo {
    /// By the fingerprints of their tests.
    pub(super) verdicts: HashMap<u64, Verdict>,
    /// Why it could not be built, with the rubric's fingerprint for building.
    pub(super) problem: Option<(u64, Problem)>,
}
