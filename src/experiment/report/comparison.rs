//! Candidates set against the best of them, round by round.

use super::results::{Entry, Results, is_in_time};
use crate::experiment::outcome::spell_score;
use crate::stats::{self, Interval};
use itertools::{Itertools, izip};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Comparison {
    pub metric: String,
    pub best: usize,
    pub verdict: String,
    pub differences: Vec<Difference>,
}

/// A candidate's score minus the best one's.
#[derive(Clone, Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Difference {
    pub candidate: usize,
    pub mean: Option<f64>,
    pub interval: Option<Interval>,
    pub by_round: Vec<Option<f64>>,
}

impl Comparison {
    pub fn new(results: &Results) -> Option<Self> {
        if results.entries.len() < 2 {
            return None;
        }
        let (plan, best) = (results.plan, results.best());
        let metric = plan.scoring[0].name();
        let rounds = &plan.folds.rounds;
        let validation_over_train = rounds.iter().map(|round| round.validation.len() as f64).sum::<f64>()
            / rounds.iter().map(|round| round.train.len() as f64).sum::<f64>();
        let scores = |entry: &Entry| entry.outcomes.iter().map(|one| one.fold.scores[&metric]).collect_vec();
        let leader = &results.entries[best];
        let difference = |(candidate, entry): (usize, &Entry)| {
            let by_round =
                izip!(scores(entry), scores(leader)).map(|(own, best)| Some(own? - best?)).collect_vec();
            let paired: Option<Vec<f64>> = by_round.iter().copied().collect();
            let interval = paired.filter(|_| !is_in_time(plan));
            let interval =
                interval.and_then(|paired| stats::paired_difference(&paired, validation_over_train));
            let mean = entry.summaries[0].mean.zip(leader.summaries[0].mean).map(|(own, best)| own - best);
            Difference { candidate, mean, interval, by_round }
        };
        let differences =
            results.entries.iter().enumerate().filter(|&(index, _)| index != best).map(difference);
        let differences = differences.collect_vec();
        let next = &differences[plan.best(&differences.iter().map(|other| other.mean).collect_vec())];
        let label = |candidate: usize| &plan.candidates[candidate].recipe.label;
        let verdict = verdict(label(best), label(next.candidate), next, &metric);
        Some(Self { metric, best, verdict, differences })
    }
}

fn verdict(best: &str, next: &str, difference: &Difference, metric: &str) -> String {
    let Some(mean) = difference.mean else {
        return format!(
            "Fewer than two candidates have a score for {metric}, so there is nothing to compare."
        );
    };
    let gap = spell_score(Some(mean.abs()));
    match &difference.interval {
        Some(interval) if interval.low > 0.0 || interval.high < 0.0 => {
            format!(
                "Best: {best}. It beats the next ({next}) by {gap} in {metric}, more than the folds' noise."
            )
        }
        Some(_) => format!(
            "Best: {best}, but it cannot be told from the next ({next}): their gap of {gap} in {metric} is \
             within the folds' noise."
        ),
        None if mean == 0.0 => {
            format!("Best: {best}, but it cannot be told from the next ({next}): they tie.")
        }
        None => format!(
            "Best: {best}, ahead of the next ({next}) by {gap} in {metric}. These folds give no interval for \
             that gap, so it may be noise."
        ),
    }
}
