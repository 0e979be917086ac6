//! One network's batches and epochs. The examples stay in main memory, and go to the device a batch at a time.

use super::layers::Mode;
use super::network::{Sequential, loss};
use super::optimizer::optimizer;
use super::{read, tensor};
use async_trait::async_trait;
use burn::module::Module;
use burn::optim::{GradientsParams, ModuleOptimizer};
use burn::tensor::{Device, Tensor};
use foldlab::diagnostic::Result;
use foldlab::neural::{
    Architecture, Examples, Inputs, NetworkSetup, Outputs, Trainer, Weights, shuffled_for_epoch,
};
use foldlab::random::Torch;
use foldlab::split::TrainingRows;

/// The most numbers that a layer gives for one batch of predictions, unless a single row has more.
const PREDICTING_FLOATS: usize = 1 << 18;

pub struct AutodiffTrainer {
    device: Device,
    architecture: Architecture,
    network: Sequential,
    optimizer: ModuleOptimizer,
    learning_rate: f64,
    examples: Examples,
    rows: TrainingRows,
    batch: usize,
    random: Torch,
    epoch: Epoch,
}

struct Epoch {
    order: Vec<u32>,
    rows_done: usize,
    /// The sum over the rows done.
    loss: Tensor<1>,
}

impl Epoch {
    fn new(order: Vec<u32>, device: &Device) -> Self {
        Self { order, rows_done: 0, loss: tensor(vec![0.0], [1], &device.clone().inner()) }
    }
}

impl AutodiffTrainer {
    pub fn new(
        NetworkSetup { architecture, optimizer: settings, rows, weights }: NetworkSetup<'_>,
        examples: Examples,
        batch_size: Option<usize>,
        seed: u32,
        device: &Device,
    ) -> Result<Self> {
        let batch = batch_size.unwrap_or(usize::MAX).min(rows.len());
        architecture.check_batch(batch)?;
        let mut random = Torch::new(seed);
        let network = match weights {
            Some(weights) => Sequential::with_weights(architecture, weights, device)?,
            None => Sequential::new(architecture, &mut random, device),
        };
        Ok(Self {
            device: device.clone(),
            architecture: architecture.clone(),
            network,
            optimizer: optimizer(settings),
            learning_rate: settings.lr,
            examples,
            rows,
            batch: batch.max(1),
            random,
            epoch: Epoch::new(Vec::new(), device),
        })
    }

    fn widest_row(&self) -> usize {
        let outputs = self.architecture.layers.iter().map(|layer| layer.output.size());
        outputs.fold(self.architecture.input().size(), usize::max)
    }

    /// The inputs and the targets.
    fn upload(&self, rows: &[u32], device: &Device) -> (Tensor<2>, Tensor<1>) {
        let (width, Examples { inputs, stride, targets }) =
            (self.architecture.input().size(), &self.examples);
        let mut values = Vec::with_capacity(rows.len() * width);
        for start in rows.iter().map(|&row| row as usize * stride) {
            match inputs {
                Inputs::Floats(floats) => values.extend_from_slice(&floats[start..][..width]),
                Inputs::Pixels(bytes) => {
                    values.extend(bytes[start..][..width].iter().map(|&byte| f32::from(byte) / 255.0));
                }
            }
        }
        let targets = rows.iter().map(|&row| targets[row as usize]).collect();
        (tensor(values, [rows.len(), width], device), tensor(targets, [rows.len()], device))
    }

    /// Burn's pooling drops a NaN that PyTorch's passes on, so the outputs alone need not show this.
    async fn has_diverged(&self) -> Result<bool> {
        Ok(!self.network.weights().await?.0.iter().all(|weight| weight.is_finite()))
    }
}

#[async_trait(?Send)]
impl Trainer for AutodiffTrainer {
    fn steps_per_epoch(&self) -> usize {
        // PyTorch refuses to normalize a last batch of one row, so that row sits the epoch out.
        let left_out = self.rows.len() % self.batch == 1 && self.architecture.needs_two_rows();
        self.rows.len().div_ceil(self.batch) - usize::from(left_out)
    }

    fn begin_epoch(&mut self) {
        self.epoch = Epoch::new(shuffled_for_epoch(&self.rows, self.batch, &mut self.random), &self.device);
    }

    fn step(&mut self) {
        let left = &self.epoch.order[self.epoch.rows_done..];
        let rows = self.batch.min(left.len());
        let (inputs, targets) = self.upload(&left[..rows], &self.device);

        let outputs = self.network.forward(&self.architecture, inputs, Mode::Training(&mut self.random));
        let loss = loss(self.architecture.loss, outputs, targets);
        let gradients = GradientsParams::from_grads(loss.backward(), &self.network);
        self.network = self.optimizer.step(self.learning_rate, self.network.clone(), gradients);

        self.epoch.loss = self.epoch.loss.clone() + loss.inner() * rows as f32;
        self.epoch.rows_done += rows;
    }

    async fn synchronize(&mut self) -> Result<()> {
        read(self.epoch.loss.clone()).await.map(drop)
    }

    async fn epoch_losses(&mut self) -> Result<Vec<f64>> {
        let sum = if self.has_diverged().await? { f32::NAN } else { read(self.epoch.loss.clone()).await?[0] };
        Ok(vec![f64::from(sum) / self.epoch.rows_done as f64])
    }

    async fn predict(&mut self, rows: &[&[u32]]) -> Result<Vec<Outputs>> {
        let rows = rows[0];
        if self.has_diverged().await? {
            let values = vec![f32::NAN; rows.len() * self.architecture.outputs()];
            return Ok(vec![Outputs { loss: f64::NAN, values }]);
        }
        let (network, device) = (self.network.valid(), self.device.clone().inner());
        let (mut sum, mut values) = (0.0, Vec::new());
        for batch in rows.chunks((PREDICTING_FLOATS / self.widest_row()).max(1)) {
            let (inputs, targets) = self.upload(batch, &device);
            let outputs = network.forward(&self.architecture, inputs, Mode::Evaluation);
            let mean = read(loss(self.architecture.loss, outputs.clone(), targets)).await?[0];
            sum += f64::from(mean) * batch.len() as f64;
            values.extend(read(outputs).await?);
        }
        Ok(vec![Outputs { loss: sum / rows.len() as f64, values }])
    }

    async fn weights(&mut self) -> Result<Vec<Weights>> {
        Ok(vec![self.network.weights().await?])
    }
}
