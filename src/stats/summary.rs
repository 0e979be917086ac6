//! From the rounds' predictions to one estimate and its interval. `docs/statistics.md` gives the rules.

use super::bootstrap::{bootstrap, distinct};
use super::interval::{Interval, Method, corrected_t, tutorial, wilson};
use super::metric::{Metric, Scoring};
use super::moments::{mean, std};
use super::predictions::Predictions;
use super::score::mean_of;
use itertools::Itertools;
use serde::Serialize;
use tsify::Tsify;

/// What one round found.
#[derive(Clone, Copy, Debug)]
pub struct Scored<'a> {
    /// `None` if the round diverged.
    pub predictions: Option<&'a Predictions>,
    /// The commonest class, or the training mean, for the same rows.
    pub baseline: &'a Predictions,
    pub n_train: usize,
    /// Each validated row's number, or its group's where groups are set.
    pub units: &'a [u32],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Summary {
    /// The mean of the rounds' scores, or the pooled score if some round cannot define one.
    pub mean: Option<f64>,
    pub std: Option<f64>,
    pub interval: Option<Interval>,
    pub tutorial_interval: Option<Interval>,
    pub baseline: Option<f64>,
    /// The score of all the out-of-fold predictions together.
    pub pooled: Option<f64>,
}

/// If a round diverged there is only a baseline, since a mean of the others would flatter the recipe.
pub fn summarise(scoring: Scoring, rounds: &[Scored], time_series: bool, seed: u32) -> Summary {
    let predictions: Option<Vec<_>> = rounds.iter().map(|round| round.predictions).collect();
    let Some((pool, predictions)) = predictions.and_then(|parts| Some((pool(&parts)?, parts))) else {
        return Summary { baseline: baseline(scoring, rounds, false), ..Summary::default() };
    };
    let scores = score_each(scoring, &predictions);
    let scores = scores.as_deref();
    let pooled = scoring.score(&pool);
    let estimate = scores.map(mean).or(pooled);
    // Rounds of a time series train on ever more rows of a changing world, so no interval's premise holds.
    let evidence = estimate.filter(|_| !time_series).map(|estimate| Evidence {
        scoring,
        estimate,
        scores,
        rounds,
        pool,
        units: rounds.iter().flat_map(|round| round.units).copied().collect(),
    });
    Summary {
        mean: estimate,
        std: scores.map(std),
        interval: evidence.and_then(|evidence| evidence.interval(seed)),
        tutorial_interval: scores.filter(|_| !time_series).and_then(tutorial),
        baseline: baseline(scoring, rounds, scores.is_none()),
        pooled,
    }
}

/// Pooled whenever the estimate is, so that like is compared with like.
fn baseline(scoring: Scoring, rounds: &[Scored], estimate_is_pooled: bool) -> Option<f64> {
    let guesses = rounds.iter().map(|round| round.baseline).collect_vec();
    let pool = pool(&guesses)?;
    if let Some(scores) = score_each(scoring, &guesses).filter(|_| !estimate_is_pooled) {
        return Some(mean(&scores));
    }
    // A constant guess ranks at chance. Pooling would rank one round's constant against another's,
    // which under leave-one-out gives an area of 0 that any model beats.
    scoring.score(&pool).map(|score| if scoring.metric == Metric::RocAuc { 0.5 } else { score })
}

fn score_each(scoring: Scoring, parts: &[&Predictions]) -> Option<Vec<f64>> {
    parts.iter().map(|part| scoring.score(part)).collect()
}

pub fn pool(parts: &[&Predictions]) -> Option<Predictions> {
    let (&first, rest) = parts.split_first()?;
    let mut pool = first.clone();
    pool.reserve(rest.iter().map(|part| part.len()).sum());
    rest.iter().for_each(|part| pool.extend(part));
    Some(pool)
}

/// What an interval is drawn from.
struct Evidence<'a> {
    scoring: Scoring,
    estimate: f64,
    /// `None` if some round cannot define its score.
    scores: Option<&'a [f64]>,
    rounds: &'a [Scored<'a>],
    pool: Predictions,
    /// One for each row of the pool.
    units: Vec<u32>,
}

impl Evidence<'_> {
    fn interval(&self, seed: u32) -> Option<Interval> {
        let from_folds = self.corrected_t();
        if self.scoring.metric != Metric::Accuracy {
            return from_folds.or_else(|| self.bootstrap(seed)).or_else(|| self.stand_in());
        }
        let trials = distinct(self.units.clone()).len();
        let wilson = wilson(self.estimate, trials)?;
        let Some(from_folds) = from_folds else { return Some(wilson) };
        // Validating the same rows again shrinks the t interval, though it brings no new rows.
        let validations: usize = self.rounds.iter().map(|round| distinct(round.units.to_vec()).len()).sum();
        let widened = from_folds.covering(wilson.low, wilson.high);
        if validations > trials && widened != from_folds {
            return Some(Interval { method: Method::CorrectedTWilson, ..widened });
        }
        Some(from_folds)
    }

    fn is_leave_one_out(&self) -> bool {
        self.rounds.iter().all(|round| round.units.len() == 1)
    }

    fn corrected_t(&self) -> Option<Interval> {
        let scores = self.scores.filter(|_| !self.is_leave_one_out())?;
        let trained: f64 = self.rounds.iter().map(|round| round.n_train as f64).sum();
        corrected_t(scores, self.units.len() as f64 / trained)?.cut_to(self.scoring.range())
    }

    fn bootstrap(&self, seed: u32) -> Option<Interval> {
        // The mean of one-row scores is not always the pooled score: for RMSE it is the mean absolute error.
        let scorer = match self.scores {
            Some(scores) if self.is_leave_one_out() => mean_of(scores.to_vec()),
            _ => self.scoring.scorer(&self.pool)?,
        };
        Some(bootstrap(&scorer, &self.units, seed)?.covering(self.estimate, self.estimate))
    }

    /// Every resample of flawless predictions is flawless, which does not make the score certain.
    /// Wilson's interval stands in, with only as many trials as the rarest class has units.
    fn stand_in(&self) -> Option<Interval> {
        let Predictions::Classes { actual, classes, .. } = &self.pool else { return None };
        let mut units_of_class = vec![Vec::new(); *classes];
        actual.iter().zip(&self.units).for_each(|(&class, &unit)| units_of_class[class as usize].push(unit));
        let trials =
            units_of_class.into_iter().map(|units| distinct(units).len()).filter(|&count| count > 0).min()?;
        let (least, most) = self.scoring.range();
        let span = Some(most - least).filter(|span| span.is_finite())?;
        let shares = wilson((self.estimate - least) / span, trials)?;
        Interval::new(least + span * shares.low, least + span * shares.high, Method::Wilson)
    }
}

/// A summary's `mean` alone.
pub fn overall(scoring: Scoring, rounds: &[&Predictions]) -> Option<f64> {
    score_each(scoring, rounds).map(|scores| mean(&scores)).or_else(|| scoring.score(&pool(rounds)?))
}
