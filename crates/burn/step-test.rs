//! The step's definition against Burn's autodiff and optimizers, and the tuned step against the definition.

use burn::optim::decay::WeightDecayConfig;
use burn::optim::momentum::MomentumConfig;
use burn::optim::{AdamConfig, AdamWConfig, SgdConfig};
use burn::tensor::{Int, Tensor, TensorData, activation};
use foldlab::neural::*;
use foldlab::random::Torch;
use foldlab::split::Fold;
use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Debug)]
struct Case {
    network: Network,
    optimizer: Optimizer,
    /// Each fold trains on that many of the first rows.
    folds: Vec<usize>,
    batch_size: Option<usize>,
    bytes: bool,
}

const EPOCHS: usize = 3;

fn cases(most_rows: usize, widest: usize) -> impl Strategy<Value = Case> {
    use Activation::*;
    let activation = prop::sample::select(vec![Relu, LeakyRelu { negative_slope: 0.2 }, Gelu, Tanh, Sigmoid]);
    let layers = vec((1..widest, vec(activation, 0..3)), 1..4);
    let loss = prop::sample::select(vec![Loss::CrossEntropy, Loss::BinaryCrossEntropy, Loss::SquaredError]);
    let network = (1..widest, layers, loss).prop_map(|(mut inputs, shapes, loss)| {
        let mut layers = Vec::new();
        for (outputs, activations) in shapes {
            layers.push(Layer::new(inputs, outputs, Init::Torch, activations));
            inputs = outputs;
        }
        let last = layers.last_mut().unwrap();
        last.outputs = if loss == Loss::CrossEntropy { last.outputs + 1 } else { 1 };
        Network::new(layers, loss)
    });
    // A large epsilon keeps Adam from blowing up the rounding in a gradient that is nearly zero.
    let adam = |decoupled| Rule::Adam { betas: (0.8, 0.95), eps: 1e-3, decoupled };
    let sgd = |momentum, dampening, nesterov| Rule::Sgd { momentum, dampening, nesterov };
    let rules =
        vec![adam(false), adam(true), sgd(0.0, 0.0, false), sgd(0.9, 0.3, false), sgd(0.7, 0.0, true)];
    let optimizer = (prop::sample::select(rules), prop::sample::select(vec![0.0, 0.1]))
        .prop_map(|(rule, weight_decay)| Optimizer { lr: 0.02, weight_decay, rule });
    let batch_size = prop::option::of(most_rows / 6..most_rows);
    (network, optimizer, vec(1..most_rows, 1..4), batch_size, any::<bool>()).prop_map(
        |(network, optimizer, folds, batch_size, bytes)| Case {
            network,
            optimizer,
            folds,
            batch_size,
            bytes,
        },
    )
}

impl Case {
    fn rows(&self) -> usize {
        *self.folds.iter().max().unwrap()
    }

    /// Padded rows, in which many bytes are zero.
    fn pixels(&self) -> Vec<u8> {
        let (width, mut random) = (self.network.inputs(), Torch::new(7));
        let padded = QUAD * quads(width);
        (0..self.rows() * padded)
            .map(|at| if at % padded < width { random.within(255.0) as u8 } else { 0 })
            .collect()
    }

    fn inputs(&self) -> Vec<f32> {
        let scale = if self.bytes { 255.0 } else { -200.0 };
        self.pixels().into_iter().map(|byte| f32::from(byte) / scale).collect()
    }

    fn targets(&self) -> Vec<f32> {
        (0..self.rows()).map(|row| (row * 7 % self.network.last().outputs.max(2)) as f32).collect()
    }

