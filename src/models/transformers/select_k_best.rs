//! Scores each column against the target on its own, and keeps the best. Columns are scored in a network's
//! 32 bits, since rounding settles a tie.

use super::SelectColumns;
use crate::data::Shape;
use crate::diagnostic::Result;
use crate::estimator::{Targets, TrainingSet, Transform, Transformer};
use crate::order::Ordered;
use itertools::{Itertools, izip};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SelectKBest {
    pub k: usize,
    /// A deliberate mistake: score the columns on all rows, the validation rows among them.
    pub before_split: bool,
}

impl Transformer for SelectKBest {
    fn fit(&self, training: &TrainingSet) -> Result<Rc<dyn Transform>> {
        let training = if self.before_split { &training.leak_all_rows() } else { training };
        let columns = (0..training.samples.width()).map(|index| training.samples.column(index));
        let scores = match training.targets() {
            Targets::Classes { codes, classes } => {
                columns.map(|column| f_classif(&column, &codes, classes)).collect_vec()
            }
            Targets::Numbers(values) => {
                let mean = values.iter().sum::<f64>() / values.len() as f64;
                let centred = values.iter().map(|value| value - mean).collect_vec();
                columns.map(|column| squared_correlation(&column, &centred)).collect()
            }
        };
        Ok(Rc::new(SelectColumns(highest(&scores, self.k))))
    }

    fn output_shape(&self, input: Shape) -> Shape {
        Shape::Flat(input.size().min(self.k))
    }
}

/// The positions of the `k` highest scores, rising. NaN is the lowest, and the later of two equals wins.
fn highest(scores: &[f64], k: usize) -> Vec<usize> {
    let score = |index: usize| if scores[index].is_nan() { f64::MIN } else { scores[index] + 0.0 };
    let ranked = (0..scores.len()).ordered_by(|&a, &b| score(b).total_cmp(&score(a)).then(b.cmp(&a)));
    let mut kept = vec![false; scores.len()];
    ranked.into_iter().take(k).for_each(|index| kept[index] = true);
    kept.into_iter().positions(|kept| kept).collect()
}

/// One-way ANOVA. The two columns of a two-level category tie but for rounding, so to keep the one that
/// scikit-learn keeps, each step has its order and its precision.
fn f_classif(column: &[f64], codes: &[u32], classes: usize) -> f64 {
    let mut by_class = vec![(0usize, 0f32, 0f32); classes];
    for (&value, &class) in izip!(column, codes) {
        let (value, (count, sum, squares)) = (value as f32, &mut by_class[class as usize]);
        (*count, *sum, *squares) = (*count + 1, *sum + value, *squares + value * value);
    }
    by_class.retain(|&(count, ..)| count > 0);
    let (mut sum, mut squares, mut between) = (0f32, 0f32, 0f64);
    for &(count, class_sum, class_squares) in &by_class {
        sum += class_sum;
        squares += class_squares;
        between += f64::from(class_sum * class_sum) / count as f64;
    }
    let (count, classes) = (column.len() as f64, by_class.len() as f64);
    let of_mean = sum * sum / count as f32;
    let between = between - f64::from(of_mean);
    let within = f64::from(squares - of_mean) - between;
    (between / (classes - 1.0)) / (within / (count - classes))
}

/// It ranks the columns as `f_regression` does, which gives a constant 0.
fn squared_correlation(column: &[f64], centred_target: &[f64]) -> f64 {
    let (mut sum, mut squares, mut product, mut target_squares) = (0.0, 0.0, 0.0, 0.0);
    for (&value, &target) in izip!(column, centred_target) {
        let value = f64::from(value as f32);
        sum += value;
        squares += value * value;
        product += value * target;
        target_squares += target * target;
    }
    let score = product * product / ((squares - sum * sum / column.len() as f64) * target_squares);
    // Rounded, so that columns which tie in exact arithmetic tie here.
    if score.is_finite() { f64::from(score.max(0.0) as f32) } else { 0.0 }
}
