//! Reads `model` and `optimizer`. Whether the network fits the data is not decided here.

use super::field::{Field, fields};
use crate::diagnostic::{Result, Spanned};
use crate::lang::eval::{Call, Kind, Value, default};
use crate::lang::table::Role;
use crate::limits;
use crate::model::{Activation, Init, Optimizer, Part, Rule};

/// Keras's slopes for its `LeakyReLU` layer and its `"leaky_relu"` activation.
const KERAS_LAYER_SLOPE: f32 = 0.3;
const KERAS_ACTIVATION_SLOPE: f32 = 0.2;

pub fn model(field: Field) -> Result<Spanned<Vec<Spanned<Part>>>> {
    let sequential = field.call(Role::Model).map_err(|mistake| match field.value.call(Role::Layer) {
        Some(layer) => field.offering(&format!("nn.Sequential({layer})"), mistake),
        None => mistake,
    })?;
    let [arguments] = fields(sequential);
    let layers: Vec<Field> = arguments.items().flat_map(Field::items).collect();
    if layers.len() > limits::LAYERS {
        let message =
            format!("This network has {} layers, and the limit is {}.", layers.len(), limits::LAYERS);
        return Err(field.value.mistake(message).hint("Use fewer layers."));
    }
    let calls: Vec<&Call> = layers.iter().map(|layer| layer.call(Role::Layer)).collect::<Result<_>>()?;
    let flattens = calls.iter().any(|call| call.function.name() == "Flatten");
    let in_keras = calls.iter().any(|call| call.function.name() == "Dense");
    let mut network = Network { parts: Vec::new(), stated_width: None, flattens, in_keras };
    for (layer, call) in layers.iter().zip(calls) {
        network.add(layer.value, call)?;
    }
    if !network.has_weights() {
        return Err(field.value.mistake("This network has no layer with weights to train.".into())
            .hint("List its layers between the brackets, as in nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.LazyLinear(3))."));
    }
    Ok(field.value.spanned(network.parts))
}

struct Network {
    parts: Vec<Spanned<Part>>,
    /// What an `Input` or an `input_shape` says of the first layer with weights.
    stated_width: Option<usize>,
    flattens: bool,
    in_keras: bool,
}

impl Network {
    fn has_weights(&self) -> bool {
        self.parts.iter().any(|part| matches!(part.value, Part::Linear { .. }))
    }

    fn add(&mut self, layer: &Value, call: &Call) -> Result<()> {
        let part = match call.function.name() {
            "Linear" => {
                let [inputs, outputs] = fields(call);
                Some(self.linear(Some(inputs.at_least(1)?), outputs, Init::Torch)?)
            }
            "LazyLinear" => Some(self.linear(None, fields::<1>(call)[0], Init::Torch)?),
            "Dense" => {
                let [units, activation, _, _, _, input_shape] = fields(call);
                let inputs = input_shape.optional(|shape| self.width(shape))?;
                let linear = self.linear(inputs, units, Init::Glorot)?;
                self.parts.push(layer.spanned(linear));
                activation.optional(named_activation)?.flatten()
            }
            "Input" | "Flatten" => {
                let [shape] = fields(call);
                let width = shape.optional(|shape| self.width(shape))?;
                if width.is_some() && (self.stated_width.is_some() || !self.parts.is_empty()) {
                    return Err(layer
                        .mistake(format!("{} must come first.", layer.brief()))
                        .hint("It states the width of the data."));
                }
                self.stated_width = self.stated_width.or(width);
                None
            }
            "Activation" => named_activation(fields::<1>(call)[0])?,
            "Softmax" => {
                let [dim] = fields(call);
                if !matches!(dim.value.kind, Kind::None | Kind::Int(1 | -1)) {
                    return Err(dim.offering("1", dim.must_be("1 or -1")));
                }
                Some(Part::Softmax)
            }
            "LeakyReLU" => {
                let keras_default = self.in_keras && !call.from_torch && call.arguments[0].written.is_none();
                let negative_slope =
                    if keras_default { KERAS_LAYER_SLOPE } else { fields::<1>(call)[0].number()? as f32 };
                Some(Part::Activation(Activation::LeakyRelu { negative_slope }))
            }
            name => activation(&name.to_lowercase()),
        };
        self.parts.extend(part.map(|part| layer.spanned(part)));
        Ok(())
    }

