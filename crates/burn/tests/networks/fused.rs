//! The fused path's written-out derivatives and optimizers against Burn's, on odd shapes.

use super::*;
use Activation::*;
use foldlab::neural::fused::{Cpu, Fused};
use foldlab_burn::Autodiff;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// With the training rows of each fold.
fn cases(most_rows: usize, widest: usize) -> impl Strategy<Value = (Case, Vec<usize>)> {
    let activation = select(vec![Relu, LeakyRelu { negative_slope: 0.2 }, Gelu, Tanh, Sigmoid]);
    let layers = vec((1..widest, vec(activation, 0..3)), 1..4);
    let loss = select(vec![Loss::CrossEntropy, Loss::BinaryCrossEntropy, Loss::SquaredError]);
    let init = select(vec![Init::Torch, Init::Glorot]);
    let architecture = (1..widest, init, layers, loss).prop_map(|(inputs, init, mut layers, loss)| {
        let (outputs, _) = layers.last_mut().unwrap();
        *outputs = if loss == Loss::CrossEntropy { *outputs + 1 } else { 1 };
        dense(inputs, init, &layers, loss)
    });
    // A large epsilon keeps Adam from blowing up the rounding in a gradient that is nearly zero.
    let adam = |decoupled| Rule::Adam { betas: (0.8, 0.95), eps: 1e-3, decoupled };
    let sgd = |momentum, dampening, nesterov| Rule::Sgd { momentum, dampening, nesterov };
    let rules =
        vec![adam(false), adam(true), sgd(0.0, 0.0, false), sgd(0.9, 0.3, false), sgd(0.7, 0.0, true)];
    let optimizer = (select(rules), select(vec![0.0, 0.1])).prop_map(|(rule, weight_decay)| Optimizer {
        lr: 0.02,
        weight_decay,
        rule,
    });
    let batch_size = prop::option::of(most_rows / 6..most_rows);
    (architecture, optimizer, vec(1..most_rows, 1..4), batch_size, any::<bool>()).prop_map(
        |(architecture, optimizer, folds, batch_size, has_pixels)| {
            let rows = *folds.iter().max().unwrap();
            (Case { architecture, optimizer, batch_size, rows, has_pixels }, folds)
        },
    )
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn each_fold_of_a_stack_learns_as_autodiff_does(
        (case, folds) in prop_oneof![cases(12, 8), cases(12, 70), cases(300, 7)]
    ) {
        for (fused, &rows) in case.train(&Fused(Cpu), &folds).iter().zip(&folds) {
            let wanted = &case.train(&Autodiff::ndarray(), &[rows])[0];
            assert_close(&fused.losses, &wanted.losses, "losses");
            assert_close(&fused.outputs, &wanted.outputs, "outputs");
        }
    }
}

#[test]
fn every_activation_and_loss_stays_finite_on_huge_inputs() {
    let backends: [&dyn Backend; 2] = [&Fused(Cpu), &Autodiff::ndarray()];
    let losses = [(Loss::CrossEntropy, 3), (Loss::BinaryCrossEntropy, 1), (Loss::SquaredError, 1)];
    let rule = Rule::Adam { betas: (0.9, 0.999), eps: 1e-8, decoupled: false };
    for (backend, activation, (loss, outputs)) in
        itertools::iproduct!(backends, [Relu, Gelu, Tanh, Sigmoid], losses)
    {
        let case = Case {
            architecture: dense(1, Init::Torch, &[(6, vec![activation]), (outputs, vec![])], loss),
            optimizer: Optimizer { lr: 0.01, weight_decay: 0.0, rule },
            batch_size: None,
            rows: 2,
            has_pixels: false,
        };
        let mut setup = case.setup(&[2], None);
        setup.examples.inputs = Inputs::Floats(vec![1e4, 0.0, 0.0, 0.0, -1e4, 0.0, 0.0, 0.0]);
        let mut trainer = backend.trainer(setup).unwrap();
        train_epoch(&mut *trainer);
        let found = case.predict(&mut *trainer, 1)[0].loss;
        assert!(found.is_finite(), "{activation:?} with {loss:?} lost {found}");
    }
}
