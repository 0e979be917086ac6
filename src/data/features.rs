//! What a network learns from and what it learns to give, before any statistic is taken of them.

use super::labels::Labels;
use super::request::Fill;
use itertools::Itertools;
use std::collections::HashMap;
use std::rc::Rc;

pub const IMAGE_PIXELS: usize = 28 * 28;

pub enum Target {
    /// `range(n)`, or a table with no `target`: enough to cut folds, not to train.
    None,
    Classes(Labels),
    Numbers(Vec<f64>),
}

pub enum Features {
    /// Generated points, row by row, which a network takes as they are.
    Points {
        width: usize,
        values: Vec<f32>,
    },
    /// MNIST. The bytes come apart from the dataset, since only training needs them.
    Images,
    Columns(Vec<Feature>),
}

pub struct Feature {
    pub name: String,
    pub values: Values,
}

pub enum Values {
    /// A missing number is NaN. A dataset that has all its table's rows, in order, shares the table's numbers.
    Numbers { values: Rc<Vec<f64>>, fill: Fill },
    /// A missing level is `Labels::MISSING`.
    Levels(Labels),
}

impl Features {
    /// The features that merely copy the target: the same values, a relabelling or a linear function of it.
    pub fn copies_target(&self, target: &Target) -> Vec<String> {
        let Self::Columns(features) = self else { return Vec::new() };
        let copies = |values: &Values| match (values, target) {
            (_, Target::None) => false,
            (Values::Numbers { values, .. }, Target::Numbers(wanted)) if is_linear(values, wanted) => true,
            (_, Target::Numbers(wanted)) => {
                is_relabelling(values, wanted.len(), &|row| wanted[row].to_bits())
            }
            (_, Target::Classes(wanted)) => {
                is_relabelling(values, wanted.codes.len(), &|row| wanted.codes[row].into())
            }
        };
        features
            .iter()
            .filter(|feature| copies(&feature.values))
            .map(|feature| feature.name.clone())
            .collect()
    }

    /// A hash of each of the first `rows` rows, which is equal where their features are.
    pub fn fingerprints(&self, rows: usize) -> Vec<u64> {
        match self {
            Self::Points { width, values } => {
                let of_row = |row: &[f32]| row.iter().map(|value| value.to_bits().into()).fold(0, stir);
                values.chunks(*width).take(rows).map(of_row).collect()
            }
            // The images are not at hand, so none are known to be alike.
            Self::Images => (0..rows as u64).collect(),
            Self::Columns(features) => {
                let mut hashes = vec![0; rows];
                for Feature { values, .. } in features {
                    for (row, hash) in hashes.iter_mut().enumerate() {
                        *hash = stir(*hash, values.key(row).unwrap_or(u64::MAX));
                    }
                }
                hashes
            }
        }
    }
}

/// Stirs `key` into `hash` with SplitMix64's finalizer. It loses no bits, so rows that differ once never collide.
fn stir(hash: u64, key: u64) -> u64 {
    let mixed = hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ key;
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl Values {
    /// Equal for equal values, and `None` for a missing one.
    fn key(&self, row: usize) -> Option<u64> {
        match self {
            Self::Numbers { values, .. } => (!values[row].is_nan()).then(|| values[row].to_bits()),
            Self::Levels(levels) => (levels.codes[row] != Labels::MISSING).then(|| levels.codes[row].into()),
        }
    }
}

/// Whether values and targets pair off one to one. That means nothing where few of them repeat.
fn is_relabelling(values: &Values, rows: usize, target: &dyn Fn(usize) -> u64) -> bool {
    let (mut forward, mut backward, mut filled) = (HashMap::new(), HashMap::new(), 0);
    for (value, wanted) in (0..rows).filter_map(|row| Some((values.key(row)?, target(row)))) {
        if *forward.entry(value).or_insert(wanted) != wanted
            || *backward.entry(wanted).or_insert(value) != value
        {
            return false;
        }
        filled += 1;
    }
    forward.len() > 1 && forward.len() * 2 <= filled && filled * 2 >= rows
}

/// Whether the filled values lie on a line with the target, give or take their rounding.
fn is_linear(values: &[f64], wanted: &[f64]) -> bool {
    let pairs = values.iter().zip(wanted).filter(|(value, _)| !value.is_nan()).collect_vec();
    let mean = |term: &dyn Fn(f64, f64) -> f64| {
        pairs.iter().map(|&(&x, &y)| term(x, y)).sum::<f64>() / pairs.len() as f64
    };
    let (centre_x, centre_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let spread = (mean(&|x, _| (x - centre_x).powi(2)) * mean(&|_, y| (y - centre_y).powi(2))).sqrt();
    let correlation = mean(&|x, y| (x - centre_x) * (y - centre_y)) / spread;
    pairs.len() > 2 && pairs.len() * 2 >= values.len() && correlation.abs() > 1.0 - 1e-6
}
