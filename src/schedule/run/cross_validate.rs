//! The lesson itself: for each round, train a fresh network on the training rows, and score it on the rest.

use super::Bench;
use super::epochs::{Carry, Trained};
use super::progress::{Event, Progress};
use super::stacks::Job;
use crate::data::IMAGE_PIXELS;
use crate::diagnostic::Result;
use crate::schedule::{Digit, FoldResult, Outcome};
use crate::schedule::Task;
use crate::stats::{self, Predictions};
use itertools::iproduct;
use std::ops::Range;

impl Bench {
    /// Trains the task's pieces of the plan. `listener` hears of progress and of each finished round.
    /// A relay that has epochs left comes back, for the next worker.
    pub async fn run(&self, task: Task, listener: &mut dyn FnMut(Event)) -> Result<Option<Task>> {
        let (pieces, progress) = (task.from..task.to, &mut Progress::new(listener));
        let mut carry = Carry { weights: None, relay: task.relay };
        match (&self.plan.inner_folds, self.plan.settings.fresh_model.value) {
            (None, true) => self.cross_validate(pieces, &mut carry, progress).await?,
            (None, false) => self.reuse_weights(pieces, progress).await?,
            (Some(_), _) => self.nest(pieces, progress).await?,
        }
        progress.speak();
        Ok(carry.relay.map(|relay| Task { from: task.from, to: task.to, relay: Some(relay) }))
    }

    async fn cross_validate(
        &self,
        pieces: Range<usize>,
        carry: &mut Carry,
        progress: &mut Progress<'_>,
    ) -> Result<()> {
        let rounds = self.plan.data.folds.len();
        let jobs: Vec<Job> = pieces.map(|piece| self.job(piece / rounds, piece % rounds)).collect();
        // Rounds do not depend on each other, so a stack of them trains side by side.
        for stack in self.stacks(&jobs) {
            for (job, trained) in stack.iter().zip(self.train(stack, carry, progress).await?) {
                progress.news.finished.push(self.score(job, trained));
            }
            progress.speak_if_due();
        }
        Ok(())
    }

    /// A deliberate mistake: each round begins with weights that have trained on its validation rows.
    async fn reuse_weights(&self, candidates: Range<usize>, progress: &mut Progress<'_>) -> Result<()> {
        for candidate in candidates {
            let mut carry = Carry::default();
            for round in 0..self.plan.data.folds.len() {
                let job = self.job(candidate, round);
                for trained in self.train(&[job], &mut carry, progress).await? {
                    progress.news.finished.push(self.score(&job, trained));
                }
            }
        }
        Ok(())
    }

    /// Each round picks its candidate on its own training rows, so the choosing never sees what is scored.
    async fn nest(&self, rounds: Range<usize>, progress: &mut Progress<'_>) -> Result<()> {
        for round in rounds {
            let (inner_scores, diverged) = self.inner_scores(round, progress).await?;
            let job = self.job(self.plan.best(&inner_scores), round);
            for mut trained in self.train(&[job], &mut Carry::default(), progress).await? {
                // Where every candidate diverged, nothing was chosen.
                trained.said.take_if(|_| diverged.len() == inner_scores.len());
                let mut outcome = self.score(&job, trained);
                outcome.fold.inner_scores = Some(inner_scores.clone());
                outcome.fold.inner_diverged = Some(diverged.clone());
                progress.news.finished.push(outcome);
            }
        }
        Ok(())
    }

    /// Each candidate's first metric, cross-validated within one round's training rows, and those that diverged.
    async fn inner_scores(
        &self,
        round: usize,
        progress: &mut Progress<'_>,
    ) -> Result<(Vec<Option<f64>>, Vec<usize>)> {
        let inner = self.plan.inner_folds.as_ref().map_or(&[][..], |inner| &inner[round]);
        let jobs = iproduct!(0..self.plan.candidates.len(), inner);
        let jobs: Vec<Job> = jobs.map(|(candidate, rows)| Job { candidate, rows, round: None }).collect();
        let (mut scores, mut diverged, mut predictions) = (Vec::new(), Vec::new(), Vec::new());
        for stack in self.stacks(&jobs) {
            for (job, trained) in stack.iter().zip(self.train(stack, &mut Carry::default(), progress).await?)
            {
                predictions.push(trained.said.map(|said| self.plan.predictions(&job.rows.validation, said)));
                if predictions.len() == inner.len() {
                    let rounds: Option<Vec<&Predictions>> = predictions.iter().map(Option::as_ref).collect();
                    diverged.extend(rounds.is_none().then_some(job.candidate));
                    scores.push(rounds.and_then(|rounds| stats::overall(self.plan.scoring[0], &rounds)));
                    predictions.clear();
                }
            }
        }
        Ok((scores, diverged))
    }

    fn job(&self, candidate: usize, round: usize) -> Job<'_> {
        Job { candidate, rows: &self.plan.data.folds[round], round: Some(round) }
    }

    fn score(&self, job: &Job, Trained { said, curve, boundary }: Trained) -> Outcome {
        let round = job.round.unwrap_or_default();
        let predictions = said.clone().map(|said| self.plan.predictions(&job.rows.validation, said));
        let fold = FoldResult { curve, ..FoldResult::scored(&self.plan, round, job.candidate, predictions.as_ref()) };
        let digits = predictions.map(|said| self.wrong_digits(round, &said)).unwrap_or_default();
        Outcome { fold, said: said.unwrap_or_default(), boundary, digits }
    }

    fn wrong_digits(&self, round: usize, predictions: &Predictions) -> Vec<Digit> {
        let Some(labels) = self.plan.data.classes().filter(|_| self.draws && !self.images.is_empty()) else {
            return Vec::new();
        };
        let answers = self.plan.data.folds[round].validation.iter().zip(predictions.predicted_classes());
        let wrong = answers.filter(|&(&row, predicted)| labels.codes[row as usize] != predicted);
        let digit = |(&row, predicted): (&u32, u32)| {
            let pixels = self.images[row as usize * IMAGE_PIXELS..][..IMAGE_PIXELS].to_vec();
            Digit { row, round, actual: labels.codes[row as usize], predicted, pixels }
        };
        wrong.take(Digit::SHOWN.div_ceil(self.plan.data.folds.len())).map(digit).collect()
    }
}
