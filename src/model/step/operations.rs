//! The two operations, declared as an extension of Burn's back ends.

// Burn marks its ndarray back end as deprecated. Its successor measured no faster.
#![allow(deprecated)]

use crate::model::network::Network;
use burn::backend::tensor::{FloatTensor, IntTensor};
use burn::backend::{Backend, ExtensionType, backend_extension};

/// All that a step reads and writes. It stays on the device, and every tensor is flat.
#[derive(ExtensionType)]
pub struct Stack<B: Backend> {
    #[extension_type]
    pub inputs: Inputs<B>,
    /// `[rows]`: a class, or a number.
    pub targets: FloatTensor<B>,
    /// `[steps, folds, batch]`: the rows of each batch. What follows a short batch's last row is ignored.
    pub order: IntTensor<B>,
    /// `[steps, folds, rates::LENGTH]`
    pub rates: FloatTensor<B>,
    /// The step that `pass` reads, then the step that `update` reads. Each sets the other's, so that no
    /// thread reads a counter while another writes it, and every launch has the same arguments.
    pub clock: IntTensor<B>,
    /// `[folds, weights]`
    pub weights: FloatTensor<B>,
    /// `[folds, weights]`: the running mean of the gradient.
    pub velocity: FloatTensor<B>,
    /// `[folds, weights]`: Adam's running mean of the squared gradient.
    pub variance: FloatTensor<B>,
    /// `[folds, batch, record]`: what `pass` leaves for `update`.
    pub records: FloatTensor<B>,
    /// `[steps, folds, batch, Step::result_length]`: each row's loss and, when predicting, its outputs.
    pub results: FloatTensor<B>,
}

/// The data, row by row, each row padded to whole quads.
#[derive(ExtensionType)]
pub enum Inputs<B: Backend> {
    Floats(FloatTensor<B>),
    /// Four bytes to a word, lowest first, each standing for `byte / 255`. As floats, MNIST would be past
    /// the size that WebGPU promises to bind.
    Bytes(IntTensor<B>),
}

/// The sizes that the flat tensors of a `Stack` are read by.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub network: &'a Network,
    pub folds: usize,
    pub batch: usize,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Adam,
    Sgd,
    Predict,
}

impl Step<'_> {
    pub fn result_length(&self) -> usize {
        if self.purpose == Purpose::Predict { 1 + self.network.last().outputs } else { 1 }
    }
}

#[backend_extension(NdArray: cfg(feature = "cpu"), Cube: cfg(feature = "gpu"))]
pub trait TrainingStep: Backend {
    /// For each row of each fold's batch: forward, the loss and, unless predicting, backward.
    fn pass(#[extension_type] stack: Stack<Self>, step: Step<'_>) -> Stack<Self>;

    /// For each weight of each fold: its gradient over the batch, and the optimizer's move.
    fn update(#[extension_type] stack: Stack<Self>, step: Step<'_>) -> Stack<Self>;
}
