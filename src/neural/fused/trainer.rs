//! Batches and epochs of a stack of networks, in the order that PyTorch's generator gives each.

use super::batches::Batches;
use super::{DeviceRows, Kernels, Layout, Purpose, QUAD, Stack, Step, WORKGROUPS, rates};
use crate::diagnostic::{Diagnostic, Result};
use crate::neural::{
    Backend, Inputs, NetworkSetup, Optimizer, Outputs, Setup, Trainer, Weights, shuffled_for_epoch,
};
use crate::random::Torch;
use crate::split::TrainingRows;
use async_trait::async_trait;
use itertools::Itertools;

/// The room for records, in quads, that predicting may ask for beyond what training needs.
const PREDICTING_QUADS: usize = 1 << 19;

/// The networks of a setup may differ only in their inputs. Their optimizers are all Adam or all SGD.
pub struct Fused<K>(pub K);

struct StackedNetwork {
    rows: TrainingRows,
    optimizer: Optimizer,
    random: Torch,
    steps_taken: u64,
}

struct FusedTrainer<K: Kernels> {
    kernels: K,
    layout: Layout,
    networks: Vec<StackedNetwork>,
    batch: usize,
    /// The rows of each network that the stack's records have room for.
    room: usize,
    stack: Stack<K>,
}

impl<K: Kernels> Backend for Fused<K> {
    fn trainer(&self, Setup { networks, examples, batch_size, seed }: Setup<'_>) -> Result<Box<dyn Trainer>> {
        let kernels = self.0.clone();
        let widest = networks.iter().map(|network| network.architecture).max_by_key(|one| one.input().size());
        let layout = widest
            .and_then(Layout::of)
            .ok_or_else(|| Diagnostic::new("The fused kernels train only plain dense networks."))?;
        let mut weights = Vec::with_capacity(networks.len() * QUAD * layout.weight_quads());
        let mut start = |NetworkSetup { architecture, optimizer, rows, weights: given }| {
            let mut random = Torch::new(seed);
            match given {
                Some(Weights(given)) => weights.extend(given),
                None => weights.extend(layout.first_weights(architecture.input().size(), &mut random)),
            }
            StackedNetwork { rows, optimizer, random, steps_taken: 0 }
        };
        let networks = networks.into_iter().map(&mut start).collect_vec();
        let most_rows = networks.iter().map(|network| network.rows.len()).fold(1, usize::max);
        let batch = batch_size.map_or(most_rows, |size| size.min(most_rows));
        let records = networks.len() * layout.record_quads();
        let most_predicted = examples.targets.len().div_ceil(networks.len());
        let room = batch.max((PREDICTING_QUADS / records).min(most_predicted).min(WORKGROUPS));
        let stack = Stack {
            inputs: match examples.inputs {
                Inputs::Floats(floats) => DeviceRows::Floats(kernels.floats(floats)),
                Inputs::Pixels(pixels) => DeviceRows::Pixels(kernels.pixels(pixels)),
            },
            targets: kernels.floats(examples.targets),
            order: kernels.ints(vec![0]),
            rates: kernels.empty(1),
            clock: kernels.ints(vec![0, 0]),
            velocity: kernels.floats(vec![0.0; weights.len()]),
            variance: kernels.floats(vec![0.0; weights.len()]),
            weights: kernels.floats(weights),
            records: kernels.empty(QUAD * records * room),
            results: kernels.empty(1),
        };
        Ok(Box::new(FusedTrainer { kernels, layout, networks, batch, room, stack }))
    }
}

#[async_trait(?Send)]
impl<K: Kernels> Trainer for FusedTrainer<K> {
    fn steps_per_epoch(&self) -> usize {
        self.networks.iter().map(|network| network.rows.len().div_ceil(self.batch)).max().unwrap_or(0)
    }

    fn begin_epoch(&mut self) {
        let step = training_step(&self.layout, &self.networks, self.batch);
        let mut batches = Batches::new(step, self.steps_per_epoch());
        for (index, network) in self.networks.iter_mut().enumerate() {
            let rows = shuffled_for_epoch(&network.rows, step.batch, &mut network.random);
            for (turn, rows) in rows.chunks(step.batch).enumerate() {
                network.steps_taken += 1;
                let rates = rates::learning(&network.optimizer, network.steps_taken, rows.len());
                batches.set(turn, index, rows, rates);
            }
        }
        batches.upload(&self.kernels, &mut self.stack);
    }

