//! The percentile bootstrap, for scores that no formula serves.

use super::interval::{Interval, Method};
use super::score::Scorer;
use crate::random::NumPy;
use itertools::Itertools;

/// Rows scored over all resamples. Many rows get fewer resamples, since their interval is narrow anyway.
const WORK: usize = 10_000_000;
const FEWEST_RESAMPLES: usize = 200;
const MOST_RESAMPLES: usize = 2_000;

/// Resamples whole units: all the predictions for one row, or one group, are drawn together.
/// Resamples that cannot define the score are left out.
pub fn bootstrap(scorer: &Scorer, units: &[u32], seed: u32) -> Option<Interval> {
    let distinct = distinct(units.to_vec());
    let last = distinct.len().checked_sub(1)? as u32;
    let places = units.iter().map(|unit| distinct.partition_point(|other| other < unit) as u32).collect_vec();
    let mut random = NumPy::new(seed);
    let mut draws = vec![0u32; distinct.len()];
    let mut weights = vec![0.0; units.len()];
    let resample = |_| {
        draws.fill(0);
        (0..=last).for_each(|_| draws[random.up_to(last) as usize] += 1);
        weights.iter_mut().zip(&places).for_each(|(weight, &place)| *weight = draws[place as usize].into());
        scorer(&weights)
    };
    let resamples = (WORK / units.len()).clamp(FEWEST_RESAMPLES, MOST_RESAMPLES);
    let mut scores = (0..resamples).map(resample).filter(|score| score.is_finite()).collect_vec();
    scores.sort_unstable_by(f64::total_cmp);
    // The k-th lowest of n scores has k / (n + 1) of their distribution below it.
    let tail = ((scores.len() + 1) / 40).saturating_sub(1);
    Interval::new(*scores.get(tail)?, scores[scores.len() - 1 - tail], Method::Bootstrap)
}

pub fn distinct(mut units: Vec<u32>) -> Vec<u32> {
    units.sort_unstable();
    units.dedup();
    units
}
