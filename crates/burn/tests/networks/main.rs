//! The autodiff backend against PyTorch's recorded answers, and the fused one against the autodiff backend.

mod fused;
mod pytorch;
mod trainer;

use foldlab::data::Shape;
use foldlab::neural::fused::{QUAD, quads};
use foldlab::neural::*;
use foldlab::random::Torch;
use foldlab::split::Fold;
use pollster::block_on;
use proptest::test_runner::{Config, RngSeed};

const EPOCHS: usize = 3;
const SEED: u32 = 5;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
struct Case {
    architecture: Architecture,
    optimizer: Optimizer,
    batch_size: Option<usize>,
    rows: usize,
    has_pixels: bool,
}

struct TrainingResult {
    /// Of each epoch, and then of the predictions.
    losses: Vec<f64>,
    /// For every row.
    outputs: Vec<f32>,
}

impl Case {
    /// Padded rows, in which half of the numbers are zero.
    fn examples(&self) -> Examples {
        let (width, mut random) = (self.architecture.input().size(), Torch::new(7));
        let stride = QUAD * quads(width);
        let pixel = |at| if at % stride < width { random.within(255.0) as u8 } else { 0 };
        let pixels = (0..self.rows * stride).map(pixel);
        let inputs = match self.has_pixels {
            true => Inputs::Pixels(pixels.collect()),
            false => Inputs::Floats(pixels.map(|byte| f32::from(byte) / -200.0).collect()),
        };
        let targets = (0..self.rows).map(|row| (row * 7 % self.architecture.outputs().max(2)) as f32);
        Examples { inputs, stride, targets: targets.collect() }
    }

    /// Each of the `folds` trains on that many of the first rows.
    fn setup<'a>(&'a self, folds: &[usize], weights: Option<&'a Weights>) -> Setup<'a> {
        let network = |&rows: &usize| NetworkSetup {
            architecture: &self.architecture,
            optimizer: self.optimizer,
            rows: Fold::new((0..rows as u32).collect(), Vec::new()).train,
            weights,
        };
        let networks = folds.iter().map(network).collect();
        Setup { networks, examples: self.examples(), batch_size: self.batch_size, seed: SEED }
    }

    fn predict(&self, trainer: &mut dyn Trainer, folds: usize) -> Vec<Outputs> {
        let all: Vec<u32> = (0..self.rows as u32).collect();
        block_on(trainer.predict(&vec![&all[..]; folds])).unwrap()
    }

    /// Predicts after every epoch too, which must change nothing.
    fn train(&self, backend: &dyn Backend, folds: &[usize]) -> Vec<TrainingResult> {
        let mut trainer = backend.trainer(self.setup(folds, None)).unwrap();
        let (mut epochs, mut predictions) = (Vec::new(), Vec::new());
        for _ in 0..EPOCHS {
            epochs.push(train_epoch(&mut *trainer));
            predictions = self.predict(&mut *trainer, folds.len());
        }
        let learned = |(fold, Outputs { loss, values })| TrainingResult {
            losses: epochs.iter().map(|losses: &Vec<f64>| losses[fold]).chain([loss]).collect(),
            outputs: values,
        };
        predictions.into_iter().enumerate().map(learned).collect()
    }
}

fn train_epoch(trainer: &mut dyn Trainer) -> Vec<f64> {
    trainer.begin_epoch();
    (0..trainer.steps_per_epoch()).for_each(|_| trainer.step());
    block_on(trainer.epoch_losses()).unwrap()
}

/// Each layer has its outputs, and then its activations.
fn dense(inputs: usize, init: Init, layers: &[(usize, Vec<Activation>)], loss: Loss) -> Architecture {
    let (mut shaped, mut input) = (Vec::new(), Shape::Flat(inputs));
    for &(outputs, ref activations) in layers {
        let output = Shape::Flat(outputs);
        shaped.push(ShapedLayer { layer: Layer::Linear { inputs: None, outputs, init }, input, output });
        input = output;
        shaped.extend(activations.iter().map(|&one| ShapedLayer {
            layer: Layer::Activation(one),
            input,
            output,
        }));
    }
    Architecture { layers: shaped, loss }
}

#[track_caller]
fn assert_close<T: Copy + Into<f64>>(found: &[T], wanted: &[T], name: &str) {
    assert_eq!(found.len(), wanted.len(), "{name}");
    for (at, (&found, &wanted)) in found.iter().zip(wanted).enumerate() {
        let (found, wanted): (f64, f64) = (found.into(), wanted.into());
        assert!(
            (found - wanted).abs() < 2e-5 * wanted.abs().max(1.0),
            "{name}: {found}, not {wanted}, at {at}"
        );
    }
}
