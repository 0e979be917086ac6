//! Reads one layer's own arguments, in PyTorch's terms or in Keras's.

use super::field::{Field, named};
use crate::diagnostic::{Diagnostic, Result};
use crate::limits;
use crate::neural::{Activation, Init, Layer, Rank, Window};
use crate::settings::eval::{Call, Kind, Value};

/// Keras's slopes for its `LeakyReLU` layer and its `"leaky_relu"` activation.
const KERAS_LAYER_SLOPE: f32 = 0.3;
const KERAS_ACTIVATION_SLOPE: f32 = 0.2;

/// `None` for a call that changes no number. `in_keras` says whose default a name of both libraries has.
pub fn layer(value: &Value, call: &Call, in_keras: bool) -> Result<Option<Layer>> {
    let name = call.function.name();
    if call.from_torch && matches!(name, "Conv2D" | "MaxPool2D") {
        let message = format!("{name} is Keras's layer, and takes other arguments than PyTorch's.");
        return Err(value.mistake(message).hint(format!("PyTorch's is nn.{}.", name.replace("2D", "2d"))));
    }
    named(call, "data_format").map(|format| format.optional(Field::word)).transpose()?;
    // A Lazy layer has the parameters of its namesake, less the first.
    let claimed = ["in_features", "in_channels", "num_features"].iter().find_map(|name| named(call, name));
    let inputs = claimed.map(|inputs| inputs.at_least(1)).transpose()?;
    let arguments: Vec<Field> = Field::all(call).skip(usize::from(claimed.is_some())).collect();
    Ok(Some(match (name.trim_start_matches("Lazy"), &arguments[..]) {
        ("Input", _) => return Ok(None),
        ("Flatten", _) => Layer::Flatten,
        ("Linear", [outputs, ..]) => {
            Layer::Linear { inputs, outputs: outputs.at_least(1)?, init: Init::Torch }
        }
        ("Dense", [units, ..]) => Layer::Linear { inputs, outputs: units.at_least(1)?, init: Init::Glorot },
        (name @ ("Conv2d" | "Conv2D"), &[outputs, size, stride, padding, ..]) => {
            let init = if name == "Conv2d" { Init::Torch } else { Init::Glorot };
            let (outputs, window) = (outputs.at_least(1)?, window(size, pair(stride, 1)?, padding)?);
            if init == Init::Torch && window.same && window.stride != [1, 1] {
                let mistake = padding.value.mistake("PyTorch has no padding=\"same\" with a stride.".into());
                return Err(mistake.hint("Give the padding as a number, as in padding=1."));
            }
            Layer::Conv2d { inputs, outputs, window, init }
        }
        ("MaxPool2d" | "MaxPool2D" | "MaxPooling2D", &[size, stride, padding, ..]) => {
            let stride = stride.optional(|stride| pair(stride, 1))?.unwrap_or(pair(size, 1)?);
            let window = window(size, stride, padding)?;
            if (0..2).any(|axis| window.padding[axis] > window.size[axis] / 2) {
                return Err(padding.must_be("at most half the window's size"));
            }
            Layer::MaxPool2d(window)
        }
        (name @ ("BatchNorm1d" | "BatchNorm2d"), [eps, momentum, ..]) => {
            let rank = Some(if name == "BatchNorm1d" { Rank::Flat } else { Rank::Image });
            Layer::BatchNorm { inputs, rank, eps: eps.positive()?, momentum: momentum.share()? }
        }
        ("BatchNormalization", [_, momentum, epsilon, ..]) => Layer::BatchNorm {
            inputs,
            rank: None,
            eps: epsilon.positive()?,
            momentum: 1.0 - momentum.share()?,
        },
        ("Dropout", &[p, inplace, ..]) => {
            // Keras's second argument is a shape, which must not pass for PyTorch's `inplace`.
            inplace.flag()?;
            Layer::Dropout { p: probability(p)? }
        }
        ("Activation", &[name, ..]) => return named_activation(name),
        ("Softmax", [dim]) => {
            if !matches!(dim.value.kind, Kind::None | Kind::Int(1 | -1)) {
                return Err(dim.offering("1", dim.must_be("1 or -1")));
            }
            Layer::Softmax
        }
        ("LeakyReLU", [slope, inplace]) => {
            inplace.flag()?;
            let keras_default = in_keras && !call.from_torch && call.arguments[0].written.is_none();
            let negative_slope = if keras_default { KERAS_LAYER_SLOPE } else { slope.number()? as f32 };
            Layer::Activation(Activation::LeakyRelu { negative_slope })
        }
        ("ReLU", [inplace]) => {
            // Keras's first argument is a maximum, which must not pass for PyTorch's `inplace`.
            inplace.flag().map_err(|mistake| mistake.hint("A ReLU here has no maximum. Write ReLU()."))?;
            Layer::Activation(Activation::Relu)
        }
        (name, _) => activation(&name.to_lowercase()).map_err(|mistake| mistake.at(value.span))?,
    }))
}

fn probability(field: Field) -> Result<f64> {
    field.below_one().map_err(|mistake| match field.integer() {
        Ok(percent @ 2..100) => field.offering(&(percent as f64 / 100.0).to_string(), mistake),
        _ => mistake,
    })
}

fn window(size: Field, stride: [usize; 2], padding: Field) -> Result<Window> {
    let window = Window { size: pair(size, 1)?, stride, padding: [0, 0], same: false };
    let takes_words = !padding.slot.takes.words().is_empty();
    // PyTorch's default is a number. Keras's is a word, and it takes nothing else.
    if takes_words && (padding.text().is_ok() || padding.slot.default != "0") {
        Ok(Window { same: padding.word()? == "same", ..window })
    } else {
        Ok(Window { padding: pair(padding, 0)?, ..window })
    }
}

/// A height and a width, which one number gives both of.
fn pair(field: Field, least: usize) -> Result<[usize; 2]> {
    let sides: Vec<usize> =
        field.items().map(|side| side.between(least, limits::WINDOW_SIDE)).collect::<Result<_>>()?;
    match sides[..] {
        [both] => Ok([both, both]),
        [height, width] => Ok([height, width]),
        _ => Err(field.must_be("one number or two")),
    }
}

/// `"linear"` is no activation at all.
pub fn named_activation(field: Field) -> Result<Option<Layer>> {
    Some(field.word()?).filter(|&name| name != "linear").map(activation).transpose()
}

fn activation(name: &str) -> Result<Layer> {
    Ok(Layer::Activation(match name {
        "relu" => Activation::Relu,
        "leaky_relu" => Activation::LeakyRelu { negative_slope: KERAS_ACTIVATION_SLOPE },
        "gelu" => Activation::Gelu,
        "tanh" => Activation::Tanh,
        "sigmoid" => Activation::Sigmoid,
        "softmax" => return Ok(Layer::Softmax),
        _ => {
            return Err(Diagnostic::new(format!("foldlab cannot train `{name}`.")).hint("Use another layer."));
        }
    }))
}
