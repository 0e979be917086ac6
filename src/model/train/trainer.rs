//! Batches and epochs, in the order that PyTorch's generator gives each fold.

use super::batches::Batches;
use super::device::{catch_up, read};
use super::{Device, Examples};
use crate::diagnostic::Result;
use crate::model::network::{Network, QUAD, WORKGROUPS};
use crate::model::spec::Optimizer;
use crate::model::step::{Purpose, Stack, Step, rates};
use crate::random::Torch;
use crate::split::TrainingRows;
use burn::backend::Dispatch;

/// The room for records, in quads, that predicting may ask for beyond what training needs.
const PREDICTING_QUADS: usize = 1 << 19;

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

impl Fold<'_> {
    /// Rows that fit in one batch keep their order.
    fn shuffled(&mut self, batch: usize) -> Vec<u32> {
        let mut rows = self.rows.to_vec();
        if rows.len() > batch {
            self.random.shuffle(&mut rows);
        }
        rows
    }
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
        let room = batch.max((PREDICTING_QUADS / records).min(most_rows).min(WORKGROUPS));
        let stack = Stack {
            inputs: examples.inputs(),
            targets: examples.targets.clone(),
            order: device.ints(vec![0]),
            rates: device.zeros(1),
            clock: device.ints(vec![0, 0]),
            velocity: device.zeros(weights.len()),
            variance: device.zeros(weights.len()),
            weights: device.floats(weights),
            records: device.room(QUAD * records * room),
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
            for (turn, rows) in fold.shuffled(step.batch).chunks(step.batch).enumerate() {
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
        catch_up(&self.stack().weights).await
    }

    /// Each fold's mean loss over the batches of the epoch that has just ended.
    pub async fn epoch_losses(&mut self) -> Result<Vec<f64>> {
        let (results, step) = (self.take_results().await?, self.learning_step());
        let mean =
            |(index, fold): (usize, &Fold)| mean_loss(results_of(&results, step, index), fold.rows.len());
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
        let parts = most_rows.div_ceil(batch);
        let mut batches = Batches::new(step, parts);
        for (fold, rows) in rows.iter().enumerate() {
            for (part, rows) in rows.chunks(batch).enumerate() {
                batches.set(part, fold, rows, rates::still(rows.len()));
            }
        }
        batches.upload(self.device, &mut stack);
        for part in 0..parts as i32 {
            // No update follows to move the clock on.
            stack.clock = self.device.ints(vec![part, part]);
            stack = (self.device.pass)(stack, step);
        }
        self.stack = Some(Stack { inputs, targets, ..stack });

        let results = self.take_results().await?;
        let answer = |(fold, rows): (usize, &&[u32])| {
            let own = results_of(&results, step, fold).take(rows.len());
            let outputs = own.clone().flat_map(|result| &result[1..]).copied().collect();
            Answers { loss: mean_loss(own, rows.len()), outputs }
        };
        Ok(rows.iter().enumerate().map(answer).collect())
    }

    pub async fn weights(&self) -> Result<Vec<Weights>> {
        let all = read(self.stack().weights.clone()).await?;
        Ok(all.chunks(QUAD * self.network.weight_quads()).map(|own| Weights(own.to_vec())).collect())
    }

    /// The weights and the optimizer's memory, between epochs.
    pub async fn into_state(self) -> Result<Vec<f32>> {
        let Stack { weights, velocity, variance, .. } = self.stack.expect(HELD);
        Ok([read(weights).await?, read(velocity).await?, read(variance).await?].concat())
    }

    /// Goes on from the state of a trainer like this one, which had done `epochs`.
    pub fn resume(&mut self, epochs: usize, state: &[f32]) {
        let Stack { weights, velocity, variance, .. } = self.stack.as_mut().expect(HELD);
        for (tensor, values) in [weights, velocity, variance].into_iter().zip(state.chunks(state.len() / 3)) {
            *tensor = self.device.floats(values.to_vec());
        }
        for fold in &mut self.folds {
            // Shuffling again brings the generator to where it was.
            (0..epochs).for_each(|_| drop(fold.shuffled(self.batch)));
            fold.steps_taken = epochs as u64 * fold.rows.len().div_ceil(self.batch) as u64;
        }
    }

    /// ndarray gives up a tensor that has one owner without copying it.
    async fn take_results(&mut self) -> Result<Vec<f32>> {
        read(std::mem::replace(&mut self.stack.as_mut().expect(HELD).results, self.device.room(1))).await
    }

    fn learning_step(&self) -> Step<'a> {
        let purpose = if self.folds[0].optimizer.is_adam() { Purpose::Adam } else { Purpose::Sgd };
        Step { network: self.network, folds: self.folds.len(), batch: self.batch, purpose }
    }

    fn stack(&self) -> &Stack<Dispatch> {
        self.stack.as_ref().expect(HELD)
    }
}

/// One fold's results, row by row. Whatever follows its last row is padding.
fn results_of<'a>(
    results: &'a [f32],
    step: Step,
    fold: usize,
) -> impl Iterator<Item = &'a [f32]> + Clone + use<'a> {
    let length = step.result_length();
    results
        .chunks(step.batch * length)
        .skip(fold)
        .step_by(step.folds)
        .flat_map(move |batch| batch.chunks(length))
}

fn mean_loss<'a>(results: impl Iterator<Item = &'a [f32]>, rows: usize) -> f64 {
    results.take(rows).map(|result| f64::from(result[0])).sum::<f64>() / rows as f64
}

const HELD: &str = "an operation gives the stack back";
