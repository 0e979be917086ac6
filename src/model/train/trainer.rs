//! Batches and epochs, in the order that PyTorch's generator gives each fold.

use super::device::read;
use super::{Device, Examples};
use crate::diagnostic::Result;
use crate::model::step::{Purpose, Stack, Step, rates};
use crate::model::{Network, Optimizer, QUAD};
use crate::random::Torch;
use crate::split::TrainingRows;
use burn::backend::{Dispatch, DispatchTensor};
use futures_util::future::try_join_all;
use itertools::iproduct;

/// The room for records, in quads, that predicting may ask for beyond what training needs.
const PREDICTING_QUADS: usize = 1 << 18;

/// One fold of a stack.
pub struct Learner<'a> {
    pub rows: &'a TrainingRows,
    /// How many of the network's inputs this fold has.
    pub inputs: usize,
    /// A stack's optimizers are all Adam or all SGD.
    pub optimizer: Optimizer,
    /// Weights to begin from, in place of fresh ones.
    pub inherited: Option<Weights>,
}

/// One fold's weights, as `Network` lays them out.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<f32>);

/// What one fold's network says of some rows.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub loss: f64,
    /// Row by row, before any final sigmoid or softmax.
    pub outputs: Vec<f32>,
}

struct Fold<'a> {
    rows: &'a TrainingRows,
    optimizer: Optimizer,
    random: Torch,
    steps_taken: u64,
}

pub struct Trainer<'a> {
    device: &'a Device,
    network: &'a Network,
    folds: Vec<Fold<'a>>,
    batch: usize,
    /// The rows of each fold that `records` has room for.
    room: usize,
    /// Empty only while an operation holds it: ndarray writes in place only to a tensor that has one owner.
    stack: Option<Stack<Dispatch>>,
}

impl<'a> Trainer<'a> {
    /// Each fold starts from `torch.manual_seed(seed)`, so its result does not depend on the others.
    pub fn new(
        device: &'a Device,
        examples: &Examples,
        network: &'a Network,
        learners: Vec<Learner<'a>>,
        batch_size: Option<usize>,
        seed: u32,
    ) -> Self {
        let mut weights = Vec::new();
        let mut start = |Learner { rows, inputs, optimizer, inherited }| {
            let mut random = Torch::new(seed);
            weights.extend(inherited.map_or_else(|| network.first_weights(inputs, &mut random), |old| old.0));
            Fold { rows, optimizer, random, steps_taken: 0 }
        };
        let folds: Vec<Fold> = learners.into_iter().map(&mut start).collect();
        let most_rows = folds.iter().map(|fold| fold.rows.len()).max().unwrap_or(1);
        let batch = batch_size.map_or(most_rows, |size| size.min(most_rows));
        let records = folds.len() * network.record_quads();
        let room = batch.max((PREDICTING_QUADS / records).min(most_rows));
        let stack = Stack {
            inputs: examples.inputs(),
            targets: examples.targets.clone(),
            order: device.ints(vec![0]),
            rates: device.zeros(1),
            clock: device.ints(vec![0, 0]),
            velocity: device.zeros(weights.len()),
            variance: device.zeros(weights.len()),
            weights: device.floats(weights),
            records: device.zeros(QUAD * records * room),
            results: device.zeros(1),
        };
        Self { device, network, folds, batch, room, stack: Some(stack) }
    }

    /// The steps of the fold that has the most. The others sit the last ones out.
    pub fn steps_per_epoch(&self) -> usize {
        self.folds.iter().map(|fold| fold.rows.len().div_ceil(self.batch)).max().unwrap_or(0)
    }

    /// Shuffles each fold's rows and uploads the whole epoch's batches.
    pub fn begin_epoch(&mut self) {
        let (step, steps) = (self.learning_step(), self.steps_per_epoch());
        let mut batches = Batches::new(step, steps);
        for (index, fold) in self.folds.iter_mut().enumerate() {
            let mut rows = fold.rows.to_vec();
            if rows.len() > step.batch {
                fold.random.shuffle(&mut rows);
            }
            for (turn, rows) in rows.chunks(step.batch).enumerate() {
                fold.steps_taken += 1;
                batches.set(
                    turn,
                    index,
                    rows,
                    rates::learning(&fold.optimizer, fold.steps_taken, rows.len()),
                );
            }
        }
        batches.upload(self.device, self.stack.as_mut().expect(HELD));
    }

    /// Queues the epoch's next step.
    pub fn step(&mut self) {
        let step = self.learning_step();
        self.stack =
            self.stack.take().map(|stack| (self.device.update)((self.device.pass)(stack, step), step));
    }

