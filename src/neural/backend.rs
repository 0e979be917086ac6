//! What a device must offer to train networks.

use super::{Architecture, Optimizer};
use crate::diagnostic::{Diagnostic, Result};
use crate::random::Torch;
use crate::split::TrainingRows;
use async_trait::async_trait;
use bytes::Bytes;

pub trait Backend {
    fn trainer(&self, setup: Setup<'_>) -> Result<Box<dyn Trainer>>;
}

/// Some networks that train side by side. Only the fused backend is given more than one.
pub struct Setup<'a> {
    pub networks: Vec<NetworkSetup<'a>>,
    pub examples: Examples,
    /// `None` is all rows at once.
    pub batch_size: Option<usize>,
    /// Each network starts from `torch.manual_seed(seed)`, so its result does not depend on the others.
    pub seed: u32,
}

pub struct NetworkSetup<'a> {
    pub architecture: &'a Architecture,
    pub optimizer: Optimizer,
    /// Rows of the examples. A network that only predicts has none.
    pub rows: TrainingRows,
    /// To begin from. Fresh weights are then not drawn.
    pub weights: Option<&'a Weights>,
}

/// Rows that are uploaded once and stay on the device.
pub struct Examples {
    pub inputs: Inputs,
    /// The numbers from one row of the inputs to the next. Those past a network's inputs are zero.
    pub stride: usize,
    /// For each row, a class or a standardized number.
    pub targets: Vec<f32>,
}

pub enum Inputs {
    Floats(Vec<f32>),
    /// Each byte stands for `byte / 255`. All of a run's setups share them.
    Pixels(Bytes),
}

/// All that a network needs in order to predict, in an order that only its backend knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<f32>);

/// What one network gives for some rows.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// The mean over the rows.
    pub loss: f64,
    /// Row by row, before any final sigmoid or softmax.
    pub values: Vec<f32>,
}

/// Each list that it takes or gives has an item for each network of the setup.
#[async_trait(?Send)]
pub trait Trainer {
    /// The steps of the network that has the most.
    fn steps_per_epoch(&self) -> usize;

    /// Shuffles the rows into batches.
    fn begin_epoch(&mut self);

    /// Queues the epoch's next step.
    fn step(&mut self);

    /// Waits until the device has done all that is queued.
    async fn synchronize(&mut self) -> Result<()>;

    /// The mean loss over the rows of the epoch that has just ended.
    async fn epoch_losses(&mut self) -> Result<Vec<f64>>;

    /// For rows of the examples, between epochs. Nothing is learned, and no random number is drawn.
    async fn predict(&mut self, rows: &[&[u32]]) -> Result<Vec<Outputs>>;

    async fn weights(&mut self) -> Result<Vec<Weights>>;

    /// The weights and the optimizer's state between epochs, for another worker to resume from.
    async fn save(&mut self) -> Result<Vec<f32>> {
        Err(no_checkpoints())
    }

    /// Goes on from what a trainer with the same setup saved after `epochs`.
    fn resume(&mut self, _epochs: usize, _state: &[f32]) -> Result<()> {
        Err(no_checkpoints())
    }
}

/// One epoch's order of the rows, as `torch.randperm` gives it. Rows that fit in one batch keep their order.
pub fn shuffled_for_epoch(rows: &TrainingRows, batch: usize, random: &mut Torch) -> Vec<u32> {
    let mut rows = rows.to_vec();
    if rows.len() > batch {
        random.shuffle(&mut rows);
    }
    rows
}

fn no_checkpoints() -> Diagnostic {
    Diagnostic::new("This network cannot move to another worker during training.")
}
