//! Tells numbers that were assigned, one to a row, from numbers that were measured.

use itertools::Itertools;

/// Measurements that should repeat this often fail to once in a thousand tables.
const EXPECTED_REPEATS: f64 = 7.0;
/// A short table may well be sorted by a measurement that has no ties.
const FEWEST_IN_ORDER: f64 = 50.0;

/// Whether the values number the rows: in order or shuffled, with gaps or without. NaN is missing.
pub fn numbers_the_rows(values: &[f64]) -> bool {
    let filled = || values.iter().copied().filter(|value| !value.is_nan());
    // Most columns are ruled out by their first rows.
    if !filled().all(|value| value.fract() == 0.0)
        || filled().take(200).map(f64::to_bits).duplicates().count() > 4
    {
        return false;
    }
    let sorted = filled().sorted_unstable_by(f64::total_cmp).collect_vec();
    let steps = || sorted.windows(2).map(|pair| pair[1] - pair[0]);
    let share_of = |size: f64| steps().filter(|&step| step == size).count() as f64 / steps().count() as f64;
    let (count, is_in_order) = (sorted.len() as f64, filled().is_sorted() || filled().rev().is_sorted());
    // Even steps of 5 or 10 are the settings of an experiment.
    let is_even = share_of(1.0) == 0.0 && steps().all_equal();
    let is_consecutive = share_of(1.0) >= 0.8 && share_of(0.0) <= 0.03 && (is_in_order || count >= 10.0);
    let is_dense = count * count / (2.0 * steps().sum::<f64>()) > EXPECTED_REPEATS;
    is_consecutive
        || share_of(0.0) == 0.0 && !is_even && (is_dense || is_in_order && count >= FEWEST_IN_ORDER)
}

/// `00501`: no amount is written so.
pub fn has_leading_zero(cell: &str) -> bool {
    cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
}
