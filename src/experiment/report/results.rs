//! The outcomes in order, and summed up.

use crate::data::Target;
use crate::experiment::outcome::Outcome;
use crate::experiment::plan::Plan;
use crate::split::{Round, Splitter};
use crate::stats::{self, Predictions, Scored, Summary};
use itertools::{Itertools, izip};

pub struct Results<'a> {
    pub(super) plan: &'a Plan,
    /// One for each candidate of a comparison. Any other run with a model has one.
    pub(super) entries: Vec<Entry>,
}

pub struct Entry {
    /// In the order of the rounds.
    pub outcomes: Vec<Outcome>,
    pub predictions: Vec<Option<Predictions>>,
    /// In the order of the plan's metrics.
    pub summaries: Vec<Summary>,
}

impl<'a> Results<'a> {
    /// `outcomes` are all of the run's, in any order.
    pub fn new(plan: &'a Plan, mut outcomes: Vec<Outcome>) -> Self {
        let is_nested = plan.inner_rounds.is_some();
        outcomes.sort_by_key(|Outcome { fold, .. }| (if is_nested { 0 } else { fold.candidate }, fold.round));
        let entries = outcomes.into_iter().chunks(plan.folds.rounds.len().max(1));
        Self {
            plan,
            entries: entries.into_iter().map(|outcomes| Entry::new(plan, outcomes.collect())).collect(),
        }
    }

    /// The position of the entry with the best first metric.
    pub(super) fn best(&self) -> usize {
        self.plan.best(&self.entries.iter().map(|entry| entry.summaries[0].mean).collect_vec())
    }

    /// The entry that the report leads with. There is none without a model.
    pub(super) fn leader(&self) -> Option<&Entry> {
        (!self.entries.is_empty()).then(|| &self.entries[self.best()])
    }
}

impl Entry {
    fn new(plan: &Plan, outcomes: Vec<Outcome>) -> Self {
        let rounds = &plan.folds.rounds;
        let predictions = outcomes.iter().map(|outcome| outcome.predictions(plan)).collect_vec();
        let baselines = rounds.iter().map(|round| baseline(plan, round)).collect_vec();
        let unit = |&row: &u32| plan.folds.rows().groups.map_or(row, |groups| groups[row as usize]);
        let units = rounds.iter().map(|round| round.validation.iter().map(unit).collect_vec()).collect_vec();
        let scored =
            izip!(rounds, &predictions, &baselines, &units).map(|(round, predictions, baseline, units)| {
                Scored { predictions: predictions.as_ref(), baseline, n_train: round.train.len(), units }
            });
        let (scored, seed) = (scored.collect_vec(), plan.settings.seed);
        let summaries =
            plan.scoring.iter().map(|&scoring| stats::summarise(scoring, &scored, is_in_time(plan), seed));
        Self { summaries: summaries.collect(), outcomes, predictions }
    }

    /// Every out-of-fold prediction, with its round and row. Rounds that diverged have none.
    pub fn out_of_fold(&self, plan: &Plan) -> Option<(Vec<(usize, u32)>, Predictions)> {
        let sound = self.predictions.iter().positions(Option::is_some);
        let rows =
            sound.flat_map(|round| plan.folds.rounds[round].validation.iter().map(move |&row| (round, row)));
        Some((rows.collect(), stats::pool(&self.predictions.iter().flatten().collect_vec())?))
    }
}

pub fn is_in_time(plan: &Plan) -> bool {
    matches!(plan.folds.splitter, Splitter::TimeSeriesSplit { .. })
}

/// What a model that ignores the features would say: the training rows' mean, or their shares of each class.
fn baseline(plan: &Plan, round: &Round) -> Predictions {
    let (rows, count) = (round.train.iter().map(|&row| row as usize), round.train.len() as f64);
    let guess = match &plan.folds.dataset.target {
        Target::Classes(labels) => {
            let mut counts = vec![0.0; labels.names.len()];
            rows.for_each(|row| counts[labels.codes[row] as usize] += 1.0);
            counts.iter().map(|class| class / count).collect()
        }
        Target::Numbers(numbers) => vec![rows.map(|row| numbers[row]).sum::<f64>() / count],
        Target::None => Vec::new(),
    };
    plan.predictions(&round.validation, guess.repeat(round.validation.len()))
}
