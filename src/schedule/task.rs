//! A share of a run, for one worker to take.

use super::outcome::CurvePoint;
use super::packed;
use crate::plan::Plan;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Several tasks for each worker, so that they finish at about the same time.
const TASKS_EACH: usize = 8;
/// The least work that repays handing a round on, and the most times that it is.
const LEG_SECONDS: f64 = 0.1;
const MOST_LEGS: usize = 10;

/// Some of the plan's pieces, `from` included and `to` not.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Task {
    pub from: usize,
    pub to: usize,
    /// Set for one round that changes hands between epochs, so that no worker idles while others finish.
    pub relay: Option<Relay>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct Relay {
    /// The epochs that a worker trains before it hands the round on.
    pub leg: usize,
    pub epochs_done: usize,
    pub curve: Vec<CurvePoint>,
    /// The weights and the optimizer's memory.
    #[serde(with = "packed")]
    #[tsify(type = "Uint8Array")]
    pub state: Vec<f32>,
}

impl Task {
    pub fn of(pieces: std::ops::Range<usize>) -> Self {
        Self { from: pieces.start, to: pieces.end, relay: None }
    }
}

impl Plan {
    pub(super) fn tasks(&self, workers: usize) -> Vec<Task> {
        let pieces = self.pieces();
        let count = pieces.min(if workers > 1 { TASKS_EACH * workers } else { 1 });
        // Five rounds would take two workers as long as six, unless the last three are shared out by epochs.
        let shared =
            if count == pieces && !pieces.is_multiple_of(workers) { workers + pieces % workers } else { 0 };
        let task = |index: usize| Task {
            relay: (index + shared >= count).then(|| self.relay(index)).flatten(),
            ..Task::of(index * pieces / count..(index + 1) * pieces / count)
        };
        (0..count).map(task).collect()
    }

    fn relay(&self, piece: usize) -> Option<Relay> {
        if self.inner_folds.is_some() || !self.settings.fresh_model.value {
            return None;
        }
        let rounds = &self.data.folds;
        let candidate = &self.candidates[piece / rounds.len()];
        let legs = (candidate.cpu_seconds(&rounds[piece % rounds.len()]) / LEG_SECONDS) as usize;
        let leg = candidate.settings.epochs.div_ceil(legs.clamp(1, MOST_LEGS));
        (leg < candidate.settings.epochs).then(|| Relay { leg, ..Relay::default() })
    }
}
