//! `SelectKBest`: scores each input against the target on its own, and keeps the best.

use super::input::Inputs;
use crate::data::{Labels, Target};
use crate::order::Ordered;
use itertools::{Itertools, izip};

pub fn scores(inputs: &Inputs, target: &Target, rows: &[u32]) -> Vec<f64> {
    match target {
        Target::Classes(classes) => f_classif(inputs, classes, rows),
        Target::Numbers(values) => squared_correlations(inputs, values, rows),
        Target::None => vec![f64::NAN; inputs.width()],
    }
}

/// The places of the `k` highest scores, rising. NaN is the lowest, and the later of two equals wins.
pub fn best(scores: &[f64], k: usize) -> Vec<usize> {
    let score = |index: usize| if scores[index].is_nan() { f64::MIN } else { scores[index] + 0.0 };
    let ranked = (0..scores.len()).ordered_by(|&a, &b| score(b).total_cmp(&score(a)).then(b.cmp(&a)));
    let mut kept = vec![false; scores.len()];
    ranked.into_iter().take(k).for_each(|index| kept[index] = true);
    kept.into_iter().positions(|kept| kept).collect()
}

/// One-way ANOVA. The two inputs of a two-level category tie but for rounding, so to keep the one that
/// scikit-learn keeps, each step has its order and its precision.
fn f_classif(inputs: &Inputs, classes: &Labels, rows: &[u32]) -> Vec<f64> {
    let width = inputs.width();
    let mut members = vec![Vec::new(); classes.names.len()];
    rows.iter().for_each(|&row| members[classes.codes[row as usize] as usize].push(row));
    members.retain(|rows| !rows.is_empty());

    let (mut sums, mut squares, mut between) = (vec![0f32; width], vec![0f32; width], vec![0f64; width]);
    let mut encoded = vec![0.0; width];
    for class in &members {
        let (mut class_sums, mut class_squares) = (vec![0f32; width], vec![0f32; width]);
        for &row in class {
            inputs.encode(row as usize, &mut encoded);
            for (sum, square, value) in izip!(&mut class_sums, &mut class_squares, &encoded) {
                *sum += value;
                *square += value * value;
            }
        }
        for input in 0..width {
            sums[input] += class_sums[input];
            squares[input] += class_squares[input];
            between[input] += f64::from(class_sums[input] * class_sums[input]) / class.len() as f64;
        }
    }
    let (count, classes) = (rows.len() as f64, members.len() as f64);
    let ratio = |(sum, squares, between): (f32, f32, f64)| {
        let of_mean = sum * sum / count as f32;
        let between = between - f64::from(of_mean);
        let within = f64::from(squares - of_mean) - between;
        (between / (classes - 1.0)) / (within / (count - classes))
    };
    izip!(sums, squares, between).map(ratio).collect()
}

/// These rank the inputs as `f_regression` does, which gives a constant 0.
fn squared_correlations(inputs: &Inputs, target: &[f64], rows: &[u32]) -> Vec<f64> {
    let (width, count) = (inputs.width(), rows.len() as f64);
    let mean = rows.iter().map(|&row| target[row as usize]).sum::<f64>() / count;
    let (mut sums, mut squares, mut products) = (vec![0.0; width], vec![0.0; width], vec![0.0; width]);
    let (mut encoded, mut target_squares) = (vec![0.0; width], 0.0);
    for &row in rows {
        let wanted = target[row as usize] - mean;
        target_squares += wanted * wanted;
        inputs.encode(row as usize, &mut encoded);
        for (sum, square, product, &value) in izip!(&mut sums, &mut squares, &mut products, &encoded) {
            let value = f64::from(value);
            *sum += value;
            *square += value * value;
            *product += value * wanted;
        }
    }
    let score = |(sum, squares, product): (f64, f64, f64)| {
        let score = product * product / ((squares - sum * sum / count) * target_squares);
        // Rounded, so that inputs which tie in exact arithmetic tie here.
        if score.is_finite() { f64::from(score.max(0.0) as f32) } else { 0.0 }
    };
    izip!(sums, squares, products).map(score).collect()
}
