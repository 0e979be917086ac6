//! Classes over two numbers can be drawn, and a network's decisions with them.

use super::{Candidate, Plan};
use crate::data::{Feature, Features, Fill, Values};
use crate::estimator::Samples;
use itertools::Itertools;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

pub struct Plane {
    pub axes: [Axis; 2],
    /// A missing number is NaN.
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Axis {
    pub label: String,
    pub low: f64,
    pub high: f64,
}

impl Plane {
    /// The points along each side of the grid that a network is asked about.
    pub const SIDE: usize = 40;
    /// How many of the first folds are drawn.
    pub const FOLDS: usize = 24;
    const MOST_CLASSES: usize = 12;

    pub fn of(plan: &Plan, candidate: &Candidate) -> Option<Self> {
        plan.class_count().filter(|&classes| classes <= Self::MOST_CLASSES)?;
        let (labels, points): (_, Vec<[f64; 2]>) = match &*candidate.features {
            Features::Points { width: 2, values } => {
                (["x₁", "x₂"], values.as_chunks().0.iter().map(|point| point.map(f64::from)).collect())
            }
            Features::Columns(columns) => {
                let [x, y] = &columns[..] else { return None };
                ([&x.name[..], &y.name], numbers(x)?.iter().zip(numbers(y)?).map(|(&x, &y)| [x, y]).collect())
            }
            _ => return None,
        };
        let axis = |index: usize| {
            let values = points.iter().map(|point| point[index]).filter(|value| value.is_finite());
            let (low, high) = values.minmax().into_option()?;
            let margin = if high > low { 0.06 * (high - low) } else { 1.0 };
            Some(Axis { label: labels[index].into(), low: low - margin, high: high + margin })
        };
        Some(Self { axes: [axis(0)?, axis(1)?], points })
    }

    /// The points to predict for `candidate`'s decision boundary, along x and then up y.
    pub fn grid(&self, candidate: &Candidate) -> Samples {
        let at = |axis: &Axis, step: usize| {
            axis.low + (axis.high - axis.low) * step as f64 / (Self::SIDE - 1) as f64
        };
        let steps = 0..Self::SIDE * Self::SIDE;
        let x = steps.clone().map(|step| at(&self.axes[0], step % Self::SIDE)).collect();
        let y = steps.map(|step| at(&self.axes[1], step / Self::SIDE)).collect();
        let [x, y] = [x, y].map(|values| Feature {
            name: String::new(),
            values: Values::Numbers { values: Rc::new(values), fill: Fill::Mean },
        });
        // The candidate reads its two columns from their place among all the candidates' features.
        let columns = [vec![x; candidate.columns.start + 1], vec![y]].concat();
        Samples::new(Rc::new(Features::Columns(columns)), Self::SIDE * Self::SIDE)
    }
}

fn numbers(feature: &Feature) -> Option<&[f64]> {
    match &feature.values {
        Values::Numbers { values, .. } => Some(values),
        Values::Levels(_) => None,
    }
}
