//! scikit-learn's scores, except that a zero divisor gives no score where scikit-learn would give 0.

use super::metric::{Metric, Scoring};
use super::moments::mean;
use super::predictions::{Predictions, pool};
use super::roc::Ranking;
use itertools::{Itertools, izip};

impl Scoring {
    /// `None` where these rows cannot define it, as one class cannot define ROC AUC.
    pub fn score(self, predictions: &Predictions) -> Option<f64> {
        use Metric::*;
        let mean_loss = || Some(row_mean(losses(self.metric, predictions)?));
        let score = match (self.metric, predictions) {
            _ if !predictions.is_finite() => return None,
            (LogLoss | MeanAbsoluteError | MeanSquaredError, _) => mean_loss()?,
            (RootMeanSquaredError, _) => mean_loss()?.sqrt(),
            (R2, Predictions::Numbers { actual, .. }) => {
                1.0 - mean_loss()? / row_mean(squared_deviations(actual))
            }
            // Either class gives the same area, but for rounding, and scikit-learn takes the later.
            (RocAuc, _) => Ranking::new(predictions, 1)?.area(),
            _ => formula(self.metric)?(&count(predictions)?, self.positive),
        };
        score.is_finite().then(|| self.signed(score))
    }
}

/// The mean of the folds' scores, or the pooled score if some fold cannot define one.
pub fn overall(scoring: Scoring, folds: &[&Predictions]) -> Option<f64> {
    score_each(scoring, folds).map(|scores| mean(&scores)).or_else(|| scoring.score(&pool(folds)?))
}

pub fn score_each(scoring: Scoring, parts: &[&Predictions]) -> Option<Vec<f64>> {
    parts.iter().map(|part| scoring.score(part)).collect()
}

/// What each row adds to a metric that is built on a mean loss.
pub fn losses(metric: Metric, predictions: &Predictions) -> Option<Vec<f64>> {
    use Metric::*;
    Some(match (metric, predictions) {
        (MeanAbsoluteError, Predictions::Numbers { actual, predicted }) => {
            izip!(actual, predicted).map(|(actual, predicted)| (actual - predicted).abs()).collect()
        }
        (MeanSquaredError | RootMeanSquaredError | R2, Predictions::Numbers { actual, predicted }) => {
            izip!(actual, predicted).map(|(actual, predicted)| (actual - predicted).powi(2)).collect()
        }
        (LogLoss, Predictions::Classes { actual, probabilities, classes }) => {
            let loss = |(row, &class): (&[f64], &u32)| {
                -row[class as usize].clamp(f64::EPSILON, 1.0 - f64::EPSILON).ln()
            };
            probabilities.chunks_exact(*classes).zip(actual).map(loss).collect()
        }
        _ => return None,
    })
}

fn row_mean(values: Vec<f64>) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Measured from one of the values, so that equal values give exactly 0 and not a rounding error.
pub fn squared_deviations(values: &[f64]) -> Vec<f64> {
    let offsets = values.iter().map(|value| value - values[0]);
    let mean = offsets.clone().sum::<f64>() / values.len() as f64;
    offsets.map(|offset| (offset - mean).powi(2)).collect()
}

/// For one class: the rows that are of it, that are predicted to be, and that are both.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub actual: f64,
    pub predicted: f64,
    pub right: f64,
}

/// `None` for a target of numbers.
pub fn count(predictions: &Predictions) -> Option<Vec<Counts>> {
    let Predictions::Classes { actual, classes, .. } = predictions else { return None };
    let mut counts = vec![Counts::default(); (*classes).max(2)];
    for (&actual, predicted) in izip!(actual, predictions.predicted_classes()) {
        counts[actual as usize].actual += 1.0;
        counts[predicted as usize].predicted += 1.0;
        counts[actual as usize].right += f64::from(actual == predicted);
    }
    Some(counts)
}

/// The metrics that need only the counts.
pub fn formula(metric: Metric) -> Option<fn(&[Counts], usize) -> f64> {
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
    mean(&counts.iter().filter(|class| include(class)).map(score).collect_vec())
}
