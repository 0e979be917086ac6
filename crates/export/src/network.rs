//! How a script makes and trains its PyTorch networks.

use super::checked::{CheckedCandidate, CheckedSettings};
use super::data::Data;
use super::hyperparameters::{Hyperparameters, are_alike};
use super::preprocess::Preprocess;
use super::python::{boolean, bracketed, call, float, indented};
use foldlab::neural::{Activation, Init, Loss, Optimizer, Rule};
use foldlab::plan::DeviceWish;
use itertools::Itertools;
use serde::Serialize;

#[derive(Serialize)]
pub struct Network {
    make: String,
    defines_dense: bool,
    optimizer: String,
    epochs: String,
    batch_size: Option<String>,
    /// Its name in `nn.functional`, if the candidates share one.
    loss: Option<&'static str>,
    may_use_cuda: bool,
    /// The dictionary that `fit` returns.
    fitted: String,
}

impl Network {
    /// Defines the functions that make the networks, and gives each candidate's.
    pub fn define(checked: &CheckedSettings, hyperparameters: &mut Hyperparameters) -> Vec<String> {
        hyperparameters.define("make_network", &checked.each(sequential), |name, body| {
            format!("def {name}(inputs):\n    return {}\n\n", indented(body))
        })
    }

    pub fn new(
        checked: &CheckedSettings,
        hyperparameters: &mut Hyperparameters,
        makers: &[String],
        preprocess: &Preprocess,
        data: &Data,
        is_on_ray: bool,
    ) -> Self {
        let may_use_cuda = is_on_ray || checked.settings.device == DeviceWish::Gpu;
        let mut fitted = vec![format!("\"network\": network{}", if may_use_cuda { ".cpu()" } else { "" })];
        for (is_kept, entry) in [
            (preprocess.transformer.is_some(), "\"preprocess\": preprocess"),
            (data.has_class_names, "\"class_names\": data.class_names"),
            (data.is_regression, "\"centre\": centre"),
            (data.is_regression, "\"scale\": scale"),
        ] {
            fitted.extend(is_kept.then(|| entry.into()));
        }
        let mut layers = checked.candidates.iter().flat_map(|one| &one.layers);
        Self {
            make: hyperparameters.field("make_network", "Callable", makers),
            defines_dense: layers.any(|layer| layer.init == Init::Glorot),
            optimizer: make_optimizer(checked, hyperparameters),
            epochs: hyperparameters.constant(
                "epochs",
                "int",
                &checked.each(|one| one.settings.epochs.to_string()),
            ),
            batch_size: batch_size(checked, hyperparameters),
            loss: checked.candidates.iter().map(|one| one.loss).all_equal_value().ok().map(loss_function),
            may_use_cuda,
            fitted: bracketed("{", &fitted, "}"),
        }
    }
}

fn make_optimizer(checked: &CheckedSettings, hyperparameters: &mut Hyperparameters) -> String {
    let partials = checked.each(|candidate| {
        let (class, mut arguments) = optimizer(&candidate.settings.optimizer);
        arguments.insert(0, class.into());
        call("partial", &arguments)
    });
    let field = hyperparameters.field("make_optimizer", "Callable", &partials);
    let (function, mut arguments) = match are_alike(&partials) {
        true => optimizer(&checked.candidates[0].settings.optimizer),
        false => (&field[..], Vec::new()),
    };
    arguments.insert(0, "network.parameters()".into());
    call(function, &arguments)
}

fn batch_size(checked: &CheckedSettings, hyperparameters: &mut Hyperparameters) -> Option<String> {
    let sizes = checked.each(|one| one.settings.batch_size.map_or("None".into(), |rows| rows.to_string()));
    let is_optional = sizes.iter().any(|size| size == "None");
    let (kind, otherwise) = if is_optional { ("int | None", " or len(x)") } else { ("int", "") };
    let is_needed = sizes.iter().any(|size| size != "None");
    is_needed.then(|| hyperparameters.constant("batch_size", kind, &sizes) + otherwise)
}

fn loss_function(loss: Loss) -> &'static str {
    match loss {
        Loss::SquaredError => "mse_loss",
        Loss::BinaryCrossEntropy => "binary_cross_entropy_with_logits",
        Loss::CrossEntropy => "cross_entropy",
    }
}

/// The first layer takes however many inputs arrive, since all the rows may have more levels than a fold.
fn sequential(candidate: &CheckedCandidate) -> String {
    let mut parts = Vec::new();
    for layer in &candidate.layers {
        let inputs = if parts.is_empty() { "inputs".into() } else { layer.inputs.to_string() };
        let linear = if layer.init == Init::Glorot { "dense" } else { "nn.Linear" };
        parts.push(format!("{linear}({inputs}, {})", layer.outputs));
        parts.extend(layer.activations.iter().map(|activation| match activation {
            Activation::Relu => "nn.ReLU()".into(),
            Activation::LeakyRelu { negative_slope } => format!("nn.LeakyReLU({negative_slope})"),
            Activation::Gelu => "nn.GELU()".into(),
            Activation::Tanh => "nn.Tanh()".into(),
            Activation::Sigmoid => "nn.Sigmoid()".into(),
        }));
    }
    call("nn.Sequential", &parts)
}

/// Its class, and the arguments that differ from PyTorch's defaults.
fn optimizer(optimizer: &Optimizer) -> (&'static str, Vec<String>) {
    let mut arguments = vec![format!("lr={}", float(optimizer.lr))];
    let mut add = |name: &str, value: String, default: &str| {
        arguments.extend((value != default).then(|| format!("{name}={value}")));
    };
    let (class, usual_decay) = match optimizer.rule {
        Rule::Sgd { momentum, dampening, nesterov } => {
            add("momentum", float(momentum), "0.0");
            add("dampening", float(dampening), "0.0");
            add("nesterov", boolean(nesterov), "False");
            ("torch.optim.SGD", "0.0")
        }
        Rule::RmsProp { .. } => unreachable!("it is not read"),
        Rule::Adam { betas, eps, decoupled } => {
            add("betas", format!("({}, {})", float(betas.0), float(betas.1)), "(0.9, 0.999)");
            add("eps", float(eps), "1e-8");
            if decoupled { ("torch.optim.AdamW", "0.01") } else { ("torch.optim.Adam", "0.0") }
        }
    };
    add("weight_decay", float(optimizer.weight_decay), usual_decay);
    (class, arguments)
}
