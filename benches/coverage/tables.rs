//! The populations that the simulated tables are drawn from.

use foldlab::random::Torch;
use itertools::{Itertools, izip};
use statrs::distribution::{ContinuousCDF, Normal};
use std::array::from_fn;

pub const FEATURES: usize = 5;
pub type Point = [f64; FEATURES];

/// Only the first feature says anything about the target.
#[derive(Clone, Copy)]
pub enum Target {
    /// Two Gaussian classes. `share` of the rows are positive, and the centres are `gap` deviations apart.
    Classes { share: f64, gap: f64 },
    /// `slope` times the feature, plus noise of variance 1, which is log-normal if `skewed`.
    Amount { slope: f64, skewed: bool },
}

pub struct Table {
    pub points: Vec<Point>,
    /// An amount, or a class as 0 or 1.
    pub targets: Vec<f64>,
    pub groups: Vec<u32>,
}

impl Target {
    /// Equally likely classes, which the best model tells apart with this accuracy.
    pub fn balanced(accuracy: f64) -> Self {
        Self::Classes { share: 0.5, gap: 2.0 * Normal::standard().inverse_cdf(accuracy) }
    }

    pub fn has_classes(self) -> bool {
        matches!(self, Self::Classes { .. })
    }

    /// The rows of a group share half the variance of every feature and of the target's noise.
    pub fn draw(self, rows: usize, groups: usize, random: &mut Torch) -> Table {
        let of_row = (0..rows).map(|row| (row % groups) as u32).collect_vec();
        let mut column = || {
            let (shared, own) = (random.randn(groups), random.randn(rows));
            let value = |(&group, own): (&u32, f32)| f64::from(shared[group as usize] + own) / 2f64.sqrt();
            izip!(&of_row, own).map(value).collect_vec()
        };
        let features: [_; FEATURES] = from_fn(|_| column());
        let points = (0..rows).map(|row| from_fn(|axis| features[axis][row]));
        self.table(points.collect(), &column(), of_row)
    }

    /// New rows, to measure a model's true score on. Their noise is the normal distribution's quantiles,
    /// since even this many random draws would misjudge a long tail.
    pub fn population(self) -> Table {
        const ROWS: usize = 20_000;
        let features = Torch::new(u32::MAX).randn(ROWS * FEATURES);
        let points = features.as_chunks().0.iter().map(|point: &[f32; FEATURES]| point.map(f64::from));
        let noise = (0..ROWS).map(|row| Normal::standard().inverse_cdf((row as f64 + 0.5) / ROWS as f64));
        self.table(points.collect(), &noise.collect_vec(), Vec::new())
    }

    fn table(self, mut points: Vec<Point>, noise: &[f64], groups: Vec<u32>) -> Table {
        let targets = match self {
            Self::Classes { share, gap } => {
                let threshold = Normal::standard().inverse_cdf(1.0 - share);
                let classes = noise.iter().map(|&noise| f64::from(noise > threshold)).collect_vec();
                izip!(&mut points, &classes).for_each(|(point, class)| point[0] += gap * (class - 0.5));
                classes
            }
            Self::Amount { slope, skewed } => {
                let e = std::f64::consts::E;
                let shaped =
                    |noise: f64| if skewed { (noise.exp() - e.sqrt()) / (e * e - e).sqrt() } else { noise };
                izip!(&points, noise).map(|(point, &noise)| slope * point[0] + shaped(noise)).collect()
            }
        };
        Table { points, targets, groups }
    }
}
