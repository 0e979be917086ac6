//! Rows that are one record, entered more than once.

use super::dataset::Dataset;
use super::features::{Features, Target, mix};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// The features that rows are compared in for near duplicates.
const MOST_COLUMNS: usize = 50;

impl Dataset {
    /// Gives identical rows the same number. They must agree in the unused columns too, since different people
    /// often share an age and a sex, but for one column that may be an identifier.
    pub fn records(&self, features: &Features) -> Vec<u32> {
        let target = |row: usize| match &self.target {
            Target::Classes(labels) => u64::from(labels.codes[row]),
            Target::Numbers(numbers) => numbers[row].to_bits(),
            Target::None => 0,
        };
        let hashes = features.fingerprints(self.rows).into_iter().enumerate();
        let keyed = hashes.map(|(row, hash)| ((hash, target(row)), row)).sorted_unstable().collect_vec();
        let alike = keyed.chunk_by(|one, next| one.0 == next.0).filter(|keyed| keyed.len() > 1);
        let alike = alike.map(|keyed| keyed.iter().map(|&(_, row)| row).collect_vec()).collect_vec();
        let used: HashSet<&str> = features.columns().iter().map(|column| &column.name[..]).collect();
        let mut unused = self.column_names().iter().filter(|name| !used.contains(&name[..])).collect_vec();
        let is_identifier =
            |name: &&String| alike.iter().flatten().map(|&row| self.cell(row, name)).all_unique();
        if let Some(identifier) = unused.iter().position(is_identifier) {
            unused.remove(identifier);
        }
        let mut records = (0..self.rows as u32).collect_vec();
        for rows in &alike {
            let mut first_with = HashMap::new();
            for &row in rows {
                let rest = unused.iter().map(|name| self.cell(row, name)).collect_vec();
                records[row] = *first_with.entry(rest).or_insert(row as u32);
            }
        }
        records
    }
}

impl Features {
    /// Whether different records could well be identical, as answers to a few yes-or-no questions are. Then many of
    /// them also differ in just one feature, which copies of a record do not explain.
    pub fn repeat_by_chance(&self, records: &[u32]) -> bool {
        let columns = self.columns();
        if columns.len() == 1 {
            return true;
        }
        let rows = (0..records.len()).filter(|&row| records[row] as usize == row).collect_vec();
        let term = |place: usize, row: usize| {
            mix(mix(0, place as u64), columns[place].values.key(row).unwrap_or(u64::MAX))
        };
        let sum =
            |&row: &usize| (0..columns.len()).fold(0u64, |sum, place| sum.wrapping_add(term(place, row)));
        let sums = rows.iter().map(sum).collect_vec();
        let mut has_near_duplicate = vec![false; rows.len()];
        // Records never agree by chance in a column where nearly every one has a value of its own.
        let repeats =
            |&place: &usize| rows.iter().map(|&row| term(place, row)).unique().count() * 10 < rows.len() * 9;
        for place in (0..columns.len().min(MOST_COLUMNS)).filter(repeats) {
            let mut first_with = HashMap::new();
            for (index, &row) in rows.iter().enumerate() {
                let first = *first_with.entry(sums[index].wrapping_sub(term(place, row))).or_insert(index);
                if first != index {
                    (has_near_duplicate[first], has_near_duplicate[index]) = (true, true);
                }
            }
        }
        let near_duplicates = has_near_duplicate.iter().filter(|&&has| has).count();
        near_duplicates * 4 >= rows.len() || near_duplicates >= records.len() - rows.len()
    }
}
