//! How a script makes and trains its PyTorch networks.

use super::checked::CheckedSettings;
use super::data::{Data, splits, splitter};
use super::hyperparameters::{Hyperparameters, are_alike};
use super::layers::sequential;
use super::optimizer::class_and_arguments;
use super::preprocess::Preprocess;
use super::python::{boolean, bracketed, call};
use foldlab::data::Shape;
use foldlab::neural::{Architecture, Init, Layer, Loss, ShapedLayer};
use foldlab::plan::DeviceSetting;
use itertools::Itertools;
use serde::Serialize;

#[derive(Serialize)]
pub struct Network {
    make: String,
    optimizer: String,
    epochs: String,
    batch_size: Option<String>,
    /// The condition on which a batch is left out, if there is one.
    skips_batch: Option<String>,
    /// `None` unless some candidate stops early.
    patience: Option<String>,
    all_stop_early: bool,
    holdout: String,
    holdout_splits: String,
    /// Its name in `nn.functional`, if the candidates share one.
    loss: Option<&'static str>,
    may_use_cuda: bool,
    has_dropout: bool,
    has_convolution: bool,
    /// Whether a layer predicts differently from how it trains.
    has_modes: bool,
    defines_dense: bool,
    defines_conv2d: bool,
    defines_dropout: bool,
    /// The dictionary that `fit` returns.
    fitted: String,
}

impl Network {
    pub fn new(
        checked: &CheckedSettings,
        hyperparameters: &mut Hyperparameters,
        preprocess: &Preprocess,
        data: &Data,
        is_on_ray: bool,
    ) -> Self {
        let architectures = || checked.candidates.iter().map(|one| &one.architecture);
        let has = |test: fn(Layer) -> bool| {
            architectures().flat_map(|one| &one.layers).any(|shaped| test(shaped.layer))
        };
        let may_use_cuda = is_on_ray || checked.settings.device == DeviceSetting::Gpu;
        let has_dropout = has(|layer| matches!(layer, Layer::Dropout { .. }));
        let dropout = if may_use_cuda { "Dropout" } else { "nn.Dropout" };
        let makers = hyperparameters
            .functions("make_network", &checked.each(|one| sequential(&one.architecture, dropout)));
        let patiences =
            checked.each(|one| one.settings.early_stopping.as_ref().map(|patience| patience.value));
        let batch_sizes = checked.each(|one| one.settings.batch_size);
        let holdout = checked.data.holdout_splitter(checked.settings.seed);
        Self {
            make: hyperparameters.field("make_network", "Callable", &makers),
            optimizer: make_optimizer(checked, hyperparameters),
            epochs: hyperparameters.constant(
                "epochs",
                "int",
                &checked.each(|one| one.settings.epochs.to_string()),
            ),
            batch_size: optional_count(hyperparameters, "batch_size", &batch_sizes)
                .map(|size| if batch_sizes.contains(&None) { size + " or len(x)" } else { size }),
            skips_batch: skips_batch(checked, hyperparameters),
            patience: optional_count(hyperparameters, "patience", &patiences),
            all_stop_early: !patiences.contains(&None),
            holdout: splitter(&holdout),
            holdout_splits: splits("HOLDOUT", &holdout, "rows", "[rows]"),
            loss: architectures().map(|one| one.loss).all_equal_value().ok().map(loss_function),
            may_use_cuda,
            has_dropout,
            has_convolution: has(|layer| matches!(layer, Layer::Conv2d { .. })),
            has_modes: has_dropout || has(|layer| matches!(layer, Layer::BatchNorm { .. })),
            defines_dense: has(|layer| matches!(layer, Layer::Linear { init: Init::Glorot, .. })),
            defines_conv2d: has(|layer| matches!(layer, Layer::Conv2d { init: Init::Glorot, .. })),
            defines_dropout: has_dropout && may_use_cuda,
            fitted: fitted(preprocess, data, may_use_cuda),
        }
    }
}

fn make_optimizer(checked: &CheckedSettings, hyperparameters: &mut Hyperparameters) -> String {
    let partials = checked.each(|candidate| {
        let (class, mut arguments) = class_and_arguments(&candidate.settings.optimizer);
        arguments.insert(0, class.into());
        call("partial", &arguments)
    });
    let field = hyperparameters.field("make_optimizer", "Callable", &partials);
    let (function, mut arguments) = match are_alike(&partials) {
        true => class_and_arguments(&checked.candidates[0].settings.optimizer),
        false => (&field[..], Vec::new()),
    };
    arguments.insert(0, "network.parameters()".into());
    call(function, &arguments)
}

/// `None` if no candidate has one.
fn optional_count(
    hyperparameters: &mut Hyperparameters,
    name: &str,
    counts: &[Option<usize>],
) -> Option<String> {
    let kind = if counts.contains(&None) { "int | None" } else { "int" };
    let values =
        counts.iter().map(|count| count.map_or("None".into(), |count| count.to_string())).collect_vec();
    counts.iter().any(Option::is_some).then(|| hyperparameters.constant(name, kind, &values))
}

fn skips_batch(checked: &CheckedSettings, hyperparameters: &mut Hyperparameters) -> Option<String> {
    let skips = checked.each(|one| needs_two_rows(&one.architecture));
    if !skips.contains(&true) || checked.candidates.iter().all(|one| one.settings.batch_size.is_none()) {
        return None;
    }
    let field =
        hyperparameters.field("needs_two_rows", "bool", &skips.iter().copied().map(boolean).collect_vec());
    Some(if skips.contains(&false) {
        format!("len(batch) == 1 and {field}")
    } else {
        "len(batch) == 1".into()
    })
}

fn needs_two_rows(architecture: &Architecture) -> bool {
    architecture.layers.iter().any(|&ShapedLayer { layer, input, .. }| {
        matches!(layer, Layer::BatchNorm { .. })
            && matches!(input, Shape::Flat(_) | Shape::Image { height: 1, width: 1, .. })
    })
}

fn loss_function(loss: Loss) -> &'static str {
    match loss {
        Loss::SquaredError => "mse_loss",
        Loss::BinaryCrossEntropy => "binary_cross_entropy_with_logits",
        Loss::CrossEntropy => "cross_entropy",
    }
}

fn fitted(preprocess: &Preprocess, data: &Data, may_use_cuda: bool) -> String {
    let mut entries = vec![format!("\"network\": network{}", if may_use_cuda { ".cpu()" } else { "" })];
    for (is_kept, entry) in [
        (preprocess.transformer.is_some(), "\"preprocess\": preprocess"),
        (data.has_class_names, "\"class_names\": data.class_names"),
        (data.is_regression, "\"centre\": centre"),
        (data.is_regression, "\"scale\": scale"),
    ] {
        entries.extend(is_kept.then(|| entry.into()));
    }
    bracketed("{", &entries, "}")
}
