//! How much training a plan holds, and the pieces that it can be handed out in.

use super::{Candidate, Plan};
use crate::data::Features;
use crate::neural::fused::{QUAD, quads};
use crate::split::Fold;

impl Plan {
    /// How many networks a run trains.
    pub fn trainings(&self) -> usize {
        match &self.inner_folds {
            Some(inner) => inner.iter().map(|rounds| rounds.len() * self.candidates.len() + 1).sum(),
            None => self.data.folds.len() * self.candidates.len(),
        }
    }

    /// The pieces of the run that do not depend on each other: a round of a nested run, all of a candidate's
    /// rounds where they inherit weights, and otherwise one round of one candidate.
    pub fn pieces(&self) -> usize {
        match (&self.inner_folds, self.settings.fresh_model.value) {
            (Some(_), _) => self.data.folds.len(),
            (None, false) => self.candidates.len(),
            (None, true) => self.trainings(),
        }
    }

    /// Sums `cost` over every training. A nested round's winner is not known yet, and counts as the average.
    pub fn total(&self, cost: impl Fn(&Candidate, &Fold) -> f64) -> f64 {
        let of_all = |round| self.candidates.iter().map(|candidate| cost(candidate, round)).sum::<f64>();
        let outer: f64 = self.data.folds.iter().map(of_all).sum();
        match &self.inner_folds {
            Some(inner) => {
                inner.iter().flatten().map(of_all).sum::<f64>() + outer / self.candidates.len() as f64
            }
            None => outer,
        }
    }
}

impl Candidate {
    pub fn weights(&self) -> f64 {
        (QUAD * self.network.weight_quads()) as f64
    }

    /// What one row of a batch leaves in the layers.
    pub fn record_floats(&self) -> f64 {
        (QUAD * self.network.record_quads()) as f64
    }

    pub fn steps(&self, round: &Fold) -> f64 {
        let rows = round.train.len();
        self.settings.epochs as f64 * rows.div_ceil(self.settings.batch(rows)) as f64
    }

    /// About how long one processor core takes to train a round: a cost for each row, for each weight that
    /// a row meets, and for each weight that a step moves.
    pub fn cpu_seconds(&self, round: &Fold) -> f64 {
        let rows = self.settings.epochs as f64 * round.train.len() as f64;
        // Four pixels in five are zero, and are skipped.
        let weight_seconds = if self.shares_images() { 0.8e-10 } else { 2e-10 };
        rows * (1.5e-7 + weight_seconds * self.weights()) + self.steps(round) * 1e-9 * self.weights()
    }

    /// Images that no round transforms are uploaded once, as bytes, for all the rounds.
    pub fn shares_images(&self) -> bool {
        matches!(*self.features, Features::Images(_)) && self.settings.select.is_none()
    }

    /// The floats that training a round holds on the device, in its largest tensor and in all.
    pub fn floats_held(&self, round: &Fold) -> (f64, f64) {
        let rows = (round.train.len() + round.validation.len()) as f64;
        let inputs =
            if self.shares_images() { 0.0 } else { rows * (QUAD * quads(self.network.inputs())) as f64 };
        let records = self.settings.batch(round.train.len()) as f64 * self.record_floats();
        let batches = 2.0 * rows + 16.0 * self.steps(round) / self.settings.epochs.max(1) as f64;
        let answers = round.validation.len() as f64 * (1 + self.network.last().outputs) as f64;
        let largest = inputs.max(records).max(self.weights()).max(batches).max(answers);
        (largest, inputs + records + 3.0 * self.weights() + batches + answers)
    }
}
