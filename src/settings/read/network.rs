//! Reads `model`. Whether the network fits the data is not decided here.

use super::field::{Field, fields};
use crate::diagnostic::{Diagnostic, Edit, Fix, Result, Spanned};
use crate::limits;
use crate::neural::{Activation, Init, Layer};
use crate::plan::ModelSettings;
use crate::settings::eval::{Call, Kind, Value};
use crate::settings::syntax::point;
use crate::settings::table::Role;

/// Keras's slopes for its `LeakyReLU` layer and its `"leaky_relu"` activation.
const KERAS_LAYER_SLOPE: f32 = 0.3;
const KERAS_ACTIVATION_SLOPE: f32 = 0.2;

pub fn model(field: Field) -> Result<Spanned<ModelSettings>> {
    let sequential = field.call(Role::Model).map_err(|mistake| match field.value.call(Role::Layer) {
        Some(_) => mistake.fix(field.value.span.map(|span| Fix {
            label: "Put it in nn.Sequential(...)".into(),
            edits: vec![
                Edit::Replace(point(span.start), "nn.Sequential(".into()),
                Edit::Replace(point(span.end), ")".into()),
            ],
        })),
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
    Ok(field.value.spanned(ModelSettings::Network(network.parts)))
}

struct Network {
    parts: Vec<Spanned<Layer>>,
    /// What an `Input` or an `input_shape` says of the first layer with weights.
    stated_width: Option<usize>,
    flattens: bool,
    in_keras: bool,
}

impl Network {
    fn has_weights(&self) -> bool {
        self.parts.iter().any(|part| matches!(part.value, Layer::Linear { .. }))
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
                let part = activation.optional(named_activation)?.flatten();
                self.parts.extend(part.map(|value| Spanned { value, span: call.arguments[1].written }));
                None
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
                Some(Layer::Softmax)
            }
            "LeakyReLU" => {
                fields::<2>(call)[1].flag()?;
                let keras_default = self.in_keras && !call.from_torch && call.arguments[0].written.is_none();
                let negative_slope =
                    if keras_default { KERAS_LAYER_SLOPE } else { fields::<1>(call)[0].number()? as f32 };
                Some(Layer::Activation(Activation::LeakyRelu { negative_slope }))
            }
            "ReLU" => {
                // Keras's first argument is a ceiling, which must not pass for PyTorch's `inplace`.
                let [inplace] = fields(call);
                inplace
                    .flag()
                    .map_err(|mistake| mistake.hint("A ReLU here has no ceiling. Write ReLU()."))?;
                Some(activation("relu")?)
            }
            name => Some(activation(&name.to_lowercase()).map_err(|mistake| mistake.at(layer.span))?),
        };
        self.parts.extend(part.map(|part| layer.spanned(part)));
        Ok(())
    }

    fn linear(&mut self, inputs: Option<usize>, outputs: Field, init: Init) -> Result<Layer> {
        let stated = self.stated_width.take();
        Ok(Layer::Linear { inputs: inputs.or(stated), outputs: outputs.at_least(1)?, init })
    }

    /// The numbers in a row of this shape.
    fn width(&self, shape: Field) -> Result<usize> {
        let sides: Vec<usize> = shape.items().map(|side| side.at_least(1)).collect::<Result<_>>()?;
        let width = sides.iter().try_fold(1u32, |width, &side| width.checked_mul(side as u32));
        let width = width.filter(|_| sides.len() == 1 || sides.len() > 1 && self.flattens);
        width.map(|width| width as usize).ok_or_else(|| shape.must_be("one width, such as (784,)"))
    }
}

/// `"linear"` is no activation at all.
fn named_activation(field: Field) -> Result<Option<Layer>> {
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

#[cfg(test)]
mod tests {
    use crate::settings::parse;
    use crate::settings::table::{Role, function};

    #[test]
    fn every_layer_and_activation_in_the_table_becomes_a_part() {
        let added = |layer: &str| {
            let settings = parse(&format!("data = blobs()\nmodel = Sequential([{layer}, Dense(3)])"));
            let settings = settings.unwrap_or_else(|mistakes| panic!("{layer}: {mistakes:?}"));
            settings.candidates[0].network().unwrap().value.len() - 1
        };
        for layer in Role::Layer.functions().filter(|layer| layer.name() != "Activation") {
            let required = layer.parameters.iter().filter(|slot| slot.default.is_empty()).count();
            let only_states_a_shape = matches!(layer.name(), "Input" | "Flatten");
            let call = format!("{}({})", layer.spelling, "2, ".repeat(required));
            assert_eq!(added(&call), usize::from(!only_states_a_shape), "{call}");
        }
        for word in function("Activation").unwrap().parameters[0].takes.words() {
            assert_eq!(added(&format!("Activation('{word}')")), usize::from(word != "linear"), "{word}");
        }
    }
}
