//! The candidates. What they share is written once, and what sets them apart becomes a field of `Recipe`.

use super::job::{Candidate, Job};
use super::preprocess;
use super::python::{bracketed, call, float, indented, stacked, string};
use super::script::Script;
use foldlab::neural::{Activation, Init, Loss, Optimizer, Rule};

pub fn write(script: &mut Script, job: &Job) {
    let mut recipes = Recipes::new(job);
    let networks = recipes.each(&mut |candidate| network(script, candidate));
    let networks = recipes.define("make_network", networks, |name, body| {
        format!("def {name}(inputs):\n    return {}\n\n", indented(body))
    });
    recipes.write_preprocess(script);
    script.set("make_network", &recipes.field("make_network", "Callable", &networks));
    recipes.write_training(script);
    write_loss(script, job);

    let mut fitted = vec![format!("\"network\": network{}", if script.has("cuda") { ".cpu()" } else { "" })];
    for (flag, entry) in [
        ("preprocess", "\"preprocess\": preprocess"),
        ("named_classes", "\"class_names\": data.class_names"),
        ("regression", "\"centre\": centre"),
        ("regression", "\"scale\": scale"),
    ] {
        fitted.extend(script.has(flag).then(|| entry.into()));
    }
    script.set("fitted", &bracketed("{", &fitted, "}"));
    recipes.finish(script);
}

struct Recipes<'a> {
    job: &'a Job<'a>,
    constants: Vec<String>,
    definitions: Vec<String>,
    fields: Vec<String>,
    /// Each candidate's arguments to `Recipe`.
    arguments: Vec<Vec<String>>,
}

impl<'a> Recipes<'a> {
    fn new(job: &'a Job) -> Self {
        let arguments = job.candidates.iter().map(|one| vec![string(&one.recipe.label)]).collect();
        Self { job, constants: vec![], definitions: vec![], fields: vec![], arguments }
    }

    fn each(&self, write: &mut dyn FnMut(&Candidate) -> String) -> Vec<String> {
        self.job.candidates.iter().map(write).collect()
    }

    /// Defines each different value once, numbered if there are several, and gives each candidate's name.
    fn define(&mut self, stem: &str, values: Vec<String>, spell: fn(&str, &str) -> String) -> Vec<String> {
        let (mut known, is_shared) = (Vec::new(), are_alike(&values));
        let mut names = Vec::new();
        for value in &values {
            let place = known.iter().position(|&other| other == value).unwrap_or(known.len());
            let name = if is_shared { stem.into() } else { format!("{stem}_{}", place + 1) };
            if place == known.len() {
                known.push(value);
                self.definitions.push(spell(&name, value));
            }
            names.push(name);
        }
        names
    }

    /// What to write where the value is needed: itself, or the field that holds each candidate's.
    fn field(&mut self, name: &str, kind: &str, values: &[String]) -> String {
        if are_alike(values) {
            return values[0].clone();
        }
        self.fields.push(format!("{name}: {kind}"));
        for (arguments, value) in self.arguments.iter_mut().zip(values) {
            arguments.push(format!("{name}={value}"));
        }
        format!("recipe.{name}")
    }

    /// As `field`, but a shared value is a constant at the top of the script.
    fn setting(&mut self, name: &str, kind: &str, values: &[String]) -> String {
        if !are_alike(values) {
            return self.field(name, kind, values);
        }
        let name = name.to_ascii_uppercase();
        self.constants.push(format!("{name} = {}", values[0]));
        name
    }

    fn write_preprocess(&mut self, script: &mut Script) {
        let job = self.job;
        let assignment = |name: &str, value: &str| format!("{name} = {value}");
        let selects = job.candidates.iter().any(|candidate| candidate.recipe.select.is_some());
        let mut names = Vec::new();
        if script.has("table") {
            let columns = self.each(&mut |candidate| preprocess::columns(script, job, candidate.columns()));
            names = self.define(if selects { "COLUMNS" } else { "PREPROCESS" }, columns, assignment);
        }
        if selects {
            let mut columns = names.iter();
            names = self.each(&mut |candidate| preprocess::pipeline(script, job, candidate, columns.next()));
            names = self.define("PREPROCESS", names, assignment);
        }
        if names.is_empty() {
            return;
        }
        script.flag("preprocess", true);
        script.flag("own_steps", script.has("standardize") || script.has("rounded_f"));
        script.set("preprocess", &self.field("preprocess", "BaseEstimator", &names));

        let leaks = self.each(&mut |candidate| {
            let leaks = candidate.recipe.select.as_ref().is_some_and(|select| select.value.before_split);
            script.flag("leaks", leaks);
            if leaks { "True" } else { "False" }.into()
        });
        script.flag("some_leak", !are_alike(&leaks));
        self.field("selects_before_split", "bool", &leaks);
    }

