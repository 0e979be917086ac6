//! Some steps' rows and rates, on their way to the device in one piece.

use super::{Kernels, Stack, Step, rates};

pub struct Batches<'a> {
    step: Step<'a>,
    order: Vec<i32>,
    rates: Vec<[f32; rates::LENGTH]>,
}

impl<'a> Batches<'a> {
    pub fn new(step: Step<'a>, steps: usize) -> Self {
        let count = steps * step.folds;
        Self { step, order: vec![0; count * step.batch], rates: vec![rates::still(0); count] }
    }

    pub fn set(&mut self, turn: usize, fold: usize, rows: &[u32], rates: [f32; rates::LENGTH]) {
        let index = turn * self.step.folds + fold;
        self.order[index * self.step.batch..][..rows.len()].copy_from_slice(bytemuck::cast_slice(rows));
        self.rates[index] = rates;
    }

    pub fn upload<K: Kernels>(self, device: &K, stack: &mut Stack<K>) {
        stack.results = device.empty(self.order.len() * self.step.result_length());
        stack.order = device.ints(self.order);
        stack.rates = device.floats(self.rates.into_flattened());
        stack.clock = device.ints(vec![0, 0]);
    }
}
