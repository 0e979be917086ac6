//! Each layer as a module of Burn's. A new layer is an arm in `forward`, and one in `new` if it has weights.

use super::tensor;
use burn::module::{Module, Param};
use burn::nn::conv::{Conv2d, Conv2dConfig};
use burn::nn::pool::MaxPool2dConfig;
use burn::nn::{BatchNorm, BatchNormConfig, Identity, Linear, PaddingConfig2d, Relu, Sigmoid, Tanh};
use burn::tensor::{Device, Tensor, activation, module};
use foldlab::data::Shape;
use foldlab::neural::{Activation, Init, Layer, ShapedLayer, Window};
use foldlab::random::Torch;
use std::f32::consts::SQRT_2;
use std::iter::repeat_with;

/// The module that holds what a layer learns.
#[derive(Module, Debug)]
#[allow(clippy::large_enum_variant)]
pub enum LayerModule {
    Linear(Linear),
    Conv2d(Conv2d),
    BatchNorm(BatchNorm),
    Nothing(Identity),
}

pub enum Mode<'a> {
    /// With the generator that dropout draws from.
    Training(&'a mut Torch),
    Evaluation,
}

impl LayerModule {
    /// Starts from the weights that PyTorch would draw.
    pub fn new(shaped: &ShapedLayer, random: &mut Torch, device: &Device) -> Self {
        let [inputs, ..] = dimensions(shaped.input);
        match shaped.layer {
            Layer::Linear { outputs, init, .. } => {
                let (weight, bias) = draw(init, [outputs, inputs, 1], random);
                // Burn has a row for each input, where PyTorch has one for each output.
                let weight = (0..inputs).flat_map(|input| weight[input..].iter().step_by(inputs)).copied();
                Self::Linear(Linear {
                    weight: parameter(weight.collect(), [inputs, outputs], device),
                    bias: Some(parameter(bias, [outputs], device)),
                })
            }
            Layer::Conv2d { outputs, window, init, .. } => {
                let [height, width] = window.size;
                let (weight, bias) = draw(init, [outputs, inputs, height * width], random);
                let config = Conv2dConfig::new([inputs, outputs], window.size).with_stride(window.stride);
                Self::Conv2d(Conv2d {
                    weight: parameter(weight, [outputs, inputs, height, width], device),
                    bias: Some(parameter(bias, [outputs], device)),
                    ..config.with_padding(padding(window)).init(device)
                })
            }
            Layer::BatchNorm { eps, momentum, .. } => Self::BatchNorm(BatchNorm {
                epsilon: eps,
                momentum,
                ..BatchNormConfig::new(inputs).init(device)
            }),
            _ => Self::Nothing(Identity::new()),
        }
    }

    /// Between layers each row is flat, so a layer that works on images gives them their shape for a moment.
    pub fn forward(&self, shaped: &ShapedLayer, x: Tensor<2>, mode: &mut Mode) -> Tensor<2> {
        let ([rows, _], [channels, height, width]) = (x.dims(), dimensions(shaped.input));
        let images = |x: Tensor<2>| x.reshape([rows, channels, height, width]);
        let by_channel = |x: Tensor<2>| x.reshape([rows, channels, height * width]);
        match (shaped.layer, self, mode) {
            (_, Self::Linear(linear), _) => linear.forward(x),
            (_, Self::Conv2d(conv), _) => conv.forward(images(x)).flatten(1, 3),
            // A last axis of length 1 would make each operation several times slower.
            (_, Self::BatchNorm(norm), mode) if height * width == 1 => normalize(norm, x, mode),
            (_, Self::BatchNorm(norm), mode) => normalize(norm, by_channel(x), mode).flatten(1, 2),
            (Layer::MaxPool2d(window), ..) => {
                let config = MaxPool2dConfig::new(window.size).with_strides(window.stride);
                config.with_padding(padding(window)).init().forward(images(x)).flatten(1, 3)
            }
            (Layer::Dropout { p }, _, Mode::Training(random)) => dropout(x, p, random),
            (Layer::Dropout { .. }, _, Mode::Evaluation) | (Layer::Flatten, ..) => x,
            (Layer::Activation(activation), ..) => activate(activation, x),
            (Layer::Softmax, ..) => activation::softmax(x, 1),
            (Layer::Input(_), ..) => x,
            (Layer::Linear { .. } | Layer::Conv2d { .. } | Layer::BatchNorm { .. }, ..) => {
                unreachable!("`new` gives these layers their weights")
            }
        }
    }
}

