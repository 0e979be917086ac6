//! PyTorch's and Keras's layers.

use super::Role::{Layer, Model};
use super::Takes::{Anything, Default, Made, Number, OneOf};
use super::{Function, Slot, Takes, entry, slot};

const ACTIVATIONS: Takes = OneOf(&["relu", "tanh", "sigmoid", "gelu", "leaky_relu", "softmax", "linear"]);

const OUTPUTS: Slot = slot("out_features", "", Number, "How many numbers come out.");
const BIAS: Slot = slot("bias", "True", Default, "Every layer here has a bias.");
const INPLACE: Slot = slot("inplace", "False", Anything, "It only saves PyTorch some memory.");
pub const NAME: Slot = slot("name", "None", Anything, "It is only a label.");
const SHAPE: Slot = slot(
    "input_shape",
    "None",
    Number,
    "The shape of one row, such as (4,) or (28, 28, 1). Without it, the data decides.",
);

const ACTIVATION: Slot = slot("activation", "None", ACTIVATIONS, "The function applied to each output.");
const USE_BIAS: Slot = Slot { name: "use_bias", ..BIAS };
const KERNEL_INITIALIZER: Slot = slot(
    "kernel_initializer",
    "\"glorot_uniform\"",
    Default,
    "Keras's layers always start from Glorot's uniform weights here.",
);
const BIAS_INITIALIZER: Slot =
    slot("bias_initializer", "\"zeros\"", Default, "Keras's layers always start from zero biases here.");

const CHANNELS: Slot = slot("out_channels", "", Number, "How many channels come out: one for each filter.");
const KERNEL: Slot = slot("kernel_size", "", Number, "The window's side, or its (height, width).");
const STRIDE: Slot = slot("stride", "1", Number, "How far the window moves each time.");
const POOL_STRIDE: Slot =
    slot("stride", "None", Number, "How far the window moves each time. Without it, its own size.");
const PADDING: Slot = slot(
    "padding",
    "0",
    OneOf(&["valid", "same"]),
    "How many zeros to add on each side. \"valid\" is none, and \"same\" keeps the image's size.",
);
const KERAS_PADDING: Slot = slot(
    "padding",
    "\"valid\"",
    OneOf(&["valid", "same"]),
    "\"valid\" adds nothing. \"same\" pads the image so that only the stride shrinks it, which must take as much on each side.",
);
const DILATION: Slot = slot("dilation", "1", Default, "A window here has no gaps.");
const GROUPS: Slot = slot("groups", "1", Default, "Every filter here sees every channel.");
const PADDING_MODE: Slot = slot("padding_mode", "\"zeros\"", Default, "A convolution here pads with zeros.");
const DATA_FORMAT: Slot = slot(
    "data_format",
    "None",
    OneOf(&["channels_last"]),
    "An input shape has its channels last, as in (28, 28, 1).",
);
const KERAS_POOL: &[Slot] = &[
    Slot { name: "pool_size", default: "2", ..KERNEL },
    Slot { name: "strides", ..POOL_STRIDE },
    KERAS_PADDING,
    DATA_FORMAT,
    NAME,
    SHAPE,
];

const NORM_EPS: Slot =
    slot("eps", "1e-05", Number, "Added to the variance, which keeps the divisor above zero.");
const NORM_MOMENTUM: Slot = slot(
    "momentum",
    "0.1",
    Number,
    "The new batch's share in the running mean and variance, which predictions use.",
);
const AFFINE: Slot =
    slot("affine", "True", Default, "A batch normalization here always learns a scale and a shift.");
const TRACK: Slot = slot(
    "track_running_stats",
    "True",
    Default,
    "Predictions always use the running statistics, so that validation rows do not affect each other.",
);

