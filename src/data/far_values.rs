//! Numbers that lie so far from the rest of their column that they may be a typo, or a code for a missing value.

use itertools::Itertools;

/// How many different values at one end can be far.
const MOST_FAR: usize = 4;
/// Among fewer different values than this, only the usual codes stand out.
const FEWEST_OTHERS: usize = 8;
const BINS: usize = 32;

/// The far values, the farthest at each end first. NaN is missing.
pub fn far_values(values: &[f64]) -> Vec<f64> {
    if !has_wide_gap(values) {
        return Vec::new();
    }
    let sorted = values.iter().copied().filter(|value| !value.is_nan()).sorted_unstable_by(f64::total_cmp);
    let levels = sorted.dedup_with_count().collect_vec();
    let ends = (0..=MOST_FAR).cartesian_product(0..=MOST_FAR);
    let ends = ends.filter(|(low, high)| low + high + 2 <= levels.len());
    let split = |(low, high): (usize, usize)| {
        let (below, rest) = levels.split_at(low);
        let (rest, above) = rest.split_at(rest.len() - high);
        let far = below.iter().chain(above.iter().rev());
        far.clone()
            .all(|&(rows, value)| is_far(value, rows, rest))
            .then(|| far.map(|level| level.1).collect_vec())
    };
    ends.filter_map(split).max_by_key(Vec::len).unwrap_or_default()
}

/// `rest` holds the other values in order, each with its number of rows.
fn is_far(value: f64, rows: usize, rest: &[(usize, f64)]) -> bool {
    let (least, most) = (rest[0].1, rest[rest.len() - 1].1);
    let gap = (least - value).max(value - most) / (most - least);
    let is_code = value.fract() == 0.0 && (value.abs() >= 9.0 || rest.len() >= FEWEST_OTHERS);
    let is_nines =
        value.abs() >= 99.0 && value.abs().to_string().chars().all(|digit| matches!(digit, '9' | '.'));
    // Incomes and areas thin out slowly, so their largest value is often many times the next.
    let quartiles = rest[rest.len() * 3 / 4].1 - rest[rest.len() / 4].1;
    let has_long_tail = most - least > 6.0 * quartiles;
    match () {
        () if is_code && value < 0.0 && least >= 0.0 && (rows > 1 || is_nines) => gap > 0.25,
        () if is_nines => gap > 2.0,
        () if rest.len() < FEWEST_OTHERS => false,
        () if rest.len() < 2 * FEWEST_OTHERS => gap > 100.0,
        () => gap > if has_long_tail { 50.0 } else { 8.0 },
    }
}

/// A quick look that spares most columns the sorting: whether a sixth of the range holds no value.
fn has_wide_gap(values: &[f64]) -> bool {
    let (least, most) =
        values.iter().fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
    let mut is_filled = [false; BINS + 1];
    values
        .iter()
        .for_each(|value| is_filled[((value - least) / (most - least) * BINS as f64) as usize] = true);
    is_filled.windows(BINS / 6).any(|bins| !bins.contains(&true))
}
