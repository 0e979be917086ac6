//! Turns features into a network's inputs. Every statistic comes from a round's training rows.

use crate::data::{Features, Target};
use crate::diagnostic::Result;
use crate::split::TrainingRows;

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
    _spec: &'a Spec<'a>,
}

impl Spec<'_> {
    /// How many inputs `fit` would give. Cheap enough for every keystroke, and needs no images.
    pub fn width(&self, _rows: &TrainingRows) -> Result<usize> {
        todo!()
    }

    pub fn fit(&self, _rows: &TrainingRows) -> Result<Fitted<'_>> {
        todo!()
    }
}

impl Fitted<'_> {
    pub fn width(&self) -> usize {
        todo!()
    }

    /// Writes one row's `width()` inputs.
    pub fn encode(&self, _row: u32, _inputs: &mut [f32]) {
        todo!()
    }

    /// The inputs of a made-up row, for features that are all numbers: a point of a decision boundary.
    pub fn encode_point(&self, _point: &[f64], _inputs: &mut [f32]) {
        todo!()
    }

    /// What the network is trained to give for a row: its class, or its standardised number.
    pub fn wanted(&self, _row: u32) -> f32 {
        todo!()
    }

    /// A regression's output in the target's own units.
    pub fn unscaled(&self, _output: f32) -> f64 {
        todo!()
    }
}
