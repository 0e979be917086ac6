//! Tells numbers that were handed out, one to a row, from numbers that were measured.

use itertools::Itertools;

/// Measurements that should repeat this often fail to once in a thousand tables.
const EXPECTED_REPEATS: f64 = 7.0;

/// Whether the values number the rows: in order or shuffled, with gaps or without. NaN is missing.
pub fn numbers_the_rows(values: &[f64]) -> bool {
    let filled = || values.iter().copied().filter(|value| !value.is_nan());
    // Most columns are ruled out by their first rows.
    if !filled().all(|value| value.fract() == 0.0) || !filled().take(200).map(f64::to_bits).all_unique() {
        return false;
    }
    let sorted = filled().sorted_unstable_by(f64::total_cmp).collect_vec();
    let steps = || sorted.windows(2).map(|pair| pair[1] - pair[0]);
    // Even steps of 5 or 10 are the settings of an experiment.
    if steps().any(|step| step == 0.0) || !steps().any(|step| step == 1.0) {
        return false;
    }
    let (count, span) = (sorted.len() as f64, steps().sum::<f64>());
    let is_in_order = filled().is_sorted() || filled().rev().is_sorted();
    let is_unbroken = steps().filter(|&step| step == 1.0).count() as f64 >= 0.8 * (count - 1.0);
    is_unbroken && (is_in_order || count >= 10.0) || count * count / (2.0 * span) > EXPECTED_REPEATS
}

/// `00501`: no amount is written so.
pub fn has_leading_zero(cell: &str) -> bool {
    cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
}
