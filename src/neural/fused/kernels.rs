//! A training step as two operations, which the CPU and the GPU each implement.

use super::layout::Layout;
use crate::diagnostic::Result;
use async_trait::async_trait;
use bytes::Bytes;

#[async_trait(?Send)]
pub trait Kernels: Clone + 'static {
    type Floats;
    type Ints;
    type Pixels;

    fn floats(&self, values: Vec<f32>) -> Self::Floats;

    /// For floats that are written before they are read, so nothing is uploaded.
    fn empty(&self, count: usize) -> Self::Floats;

    fn ints(&self, values: Vec<i32>) -> Self::Ints;

    /// Every stack of a run is given the same pixels, so a device need upload them only once.
    fn pixels(&self, pixels: Bytes) -> Self::Pixels;

    /// For each row of each fold's batch: forward, the loss and, unless predicting, backward.
    fn forward_backward(&self, stack: &mut Stack<Self>, step: Step<'_>);

    /// For each weight of each fold: its gradient over the batch, and the optimizer's move.
    fn update(&self, stack: &mut Stack<Self>, step: Step<'_>);

    /// Waits for all the work that is queued.
    async fn read(&self, floats: &Self::Floats) -> Result<Vec<f32>>;

    /// Waits for all the work that is queued, and reads nothing back.
    async fn synchronize(&self, stack: &Stack<Self>) -> Result<()>;
}

/// All that a step reads and writes, for some folds that train side by side. It stays on the device.
pub struct Stack<K: Kernels> {
    pub inputs: DeviceRows<K>,
    /// `[rows]`: a class, or a number.
    pub targets: K::Floats,
    /// `[steps, folds, batch]`: the rows of each batch. What follows a short batch's last row is ignored.
    pub order: K::Ints,
    /// `[steps, folds, rates::LENGTH]`
    pub rates: K::Floats,
    /// The step that `forward_backward` reads, then the step that `update` reads. Each sets the other's, so that
    /// no thread reads a counter while another writes it, and every launch has the same arguments.
    pub clock: K::Ints,
    /// `[folds, weights]`
    pub weights: K::Floats,
    /// `[folds, weights]`: the running mean of the gradient.
    pub velocity: K::Floats,
    /// `[folds, weights]`: Adam's running mean of the squared gradient.
    pub variance: K::Floats,
    /// `[folds, batch, record]`: what `forward_backward` leaves for `update`.
    pub records: K::Floats,
    /// `[steps, folds, batch, Step::result_length]`: each row's loss and, when predicting, its outputs.
    pub results: K::Floats,
}

/// The data, row by row, each row padded to whole quads.
pub enum DeviceRows<K: Kernels> {
    Floats(K::Floats),
    /// Each byte stands for `byte / 255`. As floats, 60,000 digits would be past the size that WebGPU promises to bind.
    Pixels(K::Pixels),
}

/// The sizes that the flat tensors of a `Stack` are read by.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub layout: &'a Layout,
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
        if self.purpose == Purpose::Predict { 1 + self.layout.last().outputs } else { 1 }
    }
}
