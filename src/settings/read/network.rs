//! Reads a `Sequential`. Whether the network fits the data is not decided here.

use super::field::{Field, fields, named};
use super::layer;
use crate::data::Shape;
use crate::diagnostic::{Result, Spanned};
use crate::limits;
use crate::neural::Layer;
use crate::settings::eval::{Call, Kind, Value};
use crate::settings::table::Role;

pub fn network(field: Field, sequential: &Call) -> Result<Vec<Spanned<Layer>>> {
    let [arguments] = fields(sequential);
    let layers: Vec<Field> = arguments.items().flat_map(Field::items).collect();
    if layers.len() > limits::LAYERS {
        let message =
            format!("This network has {} layers, and the limit is {}.", layers.len(), limits::LAYERS);
        return Err(field.value.mistake(message).hint("Use fewer layers."));
    }
    let calls: Vec<&Call> = layers.iter().map(|layer| layer.call(Role::Layer)).collect::<Result<_>>()?;
    let has = |names: &[&str]| calls.iter().any(|call| names.contains(&call.function.name()));
    let mut network = LayerList {
        layers: Vec::new(),
        takes_images: has(&["Flatten", "Conv2D", "Conv2d", "LazyConv2d"]),
        in_keras: has(&["Dense"]),
        lacks_channels: false,
    };
    for (layer, call) in layers.iter().zip(&calls) {
        network.add(layer.value, call)?;
    }
    if !network.layers.iter().any(|layer| matches!(layer.value, Layer::Linear { .. } | Layer::Conv2d { .. }))
    {
        return Err(field.value.mistake("This network has no layer with weights to train.".into())
            .hint("List its layers between the brackets, as in nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.LazyLinear(3))."));
    }
    Ok(network.layers)
}

struct LayerList {
    layers: Vec<Spanned<Layer>>,
    /// Whether a shape may have several sides. Keras would otherwise apply `Dense` to each line of the image.
    takes_images: bool,
    in_keras: bool,
    /// Whether the shape is still one such as (28, 28), whose last side Keras takes for the channels.
    lacks_channels: bool,
}

impl LayerList {
    /// A call of Keras's may be three layers: the input's shape, itself and its activation.
    fn add(&mut self, value: &Value, call: &Call) -> Result<()> {
        let mut layer = layer::layer(value, call, self.in_keras)?;
        if let Some(written) = stated_shape(call) {
            let shape = self.shape(written)?;
            let is_first = self.layers.iter().all(|layer| layer.value == Layer::Flatten);
            match &mut layer {
                Some(Layer::Linear { inputs, .. }) => *inputs = Some(shape.size()),
                _ if is_first => {
                    self.lacks_channels = written.items().count() == 2;
                    self.layers.push(written.value.spanned(Layer::Input(shape)));
                }
                None | Some(Layer::Flatten) => {
                    let mistake = value.mistake(format!("{} must come first.", value.brief()));
                    return Err(mistake.hint("It states the shape of the data."));
                }
                // Keras ignores the input shape of a later layer, and tutorials often repeat it.
                Some(_) => {}
            }
        }
        match layer {
            Some(Layer::BatchNorm { rank: None, .. }) if self.lacks_channels => {
                return Err(value
                    .mistake("Keras would normalize each column of an image that has no channels.".into())
                    .hint("Give the input shape its channels, as in (28, 28, 1), or put Flatten() first."));
            }
            Some(Layer::Flatten | Layer::Conv2d { .. }) => self.lacks_channels = false,
            _ => {}
        }
        self.layers.extend(layer.map(|layer| value.spanned(layer)));
        if let Some(bound) = call.arguments.iter().skip(1).find(|bound| bound.slot.name == "activation") {
            let activation =
                Field { slot: bound.slot, value: &bound.value }.optional(layer::named_activation)?;
            self.layers.extend(activation.flatten().map(|value| Spanned { value, span: bound.written }));
        }
        Ok(())
    }

    /// Keras puts the channels last.
    fn shape(&self, field: Field) -> Result<Shape> {
        let sides: Vec<usize> = field.items().map(|side| side.at_least(1)).collect::<Result<_>>()?;
        let size = sides.iter().try_fold(1u32, |size, &side| size.checked_mul(side as u32));
        match (&sides[..], size) {
            ([_, _, ..], _) if !self.takes_images => Err(field
                .must_be("one width, such as (784,)")
                .hint("An image's shape needs a Flatten() before the first Dense.")),
            ([], _) | (_, None) => Err(field.must_be("the shape of one row")),
            (&[height, width], _) => Ok(Shape::Image { channels: 1, height, width }),
            (&[height, width, channels], _) => Ok(Shape::Image { channels, height, width }),
            (_, Some(size)) => Ok(Shape::Flat(size as usize)),
        }
    }
}

fn stated_shape(call: &Call) -> Option<Field<'_>> {
    let shape = named(call, "input_shape").or_else(|| named(call, "shape"))?;
    match shape.value.kind {
        Kind::None => None,
        // PyTorch's first argument is the dimension to start from.
        Kind::Int(1) if call.from_torch && call.function.name() == "Flatten" => None,
        _ => Some(shape),
    }
}

#[cfg(test)]
mod tests {
    use crate::settings::parse;
    use crate::settings::table::{Role, function};

    #[test]
    fn every_layer_and_activation_in_the_table_is_read() {
        let added = |layer: &str| {
            let settings = parse(&format!("data = blobs()\nmodel = Sequential([{layer}, Dense(3)])"));
            let settings = settings.unwrap_or_else(|mistakes| panic!("{layer}: {mistakes:?}"));
            settings.candidates[0].network().unwrap().value.len() - 1
        };
        for layer in Role::Layer.functions().filter(|layer| layer.name() != "Activation") {
            let required = layer.parameters.iter().filter(|slot| slot.default.is_empty()).count();
            let call = format!("{}({})", layer.spelling, "2, ".repeat(required));
            assert_eq!(added(&call), 1, "{call}");
        }
        for word in function("Activation").unwrap().parameters[0].takes.words() {
            assert_eq!(added(&format!("Activation('{word}')")), usize::from(word != "linear"), "{word}");
        }
    }
}
