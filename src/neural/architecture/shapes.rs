//! Follows the data's shape through the layers, and checks what each layer claims of it.

use super::{ShapedLayer, amending, channels, removing};
use crate::data::Shape;
use crate::diagnostic::{Diagnostic, Fix, Result, Span, Spanned, counted, thousands};
use crate::neural::{Init, Layer, Rank, Window};

pub struct Shapes {
    pub layers: Vec<ShapedLayer>,
    data: Shape,
    /// The fewest inputs that a fold gives.
    narrowest: usize,
    /// The image that an `Input` claims. Only a layer that looks at the image's sides holds it to more than its size.
    claimed_image: Option<Spanned<Shape>>,
}

impl Shapes {
    pub fn new(data: Shape, narrowest: usize) -> Self {
        Self { layers: Vec::new(), data, narrowest, claimed_image: None }
    }

    pub fn output(&self) -> Shape {
        self.layers.last().map_or(self.data, |last| last.output)
    }

    pub fn add(&mut self, &Spanned { value: layer, span }: &Spanned<Layer>) -> Result<()> {
        match layer {
            Layer::Input(claimed) => self.claim(claimed, span)?,
            Layer::Flatten => self.flatten(),
            Layer::Linear { inputs, outputs, init } => {
                if self.any(Layer::has_weights) {
                    self.require_flat("A linear layer", init, span)?;
                }
                self.flatten();
                self.check_inputs(inputs, "input").map_err(|mistake| match init {
                    Init::Torch => self.offer(mistake, span, "Linear", &outputs.to_string()),
                    Init::Glorot => mistake.hint(LEAVE_OUT),
                })?;
                self.push(layer, Shape::Flat(outputs));
            }
            Layer::Conv2d { inputs, outputs, window, init } => {
                let (window, [height, width]) = window.slide(self.require_image("convolution", span)?)?;
                self.check_inputs(inputs, "channel").map_err(|mistake| {
                    self.offer(mistake, span, "Conv2d", &format!("{outputs}, {}", kernel_size(window)))
                })?;
                let output = Shape::Image { channels: outputs, height, width };
                self.push(Layer::Conv2d { inputs, outputs, window, init }, output);
            }
            Layer::MaxPool2d(window) => {
                let (window, [height, width]) = window.slide(self.require_image("pooling", span)?)?;
                let output = Shape::Image { channels: channels(self.output()), height, width };
                self.push(Layer::MaxPool2d(window), output);
            }
            Layer::BatchNorm { inputs, rank, .. } => {
                self.check_claimed_image()?;
                self.check_batch_norm(inputs, rank, span)?;
                self.push(layer, self.output());
            }
            Layer::Activation(_) if !self.any(|layer| layer != Layer::Flatten) => return Err(needs_weights()),
            Layer::Activation(_) | Layer::Dropout { .. } => self.push(layer, self.output()),
            Layer::Softmax => {
                return Err(Diagnostic::new("A softmax can only be the model's last layer.")
                    .hint("Between layers, use an activation such as nn.ReLU()."));
            }
        }
        Ok(())
    }

    fn push(&mut self, layer: Layer, output: Shape) {
        self.layers.push(ShapedLayer { layer, input: self.output(), output });
    }

    fn any(&self, is_wanted: impl Fn(Layer) -> bool) -> bool {
        self.layers.iter().any(|shaped| is_wanted(shaped.layer))
    }

    fn flatten(&mut self) {
        self.claimed_image = None;
        if let image @ Shape::Image { .. } = self.output() {
            self.push(Layer::Flatten, Shape::Flat(image.size()));
        }
    }

    /// A flat shape lays an image out as one row, as a tutorial does before it makes its model.
    fn claim(&mut self, claimed: Shape, span: Option<Span>) -> Result<()> {
        match claimed {
            _ if (self.narrowest, self.data.size()) != (claimed.size(), claimed.size()) => {
                return Err(self.wrong_claim(claimed, span));
            }
            Shape::Flat(_) => self.flatten(),
            Shape::Image { .. } => self.claimed_image = Some(Spanned { value: claimed, span }),
        }
        Ok(())
    }

    fn wrong_claim(&self, claimed: Shape, span: Option<Span>) -> Diagnostic {
        let says = format!("The model's input has the shape {}, but", keras_shape(claimed));
        if let Some(widths) = self.varying_widths() {
            return Diagnostic::new(format!("{says} {widths}.")).hint(LEAVE_OUT);
        }
        let actual =
            keras_shape(if let Shape::Flat(_) = claimed { Shape::Flat(self.data.size()) } else { self.data });
        Diagnostic::new(format!("{says} the data gives {actual}."))
            .hint(LEAVE_OUT)
            .at(span)
            .fix(span.map(|span| Fix::replace(format!("Change to {actual}"), span, &actual)))
    }

    fn check_claimed_image(&self) -> Result<()> {
        let wrong = self.claimed_image.as_ref().filter(|claimed| claimed.value != self.data);
        wrong.map_or(Ok(()), |claimed| Err(self.wrong_claim(claimed.value, claimed.span)))
    }

