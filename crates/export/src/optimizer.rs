//! An optimizer in `torch.optim`.

use super::python::{boolean, float, keyword};
use foldlab::neural::{Optimizer, Rule};

/// Its class, and the arguments that differ from PyTorch's defaults.
pub fn class_and_arguments(optimizer: &Optimizer) -> (&'static str, Vec<String>) {
    let mut arguments = vec![format!("lr={}", float(optimizer.lr))];
    let mut add = |name, value, default| arguments.extend(keyword(name, value, default));
    let (class, usual_decay) = match optimizer.rule {
        Rule::Sgd { momentum, dampening, nesterov } => {
            add("momentum", float(momentum), "0.0");
            add("dampening", float(dampening), "0.0");
            add("nesterov", boolean(nesterov), "False");
            ("torch.optim.SGD", "0.0")
        }
        Rule::RmsProp { alpha, eps, momentum, centered } => {
            add("alpha", float(alpha), "0.99");
            add("eps", float(eps), "1e-8");
            add("momentum", float(momentum), "0.0");
            add("centered", boolean(centered), "False");
            ("torch.optim.RMSprop", "0.0")
        }
        Rule::Adam { betas, eps, decoupled } => {
            add("betas", format!("({}, {})", float(betas.0), float(betas.1)), "(0.9, 0.999)");
            add("eps", float(eps), "1e-8");
            if decoupled { ("torch.optim.AdamW", "0.01") } else { ("torch.optim.Adam", "0.0") }
        }
    };
    add("weight_decay", float(optimizer.weight_decay), usual_decay);
    (class, arguments)
}