    fn write_training(&mut self, script: &mut Script) {
        let partials = self.each(&mut |candidate| {
            let (class, mut arguments) = optimizer(&candidate.recipe.optimizer);
            arguments.insert(0, class.into());
            call("partial", &arguments)
        });
        let (function, mut arguments) = match are_alike(&partials) {
            true => optimizer(&self.job.candidates[0].recipe.optimizer),
            false => ("recipe.make_optimizer", Vec::new()),
        };
        self.field("make_optimizer", "Callable", &partials);
        arguments.insert(0, "network.parameters()".into());
        script.set("optimizer", &call(function, &arguments));

        let epochs = self.each(&mut |candidate| candidate.recipe.epochs.to_string());
        script.set("epochs", &self.setting("epochs", "int", &epochs));

        let sizes =
            self.each(&mut |one| one.recipe.batch_size.map_or("None".into(), |rows| rows.to_string()));
        if sizes.iter().any(|size| size != "None") {
            let is_optional = sizes.iter().any(|size| size == "None");
            let (kind, otherwise) = if is_optional { ("int | None", " or len(x)") } else { ("int", "") };
            script.flag("batches", true);
            script.set("batch_size", &(self.setting("batch_size", kind, &sizes) + otherwise));
        }
    }

    fn finish(mut self, script: &mut Script) {
        let compares = self.arguments.len() > 1;
        if compares {
            let recipes: Vec<String> = self.arguments.iter().map(|one| call("Recipe", one)).collect();
            self.definitions.push(format!("CANDIDATES = {}", stacked("[", &recipes, "]")));
        }
        script.flag("candidates", compares);
        script.set("recipe,", if compares { "recipe, " } else { "" });
        script.set("fields", &self.fields.join("\n"));
        script.set("constants", &self.constants.join("\n"));
        script.set("definitions", self.definitions.join("\n").trim_end());
    }
}

fn are_alike(values: &[String]) -> bool {
    values.iter().all(|value| *value == values[0])
}

/// The first layer takes however many inputs arrive, since all the rows may have more levels than a round.
fn network(script: &mut Script, candidate: &Candidate) -> String {
    let mut parts = Vec::new();
    for layer in &candidate.layers {
        let inputs = if parts.is_empty() { "inputs".into() } else { layer.inputs.to_string() };
        let linear = if layer.init == Init::Glorot { "dense" } else { "nn.Linear" };
        script.flag("dense", layer.init == Init::Glorot);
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
            add("nesterov", if nesterov { "True" } else { "False" }.into(), "False");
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

fn write_loss(script: &mut Script, job: &Job) {
    let first = job.candidates[0].loss;
    let shared = job.candidates.iter().all(|candidate| candidate.loss == first).then_some(first);
    let (function, out, y_type) = match shared {
        Some(Loss::SquaredError) => ("nn.functional.mse_loss", "out[:, 0]", "float32"),
        Some(Loss::BinaryCrossEntropy) => {
            ("nn.functional.binary_cross_entropy_with_logits", "out[:, 0]", "float32")
        }
        Some(Loss::CrossEntropy) => ("nn.functional.cross_entropy", "out", "int64"),
        None => ("loss_of", "out", "int64"),
    };
    let y = if script.has("batches") { "y[batch]" } else { "y" };
    script.flag("regression", job.is_regression());
    script.flag("one_output", shared == Some(Loss::BinaryCrossEntropy));
    script.flag("mixed_losses", shared.is_none());
    script.set("y_type", y_type);
    script.set("loss", &format!("loss = {function}({out}, {y})"));
}
