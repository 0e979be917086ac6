//! Fits the layers of a `Sequential` to the data, or says where they do not fit.

mod ending;
mod shapes;
mod size;
mod window;

use super::layer::Layer;
use crate::data::Shape;
use crate::diagnostic::{Diagnostic, Edit, Fix, Result, Span, Spanned};
use shapes::Shapes;

/// A network's layers, each with the shape that reaches it.
#[derive(Clone, Debug, PartialEq)]
pub struct Architecture {
    /// Never empty. It has no `Input`, and has a `Flatten` exactly where an image becomes a flat row. A last sigmoid
    /// or softmax is left to the loss, which applies it more exactly.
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
        let left_to_loss = ending::left_to_loss(layers);
        let mut shapes = Shapes::new(widest, narrowest);
        for (_, layer) in layers.iter().enumerate().filter(|&(index, _)| Some(index) != left_to_loss) {
            shapes.add(layer).map_err(|mistake| mistake.at(layer.span))?;
        }
        let loss = ending::loss(layers, shapes.output(), classes)?;
        Ok(Self { layers: shapes.layers, loss })
    }

    pub fn input(&self) -> Shape {
        self.layers[0].input
    }

    pub fn outputs(&self) -> usize {
        self.layers[self.layers.len() - 1].output.size()
    }

    /// Whether one row would give a batch normalization a single value for each channel, which has no variance.
    pub fn needs_two_rows(&self) -> bool {
        let mut normalized =
            self.layers.iter().filter(|shaped| matches!(shaped.layer, Layer::BatchNorm { .. }));
        normalized.any(|shaped| shaped.input.size() == channels(shaped.input))
    }

    /// `rows` are those of a whole batch.
    pub fn check_batch(&self, rows: usize) -> Result<()> {
        if rows != 1 || !self.needs_two_rows() {
            return Ok(());
        }
        Err(Diagnostic::new("Batch normalization needs at least 2 rows in a batch.")
            .hint("Use a larger batch_size, or train on more rows."))
    }
}

/// What a convolution mixes and a batch normalization keeps apart: an image's channels, or a flat row's numbers.
fn channels(shape: Shape) -> usize {
    match shape {
        Shape::Flat(channels) | Shape::Image { channels, .. } => channels,
    }
}

/// The fix that makes a layer this call, and keeps its further arguments.
fn amending(span: Option<Span>, call: String) -> Option<Fix> {
    span.map(|span| Fix { label: format!("Use {call}"), edits: vec![Edit::Amend(span, call)] })
}

fn removing(span: Option<Span>, name: &str) -> Option<Fix> {
    span.map(|span| Fix { label: format!("Remove the {name}"), edits: vec![Edit::Remove(span)] })
}
