//! An architecture as an `nn.Sequential`.

use super::python::{call, float, keyword};
use foldlab::data::Shape;
use foldlab::neural::{Activation, Architecture, Init, Layer, ShapedLayer, Window};
use itertools::chain;

/// It takes flat rows, as scikit-learn's transformers give them. `dropout` is the name of that layer's class.
pub fn sequential(architecture: &Architecture, dropout: &str) -> String {
    let mut layers = &architecture.layers[..];
    let mut modules = Vec::new();
    // All the rows may have more levels than a fold, so the width is a variable until a layer sets another.
    let mut width = Some("inputs");
    if layers[0].layer == Layer::Flatten {
        layers = &layers[1..];
    } else if let Shape::Image { channels, height, width: columns } = architecture.input() {
        modules.push(format!("nn.Unflatten(1, ({channels}, {height}, {columns}))"));
        width = None;
    }
    for shaped in layers {
        modules.push(module(shaped, width, dropout));
        width = width.filter(|_| !matches!(shaped.layer, Layer::Linear { .. }));
    }
    call("nn.Sequential", &modules)
}

fn module(shaped: &ShapedLayer, width: Option<&str>, dropout: &str) -> String {
    let inputs = match shaped.input {
        Shape::Flat(size) => width.map_or(size.to_string(), String::from),
        Shape::Image { channels, .. } => channels.to_string(),
    };
    let (class, arguments) = match shaped.layer {
        Layer::Linear { outputs, init, .. } => {
            (if init == Init::Glorot { "dense" } else { "nn.Linear" }, vec![inputs, outputs.to_string()])
        }
        Layer::Conv2d { outputs, window, init, .. } => (
            if init == Init::Glorot { "conv2d" } else { "nn.Conv2d" },
            chain!([inputs, outputs.to_string()], window_arguments(window, [1, 1])).collect(),
        ),
        Layer::MaxPool2d(window) => ("nn.MaxPool2d", window_arguments(window, window.size).collect()),
        Layer::BatchNorm { eps, momentum, .. } => (
            if matches!(shaped.input, Shape::Flat(_)) { "nn.BatchNorm1d" } else { "nn.BatchNorm2d" },
            chain!([inputs], keyword("eps", float(eps), "1e-5"), keyword("momentum", float(momentum), "0.1"))
                .collect(),
        ),
        Layer::Dropout { p } => (dropout, vec![float(p)]),
        Layer::Flatten => ("nn.Flatten", vec![]),
        Layer::Softmax | Layer::Input(_) => ("nn.Softmax", vec!["dim=1".into()]),
        Layer::Activation(Activation::Relu) => ("nn.ReLU", vec![]),
        Layer::Activation(Activation::LeakyRelu { negative_slope }) => {
            ("nn.LeakyReLU", vec![negative_slope.to_string()])
        }
        Layer::Activation(Activation::Gelu) => ("nn.GELU", vec![]),
        Layer::Activation(Activation::Tanh) => ("nn.Tanh", vec![]),
        Layer::Activation(Activation::Sigmoid) => ("nn.Sigmoid", vec![]),
    };
    call(class, &arguments)
}

fn window_arguments(window: Window, usual_stride: [usize; 2]) -> impl Iterator<Item = String> {
    let pair = |[height, width]: [usize; 2]| match height == width {
        true => height.to_string(),
        false => format!("({height}, {width})"),
    };
    chain!(
        [format!("kernel_size={}", pair(window.size))],
        keyword("stride", pair(window.stride), &pair(usual_stride)),
        keyword("padding", pair(window.padding), "0"),
    )
}
