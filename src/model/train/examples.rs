//! Rows that are uploaded once and stay on the device.

use super::Device;
use crate::model::step::Inputs;
use burn::backend::{Dispatch, DispatchTensor};
use bytes::Bytes;

/// Cloning shares the rows.
#[derive(Clone)]
pub struct Examples {
    inputs: DispatchTensor,
    are_bytes: bool,
    pub(super) targets: DispatchTensor,
}

impl Examples {
    /// Each row of `inputs` is padded with zeros to whole quads.
    pub fn from_floats(device: &Device, inputs: Vec<f32>, targets: Vec<f32>) -> Self {
        Self { inputs: device.floats(inputs), are_bytes: false, targets: device.floats(targets) }
    }

    /// As `from_floats`, with each byte standing for `byte / 255`. The CPU shares them, and makes no copy.
    pub fn from_bytes(device: &Device, inputs: Bytes, targets: Vec<f32>) -> Self {
        Self { inputs: device.words(inputs), are_bytes: true, targets: device.floats(targets) }
    }

    pub(super) fn inputs(&self) -> Inputs<Dispatch> {
        let kind = if self.are_bytes { Inputs::Bytes } else { Inputs::Floats };
        kind(self.inputs.clone())
    }
}
