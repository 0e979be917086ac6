//! How a network ends, and the loss that suits that ending and the target.

use super::shapes::needs_weights;
use super::{Loss, amending, removing};
use crate::data::Shape;
use crate::diagnostic::{Diagnostic, Fix, Result, Spanned, counted};
use crate::neural::{Activation, Init, Layer};

const SIGMOID: Layer = Layer::Activation(Activation::Sigmoid);

/// The position of a last sigmoid or softmax, which the loss applies. A `Flatten` after it changes nothing.
pub fn left_to_loss(layers: &[Spanned<Layer>]) -> Option<usize> {
    let last = layers.iter().rposition(|layer| layer.value != Layer::Flatten)?;
    let is_flat =
        layers[..last].iter().any(|layer| matches!(layer.value, Layer::Linear { .. } | Layer::Flatten));
    (layers[last].value == SIGMOID || layers[last].value == Layer::Softmax && is_flat).then_some(last)
}

/// `output` is what the layers give. `classes` is `None` for a regression.
pub fn loss(layers: &[Spanned<Layer>], output: Shape, classes: Option<usize>) -> Result<Loss> {
    let sets_width =
        |layer: &Spanned<Layer>| matches!(layer.value, Layer::Linear { .. } | Layer::Conv2d { .. });
    let last = layers.iter().rposition(sets_width).ok_or_else(needs_weights)?;
    let (last, after) = (&layers[last], &layers[last + 1..]);
    let needed = classes.unwrap_or(1);
    let Shape::Flat(outputs) = output else {
        return Err(Diagnostic::new("The model ends with an image, not with a prediction.")
            .hint(format!(
                "End it with nn.Flatten(), nn.LazyLinear({needed}), or with Flatten(), Dense({needed})."
            ))
            .at(last.span));
    };
    let loss =
        loss_for(outputs, classes).map_err(|mistake| mistake.fix(resized(last, needed)).at(last.span))?;
    after.iter().rev().try_for_each(|layer| check_last(layer, loss))?;
    Ok(loss)
}

fn loss_for(outputs: usize, classes: Option<usize>) -> Result<Loss> {
    let gives = format!("The last layer gives {}, but the target", counted(outputs, "output"));
    match (classes, outputs) {
        (None, 1) => Ok(Loss::SquaredError),
        (Some(2), 1) => Ok(Loss::BinaryCrossEntropy),
        (Some(classes), _) if classes == outputs => Ok(Loss::CrossEntropy),
        (Some(classes), _) => Err(Diagnostic::new(format!("{gives} has {}.", counted(classes, "class")))
            .hint(
                "A classifier ends with one output for each class. For two classes, one output also does.",
            )),
        (None, _) => Err(Diagnostic::new(format!("{gives} is one number.")).hint(
            "A regression ends with one output. If the numbers are classes, say so with category(...).",
        )),
    }
}

/// Refuses what follows the last weights if it would not do what it says.
fn check_last(layer: &Spanned<Layer>, loss: Loss) -> Result<()> {
    let name = match layer.value {
        Layer::Softmax => "softmax",
        SIGMOID => "sigmoid",
        Layer::Activation(Activation::Relu) => "ReLU",
        Layer::Activation(Activation::Gelu) => "GELU",
        Layer::Activation(Activation::Tanh) => "tanh",
        Layer::Dropout { .. } => "dropout",
        _ => return Ok(()),
    };
    let (message, hint) = match (loss, layer.value) {
        (_, Layer::Dropout { .. }) => (
            "A dropout after the last layer with weights would set the predictions themselves to 0.".into(),
            "Put it between two layers with weights, usually after an activation.",
        ),
        (Loss::SquaredError, _) => (
            format!("A regression cannot end in a {name}."),
            "The network predicts the target standardized, so its output must be free to take any value.",
        ),
        (Loss::BinaryCrossEntropy, Layer::Softmax) => (
            "A softmax of one output is always 1.".into(),
            "One output takes a sigmoid. Without a last activation, foldlab applies that.",
        ),
        (Loss::CrossEntropy, SIGMOID) => (
            "Sigmoids of several outputs do not give probabilities that add up to 1.".into(),
            "One output for each class takes a softmax. Without a last activation, foldlab applies that.",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::new(message).hint(hint).at(layer.span).fix(removing(layer.span, name)))
}

/// The fix that gives a linear layer this many outputs.
fn resized(layer: &Spanned<Layer>, outputs: usize) -> Option<Fix> {
    let Layer::Linear { inputs, init, .. } = layer.value else { return None };
    let call = match (init, inputs) {
        (Init::Torch, Some(inputs)) => format!("nn.Linear({inputs}, {outputs})"),
        (Init::Torch, None) => format!("nn.LazyLinear({outputs})"),
        (Init::Glorot, _) => format!("Dense({outputs})"),
    };
    amending(layer.span, call)
}