/// Channels, height and width. Each number of a flat row is a channel.
pub fn dimensions(shape: Shape) -> [usize; 3] {
    match shape {
        Shape::Flat(size) => [size, 1, 1],
        Shape::Image { channels, height, width } => [channels, height, width],
    }
}

/// The weights and the biases, in PyTorch's order.
fn draw(init: Init, [outputs, inputs, window]: [usize; 3], random: &mut Torch) -> (Vec<f32>, Vec<f32>) {
    let bound = init.bound(inputs * window, outputs * window);
    let mut draws = |count| repeat_with(|| random.within(bound)).take(count).collect();
    let weight = draws(outputs * inputs * window);
    (weight, if init == Init::Torch { draws(outputs) } else { vec![0.0; outputs] })
}

fn parameter<const D: usize>(values: Vec<f32>, shape: [usize; D], device: &Device) -> Param<Tensor<D>> {
    Param::from_tensor(tensor(values, shape, device))
}

fn padding(Window { padding: [height, width], .. }: Window) -> PaddingConfig2d {
    PaddingConfig2d::Explicit(height, width, height, width)
}

/// `BatchNorm::forward`, but for the running variance, which is unbiased in PyTorch and biased in Burn.
fn normalize<const D: usize>(norm: &BatchNorm, x: Tensor<D>, mode: &Mode) -> Tensor<D> {
    if let Mode::Evaluation = mode {
        return norm.forward(x);
    }
    let count = (x.shape().num_elements() / x.dims()[1]) as f64;
    let batch = module::batch_norm_train(x, norm.gamma.val(), norm.beta.val(), norm.epsilon);
    let unbiased = batch.variance * (count / (count - 1.0));
    for (running, new) in [(&norm.running_mean, batch.mean), (&norm.running_var, unbiased)] {
        running.update((running.value_sync() * (1.0 - norm.momentum) + new * norm.momentum).detach());
    }
    batch.output
}

/// Burn's `Dropout` draws from a generator that the whole device shares. This draws PyTorch's masks.
fn dropout(x: Tensor<2>, p: f64, random: &mut Torch) -> Tensor<2> {
    // PyTorch draws nothing then.
    if p == 0.0 {
        return x;
    }
    let ([rows, width], scale) = (x.dims(), 1.0 / (1.0 - p) as f32);
    let mask = repeat_with(|| if random.bernoulli(1.0 - p) { scale } else { 0.0 }).take(rows * width);
    tensor(mask.collect(), [rows, width], &x.device()) * x
}

fn activate(activation: Activation, x: Tensor<2>) -> Tensor<2> {
    match activation {
        Activation::Relu => Relu::new().forward(x),
        Activation::Sigmoid => Sigmoid::new().forward(x),
        // WGSL allows `sinh / cosh`, which overflows. Beyond 10, the answer rounds to 1 anyway.
        Activation::Tanh => Tanh::new().forward(x.clamp(-10.0, 10.0)),
        // At zero, where a black pixel meets a zero bias, Burn's `LeakyRelu` has the other slope than PyTorch's.
        Activation::LeakyRelu { negative_slope } => {
            x.clone().mask_where(x.clone().lower_equal_scalar(0.0), x * negative_slope)
        }
        // Burn's `Gelu` takes its slope from the approximation by tanh.
        Activation::Gelu => x.clone() * ((x / SQRT_2).erf() + 1.0) * 0.5,
    }
}
