//! Finds programs that are much alike, by winnowed fingerprints of their tokens (Schleimer,
//! Wilkerson and Aiken, 2003).

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::tokens::{self, Token};

/// So many tokens in a row make one fingerprint.
const RUN: usize = 23;
/// Of so many fingerprints in a row, only the least is kept.
const WINDOW: usize = 4;
/// A program is taken to have at least this many, so that a line or two in common is a small share.
const FEWEST: usize = 20;
const MUCH_ALIKE_PERCENT: usize = 50;
/// Every other name is one token, whatever it is.
const KEYWORDS: [&str; 22] = [
    "as", "break", "const", "continue", "else", "enum", "fn", "for", "if", "impl", "in", "let",
    "loop", "match", "mod", "mut", "return", "self", "static", "struct", "use", "while",
];

pub type Fingerprints = HashSet<u64>;

pub struct Pair {
    /// In the list that was compared, the earlier first.
    pub places: [usize; 2],
    /// How much of the shorter program is in the other.
    pub percent: usize,
}

/// Every fingerprint of one file, in order.
pub fn runs_in(source: &str) -> Vec<u64> {
    let kind = |token: &Token| match token {
        // Formatters add and remove these.
        Token::Mark(',' | ';' | '{' | '}') => None,
        Token::Mark(mark) => Some(u64::from(*mark)),
        Token::Name(name) => Some(FxBuildHasher.hash_one(KEYWORDS.iter().find(|it| *it == name))),
        Token::Literal(_) => Some(u64::MAX),
    };
    let kinds: Vec<u64> = tokens::of(source).iter().filter_map(kind).collect();
    kinds.windows(RUN).map(|run| FxBuildHasher.hash_one(run)).collect()
}

/// `starter` has the runs of what everyone was given, which count for nothing.
pub fn fingerprints_of(
    sources: impl IntoIterator<Item = String>,
    starter: &Fingerprints,
) -> Fingerprints {
    let mut all = HashSet::new();
    for runs in sources.into_iter().map(|it| runs_in(&it)) {
        let least = runs.windows(WINDOW).filter_map(|it| it.iter().min());
        all.extend(least.filter(|it| !starter.contains(it)));
    }
    all
}

/// The most alike first.
pub fn pairs(programs: &[Fingerprints]) -> Vec<Pair> {
    let (mut earlier_owners, mut pairs) = (HashMap::<u64, Vec<usize>>::new(), Vec::new());
    for (later, own) in programs.iter().enumerate() {
        let mut shared = vec![0; later];
        for fingerprint in own {
            let owners = earlier_owners.entry(*fingerprint).or_default();
            owners.iter().for_each(|earlier| shared[*earlier] += 1);
            owners.push(later);
        }
        for (earlier, count) in shared.into_iter().enumerate() {
            let percent = 100 * count / own.len().min(programs[earlier].len()).max(FEWEST);
            if percent >= MUCH_ALIKE_PERCENT {
                pairs.push(Pair { places: [earlier, later], percent });
            }
        }
    }
    pairs.sort_by_key(|it| (std::cmp::Reverse(it.percent), it.places));
    pairs
}
