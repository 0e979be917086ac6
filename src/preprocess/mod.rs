//! Turns features into a network's inputs. Every statistic comes from a round's training rows.

mod input;
mod rank;
mod scale;

use crate::data::{Features, Target};
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::limits;
use crate::split::TrainingRows;
use input::Inputs;
pub use input::width;
use scale::Scale;

/// `SelectKBest`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Select {
    pub k: usize,
    /// A deliberate mistake: rank the inputs on all rows, the validation rows among them.
    pub before_split: bool,
}

pub struct Spec<'a> {
    pub features: &'a Features,
    /// MNIST's bytes, row by row. Empty for other data.
    pub images: &'a [u8],
    pub target: &'a Target,
    pub select: Option<Select>,
}

pub struct Fitted<'a> {
    inputs: Inputs<'a>,
    target: &'a Target,
    target_scale: Scale,
}

impl<'a> Spec<'a> {
    /// How many inputs `fit` would give. Cheap enough for every keystroke, and needs no images.
    pub fn width(&self, rows: &TrainingRows) -> Result<usize> {
        let (width, all_rows) = (input::width(self.features, rows), self.rows()?);
        if width.saturating_mul(all_rows) > limits::CELLS {
            let size = format!("{} for each of {}", counted(width, "input"), counted(all_rows, "row"));
            let message =
                format!("The features make {size}, and the limit is {}.", counted(limits::CELLS, "number"));
            return Err(Diagnostic::too_large(message).hint(
                "Each level of a category is one input. Leave out the categories with the most levels.",
            ));
        }
        match self.select {
            Some(Select { k: 0, .. }) => {
                Err(Diagnostic::new("SelectKBest(k=0) leaves the model no inputs.").hint("Keep at least 1."))
            }
            Some(Select { k, .. }) => Ok(k.min(width)),
            None => Ok(width),
        }
    }

    pub fn fit(&self, rows: &TrainingRows) -> Result<Fitted<'a>> {
        let (width, all_rows) = (self.width(rows)?, self.rows()?);
        if matches!(self.features, Features::Images(_)) && self.images.len() < all_rows * 784 {
            return Err(Diagnostic::new("MNIST's images arrived incomplete.").hint("Try again."));
        }
        let mut inputs = Inputs::fit(self.features, self.images, rows);
        if let Some(select) = self.select.filter(|_| width < inputs.width()) {
            let scores = match select.before_split {
                true => rank::scores(&inputs, self.target, &Vec::from_iter(0..all_rows as u32)),
                false => rank::scores(&inputs, self.target, rows),
            };
            inputs.keep(rank::best(&scores, width));
        }
        let target_scale = match self.target {
            Target::Numbers(values) => Scale::fit(rows.iter().map(|&row| values[row as usize]).collect()),
            _ => Scale::NONE,
        };
        Ok(Fitted { inputs, target: self.target, target_scale })
    }

    fn rows(&self) -> Result<usize> {
        match self.target {
            Target::Classes(classes) => Ok(classes.codes.len()),
            Target::Numbers(values) => Ok(values.len()),
            Target::None => Err(Diagnostic::new("The model has nothing to predict.")
                .hint("Name the column to predict: target = \"...\".")),
        }
    }
}

impl Fitted<'_> {
    pub fn width(&self) -> usize {
        self.inputs.width()
    }

    /// Writes one row's `width()` inputs.
    pub fn encode(&self, row: u32, inputs: &mut [f32]) {
        self.inputs.encode(row as usize, inputs);
    }

    /// The inputs of a made-up row, for features that are all numbers: a point of a decision boundary.
    pub fn encode_point(&self, point: &[f64], inputs: &mut [f32]) {
        self.inputs.encode_point(point, inputs);
    }

    /// What the network is trained to give for a row: its class, or its standardised number.
    pub fn wanted(&self, row: u32) -> f32 {
        match self.target {
            Target::Classes(classes) => classes.codes[row as usize] as f32,
            Target::Numbers(values) => self.target_scale.apply(values[row as usize]),
            Target::None => f32::NAN,
        }
    }

    /// A regression's output in the target's own units.
    pub fn unscaled(&self, output: f32) -> f64 {
        self.target_scale.undo(output)
    }
}
