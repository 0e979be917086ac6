//! One stack, from fitting its preprocessing to what its networks say.

use super::Bench;
use super::progress::{Pace, Progress, RoundCurve};
use super::stacks::{Encoded, Job};
use crate::diagnostic::Result;
use crate::schedule::CurvePoint;
use crate::plan::{Candidate, Plane};
use crate::schedule::Relay;
use crate::neural::{Examples, Learner, Loss, Trainer, Weights};
use crate::preprocess::Fitted;
use itertools::{Itertools, izip};
use std::ops::RangeInclusive;

/// The epochs at which the losses are measured: in the whole run, and the fewest and most in one round.
const RUN_POINTS: usize = 1500;
const CURVE_POINTS: (usize, usize) = (5, 50);

pub struct Trained {
    /// For each validation row, each class's probability or the predicted number. `None` after divergence.
    pub said: Option<Vec<f64>>,
    pub curve: Vec<CurvePoint>,
    pub boundary: Vec<f64>,
}

/// What one training hands to the next. Usually nothing.
#[derive(Default)]
pub struct Carry {
    /// For the next round to inherit, as a deliberate mistake.
    pub weights: Option<Weights>,
    /// The same round, part trained.
    pub relay: Option<Relay>,
}

impl Bench {
    /// Gives nothing when a relay's leg ends before the last epoch.
    pub(super) async fn train(
        &self,
        stack: &[Job<'_>],
        carry: &mut Carry,
        progress: &mut Progress<'_>,
    ) -> Result<Vec<Trained>> {
        let Candidate { recipe, network, .. } = self.candidate(&stack[0]);
        let specs = stack.iter().map(|job| self.plan.spec(self.candidate(job), &self.images)).collect_vec();
        let fitted: Vec<Fitted> =
            izip!(&specs, stack).map(|(spec, job)| spec.fit(&job.rows.train)).try_collect()?;
        let (examples, rounds) = self.upload(stack, &fitted);
        let learners = izip!(stack, &rounds, &fitted).map(|(job, round, fitted)| Learner {
            rows: &round.train,
            inputs: fitted.width(),
            optimizer: self.candidate(job).settings.optimizer,
            inherited: carry.weights.take(),
        });
        let (learners, seed) = (learners.collect(), self.plan.settings.seed);
        let mut trainer = Trainer::new(&self.device, &examples, network, learners, recipe.batch_size, seed);
        let validation = rounds.iter().map(|round| &round.validation[..]).collect_vec();

        let mut curves = vec![Vec::new(); stack.len()];
        let Relay { leg, epochs_done, curve, state } =
            carry.relay.take().unwrap_or(Relay { leg: recipe.epochs, ..Relay::default() });
        if epochs_done > 0 {
            trainer.resume(epochs_done, &state);
            curves[0] = curve;
        }
        let until = recipe.epochs.min(epochs_done + leg);
        let checks = (&examples, &validation[..]);
        self.train_epochs(stack, &mut trainer, epochs_done + 1..=until, checks, &mut curves, progress)
            .await?;
        if until < recipe.epochs {
            let (curve, state) = (curves.swap_remove(0), trainer.into_state().await?);
            carry.relay = Some(Relay { leg, epochs_done: until, curve, state });
            return Ok(Vec::new());
        }
        if !self.plan.settings.fresh_model.value {
            carry.weights = trainer.weights().await?.pop();
        }

        let answers = trainer.predict(&examples, &validation).await?;
        let boundaries = self.boundaries(stack, &fitted, &mut trainer).await?;
        let trained =
            izip!(answers, curves, boundaries, &fitted).map(|(answers, mut curve, boundary, fitted)| {
                let last = curve.last_mut();
                let is_sound = last.as_ref().is_none_or(|point| point.train.is_some())
                    && answers.outputs.iter().all(|output| output.is_finite());
                last.into_iter().for_each(|point| point.validation = finite(answers.loss));
                let said = is_sound.then(|| self.interpret(network.loss, fitted, &answers.outputs));
                Trained { said, curve, boundary: if is_sound { boundary } else { Vec::new() } }
            });
        Ok(trained.collect())
    }

    /// Adds to each job's loss curve. The last point has no validation loss yet: scoring finds it anyway.
    async fn train_epochs(
        &self,
        stack: &[Job<'_>],
        trainer: &mut Trainer<'_>,
        leg: RangeInclusive<usize>,
        (examples, validation): (&Examples, &[&[u32]]),
        curves: &mut [Vec<CurvePoint>],
        progress: &mut Progress<'_>,
    ) -> Result<()> {
        let (epochs, steps) = (self.candidate(&stack[0]).settings.epochs, trainer.steps_per_epoch());
        let seconds: f64 = stack.iter().map(|job| self.seconds(job)).sum();
        let advance = seconds / self.total_seconds / (epochs as f64 * steps as f64);
        let points = (RUN_POINTS / self.plan.pieces()).clamp(CURVE_POINTS.0, CURVE_POINTS.1);
        let is_reported = stack[0].round.is_some();
        let mut pace = Pace::new();
        for epoch in leg {
            trainer.begin_epoch();
            for _ in 0..steps {
                trainer.step();
                progress.news.advance += advance;
                if pace.step() {
                    trainer.catch_up().await?;
                    let live = izip!(stack, &*curves).filter_map(|(&Job { candidate, round, .. }, curve)| {
                        Some(RoundCurve { candidate, round: round?, curve: curve.clone() })
                    });
                    progress.news.curves = live.collect();
                    progress.speak_if_due();
                    pace.restart();
                }
            }
            let is_on_curve = is_reported && (epoch == 1 || epoch % epochs.div_ceil(points) == 0);
            if is_on_curve || epoch == epochs {
                let losses = trainer.epoch_losses().await?;
                let checks =
                    if epoch < epochs { trainer.predict(examples, validation).await? } else { Vec::new() };
                for (job, (curve, loss)) in izip!(&mut *curves, losses).enumerate() {
                    let validation = checks.get(job).and_then(|answers| finite(answers.loss));
                    curve.push(CurvePoint { epoch, train: finite(loss), validation });
                }
            }
        }
        Ok(())
    }

    /// The job's part of `total_seconds`, which could only count a nested round's winner as the average.
    fn seconds(&self, job: &Job) -> f64 {
        let all = &self.plan.candidates;
        match self.plan.inner_folds.is_some() && job.round.is_some() {
            true => all.iter().map(|one| one.cpu_seconds(job.rows)).sum::<f64>() / all.len() as f64,
            false => self.candidate(job).cpu_seconds(job.rows),
        }
    }

    /// What each job's network says over the plane's grid, where there is a plane and its round is drawn.
    async fn boundaries(
        &self,
        stack: &[Job<'_>],
        fitted: &[Fitted<'_>],
        trainer: &mut Trainer<'_>,
    ) -> Result<Vec<Vec<f64>>> {
        let network = &self.candidate(&stack[0]).network;
        let mut grid = Encoded::new(network, 0);
        let mut encode = |(job, fitted): (&Job, &Fitted)| {
            let is_drawn = self.draws && job.round.is_some_and(|round| round < Plane::ROUNDS);
            let plane = is_drawn.then(|| Plane::of(&self.plan, self.candidate(job))).flatten();
            let points = plane.iter().flat_map(Plane::grid);
            points
                .map(|point| grid.add(fitted, 0.0, |inputs| fitted.encode_point(&point, inputs)))
                .collect_vec()
        };
        let rows = izip!(stack, fitted).map(&mut encode).collect_vec();
        if grid.is_empty() {
            return Ok(vec![Vec::new(); stack.len()]);
        }
        let answers =
            trainer.predict(&grid.upload(self), &rows.iter().map(Vec::as_slice).collect_vec()).await?;
        let interpreted =
            izip!(answers, fitted).map(|(own, fitted)| self.interpret(network.loss, fitted, &own.outputs));
        Ok(interpreted.collect())
    }

    /// A network's raw outputs as probabilities, or in the target's units.
    fn interpret(&self, loss: Loss, fitted: &Fitted, outputs: &[f32]) -> Vec<f64> {
        match loss {
            Loss::SquaredError => outputs.iter().map(|&output| fitted.unscaled(output)).collect(),
            Loss::BinaryCrossEntropy => outputs.iter().flat_map(|&output| softmax(&[0.0, output])).collect(),
            Loss::CrossEntropy => {
                outputs.chunks(self.plan.class_count().unwrap_or(1)).flat_map(softmax).collect()
            }
        }
    }
}

fn softmax(outputs: &[f32]) -> Vec<f64> {
    let top = f64::from(outputs.iter().copied().fold(f32::MIN, f32::max));
    let mut shares = outputs.iter().map(|&output| (f64::from(output) - top).exp()).collect_vec();
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}

fn finite(loss: f64) -> Option<f64> {
    loss.is_finite().then_some(loss)
}
