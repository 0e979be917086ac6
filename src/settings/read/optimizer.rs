//! Reads `optimizer`, in PyTorch's terms or in Keras's.

use super::field::{Field, fields};
use crate::diagnostic::Result;
use crate::neural::{Optimizer, Rule};
use crate::settings::eval::{Call, default};
use crate::settings::table::Role;

pub fn optimizer(field: Field) -> Result<Optimizer> {
    if let Some(value) = field.text().ok().and_then(named_optimizer).and_then(default) {
        return optimizer(Field { value: &value, ..field });
    }
    let call = field.call(Role::Optimizer)?;
    if call.function.is_keras_optimizer() {
        return keras(call);
    }
    let [lr, _, _, weight_decay] = fields(call);
    let rule = if call.function.name() == "SGD" { sgd(call)? } else { adam(call)? };
    Ok(Optimizer { lr: lr.not_negative()?, weight_decay: weight_decay.not_negative()?, rule })
}

/// Keras takes an optimizer by name.
pub fn named_optimizer(name: &str) -> Option<&'static str> {
    match name.to_lowercase().as_str() {
        "adam" => Some("keras.optimizers.Adam()"),
        "adamw" => Some("keras.optimizers.AdamW()"),
        "sgd" => Some("keras.optimizers.SGD()"),
        _ => None,
    }
}

fn sgd(call: &Call) -> Result<Rule> {
    let [_, momentum, damping, _, looks_ahead] = fields(call);
    let (momentum, dampening, nesterov) =
        (momentum.not_negative()?, damping.not_negative()?, looks_ahead.flag()?);
    if dampening > 1.0 {
        return Err(damping.must_be("between 0 and 1"));
    }
    if nesterov && (momentum == 0.0 || dampening != 0.0) {
        let message = format!("nesterov=True cannot go with momentum={momentum} and dampening={dampening}.");
        return Err(looks_ahead
            .value
            .mistake(message)
            .hint("It needs a momentum, such as 0.9, and no dampening."));
    }
    Ok(Rule::Sgd { momentum, dampening, nesterov })
}

fn adam(call: &Call) -> Result<Rule> {
    let [_, betas, eps] = fields(call);
    let rates: Vec<f64> = betas.items().map(Field::number).collect::<Result<_>>()?;
    match rates[..] {
        [first, second] if rates.iter().all(|rate| (0.0..1.0).contains(rate)) => Ok(Rule::Adam {
            betas: (first, second),
            eps: eps.not_negative()?,
            decoupled: call.function.name() == "AdamW",
        }),
        _ => Err(betas.must_be("two numbers from 0 to just under 1")),
    }
}

/// Every Keras optimizer decays the weights directly, as PyTorch does only in AdamW.
fn keras(call: &Call) -> Result<Optimizer> {
    let decay = |field: Field| field.optional(Field::not_negative).map(Option::unwrap_or_default);
    let adam = |[lr, beta_1, beta_2, epsilon, weight_decay]: [Field; 5]| {
        let weight_decay = decay(weight_decay)?;
        let (betas, eps) = ((beta(beta_1)?, beta(beta_2)?), epsilon.not_negative()?);
        let rule = Rule::Adam { betas, eps, decoupled: weight_decay > 0.0 };
        Ok(Optimizer { lr: lr.not_negative()?, weight_decay, rule })
    };
    match call.function.name() {
        "Adam" => {
            let [lr, beta_1, beta_2, epsilon, _, weight_decay] = fields(call);
            adam([lr, beta_1, beta_2, epsilon, weight_decay])
        }
        "AdamW" => {
            let [lr, weight_decay, beta_1, beta_2, epsilon] = fields(call);
            adam([lr, beta_1, beta_2, epsilon, weight_decay])
        }
        _ => {
            let [lr, momentum, nesterov, shrink] = fields(call);
            let (momentum, weight_decay) = (momentum.not_negative()?, decay(shrink)?);
            // Without a momentum, the two kinds of decay take the same step.
            if momentum > 0.0 && weight_decay > 0.0 {
                return Err(shrink
                    .value
                    .mistake("foldlab cannot run Keras's SGD with both a momentum and weight_decay.".into())
                    .hint("torch.optim.SGD takes both, and decays through the gradient."));
            }
            let rule = Rule::Sgd { momentum, dampening: 0.0, nesterov: nesterov.flag()? && momentum > 0.0 };
            Ok(Optimizer { lr: lr.not_negative()?, weight_decay, rule })
        }
    }
}

fn beta(field: Field) -> Result<f64> {
    Some(field.number()?)
        .filter(|rate| (0.0..1.0).contains(rate))
        .ok_or_else(|| field.must_be("from 0 to just under 1"))
}
