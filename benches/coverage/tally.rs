//! How often one line's intervals hold the truth.

use foldlab::intervals::Interval;
use foldlab::metrics::mean;
use itertools::Itertools;

/// For each table that defines the score: the true score of the model refitted on it, and its interval.
#[derive(Default)]
pub struct Tally(Vec<(f64, Option<Interval>)>);

impl Tally {
    pub fn add(&mut self, estimate: Option<f64>, truth: Option<f64>, interval: Option<Interval>) {
        self.0.extend(estimate.and(truth).map(|truth| (truth, interval)));
    }

    /// In per cent. No interval counts as a miss.
    fn holding(&self, truth: impl Fn(f64) -> f64) -> f64 {
        let holds = |(own, interval): &&(f64, Option<Interval>)| {
            interval.is_some_and(|it| (it.low..=it.high).contains(&truth(*own)))
        };
        100.0 * self.0.iter().filter(holds).count() as f64 / self.0.len() as f64
    }

    pub fn of_refitted(&self) -> f64 {
        self.holding(|own| own)
    }

    /// Takes the true score's average over the tables as the truth.
    pub fn of_average(&self) -> f64 {
        let average = mean(&self.0.iter().map(|(truth, _)| *truth).collect_vec());
        self.holding(|_| average)
    }

    pub fn widths(&self) -> Vec<f64> {
        self.0.iter().filter_map(|(_, interval)| interval.map(width)).collect()
    }
}

pub fn width(interval: Interval) -> f64 {
    interval.high - interval.low
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
