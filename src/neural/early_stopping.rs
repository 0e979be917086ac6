//! Keeps the weights of the epoch with the lowest loss on a holdout, and says when to stop looking for a lower one.

use super::{Trainer, Weights};
use crate::diagnostic::Result;

/// For a trainer of one network.
pub struct BestEpoch {
    patience: usize,
    loss: f64,
    epoch: usize,
    weights: Option<Weights>,
}

impl BestEpoch {
    pub fn new(patience: usize) -> Self {
        Self { patience, loss: f64::INFINITY, epoch: 0, weights: None }
    }

    pub async fn should_stop(
        &mut self,
        epoch: usize,
        trainer: &mut dyn Trainer,
        holdout: &[u32],
    ) -> Result<bool> {
        let loss = trainer.predict(&[holdout]).await?[0].loss;
        if loss < self.loss {
            (self.loss, self.epoch, self.weights) = (loss, epoch, trainer.weights().await?.pop());
            return Ok(false);
        }
        Ok(epoch - self.epoch >= self.patience)
    }

    /// `None` if no epoch had a finite loss.
    pub fn into_kept(self) -> Option<(usize, Weights)> {
        Some((self.epoch, self.weights?))
    }
}