    /// Each fold's weights and last epoch's loss, then what it says of every row.
    fn train(&self, device: &Device) -> (Vec<Weights>, Vec<f64>, Vec<Answers>) {
        let examples = match self.bytes {
            true => Examples::from_bytes(device, self.pixels().into(), self.targets()),
            false => Examples::from_floats(device, self.inputs(), self.targets()),
        };
        let rounds: Vec<_> =
            self.folds.iter().map(|&rows| Fold::new((0..rows as u32).collect(), vec![])).collect();
        let (inputs, optimizer) = (self.network.inputs(), self.optimizer);
        let learners =
            rounds.iter().map(|round| Learner { rows: &round.train, inputs, optimizer, inherited: None });
        let mut trainer =
            Trainer::new(device, &examples, &self.network, learners.collect(), self.batch_size, 0);
        for _ in 0..EPOCHS {
            trainer.begin_epoch();
            (0..trainer.steps_per_epoch()).for_each(|_| trainer.step());
        }
        let all: Vec<u32> = (0..self.rows() as u32).collect();
        pollster::block_on(async {
            let (weights, losses) = (trainer.weights().await.unwrap(), trainer.epoch_losses().await.unwrap());
            (weights, losses, trainer.predict(&examples, &vec![&all[..]; rounds.len()]).await.unwrap())
        })
    }

    /// One fold, the ordinary way: Burn's activations, its gradients and its optimizer.
    fn train_with_autodiff(&self, rows: usize, optimizer: impl burn::optim::Optimizer) -> (Vec<f32>, f64) {
        let device = burn::tensor::Device::default().autodiff();
        let tensor = |values: Vec<f32>| {
            Tensor::<1>::from_data(TensorData::new(values.clone(), [values.len()]), &device)
        };
        let inputs =
            tensor(self.inputs()).reshape([self.rows() as i32, -1]).narrow(1, 0, self.network.inputs());
        let mut random = Torch::new(0);
        let mut weights = tensor(self.network.first_weights(self.network.inputs(), &mut random)).inner();
        let (batch, mut state, mut epoch_loss) = (self.batch_size.unwrap_or(rows), None, 0.0);
        for _ in 0..EPOCHS {
            let mut order: Vec<i32> = (0..rows as i32).collect();
            if batch < rows {
                random.shuffle(&mut order);
            }
            epoch_loss = 0.0;
            for batch in order.chunks(batch) {
                let picked =
                    Tensor::<1, Int>::from_data(TensorData::new(batch.to_vec(), [batch.len()]), &device);
                let tracked = Tensor::from_inner(weights.clone()).require_grad();
                let outputs = self.forward(&tracked, inputs.clone().select(0, picked.clone()));
                let loss = self.loss(outputs, tensor(self.targets()).select(0, picked).unsqueeze_dim(1));
                epoch_loss += loss.clone().into_scalar::<f64>() * batch.len() as f64 / rows as f64;
                let gradient = tracked.grad(&loss.backward()).unwrap();
                (weights, state) = optimizer.step(self.optimizer.lr, weights, gradient, state);
            }
        }
        (weights.into_data().try_to_vec().unwrap(), epoch_loss)
    }

    fn forward(&self, weights: &Tensor<1>, inputs: Tensor<2>) -> Tensor<2> {
        self.network.layers.iter().fold(inputs, |inputs, layer| {
            let rows = |first, count: usize| {
                let width = QUAD * layer.output_quads();
                let padded = weights.clone().narrow(0, layer.weight_place(first, 0), count * width);
                padded.reshape([count, width]).narrow(1, 0, layer.outputs)
            };
            let sums = inputs.matmul(rows(Some(0), layer.inputs)) + rows(None, 1);
            layer.activations.iter().fold(sums, |x, activation| match *activation {
                Activation::Relu => activation::relu(x),
                Activation::LeakyRelu { negative_slope } => activation::leaky_relu(x, negative_slope.into()),
                Activation::Gelu => x.clone() * ((x / std::f32::consts::SQRT_2).erf() + 1.0) / 2.0,
                Activation::Tanh => activation::tanh(x),
                Activation::Sigmoid => activation::sigmoid(x),
            })
        })
    }

    fn loss(&self, outputs: Tensor<2>, targets: Tensor<2>) -> Tensor<1> {
        match self.network.loss {
            Loss::CrossEntropy => -activation::log_softmax(outputs, 1).gather(1, targets.int()).mean(),
            Loss::BinaryCrossEntropy => ((outputs.clone().exp() + 1.0).log() - outputs * targets).mean(),
            Loss::SquaredError => (outputs - targets).square().mean(),
        }
    }

