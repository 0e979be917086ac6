//! Fits the parts of a `Sequential` to the data, or says where they do not fit.

use super::network::{Layer, Loss, Network};
use super::spec::{Activation, Init, Part};
use crate::diagnostic::{Diagnostic, Edit, Fix, Result, Spanned, counted, thousands};
use crate::limits;
use std::ops::RangeInclusive;

const SIGMOID: Part = Part::Activation(Activation::Sigmoid);

impl Network {
    /// `inputs` runs from the narrowest round to the widest, and `classes` is `None` for a regression.
    pub fn assemble(
        parts: &[Spanned<Part>],
        inputs: RangeInclusive<usize>,
        classes: Option<usize>,
    ) -> Result<Self> {
        let (layers, loss) = Self::layers(parts, inputs, classes)?;
        let linears = parts.iter().filter(|part| matches!(part.value, Part::Linear { .. }));
        let mut weights = 0.0;
        for (index, (layer, part)) in layers.iter().zip(linears).enumerate() {
            weights += (layer.inputs as f64 + 1.0) * layer.outputs as f64;
            check_size(weights, index + 1).map_err(|mistake| mistake.at(part.span))?;
        }
        Ok(Self::new(layers, loss))
    }

    /// What `assemble` lays out, however large it is.
    pub fn layers(
        parts: &[Spanned<Part>],
        inputs: RangeInclusive<usize>,
        classes: Option<usize>,
    ) -> Result<(Vec<Layer>, Loss)> {
        let mut layers: Vec<Layer> = Vec::new();
        let mut last_linear = None;
        // A final sigmoid or softmax is left to the loss, which applies it more exactly.
        let squash = parts.last().filter(|last| matches!(last.value, Part::Softmax | SIGMOID));
        for part in &parts[..parts.len() - usize::from(squash.is_some())] {
            let previous = layers.last_mut();
            match (part.value, previous) {
                (Part::Linear { outputs, init, .. }, previous) => {
                    let arriving = previous.map_or(inputs.clone(), |layer| layer.outputs..=layer.outputs);
                    check_inputs(part, &arriving, layers.is_empty())?;
                    layers.push(Layer::new(*arriving.end(), outputs, init, Vec::new()));
                    last_linear = Some(part);
                }
                (Part::Activation(activation), Some(layer)) => layer.activations.push(activation),
                (Part::Activation(_), None) => return Err(needs_linear().at(part.span)),
                (Part::Softmax, _) => {
                    return Err(Diagnostic::new("A softmax can only be the model's last part.")
                        .hint("Between layers, use an activation such as nn.ReLU().")
                        .at(part.span));
                }
            }
        }
        let (last, part) = layers.last().zip(last_linear).ok_or_else(needs_linear)?;
        let loss = loss_for(last.outputs, classes)
            .map_err(|mistake| offer(mistake, part, classes.unwrap_or(1)).at(part.span))?;
        let mut ending = parts.iter().rev().take_while(|part| !matches!(part.value, Part::Linear { .. }));
        ending.try_for_each(|part| check_ending(part, loss))?;
        Ok((layers, loss))
    }
}

/// Refuses an activation after the last layer that would not do what it says.
fn check_ending(part: &Spanned<Part>, loss: Loss) -> Result<()> {
    let name = match part.value {
        Part::Softmax => "softmax",
        SIGMOID => "sigmoid",
        Part::Activation(Activation::Relu) => "ReLU",
        Part::Activation(Activation::Gelu) => "GELU",
        Part::Activation(Activation::Tanh) => "tanh",
        Part::Activation(Activation::LeakyRelu { .. }) | Part::Linear { .. } => return Ok(()),
    };
    let (message, hint) = match (loss, part.value) {
        (Loss::SquaredError, _) => (
            format!("A regression cannot end in a {name}."),
            "The network predicts the target standardized, so its output must be free to take any value.",
        ),
        (Loss::BinaryCrossEntropy, Part::Softmax) => (
            "A softmax of one output is always 1.".into(),
            "One output takes a sigmoid. Without a last activation, foldlab applies that.",
        ),
        (Loss::CrossEntropy, SIGMOID) => (
            "Sigmoids of several outputs do not give probabilities that add up to 1.".into(),
            "One output for each class takes a softmax. Without a last activation, foldlab applies that.",
        ),
        _ => return Ok(()),
    };
    let fix =
        part.span.map(|span| Fix { label: format!("Remove the {name}"), edits: vec![Edit::Remove(span)] });
    Err(Diagnostic::new(message).hint(hint).at(part.span).fix(fix))
}

fn needs_linear() -> Diagnostic {
    Diagnostic::new("A model must begin with a layer that has weights.")
        .hint("Begin with nn.Linear, nn.LazyLinear or Dense.")
}

fn check_inputs(part: &Spanned<Part>, arriving: &RangeInclusive<usize>, is_first: bool) -> Result<()> {
    let Part::Linear { inputs: Some(claimed), outputs, init } = part.value else { return Ok(()) };
    let (&least, &most) = (arriving.start(), arriving.end());
    if least == claimed && most == claimed {
        return Ok(());
    }
    let takes = format!("This layer takes {}, but", counted(claimed, "input"));
    let message = match (is_first, least == most) {
        (false, _) => format!("{takes} the layer before it gives {}.", thousands(most)),
        (true, true) => format!("{takes} the data gives {}.", thousands(most)),
        (true, false) => format!("{takes} the rounds give {least} to {most}, as their categories differ."),
    };
    let mistake = Diagnostic::new(message).at(part.span);
    Err(match (init, part.span) {
        (Init::Torch, Some(span)) => {
            let lazy = format!("nn.LazyLinear({outputs})");
            let exact = if least == most { format!("nn.Linear({most}, {outputs})") } else { lazy.clone() };
            let hint = format!("{lazy} takes however many inputs arrive.");
            mistake
                .hint(hint)
                .fix(Fix { label: format!("Use {exact}"), edits: vec![Edit::Amend(span, exact)] })
        }
        _ => mistake.hint("Leave out the input shape, and the layer takes however many inputs arrive."),
    })
}

fn check_size(weights: f64, layers: usize) -> Result<()> {
    let (most, noun) = match () {
        () if weights > limits::WEIGHTS as f64 => (limits::WEIGHTS, "weight"),
        () if layers > limits::LAYERS => (limits::LAYERS, "layer"),
        () => return Ok(()),
    };
    Err(Diagnostic::too_large(format!(
        "This layer takes the model past the limit of {}.",
        counted(most, noun)
    ))
    .hint("Use narrower layers, or fewer."))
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

/// Offers the layer again with the right number of outputs.
fn offer(mistake: Diagnostic, part: &Spanned<Part>, outputs: usize) -> Diagnostic {
    let (Part::Linear { inputs, init, .. }, Some(span)) = (part.value, part.span) else { return mistake };
    let layer = match (init, inputs) {
        (Init::Torch, Some(inputs)) => format!("nn.Linear({inputs}, {outputs})"),
        (Init::Torch, None) => format!("nn.LazyLinear({outputs})"),
        (Init::Glorot, _) => format!("Dense({outputs})"),
    };
    mistake.fix(Fix { label: format!("Use {layer}"), edits: vec![Edit::Amend(span, layer)] })
}
