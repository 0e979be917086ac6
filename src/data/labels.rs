//! A column as levels: which rows are alike, and in what order NumPy sorts the kinds.

use crate::order::Ordered;
use foldhash::fast::FixedState;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// Several times as quick as the standard one on short keys.
pub(super) const HASHER: FixedState = FixedState::with_seed(0);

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

    pub(super) fn of_text<'a>(cells: impl Iterator<Item = Option<&'a str>>) -> Self {
        let mut known = HashMap::with_hasher(HASHER);
        let mut code = |cell: &'a str| {
            let next = known.len() as u32;
            *known.entry(cell).or_insert(next)
        };
        let codes = cells.map(|cell| cell.map_or(Self::MISSING, &mut code)).collect_vec();
        // A column of names has as many levels as rows, so this sort is worth its own code.
        let levels = known.into_iter().sorted_unstable().collect_vec();
        let mut rank = vec![0; levels.len()];
        levels.iter().zip(0..).for_each(|(&(_, code), place)| rank[code as usize] = place);
        Self {
            names: levels.into_iter().map(|(name, _)| name.to_owned()).collect(),
            codes: codes.into_iter().map(|code| rank.get(code as usize).copied().unwrap_or(code)).collect(),
        }
    }

    /// Levels that differ only in case become one, under the commonest spelling, or else the first.
    pub(super) fn ignoring_case(self) -> Self {
        let (counts, normalized) =
            (self.counts(), self.names.iter().map(|name| name.to_lowercase()).collect_vec());
        let mut commonest = HashMap::with_capacity_and_hasher(normalized.len(), HASHER);
        for level in
            self.codes.iter().filter(|&&code| code != Self::MISSING).map(|&code| code as usize).unique()
        {
            let best = commonest.entry(&normalized[level]).or_insert(level);
            *best = if counts[level] > counts[*best] { level } else { *best };
        }
        let merged = normalized.iter().map(|name| commonest[name] as u32).collect_vec();
        let codes =
            self.codes.iter().map(|&code| merged.get(code as usize).copied().unwrap_or(Self::MISSING));
        self.rearranged(&commonest.into_values().sorted_unstable().collect_vec(), codes)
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
        let order = (0..self.names.len()).ordered_by_key(|&level| self.names[level].len());
        self.rearranged(&order, self.codes.iter().copied())
    }

    /// The rows without a level get one more.
    pub(super) fn with_missing_as_level(mut self) -> Self {
        let level = self.names.len() as u32;
        self.names.extend(self.codes.contains(&Self::MISSING).then(String::new));
        self.codes.iter_mut().for_each(|code| *code = level.min(*code));
        self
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
