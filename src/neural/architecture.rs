//! Fits the layers of a `Sequential` to the data, or says where they do not fit.

use super::layer::{Activation, Init, Layer};
use crate::data::Shape;
use crate::diagnostic::{Diagnostic, Edit, Fix, Result, Spanned, counted, thousands};
use crate::limits;
use std::ops::RangeInclusive;

const SIGMOID: Layer = Layer::Activation(Activation::Sigmoid);

/// A network's layers, each with the shape that reaches it.
#[derive(Clone, Debug, PartialEq)]
pub struct Architecture {
    /// Never empty. A `Flatten` is added where an image reaches a linear layer. A last sigmoid or softmax is left
    /// to the loss, which applies it more exactly.
    pub layers: Vec<ShapedLayer>,
    pub loss: Loss,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapedLayer {
    pub layer: Layer,
    pub input: Shape,
    pub output: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    /// Softmax over one output for each class.
    CrossEntropy,
    /// A sigmoid on a single output, for two classes.
    BinaryCrossEntropy,
    SquaredError,
}

impl Architecture {
    /// `classes` is `None` for a regression.
    pub fn new(layers: &[Spanned<Layer>], input: Shape, classes: Option<usize>) -> Result<Self> {
        Self::for_folds(layers, input, input.size(), classes)
    }

    /// For the widest of some folds, checked against the narrowest too.
    pub fn for_folds(
        layers: &[Spanned<Layer>],
        widest: Shape,
        narrowest: usize,
        classes: Option<usize>,
    ) -> Result<Self> {
        let mut shaped: Vec<ShapedLayer> = Vec::new();
        let mut last_linear = None;
        let squash = layers.last().filter(|last| matches!(last.value, Layer::Softmax | SIGMOID));
        for part in &layers[..layers.len() - usize::from(squash.is_some())] {
            let mut input = shaped.last().map_or(widest, |last| last.output);
            let output = match part.value {
                Layer::Linear { outputs, .. } => {
                    let least = if last_linear.is_none() { narrowest } else { input.size() };
                    check_inputs(part, &(least..=input.size()), last_linear.is_none())?;
                    if let Shape::Image { .. } = input {
                        let output = Shape::Flat(input.size());
                        shaped.push(ShapedLayer { layer: Layer::Flatten, input, output });
                        input = output;
                    }
                    last_linear = Some(part);
                    Shape::Flat(outputs)
                }
                Layer::Activation(_) if last_linear.is_some() => input,
                Layer::Softmax => {
                    return Err(Diagnostic::new("A softmax can only be the model's last part.")
                        .hint("Between layers, use an activation such as nn.ReLU().")
                        .at(part.span));
                }
                _ => return Err(needs_linear().at(part.span)),
            };
            shaped.push(ShapedLayer { layer: part.value, input, output });
        }
        let (last, part) = shaped.last().zip(last_linear).ok_or_else(needs_linear)?;
        let loss = loss_for(last.output.size(), classes)
            .map_err(|mistake| offer(mistake, part, classes.unwrap_or(1)).at(part.span))?;
        let mut ending = layers.iter().rev().take_while(|part| !matches!(part.value, Layer::Linear { .. }));
        ending.try_for_each(|part| check_ending(part, loss))?;
        Ok(Self { layers: shaped, loss })
    }

    /// Refuses a network that is too large for the page. `layers` are those that it was made from.
    pub fn check_size(&self, layers: &[Spanned<Layer>]) -> Result<()> {
        let written = layers.iter().filter(|part| matches!(part.value, Layer::Linear { .. }));
        let shaped = self.layers.iter().filter(|shaped| shaped.weights() > 0.0);
        let mut weights = 0.0;
        for (index, (layer, part)) in shaped.zip(written).enumerate() {
            weights += layer.weights();
            check_size(weights, index + 1).map_err(|mistake| mistake.at(part.span))?;
        }
        Ok(())
    }

    pub fn input(&self) -> Shape {
        self.layers[0].input
    }

    pub fn outputs(&self) -> usize {
        self.layers[self.layers.len() - 1].output.size()
    }
}

/// Counts are floats, because they can pass any integer type.
impl ShapedLayer {
    /// With the biases.
    pub fn weights(&self) -> f64 {
        match self.layer {
            Layer::Linear { outputs, .. } => (self.input.size() as f64 + 1.0) * outputs as f64,
            _ => 0.0,
        }
    }

    /// For one row's way forward.
    pub fn multiplications(&self) -> f64 {
        self.weights().max(self.input.size() as f64)
    }
}

/// Refuses an activation after the last layer that would not do what it says.
fn check_ending(part: &Spanned<Layer>, loss: Loss) -> Result<()> {
    let name = match part.value {
        Layer::Softmax => "softmax",
        SIGMOID => "sigmoid",
        Layer::Activation(Activation::Relu) => "ReLU",
        Layer::Activation(Activation::Gelu) => "GELU",
        Layer::Activation(Activation::Tanh) => "tanh",
        _ => return Ok(()),
    };
    let (message, hint) = match (loss, part.value) {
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
    let fix =
        part.span.map(|span| Fix { label: format!("Remove the {name}"), edits: vec![Edit::Remove(span)] });
    Err(Diagnostic::new(message).hint(hint).at(part.span).fix(fix))
}

fn needs_linear() -> Diagnostic {
    Diagnostic::new("A model must begin with a layer that has weights.")
        .hint("Begin with nn.Linear, nn.LazyLinear or Dense.")
}

fn check_inputs(part: &Spanned<Layer>, arriving: &RangeInclusive<usize>, is_first: bool) -> Result<()> {
    let Layer::Linear { inputs: Some(claimed), outputs, init } = part.value else { return Ok(()) };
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
fn offer(mistake: Diagnostic, part: &Spanned<Layer>, outputs: usize) -> Diagnostic {
    let (Layer::Linear { inputs, init, .. }, Some(span)) = (part.value, part.span) else { return mistake };
    let layer = match (init, inputs) {
        (Init::Torch, Some(inputs)) => format!("nn.Linear({inputs}, {outputs})"),
        (Init::Torch, None) => format!("nn.LazyLinear({outputs})"),
        (Init::Glorot, _) => format!("Dense({outputs})"),
    };
    mistake.fix(Fix { label: format!("Use {layer}"), edits: vec![Edit::Amend(span, layer)] })
}
