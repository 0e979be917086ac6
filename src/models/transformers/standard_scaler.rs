//! Gives each column of numbers a mean of 0 and a standard deviation of 1. Categories pass through.

use super::moments::sum;
use crate::diagnostic::Result;
use crate::estimator::{ColumnType, Samples, TrainingSet, Transform, Transformer};
use std::rc::Rc;

pub struct StandardScaler;

struct Scales(Vec<Scale>);

#[derive(Clone, Copy)]
pub struct Scale {
    mean: f64,
    deviation: f64,
}

impl Transformer for StandardScaler {
    fn fit(&self, TrainingSet { samples, .. }: &TrainingSet) -> Result<Rc<dyn Transform>> {
        let scale = |index| match samples.column_type(index) {
            ColumnType::Number(_) => Scale::fit(samples.column(index)),
            ColumnType::Category(_) => Scale::NONE,
        };
        Ok(Rc::new(Scales((0..samples.width()).map(scale).collect())))
    }
}

impl Transform for Scales {
    fn width(&self) -> usize {
        self.0.len()
    }

    fn column(&self, input: &Samples, index: usize) -> Vec<f64> {
        let scale = self.0[index];
        input.column(index).into_iter().map(|value| scale.apply(value)).collect()
    }

    fn column_type<'a>(&self, input: &'a Samples, index: usize) -> ColumnType<'a> {
        input.column_type(index)
    }
}

impl Scale {
    pub const NONE: Self = Self { mean: 0.0, deviation: 1.0 };

    pub fn fit(mut values: Vec<f64>) -> Self {
        let count = values.len() as f64;
        let mean = sum(&values) / count;
        values.iter_mut().for_each(|value| *value = (*value - mean) * (*value - mean));
        let deviation = (sum(&values) / count).sqrt();
        // The mean of many 0.1s is rounded, and dividing by that rounding would make any other value huge.
        let is_constant = deviation <= count * mean.abs() * f64::EPSILON;
        Self { mean, deviation: if is_constant { 1.0 } else { deviation } }
    }

    pub fn apply(self, value: f64) -> f64 {
        (value - self.mean) / self.deviation
    }

    pub fn undo(self, value: f64) -> f64 {
        value * self.deviation + self.mean
    }
}
