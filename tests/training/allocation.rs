//! A step on the CPU works in the memory that it already has.

use foldlab::data::Shape;
use foldlab::diagnostic::Spanned;
use foldlab::neural::*;
use foldlab::split::Fold;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it only counts, and leaves the rest to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn only_the_first_step_allocates() {
    let linear = |outputs| Layer::Linear { inputs: None, outputs, init: Init::Torch };
    let layers = [linear(7), Layer::Activation(Activation::Gelu), linear(3)]
        .map(|value| Spanned { value, span: None });
    let architecture = Architecture::new(&layers, Shape::Flat(4), Some(3)).unwrap();
    let rule = Rule::Adam { betas: (0.9, 0.999), eps: 1e-8, decoupled: false };
    let optimizer = Optimizer { lr: 0.01, weight_decay: 0.0, rule };
    let rows = Fold::new((0..30).collect(), vec![]).train;
    let networks = vec![NetworkSetup { architecture: &architecture, optimizer, rows, weights: None }];
    let examples = Examples { inputs: Inputs::Floats(vec![1.0; 4 * 30]), stride: 4, targets: vec![1.0; 30] };
    let setup = Setup { networks, examples, batch_size: Some(4), seed: 0 };
    let mut trainer = fused::Fused(fused::Cpu).trainer(setup).unwrap();
    trainer.begin_epoch();
    trainer.step();
    let before = ALLOCATIONS.get();
    (1..trainer.steps_per_epoch()).for_each(|_| trainer.step());
    assert!(before > 0);
    assert_eq!(ALLOCATIONS.get(), before);
}
