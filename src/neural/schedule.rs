//! The epochs and batches of training, and when it stops.

use crate::split::Splitter;

#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    pub epochs: usize,
    /// `None` is all rows at once.
    pub batch_size: Option<usize>,
    pub early_stopping: Option<EarlyStopping>,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EarlyStopping {
    /// The epochs without a lower loss on the holdout after which training stops.
    pub patience: usize,
    /// Its last fold of the training rows gives the holdout.
    pub holdout: Splitter,
}

impl Schedule {
    /// The rows in a whole batch, of a network that trains on `rows`.
    pub fn batch(&self, rows: usize) -> usize {
        self.batch_size.unwrap_or(rows).min(rows)
    }
}
