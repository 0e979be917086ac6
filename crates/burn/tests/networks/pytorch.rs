//! Every layer, loss and optimizer against what `record.py` recorded.

use super::*;
use foldlab_burn::Autodiff;
use serde_json::{Value, from_value};

pub const TRAINING_ROWS: usize = 13;

fn recorded() -> impl Iterator<Item = Value> {
    include_str!("pytorch.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

pub fn case_named(name: &str) -> Case {
    case(&recorded().find(|one| one["name"] == name).unwrap())
}

fn case(recorded: &Value) -> Case {
    let shape = |index: usize| match from_value::<Vec<usize>>(recorded["shapes"][index].clone()).unwrap()[..]
    {
        [channels, height, width] => Shape::Image { channels, height, width },
        ref flat => Shape::Flat(flat[0]),
    };
    let layers = recorded["layers"].as_array().unwrap().iter().enumerate();
    let layers =
        layers.map(|(at, call)| ShapedLayer { layer: layer(call), input: shape(at), output: shape(at + 1) });
    let loss = match recorded["loss"].as_str().unwrap() {
        "classes" => Loss::CrossEntropy,
        "binary" => Loss::BinaryCrossEntropy,
        _ => Loss::SquaredError,
    };
    Case {
        architecture: Architecture { layers: layers.collect(), loss },
        optimizer: optimizer(&recorded["optimizer"]),
        batch_size: from_value(recorded["batch_size"].clone()).unwrap(),
        rows: 16,
        has_pixels: true,
    }
}

fn layer(call: &Value) -> Layer {
    let number = |name: &str| call[1][name].as_f64().unwrap();
    let pair = |name: &str| from_value(call[1][name].clone()).unwrap();
    let window = || Window {
        size: pair("kernel_size"),
        stride: pair("stride"),
        padding: pair("padding"),
        same: false,
    };
    let init = if call[1]["glorot"] == true { Init::Glorot } else { Init::Torch };
    match call[0].as_str().unwrap() {
        "Linear" => Layer::Linear { inputs: None, outputs: number("outputs") as usize, init },
        "Conv2d" => {
            Layer::Conv2d { inputs: None, outputs: number("outputs") as usize, window: window(), init }
        }
        "MaxPool2d" => Layer::MaxPool2d(window()),
        "BatchNorm" => {
            Layer::BatchNorm { inputs: None, rank: None, eps: number("eps"), momentum: number("momentum") }
        }
        "Dropout" => Layer::Dropout { p: number("p") },
        "Flatten" => Layer::Flatten,
        "ReLU" => Layer::Activation(Activation::Relu),
        "LeakyReLU" => {
            Layer::Activation(Activation::LeakyRelu { negative_slope: number("negative_slope") as f32 })
        }
        "GELU" => Layer::Activation(Activation::Gelu),
        "Tanh" => Layer::Activation(Activation::Tanh),
        "Sigmoid" => Layer::Activation(Activation::Sigmoid),
        other => panic!("no layer is called {other}"),
    }
}

fn optimizer(call: &Value) -> Optimizer {
    let number = |name: &str| call[1][name].as_f64().unwrap();
    let is = |name: &str| call[1][name] == true;
    let rule = match call[0].as_str().unwrap() {
        "SGD" => Rule::Sgd {
            momentum: number("momentum"),
            dampening: number("dampening"),
            nesterov: is("nesterov"),
        },
        "RMSprop" => Rule::RmsProp {
            alpha: number("alpha"),
            eps: number("eps"),
            momentum: number("momentum"),
            centered: is("centered"),
        },
        name => Rule::Adam {
            betas: from_value(call[1]["betas"].clone()).unwrap(),
            eps: number("eps"),
            decoupled: name == "AdamW",
        },
    };
    Optimizer { lr: number("lr"), weight_decay: number("weight_decay"), rule }
}

#[test]
fn every_layer_loss_and_optimizer_learns_as_in_pytorch() {
    for recorded in recorded() {
        let name = recorded["name"].as_str().unwrap();
        let learned = &case(&recorded).train(&Autodiff::ndarray(), &[TRAINING_ROWS])[0];
        assert_close(&learned.losses, &from_value::<Vec<_>>(recorded["losses"].clone()).unwrap(), name);
        assert_close(&learned.outputs, &from_value::<Vec<_>>(recorded["outputs"].clone()).unwrap(), name);
    }
}
