//! A column as levels: which rows are alike, and in what order NumPy sorts the kinds.

use foldhash::fast::FixedState;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// Several times as quick as the standard one on short keys.
const HASHER: FixedState = FixedState::with_seed(0);

/// `codes[row]` indexes `names`, which are sorted as NumPy sorts them.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    pub names: Vec<String>,
    pub codes: Vec<u32>,
}

impl Labels {
    pub const MISSING: u32 = u32::MAX;

    /// The row's level, or nothing where it is missing.
    pub fn name(&self, row: usize) -> &str {
        self.names.get(self.codes[row] as usize).map_or("", String::as_str)
    }

    /// How many rows have each level.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.names.len()];
        self.codes.iter().filter(|&&code| code != Self::MISSING).for_each(|&code| counts[code as usize] += 1);
        counts
    }

    /// Spellings that differ only in case are one level, under the commonest, or else the first.
    pub(super) fn of_text<'a>(cells: impl Iterator<Item = Option<&'a str>>) -> Self {
        let (mut spellings, mut known) = (Vec::<(&str, u32)>::new(), HashMap::with_hasher(HASHER));
        let mut spelling = |cell: &'a str| {
            let index = *known.entry(cell).or_insert(spellings.len());
            if index == spellings.len() {
                spellings.push((cell, 0));
            }
            spellings[index].1 += 1;
            index as u32
        };
        let codes = cells.map(|cell| cell.map_or(Self::MISSING, &mut spelling)).collect_vec();

        let (mut levels, mut folded) =
            (Vec::<(&str, u32)>::new(), HashMap::with_capacity_and_hasher(spellings.len(), HASHER));
        let level = |&(text, count): &(&'a str, u32)| {
            let index = *folded.entry(text.to_lowercase()).or_insert(levels.len());
            match levels.get_mut(index) {
                None => levels.push((text, count)),
                Some(level) if count > level.1 => *level = (text, count),
                Some(_) => {}
            }
            index
        };
        let level_of = spellings.iter().map(level).collect_vec();
        let order = (0..levels.len()).sorted_unstable_by_key(|&level| levels[level].0).collect_vec();
        let mut rank = vec![0; levels.len()];
        order.iter().zip(0..).for_each(|(&level, place)| rank[level] = place);
        let code = |code: u32| level_of.get(code as usize).map_or(Self::MISSING, |&level| rank[level]);
        Self {
            names: order.iter().map(|&level| levels[level].0.to_owned()).collect(),
            codes: codes.into_iter().map(code).collect(),
        }
    }

    /// Levels in the order of their values, each named by `name`. NaN is missing.
    pub(super) fn of_numbers(values: &[f64], name: fn(f64) -> String) -> Self {
        let mut levels = distinct(values, usize::MAX).into_iter().map(f64::from_bits).collect_vec();
        levels.sort_unstable_by(f64::total_cmp);
        let code = |&value: &f64| match value.is_nan() {
            true => Self::MISSING,
            false => levels.partition_point(|&level| level < value) as u32,
        };
        Self { codes: values.iter().map(code).collect(), names: levels.into_iter().map(name).collect() }
    }

    /// The levels 0, 1, 2 and so on.
    pub(super) fn numbered(count: usize, codes: Vec<u32>) -> Self {
        Self { names: (0..count).map(|level| level.to_string()).collect(), codes }
    }

    /// The levels of whole numbers that are too long to be told apart as floats.
    pub(super) fn shortest_first(&self) -> Self {
        let order = (0..self.names.len()).sorted_unstable_by_key(|&level| (self.names[level].len(), level));
        self.rearranged(&order.collect_vec(), self.codes.iter().copied())
    }

    /// These rows alone, with only the levels that they have.
    pub(super) fn of_rows(&self, rows: &[u32]) -> Self {
        let codes = rows.iter().map(|&row| self.codes[row as usize]);
        let mut present = vec![false; self.names.len()];
        codes.clone().filter(|&code| code != Self::MISSING).for_each(|code| present[code as usize] = true);
        self.rearranged(&present.into_iter().positions(|present| present).collect_vec(), codes)
    }

    fn rearranged(&self, levels: &[usize], codes: impl Iterator<Item = u32>) -> Self {
        let mut renumbered = vec![Self::MISSING; self.names.len()];
        levels.iter().zip(0..).for_each(|(&level, code)| renumbered[level] = code);
        Self {
            names: levels.iter().map(|&level| self.names[level].clone()).collect(),
            codes: codes
                .map(|code| renumbered.get(code as usize).copied().unwrap_or(Self::MISSING))
                .collect(),
        }
    }
}

/// The bits of the different values, without NaN. It stops looking at one more than `enough`.
pub(super) fn distinct(values: &[f64], enough: usize) -> HashSet<u64, FixedState> {
    let mut different = HashSet::with_hasher(HASHER);
    for value in values.iter().filter(|value| !value.is_nan()) {
        // Adding zero turns -0 into 0.
        if different.insert((value + 0.0).to_bits()) && different.len() > enough {
            break;
        }
    }
    different
}