    fn linear(&mut self, inputs: Option<usize>, outputs: Field, init: Init) -> Result<Part> {
        let stated = self.stated_width.take();
        Ok(Part::Linear { inputs: inputs.or(stated), outputs: outputs.at_least(1)?, init })
    }

    /// The numbers in a row of this shape.
    fn width(&self, shape: Field) -> Result<usize> {
        let sides: Vec<usize> = shape.items().map(|side| side.at_least(1)).collect::<Result<_>>()?;
        let width = sides.iter().try_fold(1u32, |width, &side| width.checked_mul(side as u32));
        let width = width.filter(|_| sides.len() == 1 || sides.len() > 1 && self.flattens);
        width.map(|width| width as usize).ok_or_else(|| shape.must_be("one width, such as (784,)"))
    }
}

fn named_activation(field: Field) -> Result<Option<Part>> {
    field.word().map(activation)
}

/// `"linear"` is no activation at all.
fn activation(name: &str) -> Option<Part> {
    Some(Part::Activation(match name {
        "relu" => Activation::Relu,
        "leaky_relu" => Activation::LeakyRelu { negative_slope: KERAS_ACTIVATION_SLOPE },
        "gelu" => Activation::Gelu,
        "tanh" => Activation::Tanh,
        "sigmoid" => Activation::Sigmoid,
        "softmax" => return Some(Part::Softmax),
        _ => return None,
    }))
}

pub fn optimizer(field: Field) -> Result<Optimizer> {
    if let Some(source) = field.text().ok().and_then(named_optimizer) {
        return default(source).map_or_else(
            || Err(field.must_be("an optimizer")),
            |value| optimizer(Field { value: &value, ..field }),
        );
    }
    let call = field.call(Role::Optimizer)?;
    let [lr, _, _, weight_decay] = fields(call);
    let rule = if call.function.name() == "SGD" { sgd(call)? } else { adam(call)? };
    Ok(Optimizer { lr: lr.not_negative()?, weight_decay: weight_decay.not_negative()?, rule })
}

/// Keras takes an optimizer by name, with Keras's own learning rate.
pub fn named_optimizer(name: &str) -> Option<&'static str> {
    match name.to_lowercase().as_str() {
        "adam" => Some("Adam(lr=0.001)"),
        "adamw" => Some("AdamW(lr=0.001)"),
        "sgd" => Some("SGD(lr=0.01)"),
        _ => None,
    }
}

fn sgd(call: &Call) -> Result<Rule> {
    let [_, momentum, damping, _, looks_ahead] = fields(call);
    let (momentum, dampening, nesterov) =
        (momentum.not_negative()?, damping.not_negative()?, looks_ahead.flag()?);
    if dampening > 1.0 {
        return Err(damping.must_be("between 0 and 1"));
    }
    if nesterov && (momentum == 0.0 || dampening != 0.0) {
        let message = format!("nesterov=True cannot go with momentum={momentum} and dampening={dampening}.");
        return Err(looks_ahead
            .value
            .mistake(message)
            .hint("It needs a momentum, such as 0.9, and no dampening."));
    }
    Ok(Rule::Sgd { momentum, dampening, nesterov })
}

fn adam(call: &Call) -> Result<Rule> {
    let [_, betas, eps] = fields(call);
    let rates: Vec<f64> = betas.items().map(Field::number).collect::<Result<_>>()?;
    match rates[..] {
        [first, second] if rates.iter().all(|rate| (0.0..1.0).contains(rate)) => Ok(Rule::Adam {
            betas: (first, second),
            eps: eps.not_negative()?,
            decoupled: call.function.name() == "AdamW",
        }),
        _ => Err(betas.must_be("two numbers from 0 to just under 1")),
    }
}
