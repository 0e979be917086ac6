//! A share of a run, for one worker to take.

use super::packed;
use crate::estimator::CurvePoint;
use crate::plan::Plan;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

/// Several tasks for each worker, so that they finish at about the same time.
const TASKS_EACH: usize = 8;
/// The least work that is worth moving a fold to another worker for, and the most times that it moves.
const SLICE_SECONDS: f64 = 0.1;
const MOST_SLICES: usize = 10;

/// Some of the plan's pieces, `from` included and `to` not.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Task {
    pub from: usize,
    pub to: usize,
    /// Set for one fold that moves between workers every few epochs, so that none is idle while others finish.
    pub checkpoint: Option<Checkpoint>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct Checkpoint {
    pub epochs_per_slice: usize,
    pub epochs_done: usize,
    /// The progress that has been reported, in estimated seconds.
    pub seconds_done: f64,
    pub curve: Vec<CurvePoint>,
    /// The weights and the optimizer's state.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub state: Vec<f32>,
}

/// Some folds of one of the plan's estimators.
pub(super) struct FoldRange {
    pub estimator: usize,
    pub folds: Range<usize>,
}

impl Task {
    pub fn of(pieces: Range<usize>) -> Self {
        Self { from: pieces.start, to: pieces.end, checkpoint: None }
    }
}

impl Plan {
    /// How many pieces of the run do not depend on each other. A piece is one fold of one estimator, or all of an
    /// estimator's folds where they reuse weights.
    pub fn pieces(&self) -> usize {
        self.estimators.len() * self.data.folds.len() / self.folds_in_piece()
    }

    fn folds_in_piece(&self) -> usize {
        if self.settings.fresh_model.value { 1 } else { self.data.folds.len() }
    }

    pub(super) fn ranges(&self, task: &Task) -> Vec<FoldRange> {
        let folds = self.data.folds.len();
        let (from, to) = (task.from * self.folds_in_piece(), task.to * self.folds_in_piece());
        let range = |estimator: usize| {
            let first = estimator * folds;
            FoldRange { estimator, folds: from.saturating_sub(first)..(to - first).min(folds) }
        };
        (from / folds..to.div_ceil(folds)).map(range).collect()
    }

    pub(super) fn tasks(&self, workers: usize) -> Vec<Task> {
        let pieces = self.pieces();
        let count = pieces.min(if workers > 1 { TASKS_EACH * workers } else { 1 });
        // Five folds would take two workers as long as six, unless the last three are shared out by epochs.
        let shared =
            if count == pieces && !pieces.is_multiple_of(workers) { workers + pieces % workers } else { 0 };
        let task = |index: usize| Task {
            checkpoint: (index + shared >= count).then(|| self.first_checkpoint(index)).flatten(),
            ..Task::of(index * pieces / count..(index + 1) * pieces / count)
        };
        (0..count).map(task).collect()
    }

    fn first_checkpoint(&self, piece: usize) -> Option<Checkpoint> {
        if self.inner_folds.is_some() || !self.settings.fresh_model.value {
            return None;
        }
        let (candidate, fold) = (piece / self.data.folds.len(), piece % self.data.folds.len());
        let network = self.candidates[candidate].network.as_ref().filter(|network| network.is_fused())?;
        let epochs = network.schedule.early_stopping.is_none().then_some(network.schedule.epochs)?;
        let slices = (self.cost_of(candidate, fold).seconds / SLICE_SECONDS) as usize;
        let epochs_per_slice = epochs.div_ceil(slices.clamp(1, MOST_SLICES));
        (epochs_per_slice < epochs).then(|| Checkpoint { epochs_per_slice, ..Checkpoint::default() })
    }
}