#[rustfmt::skip]
pub const FUNCTIONS: &[Function] = &[
    entry("nn.Sequential", Model, &[
        slot("layers", "", Made(Layer), "The layers from first to last: one by one as in PyTorch, or in a list as in Keras."),
        NAME,
    ], "A network whose layers run one after another. A classifier may end in the activation that its loss applies: a sigmoid for one output, or a softmax for several. A regression ends with its linear layer."),

    entry("nn.Linear", Layer, &[slot("in_features", "", Number, "How many numbers go in."), OUTPUTS, BIAS],
        "A fully connected layer: each output is a weighted sum of the inputs, plus a bias."),
    entry("nn.LazyLinear", Layer, &[OUTPUTS, BIAS],
        "A fully connected layer that works out how many numbers go in."),
    entry("nn.Conv2d", Layer, &[
        slot("in_channels", "", Number, "How many channels go in. MNIST's images have 1."),
        CHANNELS, KERNEL, STRIDE, PADDING, DILATION, GROUPS, BIAS, PADDING_MODE,
    ], "A convolution: each filter slides over the image and gives a channel of weighted sums."),
    entry("nn.LazyConv2d", Layer, &[CHANNELS, KERNEL, STRIDE, PADDING, DILATION, GROUPS, BIAS, PADDING_MODE],
        "A convolution that works out how many channels go in."),
    entry("nn.MaxPool2d", Layer, &[
        KERNEL,
        POOL_STRIDE,
        slot("padding", "0", Number, "How far the window may reach past each side: at most half its size."),
        DILATION,
        slot("return_indices", "False", Default, "A layer in a Sequential gives one result."),
        slot("ceil_mode", "False", Default, "A window that does not fit is left out."),
    ], "Shrinks an image by keeping the largest number in each window."),
    entry("nn.Flatten", Layer, &[
        SHAPE,
        slot("end_dim", "-1", Default, "The whole image becomes one row."),
        slot("start_dim", "1", Default, "The whole image becomes one row."),
        NAME,
    ], "Lays an image out as one row. A flat row passes unchanged."),
    entry("nn.Dropout", Layer, &[
        slot("p", "0.5", Number, "The probability that a number is set to 0.").also(&["rate"]),
        INPLACE,
        slot("seed", "None", Default, "The seed setting fixes everything that is random."),
        SHAPE,
        NAME,
    ], "During training, sets random numbers to 0 and scales up the others, which reduces overfitting."),
    entry("nn.BatchNorm1d", Layer, &[slot("num_features", "", Number, "How many numbers go in."), NORM_EPS, NORM_MOMENTUM, AFFINE, TRACK],
        "Standardizes each number of a flat row over the batch, then scales and shifts it."),
    entry("nn.LazyBatchNorm1d", Layer, &[NORM_EPS, NORM_MOMENTUM, AFFINE, TRACK],
        "A BatchNorm1d that works out how many numbers go in."),
    entry("nn.BatchNorm2d", Layer, &[slot("num_features", "", Number, "How many channels go in."), NORM_EPS, NORM_MOMENTUM, AFFINE, TRACK],
        "Standardizes each channel of an image over the batch, then scales and shifts it."),
    entry("nn.LazyBatchNorm2d", Layer, &[NORM_EPS, NORM_MOMENTUM, AFFINE, TRACK],
        "A BatchNorm2d that works out how many channels go in."),
    entry("nn.ReLU", Layer, &[INPLACE], "Keeps positive numbers and turns the others to 0."),
    entry("nn.LeakyReLU", Layer, &[
        slot("negative_slope", "0.01", Number, "What negative numbers are multiplied by. Keras's layer of this name starts from 0.3.").also(&["alpha"]),
        INPLACE,
    ], "Keeps positive numbers and shrinks negative ones."),
    entry("nn.GELU", Layer, &[slot("approximate", "\"none\"", Default, "Only the exact GELU is built in.")],
        "A smooth variant of ReLU."),
    entry("nn.Tanh", Layer, &[], "Maps each number to between -1 and 1."),
    entry("nn.Sigmoid", Layer, &[], "Maps each number to between 0 and 1."),
    entry("nn.Softmax", Layer, &[slot("dim", "None", Number, "1 or -1, which both mean across a row's outputs.").also(&["axis"])],
        "Turns the last layer's outputs into probabilities that add up to 1."),

    entry("Dense", Layer, &[
        slot("units", "", Number, "How many numbers come out."),
        ACTIVATION, USE_BIAS, KERNEL_INITIALIZER, BIAS_INITIALIZER,
        Slot { help: "How many numbers go in, such as (4,). Without it, the data decides.", ..SHAPE }.also(&["input_dim"]),
        NAME,
    ], "Keras's fully connected layer. It starts from Glorot's uniform weights and zero biases."),
    entry("Conv2D", Layer, &[
        Slot { name: "filters", ..CHANNELS },
        KERNEL,
        Slot { name: "strides", ..STRIDE },
        KERAS_PADDING,
        DATA_FORMAT,
        Slot { name: "dilation_rate", ..DILATION },
        GROUPS, ACTIVATION, USE_BIAS, KERNEL_INITIALIZER, BIAS_INITIALIZER, SHAPE, NAME,
    ], "Keras's convolution. It starts from Glorot's uniform weights and zero biases."),
    entry("MaxPooling2D", Layer, KERAS_POOL, "Keras's layer that keeps the largest number in each window."),
    entry("MaxPool2D", Layer, KERAS_POOL, "Another name for MaxPooling2D."),
    entry("BatchNormalization", Layer, &[
        slot("axis", "-1", Default, "It normalizes an image's channels, or the numbers of a flat row."),
        slot("momentum", "0.99", Number, "The old value's share in the running mean and variance: 1 minus PyTorch's momentum."),
        Slot { name: "epsilon", default: "0.001", ..NORM_EPS },
        Slot { name: "center", ..AFFINE },
        Slot { name: "scale", ..AFFINE },
        SHAPE,
        NAME,
    ], "Keras's batch normalization, of a flat row or of an image's channels."),
    entry("Activation", Layer, &[slot("activation", "", ACTIVATIONS, "The function applied to each number."), NAME],
        "Keras's activation as a layer of its own."),
    entry("Input", Layer, &[slot("shape", "", Number, "The shape of one row, such as (4,) or (28, 28, 1)."), NAME],
        "Keras's way to state the data's shape."),
];
