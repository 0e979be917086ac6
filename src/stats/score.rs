//! scikit-learn's scores, except that a zero divisor gives no score where scikit-learn would give 0.
//!
//! Each is written for weighted rows. The bootstrap then scores a resample by changing the weights,
//! without copying or sorting a row.

use super::metric::{Metric, Scoring};
use super::predictions::Predictions;
use super::roc::Ranking;
use itertools::{Itertools, izip};

/// A weight for each row in, the metric out. It is not finite where the metric is undefined.
pub type Scorer<'a> = Box<dyn Fn(&[f64]) -> f64 + 'a>;

impl Scoring {
    /// `None` where these rows cannot define it, as one class cannot define ROC AUC.
    pub fn score(self, predictions: &Predictions) -> Option<f64> {
        let score = self.scorer(predictions)?(&vec![1.0; predictions.len()]);
        score.is_finite().then_some(score)
    }

    pub(super) fn scorer(self, predictions: &Predictions) -> Option<Scorer<'_>> {
        let scorer = scorer(self, predictions).filter(|_| predictions.is_finite())?;
        Some(Box::new(move |weights| self.signed(scorer(weights))))
    }
}

fn scorer(Scoring { metric, positive, .. }: Scoring, predictions: &Predictions) -> Option<Scorer<'_>> {
    use Metric::*;
    Some(match predictions {
        Predictions::Numbers { actual, predicted } => {
            let errors = izip!(actual, predicted).map(|(actual, predicted)| (actual - predicted).abs());
            let squared = || mean_of(errors.clone().map(|error| error * error).collect());
            match metric {
                MeanAbsoluteError => mean_of(errors.collect()),
                MeanSquaredError => squared(),
                RootMeanSquaredError => {
                    let squared = squared();
                    Box::new(move |weights| squared(weights).sqrt())
                }
                R2 => {
                    let squared = squared();
                    Box::new(move |weights| 1.0 - squared(weights) / variance(actual, weights))
                }
                _ => return None,
            }
        }
        Predictions::Classes { actual, probabilities, classes } => match metric {
            LogLoss => {
                let loss = |(said, &class): (&[f64], &u32)| {
                    -said[class as usize].clamp(f64::EPSILON, 1.0 - f64::EPSILON).ln()
                };
                mean_of(probabilities.chunks_exact(*classes).zip(actual).map(loss).collect())
            }
            RocAuc => {
                // Either class gives the same area, but for rounding, and scikit-learn takes the later.
                let ranking = Ranking::new(predictions, 1)?;
                Box::new(move |weights| ranking.area(weights))
            }
            _ => {
                let (formula, predicted) = (formula(metric)?, predictions.predicted_classes());
                Box::new(move |weights| formula(&count(actual, &predicted, weights, *classes), positive))
            }
        },
    })
}

/// The scorer that averages one number for each row.
pub fn mean_of(values: Vec<f64>) -> Scorer<'static> {
    Box::new(move |weights| weighted_mean(values.iter().copied(), weights))
}

fn weighted_mean(values: impl Iterator<Item = f64>, weights: &[f64]) -> f64 {
    let (sum, total) = values
        .zip(weights)
        .fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
    sum / total
}

/// Measured from one of the values, so that equal values give exactly 0 and not a rounding error.
fn variance(values: &[f64], weights: &[f64]) -> f64 {
    let origin = izip!(values, weights).find(|(_, weight)| **weight > 0.0).map_or(0.0, |(value, _)| *value);
    let offsets = values.iter().map(|value| value - origin);
    let mean = weighted_mean(offsets.clone(), weights);
    weighted_mean(offsets.map(|offset| (offset - mean) * (offset - mean)), weights)
}

/// For one class: the rows that are of it, that are said to be, and that are both.
#[derive(Clone, Copy, Default)]
struct Counts {
    actual: f64,
    predicted: f64,
    right: f64,
}

fn count(actual: &[u32], predicted: &[u32], weights: &[f64], classes: usize) -> Vec<Counts> {
    let mut counts = vec![Counts::default(); classes.max(2)];
    for (&actual, &predicted, &weight) in izip!(actual, predicted, weights) {
        counts[actual as usize].actual += weight;
        counts[predicted as usize].predicted += weight;
        counts[actual as usize].right += weight * f64::from(actual == predicted);
    }
    counts
}

/// The metrics that need only the counts.
fn formula(metric: Metric) -> Option<fn(&[Counts], usize) -> f64> {
    use Metric::*;
    Some(match metric {
        Accuracy => |counts, _| total(counts, |class| class.right) / total(counts, |class| class.actual),
        BalancedAccuracy => |counts, _| average(counts, |class| class.actual > 0.0, recall),
        Precision => |counts, positive| precision(&counts[positive]),
        Recall => |counts, positive| recall(&counts[positive]),
        F1 => |counts, positive| f1(&counts[positive]),
        PrecisionMacro => |counts, _| average(counts, appears, precision),
        RecallMacro => |counts, _| average(counts, appears, recall),
        F1Macro => |counts, _| average(counts, appears, f1),
        MatthewsCorrcoef => |counts, _| matthews(counts),
        RocAuc | LogLoss | R2 | MeanAbsoluteError | MeanSquaredError | RootMeanSquaredError => return None,
    })
}

fn precision(class: &Counts) -> f64 {
    class.right / class.predicted
}

fn recall(class: &Counts) -> f64 {
    class.right / class.actual
}

fn f1(class: &Counts) -> f64 {
    2.0 * class.right / (class.actual + class.predicted)
}

fn appears(class: &Counts) -> bool {
    class.actual + class.predicted > 0.0
}

fn matthews(counts: &[Counts]) -> f64 {
    let rows = total(counts, |class| class.actual);
    let covariance =
        rows * total(counts, |class| class.right) - total(counts, |class| class.actual * class.predicted);
    let actual_variance = rows * rows - total(counts, |class| class.actual * class.actual);
    let predicted_variance = rows * rows - total(counts, |class| class.predicted * class.predicted);
    covariance / (actual_variance * predicted_variance).sqrt()
}

fn total(counts: &[Counts], part: fn(&Counts) -> f64) -> f64 {
    counts.iter().map(part).sum()
}

fn average(counts: &[Counts], include: fn(&Counts) -> bool, score: fn(&Counts) -> f64) -> f64 {
    super::moments::mean(&counts.iter().filter(|class| include(class)).map(score).collect_vec())
}
