//! The independent units behind a pool of predictions: rows, or groups where groups are set.

use itertools::Itertools;

pub struct Units<'a> {
    /// For each fold, the unit of each row that it validates.
    folds: Vec<&'a [u32]>,
    /// For each unit, the folds that validate it.
    validations: Vec<u32>,
}

/// The second and third moments of a sum over units.
#[derive(Default)]
pub struct Spread {
    pub variance: f64,
    /// From -1 to 1. It nears either end when one unit outweighs all the others.
    pub skewness: f64,
    /// The share of the variance that comes from repeats that disagree about a unit.
    pub instability: f64,
}

impl<'a> Units<'a> {
    pub fn new(folds: Vec<&'a [u32]>) -> Self {
        let size = folds.iter().copied().flatten().max().map_or(0, |&last| last as usize + 1);
        let mut validations = vec![0; size];
        for fold in &folds {
            fold.iter().copied().sorted_unstable().dedup().for_each(|unit| validations[unit as usize] += 1);
        }
        Self { folds, validations }
    }

    pub fn is_holdout(&self) -> bool {
        self.folds.len() == 1
    }

    /// How many are validated at all.
    pub fn count(&self) -> usize {
        self.validations.iter().filter(|&&times| times > 0).count()
    }

    /// How often each of those is validated, on average.
    pub fn repeats(&self) -> f64 {
        self.validations.iter().map(|&times| f64::from(times)).sum::<f64>() / self.count() as f64
    }

    /// The rows of those units.
    pub fn rows(&self) -> f64 {
        self.folds.iter().map(|fold| fold.len() as f64).sum::<f64>() / self.repeats()
    }

    /// Of the sum of `values`, which has one for each prediction. Validating a unit again brings no new
    /// evidence, so its repeats are taken to move together.
    pub fn spread(&self, values: &[f64]) -> Spread {
        let (mut sums, mut values) = (vec![0.0; self.validations.len()], values.iter());
        let (mut totals, mut variance, mut third) = (sums.clone(), 0.0, 0.0);
        for &fold in &self.folds {
            fold.iter().zip(&mut values).for_each(|(&unit, value)| sums[unit as usize] += value);
            for &unit in fold {
                let sum = std::mem::take(&mut sums[unit as usize]);
                let times = f64::from(self.validations[unit as usize]);
                totals[unit as usize] += sum;
                variance += times * sum.powi(2);
                third += times.powi(2) * sum.powi(3);
            }
        }
        if variance == 0.0 {
            return Spread::default();
        }
        let agreed: f64 = totals.iter().map(|total| total * total).sum();
        Spread {
            variance,
            skewness: third / variance / variance.sqrt(),
            instability: 1.0 - agreed / variance,
        }
    }
}
