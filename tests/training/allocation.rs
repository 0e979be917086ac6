//! A step on the CPU works in the memory that it already has.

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
    let device = Device::cpu();
    let examples = Examples::from_floats(&device, vec![1.0; 4 * 30], vec![1.0; 30]);
    let layers =
        vec![Layer::new(4, 7, Init::Torch, vec![Activation::Gelu]), Layer::new(7, 3, Init::Torch, vec![])];
    let (network, round) = (Network::new(layers, Loss::CrossEntropy), Fold::new((0..30).collect(), vec![]));
    let rule = Rule::Adam { betas: (0.9, 0.999), eps: 1e-8, decoupled: false };
    let optimizer = Optimizer { lr: 0.01, weight_decay: 0.0, rule };
    let learner = Learner { rows: &round.train, inputs: 4, optimizer, inherited: None };
    let mut trainer = Trainer::new(&device, &examples, &network, vec![learner], Some(4), 0);
    trainer.begin_epoch();
    trainer.step();
    let before = ALLOCATIONS.get();
    (1..trainer.steps_per_epoch()).for_each(|_| trainer.step());
    assert!(before > 0);
    assert_eq!(ALLOCATIONS.get(), before);
}