    fn expected(&self, rows: usize) -> (Vec<f32>, f64) {
        let decay = self.optimizer.weight_decay as f32;
        match self.optimizer.rule {
            Rule::Adam { betas, eps, decoupled: true } => {
                let config = AdamWConfig::new().with_beta_1(betas.0 as f32).with_beta_2(betas.1 as f32);
                self.train_with_autodiff(
                    rows,
                    config.with_epsilon(eps as f32).with_weight_decay(decay).build(),
                )
            }
            Rule::Adam { betas, eps, decoupled: false } => {
                let config = AdamConfig::new().with_beta_1(betas.0 as f32).with_beta_2(betas.1 as f32);
                let config =
                    config.with_epsilon(eps as f32).with_weight_decay(Some(WeightDecayConfig::new(decay)));
                self.train_with_autodiff(rows, config.build())
            }
            Rule::Sgd { momentum, dampening, nesterov } => {
                let config =
                    SgdConfig::new().with_momentum(Some(MomentumConfig { momentum, dampening, nesterov }));
                self.train_with_autodiff(
                    rows,
                    config.with_weight_decay(Some(WeightDecayConfig::new(decay))).build(),
                )
            }
        }
    }
}

#[track_caller]
fn assert_close<T: Copy + Into<f64>>(found: &[T], wanted: &[T]) {
    assert_eq!(found.len(), wanted.len());
    for (at, (&found, &wanted)) in found.iter().zip(wanted).enumerate() {
        let (found, wanted): (f64, f64) = (found.into(), wanted.into());
        assert!((found - wanted).abs() < 2e-5 * wanted.abs().max(1.0), "{found}, not {wanted}, at {at}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn the_definition_learns_as_autodiff_does(case in cases(12, 8)) {
        let (weights, losses, _) = case.train(&Device::plain());
        for (fold, &rows) in case.folds.iter().enumerate() {
            let (wanted, wanted_loss) = case.expected(rows);
            assert_close(&weights[fold].0, &wanted);
            assert_close(&[losses[fold]], &[wanted_loss]);
        }
    }

    #[test]
    fn the_tuned_step_follows_the_definition(case in prop_oneof![cases(12, 70), cases(300, 7)]) {
        let (tuned, plain) = (case.train(&Device::cpu()), case.train(&Device::plain()));
        assert_close(&tuned.1, &plain.1);
        for fold in 0..case.folds.len() {
            assert_close(&tuned.0[fold].0, &plain.0[fold].0);
            assert_close(&tuned.2[fold].outputs, &plain.2[fold].outputs);
            assert_close(&[tuned.2[fold].loss], &[plain.2[fold].loss]);
        }
    }
}

#[test]
fn every_activation_and_loss_stays_finite_on_huge_inputs() {
    use Activation::*;
    let device = Device::cpu();
    let examples =
        Examples::from_floats(&device, vec![1e4, 0.0, 0.0, 0.0, -1e4, 0.0, 0.0, 0.0], vec![0.0, 1.0]);
    let round = Fold::new(vec![0, 1], vec![]);
    let losses = [(Loss::CrossEntropy, 3), (Loss::BinaryCrossEntropy, 1), (Loss::SquaredError, 1)];
    for (activation, (loss, outputs)) in itertools::iproduct!([Relu, Gelu, Tanh, Sigmoid], losses) {
        let layers = vec![
            Layer::new(1, 6, Init::Torch, vec![activation]),
            Layer::new(6, outputs, Init::Torch, vec![]),
        ];
        let network = Network::new(layers, loss);
        let rule = Rule::Adam { betas: (0.9, 0.999), eps: 1e-8, decoupled: false };
        let optimizer = Optimizer { lr: 0.01, weight_decay: 0.0, rule };
        let learner = Learner { rows: &round.train, inputs: 1, optimizer, inherited: None };
        let mut trainer = Trainer::new(&device, &examples, &network, vec![learner], None, 0);
        trainer.begin_epoch();
        trainer.step();
        let answers = pollster::block_on(trainer.predict(&examples, &[&[0, 1]])).unwrap();
        assert!(answers[0].loss.is_finite(), "{activation:?} with {loss:?} lost {}", answers[0].loss);
    }
}