    fn step(&mut self) {
        let step = training_step(&self.layout, &self.networks, self.batch);
        self.kernels.forward_backward(&mut self.stack, step);
        self.kernels.update(&mut self.stack, step);
    }

    async fn synchronize(&mut self) -> Result<()> {
        self.kernels.synchronize(&self.stack).await
    }

    async fn epoch_losses(&mut self) -> Result<Vec<f64>> {
        let results = self.kernels.read(&self.stack.results).await?;
        let step = training_step(&self.layout, &self.networks, self.batch);
        let mean = |(index, network): (usize, &StackedNetwork)| {
            mean_loss(results_of(&results, step, index), network.rows.len())
        };
        Ok(self.networks.iter().enumerate().map(mean).collect())
    }

    async fn predict(&mut self, rows: &[&[u32]]) -> Result<Vec<Outputs>> {
        let most_rows = rows.iter().map(|rows| rows.len()).fold(1, usize::max);
        let batch = self.room.min(most_rows);
        let step = Step { layout: &self.layout, folds: rows.len(), batch, purpose: Purpose::Predict };
        let parts = most_rows.div_ceil(batch);
        let mut batches = Batches::new(step, parts);
        for (network, rows) in rows.iter().enumerate() {
            for (part, rows) in rows.chunks(batch).enumerate() {
                batches.set(part, network, rows, rates::still(rows.len()));
            }
        }
        batches.upload(&self.kernels, &mut self.stack);
        for part in 0..parts as i32 {
            // No update follows to move the clock on.
            self.stack.clock = self.kernels.ints(vec![part, part]);
            self.kernels.forward_backward(&mut self.stack, step);
        }

        let results = self.kernels.read(&self.stack.results).await?;
        let outputs = |(network, rows): (usize, &&[u32])| {
            let own = results_of(&results, step, network).take(rows.len());
            let values = own.clone().flat_map(|result| &result[1..]).copied().collect();
            Outputs { loss: mean_loss(own, rows.len()), values }
        };
        Ok(rows.iter().enumerate().map(outputs).collect())
    }

    async fn weights(&mut self) -> Result<Vec<Weights>> {
        let all = self.kernels.read(&self.stack.weights).await?;
        Ok(all.chunks(QUAD * self.layout.weight_quads()).map(|own| Weights(own.to_vec())).collect())
    }

    async fn save(&mut self) -> Result<Vec<f32>> {
        let mut state = Vec::with_capacity(3 * self.networks.len() * QUAD * self.layout.weight_quads());
        for floats in [&self.stack.weights, &self.stack.velocity, &self.stack.variance] {
            state.extend(self.kernels.read(floats).await?);
        }
        Ok(state)
    }

    fn resume(&mut self, epochs: usize, state: &[f32]) -> Result<()> {
        let Stack { weights, velocity, variance, .. } = &mut self.stack;
        for (floats, values) in [weights, velocity, variance].into_iter().zip(state.chunks(state.len() / 3)) {
            *floats = self.kernels.floats(values.to_vec());
        }
        for network in &mut self.networks {
            // Shuffling again brings the generator to where it was.
            (0..epochs)
                .for_each(|_| drop(shuffled_for_epoch(&network.rows, self.batch, &mut network.random)));
            network.steps_taken = epochs as u64 * network.rows.len().div_ceil(self.batch) as u64;
        }
        Ok(())
    }
}

fn training_step<'a>(layout: &'a Layout, networks: &[StackedNetwork], batch: usize) -> Step<'a> {
    let purpose = if networks[0].optimizer.is_adam() { Purpose::Adam } else { Purpose::Sgd };
    Step { layout, folds: networks.len(), batch, purpose }
}

/// One network's results, row by row. Whatever follows its last row is padding.
fn results_of<'a>(
    results: &'a [f32],
    step: Step,
    network: usize,
) -> impl Iterator<Item = &'a [f32]> + Clone + use<'a> {
    let length = step.result_length();
    results
        .chunks(step.batch * length)
        .skip(network)
        .step_by(step.folds)
        .flat_map(move |batch| batch.chunks(length))
}

fn mean_loss<'a>(results: impl Iterator<Item = &'a [f32]>, rows: usize) -> f64 {
    results.take(rows).map(|result| f64::from(result[0])).sum::<f64>() / rows as f64
}