    /// The height and the width of the image that arrives.
    fn require_image(&self, noun: &str, span: Option<Span>) -> Result<[usize; 2]> {
        let needs = format!("A {noun} needs an image, but");
        match (self.output(), self.data) {
            (Shape::Image { height, width, .. }, _) => self.check_claimed_image().map(|()| [height, width]),
            (_, Shape::Flat(size)) => Err(Diagnostic::new(format!(
                "{needs} the data gives rows of {}.",
                counted(size, "number")
            ))
            .hint("Only mnist() gives images, and only without `select`. For other data, use linear layers.")
            .fix(removing(span, noun))),
            (Shape::Flat(size), ..) => {
                Err(Diagnostic::new(format!("{needs} gets a flat row of {}.", counted(size, "number"))).hint(
                    format!(
                        "Put it before any Flatten or linear layer. An input shape must be {}.",
                        keras_shape(self.data)
                    ),
                ))
            }
        }
    }

    /// `init` tells whose spelling the fix should have.
    fn require_flat(&self, subject: &str, init: Init, span: Option<Span>) -> Result<()> {
        let image @ Shape::Image { channels, height, width } = self.output() else { return Ok(()) };
        let flatten = if init == Init::Torch { "nn.Flatten()" } else { "Flatten()" };
        let before = span.map(|span| Span { end: span.start, ..span });
        let (channels, size) = (counted(channels, "channel"), counted(image.size(), "number"));
        Err(Diagnostic::new(format!(
            "{subject} needs a flat row, but gets {channels} of {height} × {width}."
        ))
        .hint(format!("{flatten} before it makes them one row of {size}."))
        .fix(before.map(|before| Fix::replace(format!("Add {flatten}"), before, format!("{flatten}, ")))))
    }

    fn check_batch_norm(&self, inputs: Option<usize>, rank: Option<Rank>, span: Option<Span>) -> Result<()> {
        let (name, noun) = match self.output() {
            Shape::Flat(_) => ("BatchNorm1d", "input"),
            Shape::Image { .. } => ("BatchNorm2d", "channel"),
        };
        let suited = amending(span, self.call(name, ""));
        match (rank, self.output()) {
            (Some(Rank::Flat), Shape::Image { .. }) => {
                // The width that it claims tells whether it was meant for the channels or for the flat row.
                self.require_flat("nn.BatchNorm1d", Init::Torch, span).map_err(|mistake| match inputs {
                    Some(inputs) if inputs == self.output().size() => mistake,
                    _ => mistake
                        .without_fixes()
                        .hint("nn.BatchNorm2d normalizes an image's channels.")
                        .fix(suited),
                })
            }
            (Some(Rank::Image), Shape::Flat(size)) => Err(Diagnostic::new(format!(
                "nn.BatchNorm2d needs an image, but gets a flat row of {}.",
                counted(size, "number")
            ))
            .hint("nn.BatchNorm1d normalizes the numbers of a flat row.")
            .fix(suited)),
            _ => self.check_inputs(inputs, noun).map_err(|mistake| self.offer(mistake, span, name, "")),
        }
    }

    /// Says how the folds' widths differ, while they do.
    fn varying_widths(&self) -> Option<String> {
        let (least, most) = (self.narrowest, self.data.size());
        (least != most && !self.any(|layer| matches!(layer, Layer::Linear { .. })))
            .then(|| format!("the folds give {least} to {most}, as their categories differ"))
    }

    fn check_inputs(&self, claimed: Option<usize>, noun: &str) -> Result<()> {
        let Some(claimed) = claimed else { return Ok(()) };
        let arriving = channels(self.output());
        let given = match self.varying_widths() {
            Some(widths) => widths,
            None if claimed == arriving => return Ok(()),
            None if self.any(|layer| layer != Layer::Flatten) => {
                format!("the layer before it gives {}", thousands(arriving))
            }
            None => format!("the data gives {}", thousands(arriving)),
        };
        Err(Diagnostic::new(format!("This layer takes {}, but {given}.", counted(claimed, noun))))
    }

    /// Offers PyTorch's layer `name` with the inputs that arrive. `others` are its other required arguments.
    fn offer(&self, mistake: Diagnostic, span: Option<Span>, name: &str, others: &str) -> Diagnostic {
        mistake
            .hint(format!("nn.Lazy{name}({others}) takes however many inputs arrive."))
            .fix(amending(span, self.call(name, others)))
    }

    fn call(&self, name: &str, others: &str) -> String {
        let inputs = channels(self.output());
        match others {
            _ if self.varying_widths().is_some() => format!("nn.Lazy{name}({others})"),
            "" => format!("nn.{name}({inputs})"),
            _ => format!("nn.{name}({inputs}, {others})"),
        }
    }
}

const LEAVE_OUT: &str = "Leave out the input shape, and the layer takes however many inputs arrive.";

pub fn needs_weights() -> Diagnostic {
    Diagnostic::new("A model must begin with a layer that has weights.")
        .hint("Begin with nn.Linear, nn.LazyLinear or Dense.")
}

fn keras_shape(shape: Shape) -> String {
    match shape {
        Shape::Flat(size) => format!("({size},)"),
        Shape::Image { channels, height, width } => format!("({height}, {width}, {channels})"),
    }
}

fn kernel_size(window: Window) -> String {
    let [height, width] = window.size;
    if height == width { height.to_string() } else { format!("({height}, {width})") }
}