    /// Waits until the device has done all that is queued.
    pub async fn catch_up(&self) -> Result<()> {
        read(self.device.zeros(1)).await.map(drop)
    }

    /// Each fold's mean loss over the batches of the epoch that has just ended.
    pub async fn epoch_losses(&mut self) -> Result<Vec<f64>> {
        let losses = read(take_results(self.device, self.stack.as_mut().expect(HELD))).await?;
        let mean = |(index, fold): (usize, &Fold)| {
            let own = losses.chunks(self.batch).skip(index).step_by(self.folds.len()).flatten();
            own.take(fold.rows.len()).map(|&loss| f64::from(loss)).sum::<f64>() / fold.rows.len() as f64
        };
        Ok(self.folds.iter().enumerate().map(mean).collect())
    }

    /// Asks each fold's network about its own `rows` of `examples`, between epochs. Nothing is learned.
    pub async fn predict(&mut self, examples: &Examples, rows: &[&[u32]]) -> Result<Vec<Answers>> {
        let most_rows = rows.iter().map(|rows| rows.len()).max().unwrap_or(0);
        let batch = self.room.min(most_rows).max(1);
        let step = Step { batch, purpose: Purpose::Predict, ..self.learning_step() };
        let mut stack = self.stack.take().expect(HELD);
        let inputs = std::mem::replace(&mut stack.inputs, examples.inputs());
        let targets = std::mem::replace(&mut stack.targets, examples.targets.clone());
        let part_of = |fold: usize, part: usize| rows[fold].chunks(batch).nth(part).unwrap_or_default();
        let mut queued: Vec<DispatchTensor> = Vec::new();
        for part in 0..most_rows.div_ceil(batch) {
            let mut batches = Batches::new(step, 1);
            for (fold, rows) in (0..step.folds).map(|fold| (fold, part_of(fold, part))) {
                batches.set(0, fold, rows, rates::still(rows.len()));
            }
            batches.upload(self.device, &mut stack);
            stack = (self.device.pass)(stack, step);
            queued.push(take_results(self.device, &mut stack));
        }
        self.stack = Some(Stack { inputs, targets, ..stack });

        let parts = try_join_all(queued.into_iter().map(read)).await?;
        let mut answers = vec![Answers::default(); step.folds];
        for (part, fold) in iproduct!(0..parts.len(), 0..step.folds) {
            let results = parts[part].chunks(step.result_length()).skip(fold * batch);
            for result in results.take(part_of(fold, part).len()) {
                answers[fold].loss += f64::from(result[0]) / rows[fold].len() as f64;
                answers[fold].outputs.extend(&result[1..]);
            }
        }
        Ok(answers)
    }

    pub async fn weights(&self) -> Result<Vec<Weights>> {
        let all = read(self.stack().weights.clone()).await?;
        Ok(all.chunks(QUAD * self.network.weight_quads()).map(|own| Weights(own.to_vec())).collect())
    }

    fn learning_step(&self) -> Step<'a> {
        let purpose = if self.folds[0].optimizer.is_adam() { Purpose::Adam } else { Purpose::Sgd };
        Step { network: self.network, folds: self.folds.len(), batch: self.batch, purpose }
    }

    fn stack(&self) -> &Stack<Dispatch> {
        self.stack.as_ref().expect(HELD)
    }
}

/// ndarray gives up a tensor that has one owner without copying it.
fn take_results(device: &Device, stack: &mut Stack<Dispatch>) -> DispatchTensor {
    std::mem::replace(&mut stack.results, device.zeros(1))
}

const HELD: &str = "an operation gives the stack back";

/// Some steps' rows and rates, on their way to the device.
struct Batches<'a> {
    step: Step<'a>,
    order: Vec<i32>,
    rates: Vec<[f32; rates::LENGTH]>,
}

impl<'a> Batches<'a> {
    fn new(step: Step<'a>, steps: usize) -> Self {
        let count = steps * step.folds;
        Self { step, order: vec![0; count * step.batch], rates: vec![rates::still(0); count] }
    }

    fn set(&mut self, turn: usize, fold: usize, rows: &[u32], rates: [f32; rates::LENGTH]) {
        let index = turn * self.step.folds + fold;
        self.order[index * self.step.batch..][..rows.len()].copy_from_slice(bytemuck::cast_slice(rows));
        self.rates[index] = rates;
    }

    fn upload(self, device: &Device, stack: &mut Stack<Dispatch>) {
        stack.results = device.zeros(self.order.len() * self.step.result_length());
        stack.order = device.ints(self.order);
        stack.rates = device.floats(self.rates.into_flattened());
        stack.clock = device.ints(vec![0, 0]);
    }
}
