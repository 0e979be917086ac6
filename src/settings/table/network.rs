//! PyTorch's and Keras's layers and optimizers, and `choice`.

use super::Role::{Choice, Layer, Model, Optimizer};
use super::Takes::{Anything, Default, Flag, Made, Number, OneOf};
use super::{Function, Slot, Takes, entry, slot};

const ACTIVATIONS: Takes = OneOf(&["relu", "tanh", "sigmoid", "gelu", "leaky_relu", "softmax", "linear"]);

const OUTPUTS: Slot = slot("out_features", "", Number, "How many numbers come out.");
const BIAS: Slot = slot("bias", "True", Default, "Every layer here has a bias.");
const INPLACE: Slot = slot("inplace", "False", Anything, "It only saves PyTorch some memory.");
const NAME: Slot = slot("name", "None", Anything, "It is only a label.");
const SHAPE: Slot = slot(
    "input_shape",
    "None",
    Number,
    "How many numbers go in, such as (4,). Without it, the data decides.",
);

const LR: Slot =
    slot("lr", "0.001", Number, "The learning rate: how large each step is.").also(&["learning_rate"]);
const BETAS: Slot = slot(
    "betas",
    "(0.9, 0.999)",
    Number,
    "How slowly the averages of the gradient and of its square forget.",
);
const EPS: Slot = slot("eps", "1e-08", Number, "Keeps the step's divisor above zero.").also(&["epsilon"]);
const DECAY: Slot =
    slot("weight_decay", "0", Number, "Pulls the weights towards zero, which curbs overfitting.");
const AMSGRAD: Slot = slot("amsgrad", "False", Default, "Only plain Adam and AdamW are built in.");
const MAXIMIZE: Slot = slot("maximize", "False", Default, "Training always lowers the loss.");

const RATE: Slot = Slot { name: "learning_rate", also: &["lr"], ..LR };
const BETA_1: Slot = slot("beta_1", "0.9", Number, "How slowly the average of the gradient forgets.");
const BETA_2: Slot =
    slot("beta_2", "0.999", Number, "How slowly the average of the gradient's square forgets.");
const EPSILON: Slot = Slot { name: "epsilon", default: "1e-07", also: &["eps"], ..EPS };
const SHRINK: Slot =
    slot("weight_decay", "None", Number, "Shrinks the weights directly, and not through the gradient.");
const NESTEROV: Slot =
    slot("nesterov", "False", Flag, "Looks ahead along the momentum. It needs a momentum and no dampening.");
const MOMENTUM: Slot =
    slot("momentum", "0", Number, "How much of the last step carries into the next, often 0.9.");

#[rustfmt::skip]
pub const KERAS_OPTIMIZERS: &[Function] = &[
    entry("keras.optimizers.Adam", Optimizer, &[RATE, BETA_1, BETA_2, EPSILON, AMSGRAD, SHRINK, NAME],
        "Adam with Keras's arguments and defaults."),
    entry("keras.optimizers.AdamW", Optimizer, &[RATE, Slot { default: "0.004", ..SHRINK }, BETA_1, BETA_2, EPSILON, AMSGRAD, NAME],
        "AdamW with Keras's arguments and defaults."),
    entry("keras.optimizers.SGD", Optimizer, &[
        Slot { default: "0.01", ..RATE },
        MOMENTUM,
        Slot { help: "Looks ahead along the momentum, if there is one.", ..NESTEROV },
        Slot { help: "Shrinks the weights directly. It cannot go with a momentum here.", ..SHRINK },
        NAME,
    ], "Gradient descent with Keras's arguments and defaults."),
];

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
    entry("nn.ReLU", Layer, &[INPLACE], "Keeps positive numbers and turns the others to 0."),
    entry("nn.LeakyReLU", Layer, &[
        slot("negative_slope", "0.01", Number, "What negative numbers are multiplied by. Keras's layer of this name starts from 0.3.").also(&["alpha"]),
        INPLACE,
    ], "Keeps positive numbers and shrinks negative ones."),
    entry("nn.GELU", Layer, &[slot("approximate", "\"none\"", Default, "Only the exact GELU is built in.")],
        "A ReLU with a smooth bend."),
    entry("nn.Tanh", Layer, &[], "Squeezes each number to between -1 and 1."),
    entry("nn.Sigmoid", Layer, &[], "Squeezes each number to between 0 and 1."),
    entry("nn.Softmax", Layer, &[slot("dim", "None", Number, "1 or -1, which both mean across a row's outputs.").also(&["axis"])],
        "Turns the last layer's outputs into probabilities that add up to 1."),
    entry("nn.Flatten", Layer, &[SHAPE], "Lays an image out as one row. Images arrive that way here, so it changes nothing."),
    entry("Dense", Layer, &[
        slot("units", "", Number, "How many numbers come out."),
        slot("activation", "None", ACTIVATIONS, "The function applied to each output."),
        slot("use_bias", "True", Default, "Every layer here has a bias."),
        slot("kernel_initializer", "\"glorot_uniform\"", Default, "Dense always starts from Glorot's uniform weights."),
        slot("bias_initializer", "\"zeros\"", Default, "Dense always starts from zero biases."),
        SHAPE.also(&["input_dim"]),
        NAME,
    ], "Keras's fully connected layer. It starts from Glorot's uniform weights and zero biases."),
    entry("Activation", Layer, &[slot("activation", "", ACTIVATIONS, "The function applied to each number."), NAME],
        "Keras's activation as a layer of its own."),
    entry("Input", Layer, &[slot("shape", "", Number, "How many numbers go in, such as (4,)."), NAME],
        "Keras's way to state how wide the data is."),

    entry("Adam", Optimizer, &[LR, BETAS, EPS, DECAY, AMSGRAD, MAXIMIZE],
        "Scales each weight's step by the size of its recent gradients. A good first pick."),
    entry("AdamW", Optimizer, &[LR, BETAS, EPS, Slot { default: "0.01", ..DECAY }, AMSGRAD, MAXIMIZE],
        "Adam that shrinks the weights directly instead of through the gradient."),
    entry("SGD", Optimizer, &[
        LR,
        MOMENTUM,
        slot("dampening", "0", Number, "How much of each new gradient the momentum leaves out."),
        DECAY,
        NESTEROV,
        MAXIMIZE,
    ], "Gradient descent: a step straight downhill after each batch."),

    entry("choice", Choice, &[slot("options", "", Number, "The values to try.")],
        "Tries each value on the same folds and compares the scores. It may stand anywhere in features, select, model, optimizer, epochs or batch_size."),
];
