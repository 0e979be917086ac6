use crate::autodiff::layers::{LayerModule, Mode};
use crate::autodiff::tensor;
use burn::tensor::{Device, Tensor};
use foldlab::data::Shape;
use foldlab::neural::{Init, Layer, ShapedLayer, Window};
use foldlab::random::Torch;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::iter::repeat_with;

/// The image's length, and the window's size, stride and padding.
fn axis() -> impl Strategy<Value = [usize; 4]> {
    [1..8usize, 1..5, 1..4, 0..4]
        .prop_filter("the window fits", |[length, size, _, padding]| length + 2 * padding >= *size)
}

fn layers() -> impl Strategy<Value = ShapedLayer> {
    (axis(), axis(), 1..4usize, prop::option::of(1..10usize)).prop_map(|(down, across, channels, filters)| {
        let [lengths, size, stride, padding] = [0, 1, 2, 3].map(|which| [down[which], across[which]]);
        // A pooling's window must reach the image.
        let padding =
            if filters.is_some() { padding } else { [0, 1].map(|axis| padding[axis].min(size[axis] / 2)) };
        let size = [0, 1].map(|axis| size[axis].min(lengths[axis] + 2 * padding[axis]));
        let [height, width] =
            [0, 1].map(|axis| (lengths[axis] + 2 * padding[axis] - size[axis]) / stride[axis] + 1);
        let window = Window { size, stride, padding, same: false };
        ShapedLayer {
            layer: filters.map_or(Layer::MaxPool2d(window), |outputs| Layer::Conv2d {
                inputs: None,
                outputs,
                window,
                init: Init::Torch,
            }),
            input: Shape::Image { channels, height: lengths[0], width: lengths[1] },
            output: Shape::Image { channels: filters.unwrap_or(channels), height, width },
        }
    })
}

/// The outputs, and the gradients at the images and the weights.
fn numbers(shaped: &ShapedLayer, forward: impl Fn(&LayerModule, Tensor<2>) -> Tensor<2>) -> Vec<f32> {
    let (device, mut random) = (Device::ndarray().autodiff(), Torch::new(0));
    let module = LayerModule::new(shaped, &mut random, &device);
    // Whole numbers, so that a pooling meets ties.
    let mut draw = |shape: Shape| {
        let values = repeat_with(|| random.within(2.0).round()).take(3 * shape.size());
        tensor(values.collect(), [3, shape.size()], &device)
    };
    let images = draw(shaped.input).require_grad();
    let outputs = forward(&module, images.clone());
    let gradients = (outputs.clone() * draw(shaped.output)).sum().backward();
    let mut all = vec![outputs.into_data(), images.grad(&gradients).unwrap().into_data()];
    if let LayerModule::Conv2d(conv) = module {
        all.push(conv.weight.grad(&gradients).unwrap().into_data());
        all.push(conv.bias.unwrap().grad(&gradients).unwrap().into_data());
    }
    all.into_iter().flat_map(|data| data.try_to_vec::<f32>().unwrap()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn outputs_and_gradients_are_those_of_burns_modules(shaped in layers()) {
        let fast = numbers(&shaped, |module, x| super::forward(module, &shaped, &x).unwrap());
        let plain = numbers(&shaped, |module, x| module.forward(&shaped, x, &mut Mode::Evaluation));
        prop_assert_eq!(fast.len(), plain.len());
        for (fast, plain) in fast.into_iter().zip(plain) {
            prop_assert!((fast - plain).abs() < 1e-5, "{fast}, not {plain}");
        }
    }
}
