//! The step as two CubeCL kernels. A step of stock Burn takes over a hundred launches, and loses to the CPU.

mod lanes;
mod pass;
mod update;

use super::{Inputs, Stack, Step, TrainingStep};
use burn_cubecl::{CubeBackend, tensor::CubeTensor};
use cubecl::prelude::*;

impl TrainingStep for CubeBackend {
    fn pass(stack: Stack<Self>, step: Step<'_>) -> Stack<Self> {
        let (Inputs::Floats(inputs) | Inputs::Bytes(inputs)) = &stack.inputs;
        let shape = pass::Shape::new(step, matches!(stack.inputs, Inputs::Bytes(_)));
        // SAFETY: the trainer sizes every tensor by this same step, and `order` holds rows of `inputs`.
        unsafe {
            pass::pass::launch_unchecked(
                &stack.weights.client,
                CubeCount::Static(step.batch as u32, step.folds as u32, 1),
                CubeDim::new_1d(shape.threads as u32),
                buffer(inputs),
                buffer(&stack.targets),
                buffer(&stack.order),
                buffer(&stack.weights),
                buffer(&stack.clock),
                buffer(&stack.records),
                buffer(&stack.results),
                shape,
            );
        }
        stack
    }

    fn update(stack: Stack<Self>, step: Step<'_>) -> Stack<Self> {
        let groups = update::tiles(step.layout).div_ceil(update::THREADS);
        // SAFETY: as above.
        unsafe {
            update::update::launch_unchecked(
                &stack.weights.client,
                CubeCount::Static(groups as u32, step.folds as u32, 1),
                CubeDim::new_1d(update::THREADS as u32),
                buffer(&stack.records),
                buffer(&stack.rates),
                buffer(&stack.clock),
                buffer(&stack.weights),
                buffer(&stack.velocity),
                buffer(&stack.variance),
                step.batch as u32,
                step.layout.clone(),
                step.purpose,
            );
        }
        stack
    }
}

fn buffer(tensor: &CubeTensor) -> BufferArg {
    tensor.clone().into_buffer_arg()
}
