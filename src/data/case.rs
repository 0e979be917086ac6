//! Whether letter case tells a column's levels apart, as in the genotypes `AA`, `Aa` and `aa`.

use super::labels::{HASHER, Labels};
use crate::order::Ordered;
use itertools::Itertools;
use std::collections::HashMap;

/// Single letters that stand for a word: male, female, yes, no, true.
const INITIALS: [&str; 5] = ["m", "f", "y", "n", "t"];

/// Each set of levels that differ only in case, with their numbers of rows, the commonest first.
pub fn variants(spellings: &Labels) -> Vec<Vec<(&str, usize)>> {
    let (mut firsts, mut sets) =
        (HashMap::with_capacity_and_hasher(spellings.names.len(), HASHER), HashMap::new());
    for level in spellings.names.iter().map(String::as_str).zip(spellings.counts()) {
        let first = *firsts.entry(level.0.to_lowercase()).or_insert(level);
        if first != level {
            sets.entry(first.0).or_insert_with(|| vec![first]).push(level);
        }
    }
    sets.into_values().map(|set| set.ordered_by(|a, b| b.1.cmp(&a.1))).ordered_by_key(|set| set[0].0)
}

pub fn matters(set: &[(&str, usize)]) -> bool {
    let normalized = set[0].0.to_lowercase();
    let letters = normalized.chars().filter(|letter| letter.is_alphabetic()).collect_vec();
    let is_genotype = letters.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1]);
    // A typo is rare, and does not put a capital after a small letter, as `mW` does.
    let is_common = set[1].1 >= 3 && set[1].1 * 4 >= set[0].1;
    let is_symbol = match letters.len() {
        1 => !INITIALS.contains(&&normalized[..]),
        2 | 3 => set.iter().any(|(name, _)| {
            name.chars().tuple_windows().any(|(one, next)| one.is_lowercase() && next.is_uppercase())
        }),
        _ => false,
    };
    is_genotype || is_symbol && is_common
}
