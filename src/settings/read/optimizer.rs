//! Reads `optimizer`, in PyTorch's terms or in Keras's.

use super::field::{Field, fields};
use crate::diagnostic::{Note, Result};
use crate::neural::{Optimizer, Rule};
use crate::settings::eval::{Call, Kind, Value, default};
use crate::settings::table::Role;

pub fn optimizer(field: Field) -> Result<Optimizer> {
    let value = written_out(field.value);
    let call = Field { value: &value, ..field }.call(Role::Optimizer)?;
    if call.function.is_keras_optimizer() {
        return keras(call);
    }
    let [lr, _, _, weight_decay] = fields(call);
    let rule = match call.function.name() {
        "SGD" => sgd(call)?,
        "RMSprop" => {
            let [_, alpha, eps, _, momentum, centered] = fields(call);
            rms_prop(alpha, eps.positive()?, momentum, centered)?
        }
        _ => adam(call)?,
    };
    Ok(Optimizer { lr: lr.not_negative()?, weight_decay: weight_decay.not_negative()?, rule })
}

/// Says so where the update is only close to the library's.
pub fn note(optimizer: &Value) -> Option<Note> {
    let function = written_out(optimizer).call(Role::Optimizer)?.function;
    let message = "Keras's RMSprop divides each step by sqrt(v + epsilon), where v is the mean squared gradient. \
                   foldlab uses PyTorch's update, with sqrt(v) + sqrt(epsilon), so steps differ where gradients are tiny.";
    (function.spelling == "keras.optimizers.RMSprop").then(|| Note::new("keras_rmsprop", message))
}

/// The call that an optimizer's name stands for, or else the value itself.
fn written_out(value: &Value) -> Value {
    let named = if let Kind::Text(name) = &value.kind { named_optimizer(name) } else { None };
    named.and_then(default).unwrap_or_else(|| value.clone())
}

/// Keras takes an optimizer by name.
pub fn named_optimizer(name: &str) -> Option<&'static str> {
    match name.to_lowercase().as_str() {
        "adam" => Some("keras.optimizers.Adam()"),
        "adamw" => Some("keras.optimizers.AdamW()"),
        "sgd" => Some("keras.optimizers.SGD()"),
        "rmsprop" => Some("keras.optimizers.RMSprop()"),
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

fn rms_prop(alpha: Field, eps: f64, momentum: Field, centered: Field) -> Result<Rule> {
    let (alpha, momentum) = (alpha.below_one()?, momentum.not_negative()?);
    Ok(Rule::RmsProp { alpha, eps, momentum, centered: centered.flag()? })
}

/// Every Keras optimizer decays the weights directly, as PyTorch does only in AdamW.
fn keras(call: &Call) -> Result<Optimizer> {
    let decay = |field: Field| field.optional(Field::not_negative).map(Option::unwrap_or_default);
    let adam = |[lr, beta_1, beta_2, epsilon, weight_decay]: [Field; 5]| {
        let weight_decay = decay(weight_decay)?;
        let (betas, eps) = ((beta_1.below_one()?, beta_2.below_one()?), epsilon.not_negative()?);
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
        "RMSprop" => {
            let [lr, rho, momentum, epsilon, centered] = fields(call);
            // Keras adds epsilon under the root. Its root gives the same divisor for gradients of zero.
            let rule = rms_prop(rho, epsilon.positive()?.sqrt(), momentum, centered)?;
            Ok(Optimizer { lr: lr.not_negative()?, weight_decay: 0.0, rule })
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
