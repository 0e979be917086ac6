//! The training loop, which is the same for every backend.

use super::early_stopping::BestEpoch;
use super::examples::{ExamplesBuilder, Labelled};
use super::pace::Pace;
use super::pending::{PendingFit, Slice, Trained};
use super::{Backend, NetworkSetup, Outputs, Setup, Trainer, Weights};
use crate::diagnostic::Result;
use crate::estimator::{CurvePoint, ValidationSet};
use crate::split::Fold;
use itertools::{Itertools, izip};
use std::rc::Rc;

pub(super) enum Ending {
    Finished(Vec<Trained>),
    Paused(Slice),
}

/// Rows of the trainer's examples, for each network of the stack.
#[derive(Default)]
struct Watched {
    holdout: Vec<Vec<u32>>,
    monitored: Vec<Vec<u32>>,
}

pub(super) async fn train(
    backend: &Rc<dyn Backend>,
    stack: &[PendingFit],
    inherited: Option<&Weights>,
    slice: Option<Slice>,
) -> Result<Ending> {
    let schedule = &stack[0].schedule;
    let (mut trainer, watched) = upload(&**backend, stack, inherited)?;
    let slice = slice.unwrap_or(Slice { epochs: schedule.epochs, epochs_done: 0, state: Vec::new() });
    if slice.epochs_done > 0 {
        trainer.resume(slice.epochs_done, &slice.state)?;
    }
    let curve_points = stack.iter().map(|fit| fit.context.observer().curve_points()).max().unwrap_or(0);
    let mut best = schedule.early_stopping.as_ref().map(|stopping| BestEpoch::new(stopping.patience));
    let mut pace = Pace::new();

    let last_of_slice = schedule.epochs.min(slice.epochs_done + slice.epochs);
    for epoch in slice.epochs_done + 1..=last_of_slice {
        train_epoch(&mut *trainer, stack, &mut pace).await?;
        // With early stopping, any epoch may be the last.
        let curve_length = if best.is_some() { epoch } else { schedule.epochs };
        let is_on_curve =
            curve_points > 0 && (epoch == 1 || epoch % curve_length.div_ceil(curve_points) == 0);
        if !is_on_curve && epoch < schedule.epochs && best.is_none() {
            continue;
        }
        let losses = trainer.epoch_losses().await?;
        let should_stop = match &mut best {
            Some(best) => best.should_stop(epoch, &mut *trainer, &watched.holdout[0]).await?,
            None => false,
        };
        let is_last = should_stop || epoch == schedule.epochs;
        let mut outputs = Vec::new();
        if is_on_curve || is_last && curve_points > 0 {
            outputs = add_to_curves(&mut *trainer, stack, &watched, epoch, &losses).await?;
        }
        if !is_last {
            continue;
        }
        if let Some((epoch, weights)) = best.and_then(BestEpoch::into_kept) {
            stack[0].context.observer().keep_epoch(epoch);
            return Ok(Ending::Finished(vec![Trained {
                backend: backend.clone(),
                weights,
                diverged: false,
                known: None,
            }]));
        }
        let mut outputs = outputs.into_iter();
        let trained = izip!(stack, trainer.weights().await?, losses).map(|(fit, weights, loss)| {
            let known = fit
                .monitored
                .as_ref()
                .zip(outputs.next())
                .map(|(set, outputs)| (set.samples.clone(), outputs.values));
            Trained { backend: backend.clone(), weights, diverged: !loss.is_finite(), known }
        });
        return Ok(Ending::Finished(trained.collect()));
    }
    Ok(Ending::Paused(Slice { epochs_done: last_of_slice, state: trainer.save().await?, ..slice }))
}

async fn train_epoch(trainer: &mut dyn Trainer, stack: &[PendingFit], pace: &mut Pace) -> Result<()> {
    let steps = trainer.steps_per_epoch();
    let share_of_step = 1.0 / (stack[0].schedule.epochs as f64 * steps as f64);
    trainer.begin_epoch();
    for _ in 0..steps {
        trainer.step();
        if let Some(taken) = pace.count_step() {
            trainer.synchronize().await?;
            for fit in stack {
                fit.context.observer().advance(fit.seconds * share_of_step * f64::from(taken));
            }
            pace.restart();
        }
    }
    Ok(())
}

/// Gives the outputs for the monitored rows.
async fn add_to_curves(
    trainer: &mut dyn Trainer,
    stack: &[PendingFit],
    watched: &Watched,
    epoch: usize,
    losses: &[f64],
) -> Result<Vec<Outputs>> {
    let finite = |loss: f64| loss.is_finite().then_some(loss);
    let outputs = trainer.predict(&watched.monitored.iter().map(Vec::as_slice).collect_vec()).await?;
    for (fit, &loss, outputs) in izip!(stack, losses, &outputs) {
        let point = CurvePoint { epoch, train: finite(loss), validation: finite(outputs.loss) };
        fit.context.observer().add_to_curve(point);
    }
    Ok(outputs)
}

fn upload(
    backend: &dyn Backend,
    stack: &[PendingFit],
    weights: Option<&Weights>,
) -> Result<(Box<dyn Trainer>, Watched)> {
    let rows_of = |fit: &PendingFit| {
        let others = fit.holdout.iter().chain(&fit.monitored).map(|set| set.samples.rows().len());
        fit.training.samples.rows().len() + others.sum::<usize>()
    };
    let mut examples = ExamplesBuilder::new(&stack[0].training.samples, stack.iter().map(rows_of).sum());
    let (mut networks, mut watched) = (Vec::new(), Watched::default());
    for PendingFit { architecture, optimizer, training, holdout, monitored, target_scale, .. } in stack {
        let mut add =
            |samples, targets| examples.add(Labelled { samples, targets: Some((targets, *target_scale)) });
        let rows = Fold::new(add(&training.samples, training.targets()), Vec::new()).train;
        networks.push(NetworkSetup { architecture, optimizer: *optimizer, rows, weights });
        for (set, rows) in [(holdout, &mut watched.holdout), (monitored, &mut watched.monitored)] {
            rows.push(
                set.as_ref().map_or(Vec::new(), |set: &ValidationSet| add(&set.samples, set.targets())),
            );
        }
    }
    let (batch_size, seed) = (stack[0].schedule.batch_size, stack[0].schedule.seed);
    Ok((backend.trainer(Setup { networks, examples: examples.finish(), batch_size, seed })?, watched))
}
