//! How alike a column's values are among related rows.

use crate::data::column::{Column, ColumnKind};
use crate::data::labels::Labels;
use itertools::Itertools;
use std::rc::Rc;

const ENOUGH_PAIRS: usize = 2_000;

/// A column as numbers: its own, or 0 and 1 for two levels. NaN is missing.
pub fn as_numbers(column: Column) -> Option<Rc<Vec<f64>>> {
    match column.kind() {
        ColumnKind::Number => column.numbers().ok().cloned(),
        ColumnKind::Category if column.levels().names.len() == 2 => {
            let number = |&code: &u32| if code == Labels::MISSING { f64::NAN } else { code.into() };
            Some(Rc::new(column.levels().codes.iter().map(number).collect()))
        }
        _ => None,
    }
}

/// 1 where the two rows of every pair are equal, and about 0 where they are as different as any two rows.
pub fn resemblance(values: &[f64], pairs: &[(usize, usize)]) -> Option<f64> {
    let mean = |terms: Vec<f64>| terms.iter().sum::<f64>() / terms.len() as f64;
    let pairs = pairs
        .iter()
        .step_by(pairs.len() / ENOUGH_PAIRS + 1)
        .map(|&(one, other)| [values[one], values[other]]);
    let pairs = pairs.filter(|[one, other]| !(one + other).is_nan()).collect_vec();
    let centre = mean(pairs.concat());
    let variance = mean(pairs.concat().iter().map(|value| (value - centre).powi(2)).collect());
    let within = mean(pairs.iter().map(|[one, other]| (one - other).powi(2) / 2.0).collect());
    (variance > 0.0).then(|| 1.0 - within / variance)
}
