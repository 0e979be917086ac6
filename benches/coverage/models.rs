//! Small models that stand in for a network, which would take hours to fit this many times.

use crate::tables::{FEATURES, Point, Table};
use foldlab::random::Torch;
use itertools::{Itertools, izip};
use std::array::from_fn;

#[derive(Clone, Copy, PartialEq)]
pub enum Learner {
    /// Nearest centroid, for classes.
    Centroid,
    /// Logistic or least-squares regression, with a light penalty. It is stable.
    Linear,
    /// One deep tree with random thresholds. It overfits, and two fits to the same rows differ.
    Tree,
}

/// Gives an amount, or the probability of the positive class.
pub type Model = Box<dyn Fn(&Point) -> f64>;

impl Learner {
    pub fn name(self) -> &'static str {
        match self {
            Self::Centroid => "centroid",
            Self::Linear => "linear",
            Self::Tree => "tree",
        }
    }

    pub fn fit(self, table: &Table, rows: &[u32], has_classes: bool, random: &mut Torch) -> Model {
        let rows = rows.iter().map(|&row| (table.points[row as usize], table.targets[row as usize]));
        let mut rows = rows.collect_vec();
        match self {
            Self::Centroid => centroid(&rows),
            Self::Linear => linear(&rows, has_classes),
            Self::Tree => {
                let prior = total(&rows) / rows.len() as f64;
                let tree = Node::grow(&mut rows, prior, random);
                Box::new(move |point| tree.predict(point))
            }
        }
    }
}

type Row = (Point, f64);

fn total(rows: &[Row]) -> f64 {
    rows.iter().map(|(_, target)| target).sum()
}

fn centroid(rows: &[Row]) -> Model {
    let centres = [0.0, 1.0].map(|class| -> Point {
        let own = rows.iter().filter(|(_, target)| *target == class).collect_vec();
        from_fn(|axis| own.iter().map(|(point, _)| point[axis]).sum::<f64>() / own.len() as f64)
    });
    Box::new(move |point| {
        let [first, second] =
            centres.map(|centre| izip!(centre, point).map(|(a, b)| (a - b).powi(2)).sum::<f64>());
        f64::from(second < first)
    })
}

/// The features' weights, and then the intercept.
const WEIGHTS: usize = FEATURES + 1;

fn linear(rows: &[Row], is_logistic: bool) -> Model {
    let inputs = |point: &Point| -> [f64; WEIGHTS] { from_fn(|axis| *point.get(axis).unwrap_or(&1.0)) };
    let predict = move |weights: &[f64; WEIGHTS], point: &Point| {
        let sum: f64 = izip!(weights, inputs(point)).map(|(weight, input)| weight * input).sum();
        if is_logistic { 1.0 / (1.0 + (-sum).exp()) } else { sum }
    };
    let mut weights = [0.0; WEIGHTS];
    // Newton's method, which least squares needs only one step of.
    for _ in 0..if is_logistic { 6 } else { 1 } {
        let penalty = |axis: usize| f64::from(axis < FEATURES);
        let mut gradient = from_fn(|axis| penalty(axis) * weights[axis]);
        let mut hessian: [[f64; WEIGHTS]; WEIGHTS] = from_fn(|i| from_fn(|j| f64::from(i == j) * penalty(i)));
        for (point, target) in rows {
            let (input, output) = (inputs(point), predict(&weights, point));
            let curvature = if is_logistic { output * (1.0 - output) } else { 1.0 };
            gradient = from_fn(|i| gradient[i] + (output - target) * input[i]);
            for (row, own) in izip!(&mut hessian, input) {
                izip!(row, input).for_each(|(cell, other)| *cell += curvature * own * other);
            }
        }
        izip!(&mut weights, solve(hessian, gradient)).for_each(|(weight, step)| *weight -= step);
    }
    Box::new(move |point| predict(&weights, point))
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [[f64; WEIGHTS]; WEIGHTS], mut values: [f64; WEIGHTS]) -> [f64; WEIGHTS] {
    for (pivot, row) in (0..WEIGHTS).cartesian_product(0..WEIGHTS).filter(|(pivot, row)| pivot != row) {
        let factor = matrix[row][pivot] / matrix[pivot][pivot];
        matrix[row] = from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
        values[row] -= factor * values[pivot];
    }
    from_fn(|row| values[row] / matrix[row][row])
}

enum Node {
    Leaf(f64),
    Split { axis: usize, threshold: f64, sides: Box<[Node; 2]> },
}

impl Node {
    const FEWEST_TO_SPLIT: usize = 10;

    /// A leaf counts one more row, of the `prior` mean, so that no probability is 0 or 1.
    fn grow(rows: &mut [Row], prior: f64, random: &mut Torch) -> Self {
        let (count, sum) = (rows.len() as f64, total(rows));
        let leaf = Self::Leaf((sum + prior) / (count + 1.0));
        if rows.len() < Self::FEWEST_TO_SPLIT || rows.iter().map(|(_, target)| target).all_equal() {
            return leaf;
        }
        let split = |axis: usize| {
            let threshold = rows[(random.within(1.0).abs() * (count as f32 - 1.0)) as usize].0[axis];
            let below = rows.iter().map(|(point, target)| (f64::from(point[axis] < threshold), target));
            let (size, part) =
                below.fold((0.0, 0.0), |(size, part), (is, target)| (size + is, part + is * target));
            let gain = part * part / size + (sum - part).powi(2) / (count - size);
            (size > 0.0).then_some((gain, axis, threshold))
        };
        let splits = (0..FEATURES).chain(0..FEATURES).filter_map(split);
        let Some((_, axis, threshold)) = splits.max_by(|a, b| a.0.total_cmp(&b.0)) else { return leaf };
        let middle = itertools::partition(rows.iter_mut(), |(point, _)| point[axis] < threshold);
        let sides = <[_; 2]>::from(rows.split_at_mut(middle)).map(|side| Self::grow(side, prior, random));
        Self::Split { axis, threshold, sides: Box::new(sides) }
    }

    fn predict(&self, point: &Point) -> f64 {
        match self {
            Self::Leaf(value) => *value,
            Self::Split { axis, threshold, sides } => {
                sides[usize::from(point[*axis] >= *threshold)].predict(point)
            }
        }
    }
}
