//! Renders the templates. A value is only ever printed, so the reader's text cannot become a template.

use super::checked::CheckedSettings;
use super::data::Data;
use super::hyperparameters::{Declarations, Hyperparameters};
use super::network::Network;
use super::preprocess::Preprocess;
use super::python::{call, indented, string};
use super::scores::Scores;
use super::{Runner, imports};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Error, UndefinedBehavior};
use serde::Serialize;

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../templates/", $name, ".py.jinja")))),*]
    };
}

const TEMPLATES: &[(&str, &str)] = &templates![
    "script",
    "data",
    "preprocess",
    "layers",
    "training",
    "model",
    "score",
    "folds",
    "summary",
    "search",
    "report",
    "main"
];

/// All that the templates can read. Each string in it is Python.
#[derive(Serialize)]
pub struct Script {
    imports: String,
    ray: bool,
    data: Data,
    /// This and the parts after it are `None` without a model.
    training: Option<Training>,
    hyperparameters: Option<Declarations>,
    preprocess: Option<Preprocess>,
    network: Option<Network>,
    scores: Option<Scores>,
}

#[derive(Serialize)]
struct Training {
    seed: u32,
    reuses_weights: bool,
    leak_warning: Option<String>,
}

impl Script {
    pub fn new(checked: &CheckedSettings, data: Data, runner: Runner) -> Self {
        let ray = runner == Runner::Ray && checked.trains();
        let mut script = Self {
            imports: String::new(),
            ray,
            data,
            training: None,
            hyperparameters: None,
            preprocess: None,
            network: None,
            scores: None,
        };
        if checked.trains() {
            let mut hyperparameters = Hyperparameters::new(&checked.candidates);
            let preprocess = Preprocess::new(checked, &mut hyperparameters);
            script.network =
                Some(Network::new(checked, &mut hyperparameters, &preprocess, &script.data, ray));
            script.preprocess = Some(preprocess);
            script.hyperparameters = Some(hyperparameters.declarations());
            script.scores = Some(Scores::new(checked));
            script.training = Some(Training::new(checked));
        }
        script
    }

    /// Renders twice, because the imports depend on the rest of the text.
    pub fn text(mut self) -> Result<String, Error> {
        let environment = environment()?;
        let template = environment.get_template("script")?;
        self.imports = imports::needed_by(&template.render(Serde(&self))?);
        template.render(Serde(&self))
    }
}

impl Training {
    fn new(checked: &CheckedSettings) -> Self {
        let warning = || call("print", &[string(&format!("LEAKED: {}", checked.leaks.join(" ")))]);
        Self {
            seed: checked.settings.seed,
            reuses_weights: !checked.settings.fresh_model.value,
            leak_warning: (!checked.leaks.is_empty()).then(warning),
        }
    }
}

fn environment() -> Result<Environment<'static>, Error> {
    let mut environment = Environment::empty();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_filter("indent", |text: &str| indented(text));
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}
