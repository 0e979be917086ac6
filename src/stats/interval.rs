//! The 95% intervals that have a formula.

use super::moments::{mean, std};
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use tsify::Tsify;

/// The normal distribution's 97.5% point.
const Z: f64 = 1.959_963_984_540_054;

/// An approximate 95% interval. It is finite, and never of zero width.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    CorrectedT,
    /// The corrected t, widened to cover Wilson's interval.
    CorrectedTWilson,
    Wilson,
    Bootstrap,
    /// Too narrow, and shown only for contrast.
    Tutorial,
}

impl Interval {
    /// A width that is only rounding error, as that of equal scores is, counts as none.
    pub(super) fn new(low: f64, high: f64, method: Method) -> Option<Self> {
        let rounding = 1e-12 * low.abs().max(high.abs());
        ((high - low).is_finite() && high - low > rounding).then_some(Self { low, high, method })
    }

    fn around(centre: f64, half_width: f64, method: Method) -> Option<Self> {
        Self::new(centre - half_width, centre + half_width, method)
    }

    pub(super) fn cut_to(self, (least, most): (f64, f64)) -> Option<Self> {
        Self::new(self.low.max(least), self.high.min(most), self.method)
    }

    pub(super) fn covering(self, low: f64, high: f64) -> Self {
        Self { low: self.low.min(low), high: self.high.max(high), ..self }
    }
}

/// What tutorials print. It takes the folds to be independent, and they share training rows.
pub fn tutorial(scores: &[f64]) -> Option<Interval> {
    Interval::around(mean(scores), 1.96 * std(scores) / (scores.len() as f64).sqrt(), Method::Tutorial)
}

/// Nadeau and Bengio's interval. `None` for fewer than two scores, or scores that all tie.
pub fn corrected_t(scores: &[f64], validation_over_train: f64) -> Option<Interval> {
    let rounds = scores.len() as f64;
    let t = StudentsT::new(0.0, 1.0, rounds - 1.0).ok()?.inverse_cdf(0.975);
    let sample_deviation = std(scores) * (rounds / (rounds - 1.0)).sqrt();
    let half_width = t * sample_deviation * (1.0 / rounds + validation_over_train).sqrt();
    Interval::around(mean(scores), half_width, Method::CorrectedT)
}

/// The corrected t on two candidates' differences, round by round. `None` if these do not vary.
pub fn paired_difference(differences: &[f64], validation_over_train: f64) -> Option<Interval> {
    corrected_t(differences, validation_over_train)
}

/// Wilson's interval for a `share` of independent `trials`.
pub fn wilson(share: f64, trials: usize) -> Option<Interval> {
    let pull = Z * Z / trials as f64;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let half_width = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    // At a share of 0 or 1, rounding could leave that end just off the share.
    Interval::around(centre, half_width, Method::Wilson)?.covering(share, share).cut_to((0.0, 1.0))
}
