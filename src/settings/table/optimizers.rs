//! PyTorch's and Keras's optimizers.

use super::Role::Optimizer;
use super::Takes::{Default, Flag, Number};
use super::layers::NAME;
use super::{Function, Slot, entry, slot};

const LR: Slot =
    slot("lr", "0.001", Number, "The learning rate: how large each step is.").also(&["learning_rate"]);
const BETAS: Slot = slot(
    "betas",
    "(0.9, 0.999)",
    Number,
    "How slowly the moving averages of the gradient and of its square change.",
);
const EPS: Slot = slot("eps", "1e-08", Number, "Keeps the step's divisor above zero.").also(&["epsilon"]);
const DECAY: Slot =
    slot("weight_decay", "0", Number, "Pulls the weights towards zero, which reduces overfitting.");
const AMSGRAD: Slot = slot("amsgrad", "False", Default, "Only plain Adam and AdamW are built in.");
const MAXIMIZE: Slot = slot("maximize", "False", Default, "Training always lowers the loss.");

const RATE: Slot = Slot { name: "learning_rate", also: &["lr"], ..LR };
const BETA_1: Slot = slot("beta_1", "0.9", Number, "How slowly the moving average of the gradient changes.");
const BETA_2: Slot =
    slot("beta_2", "0.999", Number, "How slowly the moving average of the gradient's square changes.");
const EPSILON: Slot = Slot { name: "epsilon", default: "1e-07", also: &["eps"], ..EPS };
const SHRINK: Slot =
    slot("weight_decay", "None", Number, "Shrinks the weights directly, and not through the gradient.");
const NESTEROV: Slot =
    slot("nesterov", "False", Flag, "Looks ahead along the momentum. It needs a momentum and no dampening.");
const MOMENTUM: Slot =
    slot("momentum", "0", Number, "How much of the last step carries into the next, often 0.9.");

const ALPHA: Slot =
    slot("alpha", "0.99", Number, "How slowly the moving average of the gradient's square changes.");
const CENTERED: Slot = slot(
    "centered",
    "False",
    Flag,
    "Divides by the gradient's standard deviation instead of its root mean square.",
);

#[rustfmt::skip]
pub const FUNCTIONS: &[Function] = &[
    entry("Adam", Optimizer, &[LR, BETAS, EPS, DECAY, AMSGRAD, MAXIMIZE],
        "Scales each weight's step by the size of its recent gradients. A good default."),
    entry("AdamW", Optimizer, &[LR, BETAS, EPS, Slot { default: "0.01", ..DECAY }, AMSGRAD, MAXIMIZE],
        "Adam that shrinks the weights directly instead of through the gradient."),
    entry("SGD", Optimizer, &[
        LR,
        MOMENTUM,
        slot("dampening", "0", Number, "How much of each new gradient the momentum leaves out."),
        DECAY,
        NESTEROV,
        MAXIMIZE,
    ], "Gradient descent: a step against the gradient after each batch."),
    entry("RMSprop", Optimizer, &[Slot { default: "0.01", ..LR }, ALPHA, EPS, DECAY, MOMENTUM, CENTERED, MAXIMIZE],
        "Divides each weight's step by the root mean square of its recent gradients."),
];

#[rustfmt::skip]
pub const KERAS: &[Function] = &[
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
    entry("keras.optimizers.RMSprop", Optimizer, &[
        RATE,
        Slot { name: "rho", default: "0.9", ..ALPHA },
        MOMENTUM,
        Slot { help: "Keeps the step's divisor above zero. foldlab adds its square root outside the root.", ..EPSILON },
        CENTERED,
        slot("weight_decay", "None", Default, "Keras shrinks the weights directly. torch.optim.RMSprop decays them through the gradient."),
        NAME,
    ], "RMSprop with Keras's arguments and defaults."),
];
