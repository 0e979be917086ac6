//! Layers as the settings read them, and the shapes that they give.

use crate::{architecture, candidate};
use foldlab::data::Shape;
use foldlab::neural::fused::Layout;
use foldlab::neural::{Activation, Init, Layer, Rank, Window};
use serde_json::{Value, json};

fn layers(lines: &str) -> Vec<Layer> {
    candidate(lines).network().unwrap().value.iter().map(|layer| layer.value).collect()
}

#[test]
fn keras_layers_are_read() {
    let dense = |inputs, outputs| Layer::Linear { inputs, outputs, init: Init::Glorot };
    let rest = [Layer::Activation(Activation::Relu), dense(None, 3), Layer::Softmax];
    let square = Layer::Input(Shape::Image { channels: 1, height: 2, width: 2 });
    let cases = [
        ("Dense(8, 'relu', input_shape=(4,))", vec![dense(Some(4), 8)]),
        ("layers.Dense(units=8, input_dim=4), Activation('relu')", vec![dense(Some(4), 8)]),
        (
            "keras.Input(shape=(4,)), tf.keras.layers.Dense(8, activation='linear'), layers.ReLU()",
            vec![Layer::Input(Shape::Flat(4)), dense(None, 8)],
        ),
        (
            "Flatten(input_shape=(2, 2)), Dense(8, activation='relu', name='hidden')",
            vec![square, Layer::Flatten, dense(None, 8)],
        ),
    ];
    for (first, start) in cases {
        let model = format!("model = keras.Sequential([{first}, Dense(3, activation='softmax')])");
        assert_eq!(layers(&model), [&start[..], &rest].concat());
    }
    let leaky = |negative_slope| Layer::Activation(Activation::LeakyRelu { negative_slope });
    assert_eq!(layers("model = Sequential([Dense(3), layers.LeakyReLU()])")[1], leaky(0.3));
    assert_eq!(layers("model = Sequential([Dense(3, 'leaky_relu')])")[1], leaky(0.2));
    assert_eq!(layers("model = nn.Sequential(nn.LazyLinear(3), nn.LeakyReLU())")[1], leaky(0.01));
}

#[test]
fn layers_take_their_librarys_order_and_defaults() {
    let window = |size, stride, padding, same| Window { size, stride, padding, same };
    let conv = |inputs, window, init| Layer::Conv2d { inputs, outputs: 8, window, init };
    let norm = |inputs, rank, eps, momentum| Layer::BatchNorm { inputs, rank, eps, momentum };
    let cases = [
        (
            "nn.Conv2d(2, 8, (3, 5), 4, (1, 0))",
            conv(Some(2), window([3, 5], [4, 4], [1, 0], false), Init::Torch),
        ),
        (
            "nn.LazyConv2d(8, 3, padding='same')",
            conv(None, window([3, 3], [1, 1], [0, 0], true), Init::Torch),
        ),
        (
            "Conv2D(8, 3, (2, 1), 'same', None, (1, 1))",
            conv(None, window([3, 3], [2, 1], [0, 0], true), Init::Glorot),
        ),
        ("nn.MaxPool2d(3)", Layer::MaxPool2d(window([3, 3], [3, 3], [0, 0], false))),
        ("nn.MaxPool2d(3, 2, 1)", Layer::MaxPool2d(window([3, 3], [2, 2], [1, 1], false))),
        ("MaxPooling2D()", Layer::MaxPool2d(window([2, 2], [2, 2], [0, 0], false))),
        ("MaxPool2D((3, 2), 1, 'same')", Layer::MaxPool2d(window([3, 2], [1, 1], [0, 0], true))),
        ("nn.BatchNorm1d(4)", norm(Some(4), Some(Rank::Flat), 1e-5, 0.1)),
        ("nn.LazyBatchNorm2d(0.5, 0.25)", norm(None, Some(Rank::Image), 0.5, 0.25)),
        ("BatchNormalization()", norm(None, None, 1e-3, 1.0 - 0.99)),
        ("BatchNormalization(-1, 0.75, 0.5)", norm(None, None, 0.5, 0.25)),
        ("nn.Dropout()", Layer::Dropout { p: 0.5 }),
        ("layers.Dropout(rate=0.2)", Layer::Dropout { p: 0.2 }),
        ("nn.Flatten(1, -1)", Layer::Flatten),
    ];
    for (source, expected) in cases {
        assert_eq!(layers(&format!("model = Sequential([{source}, Dense(3)])"))[0], expected, "{source}");
    }
}

#[test]
fn shapes_and_weights_are_those_of_pytorch_and_keras() {
    for line in include_str!("../recorded/shapes.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = format!("data = mnist()\nmodel = {}", case["model"].as_str().unwrap());
        let architecture = architecture(&text).unwrap_or_else(|mistakes| panic!("{text}\n{mistakes:?}"));
        let mut shapes: Vec<Value> = (architecture.layers.iter())
            .map(|layer| match layer.output {
                Shape::Flat(size) => json!([size]),
                Shape::Image { channels, height, width } => json!([channels, height, width]),
            })
            .collect();
        shapes.dedup();
        assert_eq!(json!(shapes), case["shapes"], "{text}");
        assert_eq!(Some(architecture.weights()), case["weights"].as_f64(), "{text}");
    }
}

#[test]
fn a_flatten_or_an_input_shape_leaves_a_dense_network_as_it_is() {
    let layout = |data: &str, layers: String| {
        Layout::of(&architecture(&format!("data = {data}\nmodel = Sequential([{layers}])")).unwrap()).unwrap()
    };
    let starts =
        ["Flatten()", "Input((784,))", "Input((28, 28, 1)), Flatten()", "Flatten(input_shape=(14, 56))"];
    for start in starts {
        assert_eq!(layout("mnist()", format!("{start}, Dense(10)")), layout("mnist()", "Dense(10)".into()));
    }
    let flattened = "Flatten(input_shape=(1, 2)), Dense(3, 'softmax'), Flatten()";
    assert_eq!(layout("blobs()", flattened.into()), layout("blobs()", "Dense(3)".into()));
}

#[test]
fn a_convolution_multiplies_each_filter_at_each_place() {
    let text = "data = mnist()\nmodel = Sequential([Conv2D(4, 5), MaxPool2D(), Flatten(), Dense(10)])";
    let architecture = architecture(text).unwrap();
    let counts: Vec<f64> = architecture.layers.iter().map(|layer| layer.multiplications()).collect();
    assert_eq!(counts, [26 * 4 * 24 * 24, 4 * 4 * 12 * 12, 576, 577 * 10].map(f64::from));
    assert_eq!(architecture.values(), f64::from(784 + 2304 + 576 + 576 + 10));
}
